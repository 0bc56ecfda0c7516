// Adds statements, and chooses among the rules that make a value.
#include "generator.h"
#include <assert.h>

Value emit(Generator *generator, Statement statement) {
  Program *const program = generator->program;
  assert(program->count < MOST_STATEMENTS);
  statement.block = generator->block;
  if (statement.style == USUAL && !has_trait(statement.op, ACCESSES) && generator->is_terse)
    statement.style = AS_DESCRIBED;
  program->statements[program->count] = statement;
  return (Value){program->count++, 0};
}

Value emit_binary(Generator *generator, Op op, Type type, Value left, Value right) {
  return emit(generator, (Statement){op, type, type, 0, 2, {left, right}});
}

bool is_word(Type type) { return type == I32 || type == I64; }

Type any_word(Generator *generator) { return chance(generator->random, 50) ? I32 : I64; }

Type any_type(Generator *generator) {
  return description.has_all_types && chance(generator->random, 30)
             ? (Type)below(generator->random, FLAGS)
             : any_word(generator);
}

Op any_op(Generator *generator, const Op *ops, unsigned count) {
  for (;;) {
    const Op op = ops[below(generator->random, count)];
    if (has_node(generator, op, false))
      return op;
  }
}

typedef struct Rule {
  Value (*make)(Generator *generator, Type type);
  Op needs;
  bool is_for_words, is_pure;
} Rule;

static const Rule rules[] = {
    {make_load, LOAD, false, false},        {make_division, SDIV, true, false},
    {make_arithmetic, ADD, false, true},    {make_arithmetic, ADD, false, true},
    {make_with_constant, ADD, false, true}, {make_with_constant, ADD, false, true},
    {make_conversion, SEXT, false, true},   {make_wide_product, MUL_WIDE, true, true},
    {make_choice, CHOOSE, true, true},      {make_choice, CHOOSE, true, true},
    {make_carry, ADD_CARRY, true, true},    {make_flagged_arithmetic, ADD_FLAGS, true, true},
    {make_repeat, ADD, false, false},       {make_repeat, ADD, false, false},

    {make_load_pair, LOAD, true, false},    {make_load_pair, LOAD, true, false},
    {make_atomic, SWAP, true, false},       {make_pop, POP, true, false},
    {make_call, CALL, true, false},
};

static bool applies(const Generator *generator, const Rule *rule, Type type) {
  return has_node(generator, rule->needs, false) && (is_word(type) || !rule->is_for_words) &&
         (rule->is_pure || !generator->is_pure) &&
         (!type_info[type].fraction_bits || rule->needs == LOAD) &&
         generator->program->count <= generator->enough;
}

static Value apply(Generator *generator, const Rule *rule, Type type) {
  generator->depth--;
  const Value value = rule->make(generator, type);
  generator->depth++;
  return value;
}

// It may go a level deeper than the rest. Most programs favour the first two rules.
Value make_favourite(Generator *generator, Type type) {
  const unsigned index = (unsigned)(generator->rules >> 32) % (3 * COUNT_OF(rules));
  const Rule *const rule = &rules[index < COUNT_OF(rules) ? index : index % 3 / 2];
  return generator->depth >= 0 && applies(generator, rule, type) ? apply(generator, rule, type)
                                                                 : make_value(generator, type);
}

Value make_value(Generator *generator, Type type) {
  const bool is_leaf = generator->depth <= 0 || chance(generator->random, generator->sharing);
  for (unsigned tries = 0; !is_leaf && tries < 8; tries++) {
    const unsigned index = below(generator->random, COUNT_OF(rules));
    if (generator->rules >> index & 1 && applies(generator, &rules[index], type))
      return apply(generator, &rules[index], type);
  }
  return make_leaf(generator, type);
}
