// What the library's files share: the session's layout, scratch memory, and questions about a node.
#ifndef DAGFOLD_RUNTIME_GRAPH_INTERNAL_H
#define DAGFOLD_RUNTIME_GRAPH_INTERNAL_H

#include "pool.h"
#include <assert.h>
#include <dagfold/graph.h>

// DFG_RARE keeps a function that few nodes need from crowding the registers of its caller.
// DFG_INLINE specialises one for what each caller knows about its arguments.
#ifdef __GNUC__
#define DFG_RARE __attribute__((noinline))
#define DFG_INLINE inline __attribute__((always_inline))
#else
#define DFG_RARE
#define DFG_INLINE inline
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

// Likewise for a walk along a function that skips most nodes. A small block lies among its own.
static inline DfgBlock *block_after(const DfgBlock *block) {
  enum { AHEAD = 8192, LINE = 64 };
  for (uintptr_t line = 0; block->next && line < 12; line++)
    prefetch((uintptr_t)block + AHEAD + line * LINE);
  return block->next;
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

struct DfgSession {
  DfgOptions options;
  DfgModule module;
  Pool pool;
  size_t node_count;
  NodeStack stack;             // stands in for recursion; empty between passes
  NodeStack forwards;          // during selection: the copies that dfg_forward_uses has made
  struct Selection *selection; // or null outside dfg_select
  unsigned known[KNOWN_COUNT];
  bool has_late_traps; // whether selection can make a trap of an operation that is none
  DfgStatus status;
  char error[512];
};

// Zeroed memory for the length of a pass. Returns null after reporting.
void *dfg_scratch(DfgSession *session, size_t count, size_t size);
// What it adds is not zeroed. After a failure the old memory is still the caller's.
void *dfg_resize_scratch(DfgSession *session, void *memory, size_t count, size_t size);
void dfg_free_scratch(DfgSession *session, void *memory);
bool dfg_out_of_memory(DfgSession *session);
// Makes room for `count` nodes.
bool dfg_reserve(DfgSession *session, NodeStack *stack, size_t count);

static inline bool dfg_reserve_stack(DfgSession *session, size_t count) {
  return count <= session->stack.capacity || dfg_reserve(session, &session->stack, count);
}

// Runs `pass` on each function that has blocks, until it fails.
bool dfg_each_function(DfgSession *session, bool (*pass)(DfgFunction *function));
// Reports an error whose message ends with the node and its place. Returns false.
bool dfg_fail_at(DfgSession *session, DfgStatus status, const DfgNode *node, const char *format,
                 ...) DFG_PRINTF(4, 5);

static inline bool is_header(const DfgNode *node) {
  return node->kind == DFG_PHI || node->kind == DFG_ARGUMENT;
}

static inline bool is_known(const DfgSession *session, const DfgNode *node, Known known) {
  return node->opcode == session->known[known] && node->kind == DFG_OPERATION;
}

static inline const DagfoldShapeRow *shape_row_of(const DagfoldTarget *target,
                                                  const DfgNode *instruction) {
  return &target->shape_rows[dagfold_instruction_row(target, instruction->instruction)->shape];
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

#endif
