// Reads the conditions of Predicates, with the getters that the features' fields stand for.
#include "patterns/subtarget/loader.h"
#include "support/source/diagnostics.h"

#include <ctype.h>

// A field that more features set is left unknown, which keeps formulas shallow.
enum { MOST_SETTERS = 100 };

static const char word_letters[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

static const SubtargetField *field_named(const SubtargetLoader *loader, const char *name,
                                         size_t length) {
  const uint32_t number =
      int_map_get(&loader->field_numbers, symbol_find(loader->schema->symbols, name, length));
  const SubtargetField *const field = number ? &loader->fields.items[number - 1] : NULL;
  return field && field->features.count <= MOST_SETTERS ? field : NULL;
}

static const SubtargetField *flag_named(const SubtargetLoader *loader, const char *name,
                                        size_t length) {
  const SubtargetField *const field = field_named(loader, name, length);
  return field && field->is_flag ? field : NULL;
}

// LLVM names a generated getter after its flag, with a small first letter.
static const SubtargetField *flag_of_getter(const SubtargetLoader *loader, const char *name,
                                            size_t length) {
  char *const capital = arena_text(&loader->subtarget->arena, name, length);
  *capital = (char)toupper((unsigned char)*name);
  const SubtargetField *const field = flag_named(loader, capital, length);
  return field ? field : flag_named(loader, name, length);
}

// Only a getter that is written by hand can be hasX for a flag X.
static bool calls_own_getter(const SubtargetLoader *loader, const char *text) {
  for (; (text = after_prefix(strstr(text, "->has"), "->")); text++) {
    const size_t length = strspn(text, word_letters);
    if (flag_named(loader, text + 3, length - 3) && !flag_of_getter(loader, text, length))
      return true;
  }
  return false;
}

static const Formula *either(const Subtarget *subtarget, const Formula *a, const Formula *b) {
  return formula_pair(subtarget->pool, FORMULA_EITHER, a, b);
}

// A flag that features set to false starts as true.
static const Formula *flag_formula(const SubtargetLoader *loader, const SubtargetField *flag) {
  const Subtarget *const subtarget = loader->subtarget;
  const Formula *any = formula_truth(subtarget->pool, false);
  VEC_EACH (index, &flag->features)
    any = either(subtarget, any, feature_formula(subtarget, *index));
  return *feature_value(loader, flag->features.items[0]) == 't' ? any
                                                                : formula_not(subtarget->pool, any);
}

// hasX, where X is a value of a level, asks for that level or a higher one.
static const Formula *level_formula(const SubtargetLoader *loader, const char *value) {
  const Formula *found = NULL;
  VEC_EACH (field, &loader->fields)
    for (uint32_t i = 0; field->is_level && i < field->features.count; i++) {
      const uint32_t index = field->features.items[i];
      if (field->features.count == 1 || strcmp(feature_value(loader, index), value) != 0)
        continue;
      if (found)
        return NULL;
      found = feature_formula(loader->subtarget, index);
    }
  return found;
}

static const Formula *getter_formula(const SubtargetLoader *loader, const char *name) {
  const char *const stem = after_prefix(name, "has");
  const SubtargetField *flag = flag_of_getter(loader, name, strlen(name));
  if (!flag && stem)
    flag = flag_named(loader, stem, strlen(stem));
  if (!flag)
    return stem ? level_formula(loader, stem) : NULL;
  // A hand-written getter of a mere option tends to weigh it against what the machine can do.
  const bool is_option =
      !stem && !loader->subtarget->features.items[flag->features.items[0]].is_in_processor;
  return loader->has_own_getters && is_option ? NULL : flag_formula(loader, flag);
}

static ScopeValue find_getter(void *loader, FormulaPool *pool, const char *name) {
  (void)pool;
  const Formula *const truth = getter_formula(loader, name);
  return (ScopeValue){truth ? "bool" : NULL, {truth}};
}

static ScopeValue find_no_constant(void *loader, FormulaPool *pool, const char *name) {
  (void)loader, (void)pool, (void)name;
  return (ScopeValue){0};
}

// Terms that have no value as code, since the description lacks their declarations

const char *subtarget_member(const SubtargetLoader *loader, const Formula *term) {
  if (term->op != FORMULA_OPAQUE)
    return NULL;
  const char *const text = spelling_of(loader->schema, (Symbol)term->value);
  const char *const class = after_prefix(text, "MF->getSubtarget<");
  return class ? after_prefix(class + strspn(class, word_letters), ">().")
               : after_prefix(text, "Subtarget->");
}

static const char *unqualified(const char *name) {
  const char *const colon = strrchr(name, ':');
  return colon ? colon + 1 : name;
}

static bool is_name(const char *text) {
  for (; *text; text++)
    if (*text != ':' && !strchr(word_letters, *text))
      return false;
  return true;
}

// In decimal, and short enough for any integer type.
static bool read_number(const char *text, long *number) {
  const size_t length = strspn(text, "0123456789");
  *number = strtol(text, NULL, 10);
  return length && length < 10 && !text[length] && (*text != '0' || length == 1);
}

// Whether `value RELATION operand` holds. The order of enumerators is not known.
static Truth compare_value(const char *value, const char *relation, const char *operand) {
  long a, b;
  bool holds;
  if (read_number(value, &a) && read_number(operand, &b))
    holds = *relation == '!' ? a != b : strchr(relation, a < b ? '<' : a > b ? '>' : '=') != NULL;
  else if (!strpbrk(relation, "<>") && !isdigit((unsigned char)*value) &&
           !isdigit((unsigned char)*operand) && is_name(value))
    holds = !strcmp(unqualified(value), unqualified(operand)) == (*relation == '=');
  else
    return TRUTH_OPEN;
  return holds ? TRUTH_ON : TRUTH_OFF;
}

// The field takes the greatest value of the features that are on, and C++ gives it one if none is.
static const Formula *compare_field(const SubtargetLoader *loader, const SubtargetField *field,
                                    const char *relation, const char *operand,
                                    const Formula *unknown) {
  const Subtarget *const subtarget = loader->subtarget;
  FormulaPool *const pool = subtarget->pool;
  const Formula *holds = formula_truth(pool, false), *fails = holds;
  bool is_a_value = isdigit((unsigned char)*operand);
  VEC_EACH (index, &field->features) {
    const char *const value = feature_value(loader, *index);
    const Truth truth = compare_value(value, relation, operand);
    if (truth == TRUTH_OPEN)
      return NULL;
    is_a_value |= !strcmp(unqualified(value), unqualified(operand));
    const Formula *prevails = feature_formula(subtarget, *index);
    VEC_EACH (other, &field->features)
      if (compare_value(feature_value(loader, *other), ">", value) == TRUTH_ON)
        prevails = formula_pair(pool, FORMULA_BOTH, prevails,
                                formula_not(pool, feature_formula(subtarget, *other)));
    const Formula **const side = truth == TRUTH_ON ? &holds : &fails;
    *side = either(subtarget, *side, prevails);
  }
  // Two enumerators may both prevail, and then the answer is unknown too.
  return is_a_value
             ? formula_make(pool, FORMULA_CHOICE, holds,
                            either(subtarget, formula_not(pool, fails), unknown),
                            formula_pair(pool, FORMULA_BOTH, formula_not(pool, fails), unknown))
             : NULL;
}

// `X()==3`, of a getter getX. With an enumerator to vouch for it, the field may have a shorter
// name.
static const Formula *read_comparison(const SubtargetLoader *loader, const char *text,
                                      const Formula *unknown) {
  size_t length = strspn(text, word_letters);
  const char *const signs = after_prefix(text + length, "()");
  const size_t sign_count = signs ? strspn(signs, "<>=!") : 0;
  if (!sign_count || !signs[sign_count] || !is_name(signs + sign_count))
    return NULL;
  const char *const relation = arena_text(&loader->subtarget->arena, signs, sign_count);
  const char *const operand = signs + sign_count;
  if (!strstr(" == != < <= > >= ", arena_format(&loader->subtarget->arena, " %s ", relation)))
    return NULL;
  const SubtargetField *field = field_named(loader, text, length);
  while (!field && length > 1 && !isdigit((unsigned char)*operand))
    field = field_named(loader, text, --length);
  return field && !field->is_flag ? compare_field(loader, field, relation, operand, unknown) : NULL;
}

// `X::FeatureY)`, of hasFeature.
static const Formula *read_feature_test(const SubtargetLoader *loader, const char *text) {
  char *const name = arena_text(&loader->subtarget->arena, text, strcspn(text, ")"));
  const Record *const def = records_def(loader->schema->records, unqualified(name));
  const uint32_t number = def && is_name(name) && !strcmp(text + strlen(name), ")")
                              ? int_map_get(&loader->feature_numbers, record_id(def))
                              : 0;
  return number ? feature_formula(loader->subtarget, number - 1) : NULL;
}

static const Formula *read_term(void *context, FormulaPool *pool, const Formula *input) {
  (void)pool;
  const SubtargetLoader *const loader = context;
  const char *const member = subtarget_member(loader, input);
  if (!member)
    return NULL;
  const size_t length = strspn(member, word_letters);
  if (!strcmp(member + length, "()"))
    return getter_formula(loader, arena_text(&loader->subtarget->arena, member, length));
  const SubtargetField *const flag = flag_named(loader, member, strlen(member));
  const char *const feature = after_prefix(member, "hasFeature(");
  const char *const comparison = after_prefix(member, "get");
  return flag         ? flag_formula(loader, flag)
         : feature    ? read_feature_test(loader, feature)
         : comparison ? read_comparison(loader, comparison, input)
                      : NULL;
}

static const Formula *read_stated_condition(const SubtargetLoader *loader, const Record *def,
                                            Init dag) {
  const Formula *const stated = read_feature_dag(loader, dag);
  if (stated)
    return stated;
  const Records *const records = loader->schema->records;
  report_error(records_session(records), record_location(def),
               "a FeaturePredicate takes all_of, any_of and (not x) over SubtargetFeatures, in at "
               "most %d parts, but this is %s",
               MOST_DAG_PARTS, init_text(records, dag));
  record_note_origins(records, def);
  return formula_truth(loader->subtarget->pool, false);
}

static const Formula *read_condition(SubtargetLoader *loader, const Feature *predicate) {
  const Init dag = field(loader->schema, predicate->record, FIELD_FeatureCondition);
  if (dag && is_a(loader->schema, predicate->record, CLASS_FeaturePredicate))
    return read_stated_condition(loader, predicate->record, dag);
  const CodeScope scope = {find_no_constant, find_getter, loader};
  const Formula *const condition = code_condition(loader->reader, &scope, predicate->condition);
  return formula_reads(condition, FORMULA_OPAQUE)
             ? formula_substitute(loader->subtarget->pool, condition, read_term, loader)
             : condition;
}

void read_conditions(SubtargetLoader *loader) {
  const Subtarget *const subtarget = loader->subtarget;
  VEC_EACH (predicate, &subtarget->target->features)
    loader->has_own_getters |=
        calls_own_getter(loader, spelling_of(loader->schema, (*predicate)->condition));
  IntMap first = {0}; // by condition: the index of a Predicate, from 1
  VEC_EACH (each, &subtarget->target->features) {
    const Feature *const predicate = *each;
    const uint32_t known = int_map_get(&first, predicate->condition);
    subtarget->conditions[predicate->index] =
        known ? subtarget->conditions[known - 1] : read_condition(loader, predicate);
    int_map_put(&first, predicate->condition, predicate->index + 1);
  }
  int_map_free(&first);
}
