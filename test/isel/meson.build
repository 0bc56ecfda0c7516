c_compiler = meson.get_compiler('c')
# Generated code must stand the strictest settings.
generated_args = strict_warnings + ['-Wcast-qual']

hooked_selector = custom_target(
  input: 'Hooked.td',
  output: ['hooked.c', 'hooked.h'],
  command: [dagfold_exe, '--gen-isel', '--prefix=t', '@INPUT@', '-o', '@OUTPUT0@'],
)
hooked_library = static_library(
  'hooked',
  hooked_selector,
  c_args: generated_args,
  override_options: ['c_std=c99'],
)

test(
  'selector behaviour',
  executable(
    'behaviour',
    ['behaviour.c', 'graph.c', hooked_selector[1]],
    dependencies: [generator_dep, cmocka],
    link_with: hooked_library,
  ),
)

coded_selector = custom_target(
  input: 'Coded.td',
  output: ['coded_selector.c', 'coded_selector.h'],
  command: [dagfold_exe, '--gen-isel', '--host=test/isel/graph.h', '@INPUT@', '-o', '@OUTPUT0@'],
)
test(
  'selector code and text',
  executable(
    'coded',
    ['coded.c', 'graph.c', coded_selector],
    c_args: '-DDAGFOLD_TRACE',
    dependencies: [generator_dep, cmocka],
    link_with: hooked_library,
  ),
)

nested_selector = custom_target(
  input: 'Nested.td',
  output: ['nested_selector.c', 'nested_selector.h'],
  command: [dagfold_exe, '--gen-isel', '--host=test/isel/graph.h', '@INPUT@', '-o', '@OUTPUT0@'],
)
foreach name, flags : {'nested': [], 'nested-tables': ['-DDAGFOLD_TABLES_ONLY']}
  test(
    'selector ' + name,
    executable(
      name,
      ['nested.c', 'graph.c', nested_selector],
      c_args: flags,
      dependencies: [generator_dep, cmocka],
    ),
  )
endforeach

ruled_selector = custom_target(
  input: 'Ruled.td',
  output: ['ruled.c', 'ruled.h'],
  depfile: 'ruled.d',
  command: generate_selector + ['--prefix=t', '--cover=cheapest', '-I', meson.current_source_dir()],
)
test(
  'selector covers',
  executable(
    'covers',
    ['covers.c', 'graph.c', ruled_selector],
    c_args: ['-DDAGFOLD_TRACE', '-DDAGFOLD_TABLES_ONLY'],
    dependencies: [generator_dep, cmocka],
  ),
  timeout: 120,
)

test(
  'machine descriptions',
  executable('descriptions', 'descriptions.c', dependencies: [generator_dep, cmocka]),
)

cases = meson.current_source_dir() / 'cases'
test('selector reports', python, args: [expect, dagfold_exe, cases])
test('rules', python, args: [expect, dagfold_exe, meson.current_source_dir() / 'rules'])
test('damaged dumps', python, args: [files('damaged_dumps.py'), dagfold_exe, '150'], timeout: 120)
test(
  'selector and tools',
  python,
  args: [files('tools.py'), dagfold_exe, ' '.join(c_compiler.cmd_array())],
)

test(
  'selector profiles',
  python,
  args: [files('profiles.py'), dagfold_exe, ' '.join(c_compiler.cmd_array())],
)

trial_sources = files('compiled.c', 'graph.c', 'mutations.c', 'trial.c', 'witness.c')
differential = executable(
  'differential',
  'differential.c',
  'plain_cover.c',
  'plain_fold.c',
  'plain_match.c',
  'plain_result.c',
  'plain_rewrite.c',
  trial_sources,
  c_args: '-D_GNU_SOURCE',
  dependencies: [generator_dep, dependency('dl')],
  export_dynamic: true,
)
compile_selector = c_compiler.cmd_array() + ['-std=c99', '-O1']
if get_option('b_sanitize') != 'none'
  compile_selector += ['-O0', '-fsanitize=' + get_option('b_sanitize')]
endif
compile_selector = ' '.join(compile_selector)

foreach first : ['0', '6']
  test(
    'random grammars from ' + first,
    python,
    args: [files('grammars/judge.py'), dagfold_exe, compile_selector + ' -O0', '6', first],
    timeout: 120,
  )
endforeach

root = meson.project_source_root()
# The test graph is C11, and Mini's C expects the graph library's types.
compile_with_code = compile_selector + ' -std=c11 -include dagfold/graph.h'
foreach folder : [
  root,
  root / 'examples/mini',
  root / 'runtime/graph/include',
  meson.project_build_root() / 'runtime/graph/include',
]
  compile_with_code += ' -I"@0@"'.format(folder)
endforeach
# The one is not on the prelude, and the C of the other works only on the graph library's nodes.
only_with_hooks = ['test/isel/Folded.td', 'test/isel/Ruled.td', 'test/kit/graph/Test.td']

# Each description, and the trials for each of its patterns.
foreach description, rounds : {
  'test/isel/Folded.td': '1000',
  'test/isel/Ruled.td': '300',
  'test/isel/rules/expansions.td': '300',
  'test/isel/Coded.td': '200',
  'test/isel/Large.td': '50',
  'test/kit/graph/Test.td': '200',
  'examples/demo/Toy.td': '500',
  'examples/project/Calc.td': '200',
  'examples/mini/machines/RV64.td': '200',
  'examples/mini/machines/X86.td': '200',
}
  path = root / description
  foreach form, flag : {'': '', ', tables only': ' -DDAGFOLD_TABLES_ONLY'}
    test(
      'differential ' + description + form,
      differential,
      args: ['hooks', compile_selector + flag, rounds, path, import('fs').parent(path)],
    )
    if description not in only_with_hooks
      test(
        'differential ' + description + ', with its C' + form,
        differential,
        args: ['prelude', compile_with_code + flag, rounds, path, import('fs').parent(path)],
      )
    endif
  endforeach
endforeach

# Code and tables then call each other.
foreach description : ['test/isel/Folded.td', 'examples/mini/machines/X86.td']
  path = root / description
  test(
    'differential ' + description + ', partly as code',
    differential,
    args: ['hooks', compile_selector, '200', path, import('fs').parent(path)],
    env: {'CODE_BUDGET': '8'},
  )
endforeach

foreach description, settings : {
  'test/isel/Ruled.td': ['hooks,cheapest', compile_selector + ' -O0', '300'],
  'test/isel/rules/expansions.td': ['hooks,cheapest', compile_selector + ' -O0', '1000'],
  'test/isel/Folded.td': ['hooks,cheapest', compile_selector + ' -O0', '200'],
  'examples/mini/machines/X86.td': ['prelude,cheapest', compile_with_code + ' -O0', '100'],
}
  path = root / description
  test(
    'differential ' + description + ', cheapest',
    differential,
    args: [settings, path, import('fs').parent(path)],
    timeout: 120,
  )
endforeach

test(
  'differential corpus',
  python,
  args: [files('corpus.py'), differential, compile_selector],
  suite: 'corpus',
  timeout: 900,
)

subdir('registers')
