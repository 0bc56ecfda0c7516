// Findings are about definitions: a pattern is dead only if all its alternatives, modes and
// variants are.
#include "patterns/check/check.h"

#include "patterns/check/node_tests.h"
#include "patterns/infer/operand_kinds.h"

// What is known of all the patterns of one definition.
typedef struct Status {
  const Pattern *hidden; // the first that is shadowed
  const Pattern *unmatchable;
  const char *reason;
  const Override *overrides; // of its Predicates
  uint32_t override_count;
  uint32_t found_kinds; // 1 << FindingKind
  bool is_live, is_seen, has_predicates_checked;
} Status;

typedef struct Checker {
  const PatternSet *set;
  const SubtargetChoice *choice;
  const bool *is_on;
  const Pattern **shadows, **rivals; // by rank; no rivals unless they are asked for
  Status *statuses;                  // by record id
  Conditions conditions;
  Findings findings;
  Arena *arena;
} Checker;

static Status *status_of(const Checker *checker, const Record *record) {
  return &checker->statuses[record_id(record)];
}

// A definition has one finding of a kind.
static bool looks_for(const Checker *checker, const Pattern *pattern, FindingKind kind) {
  return checker->is_on[kind] && !(status_of(checker, pattern->record)->found_kinds >> kind & 1);
}

static void add(Checker *checker, Finding finding) {
  if (!finding.record)
    return;
  status_of(checker, finding.record)->found_kinds |= 1U << finding.kind;
  VEC_PUSH(&checker->findings, finding);
}

// By the options, or on purpose.
static bool is_turned_off(Checker *checker, const Pattern *pattern) {
  const Requirements *const requirements = pattern->requirements;
  VEC_EACH (predicate, &requirements->features)
    if (truth_of_predicate(checker->choice, *predicate) == TRUTH_OFF ||
        formula_is(predicate_holds(&checker->conditions, *predicate), false))
      return true;
  VEC_EACH (mode, &requirements->excluded)
    if (truth_of_mode(checker->choice, *mode) == TRUTH_ON)
      return true;
  return (requirements->mode && truth_of_mode(checker->choice, requirements->mode) == TRUTH_OFF) ||
         has_false_test(&checker->conditions, pattern->source);
}

static const char *why_never(Checker *checker, const Pattern *pattern) {
  const char *reason = why_unmatchable(pattern, checker->arena);
  if (!reason)
    reason = why_never_met(&checker->conditions, pattern->requirements, checker->arena);
  return reason ? reason : why_never_passed(&checker->conditions, pattern, checker->arena);
}

static const Pattern *shadow_of(const Checker *checker, const Pattern *pattern) {
  assert(pattern >= checker->set->patterns.items && pattern <= &VEC_LAST(&checker->set->patterns));
  return checker->shadows[pattern - checker->set->patterns.items];
}

static void check_order(Checker *checker, const Pattern *pattern) {
  if (!looks_for(checker, pattern, FINDING_ORDER))
    return;
  const Pattern *const rival = checker->rivals[pattern - checker->set->patterns.items];
  if (!rival || rival->cost != pattern->cost || rival->code_size != pattern->code_size ||
      rival->result == pattern->result || shadow_of(checker, rival))
    return;
  add(checker, (Finding){FINDING_ORDER, pattern->record, pattern, rival});
}

static void check_kinds(Checker *checker, const Pattern *pattern) {
  if (!looks_for(checker, pattern, FINDING_OPERAND_KIND) || pattern->variant)
    return;
  const Placement mismatch = find_kind_mismatch(checker->set, pattern);
  if (mismatch.instruction)
    add(checker, (Finding){.kind = FINDING_OPERAND_KIND,
                           .record = pattern->record,
                           .pattern = pattern,
                           .instruction = mismatch.instruction->record,
                           .reason = kind_mismatch_text(checker->set, mismatch, checker->arena)});
}

static void check_ranges(Checker *checker, const Pattern *pattern, FindingKind kind) {
  if (looks_for(checker, pattern, kind) && !pattern->variant)
    add(checker, find_range_fault(&checker->conditions, pattern, kind, checker->arena));
}

static void note_overrides(Checker *checker) {
  const Records *const records = checker->set->target->records;
  VEC(const Record *) defs = {0};
  IntMap seen = {0};
  VEC_EACH (pattern, &checker->set->patterns) {
    if (!int_map_get(&seen, record_id(pattern->record)))
      VEC_PUSH(&defs, pattern->record);
    int_map_put(&seen, record_id(pattern->record), true);
  }
  const Overrides overrides = records_lost_lists(
      records, (RecordList){defs.items, defs.count},
      symbol_of(&records_session(records)->symbols, "Predicates"), checker->arena);
  VEC_EACH (override, &overrides) {
    Status *const status = status_of(checker, override->def);
    if (!status->override_count++)
      status->overrides = override;
  }
  VEC_FREE(&defs);
  int_map_free(&seen);
}

// A Predicate that was dropped is missing too, but that finding names the cause.
static void check_predicates(Checker *checker, const Pattern *pattern, const Status *status) {
  Finding finding = {0};
  for (uint32_t i = status->override_count; i-- > 0 && !finding.record;)
    finding = find_dropped_predicate(&checker->conditions, checker->choice, pattern,
                                     &status->overrides[i], checker->arena);
  add(checker, finding.record ? finding
                              : find_missing_predicate(&checker->conditions, checker->choice,
                                                       pattern, checker->is_on, checker->arena));
}

static void examine_live(Checker *checker, const Pattern *pattern, Status *status) {
  if (!status->has_predicates_checked)
    check_predicates(checker, pattern, status);
  status->is_live = status->has_predicates_checked = true;
  check_ranges(checker, pattern, FINDING_OPERAND_RANGE);
  check_ranges(checker, pattern, FINDING_IMPLIED_RANGE);
  check_order(checker, pattern);
}

static void examine(Checker *checker, const Pattern *pattern) {
  Status *const status = status_of(checker, pattern->record);
  if (pattern->is_optional || is_turned_off(checker, pattern)) {
    status->is_live = true;
    return;
  }
  const char *const reason = why_never(checker, pattern);
  check_kinds(checker, pattern);
  if (reason) {
    status->unmatchable = pattern;
    status->reason = reason;
  } else if (shadow_of(checker, pattern)) {
    status->hidden = status->hidden ? status->hidden : pattern;
  } else {
    examine_live(checker, pattern, status);
  }
}

static void conclude(Checker *checker, const Record *record, const char *dropped_for) {
  Status *const status = status_of(checker, record);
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
    finding.kind = FINDING_SHADOWED;
  }
  add(checker, finding);
}

static void find_all(Checker *checker) {
  if (checker->is_on[FINDING_DROPPED_PREDICATE])
    note_overrides(checker);
  VEC_EACH (pattern, &checker->set->patterns)
    examine(checker, pattern);
  VEC_EACH (pattern, &checker->set->patterns)
    conclude(checker, pattern->record, NULL);
  VEC_EACH (dropped, &checker->set->dropped)
    conclude(checker, dropped->record, dropped->reason);
  sort_hidden(&checker->conditions, &checker->findings);
  excuse_habits(checker->set->target, &checker->findings);
  add_nonterminal_findings(checker->set, &checker->findings);
  if (checker->is_on[FINDING_BAD_ASSEMBLY])
    add_text_findings(checker->set->target, &checker->findings, checker->arena);
  add_bit_findings(&checker->conditions, checker->is_on, &checker->findings, checker->arena);
  if (checker->is_on[FINDING_BAD_ALIAS])
    add_alias_findings(checker->set->target, &checker->findings, checker->arena);
  if (checker->is_on[FINDING_MISSING_SUBREGISTER])
    add_subregister_findings(checker->set, &checker->findings, checker->arena);
}

static void keep_those_on(Findings *findings, const bool *is_on) {
  uint32_t kept = 0;
  VEC_EACH (finding, findings) {
    finding->text = finding->text ? finding->text : record_location(finding->record);
    if (is_on[finding->kind])
      findings->items[kept++] = *finding;
  }
  findings->count = kept;
}

static int compare_findings(const void *left, const void *right) {
  const Finding *const a = left;
  const Finding *const b = right;
  if (a->text != b->text)
    return a->text < b->text ? -1 : 1;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  if (a->let) // which is the only one of its text
    return 0;
  return record_id(a->record) < record_id(b->record) ? -1 : 1;
}

static Findings complete(const Records *records, Findings findings, const bool *is_on,
                         Arena *arena) {
  VEC_RESERVE(&findings, 0);
  if (is_on[FINDING_OVERRIDDEN_LET] || is_on[FINDING_IDLE_LET] || is_on[FINDING_REDUNDANT_LET])
    add_let_findings(records, &findings, arena);
  keep_those_on(&findings, is_on);
  qsort(findings.items, findings.count, sizeof(Finding), compare_findings);
  return findings;
}

Findings gather_let_findings(const Records *records, const bool is_on[FINDING_KIND_COUNT],
                             Arena *arena) {
  return complete(records, (Findings){0}, is_on, arena);
}

Findings gather_bit_findings(const PatternSet *set, const bool is_on[FINDING_KIND_COUNT],
                             Arena *arena) {
  bool is_wanted[FINDING_KIND_COUNT];
  for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
    is_wanted[kind] = is_on[kind] && is_about_bits(kind);
  Conditions conditions = conditions_of(set);
  Findings findings = {0};
  add_bit_findings(&conditions, is_wanted, &findings, arena);
  conditions_free(&conditions);
  return complete(set->target->records, findings, is_wanted, arena);
}

Findings gather_findings(const PatternSet *set, const SubtargetChoice *choice,
                         const bool is_on[FINDING_KIND_COUNT], Arena *arena) {
  Checker checker = {
      .set = set,
      .choice = choice,
      .is_on = is_on,
      .shadows = find_shadows(set),
      .rivals = is_on[FINDING_ORDER] ? find_better_rivals(set, NULL) : NULL,
      .statuses = memory_zeroed(records_defs(set->target->records).count, sizeof(Status)),
      .conditions = conditions_of(set),
      .arena = arena,
  };
  VEC_RESERVE(&checker.findings, 0);
  add_deduced_shadows(&checker.conditions, checker.shadows);
  find_all(&checker);
  free(checker.shadows);
  free(checker.rivals);
  free(checker.statuses);
  conditions_free(&checker.conditions);
  return complete(set->target->records, checker.findings, is_on, arena);
}
