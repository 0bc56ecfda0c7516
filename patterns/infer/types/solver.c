// Sweeps the constraints of inference until nothing changes.
#include "patterns/builder.h"

static Slot read_slot(const Constraint *constraint, int side) {
  return constraint->slots[side] ? *constraint->slots[side] : (Slot){constraint->fixed, 0};
}

static bool record_change(Builder *builder, uint32_t index, TypePair after) {
  Inference *const inference = &builder->inference;
  const Constraint *const constraint = &inference->constraints.items[index];
  const Change change = {
      index, {read_slot(constraint, 0), read_slot(constraint, 1)}, {after.first, after.second}};
  bool has_changed = false;
  VEC_PUSH(&inference->changes, change);
  for (int side = 0; side < 2; side++) {
    if (change.after[side] == change.before[side].types)
      continue;
    if (type_set_is_contradictory(&builder->types, change.after[side]) && !builder->work.fragment)
      fail_contradiction(builder, &VEC_LAST(&inference->changes));
    if (constraint->slots[side])
      *constraint->slots[side] =
          (Slot){change.after[side], 2 * inference->changes.count + (uint32_t)side};
    has_changed |= constraint->slots[side] != NULL;
  }
  return has_changed;
}

static inline bool propagate(Builder *builder, uint32_t index) {
  Constraint *const constraint = &builder->inference.constraints.items[index];
  const TypePair before = {read_slot(constraint, 0).types, read_slot(constraint, 1).types};
  if (before.first == constraint->idle_at.first && before.second == constraint->idle_at.second)
    return false;
  const TypePair after = type_rule_apply(&builder->types, constraint->rule, before);
  if (after.first != before.first || after.second != before.second)
    return record_change(builder, index, after);
  constraint->idle_at = before;
  return false;
}

bool propagate_now(Builder *builder, const Constraint *constraint) {
  return propagate(builder, (uint32_t)(constraint - builder->inference.constraints.items));
}

static bool propagate_range(Builder *builder, ConstraintRange range) {
  builder->work.operation_count += range.end - range.start;
  if (builder->work.operation_count > MAX_OPERATIONS)
    fail_too_large(builder);
  bool has_changed = false;
  for (uint32_t i = range.start; i < range.end; i++)
    has_changed |= propagate(builder, i);
  return has_changed;
}

static bool is_idle_bitconvert(const Builder *builder, const Node *node) {
  if (node->term->role != ROLE_BITCONVERT || node->name || node->annotations->calls.count ||
      node->child_count != 1 || !node->type_count || !node->children[0]->type_count)
    return false;
  const SetFacts *const to = type_set_facts(&builder->types, node_slots(node)->types);
  const SetFacts *const from =
      type_set_facts(&builder->types, node_slots(node->children[0])->types);
  return to->is_concrete && to->plain == from->plain;
}

// Removes each bitconvert between equal types, which no graph has, so that generic patterns match.
static bool simplify(const Builder *builder, Node **link) {
  bool has_changed = false;
  for (; is_idle_bitconvert(builder, *link); has_changed = true)
    *link = (*link)->children[0];
  for (uint32_t i = 0; i < (*link)->child_count; i++)
    has_changed |= simplify(builder, &(*link)->children[i]);
  return has_changed;
}

static bool simplify_forest(Builder *builder, Forest *forest) {
  bool has_changed = false;
  VEC_EACH (tree, &forest->trees)
    has_changed |= simplify(builder, tree);
  if (has_changed)
    gather_constraints(builder, forest);
  return has_changed;
}

static void solve(Builder *builder, Forest *forest) {
  for (bool has_changed = true; has_changed;) {
    has_changed = propagate_range(builder, forest->constraints);
    has_changed |= forest->has_bitconvert && simplify_forest(builder, forest);
    has_changed |= propagate_range(builder, forest->name_constraints);
  }
}

static Forest make_forest(Builder *builder, NodeList trees, Side side, bool stands_alone) {
  Forest forest = {.trees = trees, .side = side};
  gather_constraints(builder, &forest);
  gather_name_constraints(builder, &forest, stands_alone);
  return forest;
}

void infer_alone(Builder *builder, NodeList trees, Side side) {
  forget_names(builder);
  Forest forest = make_forest(builder, trees, side, true);
  solve(builder, &forest);
}

static bool join_roots(Builder *builder, NodeList sources, const Node *result) {
  const uint32_t start = builder->inference.constraints.count;
  VEC_EACH (source, &sources)
    for (uint32_t i = 0; i < (*source)->type_count && i < result->type_count; i++)
      add_constraint(builder, RULE_SAME, BECAUSE_ROOTS, *source, result, i);
  return propagate_range(builder, (ConstraintRange){start, builder->inference.constraints.count});
}

// A value that passes from one instruction to another only needs a register class, so any of the
// class's types will do. Takes one for the first such value.
static bool choose_a_type(Builder *builder, const Node *node) {
  for (uint32_t i = 0; i < node->child_count; i++)
    if (choose_a_type(builder, node->children[i]))
      return true;
  for (uint32_t i = 0; node->term->kind == TERM_INSTRUCTION && i < node->type_count; i++)
    if (!type_set_facts(&builder->types, node_slots(node)[i].types)->is_settled)
      return propagate_now(builder,
                           add_constraint(builder, RULE_CHOOSE, BECAUSE_CHOICE, node, NULL, i));
  return false;
}

static const Node *find_ambiguous(const Builder *builder, const Node *node) {
  for (uint32_t i = 0; i < node->type_count; i++)
    if (!type_set_facts(&builder->types, node_slots(node)[i].types)->is_settled)
      return node;
  for (uint32_t i = 0; i < node->child_count; i++) {
    const Node *const found = find_ambiguous(builder, node->children[i]);
    if (found)
      return found;
  }
  return NULL;
}

void require_settled(Builder *builder, NodeList trees) {
  VEC_EACH (tree, &trees) {
    const Node *const ambiguous = find_ambiguous(builder, *tree);
    if (ambiguous)
      fail_ambiguity(builder, *tree, ambiguous);
  }
}

void infer_pattern(Builder *builder, NodeList sources, Node **result) {
  forget_names(builder);
  Forest source = make_forest(builder, sources, SOURCE, false);
  Forest built = make_forest(builder, (NodeList){result, result != NULL}, RESULT, false);
  do {
    do {
      solve(builder, &source);
      solve(builder, &built);
    } while (result && join_roots(builder, sources, *result));
    require_settled(builder, sources);
  } while (result && choose_a_type(builder, *result));
  require_settled(builder, built.trees);
}
