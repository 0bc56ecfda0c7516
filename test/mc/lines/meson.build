test('machine code lines', python, args: [expect, dagfold_exe, meson.current_source_dir()])
