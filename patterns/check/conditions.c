// A question is asked together with the implications between the features that it reads. The others
// cannot matter: any set that is closed among these extends to one that is closed among all.
#include "patterns/check/conditions.h"

Conditions conditions_of(const PatternSet *set) {
  Conditions conditions = {set, subtarget_of(set->meanings)};
  Arena *const arena = &conditions.arena;
  conditions.of_predicates = ARENA_ARRAY(arena, const Formula *, set->target->features.count);
  conditions.of_requirements = ARENA_ARRAY(arena, const Formula *, set->requirements.count);
  conditions.implied = ARENA_ARRAY(arena, bool *, conditions.subtarget->features.count);
  return conditions;
}

void conditions_free(Conditions *conditions) {
  formula_pool_free(&conditions->pool);
  decider_free(&conditions->decider);
  int_map_free(&conditions->verdicts);
  symbols_free(&conditions->code_keys);
  VEC_FREE(&conditions->code_formulas);
  arena_free(&conditions->arena);
}

static bool has_conjunct(const Formula *all, const Formula *one, unsigned depth) {
  return all == one || (depth && all->op == FORMULA_BOTH &&
                        (has_conjunct(all->operands[0], one, depth - 1) ||
                         has_conjunct(all->operands[1], one, depth - 1)));
}

// Most patterns have the very test that is asked for, and that may be too hard to reason about.
const Formula *but_not(Conditions *conditions, const Formula *a, const Formula *b) {
  enum { SEARCHED_DEPTH = 4 };
  return has_conjunct(a, b, SEARCHED_DEPTH)
             ? formula_truth(&conditions->pool, false)
             : both(conditions, a, formula_not(&conditions->pool, b));
}

typedef VEC(const Formula *) Formulas;

// An Oracle that leaves all open, and lists the features.
static const Formula *note_feature(void *features, FormulaPool *pool, const Formula *input) {
  (void)pool;
  if (features && input->op == FORMULA_FEATURE)
    VEC_PUSH((Formulas *)features, input);
  return NULL;
}

static Formulas features_in(Conditions *conditions, const Formula *formula) {
  Formulas features = {0};
  if (formula_reads(formula, FORMULA_FEATURE))
    formula_substitute(&conditions->pool, formula, note_feature, &features);
  return features;
}

const Formula *predicate_holds(Conditions *conditions, const Feature *predicate) {
  const Formula **const truth = &conditions->of_predicates[predicate->index];
  if (!*truth)
    *truth = formula_substitute(
        &conditions->pool, conditions->subtarget->conditions[predicate->index], note_feature, NULL);
  return *truth;
}

const Formula *all_hold(Conditions *conditions, FeatureList predicates) {
  const Formula *all = formula_truth(&conditions->pool, true);
  VEC_EACH (predicate, &predicates)
    all = both(conditions, all, predicate_holds(conditions, *predicate));
  return all;
}

static const Formula *mode_holds(Conditions *conditions, const Requirements *requirements) {
  const Formula *truth =
      all_hold(conditions, requirements->mode ? requirements->mode->features : (FeatureList){0});
  VEC_EACH (mode, &requirements->excluded)
    truth = but_not(conditions, truth, all_hold(conditions, (*mode)->features));
  return truth;
}

const Formula *requirements_hold(Conditions *conditions, const Requirements *requirements) {
  assert(requirements->index < conditions->set->requirements.count);
  const Formula **const truth = &conditions->of_requirements[requirements->index];
  if (!*truth) {
    const Formula *const predicates = all_hold(conditions, requirements->features);
    *truth = both(conditions, predicates, mode_holds(conditions, requirements));
  }
  return *truth;
}

static const bool *implied_by(Conditions *conditions, uint32_t feature) {
  if (conditions->implied[feature])
    return conditions->implied[feature];
  const Subtarget *const subtarget = conditions->subtarget;
  bool *const is_implied = ARENA_ARRAY(&conditions->arena, bool, subtarget->features.count);
  VEC(uint32_t) pending = {0};
  VEC_PUSH(&pending, feature);
  while (pending.count) {
    const FeatureIndices implies =
        subtarget->features.items[pending.items[--pending.count]].implies;
    VEC_EACH (next, &implies)
      if (!is_implied[*next]) {
        is_implied[*next] = true;
        VEC_PUSH(&pending, *next);
      }
  }
  VEC_FREE(&pending);
  return conditions->implied[feature] = is_implied;
}

static const Formula *with_implications(Conditions *conditions, const Formula *truth) {
  Formulas features = features_in(conditions, truth);
  VEC_EACH (feature, &features) {
    const bool *const is_implied = implied_by(conditions, (uint32_t)(*feature)->value);
    VEC_EACH (other, &features)
      if (is_implied[(*other)->value])
        truth = but_not(conditions, truth, but_not(conditions, *feature, *other));
  }
  VEC_FREE(&features);
  return truth;
}

static const Formula *answer_number(void *number, FormulaPool *pool, const Formula *input) {
  return input->op == FORMULA_NUMBER ? formula_word(pool, *(const int64_t *)number) : NULL;
}

// To find that a test can pass, trying a few numbers is far cheaper than a diagram of all.
static bool holds_for_usual_number(Conditions *conditions, const Formula *truth) {
  static const int64_t numbers[] = {0, 1, -1, 4, 16, 255, 256, -256, 0xffff, 0x10000, 0x7fffffff};
  for (size_t i = 0; i < COUNT_OF(numbers) && formula_reads(truth, FORMULA_NUMBER); i++) {
    const Formula *const rest =
        formula_substitute(&conditions->pool, truth, answer_number, (void *)&numbers[i]);
    if (verdict_on(conditions, rest) == CAN_HOLD)
      return true;
  }
  return false;
}

Verdict verdict_on(Conditions *conditions, const Formula *truth) {
  const uint32_t known = int_map_get(&conditions->verdicts, truth->index);
  if (known)
    return (Verdict)(known - 1);
  const Verdict verdict = holds_for_usual_number(conditions, truth)
                              ? CAN_HOLD
                              : decide(&conditions->decider, with_implications(conditions, truth));
  int_map_put(&conditions->verdicts, truth->index, verdict + 1);
  return verdict;
}

bool choose_example(Conditions *conditions, const Formula *truth) {
  return verdict_on(conditions, truth) == CAN_HOLD &&
         find_example(&conditions->decider, with_implications(conditions, truth)) == CAN_HOLD;
}

int64_t value_in_example(Conditions *conditions, const Formula *formula) {
  const Formula *const value =
      formula_substitute(&conditions->pool, formula, answer_from_example, &conditions->decider);
  assert(formula_is_known(value));
  return value->value;
}

const char *features_in_example(Conditions *conditions, const Formula *truth, Arena *arena) {
  Formulas features = features_in(conditions, truth);
  bool decides = truth->inputs == UINT64_C(1) << FORMULA_FEATURE;
  Buffer text = {0};
  VEC_EACH (feature, &features) {
    const char *const name = conditions->subtarget->features.items[(*feature)->value].name;
    decides &= *name != '\0';
    buffer_format(&text, "%s%c%s", text.length ? "," : "",
                  value_in_example(conditions, *feature) ? '+' : '-', name);
  }
  const char *const result = decides ? arena_format(arena, "%s", buffer_string(&text)) : NULL;
  buffer_free(&text);
  VEC_FREE(&features);
  return result;
}

// The first Predicate that cannot join those before it is named, with one of them if one is enough.
const char *why_never_met(Conditions *conditions, const Requirements *requirements, Arena *arena) {
  if (!never_holds(conditions, requirements_hold(conditions, requirements)))
    return NULL;
  const FeatureList all = requirements->features;
  for (uint32_t i = 0; i < all.count; i++) {
    if (!never_holds(conditions, all_hold(conditions, (FeatureList){all.items, i + 1})))
      continue;
    const Formula *const last = predicate_holds(conditions, all.items[i]);
    if (never_holds(conditions, last))
      return arena_format(arena, "%s holds on no machine", all.items[i]->name);
    for (uint32_t j = 0; j < i; j++)
      if (never_holds(conditions,
                      both(conditions, predicate_holds(conditions, all.items[j]), last)))
        return arena_format(arena, "no machine has both %s and %s", all.items[j]->name,
                            all.items[i]->name);
    return arena_format(arena, "no machine has %s with its other Predicates", all.items[i]->name);
  }
  return "its Predicates rule out the modes in which its types hold";
}
