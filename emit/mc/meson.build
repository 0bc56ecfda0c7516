generator_sources += files(
  'decode.c',
  'tables.c',
  'tree.c',
  'write/arrays.c',
  'write/emitters.c',
  'write/files.c',
  'write/methods.c',
)
