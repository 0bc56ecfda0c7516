fuzzed_mc = custom_target(
  input: 'Lengths.td',
  output: ['fuzzed.c', 'fuzzed.h'],
  command: [dagfold_exe, '--gen-mc', '--prefix=t', '@INPUT@', '-o', '@OUTPUT0@'],
)

# Compiled always, so that it stays checked, but linked only by ./dev fuzz.
fuzz_mc = static_library('fuzz_mc_entry', 'fuzz_mc.c', fuzzed_mc)
executable(
  'fuzz_mc',
  objects: fuzz_mc.extract_all_objects(recursive: false),
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
