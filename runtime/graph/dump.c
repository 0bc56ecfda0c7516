// The text dump.
#include "text.h"
#include <inttypes.h>

static DfgStep dump_variable(void *text, DfgVariable *variable) {
  dfg_put(text, "%s%s: %zu bytes, align %zu\n", variable->function ? "  local &" : "global @",
          variable->name, variable->size, variable->alignment);
  return DFG_CONTINUE;
}

static DfgStep dump_function(void *text, DfgFunction *function) {
  dfg_number_nodes(function);
  dfg_put(text, "%s @%s\n", function->first ? "function" : "declare", function->name);
  return DFG_CONTINUE;
}

static void dump_target(Text *text, const char *word, const DfgBlock *target) {
  if (target)
    dfg_put(text, " %s %s.%" PRIu32, word, target->label, target->index);
}

static DfgStep dump_block(void *text, DfgBlock *block) {
  dfg_put(text, "%s.%" PRIu32 ":", block->label, block->index);
  dump_target(text, "merge", block->merge_target);
  dump_target(text, "continue", block->continue_target);
  for (const DfgScope *scope = block->scope; scope; scope = scope->parent)
    dfg_put(text, " %s %s:%u", scope == block->scope ? "at" : "in", scope->file, scope->line);
  dfg_put(text, "\n");
  return DFG_CONTINUE;
}

static DfgStep dump_node(void *text, DfgNode *node) {
  dfg_put(text, "  ");
  dfg_put_node(text, node);
  dfg_put(text, "\n");
  return DFG_CONTINUE;
}

bool dfg_dump(DfgSession *session) {
  static const DfgVisitor visitor = {.begin_function = dump_function,
                                     .variable = dump_variable,
                                     .begin_block = dump_block,
                                     .node = dump_node};
  Text text = {.target = session->options.target, .file = output_of(session)};
  for (DfgVariable *global = session->module.variables.first; global; global = global->next)
    dump_variable(&text, global);
  for (DfgFunction *function = session->module.first; function; function = function->next)
    dfg_visit(function, DFG_FORWARD, &visitor, &text);
  return dfg_finish_output(session);
}
