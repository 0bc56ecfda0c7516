// What the parts of the generator share. A function named `make_` also makes its operands; one
// named `emit` is given them. Both add to the current block and return a result of what they added.
#ifndef DAGFOLD_TEST_KIT_MEANING_GENERATOR_H
#define DAGFOLD_TEST_KIT_MEANING_GENERATOR_H

#include "../program.h"

typedef struct Generator {
  Program *program;
  const Machine *machine;
  Random *random;
  // Each program has its own habits, since some faults need much of one thing and none of another.
  uint64_t rules;                  // the set of those that it uses
  unsigned sharing;                // how often an operand is an earlier value, in percent
  unsigned interleaving;           // how often an effect comes between operands
  unsigned odd_accesses;           // how often an access is not plain
  int depth;                       // that expressions may yet have
  bool reuses_flags;               // whether it keeps going back to old ones, in any block
  bool is_terse;                   // whether it leaves a node's effects to the description
  unsigned enough;                 // statements, after which it makes only leaves
  bool has_exit;                   // in the current block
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

// expressions.c
Value emit(Generator *generator, Statement statement);
Value emit_binary(Generator *generator, Op op, Type type, Value left, Value right);
bool is_word(Type type);
Type any_word(Generator *generator);
Type any_type(Generator *generator);
Op any_op(Generator *generator, const Op *ops, unsigned count);
Value make_favourite(Generator *generator, Type type);
Value make_value(Generator *generator, Type type);

// leaves.c
Value emit_constant(Generator *generator, Type type, int64_t number);
Value make_condition(Generator *generator);
Value make_constant(Generator *generator, Type type);
bool find_value(Generator *generator, Type type, unsigned blocks, Value *found);
Value make_leaf(Generator *generator, Type type);

// accesses.c
Value make_address(Generator *generator);
Value emit_load(Generator *generator, Type type, Value address);
void emit_store(Generator *generator, Value value, Value address);
Value make_load(Generator *generator, Type type);
Value make_atomic(Generator *generator, Type type);

// arithmetic.c
void maybe_interleave(Generator *generator);
Value make_operand(Generator *generator, Type type);
Statement with_operands(Generator *generator, Op op, Type type);
Op any_arithmetic(Generator *generator, Type type);
Value make_arithmetic(Generator *generator, Type type);
Value make_with_constant(Generator *generator, Type type);
Value make_wide_product(Generator *generator, Type type);
Value make_division(Generator *generator, Type type);
Value make_conversion(Generator *generator, Type type);
Value make_load_pair(Generator *generator, Type type);
Value make_repeat(Generator *generator, Type type);

// flags.c
// Makes flags, and adds the statement with those as its last operand. It may become glued.
Value emit_with_flags(Generator *generator, Statement reader, bool may_glue);
Value make_choice(Generator *generator, Type type);
Value make_carry(Generator *generator, Type type);
Value make_flagged_arithmetic(Generator *generator, Type type);

// effects.c
Value make_pop(Generator *generator, Type type);
Value make_call(Generator *generator, Type type);
void make_effect(Generator *generator);

#endif
