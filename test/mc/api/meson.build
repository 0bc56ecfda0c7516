wren_files = custom_target(
  input: 'Wren.td',
  output: ['wren_mc.c', 'wren_mc.h', 'wren_selector.c', 'wren_selector.h'],
  command: [
    [dagfold_exe, '@INPUT@', '--big-endian'],
    ['--gen-mc', '-o', '@OUTPUT0@'],
    ['--gen-isel', '-o', '@OUTPUT2@'],
  ],
)
test(
  'machine code',
  executable(
    'wren',
    ['wren.c', wren_files[0], wren_files[1], wren_files[3]],
    c_args: strict_warnings,
    dependencies: cmocka,
    override_options: ['c_std=c99'],
  ),
)
test('machine code errors', python, args: [expect, dagfold_exe, meson.current_source_dir() / 'cases'])
static_library(
  'one_unit',
  ['one_unit.c', wren_files[1], wren_files[3]],
  c_args: strict_warnings,
  include_directories: root_include,
  override_options: ['c_std=c99'],
)
