# Copies, so that <dagfold/selector.h> means the same in this tree as after installation.
engine_header_copies = []
foreach name : ['selector.h', 'target.h']
  engine_header_copies += import('fs').copyfile(
    '../../../engine' / name,
    install: not meson.is_subproject(),
    install_dir: get_option('includedir') / 'dagfold',
  )
endforeach

if not meson.is_subproject()
  install_headers('graph.h', 'graph_host.h', subdir: 'dagfold')
  install_headers(
    'graph/build.h',
    'graph/module.h',
    'graph/node.h',
    'graph/passes.h',
    'graph/session.h',
    'graph/visitor.h',
    subdir: 'dagfold/graph',
  )
endif
