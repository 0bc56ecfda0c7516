// What passes between a generated selector and its host, the compiler that owns the graph.
// Every generated header holds a copy of this one, so the copies must come from one version.
#ifndef DAGFOLD_SELECTOR_H
#define DAGFOLD_SELECTOR_H

#include "target.h"

// A node of the host's graph. The selector only compares these; null stands for none.
typedef void *DagfoldNode;

// One result of a node.
typedef struct DagfoldValue {
  DagfoldNode node;
  unsigned result; // from 0, or one of the two below
} DagfoldValue;

// A node's place in the order of side effects, and its bond to the node that must come straight
// after it. Neither counts as an operand or as a numbered result.
enum { DAGFOLD_CHAIN = 0xfffe, DAGFOLD_GLUE = 0xffff };

typedef enum DagfoldOperandKind {
  DAGFOLD_VALUE,     // `value`, which is still to be selected and will be in a register
  DAGFOLD_IMMEDIATE, // `number`
  DAGFOLD_REGISTER,  // the physical register `number`; 0 for zero_reg
  DAGFOLD_LEAF       // `value` stands for itself: a block, a symbol, a frame index, an fpimm
} DagfoldOperandKind;

typedef struct DagfoldOperand {
  DagfoldOperandKind kind;
  unsigned type; // of an immediate or a register, or 0; a value has its own
  int64_t number;
  DagfoldValue value;
} DagfoldOperand;

// An instruction for the host to make. The arrays last until host_build returns.
typedef struct DagfoldBuild {
  unsigned instruction;
  unsigned operand_count, type_count, fixed_count, chain_count, access_count;
  const DagfoldOperand *operands; // the inputs, with defaults filled in and sub-operands flat
  const unsigned *types; // of the results: the outputs, then implicit definitions that are used
  const DagfoldOperand *fixed; // values that must first be in the physical registers `number`
  const DagfoldNode *chains;   // the nodes that it follows; join several with a token factor
  const DagfoldNode *accesses; // the matched nodes whose memory accesses it performs
  DagfoldNode glue;            // the node that must come straight before it, or null
  DagfoldNode root;            // the node that is being selected
  bool has_chain;              // whether it takes part in the order of side effects
  bool gives_glue;
  // Whether it takes over just the results of `root`, each in its place. If so, the host may turn
  // `root` itself into the instruction.
  bool replaces_root;
  bool is_variadic;     // whether the operands of `root` follow its own,
  unsigned first_extra; // from this one on
} DagfoldBuild;

// A node for the host to add, for an expansion. The arrays last until host_add_node returns.
typedef struct DagfoldNewNode {
  unsigned opcode;
  unsigned operand_count, type_count;
  const DagfoldValue *operands;
  const unsigned *types; // of the results
  int64_t constant;      // of a leaf: what host_constant is to return for it
  DagfoldNode root;      // the node that is being expanded
} DagfoldNewNode;

typedef enum DagfoldExtension {
  DAGFOLD_NO_EXTENSION,
  DAGFOLD_ANY_EXTENSION,
  DAGFOLD_SIGN_EXTENSION,
  DAGFOLD_ZERO_EXTENSION
} DagfoldExtension;

typedef enum DagfoldOrdering {
  DAGFOLD_NOT_ATOMIC,
  DAGFOLD_UNORDERED,
  DAGFOLD_MONOTONIC,
  DAGFOLD_ACQUIRE,
  DAGFOLD_RELEASE,
  DAGFOLD_ACQUIRE_RELEASE,
  DAGFOLD_SEQUENTIALLY_CONSISTENT
} DagfoldOrdering;

// A memory access. All zeros is a plain load or store.
typedef struct DagfoldMemory {
  unsigned type; // in memory
  DagfoldExtension extension;
  bool is_truncating;
  bool is_indexed; // whether it also updates its address
  DagfoldOrdering ordering;
  unsigned address_space;
  unsigned alignment; // in bytes
} DagfoldMemory;

// One call of a piece of code from the description, or of the hook that stands for it.
typedef struct DagfoldCall {
  void *host;
  unsigned hook;      // which one is called, for a function that serves as several
  DagfoldValue value; // what is tested, matched or transformed; null for a computed immediate
  unsigned type;      // of that value
  int64_t immediate;  // its constant, sign-extended, if it is one
  DagfoldNode parent; // a ComplexPattern's: the node that uses the value, or null at the root
  DagfoldNode root;
  const DagfoldValue *operands; // a fragment's, if it sets PredicateCodeUsesOperands
  DagfoldOperand *results;      // to fill: a transform's one, or a ComplexPattern's NumOperands
} DagfoldCall;

// Returns whether the predicate holds, the ComplexPattern matches, or the transform has a result.
typedef bool DagfoldHook(const DagfoldCall *call);

// A line of the trace, which exists only where the selector is compiled with DAGFOLD_TRACE.
typedef void DagfoldTrace(void *host, DagfoldNode node, const char *line);

// Whether a node that is glued after `root`, directly or not, waits for `node` other than through
// `root`. A chain that leads straight from the one to the other does not count.
typedef bool DagfoldGlueQuery(void *host, DagfoldNode root, DagfoldNode node);

// What a selection depends on. Any member may be zero.
typedef struct DagfoldSelector {
  void *host;                // handed to every host function and hook
  const bool *features;      // by PREFIX_FEATURE_name; null turns off all that are not settled
  DagfoldHook *const *hooks; // by PREFIX_HOOK_name; a null entry is a missing hook
  unsigned pointer_type;     // what iPTR stands for; 0 for the widest integer in a register class
  DagfoldTrace *trace;       // these two need DAGFOLD_TRACE
  uint64_t *uses;            // by pattern number: how often each was chosen
  DagfoldGlueQuery *glued_users_depend; // null stands for one that always returns true
} DagfoldSelector;

typedef enum DagfoldStatus {
  DAGFOLD_SELECTED,
  DAGFOLD_NO_PATTERN,    // the graph is unchanged
  DAGFOLD_MISSING_HOOK,  // the graph is unchanged
  DAGFOLD_BUILD_FAILED,  // the host made no node, or a transform failed; nothing was replaced
  DAGFOLD_EXPANDED,      // new nodes have taken the node's place, and are yet to be selected
  DAGFOLD_WRONG_FEATURES // a flag contradicts --mcpu or --mattr; the graph is unchanged
} DagfoldStatus;

typedef struct DagfoldOutcome {
  DagfoldStatus status;
  unsigned hook;    // the missing one, the transform that failed, or the feature that is wrong
  unsigned pattern; // its rank, from 1, where compiled with DAGFOLD_TRACE; otherwise 0
  DagfoldNode node; // what took the node's place
} DagfoldOutcome;

DAGFOLD_INLINE DagfoldValue dagfold_value(DagfoldNode node, unsigned result) {
  const DagfoldValue value = {node, result};
  return value;
}

DAGFOLD_INLINE DagfoldOperand dagfold_use(DagfoldValue value) {
  const DagfoldOperand operand = {DAGFOLD_VALUE, 0, 0, value};
  return operand;
}

DAGFOLD_INLINE DagfoldOperand dagfold_leaf(DagfoldValue value) {
  const DagfoldOperand operand = {DAGFOLD_LEAF, 0, 0, value};
  return operand;
}

DAGFOLD_INLINE DagfoldOperand dagfold_immediate(int64_t number, unsigned type) {
  const DagfoldOperand operand = {DAGFOLD_IMMEDIATE, type, number, {NULL, 0}};
  return operand;
}

DAGFOLD_INLINE DagfoldOperand dagfold_register(unsigned number, unsigned type) {
  const DagfoldOperand operand = {DAGFOLD_REGISTER, type, number, {NULL, 0}};
  return operand;
}

// As a hook, declares that the predicate never holds or the ComplexPattern never matches.
DAGFOLD_INLINE bool dagfold_never(const DagfoldCall *call) {
  (void)call;
  return false;
}

#endif
