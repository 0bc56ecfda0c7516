project(
  'dagfold',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'b_lto=true', 'warning_level=3'],
)

strict_warnings = [
  '-Wshadow',
  '-Wconversion',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wwrite-strings',
  '-Wformat=2',
  '-Wundef',
  '-Wvla',
  '-Wno-missing-field-initializers',
]
root_include = include_directories('.')
python = find_program('python3')
embed = [python, files('support/embed.py'), '@OUTPUT@']

# The generator runs during a user's build, so it is compiled for the build machine.
generator_args = strict_warnings + ['-D_GNU_SOURCE']
generator_deps = [
  dependency('libxxhash', native: true).partial_dependency(compile_args: true, includes: true),
  dependency('threads', native: true),
]
generator_sources = []

subdir('support')
subdir('grammar')
subdir('records')
subdir('patterns')
subdir('patterns/prelude')
subdir('runtime/engine')
subdir('emit/records')
subdir('emit/patterns')
subdir('emit/isel')

generator_library = static_library(
  'generator',
  generator_sources,
  c_args: generator_args,
  dependencies: generator_deps,
  include_directories: root_include,
  native: true,
)
generator_dep = declare_dependency(
  compile_args: generator_args,
  dependencies: generator_deps,
  include_directories: root_include,
  link_whole: generator_library, # so that two functions of one name are an error
)

# Defined here so that it is built as build/dagfold.
subdir('cli')
dagfold_exe = executable(
  'dagfold',
  cli_sources,
  c_args: '-DDAGFOLD_VERSION="@0@"'.format(meson.project_version()),
  dependencies: generator_dep,
  native: true,
  install: not meson.is_subproject() and not meson.is_cross_build(),
)
meson.override_find_program('dagfold', dagfold_exe)

subdir('runtime/graph')
subdir('packaging')

if not meson.is_subproject() and not meson.is_cross_build()
  subdir('examples')
  subdir('test')
  subdir('bench')
endif
