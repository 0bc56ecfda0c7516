// C's conversions and operators on integers, with the conditions under which they are defined.
// Where C and C++ differ, these are the rules of C++17.
#include "patterns/code/executor.h"

#define PAIR(op, first, second) formula_pair(reader->pool, FORMULA_##op, first, second)
#define WORD(number) formula_word(reader->pool, number)

void require(CodeReader *reader, const Formula *condition) {
  Activation *const call = &reader->call;
  const Formula *const is_elsewhere =
      PAIR(EITHER, call->has_returned, formula_not(reader->pool, call->guard));
  call->is_defined = PAIR(BOTH, call->is_defined, PAIR(EITHER, is_elsewhere, condition));
}

static const Formula *differs(CodeReader *reader, const Formula *word, int64_t number) {
  return formula_not(reader->pool, PAIR(EQUAL, word, WORD(number)));
}

static CodeValue truncated(CodeReader *reader, const CodeType *type, const Formula *word) {
  if (type->sort == SORT_TRUTH)
    word = differs(reader, word, 0);
  else if (type->is_signed)
    word = PAIR(EXTEND, word, WORD(type->bits));
  else
    word = PAIR(AND, word, WORD((int64_t)(UINT64_MAX >> (64 - type->bits))));
  return (CodeValue){type, {word}};
}

CodeValue convert_integer(CodeReader *reader, CodeValue value, const CodeType *type) {
  const CodeType *const from = value.type;
  assert(is_integer_type(from) && is_integer_type(type));
  const bool fits = from == type || (from->bits < type->bits && from->is_signed <= type->is_signed);
  return fits ? (CodeValue){type, {value.parts[0]}} : truncated(reader, type, value.parts[0]);
}

static const CodeType *promoted(const CodeReader *reader, const CodeType *type) {
  return type->bits < reader->int_type->bits ? reader->int_type : type;
}

const CodeType *common_integer_type(const CodeReader *reader, const CodeType *a,
                                    const CodeType *b) {
  a = promoted(reader, a);
  b = promoted(reader, b);
  return a->bits != b->bits ? (a->bits > b->bits ? a : b) : a->is_signed ? b : a;
}

static int64_t least_of(const CodeType *type) { return -(INT64_MAX >> (64 - type->bits)) - 1; }

// The operands are 64-bit and signed.
static const Formula *does_not_overflow(CodeReader *reader, FormulaOp op, const Formula *a,
                                        const Formula *b, const Formula *result) {
  if (op == FORMULA_MULTIPLY && formula_is_known(a) && !formula_is_known(b))
    return does_not_overflow(reader, op, b, a, result); // a constant is the cheaper divisor
  if (op == FORMULA_MULTIPLY) {
    const Formula *const is_undone = PAIR(EQUAL, PAIR(DIVIDE, result, b), a);
    const Formula *const is_not_extreme = differs(reader, a, INT64_MIN);
    const Formula *const may_negate = PAIR(EITHER, differs(reader, b, -1), is_not_extreme);
    const Formula *const is_exact = PAIR(BOTH, is_undone, may_negate);
    return PAIR(EITHER, PAIR(EQUAL, b, WORD(0)), is_exact);
  }
  const Formula *const has_fallen = PAIR(LESS, result, a), *const has_risen = PAIR(LESS, a, result);
  const Formula *const is_negative = PAIR(LESS, b, WORD(0));
  return formula_make(reader->pool, FORMULA_CHOICE, is_negative,
                      op == FORMULA_ADD ? has_fallen : has_risen,
                      formula_not(reader->pool, op == FORMULA_ADD ? has_fallen : has_risen));
}

static CodeValue apply_wrapping(CodeReader *reader, FormulaOp op, const CodeType *type,
                                const Formula *a, const Formula *b) {
  const Formula *const exact = formula_pair(reader->pool, op, a, b);
  if (!type->is_signed)
    return truncated(reader, type, exact);
  const bool is_small = op == FORMULA_MULTIPLY
                            ? a->width + b->width < (int)type->bits
                            : a->width + 1U < type->bits && b->width + 1U < type->bits;
  if (!is_small && type->bits == 64)
    require(reader, does_not_overflow(reader, op, a, b, exact));
  else if (!is_small)
    require(reader, PAIR(EQUAL, truncated(reader, type, exact).parts[0], exact));
  return (CodeValue){type, {exact}};
}

static CodeValue apply_division(CodeReader *reader, bool is_remainder, const CodeType *type,
                                const Formula *a, const Formula *b) {
  require(reader, differs(reader, b, 0));
  if (!type->is_signed)
    return (CodeValue){
        type, {is_remainder ? PAIR(REMAINDER_UNSIGNED, a, b) : PAIR(DIVIDE_UNSIGNED, a, b)}};
  const Formula *const is_not_extreme = differs(reader, a, least_of(type));
  require(reader, PAIR(EITHER, differs(reader, b, -1), is_not_extreme));
  return (CodeValue){type, {is_remainder ? PAIR(REMAINDER, a, b) : PAIR(DIVIDE, a, b)}};
}

// A signed number may be shifted into its sign bit, but no further, and a negative one not at all.
static CodeValue apply_shift(CodeReader *reader, bool is_left, CodeValue value,
                             const Formula *count) {
  const CodeType *const type = promoted(reader, value.type);
  const Formula *const word = value.parts[0];
  require(reader, PAIR(BELOW, count, WORD(type->bits)));
  if (!is_left)
    return (CodeValue){type,
                       {type->is_signed && word->width == 64 ? PAIR(SHIFT_ARITHMETIC, word, count)
                                                             : PAIR(SHIFT_RIGHT, word, count)}};
  const Formula *const shifted = PAIR(SHIFT_LEFT, word, count);
  if (type->is_signed) {
    require(reader, formula_not(reader->pool, PAIR(LESS, word, WORD(0))));
    require(reader, type->bits == 64 ? PAIR(EQUAL, PAIR(SHIFT_RIGHT, shifted, count), word)
                                     : PAIR(BELOW, shifted, WORD(INT64_C(1) << type->bits)));
  }
  return truncated(reader, type, shifted);
}

static const Formula *compare(CodeReader *reader, CodeOperator operator_, const CodeType *type,
                              const Formula *a, const Formula *b) {
  const FormulaOp op = operator_ <= CODE_UNEQUAL              ? FORMULA_EQUAL
                       : type->bits == 64 && !type->is_signed ? FORMULA_BELOW
                                                              : FORMULA_LESS;
  const bool is_swapped = operator_ == CODE_GREATER || operator_ == CODE_AT_MOST;
  const Formula *const truth =
      formula_pair(reader->pool, op, is_swapped ? b : a, is_swapped ? a : b);
  return operator_ == CODE_UNEQUAL || operator_ >= CODE_AT_MOST ? formula_not(reader->pool, truth)
                                                                : truth;
}

CodeValue integer_binary(CodeReader *reader, CodeOperator operator_, CodeValue left,
                         CodeValue right) {
  if (operator_ == CODE_SHIFT_LEFT || operator_ == CODE_SHIFT_RIGHT)
    return apply_shift(reader, operator_ == CODE_SHIFT_LEFT, left, right.parts[0]);
  const CodeType *const type = common_integer_type(reader, left.type, right.type);
  const Formula *const a = convert_integer(reader, left, type).parts[0];
  const Formula *const b = convert_integer(reader, right, type).parts[0];
  switch (operator_) {
  case CODE_PLUS:
    return apply_wrapping(reader, FORMULA_ADD, type, a, b);
  case CODE_MINUS:
    return apply_wrapping(reader, FORMULA_SUBTRACT, type, a, b);
  case CODE_TIMES:
    return apply_wrapping(reader, FORMULA_MULTIPLY, type, a, b);
  case CODE_DIVIDE:
  case CODE_REMAINDER:
    return apply_division(reader, operator_ == CODE_REMAINDER, type, a, b);
  case CODE_AND:
    return (CodeValue){type, {PAIR(AND, a, b)}};
  case CODE_OR:
    return (CodeValue){type, {PAIR(OR, a, b)}};
  case CODE_XOR:
    return (CodeValue){type, {PAIR(XOR, a, b)}};
  default:
    assert(operator_ >= CODE_EQUAL && operator_ <= CODE_AT_LEAST);
    return (CodeValue){reader->sort_types[SORT_TRUTH], {compare(reader, operator_, type, a, b)}};
  }
}

CodeValue integer_unary(CodeReader *reader, CodeOperator operator_, CodeValue value) {
  const CodeType *const type = promoted(reader, value.type);
  const Formula *word = value.parts[0];
  assert(operator_ == CODE_PLUS || operator_ == CODE_MINUS || operator_ == CODE_COMPLEMENT);
  if (operator_ == CODE_MINUS && type->is_signed)
    require(reader, differs(reader, word, least_of(type)));
  if (operator_ != CODE_PLUS)
    word = operator_ == CODE_MINUS ? PAIR(SUBTRACT, WORD(0), word) : PAIR(XOR, word, WORD(-1));
  return type->is_signed ? (CodeValue){type, {word}} : truncated(reader, type, word);
}
