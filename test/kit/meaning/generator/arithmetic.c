// Makes arithmetic, with a bias to the shapes that machines fold.
#include "generator.h"

void maybe_interleave(Generator *generator) {
  if (!generator->is_pure && generator->depth > 0 &&
      chance(generator->random, generator->interleaving))
    make_effect(generator);
}

// A program's favourite is more common here than elsewhere, since this is where things fold.
Value make_operand(Generator *generator, Type type) {
  const Value value =
      chance(generator->random, 35) ? make_favourite(generator, type) : make_value(generator, type);
  maybe_interleave(generator);
  return value;
}

// Either operand may be computed first.
Statement with_operands(Generator *generator, Op op, Type type) {
  Statement statement = {op, type, type, 0, 2};
  const unsigned first = below(generator->random, 2);
  statement.operands[first] = make_operand(generator, type);
  statement.operands[!first] = make_operand(generator, type);
  return statement;
}

Op any_arithmetic(Generator *generator, Type type) {
  static const Op ops[] = {ADD, AND, XOR, ADD, SUB, SUB, MUL, OR};
  return any_op(generator, ops, is_word(type) ? COUNT_OF(ops) : 3);
}

Value make_arithmetic(Generator *generator, Type type) {
  return emit(generator, with_operands(generator, any_arithmetic(generator, type), type));
}

Value make_with_constant(Generator *generator, Type type) {
  const Value left = make_operand(generator, type);
  if (is_word(type) && chance(generator->random, 25))
    return emit_binary(generator, SHL, type, left,
                       emit_constant(generator, I64, 1 + below(generator->random, 3)));
  const Value right = make_constant(generator, type);
  return emit_binary(generator, any_arithmetic(generator, type), type, left, right);
}

static Value either_result(Generator *generator, Value value) {
  value.result = below(generator->random, output_count(statement_of(generator, value)));
  return value;
}

Value make_wide_product(Generator *generator, Type type) {
  return either_result(generator, emit(generator, with_operands(generator, MUL_WIDE, type)));
}

Value make_division(Generator *generator, Type type) {
  static const Op ops[] = {SDIV, SDIV, UDIV, UDIV, UREM, DIV_REM};
  Statement division = with_operands(generator, any_op(generator, ops, COUNT_OF(ops)), type);
  if (chance(generator->random, 30))
    division.operands[1] =
        emit_binary(generator, AND, type, division.operands[1], emit_constant(generator, type, 1));
  if (chance(generator->random, 10))
    division.style = DIVISOR_SET_LAST;
  return either_result(generator, emit(generator, division));
}

// All conversions are to or from i64.
Value make_conversion(Generator *generator, Type type) {
  static const Type others[] = {I32, I32, I1, I8, I16, I128};
  const Type other = description.has_all_types ? PICK(generator->random, others) : I32;
  const Type from = type == I64 ? other : I64;
  const Op op = from > type ? TRUNC : chance(generator->random, 50) ? SEXT : ZEXT;
  return emit(generator, (Statement){op, from, type, 0, 1, {make_operand(generator, from)}});
}

Value make_load_pair(Generator *generator, Type type) {
  const Value address = make_address(generator);
  Value loads[2];
  for (unsigned i = 0; i < 2; i++) {
    const bool is_same = !i || chance(generator->random, 35);
    loads[i] = emit_load(generator, type, is_same ? address : make_address(generator));
    maybe_interleave(generator);
  }
  const unsigned first = below(generator->random, 2);
  return emit_binary(generator, any_arithmetic(generator, type), type, loads[first], loads[!first]);
}

// Says an earlier statement again, for the pass that merges.
Value make_repeat(Generator *generator, Type type) {
  Value found;
  if (!find_value(generator, type, 1U << generator->block, &found))
    return make_leaf(generator, type);
  const Statement *const earlier = statement_of(generator, found);
  if (earlier->op == ARGUMENT || earlier->op == PHI || earlier->is_glued)
    return found;
  return (Value){emit(generator, *earlier).statement, found.result};
}
