// Elaboration takes a definition from its dags to typed trees: it has them parsed, inlines their
// fragments, has their types solved, and checks what comes out.
#ifndef DAGFOLD_PATTERNS_INFER_ELABORATOR_H
#define DAGFOLD_PATTERNS_INFER_ELABORATOR_H

#include "patterns/infer/stages.h"
#include "patterns/infer/types/solver.h"

typedef struct Elaborator {
  PatternSet *set;
  const Target *target;
  const Schema *schema;
  Reporter *reporter;
  Reader *reader;
  Solver *solver;
  TreePool *pool;
  const Record *implicit;  // or null
  TypedPatterns patterns;  // what it has made
  IntMap next_alternative; // by the id of a def that is both an instruction and a Pat

  // For the current definition.
  VEC(Node *) node_stack, inputs;
  uint32_t scope_count;
} Elaborator;

// elaborate.c

void elaborator_init(Elaborator *elaborator, PatternSet *set, Solver *solver, TreePool *pool);
void elaborator_free(Elaborator *elaborator);
// Default operands, instructions and Pats.
void elaborate_definitions(Elaborator *elaborator);
// Runs a Task for an Elaborator on each def of the class, in the order of their names.
void define_all(Elaborator *elaborator, Class class, Task *task);
// A source without a result or a def.
void elaborate_query(Elaborator *elaborator, Init dag, Location at);
// Parses a source, and indexes its inputs.
Node *parse_source(Elaborator *elaborator, Init dag, Place place);
// Works on one definition, with nothing left over from the last.
void define(Elaborator *elaborator, Task *task, void *context, const Record *def);
// Fails unless its fragments leave it one tree.
Node *inline_result(Elaborator *elaborator, Node *result);
// Adds a pattern for each alternative of the source. For the order, see Pattern.
void elaborate(Elaborator *elaborator, Node *source, Node *result, const uint8_t *result_order);

// instruction_patterns.c. Each is a Task for an Elaborator.

void add_implicit_defs(void *context, const Record *def);
void elaborate_instruction(void *context, const Record *def);

// literals.c

// As a signed or an unsigned number.
bool literal_fits(const Target *target, int64_t value, TypeId type);
void check_literal(Elaborator *elaborator, const Node *node);

// inlining.c

// Every way of replacing the fragments in the trees by their bodies.
NodeList inline_fragments(Elaborator *elaborator, NodeList trees);

// inputs.c

// Appends the named nodes of a source as written to `inputs`, with named fragments inlined if
// asked.
void collect_inputs(Elaborator *elaborator, Node *node, bool inlines);
// Makes each input the `first` of its name, and fails if one name has two meanings.
void index_inputs(Elaborator *elaborator);

#endif
