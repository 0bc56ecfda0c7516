generator_sources += files(
  'constants.c',
  'descriptions.c',
  'formulas.c',
  'instructions.c',
  'nodes.c',
  'numbering.c',
  'registers.c',
  'subtarget.c',
  'subtarget_listing.c',
)
