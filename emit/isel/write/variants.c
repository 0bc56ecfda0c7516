// Finds the cases of a switch that are variants of each other.
#include "emit/isel/write/variants.h"

#include "emit/isel/compile/decisions/clauses.h"

#include <assert.h>

// A group has a table by key, with gaps for other types.
enum { MOST_SPREAD = 32 };

Row slot_row(const Matcher *matcher, const uint32_t *clause, uint32_t slot) {
  return clause_row(first_clause(matcher, clause_slot(clause, slot)[1]), 0);
}

static bool has_one_row(const Matcher *matcher, uint32_t decision) {
  const uint32_t *const clause = first_clause(matcher, decision);
  return !df_is_switch(*clause) && df_clause_count(*clause) == 1 && !next_clause(clause);
}

static bool run_alike(const Matcher *matcher, Row one, Row other) {
  const uint32_t *const a = matcher_action(matcher, one), *const b = matcher_action(matcher, other);
  return one.words[DF_ROW_MATCH] == other.words[DF_ROW_MATCH] &&
         a[DF_ACTION_REQUIREMENT] == b[DF_ACTION_REQUIREMENT] &&
         a[DF_ACTION_EMIT] == b[DF_ACTION_EMIT];
}

static uint32_t key_at(const uint32_t *clause, uint32_t slot) {
  return clause_slot(clause, slot)[0];
}

// The slots that may be in a group, in the order of their keys.
static WordVec list_candidates(const Matcher *matcher, const Specialisation *plan,
                               const uint32_t *clause, uint32_t route) {
  WordVec slots = {0};
  for (uint32_t slot = 0; slot < df_clause_count(*clause); slot++) {
    if (test_kind(clause_test(clause)) != DF_ON_TYPE ||
        !is_specialised(plan, PART_DECISION, route + slot) ||
        !has_one_row(matcher, clause_slot(clause, slot)[1]))
      continue;
    VEC_PUSH(&slots, slot);
    uint32_t at = slots.count - 1;
    for (; at && key_at(clause, slots.items[at - 1]) > key_at(clause, slot); at--)
      slots.items[at] = slots.items[at - 1];
    slots.items[at] = slot;
  }
  return slots;
}

WordVec group_variants(const Matcher *matcher, const Specialisation *plan, const uint32_t *clause,
                       uint32_t route) {
  WordVec leaders = {0}, slots = list_candidates(matcher, plan, clause, route);
  for (uint32_t slot = 0; slot < df_clause_count(*clause); slot++)
    VEC_PUSH(&leaders, slot);
  assert(leaders.items);
  VEC_EACH (slot, &slots)
    for (const uint32_t *first = slots.items; first != slot; first++)
      if (leaders.items[*first] == *first &&
          key_at(clause, *slot) - key_at(clause, *first) < MOST_SPREAD &&
          run_alike(matcher, slot_row(matcher, clause, *first), slot_row(matcher, clause, *slot)))
        leaders.items[*slot] = *first;
  VEC_FREE(&slots);
  return leaders;
}
