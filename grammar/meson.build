parser = custom_target(
  input: 'parser.y',
  output: ['parser.c', 'parser.h'],
  command: [find_program('bison'), '-Wall', '-Werror', '--header=@OUTPUT1@', '-o', '@OUTPUT0@', '@INPUT@'],
)
scanner = custom_target(
  input: 'scanner.l',
  output: 'scanner.c',
  command: [find_program('flex'), '-o', '@OUTPUT@', '@INPUT@'],
)

generator_sources += [parser, scanner] + files('preprocessor.c', 'reader.c', 'scanner_thread.c', 'syntax.c')
