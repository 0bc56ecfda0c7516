test('proofs', python, args: [expect, dagfold_exe, meson.current_source_dir() / 'cases'], timeout: 120)
test('bit vectors', executable('terms', 'terms.c', dependencies: [cmocka, generator_dep]), timeout: 120)
test('shipped proofs', python, args: [files('shipped.py'), dagfold_exe], suite: 'slow', timeout: 180)
test('corpus proofs', python, args: [files('corpus.py'), dagfold_exe], suite: 'corpus', timeout: 180)

subdir('judges')
