// Calls and conversions: picks a function of the library, and inlines it. A method is a function
// with its class in its name, whose first parameter is the object.
#include "patterns/code/executor.h"

#include <stdio.h>

enum { LONGEST_NAME = 160 };

static bool is_specialised_otherwise(const Syntax *parameter, const Syntax *argument) {
  return parameter->kind == SYNTAX_TYPE && parameter->name != argument->name;
}

static bool takes_template_arguments(const Syntax *function, const Syntax *argument) {
  const Syntax *parameter = function->parts[3];
  for (; parameter && argument; parameter = parameter->next, argument = argument->next)
    if ((parameter->kind == SYNTAX_DECLARATION) == (argument->kind == SYNTAX_TYPE) ||
        is_specialised_otherwise(parameter, argument))
      return false;
  return !parameter && !argument;
}

// Only integers are converted on the way in, so an overload for one class never takes another.
static bool takes_arguments(CodeReader *reader, const Syntax *function,
                            const CodeArguments *arguments) {
  unsigned count = 0;
  for (const Syntax *each = function->parts[1]; each; each = each->next, count++) {
    if (count == arguments->count)
      return false;
    const CodeType *const wanted = library_entry(reader, each->parts[0]->name)->type;
    const CodeType *const given = arguments->values[count].type;
    const bool converts =
        wanted->kind == CODE_TYPE_AUTO || (is_integer_type(wanted) && is_integer_type(given));
    if (each->parts[0]->is_reference ? !arguments->variables[count] || wanted != given
                                     : wanted != given && !converts)
      return false;
  }
  return count == arguments->count;
}

// The numbers among the template arguments follow the others.
static const CodeType *add_template_arguments(CodeReader *reader, const Syntax *argument,
                                              CodeArguments *arguments) {
  const CodeType *type = NULL;
  for (; argument; argument = argument->next)
    if (argument->kind == SYNTAX_TYPE) {
      type = resolve_type(reader, argument);
    } else {
      assert(arguments->count < MOST_CODE_ARGUMENTS);
      arguments->values[arguments->count++] = execute_expression(reader, argument);
    }
  return type;
}

static unsigned bind_parameters(CodeReader *reader, const Syntax *parameter,
                                const CodeArguments *arguments, unsigned next) {
  for (; parameter; parameter = parameter->next) {
    if (parameter->kind != SYNTAX_DECLARATION)
      continue;
    const uint32_t source = arguments->variables[next];
    const CodeType *const type = resolve_type(reader, parameter->parts[0]);
    declare_variable(reader, parameter->parts[1]->name,
                     convert_value(reader, arguments->values[next++], type));
    VEC_LAST(&reader->variables).is_reference = parameter->parts[0]->is_reference;
    if (source && parameter->parts[0]->is_reference)
      VEC_LAST(&reader->variables).is_set = reader->variables.items[source - 1].is_set;
  }
  return next;
}

// A variable that is passed by reference need not be set yet, and takes its last value back.
static void settle_arguments(CodeReader *reader, const CodeArguments *arguments,
                             const CodeVariable *parameters) {
  for (unsigned i = 0; i < arguments->count; i++) {
    const uint32_t number = arguments->variables[i];
    if (number && !parameters[i].is_reference) {
      require(reader, reader->variables.items[number - 1].is_set);
    } else if (number) {
      const Formula *const guard = reader->call.guard;
      reader->call.guard = formula_pair(reader->pool, FORMULA_BOTH, guard, parameters[i].is_set);
      assign_variable(reader, number, parameters[i].value);
      reader->call.guard = guard;
    }
  }
}

static CodeValue call_function(CodeReader *reader, const Syntax *function,
                               const Syntax *template_arguments, const CodeArguments *given) {
  CodeArguments arguments = *given;
  const CodeType *const type = add_template_arguments(reader, template_arguments, &arguments);
  const Activation caller = begin_call(reader, NULL, true);
  reader->call.type_argument = type;
  reader->call.result_type = resolve_type(reader, function->parts[0]);
  const unsigned next = bind_parameters(reader, function->parts[1], &arguments, 0);
  bind_parameters(reader, function->parts[3], &arguments, next);
  const CodeValue result = execute_body(reader, function->parts[2]->parts[0]);
  CodeVariable parameters[MOST_CODE_ARGUMENTS];
  for (unsigned i = 0; i < given->count; i++)
    parameters[i] = reader->variables.items[reader->call.first_variable + i];
  end_call(reader, &caller);
  settle_arguments(reader, given, parameters);
  return result;
}

CodeValue call_library(CodeReader *reader, const char *name, const Syntax *template_arguments,
                       const CodeArguments *arguments) {
  VEC_EACH (function, &library_entry_named(reader, name)->functions)
    if (takes_template_arguments(*function, template_arguments) &&
        takes_arguments(reader, *function, arguments))
      return call_function(reader, *function, template_arguments, arguments);
  return (CodeValue){0};
}

CodeValue convert_value(CodeReader *reader, CodeValue value, const CodeType *type) {
  if (value.type == type || type->kind == CODE_TYPE_AUTO)
    return value;
  if (is_integer_type(value.type) && is_integer_type(type))
    return convert_integer(reader, value, type);
  const CodeValue converted = call_library(reader, type->name, NULL, &(CodeArguments){1, {value}});
  if (!converted.type)
    refuse_code(reader, "it converts %s to %s", value.type->name, type->name);
  return converted;
}

static void add_arguments(CodeReader *reader, const Syntax *argument, CodeArguments *arguments) {
  for (; argument; argument = argument->next, arguments->count++) {
    if (arguments->count == MOST_CODE_ARGUMENTS)
      refuse_code(reader, "it has a call with more than %d arguments", MOST_CODE_ARGUMENTS);
    const uint32_t number = variable_number(reader, argument);
    arguments->variables[arguments->count] = number;
    arguments->values[arguments->count] =
        number ? reader->variables.items[number - 1].value : execute_expression(reader, argument);
  }
}

CodeValue execute_cast(CodeReader *reader, const CodeType *type, const Syntax *arguments) {
  if (arguments && !arguments->next) {
    const CodeValue value = execute_expression(reader, arguments);
    return type == reader->void_type ? (CodeValue){type} : convert_value(reader, value, type);
  }
  CodeArguments values = {0};
  add_arguments(reader, arguments, &values);
  const CodeValue made = call_library(reader, type->name, NULL, &values);
  if (!made.type)
    refuse_code(reader, "it constructs %s in another way than those known", type->name);
  return made;
}

// __require(condition), __make<Struct>(members), and the operations of formulas.
static CodeValue call_primitive(CodeReader *reader, const Syntax *name, const Syntax *argument) {
  const FormulaOp op = library_entry(reader, name->name)->primitive;
  CodeValue parts = {0};
  for (unsigned i = 0; argument; argument = argument->next) {
    const CodeValue value = execute_expression(reader, argument);
    if (op && op < FIRST_FORMULA_INPUT && !is_integer_type(value.type)) // through an `auto`
      refuse_code(reader, "it takes %s for an integer", value.type->name);
    parts.parts[i++] = value.parts[0];
  }
  if (op)
    return (CodeValue){
        reader->sort_types[formula_ops[op].sort],
        {formula_make(reader->pool, op, parts.parts[0], parts.parts[1], parts.parts[2])}};
  parts.type = name->parts[0] ? resolve_type(reader, name->parts[0]) : reader->void_type;
  if (!name->parts[0])
    require(reader, parts.parts[0]);
  return parts;
}

static bool is_primitive(const CodeReader *reader, const Syntax *name) {
  const char *const text = symbol_text(reader->symbols, name->name);
  return reader->call.is_library && (library_entry(reader, name->name)->primitive ||
                                     !strcmp(text, "__make") || !strcmp(text, "__require"));
}

static CodeValue call_getter(CodeReader *reader, const char *name, const Syntax *call) {
  const CodeScope *const scope = reader->scope;
  const CodeValue value =
      call->parts[1] ? (CodeValue){0}
                     : value_from_scope(reader, scope->getter(scope->context, reader->pool, name));
  if (!value.type)
    refuse_code(reader, "it uses Subtarget->%s", name);
  return value;
}

static CodeValue execute_object(CodeReader *reader, const Syntax *member) {
  const CodeValue object = execute_expression(reader, member->parts[0]);
  if (!member->is_pointer)
    return object;
  CodeArguments arguments = {1};
  arguments.values[0] = object;
  const CodeValue pointed = call_library(reader, "operator->", NULL, &arguments);
  return pointed.type ? pointed : object;
}

CodeValue execute_call(CodeReader *reader, const Syntax *call) {
  const Syntax *const callee = call->parts[0];
  const bool is_method = callee->kind == SYNTAX_MEMBER;
  if (!is_method && (callee->kind != SYNTAX_NAME || variable_number(reader, callee)))
    refuse_code(reader, "it calls what is no named function");
  if (!is_method && is_primitive(reader, callee))
    return call_primitive(reader, callee, call->parts[1]);
  const char *name = symbol_text(reader->symbols, callee->name);
  CodeArguments arguments = {0};
  char qualified[LONGEST_NAME];
  if (is_method) {
    const CodeValue object = execute_object(reader, callee);
    const char *const class = object.type->name;
    arguments.values[0] = object;
    arguments.count = 1;
    if (!strcmp(class, "TargetSubtargetInfo"))
      return call_getter(reader, name, call);
    snprintf(qualified, sizeof qualified, "%s::%s", class, name);
    name = qualified;
  }
  if (!library_entry_named(reader, name)->functions.count)
    refuse_code(reader, "it uses %s", name);
  add_arguments(reader, call->parts[1], &arguments);
  const CodeValue result = call_library(reader, name, callee->parts[is_method], &arguments);
  const Syntax *const type = callee->parts[is_method];
  const bool is_named = type && (type->kind == SYNTAX_TYPE || type->kind == SYNTAX_NAME);
  if (!result.type && is_named && !type->next)
    refuse_code(reader, "it uses %s<%s>", name, symbol_text(reader->symbols, type->name));
  if (!result.type)
    refuse_code(reader, "it gives %s other arguments than those known", name);
  return result;
}
