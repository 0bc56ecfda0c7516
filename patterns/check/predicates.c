// Instructions that a pattern builds without requiring their Predicates.
#include "patterns/check/check.h"

#include "patterns/infer/operand_kinds.h"
#include "patterns/target/description/schema.h"

// LLVM only makes vectors, intrinsics and a target's own nodes where the target has them.
static bool has_optional_nodes(const Target *target, const Tree *tree) {
  bool found = target->types.items[tree->types[0]].is_vector || is_made_by_target(target, tree);
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = has_optional_nodes(target, tree->children[i]);
  return found;
}

// Whether C++ that cannot be seen from here may well make sure of a Predicate.
static bool may_be_implied(const Target *target, const Pattern *pattern) {
  return target->dialect->implies_features &&
         (pattern->requirements->features.count || has_optional_nodes(target, pattern->source));
}

typedef struct Lack {
  Conditions *conditions;
  const SubtargetChoice *choice;
  const Formula *given;
  const Formula *without; // that the pattern applies, and the Predicate does not hold
  const Record *instruction, *predicate;
  InitList dropped; // if there are any, only a Predicate that one of these implies counts
} Lack;

static bool counts(const Lack *lack, const Feature *needed) {
  Conditions *const conditions = lack->conditions;
  const Target *const target = conditions->set->target;
  VEC_EACH (item, &lack->dropped) {
    const Feature *const dropped = target_feature(target, init_record(target->records, *item));
    if (dropped == needed ||
        (dropped && !never_holds(conditions, predicate_holds(conditions, dropped)) &&
         never_holds(conditions, but_not(conditions, predicate_holds(conditions, dropped),
                                         predicate_holds(conditions, needed)))))
      return true;
  }
  return !lack->dropped.count;
}

static bool find_lack(Lack *lack, const Tree *tree) {
  const Target *const target = lack->conditions->set->target;
  lack->instruction = tree->term->kind == TERM_INSTRUCTION ? tree->term->record : NULL;
  const InitList needed = field_items(target->schema, lack->instruction, FIELD_Predicates);
  VEC_EACH (item, &needed) {
    lack->predicate = init_record(target->records, *item);
    const Feature *const feature = target_feature(target, lack->predicate);
    if (!feature || truth_of_predicate(lack->choice, feature) == TRUTH_ON)
      continue;
    lack->without =
        but_not(lack->conditions, lack->given, predicate_holds(lack->conditions, feature));
    if (verdict_on(lack->conditions, lack->without) == CAN_HOLD && counts(lack, feature))
      return true;
  }
  for (uint32_t i = 0; i < tree->child_count; i++)
    if (find_lack(lack, tree->children[i]))
      return true;
  return false;
}

static Finding finding_of(const Lack *lack, FindingKind kind, const Pattern *pattern,
                          Arena *arena) {
  return (Finding){kind,
                   pattern->record,
                   pattern,
                   NULL,
                   lack->instruction,
                   lack->predicate,
                   choose_example(lack->conditions, lack->without)
                       ? features_in_example(lack->conditions, lack->without, arena)
                       : NULL};
}

Finding find_missing_predicate(Conditions *conditions, const SubtargetChoice *choice,
                               const Pattern *pattern, const bool *is_on, Arena *arena) {
  const FindingKind kind = may_be_implied(conditions->set->target, pattern)
                               ? FINDING_IMPLIED_PREDICATE
                               : FINDING_MISSING_PREDICATE;
  Lack lack = {conditions, choice, requirements_hold(conditions, pattern->requirements)};
  if (!(is_on[kind] || is_on[FINDING_IMPLIED_PREDICATE]) || !find_lack(&lack, pattern->result))
    return (Finding){0};
  return finding_of(&lack, kind, pattern, arena);
}

Finding find_dropped_predicate(Conditions *conditions, const SubtargetChoice *choice,
                               const Pattern *pattern, const Override *override, Arena *arena) {
  Lack lack = {conditions, choice, requirements_hold(conditions, pattern->requirements),
               .dropped = init_items(conditions->set->target->records, override->loser.value)};
  assert(lack.dropped.count);
  if (!find_lack(&lack, pattern->result))
    return (Finding){0};
  Finding finding = finding_of(&lack, FINDING_DROPPED_PREDICATE, pattern, arena);
  finding.override = override;
  finding.text = override->winner.kind == STEP_DECLARATION && override->winner.parent
                     ? override->winner.parent_at
                     : override->winner.at;
  return finding;
}

void excuse_habits(const Target *target, Findings *findings) {
  if (!target->dialect->implies_features)
    return;
  IntMap places = {0}, counts = {0};
  VEC_EACH (finding, findings) {
    if (finding->kind != FINDING_MISSING_PREDICATE)
      continue;
    const uint32_t predicate = record_id(finding->predicate);
    const uint64_t place = key_pair(predicate, record_location(finding->record));
    if (!int_map_get(&places, place))
      int_map_put(&counts, predicate, int_map_get(&counts, predicate) + 1);
    int_map_put(&places, place, true);
  }
  VEC_EACH (finding, findings)
    if (finding->kind == FINDING_MISSING_PREDICATE &&
        int_map_get(&counts, record_id(finding->predicate)) > MOST_OVERSIGHTS)
      finding->kind = FINDING_IMPLIED_PREDICATE;
  int_map_free(&places);
  int_map_free(&counts);
}
