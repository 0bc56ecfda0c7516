// Reads the conditions of Predicates, with the getters that the features' fields stand for.
#include "patterns/subtarget/loader.h"
#include "support/source/diagnostics.h"

#include <ctype.h>

// A field that more features set is left unknown, which keeps formulas shallow.
enum { MOST_SETTERS = 100 };

const SubtargetField *field_named(const SubtargetLoader *loader, const char *name, size_t length) {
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
    const size_t length = word_length(text);
    if (flag_named(loader, text + 3, length - 3) && !flag_of_getter(loader, text, length))
      return true;
  }
  return false;
}

// A flag that features set to false starts as true.
static const Formula *flag_formula(const SubtargetLoader *loader, const SubtargetField *flag) {
  const Subtarget *const subtarget = loader->subtarget;
  const Formula *any = formula_truth(subtarget->pool, false);
  VEC_EACH (index, &flag->features)
    any = formula_pair(subtarget->pool, FORMULA_EITHER, any, feature_formula(subtarget, *index));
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
  if (class)
    return after_prefix(class + word_length(class), ">().");
  const char *const member = after_prefix(text, "Subtarget->");
  return member || !loader->pointer ? member : after_prefix(text, loader->pointer);
}

// `X::FeatureY)`, of hasFeature.
static const Formula *read_feature_test(const SubtargetLoader *loader, const char *text) {
  char *const name = arena_text(&loader->subtarget->arena, text, strcspn(text, ")"));
  const Record *const def = records_def(loader->schema->records, unqualified(name));
  const uint32_t number = def && is_qualified_name(name) && !strcmp(text + strlen(name), ")")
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
  const size_t length = word_length(member);
  if (!strcmp(member + length, "()"))
    return getter_formula(loader, arena_text(&loader->subtarget->arena, member, length));
  const SubtargetField *const flag = flag_named(loader, member, strlen(member));
  const char *const feature = after_prefix(member, "hasFeature(");
  const char *const comparison = after_prefix(member, "get");
  return flag         ? flag_formula(loader, flag)
         : feature    ? read_feature_test(loader, feature)
         : comparison ? read_field_comparison(loader, comparison, input)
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

// The host's compiler has the last word on C, where even `sizeof(long) == 8` may not hold.
static bool is_for_the_host(const SubtargetLoader *loader, const Feature *predicate) {
  static const char *const literals[] = {"0", "1", "false", "true"};
  for (size_t i = 0; i < COUNT_OF(literals); i++)
    if (!strcmp(spelling_of(loader->schema, predicate->condition), literals[i]))
      return false;
  return loader->subtarget->target->dialect->has_c_code;
}

static const Formula *read_condition(SubtargetLoader *loader, const Feature *predicate) {
  const Init dag = field(loader->schema, predicate->record, FIELD_FeatureCondition);
  if (dag && is_a(loader->schema, predicate->record, CLASS_FeaturePredicate))
    return read_stated_condition(loader, predicate->record, dag);
  if (is_for_the_host(loader, predicate))
    return formula_leaf(loader->subtarget->pool, FORMULA_OPAQUE, SORT_TRUTH, predicate->condition);
  const CodeScope scope = {find_no_constant, find_getter, loader};
  const Formula *const condition = code_condition(loader->reader, &scope, predicate->condition);
  return formula_reads(condition, FORMULA_OPAQUE)
             ? formula_substitute(loader->subtarget->pool, condition, read_term, loader)
             : condition;
}

// What `X->getter()` asks is the subtarget, if the assembler has a condition for it too.
static void find_pointer(SubtargetLoader *loader, const Feature *predicate, const char *text) {
  const char *const getter = after_prefix(text + word_length(text), "->");
  if (getter && !after_prefix(text, "Subtarget->") && !strcmp(getter + word_length(getter), "()") &&
      read_feature_dag(loader, field(loader->schema, predicate->record, FIELD_AssemblerCondDag)))
    loader->pointer = arena_text(&loader->subtarget->arena, text, (size_t)(getter - text));
}

void read_conditions(SubtargetLoader *loader) {
  const Subtarget *const subtarget = loader->subtarget;
  VEC_EACH (predicate, &subtarget->target->features) {
    const char *const text = spelling_of(loader->schema, (*predicate)->condition);
    loader->has_own_getters |= calls_own_getter(loader, text);
    if (!loader->pointer)
      find_pointer(loader, *predicate, text);
  }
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
