// One of LLVM's targets, made ready to select scalar code on the graph library.
#ifndef DAGFOLD_TEST_KIT_LLVM_MACHINE_H
#define DAGFOLD_TEST_KIT_LLVM_MACHINE_H

#include <dagfold/graph_host.h>

// The session's `user`: the numbers that hooks need.
typedef struct Numbers {
  unsigned add, shl, imm, setlt;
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
  const char *const *features; // the lists end with a null name
  const Hook *hooks;
  const Role *roles;
} Machine;

extern const Machine machine;
// Generated with --prefix=llvm.
extern const DagfoldTarget llvm_target;

static inline const Numbers *numbers_of(const DagfoldCall *call) {
  return dfg_options(call->host)->user;
}

// Whether the value is `rest OPCODE constant`, with the constant in a range.
static inline bool split_constant(const DagfoldCall *call, DagfoldValue value, unsigned opcode,
                                  int64_t low, int64_t high, DagfoldValue *rest,
                                  int64_t *constant) {
  const DfgNode *const node = value.node;
  if (node->opcode != opcode || node->operands[1].node->opcode != numbers_of(call)->imm)
    return false;
  const int64_t number = node->operands[1].node->payload.literal.as.number;
  if (number < low || number > high)
    return false;
  *constant = number;
  *rest = host_operand(call->host, value.node, 0);
  return true;
}

#endif
