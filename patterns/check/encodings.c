// The findings about instructions' bits and texts: what an encoder, a decoder or a printer could
// not be generated from.
#include "patterns/check/check.h"

#include "patterns/encoding/conflicts.h"

void add_text_findings(const Target *target, Findings *findings, Arena *arena) {
  VEC_EACH (each, &target->instructions) {
    const char *const fault = (*each)->assembly ? find_text_fault(target, *each, arena) : NULL;
    if (fault)
      VEC_PUSH(findings, (Finding){FINDING_BAD_ASSEMBLY, (*each)->record, .reason = fault,
                                   .is_worded = true});
  }
}

// On LLVM's Target.td, the other faults are limits of dagfold's, which llvm-tblgen does not share.
static void add_fault_findings(const Encodings *encodings, Findings *findings, Arena *arena) {
  VEC_EACH (fault, &encodings->faults)
    if (encodings->target->dialect->has_c_code
            ? fault->kind != FAULT_IN_TEXT
            : fault->kind == FAULT_IN_FIELD_NAME || fault->kind == FAULT_IN_OPERAND)
      VEC_PUSH(findings,
               (Finding){FINDING_BAD_ENCODING, fault->record,
                         .reason = arena_text(arena, fault->message, strlen(fault->message)),
                         .is_worded = true});
}

static void add_conflict_findings(const Encodings *encodings, Findings *findings, Arena *arena) {
  EncodingConflicts conflicts = find_conflicts(encodings, arena);
  VEC_EACH (conflict, &conflicts)
    VEC_PUSH(findings, (Finding){FINDING_ENCODING_CONFLICT, conflict->second->record,
                                 .instruction = conflict->first->record,
                                 .reason = conflict->message, .is_worded = true});
  VEC_FREE(&conflicts);
}

void add_bit_findings(Conditions *conditions, const bool *is_on, Findings *findings, Arena *arena) {
  const Target *const target = conditions->set->target;
  const bool checks_widths = is_on[FINDING_FIELD_WIDTH] || is_on[FINDING_IMPLIED_WIDTH];
  if (!(is_on[FINDING_BAD_ENCODING] || is_on[FINDING_ENCODING_CONFLICT] || checks_widths) ||
      !may_have_encodings(target) || session_is_cancelled(records_session(target->records)))
    return;
  Encodings *const encodings =
      encodings_read(target, (EncodingOptions){.skips_texts = true, .checks_unsized = true});
  add_fault_findings(encodings, findings, arena);
  if (is_on[FINDING_ENCODING_CONFLICT])
    add_conflict_findings(encodings, findings, arena);
  if (checks_widths)
    add_width_findings(conditions, encodings, findings, arena);
  encodings_destroy(encodings);
}
