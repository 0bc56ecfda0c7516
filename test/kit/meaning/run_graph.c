// Interprets a graph that the verifier has accepted: operations, instructions or both. It reads the
// edges and the payloads, but none of what the library says about a node's effects.
#include "microcode.h"
#include "program.h"
#include <stdlib.h>

typedef struct NodeState {
  Bits results[MOST_OUTPUTS + 1];
  unsigned flags; // that its glue carries
  unsigned visit; // of a block, in which it last ran
} NodeState;

typedef struct Run {
  const Machine *machine;
  Order order;
  Trace *trace;
  Census *census;
  Random random;
  NodeState *states; // by index
  const DfgNode **waiting;
  unsigned visit;
  unsigned flags, flags_age; // the register, and how many instructions have left it alone
  const DfgBlock *next;      // where the last exit led
} Run;

static Type result_type(const Run *run, const DfgNode *node, unsigned result) {
  return type_from_number(run->machine, dfg_results(node)[result].type);
}

static Bits value_of(const Run *run, const DfgOperand *operand) {
  if (operand->node)
    return run->states[operand->node->index].results[operand->result];
  // The only registers that patterns name here read as zero.
  return operand->as.literal.kind == DFG_REGISTER ? 0 : (Bits)operand->as.literal.as.number;
}

static const DfgBlock *block_named_by(const DfgOperand *operand) {
  const DfgNode *const leaf = operand->node;
  if (leaf && (leaf->kind != DFG_OPERATION || leaf->flags & DFG_HAS_ACCESS))
    return NULL;
  const DfgLiteral *const literal = leaf ? &leaf->payload.literal : &operand->as.literal;
  return literal->kind == DFG_BLOCK ? literal->as.block : NULL;
}

// Sorts the node's operands into inputs, a target and flags. Returns whether it found flags.
static bool gather(Run *run, const DfgNode *node, bool ends_with_flags, Action *action) {
  const DfgNode *const glue = dfg_glue(node) ? dfg_glue(node)->node : NULL;
  bool has_flags = glue != NULL;
  if (glue)
    action->flags = run->states[glue->index].flags;
  if (glue && run->order == SCHEDULED && glue != node->previous)
    note_fault(run->trace, "%%%u does not follow what it is glued to", node->index);
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++) {
    if (block_named_by(operand)) {
      run->next = block_named_by(operand);
    } else if (operand->fixed_register == run->machine->flags_register ||
               (ends_with_flags && operand + 1 == dfg_inputs_end(node))) {
      action->flags = (unsigned)value_of(run, operand);
      has_flags = true;
    } else if (action->input_count < MOST_INPUTS) {
      action->inputs[action->input_count++] = value_of(run, operand);
    }
  }
  if (node->flags & DFG_HAS_ACCESS)
    action->access = node->payload.access;
  return has_flags;
}

// Results beyond the outputs are the flags.
static void set_results(Run *run, const DfgNode *node, const Action *action, unsigned outputs) {
  NodeState *const state = &run->states[node->index];
  state->flags = action->flags;
  for (unsigned i = 0; i < node->result_count && i <= MOST_OUTPUTS; i++)
    state->results[i] =
        i < outputs ? truncated(action->outputs[i], result_type(run, node, i)) : action->flags;
}

// The type at which an operation works.
static Type type_of_operation(const Run *run, const DfgNode *node, Op op) {
  if (has_trait(op, ACCESSES) && node->flags & DFG_HAS_ACCESS)
    return type_from_number(run->machine, node->payload.access.type);
  const DfgOperand *const first = node->operands;
  return node->operand_count ? result_type(run, first->node, first->result) : I64;
}

static bool run_operation(Run *run, const DfgNode *node) {
  const NodeName *const known = run->machine->nodes[node->opcode];
  if (!known) // a label, which its user reads for itself
    return false;
  Action action = {known->op};
  const bool reads_flags = has_trait(action.op, READS_FLAGS);
  if (!gather(run, node, reads_flags && !known->is_glued, &action) && reads_flags)
    return note_fault(run->trace, "%%%u has lost its glue", node->index);
  action.type = type_of_operation(run, node, action.op);
  if (action.access.extension == DAGFOLD_SIGN_EXTENSION)
    action.op = LOAD_SIGNED;
  if (action.op == CONSTANT || action.op == REAL)
    action.outputs[0] = (Bits)node->payload.literal.as.number;
  else
    perform(run->trace, &action);
  set_results(run, node, &action, op_info[action.op].outputs);
  return action.leaves;
}

static bool run_instruction(Run *run, const DfgNode *node) {
  const Microcode *const code = &run->machine->microcode[node->instruction];
  Action action = {0};
  if (!code->words)
    return note_fault(run->trace, "the test has no meaning for %s",
                      dagfold_instruction(run->machine->target, node->instruction).name);
  if (!gather(run, node, false, &action) && code->traits & READS_FLAGS)
    return note_fault(run->trace, "%%%u reads flags that it is not given", node->index);
  const unsigned accesses = count_accesses(code, &action);
  if (!accesses != !(node->flags & DFG_HAS_ACCESS))
    return note_fault(run->trace, "%%%u %s", node->index,
                      accesses ? "does not carry its access" : "carries another's access");
  if (run->order >= PHYSICAL) {
    if (code->traits & READS_FLAGS && action.flags != run->flags)
      return note_fault(run->trace, "the flags that %%%u needs have been overwritten", node->index);
    action.flags = run->flags;
    run->census->instructions[node->instruction]++;
    run->census->sights[FLAGS_KEPT_LIVE] += code->traits & READS_FLAGS && run->flags_age;
  }
  set_results(run, node, &action, run_microcode(code, run->trace, &action));
  run->flags = action.flags;
  run->flags_age = code->traits & WRITES_FLAGS ? 0 : run->flags_age + 1;
  return action.leaves;
}

// Runs what the node waits for in its block, and then the node. Returns whether it leaves.
static bool run_node(Run *run, const DfgNode *node) {
  NodeState *const state = &run->states[node->index];
  if (state->visit == run->visit || node->kind == DFG_PHI)
    return false;
  state->visit = run->visit;
  for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++)
    if (run->order == SHUFFLED && input->node && input->node->block == node->block)
      run_node(run, input->node);
  if (node->kind == DFG_ARGUMENT)
    state->results[0] = truncated(argument_value(run->trace, node->payload.literal.as.number),
                                  result_type(run, node, 0));
  if (node->kind == DFG_OPERATION)
    return run_operation(run, node);
  return node->kind == DFG_INSTRUCTION && run_instruction(run, node);
}

// Runs the nodes from this one up to the next exit, in a random order. Returns that exit.
static const DfgNode *run_shuffled(Run *run, const DfgNode *node) {
  unsigned count = 0;
  for (; !dfg_is_exit(node); node = node->next)
    run->waiting[count++] = node;
  while (count) {
    const DfgNode **const picked = &run->waiting[below(&run->random, count)];
    run_node(run, *picked);
    *picked = run->waiting[--count];
  }
  return node;
}

static void run_phis(Run *run, const DfgBlock *block, const DfgBlock *from) {
  for (const DfgNode *phi = block->first; phi->kind == DFG_PHI; phi = phi->next)
    for (const DfgOperand *pair = phi->operands; pair < dfg_inputs_end(phi); pair += 2)
      if (block_named_by(pair + 1) == from)
        run->states[phi->index].results[1] = value_of(run, pair);
  for (const DfgNode *phi = block->first; phi->kind == DFG_PHI; phi = phi->next)
    run->states[phi->index].results[0] = run->states[phi->index].results[1];
}

// Returns the next block, or null after a return or a fault.
static const DfgBlock *run_block(Run *run, const DfgBlock *block) {
  run->visit++;
  for (const DfgNode *node = block->first; node && !run->trace->fault[0]; node = node->next) {
    if (run->order == SHUFFLED)
      node = run_shuffled(run, node);
    run->next = NULL;
    if (run_node(run, node))
      return run->next;
  }
  note_fault(run->trace, "control runs off the end of a block");
  return NULL;
}

// Blocks that the library has added are not the program's, and leave no mark in the trace.
static bool enter(const Graph *graph, const DfgBlock *block, Trace *trace, unsigned *visits) {
  for (unsigned i = 0; i < MOST_BLOCKS; i++)
    if (graph->blocks[i] == block)
      return enter_block(trace, i, visits);
  return true;
}

void run_graph(const Graph *graph, const Machine *machine, Order order, Trace *trace,
               Census *census) {
  const uint32_t count = dfg_number_nodes(graph->function);
  Run run = {machine, order, trace, census, {trace->seed}};
  run.states = allocate(count, sizeof *run.states);
  run.waiting = allocate(count, sizeof *run.waiting);
  const DfgBlock *block = graph->function->first, *from = NULL;
  for (unsigned visits = 0; block && enter(graph, block, trace, &visits);) {
    run_phis(&run, block, from);
    from = block;
    block = run_block(&run, block);
  }
  free(run.states);
  free(run.waiting);
}
