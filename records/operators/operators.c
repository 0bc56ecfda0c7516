#include "records/operators/operators.h"

#include "records/operators/folds.h"

#define OPERATOR(code, ...) [OP_##code] = {__VA_ARGS__},
const Operator operators[OPCODE_COUNT] = {
#include "records/operators.def"
};
#undef OPERATOR

OperatorRules operator_rules(uint32_t index) {
  if (index >= OPCODE_COUNT)
    return (OperatorRules){0};
  const Operator *const row = &operators[index];
  return (OperatorRules){row->name, row->result, row->takes, row->notation};
}

FoldCache *fold_cache_create(void) { return memory_zeroed(1, sizeof(FoldCache)); }

void fold_cache_destroy(FoldCache *cache) {
  VEC_FREE(&cache->instances.defs);
  regex_free(&cache->regex);
  free(cache);
}

void fold_cache_forget_defs(FoldCache *cache) { cache->instances.type = NO_INIT_TYPE; }

void find_bound_names(const InitNode *node, Symbol names[2]) {
  for (uint32_t i = 0; node->form >= INIT_OPERATION && i < MAX_CALL_OPERANDS; i++)
    if (is_name_operand(operators[opcode_of(node)].takes[i]))
      *names++ = init_string(node->words[i]);
}

// The operators that join take any number of operands, and so need not copy the result so far again
// for each. Returns how many they took from that end, and their result.
static uint32_t join_at_once(const InitOperation *operation, bool from_left, Init *result) {
  const Opcode code = operation->code;
  const uint32_t last = operation->count - 1;
  InitOperation known = *operation;
  known.count = 0;
  while (known.count <= last &&
         !is_unresolved(operation->operands[from_left ? known.count : last - known.count]))
    known.count++;
  known.operands += from_left ? 0 : operation->count - known.count;
  const bool joins = code == OP_STRCONCAT || code == OP_LISTCONCAT || code == OP_CON;
  const Init joined = joins && known.count > 2 ? operators[code].fold(&known) : NO_INIT;
  *result = joined ? joined : operation->operands[from_left ? 0 : last];
  return joined ? known.count : 1;
}

Init operation_chain(const InitOperation *operation, bool from_left) {
  assert(operation->count >= 2);
  Init pair[2];
  InitOperation step = *operation;
  step.operands = pair;
  step.count = 2;
  Init result;
  for (uint32_t i = join_at_once(operation, from_left, &result); i < operation->count; i++) {
    pair[!from_left] = result;
    pair[from_left] = operation->operands[from_left ? i : operation->count - 1 - i];
    result = operation_apply(&step);
  }
  return result;
}

Init apply_unary(Records *records, Opcode code, InitType type, Init operand) {
  return operation_apply(
      &(InitOperation){records, code, type, &operand, 1, .at = records->location});
}

Init apply_binary(Records *records, Opcode code, InitType type, Init left, Init right) {
  const Init operands[] = {left, right};
  return operation_apply(
      &(InitOperation){records, code, type, operands, 2, .at = records->location});
}

bool init_operation(const Records *records, Init value, OperatorCall *call) {
  if (init_kind(records, value) != INIT_OPERATION)
    return false;
  const InitNode *const node = node_of(records, value);
  const Operator *const operator_ = &operators[opcode_of(node)];
  *call = (OperatorCall){operator_->name, NO_INIT_TYPE, {node->words, node->size}};
  if (operator_->notation == NOTATION_CAST)
    call->type_argument = node->type;
  if (operator_->notation == NOTATION_TEST)
    call->type_argument = payload_of(node->words[--call->operands.count]);
  return true;
}
