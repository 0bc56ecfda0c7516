// What each operation computes.
#include "operations.h"
#include "random.h"
#include <assert.h>

const TypeInfo type_info[TYPE_COUNT] = {
    {"i1", 1},       {"i8", 8},       {"i16", 16},     {"i32", 32},     {"i64", 64},  {"i128", 128},
    {"f16", 16, 10}, {"bf16", 16, 7}, {"f32", 32, 23}, {"f64", 64, 52}, {"flags", 4},
};

const OpInfo op_info[OP_COUNT] = {
    [ARGUMENT] = {"argument", 0, 1},
    [PHI] = {"phi", 0, 1},
    [CONSTANT] = {"constant", 0, 1},
    [REAL] = {"real", 0, 1},
    [ADD] = {"add", 2, 1},
    [SUB] = {"sub", 2, 1},
    [MUL] = {"mul", 2, 1},
    [AND] = {"and", 2, 1},
    [OR] = {"or", 2, 1},
    [XOR] = {"xor", 2, 1},
    [SHL] = {"shl", 2, 1},
    [SDIV] = {"sdiv", 2, 1, MAY_TRAP},
    [UDIV] = {"udiv", 2, 1, MAY_TRAP},
    [UREM] = {"urem", 2, 1, MAY_TRAP},
    [MUL_WIDE] = {"mul_wide", 2, 2},
    [DIV_REM] = {"div_rem", 2, 2, MAY_TRAP},
    [SEXT] = {"sext", 1, 1},
    [ZEXT] = {"zext", 1, 1},
    [TRUNC] = {"trunc", 1, 1},
    [DECODE] = {"decode", 1, 1},
    [COMPARE] = {"compare", 2, 0, WRITES_FLAGS},
    [COMPARE_IF] = {"compare_if", 4, 0, READS_FLAGS | WRITES_FLAGS},
    [ADD_FLAGS] = {"add_flags", 2, 1, WRITES_FLAGS},
    [SUB_FLAGS] = {"sub_flags", 2, 1, WRITES_FLAGS},
    [ADD_CARRY] = {"add_carry", 2, 1, READS_FLAGS | WRITES_FLAGS},
    [CHOOSE] = {"choose", 3, 1, READS_FLAGS},
    [SPOIL] = {"spoil", 0, 0, WRITES_FLAGS},
    [LOAD] = {"load", 1, 1, IS_CHAINED | ACCESSES},
    [LOAD_SIGNED] = {"load_signed", 1, 1, IS_CHAINED | ACCESSES},
    [STORE] = {"store", 2, 0, IS_CHAINED | ACCESSES},
    [FETCH_ADD] = {"fetch_add", 2, 1, IS_CHAINED | ACCESSES},
    [SWAP] = {"swap", 2, 1, IS_CHAINED | ACCESSES},
    [POP] = {"pop", 0, 1, IS_CHAINED},
    [POP_TWO] = {"pop_two", 0, 1, IS_CHAINED},
    [PROBE] = {"probe", 0, 0, IS_CHAINED | WRITES_FLAGS},
    [REPORT] = {"report", 1, 0, IS_CHAINED | READS_FLAGS},
    [CALL] = {"call", 1, 1, IS_CHAINED | IS_VARIADIC},
    [BRANCH] = {"branch", 1, 0, IS_CHAINED | BRANCHES},
    [BRANCH_FLAGS] = {"branch_flags", 1, 0, IS_CHAINED | BRANCHES | READS_FLAGS},
    [JUMP] = {"jump", 0, 0, IS_CHAINED | TERMINATES},
    [RETURN] = {"return", 0, 0, IS_CHAINED | TERMINATES | IS_VARIADIC},
};

enum { V = 1, C = 2, Z = 4, N = 8 };

static Bits low_bits(Bits value, unsigned count) {
  return count < 128 ? value & (((Bits)1 << count) - 1) : value;
}

Bits truncated(Bits value, Type type) {
  return low_bits(value, type_info[type].fraction_bits ? 64 : type_info[type].bits);
}

static bool is_negative(Bits value, Type type) { return value >> (type_info[type].bits - 1) & 1; }

static Bits sign_extended(Bits value, Type type) {
  return is_negative(value, type) ? ~truncated(~value, type) : truncated(value, type);
}

uint64_t widen_real(uint64_t bits, Type type) {
  const unsigned width = type_info[type].fraction_bits;
  const unsigned exponent_bits = type_info[type].bits - 1 - width;
  if (type == F64)
    return bits;
  const uint64_t sign = (uint64_t)is_negative(bits, type) << 63;
  const uint64_t greatest = (UINT64_C(1) << exponent_bits) - 1, stored = bits >> width & greatest;
  uint64_t fraction = (uint64_t)low_bits(bits, width);
  uint64_t exponent = stored == greatest ? 2047 : stored + 1023 - greatest / 2;
  if (!stored && !fraction)
    return sign;
  if (!stored)
    for (exponent++; !(fraction >> width); fraction *= 2)
      exponent--;
  return sign | exponent << 52 | (uint64_t)low_bits(fraction, width) << (52 - width);
}

static bool holds(Bits condition, unsigned flags) {
  const bool n = flags & N, z = flags & Z, c = flags & C, v = flags & V;
  const bool tests[] = {z, c, n, v, c && !z, n == v, n == v && !z, true};
  return tests[condition / 2 % 8] != (condition % 2 && condition != 15);
}

static Bits add_with_flags(Action *action, Bits left, Bits right, bool carry) {
  const Type type = action->type;
  const Bits whole = truncated(left, type) + truncated(right, type) + carry;
  const Bits sum = truncated(whole, type);
  action->flags = (is_negative(sum, type) ? N : 0U) | (sum ? 0U : Z) | (sum != whole ? C : 0U) |
                  (is_negative((left ^ sum) & (right ^ sum), type) ? V : 0U);
  return sum;
}

static Bits divide(Trace *trace, Action *action, Bits dividend, Bits divisor) {
  const Type type = action->type;
  const bool overflows = action->op == SDIV && !truncated(~divisor, type) &&
                         dividend == (Bits)1 << (type_info[type].bits - 1);
  if (!divisor || overflows)
    note_trap(trace);
  if (action->op == SDIV) {
    const bool flips = is_negative(dividend ^ divisor, type);
    dividend = truncated(is_negative(dividend, type) ? -dividend : dividend, type);
    divisor = truncated(is_negative(divisor, type) ? -divisor : divisor, type);
    return !divisor ? 0 : flips ? -(dividend / divisor) : dividend / divisor;
  }
  action->outputs[1] = divisor ? dividend % divisor : dividend;
  return action->op == UREM ? action->outputs[1] : divisor ? dividend / divisor : 0;
}

static Bits access_memory(Trace *trace, const Action *action) {
  const Op op = action->op;
  const bool writes = op != LOAD && op != LOAD_SIGNED;
  const Event event = {
      .name = op_info[writes ? op : LOAD].name,
      .bits = type_info[action->type].bits,
      .address = (uint64_t)action->inputs[op == STORE],
      .value = writes ? truncated(action->inputs[op != STORE], action->type) : 0,
      .access = action->access,
      .shares_access = action->shares_access,
  };
  const Bits old = truncated(note_access(trace, event, writes), action->type);
  return op == LOAD_SIGNED ? sign_extended(old, action->type) : old;
}

static uint64_t digest_of_inputs(const Action *action) {
  uint64_t digest = has_trait(action->op, READS_FLAGS) ? action->flags : 0;
  for (unsigned i = 0; i < action->input_count; i++)
    digest = mix(mix(digest, (uint64_t)action->inputs[i]), (uint64_t)(action->inputs[i] >> 64));
  return digest;
}

static Bits affect_world(Trace *trace, Action *action) {
  const Op op = action->op == POP_TWO ? POP : action->op;
  const uint64_t answer = note_effect(trace, op_info[op].name, digest_of_inputs(action));
  if (op == PROBE || op == CALL)
    action->flags = answer % 16;
  return action->op == POP_TWO ? answer - note_effect(trace, op_info[op].name, 0) : answer;
}

static bool leaves_block(Trace *trace, const Action *action) {
  if (action->op == JUMP)
    return true;
  if (action->op == RETURN) {
    note_effect(trace, op_info[RETURN].name, digest_of_inputs(action));
    return true;
  }
  const bool is_taken = action->op == BRANCH ? truncated(action->inputs[0], action->type) != 0
                                             : holds(action->inputs[0], action->flags);
  note_control(trace, op_info[BRANCH].name, is_taken);
  return is_taken;
}

static Bits compute_with_flags(Action *action, Bits a, Bits b) {
  switch (action->op) {
  case COMPARE_IF:
    if (holds(action->inputs[3], action->flags))
      return add_with_flags(action, a, ~b, true);
    return action->flags = action->inputs[2] % 16;
  case ADD_FLAGS:
    return add_with_flags(action, a, b, false);
  case ADD_CARRY:
    return add_with_flags(action, a, b, action->flags & C);
  case CHOOSE:
    return holds(action->inputs[2], action->flags) ? a : b;
  case SPOIL:
    return action->flags ^= C;
  default:
    assert(action->op == COMPARE || action->op == SUB_FLAGS);
    return add_with_flags(action, a, ~b, true);
  }
}

static Bits compute(Trace *trace, Action *action, Bits a, Bits b) {
  switch (action->op) {
  case ADD:
    return a + b;
  case SUB:
    return a - b;
  case MUL:
    return a * b;
  case AND:
    return a & b;
  case OR:
    return a | b;
  case XOR:
    return a ^ b;
  case SHL:
    return a << (b % type_info[action->type].bits);
  case MUL_WIDE:
    action->outputs[1] = a * b >> type_info[action->type].bits;
    return a * b;
  case SEXT:
    return sign_extended(a, action->type);
  case ZEXT:
  case TRUNC:
    return a;
  case DECODE:
    return widen_real((uint64_t)a, action->type);
  default:
    return has_trait(action->op, MAY_TRAP) ? divide(trace, action, a, b)
                                           : compute_with_flags(action, a, b);
  }
}

void perform(Trace *trace, Action *action) {
  if (has_trait(action->op, IS_EXIT))
    action->leaves = leaves_block(trace, action);
  else if (has_trait(action->op, ACCESSES))
    action->outputs[0] = access_memory(trace, action);
  else if (has_trait(action->op, IS_CHAINED))
    action->outputs[0] = affect_world(trace, action);
  else
    action->outputs[0] = compute(trace, action, truncated(action->inputs[0], action->type),
                                 truncated(action->inputs[1], action->type));
}
