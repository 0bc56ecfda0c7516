// Instructions that a decoder cannot tell apart.
#ifndef DAGFOLD_PATTERNS_ENCODING_CONFLICTS_H
#define DAGFOLD_PATTERNS_ENCODING_CONFLICTS_H

#include "patterns/encoding/encodings.h"

typedef struct EncodingConflict {
  const Instruction *first, *second; // in the order of definition
  const char *message;               // about the second
} EncodingConflict;

typedef VEC(EncodingConflict) EncodingConflicts;

// On the prelude, those where the first takes every word of a form of the second. On LLVM's
// Target.td, those that llvm-tblgen rejects. No instruction is the second of two. The caller frees
// the list, and the messages live in the arena.
EncodingConflicts find_conflicts(const Encodings *encodings, Arena *arena);

// Reports as errors those that have the same fixed bits. The rest only trouble llvm-tblgen.
void report_conflicts(const Encodings *encodings);

// For conflicts.c and filters.c.

typedef struct DecodedForm {
  const Encoding *encoding;
  const EncodedForm *form;
} DecodedForm;

typedef void ConflictVisitor(void *context, DecodedForm first, DecodedForm second);

// The forms have one size and one namespace. It changes their order.
void find_inseparable_forms(DecodedForm *forms, uint32_t count, ConflictVisitor *visit,
                            void *context);

#endif
