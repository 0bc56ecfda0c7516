bison = [find_program('bison'), '-Wall', '-Werror', '--header=@OUTPUT1@', '-o', '@OUTPUT0@', '@INPUT@']
flex = [find_program('flex'), '-o', '@OUTPUT@', '@INPUT@']

generator_sources += [
  custom_target(input: 'parser.y', output: ['parser.c', 'parser.h'], command: bison),
  custom_target(input: 'scanner.l', output: 'scanner.c', command: flex),
  files('parser_thread.c', 'preprocessor.c', 'reader.c', 'repair.c', 'syntax.c'),
]

subdir('code')
