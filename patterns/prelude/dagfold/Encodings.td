// How operands become fields, and instructions bytes, for --gen-mc. Include this after
// dagfold/Target.td, or after LLVM's Target.td.
#ifndef DAGFOLD_ENCODINGS_TD
#define DAGFOLD_ENCODINGS_TD

// Marks a description in which the classes below are dagfold's.
class DagfoldEncodings;

//--- Add one of these to an Operand. Its value is its field times `scale`, plus `bias`.

class Unsigned<int scale = 1, int bias = 0> {
  int Scale = scale;
  int Bias = bias;
}

class Signed<int scale = 1, int bias = 0> : Unsigned<scale, bias>;

// A signed distance to a label, in bytes from the instruction's start or from its end.
class FromStart<int scale = 1, int bias = 0> : Signed<scale, bias>;
class FromEnd<int scale = 1, int bias = 0> : Signed<scale, bias>;

// Its field is a position in the list.
class OneOf<list<int> values> {
  list<int> Values = values;
}

//--- Branches

// If `near` cannot reach its label, `far` takes its place. The two have the same operands.
class Relaxation<Instruction near, Instruction far> {
  Instruction Near = near;
  Instruction Far = far;
}

// C that goes above the description's methods: includes and helper functions.
class EncodingPreamble<code text> {
  code Code = text;
}

//--- The operators of an Inst that is a dag. LLVM's Target.td has some of these names.

#ifdef DAGFOLD_TARGET_TD
def bytes;    // (bytes part, ...): one after another. A number is one byte.
def oneof;    // (oneof part, ...): the shortest that can hold the operands
def optional; // (optional part): left out if the operands can do without it
def descend;  // (descend piece, ...): a number of whole bytes, from its highest bit down
def operand;  // (operand "$name", width): the low bits of an operand's field
def slice;    // (slice "$name", high, low): other bits of it
def fixed;    // (fixed "$name", value): here the operand has no bits, and is this number or register
def except;   // (except piece, value): those bits of the field must not be these
#endif

#endif
