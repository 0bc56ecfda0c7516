// The tests and transforms that are written in code, as terms. Code that is not understood is an
// opaque function of its node.
#include "patterns/check/node_tests.h"
#include "patterns/prove/goal.h"

#define INPUT(name) (UINT64_C(1) << FORMULA_##name)
#define KNOWN_INPUTS (INPUT(SUBJECT) | INPUT(NUMBER) | INPUT(USES) | INPUT(FEATURE) | INPUT(OPAQUE))

typedef struct Translator {
  Goal *goal;
  Values subject;
  bool is_of_meaning;
  IntMap terms; // by the index of a formula: that of its term, from 1
} Translator;

static const Bv *translate(Translator *translator, const Formula *formula);

static const Bv *as_word(Translator *translator, const Formula *formula) {
  return bv_resize(&translator->goal->pool, translate(translator, formula), BV_WORD, false);
}

static const Bv *as_truth(Translator *translator, const Formula *formula) {
  return bv_is_nonzero(&translator->goal->pool, translate(translator, formula));
}

static const Bv *feature_holds(Goal *goal, const Formula *feature) {
  const bool is_on = is_implied(goal, feature);
  if (is_on || is_implied(goal, formula_not(&goal->prover->conditions.pool, feature)))
    return bv_truth(&goal->pool, is_on);
  return opaque_truth(goal,
                      (Opaque){OPAQUE_USES, feature->index, 1,
                               .reason = "code tests a feature that the Predicates leave open"});
}

// How often a node is used decides whether a pattern pays, and not what its instruction does.
static const Bv *use_count(Translator *translator, const Formula *formula) {
  enum { COUNT_BITS = 31 };
  Goal *const goal = translator->goal;
  if (translator->is_of_meaning)
    return bv_constant(&goal->pool, BV_WORD, 1);
  const Opaque opaque = {OPAQUE_USES, formula->index, 0, translator->subject};
  const uint32_t known_count = goal->opaques.count;
  const Value count = opaque_value(goal, layout_of_bits(COUNT_BITS), opaque);
  if (goal->opaques.count > known_count)
    count.lanes->bits = bv_variable(&goal->pool, COUNT_BITS, BV_INPUT, NULL);
  return bv_resize(&goal->pool, count.lanes->bits, BV_WORD, false);
}

// As runtime/engine/code/arithmetic.h has it.
static const Bv *compute(BvPool *pool, FormulaOp op, const Bv *a, const Bv *b) {
  static const BvOp ops[FORMULA_OP_COUNT] = {[FORMULA_EQUAL] = BV_EQUAL,
                                             [FORMULA_LESS] = BV_SLT,
                                             [FORMULA_BELOW] = BV_ULT,
                                             [FORMULA_AND] = BV_AND,
                                             [FORMULA_OR] = BV_OR,
                                             [FORMULA_XOR] = BV_XOR,
                                             [FORMULA_ADD] = BV_ADD,
                                             [FORMULA_MULTIPLY] = BV_MUL,
                                             [FORMULA_SUBTRACT] = BV_SUB,
                                             [FORMULA_DIVIDE] = BV_SDIV,
                                             [FORMULA_REMAINDER] = BV_SDIV,
                                             [FORMULA_DIVIDE_UNSIGNED] = BV_UDIV,
                                             [FORMULA_SHIFT_LEFT] = BV_SHL,
                                             [FORMULA_REMAINDER_UNSIGNED] = BV_UDIV,
                                             [FORMULA_SHIFT_RIGHT] = BV_LSHR,
                                             [FORMULA_SHIFT_ARITHMETIC] = BV_ASHR};
  if (op == FORMULA_EXTEND && b->op == BV_CONSTANT)
    return bv_resize(pool, bv_extract(pool, a, 0, (uint32_t)((b->value - 1) % BV_WORD) + 1),
                     BV_WORD, true);
  if (op == FORMULA_EXTEND)
    return compute(pool, FORMULA_SHIFT_ARITHMETIC,
                   compute(pool, FORMULA_SHIFT_LEFT, a, bv_negate(pool, b)), bv_negate(pool, b));
  if (ops[op] >= BV_SHL && ops[op] <= BV_ASHR)
    return bv_pair(pool, ops[op], a, bv_with(pool, BV_AND, b, BV_WORD - 1));
  if (ops[op] != BV_SDIV && ops[op] != BV_UDIV)
    return bv_pair(pool, ops[op], a, b);
  const bool is_remainder = op == FORMULA_REMAINDER || op == FORMULA_REMAINDER_UNSIGNED;
  return bv_ite(pool, bv_is_nonzero(pool, b),
                (is_remainder ? bv_remainder : bv_pair)(pool, ops[op], a, b), b);
}

// Operands are translated in turn, so that terms have one order under any compiler.
static const Bv *translate_operation(Translator *translator, const Formula *formula) {
  BvPool *const pool = &translator->goal->pool;
  const FormulaOp op = formula->op;
  const bool takes_truths = op <= FORMULA_EITHER;
  const Bv *const first =
      (takes_truths || op == FORMULA_CHOICE ? as_truth : as_word)(translator, formula->operands[0]);
  const Bv *operands[3] = {first, first, first};
  for (unsigned i = 1; i < formula_ops[op].operand_count; i++)
    operands[i] = (takes_truths ? as_truth : as_word)(translator, formula->operands[i]);
  switch (op) {
  case FORMULA_NOT:
    return bv_not(pool, operands[0]);
  case FORMULA_BOTH:
    return bv_and(pool, operands[0], operands[1]);
  case FORMULA_EITHER:
    return bv_or(pool, operands[0], operands[1]);
  case FORMULA_CHOICE:
    return bv_ite(pool, operands[0], operands[1], operands[2]);
  case FORMULA_POPCOUNT:
    return bv_popcount(pool, operands[0]);
  case FORMULA_LEADING_ZEROS:
    return bv_leading_zeros(pool, operands[0]);
  case FORMULA_TRAILING_ZEROS:
    return bv_trailing_zeros(pool, operands[0]);
  default:
    return compute(pool, op, operands[0], operands[1]);
  }
}

static const Bv *translate_anew(Translator *translator, const Formula *formula) {
  BvPool *const pool = &translator->goal->pool;
  switch (formula->op) {
  case FORMULA_CONSTANT:
  case FORMULA_SUBJECT:
    return bv_constant(pool, formula->sort == SORT_TRUTH ? 1 : BV_WORD, (uint64_t)formula->value);
  case FORMULA_NUMBER:
    return bv_resize(pool, translator->subject.items->lanes->bits, BV_WORD, true);
  case FORMULA_USES:
    return use_count(translator, formula);
  case FORMULA_FEATURE:
  case FORMULA_OPAQUE:
    return feature_holds(translator->goal, formula);
  default:
    return translate_operation(translator, formula);
  }
}

static const Bv *translate(Translator *translator, const Formula *formula) {
  if (!int_map_get(&translator->terms, formula->index)) {
    const Bv *const term = translate_anew(translator, formula);
    int_map_put(&translator->terms, formula->index, term->index + 1);
  }
  return translator->goal->pool.terms.items[int_map_get(&translator->terms, formula->index) - 1];
}

// Null unless all that the formula asks about is known. The formula may be null.
static const Bv *term_of(Translator translator, const Formula *formula, Subject subject) {
  if (!formula || formula->inputs & ~KNOWN_INPUTS ||
      (formula_reads(formula, FORMULA_NUMBER) && !subject.number))
    return NULL;
  const Bv *const term = translate(&translator, formula);
  int_map_free(&translator.terms);
  return term;
}

static Subject describe_subject(Goal *goal, const Tree *tree, Values values) {
  Conditions *const conditions = &goal->prover->conditions;
  Subject subject = tree ? subject_of(conditions, tree) : (Subject){0};
  const Value *const value = values.count == 1 ? values.items : NULL;
  const char *const opcode = tree ? opcode_spelling(goal->target, tree) : "";
  subject.number = NULL;
  if (!value || !is_plain(value->layout) || value->layout.count > 1)
    return subject;
  if (is_integer_constant(opcode) || is_float_constant(opcode)) {
    subject.number = any_number(conditions, NO_TYPE);
  } else if (value->is_number && !subject.opcode) {
    subject.opcode = symbol_of(&records_session(goal->target->records)->symbols, "ISD::Constant");
    subject.type = value->layout.type == goal->target->pointer_type ? NO_TYPE : value->layout.type;
    subject.number = any_number(conditions, NO_TYPE);
  }
  return subject;
}

// Null if the code is not understood. Where it is undefined, a hook decides, and may say either.
static const Bv *compute_test(Translator translator, const NodePredicate *test, const Tree *tree) {
  Goal *const goal = translator.goal;
  BvPool *const pool = &goal->pool;
  Conditions *const conditions = &goal->prover->conditions;
  const Subject subject = describe_subject(goal, tree, translator.subject);
  const Bv *const passes = term_of(translator, test_passes(conditions, test, subject), subject);
  if (!passes)
    return NULL;
  const Meaning *const meaning = meaning_of_predicate(goal->prover->set->meanings, test);
  const Bv *defined =
      term_of(translator, apply_code(conditions, meaning->is_defined, subject), subject);
  if (!defined)
    return NULL;
  defined = bv_is_nonzero(pool, defined);
  if (bv_is(defined, true))
    return bv_is_nonzero(pool, passes);
  const char *const reason =
      goal_text(goal, "the code of '%s' is not always defined", title_of(goal, test->record));
  const Bv *const hook =
      opaque_truth(goal, (Opaque){OPAQUE_UNDEFINED, test->code, 0, translator.subject, reason});
  goal->tally.within = bv_and(pool, goal->tally.within, defined);
  return bv_ite(pool, defined, bv_is_nonzero(pool, passes), hook);
}

const Bv *run_test(Goal *goal, const NodePredicate *test, const Tree *tree, Values values,
                   bool is_of_meaning) {
  const Bv *const truth = compute_test((Translator){goal, values, is_of_meaning}, test, tree);
  if (truth)
    return truth;
  const char *const title = title_of(goal, test->record);
  if (is_of_meaning)
    assume(goal, goal_text(goal, "the test '%s' holds for equal values alike", title));
  return opaque_truth(goal, (Opaque){OPAQUE_TEST, test->code, 0, values,
                                     goal_text(goal, "the code of '%s' is not understood", title)});
}

// The bits are null if the code is not understood.
static Lane compute_transform(Goal *goal, const Tree *call, Values values, Layout *layout) {
  Conditions *const conditions = &goal->prover->conditions;
  const Meaning *const meaning =
      meaning_of_transform(goal->prover->set->meanings, call->term->transform);
  const Subject subject = describe_subject(goal, call->children[0], values);
  if (meaning->obstacle || !subject.number)
    return (Lane){0};
  const Formula *const type = meaning->type ? apply_code(conditions, meaning->type, subject) : NULL;
  if (type && formula_is_known(type))
    *layout = layout_of(goal, (TypeId)type->value);
  const Translator translator = {goal, values};
  const Formula *const number =
      meaning->value ? apply_code(conditions, meaning->value, subject) : subject.number;
  const Bv *const bits = term_of(translator, number, subject);
  const Bv *const defined =
      term_of(translator, apply_code(conditions, meaning->is_defined, subject), subject);
  if (!bits || !defined || !is_plain(*layout) || layout->count > 1)
    return (Lane){0};
  return (Lane){bv_resize(&goal->pool, bits, layout->width, false),
                bv_is_nonzero(&goal->pool, defined)};
}

Value run_transform(Goal *goal, const Tree *call, Values subject) {
  const Transform *const transform = call->term->transform;
  if (!transform->code && subject.count == 1)
    return subject.items[0];
  Layout layout = layout_of(goal, call->type_count ? call->types[0] : NO_TYPE);
  const Lane lane = transform->code ? compute_transform(goal, call, subject, &layout) : (Lane){0};
  Value value = lane.bits ? new_value(goal, layout) : (Value){0};
  if (lane.bits && bv_is(lane.defined, true)) {
    value.lanes->bits = lane.bits;
  } else {
    const char *const reason =
        goal_text(goal, "the code of '%s' is not %s", title_of(goal, transform->record),
                  lane.bits ? "always defined" : "understood");
    const Value unknown = opaque_value(
        goal, layout, (Opaque){OPAQUE_TRANSFORM, transform->index, 0, subject, reason});
    if (lane.bits)
      value.lanes->bits = bv_ite(&goal->pool, lane.defined, lane.bits, unknown.lanes->bits);
    value = lane.bits ? value : unknown;
  }
  value.is_number = is_plain(layout) && layout.count == 1;
  value.transform = subject.count == 1 ? transform : NULL;
  value.subject = subject.items;
  return value;
}
