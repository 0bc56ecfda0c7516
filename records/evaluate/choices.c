// The arms of !if, !cond and !switch, as they are read.
#include "records/evaluate/evaluator.h"
#include "records/operators/operators.h"
#include "records/resolve/speculation.h"

Type join_type(Loader *loader, Type common, Init value, const Expr *expr) {
  Records *const records = loader->records;
  const Type type = init_type(records, value);
  if (!common || !type)
    return common | type;
  const Type joined = type_common(records, common, type);
  if (!joined)
    fail(records, expr_start(expr),
         "%s is %s, which has nothing in common with %s, the type before it",
         init_text(records, value), type_text(records, type), type_text(records, common));
  return joined;
}

typedef struct DeadArm {
  Loader *loader;
  const Expr *expr;
  Type hint;
  Init value;
} DeadArm;

static void try_dead_arm(void *context) {
  DeadArm *const arm = context;
  arm->value = evaluate(arm->loader, arm->expr, arm->hint);
}

Init evaluate_arm(Loader *loader, const Expr *expr, Type hint, bool is_dead) {
  if (!is_dead || loader->records->speculation.is_active)
    return evaluate(loader, expr, hint);
  const ScopeMark mark = scope_mark(&loader->scopes);
  DeadArm arm = {loader, expr, hint, UNSET};
  if (!speculate(loader->records, try_dead_arm, &arm))
    scope_leave(&loader->scopes, mark);
  return arm.value;
}

typedef struct Choice {
  Loader *loader;
  Type hint, type;
  Prospect rest;
  Init key; // of a !switch
} Choice;

static void push_arm(Choice *choice, Init condition, const Expr *result) {
  Records *const records = choice->loader->records;
  const bool is_dead = judge_arm(records, condition, &choice->rest) == ARM_DEAD;
  stack_push(records, condition);
  const Init value = evaluate_arm(choice->loader, result, choice->hint, is_dead);
  choice->type = join_type(choice->loader, choice->type, value, result);
  stack_push(records, value);
}

static Init evaluate_key(Loader *loader, const Expr *expr) {
  Records *const records = loader->records;
  const Init key = evaluate(loader, expr, NO_TYPE);
  const Type type = init_type(records, key);
  if (!type || type == TYPE_DAG || type_element(records, type))
    fail(records, expr_start(expr),
         "!switch compares integers, strings and records, but this is %s", init_text(records, key));
  return key;
}

static Init evaluate_condition(const Choice *choice, const Expr *expr) {
  Loader *const loader = choice->loader;
  if (!choice->key)
    return evaluate_arm(loader, expr, NO_TYPE, choice->rest == ARM_DEAD);
  const Init label = evaluate_key(loader, expr);
  join_type(loader, init_type(loader->records, choice->key), label, expr);
  return apply_binary(loader->records, OP_EQ, TYPE_BIT, choice->key, label);
}

Init evaluate_cond(Loader *loader, const Expr *call, Type hint, bool is_switch) {
  Records *const records = loader->records;
  const char *const form =
      is_switch ? "!switch(key, case: value, ..., default)" : "!cond(condition: value, ...)";
  const Expr *arm = call->parts;
  if (!arm || (is_switch && !arm->next))
    fail(records, call->location, "expected the form %s", form);
  Choice choice = {loader, hint, NO_TYPE, ARM_TAKEN,
                   is_switch ? evaluate_key(loader, arm) : NO_INIT};
  const uint32_t base = stack_height(records);
  for (arm = is_switch ? arm->next : arm; arm; arm = arm->next) {
    const bool is_default = is_switch && !arm->next;
    if ((arm->kind == EXPR_PAIR) == is_default)
      fail(records, expr_start(arm), "expected the form %s", form);
    if (is_default)
      push_arm(&choice, make_index(true), arm);
    else
      push_arm(&choice, evaluate_condition(&choice, arm->parts), arm->parts->next);
  }
  if (!choice.type)
    fail(records, call->location, "this !%s has no type, as all it can give is '?'",
         text_of(records, call->name));
  const uint32_t count = stack_height(records) - base;
  return operation_apply(&(Operation){records, OP_COND, choice.type, stack_pop_to(records, base),
                                      count, call->location, loader->in.record, false});
}
