// One of LLVM's targets, made ready to select straight-line code on the graph library.
#ifndef DAGFOLD_TEST_KIT_LLVM_MACHINE_H
#define DAGFOLD_TEST_KIT_LLVM_MACHINE_H

#include <dagfold/graph_host.h>

// The session's `user`: the numbers that hooks need. One that the target lacks is 0.
typedef struct Numbers {
  unsigned add, mul, bit_and, bit_or, bit_xor, shl, srl, sra, sext_inreg, setcc, imm, wrapper;
  unsigned seteq, setne, setlt;
  unsigned for_size;          // the feature
  const unsigned char *roles; // by instruction; 0 for one that the machine does not list
} Numbers;

typedef struct Hook {
  const char *name;
  DagfoldHook *function;
} Hook;

// What an instruction means to a machine's hooks.
typedef struct Role {
  const char *instruction;
  unsigned char role;
} Role;

typedef struct Machine {
  const char *cpu, *attributes;
  const char *const *features; // those that hold besides; the lists end with a null name
  const Hook *hooks;
  const Role *roles;
} Machine;

extern const Machine machine;
// Generated with --prefix=llvm.
extern const DagfoldTarget llvm_target;
const char *llvm_choose_features(const char *cpu, const char *attributes, bool *features,
                                 bool *is_open);
bool llvm_write_uses(const uint64_t *uses, const char *path);

static inline const Numbers *numbers_of(const DagfoldCall *call) {
  return dfg_options(call->host)->user;
}

// Whether the node is `rest OPCODE constant`.
static inline bool has_constant(const Numbers *numbers, const DfgNode *node, unsigned opcode) {
  return node->opcode == opcode && node->operands[1].node->opcode == numbers->imm;
}

static inline int64_t constant_in(const DfgNode *node) {
  return node->operands[1].node->payload.literal.as.number;
}

// The same, with the constant in a range. It then leaves the rest in `value`.
static inline bool split_constant(const Numbers *numbers, DagfoldValue *value, unsigned opcode,
                                  int64_t low, int64_t high, int64_t *constant) {
  const DfgNode *const node = value->node;
  if (!has_constant(numbers, node, opcode) || constant_in(node) < low || constant_in(node) > high)
    return false;
  *constant = constant_in(node);
  *value = host_operand(NULL, value->node, 0);
  return true;
}

static inline uint64_t low_bits(unsigned count) {
  return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

// The bits of an integer that are known to be 0. It looks as far down as LLVM does.
static inline uint64_t zero_bits(const Numbers *numbers, const DfgNode *node, unsigned depth) {
  enum { MOST_DEPTH = 6 };
  if (node->opcode == numbers->imm)
    return ~(uint64_t)node->payload.literal.as.number;
  if (!node->opcode || depth == MOST_DEPTH)
    return 0;
  if (node->flags & DFG_HAS_ACCESS)
    return node->payload.access.extension == DAGFOLD_ZERO_EXTENSION
               ? ~low_bits(llvm_target.types[node->payload.access.type].bits)
               : 0;
  if (has_constant(numbers, node, numbers->shl))
    return ~(~zero_bits(numbers, node->operands[0].node, depth + 1) << (constant_in(node) & 63));
  if (has_constant(numbers, node, numbers->srl))
    return ~((~zero_bits(numbers, node->operands[0].node, depth + 1) &
              low_bits(llvm_target.types[dfg_results(node)->type].bits)) >>
             (constant_in(node) & 63));
  if (node->opcode != numbers->bit_and && node->opcode != numbers->bit_or &&
      node->opcode != numbers->bit_xor)
    return 0;
  const uint64_t left = zero_bits(numbers, node->operands[0].node, depth + 1);
  if (node->opcode == numbers->bit_and)
    return left | zero_bits(numbers, node->operands[1].node, depth + 1);
  return left ? left & zero_bits(numbers, node->operands[1].node, depth + 1) : 0;
}

// For an `or` that could as well be an `add`.
static inline bool has_disjoint_operands(const DagfoldCall *call) {
  const Numbers *const numbers = numbers_of(call);
  const DfgOperand *const operands = dfg_node_of(call->value.node)->operands;
  return !(low_bits(llvm_target.types[call->type].bits) & ~zero_bits(numbers, operands[0].node, 0) &
           ~zero_bits(numbers, operands[1].node, 0));
}

#endif
