// The types that defs stand for. A def that is wrong for this is only an error once it is asked
// about, so the loader and the reader of patterns each have one of these.
#ifndef DAGFOLD_PATTERNS_TARGET_TYPE_READER_H
#define DAGFOLD_PATTERNS_TARGET_TYPE_READER_H

#include "patterns/target/description/reporter.h"
#include "patterns/target/type_sets.h"

// Start with the first three given and the rest zero.
typedef struct TypeReader {
  const Target *target;
  Reporter *reporter;
  TypeSets *sets;                // the target's, or a copy of them
  IntMap of_def;                 // by record id
  TypeSet expansions[MAX_TYPES]; // of overloaded types, as they are asked for
} TypeReader;

void type_reader_free(TypeReader *types);

// The types that a def of class ValueType stands for, one in each mode; unknown for null.
TypeSet types_of_def(TypeReader *types, const Record *def);
// The same with iAny and its kin replaced by the legal types that they cover.
TypeSet allowed_by_def(TypeReader *types, const Record *def);
TypeSet allowed_by_type(TypeReader *types, TypeSet type);
// Unknown unless the def is some kind of register class.
TypeSet types_of_class(TypeReader *types, const Record *def);
TypeSet types_of_register(TypeReader *types, const Register *physical);

// What any def would mean as an operand. The parts are only counted, and there is no index.
OperandClass describe_operand(TypeReader *types, const Record *def);

static inline uint32_t machine_operand_count(const OperandClass *class) {
  return class->parts.count ? class->parts.count : 1;
}

#endif
