code_description = declare_dependency(sources: files('description.c'), dependencies: generator_dep)

# For coverage.py.
executable('list_code', 'list_code.c', dependencies: code_description)

# Compiled always, so that it stays checked, but linked only by ./dev fuzz.
fuzz_code = static_library('fuzz_code_entry', 'fuzz_code.c', c_args: '-D_GNU_SOURCE', dependencies: generator_dep)
executable(
  'fuzz_code',
  objects: fuzz_code.extract_all_objects(recursive: false),
  dependencies: code_description,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)

judge = executable(
  'judge',
  ['judge.c', 'graphs.c', 'originals.c'],
  c_args: '-D_GNU_SOURCE',
  dependencies: [code_description, dependency('dl')],
)

test('code reader', executable('reader', 'reader.c', dependencies: [code_description, cmocka]))

cxx_for_code = find_program('c++', required: false, disabler: true)
judge_args = [judge, ' '.join(c_compiler.cmd_array()), cxx_for_code.full_path()]
test('random code', python, args: [files('random_programs.py'), judge_args], timeout: 120)
test(
  'code against LLVM',
  python,
  args: [files('against_llvm.py'), judge_args, '300'],
  suite: 'corpus',
  timeout: 300,
)

understood_selector = custom_target(
  input: 'Understood.td',
  output: ['understood.c', 'understood.h'],
  command: [dagfold_exe, '--gen-isel', '--prefix=t', '@INPUT@', '-o', '@OUTPUT0@'],
)
test(
  'code as hooks',
  executable(
    'own_hooks',
    ['own_hooks.c', '../isel/graph.c', understood_selector],
    dependencies: [generator_dep, cmocka],
  ),
)
test('code reports', python, args: [files('reports.py'), dagfold_exe])
