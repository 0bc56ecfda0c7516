// Sends nodes through the decision graph: a likely mix, and for each pattern of a profile those
// that it is chosen for. So the rows that such a node fails on its way count too.
#include "emit/isel/profile/traffic.h"

#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/profile/frequency.h"

// Beside a profile, the guesses get this weight and that of its patterns that have gone. They stand
// in for new patterns, and for programs unlike those that were counted.
static const double weight_of_guesses = 1.0 / 64;
static const double least_share_of_sample = 1.0 / 256;

typedef struct Traffic {
  Matcher *matcher;
  Frequencies frequencies;
  double weight, least_share; // of the nodes that are being sent
  Parts parts;
  IntMap numbers;   // of the parts, from 1
  uint32_t current; // the index of the decision node at hand
  WordVec tested;   // the tests on the way to it
} Traffic;

// Returns the part's index.
static uint32_t add_runs(Traffic *traffic, PartKind kind, uint32_t id, const uint32_t *words,
                         double share) {
  uint32_t number = int_map_get(&traffic->numbers, key_pair(kind, id));
  if (!number) {
    const bool is_inner = kind == PART_DECISION && traffic->tested.count;
    const uint32_t parent = is_inner ? traffic->current : traffic->parts.count;
    VEC_PUSH(&traffic->parts, (Part){kind, id, words, parent, NULL, 0});
    int_map_put(&traffic->numbers, key_pair(kind, id), number = traffic->parts.count);
  }
  traffic->parts.items[number - 1].share += share * traffic->weight;
  return number - 1;
}

static void add_program_runs(Traffic *traffic, PartKind kind, uint32_t offset, const Pattern *user,
                             double share) {
  const Programs *const programs = &traffic->matcher->programs;
  const WordPool *const table =
      kind == PART_MATCH ? &programs->match_programs : &programs->emit_programs;
  const uint32_t index = add_runs(traffic, kind, offset, table->words.items + offset, share);
  if (!traffic->parts.items[index].user)
    traffic->parts.items[index].user = user;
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
    else if (*op == DF_CONTEND && op[2]) // its rivals are tried too
      share *= .5;
  } while (!(*word++ & DF_LAST_OP));
  return share;
}

// These take the share of nodes that come to a part of the graph, and return the share selected
// there.
static double send_to_decision(Traffic *traffic, uint32_t decision, uint32_t id, double share);

static double send_to_row(Traffic *traffic, Row row, uint32_t route, double share) {
  const Programs *const programs = &traffic->matcher->programs;
  const Pattern *const pattern = route_pattern(traffic->matcher, route);
  const Pattern *const sample = traffic->frequencies.sample;
  const uint32_t match = row.words[DF_ROW_MATCH];
  const uint32_t emit = matcher_action(traffic->matcher, row)[DF_ACTION_EMIT];
  const uint32_t *const program = programs->match_programs.words.items + match;
  share *= feature_frequency(&traffic->frequencies, pattern) *
           match_frequency(&traffic->frequencies, pattern, &traffic->tested);
  add_program_runs(traffic, PART_MATCH, match, pattern, share);
  share *= sample ? pattern == sample : passing_share(programs, program);
  add_program_runs(traffic, PART_EMIT, emit, pattern, share);
  return share;
}

static double slot_frequency(const Traffic *traffic, const uint32_t *clause, uint32_t index) {
  const uint32_t *const slot = clause_slot(clause, index);
  return slot[1] ? key_frequency(&traffic->frequencies, clause_test(clause), slot[0]) : 0;
}

static double send_to_switch(Traffic *traffic, const uint32_t *clause, uint32_t route,
                             double share) {
  double total = 0, selected = 0;
  for (uint32_t i = 0; i < df_clause_count(*clause); i++)
    total += slot_frequency(traffic, clause, i);
  // The first switch on a type is taken to have all the types that the operation comes in.
  const bool is_complete = test_kind(clause_test(clause)) == DF_ON_TYPE && !traffic->tested.count &&
                           total > 0 && !traffic->frequencies.sample;
  share /= total > 1 || is_complete ? total : 1;
  VEC_PUSH(&traffic->tested, clause_test(clause));
  for (uint32_t i = 0; i < df_clause_count(*clause); i++)
    selected += send_to_decision(traffic, clause_slot(clause, i)[1], route + i,
                                 share * slot_frequency(traffic, clause, i));
  traffic->tested.count--;
  return selected;
}

static double send_to_decision(Traffic *traffic, uint32_t decision, uint32_t id, double share) {
  if (!decision || share < traffic->least_share)
    return 0;
  const uint32_t *clause = first_clause(traffic->matcher, decision);
  const uint32_t outer = traffic->current;
  traffic->current = add_runs(traffic, PART_DECISION, id, clause, share);
  double left = share;
  for (uint32_t route = traffic->matcher->routes.items[id]; clause; clause = next_clause(clause)) {
    if (df_is_switch(*clause))
      left -= send_to_switch(traffic, clause, route, left);
    for (uint32_t i = 0; !df_is_switch(*clause) && i < df_clause_count(*clause); i++)
      left -= send_to_row(traffic, clause_row(clause, i), route + i, left);
    left = left > 0 ? left : 0; // after rounding
    route += df_clause_count(*clause);
  }
  traffic->current = outer;
  return share - left;
}

// Returns the sum of the shares.
static double send_samples(Traffic *traffic, const double *profile) {
  Matcher *const matcher = traffic->matcher;
  WordVec goals = {0};
  double total = 0;
  traffic->least_share = least_share_of_sample;
  for (uint32_t rank = 0; rank < matcher->set->patterns.count; rank++) {
    if (profile[rank] <= 0)
      continue;
    frequencies_take_sample(&traffic->frequencies, &matcher->set->patterns.items[rank]);
    goals.count = 0;
    pattern_roots(matcher, traffic->frequencies.sample, &goals);
    VEC_EACH (goal, &goals) {
      traffic->weight = profile[rank] / goals.count;
      send_to_decision(traffic, matcher->roots.items[*goal], *goal, 1);
    }
    total += profile[rank];
  }
  frequencies_take_sample(&traffic->frequencies, NULL);
  VEC_FREE(&goals);
  return total;
}

Parts estimate_traffic(Matcher *matcher, const double *profile, double least_share) {
  Traffic traffic = {.matcher = matcher};
  frequencies_start(&traffic.frequencies, matcher, profile);
  const double guessed = profile ? 1 - send_samples(&traffic, profile) + weight_of_guesses : 1;
  traffic.weight = guessed;
  traffic.least_share = least_share;
  for (uint32_t goal = 0; goal < matcher->roots.count; goal++)
    send_to_decision(&traffic, matcher->roots.items[goal], goal,
                     key_frequency(&traffic.frequencies, test_at(DF_ON_OPCODE, 0), goal));
  frequencies_free(&traffic.frequencies);
  VEC_FREE(&traffic.tested);
  int_map_free(&traffic.numbers);
  return traffic.parts;
}
