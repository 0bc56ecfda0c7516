foreach name : ['options', 'inputs', 'outputs', 'depfiles', 'diff', 'solvers']
  test(name, python, args: [files(name + '_test.py'), dagfold_exe], timeout: 120)
endforeach
test(
  'random diffs',
  python,
  args: [files('random_diffs.py'), dagfold_exe, (60 / slowdown).to_string()],
  timeout: 180,
)
