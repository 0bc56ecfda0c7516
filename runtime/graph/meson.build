subdir('include/dagfold')

graph_include = include_directories('include')
graph_library = static_library(
  'dagfold-graph',
  files(
    'build.c',
    'description.c',
    'effects/chains.c',
    'effects/folding.c',
    'effects/update.c',
    'flow.c',
    'merge.c',
    'module.c',
    'node.c',
    'pool.c',
    'print/instruction.c',
    'print/module.c',
    'print/operand.c',
    'print/symbol.c',
    'remove_dead.c',
    'schedule/chained_flags.c',
    'schedule/flags.c',
    'schedule/gather.c',
    'schedule/registers.c',
    'schedule/schedule.c',
    'select/host_build.c',
    'select/host_label.c',
    'select/host_expand.c',
  'select/host_order.c',
    'select/host_real.c',
    'select/select.c',
    'session.c',
    'text/dot.c',
    'text/dump.c',
    'text/text.c',
    'verify/flow.c',
    'verify/order.c',
    'verify/structure.c',
    'visitor.c',
  ),
  engine_header_copies,
  c_args: strict_warnings,
  include_directories: graph_include,
  # Once installed, it is linked by compilers that cannot read this one's link-time code.
  override_options: ['c_std=c99', 'b_lto=false'],
  install: not meson.is_subproject(),
)
graph_dep = declare_dependency(
  include_directories: graph_include,
  link_with: graph_library,
  sources: engine_header_copies,
)
meson.override_dependency('dagfold', graph_dep)
