cli_sources = files(
  'claims.c',
  'depfile.c',
  'diff_actions.c',
  'job.c',
  'main.c',
  'older_tree.c',
  'options.c',
  'pattern_actions.c',
  'record_actions.c',
  'response_file.c',
  'selector_actions.c',
  'subtarget_actions.c',
)
