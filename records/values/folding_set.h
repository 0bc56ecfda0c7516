// The folding set, where every compound value lives once, and the encoding of handles.
#ifndef DAGFOLD_RECORDS_VALUES_FOLDING_SET_H
#define DAGFOLD_RECORDS_VALUES_FOLDING_SET_H

#include "records/values/limits.h"
#include "records/values/types.h"
#include "support/containers/int_map.h"

// A handle's low bits are a tag. Most values fit in the rest, and so cost no memory; and whether a
// value is unresolved shows without a load.
typedef enum InitTag {
  TAG_CONSTANT,
  TAG_INT,
  TAG_STRING,
  TAG_CODE,
  TAG_DEF,
  TAG_RESOLVED,   // an InitNode with nothing unresolved in it
  TAG_MARK,       // never a value: evaluation's own bookkeeping
  TAG_UNRESOLVED, // an InitNode with an Unresolved header before it
} InitTag;

enum { TAG_BITS = 3, TAG_MASK = (1 << TAG_BITS) - 1 };
enum { UNSET = 1 << TAG_BITS, BIT_ZERO = 2 << TAG_BITS, BIT_ONE = 3 << TAG_BITS };
enum { BROKEN_INIT = TAG_MARK }; // in place of a value whose evaluation failed

static inline InitTag tag_of(Init value) { return value & TAG_MASK; }
static inline uint32_t payload_of(Init value) { return value >> TAG_BITS; }
static inline Init tagged(InitTag tag, uint32_t payload) { return payload << TAG_BITS | tag; }
static inline bool is_unresolved(Init value) { return tag_of(value) == TAG_UNRESOLVED; }
static inline bool is_node(Init value) {
  return tag_of(value) == TAG_RESOLVED || is_unresolved(value);
}

// Why a node that could perhaps fold has not.
typedef enum Delay {
  NO_DELAY,
  DEFERRED, // it failed under an arm that may not be taken; the next visit tries again
  BLOCKED,  // see blocked.h
} Delay;

// The words of a node, by its kind:
//   INIT_INT             the two halves of an integer too large for a handle
//   INIT_BITS, INIT_LIST the items
//   INIT_DAG             the operator and the arguments, then as many DagLabels for their names
//   INIT_VARIABLE        its name as a string, and its role and a parameter's position as an int
//   INIT_ANONYMOUS_NAME  the name as a string
//   INIT_BIT_OF          the value, and the position as an int
//   INIT_FIELD_OF        the value, and the field's name as a string
//   INIT_INSTANCE        the class's id as an int, then a key and a value for each argument
//   INIT_OPERATION       the operands
typedef struct InitNode {
  uint32_t form : 7;  // an InitKind, or INIT_OPERATION plus an Opcode
  uint32_t delay : 2; // a Delay
  uint32_t size : 23; // in words
  uint32_t type : 20;
  uint32_t height : 12; // or TALL; see height_of
  Init first_parent;    // no part of the value: see node_intern
  Init words[];
} InitNode;

enum { TALL = 0xfff };

// What can make an unresolved value change, in summary. Substitution skips a value with no
// free variable that it may bind. Variables of one kind share a few bits.
typedef uint32_t FreeVars;

enum {
  FREE_FIELD = 1 << 0,
  NEEDS_FINAL_VISIT = 1 << 1, // it may fold once its record is complete
  NEEDS_VISIT = 1 << 2,       // it folds at the next visit
  FIRST_LOCAL_BIT = 3,        // variables of loops and of operators
  LOCAL_BITS = 14,
  FIRST_CLASS_BIT = FIRST_LOCAL_BIT + LOCAL_BITS, // a class's parameters
  CLASS_BITS = 7,
  FIRST_MULTICLASS_BIT = FIRST_CLASS_BIT + CLASS_BITS,
  MULTICLASS_BITS = 7,
  FREE_LOCALS = ((1 << LOCAL_BITS) - 1) << FIRST_LOCAL_BIT,
  FREE_VARIABLES = INT32_MAX & ~(NEEDS_FINAL_VISIT | NEEDS_VISIT),
};

// Every unresolved value has this bit set, and no resolver looks for it.
#define IS_UNRESOLVED ((FreeVars)1 << 31)

// All but `free_vars` is a cache, and no part of the value.
typedef struct Unresolved {
  FreeVars free_vars;
  uint32_t stamp;    // of the resolver that last visited the node
  Init result;       // what that resolver made of it
  Location location; // one place where it was written
} Unresolved;

// No value holds an instance that became a def, so no resolver visits it, and `result` keeps the
// def.
enum { INSTANTIATED = INT32_MAX };

enum { CHUNK_BITS = 15, CHUNK_WORDS = 1 << CHUNK_BITS };

typedef struct FoldingSet {
  uint32_t next, end;     // the free words of the last chunks
  VEC(HashIndex) indexes; // by generation; see index_of_generation
  IntMap tall_heights;
  IntMap tree_sizes;
  VEC(uint32_t *) blocks;
  // A handle's payload is a word offset through these, which never move.
  uint32_t *chunks[MAX_VALUE_WORDS / CHUNK_WORDS];
} FoldingSet;

// What identifies a node.
typedef struct NodeKey {
  uint32_t form;
  InitType type;
  const Init *words;
  uint32_t size;
  Delay delay;
  FreeVars free_vars; // beyond those of the words
} NodeKey;

Init node_intern(Records *records, const NodeKey *key);
// A node outside the set, and so unequal to any other.
Init node_create(Records *records, const NodeKey *key);
// How deep the value nests: 0 if it has no node.
uint32_t height_of(const Records *records, Init value);
// How many unresolved nodes and operands the value has, counting shared ones each time; at most
// INT32_MAX.
uint32_t unresolved_tree_size(Records *records, Init value);
void folding_set_free(FoldingSet *set);

// How many of the words are values.
static inline uint32_t operand_count(uint32_t form, uint32_t size) {
  return form == INIT_DAG ? size / 2 : form == INIT_INT ? 0 : size;
}

#endif
