// Propagates the constraints until nothing changes.
#include "patterns/infer/types/solver.h"

static void apply_cast(void *context, const Node *node, uint32_t result, const Term *type) {
  Solver *const solver = context;
  Constraint *const cast = add_narrowing(solver, node, result, type->types, BECAUSE_CAST, type);
  cast->is_untraced = !is_tracing(solver);
  propagate_now(solver, cast);
}

void solver_init(Solver *solver, Reader *reader, const TreePool *pool) {
  *solver = (Solver){reader->target, reader->reporter, reader, &reader->type_sets, pool};
  reader->cast = apply_cast;
  reader->cast_context = solver;
}

void solver_free(Solver *solver) {
  VEC_FREE(&solver->constraints);
  VEC_FREE(&solver->changes);
}

void solver_reset(Solver *solver) {
  solver_rewind(solver, (SolverMark){0});
  solver->set_register = NULL;
  solver->source = NULL;
  solver->is_tentative = false;
}

SolverMark solver_mark(const Solver *solver) {
  return (SolverMark){solver->constraints.count, solver->changes.count, solver->fragment};
}

void solver_rewind(Solver *solver, SolverMark mark) {
  assert(mark.constraint_count <= solver->constraints.count);
  solver->constraints.count = mark.constraint_count;
  solver->changes.count = mark.change_count;
  solver->fragment = mark.fragment;
}

static Slot read_slot(const Constraint *constraint, int side) {
  return constraint->slots[side] ? *constraint->slots[side] : (Slot){constraint->fixed, 0};
}

static bool record_change(Solver *solver, uint32_t index, TypePair after) {
  const Constraint *const constraint = &solver->constraints.items[index];
  const Change change = {
      index, {read_slot(constraint, 0), read_slot(constraint, 1)}, {after.first, after.second}};
  bool has_changed = false;
  VEC_PUSH(&solver->changes, change);
  for (int side = 0; side < 2; side++) {
    if (change.after[side] == change.before[side].types)
      continue;
    if (type_set_is_contradictory(solver->type_sets, change.after[side]) && !solver->fragment &&
        !solver->is_tentative)
      fail_contradiction(solver, &VEC_LAST(&solver->changes));
    if (constraint->slots[side])
      *constraint->slots[side] =
          (Slot){change.after[side], 2 * solver->changes.count + (uint32_t)side};
    has_changed |= constraint->slots[side] != NULL;
  }
  return has_changed;
}

static inline bool propagate(Solver *solver, uint32_t index) {
  Constraint *const constraint = &solver->constraints.items[index];
  const TypePair before = {read_slot(constraint, 0).types, read_slot(constraint, 1).types};
  if (before.first == constraint->idle_at.first && before.second == constraint->idle_at.second)
    return false;
  const TypePair after = type_rule_apply(solver->type_sets, constraint->rule, before);
  if (after.first != before.first || after.second != before.second)
    return record_change(solver, index, after);
  constraint->idle_at = before;
  return false;
}

bool propagate_now(Solver *solver, const Constraint *constraint) {
  assert(constraint >= solver->constraints.items && constraint <= &VEC_LAST(&solver->constraints));
  return propagate(solver, (uint32_t)(constraint - solver->constraints.items));
}

static bool propagate_range(Solver *solver, ConstraintRange range) {
  solver->reporter->current.operation_count += range.end - range.start;
  if (solver->reporter->current.operation_count > MAX_OPERATIONS)
    fail_too_large(solver->reporter);
  bool has_changed = false;
  for (uint32_t i = range.start; i < range.end; i++)
    has_changed |= propagate(solver, i);
  return has_changed;
}

static bool is_idle_bitconvert(const Solver *solver, const Node *node) {
  if (node->term->role != ROLE_BITCONVERT || node->name || node->annotations->calls.count ||
      node->child_count != 1 || !node->type_count || !node->children[0]->type_count)
    return false;
  const SetFacts *const to = type_set_facts(solver->type_sets, node_slots(node)->types);
  const SetFacts *const from =
      type_set_facts(solver->type_sets, node_slots(node->children[0])->types);
  return to->is_concrete && to->plain == from->plain;
}

// Removes each bitconvert between equal types, which no graph has, so that generic patterns match.
static bool simplify(const Solver *solver, Node **link) {
  bool has_changed = false;
  for (; is_idle_bitconvert(solver, *link); has_changed = true)
    *link = (*link)->children[0];
  for (uint32_t i = 0; i < (*link)->child_count; i++)
    has_changed |= simplify(solver, &(*link)->children[i]);
  return has_changed;
}

static bool simplify_forest(Solver *solver, Forest *forest) {
  bool has_changed = false;
  VEC_EACH (tree, &forest->trees)
    has_changed |= simplify(solver, tree);
  if (has_changed)
    gather_constraints(solver, forest);
  return has_changed;
}

static void solve(Solver *solver, Forest *forest) {
  for (bool has_changed = true; has_changed;) {
    has_changed = propagate_range(solver, forest->constraints);
    has_changed |= forest->has_bitconvert && simplify_forest(solver, forest);
    has_changed |= propagate_range(solver, forest->name_constraints);
  }
}

static Forest make_forest(Solver *solver, NodeList trees, Side side, bool stands_alone) {
  Forest forest = {.trees = trees, .side = side};
  gather_constraints(solver, &forest);
  gather_name_constraints(solver, &forest, stands_alone);
  return forest;
}

void infer_alone(Solver *solver, NodeList trees, Side side) {
  forget_names(&solver->reader->names);
  Forest forest = make_forest(solver, trees, side, true);
  solve(solver, &forest);
}

static bool join_roots(Solver *solver, NodeList sources, const Node *result) {
  const uint32_t start = solver->constraints.count;
  VEC_EACH (source, &sources)
    for (uint32_t i = 0; i < (*source)->type_count && i < result->type_count; i++)
      add_constraint(solver, RULE_SAME, BECAUSE_ROOTS, *source, result, i);
  return propagate_range(solver, (ConstraintRange){start, solver->constraints.count});
}

// A value that passes from one instruction to another only needs a register class, so any of the
// class's types will do. Takes one for the first such value.
static bool choose_a_type(Solver *solver, const Node *node) {
  for (uint32_t i = 0; i < node->child_count; i++)
    if (choose_a_type(solver, node->children[i]))
      return true;
  for (uint32_t i = 0; node->term->kind == TERM_INSTRUCTION && i < node->type_count; i++)
    if (!type_set_facts(solver->type_sets, node_slots(node)[i].types)->is_settled)
      return propagate_now(solver,
                           add_constraint(solver, RULE_CHOOSE, BECAUSE_CHOICE, node, NULL, i));
  return false;
}

static const Node *find_ambiguous(const Solver *solver, const Node *node) {
  for (uint32_t i = 0; i < node->type_count; i++)
    if (!type_set_facts(solver->type_sets, node_slots(node)[i].types)->is_settled)
      return node;
  for (uint32_t i = 0; i < node->child_count; i++) {
    const Node *const found = find_ambiguous(solver, node->children[i]);
    if (found)
      return found;
  }
  return NULL;
}

void require_settled(Solver *solver, NodeList trees) {
  VEC_EACH (tree, &trees) {
    const Node *const ambiguous = find_ambiguous(solver, *tree);
    if (ambiguous)
      fail_ambiguity(solver, *tree, ambiguous);
  }
}

static void solve_both(Solver *solver, Forest *source, Forest *result) {
  do {
    solve(solver, source);
    solve(solver, result);
  } while (result->trees.count && join_roots(solver, source->trees, result->trees.items[0]));
}

void infer_jointly(Solver *solver, Node **source, Node **result) {
  forget_names(&solver->reader->names);
  Forest matched = make_forest(solver, (NodeList){source, 1}, SOURCE, false);
  Forest made = make_forest(solver, (NodeList){result, 1}, RESULT, false);
  solve_both(solver, &matched, &made);
}

void infer_pattern(Solver *solver, NodeList sources, Node **result) {
  forget_names(&solver->reader->names);
  Forest source = make_forest(solver, sources, SOURCE, false);
  Forest built = make_forest(solver, (NodeList){result, result != NULL}, RESULT, false);
  do {
    solve_both(solver, &source, &built);
    require_settled(solver, sources);
  } while (result && choose_a_type(solver, *result));
  require_settled(solver, built.trees);
}
