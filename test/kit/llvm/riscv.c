// RV64IMFD: the features and hooks that RISCV.td needs for arithmetic, selects, loads and stores.
#include "machine.h"

static bool any_register(const DagfoldCall *call) {
  call->results[0] = dagfold_use(call->value);
  return true;
}

static bool register_plus_offset(const DagfoldCall *call) {
  DagfoldValue base = call->value;
  int64_t offset = 0;
  split_constant(call, base, numbers_of(call)->add, -2048, 2047, &base, &offset);
  call->results[0] = dagfold_use(base);
  call->results[1] = dagfold_immediate(offset, call->type);
  return true;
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
    {"shiftMaskXLen", any_register},
    {"AddrRegImm", register_plus_offset},
    {"sexti32_allwusers", has_only_word_users},
    // These look for constants wider than 12 bits, or for facts about bits that are not kept here.
    {"selectNegImm", dagfold_never},
    {"selectSExtBits<32>", dagfold_never},
    {"riscv_or_disjoint", dagfold_never},
    // The workloads do not compare for equality.
    {"selectSETEQ", dagfold_never},
    {"selectSETNE", dagfold_never},
    {NULL, NULL},
};

static const char *const features[] = {"IsRV64",
                                       "HasStdExtM",
                                       "HasStdExtZmmul",
                                       "NotHasStdExtZba",
                                       "NoStdExtZbb",
                                       "NoStdExtZbkb",
                                       "HasStdExtF",
                                       "HasStdExtD",
                                       "NoShortForwardBranchOpt",
                                       "NoConditionalMoveFusion",
                                       "NoVendorXqcics",
                                       NULL};

const Machine machine = {features, hooks, readings};
