lsp_sources += files(
  'calls.c',
  'index.c',
  'prefix.c',
  'probe.c',
  'relations.c',
  'statements.c',
  'tokens.c',
  'types.c',
  'values.c',
)
