#include "records/values/provenance/trace.h"

#include "records/values/init.h"

#include <assert.h>

typedef struct Label {
  Symbol name;
  Range range;
} Label;

// No Symbol has this bit.
#define IS_LABEL ((DagLabel)1 << 31)

DagLabel make_label(Records *records, Symbol name, Range range) {
  if (!records->trace)
    return name;
  const Label label = {name, range};
  return IS_LABEL | symbol_intern(&records->trace->labels, (const char *)&label, sizeof label);
}

static Label open_label(const Records *records, DagLabel word) {
  assert(!records->trace == !(word & IS_LABEL));
  Label label = {word};
  if (records->trace)
    memcpy(&label, symbol_text(&records->trace->labels, word & ~IS_LABEL), sizeof label);
  return label;
}

Symbol label_name(const Records *records, DagLabel label) {
  return open_label(records, label).name;
}

Range label_range(const Records *records, DagLabel label) {
  return open_label(records, label).range;
}

static NodeKey key_of(const Records *records, Init value) {
  const InitNode *const node = node_of(records, value);
  return (NodeKey){node->form, node->type,  node->words,
                   node->size, node->delay, free_vars_of(records, value)};
}

Init with_location(Records *records, Init value, Location at) {
  assert(is_unresolved(value));
  if (!records->trace)
    return value;
  Init copy = int_map_get(&records->trace->copies, key_pair(value, at));
  if (!copy) {
    const NodeKey key = key_of(records, value);
    copy = node_create(records, &key);
    unresolved_of(records, copy)->location = at;
    int_map_put(&records->trace->copies, key_pair(value, at), copy);
  }
  return copy;
}

Init without_trace(Records *records, Init value) {
  if (!records->trace || !is_node(value))
    return value;
  Init original = int_map_get(&records->trace->originals, value);
  if (original)
    return original;
  NodeKey key = key_of(records, value);
  const uint32_t operands = operand_count(key.form, key.size);
  const uint32_t base = stack_height(records);
  for (uint32_t i = 0; i < key.size; i++)
    stack_push(records, i < operands           ? without_trace(records, key.words[i])
                        : key.form == INIT_DAG ? label_name(records, key.words[i])
                                               : key.words[i]);
  key.words = stack_pop_to(records, base);
  original = node_intern(records, &key);
  int_map_put(&records->trace->originals, value, original);
  return original;
}

void trace_destroy(Trace *trace) {
  if (!trace)
    return;
  symbols_free(&trace->labels);
  int_map_free(&trace->copies);
  int_map_free(&trace->originals);
  free(trace);
}
