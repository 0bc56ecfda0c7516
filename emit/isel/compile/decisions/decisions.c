// Decides what the decision graph asks, and in what order.
//
// A list of candidates, best first, is split by the question that leaves the fewest. A candidate
// that is indifferent to the question is copied into each case in which it outranks someone, and
// is tried again after the switch; so priority holds. Where that would take too many copies, the
// list is cut into stretches, each with a switch of its own.
#include "emit/isel/compile/decisions/decisions.h"

#include "emit/isel/compile/decisions/encoder.h"

// How much room to spend on speed. Gains are in sixteenths of a candidate.
typedef struct Effort {
  uint32_t least_gain;  // how much a switch must be expected to spare
  uint32_t least_keyed; // how many candidates must care about its question
  uint32_t copies;      // for every eight of those
  uint32_t hit_rate;    // how often an operand is taken to be among the cases, in sixteenths
} Effort;

// A small target can afford a switch for any gain. In a large one most patterns are for vectors,
// while most nodes of a program are scalars, and most of those are plain operations on words.
enum { WORD_BITS = 32 };
static const Effort full_effort = {12, 1, 16, 4}, word_effort = {20, 2, 8, 4},
                    scalar_effort = {64, 3, 2, 8}, vector_effort = {256, 5, 0, 8};

// A switch with this many cases marks patterns that differ by little else. Leaving its question
// out of their shapes lets them share one; after a narrower switch that would only make more.
enum { WIDE_SWITCH = 24 };

typedef struct Topic {
  Question question;
  uint32_t keyed;   // while choosing: the candidates that care,
  uint64_t squares; // and the sum of the squares of the cases' sizes
  bool is_asked;    // on the way to the current list
} Topic;

// One answer to one topic.
typedef struct Answer {
  uint32_t topic, key;
  uint32_t tally; // 0 between uses
} Answer;

typedef struct Candidate {
  uint32_t rank, answer_count;
  uint32_t answers[];
} Candidate;

typedef struct List {
  const Candidate **items;
  uint32_t count;
} List;

typedef struct Planner {
  Matcher *matcher;
  GraphWriter writer;
  VEC(Topic) topics; // these two from index 1
  VEC(Answer) answers;
  IntMap topic_ids, answer_ids;
  WordVec touched, settled;
  uint32_t copies_left; // bounds the growth of the current opcode's graph
  Arena arena;          // for the current opcode
} Planner;

static void plan(Planner *planner, OpenChoice *open, List list);

static uint32_t answer_id(Planner *planner, Demand demand) {
  const uint64_t key = key_pair(demand.question, demand.key);
  const uint32_t known = int_map_get(&planner->answer_ids, key);
  if (known)
    return known;
  if (!int_map_get(&planner->topic_ids, demand.question)) {
    int_map_put(&planner->topic_ids, demand.question, planner->topics.count);
    VEC_PUSH(&planner->topics, (Topic){.question = demand.question});
  }
  int_map_put(&planner->answer_ids, key, planner->answers.count);
  VEC_PUSH(&planner->answers,
           (Answer){int_map_get(&planner->topic_ids, demand.question), demand.key, 0});
  return planner->answers.count - 1;
}

static List new_list(Planner *planner, uint32_t room) {
  return (List){arena_alloc(&planner->arena, room * sizeof(Candidate *)), 0};
}

static List list_candidates(Planner *planner, const WordVec *ranks) {
  List list = new_list(planner, ranks->count);
  Demands demands = {0};
  VEC_EACH (rank, ranks) {
    demands.count = 0;
    list_demands(planner->matcher, &planner->matcher->set->patterns.items[*rank], &demands);
    Candidate *const candidate =
        arena_alloc(&planner->arena, sizeof *candidate + demands.count * sizeof(uint32_t));
    candidate->rank = *rank;
    candidate->answer_count = demands.count;
    for (uint32_t i = 0; i < demands.count; i++)
      candidate->answers[i] = answer_id(planner, demands.items[i]);
    list.items[list.count++] = candidate;
  }
  VEC_FREE(&demands);
  return list;
}

// Whether it gives a vector, or takes one first as a store does.
static bool is_vector_pattern(const Target *target, const Pattern *pattern) {
  const Tree *tree = pattern->source;
  if (tree->child_count && (!tree->type_count || !target->types.items[tree->types[0]].is_vector))
    tree = tree->children[tree->child_count > 1 && tree_intrinsic(tree)];
  return tree->type_count && target->types.items[tree->types[0]].is_vector;
}

// Whether it gives or stores a wide integer, other than by an intrinsic.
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

static void tally_topics(Planner *planner, List list) {
  Answer *const answers = planner->answers.items;
  Topic *const topics = planner->topics.items;
  planner->touched.count = 0;
  VEC_EACH (candidate, &list)
    for (uint32_t i = 0; i < (*candidate)->answer_count; i++) {
      Answer *const answer = &answers[(*candidate)->answers[i]];
      if (!topics[answer->topic].is_asked && !answer->tally++)
        VEC_PUSH(&planner->touched, (*candidate)->answers[i]);
    }
  VEC_EACH (id, &planner->touched) {
    Answer *const answer = &answers[*id];
    topics[answer->topic].keyed += answer->tally;
    topics[answer->topic].squares += (uint64_t)answer->tally * answer->tally;
    answer->tally = 0;
  }
}

// A node's type and its kind of access are taken to be always among the cases.
static uint64_t gain_of(const Topic *topic, Effort effort) {
  const unsigned kind = question_kind(topic->question);
  const uint64_t weight = kind == DF_ON_TYPE || kind >= DF_ON_EXTENSION ? 16 : effort.hit_rate;
  return 16 * (uint64_t)topic->keyed - weight * topic->squares / topic->keyed;
}

// 0 if no switch is worth its room.
static uint32_t choose_topic(Planner *planner, List list) {
  if (list.count < 2)
    return 0;
  const Effort effort = effort_for(planner, list);
  if (16 * (uint64_t)list.count <= effort.least_gain)
    return 0;
  tally_topics(planner, list);
  uint32_t best = 0;
  uint64_t best_gain = effort.least_gain - 1;
  VEC_EACH (id, &planner->touched) {
    const uint32_t index = planner->answers.items[*id].topic;
    Topic *const topic = &planner->topics.items[index];
    if (topic->keyed && gain_of(topic, effort) > best_gain) {
      best = index;
      best_gain = gain_of(topic, effort);
    }
    topic->keyed = 0;
    topic->squares = 0;
  }
  return best;
}

// Null if the candidate is indifferent.
static Answer *answer_to(const Planner *planner, const Candidate *candidate, uint32_t topic) {
  for (uint32_t i = 0; i < candidate->answer_count; i++)
    if (planner->answers.items[candidate->answers[i]].topic == topic)
      return &planner->answers.items[candidate->answers[i]];
  return NULL;
}

typedef struct Case {
  Answer *answer; // whose tally is the case's number, from 1
  uint32_t size;
  uint32_t passed; // how many of the stretch's indifferent candidates it holds
  List list;
} Case;

// The part of a list that one switch takes. It starts and ends with a candidate that cares.
typedef struct Stretch {
  List list;
  uint32_t topic, keyed;
  VEC(Case) cases;
} Stretch;

static void measure_stretch(Planner *planner, Stretch *stretch, List rest) {
  const uint32_t allowance = effort_for(planner, rest).copies;
  uint32_t indifferent = 0, copies = 0;
  VEC_RESERVE(&stretch->cases, 1);
  for (uint32_t i = 0; i < rest.count; i++) {
    Answer *const answer = answer_to(planner, rest.items[i], stretch->topic);
    if (!answer) {
      indifferent++;
      continue;
    }
    const uint32_t passed = answer->tally ? stretch->cases.items[answer->tally - 1].passed : 0;
    const uint32_t more = indifferent - passed;
    if (8 * (copies + more) > (stretch->keyed + 2) * allowance || more > planner->copies_left)
      break;
    if (!answer->tally) {
      VEC_PUSH(&stretch->cases, (Case){.answer = answer});
      answer->tally = stretch->cases.count;
    }
    stretch->cases.items[answer->tally - 1].size += more + 1;
    stretch->cases.items[answer->tally - 1].passed = indifferent;
    copies += more;
    planner->copies_left -= more;
    stretch->keyed++;
    stretch->list = (List){rest.items, i + 1};
  }
}

// Fills the cases, and appends the indifferent candidates to `others`.
static void deal_stretch(Planner *planner, Stretch *stretch, List *others) {
  const uint32_t first_other = others->count;
  VEC_EACH (each, &stretch->cases) {
    each->list = new_list(planner, each->size);
    each->passed = first_other;
  }
  VEC_EACH (candidate, &stretch->list) {
    const Answer *const answer = answer_to(planner, *candidate, stretch->topic);
    List *list = others;
    if (answer) {
      Case *const own = &stretch->cases.items[answer->tally - 1];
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
    const Row row =
        matcher_add_row(matcher, &matcher->set->patterns.items[rank], &planner->settled);
    graph_add_row(&planner->writer, row, rank);
  }
}

static Choice plan_choice(Planner *planner, List list) {
  OpenChoice open = graph_open(&planner->writer);
  plan(planner, &open, list);
  return graph_close(&planner->writer, &open);
}

static void plan_switch(Planner *planner, OpenChoice *open, const Stretch *stretch) {
  const Question question = planner->topics.items[stretch->topic].question;
  const bool has_either = question_kind(question) == DF_ON_CONSTANT &&
                          last_step(question_path(question)) == DF_CONSTANT_SIDE;
  uint32_t *const keys = ARENA_ARRAY(&planner->arena, uint32_t, stretch->cases.count + 1);
  Choice *const choices = ARENA_ARRAY(&planner->arena, Choice, stretch->cases.count + 1);
  uint32_t count = 0;
  const bool settles =
      question_kind(question) == DF_ON_INTRINSIC || stretch->cases.count >= WIDE_SWITCH;
  if (settles)
    VEC_PUSH(&planner->settled, question);
  VEC_EACH (each, &stretch->cases)
    if (!has_either || each->answer->key != DF_EITHER_KEY) {
      keys[count] = each->answer->key;
      choices[count++] = plan_choice(planner, each->list);
    }
  planner->settled.count -= settles;
  if (has_either) { // no switch below could tell more about two constants
    OpenChoice either = graph_open(&planner->writer);
    plan_rows(planner, stretch->list);
    keys[count] = DF_EITHER_KEY;
    choices[count++] = graph_close(&planner->writer, &either);
  }
  graph_add_switch(&planner->writer, open, question, keys, choices, count);
}

// Takes a stretch off the front of the list. `others` are the candidates that come before it.
static void plan_stretch(Planner *planner, OpenChoice *open, uint32_t topic, List *list,
                         List *others) {
  Stretch stretch = {{list->items, 1}, topic, 0, {0}};
  if (answer_to(planner, list->items[0], topic))
    measure_stretch(planner, &stretch, *list);
  if (stretch.keyed >= effort_for(planner, *list).least_keyed) {
    plan(planner, open, *others);
    others->count = 0;
    deal_stretch(planner, &stretch, others);
    plan_switch(planner, open, &stretch);
  } else {
    VEC_EACH (candidate, &stretch.list)
      others->items[others->count++] = *candidate;
  }
  VEC_EACH (each, &stretch.cases)
    each->answer->tally = 0;
  VEC_FREE(&stretch.cases);
  list->items += stretch.list.count;
  list->count -= stretch.list.count;
}

static void plan(Planner *planner, OpenChoice *open, List list) {
  const uint32_t topic = choose_topic(planner, list);
  if (!topic) {
    plan_rows(planner, list);
    return;
  }
  planner->topics.items[topic].is_asked = true;
  List others = new_list(planner, list.count);
  while (list.count)
    plan_stretch(planner, open, topic, &list, &others);
  plan(planner, open, others);
  planner->topics.items[topic].is_asked = false;
}

void build_decisions(Matcher *matcher, const WordVec *ranks, uint32_t opcode_limit) {
  Planner planner = {.matcher = matcher};
  VEC_PUSH(&planner.topics, (Topic){0});
  VEC_PUSH(&planner.answers, (Answer){0});
  graph_start(&planner.writer, matcher, opcode_limit);
  for (uint32_t opcode = 0; opcode < opcode_limit; opcode++)
    if (ranks[opcode].count) {
      planner.copies_left = ranks[opcode].count + 8;
      const List list = list_candidates(&planner, &ranks[opcode]);
      graph_set_root(&planner.writer, opcode, plan_choice(&planner, list));
      arena_reset(&planner.arena);
    }
  graph_finish(&planner.writer);
  VEC_FREE(&planner.topics);
  VEC_FREE(&planner.answers);
  int_map_free(&planner.topic_ids);
  int_map_free(&planner.answer_ids);
  VEC_FREE(&planner.touched);
  VEC_FREE(&planner.settled);
  arena_free(&planner.arena);
}
