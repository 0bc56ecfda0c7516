// Condition codes, and how truths are held in registers.
#include "patterns/prove/goal.h"
#include "patterns/target/description/schema.h"

enum { EQUAL = 1 << 0, GREATER = 1 << 1, LESS = 1 << 2, ORDERED = EQUAL | GREATER | LESS };

typedef struct CondCode {
  char family;       // 'O', 'U', or 0 for neither
  unsigned outcomes; // for which it holds, if the operands are ordered
} CondCode;

static bool read_condition(const char *name, CondCode *code) {
  static const char *const relations[] = {[EQUAL] = "EQ",           [GREATER] = "GT",
                                          [GREATER | EQUAL] = "GE", [LESS] = "LT",
                                          [LESS | EQUAL] = "LE",    [LESS | GREATER] = "NE"};
  if (strncmp(name, "SET", 3) != 0)
    return false;
  *code = (CondCode){(char)(name[3] == 'O' || name[3] == 'U' ? name[3] : 0)};
  const char *const relation = name + 3 + (code->family != 0);
  for (unsigned outcomes = EQUAL; outcomes < ORDERED; outcomes++)
    code->outcomes |= !strcmp(relation, relations[outcomes]) ? outcomes : 0;
  code->outcomes |= !strcmp(name, "SETO") ? ORDERED : 0;
  return code->outcomes || !strcmp(name, "SETUO");
}

bool ignores_nans(const char *condition) {
  CondCode code;
  return read_condition(condition, &code) && !code.family;
}

// Of a condition and its opposite, one is the negation of the other's term.
static const Bv *has_outcome(BvPool *pool, unsigned outcomes, BvOp less, const Bv *left,
                             const Bv *right) {
  if (__builtin_popcount(outcomes) > 1)
    return bv_not(pool, has_outcome(pool, ORDERED & ~outcomes, less, left, right));
  if (outcomes == EQUAL)
    return bv_pair(pool, BV_EQUAL, left, right);
  if (outcomes == GREATER)
    return bv_pair(pool, less, right, left);
  return outcomes ? bv_pair(pool, less, left, right) : bv_truth(pool, false);
}

// An integer that is ordered as the float is. Both zeros give 0.
static const Bv *ordinal(BvPool *pool, const Bv *number) {
  const Bv *const magnitude = bv_with(pool, BV_AND, number, bv_sign_bit(number->width) - 1);
  return bv_ite(pool, bv_sign(pool, number), bv_negate(pool, magnitude), magnitude);
}

const Bv *compare(NodeFrame *frame, const Value *condition, Layout layout, const Bv *left,
                  const Bv *right) {
  Goal *const goal = frame->goal;
  BvPool *const pool = &goal->pool;
  CondCode code;
  if (!is_a(goal->target->schema, condition->content, CLASS_CondCode) ||
      !read_condition(name_of(goal->target->schema, condition->content), &code))
    return NULL;
  if (!goal->target->types.items[layout.type].is_float) {
    if (code.family == 'O' || !code.outcomes) // no graph has such a node
      frame->traps = bv_truth(pool, true);
    return has_outcome(pool, code.outcomes, code.family ? BV_ULT : BV_SLT, left, right);
  }
  const uint32_t exponent = exponent_width(goal, layout);
  if (!exponent)
    return NULL;
  const Bv *const has_nan =
      bv_or(pool, is_nan(pool, left, exponent), is_nan(pool, right, exponent));
  return bv_ite(
      pool, has_nan, code.family ? bv_truth(pool, code.family == 'U') : undefined_bits(frame, 1),
      has_outcome(pool, code.outcomes, BV_SLT, ordinal(pool, left), ordinal(pool, right)));
}

const Bv *boolean_of(Goal *goal, Layout layout, const Bv *truth) {
  const Specs *const specs = &goal->prover->specs;
  const bool is_vector = goal->target->types.items[layout.type].is_vector;
  if (is_vector && layout.width > 1 && !specs->booleans)
    suppose(goal, "a comparison of vectors gives 0 or -1 in each lane");
  const int64_t number = is_vector ? specs->vector_true : specs->scalar_true;
  return bv_ite(&goal->pool, truth, bv_constant(&goal->pool, layout.width, (uint64_t)number),
                bv_constant(&goal->pool, layout.width, 0));
}

Lane truth_in(Goal *goal, Layout layout, Lane lane) {
  BvPool *const pool = &goal->pool;
  const Bv *const truth = bv_is_nonzero(pool, lane.bits);
  if (!goal->target->dialect->branches_on_booleans &&
      !goal->target->types.items[layout.type].is_vector)
    return (Lane){truth, lane.defined};
  const Bv *const is_boolean = bv_pair(pool, BV_EQUAL, lane.bits, boolean_of(goal, layout, truth));
  return (Lane){truth, bv_and(pool, lane.defined, is_boolean)};
}
