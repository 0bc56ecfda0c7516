// RV64IMFD: the features and hooks that RISCV.td needs for arithmetic, selects, loads and stores.
#include "machine.h"

// A shift reads six bits of its amount, so a mask that keeps those is not needed.
static bool shift_amount(const DagfoldCall *call) {
  const Numbers *const numbers = numbers_of(call);
  const DfgNode *const node = call->value.node;
  const bool is_masked =
      has_constant(numbers, node, numbers->bit_and) && !(~constant_in(node) & 63);
  call->results[0] =
      dagfold_use(is_masked ? host_operand(call->host, call->value.node, 0) : call->value);
  return true;
}

static bool register_plus_offset(const DagfoldCall *call) {
  const Numbers *const numbers = numbers_of(call);
  DagfoldValue base = call->value;
  int64_t offset = 0;
  split_constant(numbers, &base, numbers->add, -2048, 2047, &offset);
  call->results[0] = dagfold_use(base);
  call->results[1] = dagfold_immediate(offset, call->type);
  return true;
}

// A wide constant whose negative is easier to make: it has just one bit.
static bool negated_constant(const DagfoldCall *call) {
  const uint64_t negative = -(uint64_t)call->immediate;
  if (host_opcode(call->host, call->value.node) != numbers_of(call)->imm ||
      call->immediate >= INT32_MIN || (negative & (negative - 1)))
    return false;
  call->results[0] = dagfold_immediate((int64_t)negative, call->type);
  return true;
}

// A value that is the sign extension of its low word.
static bool extended_word(const DagfoldCall *call) {
  const Numbers *const numbers = numbers_of(call);
  const DfgNode *const node = call->value.node;
  call->results[0] = dagfold_use(call->value);
  return node->opcode == numbers->sext_inreg ||
         (has_constant(numbers, node, numbers->sra) && constant_in(node) >= 32) ||
         (node->flags & DFG_HAS_ACCESS &&
          node->payload.access.extension == DAGFOLD_SIGN_EXTENSION) ||
         !(~zero_bits(numbers, node, 0) >> 31);
}

// Gives the value that a comparison tests against 0.
static bool zero_test(const DagfoldCall *call, unsigned condition) {
  const DfgNode *const node = call->value.node;
  if (!has_constant(numbers_of(call), node, numbers_of(call)->setcc) || constant_in(node) ||
      host_constant(call->host, node->operands[2].node) != condition)
    return false;
  call->results[0] = dagfold_use(host_operand(call->host, call->value.node, 0));
  return true;
}

static bool is_zero(const DagfoldCall *call) { return zero_test(call, numbers_of(call)->seteq); }

static bool is_not_zero(const DagfoldCall *call) {
  return zero_test(call, numbers_of(call)->setne);
}

// How much of its operands an instruction reads.
typedef enum Reading {
  WHOLE,
  LOW_WORDS,
  LOW_FIRST,
  LOW_SECOND,
  AND_MASK,
  OR_MASK,
  AS_ITS_USERS
} Reading;

static const Role readings[] = {
    {"ADDW", LOW_WORDS},  {"SUBW", LOW_WORDS},   {"MULW", LOW_WORDS},    {"SW", LOW_FIRST},
    {"SH", LOW_FIRST},    {"SB", LOW_FIRST},     {"SLL", LOW_SECOND},    {"SRL", LOW_SECOND},
    {"SRA", LOW_SECOND},  {"ANDI", AND_MASK},    {"ORI", OR_MASK},       {"AND", AS_ITS_USERS},
    {"OR", AS_ITS_USERS}, {"XOR", AS_ITS_USERS}, {"XORI", AS_ITS_USERS}, {NULL, WHOLE}};

// Users are selected first, so they are instructions by now.
static bool only_low_word_is_read(const unsigned char *roles, const DfgNode *node, unsigned depth) {
  for (const DfgOperand *use = dfg_results(node)[0].uses; use; use = dfg_next_use(use)) {
    const DfgNode *const user = use->user;
    const Reading reading = roles[user->instruction];
    if (reading == LOW_WORDS || (reading == LOW_FIRST && use == &user->operands[0]) ||
        (reading == LOW_SECOND && use == &user->operands[1]) ||
        (reading == AND_MASK && user->operands[1].as.literal.as.number >= 0) ||
        (reading == OR_MASK && user->operands[1].as.literal.as.number < 0))
      continue;
    if (reading < AND_MASK || !depth || !only_low_word_is_read(roles, user, depth - 1))
      return false;
  }
  return true;
}

static bool has_only_word_users(const DagfoldCall *call) {
  return only_low_word_is_read(numbers_of(call)->roles, call->value.node, 5);
}

// The workloads select only by SETLT and SETULT.
static bool branch_condition(const DagfoldCall *call) {
  enum { LESS = 2, LESS_UNSIGNED = 4 };
  const int64_t condition =
      host_constant(call->host, host_operand(call->host, call->value.node, 2).node);
  call->results[0] =
      dagfold_immediate(condition == numbers_of(call)->setlt ? LESS : LESS_UNSIGNED, call->type);
  return true;
}

static const Hook hooks[] = {
    {"IntCCtoRISCVCC", branch_condition},
    {"shiftMaskXLen", shift_amount},
    {"AddrRegImm", register_plus_offset},
    {"sexti32_allwusers", has_only_word_users},
    {"selectNegImm", negated_constant},
    {"selectSExtBits<32>", extended_word},
    {"riscv_or_disjoint", has_disjoint_operands},
    {"selectSETEQ", is_zero},
    {"selectSETNE", is_not_zero},
    {NULL, NULL},
};

static const char *const features[] = {"NoConditionalMoveFusion", NULL};

const Machine machine = {"generic-rv64", "+m,+d", features, hooks, readings};
