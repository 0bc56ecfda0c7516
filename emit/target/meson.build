generator_sources += files(
  'descriptions.c',
  'nodes.c',
  'numbering.c',
)
