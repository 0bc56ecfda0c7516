# What `meson install` lays down beside the generator and the graph library.
if meson.is_subproject()
  subdir_done()
endif

# The generator has its own copy of the prelude. This one is for people and for editors.
prelude_dir = get_option('datadir') / 'dagfold/include'
install_data(prelude_files, install_dir: prelude_dir / 'dagfold')

import('pkgconfig').generate(
  graph_library,
  name: 'dagfold',
  description: 'The graph library for instruction selectors that dagfold generates',
  variables: {
    'dagfold': '${prefix}' / get_option('bindir') / 'dagfold',
    'preludedir': '${prefix}' / prelude_dir,
  },
)

# The package finds its files from its own place, so an installation can be moved.
cmake_dir = get_option('libdir') / 'cmake/dagfold'
cmake_values = {'VERSION': meson.project_version()}
foreach name : ['bindir', 'includedir', 'libdir']
  cmake_values += {name.to_upper(): get_option('prefix') / get_option(name)}
endforeach
cmake_values += {'CMAKEDIR': get_option('prefix') / cmake_dir}
foreach name : ['dagfoldConfig.cmake', 'dagfoldConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    format: 'cmake@',
    install_dir: cmake_dir,
  )
endforeach

# The page takes its options from the program.
if not meson.can_run_host_binaries() and not is_build_tool
  subdir_done()
endif
manual = custom_target(
  input: 'dagfold.1.in',
  output: 'dagfold.1',
  command: [python, files('manual.py'), dagfold_exe, '@INPUT@', '@OUTPUT@'],
  install: not meson.is_cross_build(),
  install_dir: get_option('mandir') / 'man1',
)
