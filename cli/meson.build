cli_sources = files(
  'depfile.c',
  'job.c',
  'main.c',
  'options.c',
  'pattern_actions.c',
  'record_actions.c',
  'selector_actions.c',
)
