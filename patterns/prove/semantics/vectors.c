// The nodes that move lanes about. In LLVM, a scalar may be wider than the lane that it goes to or
// comes from.
#include "patterns/prove/goal.h"

bool cast_bits(const NodeUse *use) {
  Goal *const goal = use->frame->goal;
  const ValueType *const types = goal->target->types.items;
  Value operand = use->operands.items[0];
  if (use->operands.count != 1 ||
      types[operand.layout.type].bits != types[use->results->layout.type].bits)
    return false;
  operand = (Value){operand.layout, operand.lanes};
  *use->results = reshaped(goal, operand, use->results->layout);
  return true;
}

static bool fits_lane(const Value *scalar, Layout vector) {
  return scalar->layout.count == 1 && scalar->layout.width >= vector.width;
}

static Lane as_lane(BvPool *pool, const Value *scalar, Layout vector) {
  return (Lane){bv_extract(pool, scalar->lanes->bits, 0, vector.width), scalar->lanes->defined};
}

static Lane either_lane(BvPool *pool, const Bv *truth, Lane then, Lane otherwise) {
  return (Lane){bv_ite(pool, truth, then.bits, otherwise.bits),
                bv_ite(pool, truth, then.defined, otherwise.defined)};
}

static const Bv *compare_index(BvPool *pool, BvOp op, const Value *index, uint32_t number) {
  return bv_with(pool, op, bv_resize(pool, index->lanes->bits, BV_WORD, false), number);
}

const Bv *is_valid_index(BvPool *pool, const Value *index, Layout vector) {
  return bv_and(pool, index->lanes->defined, compare_index(pool, BV_ULT, index, vector.count));
}

bool extract_lane(const NodeUse *use) {
  BvPool *const pool = &use->frame->goal->pool;
  const Value *const vector = use->operands.items, *const index = vector + 1;
  if (use->operands.count != 2 || !fits_lane(use->results, vector->layout))
    return false;
  Lane lane = vector->lanes[0];
  for (uint32_t i = 1; i < vector->layout.count; i++)
    lane = either_lane(pool, compare_index(pool, BV_EQUAL, index, i), vector->lanes[i], lane);
  const uint32_t spare = use->results->layout.width - vector->layout.width;
  *use->results->lanes =
      (Lane){bv_concat(pool, spare ? undefined_bits(use->frame, spare) : NULL, lane.bits),
             bv_and(pool, lane.defined, is_valid_index(pool, index, vector->layout))};
  return true;
}

bool insert_lane(const NodeUse *use) {
  BvPool *const pool = &use->frame->goal->pool;
  const Value *const vector = use->operands.items;
  const Layout layout = use->results->layout;
  if (use->operands.count != 3 || vector->layout.type != layout.type ||
      !fits_lane(vector + 1, layout))
    return false;
  for (uint32_t i = 0; i < layout.count; i++) {
    const Lane lane = either_lane(pool, compare_index(pool, BV_EQUAL, vector + 2, i),
                                  as_lane(pool, vector + 1, layout), vector->lanes[i]);
    use->results->lanes[i] =
        (Lane){lane.bits, bv_and(pool, lane.defined, is_valid_index(pool, vector + 2, layout))};
  }
  return true;
}

// The lanes past its operands are undefined.
static bool fill_lanes(const NodeUse *use) {
  const Layout layout = use->results->layout;
  for (uint32_t i = 0; i < layout.count; i++) {
    if (i >= use->operands.count)
      use->results->lanes[i].bits = undefined_bits(use->frame, layout.width);
    else if (fits_lane(&use->operands.items[i], layout))
      use->results->lanes[i] = as_lane(&use->frame->goal->pool, &use->operands.items[i], layout);
    else
      return false;
  }
  return true;
}

bool build_vector(const NodeUse *use) {
  return use->operands.count == use->results->layout.count && fill_lanes(use);
}

bool start_vector(const NodeUse *use) { return use->operands.count == 1 && fill_lanes(use); }

// Returns false unless both have such lanes.
static bool copy_lanes(const Value *to, uint64_t at, const Value *from, uint64_t first,
                       uint32_t count) {
  const bool fits = to->layout.width == from->layout.width && at + count <= to->layout.count &&
                    first + count <= from->layout.count;
  if (fits)
    memcpy(to->lanes + at, from->lanes + first, count * sizeof(Lane));
  return fits;
}

// Too great for any vector, unless it is a constant.
static uint64_t fixed_index(const Value *index) {
  const Bv *const bits = index->lanes->bits;
  return bits->op == BV_CONSTANT && bits->value < UINT32_MAX ? bits->value : UINT32_MAX;
}

bool join_vectors(const NodeUse *use) {
  uint32_t at = 0;
  VEC_EACH (part, &use->operands) {
    if (!copy_lanes(use->results, at, part, 0, part->layout.count))
      return false;
    at += part->layout.count;
  }
  return at == use->results->layout.count;
}

bool extract_vector(const NodeUse *use) {
  const Value *const whole = use->operands.items;
  return use->operands.count == 2 &&
         copy_lanes(use->results, 0, whole, fixed_index(whole + 1), use->results->layout.count);
}

bool insert_vector(const NodeUse *use) {
  const Value *const whole = use->operands.items;
  return use->operands.count == 3 &&
         copy_lanes(use->results, 0, whole, 0, use->results->layout.count) &&
         copy_lanes(use->results, fixed_index(whole + 2), whole + 1, 0, whole[1].layout.count);
}
