generator_sources += files(
  'check.c',
  'dump_dot.c',
  'dump_json.c',
  'dump_text.c',
  'entries.c',
  'filter.c',
  'listing.c',
  'repeats.c',
)
