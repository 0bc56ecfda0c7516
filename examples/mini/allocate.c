// A linear-scan register allocator. Each value has one interval, and one place for all of it.
// All that it knows of a machine comes from the generated tables.
#include "allocation.h"
#include <stdlib.h>

static uint32_t reads_at(const DfgNode *node) { return 2 * node->index; }

static void cover(const Allocation *allocation, const DfgNode *value, uint32_t position) {
  Interval *const interval = &allocation->intervals[value->index];
  if (!interval->node)
    *interval = (Interval){value, position, position, 0};
  if (position < interval->start)
    interval->start = position;
  if (position > interval->end)
    interval->end = position;
}

static RegisterSet set_of(const Machine *machine, const uint16_t *registers) {
  RegisterSet set = 0;
  while (*registers)
    set |= machine->bits[*registers++];
  return set;
}

// Whether some register is written before the instruction has read all its inputs.
static bool writes_early(const DagfoldTarget *target, const DagfoldInstruction *instruction) {
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const DagfoldOperandInfo info = dagfold_operand_info(target, instruction, i);
    if (info.tied_to >= 0 || info.is_early_clobber)
      return true;
  }
  return *instruction->implicit_uses || *instruction->implicit_defs;
}

static void cover_instruction(const Allocation *allocation, const DfgNode *node) {
  const DagfoldTarget *const target = allocation->machine->target;
  const DagfoldInstruction instruction = dagfold_instruction(target, node->instruction);
  const bool is_early = writes_early(target, &instruction);
  allocation->clobbers[node->index] = set_of(allocation->machine, instruction.implicit_uses) |
                                      set_of(allocation->machine, instruction.implicit_defs);
  for (unsigned i = 0, at = instruction.output_count; i < node->operand_count; i++, at++) {
    // The others are moved to where the instruction wants them, and are then free.
    const bool is_read_in_place = at < instruction.operand_count &&
                                  dagfold_operand_info(target, &instruction, at).tied_to < 0;
    if (node->operands[i].node && !is_in_flags(allocation->machine, &node->operands[i]))
      cover(allocation, node->operands[i].node, reads_at(node) + (is_early && is_read_in_place));
  }
  // A result in an implicit register is moved out of it after the instruction.
  if (node->result_count)
    cover(allocation, node, reads_at(node) + (instruction.output_count ? 1 : 2));
}

// A phi is written by a move at the end of each predecessor.
static void cover_phi(const Allocation *allocation, const DfgNode *phi) {
  for (const DfgOperand *pair = phi->operands; pair < dfg_inputs_end(phi); pair += 2) {
    const uint32_t jump = reads_at(pair[1].as.literal.as.block->last);
    cover(allocation, pair[0].node, jump);
    cover(allocation, phi, jump + 1);
  }
}

static DfgStep cover_node(void *allocation, DfgNode *node) {
  if (node->kind == DFG_INSTRUCTION)
    cover_instruction(allocation, node);
  else if (node->kind == DFG_PHI)
    cover_phi(allocation, node);
  else if (node->kind == DFG_ARGUMENT)
    cover(allocation, node, 0);
  return DFG_CONTINUE;
}

// A value from before a loop that the loop uses must last until the loop turns back.
static DfgStep cover_loop(void *allocation, DfgBlock *header) {
  if (!header->continue_target || !header->first)
    return DFG_CONTINUE;
  const DfgBlock *const last = header->continue_target;
  for (const DfgBlock *block = header; block != last->next; block = block->next)
    for (const DfgNode *node = block->first; node; node = node->next) {
      // The first pair of the header's own phis is read before the loop.
      const unsigned first = block == header && node->kind == DFG_PHI ? 2 : 0;
      for (const DfgOperand *use = node->operands + first; use < dfg_inputs_end(node); use++)
        if (use->node && use->node->index < header->first->index)
          cover(allocation, use->node, reads_at(last->last) + 1);
    }
  return DFG_CONTINUE;
}

typedef struct Scan {
  Allocation *allocation;
  Interval *holders[REGISTER_LIMIT];     // the last interval that each register was given to
  uint32_t next_clobber[REGISTER_LIMIT]; // a node; none before it matters any more
} Scan;

// Intervals come in order of their starts, so the search never has to go back.
static bool survives(Scan *scan, unsigned reg, const Interval *interval) {
  const Allocation *const allocation = scan->allocation;
  uint32_t *const node = &scan->next_clobber[reg];
  while (*node < allocation->node_count &&
         (2 * *node + 1 < interval->start ||
          !(allocation->clobbers[*node] & allocation->machine->bits[reg])))
    ++*node;
  return *node == allocation->node_count || 2 * *node + 1 > interval->end;
}

// The register that would save a move: where the value arrives, or where its first operand is.
static Location preference(const Allocation *allocation, const DfgNode *node) {
  if (node->kind == DFG_ARGUMENT)
    return allocation->machine->arguments->registers[node->payload.literal.as.number];
  const DfgNode *const first = node->operand_count ? node->operands[0].node : NULL;
  return first ? allocation->intervals[first->index].location : 0;
}

// A free register if there is one, or else the one that is held for longest, or else 0.
static unsigned choose(Scan *scan, const Interval *interval) {
  const Location preferred = preference(scan->allocation, interval->node);
  unsigned free = 0, longest = 0;
  uint32_t longest_end = interval->end;
  for (const uint16_t *reg = scan->allocation->machine->allocatable->registers; *reg; reg++) {
    const Interval *const holder = scan->holders[*reg];
    if (!survives(scan, *reg, interval))
      continue;
    if (!holder || holder->end < interval->start) {
      free = !free || *reg == preferred ? *reg : free;
    } else if (holder->end > longest_end) {
      longest = *reg;
      longest_end = holder->end;
    }
  }
  return free ? free : longest;
}

static void assign(Scan *scan, Interval *interval) {
  Allocation *const allocation = scan->allocation;
  const unsigned reg = choose(scan, interval);
  Interval *const loser = reg ? scan->holders[reg] : interval;
  if (loser && loser->end >= interval->start)
    loser->location = -++allocation->slot_count;
  if (reg) {
    interval->location = (Location)reg;
    scan->holders[reg] = interval;
    allocation->written |= allocation->machine->bits[reg];
  }
}

static int by_start(const void *left, const void *right) {
  const Interval *const a = *(Interval *const *)left, *const b = *(Interval *const *)right;
  return a->start != b->start ? (a->start > b->start) - (a->start < b->start) : (a > b) - (a < b);
}

static void scan_intervals(Allocation *allocation, Interval **sorted) {
  size_t count = 0;
  for (uint32_t i = 0; i < allocation->node_count; i++) {
    allocation->written |= allocation->clobbers[i];
    if (allocation->intervals[i].node)
      sorted[count++] = &allocation->intervals[i];
  }
  qsort(sorted, count, sizeof *sorted, by_start);
  Scan scan = {.allocation = allocation};
  for (size_t i = 0; i < count; i++)
    assign(&scan, sorted[i]);
}

static DfgStep allocate_function(void *machine, DfgFunction *function) {
  const uint32_t count = dfg_number_nodes(function);
  Allocation allocation = {
      machine, function, count, calloc(count, sizeof(Interval)), calloc(count, sizeof(RegisterSet)),
      0,       0};
  Interval **const sorted = calloc(count, sizeof *sorted);
  if (allocation.intervals && allocation.clobbers && sorted) {
    dfg_visit(function, DFG_FORWARD, &(DfgVisitor){.begin_block = cover_loop, .node = cover_node},
              &allocation);
    scan_intervals(&allocation, sorted);
    rewrite_function(&allocation);
  } else {
    dfg_fail(function->session, DFG_NO_MEMORY, "out of memory");
  }
  free(allocation.intervals);
  free(allocation.clobbers);
  free(sorted);
  return dfg_status(function->session) == DFG_OK ? DFG_SKIP : DFG_STOP;
}

static const DagfoldRegisterClass *find_class(DfgSession *session, const char *name,
                                              unsigned least) {
  const DagfoldTarget *const target = dfg_options(session)->target;
  const DagfoldRegisterClass *const found = &target->classes[dagfold_find_class(target, name)];
  if (found->register_count < least)
    dfg_fail(session, DFG_INVALID, "the description needs a class %s of %u registers", name, least);
  return found;
}

static unsigned find_instruction(DfgSession *session, const char *name) {
  const unsigned found = dagfold_find_instruction(dfg_options(session)->target, name);
  if (!found)
    dfg_fail(session, DFG_INVALID, "the description needs an instruction %s", name);
  return found;
}

// Returns false if a RegisterSet is too small.
static bool give_bits(Machine *machine) {
  const uint16_t *const lists[] = {machine->allocatable->registers,
                                   machine->callee_saved->registers};
  RegisterSet bit = 1;
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
    for (const uint16_t *reg = lists[i]; *reg; reg++) {
      if (!bit)
        return false;
      if (!machine->bits[*reg]) {
        machine->bits[*reg] = bit;
        bit <<= 1;
      }
    }
  return true;
}

bool allocate_registers(DfgSession *session) {
  Machine machine = {.target = dfg_options(session)->target,
                     .allocatable = find_class(session, "Allocatable", 1),
                     .scratch = find_class(session, "Scratch", 3),
                     .arguments = find_class(session, "Arguments", MOST_ARGUMENTS),
                     .callee_saved = find_class(session, "CalleeSaved", 1),
                     .move = find_instruction(session, "MOVE"),
                     .spill = find_instruction(session, "SPILL"),
                     .reload = find_instruction(session, "RELOAD"),
                     .enter = find_instruction(session, "ENTER"),
                     .leave = find_instruction(session, "LEAVE")};
  if (dfg_status(session) != DFG_OK)
    return false;
  if (machine.target->register_limit > REGISTER_LIMIT || !give_bits(&machine))
    return dfg_fail(session, DFG_INVALID, "the description has too many registers");
  return dfg_visit_module(session, DFG_FORWARD, &(DfgVisitor){.begin_function = allocate_function},
                          &machine);
}
