// Refuses, on the prelude, a result whose instructions do not fit what it gives them or takes from
// them. LLVM's targets have such results, and mend them in C++; --check reports those.
#include "patterns/builder.h"

static void check_operands(Builder *builder, const Pattern *pattern) {
  const KindMismatch mismatch = find_kind_mismatch(builder->target, pattern);
  if (!mismatch.instruction)
    return;
  diagnose(builder, (Place){0}, "%s",
           kind_mismatch_text(builder->set, mismatch, &builder->scratch));
  if (mismatch.instruction->record != pattern->record)
    report_note(builder->session, record_location(mismatch.instruction->record),
                "'%s' is defined here", mismatch.instruction->name);
  abandon(builder);
}

// Each value of the source is an explicit result of the instruction, or else in one of its Defs.
static void check_values(Builder *builder, const Pattern *pattern) {
  const Term *const root = pattern->result->term;
  const uint32_t wanted = pattern->source->type_count;
  const uint32_t given = root->kind == TERM_INSTRUCTION
                             ? root->instruction->result_count + root->instruction->defs.count
                             : 1;
  if (wanted > given)
    fail_at(builder, (Place){0}, "'%s' has %u value%s, but the result has a register for %u",
            pattern->source->term->name ? pattern->source->term->name : "a constant", wanted,
            plural(wanted), given);
}

static void check_result(Builder *builder, const Record *record) {
  (void)record;
  const Pattern *const pattern = &builder->typed_patterns.items[builder->next_pattern].pattern;
  check_values(builder, pattern);
  check_operands(builder, pattern);
}

void check_results(Builder *builder) {
  if (!builder->target->is_on_prelude)
    return;
  for (builder->next_pattern = 0; builder->next_pattern < builder->typed_patterns.count;
       builder->next_pattern++)
    try_task(builder, check_result,
             builder->typed_patterns.items[builder->next_pattern].pattern.record);
}
