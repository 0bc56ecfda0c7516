meaning_args = strict_warnings + ['-D_DEFAULT_SOURCE']
meaning_sources = files(
  'build_graph.c',
  'census.c',
  'generator/accesses.c',
  'generator/arithmetic.c',
  'generator/blocks.c',
  'generator/effects.c',
  'generator/expressions.c',
  'generator/flags.c',
  'generator/known.c',
  'generator/leaves.c',
  'machine.c',
  'main.c',
  'microcode.c',
  'operations.c',
  'program.c',
  'refusals.c',
  'run_graph.c',
  'shrink.c',
  'trace.c',
  'trial.c',
)

folding_selector = custom_target(
  input: 'machines/Folding.td',
  output: ['folding_selector.c', 'folding_selector.h'],
  depfile: 'folding_selector.d',
  command: generate_graph_selector,
)
meaning_exe = executable(
  'meaning',
  'machines/folding.c',
  meaning_sources,
  folding_selector,
  c_args: meaning_args,
  dependencies: graph_dep,
  build_by_default: false,
)
test('graph meaning', meaning_exe, args: (10000 / slowdown).to_string(), timeout: 120)

other_machine = [files('machines/other_machine.py'), dagfold_exe]
compile_meaning = [' '.join(c_compiler.cmd_array()), '-D_DEFAULT_SOURCE', meaning_sources, graph_flags]
if get_option('b_sanitize') != 'none'
  compile_meaning += ['-O0', '-fsanitize=' + get_option('b_sanitize')]
endif
foreach name, arguments : {
  'wide mask': ['wide', (4000 / slowdown).to_string()],
  'rules': ['rules', (10000 / slowdown).to_string()],
  'cheapest cover': ['cheapest', (4000 / slowdown).to_string()],
}
  test(
    'graph meaning, ' + name,
    python,
    args: [other_machine, arguments, compile_meaning],
    timeout: 120,
  )
endforeach
test(
  'graph meaning on AArch64',
  python,
  args: [other_machine, 'aarch64', '20000', compile_meaning],
  suite: 'corpus',
  timeout: 300,
)
