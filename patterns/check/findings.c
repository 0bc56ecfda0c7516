// Findings are about definitions: a pattern is dead only if all its alternatives, modes and
// variants are.
#include "patterns/check/check.h"

#include "patterns/check/conditions.h"
#include "patterns/infer/operand_kinds.h"
#include "patterns/target/description/schema.h"
#include "support/containers/int_map.h"

// What is known of all the patterns of one definition.
typedef struct Status {
  const Pattern *hidden; // the first that is shadowed
  const Pattern *unmatchable;
  const char *reason;
  bool is_live, is_seen, has_order_finding, has_kind_mismatch;
} Status;

typedef struct Checker {
  const PatternSet *set;
  const bool *is_on;
  const Pattern **shadows, **rivals; // by rank; no rivals unless they are asked for
  Status *statuses;                  // by record id
  Conditions conditions;
  IntMap conjunction_index; // by the condition's symbol
  VEC(Conjunction) conjunction;
  Findings findings;
  Arena *arena;
} Checker;

static void add(Checker *checker, Finding finding) {
  if (checker->is_on[finding.kind])
    VEC_PUSH(&checker->findings, finding);
}

static const char *why_never(Checker *checker, const Pattern *pattern) {
  Conditions *const conditions = &checker->conditions;
  const Conjunction conjunction = conjunction_of_requirements(conditions, pattern->requirements);
  const char *const term = conjunctions_conflict(conditions, conjunction, conjunction);
  return term ? arena_format(checker->arena, "it requires that %s be both true and false", term)
              : why_unmatchable(pattern, checker->arena);
}

static const Pattern *shadow_of(const Checker *checker, const Pattern *pattern) {
  assert(pattern >= checker->set->patterns.items && pattern <= &VEC_LAST(&checker->set->patterns));
  return checker->shadows[pattern - checker->set->patterns.items];
}

static void check_order(Checker *checker, const Pattern *pattern, Status *status) {
  if (!checker->rivals || status->has_order_finding)
    return;
  const Pattern *const rival = checker->rivals[pattern - checker->set->patterns.items];
  if (!rival || rival->cost != pattern->cost || rival->code_size != pattern->code_size ||
      rival->result == pattern->result || shadow_of(checker, rival))
    return;
  status->has_order_finding = true;
  add(checker, (Finding){FINDING_ORDER, pattern->record, pattern, rival, NULL, NULL, NULL});
}

static Conjunction conjunction_of_predicate(Checker *checker, const Record *predicate) {
  const Target *const target = checker->set->target;
  const Feature *const feature = target_feature(target, predicate);
  if (!feature || !strcmp(symbol_text(target->symbols, feature->condition), "true"))
    return (Conjunction){0};
  const Symbol condition = feature->condition;
  if (!int_map_get(&checker->conjunction_index, condition)) {
    VEC_PUSH(&checker->conjunction, conjunction_of_text(&checker->conditions, condition));
    int_map_put(&checker->conjunction_index, condition, checker->conjunction.count);
  }
  return checker->conjunction.items[int_map_get(&checker->conjunction_index, condition) - 1];
}

// LLVM only makes vectors, intrinsics and a target's own nodes where the target has them.
static bool has_optional_nodes(const Target *target, const Tree *tree) {
  const bool is_node = tree->term->kind == TERM_NODE;
  bool found =
      target->types.items[tree->types[0]].is_vector || tree_intrinsic(tree) ||
      (is_node && strncmp(symbol_text(target->symbols, tree->term->node->opcode), "ISD::", 5) != 0);
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = has_optional_nodes(target, tree->children[i]);
  return found;
}

// Whether C++ that cannot be seen from here may well make sure of a Predicate.
static bool may_be_implied(const Target *target, const Pattern *pattern) {
  return target->dialect->implies_features &&
         (pattern->requirements->features.count || has_optional_nodes(target, pattern->source));
}

static bool check_predicates(Checker *checker, const Pattern *pattern, const Tree *tree) {
  const Records *const records = checker->set->target->records;
  const Conjunction given =
      conjunction_of_requirements(&checker->conditions, pattern->requirements);
  const Record *const instruction =
      tree->term->kind == TERM_INSTRUCTION ? tree->term->record : NULL;
  const InitList needed = field_items(checker->set->target->schema, instruction, FIELD_Predicates);
  VEC_EACH (item, &needed) {
    const Record *const predicate = init_record(records, *item);
    if (conjunction_includes(given, conjunction_of_predicate(checker, predicate)))
      continue;
    const bool may_imply = may_be_implied(checker->set->target, pattern);
    add(checker, (Finding){may_imply ? FINDING_IMPLIED_PREDICATE : FINDING_MISSING_PREDICATE,
                           pattern->record, pattern, NULL, instruction, predicate, NULL});
    return false;
  }
  for (uint32_t i = 0; i < tree->child_count; i++)
    if (!check_predicates(checker, pattern, tree->children[i]))
      return false;
  return true;
}

static void check_kinds(Checker *checker, const Pattern *pattern, Status *status) {
  if (status->has_kind_mismatch || pattern->variant)
    return;
  const KindMismatch mismatch = find_kind_mismatch(checker->set, pattern);
  status->has_kind_mismatch = mismatch.instruction;
  if (mismatch.instruction)
    add(checker, (Finding){.kind = FINDING_OPERAND_KIND,
                           .record = pattern->record,
                           .pattern = pattern,
                           .instruction = mismatch.instruction->record,
                           .reason = kind_mismatch_text(checker->set, mismatch, checker->arena)});
}

static void examine(Checker *checker, const Pattern *pattern) {
  Status *const status = &checker->statuses[record_id(pattern->record)];
  const char *const reason = why_never(checker, pattern);
  check_kinds(checker, pattern, status);
  if (reason) {
    status->unmatchable = pattern;
    status->reason = reason;
  } else if (shadow_of(checker, pattern)) {
    status->hidden = status->hidden ? status->hidden : pattern;
  } else {
    if (!status->is_live)
      check_predicates(checker, pattern, pattern->result);
    status->is_live = true;
    check_order(checker, pattern, status);
  }
}

static void conclude(Checker *checker, const Record *record, const char *dropped_for) {
  Status *const status = &checker->statuses[record_id(record)];
  if (status->is_live || status->is_seen)
    return;
  status->is_seen = true;
  Finding finding = {.kind = FINDING_UNMATCHABLE,
                     .record = record,
                     .pattern = status->unmatchable,
                     .reason = dropped_for ? dropped_for : status->reason};
  if (status->hidden) {
    finding.pattern = status->hidden;
    finding.other = shadow_of(checker, status->hidden);
    finding.kind = are_duplicates(checker->set, finding.other, finding.pattern) ? FINDING_DUPLICATE
                                                                                : FINDING_SHADOWED;
  }
  add(checker, finding);
}

static void find_all(Checker *checker) {
  VEC_EACH (pattern, &checker->set->patterns)
    examine(checker, pattern);
  VEC_EACH (pattern, &checker->set->patterns)
    conclude(checker, pattern->record, NULL);
  VEC_EACH (dropped, &checker->set->dropped)
    conclude(checker, dropped->record, dropped->reason);
}

static int compare_findings(const void *left, const void *right) {
  const Finding *const a = left;
  const Finding *const b = right;
  if (record_location(a->record) != record_location(b->record))
    return record_location(a->record) < record_location(b->record) ? -1 : 1;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  return record_id(a->record) < record_id(b->record) ? -1 : 1;
}

Findings gather_findings(const PatternSet *set, const bool is_on[FINDING_KIND_COUNT],
                         Arena *arena) {
  Checker checker = {
      .set = set,
      .is_on = is_on,
      .shadows = find_shadows(set),
      .rivals = is_on[FINDING_ORDER] ? find_better_rivals(set, NULL) : NULL,
      .statuses = memory_zeroed(records_defs(set->target->records).count, sizeof(Status)),
      .conditions = {.set = set},
      .arena = arena,
  };
  VEC_RESERVE(&checker.findings, 0);
  find_all(&checker);
  qsort(checker.findings.items, checker.findings.count, sizeof(Finding), compare_findings);
  free(checker.shadows);
  free(checker.rivals);
  free(checker.statuses);
  conditions_free(&checker.conditions);
  int_map_free(&checker.conjunction_index);
  VEC_FREE(&checker.conjunction);
  return checker.findings;
}
