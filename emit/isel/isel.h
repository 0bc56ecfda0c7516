// The instruction selector: its C, and what dagfold can tell a person about it. compile/ makes the
// matcher, profile/ finds which parts of it run most, write/ writes its C, and explain/ reports on
// it. Each function reports its errors.
#ifndef DAGFOLD_EMIT_ISEL_ISEL_H
#define DAGFOLD_EMIT_ISEL_ISEL_H

#include "emit/target/file_names.h"
#include "patterns/patterns.h"

// Which parts of the tables are also written as code.
typedef struct CodeOptions {
  bool has_budget;     // or else it suits the target
  size_t budget;       // in bytes of machine code
  const char *profile; // a file of use counts, or null
} CodeOptions;

typedef struct SelectorOptions {
  FileOptions files;
  CodeOptions code;
  Words fields; // to write tables of, such as "Instruction.TSFlags"
} SelectorOptions;

void write_selector(PatternSet *set, const SelectorOptions *options, Buffer *header,
                    Buffer *source);

typedef struct ExplainOptions {
  Records *records; // in which the expression is evaluated
  // What --mcpu and --mattr decide, or null; and their values.
  const struct SubtargetChoice *choice;
  const char *cpu;
  SLICE(const char *) attributes;
  SLICE(const char *) features; // Predicates and modes, which override the choice
  const char *only;             // null, or a filter for the patterns to report on
  bool shows_all;               // every candidate, not just the nearest
} ExplainOptions;

// What is selected for the expression, or for the nodes of llc's dump, and why no better pattern
// is.
void explain(PatternSet *set, const char *expression, const ExplainOptions *options, Buffer *out);
// The patterns that the file, written by PREFIX_write_uses, has no use of.
void report_unreached(PatternSet *set, const char *path, Buffer *out);
void report_statistics(PatternSet *set, const CodeOptions *options, Buffer *out);
// The decision graph under the SDNode or Nonterminal of this name, in DOT.
void draw_decisions(PatternSet *set, const char *name, Buffer *out);

#endif
