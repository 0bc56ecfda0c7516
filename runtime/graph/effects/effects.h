// What may not be moved, repeated or dropped. The builders, every pass and the verifier ask here.
//
// A block runs its nodes in order, and any other order must keep to these rules:
//   - A node follows its operands and its chain. Nothing comes between glued nodes.
//   - An effect (a store, a call, a volatile or atomic access, an exit) happens exactly once.
//   - A read stays between the effects around it. It may be dropped, or merged with its like.
//   - A node that may trap has no chain for that, since no pattern expects one. Its place in the
//     block is its order: it crosses no effect and no other trap, and it is never dropped.
//   - A node that touches memory, but whose SDNode has no chain, is held as a trap is. If it
//     writes, no read crosses it either.
//   - What is added after a side exit goes before it, and so may never become a trap.
//   - Nothing writes the flags between a value's definition there and a user, nor between an
//     effect that sets them and a chained instruction that reads them; see schedule/flags.h.
//
// The tests below read a node's flags, which hold the truth once the node has been updated.
#ifndef DAGFOLD_RUNTIME_GRAPH_EFFECTS_H
#define DAGFOLD_RUNTIME_GRAPH_EFFECTS_H

#include "../internal.h"

enum { DFG_EXITS = DFG_BRANCHES | DFG_TERMINATES };

static inline bool is_read(const DfgNode *node) {
  return (node->flags & (DFG_ONLY_READS | DFG_EXITS)) == DFG_ONLY_READS;
}

// A chain makes a node an effect, unless it only reads.
static inline unsigned effect_flags(const DfgNode *node) {
  return node->flags &
         (DFG_EXITS | DFG_MAY_TRAP | (node->flags & DFG_ONLY_READS ? 0U : DFG_CHAINED));
}

static inline bool is_effect(const DfgNode *node) {
  return (effect_flags(node) & ~(unsigned)DFG_MAY_TRAP) != 0;
}

static inline bool may_trap(const DfgNode *node) { return (node->flags & DFG_MAY_TRAP) != 0; }

// Whether it may trap, now or once it is selected.
static inline bool may_come_to_trap(const DagfoldTarget *target, const DfgNode *node) {
  return may_trap(node) ||
         (node->kind == DFG_OPERATION &&
          dagfold_node_info(target, node->opcode).flags & DAGFOLD_NODE_MAY_BECOME_TRAP);
}

// Whether it keeps its order with the others that do, and stays even if nothing uses it.
static inline bool is_pinned(const DfgNode *node) { return effect_flags(node) != 0; }

static inline DfgNode *glued_before(const DfgNode *node) {
  const DfgOperand *const glue = dfg_glue(node);
  return glue ? glue->node : NULL;
}

static inline DfgNode *glued_after(const DfgNode *node) {
  const DfgOperand *const use = node->order_uses[1];
  return use && use->user->block ? use->user : NULL;
}

static inline bool is_glued(const DfgNode *node) {
  return glued_before(node) || node->order_uses[1];
}

// Whether the flags hold one of the instruction's results.
static inline bool defines_flags(const DagfoldTarget *target, const DfgNode *node) {
  return node->kind == DFG_INSTRUCTION &&
         shape_row_of(target, node)->first_flags_result < node->result_count;
}

// Whether the instruction writes flags, whether or not it has a result for them.
static inline bool lists_flags(const DagfoldTarget *target, const DfgNode *node) {
  return node->kind == DFG_INSTRUCTION &&
         shape_row_of(target, node)->first_flags_result != UINT16_MAX;
}

// Whether it is an effect that writes flags, which later chained instructions may read.
static inline bool is_flags_source(const DagfoldTarget *target, const DfgNode *node) {
  return lists_flags(target, node) && is_effect(node);
}

// An instruction's side effects may be stores.
static inline bool is_described_as_write(const DagfoldTarget *target, const DfgNode *node) {
  if (node->kind == DFG_INSTRUCTION)
    return shape_row_of(target, node)->flags & (DAGFOLD_MAY_STORE | DAGFOLD_HAS_SIDE_EFFECTS);
  return dagfold_node_info(target, node->opcode).flags &
         (DAGFOLD_NODE_MAY_STORE | DAGFOLD_NODE_HAS_SIDE_EFFECTS);
}

static inline bool is_described_as_read(const DagfoldTarget *target, const DfgNode *node) {
  if (node->kind == DFG_INSTRUCTION)
    return shape_row_of(target, node)->flags & DAGFOLD_MAY_LOAD;
  return dagfold_node_info(target, node->opcode).flags & DAGFOLD_NODE_MAY_LOAD;
}

static inline bool has_ordered_access(const DfgNode *node) {
  return node->flags & DFG_HAS_ACCESS && dfg_is_ordered(&node->payload.access);
}

// Whether it is a write that the chains of the reads around it may know nothing of.
static inline bool is_barrier(const DagfoldTarget *target, const DfgNode *node) {
  return may_trap(node) && (is_described_as_write(target, node) || has_ordered_access(node));
}

// Whether a write may change its value.
static inline bool depends_on_memory(const DagfoldTarget *target, const DfgNode *node) {
  return is_read(node) || (may_trap(node) && is_described_as_read(target, node));
}

// Whether all that pins the node is a trap, and not an access that its pattern has no chain for.
static inline bool only_traps(const DagfoldTarget *target, const DfgNode *node) {
  return !is_effect(node) && !is_described_as_write(target, node) &&
         (is_read(node) || !is_described_as_read(target, node));
}

// Whether an equal node earlier in the block can stand for it, if no write lies between two that
// depend on memory. Of two equal traps, only the first can happen.
static inline bool may_merge(const DagfoldTarget *target, const DfgNode *node) {
  return (!is_pinned(node) || !(is_effect(node) || is_barrier(target, node))) && !is_glued(node) &&
         !defines_flags(target, node);
}

// The `turn` of a node that lies before a side exit, but was meant to run after it.
enum { AFTER_EXIT = UINT16_MAX };

static inline bool is_hoisted(const DfgNode *node) {
  return node->turn == AFTER_EXIT && !dfg_is_exit(node);
}

// For a node that may trap. Reports one that is hoisted, unless the side exits have gone.
bool dfg_check_trap(DfgSession *session, const DfgNode *node);

// Whether a copy of it may run at any place that its operands reach.
static inline bool may_repeat(const DfgNode *node) {
  return !(node->flags & (DFG_CHAINED | DFG_MAY_TRAP | DFG_EXITS)) && !is_glued(node);
}

// For a node whose effect an instruction has taken over: it is dead once it has no users.
static inline void drop_effects(DfgNode *node) { node->flags |= DFG_COVERED; }

static inline bool may_drop(const DfgNode *node) {
  return !is_pinned(node) || node->flags & DFG_COVERED;
}

// Whether the instruction for `root` may take over a chained, glued or trapping node that lies
// before it in its block, as far as traps and flags go. The selector itself minds chains and glue.
bool dfg_may_fold(const DagfoldTarget *target, const DfgNode *node, const DfgNode *root);

// That of the value that an operation loads or stores.
static inline unsigned accessed_type(const DfgNode *node) {
  if (node->result_count)
    return dfg_results(node)[0].type;
  return node->operand_count ? type_of(dfg_operand_value(node->operands)) : 0;
}

// A user may change a node's access or a division's operands at any time. Updating makes its flags
// and its opcode agree with them again. Most accesses are plain, and need none.
static inline bool may_be_stale(const DfgNode *node) {
  enum { SUSPECT = DFG_MAY_TRAP | DFG_SAFE_DIVISOR | DFG_ORDERED_ACCESS | DFG_STALE_CHAIN };
  if (!(node->flags & (SUSPECT | DFG_HAS_ACCESS)))
    return false;
  const DfgAccess *const access = &node->payload.access;
  if (node->flags & SUSPECT || access->ordering || access->is_volatile)
    return true;
  const bool converts = access->extension || access->is_truncating;
  return node->opcode && (!access->type || (access->type != accessed_type(node)) != converts);
}

bool dfg_update_node(DfgSession *session, DfgNode *node);
// Updates each node, and numbers the nodes from 0. Returns false if the chains are stale, or after
// an error.
bool dfg_scan_block(DfgBlock *block);
// The same, but it rebuilds stale chains.
bool dfg_update_block(DfgBlock *block);

// Chains a node by its place: a read follows the last effect, and an effect also every read since.
bool dfg_chain_in_place(DfgSession *session, DfgNode *node);
// Leaves the chains that the builders would have made, and numbers the nodes from 0.
bool dfg_rebuild_chains(DfgSession *session, DfgBlock *block);
// Records a pinned node's order, so that the verifier can tell if a trap has crossed an effect.
void dfg_record_order(DfgNode *node);

#endif
