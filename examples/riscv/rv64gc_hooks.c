// The methods that RISCV.td names for the operands of RV64GC.
#include "rv64gc_hooks.h"

enum { NEAREST_EVEN = 0, DYNAMIC_ROUNDING = 7, UPPER_MASK = 0xfffff };

static int64_t *operand(const DagfoldMcCall *call) { return &call->operands[call->first]; }

// Encoders. They need no checks, since the decoder must give the operand back.

static bool encode_number(DagfoldMcCall *call) {
  call->field = (uint64_t)*operand(call);
  return true;
}

static bool encode_distance(DagfoldMcCall *call) {
  call->field = (uint64_t)*operand(call) >> 1;
  return true;
}

// Decoders. The mask tells the width, so one serves for all widths.

static bool decode_unsigned(DagfoldMcCall *call) {
  *operand(call) = (int64_t)call->field;
  return true;
}

static bool decode_signed(DagfoldMcCall *call) {
  const uint64_t sign = call->mask & ~(call->mask >> 1);
  *operand(call) = (int64_t)(call->field ^ sign) - (int64_t)sign;
  return true;
}

static bool decode_positive(DagfoldMcCall *call) { return decode_unsigned(call) && call->field; }

static bool decode_nonzero(DagfoldMcCall *call) { return decode_signed(call) && call->field; }

// Instructions lie at even addresses, so the field leaves out the lowest bit.
static bool decode_distance(DagfoldMcCall *call) {
  decode_signed(call);
  *operand(call) *= 2;
  return true;
}

// c.lui has 6 signed bits, which are written as the 20 of lui.
static bool decode_upper(DagfoldMcCall *call) {
  decode_signed(call);
  *operand(call) &= UPPER_MASK;
  return call->field != 0;
}

static const char *rounding_name(int64_t mode) {
  static const char *const names[] = {"rne", "rtz", "rdn", "rup", "rmm", NULL, NULL, "dyn"};
  return mode >= 0 && mode <= DYNAMIC_ROUNDING ? names[mode] : NULL;
}

static bool decode_rounding(DagfoldMcCall *call) {
  return decode_unsigned(call) && rounding_name(*operand(call));
}

// The compressed hints have decoders for the whole instruction. These find the registers decoded
// already, with 0 for one outside its class, and a last number as its field of 6 bits.

static bool decode_last(const DagfoldMcCall *whole, DagfoldMcHook *decode) {
  DagfoldMcCall call = *whole;
  call.first = whole->count - 1;
  call.field = (uint64_t)*operand(&call);
  call.mask = 63;
  return decode(&call);
}

static bool decode_zero_hint(DagfoldMcCall *call) { return call->operands[0] != 0; }

static bool decode_move_hint(DagfoldMcCall *call) { return call->operands[call->count - 1] != 0; }

static bool decode_load_hint(DagfoldMcCall *call) { return decode_last(call, decode_signed); }

static bool decode_upper_hint(DagfoldMcCall *call) { return decode_last(call, decode_upper); }

static bool decode_shift_hint(DagfoldMcCall *call) { return decode_last(call, decode_positive); }

// Printers

static bool print_distance(DagfoldMcCall *call) {
  dagfold_put_number(call->text, *operand(call));
  return true;
}

static bool print_address(DagfoldMcCall *call) {
  dagfold_put_char(call->text, '(');
  const bool is_register = call->put_register(call, *operand(call));
  dagfold_put_char(call->text, ')');
  return is_register;
}

// A fence orders input, output, reads and writes.
static bool print_accesses(DagfoldMcCall *call) {
  const uint64_t set = (uint64_t)*operand(call);
  for (unsigned i = 0; i < 4; i++)
    if (set & 8U >> i)
      dagfold_put_char(call->text, "iorw"[i]);
  if (!set)
    dagfold_put_char(call->text, '0');
  return set < 16;
}

static bool print_rounding(DagfoldMcCall *call) {
  const char *const name = rounding_name(*operand(call));
  if (!name)
    return false;
  dagfold_put_text(call->text, ", ");
  dagfold_put_text(call->text, name);
  return true;
}

// An exact conversion never rounds, and older assemblers take no mode for it.
static bool print_idle_rounding(DagfoldMcCall *call) {
  return *operand(call) == NEAREST_EVEN || print_rounding(call);
}

static bool print_csr(DagfoldMcCall *call) {
  for (const uint16_t *csr = call->target->classes[RV64GC_CLASS_CSR].registers; *csr; csr++)
    if (call->target->registers[*csr].encoding == *operand(call))
      return call->put_register(call, *csr);
  dagfold_put_number(call->text, *operand(call));
  return true;
}

#define HOOK(name) [RV64GC_MC_HOOK_##name]

static DagfoldMcHook *const hooks[RV64GC_MC_HOOKS] = {
    HOOK(getImmOpValue) = encode_number,
    HOOK(getImmOpValueAsrN_1) = encode_distance,

    HOOK(decodeUImmOperand_4) = decode_unsigned,
    HOOK(decodeUImmOperand_5) = decode_unsigned,
    HOOK(decodeUImmOperand_7) = decode_unsigned,
    HOOK(decodeUImmOperand_8) = decode_unsigned,
    HOOK(decodeUImmOperand_9) = decode_unsigned,
    HOOK(decodeUImmOperand_12) = decode_unsigned,
    HOOK(decodeUImmOperand_20) = decode_unsigned,
    HOOK(decodeUImmLog2XLenOperand) = decode_unsigned,
    HOOK(decodeUImmNonZeroOperand_10) = decode_positive,
    HOOK(decodeUImmLog2XLenNonZeroOperand) = decode_positive,
    HOOK(decodeSImmOperand_6) = decode_signed,
    HOOK(decodeSImmOperand_12) = decode_signed,
    HOOK(decodeSImmNonZeroOperand_6) = decode_nonzero,
    HOOK(decodeSImmNonZeroOperand_10) = decode_nonzero,
    HOOK(decodeSImmOperandAndLslN_9_1) = decode_distance,
    HOOK(decodeSImmOperandAndLslN_12_1) = decode_distance,
    HOOK(decodeSImmOperandAndLslN_13_1) = decode_distance,
    HOOK(decodeSImmOperandAndLslN_21_1) = decode_distance,
    HOOK(decodeCLUIImmOperand) = decode_upper,
    HOOK(decodeFRMArg) = decode_rounding,

    HOOK(decodeRVCInstrRdRs1ImmZero) = decode_zero_hint,
    HOOK(decodeRVCInstrRdRs2) = decode_move_hint,
    HOOK(decodeRVCInstrRdRs1Rs2) = decode_move_hint,
    HOOK(decodeRVCInstrRdSImm6) = decode_load_hint,
    HOOK(decodeRVCInstrRdCLUIImm) = decode_upper_hint,
    HOOK(decodeRVCInstrRdRs1UImmLog2XLenNonZero) = decode_shift_hint,

    HOOK(printBranchOperand) = print_distance,
    HOOK(printZeroOffsetMemOp) = print_address,
    HOOK(printFenceArg) = print_accesses,
    HOOK(printFRMArg) = print_rounding,
    HOOK(printFRMArgLegacy) = print_idle_rounding,
    HOOK(printCSRSystemRegister) = print_csr,
};

DagfoldMc rv64gc_start(bool *features) {
  rv64gc_mc_choose_features("generic-rv64", RV64GC_ATTRIBUTES, features, NULL);
  return (DagfoldMc){.features = features, .hooks = hooks};
}
