// Sorts hidden definitions by what their author can do about them. One that would build something
// else is a fault. One that would build the same only matters if its text can be deleted.
#include "patterns/check/check.h"

static bool is_hidden(const Finding *finding) { return finding->kind == FINDING_SHADOWED; }

// The places of the defs and defms that give something other than a hidden Pat.
static IntMap find_needed_places(const Target *target, const Findings *findings) {
  const RecordList defs = records_defs(target->records);
  bool *const is_needless = memory_zeroed(defs.count, sizeof *is_needless);
  VEC_EACH (finding, findings)
    if (is_hidden(finding) && !target_instruction(target, finding->record))
      is_needless[record_id(finding->record)] = true;
  IntMap needed = {0};
  Origins origins = {0};
  VEC_EACH (def, &defs) {
    origins.count = 0;
    if (!is_needless[record_id(*def)])
      record_origins(target->records, *def, &origins);
    VEC_EACH (origin, &origins)
      int_map_put(&needed, origin->location, true);
  }
  VEC_FREE(&origins);
  free(is_needless);
  return needed;
}

// The outermost defm of the definition, or with `needed` the outermost def or defm that could go
// with it. NO_LOCATION if there is none.
static Location outermost(const Records *records, const Record *def, const IntMap *needed) {
  Location text = NO_LOCATION;
  Origins origins = {0};
  record_origins(records, def, &origins);
  VEC_EACH (origin, &origins)
    if (needed ? origin->kind != ORIGIN_FOREACH && !int_map_get(needed, origin->location)
               : origin->kind == ORIGIN_DEFM)
      text = origin->location;
  VEC_FREE(&origins);
  return text;
}

static const char *assembly_of(const Target *target, const Tree *result) {
  const Symbol assembly =
      result->term->kind == TERM_INSTRUCTION ? result->term->instruction->assembly : NO_SYMBOL;
  const char *const text = assembly ? symbol_text(target->symbols, assembly) : "";
  return text + strspn(text, " \t");
}

// Such an instruction is there for the assembler and for later passes. Its pattern only comes with
// the multiclass, or with the class that it shares with the usual encoding.
static bool has_borrowed_pattern(const Target *target, const Finding *finding) {
  const char *const own = assembly_of(target, finding->pattern->result);
  const char *const other = assembly_of(target, finding->other->result);
  const size_t length = strcspn(own, " \t");
  return target_instruction(target, finding->record) && length &&
         (outermost(target->records, finding->record, NULL) ||
          (length == strcspn(other, " \t") && !memcmp(own, other, length)));
}

// As when a multiclass has a pattern for each order of a comparison, and is given an equality.
static bool is_coincidence(const Records *records, const Finding *finding) {
  const Location defm = finding->text ? NO_LOCATION : outermost(records, finding->record, NULL);
  return defm && defm == outermost(records, finding->other->record, NULL) &&
         finding->pattern->result->term == finding->other->result->term;
}

static FindingKind kind_of_hidden(const PatternSet *set, const Finding *finding, Hiding hiding) {
  if (set->target->dialect->has_other_selectors &&
      (hiding.differs_in_class ||
       (!hiding.deduced_test && has_borrowed_pattern(set->target, finding))))
    return FINDING_REDUNDANT;
  if (!hiding.builds_the_same)
    return is_coincidence(set->target->records, finding) ? FINDING_REDUNDANT : FINDING_SHADOWED;
  return finding->text && are_duplicates(set, finding->other, finding->pattern) ? FINDING_DUPLICATE
                                                                                : FINDING_REDUNDANT;
}

void sort_hidden(Conditions *conditions, Findings *findings) {
  const PatternSet *const set = conditions->set;
  IntMap needed = find_needed_places(set->target, findings);
  VEC_EACH (finding, findings) {
    if (!is_hidden(finding))
      continue;
    const Hiding hiding = how_hidden(conditions, finding->other, finding->pattern);
    finding->text = outermost(set->target->records, finding->record, &needed);
    finding->reason = hiding.deduced_test ? hiding.deduced_test : hiding.deduced_predicate;
    finding->kind = kind_of_hidden(set, finding, hiding);
  }
  int_map_free(&needed);
}
