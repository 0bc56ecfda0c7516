toy_selector = custom_target(
  input: 'Toy.td',
  output: ['toy.c', 'toy.h'],
  depfile: 'toy.d',
  command: generate_selector,
)
toy_exe = executable(
  'toy',
  'demo.c',
  toy_selector,
  c_args: strict_warnings + ['-Wno-unused-parameter'],
  build_by_default: false,
)
