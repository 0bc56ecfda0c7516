here = meson.current_source_dir()

test(
  'type rules',
  executable('type_rules', 'type_rules.c', dependencies: [cmocka, generator_dep]),
)
test(
  'target model',
  executable('target_model', 'target_model.c', dependencies: [cmocka, generator_dep]),
)
test('logic', executable('logic', 'logic.c', dependencies: [cmocka, generator_dep]))
test('pattern layers', python, args: [files('layers_test.py'), meson.project_source_root()])
test('pattern listings', python, args: [expect, dagfold_exe, here / 'listing'])
test('pattern errors', python, args: [expect, dagfold_exe, here / 'errors'], timeout: 120)
test('pattern tools', python, args: [expect, dagfold_exe, here / 'tools'])
test('random findings', python, args: [files('random_findings.py'), dagfold_exe])
test('random targets', python, args: [files('random_targets.py'), dagfold_exe, '1'], suite: 'slow', timeout: 120)
test('corpus tools', python, args: [files('corpus_tools.py'), dagfold_exe], suite: 'corpus', timeout: 300)

embedded_machine = custom_target(
  input: ['Library.inc', 'Machine.inc'],
  output: 'embedded_machine.c',
  command: embed + ['embedded_machine', '', '@INPUT@'],
)

# Compiled always, so that it stays checked, but linked only by ./dev fuzz.
fuzz_patterns = static_library(
  'fuzz_patterns_entry',
  'fuzz_patterns.c',
  embedded_machine,
  c_args: '-D_GNU_SOURCE',
  dependencies: generator_dep,
)
executable(
  'fuzz_patterns',
  objects: fuzz_patterns.extract_all_objects(recursive: false),
  dependencies: generator_dep,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
