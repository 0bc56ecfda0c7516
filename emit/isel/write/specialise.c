// Takes decision nodes, match programs and emit programs in the order of what their code is worth,
// as long as it fits a budget. To learn that, it sends a likely mix of nodes through the
// decision graph.
#include "emit/isel/write/specialise.h"

#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/write/frequency.h"

// About what these come to, in bytes of machine code.
enum { SWITCH_COST = 100, ROW_COST = 50, OP_COST = 70, BUILD_COST = 250 };

// The first keeps the compiler's time short. A large target gets no more than a share of the size
// of its tables.
enum { MOST_CODE = 32 << 10, TABLE_SHARE = 14 };

// With so many patterns, the budget never reaches a decision node that so few nodes come to.
enum { MANY_PATTERNS = 1024 };
static const double least_share = 1.0 / 2048;

typedef struct Part {
  PartKind kind;
  uint32_t id;
  uint32_t cost, length; // in bytes of code, and in operations, rows or switches
  uint32_t parent;       // the number of the decision node that leads to this one, or else its own
  double share;          // of all nodes, those that run it
  double worth;          // the time that its code saves, for each byte
} Part;

typedef struct Profile {
  Matcher *matcher;
  Frequencies frequencies;
  VEC(Part)
  parts; // in the order of meeting, so a decision node comes before those that it leads to
  IntMap programs;  // their numbers, from 1
  uint32_t current; // the number of the decision node at hand
  WordVec tested;   // the tests on the way to it
} Profile;

static uint32_t op_cost(uint32_t kind) {
  return kind == DF_BUILD || kind == DF_FINISH || kind == DF_TRANSFORM ? BUILD_COST : OP_COST;
}

static void measure_program(const Programs *programs, const uint32_t *word, Part *part) {
  do {
    const uint32_t *const op = programs_op(programs, *word);
    if (group_program(op))
      measure_program(programs, group_program(op), part);
    else
      part->cost += op_cost(*op);
    part->length++;
  } while (!(*word++ & DF_LAST_OP));
}

static Part *add_part(Profile *profile, PartKind kind, uint32_t id) {
  const uint32_t number = profile->parts.count;
  VEC_PUSH(&profile->parts, (Part){.kind = kind, .id = id, .parent = number});
  return &VEC_LAST(&profile->parts);
}

static void add_runs(Profile *profile, PartKind kind, uint32_t offset, double share) {
  const Programs *const programs = &profile->matcher->programs;
  if (!int_map_get(&profile->programs, key_pair(kind, offset))) {
    const WordPool *const table =
        kind == PART_MATCH ? &programs->match_programs : &programs->emit_programs;
    measure_program(programs, table->words.items + offset, add_part(profile, kind, offset));
    int_map_put(&profile->programs, key_pair(kind, offset), profile->parts.count);
  }
  profile->parts.items[int_map_get(&profile->programs, key_pair(kind, offset)) - 1].share += share;
}

// Of the nodes that meet the constraints of a match program, those that pass the rest of it.
static double passing_share(const Programs *programs, const uint32_t *word) {
  double share = 1;
  do {
    const uint32_t *const op = programs_op(programs, *word);
    if (group_program(op))
      share *= passing_share(programs, group_program(op));
    else if (*op == DF_PREDICATE || *op == DF_COMPLEX || *op == DF_REPEAT)
      share *= .4;
  } while (!(*word++ & DF_LAST_OP));
  return share;
}

// These take the share of nodes that come to a part of the graph, and return the share selected
// there.
static double profile_decision(Profile *profile, uint32_t decision, uint32_t id, double share);

static double profile_row(Profile *profile, Row row, uint32_t route, double share) {
  const Matcher *const matcher = profile->matcher;
  const Pattern *const pattern = route_pattern(matcher, route);
  const uint32_t match_program = row.words[DF_ROW_MATCH];
  share *= feature_frequency(&profile->frequencies, pattern) *
           match_frequency(&profile->frequencies, pattern, &profile->tested);
  add_runs(profile, PART_MATCH, match_program, share);
  share *= passing_share(&matcher->programs,
                         matcher->programs.match_programs.words.items + match_program);
  add_runs(profile, PART_EMIT, matcher_action(matcher, row)[DF_ACTION_EMIT], share);
  return share;
}

static double slot_frequency(const Profile *profile, const uint32_t *clause, uint32_t index) {
  const uint32_t *const slot = clause_slot(clause, index);
  return slot[1] ? key_frequency(&profile->frequencies, clause_test(clause), slot[0]) : 0;
}

static double profile_switch(Profile *profile, const uint32_t *clause, uint32_t route,
                             double share) {
  double total = 0, selected = 0;
  for (uint32_t i = 0; i < df_clause_count(*clause); i++)
    total += slot_frequency(profile, clause, i);
  share /= total > 1 ? total : 1;
  VEC_PUSH(&profile->tested, clause_test(clause));
  for (uint32_t i = 0; i < df_clause_count(*clause); i++)
    selected += profile_decision(profile, clause_slot(clause, i)[1], route + i,
                                 share * slot_frequency(profile, clause, i));
  profile->tested.count--;
  return selected;
}

static double profile_decision(Profile *profile, uint32_t decision, uint32_t id, double share) {
  if (!decision || (share < least_share && profile->matcher->set->patterns.count >= MANY_PATTERNS))
    return 0;
  const uint32_t number = profile->parts.count, outer = profile->current;
  add_part(profile, PART_DECISION, id)->share = share;
  profile->parts.items[number].parent = profile->tested.count ? outer : number;
  profile->current = number;
  uint32_t route = profile->matcher->routes.items[id];
  double left = share;
  for (const uint32_t *clause = first_clause(profile->matcher, decision); clause;
       clause = next_clause(clause)) {
    const uint32_t count = df_clause_count(*clause);
    profile->parts.items[number].cost += df_is_switch(*clause) ? SWITCH_COST : count * ROW_COST;
    profile->parts.items[number].length += df_is_switch(*clause) ? 2 : count;
    if (df_is_switch(*clause))
      left -= profile_switch(profile, clause, route, left);
    for (uint32_t i = 0; !df_is_switch(*clause) && i < count; i++)
      left -= profile_row(profile, clause_row(clause, i), route + i, left);
    route += count;
  }
  profile->current = outer;
  return share - left;
}

// Starting a part from the tables takes as long as two more operations. No decision node is worth
// more than the one that leads to it, since its code lies within that one's.
static void appraise(const Profile *profile) {
  VEC_EACH (part, &profile->parts) {
    part->worth = part->share * (part->length + 2) / part->cost;
    const double most = profile->parts.items[part->parent].worth;
    part->worth = part->worth < most ? part->worth : most;
  }
}

static int worthier_first(const void *one, const void *other) {
  const Part *const a = *(const Part *const *)one, *const b = *(const Part *const *)other;
  if (a->worth != b->worth)
    return a->worth > b->worth ? -1 : 1;
  return (a > b) - (a < b);
}

static size_t budget(const Matcher *matcher) {
  const size_t share = matcher_size(matcher) / TABLE_SHARE;
  return is_large_target(matcher) && share < MOST_CODE ? share : MOST_CODE;
}

// Spends the budget, passing over what does not fit.
static Specialisation choose(const Profile *profile) {
  const Part *const parts = profile->parts.items;
  const Part **const order = memory_zeroed(profile->parts.count + 1, sizeof *order);
  for (uint32_t i = 0; i < profile->parts.count; i++)
    order[i] = &parts[i];
  qsort(order, profile->parts.count, sizeof *order, worthier_first);
  Specialisation plan = {0};
  const size_t most = budget(profile->matcher);
  for (const Part **each = order; *each; each++) {
    const Part *const part = *each, *const parent = &parts[part->parent];
    if (plan.size + part->cost > most ||
        (parent != part && !is_specialised(&plan, PART_DECISION, parent->id)))
      continue;
    plan.size += part->cost;
    plan.counts[part->kind]++;
    int_map_put(&plan.parts, key_pair(part->kind, part->id), 1);
  }
  free(order);
  return plan;
}

Specialisation plan_specialisation(Matcher *matcher) {
  Profile profile = {.matcher = matcher};
  frequencies_start(&profile.frequencies, matcher);
  for (uint32_t opcode = 0; opcode < matcher->roots.count; opcode++)
    profile_decision(&profile, matcher->roots.items[opcode], opcode,
                     key_frequency(&profile.frequencies, test_at(DF_ON_OPCODE, 0), opcode));
  appraise(&profile);
  const Specialisation plan = choose(&profile);
  frequencies_free(&profile.frequencies);
  VEC_FREE(&profile.tested);
  VEC_FREE(&profile.parts);
  int_map_free(&profile.programs);
  return plan;
}
