// Comparisons of a field with a number or an enumerator. A field has the greatest value of its
// features that are on. If none is, C++ gives it one, and the term stays opaque.
#include "patterns/subtarget/loader.h"
#include "support/containers/sort.h"

typedef struct Relation {
  const char *signs;
  const char *opposite; // null for those that opaque terms keep
  bool holds[3];        // where the field is less, equal, and greater
} Relation;

static const Relation relations[] = {
    {"==", NULL, {false, true, false}}, {"!=", "==", {true, false, true}},
    {">=", NULL, {false, true, true}},  {"<=", NULL, {true, true, false}},
    {"<", ">=", {true, false, false}},  {">", "<=", {false, false, true}},
};

typedef struct Comparison {
  const SubtargetLoader *loader;
  const SubtargetField *field;
  const Relation *relation;
  const char *operand;
  const Formula *unknown;
} Comparison;

// In decimal, and short enough for any integer type; or else -1.
static long number_of(const char *text) {
  const size_t length = strspn(text, "0123456789");
  return length && length < 10 && !text[length] && (*text != '0' || length == 1)
             ? strtol(text, NULL, 10)
             : -1;
}

static int compare_values(const void *loader, uint32_t left, uint32_t right) {
  const long a = number_of(feature_value(loader, left)),
             b = number_of(feature_value(loader, right));
  return (a > b) - (a < b);
}

static const Formula *compare_numbers(const Comparison *comparison) {
  const SubtargetLoader *const loader = comparison->loader;
  FormulaPool *const pool = loader->subtarget->pool;
  const uint32_t count = comparison->field->features.count;
  uint32_t *const order =
      ARENA_COPY(&loader->subtarget->arena, comparison->field->features.items, count);
  sort_ids(order, count, compare_values, loader);
  const long operand = number_of(comparison->operand);
  const Formula *result = comparison->unknown;
  for (uint32_t i = 0; i < count; i++) {
    const long value = number_of(feature_value(loader, order[i]));
    if (value < 0)
      return NULL;
    const bool holds = comparison->relation->holds[1 + (value > operand) - (value < operand)];
    result = formula_make(pool, FORMULA_CHOICE, feature_formula(loader->subtarget, order[i]),
                          formula_truth(pool, holds), result);
  }
  return result;
}

// Their order is not known, so neither is the answer where the features that are on disagree.
static const Formula *compare_enumerators(const Comparison *comparison) {
  const SubtargetLoader *const loader = comparison->loader;
  FormulaPool *const pool = loader->subtarget->pool;
  const Formula *const never = formula_truth(pool, false), *sides[2] = {never, never};
  VEC_EACH (index, &comparison->field->features) {
    const bool is_equal =
        !strcmp(unqualified(feature_value(loader, *index)), unqualified(comparison->operand));
    sides[is_equal] = formula_pair(pool, FORMULA_EITHER, sides[is_equal],
                                   feature_formula(loader->subtarget, *index));
  }
  const bool *const holds = comparison->relation->holds;
  if (sides[true] == never || holds[0] != holds[2])
    return NULL;
  const Formula *const unopposed = formula_not(pool, sides[!holds[1]]);
  return formula_make(pool, FORMULA_CHOICE, sides[holds[1]],
                      formula_pair(pool, FORMULA_EITHER, unopposed, comparison->unknown),
                      formula_pair(pool, FORMULA_BOTH, unopposed, comparison->unknown));
}

// `a<b` becomes the negation of `a>=b`, so that what is learnt of one holds for both.
static const Formula *usual_form(const Comparison *comparison, const Formula *term) {
  const Relation *const relation = comparison->relation;
  if (!relation->opposite)
    return term;
  Subtarget *const subtarget = comparison->loader->subtarget;
  Symbols *const symbols = comparison->loader->schema->symbols;
  const char *const text = symbol_text(symbols, (Symbol)term->value);
  const size_t kept = strlen(text) - strlen(comparison->operand) - strlen(relation->signs);
  const Symbol opposite =
      symbol_of(symbols, arena_format(&subtarget->arena, "%.*s%s%s", (int)kept, text,
                                      relation->opposite, comparison->operand));
  return formula_not(subtarget->pool,
                     formula_leaf(subtarget->pool, FORMULA_OPAQUE, SORT_TRUTH, opposite));
}

const Formula *read_field_comparison(const SubtargetLoader *loader, const char *text,
                                     const Formula *term) {
  size_t length = word_length(text);
  const char *const signs = after_prefix(text + length, "()");
  Comparison comparison = {loader, field_named(loader, text, length)};
  for (size_t i = 0; !comparison.operand && i < COUNT_OF(relations); i++) {
    comparison.relation = &relations[i];
    comparison.operand = after_prefix(signs, relations[i].signs);
  }
  if (!comparison.operand || !is_qualified_name(comparison.operand))
    return NULL;
  comparison.unknown = usual_form(&comparison, term);
  const bool is_number = number_of(comparison.operand) >= 0;
  // With an enumerator to vouch for it, the field's name may be a short form of the getter's.
  while (!comparison.field && !is_number && length > 1)
    comparison.field = field_named(loader, text, --length);
  const Formula *const known = !comparison.field || comparison.field->is_flag ? NULL
                               : is_number ? compare_numbers(&comparison)
                                           : compare_enumerators(&comparison);
  return known ? known : comparison.unknown;
}
