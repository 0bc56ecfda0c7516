#!/bin/sh
# What ./dev demo shows. usage: demo.sh TOY MINI
set -eu
toy=$1 mini=$2
examples=$(dirname "$0")
sample=$examples/mini/samples/primes.mini

echo "== A selector from examples/demo/Toy.td, on the trees of examples/demo/demo.c"
"$toy"

for machine in x86-64 rv64; do
  printf '\n== examples/mini/samples/primes.mini on %s: one function, then a run\n' $machine
  "$mini" --machine=$machine "$sample" | sed -n '/^mini_sieve:/,/ret$/p'
  "$examples/mini/run.sh" "$mini" $machine "$sample" || [ $? -eq 77 ]
done
