mini_sources = files('allocate.c', 'expression.c', 'lexer.c', 'main.c', 'rewrite.c', 'statement.c')
mini_machines = {'x86': files('machines/X86.td'), 'rv64': files('machines/RV64.td')}
generate_mini_selector = generate_graph_selector + ['-I', meson.current_source_dir() / 'machines']
mini_settings = {
  'c_args': strict_warnings + ['-D_POSIX_C_SOURCE=200809L', '-I' + meson.current_source_dir()],
  'build_by_default': false,
  'dependencies': graph_dep,
}

mini_selectors = []
foreach name, description : mini_machines
  mini_selectors += custom_target(
    input: description,
    output: [name + '.c', name + '.h'],
    depfile: name + '.d',
    command: generate_mini_selector,
  )
endforeach
mini_exe = executable('mini', mini_sources, mini_selectors, kwargs: mini_settings)

subdir('cheapest')
