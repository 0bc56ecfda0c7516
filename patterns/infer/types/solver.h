// Type inference. A pattern's trees are flattened into constraints, each of which applies one rule
// to one or two slots, and the constraints are swept until none changes anything. Every change is
// logged with the changes that it built on, which is all that an explanation needs.
#ifndef DAGFOLD_PATTERNS_INFER_TYPES_SOLVER_H
#define DAGFOLD_PATTERNS_INFER_TYPES_SOLVER_H

#include "patterns/infer/types/trace.h"
#include "patterns/read/reader.h"
#include "patterns/read/tree_pool.h"

typedef enum Reason {
  BECAUSE_CAST,        // to `subject`
  BECAUSE_LEAF,        // is a class, a register, a type...
  BECAUSE_LITERAL,     // is an integer
  BECAUSE_PROFILE,     // of the owner, a node
  BECAUSE_INTRINSIC,   // `subject`
  BECAUSE_OPERAND,     // `operand` of the owner, an instruction, is of `operand_class`
  BECAUSE_IMPLICIT,    // the owner's first implicit def is `subject`
  BECAUSE_DESTINATION, // of `set`: `operand`, a `subject`
  BECAUSE_INSERTION,   // INSERT_SUBREG keeps its first operand's type
  BECAUSE_NAME,        // one name is one value
  BECAUSE_ROOTS,       // the result replaces the source
  BECAUSE_FRAGMENT,    // `subject`, whose body was inferred beforehand
  BECAUSE_INLINING,    // a fragment's body replaces its use
  BECAUSE_CHOICE,      // nothing decides, so the lowest type is taken
} Reason;

typedef struct Constraint {
  Slot *slots[2]; // null stands for `fixed`
  const Node *nodes[2];
  const Node *owner;
  union {
    const Term *subject;
    const OperandClass *operand_class;
  };
  TypePair idle_at; // what it last saw and left unchanged
  TypeSet fixed;
  Symbol operand;
  uint8_t rule, reason;
  bool is_untraced; // a cast in a fragment that was read on the way
} Constraint;

typedef struct Change {
  uint32_t constraint;
  Slot before[2];
  TypeSet after[2];
} Change;

typedef struct ConstraintRange {
  uint32_t start, end;
} ConstraintRange;

// The trees of one side of a pattern, and their constraints.
typedef struct Forest {
  NodeList trees;
  Side side;
  ConstraintRange constraints, name_constraints;
  bool has_bitconvert;
} Forest;

typedef struct Solver {
  const Target *target;
  Reporter *reporter;
  Reader *reader;
  TypeSets *type_sets;      // the reader's
  const TreePool *pool;     // the patterns so far, which may suggest a cast
  const TypeTracer *tracer; // or null

  // For the current definition.
  VEC(Constraint) constraints;
  VEC(Change) changes;
  const Record *fragment;       // whose body is being inferred; that may fail, if it is never used
  const Register *set_register; // the first that an instruction's pattern sets
  bool is_tentative;  // whether a contradiction is left in its slot for the caller to find
  const Node *source; // as written, once it is being elaborated
} Solver;

// solver.c

// Takes over the reader's casts.
void solver_init(Solver *solver, Reader *reader, const TreePool *pool);
void solver_free(Solver *solver);
// Forgets the last definition.
void solver_reset(Solver *solver);

// So that the inference of a fragment leaves nothing behind in that of the definition that uses it.
typedef struct SolverMark {
  uint32_t constraint_count, change_count;
  const Record *fragment;
} SolverMark;

SolverMark solver_mark(const Solver *solver);
void solver_rewind(Solver *solver, SolverMark mark);

// Applies a constraint out of turn, and returns whether it changed anything.
bool propagate_now(Solver *solver, const Constraint *constraint);
// Infers what it can of trees that stand alone. Simplification may replace their roots.
void infer_alone(Solver *solver, NodeList trees, Side side);
// Fails unless every type comes out settled. The result may be null.
void infer_pattern(Solver *solver, NodeList sources, Node **result);
// Infers what it can of one source and its result, and may leave types open.
void infer_jointly(Solver *solver, Node **source, Node **result);
// Fails if a node has several types left.
void require_settled(Solver *solver, NodeList trees);

// constraints.c. A pointer to a constraint lasts until the next is added.

// Adds a constraint that narrows a result of the node to fixed types.
Constraint *add_narrowing(Solver *solver, const Node *node, uint32_t result, TypeSet types,
                          Reason reason, const Term *subject);
// Adds a constraint between a result of two nodes, of which the second may be null.
Constraint *add_constraint(Solver *solver, TypeRule rule, Reason reason, const Node *first,
                           const Node *second, uint32_t result);
void gather_constraints(Solver *solver, Forest *forest);

// names.c

// Fails unless the result uses the source's names, and only those.
void check_names(Solver *solver, Node *source, Node *result);
// A result's names must be its source's, unless it stands alone.
void gather_name_constraints(Solver *solver, Forest *forest, bool stands_alone);

// contradictions.c and ambiguity.c

_Noreturn void fail_contradiction(Solver *solver, const Change *change);
_Noreturn void fail_literal_range(Solver *solver, const Node *node, const ValueType *type);
_Noreturn void fail_ambiguity(Solver *solver, const Node *root, const Node *node);

// explain.c. Texts last for the current definition.

// One result of a node, with its number if there are several.
const char *result_text(Solver *solver, const Node *node, const Slot *slot);
const char *types_text(Solver *solver, TypeSet types);
// What a constraint that has just one slot asks of it: "an integer", "i32".
const char *requirement_text(Solver *solver, const Constraint *constraint);
// Why the constraint holds, as a clause that can follow "because".
const char *reason_text(Solver *solver, const Constraint *constraint);
// Where to look to see that reason.
Location reason_location(Solver *solver, const Constraint *constraint);

// trace.c

// Starts a trace, if the tracer wants one of the current definition.
void begin_trace(Solver *solver);
// Hands the tracer the changes so far, if there is a trace. Any message does so first.
void end_trace(Solver *solver);
void set_tracing(Solver *solver, bool is_on);

static inline bool is_tracing(const Solver *solver) {
  return solver->reporter->current.before_message;
}

#endif
