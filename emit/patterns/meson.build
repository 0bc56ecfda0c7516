generator_sources += files(
  'check.c',
  'dot_label.c',
  'dump.c',
  'dump_dot.c',
  'dump_json.c',
  'dump_text.c',
  'filter.c',
  'gaps.c',
  'json.c',
  'labels.c',
  'listing.c',
  'trace.c',
)
