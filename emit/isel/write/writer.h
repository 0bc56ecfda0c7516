// What the parts of a selector's C share while they are written.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_WRITER_H
#define DAGFOLD_EMIT_ISEL_WRITE_WRITER_H

#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/write/specialise.h"
#include "emit/target/fields/fields.h"
#include "emit/target/subtarget.h"

#define SELECTOR_TITLE "An instruction selector, " GENERATED_MARK ". Edit the description instead."

typedef struct SelectorWriter {
  Matcher *matcher;
  const Target *target;
  GeneratedNames files;
  Constants constants;
  FieldTables fields;
  Specialisation plan;
  unsigned word_size;   // in bytes
  CEnum nonterminals;   // by goal
  Subtarget *subtarget; // null if the description has no subtarget features
  IntMap labels;        // see find_labels; empty for a large target
} SelectorWriter;

static inline const CEnum *names_of(const SelectorWriter *writer, unsigned kind) {
  return &writer->constants.kinds[kind];
}

static inline const CEnum *goal_names(const SelectorWriter *writer, uint32_t goal) {
  return goal < opcode_limit_of(writer->matcher) ? names_of(writer, DAGFOLD_OPCODES)
                                                 : &writer->nonterminals;
}

void write_header(const SelectorWriter *writer, CWriter *c);
void write_source(const SelectorWriter *writer, CWriter *c);

// Parts of the source.

// The tables of the matcher, and df_tables.
void write_tables(const SelectorWriter *writer, CWriter *c);
void write_trace_tables(const SelectorWriter *writer, CWriter *c);
// df_search, with the commonest patterns specialised.
void write_search(const SelectorWriter *selector, CWriter *c);
// df_match_OFFSET and df_emit_OFFSET for each program of the plan. They do what df_run_match and
// df_run_emit do for that offset.
void write_programs(const SelectorWriter *selector, CWriter *c);
// DF_IS_INTERPRETED, for the operations of the programs that are left to the tables.
void list_interpreted_ops(const SelectorWriter *writer, CWriter *c);
// df_match and df_emit, through which the rows of the tables run those.
void write_program_dispatch(const SelectorWriter *writer, CWriter *c);
// df_hook, and on the prelude the description's code. It leaves line numbers pointing there.
void write_user_code(const SelectorWriter *writer, CWriter *c);

// wrong_flags.c: for a pruned selector.

// df_wrong_flag, and its table.
void write_wrong_flags(const SelectorWriter *writer, CWriter *c);
// The statements of PREFIX_select that call it.
void write_flags_check(CWriter *c);

// understood_code.c: for descriptions whose code is C++.

// A function df_hook_NAME for each piece that is understood.
void write_understood_code(const SelectorWriter *writer, CWriter *c);
// Comments that list the rest.
void list_hooks_to_supply(const SelectorWriter *writer, CWriter *c);

// comments.c: comments that name patterns.

#define SHARED_PROGRAM_LEAD "For patterns like "

typedef enum LabelKind { LABEL_CLAUSE, LABEL_MATCH, LABEL_EMIT } LabelKind;

// Names the pattern's place and one of its trees.
void comment_on_pattern(const SelectorWriter *writer, CWriter *c, const char *lead,
                        const Pattern *pattern, const Tree *tree);
// By LabelKind and offset: the route of the first row that uses a clause or a program.
IntMap find_labels(const Matcher *matcher);
// For a program, or a clause of rows.
void comment_on_entry(const SelectorWriter *writer, CWriter *c, LabelKind kind, uint32_t offset);

// words.c: the words of the tables by their names, as elements of a list.

void write_instruction(const SelectorWriter *writer, CWriter *c, uint32_t instruction);
// Those of an operation that is no group.
void write_arguments(const SelectorWriter *writer, CWriter *c, const uint32_t *op);
void write_test_kind(CWriter *c, Test test);
void write_test_path(CWriter *c, Test test);
void write_key(const SelectorWriter *writer, CWriter *c, Test test, uint32_t key);

#endif
