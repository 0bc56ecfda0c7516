// LLVM simplifies a graph before it selects, so its patterns never meet some constants, and need
// not be right for them.
#include "patterns/prove/goal.h"

static const Bv *bits_of(const NodeUse *use, uint32_t operand) {
  return use->operands.items[operand].lanes->bits;
}

// A condition that does not change between the extremes and the constant itself never does.
static const Bv *is_settled_comparison(const NodeUse *use) {
  BvPool *const pool = &use->frame->goal->pool;
  const Bv *const limit = bits_of(use, 1);
  const uint64_t least = bv_sign_bit(limit->width), extremes[] = {0, UINT64_MAX, least, least - 1};
  const Value *const code = &use->operands.items[2];
  const Layout layout = use->operands.items[1].layout;
  const Bv *const at_limit = compare(use->frame, code, layout, limit, limit);
  const Bv *is_settled = bv_truth(pool, at_limit != NULL);
  for (size_t i = 0; at_limit && i < COUNT_OF(extremes); i++) {
    const Bv *const extreme = bv_constant(pool, limit->width, extremes[i]);
    const Bv *const at_extreme = compare(use->frame, code, layout, extreme, limit);
    is_settled = bv_and(pool, is_settled, bv_pair(pool, BV_EQUAL, at_extreme, at_limit));
  }
  return is_settled;
}

// LLVM clears the bits of a mask that a shift by a constant has cleared already.
static const Bv *has_idle_mask_bits(const NodeUse *use) {
  BvPool *const pool = &use->frame->goal->pool;
  const Bv *const shift = bits_of(use, 0);
  const Tree *const inner = use->tree->children[0];
  if ((shift->op != BV_LSHR && shift->op != BV_SHL) || inner->child_count != 2 ||
      (inner->children[1]->is_leaf && inner->children[1]->term->kind != TERM_LITERAL))
    return bv_truth(pool, false);
  const Bv *const ones = bv_constant(pool, shift->width, UINT64_MAX);
  const Bv *const cleared = bv_not(pool, bv_pair(pool, shift->op, ones, shift->operands[1]));
  return bv_is_nonzero(pool, bv_and(pool, cleared, bits_of(use, 1)));
}

static const Bv *is_folded(const NodeUse *use, const char *opcode) {
  BvPool *const pool = &use->frame->goal->pool;
  if (!strcmp(opcode, "ISD::SETCC"))
    return is_settled_comparison(use);
  if (!strcmp(opcode, "ISD::AND"))
    return has_idle_mask_bits(use);
  static const char *const shifts[] = {"ISD::SHL", "ISD::SRL", "ISD::SRA", "ISD::ROTL",
                                       "ISD::ROTR"};
  for (size_t i = 0; i < COUNT_OF(shifts); i++)
    if (!strcmp(opcode, shifts[i])) {
      const Bv *const amount = bv_resize(pool, bits_of(use, 1), BV_WORD, false);
      const Bv *const last = bv_with(pool, BV_SUB, amount, 1);
      return bv_not(pool, bv_with(pool, BV_ULT, last, use->results->layout.width - 1));
    }
  return bv_truth(pool, false);
}

void note_folding(const NodeUse *use) {
  NodeFrame *const frame = use->frame;
  BvPool *const pool = &frame->goal->pool;
  const char *const opcode = opcode_spelling(frame->goal->target, use->tree);
  const Values operands = use->operands;
  if (!strcmp(opcode, "ISD::EXTRACT_VECTOR_ELT") || !strcmp(opcode, "ISD::INSERT_VECTOR_ELT")) {
    if (VEC_LAST(&operands).is_number)
      frame->passes = bv_and(pool, frame->passes,
                             is_valid_index(pool, &VEC_LAST(&operands), operands.items->layout));
  } else if (operands.count >= 2 && operands.items[1].is_number &&
             use->tree->children[1]->term->kind != TERM_LITERAL) {
    rely_on(frame->goal, bv_not(pool, is_folded(use, opcode)),
            "it is wrong only for constants that LLVM folds before it selects");
  }
}
