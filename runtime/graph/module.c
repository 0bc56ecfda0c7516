// Functions, variables and blocks, and the order of the nodes in a block.
#include "links.h"

static size_t named_size(size_t size, const char *name) { return size + strlen(name) + 1; }

// A zeroed object, with a copy of the name behind it.
static void *make_named(DfgSession *session, size_t size, const char *name, const char **copy) {
  if (!name)
    name = "";
  char *const memory = pool_allocate(&session->pool, named_size(size, name));
  if (!memory) {
    dfg_out_of_memory(session);
    return NULL;
  }
  *copy = memcpy(memory + size, name, strlen(name) + 1);
  return memset(memory, 0, size);
}

DfgFunction *dfg_add_function(DfgSession *session, const char *name) {
  DfgFunction *const function = make_named(session, sizeof *function, name, &name);
  if (!function)
    return NULL;
  function->session = session;
  function->name = name;
  DfgModule *const module = &session->module;
  *(module->last ? &module->last->next : &module->first) = function;
  module->last = function;
  return function;
}

static DfgVariable *add_variable(DfgSession *session, DfgVariables *list, DfgVariable model) {
  if (!model.alignment || model.alignment & (model.alignment - 1)) {
    dfg_fail(session, DFG_REFUSED, "the alignment %zu is not a power of two", model.alignment);
    return NULL;
  }
  if (model.size > SIZE_MAX / 2) {
    dfg_fail(session, DFG_REFUSED, "a variable of %zu bytes is too large", model.size);
    return NULL;
  }
  const size_t size = sizeof model + (model.data ? model.size : 0);
  DfgVariable *const variable = make_named(session, size, model.name, &model.name);
  if (!variable)
    return NULL;
  *variable = model;
  if (model.data)
    variable->data = memcpy(variable + 1, model.data, model.size);
  variable->previous = list->last;
  *(list->last ? &list->last->next : &list->first) = variable;
  list->last = variable;
  return variable;
}

DfgVariable *dfg_add_global(DfgSession *session, const char *name, size_t size, size_t alignment,
                            const void *data) {
  const DfgVariable model = {.name = name, .size = size, .alignment = alignment, .data = data};
  return add_variable(session, &session->module.variables, model);
}

DfgVariable *dfg_add_local(DfgFunction *function, const char *name, size_t size, size_t alignment) {
  const DfgVariable model = {
      .function = function, .name = name, .size = size, .alignment = alignment};
  return function ? add_variable(function->session, &function->variables, model) : NULL;
}

const DfgScope *dfg_add_scope(DfgSession *session, const DfgScope *parent, const char *file,
                              unsigned line) {
  DfgScope *const scope = make_named(session, sizeof *scope, file, &file);
  if (scope)
    *scope = (DfgScope){parent, file, line};
  return scope;
}

static void link_block(DfgBlock *block, DfgBlock *before) {
  DfgBlock **const back = before ? &before->previous : &block->function->last;
  block->next = before;
  block->previous = *back;
  *(*back ? &(*back)->next : &block->function->first) = block;
  *back = block;
}

static void unlink_block(const DfgBlock *block) {
  *(block->previous ? &block->previous->next : &block->function->first) = block->next;
  *(block->next ? &block->next->previous : &block->function->last) = block->previous;
}

DfgBlock *dfg_add_block(DfgFunction *function, const char *label) {
  DfgBlock *const block =
      function ? make_named(function->session, sizeof *block, label, &label) : NULL;
  if (!block)
    return NULL;
  block->function = function;
  block->label = label;
  link_block(block, NULL);
  return block;
}

static bool refuse(const DfgBlock *block, const char *reason) {
  return dfg_fail(block->function->session, DFG_REFUSED, "%s: block '%s' of '%s'", reason,
                  block->label, block->function->name);
}

bool dfg_move_block(DfgBlock *block, DfgBlock *before) {
  if (!block)
    return false;
  if (before && before->function != block->function)
    return refuse(block, "cannot move a block to another function");
  if (before != block) {
    unlink_block(block);
    link_block(block, before);
  }
  return true;
}

static void set_target(DfgBlock **place, DfgBlock *target) {
  if (*place)
    (*place)->references--;
  if (target)
    target->references++;
  *place = target;
}

void dfg_set_structure(DfgBlock *block, DfgBlock *merge_target, DfgBlock *continue_target) {
  if (!block)
    return;
  set_target(&block->merge_target, merge_target);
  set_target(&block->continue_target, continue_target);
}

bool dfg_destroy_block(DfgBlock *block) {
  if (!block)
    return false;
  if (block->first)
    return refuse(block, "cannot destroy a block that holds nodes");
  if (block->references >
      (size_t)(block->merge_target == block) + (block->continue_target == block))
    return refuse(block, "cannot destroy a block that is referred to");
  dfg_set_structure(block, NULL, NULL);
  unlink_block(block);
  pool_free(&block->function->session->pool, block, named_size(sizeof *block, block->label));
  return true;
}

static bool has_user_outside(const DfgFunction *function, const DfgOperand *use) {
  while (use && use->user->block && use->user->block->function == function)
    use = dfg_next_use(use);
  return use != NULL;
}

static bool is_used_outside(const DfgNode *node) {
  const DfgFunction *const function = node->block->function;
  for (unsigned i = 0; i < node->result_count; i++)
    if (has_user_outside(function, dfg_results(node)[i].uses))
      return true;
  return has_user_outside(function, node->order_uses[0]) ||
         has_user_outside(function, node->order_uses[1]);
}

static bool is_block_of(const DfgFunction *function, const DfgBlock *block) {
  return block && block->function == function;
}

static bool names_block_of(const DfgFunction *function, const DfgLiteral *literal) {
  return literal->kind == DFG_BLOCK && is_block_of(function, literal->as.block);
}

// How often the block and its nodes refer to blocks of the same function.
static size_t references_from(const DfgBlock *block) {
  const DfgFunction *const function = block->function;
  size_t count = (size_t)is_block_of(function, block->merge_target) +
                 is_block_of(function, block->continue_target);
  for (const DfgNode *node = block->first; node; node = node_after(node)) {
    count += !(node->flags & DFG_HAS_ACCESS) && names_block_of(function, &node->payload.literal);
    for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++)
      count += !input->node && names_block_of(function, &input->as.literal);
  }
  return count;
}

static bool is_self_contained(const DfgFunction *function) {
  size_t references = 0, own_references = 0;
  for (const DfgBlock *block = function->first; block; block = block->next) {
    references += block->references;
    own_references += references_from(block);
    for (const DfgNode *node = block->first; node; node = node_after(node))
      if (is_used_outside(node))
        return false;
  }
  return references == own_references;
}

bool dfg_clear_function(DfgFunction *function) {
  if (!function)
    return false;
  if (!is_self_contained(function))
    return dfg_fail(function->session, DFG_REFUSED,
                    "cannot clear '%s': something outside it uses its nodes or blocks",
                    function->name);
  for (DfgBlock *block = function->first; block; block = block->next) {
    dfg_set_structure(block, NULL, NULL);
    for (DfgNode *node = block->first; node; node = node_after(node))
      clear_inputs(node);
  }
  for (DfgBlock *block = function->first; block; block = block->next)
    while (block->last)
      dfg_free_node(function->session, block->last);
  while (function->last)
    dfg_destroy_block(function->last);
  return true;
}

bool dfg_insert(DfgBlock *block, DfgNode *before, DfgNode *node) {
  if (!block)
    return false;
  if (!node)
    return refuse(block, "cannot insert a null node");
  if (before && before->block != block)
    return refuse(block, "cannot insert before a node that is not in the block");
  if (before != node) {
    const uint16_t turn = node->block == block ? node->turn : 0;
    // Whatever its own chain is, those of the nodes after it may pass it by.
    if (node->block != block && node->flags & DFG_CHAINED)
      node->flags |= DFG_STALE_CHAIN;
    dfg_remove(node);
    link_node(block, before, node);
    node->turn = turn;
  }
  return true;
}

void dfg_remove(DfgNode *node) {
  if (!node || !node->block)
    return;
  unlink_node(node);
  node->turn = 0;
}

bool dfg_is_terminated(const DfgBlock *block) {
  return block->last && block->last->flags & DFG_TERMINATES;
}

DfgNode *dfg_first_exit(const DfgBlock *block) {
  DfgNode *first = NULL;
  for (DfgNode *node = block->last; node && dfg_is_exit(node); node = node->previous)
    first = node;
  return first;
}

DfgNode *dfg_place_after_headers(DfgBlock *block) {
  DfgNode *last = block->last_header && is_header(block->last_header) ? block->last_header : NULL;
  DfgNode *next = last ? last->next : block->first;
  for (; next && is_header(next); next = next->next)
    last = next;
  block->last_header = last;
  return next;
}

DfgSuccessors dfg_successors(const DfgBlock *block) {
  return (DfgSuccessors){dfg_first_exit(block), 0};
}

static DfgBlock *block_named_by(const DfgOperand *operand) {
  if (operand->node && !(operand->node->flags & DFG_EMBEDDED))
    return NULL;
  const DfgLiteral *const literal =
      operand->node ? &operand->node->payload.literal : &operand->as.literal;
  return literal->kind == DFG_BLOCK ? literal->as.block : NULL;
}

DfgBlock *dfg_next_successor(DfgSuccessors *successors) {
  for (; successors->exit; *successors = (DfgSuccessors){successors->exit->next, 0})
    while (successors->operand < successors->exit->operand_count) {
      DfgBlock *const block = block_named_by(&successors->exit->operands[successors->operand++]);
      if (block)
        return block;
    }
  return NULL;
}

uint32_t dfg_number_nodes(DfgFunction *function) {
  uint32_t blocks = 0, nodes = 0;
  for (DfgBlock *block = function->first; block; block = block->next) {
    block->index = blocks++;
    for (DfgNode *node = block->first; node; node = node_after(node))
      node->index = nodes++;
  }
  return nodes;
}
