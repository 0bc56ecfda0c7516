# Copies, so that <dagfold/selector.h> means the same in this tree as after installation.
foreach name : ['selector.h', 'target.h']
  configure_file(
    input: '../../../engine' / name,
    output: name,
    copy: true,
    install_dir: get_option('includedir') / 'dagfold',
  )
endforeach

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
