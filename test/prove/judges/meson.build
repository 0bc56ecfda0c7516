# The judges that share no code with the prover.
