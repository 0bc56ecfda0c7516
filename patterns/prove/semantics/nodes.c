// What the standard nodes compute. The table at the end has a row for each.
#include "patterns/prove/goal.h"

enum { MOST_OPERANDS = 5 };

// The work on one lane of one result.
typedef struct LaneWork {
  const NodeUse *use;
  BvPool *pool;
  Layout layout; // of the result
  uint32_t result;
  unsigned variant;          // from the table
  Lane lanes[MOST_OPERANDS]; // of the operands
  const Bv *a, *b;           // the bits of the first two
  const Bv *defined;         // at first, where all the operands are
} LaneWork;

// Returns null for what it does not understand.
typedef const Bv *LaneRule(LaneWork *x);

enum { SIGNED = 1 << 0, OTHER = 1 << 1, THIRD = 1 << 2 }; // variants; each rule says what they do

static bool is_signed(const LaneWork *x) { return x->variant & SIGNED; }

static const Bv *constant(const LaneWork *x, uint64_t value) {
  return bv_constant(x->pool, x->layout.width, value);
}

static const Bv *is_less(const LaneWork *x, const Bv *left, const Bv *right) {
  return bv_pair(x->pool, is_signed(x) ? BV_SLT : BV_ULT, left, right);
}

static void define_only_if(LaneWork *x, const Bv *truth) {
  x->defined = bv_and(x->pool, x->defined, truth);
}

// Arithmetic

static const Bv *binary(LaneWork *x) { return bv_pair(x->pool, (BvOp)x->variant, x->a, x->b); }

static const Bv *multiply_wide(LaneWork *x) {
  return bv_pair(x->pool, !x->result ? BV_MUL : is_signed(x) ? BV_MULHS : BV_MULHU, x->a, x->b);
}

// OTHER, or a second result: the remainder.
static const Bv *divide(LaneWork *x) {
  BvPool *const pool = x->pool;
  NodeFrame *const frame = x->use->frame;
  const Bv *traps =
      bv_or(pool, bv_with(pool, BV_EQUAL, x->b, 0), bv_not(pool, x->lanes[1].defined));
  if (is_signed(x))
    traps = bv_or(pool, traps,
                  bv_and(pool, bv_with(pool, BV_EQUAL, x->a, bv_sign_bit(x->layout.width)),
                         bv_with(pool, BV_EQUAL, x->b, UINT64_MAX)));
  const Bv **const all = frame->spec_traps ? &frame->spec_traps : &frame->traps;
  *all = bv_or(pool, *all, traps);
  if (frame->spec_traps)
    define_only_if(x, bv_not(pool, traps));
  const BvOp op = is_signed(x) ? BV_SDIV : BV_UDIV;
  return (x->result || x->variant & OTHER ? bv_remainder : bv_pair)(pool, op, x->a, x->b);
}

// OTHER: the greater.
static const Bv *extreme(LaneWork *x) {
  const bool wants_greater = x->variant & OTHER;
  return bv_ite(x->pool, is_less(x, x->a, x->b), wants_greater ? x->b : x->a,
                wants_greater ? x->a : x->b);
}

static const Bv *absolute(LaneWork *x) {
  return bv_ite(x->pool, bv_sign(x->pool, x->a), bv_negate(x->pool, x->a), x->a);
}

static const Bv *distance(LaneWork *x) {
  return bv_ite(x->pool, is_less(x, x->a, x->b), bv_pair(x->pool, BV_SUB, x->b, x->a),
                bv_pair(x->pool, BV_SUB, x->a, x->b));
}

// OTHER: rounded up.
static const Bv *average(LaneWork *x) {
  BvPool *const pool = x->pool;
  const Bv *const half =
      bv_with(pool, is_signed(x) ? BV_ASHR : BV_LSHR, bv_pair(pool, BV_XOR, x->a, x->b), 1);
  return x->variant & OTHER ? bv_pair(pool, BV_SUB, bv_or(pool, x->a, x->b), half)
                            : bv_pair(pool, BV_ADD, bv_and(pool, x->a, x->b), half);
}

// OTHER: the difference. A sum that has wrapped has moved from `a` in the wrong direction.
static const Bv *saturate(LaneWork *x) {
  BvPool *const pool = x->pool;
  const bool subtracts = x->variant & OTHER;
  const Bv *const sum = bv_pair(pool, subtracts ? BV_SUB : BV_ADD, x->a, x->b);
  const Bv *const has_turned = subtracts ? is_less(x, x->a, sum) : is_less(x, sum, x->a);
  if (!is_signed(x))
    return bv_ite(pool, has_turned, constant(x, subtracts ? 0 : UINT64_MAX), sum);
  const uint64_t least = bv_sign_bit(x->layout.width);
  return bv_ite(pool, bv_pair(pool, BV_XOR, has_turned, bv_sign(pool, x->b)),
                bv_ite(pool, bv_sign(pool, x->a), constant(x, least), constant(x, least - 1)), sum);
}

// Shifts and bits

static const Bv *shift(LaneWork *x) {
  const uint32_t width = x->layout.width;
  if (width <= bv_mask(x->b->width))
    define_only_if(x, bv_with(x->pool, BV_ULT, x->b, width));
  return bv_pair(x->pool, (BvOp)x->variant, x->a, bv_resize(x->pool, x->b, width, false));
}

// OTHER: to the right. THIRD: the bits that come in are those of a second operand.
static const Bv *rotate(LaneWork *x) {
  BvPool *const pool = x->pool;
  const uint32_t width = x->layout.width;
  const Bv *const low = x->variant & THIRD ? x->b : x->a;
  const Bv *amount = bv_resize(pool, x->variant & THIRD ? x->lanes[2].bits : x->b, BV_WORD, false);
  if (width & (width - 1))
    return NULL;
  amount = bv_with(pool, BV_AND, bv_extract(pool, amount, 0, width), width - 1);
  const Bv *const rest = bv_pair(pool, BV_SUB, constant(x, width), amount);
  return bv_or(pool, bv_pair(pool, BV_SHL, x->a, x->variant & OTHER ? rest : amount),
               bv_pair(pool, BV_LSHR, low, x->variant & OTHER ? amount : rest));
}

static const Bv *count_ones(LaneWork *x) {
  return bv_resize(x->pool, bv_popcount(x->pool, x->a), x->layout.width, false);
}

// OTHER: the trailing ones. THIRD: 0 has no count.
static const Bv *count_zeros(LaneWork *x) {
  if (x->variant & THIRD)
    define_only_if(x, bv_is_nonzero(x->pool, x->a));
  const Bv *const count =
      (x->variant & OTHER ? bv_trailing_zeros : bv_leading_zeros)(x->pool, x->a);
  return bv_resize(x->pool, count, x->layout.width, false);
}

static const Bv *reverse(LaneWork *x) {
  return x->layout.width % x->variant ? NULL : bv_reverse(x->pool, x->a, x->variant);
}

// Widths

static const Bv *resize(LaneWork *x) {
  return bv_resize(x->pool, x->a, x->layout.width, is_signed(x));
}

static const Bv *widen_loosely(LaneWork *x) {
  return x->layout.width <= x->a->width
             ? resize(x)
             : bv_concat(x->pool, undefined_bits(x->use->frame, x->layout.width - x->a->width),
                         x->a);
}

// OTHER: to the range without a sign.
static const Bv *narrow_within_range(LaneWork *x) {
  BvPool *const pool = x->pool;
  const uint64_t half = bv_sign_bit(x->layout.width);
  const Bv *const least = bv_constant(pool, x->a->width, x->variant & OTHER ? 0 : -half);
  const Bv *const most = bv_constant(pool, x->a->width, (x->variant & OTHER ? 2 * half : half) - 1);
  const Bv *const low = bv_ite(pool, is_less(x, most, x->a), most, x->a);
  return x->layout.width >= x->a->width
             ? NULL
             : bv_extract(pool, bv_ite(pool, is_less(x, x->a, least), least, low), 0,
                          x->layout.width);
}

// OTHER: the node only asserts that its operand is so extended.
static const Bv *extend_in_place(LaneWork *x) {
  Goal *const goal = x->use->frame->goal;
  const TypeId type = target_type(goal->target, x->use->operands.items[1].content);
  const Layout narrow = layout_of(goal, type);
  if (!type || narrow.is_abstract || narrow.width > x->layout.width)
    return NULL;
  const Bv *const extended =
      bv_resize(x->pool, bv_extract(x->pool, x->a, 0, narrow.width), x->layout.width, is_signed(x));
  if (x->variant & OTHER)
    define_only_if(x, bv_pair(x->pool, BV_EQUAL, x->a, extended));
  return extended;
}

static const Bv *undefined(LaneWork *x) { return undefined_bits(x->use->frame, x->layout.width); }

static const Bv *freeze(LaneWork *x) {
  x->defined = bv_truth(x->pool, true);
  return bv_ite(x->pool, x->lanes[0].defined, x->a, undefined(x));
}

// Comparisons

static const Bv *comparison(const LaneWork *x) {
  const Values operands = x->use->operands;
  return compare(x->use->frame, &VEC_LAST(&operands), operands.items[0].layout, x->a, x->b);
}

static const Bv *set_on_condition(LaneWork *x) {
  const Bv *const truth = comparison(x);
  return truth ? boolean_of(x->use->frame->goal, x->layout, truth) : NULL;
}

// The lane that is not chosen may be poison.
static const Bv *choose(LaneWork *x, Lane truth, const Lane *arms) {
  x->defined =
      bv_and(x->pool, truth.defined, bv_ite(x->pool, truth.bits, arms[0].defined, arms[1].defined));
  return bv_ite(x->pool, truth.bits, arms[0].bits, arms[1].bits);
}

static const Bv *select_lane(LaneWork *x) {
  return choose(x, truth_in(x->use->frame->goal, x->use->operands.items[0].layout, x->lanes[0]),
                x->lanes + 1);
}

static const Bv *select_on_condition(LaneWork *x) {
  const Lane truth = {comparison(x), bv_and(x->pool, x->lanes[0].defined, x->lanes[1].defined)};
  return truth.bits ? choose(x, truth, x->lanes + 2) : NULL;
}

// Floating point

static const Bv *with_sign(const LaneWork *x, const Bv *sign, const Bv *number) {
  return exponent_width(x->use->frame->goal, x->layout)
             ? bv_concat(x->pool, sign, bv_extract(x->pool, number, 0, number->width - 1))
             : NULL;
}

static const Bv *negated(const LaneWork *x, const Bv *number) {
  return with_sign(x, bv_not(x->pool, bv_sign(x->pool, number)), number);
}

static const Bv *flip_sign(LaneWork *x) { return negated(x, x->a); }
static const Bv *clear_sign(LaneWork *x) { return with_sign(x, bv_truth(x->pool, false), x->a); }
static const Bv *copy_sign(LaneWork *x) { return with_sign(x, bv_sign(x->pool, x->b), x->a); }

static const Bv *float_arithmetic(LaneWork *x) {
  Goal *const goal = x->use->frame->goal;
  const uint32_t exponent = exponent_width(goal, x->layout);
  if (!exponent || x->layout.width < 32 || x->a->reads_any || x->b->reads_any)
    return NULL;
  const Bv *const number =
      x->variant == BV_SUB ? bv_pair(x->pool, BV_FADD, x->a, negated(x, x->b)) : binary(x);
  goal->has_float_arithmetic = true;
  rely_on(goal, bv_not(x->pool, is_nan(x->pool, number, exponent)),
          "it depends on the bits of a NaN");
  assume(goal, "floating point rounds to nearest, and any NaN is as good as another");
  if (goal->target->dialect->lowers_in_code)
    doubt(goal, "LLVM wants exact floating point here");
  return number;
}

// The table

enum {
  LOOSE = 1 << 0,     // leaves bits undefined
  LOW_LANES = 1 << 1, // may have a longer operand
  COMMUTES = 1 << 2,
  REGROUPS = 1 << 3 | COMMUTES, // is associative too
};

typedef struct Semantics {
  const char *opcode; // after "ISD::"
  // A letter for each operand: `=` is as wide as the result, `^` as the operand before it, `*` has
  // any width, and `c` names a condition or a type. Null for a VectorRule.
  const char *operands;
  LaneRule *lane_rule;
  unsigned variant, traits;
  VectorRule *vector_rule;
} Semantics;

static const Semantics semantics[] = {
    {"ADD", "==", binary, BV_ADD, REGROUPS},
    {"PTRADD", "==", binary, BV_ADD},
    {"SUB", "==", binary, BV_SUB},
    {"MUL", "==", binary, BV_MUL, REGROUPS},
    {"MULHS", "==", binary, BV_MULHS, COMMUTES},
    {"MULHU", "==", binary, BV_MULHU, COMMUTES},
    {"SMUL_LOHI", "==", multiply_wide, SIGNED, COMMUTES},
    {"UMUL_LOHI", "==", multiply_wide, 0, COMMUTES},
    {"SDIV", "==", divide, SIGNED},
    {"UDIV", "==", divide},
    {"SREM", "==", divide, SIGNED | OTHER},
    {"UREM", "==", divide, OTHER},
    {"SDIVREM", "==", divide, SIGNED},
    {"UDIVREM", "==", divide},
    {"SMIN", "==", extreme, SIGNED, REGROUPS},
    {"UMIN", "==", extreme, 0, REGROUPS},
    {"SMAX", "==", extreme, SIGNED | OTHER, REGROUPS},
    {"UMAX", "==", extreme, OTHER, REGROUPS},
    {"ABS", "=", absolute},
    {"ABDS", "==", distance, SIGNED, COMMUTES},
    {"ABDU", "==", distance, 0, COMMUTES},
    {"AVGFLOORS", "==", average, SIGNED, COMMUTES},
    {"AVGFLOORU", "==", average, 0, COMMUTES},
    {"AVGCEILS", "==", average, SIGNED | OTHER, COMMUTES},
    {"AVGCEILU", "==", average, OTHER, COMMUTES},
    {"SADDSAT", "==", saturate, SIGNED, COMMUTES},
    {"UADDSAT", "==", saturate, 0, COMMUTES},
    {"SSUBSAT", "==", saturate, SIGNED | OTHER},
    {"USUBSAT", "==", saturate, OTHER},

    {"AND", "==", binary, BV_AND, REGROUPS},
    {"OR", "==", binary, BV_OR, REGROUPS},
    {"XOR", "==", binary, BV_XOR, REGROUPS},
    {"SHL", "=*", shift, BV_SHL},
    {"SRL", "=*", shift, BV_LSHR},
    {"SRA", "=*", shift, BV_ASHR},
    {"ROTL", "=*", rotate},
    {"ROTR", "=*", rotate, OTHER},
    {"FSHL", "==*", rotate, THIRD},
    {"FSHR", "==*", rotate, OTHER | THIRD},
    {"CTPOP", "*", count_ones},
    {"CTLZ", "*", count_zeros},
    {"CTTZ", "*", count_zeros, OTHER},
    {"CTLZ_ZERO_UNDEF", "*", count_zeros, THIRD, LOOSE},
    {"CTTZ_ZERO_UNDEF", "*", count_zeros, OTHER | THIRD, LOOSE},
    {"BSWAP", "=", reverse, 8},
    {"BITREVERSE", "=", reverse, 1},

    {"SIGN_EXTEND", "*", resize, SIGNED},
    {"ZERO_EXTEND", "*", resize},
    {"ANY_EXTEND", "*", widen_loosely, 0, LOOSE},
    {"SIGN_EXTEND_VECTOR_INREG", "*", resize, SIGNED, LOW_LANES},
    {"ZERO_EXTEND_VECTOR_INREG", "*", resize, 0, LOW_LANES},
    {"ANY_EXTEND_VECTOR_INREG", "*", widen_loosely, 0, LOOSE | LOW_LANES},
    {"TRUNCATE", "*", resize},
    {"TRUNCATE_SSAT_S", "*", narrow_within_range, SIGNED},
    {"TRUNCATE_SSAT_U", "*", narrow_within_range, SIGNED | OTHER},
    {"TRUNCATE_USAT_U", "*", narrow_within_range, OTHER},
    {"SIGN_EXTEND_INREG", "=c", extend_in_place, SIGNED},
    {"AssertSext", "=c", extend_in_place, SIGNED | OTHER, LOOSE},
    {"AssertZext", "=c", extend_in_place, OTHER, LOOSE},
    {"UNDEF", "", undefined, 0, LOOSE},
    {"POISON", "", undefined, 0, LOOSE},
    {"FREEZE", "=", freeze},

    {"SETCC", "*^c", set_on_condition},
    {"SELECT", "*==", select_lane},
    {"VSELECT", "*==", select_lane},
    {"SELECT_CC", "*^==c", select_on_condition},

    {"FNEG", "=", flip_sign},
    {"FABS", "=", clear_sign},
    {"FCOPYSIGN", "=*", copy_sign},
    {"FADD", "==", float_arithmetic, BV_FADD, COMMUTES},
    {"FSUB", "==", float_arithmetic, BV_SUB},
    {"FMUL", "==", float_arithmetic, BV_FMUL, COMMUTES},
    {"FDIV", "==", float_arithmetic, BV_FDIV},

    {"SPLAT_VECTOR", "*", widen_loosely},
    {"BITCAST", .vector_rule = cast_bits},
    {"BUILD_VECTOR", .vector_rule = build_vector},
    {"SCALAR_TO_VECTOR", .traits = LOOSE, start_vector},
    {"EXTRACT_VECTOR_ELT", .vector_rule = extract_lane},
    {"INSERT_VECTOR_ELT", .vector_rule = insert_lane},
    {"CONCAT_VECTORS", .vector_rule = join_vectors},
    {"EXTRACT_SUBVECTOR", .vector_rule = extract_vector},
    {"INSERT_SUBVECTOR", .vector_rule = insert_vector},
};

static const Semantics *semantics_of(const Target *target, const Tree *tree) {
  static const char prefix[] = "ISD::";
  const char *const opcode = opcode_spelling(target, tree);
  for (size_t i = 0; !strncmp(opcode, prefix, strlen(prefix)) && i < COUNT_OF(semantics); i++)
    if (!strcmp(opcode + strlen(prefix), semantics[i].opcode))
      return &semantics[i];
  return NULL;
}

bool is_standard_node(const Target *target, const Tree *tree) { return semantics_of(target, tree); }

bool is_loose_node(const Target *target, const Tree *tree) {
  const Semantics *const row = semantics_of(target, tree);
  return row && row->traits & LOOSE;
}

bool has_false_properties(const Target *target, const Tree *tree) {
  const Semantics *const row = semantics_of(target, tree);
  const uint32_t properties = tree_properties(tree);
  const unsigned claimed = properties & NODE_ASSOCIATIVE   ? REGROUPS
                           : properties & NODE_COMMUTATIVE ? COMMUTES
                                                           : 0;
  return claimed && (row ? claimed & ~row->traits : is_standard_effect(target, tree));
}

// A scalar operand serves all lanes.
static bool has_lanes_for(const Target *target, const Semantics *row, Layout operand,
                          Layout result) {
  const ValueType *const a = &target->types.items[operand.type];
  const ValueType *const b = &target->types.items[result.type];
  return !a->is_vector || (a->lanes == b->lanes && a->is_scalable == b->is_scalable) ||
         (row->traits & LOW_LANES && !a->is_scalable && !b->is_scalable && a->lanes > b->lanes);
}

// A description may give a standard opcode any profile.
static bool suits(const NodeUse *use, const Semantics *row, Layout result) {
  bool fits = use->operands.count == strlen(row->operands) && !result.is_abstract;
  for (uint32_t i = 0; fits && i < use->operands.count; i++) {
    const Value *const operand = &use->operands.items[i];
    const char letter = row->operands[i];
    const uint32_t width = letter == '='   ? result.width
                           : letter == '^' ? operand[-1].layout.width
                                           : operand->layout.width;
    fits = letter == 'c'
               ? operand->content != NULL
               : !operand->layout.is_abstract && operand->layout.width == width &&
                     has_lanes_for(use->frame->goal->target, row, operand->layout, result);
  }
  return fits;
}

static bool compute_lanes(const NodeUse *use, const Semantics *row, uint32_t result) {
  BvPool *const pool = &use->frame->goal->pool;
  const Value value = use->results[result];
  for (uint32_t lane = 0; lane < value.layout.count; lane++) {
    LaneWork x = {use, pool, value.layout, result, row->variant, .defined = bv_truth(pool, true)};
    for (uint32_t i = 0; i < use->operands.count; i++) {
      const Value *const operand = &use->operands.items[i];
      x.lanes[i] = operand->lanes[operand->layout.count > 1 ? lane : 0];
      define_only_if(&x, x.lanes[i].defined);
    }
    x.a = x.lanes[0].bits;
    x.b = x.lanes[1].bits;
    value.lanes[lane].bits = row->lane_rule(&x);
    value.lanes[lane].defined = x.defined;
    if (!value.lanes[lane].bits)
      return false;
  }
  return true;
}

static bool are_all_plain(const NodeUse *use) {
  bool are_plain = is_plain(use->results->layout);
  VEC_EACH (operand, &use->operands)
    are_plain &= is_plain(operand->layout);
  return are_plain;
}

bool compute_node(const NodeUse *use) {
  Goal *const goal = use->frame->goal;
  const Semantics *const row = semantics_of(goal->target, use->tree);
  const uint32_t count = use->tree->type_count;
  if (!row || !count || count > 1U + (row->lane_rule == divide || row->lane_rule == multiply_wide))
    return false;
  if (row->vector_rule)
    return use->operands.count && (row->vector_rule == cast_bits || are_all_plain(use)) &&
           row->vector_rule(use);
  if (use->tree->types[0] == goal->target->pointer_type)
    suppose(goal, "iPTR has 64 bits");
  for (uint32_t i = 0; i < count; i++)
    if (!suits(use, row, use->results[i].layout) || !compute_lanes(use, row, i))
      return false;
  return true;
}
