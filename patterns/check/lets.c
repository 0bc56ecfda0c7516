// Which of the lets that have no effect are worth a warning. Many are written on purpose: to spell
// out a default, or to give one that every def so far happens to change.
#include "patterns/check/check.h"

// Whether the file was included by a path with a folder, or by way of one that was. Such a library
// has other users, for whom its lets may well count.
static bool is_in_library(const Sources *sources, Location at) {
  for (Location name; (name = sources_at(sources, at)->included_at); at = name) {
    const Source *const includer = sources_at(sources, name);
    const Range token = sources_token_at(sources, name);
    if (memchr(includer->text + (token.begin - includer->start), '/', token.end - token.begin))
      return true;
  }
  return false;
}

// A let in a class is a default, which a later let is free to change. It is a surprise if a list
// loses items that way, or if a later parent or the class itself undoes it.
static bool may_be_meant(const Records *records, const FutileLet *let) {
  if (let->fault != LET_IS_OVERRIDDEN)
    return let->fault == LET_RESTATES;
  return !let->loses_something ||
         (let->let.class && !let->other.is_shared && let->other.kind != STEP_DECLARATION &&
          init_kind(records, let->let.value) != INIT_LIST);
}

static bool is_foreign(const Records *records, const FutileLet *let) {
  const Sources *const sources = &records_session(records)->sources;
  return is_in_library(sources, let->let.at) &&
         (!let->def || may_be_meant(records, let) ||
          sources_at(sources, let->let.at) != sources_at(sources, let->other.at));
}

void add_let_findings(const Records *records, Findings *findings, Arena *arena) {
  const FutileLets lets = records_futile_lets(records, arena);
  uint32_t perhaps_meant = 0;
  VEC_EACH (let, &lets)
    perhaps_meant += may_be_meant(records, let) && !is_foreign(records, let);
  VEC_EACH (let, &lets) {
    const bool is_habit = perhaps_meant > MOST_OVERSIGHTS && may_be_meant(records, let);
    const FindingKind kind = is_habit || is_foreign(records, let) ? FINDING_REDUNDANT_LET
                             : let->fault == LET_IS_OVERRIDDEN    ? FINDING_OVERRIDDEN_LET
                                                                  : FINDING_IDLE_LET;
    VEC_PUSH(findings, (Finding){kind, let->def, .text = let->let.at, .let = let});
  }
}
