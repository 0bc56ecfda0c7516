prelude_files = files('dagfold/Target.td')

generator_sources += custom_target(
  input: prelude_files,
  output: 'prelude.c',
  command: embed + ['embedded_prelude', 'dagfold/', '@INPUT@'],
)
