// Random numbers, the selector's numbers, and made-up answers for the description's code.
#include "test/isel/trial.h"

#include "emit/isel/compile/hooks.h"

static uint64_t mix(uint64_t state, uint64_t more) {
  state = (state ^ more) * 0xbf58476d1ce4e5b9U + 0x9e3779b97f4a7c15U;
  return state ^ state >> 31;
}

unsigned random_below(Trial *trial, unsigned limit) {
  trial->random = mix(trial->random, 1);
  return (unsigned)(trial->random >> 20) % limit;
}

static unsigned find(Trial *trial, DagfoldNameKind kind, Symbol name) {
  const uint64_t key = key_pair(kind, name);
  const unsigned known = int_map_get(&trial->numbers, key);
  if (known)
    return known - 1;
  const char *const text = symbol_text(trial->set->target->symbols, name);
  const unsigned number = dagfold_find(trial->graph.target, kind, text);
  int_map_put(&trial->numbers, key, number + 1);
  return number;
}

unsigned opcode_of(Trial *trial, const NodeKind *node) {
  return find(trial, DAGFOLD_OPCODES, node->opcode);
}

unsigned number_of(Trial *trial, DagfoldNameKind kind, const Record *def) {
  return find(trial, kind, record_symbol(def));
}

// main.c enters every condition, since some features have no lasting name.
unsigned feature_of(Trial *trial, const Feature *feature) {
  return int_map_get(&trial->numbers, key_pair(DAGFOLD_FEATURES, feature->condition));
}

unsigned type_of(const Trial *trial, TypeId type) {
  return type == trial->set->target->pointer_type ? trial->pointer_type : type;
}

int64_t at_width(const Trial *trial, int64_t number, unsigned type) {
  const uint32_t bits = trial->set->target->types.items[type].bits;
  const unsigned spare = bits && bits < 64 ? 64 - bits : 0;
  return (int64_t)((uint64_t)number << spare) >> spare;
}

static uint64_t mix_node(uint64_t state, const Node *node) {
  return mix(state, node ? node->id + 1 : 0);
}

static uint64_t digest(const Trial *trial, Symbol code, const DagfoldCall *call) {
  uint64_t state = mix_node(mix(trial->code_seed, code), call->value.node);
  state = mix(mix(mix(state, call->value.result), call->type), (uint64_t)call->immediate);
  return mix_node(mix_node(state, call->parent), call->root);
}

static bool run_code(const Trial *trial, Symbol code, const DagfoldCall *given) {
  DagfoldCall call = *given;
  for (call.hook = trial->hook_count; trial->hooks[call.hook - 1].code != code;)
    call.hook--;
  return trial->compiled_code[call.hook](&call);
}

bool code_is_missing(const Trial *trial, Symbol code) {
  return mix(mix(trial->code_seed, code), 7) % 16 < trial->missing_share &&
         !int_map_get(&trial->understood, code + 1);
}

bool predicate_answer(const Trial *trial, const NodePredicate *predicate, const DagfoldCall *call) {
  if (trial->compiled_code)
    return run_code(trial, predicate->code, call);
  uint64_t state = digest(trial, predicate->code, call);
  for (uint32_t i = 0; predicate->uses_operands && i < predicate->operand_names.count; i++)
    state = mix_node(state, call->operands[i].node);
  return state % 16 < trial->true_share;
}

bool complex_answer(const Trial *trial, const ComplexPattern *complex, const DagfoldCall *call) {
  if (trial->compiled_code)
    return run_code(trial, complex->function, call);
  const Node *const node = call->value.node;
  const Planted *const planted = node->planted;
  const bool is_planted = planted && planted->function == complex->function;
  uint64_t state = digest(trial, complex->function, call);
  const bool matches = state % 16 < trial->true_share;
  for (unsigned i = 0; i < complex->operand_count; i++) {
    state = mix(state, i);
    if (is_planted && i < planted->count)
      call->results[i] = planted->results[i];
    else if (i < node->operand_count && state % 2)
      call->results[i] = dagfold_use(node->operands[i]);
    else
      call->results[i] = dagfold_immediate((int64_t)(state >> 60), call->type);
  }
  return matches;
}

void transform_answer(const Trial *trial, Symbol code, const DagfoldCall *call) {
  if (trial->compiled_code) {
    run_code(trial, code, call);
    return;
  }
  const uint64_t state = digest(trial, code, call);
  if (state % 4 == 0 && call->value.node)
    call->results[0] = dagfold_leaf(call->value);
  else
    call->results[0].number = (int64_t)(state >> 40);
}
