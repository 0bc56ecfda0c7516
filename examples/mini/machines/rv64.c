// RV64 for the JIT. This does an assembler's work for the instructions that have no bits.
#include "jit.h"

static bool fits(int64_t number, unsigned bits) {
  return number >= -(INT64_C(1) << (bits - 1)) && number < INT64_C(1) << (bits - 1);
}

// The lowest 12 bits are added last, with their sign. The rest is built first, and shifted up.
static bool build_number(DagfoldCode *code, unsigned d, int64_t number) {
  const int64_t low = ((number & 0xfff) ^ 0x800) - 0x800;
  const uint64_t high = (uint64_t)number - (uint64_t)low;
  if (!high)
    return rv64_emit_ADDIW(code, d, RV64_REG_ZERO, low);
  if (fits(number, 32))
    return rv64_emit_LUI(code, d, (uint32_t)high >> 12) &&
           (!low || rv64_emit_ADDIW(code, d, d, low));
  const int shift = __builtin_ctzll(high);
  return build_number(code, d, (int64_t)high >> shift) && rv64_emit_SLLI(code, d, d, shift) &&
         (!low || rv64_emit_ADDI(code, d, d, low));
}

static bool load_number(DagfoldCode *code, unsigned d, int64_t number) {
  return fits(number, 12) ? rv64_emit_ADDI(code, d, RV64_REG_ZERO, number)
                          : build_number(code, d, number);
}

// `to` becomes the stack pointer plus or minus n.
static bool offset_stack(DagfoldCode *code, unsigned to, int64_t n, bool subtracts) {
  if (fits(n, 12))
    return rv64_emit_ADDI(code, to, RV64_REG_SP, subtracts ? -n : n);
  return load_number(code, RV64_REG_T6, n) &&
         (subtracts ? rv64_emit_SUB : rv64_emit_ADD)(code, to, RV64_REG_SP, RV64_REG_T6);
}

static bool access_stack(DagfoldCode *code, unsigned reg, int64_t n, bool stores) {
  const bool is_near = fits(n, 12);
  return (is_near || (load_number(code, RV64_REG_T6, n) &&
                      rv64_emit_ADD(code, RV64_REG_T6, RV64_REG_T6, RV64_REG_SP))) &&
         (stores ? rv64_emit_SD : rv64_emit_LD)(code, reg, is_near ? RV64_REG_SP : RV64_REG_T6,
                                                is_near ? n : 0);
}

static bool expand(DagfoldCode *code, unsigned instruction, const int64_t *operands,
                   unsigned count) {
  switch (instruction) {
  case RV64_INSN_LI:
    return load_number(code, (unsigned)operands[0], operands[1]);
  case RV64_INSN_LOCAL:
    return offset_stack(code, (unsigned)operands[0], operands[1], false);
  case RV64_INSN_ENTER:
  case RV64_INSN_LEAVE:
    return offset_stack(code, RV64_REG_SP, operands[0], instruction == RV64_INSN_ENTER);
  case RV64_INSN_SPILL:
  case RV64_INSN_RELOAD:
    return access_stack(code, (unsigned)operands[0], operands[1], instruction == RV64_INSN_SPILL);
  case RV64_INSN_FOREIGN:
    return load_number(code, RV64_REG_T6, operands[0]) && rv64_emit_JR(code, RV64_REG_T6);
  default:
    return rv64_encode(code, instruction, operands, count);
  }
}

const Coder rv64_coder = {
#if defined __riscv && defined __LP64__
    .is_native = true,
#endif
    .encode = expand,
    .encode_label = rv64_encode_label,
    .resolve = rv64_resolve,
    .decode = rv64_decode,
    .print = rv64_print};
