// The hooks that integer code reaches and that do not write themselves: the complex patterns, whose
// C++ is not in the description, and code that calls into the rest of LLVM.
#include "backend.h"
#include <dagfold/graph_host.h>

static unsigned width_of(unsigned type) { return aarch64_target.types[type].bits; }

static DagfoldValue operand(const DagfoldCall *call, DagfoldValue value, unsigned index) {
  return host_operand(call->host, value.node, index);
}

static bool is_foldable(const DagfoldCall *call, DagfoldValue value, unsigned opcode) {
  return host_opcode(call->host, value.node) == opcode &&
         host_may_fold(call->host, value.node, call->root);
}

static bool is_constant(const DagfoldCall *call, DagfoldValue value) {
  return host_opcode(call->host, value.node) == AARCH64_OP_imm;
}

// Whether the value is `x OPCODE constant`. If so, sets `number` to that constant.
static bool has_constant(const DagfoldCall *call, DagfoldValue value, unsigned opcode,
                         int64_t *number) {
  if (!is_foldable(call, value, opcode) || !is_constant(call, operand(call, value, 1)))
    return false;
  *number = host_constant(call->host, operand(call, value, 1).node);
  return true;
}

static bool give(const DagfoldCall *call, DagfoldOperand first, int64_t second) {
  call->results[0] = first;
  call->results[1] = dagfold_immediate(second, 0);
  return true;
}

//--- Operands of arithmetic

// Twelve bits, which may be shifted left by twelve.
static bool give_immediate(const DagfoldCall *call, uint64_t number) {
  const unsigned shift = number < 4096 ? 0 : 12;
  return is_constant(call, call->value) && (number & ~(UINT64_C(4095) << shift)) == 0 &&
         give(call, dagfold_immediate((int64_t)(number >> shift), 0), shift);
}

static bool match_immediate(const DagfoldCall *call) {
  return give_immediate(call, (uint64_t)call->immediate);
}

// Adding 0 and subtracting 0 set the carry flag differently.
static bool match_negated_immediate(const DagfoldCall *call) {
  return call->immediate && give_immediate(call, -(uint64_t)call->immediate);
}

static bool match_shifted_register(const DagfoldCall *call) {
  static const unsigned opcodes[] = {
      [LSL] = AARCH64_OP_shl, [LSR] = AARCH64_OP_srl, [ASR] = AARCH64_OP_sra};
  int64_t amount;
  for (int shift = LSL; shift <= ASR; shift++)
    if (has_constant(call, call->value, opcodes[shift], &amount) &&
        (uint64_t)amount < width_of(call->type))
      return give(call, dagfold_use(operand(call, call->value, 0)),
                  shift << SHIFT_AMOUNT_BITS | amount);
  return false;
}

// The description also accepts an `or` of values that share no bits.
static bool is_add(const DagfoldCall *call) {
  return host_opcode(call->host, call->value.node) == AARCH64_OP_add;
}

//--- Addresses. One function serves every size, which it reads from the access.

static int64_t access_size(const DagfoldCall *call) {
  return width_of(host_memory(call->host, call->parent).type) / 8;
}

// [base, #offset], for any offset of nine bits.
static bool match_unscaled_address(const DagfoldCall *call) {
  int64_t offset;
  return has_constant(call, call->value, AARCH64_OP_add, &offset) && offset >= -256 &&
         offset < 256 && give(call, dagfold_use(operand(call, call->value, 0)), offset);
}

// [base, #offset], for up to 4095 times the size. Any address will do as a base, so this takes all
// that the unscaled form would not.
static bool match_scaled_address(const DagfoldCall *call) {
  const int64_t size = access_size(call);
  int64_t offset;
  if (has_constant(call, call->value, AARCH64_OP_add, &offset) && offset >= 0 &&
      offset % size == 0 && offset / size < 4096)
    return give(call, dagfold_use(operand(call, call->value, 0)), offset / size);
  return !match_unscaled_address(call) && give(call, dagfold_use(call->value), 0);
}

// [base, index], where the index may be scaled by the size.
static bool match_indexed_address(const DagfoldCall *call) {
  if (!is_foldable(call, call->value, AARCH64_OP_add))
    return false;
  const DagfoldValue index = operand(call, call->value, 1);
  int64_t amount;
  const bool is_scaled = has_constant(call, index, AARCH64_OP_shl, &amount) &&
                         (uint64_t)amount < 4 && 1 << amount == access_size(call);
  call->results[0] = dagfold_use(operand(call, call->value, 0));
  call->results[1] = dagfold_use(is_scaled ? operand(call, index, 0) : index);
  call->results[2] = dagfold_immediate(false, 0); // whether the index is sign-extended
  call->results[3] = dagfold_immediate(is_scaled, 0);
  return !is_constant(call, index);
}

static DagfoldHook *const supplied[AARCH64_HOOKS] = {
    [AARCH64_HOOK_SelectArithImmed] = match_immediate,
    [AARCH64_HOOK_SelectNegArithImmed] = match_negated_immediate,
    [AARCH64_HOOK_SelectArithShiftedRegister] = match_shifted_register,
    [AARCH64_HOOK_SelectLogicalShiftedRegister] = match_shifted_register,
    [AARCH64_HOOK_add_and_or_is_add] = is_add,
    [AARCH64_HOOK_am_indexed8] = match_scaled_address,
    [AARCH64_HOOK_am_indexed16] = match_scaled_address,
    [AARCH64_HOOK_am_indexed32] = match_scaled_address,
    [AARCH64_HOOK_am_indexed64] = match_scaled_address,
    [AARCH64_HOOK_am_unscaled8] = match_unscaled_address,
    [AARCH64_HOOK_am_unscaled16] = match_unscaled_address,
    [AARCH64_HOOK_am_unscaled32] = match_unscaled_address,
    [AARCH64_HOOK_am_unscaled64] = match_unscaled_address,
    [AARCH64_HOOK_ro_Xindexed8] = match_indexed_address,
    [AARCH64_HOOK_ro_Xindexed16] = match_indexed_address,
    [AARCH64_HOOK_ro_Xindexed32] = match_indexed_address,
    [AARCH64_HOOK_ro_Xindexed64] = match_indexed_address,
};

// To decline these costs at most an instruction. They go by name, as not every LLVM has them all.
static const char *const declined[] = {
    // These fold an extension into its user.
    "SelectArithExtendedRegister", "ro_Windexed8", "ro_Windexed16", "ro_Windexed32",
    "ro_Windexed64",
    // These ask which bits of a value are known.
    "or_disjoint", "smullwithsignbits", "top32Zero", "topbitsallzero32", "topbitsallzero64",
    // No value here is the stack pointer.
    "copyFromSP"};

void set_aarch64_hooks(DagfoldHook *hooks[AARCH64_HOOKS]) {
  memcpy(hooks, supplied, sizeof supplied);
  for (size_t i = 0; i < sizeof declined / sizeof *declined; i++)
    hooks[dagfold_find(&aarch64_target, DAGFOLD_HOOKS, declined[i])] = dagfold_never;
}
