// The instructions of no machine, which only move bits between registers and their parts.
#include "patterns/prove/goal.h"
#include "patterns/target/description/schema.h"

// Returns no lanes if it is not known where the bits go.
typedef Value Move(Goal *goal, Layout layout, Values operands);

// Null unless the index says where it lies in a plain value.
static const SubregisterIndex *place_in(const Goal *goal, Layout whole, const Value *index) {
  const SubregisterIndex *const place = target_subregister_index(goal->target, index->content);
  return place && place->size > 0 && place->offset >= 0 && is_plain(whole) &&
                 (uint64_t)place->offset + (uint64_t)place->size <= layout_bits(whole)
             ? place
             : NULL;
}

static void note_guesses(Goal *goal, Layout whole, Layout part, const SubregisterIndex *place) {
  if (whole.count > 1 || part.count > 1)
    suppose(goal, LANE_ORDER);
  if (layout_bits(part) != (uint32_t)place->size)
    suppose(goal, NARROW_VALUES);
}

static Value with_part(Goal *goal, Value whole, Value part, const Value *index) {
  BvPool *const pool = &goal->pool;
  const SubregisterIndex *const place = whole.lanes ? place_in(goal, whole.layout, index) : NULL;
  if (!place || !is_plain(part.layout))
    return (Value){0};
  note_guesses(goal, whole.layout, part.layout, place);
  const uint32_t start = (uint32_t)place->offset, end = start + (uint32_t)place->size;
  const Value result = new_value(goal, whole.layout);
  for (uint32_t i = 0; i < whole.layout.count; i++) {
    const uint32_t low = i * whole.layout.width, high = low + whole.layout.width;
    const uint32_t from = start > low ? start : low, to = end < high ? end : high;
    result.lanes[i] = whole.lanes[i];
    if (from >= to)
      continue;
    const Lane inner = slice_of(goal, part, from - start, to - from);
    const Bv *const below = from > low ? slice_of(goal, whole, low, from - low).bits : NULL;
    const Bv *const above = to < high ? slice_of(goal, whole, to, high - to).bits : NULL;
    result.lanes[i] = (Lane){bv_concat(pool, above, bv_concat(pool, inner.bits, below)),
                             bv_and(pool, inner.defined, whole.lanes[i].defined)};
  }
  return result;
}

// LLVM's targets count on what an instruction leaves in the rest of a register.
static Value leave_undefined(Goal *goal, Layout layout, Values operands) {
  (void)operands;
  return variable_value(goal, layout, goal->target->dialect->lowers_in_code ? BV_UNKNOWN : BV_INPUT,
                        "the bits that IMPLICIT_DEF leaves are not known");
}

static Value copy(Goal *goal, Layout layout, Values operands) {
  return operands.count ? reshaped(goal, operands.items[0], layout) : (Value){0};
}

static Value extract(Goal *goal, Layout layout, Values operands) {
  const Value *const whole = operands.items;
  const SubregisterIndex *const place =
      operands.count == 2 ? place_in(goal, whole->layout, whole + 1) : NULL;
  if (!place || !is_plain(layout) || layout_bits(layout) > (uint32_t)place->size)
    return (Value){0};
  note_guesses(goal, whole->layout, layout, place);
  const Value part = new_value(goal, layout);
  for (uint32_t i = 0; i < layout.count; i++)
    part.lanes[i] =
        slice_of(goal, *whole, (uint32_t)place->offset + i * layout.width, layout.width);
  return part;
}

static Value insert(Goal *goal, Layout layout, Values operands) {
  return operands.count != 3 ? (Value){0}
                             : with_part(goal, reshaped(goal, operands.items[0], layout),
                                         operands.items[1], &operands.items[2]);
}

// Its first operand, which newer releases of LLVM leave out, is what the other bits hold.
static Value promote(Goal *goal, Layout layout, Values operands) {
  if (operands.count < 2 || (operands.count > 2 && !bv_is(operands.items->lanes->bits, 0)))
    return (Value){0};
  suppose(goal, "the bits that SUBREG_TO_REG adds are 0, as it states");
  return with_part(goal, number_value(goal, layout, 0), operands.items[operands.count - 2],
                   &VEC_LAST(&operands));
}

static Value assemble(Goal *goal, Layout layout, Values operands) {
  Value whole = leave_undefined(goal, layout, operands);
  for (uint32_t i = 1; i + 1 < operands.count; i += 2)
    whole = with_part(goal, whole, operands.items[i], &operands.items[i + 1]);
  return whole;
}

static Move *move_of(const Target *target, const Instruction *instruction) {
  static const struct {
    const char *name;
    Move *move;
  } moves[] = {{"IMPLICIT_DEF", leave_undefined}, {"COPY", copy},
               {"COPY_TO_REGCLASS", copy},        {"EXTRACT_SUBREG", extract},
               {"INSERT_SUBREG", insert},         {"SUBREG_TO_REG", promote},
               {"REG_SEQUENCE", assemble}};
  const char *const space = field_text(target->schema, instruction->record, FIELD_Namespace, "");
  for (size_t i = 0; !strcmp(space, "TargetOpcode") && i < COUNT_OF(moves); i++)
    if (!strcmp(instruction->name, moves[i].name))
      return moves[i].move;
  return NULL;
}

bool is_move(const Target *target, const Instruction *instruction) {
  return move_of(target, instruction);
}

Value run_move(Goal *goal, const Tree *call, Values operands) {
  const Layout layout = layout_of(goal, call->type_count ? call->types[0] : NO_TYPE);
  const Value value = move_of(goal->target, call->term->instruction)(goal, layout, operands);
  if (value.lanes)
    return (Value){value.layout, value.lanes};
  const char *const reason =
      goal_text(goal, "the types and the index do not say which bits %s moves", call->term->name);
  return opaque_value(goal, layout,
                      (Opaque){OPAQUE_CAST, call->term->index + 1, 0, operands, reason});
}
