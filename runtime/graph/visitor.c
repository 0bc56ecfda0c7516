// The walk over a function's variables, blocks and nodes.
#include "internal.h"

typedef struct Walk {
  const DfgVisitor *visitor;
  void *context;
  bool is_forward;
} Walk;

#define CALL(walk, callback, subject)                                                              \
  ((walk)->visitor->callback ? (walk)->visitor->callback((walk)->context, subject) : DFG_CONTINUE)
#define START(walk, list) ((walk)->is_forward ? (list)->first : (list)->last)
#define AFTER(walk, item) ((walk)->is_forward ? (item)->next : (item)->previous)

static bool visit_variables(const Walk *walk, const DfgFunction *function) {
  for (DfgVariable *variable = START(walk, &function->variables), *next; variable;
       variable = next) {
    next = AFTER(walk, variable);
    if (CALL(walk, variable, variable) == DFG_STOP)
      return false;
  }
  return true;
}

static bool visit_nodes(const Walk *walk, const DfgBlock *block) {
  for (DfgNode *node = START(walk, block), *next; node; node = next) {
    next = walk->is_forward ? node_after(node) : node->previous;
    if (CALL(walk, node, node) == DFG_STOP)
      return false;
  }
  return true;
}

static bool visit_blocks(const Walk *walk, const DfgFunction *function) {
  for (DfgBlock *block = START(walk, function), *next; block; block = next) {
    next = AFTER(walk, block);
    const DfgStep step = CALL(walk, begin_block, block);
    if (step == DFG_STOP || (step == DFG_CONTINUE && !visit_nodes(walk, block)) ||
        CALL(walk, end_block, block) == DFG_STOP)
      return false;
  }
  return true;
}

static bool visit_body(const Walk *walk, const DfgFunction *function) {
  if (walk->is_forward)
    return visit_variables(walk, function) && visit_blocks(walk, function);
  return visit_blocks(walk, function) && visit_variables(walk, function);
}

bool dfg_visit(DfgFunction *function, DfgDirection direction, const DfgVisitor *visitor,
               void *context) {
  const Walk walk = {visitor, context, direction == DFG_FORWARD};
  const DfgStep step = CALL(&walk, begin_function, function);
  if (step == DFG_STOP || (step == DFG_CONTINUE && !visit_body(&walk, function)))
    return false;
  return CALL(&walk, end_function, function) != DFG_STOP;
}

bool dfg_visit_module(DfgSession *session, DfgDirection direction, const DfgVisitor *visitor,
                      void *context) {
  for (DfgFunction *function = session->module.first; function; function = function->next)
    if (function->first && !dfg_visit(function, direction, visitor, context))
      return false;
  return true;
}
