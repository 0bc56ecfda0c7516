// Refuses, on the prelude, a result whose instructions do not fit what it gives them or takes from
// them. LLVM's targets have such results, and mend them in C++; --check reports those.
#include "patterns/builder.h"

static void check_operands(Builder *builder, const Pattern *pattern) {
  const Misfit misfit = find_misfit(builder->target, pattern);
  if (!misfit.instruction)
    return;
  blame(builder, (Place){0}, "%s", misfit_text(builder->set, misfit, &builder->scratch));
  if (misfit.instruction->record != pattern->record)
    report_note(builder->session, record_location(misfit.instruction->record),
                "'%s' is defined here", misfit.instruction->name);
  give_up(builder);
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
  const Pattern *const pattern = &builder->drafts.items[builder->next_draft].pattern;
  check_values(builder, pattern);
  check_operands(builder, pattern);
}

void check_results(Builder *builder) {
  if (!builder->target->is_on_prelude)
    return;
  for (builder->next_draft = 0; builder->next_draft < builder->drafts.count; builder->next_draft++)
    attempt(builder, check_result, builder->drafts.items[builder->next_draft].pattern.record);
}
