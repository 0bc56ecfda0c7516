// The parts of an expansion's nodes that a selector works out to one constant.
#ifndef DAGFOLD_PATTERNS_EXPAND_CONSTANTS_H
#define DAGFOLD_PATTERNS_EXPAND_CONSTANTS_H

#include "patterns/infer/pattern_set.h"
#include "runtime/engine/operations.h"

#define CONSTANT_OPCODE "ISD::Constant"

// Whether it is an SDNode with just this opcode.
bool is_operation(const Target *target, const Tree *tree, const char *opcode);
// The first node of the source with this name, or null.
const Tree *tree_named(const Tree *source, Symbol name);

// What a node of the expansion does to its operands, if those are constants.
DfArithmetic arithmetic_of(const Target *target, const Tree *tree);
// Whether a part of the expansion's nodes is a literal, an `imm` of the source, a transform, or
// arithmetic on those.
bool is_constant_part(const Target *target, const Pattern *expansion, const Tree *tree);

#endif
