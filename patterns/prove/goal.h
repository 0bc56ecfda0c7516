// A goal is one pattern, put as a truth that holds for just those inputs on which it is wrong.
//
//   goal.c            runs both sides, and compares them
//   interpreter.c     runs a tree of nodes: a source, an expansion's nodes, or a meaning
//   semantics/        what the standard nodes, effects and moves do, and what LLVM folds
//   code.c            the tests and transforms that are written in code
//   results.c         runs a tree of instructions
//   meanings.c        applies the meaning of an instruction or a nonterminal
//   definers.c        the patterns that such a meaning may come from
//   specs.c           meanings that are stated as dags; spec_types.c types them
//   counterexample.c  replays, shrinks and words what the solver has found
//   prove.c           asks the solver about each goal
#ifndef DAGFOLD_PATTERNS_PROVE_GOAL_H
#define DAGFOLD_PATTERNS_PROVE_GOAL_H

#include "patterns/check/conditions.h"
#include "patterns/prove/prove.h"
#include "patterns/prove/specs.h"
#include "patterns/prove/values.h"

// An operand of an instruction whose class tests its number.
typedef struct Demand {
  const Instruction *instruction;
  const MachineOperand *operand;
  const ComplexPattern *complex; // null, or the nonterminal whose rules must meet it,
  uint32_t part;                 // with this operand of theirs
} Demand;

typedef struct Definer {
  const Pattern *pattern;
  uint32_t rank[9]; // the first is the id of what it defines; the lower the rest, the plainer it is
} Definer;

typedef SLICE(Definer) Definers;

// What all goals share.
typedef struct Prover {
  const PatternSet *set;
  Conditions conditions;
  Specs specs;
  VEC(Definer) definers;
  IntMap first_definers; // by the id of a record, from 1
  VEC(Demand) demands;
} Prover;

typedef enum DeedKind { DEED_LOAD, DEED_STORE, DEED_BRANCH, DEED_OPAQUE } DeedKind;

// An effect.
typedef struct Deed {
  DeedKind kind;
  uint32_t key[4];  // what else two must agree in
  uint32_t bits;    // that a load or a store accesses
  const char *name; // of its node, or in a result of its instruction
  Values operands;  // an address or a condition comes first
  Values results;   // of a load, what the memory holds
  bool needs_all;   // whether all that a load reads is the value of the pattern
  // In a result.
  uint32_t partner; // among the source's
  const Bv *known;  // where the meaning that it comes from holds
} Deed;

typedef VEC(Deed) Deeds;

typedef enum FaultKind { FAULT_RANGE, FAULT_VALUE, FAULT_TRAP, FAULT_OTHER } FaultKind;

// One way in which the result may be wrong.
typedef struct Fault {
  FaultKind kind;
  const Bv *occurs;
  const char *text; // it goes before the first value
  Values values;    // none; what the result has; or that and what the source has
} Fault;

typedef struct NamedValues {
  Symbol name;
  Values values; // several for a complex pattern
} NamedValues;

typedef VEC(NamedValues) ValueNames;

// A value that the source takes as it comes.
typedef struct GoalInput {
  const char *name;
  const Tree *tree; // null for memory, and for what a complex pattern gives
  Value value;
  bool is_lost; // an instruction has overwritten its register
} GoalInput;

// An instruction of the result, or a node of an expansion.
typedef struct ResultStep {
  const char *name;
  Values operands, results;
  const Record *definer; // or null
} ResultStep;

// Where a meaning stops. It explains why something "is known only on a narrower range".
typedef struct MeaningLimit {
  const Bv *is_passed;
  const char *operand; // whose test this is; null if it is about all the operands
  Values values;
  const char *reason; // as the unknown values beyond it have it; null until claim_limits
  const Record *definer;
} MeaningLimit;

typedef struct KnownOpaque {
  Value value;
  bool is_of_meaning; // and of nothing else so far
} KnownOpaque;

// What has been found so far. To try a meaning and drop it is to put this back.
typedef struct GoalTally {
  const Bv *within;   // each instruction is used where its meaning holds, and all of rely_on holds
  const Bv *reliable; // is true where all of rely_on holds, and else unknown
  const Bv *premises; // what complex patterns give is in range
  const char *obstacle; // why the values cannot be compared, or null
  const char *guess;    // what a counterexample would take for granted, or null
  uint32_t strangers;   // how often a meaning has needed something opaque that nothing else has
  uint32_t deed_count, fault_count, basis_count, assumption_count, limit_count;
} GoalTally;

#define ANY_MODE UINT32_MAX

struct Goal {
  Prover *prover;
  const Target *target;
  const Pattern *pattern;
  uint32_t mode;    // the index of the one in which the pattern applies, or ANY_MODE
  BvPool pool;      // its arena holds all of the goal
  const Bv *passes; // the source's tests
  const Bv *given;  // that, and the source is defined
  const Bv *failure;
  const Bv *sure_failure; // the same without the premises, and unknown unless it is reliable
  GoalTally tally;

  ValueNames names; // the source's
  VEC(GoalInput) inputs;
  Values source;
  Deeds source_deeds, result_deeds;
  VEC(ResultStep) steps;
  VEC(Fault) faults;
  VEC(MeaningLimit) limits;
  VEC(Basis) bases;
  VEC(const char *) assumptions;

  bool is_in_result, has_float_arithmetic;
  VEC(const Record *) open_subjects; // whose meanings are being applied
  uint32_t work, overwrite_count;
  Symbols opaque_keys;
  VEC(KnownOpaque) opaques;
};

typedef enum FrameRole { IN_SOURCE, IN_EXPANSION, IN_MEANING } FrameRole;

// One run of the interpreter.
typedef struct NodeFrame {
  Goal *goal;
  FrameRole role;
  ValueNames *names;
  BvPicker picker; // of the bits that a node leaves undefined
  const char *label;
  const Bv *passes, *traps; // all its tests; some operation
  const Bv *spec_traps;     // null outside a stated meaning; see interpret_spec
} NodeFrame;

// A node with the values of its operands, and room for those of its results.
typedef struct NodeUse {
  NodeFrame *frame;
  const Tree *tree;
  Values operands;
  Value *results;
} NodeUse;

// goal.c

// With `only_ranges`, the values are not compared.
void goal_state(Goal *goal, Prover *prover, const Pattern *pattern, bool only_ranges);
void goal_free(Goal *goal);
PRINTF_LIKE(2) const char *goal_text(Goal *goal, const char *format, ...);
// A def's name, or the class and the place of one that has none.
const char *title_of(Goal *goal, const Record *def);
// Each of these takes a clause. A proof lists what it assumes, and a doubt rules out a refutation.
void assume(Goal *goal, const char *assumption);
void doubt(Goal *goal, const char *guess);
void suppose(Goal *goal, const char *guess); // does both
// A counterexample counts only where the truth holds.
void rely_on(Goal *goal, const Bv *truth, const char *reason);
void take_for_granted(Goal *goal, const Bv *premise);
void obstruct(Goal *goal, const char *obstacle);
void rest_on(Goal *goal, const Record *subject, const Record *definer);
void add_fault(Goal *goal, Fault fault);
void add_limit(Goal *goal, MeaningLimit limit);
// Gives the limits from `first` on to this meaning, but for those of meanings within it.
void claim_limits(Goal *goal, uint32_t first, const char *reason, const Record *definer);
const char *narrower_range(Goal *goal, const char *name);
// Counts some work, and returns true once there has been too much.
bool is_exhausted(Goal *goal);
// Pushes it on open_subjects. Returns false instead if it is there already.
bool open_subject(Goal *goal, const Record *subject);
// Whether the pattern's requirements settle that a formula about features holds.
bool is_implied(Goal *goal, const Formula *truth);

// interpreter.c

NodeFrame new_frame(Goal *goal, FrameRole role, ValueNames *names, const char *label);
const NamedValues *find_name(const ValueNames *names, Symbol name);
// One value for each type of the tree.
Values interpret(NodeFrame *frame, const Tree *tree);
// The types are those that its results should have, as far as that is known.
Values interpret_spec(NodeFrame *frame, Spec *spec, Values operands, TypeList types);
// Null unless the source has it as an operand, and it has not been overwritten.
const Value *register_input(const Goal *goal, const Register *physical);
const char *opcode_spelling(const Target *target, const Tree *tree);
const char *node_title(Goal *goal, const Tree *tree);
bool is_integer_constant(const char *opcode);
bool is_float_constant(const char *opcode);

static inline const Bv *undefined_bits(NodeFrame *frame, uint32_t width) {
  return bv_variable(&frame->goal->pool, width, frame->picker, frame->label);
}

// nodes.c

// Returns false if the node is not understood on these operands.
bool compute_node(const NodeUse *use);
bool is_standard_node(const Target *target, const Tree *tree);
// Whether it is marked as commutative or associative, and is a standard node that is not.
bool has_false_properties(const Target *target, const Tree *tree);
// Whether it leaves some bits of its value undefined.
bool is_loose_node(const Target *target, const Tree *tree);

// conditions.c

// A truth, for one lane of each side. Null unless `condition` is a CondCode that suits the layout.
const Bv *compare(NodeFrame *frame, const Value *condition, Layout layout, const Bv *left,
                  const Bv *right);
bool ignores_nans(const char *condition);
// What a comparison gives for the truth, in a lane of this layout.
const Bv *boolean_of(Goal *goal, Layout layout, const Bv *truth);
// What a select or a branch makes of such a lane.
Lane truth_in(Goal *goal, Layout layout, Lane lane);

// vectors.c. These work on whole plain values, and return false as compute_node does.

typedef bool VectorRule(const NodeUse *use);
VectorRule cast_bits, extract_lane, insert_lane, build_vector, start_vector, join_vectors,
    extract_vector, insert_vector;

const Bv *is_valid_index(BvPool *pool, const Value *index, Layout vector);

// folding.c

// For a node of a source on LLVM's Target.td, which compute_node has understood.
void note_folding(const NodeUse *use);

// effects.c

// Does nothing, and returns false, unless it is a plain access or a branch.
bool perform_standard(const NodeUse *use);
bool is_standard_effect(const Target *target, const Tree *tree);
void perform_opaque(const NodeUse *use);
// Adds the faults of the result's effects.
void compare_deeds(Goal *goal);

// code.c

// That the code of the predicate accepts the node; the tree may be null for a constant.
const Bv *run_test(Goal *goal, const NodePredicate *test, const Tree *tree, Values values,
                   bool is_of_meaning);
Value run_transform(Goal *goal, const Tree *call, Values subject);

// results.c

// What fills an operand: one value, or all those of a complex pattern.
Values build_operand(Goal *goal, const Tree *tree);
// Those of the outermost instruction, or of the rule's nonterminal, in the order of the source's.
Values build_result(Goal *goal);

// moves.c

bool is_move(const Target *target, const Instruction *instruction);
Value run_move(Goal *goal, const Tree *call, Values operands);

// meanings.c

typedef struct MeaningUse {
  const Record *subject;
  Values operands;
  TypeList types;        // of its results, as far as they are known
  uint32_t count;        // of the results that are wanted
  Value *results;        // room for those
  bool is_covered;       // the operands are known to pass the meaning's tests
  const Record *definer; // set with them
} MeaningUse;

// Returns null, or why there is no meaning for this use.
const char *apply_meaning(Goal *goal, MeaningUse *use);

// definers.c

void list_definers(Prover *prover);
uint32_t mode_of_pattern(Prover *prover, const Pattern *pattern);
// The plainest comes first.
Definers definers_of(const Prover *prover, const Record *subject);
bool may_define(Prover *prover, const Pattern *definer, const Pattern *user, uint32_t mode);
// The pattern that gives a meaning to what this one builds, if this one or its original could; or
// else null.
const Pattern *leading_definer(Prover *prover, const Pattern *pattern);
// Those of an instruction, with its defaults; or those that a rule gives.
void list_operands(const PatternSet *set, const Tree *result, Trees *operands);
const Record *subject_of_result(const Tree *result);
// Which of its instruction's results takes the place of a value of the source.
uint32_t result_position(const Pattern *pattern, uint32_t value);

// counterexample.c

// An entry for each term of a goal, as bv_evaluate fills them.
typedef BvBits *Valuation;

// A search for inputs. Those whose entries have unknown bits stay so.
typedef struct InputSearch {
  Goal *goal;
  const BvList *inputs;
  Valuation values;
  const Bv *sure;     // must hold, whatever is unknown
  const Bv *possible; // must not fail for certain
} InputSearch;

// Whether the inputs are as wanted. It evaluates all terms.
bool is_example(const InputSearch *search);
// Tries some small inputs, and returns whether it has left an example.
bool sample_inputs(const InputSearch *search);
void shrink_inputs(const InputSearch *search);
void describe_failure(Goal *goal, Valuation values, Symbols *texts, Counterexample *example);
// The limit's reason, with its place and the values that pass it.
const char *describe_limit(Goal *goal, Valuation values, Symbols *texts, const MeaningLimit *limit);

#endif
