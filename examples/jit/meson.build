tiny_coder = custom_target(
  input: 'Tiny.td',
  output: ['tiny.c', 'tiny.h'],
  depfile: 'tiny.d',
  command: generate_mc,
)
power_exe = executable(
  'power',
  'power.c',
  tiny_coder,
  c_args: strict_warnings + ['-D_DEFAULT_SOURCE'],
  build_by_default: false,
)
