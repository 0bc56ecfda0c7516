// Nodes, their operands and their use lists.
// Read the members freely, but change them only through functions, unless a comment allows it.
#ifndef DAGFOLD_GRAPH_NODE_H
#define DAGFOLD_GRAPH_NODE_H

#include <dagfold/graph/session.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DfgNode DfgNode;
typedef struct DfgBlock DfgBlock;
typedef struct DfgFunction DfgFunction;
typedef struct DfgVariable DfgVariable;

// One result of a node. DAGFOLD_CHAIN is its place in the order of side effects, and DAGFOLD_GLUE
// its bond to the node that must come straight after it.
typedef struct DfgValue {
  DfgNode *node;
  unsigned result;
} DfgValue;

typedef enum DfgLiteralKind {
  DFG_NOTHING,
  DFG_INTEGER,   // `number`
  DFG_REGISTER,  // `number`, the target's
  DFG_CONDITION, // likewise
  DFG_TYPE,      // likewise
  DFG_REAL,
  DFG_BLOCK,
  DFG_VARIABLE,
  DFG_FUNCTION
} DfgLiteralKind;

// What a leaf stands for, or an operand that is no node's result.
typedef struct DfgLiteral {
  DfgLiteralKind kind;
  union {
    int64_t number;
    double real;
    DfgBlock *block;
    DfgVariable *variable;
    DfgFunction *function;
  } as;
} DfgLiteral;

// An input of a node: a value, which links it into that value's list of uses, or a literal.
typedef struct DfgOperand {
  DfgNode *node; // null for a literal
  DfgNode *user;
  union {
    struct {
      struct DfgOperand *next, **link;
    } use;
    DfgLiteral literal;
  } as;
  uint16_t result;
  uint16_t fixed_register; // where an instruction needs this value to be, or 0; you may set it
} DfgOperand;

typedef struct DfgResult {
  DfgOperand *uses;
  uint16_t type;
  uint16_t reg; // the physical register, or 0; an allocator sets it
} DfgResult;

// A memory access. Zeros are a plain one, of the value's own type.
typedef struct DfgAccess {
  uint16_t type;     // in memory
  uint8_t extension; // a DagfoldExtension
  uint8_t ordering;  // a DagfoldOrdering
  bool is_truncating;
  bool is_volatile;
  uint32_t address_space;
  uint32_t alignment; // in bytes
} DfgAccess;

typedef enum DfgKind {
  DFG_OPERATION,    // an SDNode of the description; all its operands are values
  DFG_INSTRUCTION,  // an Instruction: its inputs, then any variable ones, then the fixed ones
  DFG_TOKEN_FACTOR, // a chain that follows all the chains that are its operands
  DFG_PHI,          // its operands are pairs: a value, and the block that it comes from
  DFG_ARGUMENT      // its literal says which of the function's arguments it is
} DfgKind;

enum {
  DFG_CHAINED = 1 << 0,    // takes a chain and gives one; it has an effect, unless:
  DFG_ONLY_READS = 1 << 1, // it may be merged with its like, and removed if unused
  DFG_TAKES_GLUE = 1 << 2,
  DFG_GIVES_GLUE = 1 << 3,
  DFG_BRANCHES = 1 << 4,   // may leave the block
  DFG_TERMINATES = 1 << 5, // always leaves the block
  DFG_GROWABLE = 1 << 6,   // its operands are hung off it, not allocated with it
  DFG_HAS_ACCESS = 1 << 7, // it has an access instead of a literal
  DFG_EMBEDDED = 1 << 8,   // a leaf that becomes part of its users and is never in a register
  DFG_MAY_TRAP = 1 << 9,   // keeps its place among effects; you may set it, or clear it if safe
  // The rest are the library's notes to itself.
  DFG_SAFE_DIVISOR = 1 << 10,   // it would have DFG_MAY_TRAP but for its constant divisor
  DFG_ORDERED_ACCESS = 1 << 11, // a load or store that is plain again if its access becomes so
  DFG_STALE_CHAIN = 1 << 12,    // the next pass must chain it by its place in the block
  DFG_COVERED = 1 << 13         // during selection: an instruction has taken over its effect
};

struct DfgNode {
  DfgNode *previous, *next;
  DfgBlock *block;      // or null
  DfgOperand *operands; // the chain and the glue, if it takes them, lie just before these
  uint32_t operand_count;
  uint16_t opcode; // what the selector sees: 0 for all but operations and token factors
  uint16_t flags;
  uint8_t kind; // a DfgKind
  uint8_t result_count;
  uint16_t turn; // its order among traps and effects, or 0; clear it to move one across the other
  uint32_t instruction;
  uint32_t index; // see dfg_number_nodes
  uint32_t mark;  // scratch for a pass, which must leave it 0
  uint32_t operand_capacity;
  uint32_t size;             // in bytes, with what follows
  DfgOperand *order_uses[2]; // of its chain and of its glue
  union {
    DfgLiteral literal;
    DfgAccess access; // you may set it; the next pass brings the rest into line
  } payload;
  // The results follow, and then the operands unless the node is growable.
};

enum { DFG_MAX_RESULTS = 255, DFG_MAX_OPERANDS = 1 << 24 };

typedef struct DfgShape {
  DfgKind kind;
  unsigned code;  // the target's number for an operation or an instruction
  unsigned flags; // phis and token factors are always growable
  unsigned operand_count;
  unsigned result_count;
  const unsigned *types; // of the results
} DfgShape;

// Makes a node that is in no block, and whose inputs are all DFG_NOTHING. It also has the flags
// that its description calls for. If the shape lacks such a chain, the next pass connects it.
DfgNode *dfg_create(DfgSession *session, const DfgShape *shape);
// Drops the node's uses of others and keeps its memory for the next node.
// Refused if the node is in a block, or if any node but itself uses it.
bool dfg_destroy(DfgSession *session, DfgNode *node);
// Takes the node out of its block and destroys it. Refused likewise if it is used.
bool dfg_erase(DfgSession *session, DfgNode *node);

// Points the operand, which may be a node's chain or glue, at a value. A null node empties it.
bool dfg_connect(DfgSession *session, DfgOperand *operand, DfgValue value);
void dfg_set_literal(DfgOperand *operand, DfgLiteral literal);
// Sets what a leaf or an argument stands for.
bool dfg_set_leaf(DfgSession *session, DfgNode *node, DfgLiteral literal);

// Gives a growable node `count` more operands, and points to the first. Its operands may move.
DfgOperand *dfg_grow(DfgSession *session, DfgNode *node, unsigned count);
// Takes `count` operands from a growable node, from `first` on. Its last ones fill the gap.
bool dfg_shrink(DfgSession *session, DfgNode *node, unsigned first, unsigned count);

// Makes every user of `from` use `to`, in time proportional to their number.
// Refused unless both are chains, both are glue, or both are results of one type.
bool dfg_replace(DfgSession *session, DfgValue from, DfgValue to);

static inline DfgValue dfg_value(DfgNode *node, unsigned result) {
  const DfgValue value = {node, result};
  return value;
}

static inline DfgLiteral dfg_literal(DfgLiteralKind kind, int64_t number) {
  const DfgLiteral literal = {kind, {number}};
  return literal;
}

static inline DfgResult *dfg_results(const DfgNode *node) { return (DfgResult *)(node + 1); }

// The head of the value's list of uses. Follow it with dfg_next_use.
static inline DfgOperand **dfg_uses(DfgValue value) {
  return value.result < DAGFOLD_CHAIN ? &dfg_results(value.node)[value.result].uses
                                      : &value.node->order_uses[value.result - DAGFOLD_CHAIN];
}

static inline DfgOperand *dfg_next_use(const DfgOperand *use) { return use->as.use.next; }

static inline bool dfg_is_used(const DfgNode *node) {
  for (const DfgResult *result = dfg_results(node) + node->result_count;
       result != dfg_results(node);)
    if ((--result)->uses)
      return true;
  return node->order_uses[0] || node->order_uses[1];
}

static inline bool dfg_has_result(const DfgNode *node, unsigned result) {
  if (result == DAGFOLD_CHAIN)
    return (node->flags & DFG_CHAINED) || node->kind == DFG_TOKEN_FACTOR;
  return result == DAGFOLD_GLUE ? (node->flags & DFG_GIVES_GLUE) != 0 : result < node->result_count;
}

// Whether the node may leave its block.
static inline bool dfg_is_exit(const DfgNode *node) {
  return (node->flags & (DFG_BRANCHES | DFG_TERMINATES)) != 0;
}

static inline bool dfg_is_ordered(const DfgAccess *access) {
  return access->is_volatile || access->ordering != DAGFOLD_NOT_ATOMIC;
}

// Whether the node must stay even if nothing uses it, and keep its order with others that must.
bool dfg_has_effect(const DfgNode *node);

// All the inputs run from dfg_inputs to dfg_inputs_end: the glue, the chain, the operands.
static inline DfgOperand *dfg_inputs(const DfgNode *node) {
  return node->operands - ((node->flags & DFG_CHAINED) != 0) -
         ((node->flags & DFG_TAKES_GLUE) != 0);
}

static inline DfgOperand *dfg_inputs_end(const DfgNode *node) {
  return node->operands + node->operand_count;
}

// Null if the node takes no chain. An empty chain stands for the start of the block.
static inline DfgOperand *dfg_chain(const DfgNode *node) {
  return node->flags & DFG_CHAINED ? node->operands - 1 : NULL;
}

// Null if the node takes no glue.
static inline DfgOperand *dfg_glue(const DfgNode *node) {
  return node->flags & DFG_TAKES_GLUE ? dfg_inputs(node) : NULL;
}

static inline DfgValue dfg_operand_value(const DfgOperand *operand) {
  return dfg_value(operand->node, operand->result);
}

#ifdef __cplusplus
}
#endif

#endif
