// Explains a contradiction among types. It has two sides, and the log of changes leads from
// each back to the constraint that first made it clash with the other.
#include "patterns/builder.h"

#define SAY(...) arena_format(&builder->scratch, __VA_ARGS__)

enum { MOST_LINKS = 3 };

typedef struct Cause {
  const Constraint *constraint; // null if the types came with a fragment
  const Node *node;
  TypeSet types;                       // unknown if the constraint's demand says it all
  bool assumes_legal;                  // the constraint met an unknown value
  const Constraint *links[MOST_LINKS]; // the equalities that carried the types to the clash
  uint32_t link_count;
} Cause;

typedef struct Clash {
  Builder *builder;
  const Constraint *constraint;
  Slot sides[2];
} Clash;

static bool contradicts(Builder *builder, TypeRule rule, TypePair pair) {
  const TypePair after = type_rule_apply(&builder->types, rule, pair);
  return type_set_is_contradictory(&builder->types, after.first) ||
         type_set_is_contradictory(&builder->types, after.second);
}

// Whether the clash would be there with these types on that side. RULE_CHOOSE never fails, and
// here asks what settled the side's type.
static bool clashes(const Clash *clash, int side, TypeSet types) {
  if (clash->constraint->rule == RULE_CHOOSE)
    return types == clash->sides[side].types;
  const TypePair pair = {side ? clash->sides[0].types : types,
                         side ? types : clash->sides[1].types};
  return types != UNKNOWN_TYPES && contradicts(clash->builder, clash->constraint->rule, pair);
}

static void add_link(Cause *cause, const Constraint *constraint) {
  const Constraint *const last = cause->link_count ? cause->links[cause->link_count - 1] : NULL;
  const bool repeats =
      last && last->reason == constraint->reason && last->owner == constraint->owner;
  if (constraint->reason != BECAUSE_INLINING && !repeats && cause->link_count < MOST_LINKS)
    cause->links[cause->link_count++] = constraint;
}

static Cause trace_back(const Clash *clash, int side) {
  const Inference *const inference = &clash->builder->inference;
  Cause cause = {.node = clash->constraint->nodes[side]};
  if (!clash->constraint->slots[side])
    return (Cause){.constraint = clash->constraint};
  for (Slot slot = clash->sides[side];;) {
    cause.types = slot.types;
    if (!slot.change)
      return cause;
    const Change *const change = &inference->changes.items[slot.change / 2 - 1];
    const Constraint *const constraint = &inference->constraints.items[change->constraint];
    const int own = (int)(slot.change % 2);
    if (clashes(clash, side, change->before[own].types)) {
      slot = change->before[own];
    } else if (constraint->rule <= RULE_SAME && constraint->slots[!own] &&
               clashes(clash, side, change->before[!own].types)) {
      add_link(&cause, constraint);
      cause.node = constraint->nodes[!own];
      slot = change->before[!own];
    } else {
      cause.constraint = constraint;
      cause.assumes_legal =
          constraint->rule > RULE_SAME && change->before[own].types == UNKNOWN_TYPES;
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
  VEC_EACH (constraint, &clash->builder->inference.constraints)
    if (constraint->owner == failed->owner && !constraint->slots[1] &&
        (constraint->slots[0] == failed->slots[0] || constraint->slots[0] == failed->slots[1]) &&
        contradicts(clash->builder, constraint->rule,
                    (TypePair){clash->sides[side].types, constraint->fixed}))
      return constraint;
  return NULL;
}

static const char *claim(Builder *builder, const Cause *cause) {
  return cause->types ? types_text(builder, cause->types)
                      : requirement_text(builder, cause->constraint);
}

static const char *link_text(Builder *builder, const Constraint *link) {
  return link->reason == BECAUSE_PROFILE ? SAY("'%s' passes that type on", link->owner->term->name)
                                         : reason_text(builder, link);
}

static void note_cause(Builder *builder, const char *lead, const Cause *cause) {
  const Term *const fragment = cause->constraint ? NULL : cause->node->fragment;
  if (!report_wants_notes(builder->session) || (!cause->constraint && !fragment))
    return;
  const Constraint inherited = {.reason = BECAUSE_FRAGMENT, .subject = fragment};
  const Constraint *const constraint = fragment ? &inherited : cause->constraint;
  const char *reason = reason_text(builder, constraint);
  if (cause->assumes_legal)
    reason = SAY("%s, and the register classes hold no other such type", reason);
  for (uint32_t i = cause->link_count; i--;)
    reason = SAY("%s, and %s", reason, link_text(builder, cause->links[i]));
  const Location at = reason_location(builder, constraint);
  report_note(builder->session, at == builder->last_location ? NO_LOCATION : at, "%s%s, because %s",
              lead, claim(builder, cause), reason);
}

// A rule such as "narrower than", between two values that each have their own cause.
_Noreturn static void fail_relation(const Clash *clash) {
  Builder *const builder = clash->builder;
  const Constraint *const constraint = clash->constraint;
  diagnose(
      builder, constraint->owner->place, "%s, but here they are %s and %s",
      reason_text(builder, constraint),
      types_text(builder, clash->sides[0].types ? clash->sides[0].types : builder->legal_types),
      types_text(builder, clash->sides[1].types ? clash->sides[1].types : builder->legal_types));
  for (int side = 0; side < 2; side++) {
    const Cause cause = trace_back(clash, side);
    const char *const lead = SAY("%s is ", node_text(builder, constraint->nodes[side]));
    if (clash->sides[side].types == UNKNOWN_TYPES)
      report_note(builder->session, NO_LOCATION, "%sonly known to be in some register class", lead);
    else
      note_cause(builder, lead, &cause);
  }
  abandon(builder);
}

_Noreturn static void fail_illegal(const Clash *clash, int side) {
  Builder *const builder = clash->builder;
  const Node *const node = clash->constraint->nodes[side];
  const Cause cause = {.constraint = clash->constraint};
  diagnose(builder, node->place, "%s must be %s, but no register class holds such a type",
           node_text(builder, node),
           type_set_is_contradictory(&builder->types, clash->constraint->fixed)
               ? "of an overloaded type"
               : requirement_text(builder, clash->constraint));
  note_cause(builder, "", &cause);
  abandon(builder);
}

static bool is_own_implicit(const Builder *builder, const Cause *cause) {
  return cause->constraint && cause->constraint->reason == BECAUSE_IMPLICIT &&
         builder->work.set_register &&
         builder->work.set_register->record != cause->constraint->subject->record;
}

// The subject is one cause's types, and must be the other's.
_Noreturn static void fail_clash(Builder *builder, const Constraint *constraint,
                                 const Node *subject, const Cause *is, const Cause *must) {
  const Cause *const implicit = is_own_implicit(builder, is)     ? is
                                : is_own_implicit(builder, must) ? must
                                                                 : NULL;
  if (implicit)
    diagnose(builder, subject->place, "the pattern sets %s, but Defs lists %s first",
             builder->work.set_register->name, implicit->constraint->subject->name);
  else if (constraint->reason == BECAUSE_ROOTS)
    diagnose(builder, subject->place, "%s gives %s, but what it replaces is %s",
             node_text(builder, subject), claim(builder, is), claim(builder, must));
  else
    diagnose(builder, subject->place, "%s is %s, but must be %s", node_text(builder, subject),
             claim(builder, is), claim(builder, must));
  note_cause(builder, "", is);
  note_cause(builder, "", must);
  abandon(builder);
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

void fail_contradiction(Builder *builder, const Change *change) {
  const Constraint *const constraint = &builder->inference.constraints.items[change->constraint];
  const Clash clash = {builder, constraint, {change->before[0], change->before[1]}};
  const bool has_two_values = constraint->slots[0] && constraint->slots[1];
  if (has_two_values && constraint->rule > RULE_SAME)
    fail_relation(&clash);
  const int side = has_two_values ? subject_side(&clash) : !constraint->slots[0];
  if (clash.sides[side].types == UNKNOWN_TYPES && !has_two_values)
    fail_illegal(&clash, side);
  Cause own = trace_back(&clash, side);
  Cause other = trace_back(&clash, !side);
  Constraint rule;
  if (plainer_constraint(&clash, side)) {
    rule = restate(plainer_constraint(&clash, side), constraint, side);
    fail_clash(builder, constraint, rule.nodes[0], &own, &(Cause){.constraint = &rule});
  }
  if (is_owed_to_operand(constraint, &own)) {
    rule = restate(constraint, own.links[0], own.links[0]->nodes[0] == constraint->owner);
    memmove(own.links, own.links + 1, --own.link_count * sizeof *own.links);
    fail_clash(builder, constraint, rule.nodes[0], &own, &(Cause){.constraint = &rule});
  }
  const bool is_linked = other.link_count && other.links[0]->owner == constraint->owner;
  if (has_two_values && constraint->owner && !is_linked && other.link_count < MOST_LINKS) {
    memmove(other.links + 1, other.links, other.link_count++ * sizeof *other.links);
    other.links[0] = constraint;
  }
  const bool swaps = states_identity(constraint, side);
  fail_clash(builder, constraint, constraint->nodes[side], swaps ? &other : &own,
             swaps ? &own : &other);
}

void fail_literal_range(Builder *builder, const Node *node, const ValueType *type) {
  diagnose(builder, node->place, "%lld does not fit in %s", (long long)node->term->literal,
           type->name);
  const Constraint probe = {.slots = {node_slots(node)}, .nodes = {node}, .rule = RULE_CHOOSE};
  const Cause cause = trace_back(&(Clash){builder, &probe, {*node_slots(node)}}, 0);
  note_cause(builder, "", &cause);
  abandon(builder);
}
