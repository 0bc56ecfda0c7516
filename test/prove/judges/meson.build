# The judges that share no code with the prover.
test('nodes against a model', python, args: [files('nodes.py'), dagfold_exe], timeout: 180)
test('mutated patterns', python, args: [files('mutations.py'), dagfold_exe], timeout: 180)
