test_selector = custom_target(
  input: 'graph/Test.td',
  output: ['test.c', 'test.h'],
  depfile: 'test.d',
  command: generate_graph_selector,
)
graph_test_args = strict_warnings + ['-D_POSIX_C_SOURCE=200809L']
graph_fixture = static_library(
  'fixture',
  'graph/fixture.c',
  test_selector,
  c_args: graph_test_args,
  dependencies: [graph_dep, cmocka],
  build_by_default: false,
)
foreach name : ['edits', 'effects', 'flags', 'limits', 'passes', 'reals', 'structure', 'verifier']
  graph_test = executable(
    name,
    'graph' / name + '.c',
    test_selector[1],
    c_args: graph_test_args,
    dependencies: [graph_dep, cmocka, dependency('threads')],
    link_with: graph_fixture,
    build_by_default: false,
  )
  test('graph ' + name, graph_test, timeout: 120)
endforeach

prelude_selector = custom_target(
  input: 'prelude/Offers.inc',
  output: ['offers.c', 'offers.h'],
  depfile: 'offers.d',
  command: generate_graph_selector,
)
test(
  'prelude selector',
  executable(
    'prelude_selector',
    'prelude/selector.c',
    prelude_selector,
    c_args: graph_test_args,
    dependencies: [graph_dep, cmocka],
    build_by_default: false,
  ),
)

hooked_graph_selector = custom_target(
  input: '../isel/Hooked.td',
  output: ['hooked.c', 'hooked.h'],
  depfile: 'hooked.d',
  command: generate_graph_selector + ['--prefix=hooked'],
)
test(
  'graph hooks',
  executable(
    'hooks',
    'graph/hooks.c',
    hooked_graph_selector,
    c_args: graph_test_args,
    dependencies: [graph_dep, cmocka],
    build_by_default: false,
  ),
)

print_selector = custom_target(
  input: 'graph/Print.td',
  output: ['print.c', 'print.h'],
  depfile: 'print.d',
  command: generate_graph_selector,
)
test(
  'graph printing',
  executable(
    'printing',
    'graph/printing.c',
    print_selector,
    c_args: graph_test_args,
    dependencies: [graph_dep, cmocka],
    build_by_default: false,
  ),
)

foreach dialect : ['ATT', 'INTEL', 'RISCV', 'AARCH64']
  stem = 'dialect-' + dialect.to_lower()
  dialect_selector = custom_target(
    input: 'assembly/Dialects.td',
    output: [stem + '.c', stem + '.h'],
    depfile: stem + '.d',
    command: generate_graph_selector + ['-D' + dialect],
  )
  dialect_writer = executable(
    stem,
    'assembly/writer.c',
    dialect_selector,
    c_args: graph_test_args + ['-DDIALECT_HEADER="@0@.h"'.format(stem)],
    dependencies: graph_dep,
    build_by_default: false,
  )
  test(
    'assembly read back ' + dialect,
    python,
    args: [files('assembly/read_back.py'), dialect, dialect_writer],
  )
endforeach

test('prelude classes', python, args: [expect, dagfold_exe, meson.current_source_dir() / 'prelude'])

example_programs = [
  'TOY=' + toy_exe.full_path(),
  'CALC=' + calc_exe.full_path(),
  'MINI=' + mini_exe.full_path(),
  'RUN=' + meson.project_source_root() / 'examples/mini/run.sh',
]
foreach name : ['demo', 'mini/choices', 'mini/errors', 'mini/rv64', 'mini/x86-64']
  test(
    name,
    python,
    args: [files('transcript.py', name + '.out'), example_programs],
    depends: [toy_exe, calc_exe, mini_exe],
  )
endforeach

foreach arguments : [['x86-64', '100'], ['rv64', '40'], ['rv64', '20', '--zba']]
  test(
    'random programs ' + ' '.join(arguments),
    python,
    args: [files('random_programs.py'), mini_exe, arguments],
    timeout: 120,
  )
endforeach

foreach arguments : [['x86-64', '40'], ['rv64', '20', '--zba']]
  test(
    'random programs, cheapest, ' + ' '.join(arguments),
    python,
    args: [files('random_programs.py'), cheapest_mini_exe, arguments],
    timeout: 120,
  )
endforeach

foreach arguments : [['x86-64', '10'], ['rv64', '5', meson.project_build_root(), '--zba']]
  test(
    'random programs, JIT, ' + arguments[0],
    python,
    args: [files('jit_programs.py'), mini_exe, arguments],
    timeout: 300,
  )
endforeach

graph_flags = [
  '-I' + meson.project_source_root() / 'runtime/graph/include',
  '-I' + meson.project_build_root() / 'runtime/graph/include',
  graph_library,
]
test(
  'RISCV against llc',
  python,
  args: [files('llvm/against_llc.py'), dagfold_exe, '2000', 'cc', graph_flags],
  suite: 'corpus',
  timeout: 300,
)
test(
  'explained against llc',
  python,
  args: [files('llvm/explained.py'), dagfold_exe, '40'],
  suite: 'corpus',
  timeout: 300,
)
test(
  'failures of llc',
  python,
  args: [files('llvm/failures.py'), dagfold_exe],
  suite: 'corpus',
  timeout: 300,
)
test('prelude operations', python, args: [files('prelude_operations.py', '../../docs/prelude.md'), dagfold_exe])
foreach name, script : {'workloads against llc': 'workloads.py', 'LLVM printing': 'printing.py'}
  test(
    name,
    python,
    args: [files('llvm' / script), dagfold_exe, 'cc', graph_flags],
    suite: 'corpus',
    timeout: 300,
  )
endforeach
test(
  'AArch64 example',
  python,
  args: [files('aarch64/run.py'), dagfold_exe, '600', 'cc', graph_flags],
  suite: 'corpus',
  timeout: 300,
)
test('prelude against LLVM', python, args: [files('prelude.py'), dagfold_exe], suite: 'corpus')

subdir('meaning')

foreach page : ['tutorial', 'lburg']
  test(
    page,
    python,
    args: [files('tutorial.py', '../../docs' / page + '.md'), meson.project_build_root()],
    depends: [dagfold_exe, graph_library, manual],
    suite: 'slow',
  )
endforeach
test(
  'JIT tutorial',
  python,
  args: [
    files('tutorial.py', '../../docs/jit.md'),
    meson.project_build_root(),
    meson.project_source_root() / 'examples/jit',
  ],
  depends: [dagfold_exe, power_exe],
)
foreach way : ['tarball', 'cross']
  test(
    'projects from ' + way,
    python,
    args: [files('projects.py'), meson.project_source_root(), way],
    suite: 'slow',
    timeout: 900,
  )
endforeach
