// Executes statements, and the bodies of functions. Each execute_ function returns whether control
// can pass its statement's end.
#include "patterns/code/executor.h"

static bool execute_statement(CodeReader *reader, const Syntax *statement);

static const Formula *both(CodeReader *reader, const Formula *a, const Formula *b) {
  return formula_pair(reader->pool, FORMULA_BOTH, a, b);
}

static const Formula *either(CodeReader *reader, const Formula *a, const Formula *b) {
  return formula_pair(reader->pool, FORMULA_EITHER, a, b);
}

void declare_variable(CodeReader *reader, Symbol name, CodeValue value) {
  VEC_PUSH(&reader->variables, (CodeVariable){name, false, value, formula_truth(reader->pool, true),
                                              reader->call.guard});
}

static CodeValue initial_value(CodeReader *reader, const CodeType *type, const Syntax *given) {
  if (!given && !is_integer_type(type))
    refuse_code(reader, "it declares %s without a value", type->name);
  if (!given)
    return (CodeValue){type, {formula_truth(reader->pool, false)}};
  return given->kind == SYNTAX_CAST && !given->parts[0]
             ? execute_cast(reader, type, given->parts[1])
             : convert_value(reader, execute_expression(reader, given), type);
}

// A reference becomes a copy, which is the same as long as neither it nor its source can change.
static void execute_declaration(CodeReader *reader, const Syntax *declaration) {
  const Syntax *const written = declaration->parts[0];
  const CodeType *const type = resolve_type(reader, written);
  for (const Syntax *variable = declaration->parts[1]; variable; variable = variable->next) {
    const Syntax *const given = variable->parts[0];
    if (written->is_reference && (!given || given->kind != SYNTAX_CALL))
      refuse_code(reader, "it makes a reference to a variable");
    // A variable is in scope in its own initialiser, where it has no value yet.
    const uint32_t index = reader->variables.count;
    declare_variable(reader, variable->name, initial_value(reader, reader->int_type, NULL));
    reader->variables.items[index].is_set = formula_truth(reader->pool, false);
    const CodeValue value = initial_value(reader, type, given);
    if (written->is_reference && is_integer_type(value.type)) // std::min returns its argument
      refuse_code(reader, "it makes a reference to a variable");
    reader->variables.items[index] =
        (CodeVariable){variable->name, written->is_reference, value,
                       formula_truth(reader->pool, given), reader->call.guard};
  }
}

bool execute_statements(CodeReader *reader, const Syntax *first) {
  for (; first; first = first->next)
    if (!execute_statement(reader, first))
      return false;
  return true;
}

static bool execute_in_scope(CodeReader *reader, const Syntax *first) {
  const uint32_t count = reader->variables.count;
  const bool passes = execute_statements(reader, first);
  reader->variables.count = count;
  return passes;
}

static const Formula *execute_condition(CodeReader *reader, const Syntax *condition) {
  if (condition->kind != SYNTAX_DECLARATION)
    return execute_test(reader, condition);
  execute_declaration(reader, condition);
  return execute_test(reader, &(Syntax){SYNTAX_NAME, .name = condition->parts[1]->name});
}

// Only a `break` changes the guard for good.
static bool execute_if(CodeReader *reader, const Syntax *statement) {
  const Formula *const outer = reader->call.guard;
  const Formula *const test = execute_condition(reader, statement->parts[0]);
  const Formula *after = formula_truth(reader->pool, false);
  bool passes = false, has_broken = false;
  for (unsigned arm = 0; arm < 2; arm++) {
    const Formula *const guard = both(reader, outer, arm ? formula_not(reader->pool, test) : test);
    reader->call.guard = guard;
    passes |= !formula_is(guard, false) && execute_in_scope(reader, statement->parts[1 + arm]);
    has_broken |= reader->call.guard != guard;
    after = either(reader, after, reader->call.guard);
  }
  reader->call.guard = has_broken ? after : outer;
  return passes;
}

static const Formula *label_test(CodeReader *reader, CodeValue key, const Syntax *label) {
  const CodeValue value = execute_expression(reader, label->parts[0]);
  if (!is_integer_type(key.type) || !is_integer_type(value.type))
    refuse_code(reader, "it switches on %s", key.type->name);
  const CodeType *const type = common_integer_type(reader, key.type, key.type);
  return integer_binary(reader, CODE_EQUAL, key, convert_integer(reader, value, type)).parts[0];
}

// A variable declared between labels would be in scope, with no value, after the next.
static void execute_cases(CodeReader *reader, CodeValue key, const Syntax *first,
                          const Formula *is_default) {
  const Formula *const outer = reader->call.guard, *const never =
                                                       formula_truth(reader->pool, false);
  reader->call.guard = never;
  for (const Syntax *item = first; item; item = item->next)
    if (item->kind == SYNTAX_LABEL) {
      const Formula *const test = item->parts[0] ? label_test(reader, key, item) : is_default;
      reader->call.guard = either(reader, reader->call.guard, both(reader, outer, test));
    } else if (item->kind == SYNTAX_DECLARATION) {
      refuse_code(reader, "it declares a variable among the cases of a switch");
    } else if (reader->call.guard != never && !execute_statement(reader, item)) {
      reader->call.guard = never;
    }
  reader->call.guard = outer;
}

static void execute_switch(CodeReader *reader, const Syntax *statement) {
  const CodeValue key = execute_expression(reader, statement->parts[0]);
  const Formula *has_case = formula_truth(reader->pool, false);
  for (const Syntax *item = statement->parts[1]; item; item = item->next)
    if (item->kind == SYNTAX_LABEL && item->parts[0])
      has_case = either(reader, has_case, label_test(reader, key, item));
  execute_cases(reader, key, statement->parts[1], formula_not(reader->pool, has_case));
}

static void execute_loop(CodeReader *reader, const Syntax *loop) {
  const Formula *const outer = reader->call.guard;
  execute_statements(reader, loop->parts[0]);
  for (const Formula *test; !formula_is(test = execute_test(reader, loop->parts[1]), false);) {
    if (!formula_is_known(test))
      refuse_code(reader, "it has a loop whose length depends on its input");
    if (!execute_in_scope(reader, loop->parts[3]))
      break;
    if (loop->parts[2])
      execute_for_effect(reader, loop->parts[2]);
  }
  reader->call.guard = outer;
}

static void execute_breakable(CodeReader *reader, const Syntax *statement) {
  const bool may_break = reader->call.may_break;
  reader->call.may_break = true;
  (statement->kind == SYNTAX_LOOP ? execute_loop : execute_switch)(reader, statement);
  reader->call.may_break = may_break;
}

static void execute_return(CodeReader *reader, const Syntax *expression) {
  const CodeValue given =
      expression ? execute_expression(reader, expression) : (CodeValue){reader->void_type};
  const CodeValue value = convert_value(reader, given, reader->call.result_type);
  reader->call.result_type = value.type;
  VEC_PUSH(&reader->returns, (Returned){reader->call.guard, value});
  reader->call.has_returned = either(reader, reader->call.has_returned, reader->call.guard);
}

static bool dispatch(CodeReader *reader, const Syntax *statement) {
  switch (statement->kind) {
  case SYNTAX_BLOCK:
    return execute_statements(reader, statement->parts[0]);
  case SYNTAX_DECLARATION:
    execute_declaration(reader, statement);
    return true;
  case SYNTAX_IF:
    return execute_if(reader, statement);
  case SYNTAX_SWITCH:
  case SYNTAX_LOOP:
    execute_breakable(reader, statement);
    return true;
  case SYNTAX_BREAK:
    if (!reader->call.may_break)
      refuse_code(reader, "it has a break outside a loop or a switch");
    reader->call.guard = formula_truth(reader->pool, false);
    return false;
  case SYNTAX_RETURN:
    execute_return(reader, statement->parts[0]);
    return false;
  default:
    execute_for_effect(reader, statement);
    return true;
  }
}

static bool execute_statement(CodeReader *reader, const Syntax *statement) {
  const uint32_t count = reader->variables.count;
  enter_code(reader);
  const bool passes = dispatch(reader, statement);
  leave_code(reader);
  if (statement->kind != SYNTAX_DECLARATION)
    reader->variables.count = count;
  return passes;
}

Activation begin_call(CodeReader *reader, const CodeType *result_type, bool is_library) {
  const Activation caller = reader->call;
  const Formula *const always = formula_truth(reader->pool, true);
  reader->call = (Activation){.first_variable = reader->variables.count,
                              .first_return = reader->returns.count,
                              .result_type = result_type,
                              .guard = always,
                              .has_returned = formula_not(reader->pool, always),
                              .is_defined = always,
                              .is_library = is_library};
  return caller;
}

// The first return that is reached gives the value, and to reach none is undefined.
CodeValue execute_body(CodeReader *reader, const Syntax *first) {
  const bool passes = execute_statements(reader, first);
  if (reader->call.result_type == reader->void_type)
    return (CodeValue){reader->void_type};
  if (reader->returns.count == reader->call.first_return)
    refuse_code(reader, "it returns nothing");
  if (passes)
    require(reader, formula_truth(reader->pool, false));
  CodeValue result = VEC_POP(&reader->returns).value;
  while (reader->returns.count > reader->call.first_return) {
    const Returned earlier = VEC_POP(&reader->returns);
    result = choose_value(reader, earlier.guard, earlier.value, result);
    check_depth(reader, &result);
  }
  return result;
}

void end_call(CodeReader *reader, const Activation *caller) {
  const Formula *const is_defined = reader->call.is_defined;
  reader->variables.count = reader->call.first_variable;
  reader->returns.count = reader->call.first_return;
  reader->call = *caller;
  require(reader, is_defined);
}
