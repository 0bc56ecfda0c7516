// Applies --mcpu and --mattr, with the code that a generated selector has for it.
#include "patterns/subtarget/tables.h"
#include "runtime/engine/code/subtarget.h"
#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

static_assert((int)TRUTH_OPEN == DF_OPEN && (int)TRUTH_ON == DF_ON && (int)TRUTH_OFF == DF_OFF,
              "the engine's truths are cast");

static void refuse_name(Subtarget *subtarget, bool is_processor, const char *at) {
  const char *const name = is_processor ? at : arena_text(&subtarget->arena, at, strcspn(at, ","));
  SpellChecker checker = spell_checker_for(name);
  const uint32_t count = is_processor ? subtarget->processors.count : subtarget->features.count;
  for (uint32_t i = 0; i < count; i++) {
    const char *const known =
        is_processor ? subtarget->processors.items[i].name : subtarget->features.items[i].name;
    if (*known)
      spell_checker_consider(&checker, known);
  }
  const char *const option = is_processor ? "--mcpu" : "--mattr";
  const char *const hint = checker.best ? spell_checker_hint(&checker, &subtarget->arena)
                           : count ? arena_format(&subtarget->arena, "; %s=help lists them", option)
                                   : "; the description defines none";
  report_error(records_session(subtarget->target->records), NO_LOCATION,
               "%s: there is no %s '%s'%s", option, is_processor ? "processor" : "feature", name,
               hint);
}

// Returns true after reporting that several defs have the name, of which the engine takes the
// first.
static bool is_ambiguous(const Subtarget *subtarget, const DfSubtarget *view, bool is_processor,
                         const char *name, size_t length) {
  const uint32_t end = is_processor ? view->entry_count : view->feature_count;
  const uint32_t first =
      df_find_entry(view, is_processor ? view->feature_count : 0, end, name, length, false);
  if (first == end || df_find_entry(view, first + 1, end, name, length, false) == end)
    return false;
  report_error(records_session(subtarget->target->records), NO_LOCATION,
               "%s: several %s are named '%.*s'", is_processor ? "--mcpu" : "--mattr",
               is_processor ? "processors" : "features", (int)length, name);
  return true;
}

static bool has_ambiguous_name(const Subtarget *subtarget, const DfSubtarget *view, const char *cpu,
                               const char *attributes) {
  bool found = cpu && is_ambiguous(subtarget, view, true, cpu, strlen(cpu));
  for (const char *at = attributes; at && *(at += strspn(at, ",+-")); at += strcspn(at, ","))
    found |= is_ambiguous(subtarget, view, false, at, strcspn(at, ","));
  return found;
}

const SubtargetChoice *subtarget_choose(Subtarget *subtarget, const char *cpu,
                                        const char *attributes) {
  const SubtargetTables *const tables = subtarget_tables(subtarget);
  const DfSubtarget view = {
      tables->text.data,         tables->names.items,  tables->implied.items,
      tables->lists.items,       tables->groups.items, tables->gates.items,
      subtarget->features.count, tables->names.count,  tables->gates.count / 2};
  uint8_t *const truths = ARENA_ARRAY(&subtarget->arena, uint8_t,
                                      view.feature_count + DF_FIXED_NODES + view.gate_count);
  const char *const unknown = df_choose_subtarget(&view, truths, cpu, attributes);
  if (unknown) {
    refuse_name(subtarget, unknown == cpu, unknown);
    return NULL;
  }
  if (has_ambiguous_name(subtarget, &view, cpu, attributes))
    return NULL;
  const SubtargetChoice choice = {subtarget, truths};
  return ARENA_COPY(&subtarget->arena, &choice, 1);
}

Truth truth_of_subtarget_feature(const SubtargetChoice *choice, uint32_t index) {
  return choice ? (Truth)choice->truths[index] : TRUTH_OPEN;
}

Truth truth_of_condition(const SubtargetChoice *choice, uint32_t index) {
  return choice ? (Truth)df_literal_truth(choice->truths,
                                          choice->subtarget->tables->literals.items[index])
                : TRUTH_OPEN;
}

Truth truth_of_predicate(const SubtargetChoice *choice, const Feature *predicate) {
  return truth_of_condition(choice, predicate->index);
}

Truth truth_of_mode(const SubtargetChoice *choice, const Mode *mode) {
  if (!choice)
    return TRUTH_OPEN;
  int truth = DF_ON;
  VEC_EACH (predicate, &mode->features)
    truth = df_both_truths(truth, (int)truth_of_predicate(choice, *predicate));
  return (Truth)truth;
}
