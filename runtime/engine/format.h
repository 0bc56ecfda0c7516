// The layout of the matcher tables, which the generator writes and the engine reads.
//
// A decision graph narrows the patterns of an opcode down to a few rows, best first. A row names a
// match program, an action and an instruction. An action names the features required, an emit
// program and a list of types. Programs are runs of what operations.h lists. They refer to a type
// by its index in that list, from 1, so one serves for many types. Each of these things is stored
// once, however many use it, and so is each operation.
//
// Every table is an array of words, of 16 bits unless some value needs 32. Offset 0 means none.
#ifndef DAGFOLD_ENGINE_FORMAT_H
#define DAGFOLD_ENGINE_FORMAT_H

#include "operations.h"
#include "target.h"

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

// The decision graph. A decision node is a run of clauses, tried in order. A clause is
//   rows:      head, then their actions, their match programs and their instructions
//   a switch:  head, path, multiplier, then its slots: key, decision node
// A head has the kind, DF_LAST_CLAUSE, and a count of rows or slots. That of rows also has a bit
// for each column whose one word serves all of them. A key is in the slot that df_slot_of returns,
// or in the next.
enum {
  DF_ROWS,
  DF_ON_OPCODE,
  DF_ON_TYPE,
  DF_ON_CONSTANT,
  DF_ON_INTRINSIC,
  DF_ON_EXTENSION, // these two only at the root
  DF_ON_TRUNCATION
};
enum { DF_CLAUSE_KIND = 7, DF_LAST_CLAUSE = 8, DF_SWITCH_HEAD = 3, DF_MOST_ROWS = 511 };
enum { DF_SLOTS_SHIFT = 4, DF_SHARED_SHIFT = 4, DF_ROWS_SHIFT = 7 };

#define DF_SWITCH(kind, slots) ((kind) | (slots) << DF_SLOTS_SHIFT)
#define DF_ROWS_OF(count, shared) (DF_ROWS | (shared) << DF_SHARED_SHIFT | (count) << DF_ROWS_SHIFT)

enum { DF_ROW_ACTION, DF_ROW_MATCH, DF_ROW_INSTRUCTION, DF_ROW_SIZE };

DAGFOLD_INLINE bool df_is_switch(unsigned head) { return (head & DF_CLAUSE_KIND) != DF_ROWS; }

// Of rows or of slots.
DAGFOLD_INLINE unsigned df_clause_count(unsigned head) {
  return head >> (df_is_switch(head) ? DF_SLOTS_SHIFT : DF_ROWS_SHIFT);
}

// What of a row's number counts in this column: all of it, or nothing.
DAGFOLD_INLINE unsigned df_row_mask(unsigned head, unsigned column) {
  return (head >> (DF_SHARED_SHIFT + column) & 1) - 1;
}

// Where in its clause a row has its word of a column.
DAGFOLD_INLINE unsigned df_cell(unsigned head, unsigned row, unsigned column) {
  const unsigned last = (head >> DF_ROWS_SHIFT) - 1;
  return 1 + column + (column > DF_ROW_ACTION ? last & df_row_mask(head, DF_ROW_ACTION) : 0) +
         (column > DF_ROW_MATCH ? last & df_row_mask(head, DF_ROW_MATCH) : 0) +
         (row & df_row_mask(head, column));
}

// In words.
DAGFOLD_INLINE unsigned df_clause_size(unsigned head) {
  return df_is_switch(head) ? DF_SWITCH_HEAD + 2 * df_clause_count(head)
                            : df_cell(head, df_clause_count(head) - 1, DF_ROW_INSTRUCTION) + 1;
}

// A path leads from the root by 4-bit steps, lowest first. Step n goes to operand n - 1; these
// two go to the sides of a commutative node, wherever its constant is.
enum { DF_OTHER_SIDE = 14, DF_CONSTANT_SIDE = 15, DF_PATH_STEPS = 4 };
#define DF_AT_ROOT 0
#define DF_CHILD(index) ((index) + 1)
#define DF_THEN(step, rest) ((step) | (rest) << 4)

// A key has 16 bits. A switch on a constant side has this one for a node with two constants.
enum { DF_KEY_MASK = 0xffff, DF_EITHER_KEY = 0x8000, DF_NO_KEY = 0x10000 };

DAGFOLD_INLINE unsigned df_slot_of(unsigned key, unsigned multiplier, unsigned slots) {
  return (key * multiplier & DF_KEY_MASK) * (slots - 1) >> 16;
}

enum { DF_ACTION_REQUIREMENT, DF_ACTION_EMIT, DF_ACTION_TYPES, DF_ACTION_SIZE };

// A requirement is lists of features, each ended by 0. All of the first list must hold, and of
// each later one not all. An empty list ends the later ones.

#endif
