#include "patterns/target/code_scope.h"

#include "patterns/target/description/schema.h"

#include <ctype.h>

static const Formula *constant_of(FormulaPool *pool, Sort sort, uint32_t value) {
  return formula_leaf(pool, FORMULA_CONSTANT, sort, value);
}

// What follows the prefix, or null.
static const char *after(const char *name, const char *prefix) {
  return strncmp(name, prefix, strlen(prefix)) ? NULL : name + strlen(prefix);
}

static ScopeValue find_type(const Target *target, FormulaPool *pool, const char *name) {
  for (TypeId type = 1; type < target->types.count; type++)
    if (!strcmp(target->types.items[type].name, name))
      return (ScopeValue){"EVT", {constant_of(pool, SORT_TYPE, type)}};
  return (ScopeValue){0};
}

static ScopeValue find_opcode(TargetScope *scope, FormulaPool *pool, const char *name) {
  if (!scope->opcodes.count)
    VEC_EACH (node, &scope->target->nodes)
      int_map_put(&scope->opcodes, node->opcode, true);
  const Symbol opcode = symbol_find(scope->target->symbols, name, strlen(name));
  return opcode && int_map_get(&scope->opcodes, opcode)
             ? (ScopeValue){"NodeOpcode", {constant_of(pool, SORT_OPCODE, opcode)}}
             : (ScopeValue){0};
}

static const uint32_t *subregister_ranks(TargetScope *scope) {
  const Target *const target = scope->target;
  const uint32_t count = target->subregister_indices.count;
  if (scope->subregister_ranks)
    return scope->subregister_ranks;
  Symbol *const names = memory_zeroed(count, sizeof *names);
  uint32_t *const sorted = memory_zeroed(count, sizeof *sorted);
  for (uint32_t i = 0; i < count; i++)
    names[i] = record_symbol(target->subregister_indices.items[i]->record);
  symbols_rank(target->symbols, symbol_compare_numeric, names, count, sorted);
  for (uint32_t rank = 0; rank < count; rank++)
    names[sorted[rank]] = rank;
  free(sorted);
  return scope->subregister_ranks = names;
}

// LLVM numbers them by name, and a selector from 1 as they are defined.
static ScopeValue subregister_value(TargetScope *scope, FormulaPool *pool, uint32_t index) {
  const uint32_t *const ranks = subregister_ranks(scope);
  uint32_t run = 1;
  while (index + run < scope->target->subregister_indices.count &&
         ranks[index + run] == ranks[index] + run)
    run++;
  return (ScopeValue){"SubregisterIndex",
                      {constant_of(pool, SORT_WORD, index + 1), constant_of(pool, SORT_WORD, run),
                       constant_of(pool, SORT_TYPE, NO_TYPE)}};
}

static ScopeValue find_constant(void *context, FormulaPool *pool, const char *name) {
  TargetScope *const scope = context;
  const Target *const target = scope->target;
  const char *const colons = strstr(name, "::");
  if (!colons)
    return (ScopeValue){0};
  if (after(name, "MVT::"))
    return find_type(target, pool, colons + 2);
  const Record *const def = records_def(target->records, colons + 2);
  if (after(name, "CondCode::") && is_a(target->schema, def, CLASS_CondCode))
    return (ScopeValue){"NodeCondition", {constant_of(pool, SORT_CONDITION, record_id(def))}};
  const SubregisterIndex *const index = target_subregister_index(target, def);
  if (index && after(name, field_text(target->schema, def, FIELD_Namespace, "")) == colons)
    return subregister_value(scope, pool, index->index);
  return find_opcode(scope, pool, name);
}

static const char *skip_space(const char *text) {
  while (isspace((unsigned char)*text))
    text++;
  return text;
}

static bool is_call_of(const char *condition, const char *getter) {
  const char *rest = after(skip_space(condition), "Subtarget->");
  rest = rest ? after(rest, getter) : NULL;
  rest = rest ? after(rest, "()") : NULL;
  return rest && !*skip_space(rest);
}

static const Formula *feature_leaf(FormulaPool *pool, const Feature *feature) {
  return formula_leaf(pool, FORMULA_FEATURE, SORT_TRUTH, feature->index);
}

static const Formula *find_predicate(const Target *target, FormulaPool *pool, const char *getter) {
  const Feature *negation = NULL;
  VEC_EACH (feature, &target->features) {
    const char *const condition = skip_space(symbol_text(target->symbols, (*feature)->condition));
    if (is_call_of(condition, getter))
      return feature_leaf(pool, *feature);
    if (!negation && *condition == '!' && is_call_of(condition + 1, getter))
      negation = *feature;
  }
  return negation ? formula_not(pool, feature_leaf(pool, negation)) : NULL;
}

static const Formula *mode_holds(FormulaPool *pool, const Mode *mode) {
  const Formula *holds = formula_truth(pool, true);
  VEC_EACH (feature, &mode->features)
    holds = formula_pair(pool, FORMULA_BOTH, holds, feature_leaf(pool, *feature));
  return holds;
}

// The default mode's type comes last. Returns null if the def has none.
static const Formula *type_by_mode(const Target *target, FormulaPool *pool, const Record *def,
                                   bool is_width) {
  const InitList modes = field_items(target->schema, def, FIELD_Modes);
  const InitList types = field_items(target->schema, def, FIELD_Objects);
  const Formula *result = NULL;
  for (unsigned pass = 0; pass < 2 && (result || !pass); pass++)
    for (uint32_t i = 0; i < modes.count && i < types.count; i++) {
      const Mode *const mode = target_mode(target, init_record(target->records, modes.items[i]));
      const TypeId type = target_type(target, init_record(target->records, types.items[i]));
      if (!mode || !type)
        return NULL;
      const Formula *const value =
          is_width ? constant_of(pool, SORT_WORD, target->types.items[type].bits)
                   : constant_of(pool, SORT_TYPE, type);
      if (!pass == !mode->index)
        result = pass ? formula_make(pool, FORMULA_CHOICE, mode_holds(pool, mode), value, result)
                      : value;
    }
  return result;
}

static ScopeValue find_getter(void *context, FormulaPool *pool, const char *name) {
  const Target *const target = ((TargetScope *)context)->target;
  const Formula *const truth = find_predicate(target, pool, name);
  const char *const stem = after(name, "get");
  if (truth || !stem)
    return (ScopeValue){truth ? "bool" : NULL, {truth}};
  const Record *def = records_def(target->records, stem);
  const bool is_width = !is_a(target->schema, def, CLASS_HwModeSelect);
  if (is_width)
    def = records_def(target->records, arena_format(&pool->arena, "%sVT", stem));
  const Formula *const value = type_by_mode(target, pool, def, is_width);
  return (ScopeValue){!value ? NULL : is_width ? "uint32_t" : "EVT", {value}};
}

CodeScope code_scope_of(TargetScope *scope) {
  return (CodeScope){find_constant, find_getter, scope};
}

void target_scope_free(TargetScope *scope) {
  int_map_free(&scope->opcodes);
  free(scope->subregister_ranks);
}

const Formula *answer_about_type(void *target, FormulaPool *pool, const Formula *input) {
  if (input->op < FORMULA_TYPE_BITS || !formula_is_known(input->operands[0]))
    return NULL;
  const DagfoldType type =
      describe_type(&((const Target *)target)->types.items[input->operands[0]->value]);
  return input->op == FORMULA_TYPE_ELEMENT
             ? constant_of(pool, SORT_TYPE, type.element)
             : constant_of(pool, SORT_WORD,
                           input->op == FORMULA_TYPE_BITS ? type.bits : type.flags);
}
