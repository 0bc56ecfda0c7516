test('encoding findings', python, args: [expect, dagfold_exe, meson.current_source_dir()])

if jansson.found()
  test(
    'lsp-encodings',
    python,
    args: files('editor_test.py'),
    env: lsp_environment,
    depends: lsp_exe,
    suite: 'lsp',
  )
endif
