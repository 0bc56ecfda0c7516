// What the library's files share: the session's layout, and edits that check nothing.
#ifndef DAGFOLD_RUNTIME_GRAPH_INTERNAL_H
#define DAGFOLD_RUNTIME_GRAPH_INTERNAL_H

#include "pool.h"
#include <dagfold/graph.h>

// Keeps a function that few nodes need from crowding the registers of its caller.
#ifdef __GNUC__
#define DFG_RARE __attribute__((noinline))
#else
#define DFG_RARE
#endif

// Starts to fetch memory that may be needed soon. Any address will do.
static inline void prefetch(uintptr_t address) {
#ifdef __GNUC__
  __builtin_prefetch((const void *)address); // NOLINT(performance-no-int-to-ptr)
#else
  (void)address;
#endif
}

// For a walk along a block. Nodes mostly lie in the order in which they were made, and a list
// gives the processor no way to run ahead of a miss in its caches, so this does.
static inline DfgNode *node_after(const DfgNode *node) {
  enum { AHEAD = 2048, LINE = 64 };
  for (uintptr_t line = 0; line < 4; line++)
    prefetch((uintptr_t)node + AHEAD + line * LINE);
  return node->next;
}

// The nodes that builders make. The first group is embedded.
typedef enum Known {
  KNOWN_BB,
  KNOWN_COND,
  KNOWN_VT,
  KNOWN_TIMM,
  KNOWN_TGLOBALADDR,
  KNOWN_TEXTERNALSYM,
  KNOWN_TFRAMEINDEX,
  KNOWN_TCONSTPOOL,
  KNOWN_TJUMPTABLE,
  KNOWN_EMBEDDED_COUNT,
  KNOWN_IMM = KNOWN_EMBEDDED_COUNT,
  KNOWN_GLOBALADDR,
  KNOWN_FRAMEINDEX,
  KNOWN_LD,
  KNOWN_ST,
  KNOWN_ATOMIC_LOAD,
  KNOWN_ATOMIC_STORE,
  KNOWN_SETCC,
  KNOWN_BR,
  KNOWN_BRCOND,
  KNOWN_COUNT
} Known;

typedef struct NodeStack {
  DfgNode **items;
  size_t count, capacity;
} NodeStack;

enum { MOST_FOLDED_TRAPS = 8 };

// The state of dfg_select, for the host functions.
typedef struct Selection {
  DfgNode *root;
  DfgNode *place;     // new nodes go before this one
  bool is_disordered; // whether a fold has left a node of this block before one that it follows
  bool is_scanned, is_stale;         // see dfg_scan_for_folding
  bool has_flags, has_glue;          // among the instructions of this block
  DfgNode *traps[MOST_FOLDED_TRAPS]; // those that a pattern for this root has asked to fold
  unsigned trap_count;
} Selection;

struct DfgSession {
  DfgOptions options;
  DfgModule module;
  Pool pool;
  size_t node_count;
  NodeStack stack;    // stands in for recursion; empty between passes
  NodeStack forwards; // during selection: the copies that dfg_forward_uses has made
  Selection selection;
  unsigned known[KNOWN_COUNT];
  DfgStatus status;
  char error[512];
};

// Zeroed memory for the length of a pass. Returns null after reporting.
void *dfg_scratch(DfgSession *session, size_t count, size_t size);
void dfg_free_scratch(DfgSession *session, void *memory);
bool dfg_out_of_memory(DfgSession *session);
// Makes room for `count` nodes.
bool dfg_reserve(DfgSession *session, NodeStack *stack, size_t count);

static inline bool dfg_reserve_stack(DfgSession *session, size_t count) {
  return dfg_reserve(session, &session->stack, count);
}

// Runs `pass` on each function that has blocks, until it fails.
bool dfg_each_function(DfgSession *session, bool (*pass)(DfgFunction *function));
// Sets `has_flags` if a value of the block lies in flags, and so calls for dfg_recompute_flags.
bool dfg_schedule_block(DfgBlock *block, bool *has_flags);
// As move_uses, when a pattern replaces its root by an operation that is yet to be selected.
void dfg_forward_uses(DfgSession *session, DfgValue from, DfgValue to);
// The node before which a new one belongs, or null for the end.
DfgNode *dfg_place_after_headers(DfgBlock *block);
DfgNode *dfg_place_before_exits(DfgBlock *block);
// The part of verification that needs the flow graph. The function must have passed the rest.
bool dfg_verify_flow(DfgFunction *function);
// Likewise. Flags and glue are checked only if the order is final and every node is selected.
bool dfg_verify_order(DfgFunction *function, bool is_final);
// As dfg_verify, before a pass that will put the instructions in order.
bool dfg_verify_unscheduled(DfgSession *session);
// Reports an error whose message ends with the node and its place. Returns false.
bool dfg_fail_at(DfgSession *session, DfgStatus status, const DfgNode *node, const char *format,
                 ...) DFG_PRINTF(4, 5);

static inline FILE *output_of(const DfgSession *session) {
  return session->options.output ? session->options.output : stdout;
}

static inline bool is_header(const DfgNode *node) {
  return node->kind == DFG_PHI || node->kind == DFG_ARGUMENT;
}

static inline bool is_known(const DfgSession *session, const DfgNode *node, Known known) {
  return node->opcode == session->known[known] && node->kind == DFG_OPERATION;
}

static inline const DagfoldShapeRow *shape_row_of(const DagfoldTarget *target,
                                                  const DfgNode *instruction) {
  return &target->shape_rows[target->instruction_rows[instruction->instruction].shape];
}

// 0 for a null value, a chain or glue.
static inline unsigned type_of(DfgValue value) {
  return value.node && value.result < value.node->result_count
             ? dfg_results(value.node)[value.result].type
             : 0;
}

static inline int64_t sign_extend(int64_t number, unsigned bits) {
  if (bits == 0 || bits >= 64)
    return number;
  const int64_t sign = (int64_t)1 << (bits - 1);
  return (number & (sign - 1)) - (number & sign);
}

static inline void retain_literal(const DfgLiteral *literal) {
  if (literal->kind == DFG_BLOCK && literal->as.block)
    literal->as.block->references++;
}

static inline void release_literal(const DfgLiteral *literal) {
  if (literal->kind == DFG_BLOCK && literal->as.block)
    literal->as.block->references--;
}

// Whether a use has another after it is a toss-up, which a choice of address does not have to
// guess.
static inline void set_link(DfgOperand *use, DfgOperand **link) {
  DfgOperand spare;
  DfgOperand *const choices[] = {use, &spare};
  choices[!use]->as.use.link = link;
}

// The operand must hold no value and no block.
static inline void link_operand(DfgOperand *operand, DfgValue value) {
  DfgOperand **const head = dfg_uses(value), *const next = *head;
  operand->node = value.node;
  operand->result = (uint16_t)value.result;
  operand->as.use.next = next;
  operand->as.use.link = head;
  set_link(next, &operand->as.use.next);
  *head = operand;
}

// Leaves the operand as it is, and so unfit for anything but being overwritten.
static inline void release_operand(const DfgOperand *operand) {
  if (operand->node) {
    *operand->as.use.link = operand->as.use.next;
    set_link(operand->as.use.next, operand->as.use.link);
  } else {
    release_literal(&operand->as.literal);
  }
}

static inline void clear_operand(DfgOperand *operand) {
  release_operand(operand);
  operand->node = NULL;
  operand->as.literal.kind = DFG_NOTHING;
}

static inline void clear_inputs(DfgNode *node) {
  for (DfgOperand *input = dfg_inputs(node), *end = dfg_inputs_end(node); input < end; input++)
    clear_operand(input);
}

// The two values must differ. The uses move as one list, to the front of those that `to` has.
static inline void move_uses(DfgValue from, DfgValue to) {
  DfgOperand **const old_head = dfg_uses(from), **const head = dfg_uses(to);
  DfgOperand *const first = *old_head, **end = old_head;
  if (!first)
    return;
  for (DfgOperand *use = first; use; use = *end) {
    use->node = to.node;
    use->result = (uint16_t)to.result;
    end = &use->as.use.next;
  }
  *end = *head;
  if (*end)
    (*end)->as.use.link = end;
  first->as.use.link = head;
  *head = first;
  *old_head = NULL;
}

// The node must be in no block.
static inline void link_node(DfgBlock *block, DfgNode *before, DfgNode *node) {
  DfgNode **const back = before ? &before->previous : &block->last;
  node->block = block;
  node->next = before;
  node->previous = *back;
  *(*back ? &(*back)->next : &block->first) = node;
  *back = node;
}

// Takes the node out of its block, without telling the node.
static inline void bypass_node(const DfgNode *node) {
  *(node->previous ? &node->previous->next : &node->block->first) = node->next;
  *(node->next ? &node->next->previous : &node->block->last) = node->previous;
}

static inline void unlink_node(DfgNode *node) {
  DfgBlock *const block = node->block;
  if (block->last_header == node)
    block->last_header = node->previous;
  if (block->first_exit == node)
    block->first_exit = node->next;
  bypass_node(node);
  node->block = NULL;
  node->previous = node->next = NULL;
}

// As dfg_create, for a shape that is known to be sound.
DfgNode *dfg_make_node(DfgSession *session, const DfgShape *shape);
// As dfg_erase, for a node that is known to be unused.
void dfg_free_node(DfgSession *session, DfgNode *node);

#endif
