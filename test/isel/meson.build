c_compiler = meson.get_compiler('c')
# Generated code must stand the strictest settings.
generated_args = strict_warnings + ['-Wcast-qual']

hooked_selector = custom_target(
  input: 'Hooked.td',
  output: ['hooked.c', 'hooked.h'],
  command: [dagfold_exe, '--gen-isel', '--prefix=t', '@INPUT@', '-o', '@OUTPUT0@'],
)
hooked_library = static_library(
  'hooked',
  hooked_selector,
  c_args: generated_args,
  override_options: ['c_std=c99'],
)

test(
  'selector behaviour',
  executable(
    'behaviour',
    ['behaviour.c', 'graph.c', hooked_selector[1]],
    dependencies: [generator_dep, cmocka],
    link_with: hooked_library,
  ),
)

differential = executable(
  'differential',
  'differential.c',
  'graph.c',
  'mutations.c',
  'plain_fold.c',
  'plain_match.c',
  'plain_rewrite.c',
  'trial.c',
  'witness.c',
  dependencies: [generator_dep, dependency('dl')],
  export_dynamic: true,
)
compile_selector = c_compiler.cmd_array() + ['-std=c99', '-O1']
if get_option('b_sanitize') != 'none'
  compile_selector += '-fsanitize=' + get_option('b_sanitize')
endif
compile_selector = ' '.join(compile_selector)

foreach name, description : {
  'Hooked': files('Hooked.td'),
  'Toy': files('../../examples/demo/Toy.td'),
}
  test('differential ' + name, differential, args: [compile_selector, '1000', description])
endforeach

test(
  'differential corpus',
  python,
  args: [files('corpus.py'), differential, compile_selector],
  suite: 'corpus',
  timeout: 900,
)
