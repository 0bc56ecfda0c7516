// decoded.txt is what the first run prints, so the second must give bytes.txt.
// RUN: --decode=bytes.txt
// RUN: --encode=decoded.txt
// RUN: --encode=text.txt
// RUN: --encode=text.txt --big-endian
// RUN: --encode=wrong.txt --mattr=-wide
include "Machine.inc"
