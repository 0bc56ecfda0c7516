// What a result gives its instructions. Where the dialect says so, refuses one whose instructions
// do not fit. LLVM's targets have such results, and mend them in C++; --check reports those.
#include "patterns/infer/operand_kinds.h"
#include "patterns/infer/stages.h"
#include "patterns/read/reader.h"

void result_operands(const PatternSet *set, const Tree *instruction, Trees *operands) {
  assert(instruction->term->kind == TERM_INSTRUCTION);
  const Signature *const signature = instruction->term->instruction->signature;
  const Tree *const *next = instruction->children;
  const Tree *const *const end = next + instruction->child_count;
  for (uint32_t i = instruction->term->inferred->result_count; i < signature->operands.count; i++) {
    uint32_t count = children_for(signature, i, next < end ? (*next)->term : NULL,
                                  next < end && (*next)->is_leaf);
    if (!count)
      VEC_EACH (value, &set->default_operands[signature->operands.items[i].class->index])
        VEC_PUSH(operands, *value);
    for (; count && next < end; count--)
      VEC_PUSH(operands, *next++);
  }
  while (next < end)
    VEC_PUSH(operands, *next++);
}

typedef struct ResultCheck {
  const PatternSet *set;
  Reporter *reporter;
  const Pattern *pattern;
} ResultCheck;

static void check_operands(ResultCheck *check, const Pattern *pattern) {
  const Placement mismatch = find_kind_mismatch(check->set, pattern);
  if (!mismatch.instruction)
    return;
  diagnose(check->reporter, (Place){0}, "%s",
           kind_mismatch_text(check->set, mismatch, &check->reporter->scratch));
  if (mismatch.instruction->record != pattern->record)
    report_note(check->reporter->session, record_location(mismatch.instruction->record),
                "'%s' is defined here", mismatch.instruction->name);
  abandon(check->reporter);
}

// Each value of the source is an explicit result of the instruction, or else in one of its Defs.
static void check_values(ResultCheck *check, const Pattern *pattern) {
  const Term *const root = pattern->result->term;
  const uint32_t wanted = pattern->source->type_count;
  const uint32_t given = root->kind == TERM_INSTRUCTION
                             ? root->inferred->result_count + root->inferred->defs->count
                             : 1;
  if (wanted > given)
    fail_at(check->reporter, (Place){0},
            "'%s' has %u value%s, but the result has a register for %u",
            pattern->source->term->name ? pattern->source->term->name : "a constant", wanted,
            plural(wanted), given);
}

static void check_outputs(ResultCheck *check, const Tree *tree) {
  for (uint32_t i = 0; i < tree->child_count; i++)
    check_outputs(check, tree->children[i]);
  if (tree->term->kind != TERM_INSTRUCTION)
    return;
  const Signature *const signature = tree->term->instruction->signature;
  for (uint32_t i = 0; i < tree->term->inferred->result_count; i++) {
    const Operand *const output = &signature->operands.items[i];
    if (output->count == 1 &&
        signature->machine_operands.items[output->first].class->kind == KIND_IMMEDIATE)
      fail_in(check->reporter, tree->term->record,
              "output $%s of '%s' must be a register, but '%s' is an immediate",
              spelling_of(check->reporter->schema, output->name), tree->term->name,
              output->class->name);
  }
}

static void check_result(void *context, const Record *record) {
  ResultCheck *const check = context;
  (void)record;
  const Pattern *const pattern = check->pattern;
  check_values(check, pattern);
  check_outputs(check, pattern->result);
  check_operands(check, pattern);
}

void check_results(const PatternSet *set, const TypedPatterns *patterns, Reporter *reporter) {
  if (!set->target->dialect->checks_results)
    return;
  VEC_EACH (typed, patterns)
    try_task(reporter, check_result, &(ResultCheck){set, reporter, &typed->pattern},
             typed->pattern.record);
}
