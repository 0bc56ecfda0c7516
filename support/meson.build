generator_sources += files(
  'arena.c',
  'buffer.c',
  'diagnostics.c',
  'hash_index.c',
  'int_map.c',
  'memory.c',
  'output.c',
  'session.c',
  'sources.c',
  'spelling.c',
  'symbols.c',
  'timing.c',
)
