// Carries out an allocation. Afterwards every operand is a literal, and no phi or argument is left.
#include "allocation.h"
#include <stdlib.h>

enum { STACK_ALIGNMENT = 16, LARGEST_FRAME = 1 << 30 };

typedef struct Move {
  Location to, from;
} Move;

typedef struct Rewriter {
  Allocation *allocation;
  const Machine *machine;
  DfgSession *session;
  int64_t frame_size;
  DfgNode *before; // where new instructions go
  Move *moves;     // waiting to be made, all as if at once
  size_t move_count;
} Rewriter;

static Location location_of(const Rewriter *rewriter, const DfgNode *node) {
  return rewriter->allocation->intervals[node->index].location;
}

// A register, or a slot's offset.
static DfgLiteral literal_for(Location location) {
  return location > 0 ? dfg_literal(DFG_REGISTER, location)
                      : dfg_literal(DFG_INTEGER, (int64_t)(-1 - location) * WORD);
}

static void emit(const Rewriter *rewriter, unsigned instruction, Location result,
                 const DfgLiteral *operands, unsigned count) {
  const unsigned type = rewriter->machine->allocatable->types[0];
  const DfgShape shape = {DFG_INSTRUCTION, instruction, 0, count, result != 0, &type};
  DfgNode *const node = dfg_create(rewriter->session, &shape);
  if (!dfg_insert(rewriter->before->block, rewriter->before, node))
    return;
  if (result)
    dfg_results(node)[0].reg = (uint16_t)result;
  for (unsigned i = 0; i < count; i++)
    dfg_set_literal(&node->operands[i], operands[i]);
}

static void emit_move(const Rewriter *rewriter, Location to, Location from) {
  const Machine *const machine = rewriter->machine;
  const DfgLiteral operands[] = {literal_for(from), literal_for(to)};
  if (to == from)
    return;
  if (to > 0) {
    emit(rewriter, from > 0 ? machine->move : machine->reload, to, operands, 1);
  } else if (from > 0) {
    emit(rewriter, machine->spill, 0, operands, 2);
  } else {
    emit_move(rewriter, machine->scratch->registers[0], from);
    emit_move(rewriter, to, machine->scratch->registers[0]);
  }
}

static void plan_move(Rewriter *rewriter, Location to, Location from) {
  if (to != from)
    rewriter->moves[rewriter->move_count++] = (Move){to, from};
}

static bool is_still_read(const Rewriter *rewriter, Location location) {
  for (size_t i = 0; i < rewriter->move_count; i++)
    if (rewriter->moves[i].from == location)
      return true;
  return false;
}

// Makes the planned moves in an order that loses no value. A scratch register breaks each cycle.
static void emit_planned_moves(Rewriter *rewriter) {
  Move *const moves = rewriter->moves;
  while (rewriter->move_count) {
    size_t ready = 0;
    while (ready < rewriter->move_count && is_still_read(rewriter, moves[ready].to))
      ready++;
    if (ready == rewriter->move_count) {
      const Location spare = rewriter->machine->scratch->registers[2];
      emit_move(rewriter, spare, moves[0].from);
      moves[0].from = spare;
      continue;
    }
    emit_move(rewriter, moves[ready].to, moves[ready].from);
    moves[ready] = moves[--rewriter->move_count];
  }
}

static void plan_phi_moves(Rewriter *rewriter, const DfgBlock *from) {
  DfgSuccessors all = dfg_successors(from);
  for (const DfgBlock *to; (to = dfg_next_successor(&all));)
    for (const DfgNode *phi = to->first; phi->kind == DFG_PHI; phi = phi->next)
      for (const DfgOperand *pair = phi->operands; pair < dfg_inputs_end(phi); pair += 2)
        if (pair[1].as.literal.as.block == from)
          plan_move(rewriter, location_of(rewriter, phi), location_of(rewriter, pair[0].node));
}

// Saved registers take the slots above the allocator's.
static void save_or_restore(const Rewriter *rewriter, bool is_saving) {
  Location slot = -rewriter->allocation->slot_count;
  for (const uint16_t *reg = rewriter->machine->callee_saved->registers; *reg; reg++) {
    if (!(rewriter->allocation->written & rewriter->machine->bits[*reg]))
      continue;
    slot--;
    emit_move(rewriter, is_saving ? slot : *reg, is_saving ? *reg : slot);
  }
}

static void adjust_stack(const Rewriter *rewriter, unsigned instruction) {
  const DfgLiteral size = dfg_literal(DFG_INTEGER, rewriter->frame_size);
  if (rewriter->frame_size)
    emit(rewriter, instruction, 0, &size, 1);
}

// Assigns each input a register, and plans the move that brings its value there.
static void place_inputs(Rewriter *rewriter, DfgNode *node, const DagfoldInstruction *instruction,
                         const uint16_t *scratch) {
  const uint16_t *argument = rewriter->machine->arguments->registers;
  for (unsigned i = 0, at = instruction->output_count; i < node->operand_count; i++, at++) {
    DfgOperand *const operand = &node->operands[i];
    if (!operand->node)
      continue;
    const Location home = is_in_flags(rewriter->machine, operand)
                              ? operand->fixed_register
                              : location_of(rewriter, operand->node);
    Location reg = home;
    if (operand->fixed_register)
      reg = operand->fixed_register;
    else if (at >= instruction->operand_count)
      reg = *argument++;
    else if (dagfold_operand_info(rewriter->machine->target, instruction, at).tied_to >= 0)
      reg = dfg_results(node)[0].reg;
    else if (home < 0)
      reg = *scratch++;
    plan_move(rewriter, reg, home);
    dfg_set_literal(operand, literal_for(reg));
  }
}

static DfgStep rewrite_node(void *context, DfgNode *node) {
  Rewriter *const rewriter = context;
  if (node->kind != DFG_INSTRUCTION)
    return DFG_CONTINUE;
  const DagfoldInstruction instruction =
      dagfold_instruction(rewriter->machine->target, node->instruction);
  const uint16_t *scratch = rewriter->machine->scratch->registers;
  const Location home = node->result_count ? location_of(rewriter, node) : 0;
  if (home)
    dfg_results(node)[0].reg = !instruction.output_count ? instruction.implicit_defs[0]
                               : home > 0                ? (uint16_t)home
                                                         : *scratch++;
  rewriter->before = node;
  place_inputs(rewriter, node, &instruction, scratch);
  if (node->flags & DFG_TERMINATES)
    plan_phi_moves(rewriter, node->block);
  emit_planned_moves(rewriter);
  if (instruction.flags & DAGFOLD_IS_RETURN) {
    save_or_restore(rewriter, false);
    adjust_stack(rewriter, rewriter->machine->leave);
  }
  rewriter->before = node->next;
  if (home)
    emit_move(rewriter, home, dfg_results(node)[0].reg);
  return DFG_CONTINUE;
}

static void add_prologue(Rewriter *rewriter, const DfgBlock *entry) {
  DfgNode *node = entry->first;
  for (; node->kind == DFG_ARGUMENT; node = node->next)
    plan_move(rewriter, location_of(rewriter, node),
              rewriter->machine->arguments->registers[node->payload.literal.as.number]);
  rewriter->before = node;
  adjust_stack(rewriter, rewriter->machine->enter);
  save_or_restore(rewriter, true);
  emit_planned_moves(rewriter);
}

// From the stack pointer up: spilled values, saved registers, arrays.
static int64_t lay_out_frame(const Allocation *allocation) {
  int64_t size = (int64_t)allocation->slot_count * WORD;
  for (const uint16_t *reg = allocation->machine->callee_saved->registers; *reg; reg++)
    size += allocation->written & allocation->machine->bits[*reg] ? WORD : 0;
  for (DfgVariable *array = allocation->function->variables.first; array; array = array->next) {
    array->offset = size;
    size += (int64_t)array->size;
  }
  return (size + STACK_ALIGNMENT - 1) / STACK_ALIGNMENT * STACK_ALIGNMENT;
}

static DfgStep empty_phi(void *session, DfgNode *node) {
  if (node->kind == DFG_PHI)
    dfg_shrink(session, node, 0, node->operand_count);
  return DFG_CONTINUE;
}

static DfgStep erase_phi_or_argument(void *session, DfgNode *node) {
  if (node->kind == DFG_PHI || node->kind == DFG_ARGUMENT)
    dfg_erase(session, node);
  return DFG_CONTINUE;
}

void rewrite_function(Allocation *allocation) {
  DfgFunction *const function = allocation->function;
  DfgSession *const session = function->session;
  Move *const moves = calloc(allocation->node_count + MOST_ARGUMENTS, sizeof *moves);
  Rewriter rewriter = {
      allocation, allocation->machine, session, lay_out_frame(allocation), NULL, moves, 0};
  if (!moves) {
    dfg_fail(session, DFG_NO_MEMORY, "out of memory");
  } else if (rewriter.frame_size > LARGEST_FRAME) {
    dfg_fail(session, DFG_INVALID, "the frame of %s is larger than 1 GiB", function->name);
  } else {
    dfg_visit(function, DFG_FORWARD, &(DfgVisitor){.node = rewrite_node}, &rewriter);
    add_prologue(&rewriter, function->first);
    dfg_visit(function, DFG_FORWARD, &(DfgVisitor){.node = empty_phi}, session);
    dfg_visit(function, DFG_FORWARD, &(DfgVisitor){.node = erase_phi_or_argument}, session);
  }
  free(moves);
}
