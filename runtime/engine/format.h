// The layout of the matcher tables, which the generator writes and the engine reads.
//
// A decision graph narrows the patterns of an opcode down to a few rows, best first. A row names a
// shape to match, a form and an instruction. A form names the features required, the recipe to
// build, and a list of types. Shapes and recipes refer to types by their place in that list, so
// one serves for many types. Each of these things is stored once, however many use it.
//
// Every table is an array of words, of 16 bits unless some value needs 32. Offset 0 means none.
#ifndef DAGFOLD_ENGINE_FORMAT_H
#define DAGFOLD_ENGINE_FORMAT_H

#include <stdbool.h>

// The opcodes that the engine itself looks for. They follow DAGFOLD_TOKEN_FACTOR.
enum {
  DF_IMM = 2,
  DF_TIMM,
  DF_FPIMM,
  DF_COND,
  DF_VT,
  DF_UNDEF,
  DF_BITCONVERT,
  DF_BUILD_VECTOR,
  DF_SPLAT_VECTOR,
  DF_FIRST_FREE_OPCODE
};

// The decision graph. A choice is a run of items, tried in order. An item is
//   DF_ROWS:   head, then `count` times: form, shape, instruction
//   a switch:  head, path, multiplier, then `count` slots: key, choice
// where head is kind | DF_LAST_ITEM | count << 4. A key is in the slot that df_slot_of gives, or
// in the next.
enum {
  DF_ROWS,
  DF_ON_OPCODE,
  DF_ON_TYPE,
  DF_ON_CONSTANT,
  DF_ON_INTRINSIC,
  DF_ON_EXTENSION, // these two only at the root
  DF_ON_TRUNCATION
};
enum { DF_ITEM_KIND = 7, DF_LAST_ITEM = 8, DF_ROWS_HEAD = 1, DF_SWITCH_HEAD = 3 };

enum { DF_ROW_FORM, DF_ROW_SHAPE, DF_ROW_INSTRUCTION, DF_ROW_SIZE };

// In words.
static inline unsigned df_item_size(unsigned head) {
  const bool is_rows = (head & DF_ITEM_KIND) == DF_ROWS;
  return is_rows ? DF_ROWS_HEAD + DF_ROW_SIZE * (head >> 4) : DF_SWITCH_HEAD + 2 * (head >> 4);
}

// A path leads from the root by 4-bit steps, lowest first. Step n goes to operand n - 1; these two
// go to the sides of a commutative node, wherever its constant is.
enum { DF_OTHER_SIDE = 14, DF_CONSTANT_SIDE = 15, DF_PATH_STEPS = 4 };

// A key has 16 bits. A switch on a constant side has this one for a node with two constants.
enum { DF_KEY_MASK = 0xffff, DF_EITHER_KEY = 0x8000, DF_NO_KEY = 0x10000 };

static inline unsigned df_slot_of(unsigned key, unsigned multiplier, unsigned slots) {
  return (key * multiplier & DF_KEY_MASK) * (slots - 1) >> 16;
}

enum { DF_FORM_REQUIREMENT, DF_FORM_RECIPE, DF_FORM_TYPES, DF_FORM_SIZE };

// A requirement is lists of features, each ended by 0. All of the first list must hold, and of
// each later one not all. An empty list ends the later ones.

// A shape matches one value. Its first word is the offset of a test, and the rest depend on the
// test's kind.
enum {
  DF_TEST_HEAD,    // kind | flags | number of children << 8
  DF_TEST_BINDING, // place of its type | slot that receives the value << 8; slot 0 is never read
  DF_TEST_OPCODE,  // 0 for any, or where a switch has already seen to it
  DF_TEST_CHECKS,
  DF_TEST_SIZE
};

enum {               // the rest of the shape:
  DF_ANY,            // nothing
  DF_CONSTANT,       // nothing
  DF_NODE,           // the children
  DF_SWAPPABLE,      // the children, of which 1 is a constant that may be in the place of 0
  DF_SWAPPABLE_CALL, // the same for children 2 and 1
  DF_LITERAL,        // the place of a number
  DF_HOLDER,         // what a `cond` or a `vt` must hold
  DF_INTRINSIC,      // its number
  DF_ALL_ONES,       // nothing
  DF_ALL_ZEROS,      // nothing
  DF_COMPLEX,        // hook, first slot of its results, their number, shapes for the first of them
  DF_TEST_KIND = 15
};

enum {
  DF_TYPED = 16,
  DF_REPEATED = 32, // other shapes have this slot, and all must see one value
  DF_AS_LEAF = 64,
  DF_OPEN_ENDED = 128 // the node may have more operands
};

// Checks and recipes are runs of steps. A step starts with the word `operation | argument << 4`.
enum { DF_OPERATION = 15 };

enum { //            argument:                     further words:
  DF_END_OF_CHECKS,
  DF_RESULT_TYPE, // place of a type               which result
  DF_USE_COUNT,   // 0 or 1
  DF_ACCESS,      //                               DF_..._ACCESS bits that are allowed
  DF_MEMORY_TYPE, // place of a type
  DF_SCALAR_TYPE, // place of a type
  DF_ALIGNMENT,   // place of a number
  DF_SPACES,      // how many                      the place of each number
  DF_SOLE_USE,    // number of results << 1 | whether host_may_fold is yet to be asked
  DF_EFFECT,      // the bits below
  DF_FIXED,       //                               physical register
  DF_SCOPED,      // place among the operands that predicates read
  DF_PREDICATE    // place of its first operand    hook
};

enum { DF_CHAINED = 1, DF_TAKES_GLUE = 2, DF_GIVES_GLUE = 4, DF_ACCESSES = 8 };

// An access is a bit in each of four groups, which start here. Its member's value picks the bit.
enum { DF_EXTENSION_ACCESS = 0, DF_ORDERING_ACCESS = 4, DF_TRUNCATING_ACCESS = 11 };
enum { DF_INDEXED_ACCESS = 13, DF_ANY_ACCESS = 0x7fff };

// A recipe works on a stack of operands.
enum {              // argument:                   further words:
  DF_NEED_HOOK,     // hook; these steps come first
  DF_PUSH_SLOT,     // slot
  DF_PUSH_NUMBER,   // place of a type             place of a number
  DF_PUSH_INDEX,    // the number of a class or of a sub-register index
  DF_PUSH_REGISTER, // place of a type             register
  DF_PUSH_BUILT,    // which earlier instruction
  DF_TRANSFORM,     // place of a type             hook
  DF_FORWARD,       // ends the recipe if the operand is a value, which replaces the root
  DF_BUILD,         // flags | results << 4        instruction (0: the row's), operand count, types
  DF_REPLACE // results << 1 | if moved     then the new place of each; after the last DF_BUILD
};

// The flags of DF_BUILD are DF_CHAINED, DF_ACCESSES and these.
enum { DF_OUTERMOST = 2, DF_VARIADIC = 4 };

#endif
