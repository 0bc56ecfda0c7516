subtarget_compile = ' '.join(c_compiler.cmd_array() + generated_args)

test('subtarget rules', python, args: [expect, dagfold_exe, meson.current_source_dir() / 'cases'])
test('random subtargets', python, args: [files('random_features.py'), dagfold_exe, subtarget_compile])
test(
  'subtargets against LLVM',
  python,
  args: [files('against_llvm.py'), dagfold_exe, subtarget_compile],
  suite: 'corpus',
  timeout: 300,
)
test(
  'Predicates against LLVM',
  python,
  args: [files('against_getters.py'), dagfold_exe, subtarget_compile],
  suite: 'corpus',
  timeout: 1200,
)

subdir('pruned')
