test('expansions', python, args: [expect, dagfold_exe, meson.current_source_dir() / 'cases'])
test('usual expansions', python, args: [files('usual_meanings.py'), dagfold_exe], timeout: 120)
test('random expansions', python, args: [files('random_sets.py'), dagfold_exe], timeout: 120)
test('corpus expansions', python, args: [files('corpus.py'), dagfold_exe], suite: 'corpus')

sparse_selector = custom_target(
  input: 'Sparse.td',
  output: ['sparse_selector.c', 'sparse_selector.h'],
  command: [dagfold_exe, '--gen-isel', '@INPUT@', '-o', '@OUTPUT0@'],
)
sparse = executable(
  'sparse',
  ['sparse.c', sparse_selector],
  c_args: ['-DDAGFOLD_TRACE', '-Wno-missing-field-initializers'],
  build_by_default: false,
)
test(
  'sparse machines',
  python,
  args: [files('sparse_machines.py'), dagfold_exe, sparse],
  timeout: 180,
)

foreach cover : ['ranked', 'cheapest']
  traps_selector = custom_target(
    input: 'Traps.td',
    output: ['traps_' + cover + '.c', 'traps_' + cover + '.h'],
    depfile: 'traps_' + cover + '.d',
    command: generate_graph_selector + ['--cover=' + cover],
  )
  test(
    'graph expansions, ' + cover,
    executable(
      'graph_' + cover,
      ['graph.c', traps_selector],
      c_args: graph_test_args + ['-DSELECTOR_HEADER="traps_@0@.h"'.format(cover)],
      dependencies: [graph_dep, cmocka],
      build_by_default: false,
    ),
  )
endforeach
