// Follows a generated selector, and runs its hooks on a Trial. This is also its host.
#ifndef DAGFOLD_TEST_CODE_GENERATED_HOST_H
#define DAGFOLD_TEST_CODE_GENERATED_HOST_H

#include "test/code/trial.h"

#include <assert.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define NODE ((const TrialNode *)node)

unsigned t_host_opcode(void *host, DagfoldNode node) { return NODE->opcode; }
unsigned t_host_operand_count(void *host, DagfoldNode node) { return NODE->operand_count; }
int64_t t_host_constant(void *host, DagfoldNode node) { return NODE->constant; }
DagfoldMemory t_host_memory(void *host, DagfoldNode node) { return NODE->memory; }

DagfoldValue t_host_operand(void *host, DagfoldNode node, unsigned index) {
  assert(index < NODE->operand_count);
  return NODE->operands[index];
}

unsigned t_host_type(void *host, DagfoldValue value) {
  const TrialNode *const node = value.node;
  return value.result < node->result_count ? node->types[value.result] : 0;
}

unsigned t_host_use_count(void *host, DagfoldValue value) {
  const TrialNode *const node = value.node;
  assert(value.result < node->result_count);
  return node->uses[value.result];
}

const DagfoldTarget *const trial_target = &t_target;

TrialResult run_trial(const Trial *trial, unsigned hook, bool is_transform) {
  static DfMatch match;
  const TrialNode *const node = trial->subject.node;
  match.features = trial->features;
  match.attempt.missing_hook = 0;
  DagfoldOperand operand = trial->is_computed ? dagfold_immediate(node->constant, node->types[0])
                                              : dagfold_use(trial->subject);
  DfCall call = df_call(&match, hook, &operand);
  call.told.operands = trial->arguments;
  call.told.results = &operand;
  const bool returned = df_hooks[hook](&call.told);
  if (!is_transform)
    return (TrialResult){!match.attempt.missing_hook, false, returned, NULL};
  return (TrialResult){returned, operand.kind == DAGFOLD_LEAF, operand.number,
                       type_name(&t_target, operand.type)};
}

#endif
