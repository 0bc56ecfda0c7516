// Puts constraints into words, for errors and for --trace-types.
#include "patterns/infer/types/solver.h"

#define JOIN(...) join_words(solver->reader, (const char *const[]){__VA_ARGS__, NULL})

static const char *result_number(Solver *solver, const Node *node, const Slot *slot) {
  return numbered_word(solver->reader, "result ", slot - node_slots(node) + 1);
}

const char *result_text(Solver *solver, const Node *node, const Slot *slot) {
  const char *const text = node_text(solver->reader, node);
  return node->type_count > 1 ? JOIN(text, ", ", result_number(solver, node, slot)) : text;
}

const char *types_text(Solver *solver, TypeSet types) {
  return type_set_text(solver->type_sets, types);
}

const char *requirement_text(Solver *solver, const Constraint *constraint) {
  const TypeRuleInfo *const rule = &type_rules[constraint->rule];
  return rule->test ? rule->wording : JOIN(rule->wording, types_text(solver, constraint->fixed));
}

// What one side of the constraint is to its owner.
static const char *position_text(Solver *solver, const Constraint *constraint, int side) {
  const Node *const owner = constraint->owner;
  const bool is_call = owner->child_count && owner->children[0]->term->kind == TERM_INTRINSIC;
  if (constraint->nodes[side] == owner)
    return owner->type_count == 1 ? "the result"
                                  : result_number(solver, owner, constraint->slots[side]);
  uint32_t position = 0;
  while (position < owner->child_count && owner->children[position] != constraint->nodes[side])
    position++;
  return owner->child_count == 1 ? "the operand"
                                 : numbered_word(solver->reader, "operand ", position + !is_call);
}

static const char *requirement_reason(Solver *solver, const Constraint *constraint,
                                      const char *owner) {
  const int side = !constraint->slots[0];
  const bool is_result = constraint->nodes[side] == constraint->owner;
  const bool is_only =
      (is_result ? constraint->owner->type_count : constraint->owner->child_count) == 1;
  return JOIN(owner, " ", is_result ? "gives" : "takes", " ", requirement_text(solver, constraint),
              is_only ? "" : " as ", is_only ? "" : position_text(solver, constraint, side));
}

static const char *profile_reason(Solver *solver, const Constraint *constraint) {
  const Node *const owner = constraint->owner;
  const bool has_named_fragment = owner->fragment && !record_is_anonymous(owner->fragment->record);
  const char *const name =
      has_named_fragment ? JOIN("'", owner->term->name, "' (in '", owner->fragment->name, "')")
                         : JOIN("'", owner->term->name, "'");
  if (!constraint->slots[0] || !constraint->slots[1])
    return requirement_reason(solver, constraint, name);
  return JOIN(position_text(solver, constraint, 0), " of ", name, " ",
              type_rules[constraint->rule].wording, " ", position_text(solver, constraint, 1));
}

static const char *leaf_reason(Solver *solver, const Constraint *constraint) {
  const Term *const term = constraint->subject;
  const char *const types = types_text(solver, constraint->fixed);
  if (constraint->fixed != term->types ||
      (term->kind == TERM_VALUE_TYPE && !constraint->nodes[0]->name))
    return JOIN("'", term->name, "' without a :$name stands for the ",
                term->kind == TERM_VALUE_TYPE ? "type" : "class", " itself, not for a value");
  switch (term->kind) {
  case TERM_REGISTER_CLASS:
  case TERM_POINTER_CLASS:
    return JOIN("register class '", term->name, "' holds ", types);
  case TERM_REGISTER:
    return JOIN("the classes of register '", term->name, "' hold ", types);
  case TERM_VALUE_TYPE:
    return JOIN("it is written ", term->name, ":$",
                spelling_of(solver->target->schema, constraint->nodes[0]->name));
  case TERM_COMPLEX:
    return JOIN(term_nonterminal(term) ? "nonterminal '" : "complex pattern '", term->name,
                "' matches ", types);
  case TERM_GOAL:
    return JOIN("nonterminal '", term->name, "' is ", types);
  case TERM_CONDITION:
    return JOIN("'", term->name, "' is a condition code, not a value");
  case TERM_SUBREGISTER_INDEX:
    return JOIN("'", term->name, "' is a sub-register index");
  default:
    return JOIN("operand '", term->name, "' is ", types);
  }
}

const char *reason_text(Solver *solver, const Constraint *constraint) {
  switch (constraint->reason) {
  case BECAUSE_CAST:
    return JOIN("'", node_head(solver->reader, constraint->nodes[0]), "' is cast to ",
                constraint->subject->name);
  case BECAUSE_LEAF:
    return leaf_reason(solver, constraint);
  case BECAUSE_LITERAL:
    return "a constant is an integer";
  case BECAUSE_PROFILE:
    return profile_reason(solver, constraint);
  case BECAUSE_INTRINSIC:
    return requirement_reason(solver, constraint, JOIN("'", constraint->subject->name, "'"));
  case BECAUSE_OPERAND:
    return JOIN("'", constraint->owner->term->name, "' ",
                constraint->nodes[0] == constraint->owner ? "gives" : "takes", " ",
                constraint->operand_class->name, ":$",
                spelling_of(solver->target->schema, constraint->operand));
  case BECAUSE_IMPLICIT:
    return JOIN("the first of the Defs of '", constraint->owner->term->name, "' is ",
                constraint->subject->name, ", which counts as its last result");
  case BECAUSE_DESTINATION:
    return JOIN("the pattern sets ", constraint->subject->name, ":$",
                spelling_of(solver->target->schema, constraint->operand));
  case BECAUSE_INSERTION:
    return "INSERT_SUBREG gives the type of its first operand";
  case BECAUSE_NAME:
    return JOIN("each $", spelling_of(solver->target->schema, constraint->nodes[0]->name),
                " is the same value");
  case BECAUSE_ROOTS:
    return "the result replaces the source";
  case BECAUSE_FRAGMENT:
    return JOIN("fragment '", constraint->subject->name, "' makes it so");
  case BECAUSE_INLINING:
    return JOIN("a cast on '", node_head(solver->reader, constraint->nodes[1]), "' carries over");
  default:
    return "nothing decides, so the first type that fits is taken";
  }
}

Location reason_location(Solver *solver, const Constraint *constraint) {
  if (constraint->owner && constraint->reason != BECAUSE_INTRINSIC)
    return record_location(constraint->owner->term->record);
  const Term *const subject = constraint->subject;
  if (subject && subject->kind != TERM_VALUE_TYPE && subject->kind != TERM_CONDITION)
    return record_location(subject->record);
  return locate(solver->reporter, constraint->nodes[0]->place).begin;
}
