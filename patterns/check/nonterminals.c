// Finds the nonterminals that no pattern leads to, and those whose rules never end.
#include "patterns/check/check.h"

#include "patterns/target/description/schema.h"

// Both tables are by the id of a nonterminal's record.
typedef struct Marks {
  bool *is_used, *can_end;
  bool has_changed;
} Marks;

static uint32_t id_of(const Nonterminal *nonterminal) {
  return record_id(nonterminal->complex->record);
}

static void mark(Marks *marks, bool *flag) {
  marks->has_changed |= !*flag;
  *flag = true;
}

static void mark_uses(Marks *marks, const Tree *tree) {
  if (term_nonterminal(tree->term))
    mark(marks, &marks->is_used[id_of(term_nonterminal(tree->term))]);
  for (uint32_t i = 0; i < tree->child_count; i++)
    mark_uses(marks, tree->children[i]);
}

static bool can_end(const Marks *marks, const Tree *tree) {
  bool ends = !term_nonterminal(tree->term) || marks->can_end[id_of(term_nonterminal(tree->term))];
  for (uint32_t i = 0; ends && i < tree->child_count; i++)
    ends = can_end(marks, tree->children[i]);
  return ends;
}

// Only the rules need more than one pass. They come last but for expansions, which use none.
static void spread_marks(const PatternSet *set, Marks *marks) {
  const Patterns *const patterns = &set->patterns;
  uint32_t first_rule = 0;
  for (; first_rule < patterns->count && !pattern_goal(&patterns->items[first_rule]); first_rule++)
    mark_uses(marks, patterns->items[first_rule].source);
  do {
    marks->has_changed = false;
    for (uint32_t rank = first_rule; rank < patterns->count - set->expansion_count; rank++) {
      const Pattern *const rule = &patterns->items[rank];
      if (marks->is_used[id_of(pattern_goal(rule))])
        mark_uses(marks, rule->source);
      if (can_end(marks, rule->source))
        mark(marks, &marks->can_end[id_of(pattern_goal(rule))]);
    }
  } while (marks->has_changed);
}

void add_nonterminal_findings(const PatternSet *set, Findings *findings) {
  const Records *const records = set->target->records;
  if (!records_class(records, "DagfoldRules"))
    return;
  const RecordList defs = records_defs(records);
  Marks marks = {memory_zeroed(defs.count, sizeof(bool)), memory_zeroed(defs.count, sizeof(bool))};
  spread_marks(set, &marks);
  VEC_EACH (def, &defs) {
    if (!is_a(set->target->schema, *def, CLASS_Nonterminal))
      continue;
    if (!marks.is_used[record_id(*def)])
      VEC_PUSH(findings, (Finding){FINDING_UNUSED_NONTERMINAL, *def, .is_of_nonterminal = true});
    else if (!marks.can_end[record_id(*def)])
      VEC_PUSH(findings, (Finding){FINDING_UNMATCHABLE, *def, .is_of_nonterminal = true,
                                   .reason = "each of its rules leads to rules without end"});
  }
  free(marks.is_used);
  free(marks.can_end);
}
