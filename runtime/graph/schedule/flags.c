// One walk follows what the flags hold from node to node. It serves to verify a function, to try
// out an order of a block, and to repeat the definitions that have been overwritten.
#include "flags.h"
#include "../flow.h"

enum { MOST_LIVE = 8, MOST_RECOMPUTED = 6 };

typedef struct LiveValue {
  DfgValue value;
  DfgNode *holder; // the value's node, or the copy of it that ran last
  unsigned reg;
} LiveValue;

typedef struct Live {
  LiveValue items[MOST_LIVE];
  unsigned count;
} Live;

typedef enum Mode { VERIFY, TRY, REPAIR } Mode;

typedef struct Walk {
  DfgSession *session;
  const DagfoldTarget *target;
  Mode mode;
  Live live;
  bool has_copied;
} Walk;

static bool may_recompute(const DagfoldTarget *target, const DfgNode *node, unsigned depth) {
  if (!depth || !may_repeat(node))
    return false;
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++)
    if (dfg_reads_flags(target, operand) && !may_recompute(target, operand->node, depth - 1))
      return false;
  return true;
}

bool dfg_may_recompute(const DagfoldTarget *target, const DfgNode *node) {
  return may_recompute(target, node, MOST_RECOMPUTED);
}

static DfgNode *holder_of(const Live *live, DfgValue value) {
  for (const LiveValue *held = live->items; held < live->items + live->count; held++)
    if (held->value.result == value.result &&
        (held->value.node == value.node || held->holder == value.node))
      return held->holder;
  return NULL;
}

// `node` is `original`, or a copy of it.
static void execute(Walk *walk, DfgNode *node, DfgNode *original) {
  Live *const live = &walk->live;
  for (unsigned i = live->count; i-- > 0;)
    if (dfg_writes(walk->target, node, live->items[i].reg))
      live->items[i] = live->items[--live->count];
  for (unsigned i = 0; i < original->result_count && live->count < MOST_LIVE; i++) {
    const DfgValue value = dfg_value(original, i);
    const unsigned reg = *dfg_uses(value) ? dfg_flags_register(walk->target, value) : 0;
    if (reg)
      live->items[live->count++] = (LiveValue){value, node, reg};
  }
}

// Returns the first operand whose value the flags no longer hold, or null. A repair points the
// others at the copies that hold theirs.
static const DfgOperand *read_flags(Walk *walk, DfgNode *node) {
  for (DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++) {
    if (!dfg_reads_flags(walk->target, operand))
      continue;
    DfgNode *const holder = holder_of(&walk->live, dfg_operand_value(operand));
    if (!holder)
      return operand;
    if (holder != operand->node)
      dfg_connect(walk->session, operand, dfg_value(holder, operand->result));
  }
  return NULL;
}

static DfgNode *copy_before(Walk *walk, const DfgNode *node, DfgNode *place) {
  unsigned types[DFG_MAX_RESULTS];
  for (unsigned i = 0; i < node->result_count; i++)
    types[i] = dfg_results(node)[i].type;
  const DfgShape shape = {DFG_INSTRUCTION,     node->instruction,  node->flags & DFG_GROWABLE,
                          node->operand_count, node->result_count, types};
  DfgNode *const copy = dfg_make_node(walk->session, &shape);
  if (!copy)
    return NULL;
  for (uint32_t i = 0; i < node->operand_count; i++) {
    const DfgOperand *const operand = &node->operands[i];
    if (operand->node)
      link_operand(&copy->operands[i], dfg_operand_value(operand));
    else
      dfg_set_literal(&copy->operands[i], operand->as.literal);
    copy->operands[i].fixed_register = operand->fixed_register;
  }
  link_node(place->block, place, copy);
  walk->has_copied = true;
  return copy;
}

// Repeats, before `place`, the definitions of the flags that the node would miss there. Marked
// definitions are yet to run.
static void recompute_inputs(Walk *walk, const DfgNode *node, DfgNode *place) {
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++) {
    DfgNode *const original = operand->node;
    if (!dfg_reads_flags(walk->target, operand) || original->mark ||
        holder_of(&walk->live, dfg_operand_value(operand)) ||
        !dfg_may_recompute(walk->target, original))
      continue;
    recompute_inputs(walk, original, place);
    DfgNode *const copy = walk->mode == REPAIR ? copy_before(walk, original, place) : original;
    if (copy && !read_flags(walk, copy))
      execute(walk, copy, original);
  }
}

static void recompute_for_bundle(Walk *walk, DfgNode *first, const DfgNode *end) {
  for (DfgNode *node = first; node != end; node = node->next) {
    recompute_inputs(walk, node, first);
    node->mark = 1;
  }
  for (DfgNode *node = first; node != end; node = node->next)
    node->mark = 0;
}

static bool report_lost(const Walk *walk, const DfgNode *user, unsigned reg, const char *reason) {
  const char *const name = walk->target->registers[reg].name;
  if (walk->mode == VERIFY)
    return dfg_fail_at(walk->session, DFG_INVALID, user,
                       "%s may be overwritten between its definition and this user", name);
  return walk->mode == REPAIR &&
         dfg_fail_at(walk->session, DFG_INVALID, user,
                     "cannot keep %s live until this user, and %s", name, reason);
}

static bool report_lost_value(const Walk *walk, const DfgOperand *operand) {
  const DagfoldTarget *const target = walk->target;
  const char *const reason =
      !dfg_may_recompute(target, operand->node) ? "its definition cannot be repeated"
      : dfg_is_exit(operand->user) ? "nothing may come between exits, so give this one a block"
                                   : "nothing may come between glued nodes";
  return report_lost(walk, operand->user, dfg_flags_register(target, dfg_operand_value(operand)),
                     reason);
}

static bool is_wanted_in_flags(const DagfoldTarget *target, const DfgOperand *use) {
  while (use && use->user->kind != DFG_PHI && !target->registers[use->fixed_register].is_flags)
    use = dfg_next_use(use);
  return use != NULL;
}

static bool check_phi(const Walk *walk, const DfgNode *phi) {
  for (const DfgOperand *pair = phi->operands; pair < dfg_inputs_end(phi); pair += 2) {
    const unsigned reg = dfg_flags_register(walk->target, dfg_operand_value(pair));
    if (reg)
      return !is_wanted_in_flags(walk->target, dfg_results(phi)[0].uses) ||
             dfg_fail_at(walk->session, DFG_INVALID, phi, "cannot keep %s live through a phi",
                         walk->target->registers[reg].name);
  }
  return true;
}

// It comes after the walk, so that it sees the copies too.
static bool check_chained_flags(const Walk *walk, const DfgBlock *block) {
  for (const DfgNode *node = block->first; node; node = node->next) {
    if (!is_flags_source(walk->target, node))
      continue;
    const LostFlags lost = dfg_lost_chained_flags(walk->target, node);
    if (lost.reader)
      return report_lost(walk, lost.reader, lost.reg, "the effect that sets it cannot be repeated");
  }
  return true;
}

static bool walk_block(Walk *walk, const DfgBlock *block) {
  for (DfgNode *node = block->first; node;) {
    const DfgNode *const end = bundle_end(node)->next;
    if (walk->mode != VERIFY)
      recompute_for_bundle(walk, node, end);
    for (; node != end; node = node->next) {
      if (node->kind == DFG_PHI && walk->mode != TRY && !check_phi(walk, node))
        return false;
      const DfgOperand *const lost = read_flags(walk, node);
      if (lost)
        return report_lost_value(walk, lost);
      execute(walk, node, node);
    }
  }
  return check_chained_flags(walk, block);
}

static bool is_read_elsewhere(const DagfoldTarget *target, DfgValue value) {
  for (const DfgOperand *use = *dfg_uses(value); use; use = dfg_next_use(use))
    if (use->user->block != value.node->block && dfg_reads_flags(target, use))
      return true;
  return false;
}

bool dfg_flags_can_hold(DfgBlock *block) {
  DfgSession *const session = block->function->session;
  Walk walk = {.session = session, .target = session->options.target, .mode = TRY};
  if (!walk_block(&walk, block))
    return false;
  for (DfgNode *node = block->first; node; node = node->next)
    for (unsigned i = 0; defines_flags(walk.target, node) && i < node->result_count; i++)
      if (is_read_elsewhere(walk.target, dfg_value(node, i)) &&
          !holder_of(&walk.live, dfg_value(node, i)) && !dfg_may_recompute(walk.target, node))
        return false;
  return true;
}

// What all the predecessors leave in the flags. One that has not been walked yet leaves nothing.
static Live live_on_entry(const Flow *flow, const Live *on_exit, const DfgBlock *block) {
  const FlowBlock *const facts = &flow->blocks[block->index];
  const uint32_t *const from = flow->predecessors + facts->first_predecessor;
  Live live = {.count = 0};
  if (facts->predecessor_count && block->previous)
    live = on_exit[from[0]];
  for (size_t i = 1; i < facts->predecessor_count; i++)
    for (unsigned j = live.count; j-- > 0;)
      if (holder_of(&on_exit[from[i]], live.items[j].value) != live.items[j].holder)
        live.items[j] = live.items[--live.count];
  return live;
}

// A definition whose users have all gone to copies has in effect been moved.
static void remove_originals(const Walk *walk, const Flow *flow) {
  for (uint32_t i = flow->count; i-- > 0;)
    for (DfgNode *node = block_at(flow, i)->last, *previous; node; node = previous) {
      previous = node->previous;
      if (defines_flags(walk->target, node) && may_repeat(node) && !dfg_is_used(node))
        dfg_free_node(walk->session, node);
    }
}

static bool walk_function(DfgFunction *function, Mode mode) {
  DfgSession *const session = function->session;
  Walk walk = {.session = session, .target = session->options.target, .mode = mode};
  Flow flow;
  const bool has_flow = dfg_flow_order(&flow, function) && dfg_flow_predecessors(&flow);
  Live *const on_exit = has_flow ? dfg_scratch(session, flow.count, sizeof *on_exit) : NULL;
  bool is_sound = on_exit != NULL;
  for (uint32_t i = 0; is_sound && i < flow.count; i++) {
    walk.live = live_on_entry(&flow, on_exit, block_at(&flow, i));
    is_sound = walk_block(&walk, block_at(&flow, i));
    on_exit[flow.order[i]] = walk.live;
  }
  if (walk.has_copied)
    remove_originals(&walk, &flow);
  dfg_free_scratch(session, on_exit);
  dfg_flow_release(&flow);
  return is_sound;
}

bool dfg_recompute_flags(DfgFunction *function) { return walk_function(function, REPAIR); }

bool dfg_verify_flags(DfgFunction *function) { return walk_function(function, VERIFY); }
