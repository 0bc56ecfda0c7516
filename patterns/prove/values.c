#include "patterns/prove/goal.h"

// A longer vector is abstract.
enum { MOST_LANES = 256 };

Layout layout_of(const Goal *goal, TypeId id) {
  const ValueType *const type = &goal->target->types.items[id];
  if (!id || id == goal->target->pointer_type)
    return (Layout){id, BV_WORD, 1};
  const uint32_t width = type->lanes ? type->bits / type->lanes : 0;
  if (!(type->is_integer || type->is_float) || type->is_tuple || !width || width > BV_WORD ||
      type->lanes > MOST_LANES)
    return (Layout){id, BV_WORD, 1, .is_abstract = true};
  return (Layout){id, width, type->is_scalable ? 1 : type->lanes, type->is_scalable};
}

uint32_t exponent_width(const Goal *goal, Layout layout) {
  static const struct {
    const char *name;
    uint32_t width, exponent;
  } formats[] = {{"f16", 16, 5}, {"bf16", 16, 8}, {"f32", 32, 8}, {"f64", 64, 11}};
  const ValueType *const types = goal->target->types.items;
  for (size_t i = 0; types[layout.type].is_float && i < COUNT_OF(formats); i++)
    if (!strcmp(types[types[layout.type].element].name, formats[i].name))
      return layout.width == formats[i].width && !layout.is_abstract ? formats[i].exponent : 0;
  return 0;
}

const Bv *is_nan(BvPool *pool, const Bv *bits, uint32_t exponent) {
  const Bv *const magnitude = bv_extract(pool, bits, 0, bits->width - 1);
  const uint64_t infinity = bv_mask(exponent) << (magnitude->width - exponent);
  return bv_pair(pool, BV_ULT, bv_constant(pool, magnitude->width, infinity), magnitude);
}

// Making values

Value new_value(Goal *goal, Layout layout) {
  const Value value = {layout, ARENA_ARRAY(&goal->pool.arena, Lane, layout.count)};
  const Bv *const always = bv_truth(&goal->pool, true);
  for (uint32_t i = 0; i < layout.count; i++)
    value.lanes[i].defined = always;
  goal->work += layout.count / 8;
  return value;
}

Value scalar_value(Goal *goal, const Bv *bits) {
  const Value value = new_value(goal, layout_of_bits(bits->width));
  value.lanes->bits = bits;
  return value;
}

Value number_value(Goal *goal, Layout layout, int64_t number) {
  Value value = new_value(goal, layout);
  for (uint32_t i = 0; i < layout.count; i++)
    value.lanes[i].bits = bv_constant(&goal->pool, layout.width, (uint64_t)number);
  value.is_number = !goal->target->types.items[layout.type].is_vector;
  return value;
}

Value variable_value(Goal *goal, Layout layout, BvPicker picker, const char *label) {
  const Value value = new_value(goal, layout);
  for (uint32_t i = 0; i < layout.count; i++)
    value.lanes[i].bits = bv_variable(&goal->pool, layout.width, picker, label);
  return value;
}

Value content_value(Goal *goal, const Record *content, const char *opcode) {
  Value value = number_value(goal, layout_of(goal, goal->target->other_type), record_id(content));
  value.is_number = false;
  value.content = content;
  value.opcode = symbol_of(&records_session(goal->target->records)->symbols, opcode);
  return value;
}

Values only_value(Goal *goal, Value value) {
  return (Values){ARENA_COPY(&goal->pool.arena, &value, 1), 1};
}

// Opaque values

// To an instruction or a test, a number is the same in any type. What computes with it may differ.
static void write_key(Goal *goal, OpaqueKind kind, const Value *value, Buffer *key) {
  const bool needs_type = kind == OPAQUE_NODE || kind == OPAQUE_TRANSFORM;
  const uint32_t type = value->is_number && !needs_type ? NO_TYPE : value->layout.type;
  buffer_write(key, (const char *)&type, sizeof type);
  for (uint32_t i = 0; i < value->layout.count; i++) {
    const Lane lane = value->lanes[i];
    const Bv *const bits =
        value->is_number ? bv_resize(&goal->pool, lane.bits, BV_WORD, true) : lane.bits;
    const uint32_t words[] = {bits->index, lane.defined->index};
    buffer_write(key, (const char *)words, sizeof words);
  }
}

static bool has_free_choice(Values values) {
  VEC_EACH (value, &values)
    for (uint32_t i = 0; i < value->layout.count; i++)
      if (value->lanes[i].bits->reads_any)
        return true;
  return false;
}

// A source's undefined bits are chosen after the variables, so none can stand for a function of
// them.
Value opaque_value(Goal *goal, Layout layout, Opaque opaque) {
  const bool is_test =
      opaque.kind == OPAQUE_TEST || opaque.kind == OPAQUE_USES || opaque.kind == OPAQUE_UNDEFINED;
  if (!is_test && has_free_choice(opaque.operands))
    obstruct(goal, opaque.reason);
  Buffer key = {0};
  const uint32_t head[] = {opaque.kind, opaque.id, opaque.part, layout.type, layout.width};
  buffer_write(&key, (const char *)head, sizeof head);
  VEC_EACH (operand, &opaque.operands)
    write_key(goal, opaque.kind, operand, &key);
  const uint32_t index = symbol_intern(&goal->opaque_keys, key.data, key.length) - 1;
  buffer_free(&key);
  if (index == goal->opaques.count)
    VEC_PUSH(&goal->opaques,
             (KnownOpaque){variable_value(goal, layout, BV_UNKNOWN, opaque.reason), true});
  KnownOpaque *const known = &goal->opaques.items[index];
  known->is_of_meaning &= goal->is_in_result && goal->open_subjects.count;
  goal->tally.strangers += known->is_of_meaning && opaque.kind < OPAQUE_USES;
  return known->value;
}

const Bv *opaque_truth(Goal *goal, Opaque opaque) {
  return opaque_value(goal, layout_of_bits(1), opaque).lanes->bits;
}

// Bits in registers

Lane slice_of(Goal *goal, Value value, uint32_t low, uint32_t width) {
  assert(is_plain(value.layout));
  BvPool *const pool = &goal->pool;
  const uint32_t size = value.layout.width;
  Lane slice = {NULL, bv_truth(pool, true)};
  for (uint32_t at = low, end = low + width, step; at < end; at += step) {
    const Lane *const lane = at / size < value.layout.count ? &value.lanes[at / size] : NULL;
    step = lane && size - at % size < end - at ? size - at % size : end - at;
    const Bv *const bits = lane ? bv_extract(pool, lane->bits, at % size, step)
                                : bv_variable(pool, step, BV_UNKNOWN,
                                              "a register's bits above its value are not known");
    slice.bits = bv_concat(pool, bits, slice.bits);
    slice.defined = lane ? bv_and(pool, slice.defined, lane->defined) : slice.defined;
  }
  return slice;
}

static bool have_same_lanes(const Goal *goal, Layout one, Layout other) {
  const ValueType *const a = &goal->target->types.items[one.type];
  const ValueType *const b = &goal->target->types.items[other.type];
  if (is_plain(one) && is_plain(other))
    return one.width == other.width && one.count == other.count;
  return a == b || (a->bits && a->bits == b->bits && a->lanes == b->lanes &&
                    one.is_abstract == other.is_abstract && one.is_scalable == other.is_scalable);
}

static Value recast(Goal *goal, Value value, Layout layout) {
  const bool are_plain = is_plain(value.layout) && is_plain(layout);
  if (!are_plain || value.layout.count > 1 || layout.count > 1)
    suppose(goal, LANE_ORDER);
  if (!are_plain)
    return opaque_value(goal, layout,
                        (Opaque){OPAQUE_CAST, .operands = only_value(goal, value),
                                 "a value changes to or from a type whose bits are not modelled"});
  if (layout_bits(value.layout) != layout_bits(layout))
    suppose(goal, NARROW_VALUES);
  const Value result = new_value(goal, layout);
  for (uint32_t i = 0; i < layout.count; i++)
    result.lanes[i] = slice_of(goal, value, i * layout.width, layout.width);
  return result;
}

Value reshaped(Goal *goal, Value value, Layout layout) {
  if (value.is_number && layout.count == 1 && !layout.is_scalable) {
    const Lane lane = {bv_resize(&goal->pool, value.lanes->bits, layout.width, true),
                       value.lanes->defined};
    value.lanes = ARENA_COPY(&goal->pool.arena, &lane, 1);
  } else if (!have_same_lanes(goal, value.layout, layout)) {
    return recast(goal, value, layout);
  }
  value.layout = layout;
  return value;
}

const Bv *falls_short(Goal *goal, Value wanted, Value given) {
  BvPool *const pool = &goal->pool;
  const uint32_t exponent = goal->has_float_arithmetic ? exponent_width(goal, wanted.layout) : 0;
  const Bv *any = bv_truth(pool, false);
  given = reshaped(goal, given, wanted.layout);
  for (uint32_t i = 0; i < wanted.layout.count; i++) {
    const Lane a = wanted.lanes[i], b = given.lanes[i];
    const Bv *agree = bv_pair(pool, BV_EQUAL, a.bits, b.bits);
    if (exponent)
      agree = bv_or(pool, agree,
                    bv_and(pool, is_nan(pool, a.bits, exponent), is_nan(pool, b.bits, exponent)));
    any = bv_or(pool, any, bv_and(pool, a.defined, bv_not(pool, bv_and(pool, b.defined, agree))));
  }
  return any;
}
