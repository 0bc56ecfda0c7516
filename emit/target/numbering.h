// The numbers by which a generated selector and its host speak of opcodes, features, hooks and the
// rest. All count from 1.
#ifndef DAGFOLD_EMIT_TARGET_NUMBERING_H
#define DAGFOLD_EMIT_TARGET_NUMBERING_H

#include "patterns/patterns.h"
#include "runtime/engine/selector.h"
#include "support/containers/int_map.h"

typedef struct NumberName {
  const char *text;
  uint32_t number;
  bool is_def;    // whether the text is a record's name, and so unique
  bool is_hidden; // whether only dagfold_find knows it
} NumberName;

// Things of one kind. Those with one key, such as the text of their code, have one number.
typedef struct Numbers {
  VEC(NumberName) names;
  IntMap by_key, by_record;
  IntMap usual; // by number: the place of its first name, from 1
  uint32_t limit;
} Numbers;

typedef enum HookKind { HOOK_PREDICATE, HOOK_COMPLEX, HOOK_NUMBER, HOOK_OPERAND } HookKind;

// A distinct piece of code. HOOK_NUMBER and HOOK_OPERAND are transforms, by what they give.
typedef struct Hook {
  HookKind kind;
  Symbol code;
  const Record *record; // the first def that has it
  uint32_t result_count;
} Hook;

typedef struct Condition {
  Symbol code;
  const Record *record;
} Condition;

enum { SUBREGISTER_NAMES = DAGFOLD_NAME_KINDS, NUMBERED_KINDS };

typedef struct Numbering {
  const Target *target;
  Numbers kinds[NUMBERED_KINDS];
  VEC(Hook) hooks;           // by number - 1
  VEC(Condition) conditions; // of the features, by number - 1
  Arena arena;
} Numbering;

// Numbers every SDNode, type, CondCode, Predicate and SubRegIndex. Intrinsics and hooks get their
// numbers as they are asked for.
void numbering_start(Numbering *numbering, const Target *target);
// Names each feature and hook that only anonymous defs have, by the hash of its code.
void numbering_finish(Numbering *numbering);
void numbering_free(Numbering *numbering);

uint32_t opcode_number(const Numbering *numbering, const NodeKind *node);
// Of a CondCode or a SubRegIndex.
uint32_t def_number(const Numbering *numbering, unsigned kind, const Record *def);
uint32_t feature_number(Numbering *numbering, const Feature *feature);
uint32_t callee_number(Numbering *numbering, const Intrinsic *intrinsic);
uint32_t predicate_hook(Numbering *numbering, const NodePredicate *predicate);
uint32_t complex_hook(Numbering *numbering, const ComplexPattern *complex);
uint32_t transform_hook(Numbering *numbering, const Transform *transform);
// The usual name, or "".
const char *number_name(const Numbering *numbering, unsigned kind, uint32_t number);
// 0 if nothing has the name.
uint32_t number_named(const Numbering *numbering, unsigned kind, const char *name);

static inline uint32_t instruction_number(const Instruction *instruction) {
  return instruction->index + DAGFOLD_COPY + 1;
}

static inline uint32_t register_number(const Register *physical) { return physical->index + 1; }

static inline uint32_t class_number(const RegisterClass *class) {
  return class ? class->index + 1 : 0;
}

#endif
