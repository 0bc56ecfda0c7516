// Explains a contradiction among types. It has two sides, and the log of changes leads from
// each back to the constraint that first made it clash with the other.
#include "patterns/infer/types/solver.h"

#define SAY(...) arena_format(&solver->reporter->scratch, __VA_ARGS__)

enum { MOST_LINKS = 3 };

typedef struct Cause {
  const Constraint *constraint; // null if the types came with a fragment
  const Node *node;
  TypeSet types;                       // unknown if the constraint's wording says it all
  bool assumes_legal;                  // the constraint met an unknown value
  const Constraint *links[MOST_LINKS]; // the equalities that carried the types to the clash
  uint32_t link_count;
} Cause;

typedef struct Clash {
  Solver *solver;
  const Constraint *constraint;
  Slot sides[2];
} Clash;

static bool contradicts(Solver *solver, TypeRule rule, TypePair pair) {
  const TypePair after = type_rule_apply(solver->type_sets, rule, pair);
  return type_set_is_contradictory(solver->type_sets, after.first) ||
         type_set_is_contradictory(solver->type_sets, after.second);
}

// Whether the clash would be there with these types on that side. RULE_CHOOSE never fails, and
// here asks what settled the side's type.
static bool clashes(const Clash *clash, int side, TypeSet types) {
  if (clash->constraint->rule == RULE_CHOOSE)
    return types == clash->sides[side].types;
  const TypePair pair = {side ? clash->sides[0].types : types,
                         side ? types : clash->sides[1].types};
  return types != UNKNOWN_TYPES && contradicts(clash->solver, clash->constraint->rule, pair);
}

static void add_link(Cause *cause, const Constraint *constraint) {
  const Constraint *const last = cause->link_count ? cause->links[cause->link_count - 1] : NULL;
  const bool repeats =
      last && last->reason == constraint->reason && last->owner == constraint->owner;
  if (constraint->reason != BECAUSE_INLINING && !repeats && cause->link_count < MOST_LINKS)
    cause->links[cause->link_count++] = constraint;
}

static Cause trace_back(const Clash *clash, int side) {
  const Solver *const solver = clash->solver;
  Cause cause = {.node = clash->constraint->nodes[side]};
  if (!clash->constraint->slots[side])
    return (Cause){.constraint = clash->constraint};
  for (Slot slot = clash->sides[side];;) {
    cause.types = slot.types;
    if (!slot.change)
      return cause;
    assert(slot.change / 2 <= solver->changes.count);
    const Change *const change = &solver->changes.items[slot.change / 2 - 1];
    const Constraint *const constraint = &solver->constraints.items[change->constraint];
    const int own = (int)(slot.change % 2);
    if (clashes(clash, side, change->before[own].types)) {
      slot = change->before[own];
    } else if (type_rule_equates(constraint->rule) && constraint->slots[!own] &&
               clashes(clash, side, change->before[!own].types)) {
      add_link(&cause, constraint);
      cause.node = constraint->nodes[!own];
      slot = change->before[!own];
    } else {
      cause.constraint = constraint;
      cause.assumes_legal =
          !type_rule_equates(constraint->rule) && change->before[own].types == UNKNOWN_TYPES;
      return cause;
    }
  }
}

// `add` of an i32 and an f32 first fails as two types that differ, but it is more to the point
// that `add` takes integers. Finds such a rule of the same node, which that side breaks alone.
static const Constraint *plainer_constraint(const Clash *clash, int side) {
  const Constraint *const failed = clash->constraint;
  if (failed->reason != BECAUSE_PROFILE || failed->rule != RULE_SAME)
    return NULL;
  VEC_EACH (constraint, &clash->solver->constraints)
    if (constraint->owner == failed->owner && !constraint->slots[1] &&
        (constraint->slots[0] == failed->slots[0] || constraint->slots[0] == failed->slots[1]) &&
        contradicts(clash->solver, constraint->rule,
                    (TypePair){clash->sides[side].types, constraint->fixed}))
      return constraint;
  return NULL;
}

static const char *cause_text(Solver *solver, const Cause *cause) {
  return cause->types ? types_text(solver, cause->types)
                      : requirement_text(solver, cause->constraint);
}

static const char *link_text(Solver *solver, const Constraint *link) {
  return link->reason == BECAUSE_PROFILE ? SAY("'%s' passes that type on", link->owner->term->name)
                                         : reason_text(solver, link);
}

static void note_cause(Solver *solver, const char *lead, const Cause *cause) {
  const Term *const fragment = cause->constraint ? NULL : cause->node->fragment;
  if (!report_wants_notes(solver->reporter->session) || (!cause->constraint && !fragment))
    return;
  const Constraint inherited = {.reason = BECAUSE_FRAGMENT, .subject = fragment};
  const Constraint *const constraint = fragment ? &inherited : cause->constraint;
  const char *reason = reason_text(solver, constraint);
  if (cause->assumes_legal)
    reason = SAY("%s, and the register classes hold no other such type", reason);
  for (uint32_t i = cause->link_count; i--;)
    reason = SAY("%s, and %s", reason, link_text(solver, cause->links[i]));
  const Location at = reason_location(solver, constraint);
  report_note(solver->reporter->session, at == solver->reporter->last_location ? NO_LOCATION : at,
              "%s%s, because %s", lead, cause_text(solver, cause), reason);
}

// A rule such as "narrower than", between two values that each have their own cause.
_Noreturn static void fail_relation(const Clash *clash) {
  Solver *const solver = clash->solver;
  const Constraint *const constraint = clash->constraint;
  diagnose(solver->reporter, constraint->owner->place, "%s, but here they are %s and %s",
           reason_text(solver, constraint),
           types_text(solver,
                      clash->sides[0].types ? clash->sides[0].types : solver->target->legal_types),
           types_text(solver,
                      clash->sides[1].types ? clash->sides[1].types : solver->target->legal_types));
  for (int side = 0; side < 2; side++) {
    const Cause cause = trace_back(clash, side);
    const char *const lead = SAY("%s is ", node_text(solver->reader, constraint->nodes[side]));
    if (clash->sides[side].types == UNKNOWN_TYPES)
      report_note(solver->reporter->session, NO_LOCATION,
                  "%sonly known to be in some register class", lead);
    else
      note_cause(solver, lead, &cause);
  }
  abandon(solver->reporter);
}

_Noreturn static void fail_illegal(const Clash *clash, int side) {
  Solver *const solver = clash->solver;
  const Node *const node = clash->constraint->nodes[side];
  const Cause cause = {.constraint = clash->constraint};
  diagnose(solver->reporter, node->place, "%s must be %s, but no register class holds such a type",
           node_text(solver->reader, node),
           type_set_is_contradictory(solver->type_sets, clash->constraint->fixed)
               ? "of an overloaded type"
               : requirement_text(solver, clash->constraint));
  note_cause(solver, "", &cause);
  abandon(solver->reporter);
}

static bool is_own_implicit(const Solver *solver, const Cause *cause) {
  return cause->constraint && cause->constraint->reason == BECAUSE_IMPLICIT &&
         solver->set_register && solver->set_register->record != cause->constraint->subject->record;
}

// The subject is one cause's types, and must be the other's.
_Noreturn static void fail_clash(Solver *solver, const Constraint *constraint, const Node *subject,
                                 const Cause *is, const Cause *must) {
  const Cause *const implicit = is_own_implicit(solver, is)     ? is
                                : is_own_implicit(solver, must) ? must
                                                                : NULL;
  if (implicit)
    diagnose(solver->reporter, subject->place, "the pattern sets %s, but Defs lists %s first",
             solver->set_register->name, implicit->constraint->subject->name);
  else if (constraint->reason == BECAUSE_ROOTS)
    diagnose(solver->reporter, subject->place, "%s gives %s, but what it replaces is %s",
             node_text(solver->reader, subject), cause_text(solver, is), cause_text(solver, must));
  else
    diagnose(solver->reporter, subject->place, "%s is %s, but must be %s",
             node_text(solver->reader, subject), cause_text(solver, is), cause_text(solver, must));
  note_cause(solver, "", is);
  note_cause(solver, "", must);
  abandon(solver->reporter);
}

// Of two values that must be the same, the one to point at.
static int subject_side(const Clash *clash) {
  const Constraint *const constraint = clash->constraint;
  if (constraint->rule == RULE_NARROW)
    return 0;
  if (plainer_constraint(clash, 0) || plainer_constraint(clash, 1))
    return plainer_constraint(clash, 1) != NULL;
  return constraint->nodes[1] != constraint->owner;
}

// A node's rule about one of its values, as the rule that it implies for an equal one.
static Constraint restate(const Constraint *rule, const Constraint *equality, int side) {
  Constraint restated = *rule;
  restated.nodes[0] = equality->nodes[side];
  restated.slots[0] = equality->slots[side];
  return restated;
}

// If a node's result breaks a rule only as the equal of an operand, the operand is at fault.
static bool is_owed_to_operand(const Constraint *constraint, const Cause *cause) {
  return constraint->reason == BECAUSE_PROFILE && constraint->nodes[0] == constraint->owner &&
         !constraint->slots[1] && cause->link_count && cause->links[0]->owner == constraint->owner;
}

// A leaf is what it was written as, an instruction what it gives, and a name in a result what the
// source made it, whatever was asked of them before.
static bool states_identity(const Constraint *constraint, int side) {
  return constraint->reason == BECAUSE_LEAF || constraint->reason == BECAUSE_LITERAL ||
         (constraint->reason == BECAUSE_NAME && constraint->rule == RULE_NARROW) ||
         (constraint->reason == BECAUSE_OPERAND && constraint->owner == constraint->nodes[side]);
}

void fail_contradiction(Solver *solver, const Change *change) {
  const Constraint *const constraint = &solver->constraints.items[change->constraint];
  const Clash clash = {solver, constraint, {change->before[0], change->before[1]}};
  const bool has_two_values = constraint->slots[0] && constraint->slots[1];
  if (has_two_values && !type_rule_equates(constraint->rule))
    fail_relation(&clash);
  const int side = has_two_values ? subject_side(&clash) : !constraint->slots[0];
  if (clash.sides[side].types == UNKNOWN_TYPES && !has_two_values)
    fail_illegal(&clash, side);
  Cause own = trace_back(&clash, side);
  Cause other = trace_back(&clash, !side);
  Constraint rule;
  if (plainer_constraint(&clash, side)) {
    rule = restate(plainer_constraint(&clash, side), constraint, side);
    fail_clash(solver, constraint, rule.nodes[0], &own, &(Cause){.constraint = &rule});
  }
  if (is_owed_to_operand(constraint, &own)) {
    rule = restate(constraint, own.links[0], own.links[0]->nodes[0] == constraint->owner);
    memmove(own.links, own.links + 1, --own.link_count * sizeof *own.links);
    fail_clash(solver, constraint, rule.nodes[0], &own, &(Cause){.constraint = &rule});
  }
  const bool is_linked = other.link_count && other.links[0]->owner == constraint->owner;
  if (has_two_values && constraint->owner && !is_linked && other.link_count < MOST_LINKS) {
    memmove(other.links + 1, other.links, other.link_count++ * sizeof *other.links);
    other.links[0] = constraint;
  }
  const bool swaps = states_identity(constraint, side);
  fail_clash(solver, constraint, constraint->nodes[side], swaps ? &other : &own,
             swaps ? &own : &other);
}

void fail_literal_range(Solver *solver, const Node *node, const ValueType *type) {
  diagnose(solver->reporter, node->place, "%lld does not fit in %s", (long long)node->term->literal,
           type->name);
  const Constraint probe = {.slots = {node_slots(node)}, .nodes = {node}, .rule = RULE_CHOOSE};
  const Cause cause = trace_back(&(Clash){solver, &probe, {*node_slots(node)}}, 0);
  note_cause(solver, "", &cause);
  abandon(solver->reporter);
}
