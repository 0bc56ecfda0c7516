// Flags that pass along the chain, with no value or glue to stand for them: an effect lists them in
// `Defs`, and a later chained instruction in `Uses`. Chained nodes keep their order with effects,
// so any order of a block has the same pairs. A register that no effect writes is never looked at.
#include "flags.h"
#include <dagfold/graph_host.h>

// An access may write flags only because arithmetic was folded into it. It can then be a source of
// flags, but it does not take over from an instruction that is there to set them.
static bool sets_on_purpose(const DagfoldTarget *target, const DfgNode *effect) {
  return !(effect->flags & DFG_HAS_ACCESS) ||
         shape_row_of(target, effect)->flags & (DAGFOLD_HAS_SIDE_EFFECTS | DAGFOLD_IS_CALL);
}

static bool may_take_over(const DagfoldTarget *target, const DfgNode *node, const DfgNode *source) {
  return node->kind == DFG_INSTRUCTION && is_effect(node) &&
         (sets_on_purpose(target, node) || !sets_on_purpose(target, source));
}

// A write of only a part leaves the rest to the source.
static bool takes_over(const DagfoldTarget *target, const DfgNode *node, const DfgNode *source,
                       unsigned reg) {
  if (!may_take_over(target, node, source))
    return false;
  const DagfoldInstruction instruction = dagfold_instruction(target, node->instruction);
  return instruction.flags & DAGFOLD_IS_CALL || lists(instruction.implicit_defs, reg);
}

// A copy may lie between a writer and its user in a run of glue.
static bool is_written_by_glued(const DagfoldTarget *target, const DfgNode *node, unsigned reg) {
  for (unsigned steps = 0; (node = glued_before(node)) && steps < DFG_FOLDING_REACH; steps++)
    if (dfg_writes(target, node, reg))
      return true;
  return false;
}

static bool is_supplied(const DagfoldTarget *target, const DfgNode *node, unsigned reg) {
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++)
    if (operand->fixed_register ? dagfold_registers_overlap(target, operand->fixed_register, reg)
                                : dfg_reads_part_of(target, operand, reg))
      return true;
  return is_written_by_glued(target, node, reg);
}

static inline bool reads_by_chain(const DagfoldTarget *target, const DfgNode *node, unsigned reg) {
  if (!(node->flags & DFG_CHAINED) || node->kind != DFG_INSTRUCTION)
    return false;
  for (const uint16_t *use = dagfold_instruction(target, node->instruction).implicit_uses; *use;
       use++)
    if (target->registers[*use].is_flags && dagfold_registers_overlap(target, *use, reg) &&
        !is_supplied(target, node, *use))
      return true;
  return false;
}

static const uint16_t *defs_of(const DagfoldTarget *target, const DfgNode *source) {
  assert(is_flags_source(target, source));
  return dagfold_instruction(target, source->instruction).implicit_defs;
}

static DfgNode *last_reader_of(const DagfoldTarget *target, const DfgNode *source, unsigned reg) {
  DfgNode *last = NULL;
  for (DfgNode *node = source->next; node && target->registers[reg].is_flags; node = node->next) {
    if (!(node->flags & DFG_CHAINED))
      continue;
    if (reads_by_chain(target, node, reg))
      last = node;
    if (takes_over(target, node, source, reg))
      break;
  }
  return last;
}

static DfgNode *later_of(const DfgNode *source, DfgNode *one, DfgNode *other) {
  if (!one || !other)
    return one ? one : other;
  while (source != one && source != other)
    source = source->next;
  return source == one ? other : one;
}

DfgNode *dfg_last_chained_reader(const DagfoldTarget *target, const DfgNode *source) {
  DfgNode *last = NULL;
  for (const uint16_t *def = defs_of(target, source); *def; def++)
    last = later_of(source, last, last_reader_of(target, source, *def));
  return last;
}

bool dfg_is_chained_reader(const DagfoldTarget *target, const DfgNode *source,
                           const DfgNode *node) {
  const uint16_t *def = defs_of(target, source);
  while (*def && !reads_by_chain(target, node, *def))
    def++;
  return *def != 0;
}

// To read another value from the register, a node needs its definition repeated just before it.
static bool overwrites(const DagfoldTarget *target, const DfgNode *node, const DfgNode *source,
                       unsigned reg) {
  if (may_take_over(target, node, source))
    return false;
  for (const DfgOperand *operand = node->operands; operand < dfg_inputs_end(node); operand++)
    if (operand->node != source && dfg_reads_part_of(target, operand, reg))
      return true;
  return dfg_writes(target, node, reg);
}

static bool reaches(const DagfoldTarget *target, const DfgNode *source, const DfgNode *reader,
                    unsigned reg) {
  const DfgNode *node = source->next;
  while (node != reader && !overwrites(target, node, source, reg))
    node = node->next;
  return node == reader;
}

LostFlags dfg_lost_chained_flags(const DagfoldTarget *target, const DfgNode *source) {
  for (const uint16_t *def = defs_of(target, source); *def; def++) {
    const DfgNode *const reader = last_reader_of(target, source, *def);
    if (reader && !reaches(target, source, reader, *def))
      return (LostFlags){reader, *def};
  }
  return (LostFlags){NULL, 0};
}
