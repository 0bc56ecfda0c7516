// Finds the operands that have more values than their fields: those of narrow_fields.h, and numbers
// that pass the operand's own test but cannot be held.
#include "patterns/check/check.h"

#include "patterns/check/node_tests.h"
#include "patterns/encoding/narrow_fields.h"
#include "patterns/target/description/schema.h"

// The numbers beyond a wider one's range need more than 64 bits.
enum { WIDEST_PLAIN_FIELD = 61 };

typedef struct WidthSearch {
  Conditions *conditions;
  const Target *target;
  Arena *arena;
  Symbols keys;              // of the questions that have been asked
  VEC(const char *) answers; // to those
} WidthSearch;

static const Formula *with_word(FormulaPool *pool, FormulaOp op, const Formula *left,
                                uint64_t right) {
  return formula_pair(pool, op, left, formula_word(pool, (int64_t)right));
}

// That the decoder would give the number back.
static const Formula *is_held(FormulaPool *pool, const OperandField *field, const Formula *number) {
  const uint32_t width = 64 - (uint32_t)__builtin_clzll(field->mask);
  const uint32_t shift = (uint32_t)__builtin_ctz(field->scale);
  const Formula *const scaled = with_word(pool, FORMULA_SUBTRACT, number, (uint64_t)field->bias);
  const Formula *bits = field->scale >> shift == 1
                            ? with_word(pool, FORMULA_SHIFT_ARITHMETIC, scaled, shift)
                            : with_word(pool, FORMULA_DIVIDE, scaled, field->scale);
  bits =
      with_word(pool, FORMULA_OR,
                with_word(pool, FORMULA_AND, bits, field->mask & ~field->fixed_mask), field->fixed);
  if (field->is_signed && width < 64)
    bits = with_word(pool, FORMULA_EXTEND, bits, width);
  return formula_pair(pool, FORMULA_EQUAL, with_word(pool, FORMULA_MULTIPLY, bits, field->scale),
                      scaled);
}

static const Formula *is_in_list(const WidthSearch *search, const OperandField *field,
                                 const Formula *number) {
  FormulaPool *const pool = &search->conditions->pool;
  const Formula *any = formula_truth(pool, false);
  int64_t value;
  for (uint32_t i = 0; i < field->values.count; i++)
    if (!(i & ~field->mask) &&
        init_integer(search->target->records, field->values.items[i], &value))
      any = formula_pair(pool, FORMULA_EITHER, any,
                         with_word(pool, FORMULA_EQUAL, number, (uint64_t)value));
  return any;
}

static const Formula *accepts(Conditions *conditions, const NodePredicate *test, TypeId type,
                              int64_t number) {
  const Formula *const word = formula_word(&conditions->pool, number);
  return test_passes(conditions, test,
                     (Subject){number_at_type(conditions, word, type), .type = type});
}

// LLVM's encoder keeps the low bits, which may be read with a sign or without, and its C++ may
// scale a number after the test. So this only holds for a number just beyond the field's range, if
// the test also accepts the one with the same bits, and the field's least step.
static const Formula *wraps_around(Conditions *conditions, const OperandField *field,
                                   const NodePredicate *test, Subject subject) {
  FormulaPool *const pool = &conditions->pool;
  const uint32_t width = 64 - (uint32_t)__builtin_clzll(field->mask);
  const Formula *any = formula_truth(pool, false);
  if (width > WIDEST_PLAIN_FIELD)
    return any;
  const int64_t range = INT64_C(1) << width, step = INT64_C(1) << __builtin_ctzll(field->mask);
  const int64_t pairs[][2] = {
      {range, 0}, {range + step, step}, {-range / 2 - step, range / 2 - step}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    any = formula_pair(pool, FORMULA_EITHER, any,
                       both(conditions,
                            with_word(pool, FORMULA_EQUAL, subject.number, (uint64_t)pairs[i][0]),
                            accepts(conditions, test, (TypeId)subject.type, pairs[i][1])));
  return both(conditions, any, accepts(conditions, test, (TypeId)subject.type, step));
}

static const Formula *is_unfit(const WidthSearch *search, const OperandField *field,
                               const NodePredicate *test, Subject subject) {
  FormulaPool *const pool = &search->conditions->pool;
  if (field->kind == FIELD_OF_LIST)
    return formula_not(pool, is_in_list(search, field, subject.number));
  if (search->target->dialect->has_c_code || field->is_signed || field->bias || field->scale != 1)
    return formula_not(pool, is_held(pool, field, subject.number));
  return wraps_around(search->conditions, field, test, subject);
}

// Returns the end of a message, or null. An operand with a transform tests what goes into that, and
// not what is encoded.
static const char *find_unfit_number(const WidthSearch *search, const Instruction *instruction,
                                     const OperandField *field) {
  Conditions *const conditions = search->conditions;
  const Schema *const schema = search->target->schema;
  const Record *const operand = field->class->record;
  NodePredicate test = {0};
  read_predicate_code(schema, operand, &test);
  if (!test.code || field_string(schema, field_record(schema, operand, FIELD_OperandTransform),
                                 FIELD_XFormFunction))
    return NULL;
  const TypeId declared = target_type(search->target, field_record(schema, operand, FIELD_Type));
  const TypeId type = declared == search->target->pointer_type ? NO_TYPE : declared;
  const Subject subject = {any_number(conditions, type), .type = type};
  const Formula *const passes = test_passes(conditions, &test, subject);
  if (!passes || passes->inputs & ~PLAIN_INPUTS)
    return NULL;
  const Init predicates = record_field(instruction->record, schema->fields[FIELD_Predicates]);
  const Formula *const given =
      all_hold(conditions, target_features(search->target, predicates, search->arena));
  if (!choose_example(conditions, both(conditions, both(conditions, given, passes),
                                       is_unfit(search, field, &test, subject))))
    return NULL;
  return arena_format(search->arena, "cannot hold %lld, which %s accepts",
                      (long long)value_in_example(conditions, subject.number), field->class->name);
}

// Few classes and widths recur in many instructions, so each is looked into once.
static const char *why_too_narrow(WidthSearch *search, const Instruction *instruction,
                                  const OperandField *field) {
  const Schema *const schema = search->target->schema;
  if (field->class->register_class || !is_a(schema, field->class->record, CLASS_PatFrags))
    return NULL;
  const uint64_t key[] = {field->class->index, field->mask, field->fixed_mask, field->fixed,
                          record_field(instruction->record, schema->fields[FIELD_Predicates])};
  const uint32_t index = symbol_intern(&search->keys, (const char *)key, sizeof key) - 1;
  if (index == search->answers.count)
    VEC_PUSH(&search->answers, find_unfit_number(search, instruction, field));
  return search->answers.items[index];
}

// Whether the operand may be held by another form: one with other bits, or one that fixes it.
static bool has_other_way(const Encoding *encoding, const OperandField *field) {
  VEC_EACH (form, &encoding->forms)
    VEC_EACH (other, &form->fields)
      if (other->first == field->first &&
          (other->mask & ~field->mask || other->kind == FIELD_OF_CONSTANT))
        return true;
  return false;
}

static const char *examine(WidthSearch *search, const Encoding *encoding) {
  VEC_EACH (form, &encoding->forms)
    VEC_EACH (field, &form->fields) {
      const char *const reason =
          field->slices.count && is_plain_field(search->target, encoding, field)
              ? why_too_narrow(search, encoding->instruction, field)
              : NULL;
      if (reason && !has_other_way(encoding, field))
        return describe_narrow_field(search->target, encoding, field, reason, search->arena);
    }
  return NULL;
}

// On LLVM's targets, an instruction that is not decoded may never be encoded.
void add_width_findings(Conditions *conditions, const Encodings *encodings, Findings *findings,
                        Arena *arena) {
  WidthSearch search = {conditions, encodings->target, arena};
  NarrowFields narrow = find_narrow_fields(encodings, arena);
  for (uint32_t i = 0, next = 0; i < search.target->instructions.count; i++) {
    const Encoding *const encoding = &encodings->all[i];
    NarrowField found = {.is_implied =
                             !search.target->dialect->has_c_code && !encoding->is_decoded};
    if (next < narrow.count && narrow.items[next].encoding == encoding)
      found = narrow.items[next++];
    else
      found.message = examine(&search, encoding);
    if (found.message)
      VEC_PUSH(findings, (Finding){found.is_implied ? FINDING_IMPLIED_WIDTH : FINDING_FIELD_WIDTH,
                                   encoding->instruction->record, .reason = found.message,
                                   .is_worded = true});
  }
  VEC_FREE(&narrow);
  symbols_free(&search.keys);
  VEC_FREE(&search.answers);
}
