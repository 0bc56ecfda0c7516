// Executes expressions. Calls and casts are in calls.c.
#include "patterns/code/executor.h"

static const char *const operator_names[] = {
#define X(name, spelling) "operator" spelling,
    CODE_OPERATORS(X)
#undef X
};

CodeValue choose_value(CodeReader *reader, const Formula *test, CodeValue first, CodeValue second) {
  assert(first.type == second.type);
  for (unsigned i = 0; i < first.type->part_count; i++)
    first.parts[i] =
        formula_make(reader->pool, FORMULA_CHOICE, test, first.parts[i], second.parts[i]);
  return first;
}

CodeValue value_from_scope(CodeReader *reader, ScopeValue given) {
  CodeValue value = {given.type ? library_entry_named(reader, given.type)->type : NULL};
  assert(!value.type == !given.type);
  memcpy(value.parts, given.parts, sizeof value.parts);
  return value;
}

uint32_t variable_number(const CodeReader *reader, const Syntax *expression) {
  uint32_t number = expression->kind == SYNTAX_NAME ? reader->variables.count : 0;
  while (number > reader->call.first_variable &&
         reader->variables.items[number - 1].name != expression->name)
    number--;
  return number > reader->call.first_variable ? number : 0;
}

// A caller sees a reference after a return, so there those paths must keep the old value.
void assign_variable(CodeReader *reader, uint32_t number, CodeValue value) {
  FormulaPool *const pool = reader->pool;
  value = convert_value(reader, value, reader->variables.items[number - 1].value.type);
  CodeVariable *const variable = &reader->variables.items[number - 1];
  const Formula *guard =
      variable->guard == reader->call.guard ? formula_truth(pool, true) : reader->call.guard;
  if (variable->is_reference)
    guard = formula_pair(pool, FORMULA_BOTH, guard, formula_not(pool, reader->call.has_returned));
  variable->value = formula_is(variable->is_set, false)
                        ? value
                        : choose_value(reader, guard, value, variable->value);
  variable->is_set = formula_pair(pool, FORMULA_EITHER, variable->is_set, guard);
}

static CodeValue execute_constant(CodeReader *reader, const LibraryEntry *entry) {
  const CodeType *const type = resolve_type(reader, entry->declaration->parts[0]);
  if (!entry->variable->parts[0]) // a struct without members
    return (CodeValue){type};
  const Activation caller = begin_call(reader, type, true);
  const CodeValue value =
      convert_value(reader, execute_expression(reader, entry->variable->parts[0]), type);
  end_call(reader, &caller);
  return value;
}

static CodeValue execute_name(CodeReader *reader, const Syntax *name) {
  const uint32_t number = variable_number(reader, name);
  if (number) {
    require(reader, reader->variables.items[number - 1].is_set);
    return reader->variables.items[number - 1].value;
  }
  const LibraryEntry *const entry = library_entry(reader, name->name);
  if (entry->variable)
    return execute_constant(reader, entry);
  const char *const text = symbol_text(reader->symbols, name->name);
  const CodeScope *const scope = reader->scope;
  const CodeValue value =
      value_from_scope(reader, scope->constant(scope->context, reader->pool, text));
  if (!value.type)
    refuse_code(reader, "it uses %s", text);
  return value;
}

// The library's structs are not laid out as LLVM's are, so only the library may look inside.
static CodeValue execute_member(CodeReader *reader, const Syntax *member) {
  const CodeValue object = execute_expression(reader, member->parts[0]);
  for (unsigned i = 0; reader->call.is_library && i < object.type->part_count; i++)
    if (object.type->member_names[i] == member->name)
      return (CodeValue){object.type->member_types[i], {object.parts[i]}};
  refuse_code(reader, "it uses the member %s", symbol_text(reader->symbols, member->name));
}

// The second operand has no type if there is only one.
static CodeValue call_operator(CodeReader *reader, const char *name, CodeValue first,
                               CodeValue second) {
  const CodeArguments arguments = {second.type ? 2 : 1, {first, second}};
  const CodeValue result = call_library(reader, name, NULL, &arguments);
  if (!result.type)
    refuse_code(reader, "it uses %s on %s", name, first.type->name);
  return result;
}

const Formula *execute_test(CodeReader *reader, const Syntax *expression) {
  const CodeValue value = execute_expression(reader, expression);
  return convert_value(reader, value, reader->sort_types[SORT_TRUTH]).parts[0];
}

static CodeValue truth_value(const CodeReader *reader, const Formula *truth) {
  return (CodeValue){reader->sort_types[SORT_TRUTH], {truth}};
}

static CodeValue execute_unary(CodeReader *reader, const Syntax *unary) {
  const CodeOperator operator_ = unary->operator_;
  if (operator_ == CODE_NOT)
    return truth_value(reader, formula_not(reader->pool, execute_test(reader, unary->parts[0])));
  const CodeValue value = execute_expression(reader, unary->parts[0]);
  const bool is_indirect = operator_ == CODE_TIMES || operator_ == CODE_AND;
  if (operator_ == CODE_AND && variable_number(reader, unary->parts[0]))
    refuse_code(reader, "it takes the address of a variable");
  if (is_indirect && value.type->kind == CODE_TYPE_STRUCT)
    return value;
  if (!is_indirect && is_integer_type(value.type))
    return integer_unary(reader, operator_, value);
  return call_operator(reader, operator_names[operator_], value, (CodeValue){0});
}

static CodeValue combine(CodeReader *reader, CodeOperator operator_, CodeValue left,
                         CodeValue right) {
  if (is_integer_type(left.type) && is_integer_type(right.type))
    return integer_binary(reader, operator_, left, right);
  if (operator_ == CODE_UNEQUAL)
    return truth_value(
        reader, formula_not(reader->pool, combine(reader, CODE_EQUAL, left, right).parts[0]));
  if (operator_ == CODE_EQUAL && left.type == right.type && left.type->kind == CODE_TYPE_SCALAR)
    return truth_value(reader,
                       formula_pair(reader->pool, FORMULA_EQUAL, left.parts[0], right.parts[0]));
  return call_operator(reader, operator_names[operator_], left, right);
}

static CodeValue execute_guarded(CodeReader *reader, const Formula *test, const Syntax *expression,
                                 const CodeType *type) {
  const Formula *const guard = reader->call.guard;
  reader->call.guard = formula_pair(reader->pool, FORMULA_BOTH, guard, test);
  CodeValue value = execute_expression(reader, expression);
  if (type)
    value = convert_value(reader, value, type);
  reader->call.guard = guard;
  return value;
}

static CodeValue execute_logic(CodeReader *reader, const Syntax *binary) {
  const bool is_either = binary->operator_ == CODE_EITHER;
  const Formula *const first = execute_test(reader, binary->parts[0]);
  if (formula_is(first, is_either))
    return truth_value(reader, first);
  const CodeValue second =
      execute_guarded(reader, is_either ? formula_not(reader->pool, first) : first,
                      binary->parts[1], reader->sort_types[SORT_TRUTH]);
  return truth_value(reader, formula_pair(reader->pool, is_either ? FORMULA_EITHER : FORMULA_BOTH,
                                          first, second.parts[0]));
}

static CodeValue execute_binary(CodeReader *reader, const Syntax *binary) {
  if (binary->operator_ == CODE_BOTH || binary->operator_ == CODE_EITHER)
    return execute_logic(reader, binary);
  const CodeValue left = execute_expression(reader, binary->parts[0]);
  return combine(reader, binary->operator_, left, execute_expression(reader, binary->parts[1]));
}

// Even an arm that is never taken has a part in the type.
static CodeValue execute_choice(CodeReader *reader, const Syntax *choice) {
  const Formula *const test = execute_test(reader, choice->parts[0]);
  CodeValue first = execute_guarded(reader, test, choice->parts[1], NULL);
  CodeValue second =
      execute_guarded(reader, formula_not(reader->pool, test), choice->parts[2], NULL);
  if (first.type != second.type) {
    if (!is_integer_type(first.type) || !is_integer_type(second.type))
      refuse_code(reader, "it chooses between %s and %s", first.type->name, second.type->name);
    const CodeType *const type = common_integer_type(reader, first.type, second.type);
    first = convert_integer(reader, first, type);
    second = convert_integer(reader, second, type);
  }
  return choose_value(reader, test, first, second);
}

static void execute_assignment(CodeReader *reader, const Syntax *assignment) {
  const uint32_t number = variable_number(reader, assignment->parts[0]);
  if (!number || (reader->variables.items[number - 1].is_reference && !reader->call.is_library))
    refuse_code(reader, "it assigns to what is no local variable");
  CodeValue value = execute_expression(reader, assignment->parts[1]);
  if (assignment->operator_ != CODE_ASSIGN)
    value =
        combine(reader, assignment->operator_, execute_name(reader, assignment->parts[0]), value);
  assign_variable(reader, number, value);
  check_depth(reader, &reader->variables.items[number - 1].value);
}

// Inside an expression, an assignment might be unsequenced with a read.
void execute_for_effect(CodeReader *reader, const Syntax *expression) {
  if (expression->kind == SYNTAX_ASSIGNMENT)
    execute_assignment(reader, expression);
  else
    execute_expression(reader, expression);
}

// The operand is not evaluated.
static CodeValue execute_sizeof(CodeReader *reader, const Syntax *operand) {
  const CodeType *const type =
      operand->kind == SYNTAX_TYPE
          ? resolve_type(reader, operand)
          : execute_guarded(reader, formula_truth(reader->pool, false), operand, NULL).type;
  if (!is_integer_type(type) || type->sort == SORT_TRUTH)
    refuse_code(reader, "it takes the size of %s", type->name);
  return (CodeValue){reader->size_type, {formula_word(reader->pool, type->bits / 8)}};
}

static CodeValue execute_literal(CodeReader *reader, const Syntax *literal) {
  const LibraryEntry *const entry =
      literal->kind == SYNTAX_INTEGER
          ? library_entry(reader, literal->name)
          : library_entry_named(reader, literal->kind == SYNTAX_REAL ? "double" : "String");
  return (CodeValue){entry->type, {formula_word(reader->pool, (int64_t)literal->number)}};
}

static CodeValue execute_index(CodeReader *reader, const Syntax *index) {
  const CodeValue array = execute_expression(reader, index->parts[0]);
  const CodeValue position = execute_expression(reader, index->parts[1]);
  return call_operator(reader, "__index", array, position);
}

static CodeValue dispatch(CodeReader *reader, const Syntax *expression) {
  switch (expression->kind) {
  case SYNTAX_INTEGER:
  case SYNTAX_REAL:
  case SYNTAX_STRING:
    return execute_literal(reader, expression);
  case SYNTAX_NAME:
    return execute_name(reader, expression);
  case SYNTAX_MEMBER:
    return execute_member(reader, expression);
  case SYNTAX_CALL:
    return execute_call(reader, expression);
  case SYNTAX_INDEX:
    return execute_index(reader, expression);
  case SYNTAX_CAST:
    return execute_cast(reader, resolve_type(reader, expression->parts[0]), expression->parts[1]);
  case SYNTAX_SIZEOF:
    return execute_sizeof(reader, expression->parts[0]);
  case SYNTAX_UNARY:
    return execute_unary(reader, expression);
  case SYNTAX_BINARY:
    return execute_binary(reader, expression);
  case SYNTAX_ASSIGNMENT:
    refuse_code(reader, "it assigns inside an expression");
  default:
    assert(expression->kind == SYNTAX_CHOICE);
    return execute_choice(reader, expression);
  }
}

CodeValue execute_expression(CodeReader *reader, const Syntax *expression) {
  enter_code(reader);
  const CodeValue value = dispatch(reader, expression);
  check_depth(reader, &value);
  leave_code(reader);
  return value;
}
