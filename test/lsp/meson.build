if not jansson.found()
  subdir_done()
endif

lsp_environment = environment(
  {
    'DAGFOLD': dagfold_exe.full_path(),
    'DAGFOLD_LSP': lsp_exe.full_path(),
    'PYTHONPATH': meson.current_source_dir(),
    'PYTHONDONTWRITEBYTECODE': '1',
    'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  },
)

foreach name : ['diagnostics']
  test(
    'lsp-' + name,
    python,
    args: files(name + '_test.py'),
    env: lsp_environment,
    depends: [dagfold_exe, lsp_exe],
    suite: 'lsp',
    timeout: 120,
  )
endforeach
