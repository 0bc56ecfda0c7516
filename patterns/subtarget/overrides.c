#include "patterns/subtarget/overrides.h"

#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

Symbol opposite_condition(const Target *target, Symbol condition) {
  Session *const session = records_session(target->records);
  const char *const text = symbol_text(&session->symbols, condition);
  if (strpbrk(text, " &|=?<+*"))
    return NO_SYMBOL;
  const char *const other = *text == '!' ? text + 1 : arena_format(&session->arena, "!%s", text);
  return symbol_find(&session->symbols, other, strlen(other));
}

static void override(const Target *target, IntMap *overrides, const Feature *predicate,
                     bool is_on) {
  const Symbol opposite = opposite_condition(target, predicate->condition);
  int_map_put(overrides, predicate->condition, is_on ? TRUTH_ON : TRUTH_OFF);
  if (opposite)
    int_map_put(overrides, opposite, is_on ? TRUTH_OFF : TRUTH_ON);
}

bool override_mode(const Target *target, IntMap *overrides, const Mode *mode, bool is_on) {
  if (!is_on && mode->features.count != 1)
    return false;
  VEC_EACH (predicate, &mode->features)
    override(target, overrides, *predicate, is_on);
  return true;
}

bool override_by_name(const Target *target, IntMap *overrides, const char *word) {
  const char *const name = word + (*word == '-' || *word == '+');
  const Record *const def = records_def(target->records, name);
  const Feature *const named = target_feature(target, def);
  const Mode *const mode = target_mode(target, def);
  if (named && !record_is_anonymous(def)) {
    override(target, overrides, named, *word != '-');
    return true;
  }
  if (mode && mode->features.count && override_mode(target, overrides, mode, *word != '-'))
    return true;
  Session *const session = records_session(target->records);
  SpellChecker checker = spell_checker_for(name);
  VEC_EACH (known, &target->features)
    if (!record_is_anonymous((*known)->record))
      spell_checker_consider(&checker, (*known)->name);
  report_error(session, NO_LOCATION, "--features: there is no Predicate '%s'%s", name,
               spell_checker_hint(&checker, &session->arena));
  return false;
}

Truth overridden_truth(const IntMap *overrides, const SubtargetChoice *choice,
                       const Feature *predicate) {
  const Truth given = (Truth)int_map_get(overrides, predicate->condition);
  return given != TRUTH_OPEN ? given : truth_of_predicate(choice, predicate);
}
