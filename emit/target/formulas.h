// Writes formulas as expressions of C, on int64_t and the functions of
// runtime/engine/code/arithmetic.h. Questions about nodes go to those of code.h, and need a
// variable `call`.
#ifndef DAGFOLD_EMIT_TARGET_FORMULAS_H
#define DAGFOLD_EMIT_TARGET_FORMULAS_H

#include "emit/target/descriptions.h"
#include "patterns/code/formula.h"

// It serves one block of C. Start it zeroed but for the first two members.
typedef struct FormulaWriter {
  CWriter *c;
  const Constants *constants;
  IntMap uses, variables; // by a formula's index
} FormulaWriter;

// Declares a variable for each part that the formulas share. Any of them may be null.
void declare_shared_parts(FormulaWriter *writer, const Formula *const *formulas, unsigned count);
// Adds one of those formulas, or the negation of one, to the line.
void write_formula(FormulaWriter *writer, const Formula *formula);
void write_negation(FormulaWriter *writer, const Formula *formula);
void formula_writer_free(FormulaWriter *writer);

#endif
