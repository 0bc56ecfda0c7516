// The state of target_load, and its parts as they see each other.
#ifndef DAGFOLD_PATTERNS_TARGET_LOADER_H
#define DAGFOLD_PATTERNS_TARGET_LOADER_H

#include "patterns/target/type_reader.h"

typedef VEC(const Record *) RecordVec;

typedef struct DefsByClass {
  RecordVec targets, predicates, modes, value_types, subregister_indices, registers, tuples,
      classes, instructions, nodes, condition_codes, preambles;
} DefsByClass;

typedef struct Loader {
  Target *target;
  const Schema *schema;
  Reporter *reporter;
  Arena *arena; // the target's
  TypeReader types;
  DefsByClass defs;
  Register *defined_registers;      // by index; the rest are tuples
  VEC(RegisterList) register_lists; // each is read once
  Symbols signature_keys;
  IntMap operand_names; // the id, from 1, of the last instruction with an operand of that name
  Symbol flag_fields[INSTRUCTION_FLAG_COUNT];
} Loader;

// What Target.indexes holds. The key is a record's id, unless a comment says otherwise.
typedef enum IndexKind {
  INDEX_OF_FEATURE,
  INDEX_OF_MODE,
  INDEX_OF_TYPE_NUMBER, // by Value
  INDEX_OF_TYPE_NAME,   // by symbol
  INDEX_OF_SUBREGISTER,
  INDEX_OF_REGISTER, // by SetElement, which for a def is its id
  INDEX_OF_CLASS,
  INDEX_OF_REGISTER_LIST, // by Init
  INDEX_OF_OPERAND_CLASS,
} IndexKind;

// Returns a position from 1, or 0.
static inline uint32_t index_get(const Target *target, IndexKind kind, uint32_t key) {
  return int_map_get(&target->indexes, key_pair(kind, key));
}

static inline uint32_t index_of_def(const Target *target, IndexKind kind, const Record *def) {
  return def ? index_get(target, kind, record_id(def)) : 0;
}

static inline void index_put(Target *target, IndexKind kind, uint32_t key, uint32_t position) {
  assert(position > 0);
  int_map_put(&target->indexes, key_pair(kind, key), position);
}

// In the order of loading. Each needs those before it.
void read_features(Loader *loader);
void read_types(Loader *loader);
void read_registers(Loader *loader);
void read_legal_types(Loader *loader);
void read_instructions(Loader *loader);

RegisterList registers_in(Loader *loader, Init list);
const OperandClass *operand_class_of(Loader *loader, const Record *def);
const Signature *signature_of(Loader *loader, const Record *def);
// Marks the machine operands of the signature as tied or early-clobber.
void read_constraints(Loader *loader, const Record *def, const Signature *signature,
                      MachineOperand *machine);

#endif
