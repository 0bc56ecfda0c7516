// Takes decision nodes, match programs and emit programs in the order of what their code is worth,
// as long as it fits a budget.
#include "emit/isel/write/specialise.h"

#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/profile/use_counts.h"

// About what these come to, in bytes of machine code.
enum { SWITCH_COST = 100, ROW_COST = 50, OP_COST = 70, BUILD_COST = 250 };

// The first bounds the compiler's time. A large target gets a share of the size of its tables.
enum { USUAL_BUDGET = 96 << 10, TABLE_SHARE = 12 };

// Pruning shrinks those tables, but leaves the common patterns.
enum { PART_BUDGET = 28 << 10 };

// With so many patterns, a budget never reaches a decision node that only a few nodes come to: the
// share that so many bytes have of it.
enum { MANY_PATTERNS = 1024, LEAST_BYTES = 8 };

typedef struct Offer {
  const Part *part;
  uint32_t cost, length; // in bytes of code, and in operations, rows or switches
  double worth;          // the time that its code saves, for each byte
} Offer;

static uint32_t op_cost(uint32_t kind) {
  return kind == DF_BUILD || kind == DF_FINISH || kind == DF_TRANSFORM ? BUILD_COST : OP_COST;
}

static void measure_program(const Programs *programs, const uint32_t *word, Offer *offer) {
  do {
    const uint32_t *const op = programs_op(programs, *word);
    if (group_program(op))
      measure_program(programs, group_program(op), offer);
    else
      offer->cost += op_cost(*op);
    offer->length++;
  } while (!(*word++ & DF_LAST_OP));
}

static void measure_decision(const uint32_t *clause, Offer *offer) {
  for (; clause; clause = next_clause(clause)) {
    offer->cost += df_is_switch(*clause) ? SWITCH_COST : df_clause_count(*clause) * ROW_COST;
    offer->length += df_is_switch(*clause) ? 2 : df_clause_count(*clause);
  }
}

// Starting a part from the tables takes as long as two more operations. No decision node is worth
// more than the one that leads to it, since its code lies within that one's.
static Offer *appraise(const Matcher *matcher, const Parts *parts) {
  Offer *const offers = memory_zeroed(parts->count + 1, sizeof *offers);
  VEC_EACH (part, parts) {
    Offer *const offer = &offers[part - parts->items];
    offer->part = part;
    if (part->kind == PART_DECISION)
      measure_decision(part->words, offer);
    else
      measure_program(&matcher->programs, part->words, offer);
    offer->worth = part->share * (offer->length + 2) / offer->cost;
    const double most = offers[part->parent].worth;
    offer->worth = offer->worth < most ? offer->worth : most;
  }
  return offers;
}

static int worthier_first(const void *one, const void *other) {
  const Offer *const a = one, *const b = other;
  if (a->worth != b->worth)
    return a->worth > b->worth ? -1 : 1;
  return (a->part > b->part) - (a->part < b->part);
}

// Passes over what does not fit.
static void spend(const Matcher *matcher, const Parts *parts, Specialisation *plan) {
  Offer *const offers = appraise(matcher, parts);
  qsort(offers, parts->count, sizeof *offers, worthier_first);
  for (const Offer *offer = offers; offer->part; offer++) {
    const Part *const part = offer->part, *const parent = &parts->items[part->parent];
    if (plan->size + offer->cost > plan->budget ||
        (parent != part && !is_specialised(plan, PART_DECISION, parent->id)))
      continue;
    plan->size += offer->cost;
    VEC_PUSH(&plan->chosen[part->kind], *part);
    int_map_put(&plan->parts, key_pair(part->kind, part->id), 1);
  }
  free(offers);
}

static size_t usual_budget(const Matcher *matcher) {
  const size_t share = matcher_size(matcher) / TABLE_SHARE;
  const bool is_part = is_part_of_large_target(matcher);
  if (is_part && share < PART_BUDGET)
    return PART_BUDGET;
  return (is_part || is_large_target(matcher)) && share < USUAL_BUDGET ? share : USUAL_BUDGET;
}

bool plan_specialisation(Matcher *matcher, const CodeOptions *options, Specialisation *plan) {
  *plan = (Specialisation){.budget = options->has_budget ? options->budget : usual_budget(matcher)};
  double *const profile = options->profile ? read_profile(matcher, options->profile) : NULL;
  if (options->profile && !profile)
    return false;
  const bool has_many = matcher->set->patterns.count >= MANY_PATTERNS;
  Parts parts = estimate_traffic(matcher, profile,
                                 has_many ? (double)LEAST_BYTES / ((double)plan->budget + 1) : 0);
  spend(matcher, &parts, plan);
  VEC_FREE(&parts);
  free(profile);
  return true;
}

void specialisation_free(Specialisation *plan) {
  int_map_free(&plan->parts);
  for (unsigned kind = 0; kind < PART_KINDS; kind++)
    VEC_FREE(&plan->chosen[kind]);
}
