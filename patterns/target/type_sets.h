// What inference knows of a value: for each hardware mode, the types that it may still have.
// Sets are interned. The set that holds just one type in just the default mode has that type's id.
#ifndef DAGFOLD_PATTERNS_TARGET_TYPE_SETS_H
#define DAGFOLD_PATTERNS_TARGET_TYPE_SETS_H

#include "patterns/target/target.h"

#include <assert.h>

enum { MAX_TYPES = 512, MAX_MODES = 64 };
enum { UNKNOWN_TYPES = 0 }; // nothing has been said yet, which is not the same as no type

typedef uint64_t ModeMask;
enum { DEFAULT_MODE = 0, ONLY_DEFAULT_MODE = 1 };

typedef struct TypeBits {
  uint64_t words[MAX_TYPES / 64];
} TypeBits;

// A set laid out for work. A mode that it does not list has the types of the default mode.
typedef struct OpenSet {
  ModeMask modes;
  TypeBits in[MAX_MODES]; // only those of `modes` mean anything
} OpenSet;

typedef struct SetFacts {
  ModeMask modes;
  ModeMask typed_modes; // listed or not, those in which it has a type
  const TypeId *first;  // by mode: its lowest type, or NO_TYPE
  const char *text;     // null until type_set_text is asked
  TypeSet plain;        // without the modes that say what the default says
  bool is_possible;     // some mode has a type
  bool is_settled;      // no mode has several
  bool is_concrete;     // each listed mode has exactly one
} SetFacts;

typedef struct TypePair {
  TypeSet first, second;
} TypePair;

typedef struct TypeSets {
  const Target *target;
  TypeBits legal;            // the types of all register classes
  TypeId capability_pointer; // cPTR
  Symbols encodings;         // a set's id is that of its bytes
  VEC(SetFacts) facts;
  VEC(TypePair) outcomes;
  IntMap outcome_index;
  Arena arena;
} TypeSets;

// The target's types and modes must be complete.
void type_sets_init(TypeSets *sets, const Target *target);
// Each set has the same id in the copy, which can then grow on its own.
void type_sets_copy(TypeSets *copy, const TypeSets *sets);
void type_sets_free(TypeSets *sets);

TypeSet type_set_close(TypeSets *sets, const OpenSet *open);
void type_set_open(const TypeSets *sets, TypeSet set, OpenSet *open);
TypeBits open_set_in_mode(const OpenSet *open, unsigned mode);
// Adds a type, which may depend on the mode, as a register class's list does.
TypeSet type_set_add(TypeSets *sets, TypeSet set, TypeSet type);

static inline const SetFacts *type_set_facts(const TypeSets *sets, TypeSet set) {
  assert(set < sets->facts.count);
  return &sets->facts.items[set];
}

static inline bool type_set_is_contradictory(const TypeSets *sets, TypeSet set) {
  return set != UNKNOWN_TYPES && !type_set_facts(sets, set)->is_possible;
}

// For people: "i32", "i32 or i64", "i32 (i64 in RV64)".
const char *type_set_text(TypeSets *sets, TypeSet set);

static inline bool bits_have(const TypeBits *bits, TypeId type) {
  return bits->words[type / 64] >> type % 64 & 1;
}

static inline void bits_put(TypeBits *bits, TypeId type, bool present) {
  const uint64_t bit = UINT64_C(1) << type % 64;
  bits->words[type / 64] = (bits->words[type / 64] & ~bit) | (present ? bit : 0);
}

unsigned bits_count(const TypeBits *bits);
// The lowest member above `type`, or NO_TYPE.
TypeId bits_next(const TypeBits *bits, TypeId type);

// NOLINTBEGIN(bugprone-macro-parentheses): these declare their first argument
#define EACH_TYPE(type, bits) for (TypeId type = NO_TYPE; (type = bits_next(bits, type));)
#define EACH_MODE(mode, mask)                                                                      \
  for (unsigned mode = 0; mode < MAX_MODES && (mask) >> mode; mode++)                              \
    if ((mask) >> mode & 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
