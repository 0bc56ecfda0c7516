#include "records/values/operation.h"

bool short_circuits(const Records *records, Opcode code, Init first) {
  int64_t number;
  return (code == OP_AND || code == OP_OR) && !records->follows_llvm19 &&
         init_integer(records, first, &number) && number == (code == OP_AND ? 0 : -1);
}

// A loop over a known list that does not fold may wait for a look-up in its body.
static bool is_stuck_loop(const InitOperation *operation) {
  const Opcode code = operation->code;
  return (code == OP_FILTER || code == OP_SORT || code == OP_FOLDL) &&
         !is_unresolved(operation->operands[1]);
}

Init operation_node(const InitOperation *operation, Delay delay) {
  Records *const records = operation->records;
  bool is_resolved = true;
  for (uint32_t i = 0; i < operation->count; i++)
    is_resolved &= !is_unresolved(operation->operands[i]);
  // As in llvm-tblgen, !and(0, x) folds at the first visit, and not when it is read.
  const FreeVars free_vars =
      (is_resolved || is_stuck_loop(operation) ? NEEDS_FINAL_VISIT : 0) |
      (short_circuits(records, operation->code, operation->operands[0]) ? NEEDS_VISIT : 0);
  const Init value =
      node_intern(records, &(NodeKey){INIT_OPERATION + operation->code, operation->type,
                                      operation->operands, operation->count, delay, free_vars});
  unresolved_of(records, value)->location = operation->at;
  return with_location(records, value, operation->at);
}
