// The text dump.
#include "text.h"

static DfgStep dump_variable(void *text, DfgVariable *variable) {
  dfg_put(text, "%s", variable->function ? "  local &" : "global @");
  dfg_put_name(text, variable->name);
  dfg_put(text, ": %zu bytes, align %zu\n", variable->size, variable->alignment);
  return DFG_CONTINUE;
}

static DfgStep dump_function(void *text, DfgFunction *function) {
  dfg_number_nodes(function);
  dfg_put(text, "%s @", function->first ? "function" : "declare");
  dfg_put_name(text, function->name);
  dfg_put(text, "\n");
  return DFG_CONTINUE;
}

static void dump_target(Text *text, const char *word, const DfgBlock *target) {
  if (!target)
    return;
  dfg_put(text, " %s ", word);
  dfg_put_block(text, target);
}

static DfgStep dump_block(void *text, DfgBlock *block) {
  dfg_put_block(text, block);
  dfg_put(text, ":");
  dump_target(text, "merge", block->merge_target);
  dump_target(text, "continue", block->continue_target);
  for (const DfgScope *scope = block->scope; scope; scope = scope->parent) {
    dfg_put(text, " %s ", scope == block->scope ? "at" : "in");
    dfg_put_scope(text, scope);
  }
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
