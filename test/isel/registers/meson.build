banks_selector = custom_target(
  input: 'Banks.td',
  output: ['banks.c', 'banks.h'],
  command: [
    dagfold_exe,
    '--gen-isel',
    '--host=test/isel/graph.h',
    '--fields=Instruction.Flags,Instruction.isCall,Instruction.Latency,Instruction.Pipe',
    '--fields=Instruction.Twin,Instruction.Lane,Instruction.Notes,Instruction.Defs',
    '--fields=Register.Costs,RegisterClass.Bank,Instruction.Flags',
    '@INPUT@',
    '-o',
    '@OUTPUT0@',
  ],
)
test(
  'register layout and fields',
  executable(
    'layout',
    ['layout.c', '../graph.c', banks_selector],
    dependencies: [generator_dep, cmocka],
  ),
)

test(
  'registers against LLVM',
  python,
  args: [
    files('against_llvm.py'),
    dagfold_exe,
    ' '.join(c_compiler.cmd_array()),
    'llvm-tblgen-22',
    'Sparc',
    'ARM',
  ],
  suite: 'corpus',
  timeout: 120,
)
