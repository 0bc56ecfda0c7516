// Tracing and use counts. Without DAGFOLD_TRACE, none of it is compiled.
//
// Equal parts of the decision graph are shared, so a row alone does not tell its pattern. The
// table df_routes does: it is the same graph without sharing, and the search walks it in operation.
// It has, for each row, the pattern's number, and for each slot, where the slot's decision node
// starts.
#ifndef DAGFOLD_ENGINE_TRACE_H
#define DAGFOLD_ENGINE_TRACE_H

#include "state.h"

#ifdef DAGFOLD_TRACE
#include <stdio.h>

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
  default:
    return "";
  }
}

// Returns `matches`.
DAGFOLD_INLINE bool df_trace(DfMatch *match, unsigned instruction, uint32_t route, bool matches) {
  const DagfoldSelector *const selector = match->selector;
  match->pattern = matches ? df_routes[route] : 0;
  if (matches && !match->attempt.missing_hook && selector->uses)
    selector->uses[match->pattern]++;
  if (!selector->trace)
    return matches;
  const DfMismatch missing = {DF_MISMATCH_CODE, NULL, match->attempt.missing_hook};
  const char *const name = df_wanted_name(matches ? &missing : &match->mismatch);
  const char *const verdict = matches ? missing.wanted ? "missing hook" : "chosen" : "rejected: ";
  char line[1024];
  snprintf(line, sizeof line, "%s: %s: %s%s%s%s", df_places[df_place_of[df_routes[route]]],
           instruction ? dagfold_instruction(&DAGFOLD_TARGET, instruction).name : "no instruction",
           verdict, matches ? "" : df_reason_text(match->mismatch.reason), *name ? " " : "", name);
  selector->trace(match->host, match->root, line);
  return matches;
}

// Appends the counts to the file that `dagfold --unreached` reads.
static bool df_write_uses(const uint64_t *uses, const char *path) {
  FILE *const file = fopen(path, "a");
  if (!file)
    return false;
  fprintf(file, "dagfold uses %s\n", df_fingerprint);
  for (unsigned pattern = 1; pattern < DAGFOLD_TARGET.pattern_limit; pattern++)
    if (uses[pattern])
      fprintf(file, "%u %llu\n", pattern, (unsigned long long)uses[pattern]);
  const bool failed = ferror(file);
  return fclose(file) == 0 && !failed;
}

#define DF_ROUTE(route) df_routes[route]
#define DF_PATTERN(match) (match)->pattern
#else
#define df_trace(match, instruction, route, matches) ((void)(instruction), (void)(route), (matches))
#define DF_ROUTE(route) 0U
#define DF_PATTERN(match) 0U
#endif

#endif
