// A test program: statements that run in the order in which they stand. That order is the meaning
// that every graph made from it must keep. It has no chains, and owes nothing to the library.
#ifndef DAGFOLD_TEST_KIT_MEANING_PROGRAM_H
#define DAGFOLD_TEST_KIT_MEANING_PROGRAM_H

#include "census.h"

enum { MOST_BLOCKS = 5, MOST_STATEMENTS = 1024, ARGUMENT_COUNT = 5 };

// A run ends when it has entered this many blocks, for a loop may be endless.
enum { MOST_VISITS = 7 };

typedef struct Value {
  unsigned statement;
  unsigned result; // the flags follow the others
} Value;

// Which way the graph's builders are used for it.
typedef enum Style {
  USUAL,
  ACCESS_SET_LATER, // built with another access, and then put right
  ACCESS_SET_LAST,  // likewise, once the whole function is built
  DIVISOR_SET_LAST, // built with a constant that cannot trap
  ATOMIC_AS_BINARY, // by dfg_binary
  AS_DESCRIBED,     // with no flags in its shape
} Style;

typedef struct Statement {
  Op op;
  Type type;        // see Action
  Type result_type; // of all results but the flags
  unsigned block;
  unsigned operand_count;
  Value operands[MOST_INPUTS]; // the flags come last; a phi has one for each predecessor
  bool is_glued;               // whether its flags come and go as glue
  bool is_deleted;             // by shrinking
  int64_t number;              // a constant, a double's bits, an argument's place, an exit's target
  DfgAccess access;
  Style style;
} Statement;

typedef struct Program {
  unsigned block_count;
  unsigned predecessors[MOST_BLOCKS]; // sets
  unsigned count;
  Statement statements[MOST_STATEMENTS]; // block by block, from the arguments on
} Program;

// How many results it has, apart from the flags.
static inline unsigned output_count(const Statement *statement) {
  return statement->op == CALL ? description.calls_have_results : op_info[statement->op].outputs;
}

static inline Type type_of(const Program *program, Value value) {
  const Statement *const statement = &program->statements[value.statement];
  return value.result < output_count(statement) ? statement->result_type : FLAGS;
}

// Which operand of the block's phis comes from this predecessor.
static inline unsigned incoming_index(const Program *program, unsigned block, unsigned from) {
  return (unsigned)__builtin_popcount(program->predecessors[block] & ((1U << from) - 1));
}

Bits argument_value(const Trace *trace, int64_t place);
// Notes it in the trace. Returns whether the run goes on.
bool enter_block(Trace *trace, unsigned block, unsigned *visits);

void run_program(const Program *program, Trace *trace, Census *census);
void show_program(const Program *program);

// generator/
void generate_program(Program *program, const Machine *machine, Random *random);
// x+1 < y+1 ? y-1 : x
void write_known_program(Program *program);

// A function of a session, and the blocks that stand for a program's.
typedef struct Graph {
  DfgFunction *function;
  DfgBlock *blocks[MOST_BLOCKS];
} Graph;

// build_graph.c. Any error is left in the session.
Graph build_graph(DfgSession *session, const Machine *machine, const Program *program);

// refusals.c. Whether the session's error is one that the library may give for this program.
bool is_excused(const DfgSession *session, const Program *program);

typedef enum Order {
  LISTED,   // as the nodes stand, with flags that are values like any other
  SHUFFLED, // likewise, in any order that the edges allow; they do not order traps
  PHYSICAL, // as the nodes stand, with one register for the flags
  SCHEDULED // likewise, and glued nodes must be neighbours
} Order;

// run_graph.c
void run_graph(const Graph *graph, const Machine *machine, Order order, Trace *trace,
               Census *census);

#endif
