mini_sources = files(
  'allocate.c',
  'encode.c',
  'expression.c',
  'jit.c',
  'lexer.c',
  'machines/rv64.c',
  'machines/x86.c',
  'rewrite.c',
  'statement.c',
)
mini_machines = {'x86': files('machines/X86.td'), 'rv64': files('machines/RV64.td')}
generate_mini_selector = generate_graph_selector + ['-I', meson.current_source_dir() / 'machines']
mini_settings = {
  'c_args': strict_warnings + ['-D_DEFAULT_SOURCE', '-I' + meson.current_source_dir()],
  'build_by_default': false,
  'dependencies': graph_dep,
}

mini_selectors = []
mini_coders = {}
foreach name, description : mini_machines
  mini_selectors += custom_target(
    input: description,
    output: [name + '.c', name + '.h'],
    depfile: name + '.d',
    command: generate_mini_selector,
  )
  mini_coders += {
    name: custom_target(
      input: description,
      output: [name + '_mc.c', name + '_mc.h'],
      depfile: name + '_mc.d',
      command: generate_mc + ['--prefix=' + name, '-I', meson.current_source_dir() / 'machines'],
    ),
  }
endforeach
# All but main.c is the same for both ways to select.
mini_library = static_library(
  'mini',
  mini_sources,
  mini_coders['x86'],
  mini_coders['rv64'],
  kwargs: mini_settings,
)
mini_main = [files('main.c'), mini_coders['x86'][1], mini_coders['rv64'][1]]
mini_settings += {'link_with': mini_library}
mini_exe = executable('mini', mini_main, mini_selectors, kwargs: mini_settings)

subdir('cheapest')
