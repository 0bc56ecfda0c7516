// Reports the findings. Text that is expanded many times gets each one once, with a count.
#include "emit/patterns/check/check.h"

#include "emit/patterns/check/gaps.h"
#include "emit/patterns/check/lets.h"
#include "emit/patterns/filter.h"
#include "emit/patterns/json.h"
#include "emit/patterns/labels.h"
#include "patterns/rules/costs.h"
#include "support/source/diagnostics.h"

static const char *const kind_names[FINDING_KIND_COUNT] = {
    "shadowed",          "duplicate",     "unmatchable",        "missing-predicate",
    "operand-kind",      "operand-range", "unused-nonterminal", "dropped-predicate",
    "overridden-let",    "idle-let",      "encoding-conflict",  "bad-encoding",
    "field-width",       "bad-assembly",  "bad-alias",          "missing-subregister",
    "implied-predicate", "order",         "redundant",          "implied-range",
    "redundant-let",     "implied-width"};

static bool apply_word(const char *word, CheckOptions *options) {
  const bool is_on = *word != '-' && strcmp(word, "none") != 0;
  const bool is_for_all = !strcmp(word, "all") || !strcmp(word, "none");
  bool is_known = !strcmp(word + (*word == '-'), "uncovered");
  if (is_known || !strcmp(word, "none"))
    options->lists_uncovered = is_on;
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
    report_error(session, NO_LOCATION,
                 "--check has no finding '%s'; it takes %suncovered, all and none", word,
                 buffer_string(&names));
    buffer_free(&names);
    return false;
  }
  return true;
}

static void write_lack(const Records *records, const Finding *finding, Buffer *out) {
  buffer_format(out, " does not require %s, which %s needs",
                record_name(records, finding->predicate),
                record_name(records, finding->instruction));
  if (finding->reason)
    buffer_format(out, ": it applies with %s", finding->reason);
}

static void write_message(const PatternSet *set, const Finding *finding, Buffer *out) {
  if (finding->let) {
    write_futile_let(set->target->records, finding->let, out);
    return;
  }
  if (finding->is_worded) {
    buffer_text(out, finding->reason);
    return;
  }
  if (finding->override)
    write_drop(set->target->records, finding->override, out);
  if (finding->pattern)
    write_title(set, finding->pattern, out);
  else if (finding->is_of_nonterminal)
    buffer_format(out, "nonterminal %s", record_name(set->target->records, finding->record));
  else
    buffer_text(out, "this pattern");
  if (finding->kind == FINDING_UNUSED_NONTERMINAL)
    buffer_text(out, " is part of no pattern");
  else if (finding->kind == FINDING_UNMATCHABLE)
    buffer_format(out, " can never match: %s", finding->reason);
  else if (finding->kind == FINDING_OPERAND_KIND)
    buffer_format(out, " builds a malformed instruction: %s", finding->reason);
  else if (finding->predicate)
    write_lack(set->target->records, finding, out);
  else if (finding->instruction)
    buffer_format(out, " lets a constant through that does not fit: %s", finding->reason);
  else
    buffer_text(out, finding->kind == FINDING_ORDER       ? " may lose by its order alone"
                     : finding->kind == FINDING_DUPLICATE ? " repeats another exactly"
                                                          : " can never win");
}

static void write_relation(const PatternSet *set, const Finding *finding, Buffer *out) {
  const Pattern *const other = finding->other;
  write_title(set, other, out);
  buffer_text(out, finding->kind == FINDING_ORDER                   ? " can match the same graph"
                   : have_same_source(set, other, finding->pattern) ? " matches the same"
                                                                    : " matches all that it does");
  if (other->variant) {
    buffer_text(out, ", as ");
    tree_print_plain(set, other->source, out);
  }
  if (finding->reason)
    buffer_format(out, ", since %s holds wherever that applies", finding->reason);
  if (finding->pattern->expansion)
    buffer_text(out, other->expansion ? ", and ranks higher"
                                      : ", and a pattern goes before an expansion");
  else if (cover_cost(set, other) != cover_cost(set, finding->pattern))
    buffer_format(out, ", and its Cost is %u against %u", cover_cost(set, other),
                  cover_cost(set, finding->pattern));
  else if (other->complexity != finding->pattern->complexity)
    buffer_format(out, ", and its complexity is %d against %d", other->complexity,
                  finding->pattern->complexity);
  else
    buffer_format(out, ", and %s", tie_break(other, finding->pattern));
}

static void note_other(const PatternSet *set, const Finding *finding) {
  const Record *const other = finding->other->record;
  Buffer text = {0};
  write_relation(set, finding, &text);
  report_note(records_session(set->target->records), record_location(other), "%s",
              buffer_string(&text));
  record_note_origins(set->target->records, other);
  buffer_free(&text);
}

static void report_finding(const PatternSet *set, const CheckOptions *options,
                           const Finding *finding, uint32_t repeats) {
  Buffer text = {0};
  write_message(set, finding, &text);
  if (repeats)
    buffer_format(&text, " (and so for %u more from this text)", repeats);
  (options->are_errors ? report_error : report_warning)(
      records_session(set->target->records),
      finding->let || finding->override ? finding->text : record_location(finding->record),
      "%s [%s]", buffer_string(&text), kind_names[finding->kind]);
  buffer_free(&text);
  if (finding->let) {
    note_futile_let(set->target->records, finding->let);
    return;
  }
  if (finding->override)
    note_drop(set->target->records, finding->override);
  record_note_origins(set->target->records, finding->record);
  if (finding->other)
    note_other(set, finding);
  if (finding->instruction)
    report_note(records_session(set->target->records), record_location(finding->instruction),
                "%s is defined here", record_name(set->target->records, finding->instruction));
}

static void report_findings(const PatternSet *set, const CheckOptions *options,
                            const Findings *all) {
  const Finding *const findings = all->items;
  for (uint32_t first = 0, end = 0; first < all->count; first = end) {
    while (end < all->count && findings[end].kind == findings[first].kind &&
           findings[end].text == findings[first].text)
      end++;
    report_finding(set, options, &findings[first], end - first - 1);
  }
}

// The summary only names these if they are found.
static bool is_rare(size_t kind) {
  return (kind >= FINDING_OPERAND_KIND && kind < FINDING_IMPLIED_PREDICATE) ||
         kind >= FINDING_REDUNDANT_LET;
}

static void write_counts(const CheckOptions *options, const Findings *findings, uint32_t checked,
                         bool has_target, const Gaps *gaps, Buffer *out) {
  uint32_t counts[FINDING_KIND_COUNT] = {0};
  VEC_EACH (finding, findings)
    counts[finding->kind]++;
  if (has_target)
    buffer_format(out, "%u pattern%s checked", checked, checked == 1 ? "" : "s");
  else
    buffer_text(out, "no target, so only lets checked");
  const char *separator = options->keep_new ? "; new: " : ": ";
  for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++)
    if (options->is_on[kind] && (counts[kind] || (has_target ? !is_rare(kind)
                                                             : kind == FINDING_OVERRIDDEN_LET ||
                                                                   kind == FINDING_IDLE_LET))) {
      buffer_format(out, "%s%u %s", separator, counts[kind], kind_names[kind]);
      separator = ", ";
    }
  if (options->lists_uncovered)
    buffer_format(out, "%s%u uncovered", separator, gaps->count);
  buffer_char(out, '\n');
}

static void write_json_words(const PatternSet *set, const Finding *finding,
                             void write(const PatternSet *, const Finding *, Buffer *),
                             Buffer *out) {
  Buffer text = {0};
  write(set, finding, &text);
  json_quoted(out, ",\"message\":", buffer_string(&text));
  buffer_free(&text);
}

static void write_json_finding(const PatternSet *set, const Finding *finding, Buffer *out) {
  const Records *const records = set->target->records;
  json_quoted(out, "{\"kind\":", kind_names[finding->kind]);
  if (finding->record) {
    buffer_char(out, ',');
    json_definition(out, records, finding->record);
  }
  write_json_let(records, finding, out);
  write_json_words(set, finding, write_message, out);
  if (finding->instruction)
    json_quoted(out, ",\"instruction\":", record_name(records, finding->instruction));
  if (finding->predicate)
    json_quoted(out, ",\"predicate\":", record_name(records, finding->predicate));
  if (finding->other) {
    buffer_text(out, ",\"other\":{");
    json_definition(out, records, finding->other->record);
    write_json_words(set, finding, write_relation, out);
    buffer_char(out, '}');
  }
  buffer_char(out, '}');
}

// The gaps are null unless they were asked for.
static void write_json_findings(const PatternSet *set, const Findings *findings, uint32_t checked,
                                const Gaps *gaps, Buffer *out) {
  json_number(out, "{\"checked\":", checked);
  buffer_text(out, ",\"findings\":[");
  VEC_EACH (finding, findings) {
    buffer_text(out, finding == findings->items ? "\n" : ",\n");
    write_json_finding(set, finding, out);
  }
  if (gaps) {
    buffer_text(out, "\n],\"uncovered\":[");
    write_json_gaps(set->target, gaps, out);
  }
  buffer_text(out, "\n]}\n");
}

static bool picks_node(void *filter, const Record *node) {
  return filter_picks_definition(filter, node);
}

// Keeps the findings about what the filter picks, and returns the number of patterns that it picks.
static uint32_t apply_filter(const PatternSet *set, Filter *filter, bool picks_all,
                             Findings *findings) {
  uint32_t picked = 0;
  VEC_EACH (pattern, &set->patterns)
    picked += filter_picks_pattern(filter, pattern);
  uint32_t kept = 0;
  VEC_EACH (finding, findings)
    if (finding->pattern  ? filter_picks_pattern(filter, finding->pattern)
        : finding->record ? filter_picks_definition(filter, finding->record)
                          : picks_all)
      findings->items[kept++] = *finding;
  findings->count = kept;
  filter_excuse_files(filter);
  filter_report_idle_terms(filter);
  return picked;
}

// Errors keep an output file from being written, so they are messages in any format.
static void deliver(const PatternSet *set, const CheckOptions *options, const Findings *findings,
                    uint32_t checked, const Gaps *gaps, Buffer *out) {
  if (!options->is_json || options->are_errors)
    report_findings(set, options, findings);
  if (options->are_errors && gaps->count) {
    Buffer text = {0};
    write_gaps(set->target, gaps, options->filter, &text);
    report_error(records_session(set->target->records), NO_LOCATION,
                 "some operations may fail to select [uncovered]\n%.*s", (int)text.length - 1,
                 buffer_string(&text));
    buffer_free(&text);
  }
  if (options->is_json) {
    write_json_findings(set, findings, checked, options->lists_uncovered ? gaps : NULL, out);
    return;
  }
  if (!options->are_errors)
    write_gaps(set->target, gaps, options->filter, out);
  write_counts(options, findings, checked, set->target->dialect, gaps, out);
}

static void conclude(const PatternSet *set, const CheckOptions *options, Findings findings,
                     Arena *arena, Buffer *out) {
  const Session *const session = records_session(set->target->records);
  const unsigned error_count = session->error_count;
  if (options->keep_new)
    options->keep_new(options->context, &findings);
  Filter *const filter = filter_create(set->target->records, options->filter);
  Gaps gaps = options->lists_uncovered ? find_gaps(set, options->choice, picks_node, filter, arena)
                                       : (Gaps){0};
  const uint32_t checked = apply_filter(set, filter, !options->filter, &findings);
  if (session->error_count == error_count)
    deliver(set, options, &findings, checked, &gaps, out);
  filter_destroy(filter);
  VEC_FREE(&gaps);
  VEC_FREE(&findings);
}

void check_patterns(const PatternSet *set, const CheckOptions *options, Buffer *out) {
  Arena arena = {0};
  conclude(set, options, gather_findings(set, options->choice, options->is_on, &arena), &arena,
           out);
  arena_free(&arena);
}

void check_bits(const PatternSet *set, const CheckOptions *options, Buffer *out) {
  Arena arena = {0};
  conclude(set, options, gather_bit_findings(set, options->is_on, &arena), &arena, out);
  arena_free(&arena);
}

bool names_bit_finding(const char *name) {
  for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
    if (!strcmp(name, kind_names[kind]))
      return is_about_bits(kind);
  return false;
}

void check_lets(const Records *records, const CheckOptions *options, Buffer *out) {
  const Target no_target = {.records = records};
  Arena arena = {0};
  conclude(&(PatternSet){.target = &no_target}, options,
           gather_let_findings(records, options->is_on, &arena), &arena, out);
  arena_free(&arena);
}
