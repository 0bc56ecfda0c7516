generator_sources += files(
  'decode.c',
  'encode.c',
  'mnemonics.c',
  'parse.c',
  'tables.c',
  'tree.c',
  'write/arrays.c',
  'write/emitters.c',
  'write/files.c',
  'write/methods.c',
)
