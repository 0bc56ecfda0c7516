// The names in a pattern. One name is one value, and a result takes its names from the source.
#include "patterns/infer/types/solver.h"
#include "support/text/spelling.h"

static void count_use(NameUse *use, Node *node, Side side) {
  if (!use->count[side]++)
    use->first[side] = node;
  use->last[side] = node;
}

static bool has_name(const Node *node, Symbol name) {
  bool found = node->name == name;
  for (uint32_t i = 0; !found && i < node->child_count; i++)
    found = has_name(node->children[i], name);
  return found;
}

// An alternative of a fragment that does not use one of the fragment's operands.
typedef struct Omission {
  const Term *fragment;
  uint32_t alternative;
  Symbol operand;
} Omission;

static Omission find_omission(Solver *solver, const Node *node, Symbol name);

static Omission omission_of_operand(Solver *solver, const Term *fragment, uint32_t position) {
  const Symbol operand = fragment->fragment->operands.items[position];
  const NodeList bodies = fragment->fragment->written.trees;
  Omission found = {0};
  for (uint32_t i = 0; !found.fragment && i < bodies.count; i++)
    found = has_name(bodies.items[i], operand) ? find_omission(solver, bodies.items[i], operand)
                                               : (Omission){fragment, i, operand};
  return found;
}

// How inlining can lose a name of a tree that is as it was written.
static Omission find_omission(Solver *solver, const Node *node, Symbol name) {
  enter_level(solver->reporter);
  Omission found = {0};
  for (uint32_t i = 0; !found.fragment && i < node->child_count; i++) {
    found = find_omission(solver, node->children[i], name);
    if (!found.fragment && node->term->kind == TERM_FRAGMENT && has_name(node->children[i], name))
      found = omission_of_operand(solver, node->term, i);
  }
  leave_level(solver->reporter);
  return found;
}

static void diagnose_omission(Solver *solver, const Node *node) {
  const Node *const source = solver->source;
  const Omission found = source ? find_omission(solver, source, node->name) : (Omission){0};
  if (!found.fragment)
    return;
  diagnose(solver->reporter, node->place,
           "the result uses $%s, but alternative %u of '%s' leaves out the operand that holds it",
           spelling_of(solver->target->schema, node->name), found.alternative + 1,
           found.fragment->name);
  report_note(solver->reporter->session, record_location(found.fragment->record),
              "that alternative does not use $%s",
              spelling_of(solver->target->schema, found.operand));
  abandon(solver->reporter);
}

// A name of the source that the result leaves unused is the likeliest to have been meant.
_Noreturn static void fail_unknown_name(Solver *solver, const Node *node) {
  diagnose_omission(solver, node);
  Buffer known = {0};
  SpellChecker checker = spell_checker_for(spelling_of(solver->target->schema, node->name));
  VEC_EACH (use, &solver->reader->names.uses)
    if (use->count[SOURCE] && known.length < 80) {
      buffer_format(&known, "%s$%s", known.length ? ", " : "",
                    spelling_of(solver->target->schema, use->name));
      if (!use->count[RESULT])
        spell_checker_consider(&checker, spelling_of(solver->target->schema, use->name));
    }
  diagnose(solver->reporter, node->place, "the result uses $%s, but the source names %s%s",
           checker.typed, known.length ? buffer_string(&known) : "nothing",
           spell_checker_hint(&checker, &solver->reporter->scratch));
  buffer_free(&known);
  abandon(solver->reporter);
}

// A bare register class as the whole result may give the source's register another type.
static bool may_change_type(const Solver *solver, const Forest *forest, const Node *node) {
  return node == forest->trees.items[0] && node->is_leaf &&
         (node->term->kind == TERM_REGISTER_CLASS ||
          is_a(solver->target->schema, node->term->record, CLASS_RegisterOperand));
}

static void gather_names(Solver *solver, const Forest *forest, Node *node, bool stands_alone) {
  if (node->name && node->type_count) {
    NameUse *const use = name_use(&solver->reader->names, node->name);
    if (forest->side == RESULT && !stands_alone) {
      if (!use->count[SOURCE])
        fail_unknown_name(solver, node);
      if (!may_change_type(solver, forest, node))
        add_constraint(solver, RULE_NARROW, BECAUSE_NAME, node, use->first[SOURCE], 0);
    }
    if (use->count[forest->side] && use->last[forest->side] != node)
      add_constraint(solver, RULE_SAME, BECAUSE_NAME, use->last[forest->side], node, 0);
    count_use(use, node, forest->side);
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    gather_names(solver, forest, node->children[i], stands_alone);
}

void gather_name_constraints(Solver *solver, Forest *forest, bool stands_alone) {
  forest->name_constraints.start = solver->constraints.count;
  VEC_EACH (tree, &forest->trees)
    gather_names(solver, forest, *tree, stands_alone);
  forest->name_constraints.end = solver->constraints.count;
}

static void count_names(Solver *solver, Node *node, Side side) {
  if (node->name) {
    NameUse *const use = name_use(&solver->reader->names, node->name);
    if (side == RESULT && !use->count[SOURCE])
      fail_unknown_name(solver, node);
    count_use(use, node, side);
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    count_names(solver, node->children[i], side);
}

static void check_used(Solver *solver, const Node *node) {
  const NameUse *const use = node->name ? name_use(&solver->reader->names, node->name) : NULL;
  if (use && use->count[SOURCE] + use->count[RESULT] == 1)
    fail_at(solver->reporter, node->place,
            "the result does not use $%s; use it, or write srcvalue here to match any value",
            spelling_of(solver->target->schema, node->name));
  for (uint32_t i = 0; i < node->child_count; i++)
    check_used(solver, node->children[i]);
}

void check_names(Solver *solver, Node *source, Node *result) {
  forget_names(&solver->reader->names);
  count_names(solver, source, SOURCE);
  count_names(solver, result, RESULT);
  check_used(solver, source);
}
