generator_sources += files(
  'c.c',
  'text_pool.c',
  'word_pool.c',
)
