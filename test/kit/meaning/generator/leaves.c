// Makes constants, and finds earlier values to share.
#include "generator.h"

Value emit_constant(Generator *generator, Type type, int64_t number) {
  return emit(generator, (Statement){CONSTANT, type, type, .number = number});
}

Value make_condition(Generator *generator) {
  return emit_constant(generator, I32, below(generator->random, 14));
}

// Half are at the edges of some width, with or without the bits that the type ignores.
static int64_t any_integer(Random *random) {
  static const unsigned widths[] = {1, 8, 16, 32, 64};
  if (chance(random, 40))
    return (int64_t)below(random, 5) - 1;
  const uint64_t sign = UINT64_C(1) << (PICK(random, widths) - 1);
  const uint64_t numbers[] = {sign, -sign, sign - 1, 2 * sign - 1, 8, random_word(random)};
  return (int64_t)PICK(random, numbers);
}

// Zeros, ones, subnormals, infinities, NaNs with payloads, and anything else.
static uint64_t any_real(Random *random, Type type) {
  const uint64_t sign = UINT64_C(1) << (type_info[type].bits - 1);
  const uint64_t unit = UINT64_C(1) << type_info[type].fraction_bits;
  const uint64_t infinity = sign - unit, one = infinity & ~(sign / 2);
  const uint64_t fraction = random_word(random) % unit, any = random_word(random) % infinity;
  const uint64_t sizes[] = {0, one, fraction, infinity, infinity | unit / 2 | fraction, any, any};
  const uint64_t size = PICK(random, sizes);
  return widen_real(size | (chance(random, 30) ? sign : 0), type);
}

Value make_constant(Generator *generator, Type type) {
  if (!type_info[type].fraction_bits)
    return emit_constant(generator, type, any_integer(generator->random));
  const int64_t bits = (int64_t)any_real(generator->random, type);
  return emit(generator, (Statement){REAL, type, type, .number = bits});
}

// Finds an earlier result of the type that may be used here, and likes recent ones.
bool find_value(Generator *generator, Type type, unsigned blocks, Value *found) {
  const Program *const program = generator->program;
  const unsigned readiness = chance(generator->random, 50) ? 50 : 10;
  bool has_found = false;
  for (unsigned i = program->count; i-- > 0;) {
    const Statement *const statement = &program->statements[i];
    const unsigned count = output_count(statement);
    if (generator->is_hidden[i] || !(blocks >> statement->block & 1) ||
        (type == FLAGS ? !has_trait(statement->op, WRITES_FLAGS) || statement->is_glued
                       : !count || statement->result_type != type))
      continue;
    *found = (Value){i, type == FLAGS ? count : below(generator->random, count)};
    has_found = true;
    if (chance(generator->random, readiness))
      break;
  }
  return has_found;
}

Value make_leaf(Generator *generator, Type type) {
  Value found;
  return chance(generator->random, 70) && find_value(generator, type, generator->dominators, &found)
             ? found
             : make_constant(generator, type);
}
