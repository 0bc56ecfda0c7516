pruned_selectors = executable(
  'selectors',
  'selectors.c',
  trial_sources,
  c_args: '-D_GNU_SOURCE',
  dependencies: [generator_dep, dependency('dl')],
  export_dynamic: true,
)
every_machine = '/ /+mul /+wide /+small /+mul,+wide /+mul,+small /+wide,+small big/+small'
foreach name, settings : {
  'plain': ['ranked', every_machine, 'Plain.td'],
  'with rules': ['ranked', every_machine, 'Ruled.td'],
  'cheapest': ['cheapest', '/ /+mul,+small big/', 'Ruled.td'],
}
  test(
    'pruned selectors, ' + name,
    pruned_selectors,
    args: [
      settings[0],
      compile_selector + ' -O0',
      '200',
      settings[1],
      files(settings[2]),
      meson.current_source_dir(),
    ],
    timeout: 120,
  )
endforeach

pruned_words = ['words.c']
foreach prefix, options : {'w': [], 'p': ['--mcpu=big']}
  pruned_words += custom_target(
    input: 'Plain.td',
    output: [prefix + '.c', prefix + '.h'],
    command: [dagfold_exe, '@INPUT@', '--gen-mc', '--prefix', prefix, options, '-o', '@OUTPUT0@'],
  )
endforeach
test('pruned words', executable('words', pruned_words), args: ['big', '', '65536'])

pruned_graph_selector = custom_target(
  input: '../../kit/graph/Test.td',
  output: ['test.c', 'test.h'],
  depfile: 'test.d',
  command: generate_graph_selector + ['--mattr=', '--features=-HasMul'],
)
test(
  'pruned graphs',
  executable(
    'graph',
    'graph.c',
    pruned_graph_selector,
    dependencies: [graph_dep, cmocka],
    build_by_default: false,
  ),
)

pruned_compile = ' '.join(c_compiler.cmd_array() + strict_warnings)
pruned_files = [files('files.py'), dagfold_exe, pruned_compile, pruned_selectors, compile_selector]
test('pruned files', python, args: pruned_files + ['Small'], timeout: 120)
test('pruned corpus', python, args: pruned_files + ['Corpus'], suite: 'corpus', timeout: 600)
