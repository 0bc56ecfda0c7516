// Reads assembly text by an instruction's AsmString: the inverse of the printer without hooks.
#ifndef DAGFOLD_EMIT_MC_PARSE_H
#define DAGFOLD_EMIT_MC_PARSE_H

#include "patterns/encoding/encodings.h"

// A mask has a bit for each machine operand.
typedef struct ParsedOperands {
  int64_t values[DAGFOLD_MC_OPERANDS];
  const char *places[DAGFOLD_MC_OPERANDS]; // in the text
  uint64_t given;
  uint64_t raw;    // those within a <raw ...>
  uint64_t shared; // those that stand in it with others, and so may be no fields
} ParsedOperands;

// Where a text and an AsmString part. `at` is null if they do within the first word.
typedef struct TextMismatch {
  const char *at;
  const char *letters;    // of the AsmString, if those are expected
  const TextPiece *piece; // or else its operand; null for the end of the text
} TextMismatch;

// The text ends with a NUL. If it returns false, the mismatch is the one furthest on.
bool parse_operands(const Target *target, const Encoding *encoding, const char *text,
                    ParsedOperands *operands, TextMismatch *mismatch);

static inline const char *skip_blanks(const char *at) { return at + strspn(at, " \t\r"); }

#endif
