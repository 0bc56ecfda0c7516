// What the evaluation of syntax enters in the journal, for a store that keeps history.
#include "records/evaluate/evaluator.h"

static Range text_of(const Expr *expr) { return expr ? expr->range : (Range){0}; }

uint32_t note_setter(Evaluator *evaluator, const Stmt *stmt, const Assignment *assignment) {
  static const StepMode modes[] = {
      [LET_REPLACE] = STEP_REPLACES, [LET_APPEND] = STEP_APPENDS, [LET_PREPEND] = STEP_PREPENDS};
  const StepKind kind = stmt->kind == STMT_DECLARE ? STEP_DECLARATION
                        : evaluator->in.record     ? STEP_BODY_LET
                                                   : STEP_OUTER_LET;
  return journal_add_setter(evaluator->records->journal,
                            (Setter){kind, modes[assignment->mode], stmt->name, assignment->bits,
                                     assignment->value, stmt->location, stmt->range,
                                     text_of(stmt->value)});
}

void note_value(Evaluator *evaluator, const Stmt *stmt, Init value) {
  journal_write(evaluator->records->journal,
                (Written){stmt->location, 0, text_of(stmt->value), value});
}

void note_arguments(Evaluator *evaluator, const Expr *reference, uint32_t base) {
  const Init *words = evaluator->records->stack.items + base;
  for (const Expr *argument = reference->parts; argument; argument = argument->next, words += 2)
    journal_write(evaluator->records->journal,
                  (Written){reference->location, argument_position(words[0]) + 1,
                            (argument_is_named(words[0]) ? argument->parts->next : argument)->range,
                            words[1]});
}

void note_guard(Evaluator *evaluator, Range text, Init condition, bool holds) {
  journal_mention(
      evaluator->records->journal,
      (JournalMention){holds ? MENTION_IF_TRUE : MENTION_IF_FALSE, text, .value = condition});
}

void note_name(Evaluator *evaluator, const Expr *identifier, const Local *local, Init value) {
  const Location defined_at = local ? local->defined_at : NO_LOCATION;
  const JournalMentionKind kind = !local       ? MENTION_OWN_FIELD
                                  : defined_at ? MENTION_VARIABLE
                                               : MENTION_BOUND;
  journal_mention(evaluator->records->journal,
                  (JournalMention){kind, identifier->range, identifier->name, value, defined_at});
}

void note_global(Evaluator *evaluator, const Expr *identifier, Init value) {
  const Local global = {.defined_at =
                            int_map_get(&evaluator->records->journal->globals, identifier->name)};
  if (global.defined_at)
    note_name(evaluator, identifier, &global, value);
}

void note_field(Evaluator *evaluator, const Expr *selection, Init owner) {
  journal_mention(
      evaluator->records->journal,
      (JournalMention){
          MENTION_FIELD, {selection->location, selection->range.end}, selection->name, owner});
}
