test('encoding findings', python, args: [expect, dagfold_exe, meson.current_source_dir()])
