// The numbers by which a generated selector and its host speak of opcodes, features, hooks and the
// rest. All count from 1.
#ifndef DAGFOLD_EMIT_TARGET_NUMBERING_H
#define DAGFOLD_EMIT_TARGET_NUMBERING_H

#include "patterns/prune/pruning.h"
#include "runtime/engine/selector.h"
#include "support/containers/int_map.h"

typedef struct NumberName {
  const char *text;
  uint32_t number;
  bool is_def;    // whether the text is a record's name, and so unique
  bool is_hidden; // whether only dagfold_find knows it
} NumberName;

// A feature's condition, or a hook's code.
typedef struct Code {
  Symbol text;
  const Record *record; // the first def that has it
} Code;

// Things of one kind. Those with one key, such as the text of their code, have one number.
typedef struct Numbers {
  VEC(NumberName) names;
  VEC(Code) code; // of features and hooks, by number - 1
  IntMap by_key, by_record;
  IntMap usual; // by number: the index of its first name, from 1
  uint32_t limit;
} Numbers;

enum { SUBREGISTER_NAMES = DAGFOLD_NAME_KINDS, NUMBERED_KINDS };

typedef struct Numbering {
  const Target *target;
  Numbers kinds[NUMBERED_KINDS];
  Arena arena;
} Numbering;

// Numbers every SDNode, type, CondCode, Predicate and SubRegIndex. Intrinsics and hooks get their
// numbers as they are asked for.
void numbering_start(Numbering *numbering, const Target *target);
// Names each feature and hook that only anonymous defs have, by the hash of its code.
void numbering_finish(Numbering *numbering);
void numbering_free(Numbering *numbering);

// 0 if the def has none of this kind.
uint32_t def_number(const Numbering *numbering, unsigned kind, const Record *def);
// The same, but assigns the def the next number if need be.
uint32_t number_def(Numbering *numbering, unsigned kind, const Record *def);
// Of a feature or a hook. `variety` tells apart equal texts that mean different things.
uint32_t number_code(Numbering *numbering, unsigned kind, Code code, uint32_t variety);
uint32_t feature_number(Numbering *numbering, const Feature *feature);

void add_name(Numbering *numbering, unsigned kind, NumberName name);
// Gives the def this number, and the number the def's name if that is a lasting one.
uint32_t add_def_name(Numbering *numbering, unsigned kind, const Record *def, uint32_t number);
// The usual name, or "".
const char *number_name(const Numbering *numbering, unsigned kind, uint32_t number);
// 0 if nothing has the name.
uint32_t number_named(const Numbering *numbering, unsigned kind, const char *name);

static inline uint32_t instruction_number(const Instruction *instruction) {
  return instruction->index + DAGFOLD_COPY + 1;
}

static inline uint32_t instruction_limit(const Target *target) {
  return target->instructions.count + DAGFOLD_COPY + 1;
}

static inline uint32_t register_number(const Register *physical) { return physical->index + 1; }

static inline uint32_t class_number(const RegisterClass *class) {
  return class ? class->index + 1 : 0;
}

#endif
