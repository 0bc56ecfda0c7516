// The arms of !if, !cond and !switch, as they are read.
#include "records/evaluate/evaluator.h"

InitType join_type(Evaluator *evaluator, InitType common, Init value, const Expr *expr) {
  Records *const records = evaluator->records;
  const InitType type = init_type(records, value);
  if (!common || !type)
    return common | type;
  const InitType joined = type_common(records, common, type);
  if (!joined)
    fail_on(records, expr->range,
            "%s is %s, which has nothing in common with %s, the type before it",
            init_text(records, value), type_text(records, type), type_text(records, common));
  return joined;
}

typedef struct DeadArm {
  Evaluator *evaluator;
  const Expr *expr;
  InitType hint;
  Init value;
} DeadArm;

static void try_dead_arm(void *context) {
  DeadArm *const arm = context;
  arm->value = evaluate(arm->evaluator, arm->expr, arm->hint);
}

Init evaluate_arm(Evaluator *evaluator, const Expr *expr, InitType hint, bool is_dead) {
  if (!is_dead || evaluator->records->speculation.is_active)
    return evaluate(evaluator, expr, hint);
  const ScopeMark mark = scope_mark(&evaluator->scopes);
  DeadArm arm = {evaluator, expr, hint, UNSET};
  if (!speculate(evaluator->records, try_dead_arm, &arm))
    scope_leave(&evaluator->scopes, mark);
  return arm.value;
}

typedef struct Choice {
  Evaluator *evaluator;
  InitType hint, type;
  Reachability rest;
  Init key;     // of a !switch
  Location end; // of the call
} Choice;

static void push_arm(Choice *choice, Init condition, const Expr *result) {
  Records *const records = choice->evaluator->records;
  const bool is_dead = arm_reachability(records, condition, &choice->rest) == ARM_DEAD;
  if (records->journal) {
    note_guard(choice->evaluator, result->range, condition, true);
    note_guard(choice->evaluator, (Range){result->range.end, choice->end}, condition, false);
  }
  stack_push(records, condition);
  const Init value = evaluate_arm(choice->evaluator, result, choice->hint, is_dead);
  choice->type = join_type(choice->evaluator, choice->type, value, result);
  stack_push(records, value);
}

static Init evaluate_key(Evaluator *evaluator, const Expr *expr) {
  Records *const records = evaluator->records;
  const Init key = evaluate(evaluator, expr, NO_INIT_TYPE);
  const InitType type = init_type(records, key);
  if (!type || type == TYPE_DAG || type_element(records, type))
    fail_on(records, expr->range, "!switch compares integers, strings and records, but this is %s",
            init_text(records, key));
  return key;
}

static Init evaluate_condition(const Choice *choice, const Expr *expr) {
  Evaluator *const evaluator = choice->evaluator;
  if (!choice->key)
    return evaluate_arm(evaluator, expr, NO_INIT_TYPE, choice->rest == ARM_DEAD);
  const Init label = evaluate_key(evaluator, expr);
  join_type(evaluator, init_type(evaluator->records, choice->key), label, expr);
  return apply_binary(evaluator->records, OP_EQ, TYPE_BIT, choice->key, label);
}

Init evaluate_cond(Evaluator *evaluator, const Expr *call, InitType hint, bool is_switch) {
  Records *const records = evaluator->records;
  const char *const form =
      is_switch ? "!switch(key, case: value, ..., default)" : "!cond(condition: value, ...)";
  const Expr *arm = call->parts;
  if (!arm || (is_switch && !arm->next))
    fail(records, call->location, "expected the form %s", form);
  Choice choice = {evaluator,
                   hint,
                   NO_INIT_TYPE,
                   ARM_TAKEN,
                   is_switch ? evaluate_key(evaluator, arm) : NO_INIT,
                   call->range.end};
  const uint32_t base = stack_height(records);
  for (arm = is_switch ? arm->next : arm; arm; arm = arm->next) {
    const bool is_default = is_switch && !arm->next;
    if ((arm->kind == EXPR_PAIR) == is_default)
      fail_on(records, arm->range, "expected the form %s", form);
    if (is_default)
      push_arm(&choice, make_index(true), arm);
    else
      push_arm(&choice, evaluate_condition(&choice, arm->parts), arm->parts->next);
  }
  if (!choice.type)
    fail(records, call->location, "this !%s has no type, as all it can give is '?'",
         store_text(records, call->name));
  const uint32_t count = stack_height(records) - base;
  return operation_apply(&(InitOperation){records, OP_COND, choice.type,
                                          stack_pop_to(records, base), count, call->location,
                                          evaluator->in.record, false});
}
