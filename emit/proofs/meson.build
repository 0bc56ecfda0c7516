generator_sources += files('proofs.c')
