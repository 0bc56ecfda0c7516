// The graph library as a selector's host: dagfold --gen-isel --host=dagfold/graph_host.h
// In a description's C and in hooks, `host` is the DfgSession and each node is a DfgNode.
#ifndef DAGFOLD_GRAPH_HOST_H
#define DAGFOLD_GRAPH_HOST_H

#include <dagfold/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

// The host functions that are too long to be inline. They work only during dfg_select.
DfgNode *dfg_host_build(DfgSession *session, const DagfoldBuild *build);
DfgNode *dfg_host_add_node(DfgSession *session, const DagfoldNewNode *wanted);
void dfg_host_replace(DfgSession *session, DfgValue from, DfgValue to);
// Rounded to the node's type if that has 16 or 32 bits, and otherwise as a double.
int64_t dfg_host_real_bits(const DfgSession *session, const DfgNode *node);
bool dfg_host_is_near(DfgSession *session, const DfgNode *node, const DfgNode *root);
bool dfg_host_depends(DfgSession *session, DfgNode *user, const DfgNode *node);
uint64_t *dfg_host_label(DfgSession *session, DfgNode *node);
DagfoldGlueQuery dfg_host_glued_users_depend;

// For a transform or a ComplexPattern: makes a node before the one that is being selected.
// If it is an operation, it is selected in its turn; if nothing comes to use it, it is destroyed.
DfgNode *dfg_host_create(DfgSession *session, const DfgShape *shape);

#ifdef __cplusplus
}
#endif

// How far apart in a block a chained node and the user that absorbs it may be, and how many inputs
// a search for a path between them follows. The bound keeps selection linear.
enum { DFG_FOLDING_REACH = 256 };

static inline DfgNode *dfg_node_of(DagfoldNode node) { return (DfgNode *)node; }

static inline DfgValue dfg_value_of(DagfoldValue value) {
  return dfg_value(dfg_node_of(value.node), value.result);
}

static inline unsigned host_opcode(void *host, DagfoldNode node) {
  (void)host;
  return dfg_node_of(node)->opcode;
}

static inline unsigned host_type(void *host, DagfoldValue value) {
  const DfgNode *const node = dfg_node_of(value.node);
  (void)host;
  return value.result < node->result_count ? dfg_results(node)[value.result].type : 0;
}

// Phis and instructions show none, since theirs may be literals.
static inline unsigned host_operand_count(void *host, DagfoldNode node) {
  (void)host;
  return dfg_node_of(node)->opcode ? dfg_node_of(node)->operand_count : 0;
}

static inline DagfoldValue host_operand(void *host, DagfoldNode node, unsigned index) {
  const DfgOperand *const operand = &dfg_node_of(node)->operands[index];
  (void)host;
  return dagfold_value(operand->node, operand->result);
}

static inline int64_t host_constant(void *host, DagfoldNode node) {
  const DfgLiteral *const literal = &dfg_node_of(node)->payload.literal;
  return literal->kind == DFG_REAL ? dfg_host_real_bits((DfgSession *)host, dfg_node_of(node))
                                   : literal->as.number;
}

static inline bool host_may_fold(void *host, DagfoldNode node, DagfoldNode root) {
  const DfgNode *const inner = dfg_node_of(node), *const outer = dfg_node_of(root);
  return inner->block == outer->block &&
         (!(inner->flags & (DFG_CHAINED | DFG_MAY_TRAP | DFG_SAFE_DIVISOR | DFG_TAKES_GLUE)) ||
          dfg_host_is_near((DfgSession *)host, inner, outer));
}

static inline DagfoldNode host_build(void *host, const DagfoldBuild *build) {
  return dfg_host_build((DfgSession *)host, build);
}

static inline DagfoldNode host_add_node(void *host, const DagfoldNewNode *node) {
  return dfg_host_add_node((DfgSession *)host, node);
}

static inline void host_replace(void *host, DagfoldValue from, DagfoldValue to) {
  dfg_host_replace((DfgSession *)host, dfg_value_of(from), dfg_value_of(to));
}

static inline unsigned host_use_count(void *host, DagfoldValue value) {
  const DfgValue used = dfg_value_of(value);
  const DfgOperand *const use = dfg_has_result(used.node, used.result) ? *dfg_uses(used) : NULL;
  (void)host;
  return !use ? 0 : !dfg_next_use(use) ? 1 : 2;
}

static inline DagfoldNode host_chain(void *host, DagfoldNode node) {
  const DfgOperand *const chain = dfg_chain(dfg_node_of(node));
  (void)host;
  return chain ? chain->node : NULL;
}

static inline bool host_depends(void *host, DagfoldNode user, DagfoldNode node) {
  return dfg_host_depends((DfgSession *)host, dfg_node_of(user), dfg_node_of(node));
}

static inline DagfoldNode host_glue(void *host, DagfoldNode node) {
  const DfgOperand *const glue = dfg_glue(dfg_node_of(node));
  (void)host;
  return glue ? glue->node : NULL;
}

static inline uint64_t *host_label(void *host, DagfoldNode node) {
  return dfg_host_label((DfgSession *)host, dfg_node_of(node));
}

static inline DagfoldMemory host_memory(void *host, DagfoldNode node) {
  DagfoldMemory memory = {0, DAGFOLD_NO_EXTENSION, false, false, DAGFOLD_NOT_ATOMIC, 0, 0};
  (void)host;
  if (dfg_node_of(node)->flags & DFG_HAS_ACCESS) {
    const DfgAccess *const access = &dfg_node_of(node)->payload.access;
    memory.type = access->type;
    memory.extension = (DagfoldExtension)access->extension;
    memory.is_truncating = access->is_truncating;
    memory.ordering = (DagfoldOrdering)access->ordering;
    memory.address_space = access->address_space;
    memory.alignment = access->alignment;
  }
  return memory;
}

#endif
