foreach name : ['options', 'inputs', 'outputs', 'depfiles']
  test(name, python, args: [files(name + '_test.py'), dagfold_exe], timeout: 120)
endforeach
