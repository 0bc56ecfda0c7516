// What the two halves of the generator share: generate.c lays out blocks, and expressions.c fills
// them.
#ifndef DAGFOLD_TEST_KIT_MEANING_GENERATOR_H
#define DAGFOLD_TEST_KIT_MEANING_GENERATOR_H

#include "program.h"

typedef struct Generator {
  Program *program;
  const Machine *machine;
  Random *random;
  // Each program has its own habits, since some faults need much of one thing and none of another.
  uint64_t rules;                  // the set of those that it uses
  unsigned sharing;                // how often an operand is an earlier value, in percent
  unsigned interleaving;           // how often an effect comes between operands
  unsigned odd_accesses;           // how often an access is not plain
  unsigned depth;                  // that expressions may yet have
  bool is_pure;                    // whether loads, divisions and effects are ruled out for now
  unsigned block;                  // that is being filled
  unsigned dominators;             // of that block, with itself
  bool is_hidden[MOST_STATEMENTS]; // whether a statement's results may not be shared
} Generator;

static inline bool has_node(const Generator *generator, Op op, bool is_glued) {
  return generator->machine->opcodes[op][is_glued] != 0;
}

static inline Statement *statement_of(const Generator *generator, Value value) {
  return &generator->program->statements[value.statement];
}

// Adds it to the block. Returns its first result.
Value emit(Generator *generator, Statement statement);

Type any_word(Generator *generator);
Type any_type(Generator *generator);
Value make_value(Generator *generator, Type type);
void make_effect(Generator *generator);
// Makes flags, and emits the statement with those as its last operand. It may become glued.
Value emit_with_flags(Generator *generator, Statement reader, bool may_glue);
Value make_condition(Generator *generator);

#endif
