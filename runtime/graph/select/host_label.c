// The word for each node that the cheapest cover needs. A node has no room for one, since most
// selectors do not ask. An operation that is asked about gets a place in an array instead, and
// keeps the index where an instruction has its number.
#include "select.h"

static bool make_room(DfgSession *session, Selection *selection) {
  const size_t capacity = 2 * selection->label_capacity + 256;
  uint64_t *const labels = dfg_resize_scratch(session, selection->labels, capacity, sizeof *labels);
  if (labels) {
    selection->labels = labels;
    selection->label_capacity = capacity;
  }
  return labels;
}

uint64_t *dfg_host_label(DfgSession *session, DfgNode *node) {
  Selection *const selection = selection_of(session);
  const bool is_here = node->kind == DFG_OPERATION && node->block == selection->root->block;
  if (is_here && !node->instruction &&
      (selection->label_count < selection->label_capacity || make_room(session, selection))) {
    selection->labels[selection->label_count++] = 0;
    node->instruction = selection->label_count;
  }
  if (is_here && node->instruction)
    return &selection->labels[node->instruction - 1];
  selection->no_cost = 1; // no pattern here can fold it, so it makes no difference
  return &selection->no_cost;
}

void dfg_drop_labels(DfgSession *session, const Selection *selection, const DfgBlock *block) {
  for (DfgNode *node = block->first; node; node = node->next)
    if (node->kind == DFG_OPERATION)
      node->instruction = 0;
  dfg_free_scratch(session, selection->labels);
}
