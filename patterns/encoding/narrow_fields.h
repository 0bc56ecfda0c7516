// Fields that cannot hold all the registers of their class, or all the positions of their list.
#ifndef DAGFOLD_PATTERNS_ENCODING_NARROW_FIELDS_H
#define DAGFOLD_PATTERNS_ENCODING_NARROW_FIELDS_H

#include "patterns/encoding/encodings.h"

typedef enum Shortage {
  TOO_FEW_BITS,
  NO_BITS,
  NO_HW_ENCODINGS, // on LLVM's Target.td, where C++ may number the registers
  SHORTAGE_COUNT,
} Shortage;

typedef struct NarrowField {
  const Encoding *encoding;
  const OperandField *field;
  Shortage shortage;
  const char *message;
  bool is_implied; // LLVM's C++ is likely to make up for it
} NarrowField;

typedef VEC(NarrowField) NarrowFields;

// At most one for each instruction, in their order. The caller frees the list, and the messages
// live in the arena.
NarrowFields find_narrow_fields(const Encodings *encodings, Arena *arena);
// As warnings, once for each class and width.
void report_narrow_fields(const Encodings *encodings);

// Whether it is for one machine operand, and the description gives no method that fills it.
bool is_plain_field(const Target *target, const Encoding *encoding, const OperandField *field);
// "the 3-bit field for $a of ADD", and then the reason.
const char *describe_narrow_field(const Target *target, const Encoding *encoding,
                                  const OperandField *field, const char *reason, Arena *arena);

#endif
