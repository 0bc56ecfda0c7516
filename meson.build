project(
  'dagfold',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: [
    'c_std=c11',
    'buildtype=release',
    'b_lto=true',
    'b_ndebug=if-release',
    'warning_level=3',
  ],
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

# The generator runs during a user's build, so a cross build compiles it for the build machine,
# unless it is the generator itself that is being ported.
is_cross = meson.is_cross_build()
is_build_tool = is_cross and get_option('generator_machine') == 'build'
on_windows = (is_build_tool ? build_machine : host_machine).system() == 'windows'
# A value's form is a kind plus an opcode, which newer clang takes for a mistake.
generator_args = strict_warnings + ['-Wno-enum-enum-conversion']
generator_deps = [
  dependency('libxxhash', native: is_build_tool).partial_dependency(compile_args: true, includes: true),
]
generator_sources = []

subdir('support')
subdir('support/os')
subdir('grammar')
subdir('records')
subdir('patterns')
subdir('patterns/prelude')
subdir('runtime/engine')
subdir('emit/c')
subdir('emit/records')
subdir('emit/patterns')
subdir('emit/proofs')
subdir('emit/diff')
subdir('emit/target')
subdir('emit/isel')
subdir('emit/mc')

generator_library = static_library(
  'generator',
  generator_sources,
  c_args: generator_args,
  dependencies: generator_deps,
  include_directories: root_include,
  native: is_build_tool,
)
generator_dep = declare_dependency(
  compile_args: generator_args,
  dependencies: generator_deps,
  include_directories: root_include,
  link_whole: generator_library, # so that two functions of one name are an error
)

# Defined here so that it is built as build/dagfold.
subdir('cli')
version_arg = '-DDAGFOLD_VERSION="@0@"'.format(meson.project_version())
dagfold_exe = executable(
  'dagfold',
  cli_sources,
  executable_resources,
  c_args: version_arg,
  link_args: executable_link_args,
  dependencies: generator_dep,
  native: is_build_tool,
  install: not meson.is_subproject() and not is_build_tool,
)
meson.override_find_program('dagfold', dagfold_exe)

# Only the language server needs jansson. A project that builds with dagfold has no use for it.
wants_lsp = get_option('lsp').disable_auto_if(meson.is_subproject() or is_build_tool)
jansson = dependency('jansson', version: '>=2.14', required: wants_lsp, native: is_build_tool)
if jansson.found()
  subdir('cli/lsp')
  lsp_exe = executable(
    'dagfold-lsp',
    lsp_sources,
    executable_resources,
    c_args: version_arg,
    link_args: executable_link_args,
    dependencies: [generator_dep, jansson],
    native: is_build_tool,
    install: not meson.is_subproject() and not is_build_tool,
  )
endif

subdir('runtime/graph')
subdir('packaging')

if not meson.is_subproject() and not is_cross
  subdir('examples')
  subdir('test')
endif
