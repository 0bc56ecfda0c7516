// RUN: --gen-mc --unit=two
// RUN: --gen-mc --mattr=+mull
// RUN: --gen-mc --namespaces=defualt
// RUN: --gen-mc --asm-variant=2 --namespaces=default
// RUN: --gen-mc --alt-name=1
// RUN: --decode=absent.txt
// RUN: --decode=words.txt --big-endian --asm-variant=1
// RUN: --decode=words.txt --big-endian --mcpu=small
// RUN: --decode=words.txt --unit=2 -DIN_UNITS
// RUN: --decode=words.txt --unit=2 -DIN_UNITS --big-endian
// RUN: --decode=options.td
// RUN: --gen-mc --unit=0
// RUN: --gen-mc --unit=2
// RUN: --gen-mc --unit=8
include "../Wren.td"
