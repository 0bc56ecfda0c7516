generator_sources += [
  custom_target(input: 'parser.y', output: ['code_parser.c', 'code_parser.h'], command: bison),
  custom_target(input: 'scanner.l', output: 'code_scanner.c', command: flex),
  files('words.c'),
]
