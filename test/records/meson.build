here = meson.current_source_dir()

test('records', executable('records_test', 'records_test.c', dependencies: [cmocka, generator_dep]))
test(
  'records interface',
  executable('interface_test', 'interface_test.c', dependencies: [cmocka, generator_dep]),
)
test('repair', executable('repair_test', 'repair_test.c', dependencies: [cmocka, generator_dep]))
test('records layers', python, args: [files('layers_test.py'), meson.project_source_root()])
test('language', python, args: [expect, dagfold_exe, here / 'language'])
test('language errors', python, args: [expect, dagfold_exe, here / 'errors'])
test('why', python, args: [expect, dagfold_exe, here / 'why'])
test('random histories', python, args: [files('histories.py'), dagfold_exe, '20'], timeout: 120)
test('corpus histories', python, args: [files('histories.py'), dagfold_exe, 'corpus'], suite: 'corpus', timeout: 300)
test('limits', python, args: [files('limits_test.py'), dagfold_exe], timeout: 120)
test(
  'limits of a whole run',
  python,
  args: [files('limits_test.py'), dagfold_exe, '--exhausting'],
  suite: 'slow',
  timeout: 300,
)
test('random programs', python, args: [files('programs.py'), dagfold_exe, '300'], timeout: 120)
test(
  'random regexes',
  python,
  args: [files('regexes.py'), dagfold_exe, (400 / slowdown).to_string()],
  timeout: 120,
)

# Compiled always, so that it stays checked, but linked only by ./dev fuzz.
fuzz_records = static_library(
  'fuzz_records_entry',
  'fuzz_records.c',
  c_args: '-D_GNU_SOURCE',
  dependencies: generator_dep,
)
executable(
  'fuzz_records',
  objects: fuzz_records.extract_all_objects(recursive: false),
  dependencies: generator_dep,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
