prelude_files = files(
  'dagfold/Encodings.td',
  'dagfold/Expansions.td',
  'dagfold/Features.td',
  'dagfold/Fragments.td',
  'dagfold/Instructions.td',
  'dagfold/Nodes.td',
  'dagfold/Patterns.td',
  'dagfold/Proofs.td',
  'dagfold/RegisterLayout.td',
  'dagfold/Registers.td',
  'dagfold/Rules.td',
  'dagfold/Target.td',
  'dagfold/Types.td',
)

generator_sources += custom_target(
  input: prelude_files,
  output: 'prelude.c',
  command: embed + ['embedded_prelude', 'dagfold/', '@INPUT@'],
)
