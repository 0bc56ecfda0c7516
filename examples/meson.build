generate_selector = [dagfold_exe, '--gen-isel', '@INPUT@', '-o', '@OUTPUT0@', '-d', '@DEPFILE@']
generate_graph_selector = generate_selector + ['--host=dagfold/graph_host.h']
generate_mc = [dagfold_exe, '--gen-mc', '@INPUT@', '-o', '@OUTPUT0@', '-d', '@DEPFILE@']

subdir('demo')
subdir('jit')
subdir('mini')

# Built here too, so that it is checked with the rest. Its own build files are for use elsewhere.
calc_selector = custom_target(
  input: 'project/Calc.td',
  output: ['calc.c', 'calc.h'],
  depfile: 'calc.d',
  command: generate_graph_selector + ['-I', meson.current_source_dir() / 'project'],
)
calc_exe = executable(
  'calc',
  'project/main.c',
  calc_selector,
  c_args: strict_warnings,
  build_by_default: false,
  dependencies: graph_dep,
)

run_target('demo', command: [files('demo.sh'), toy_exe, mini_exe])
