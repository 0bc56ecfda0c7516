test(
  'RV64GC against llvm-mc',
  python,
  args: [files('against_llvm_mc.py'), dagfold_exe, '10000'],
  suite: 'corpus',
  timeout: 300,
)
