// Replays inputs in the evaluator, makes them small, and puts what happens into words.
#include "patterns/prove/goal.h"
#include "runtime/engine/code/arithmetic.h"

enum { SAMPLES = 256, MOST_SHRINKING_WORK = 100000000, LEAST_IN_HEX = 1 << 16 };

static bool holds(const Bv *truth, Valuation values) { return values[truth->index].value; }

static bool may_hold(const Bv *truth, Valuation values) {
  return holds(truth, values) || values[truth->index].unknown;
}

bool is_example(const InputSearch *search) {
  bv_evaluate(&search->goal->pool, search->values);
  return holds(search->sure, search->values) && may_hold(search->possible, search->values);
}

// Choosing inputs

static uint32_t exponent_of_input(const Goal *goal, const Bv *variable) {
  VEC_EACH (input, &goal->inputs)
    for (uint32_t i = 0; i < input->value.layout.count; i++)
      if (input->value.lanes[i].bits == variable)
        return exponent_width(goal, input->value.layout);
  return 0;
}

// The nth of 0, 1, -1, 2, -2 and so on. For floats that goes by powers of two, and has -0.
static uint64_t small_value(uint32_t n, uint32_t width, uint32_t exponent) {
  if (!exponent)
    return (n % 2 ? n / 2 + 1 : -(uint64_t)(n / 2)) & bv_mask(width);
  const uint64_t power = n < 2 ? 0 : bv_mask(exponent - 1) + n / 2 - 1;
  return (power << (width - 1 - exponent) | (n % 2 ? bv_sign_bit(width) : 0)) & bv_mask(width);
}

bool sample_inputs(const InputSearch *search) {
  uint64_t state = 1;
  for (unsigned sample = 0; sample < (search->inputs->count ? SAMPLES : 1); sample++) {
    VEC_EACH (input, search->inputs) {
      BvBits *const slot = &search->values[(*input)->index];
      if (slot->unknown)
        continue;
      state = (state ^ state >> 29) * HASH_MULTIPLIER;
      const uint32_t width = (*input)->width, small = (uint32_t)(state >> 58) % (sample / 4 + 2);
      slot->value = sample % 4 == 3
                        ? state >> (BV_WORD - width)
                        : small_value(small, width, exponent_of_input(search->goal, *input));
    }
    if (is_example(search))
      return true;
  }
  return false;
}

typedef struct Shrinker {
  const InputSearch *search;
  uint64_t work;
} Shrinker;

static bool try_value(Shrinker *shrinker, const Bv *input, uint64_t value) {
  BvBits *const slot = &shrinker->search->values[input->index];
  const uint64_t old = slot->value;
  shrinker->work += shrinker->search->goal->pool.terms.count;
  slot->value = value & bv_mask(input->width);
  if (shrinker->work < MOST_SHRINKING_WORK && is_example(shrinker->search))
    return true;
  slot->value = old;
  return false;
}

// Failing a small value, it makes the bits like the sign, from the top down.
static void shrink_input(Shrinker *shrinker, const Bv *input) {
  enum { SMALL_VALUES = 17 };
  const uint32_t exponent = exponent_of_input(shrinker->search->goal, input);
  for (uint32_t n = 0; n < SMALL_VALUES; n++)
    if (try_value(shrinker, input, small_value(n, input->width, exponent)))
      return;
  for (uint32_t bit = input->width; bit--;) {
    const uint64_t value = shrinker->search->values[input->index].value;
    const bool is_negative = !exponent && bit + 1 < input->width && value >> (input->width - 1);
    if ((value >> bit & 1) != is_negative)
      try_value(shrinker, input, value ^ UINT64_C(1) << bit);
  }
}

// Inputs may fail only together, so this first tries to make them all small at once.
void shrink_inputs(const InputSearch *search) {
  BvPool *const pool = &search->goal->pool;
  const size_t size = pool->terms.count * sizeof *search->values;
  const BvBits *const found = arena_copy(&pool->arena, search->values, size);
  if (!sample_inputs(search))
    memcpy(search->values, found, size);
  Shrinker shrinker = {search};
  for (int round = 0; round < 2; round++)
    VEC_EACH (input, search->inputs)
      if (!search->values[(*input)->index].unknown)
        shrink_input(&shrinker, *input);
  const bool is_still_one = is_example(search);
  assert(is_still_one);
  (void)is_still_one;
}

// Words

typedef struct Narrator {
  Goal *goal;
  Valuation values;
  Symbols *texts;
  Buffer text;
} Narrator;

// Small whole numbers are plain. Any other float is given by its bits.
static void write_float(uint64_t bits, uint32_t width, uint32_t exponent, Buffer *out) {
  const uint32_t digits = width - 1 - exponent;
  const uint64_t fraction = bits & bv_mask(digits), biased = bits >> digits & bv_mask(exponent);
  const uint64_t power = biased - bv_mask(exponent - 1);
  const char *const sign = bits >> (width - 1) ? "-" : "";
  const uint64_t significand = fraction | UINT64_C(1) << digits;
  if (biased == bv_mask(exponent) && !fraction)
    buffer_format(out, "%sinfinity", sign);
  else if (!biased && !fraction)
    buffer_format(out, "%s0.0", sign);
  else if (power < digits && !(significand & bv_mask(digits - (uint32_t)power)))
    buffer_format(out, "%s%llu.0", sign, (unsigned long long)(significand >> (digits - power)));
  else
    buffer_format(out, "%s(0x%llx)", biased == bv_mask(exponent) ? "NaN" : "bits",
                  (unsigned long long)bits);
}

// Where only some bits are known, a digit that has others is `?`.
static void write_lane(Narrator *narrator, Layout layout, Lane lane) {
  Buffer *const out = &narrator->text;
  const BvBits bits = narrator->values[lane.bits->index],
               defined = narrator->values[lane.defined->index];
  const int64_t number =
      layout.width > 1 ? df_extend(df_signed(bits.value), layout.width) : (int64_t)bits.value;
  const uint32_t exponent = exponent_width(narrator->goal, layout);
  if (!defined.value && !defined.unknown) {
    buffer_text(out, "poison");
  } else if (bits.unknown == bv_mask(layout.width)) {
    buffer_char(out, '?');
  } else if (!bits.unknown && exponent) {
    write_float(bits.value, layout.width, exponent, out);
  } else if (!bits.unknown && number < LEAST_IN_HEX && number > -LEAST_IN_HEX) {
    buffer_int(out, number);
  } else {
    buffer_text(out, "0x");
    for (uint32_t digit = (layout.width + 3) / 4; digit--;)
      buffer_char(
          out,
          "0123456789abcdef?"[bits.unknown >> 4 * digit & 15 ? 16 : bits.value >> 4 * digit & 15]);
  }
}

static void write_value(Narrator *narrator, const Value *value) {
  const bool is_vector = value->layout.count > 1 || value->layout.is_scalable;
  if (value->content) {
    buffer_text(&narrator->text, record_name(narrator->goal->target->records, value->content));
    return;
  }
  for (uint32_t i = 0; i < value->layout.count; i++) {
    buffer_text(&narrator->text, i ? ", " : is_vector ? "<" : "");
    write_lane(narrator, value->layout, value->lanes[i]);
  }
  buffer_text(&narrator->text, value->layout.is_scalable ? ", ...>" : is_vector ? ">" : "");
}

static void write_values(Narrator *narrator, Values values, const char *first,
                         const char *between) {
  VEC_EACH (value, &values) {
    buffer_text(&narrator->text, value == values.items ? first : between);
    write_value(narrator, value);
  }
}

// Null for no text.
static const char *take_text(Narrator *narrator) {
  const size_t length = narrator->text.length;
  narrator->text.length = 0;
  return length ? symbol_text(narrator->texts,
                              symbol_intern(narrator->texts, narrator->text.data, length))
                : NULL;
}

static const char *describe_source(Narrator *narrator) {
  static const char *const words[DEED_OPAQUE + 1][2] = {
      [DEED_STORE] = {"writes at ", " the value "},
      [DEED_BRANCH] = {"has the condition ", ", and the label "}};
  const Goal *const goal = narrator->goal;
  const Deed *const last = goal->source_deeds.count ? &VEC_LAST(&goal->source_deeds) : NULL;
  if (goal->source.count)
    write_values(narrator, goal->source, "gives ", " and ");
  else if (last && words[last->kind][0])
    write_values(narrator, last->operands, words[last->kind][0], words[last->kind][1]);
  else
    buffer_text(&narrator->text, "has no value");
  return take_text(narrator);
}

static const char *describe_fault(Narrator *narrator) {
  const Goal *const goal = narrator->goal;
  assert(goal->faults.count);
  const Fault *found = goal->faults.items;
  for (uint32_t i = 1; i < goal->faults.count && !holds(found->occurs, narrator->values); i++)
    if (may_hold(goal->faults.items[i].occurs, narrator->values))
      found = &goal->faults.items[i];
  buffer_text(&narrator->text, found->text);
  write_values(narrator, found->values, " ", ", and not ");
  return take_text(narrator);
}

static void describe_step(Narrator *narrator, const ResultStep *step, Counterexample *example) {
  buffer_format(&narrator->text, "(%s", step->name);
  write_values(narrator, step->operands, " ", ", ");
  buffer_char(&narrator->text, ')');
  const char *const what = take_text(narrator);
  write_values(narrator, step->results, "", " and ");
  const ShownValue shown = {what, take_text(narrator), step->definer};
  VEC_EACH (known, &example->steps)
    if (known->what == shown.what && known->value == shown.value)
      return;
  VEC_PUSH(&example->steps, shown);
}

void describe_failure(Goal *goal, Valuation values, Symbols *texts, Counterexample *example) {
  Narrator narrator = {goal, values, texts};
  example->inputs.count = example->steps.count = 0;
  VEC_EACH (input, &goal->inputs) {
    if (input->value.complex && values[input->value.lanes->bits->index].unknown)
      continue;
    buffer_text(&narrator.text, input->name);
    const char *const name = take_text(&narrator);
    write_value(&narrator, &input->value);
    VEC_PUSH(&example->inputs, (ShownValue){name, take_text(&narrator)});
  }
  example->source = describe_source(&narrator);
  VEC_EACH (step, &goal->steps)
    describe_step(&narrator, step, example);
  example->fault = describe_fault(&narrator);
  buffer_free(&narrator.text);
}

const char *describe_limit(Goal *goal, Valuation values, Symbols *texts,
                           const MeaningLimit *limit) {
  Narrator narrator = {goal, values, texts};
  Buffer *const out = &narrator.text;
  buffer_format(out, "%s: its meaning, at ", limit->reason);
  location_print(&records_session(goal->target->records)->sources, record_location(limit->definer),
                 WHOLE_PATH, out);
  if (limit->operand)
    buffer_format(out, ", does not cover $%s =", limit->operand);
  else
    buffer_format(out, ", does not cover %s",
                  limit->values.count == 1 ? "the operand"
                  : limit->values.count    ? "the operands"
                                           : "this use");
  write_values(&narrator, limit->values, " ", ", ");
  const char *const text = take_text(&narrator);
  buffer_free(out);
  return text;
}
