// Findings are about definitions: a pattern is dead only if all its alternatives, modes and
// variants are. Text that is expanded many times gets each finding once, with a count.
#include "emit/patterns/check.h"

#include "emit/patterns/phrases.h"
#include "patterns/conditions.h"
#include "patterns/rivals.h"
#include "patterns/shadows.h"
#include "support/diagnostics.h"
#include "support/int_map.h"

static const char *const kind_names[FINDING_KIND_COUNT] = {
    "shadowed", "duplicate", "unmatchable", "missing-predicate", "implied-predicate", "order"};

typedef struct Finding {
  FindingKind kind;
  const Record *record;
  const Pattern *pattern, *other; // either may be null
  const Record *instruction, *predicate;
  const char *reason;
} Finding;

// What is known of all the patterns of one definition.
typedef struct Verdict {
  const Pattern *hidden; // the first that is shadowed
  const Pattern *unmatchable;
  const char *reason;
  bool is_live, is_seen, has_order_finding;
} Verdict;

typedef struct Checker {
  const PatternSet *set;
  const CheckOptions *options;
  Session *session;
  const Pattern **shadows, **rivals; // by rank; no rivals unless they are asked for
  Verdict *verdicts;                 // by record id
  Conditions conditions;
  IntMap claims_index; // by the condition's symbol
  VEC(Claims) claims;
  VEC(Finding) findings;
  Arena arena;
} Checker;

static bool apply_word(const char *word, CheckOptions *options) {
  const bool is_on = *word != '-' && strcmp(word, "none") != 0;
  const bool is_for_all = !strcmp(word, "all") || !strcmp(word, "none");
  bool is_known = false;
  for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++)
    if (is_for_all || !strcmp(word + (*word == '-'), kind_names[kind])) {
      options->is_on[kind] = is_on;
      is_known = true;
    }
  return is_known;
}

bool read_check_options(Session *session, const char *list, CheckOptions *options) {
  for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++)
    options->is_on[kind] = kind < FINDING_IMPLIED_PREDICATE;
  for (; list && *(list += strspn(list, ",")); list += strcspn(list, ",")) {
    const char *const word = arena_text(&session->arena, list, strcspn(list, ","));
    if (apply_word(word, options))
      continue;
    Buffer names = {0};
    for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++)
      buffer_format(&names, "%s, ", kind_names[kind]);
    report_error(session, NO_LOCATION, "--check has no finding '%s'; it takes %sall and none", word,
                 buffer_string(&names));
    buffer_free(&names);
    return false;
  }
  return true;
}

static void add(Checker *checker, Finding finding) {
  if (checker->options->is_on[finding.kind])
    VEC_PUSH(&checker->findings, finding);
}

static const char *why_never(Checker *checker, const Pattern *pattern) {
  Conditions *const conditions = &checker->conditions;
  const Claims claims = claims_of_requirements(conditions, pattern->requirements);
  const char *const term = claims_conflict(conditions, claims, claims);
  return term ? arena_format(&checker->arena, "it requires that %s be both true and false", term)
              : why_unmatchable(checker->set, pattern, &checker->arena);
}

static const Pattern *shadow_of(const Checker *checker, const Pattern *pattern) {
  return checker->shadows[pattern - checker->set->patterns.items];
}

static void check_order(Checker *checker, const Pattern *pattern, Verdict *verdict) {
  if (!checker->rivals || verdict->has_order_finding)
    return;
  const Pattern *const rival = checker->rivals[pattern - checker->set->patterns.items];
  if (!rival || rival->cost != pattern->cost || rival->code_size != pattern->code_size ||
      rival->result == pattern->result || shadow_of(checker, rival))
    return;
  verdict->has_order_finding = true;
  add(checker, (Finding){FINDING_ORDER, pattern->record, pattern, rival, NULL, NULL, NULL});
}

static Claims claims_of_predicate(Checker *checker, const Record *predicate) {
  const Symbol field = symbol_of(&checker->session->symbols, "CondString");
  const Symbol condition = predicate ? init_string(record_field(predicate, field)) : NO_SYMBOL;
  const char *const text = condition ? symbol_text(&checker->session->symbols, condition) : "";
  if (!*text || !strcmp(text, "true"))
    return (Claims){0};
  if (!int_map_get(&checker->claims_index, condition)) {
    VEC_PUSH(&checker->claims, claims_of_text(&checker->conditions, condition));
    int_map_put(&checker->claims_index, condition, checker->claims.count);
  }
  return checker->claims.items[int_map_get(&checker->claims_index, condition) - 1];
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
  return !target->is_on_prelude &&
         (pattern->requirements->features.count || has_optional_nodes(target, pattern->source));
}

static bool check_predicates(Checker *checker, const Pattern *pattern, const Tree *tree) {
  const Records *const records = checker->set->target.records;
  const Claims given = claims_of_requirements(&checker->conditions, pattern->requirements);
  const Record *const instruction =
      tree->term->kind == TERM_INSTRUCTION ? tree->term->record : NULL;
  const Symbol field = symbol_of(&checker->session->symbols, "Predicates");
  const InitList needed = init_items(records, instruction ? record_field(instruction, field) : 0);
  VEC_EACH (item, &needed) {
    const Record *const predicate = init_record(records, *item);
    if (claims_include(given, claims_of_predicate(checker, predicate)))
      continue;
    const bool may_imply = may_be_implied(&checker->set->target, pattern);
    add(checker, (Finding){may_imply ? FINDING_IMPLIED_PREDICATE : FINDING_MISSING_PREDICATE,
                           pattern->record, pattern, NULL, instruction, predicate, NULL});
    return false;
  }
  for (uint32_t i = 0; i < tree->child_count; i++)
    if (!check_predicates(checker, pattern, tree->children[i]))
      return false;
  return true;
}

static void examine(Checker *checker, const Pattern *pattern) {
  Verdict *const verdict = &checker->verdicts[record_id(pattern->record)];
  const char *const reason = why_never(checker, pattern);
  if (reason) {
    verdict->unmatchable = pattern;
    verdict->reason = reason;
  } else if (shadow_of(checker, pattern)) {
    verdict->hidden = verdict->hidden ? verdict->hidden : pattern;
  } else {
    if (!verdict->is_live)
      check_predicates(checker, pattern, pattern->result);
    verdict->is_live = true;
    check_order(checker, pattern, verdict);
  }
}

static void conclude(Checker *checker, const Record *record, const char *dropped_for) {
  Verdict *const verdict = &checker->verdicts[record_id(record)];
  if (verdict->is_live || verdict->is_seen)
    return;
  verdict->is_seen = true;
  Finding finding = {.kind = FINDING_UNMATCHABLE,
                     .record = record,
                     .pattern = verdict->unmatchable,
                     .reason = dropped_for ? dropped_for : verdict->reason};
  if (verdict->hidden) {
    finding.pattern = verdict->hidden;
    finding.other = shadow_of(checker, verdict->hidden);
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

static void write_claim(const Checker *checker, const Finding *finding, Buffer *out) {
  const Records *const records = checker->set->target.records;
  if (finding->pattern)
    write_title(checker->set, finding->pattern, out);
  else
    buffer_text(out, "this pattern");
  if (finding->kind == FINDING_UNMATCHABLE)
    buffer_format(out, " can never match: %s", finding->reason);
  else if (finding->predicate)
    buffer_format(out, " does not require %s, which %s needs",
                  record_name(records, finding->predicate),
                  record_name(records, finding->instruction));
  else
    buffer_text(out, finding->kind == FINDING_SHADOWED    ? " can never win"
                     : finding->kind == FINDING_DUPLICATE ? " repeats another exactly"
                                                          : " may lose by its order alone");
}

static void note_other(const Checker *checker, const Finding *finding) {
  const Pattern *const other = finding->other;
  Buffer text = {0};
  write_title(checker->set, other, &text);
  buffer_text(&text, finding->kind == FINDING_ORDER ? " can match the same graph"
                     : have_same_source(checker->set, other, finding->pattern)
                         ? " matches the same"
                         : " matches all that it does");
  if (other->variant) {
    buffer_text(&text, ", as ");
    tree_print_plain(checker->set, other->source, &text);
  }
  if (other->complexity != finding->pattern->complexity)
    buffer_format(&text, ", and its complexity is %d against %d", other->complexity,
                  finding->pattern->complexity);
  else
    buffer_format(&text, ", and %s", tie_break(other, finding->pattern));
  report_note(checker->session, record_location(other->record), "%s", buffer_string(&text));
  record_note_origins(checker->set->target.records, other->record);
  buffer_free(&text);
}

static void report_finding(const Checker *checker, const Finding *finding, uint32_t repeats) {
  Buffer text = {0};
  write_claim(checker, finding, &text);
  if (repeats)
    buffer_format(&text, " (and so for %u more from this text)", repeats);
  (checker->options->are_errors ? report_error : report_warning)(
      checker->session, record_location(finding->record), "%s [%s]", buffer_string(&text),
      kind_names[finding->kind]);
  buffer_free(&text);
  record_note_origins(checker->set->target.records, finding->record);
  if (finding->other)
    note_other(checker, finding);
  if (finding->instruction)
    report_note(checker->session, record_location(finding->instruction), "%s is defined here",
                record_name(checker->set->target.records, finding->instruction));
}

static void report_all(Checker *checker, Buffer *out) {
  const Finding *const findings = checker->findings.items;
  uint32_t counts[FINDING_KIND_COUNT] = {0};
  for (uint32_t first = 0, end = 0; first < checker->findings.count; first = end) {
    while (end < checker->findings.count && findings[end].kind == findings[first].kind &&
           record_location(findings[end].record) == record_location(findings[first].record))
      end++;
    report_finding(checker, &findings[first], end - first - 1);
    counts[findings[first].kind] += end - first;
  }
  buffer_format(out, "%u patterns checked", checker->set->patterns.count);
  const char *separator = ": ";
  for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++)
    if (checker->options->is_on[kind]) {
      buffer_format(out, "%s%u %s", separator, counts[kind], kind_names[kind]);
      separator = ", ";
    }
  buffer_char(out, '\n');
}

void check_patterns(const PatternSet *set, const CheckOptions *options, Buffer *out) {
  Checker checker = {
      .set = set,
      .options = options,
      .session = records_session(set->target.records),
      .shadows = find_shadows(set),
      .verdicts = memory_zeroed(records_defs(set->target.records).count + 1, sizeof(Verdict)),
      .rivals = options->is_on[FINDING_ORDER] ? find_rivals(set, BETTER, NULL) : NULL,
      .conditions = {.set = set},
  };
  VEC_RESERVE(&checker.findings, 0);
  find_all(&checker);
  qsort(checker.findings.items, checker.findings.count, sizeof(Finding), compare_findings);
  report_all(&checker, out);
  free(checker.shadows);
  free(checker.verdicts);
  free(checker.rivals);
  conditions_free(&checker.conditions);
  int_map_free(&checker.claims_index);
  VEC_FREE(&checker.claims);
  VEC_FREE(&checker.findings);
  arena_free(&checker.arena);
}
