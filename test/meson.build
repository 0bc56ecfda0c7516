cmocka = dependency('cmocka', required: false, disabler: true)
expect = files('expect.py')

# Under a sanitizer, the longest random tests divide their rounds by this.
slowdown = get_option('b_sanitize') == 'none' ? 1 : 4

# Otherwise the link of each test would optimise the whole generator again.
if get_option('b_lto')
  generator_dep = declare_dependency(
    compile_args: generator_args,
    dependencies: generator_deps,
    include_directories: root_include,
    link_with: shared_library('generator', dependencies: generator_dep, build_by_default: false),
  )
endif

test('headers', python, args: [files('headers_test.py'), meson.project_source_root(), meson.project_build_root()])

subdir('support')
subdir('records')
subdir('patterns')
subdir('isel')
subdir('subtarget')
subdir('code')
subdir('cli')
subdir('lsp')
subdir('kit')
subdir('mc/api')
subdir('mc/check')
subdir('mc/lines')
subdir('mc/fuzz')
subdir('mc/llvm')
subdir('expand')
subdir('prove')
subdir('mc/riscv')
subdir('bench')
