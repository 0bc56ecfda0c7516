// Type inference. A pattern's trees are flattened into constraints, each of which applies one rule
// to one or two slots, and the constraints are swept until none changes anything. Every change is
// logged with the changes that it built on, which is all that an explanation needs.
#ifndef DAGFOLD_PATTERNS_INFER_TYPES_SOLVER_H
#define DAGFOLD_PATTERNS_INFER_TYPES_SOLVER_H

#include "patterns/read/nodes.h"
#include "patterns/target/type_sets.h"

// An SDTypeConstraint. Positions count a node's results, then its operands.
typedef struct TypeConstraint {
  TypeRule rule;
  int32_t positions[2]; // of the rule's first and second; FIXED_TYPES stands for `types`
  TypeSet types;
  bool first_names_type; // the first operand is a type, as in (sext_inreg x, i8), and means it
} TypeConstraint;

enum { FIXED_TYPES = -1 };

typedef enum Reason {
  BECAUSE_CAST,        // to `subject`
  BECAUSE_LEAF,        // is a class, a register, a type...
  BECAUSE_LITERAL,     // is an integer
  BECAUSE_PROFILE,     // of the owner, a node
  BECAUSE_INTRINSIC,   // `subject`
  BECAUSE_OPERAND,     // `operand` of the owner, an instruction, is a `subject`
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
  const Term *subject;
  TypePair idle_at; // what it last saw and left unchanged
  TypeSet fixed;
  Symbol operand;
  uint8_t rule, reason;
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

// What the trees being inferred do with a name.
typedef struct NameUse {
  Symbol name;
  uint32_t round;           // the rest is stale unless this is the current one
  Node *first[2], *last[2]; // by Side
  uint32_t count[2];
} NameUse;

typedef struct Inference {
  VEC(Constraint) constraints;
  VEC(Change) changes;
  VEC(NameUse) names;
  IntMap name_index;
  uint32_t round;
} Inference;

// constraints.c

// Adds a constraint that narrows a result of the node to fixed types.
Constraint *add_narrowing(Builder *builder, const Node *node, uint32_t result, TypeSet types,
                          Reason reason, const Term *subject);
// Adds a constraint between a result of two nodes, of which the second may be null.
Constraint *add_constraint(Builder *builder, TypeRule rule, Reason reason, const Node *first,
                           const Node *second, uint32_t result);
void gather_constraints(Builder *builder, Forest *forest);

// names.c

void forget_names(Builder *builder);
NameUse *name_use(Builder *builder, Symbol name);
// Fails unless the result uses the source's names, and only those.
void check_names(Builder *builder, Node *source, Node *result);
// A result's names must be its source's, unless it stands alone.
void gather_name_constraints(Builder *builder, Forest *forest, bool stands_alone);

// inference.c

// Runs a constraint out of turn, and returns whether it changed anything.
bool propagate_now(Builder *builder, const Constraint *constraint);
// Infers what it can of trees that stand alone. Simplification may replace their roots.
void infer_alone(Builder *builder, NodeList trees, Side side);
// Fails unless every type comes out settled. The result may be null.
void infer_pattern(Builder *builder, NodeList sources, Node **result);
// Fails if a node has several types left.
void require_settled(Builder *builder, NodeList trees);

// type_errors.c

_Noreturn void fail_contradiction(Builder *builder, const Change *change);
_Noreturn void fail_literal_range(Builder *builder, const Node *node, const ValueType *type);

// ambiguity.c

_Noreturn void fail_ambiguity(Builder *builder, const Node *root, const Node *node);

// type_trace.c

// Starts an account of inference, if the tracer wants one of this work.
void begin_trace(Builder *builder);
// Gives the tracer the account so far, if it wants one.
void end_trace(Builder *builder);

#endif
