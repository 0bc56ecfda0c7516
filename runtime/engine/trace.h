// Tracing and use counts. Without DAGFOLD_TRACE, none of it is compiled.
//
// Equal parts of the decision graph are shared, so a row alone does not tell its pattern. The
// table df_routes does: it is the same graph without sharing, and the search walks both at once.
// It has, for each row, the pattern's number, and for each slot, where the slot's decision node
// starts.
#ifndef DAGFOLD_ENGINE_TRACE_H
#define DAGFOLD_ENGINE_TRACE_H

#include "state.h"

#ifdef DAGFOLD_TRACE
#include <stdio.h>

DAGFOLD_INLINE const char *df_nonterminal_name(unsigned number) {
  return df_nonterminals[number - DAGFOLD_TARGET.names[DAGFOLD_OPCODES].limit];
}

// The name of what the failed check wanted, if it has one.
static const char *df_wanted_name(const DfMismatch *mismatch) {
  const unsigned number = (unsigned)(mismatch->wanted < 0 ? -mismatch->wanted : mismatch->wanted);
  switch (mismatch->reason) {
  case DF_MISMATCH_FEATURE:
    return dagfold_name(&DAGFOLD_TARGET, DAGFOLD_FEATURES, number);
  case DF_MISMATCH_OPCODE:
    return dagfold_name(&DAGFOLD_TARGET, DAGFOLD_OPCODES, number);
  case DF_MISMATCH_TYPE:
  case DF_MISMATCH_MEMORY_TYPE:
    return dagfold_name(&DAGFOLD_TARGET, DAGFOLD_TYPES, number);
  case DF_MISMATCH_CODE:
    return dagfold_name(&DAGFOLD_TARGET, DAGFOLD_HOOKS, number);
  case DF_MISMATCH_RULES:
    return df_nonterminal_name(number);
  default:
    return "";
  }
}

// What a row is for: its nonterminal, or else its instruction.
DAGFOLD_INLINE const char *df_row_name(const DfMatch *match, unsigned instruction, uint32_t route) {
  if (df_routes[route] >= DF_FIRST_EXPANSION)
    return "expansion";
#if DF_CONTESTS
  if (match->derivation)
    return df_nonterminal_name(match->derivation->nonterminal);
#else
  (void)match;
#endif
  return instruction ? dagfold_instruction(&DAGFOLD_TARGET, instruction).name : "no instruction";
}

// Pricing a node chooses nothing yet, and of the rivals only those that match are worth a line.
DAGFOLD_INLINE bool df_is_silent(const DfMatch *match, bool matches) {
#if DF_CONTESTS
  return match->selection->label ||
         (match->incumbent && !matches && match->mismatch.reason != DF_MISMATCH_SCORE);
#else
  (void)match, (void)matches;
  return false;
#endif
}

DAGFOLD_INLINE bool df_is_heading(DfHeading one, DfHeading other) {
  return one.place == other.place && one.name == other.name;
}

// A contest tries its incumbents again, for their other permutations. A line that one of them has
// lost to itself, or before its own verdict, would read as a contradiction.
DAGFOLD_INLINE bool df_is_retrial(const DfMatch *match, bool matches) {
  if (!DF_CONTESTS || (matches && !match->attempt.is_beaten))
    return false;
  if (matches && df_is_heading(match->heading, match->winner))
    return true;
  for (const DfMatch *earlier = match->incumbent; earlier; earlier = earlier->incumbent)
    if (df_is_heading(match->heading, earlier->heading))
      return true;
  return false;
}

DAGFOLD_INLINE void df_start_trace(DfMatch *match, unsigned instruction, uint32_t route) {
  if (!match->selector->trace)
    return;
  match->heading.place = df_places[df_place_of[df_routes[route]]];
  match->heading.name = df_row_name(match, instruction, route);
  match->winner = match->heading;
}

// Returns `matches`.
DAGFOLD_INLINE bool df_end_trace(DfMatch *match, uint32_t route, bool matches) {
  const DagfoldSelector *const selector = match->selector;
  const bool is_beaten = matches && match->attempt.is_beaten;
  if (!is_beaten)
    match->pattern = matches ? df_routes[route] : 0;
  if (df_is_silent(match, matches))
    return matches;
  if (matches && !is_beaten && !match->attempt.missing_hook && selector->uses)
    selector->uses[match->pattern]++;
  if (!selector->trace || df_is_retrial(match, matches))
    return matches;
  const DfMismatch missing = {DF_MISMATCH_CODE, NULL, match->attempt.missing_hook};
  const char *const name = is_beaten ? "" : df_wanted_name(matches ? &missing : &match->mismatch);
  const char *const verdict = !matches         ? "rejected: "
                              : is_beaten      ? "beaten"
                              : missing.wanted ? "missing hook"
                                               : "chosen";
  char line[1024];
  snprintf(line, sizeof line, "%s: %s: %s%s%s%s", match->heading.place, match->heading.name,
           verdict, matches ? "" : df_reason_text(match->mismatch.reason), *name ? " " : "", name);
  selector->trace(match->host, df_subject(match).node, line);
  return matches;
}

// Appends the counts to the file that `dagfold --unreached` and `--profile` read.
static bool df_write_uses(const uint64_t *uses, const char *path) {
  FILE *const file = fopen(path, "a");
  if (!file)
    return false;
  fprintf(file, "dagfold uses %s\n", df_fingerprint);
  for (unsigned pattern = 1; pattern < DAGFOLD_TARGET.pattern_limit; pattern++)
    if (uses[pattern])
      fprintf(file, "%u %lu %llu\n", pattern, (unsigned long)df_pattern_keys[pattern - 1],
              (unsigned long long)uses[pattern]);
  const bool failed = ferror(file);
  return fclose(file) == 0 && !failed;
}

// `matches` makes the attempt, whose inner searches need the heading.
#define df_trace(match, instruction, route, matches)                                               \
  (df_start_trace(match, instruction, route), df_end_trace(match, route, matches))
#define DF_ROUTE(route) df_routes[route]
#define DF_PATTERN(match) (match)->pattern
#else
#define df_trace(match, instruction, route, matches)                                               \
  ((void)(instruction), (void)(route), DF_LIKELY(matches))
#define DF_ROUTE(route) 0U
#define DF_PATTERN(match) 0U
#endif

#endif
