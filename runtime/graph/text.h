// The notation for nodes that dumps and error messages share.
#ifndef DAGFOLD_RUNTIME_GRAPH_TEXT_H
#define DAGFOLD_RUNTIME_GRAPH_TEXT_H

#include "internal.h"

// Text goes to a file, or without one into a buffer, where it is cut short if it must be.
typedef struct Text {
  const DagfoldTarget *target;
  FILE *file;
  char *buffer;
  size_t room;
} Text;

void dfg_put(Text *text, const char *format, ...) DFG_PRINTF(2, 3);
void dfg_put_value(Text *text, DfgValue value);
// As in "%3:i32 = add %1, %2". The nodes must have been numbered.
void dfg_put_node(Text *text, const DfgNode *node);
// Flushes the session's output, and reports if any of it was lost.
bool dfg_finish_output(DfgSession *session);

#endif
