executable_resources = []
executable_link_args = []
if on_windows
  generator_sources += files('windows.c')
  # C99's printf, with %zu.
  generator_args += '-D__USE_MINGW_ANSI_STDIO=1'
  # The stack that other systems give the main thread.
  executable_link_args += '-Wl,--stack,8388608'
  executable_resources += import('windows').compile_resources(
    'windows.rc',
    depend_files: 'windows.manifest',
    include_directories: include_directories('.'),
  )
else
  generator_sources += files('posix.c')
  generator_deps += dependency('threads', native: is_build_tool)
endif
