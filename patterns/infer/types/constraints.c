// Lists the constraints that a tree calls for. Their order is llvm-tblgen's, and
// matters: a rule that meets an unknown value assumes a legal type, and iPTR gives way to a single
// integer.
#include "patterns/infer/types/solver.h"

// One result of a node; with a null node, fixed types.
typedef struct End {
  const Node *node;
  uint32_t result;
} End;

static Slot *slot_at(Solver *solver, End end) {
  if (end.node && end.result >= end.node->type_count)
    fail_at(solver->reporter, end.node->place, "'%s' has no value, so it cannot be an operand",
            node_text(solver->reader, end.node));
  return end.node ? &node_slots(end.node)[end.result] : NULL;
}

static Constraint *push_constraint(Solver *solver, TypeRule rule, Reason reason, End first,
                                   End second) {
  VEC_RESERVE(&solver->constraints, 1);
  Constraint *const constraint = &solver->constraints.items[solver->constraints.count++];
  *constraint = (Constraint){.slots = {slot_at(solver, first), slot_at(solver, second)},
                             .nodes = {first.node, second.node},
                             .idle_at = {UINT32_MAX, UINT32_MAX},
                             .rule = (uint8_t)rule,
                             .reason = (uint8_t)reason};
  return constraint;
}

Constraint *add_constraint(Solver *solver, TypeRule rule, Reason reason, const Node *first,
                           const Node *second, uint32_t result) {
  return push_constraint(solver, rule, reason, (End){first, result}, (End){second, result});
}

static Constraint *narrow(Solver *solver, End end, TypeSet types, Reason reason,
                          const Term *subject) {
  Constraint *const constraint = push_constraint(solver, RULE_NARROW, reason, end, (End){0});
  constraint->fixed = types;
  constraint->subject = subject;
  return constraint;
}

Constraint *add_narrowing(Solver *solver, const Node *node, uint32_t result, TypeSet types,
                          Reason reason, const Term *subject) {
  return narrow(solver, (End){node, result}, types, reason, subject);
}

static void gather(Solver *solver, Forest *forest, const Node *node);

static void gather_children(Solver *solver, Forest *forest, const Node *node) {
  for (uint32_t i = 0; i < node->child_count; i++)
    gather(solver, forest, node->children[i]);
}

static void gather_leaf(Solver *solver, const Node *leaf) {
  const TypeSet types = leaf->name ? leaf->term->types : leaf->term->unnamed_types;
  if (leaf->term->kind == TERM_LITERAL)
    add_constraint(solver, RULE_INTEGER, BECAUSE_LITERAL, leaf, NULL, 0);
  else if (types != UNKNOWN_TYPES)
    narrow(solver, (End){leaf, 0}, types, BECAUSE_LEAF, leaf->term);
}

static void narrow_by_intrinsic(Solver *solver, const Node *call, End end, TypeId type) {
  const TypeSet types = allowed_by_type(&solver->reader->types, type);
  narrow(solver, end, types, BECAUSE_INTRINSIC, call->children[0]->term)->owner = call;
}

static void gather_intrinsic(Solver *solver, Forest *forest, const Node *call) {
  const Intrinsic *const intrinsic = call->children[0]->term->intrinsic;
  for (uint32_t i = 0; i < intrinsic->result_count && i < call->type_count; i++)
    narrow_by_intrinsic(solver, call, (End){call, i}, intrinsic->types.items[i]);
  node_slots(call->children[0])->types = solver->target->pointer_type;
  for (uint32_t i = 1; i < call->child_count; i++) {
    gather(solver, forest, call->children[i]);
    narrow_by_intrinsic(solver, call, (End){call->children[i], 0},
                        intrinsic->types.items[intrinsic->result_count + i - 1]);
  }
}

static End end_at(Solver *solver, const Node *node, int32_t position) {
  if (position == FIXED_TYPES)
    return (End){0};
  if (position < node->type_count)
    return (End){node, (uint32_t)position};
  if (position - node->type_count >= node->child_count)
    fail_at(solver->reporter, node->place, "'%s' takes at least %d operand%s, not %u",
            node->term->name, position - node->type_count + 1,
            plural((uint32_t)(position - node->type_count + 1)), node->child_count);
  return (End){node->children[position - node->type_count], 0};
}

static void gather_profile(Solver *solver, const Node *node, const TypeConstraint *declared) {
  End first = end_at(solver, node, declared->positions[0]);
  TypeSet fixed = declared->types;
  if (first.node && type_rules[declared->rule].first_names_type) {
    // A fragment may leave the type to its user.
    if (solver->fragment && is_formal(first.node))
      return;
    if (first.node->term->kind != TERM_VALUE_TYPE)
      fail_at(solver->reporter, first.node->place, "'%s' takes a type here, such as i8",
              node->term->name);
    fixed = first.node->term->types;
    first = (End){0};
  }
  Constraint *const constraint = push_constraint(solver, declared->rule, BECAUSE_PROFILE, first,
                                                 end_at(solver, node, declared->positions[1]));
  constraint->fixed = fixed;
  constraint->owner = node;
}

static void gather_node(Solver *solver, Forest *forest, const Node *node) {
  if (node->child_count && node->children[0]->term->kind == TERM_INTRINSIC) {
    gather_intrinsic(solver, forest, node);
    return;
  }
  forest->has_bitconvert |= node->term->role == ROLE_BITCONVERT;
  gather_children(solver, forest, node);
  VEC_EACH (declared, &node->term->node->constraints)
    gather_profile(solver, node, declared);
}

static void narrow_by_operand(Solver *solver, const Node *owner, End end, const OperandClass *class,
                              Symbol name) {
  if (class->types == UNKNOWN_TYPES)
    return;
  Constraint *const constraint = narrow(solver, end, class->types, BECAUSE_OPERAND, NULL);
  constraint->owner = owner;
  constraint->operand_class = class;
  constraint->operand = name;
}

static void gather_inputs(Solver *solver, const Node *node) {
  const Signature *const signature = node->term->instruction->signature;
  uint32_t next = 0;
  for (uint32_t i = node->term->inferred->result_count; i < signature->operands.count; i++) {
    const Operand *const operand = &signature->operands.items[i];
    const Node *const first = next < node->child_count ? node->children[next] : NULL;
    const uint32_t count =
        children_for(signature, i, first ? first->term : NULL, first && first->is_leaf);
    if (next + count > node->child_count)
      fail_operand_count(solver->reader, node, operand, next);
    for (uint32_t part = 0; part < count; part++)
      narrow_by_operand(solver, node, (End){node->children[next++], 0},
                        count == 1 ? operand->class : operand->class->parts.items[part],
                        operand->name);
  }
  if (next < node->child_count && !signature->is_variadic)
    fail_operand_count(solver->reader, node, NULL, next);
}

static void check_register_sequence(Solver *solver, const Node *node) {
  if (node->child_count < 3 || node->child_count % 2 == 0)
    fail_at(solver->reporter, node->place,
            "REG_SEQUENCE takes a register class, then pairs of a value and a sub-register index");
  if (!target_class(solver->target, node->children[0]->term->record))
    fail_at(solver->reporter, node->children[0]->place,
            "REG_SEQUENCE takes a register class first");
  for (uint32_t i = 2; i < node->child_count; i += 2)
    if (node->children[i]->term->kind != TERM_SUBREGISTER_INDEX)
      fail_at(solver->reporter, node->children[i]->place,
              "REG_SEQUENCE takes a sub-register index here");
}

static void gather_instruction(Solver *solver, Forest *forest, const Node *node) {
  const Signature *const signature = node->term->instruction->signature;
  uint32_t result = 0;
  for (; result < node->term->inferred->result_count && result < signature->out_count; result++)
    if (result < node->type_count)
      narrow_by_operand(solver, node, (End){node, result}, signature->operands.items[result].class,
                        signature->operands.items[result].name);
  const Term *const implicit = implicit_result(solver->reader, node->term);
  if (implicit && result < node->type_count)
    narrow(solver, (End){node, result}, implicit->types, BECAUSE_IMPLICIT, implicit)->owner = node;
  if (node->term->role == ROLE_INSERT_SUBREG && node->child_count)
    add_constraint(solver, RULE_SAME, BECAUSE_INSERTION, node, node->children[0], 0)->owner = node;
  else if (node->term->role == ROLE_REG_SEQUENCE && !solver->fragment)
    check_register_sequence(solver, node);
  gather_inputs(solver, node);
  gather_children(solver, forest, node);
}

// A rule does not know the instruction that gets its literals, so only a cast gives them a type.
// The same goes for a literal that tests what a rule gives.
static void gather_yields(Solver *solver, Forest *forest, const Node *goal) {
  for (uint32_t i = 0; i < goal->child_count; i++) {
    const Node *const child = goal->children[i];
    if (child->term->kind != TERM_LITERAL || node_slots(child)->types != UNKNOWN_TYPES)
      gather(solver, forest, child);
  }
}

static void gather(Solver *solver, Forest *forest, const Node *node) {
  if (node->is_leaf) {
    gather_leaf(solver, node);
    return;
  }
  enter_level(solver->reporter);
  const Term *const term = node->term;
  if (term->kind == TERM_NODE) {
    gather_node(solver, forest, node);
  } else if (term->kind == TERM_INSTRUCTION) {
    gather_instruction(solver, forest, node);
  } else {
    // An untyped complex pattern with operands leaves its type to a cast.
    if ((term->kind == TERM_COMPLEX || term->kind == TERM_GOAL) &&
        term->types != solver->target->untyped_type)
      narrow(solver, (End){node, 0}, term->types, BECAUSE_LEAF, term);
    (term->kind == TERM_GOAL || term_nonterminal(term) ? gather_yields
                                                       : gather_children)(solver, forest, node);
  }
  solver->reporter->current.node_count += node->child_count;
  leave_level(solver->reporter);
}

void gather_constraints(Solver *solver, Forest *forest) {
  forest->has_bitconvert = false;
  forest->constraints.start = solver->constraints.count;
  VEC_EACH (tree, &forest->trees)
    gather(solver, forest, *tree);
  forest->constraints.end = solver->constraints.count;
}
