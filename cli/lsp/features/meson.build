lsp_sources += files('features.c')
