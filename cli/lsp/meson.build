lsp_sources = files(
  'analysis/analysis.c',
  'analysis/report.c',
  'analysis/run.c',
  'documents.c',
  'mailbox.c',
  'main.c',
  'places.c',
  'project/built_in.c',
  'project/compile_commands.c',
  'project/folders.c',
  'project/includes.c',
  'project/paths.c',
  'project/roots.c',
  'protocol/json.c',
  'protocol/transport.c',
  'protocol/uri.c',
  'query.c',
  'requests.c',
  'server.c',
  'workspace.c',
)

subdir('index')
subdir('features')
