// Explains a contradiction among types. It has two sides, and the log of changes leads from
// each back to the step that first made it clash with the other.
#include "patterns/builder.h"

#define SAY(...) arena_format(&builder->scratch, __VA_ARGS__)

enum { MOST_LINKS = 3 };

typedef struct Cause {
  const Step *step; // null if the types came with a fragment
  const Node *node;
  TypeSet types;                 // unknown if the step's demand says it all
  bool assumes_legal;            // the step met an unknown value
  const Step *links[MOST_LINKS]; // the equalities that carried the types to the clash
  uint32_t link_count;
} Cause;

typedef struct Clash {
  Builder *builder;
  const Step *step;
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
  if (clash->step->rule == RULE_CHOOSE)
    return types == clash->sides[side].types;
  const TypePair pair = {side ? clash->sides[0].types : types,
                         side ? types : clash->sides[1].types};
  return types != UNKNOWN_TYPES && contradicts(clash->builder, clash->step->rule, pair);
}

static void add_link(Cause *cause, const Step *step) {
  const Step *const last = cause->link_count ? cause->links[cause->link_count - 1] : NULL;
  const bool repeats = last && last->reason == step->reason && last->owner == step->owner;
  if (step->reason != BECAUSE_INLINING && !repeats && cause->link_count < MOST_LINKS)
    cause->links[cause->link_count++] = step;
}

static Cause trace_back(const Clash *clash, int side) {
  const Inference *const inference = &clash->builder->inference;
  Cause cause = {.node = clash->step->nodes[side]};
  if (!clash->step->slots[side])
    return (Cause){.step = clash->step};
  for (Slot slot = clash->sides[side];;) {
    cause.types = slot.types;
    if (!slot.change)
      return cause;
    const Change *const change = &inference->changes.items[slot.change / 2 - 1];
    const Step *const step = &inference->steps.items[change->step];
    const int own = (int)(slot.change % 2);
    if (clashes(clash, side, change->before[own].types)) {
      slot = change->before[own];
    } else if (step->rule <= RULE_SAME && step->slots[!own] &&
               clashes(clash, side, change->before[!own].types)) {
      add_link(&cause, step);
      cause.node = step->nodes[!own];
      slot = change->before[!own];
    } else {
      cause.step = step;
      cause.assumes_legal = step->rule > RULE_SAME && change->before[own].types == UNKNOWN_TYPES;
      return cause;
    }
  }
}

// `add` of an i32 and an f32 first fails as two types that differ, but it is more to the point
// that `add` takes integers. Finds such a rule of the same node, which that side breaks alone.
static const Step *plainer_step(const Clash *clash, int side) {
  const Step *const failed = clash->step;
  if (failed->reason != BECAUSE_PROFILE || failed->rule != RULE_SAME)
    return NULL;
  VEC_EACH (step, &clash->builder->inference.steps)
    if (step->owner == failed->owner && !step->slots[1] &&
        (step->slots[0] == failed->slots[0] || step->slots[0] == failed->slots[1]) &&
        contradicts(clash->builder, step->rule, (TypePair){clash->sides[side].types, step->fixed}))
      return step;
  return NULL;
}

static const char *claim(Builder *builder, const Cause *cause) {
  return cause->types ? types_text(builder, cause->types) : demand_text(builder, cause->step);
}

static const char *link_text(Builder *builder, const Step *link) {
  return link->reason == BECAUSE_PROFILE ? SAY("'%s' passes that type on", link->owner->term->name)
                                         : reason_text(builder, link);
}

static void note_cause(Builder *builder, const char *lead, const Cause *cause) {
  const Term *const fragment = cause->step ? NULL : cause->node->fragment;
  if (builder->session->muted || (!cause->step && !fragment))
    return;
  const Step inherited = {.reason = BECAUSE_FRAGMENT, .subject = fragment};
  const Step *const step = fragment ? &inherited : cause->step;
  const char *reason = reason_text(builder, step);
  if (cause->assumes_legal)
    reason = SAY("%s, and the register classes hold no other such type", reason);
  for (uint32_t i = cause->link_count; i--;)
    reason = SAY("%s, and %s", reason, link_text(builder, cause->links[i]));
  const Location at = reason_location(builder, step);
  report_note(builder->session, at == builder->blamed_at ? NO_LOCATION : at, "%s%s, because %s",
              lead, claim(builder, cause), reason);
}

// A rule such as "narrower than", between two values that each have their own cause.
_Noreturn static void fail_relation(const Clash *clash) {
  Builder *const builder = clash->builder;
  const Step *const step = clash->step;
  blame(builder, step->owner->place, "%s, but here they are %s and %s", reason_text(builder, step),
        types_text(builder, clash->sides[0].types ? clash->sides[0].types : builder->legal_types),
        types_text(builder, clash->sides[1].types ? clash->sides[1].types : builder->legal_types));
  for (int side = 0; side < 2; side++) {
    const Cause cause = trace_back(clash, side);
    const char *const lead = SAY("%s is ", node_text(builder, step->nodes[side]));
    if (clash->sides[side].types == UNKNOWN_TYPES)
      report_note(builder->session, NO_LOCATION, "%sonly known to be in some register class", lead);
    else
      note_cause(builder, lead, &cause);
  }
  give_up(builder);
}

_Noreturn static void fail_illegal(const Clash *clash, int side) {
  Builder *const builder = clash->builder;
  const Node *const node = clash->step->nodes[side];
  const Cause cause = {.step = clash->step};
  blame(builder, node->place, "%s must be %s, but no register class holds such a type",
        node_text(builder, node),
        type_set_is_contradictory(&builder->types, clash->step->fixed)
            ? "of an overloaded type"
            : demand_text(builder, clash->step));
  note_cause(builder, "", &cause);
  give_up(builder);
}

static bool is_own_implicit(const Builder *builder, const Cause *cause) {
  return cause->step && cause->step->reason == BECAUSE_IMPLICIT && builder->work.set_register &&
         builder->work.set_register->record != cause->step->subject->record;
}

// The subject is one cause's types, and must be the other's.
_Noreturn static void fail_clash(Builder *builder, const Step *step, const Node *subject,
                                 const Cause *is, const Cause *must) {
  const Cause *const implicit = is_own_implicit(builder, is)     ? is
                                : is_own_implicit(builder, must) ? must
                                                                 : NULL;
  if (implicit)
    blame(builder, subject->place, "the pattern sets %s, but Defs lists %s first",
          builder->work.set_register->name, implicit->step->subject->name);
  else if (step->reason == BECAUSE_ROOTS)
    blame(builder, subject->place, "%s gives %s, but what it replaces is %s",
          node_text(builder, subject), claim(builder, is), claim(builder, must));
  else
    blame(builder, subject->place, "%s is %s, but must be %s", node_text(builder, subject),
          claim(builder, is), claim(builder, must));
  note_cause(builder, "", is);
  note_cause(builder, "", must);
  give_up(builder);
}

// Of two values that must be the same, the one to point at.
static int subject_side(const Clash *clash) {
  const Step *const step = clash->step;
  if (step->rule == RULE_NARROW)
    return 0;
  if (plainer_step(clash, 0) || plainer_step(clash, 1))
    return plainer_step(clash, 1) != NULL;
  return step->nodes[1] != step->owner;
}

// A node's rule about one of its values, as the rule that it implies for an equal one.
static Step restate(const Step *rule, const Step *equality, int side) {
  Step restated = *rule;
  restated.nodes[0] = equality->nodes[side];
  restated.slots[0] = equality->slots[side];
  return restated;
}

// If a node's result breaks a rule only as the equal of an operand, the operand is at fault.
static bool is_owed_to_operand(const Step *step, const Cause *cause) {
  return step->reason == BECAUSE_PROFILE && step->nodes[0] == step->owner && !step->slots[1] &&
         cause->link_count && cause->links[0]->owner == step->owner;
}

// A leaf is what it was written as, an instruction what it gives, and a name in a result what the
// source made it, whatever was asked of them before.
static bool states_identity(const Step *step, int side) {
  return step->reason == BECAUSE_LEAF || step->reason == BECAUSE_LITERAL ||
         (step->reason == BECAUSE_NAME && step->rule == RULE_NARROW) ||
         (step->reason == BECAUSE_OPERAND && step->owner == step->nodes[side]);
}

void fail_contradiction(Builder *builder, const Change *change) {
  const Step *const step = &builder->inference.steps.items[change->step];
  const Clash clash = {builder, step, {change->before[0], change->before[1]}};
  const bool has_two_values = step->slots[0] && step->slots[1];
  if (has_two_values && step->rule > RULE_SAME)
    fail_relation(&clash);
  const int side = has_two_values ? subject_side(&clash) : !step->slots[0];
  if (clash.sides[side].types == UNKNOWN_TYPES && !has_two_values)
    fail_illegal(&clash, side);
  Cause own = trace_back(&clash, side);
  Cause other = trace_back(&clash, !side);
  Step rule;
  if (plainer_step(&clash, side)) {
    rule = restate(plainer_step(&clash, side), step, side);
    fail_clash(builder, step, rule.nodes[0], &own, &(Cause){.step = &rule});
  }
  if (is_owed_to_operand(step, &own)) {
    rule = restate(step, own.links[0], own.links[0]->nodes[0] == step->owner);
    memmove(own.links, own.links + 1, --own.link_count * sizeof *own.links);
    fail_clash(builder, step, rule.nodes[0], &own, &(Cause){.step = &rule});
  }
  const bool is_linked = other.link_count && other.links[0]->owner == step->owner;
  if (has_two_values && step->owner && !is_linked && other.link_count < MOST_LINKS) {
    memmove(other.links + 1, other.links, other.link_count++ * sizeof *other.links);
    other.links[0] = step;
  }
  const bool swaps = states_identity(step, side);
  fail_clash(builder, step, step->nodes[side], swaps ? &other : &own, swaps ? &own : &other);
}

void fail_literal_range(Builder *builder, const Node *node, const ValueType *type) {
  blame(builder, node->place, "%lld does not fit in %s", (long long)node->term->literal,
        type->name);
  const Step probe = {.slots = {node_slots(node)}, .nodes = {node}, .rule = RULE_CHOOSE};
  const Cause cause = trace_back(&(Clash){builder, &probe, {*node_slots(node)}}, 0);
  note_cause(builder, "", &cause);
  give_up(builder);
}
