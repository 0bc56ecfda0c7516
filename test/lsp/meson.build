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

lsp_tests = ['diagnostics', 'neovim', 'project', 'protocol']
lsp_tests += ['features/completion', 'features/hover', 'features/navigation', 'features/rename']
foreach name : lsp_tests
  test(
    'lsp-' + name.split('/')[-1],
    python,
    args: files(name + '_test.py'),
    env: lsp_environment,
    depends: [dagfold_exe, lsp_exe],
    suite: 'lsp',
    timeout: 120,
  )
endforeach

# A sanitizer holds on to freed memory, and looks for leaks by itself.
lsp_scripts = {'random_edits': 'lsp', 'corpus': 'corpus'}
if get_option('b_sanitize') == 'none'
  lsp_scripts += {'memory': 'lsp'}
endif
foreach name, suite : lsp_scripts
  test(
    'lsp-' + name,
    python,
    args: files(name + '.py') + (name == 'random_edits' ? [(200 / slowdown).to_string()] : []),
    env: lsp_environment,
    depends: [dagfold_exe, lsp_exe],
    suite: suite,
    timeout: 300,
  )
endforeach
