// Decides what the decision graph asks, and in what order.
//
// A list of candidates, best first, is split by the test that leaves the fewest. A candidate
// that is indifferent to the test is copied into each case in which it outranks someone, and
// is tried again after the switch; so priority holds. Where that would take too many copies, the
// list is cut into segments, each with a switch of its own.
#include "emit/isel/compile/decisions/decisions.h"

#include "emit/isel/compile/decisions/encoder.h"

// How much room to spend on speed. Gains are in sixteenths of a candidate.
//
// Where types are tested last, they all share the switches on the shape of a node, and so what the
// processor has learnt about those branches. That saves a tenth of the time.
typedef struct Effort {
  uint32_t least_gain;  // how much a switch must be expected to spare
  uint32_t least_keyed; // how many candidates must care about its test
  uint32_t copies;      // for every eight of those
  uint32_t hit_rate;    // how often an operand is taken to be among the cases, in sixteenths
  bool tests_types_last;
} Effort;

// A small target can afford a switch for any gain. In a large one most patterns are for vectors,
// while most nodes of a program are scalars, and most of those are plain operations on words.
enum { WORD_BITS = 32 };
static const Effort full_effort = {12, 1, 16, 4, true}, word_effort = {20, 2, 8, 4},
                    scalar_effort = {64, 3, 2, 8}, vector_effort = {256, 5, 0, 8};

// A switch with this many cases indicates patterns that differ by little else. Leaving its test
// out of their match programs lets them share one; after a narrower switch, that would make a
// large target more of them. In a small one, fewer programs mean less code.
enum { WIDE_SWITCH = 24 };

typedef struct TestScore {
  Test test;
  uint32_t keyed;   // while choosing: the candidates that care,
  uint64_t squares; // and the sum of the squares of the cases' sizes
  bool is_tested;   // on the way to the current list
} TestScore;

// One key of one test.
typedef struct Outcome {
  uint32_t test, key;
  uint32_t tally; // 0 between uses
} Outcome;

typedef struct Candidate {
  uint32_t rank, outcome_count;
  uint32_t outcomes[];
} Candidate;

typedef struct List {
  const Candidate **items;
  uint32_t count;
} List;

typedef struct Planner {
  Matcher *matcher;
  GraphEncoder encoder;
  VEC(TestScore) scores; // these two from index 1
  VEC(Outcome) outcomes;
  IntMap test_ids, outcome_ids;
  WordVec touched, settled;
  uint32_t goal;
  uint32_t copies_left; // bounds the growth of the current opcode's graph
  Arena arena;          // for the current opcode
} Planner;

static void plan(Planner *planner, OpenDecision *open, List list);

static uint32_t outcome_id(Planner *planner, MatchConstraint constraint) {
  const uint64_t key = key_pair(constraint.test, constraint.key);
  const uint32_t known = int_map_get(&planner->outcome_ids, key);
  if (known)
    return known;
  if (!int_map_get(&planner->test_ids, constraint.test)) {
    int_map_put(&planner->test_ids, constraint.test, planner->scores.count);
    VEC_PUSH(&planner->scores, (TestScore){.test = constraint.test});
  }
  int_map_put(&planner->outcome_ids, key, planner->outcomes.count);
  VEC_PUSH(&planner->outcomes,
           (Outcome){int_map_get(&planner->test_ids, constraint.test), constraint.key, 0});
  return planner->outcomes.count - 1;
}

static List new_list(Planner *planner, uint32_t room) {
  return (List){arena_alloc(&planner->arena, room * sizeof(Candidate *)), 0};
}

static List list_candidates(Planner *planner, const WordVec *ranks) {
  List list = new_list(planner, ranks->count);
  MatchConstraints constraints = {0};
  VEC_EACH (rank, ranks) {
    constraints.count = 0;
    list_constraints(planner->matcher, &planner->matcher->set->patterns.items[*rank], &constraints);
    Candidate *const candidate =
        arena_alloc(&planner->arena, sizeof *candidate + constraints.count * sizeof(uint32_t));
    candidate->rank = *rank;
    candidate->outcome_count = constraints.count;
    for (uint32_t i = 0; i < constraints.count; i++)
      candidate->outcomes[i] = outcome_id(planner, constraints.items[i]);
    list.items[list.count++] = candidate;
  }
  VEC_FREE(&constraints);
  return list;
}

// Whether it produces a vector, or takes one first as a store does.
static bool is_vector_pattern(const Target *target, const Pattern *pattern) {
  const Tree *tree = pattern->source;
  if (tree->child_count && (!tree->type_count || !target->types.items[tree->types[0]].is_vector))
    tree = tree->children[tree->child_count > 1 && tree_intrinsic(tree)];
  return tree->type_count && target->types.items[tree->types[0]].is_vector;
}

// Whether it produces or stores a wide integer, other than by an intrinsic.
static bool is_word_pattern(const Target *target, const Pattern *pattern) {
  const ValueType *const type = &target->types.items[principal_type(pattern->source)];
  return !tree_intrinsic(pattern->source) && type->is_integer && type->bits >= WORD_BITS;
}

// It goes by the best candidate.
static Effort effort_for(const Planner *planner, List list) {
  const PatternSet *const set = planner->matcher->set;
  if (!is_large_target(planner->matcher))
    return full_effort;
  const Pattern *const best = &set->patterns.items[list.items[0]->rank];
  if (is_vector_pattern(set->target, best))
    return vector_effort;
  return is_word_pattern(set->target, best) ? word_effort : scalar_effort;
}

static void score_tests(Planner *planner, List list) {
  Outcome *const outcomes = planner->outcomes.items;
  TestScore *const scores = planner->scores.items;
  planner->touched.count = 0;
  VEC_EACH (candidate, &list)
    for (uint32_t i = 0; i < (*candidate)->outcome_count; i++) {
      Outcome *const outcome = &outcomes[(*candidate)->outcomes[i]];
      if (!scores[outcome->test].is_tested && !outcome->tally++)
        VEC_PUSH(&planner->touched, (*candidate)->outcomes[i]);
    }
  VEC_EACH (id, &planner->touched) {
    Outcome *const outcome = &outcomes[*id];
    scores[outcome->test].keyed += outcome->tally;
    scores[outcome->test].squares += (uint64_t)outcome->tally * outcome->tally;
    outcome->tally = 0;
  }
}

// A node's type and its kind of access are taken to be always among the cases.
static uint64_t gain_of(const TestScore *score, Effort effort) {
  const unsigned kind = test_kind(score->test);
  const uint64_t weight = kind == DF_ON_TYPE || kind >= DF_ON_EXTENSION ? 16 : effort.hit_rate;
  return 16 * (uint64_t)score->keyed - weight * score->squares / score->keyed;
}

// 0 if no switch is worth its room.
static uint32_t choose_test(Planner *planner, List list) {
  if (list.count < 2)
    return 0;
  const Effort effort = effort_for(planner, list);
  if (16 * (uint64_t)list.count <= effort.least_gain)
    return 0;
  score_tests(planner, list);
  uint32_t best = 0;
  uint64_t best_priority = 0;
  VEC_EACH (id, &planner->touched) {
    const uint32_t index = planner->outcomes.items[*id].test;
    TestScore *const score = &planner->scores.items[index];
    const uint64_t gain = score->keyed ? gain_of(score, effort) : 0;
    const bool waits = effort.tests_types_last && test_kind(score->test) == DF_ON_TYPE;
    const uint64_t priority = gain < effort.least_gain ? 0 : gain + ((uint64_t)!waits << 63);
    if (priority > best_priority) {
      best = index;
      best_priority = priority;
    }
    score->keyed = 0;
    score->squares = 0;
  }
  return best;
}

// Null if the candidate is indifferent.
static Outcome *outcome_of(const Planner *planner, const Candidate *candidate, uint32_t test) {
  for (uint32_t i = 0; i < candidate->outcome_count; i++)
    if (planner->outcomes.items[candidate->outcomes[i]].test == test)
      return &planner->outcomes.items[candidate->outcomes[i]];
  return NULL;
}

typedef struct Case {
  Outcome *outcome; // whose tally is the case's number, from 1
  uint32_t size;
  uint32_t passed; // how many of the segment's indifferent candidates it holds
  List list;
} Case;

// The part of a list that one switch takes. It starts and ends with a candidate that cares.
typedef struct Segment {
  List list;
  uint32_t test, keyed;
  VEC(Case) cases;
} Segment;

static void measure_segment(Planner *planner, Segment *segment, List rest) {
  const uint32_t allowance = effort_for(planner, rest).copies;
  uint32_t indifferent = 0, copies = 0;
  VEC_RESERVE(&segment->cases, 1);
  for (uint32_t i = 0; i < rest.count; i++) {
    Outcome *const outcome = outcome_of(planner, rest.items[i], segment->test);
    if (!outcome) {
      indifferent++;
      continue;
    }
    const uint32_t passed = outcome->tally ? segment->cases.items[outcome->tally - 1].passed : 0;
    const uint32_t more = indifferent - passed;
    if (8 * (copies + more) > (segment->keyed + 2) * allowance || more > planner->copies_left)
      break;
    if (!outcome->tally) {
      VEC_PUSH(&segment->cases, (Case){.outcome = outcome});
      outcome->tally = segment->cases.count;
    }
    segment->cases.items[outcome->tally - 1].size += more + 1;
    segment->cases.items[outcome->tally - 1].passed = indifferent;
    copies += more;
    planner->copies_left -= more;
    segment->keyed++;
    segment->list = (List){rest.items, i + 1};
  }
}

// Fills the cases, and appends the indifferent candidates to `others`.
static void partition_segment(Planner *planner, Segment *segment, List *others) {
  const uint32_t first_other = others->count;
  VEC_EACH (each, &segment->cases) {
    each->list = new_list(planner, each->size);
    each->passed = first_other;
  }
  VEC_EACH (candidate, &segment->list) {
    const Outcome *const outcome = outcome_of(planner, *candidate, segment->test);
    List *list = others;
    if (outcome) {
      Case *const own = &segment->cases.items[outcome->tally - 1];
      list = &own->list;
      while (own->passed < others->count)
        list->items[list->count++] = others->items[own->passed++];
    }
    list->items[list->count++] = *candidate;
  }
}

static void plan_rows(Planner *planner, List list) {
  Matcher *const matcher = planner->matcher;
  VEC_EACH (candidate, &list) {
    const uint32_t rank = (*candidate)->rank;
    const Row row = matcher_add_row(matcher, &matcher->set->patterns.items[rank], &planner->settled,
                                    contest_of(matcher, planner->goal, rank));
    graph_add_row(&planner->encoder, row, rank);
  }
}

static Decision plan_decision(Planner *planner, List list) {
  OpenDecision open = graph_open(&planner->encoder);
  plan(planner, &open, list);
  return graph_close(&planner->encoder, &open);
}

static void plan_switch(Planner *planner, OpenDecision *open, const Segment *segment) {
  const Test test = planner->scores.items[segment->test].test;
  const bool has_either =
      test_kind(test) == DF_ON_CONSTANT && last_step(test_path(test)) == DF_CONSTANT_SIDE;
  uint32_t *const keys = ARENA_ARRAY(&planner->arena, uint32_t, segment->cases.count + 1);
  Decision *const decisions = ARENA_ARRAY(&planner->arena, Decision, segment->cases.count + 1);
  uint32_t count = 0;
  const bool settles = test_kind(test) == DF_ON_INTRINSIC || segment->cases.count >= WIDE_SWITCH ||
                       !is_large_target(planner->matcher);
  if (settles)
    VEC_PUSH(&planner->settled, test);
  VEC_EACH (each, &segment->cases)
    if (!has_either || each->outcome->key != DF_EITHER_KEY) {
      keys[count] = each->outcome->key;
      decisions[count++] = plan_decision(planner, each->list);
    }
  planner->settled.count -= settles;
  if (has_either) { // no switch below could tell more about two constants
    OpenDecision either = graph_open(&planner->encoder);
    plan_rows(planner, segment->list);
    keys[count] = DF_EITHER_KEY;
    decisions[count++] = graph_close(&planner->encoder, &either);
  }
  graph_add_switch(&planner->encoder, open, test, keys, decisions, count);
}

// Takes a segment off the front of the list. `others` are the candidates that come before it.
static void plan_segment(Planner *planner, OpenDecision *open, uint32_t test, List *list,
                         List *others) {
  Segment segment = {{list->items, 1}, test, 0, {0}};
  if (outcome_of(planner, list->items[0], test))
    measure_segment(planner, &segment, *list);
  if (segment.keyed >= effort_for(planner, *list).least_keyed) {
    plan(planner, open, *others);
    others->count = 0;
    partition_segment(planner, &segment, others);
    plan_switch(planner, open, &segment);
  } else {
    VEC_EACH (candidate, &segment.list)
      others->items[others->count++] = *candidate;
  }
  VEC_EACH (each, &segment.cases)
    each->outcome->tally = 0;
  VEC_FREE(&segment.cases);
  list->items += segment.list.count;
  list->count -= segment.list.count;
}

static void plan(Planner *planner, OpenDecision *open, List list) {
  const uint32_t test = choose_test(planner, list);
  if (!test) {
    plan_rows(planner, list);
    return;
  }
  planner->scores.items[test].is_tested = true;
  List others = new_list(planner, list.count);
  while (list.count)
    plan_segment(planner, open, test, &list, &others);
  plan(planner, open, others);
  planner->scores.items[test].is_tested = false;
}

void build_decisions(Matcher *matcher, const WordVec *ranks, uint32_t opcode_limit) {
  Planner planner = {.matcher = matcher};
  VEC_PUSH(&planner.scores, (TestScore){0});
  VEC_PUSH(&planner.outcomes, (Outcome){0});
  graph_start(&planner.encoder, matcher, opcode_limit);
  for (uint32_t opcode = 0; opcode < opcode_limit; opcode++)
    if (ranks[opcode].count) {
      planner.goal = opcode;
      planner.copies_left = ranks[opcode].count + 8;
      const List list = list_candidates(&planner, &ranks[opcode]);
      graph_set_root(&planner.encoder, opcode, plan_decision(&planner, list));
      arena_reset(&planner.arena);
    }
  graph_finish(&planner.encoder);
  VEC_FREE(&planner.scores);
  VEC_FREE(&planner.outcomes);
  int_map_free(&planner.test_ids);
  int_map_free(&planner.outcome_ids);
  VEC_FREE(&planner.touched);
  VEC_FREE(&planner.settled);
  arena_free(&planner.arena);
}
