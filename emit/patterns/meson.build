generator_sources += files(
  'check.c',
  'dot_label.c',
  'dump.c',
  'dump_dot.c',
  'dump_json.c',
  'dump_text.c',
  'filter.c',
  'findings.c',
  'json.c',
  'listing.c',
  'phrases.c',
  'trace.c',
)
