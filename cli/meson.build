cli_sources = files(
  'claims.c',
  'depfile.c',
  'job.c',
  'main.c',
  'options.c',
  'pattern_actions.c',
  'record_actions.c',
  'response_file.c',
  'selector_actions.c',
  'subtarget_actions.c',
)
