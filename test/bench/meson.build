# `./dev bench --jobs graph` runs these.
toy_graph_selector = custom_target(
  input: '../../examples/demo/Toy.td',
  output: ['toy.c', 'toy.h'],
  depfile: 'toy.d',
  command: generate_graph_selector,
)
bench_test_selector = custom_target(
  input: '../kit/graph/Test.td',
  output: ['test.c', 'test.h'],
  depfile: 'test.d',
  command: generate_graph_selector,
)

foreach name, selector : {'switch': toy_graph_selector, 'graph': bench_test_selector}
  program = executable(
    name,
    name + '.c',
    selector,
    c_args: strict_warnings + ['-D_POSIX_C_SOURCE=200809L'],
    dependencies: graph_dep,
  )
  # Otherwise glibc keeps the memory of a small graph, and only a large one pays for fresh pages.
  benchmark(name, program, env: {'MALLOC_MMAP_THRESHOLD_': '131072'}, timeout: 600)
endforeach
