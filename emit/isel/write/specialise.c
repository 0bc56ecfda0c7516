// Takes choices, shapes and recipes in the order of what their code is worth, as long as it fits a
// budget. To learn that, a survey sends a likely mix of nodes through the decision graph.
#include "emit/isel/write/specialise.h"

#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/write/frequency.h"

// About what these come to, in bytes of machine code.
enum { SWITCH_COST = 100, ROW_COST = 50, STEP_COST = 70, BUILD_COST = 250 };

// The first keeps the compiler's time short. A large target gets no more than a share of the size
// of its tables.
enum { MOST_CODE = 32 << 10, TABLE_SHARE = 14 };

// With so many patterns, the budget never reaches a choice that so few nodes come to.
enum { MANY_PATTERNS = 1024 };
static const double least_share = 1.0 / 2048;

typedef struct Part {
  PartKind kind;
  uint32_t id;
  uint32_t cost, length; // in bytes of code, and in steps, rows or switches
  uint32_t parent;       // the number of the choice that leads to this one, or else its own
  double share;          // of all nodes, those that run it
  double worth;          // the time that its code saves, for each byte
} Part;

typedef struct Survey {
  Matcher *matcher;
  Odds odds;
  VEC(Part) parts;  // in the order of meeting, so a choice comes before those that it leads to
  IntMap programs;  // their numbers, from 1
  uint32_t current; // the number of the choice at hand
  WordVec asked;    // the questions on the way to it
} Survey;

static uint32_t step_cost(uint32_t operation) {
  return operation == DF_BUILD || operation == DF_FINISH || operation == DF_TRANSFORM ? BUILD_COST
                                                                                      : STEP_COST;
}

static void measure_program(const Programs *programs, const uint32_t *word, Part *part) {
  do {
    const uint32_t *const step = programs_step(programs, *word);
    if (group_program(step))
      measure_program(programs, group_program(step), part);
    else
      part->cost += step_cost(*step);
    part->length++;
  } while (!(*word++ & DF_LAST_STEP));
}

static Part *add_part(Survey *survey, PartKind kind, uint32_t id) {
  const uint32_t number = survey->parts.count;
  VEC_PUSH(&survey->parts, (Part){.kind = kind, .id = id, .parent = number});
  return &VEC_LAST(&survey->parts);
}

static void add_runs(Survey *survey, PartKind kind, uint32_t offset, double share) {
  const Programs *const programs = &survey->matcher->programs;
  if (!int_map_get(&survey->programs, key_pair(kind, offset))) {
    const WordPool *const table = kind == PART_SHAPE ? &programs->shapes : &programs->recipes;
    measure_program(programs, table->words.items + offset, add_part(survey, kind, offset));
    int_map_put(&survey->programs, key_pair(kind, offset), survey->parts.count);
  }
  survey->parts.items[int_map_get(&survey->programs, key_pair(kind, offset)) - 1].share += share;
}

// Of the nodes that meet the demands of a shape, those that pass the rest of it.
static double passing_share(const Programs *programs, const uint32_t *word) {
  double share = 1;
  do {
    const uint32_t *const step = programs_step(programs, *word);
    if (group_program(step))
      share *= passing_share(programs, group_program(step));
    else if (*step == DF_PREDICATE || *step == DF_COMPLEX || *step == DF_REPEAT)
      share *= .4;
  } while (!(*word++ & DF_LAST_STEP));
  return share;
}

// These take the share of nodes that come to a part of the graph, and give the share selected
// there.
static double survey_choice(Survey *survey, uint32_t choice, uint32_t id, double share);

static double survey_row(Survey *survey, Row row, uint32_t route, double share) {
  const Matcher *const matcher = survey->matcher;
  const Pattern *const pattern = route_pattern(matcher, route);
  const uint32_t shape = row.words[DF_ROW_SHAPE];
  share *=
      feature_odds(&survey->odds, pattern) * demand_odds(&survey->odds, pattern, &survey->asked);
  add_runs(survey, PART_SHAPE, shape, share);
  share *= passing_share(&matcher->programs, matcher->programs.shapes.words.items + shape);
  add_runs(survey, PART_RECIPE, matcher_form(matcher, row)[DF_FORM_RECIPE], share);
  return share;
}

static double slot_odds(const Survey *survey, const uint32_t *item, uint32_t index) {
  const uint32_t *const slot = item_slot(item, index);
  return slot[1] ? answer_odds(&survey->odds, item_question(item), slot[0]) : 0;
}

static double survey_switch(Survey *survey, const uint32_t *item, uint32_t route, double share) {
  double total = 0, selected = 0;
  for (uint32_t i = 0; i < df_item_count(*item); i++)
    total += slot_odds(survey, item, i);
  share /= total > 1 ? total : 1;
  VEC_PUSH(&survey->asked, item_question(item));
  for (uint32_t i = 0; i < df_item_count(*item); i++)
    selected +=
        survey_choice(survey, item_slot(item, i)[1], route + i, share * slot_odds(survey, item, i));
  survey->asked.count--;
  return selected;
}

static double survey_choice(Survey *survey, uint32_t choice, uint32_t id, double share) {
  if (!choice || (share < least_share && survey->matcher->set->patterns.count >= MANY_PATTERNS))
    return 0;
  const uint32_t number = survey->parts.count, outer = survey->current;
  add_part(survey, PART_CHOICE, id)->share = share;
  survey->parts.items[number].parent = survey->asked.count ? outer : number;
  survey->current = number;
  uint32_t route = survey->matcher->routes.items[id];
  double left = share;
  for (const uint32_t *item = choice_item(survey->matcher, choice); item; item = next_item(item)) {
    const uint32_t count = df_item_count(*item);
    survey->parts.items[number].cost += df_is_switch(*item) ? SWITCH_COST : count * ROW_COST;
    survey->parts.items[number].length += df_is_switch(*item) ? 2 : count;
    if (df_is_switch(*item))
      left -= survey_switch(survey, item, route, left);
    for (uint32_t i = 0; !df_is_switch(*item) && i < count; i++)
      left -= survey_row(survey, item_row(item, i), route + i, left);
    route += count;
  }
  survey->current = outer;
  return share - left;
}

// Starting a part from the tables takes as long as two more steps. No choice is worth more than the
// one that leads to it, since its code lies within that one's.
static void appraise(const Survey *survey) {
  VEC_EACH (part, &survey->parts) {
    part->worth = part->share * (part->length + 2) / part->cost;
    const double most = survey->parts.items[part->parent].worth;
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
static CodePlan choose(const Survey *survey) {
  const Part *const parts = survey->parts.items;
  const Part **const order = memory_zeroed(survey->parts.count + 1, sizeof *order);
  for (uint32_t i = 0; i < survey->parts.count; i++)
    order[i] = &parts[i];
  qsort(order, survey->parts.count, sizeof *order, worthier_first);
  CodePlan plan = {0};
  const size_t most = budget(survey->matcher);
  for (const Part **each = order; *each; each++) {
    const Part *const part = *each, *const parent = &parts[part->parent];
    if (plan.size + part->cost > most ||
        (parent != part && !is_spelt_out(&plan, PART_CHOICE, parent->id)))
      continue;
    plan.size += part->cost;
    plan.counts[part->kind]++;
    int_map_put(&plan.parts, key_pair(part->kind, part->id), 1);
  }
  free(order);
  return plan;
}

CodePlan plan_code(Matcher *matcher) {
  Survey survey = {.matcher = matcher};
  odds_start(&survey.odds, matcher);
  for (uint32_t opcode = 0; opcode < matcher->roots.count; opcode++)
    survey_choice(&survey, matcher->roots.items[opcode], opcode,
                  answer_odds(&survey.odds, question_at(DF_ON_OPCODE, 0), opcode));
  appraise(&survey);
  const CodePlan plan = choose(&survey);
  odds_free(&survey.odds);
  VEC_FREE(&survey.asked);
  VEC_FREE(&survey.parts);
  int_map_free(&survey.programs);
  return plan;
}
