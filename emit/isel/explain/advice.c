// The condition proposes lists of features. Since features imply one another, each is then tried.
#include "emit/isel/explain/advice.h"

enum { MOST_PROPOSALS = 8, MOST_ADVISED = 3, MOST_STEPS = 500 };

typedef struct Proposals {
  const char *items[MOST_PROPOSALS]; // such as ",+zbb,-f"
  unsigned count;
} Proposals;

typedef struct Search {
  const Adviser *adviser;
  Arena *arena;
  unsigned steps_left; // shared parts can make a condition vast
} Search;

static const Formula *condition_of(Adviser *adviser, const Feature *predicate) {
  return subtarget_of(adviser->meanings)->conditions[predicate->index];
}

void write_subtarget_condition(Adviser *adviser, const Feature *predicate, Buffer *out) {
  const Formula *const condition = condition_of(adviser, predicate);
  if (!formula_reads(condition, FORMULA_FEATURE))
    return;
  buffer_text(out, " (");
  print_subtarget_condition(subtarget_of(adviser->meanings), condition, out);
  buffer_char(out, ')');
}

static void propose(Proposals *proposals, const char *list) {
  for (unsigned i = 0; i < proposals->count; i++)
    if (strcmp(proposals->items[i], list) == 0)
      return;
  if (proposals->count < MOST_PROPOSALS)
    proposals->items[proposals->count++] = list;
}

static Proposals propose_feature(const Search *search, uint32_t index, bool is_on) {
  const char *const name = subtarget_of(search->adviser->meanings)->features.items[index].name;
  if (truth_of_subtarget_feature(search->adviser->choice, index) == (is_on ? TRUTH_ON : TRUTH_OFF))
    return (Proposals){{""}, 1};
  return (Proposals){{arena_format(search->arena, ",%c%s", is_on ? '+' : '-', name)},
                     *name != '\0'};
}

static Proposals propose_for(Search *search, const Formula *formula, bool truth) {
  Proposals all = {0};
  if (!search->steps_left || formula_is(formula, !truth))
    return all;
  search->steps_left--;
  if (formula->op == FORMULA_FEATURE)
    return propose_feature(search, (uint32_t)formula->value, truth);
  if (formula->op == FORMULA_NOT)
    return propose_for(search, formula->operands[0], !truth);
  if (formula->op != FORMULA_BOTH && formula->op != FORMULA_EITHER)
    return (Proposals){{""}, 1};
  const Proposals left = propose_for(search, formula->operands[0], truth);
  const Proposals right = propose_for(search, formula->operands[1], truth);
  if ((formula->op == FORMULA_EITHER) == truth) {
    all = left;
    for (unsigned i = 0; i < right.count; i++)
      propose(&all, right.items[i]);
    return all;
  }
  for (unsigned i = 0; i < left.count; i++)
    for (unsigned k = 0; k < right.count; k++)
      propose(&all, arena_format(search->arena, "%s%s", left.items[i], right.items[k]));
  return all;
}

static Truth try_proposal(const Adviser *adviser, const Feature *predicate, const char *list) {
  Buffer attributes = {0};
  VEC_EACH (given, &adviser->attributes)
    buffer_format(&attributes, "%s,", *given);
  buffer_text(&attributes, list);
  const SubtargetChoice *const choice =
      subtarget_choose(subtarget_of(adviser->meanings), adviser->cpu, buffer_string(&attributes));
  buffer_free(&attributes);
  return truth_of_predicate(choice, predicate);
}

const char *advise_attributes(Adviser *adviser, const Feature *predicate, Arena *arena) {
  const Formula *const condition = condition_of(adviser, predicate);
  const Proposals proposals = propose_for(&(Search){adviser, arena, MOST_STEPS}, condition, true);
  const Truth now = truth_of_predicate(adviser->choice, predicate);
  const char *advice = NULL;
  for (unsigned i = 0, count = 0; i < proposals.count && count < MOST_ADVISED; i++) {
    const char *const list = proposals.items[i] + (*proposals.items[i] == ',');
    const Truth then = *list ? try_proposal(adviser, predicate, list) : now;
    if (then != now && then != TRUTH_OFF)
      advice = count++ ? arena_format(arena, "%s or --mattr=%s", advice, list)
                       : arena_format(arena, "--mattr=%s", list);
  }
  return advice;
}
