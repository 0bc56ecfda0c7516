// The verifier's checks of links, nodes and blocks. Those that need the flow graph follow them.
#include "../description.h"
#include "verify.h"

typedef struct Verifier {
  DfgSession *session;
  const DagfoldTarget *target;
  const DfgFunction *function;
  size_t inputs, uses; // of values within the function, counted from each end
} Verifier;

// Each check returns what is wrong, or null.

static inline const char *check_literal(const Verifier *verifier, const DfgLiteral *literal) {
  const int64_t number = literal->kind <= DFG_TYPE ? literal->as.number : 0;
  const DagfoldTarget *const target = verifier->target;
  if ((literal->kind == DFG_REGISTER && (number < 0 || number >= target->register_limit)) ||
      (literal->kind == DFG_TYPE && (number < 1 || number >= target->type_limit)) ||
      (literal->kind == DFG_CONDITION &&
       (number < 1 || number >= target->names[DAGFOLD_CONDITIONS].limit)))
    return "a literal is a register, type or condition that the target lacks";
  if (literal->kind == DFG_BLOCK &&
      (!literal->as.block || literal->as.block->function != verifier->function))
    return "a literal names a block that is not in the function";
  if (literal->kind == DFG_VARIABLE &&
      (!literal->as.variable ||
       (literal->as.variable->function && literal->as.variable->function != verifier->function)))
    return "a literal names a variable that is neither global nor the function's";
  if (literal->kind == DFG_FUNCTION &&
      (!literal->as.function || literal->as.function->session != verifier->session))
    return "a literal names a function that is not in the module";
  return literal->kind > DFG_FUNCTION ? "a literal is of no known kind" : NULL;
}

static const char *check_shape(const Verifier *verifier, const DfgNode *node) {
  const bool is_inline = (const void *)dfg_inputs(node) == dfg_results(node) + node->result_count;
  if (node->operand_count > node->operand_capacity || !(is_inline || node->flags & DFG_GROWABLE))
    return "the operands are not stored as the node says";
  if (node->mark)
    return "a pass has left its mark";
  if (node->flags & DFG_ONLY_READS && !(node->flags & DFG_CHAINED))
    return "a node that reads has no chain";
  if (node->flags & DFG_EMBEDDED && (node->operand_count || node->flags != DFG_EMBEDDED))
    return "an embedded node is not a plain leaf";
  for (unsigned i = 0; i < node->result_count; i++)
    if (dfg_results(node)[i].type >= verifier->target->type_limit ||
        dfg_results(node)[i].reg >= verifier->target->register_limit)
      return "a result has a type or register that the target lacks";
  if (!(node->flags & DFG_HAS_ACCESS))
    return check_literal(verifier, &node->payload.literal);
  const DfgAccess *const access = &node->payload.access;
  return access->type >= verifier->target->type_limit ||
                 access->extension > DAGFOLD_ZERO_EXTENSION ||
                 access->ordering > DAGFOLD_SEQUENTIALLY_CONSISTENT
             ? "the access has an unknown type, extension or ordering"
             : NULL;
}

static const char *check_value_input(Verifier *verifier, const DfgOperand *input) {
  const DfgNode *const source = input->node, *const user = input->user;
  if (!source->block || source->block->function != verifier->function)
    return "an input is a node that is not in the function";
  if (!dfg_has_result(source, input->result))
    return "an input is a result that its node does not have";
  if (*input->as.use.link != input)
    return "an input is not in its list of uses";
  if (input->result >= DAGFOLD_CHAIN && source->block != user->block)
    return "a chain or glue comes from another block";
  if (source->block == user->block && user->kind != DFG_PHI && source->index >= user->index)
    return "an input does not come before its user";
  verifier->inputs++;
  return NULL;
}

static const char *check_role(const DfgNode *node, const DfgOperand *input) {
  const bool is_empty = !input->node && input->as.literal.kind == DFG_NOTHING;
  if (input == dfg_glue(node))
    return is_empty || (input->node && input->result == DAGFOLD_GLUE) ? NULL
                                                                      : "the glue is not glue";
  if (input == dfg_chain(node) || node->kind == DFG_TOKEN_FACTOR)
    return (is_empty && input == dfg_chain(node)) || (input->node && input->result == DAGFOLD_CHAIN)
               ? NULL
               : "an input that must be a chain is not one";
  if (is_empty)
    return "an operand is empty";
  if (input->node && input->result >= DAGFOLD_CHAIN)
    return "an operand is a chain or glue";
  return node->kind == DFG_OPERATION && !input->node ? "an operation's operand is a literal" : NULL;
}

static const char *check_inputs(Verifier *verifier, const DfgNode *node) {
  for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++) {
    if (input->user != node)
      return "an input names another node as its user";
    if (input->fixed_register >= verifier->target->register_limit)
      return "an operand is fixed to a register that the target lacks";
    const char *fault = check_role(node, input);
    if (!fault)
      fault = input->node ? check_value_input(verifier, input)
                          : check_literal(verifier, &input->as.literal);
    if (fault)
      return fault;
  }
  return NULL;
}

static DFG_INLINE bool has_sound_uses(Verifier *verifier, const DfgNode *node, unsigned result) {
  DfgOperand *const *link = dfg_uses(dfg_value((DfgNode *)node, result));
  for (const DfgOperand *use; (use = *link); link = &use->as.use.next) {
    if (use->node != node || use->result != result || use->as.use.link != link ||
        use < dfg_inputs(use->user) || use >= dfg_inputs_end(use->user))
      return false;
    verifier->uses += use->user->block && use->user->block->function == verifier->function;
  }
  return true;
}

static const char *check_uses(Verifier *verifier, const DfgNode *node) {
  bool is_sound =
      has_sound_uses(verifier, node, DAGFOLD_CHAIN) && has_sound_uses(verifier, node, DAGFOLD_GLUE);
  for (unsigned i = 0; is_sound && i < node->result_count; i++)
    is_sound = has_sound_uses(verifier, node, i);
  if (!is_sound)
    return "a list of uses is damaged";
  return node->order_uses[1] && dfg_next_use(node->order_uses[1]) ? "glue has several users" : NULL;
}

static const char *check_operation(const DagfoldTarget *target, const DfgNode *node) {
  if (node->opcode <= DAGFOLD_TOKEN_FACTOR || node->opcode >= target->names[DAGFOLD_OPCODES].limit)
    return "the target has no such opcode";
  const char *const fault = profile_fault(target, node);
  return fault ? fault : effects_fault(target, node);
}

static const char *check_instruction(const Verifier *verifier, const DfgNode *node) {
  if (!dagfold_has_instruction(verifier->target, node->instruction) || node->opcode)
    return "the target has no such instruction";
  const DagfoldInstruction described = dagfold_instruction(verifier->target, node->instruction);
  const unsigned inputs = described.operand_count - described.output_count;
  uint32_t given = 0;
  for (uint32_t i = 0; i < node->operand_count; i++)
    given += !node->operands[i].fixed_register;
  if (given < inputs || node->result_count < described.output_count)
    return "the instruction has fewer operands or results than its description";
  return NULL;
}

static const char *check_phi(const DfgNode *node) {
  if (node->result_count != 1 || node->operand_count % 2)
    return "a phi needs one result, and operands in pairs";
  for (const DfgOperand *pair = node->operands; pair < dfg_inputs_end(node); pair += 2) {
    if (!pair[0].node || pair[1].node || pair[1].as.literal.kind != DFG_BLOCK)
      return "a phi's pair is not a value and a block";
    if (dfg_results(pair[0].node)[pair[0].result].type != dfg_results(node)[0].type)
      return "a phi's value has another type than the phi";
  }
  return NULL;
}

static const char *check_kind(const Verifier *verifier, const DfgNode *node) {
  switch (node->kind) {
  case DFG_OPERATION:
    return check_operation(verifier->target, node);
  case DFG_INSTRUCTION:
    return check_instruction(verifier, node);
  case DFG_TOKEN_FACTOR:
    return node->result_count ? "a token factor has a result" : NULL;
  case DFG_PHI:
    return check_phi(node);
  case DFG_ARGUMENT:
    return node->block->previous || node->operand_count
               ? "an argument is not a leaf of the entry block"
               : NULL;
  default:
    return "the node is of no known kind";
  }
}

static const char *check_position(const DfgNode *node) {
  const DfgNode *const previous = node->previous;
  if (previous && is_header(node) && !is_header(previous))
    return "a phi or an argument follows another kind of node";
  if (previous && previous->flags & DFG_TERMINATES)
    return "a node follows the terminator";
  if (previous && dfg_is_exit(previous) && !dfg_is_exit(node))
    return "a node that is not an exit follows a branch";
  return !node->next && !(node->flags & DFG_TERMINATES) ? "the block ends without a terminator"
                                                        : NULL;
}

static bool verify_node(Verifier *verifier, const DfgNode *node) {
  const char *fault = check_shape(verifier, node);
  fault = fault ? fault : check_inputs(verifier, node);
  fault = fault ? fault : check_uses(verifier, node);
  fault = fault ? fault : check_kind(verifier, node);
  fault = fault ? fault : check_position(node);
  return !fault || dfg_fail_at(verifier->session, DFG_INVALID, node, "%s", fault);
}

// Numbers its nodes on the way.
static const char *check_block(const DfgFunction *function, const DfgBlock *block,
                               uint32_t *count) {
  if (block->function != function ||
      (block->next ? block->next->previous : function->last) != block ||
      (block == function->first && block->previous))
    return "the list of blocks is damaged";
  const DfgNode *previous = NULL;
  for (DfgNode *node = block->first; node; previous = node, node = node_after(node)) {
    if (node->block != block || node->previous != previous)
      return "the list of nodes is damaged";
    node->index = (*count)++;
  }
  if (block->last != previous)
    return "the list of nodes is damaged";
  if ((block->merge_target && block->merge_target->function != function) ||
      (block->continue_target && block->continue_target->function != function))
    return "a merge or continue target is not in the function";
  if (block->continue_target && !block->merge_target)
    return "a loop has a continue target but no merge target";
  return block->first ? NULL : "the block is empty, so it has no terminator";
}

static bool verify_structure(DfgFunction *function) {
  Verifier verifier = {function->session, function->session->options.target, function, 0, 0};
  uint32_t count = 0;
  for (const DfgBlock *block = function->first; block; block = block->next) {
    const char *const fault = check_block(function, block, &count);
    if (fault)
      return dfg_fail(verifier.session, DFG_INVALID, "%s: block %s of %s", fault, block->label,
                      function->name);
  }
  for (const DfgBlock *block = function->first; block; block = block->next)
    for (const DfgNode *node = block->first; node; node = node_after(node))
      if (!verify_node(&verifier, node))
        return false;
  if (verifier.inputs != verifier.uses)
    return dfg_fail(verifier.session, DFG_INVALID, "the lists of uses in %s miss an input",
                    function->name);
  return dfg_verify_flow(function);
}

static bool verify_module(DfgSession *session, bool is_final) {
  for (DfgFunction *function = session->module.first; function; function = function->next)
    if (function->first && !(verify_structure(function) && dfg_verify_order(function, is_final)))
      return false;
  return true;
}

bool dfg_verify(DfgSession *session) { return verify_module(session, true); }

bool dfg_verify_unscheduled(DfgSession *session) { return verify_module(session, false); }
