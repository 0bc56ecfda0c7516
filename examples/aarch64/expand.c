// Replaces pseudo-instructions by real ones. Registers are allocated, so operands are literals.
#include "backend.h"

// Where new instructions go.
typedef struct Place {
  DfgSession *session;
  DfgNode *before;
} Place;

static DfgLiteral reg(int64_t number) { return dfg_literal(DFG_REGISTER, number); }

static DfgLiteral number(int64_t value) { return dfg_literal(DFG_INTEGER, value); }

// The operands are the instruction's output, if it has one, and then its inputs.
static void emit(const Place *place, unsigned code, const DfgLiteral *operands) {
  const DagfoldInstruction instruction = dagfold_instruction(&aarch64_target, code);
  const unsigned outputs = instruction.output_count, inputs = instruction.operand_count - outputs;
  const unsigned type = AARCH64_TYPE_i64;
  const unsigned flags = place->before->flags & (DFG_CHAINED | DFG_TERMINATES);
  DfgNode *const node =
      dfg_create(place->session, &(DfgShape){DFG_INSTRUCTION, code, flags, inputs, outputs, &type});
  if (!dfg_insert(place->before->block, place->before, node))
    return;
  if (outputs)
    dfg_results(node)[0].reg = (uint16_t)operands[0].as.number;
  for (unsigned i = 0; i < inputs; i++)
    dfg_set_literal(&node->operands[i], operands[outputs + i]);
  if (flags & DFG_CHAINED) { // it joins the order of effects just before the old one
    dfg_connect(place->session, dfg_chain(node), dfg_operand_value(dfg_chain(place->before)));
    dfg_connect(place->session, dfg_chain(place->before), dfg_value(node, DAGFOLD_CHAIN));
  }
}

#define EMIT(place, name, ...) emit(place, AARCH64_INSN_##name, (DfgLiteral[]){__VA_ARGS__})

static void emit_move(const Place *place, DfgLiteral to, DfgLiteral from) {
  if (to.as.number != from.as.number)
    EMIT(place, ORRXrs, to, reg(AARCH64_REG_XZR), from, number(0));
}

static int64_t half_at(uint64_t value, int shift) { return (int64_t)(value >> shift & 0xffff); }

// Starts from all zeros or all ones, whichever is nearer, and sets each 16 bits that differ.
static void emit_constant(const Place *place, DfgLiteral to, uint64_t value) {
  int balance = 0, shift = 0;
  for (int at = 0; at < 64; at += 16)
    balance += (half_at(value, at) == 0xffff) - (half_at(value, at) == 0);
  const uint64_t differences = balance > 0 ? ~value : value;
  while (differences && !half_at(differences, shift))
    shift += 16;
  emit(place, balance > 0 ? AARCH64_INSN_MOVNXi : AARCH64_INSN_MOVZXi,
       (DfgLiteral[]){to, number(half_at(differences, shift)), number(shift)});
  while ((shift += 16) < 64)
    if (half_at(differences, shift))
      EMIT(place, MOVKXi, to, to, number(half_at(value, shift)), number(shift));
}

// Adds to the stack pointer's value or subtracts from it, twelve bits at a time.
static void emit_stack_offset(const Place *place, unsigned code, DfgLiteral to, int64_t offset) {
  DfgLiteral from = reg(AARCH64_REG_SP);
  do {
    const int shift = offset < 4096 ? 0 : 12;
    const int64_t step = offset >> shift < 4096 ? offset >> shift : 4095;
    emit(place, code, (DfgLiteral[]){to, from, number(step), number(shift)});
    offset -= step << shift;
    from = to;
  } while (offset);
}

static void emit_slot_access(const Place *place, unsigned code, DfgLiteral value, int64_t offset) {
  const int64_t near = offset % (INT64_C(8) * 4096);
  const DfgLiteral base = reg(near == offset ? AARCH64_REG_SP : AARCH64_REG_X17);
  if (near != offset)
    emit_stack_offset(place, AARCH64_INSN_ADDXri, base, offset - near);
  emit(place, code, (DfgLiteral[]){value, base, number(near / 8)});
}

// LLVM selects forms on two registers that stand for the shifted forms, with a shift of 0.
static unsigned shifted_form(unsigned code) {
#define BOTH_WIDTHS(name)                                                                          \
  {AARCH64_INSN_##name##Wrr, AARCH64_INSN_##name##Wrs}, {                                          \
    AARCH64_INSN_##name##Xrr, AARCH64_INSN_##name##Xrs                                             \
  }
  static const unsigned forms[][2] = {
      BOTH_WIDTHS(ADD), BOTH_WIDTHS(ADDS), BOTH_WIDTHS(SUB), BOTH_WIDTHS(SUBS), BOTH_WIDTHS(AND),
      BOTH_WIDTHS(BIC), BOTH_WIDTHS(ORR),  BOTH_WIDTHS(ORN), BOTH_WIDTHS(EOR),  BOTH_WIDTHS(EON),
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    if (forms[i][0] == code)
      return forms[i][1];
  return 0;
}

// Returns false if the instruction needs no expansion.
static bool emit_expansion(const Place *place, const DfgNode *node) {
  const DfgLiteral to = reg(node->result_count ? dfg_results(node)[0].reg : 0);
  DfgLiteral in[2] = {{0}};
  for (unsigned i = 0; i < 2 && i < node->operand_count; i++)
    in[i] = node->operands[i].as.literal;
  switch (node->instruction) {
  case AARCH64_INSN_MOVi32imm:
    emit_constant(place, to, (uint32_t)in[0].as.number);
    return true;
  case AARCH64_INSN_MOVi64imm:
    emit_constant(place, to, (uint64_t)in[0].as.number);
    return true;
  // An i32 lives in the low half of an X register, so these are all moves. The patterns insert only
  // into an undefined value.
  case AARCH64_INSN_MOVE:
  case AARCH64_INSN_COPY:
  case AARCH64_INSN_COPY_TO_REGCLASS:
  case AARCH64_INSN_EXTRACT_SUBREG:
    emit_move(place, to, in[0]);
    return true;
  case AARCH64_INSN_INSERT_SUBREG:
  case AARCH64_INSN_SUBREG_TO_REG:
    emit_move(place, to, in[1]);
    return true;
  case AARCH64_INSN_IMPLICIT_DEF:
    return true;
  // The rest are those of Host.td.
  case AARCH64_INSN_CALL:
    EMIT(place, BL, in[0]);
    return true;
  case AARCH64_INSN_RETURN:
    EMIT(place, RET, reg(AARCH64_REG_LR));
    return true;
  case AARCH64_INSN_GLOBAL:
    EMIT(place, ADRP, to, in[0]);
    EMIT(place, ADDXri, to, to, in[0], number(0));
    return true;
  case AARCH64_INSN_LOCAL:
    emit_stack_offset(place, AARCH64_INSN_ADDXri, to, in[0].as.variable->offset);
    return true;
  case AARCH64_INSN_SPILL:
    emit_slot_access(place, AARCH64_INSN_STRXui, in[0], in[1].as.number);
    return true;
  case AARCH64_INSN_RELOAD:
    emit_slot_access(place, AARCH64_INSN_LDRXui, to, in[0].as.number);
    return true;
  case AARCH64_INSN_ENTER:
    emit_stack_offset(place, AARCH64_INSN_SUBXri, reg(AARCH64_REG_SP), in[0].as.number);
    return true;
  case AARCH64_INSN_LEAVE:
    emit_stack_offset(place, AARCH64_INSN_ADDXri, reg(AARCH64_REG_SP), in[0].as.number);
    return true;
  default:
    if (shifted_form(node->instruction))
      emit(place, shifted_form(node->instruction), (DfgLiteral[]){to, in[0], in[1], number(0)});
    return shifted_form(node->instruction) != 0;
  }
}

static DfgStep expand_node(void *session, DfgNode *node) {
  if (node->kind == DFG_INSTRUCTION && emit_expansion(&(Place){session, node}, node)) {
    if (dfg_chain(node))
      dfg_replace(session, dfg_value(node, DAGFOLD_CHAIN), dfg_operand_value(dfg_chain(node)));
    dfg_erase(session, node);
  }
  return dfg_status(session) == DFG_OK ? DFG_CONTINUE : DFG_STOP;
}

bool expand_pseudos(DfgSession *session) {
  return dfg_visit_module(session, DFG_FORWARD, &(DfgVisitor){.node = expand_node}, session);
}
