generator_sources += files(
  'enums.c',
  'escape.c',
  'images.c',
  'lines.c',
  'lists.c',
  'pools.c',
  'word_pool.c',
)
