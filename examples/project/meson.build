project('calc', 'c', meson_version: '>=1.0')

# Both come from an installed dagfold, or else from subprojects/dagfold.wrap.
graph = dependency('dagfold')
dagfold = find_program('dagfold', native: true)

selector = custom_target(
  input: 'Calc.td',
  output: ['calc.c', 'calc.h'],
  depfile: 'calc.d',
  command: [
    dagfold, '--gen-isel', '@INPUT@', '-I', '@CURRENT_SOURCE_DIR@', '--host=dagfold/graph_host.h',
    '-o', '@OUTPUT0@', '-d', '@DEPFILE@', '--write-if-changed',
  ],
)

executable('calc', 'main.c', selector, dependencies: graph)
