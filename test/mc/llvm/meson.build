test(
  'round trips of LLVM',
  python,
  args: [files('round_trips.py'), dagfold_exe, 'cc'],
  suite: 'corpus',
  timeout: 300,
)
test('known words of LLVM', python, args: [files('known_words.py'), dagfold_exe], suite: 'corpus')
