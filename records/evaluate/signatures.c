// The parameters of classes and multiclasses, and the arguments given for them.
#include "records/evaluate/evaluator.h"

static Symbol qualify(Records *records, const Stmt *owner, Symbol name) {
  buffer_text(&records->text, store_text(records, owner->name));
  buffer_text(&records->text, owner->kind == STMT_CLASS ? ":" : "::");
  buffer_text(&records->text, store_text(records, name));
  return init_string(make_built_string(records, false));
}

static void declare_parameter(Evaluator *evaluator, TemplateSignature *signature, const Stmt *owner,
                              const Stmt *declaration) {
  Records *const records = evaluator->records;
  const InitType type = evaluate_type(evaluator, declaration->type);
  if (scope_find(&evaluator->scopes, declaration->name, evaluator->scopes.first))
    fail(records, declaration->location,
         declaration->name == evaluator->name_word ? "'%s' is reserved"
                                                   : "there is already a parameter named '%s'",
         store_text(records, declaration->name));
  const RecordField field = {qualify(records, owner, declaration->name), type,
                             declaration->is_field};
  const Init given = declaration->value ? evaluate(evaluator, declaration->value, type) : UNSET;
  const Init default_value = init_for_field(records, given, type);
  assert(default_value || declaration->value); // `?` has every type
  if (!default_value)
    fail_on(records, declaration->value->range,
            "the parameter '%s' is %s, but its default %s is %s",
            store_text(records, declaration->name), type_text(records, type),
            init_text(records, given), type_text(records, init_type(records, given)));
  if (records->journal)
    note_value(evaluator, declaration, default_value);
  // Only now is it in scope: in its own default, the name is whatever it was outside.
  scope_bind(&evaluator->scopes, declaration->name,
             make_parameter(records, field, signature->role, signature->count));
  signature->parameters[signature->count++] =
      (TemplateParameter){field, declaration->name, default_value,
                          init_is_complete(records, default_value), declaration->location};
}

void declare_parameters(Evaluator *evaluator, TemplateSignature *signature, const Stmt *stmt,
                        uint32_t id) {
  Records *const records = evaluator->records;
  uint32_t count = 0;
  for (const Stmt *parameter = stmt->parameters; parameter; parameter = parameter->next)
    count++;
  if (count > MAX_PARAMETERS)
    fail(records, stmt->location, "there are more parameters than the limit of %d", MAX_PARAMETERS);
  *signature = (TemplateSignature){
      .name = stmt->name,
      .name_parameter = qualify(records, stmt, evaluator->name_word),
      .location = stmt->location,
      .role = stmt->kind == STMT_CLASS ? FIRST_CLASS_BIT + id % CLASS_BITS
                                       : FIRST_MULTICLASS_BIT + id % MULTICLASS_BITS,
      .parameters = ARENA_ARRAY(&records->arena, TemplateParameter, count)};
  signature->name_variable =
      make_variable(records, signature->name_parameter, TYPE_STRING, signature->role);
  scope_bind(&evaluator->scopes, evaluator->name_word, signature->name_variable);
  for (const Stmt *parameter = stmt->parameters; parameter; parameter = parameter->next)
    declare_parameter(evaluator, signature, stmt, parameter);
}

void warn_of_unused_parameters(Evaluator *evaluator, const TemplateSignature *signature) {
  const Records *const records = evaluator->records;
  for (uint32_t i = 0; records->warns_of_unused_arguments && i < signature->count; i++) {
    const TemplateParameter *const parameter = &signature->parameters[i];
    if (!scope_find(&evaluator->scopes, parameter->name, 0)->is_used)
      report_warning(records->session, parameter->location, "unused template argument: %s",
                     store_text(records, parameter->field.name));
  }
}

// Its position plus one, or 0. Few signatures get named arguments, so each is indexed on demand.
static uint32_t find_parameter(Evaluator *evaluator, const TemplateSignature *signature,
                               Symbol name) {
  IntMap *const index = &evaluator->parameters;
  const Symbol owner = signature->name_parameter;
  if (int_map_get(index, key_pair(owner, NO_SYMBOL)) != signature->count) {
    int_map_put(index, key_pair(owner, NO_SYMBOL), signature->count);
    for (uint32_t i = 0; i < signature->count; i++)
      int_map_put(index, key_pair(owner, signature->parameters[i].name), i + 1);
  }
  return int_map_get(index, key_pair(owner, name));
}

static uint32_t position_of_name(Evaluator *evaluator, const TemplateSignature *signature,
                                 const Expr *label) {
  Records *const records = evaluator->records;
  const Symbol name = label->kind == EXPR_IDENTIFIER
                          ? label->name
                          : init_string(evaluate(evaluator, label, NO_INIT_TYPE));
  if (!name)
    fail_on(records, label->range, "expected the name of a parameter before '='");
  const uint32_t found = find_parameter(evaluator, signature, name);
  if (found)
    return found - 1;
  SpellChecker checker = spell_checker_for(store_text(records, name));
  for (uint32_t i = 0; i < signature->count; i++)
    spell_checker_consider(&checker, store_text(records, signature->parameters[i].name));
  fail_on(records, label->range, "'%s' has no parameter '%s'%s",
          store_text(records, signature->name), checker.typed, hint_of(records, &checker));
}

// Whether a bit of the parameter could be selected that the value does not have.
static bool lacks_bits(const Records *records, InitType given, InitType wanted) {
  const InitTypeInfo *const have = type_info(records, given);
  const InitTypeInfo *const want = type_info(records, wanted);
  if (have->kind == TYPE_LIST && want->kind == TYPE_LIST)
    return lacks_bits(records, have->element, want->element);
  return (want->kind == TYPE_BITS || want->kind == TYPE_BIT) &&
         (have->kind != TYPE_BITS || have->width < want->width);
}

// Refuses an argument of the wrong type or, if it can stand as it is, warns of it.
static void report_mismatch(Records *records, const TemplateSignature *signature,
                            const TemplateParameter *parameter, Init given, bool is_unconverted) {
  const InitType type = init_type(records, given);
  const char *const note = "the parameter is declared here";
  const char *const message =
      arena_format(&records->session->arena, "the parameter '%s' of '%s' is %s, but %s is %s",
                   store_text(records, parameter->name), store_text(records, signature->name),
                   type_text(records, parameter->field.type), init_text(records, given),
                   type_text(records, type));
  if (!is_unconverted || lacks_bits(records, type, parameter->field.type))
    fail_with_note(records, parameter->location, note, range_at(records->location), "%s", message);
  report_warning(records->session, records->location, "%s", message);
  report_note(records->session, parameter->location, "%s", note);
}

static void push_argument(Evaluator *evaluator, const TemplateSignature *signature, Init key,
                          const Expr *expr) {
  Records *const records = evaluator->records;
  const TemplateParameter *const parameter = &signature->parameters[argument_position(key)];
  const Init given = evaluate(evaluator, expr, parameter->field.type);
  if (given == UNSET && argument_is_named(key))
    fail_on(records, expr->range, "a named argument cannot be '?'");
  records->location = expr->range.begin;
  // llvm-tblgen neither checks nor converts the arguments of a parent multiclass, and that shows:
  // an instance with the int 1 is another record than the one with the bit 1.
  const bool is_unconverted =
      evaluator->in.reads_parent_multiclass && signature->role >= FIRST_MULTICLASS_BIT;
  const Init value = init_cast(records, given, parameter->field.type);
  if (!value)
    report_mismatch(records, signature, parameter, given, is_unconverted);
  stack_push(records, key);
  stack_push(records, is_unconverted ? given : value);
}

// Returns the first argument that is left.
static const Expr *push_positional(Evaluator *evaluator, const TemplateSignature *signature,
                                   const Expr *argument) {
  for (uint32_t i = 0; argument && argument->kind != EXPR_PAIR; argument = argument->next, i++) {
    if (i == signature->count)
      fail_with_note(evaluator->records, signature->location, "it is declared here",
                     argument->range, "'%s' takes %u argument%s, and this is one too many",
                     store_text(evaluator->records, signature->name), i, i == 1 ? "" : "s");
    push_argument(evaluator, signature, argument_key(i, false), argument);
  }
  return argument;
}

// Returns, for each parameter, whether it is given by name.
static const bool *push_named(Evaluator *evaluator, const TemplateSignature *signature,
                              const Expr *argument, uint32_t positional) {
  Records *const records = evaluator->records;
  bool *const is_named = ARENA_ARRAY(&records->scratch, bool, signature->count);
  for (; argument; argument = argument->next) {
    if (argument->kind != EXPR_PAIR)
      fail_on(records, argument->range, "an argument without a name cannot follow a named one");
    const uint32_t position = position_of_name(evaluator, signature, argument->parts);
    if (position < positional || is_named[position])
      fail_on(records, argument->range, "the argument '%s' is given twice",
              store_text(records, signature->parameters[position].name));
    is_named[position] = true;
    push_argument(evaluator, signature, argument_key(position, true), argument->parts->next);
  }
  return is_named;
}

void push_arguments(Evaluator *evaluator, const TemplateSignature *signature,
                    const Expr *reference) {
  Records *const records = evaluator->records;
  const uint32_t base = stack_height(records);
  const Expr *const named = push_positional(evaluator, signature, reference->parts);
  const uint32_t positional = (stack_height(records) - base) / 2;
  const bool *const is_named = named ? push_named(evaluator, signature, named, positional) : NULL;
  if (records->journal)
    note_arguments(evaluator, reference, base);
  records->location = reference->location;
  for (uint32_t i = positional; i < signature->count; i++) {
    const TemplateParameter *const parameter = &signature->parameters[i];
    if (!parameter->is_optional && !(is_named && is_named[i]))
      fail_with_note(records, parameter->location, "the parameter is declared here",
                     range_at(reference->location), "'%s' needs a value for its parameter '%s'",
                     store_text(records, signature->name), store_text(records, parameter->name));
  }
}

VarBinding *evaluate_bindings(Evaluator *evaluator, const TemplateSignature *signature,
                              const Expr *reference) {
  const uint32_t base = stack_height(evaluator->records);
  push_arguments(evaluator, signature, reference);
  const uint32_t size = stack_height(evaluator->records) - base;
  return bind_arguments(evaluator->records, signature, stack_pop_to(evaluator->records, base),
                        size);
}
