mini_selectors = []
foreach description, name : {'X86.td': 'x86', 'RV64.td': 'rv64'}
  mini_selectors += custom_target(
    input: 'machines' / description,
    output: [name + '.c', name + '.h'],
    depfile: name + '.d',
    command: generate_graph_selector + ['-I', meson.current_source_dir() / 'machines'],
  )
endforeach

mini_exe = executable(
  'mini',
  'allocate.c',
  'expression.c',
  'lexer.c',
  'main.c',
  'rewrite.c',
  'statement.c',
  mini_selectors,
  c_args: strict_warnings + ['-D_POSIX_C_SOURCE=200809L'],
  build_by_default: false,
  dependencies: graph_dep,
)
