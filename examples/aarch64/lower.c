// Lowering. LLVM's patterns expect a graph that its C++ has already rewritten: comparisons go
// through the flags, a remainder is computed from the quotient, and shift amounts have 64 bits.
#include "backend.h"

// Where new nodes go.
typedef struct Place {
  DfgSession *session;
  DfgNode *before;
} Place;

// A condition, and the flags that it reads.
typedef struct Test {
  Condition condition;
  DfgValue flags;
} Test;

static DfgValue operand(const DfgNode *node, unsigned index) {
  return dfg_operand_value(&node->operands[index]);
}

static unsigned type_of(DfgValue value) {
  return value.node ? dfg_results(value.node)[value.result].type : 0;
}

static int64_t number_of(DfgValue leaf) { return leaf.node->payload.literal.as.number; }

static DfgNode *insert(const Place *place, const DfgShape *shape, const DfgValue *operands) {
  DfgNode *const node = dfg_create(place->session, shape);
  if (!dfg_insert(place->before->block, place->before, node))
    return NULL;
  for (unsigned i = 0; i < shape->operand_count; i++)
    dfg_connect(place->session, &node->operands[i], operands[i]);
  return node;
}

static DfgValue operation(const Place *place, unsigned opcode, unsigned type,
                          const DfgValue *operands, unsigned count) {
  const DfgShape shape = {DFG_OPERATION, opcode, 0, count, 1, &type};
  return dfg_value(insert(place, &shape, operands), 0);
}

static DfgValue binary(const Place *place, unsigned opcode, DfgValue left, DfgValue right) {
  return operation(place, opcode, type_of(left), (DfgValue[]){left, right}, 2);
}

static DfgValue constant(const Place *place, unsigned type, int64_t number) {
  const DfgValue value = dfg_constant(place->before->block, type, number);
  dfg_insert(place->before->block, place->before, value.node);
  return value;
}

static Condition condition_of(const Place *place, const DfgNode *setcc) {
  static const struct {
    int64_t generic;
    Condition condition;
  } conditions[] = {
      {AARCH64_COND_SETEQ, EQ},  {AARCH64_COND_SETNE, NE},  {AARCH64_COND_SETLT, LT},
      {AARCH64_COND_SETLE, LE},  {AARCH64_COND_SETGT, GT},  {AARCH64_COND_SETGE, GE},
      {AARCH64_COND_SETULT, LO}, {AARCH64_COND_SETULE, LS}, {AARCH64_COND_SETUGT, HI},
      {AARCH64_COND_SETUGE, HS},
  };
  for (size_t i = 0; i < sizeof conditions / sizeof *conditions; i++)
    if (conditions[i].generic == number_of(operand(setcc, 2)))
      return conditions[i].condition;
  dfg_fail(place->session, DFG_INVALID, "a setcc has a condition that is not one for integers");
  return EQ;
}

// The flags are the subtraction's second result. The library keeps them live until they are read.
static DfgValue compare(const Place *place, DfgValue left, DfgValue right) {
  const unsigned types[] = {type_of(left), AARCH64_TYPE_i32};
  const DfgShape shape = {DFG_OPERATION, AARCH64_OP_AArch64sub_flag, 0, 2, 2, types};
  return dfg_value(insert(place, &shape, (DfgValue[]){left, right}), 1);
}

// Tests whether a value is not zero.
static Test test(const Place *place, DfgValue value) {
  const DfgNode *const node = value.node;
  if (node->opcode == AARCH64_OP_setcc)
    return (Test){condition_of(place, node), compare(place, operand(node, 0), operand(node, 1))};
  return (Test){NE, compare(place, value, constant(place, type_of(value), 0))};
}

static DfgValue choose(const Place *place, Test by, DfgValue if_true, DfgValue if_false) {
  const DfgValue condition = constant(place, AARCH64_TYPE_i32, by.condition);
  return operation(place, AARCH64_OP_AArch64csel, type_of(if_true),
                   (DfgValue[]){if_true, if_false, condition, by.flags}, 4);
}

// The patterns for `cset` look for a choice of 0 or else 1.
static DfgValue lower_setcc(const Place *place, DfgValue setcc) {
  Test opposite = test(place, setcc);
  opposite.condition ^= 1;
  const DfgValue zero = constant(place, type_of(setcc), 0);
  return choose(place, opposite, zero, constant(place, type_of(setcc), 1));
}

static DfgValue lower_remainder(const Place *place, const DfgNode *node, unsigned division) {
  const DfgValue left = operand(node, 0), right = operand(node, 1);
  const DfgValue quotient = binary(place, division, left, right);
  return binary(place, AARCH64_OP_sub, left, binary(place, AARCH64_OP_mul, quotient, right));
}

static void widen_amount(const Place *place, DfgNode *shift) {
  const DfgValue amount = operand(shift, 1);
  if (type_of(amount) == AARCH64_TYPE_i64)
    return;
  dfg_connect(place->session, &shift->operands[1],
              amount.node->opcode == AARCH64_OP_imm
                  ? constant(place, AARCH64_TYPE_i64, number_of(amount))
                  : operation(place, AARCH64_OP_anyext, AARCH64_TYPE_i64, &amount, 1));
}

// The test goes before all the block's exits, and the new branch takes the old one's chain.
static void lower_branch(DfgSession *session, DfgNode *old) {
  const Place before_exits = {session, dfg_first_exit(old->block)};
  const Test by = test(&before_exits, operand(old, 0));
  const DfgValue condition = constant(&before_exits, AARCH64_TYPE_i32, by.condition);
  const DfgShape shape = {DFG_OPERATION, AARCH64_OP_AArch64brcond, DFG_CHAINED | DFG_BRANCHES, 3, 0,
                          NULL};
  DfgNode *const branch =
      insert(&(Place){session, old}, &shape, (DfgValue[]){operand(old, 1), condition, by.flags});
  if (branch && dfg_connect(session, dfg_chain(branch), dfg_operand_value(dfg_chain(old))) &&
      dfg_replace(session, dfg_value(old, DAGFOLD_CHAIN), dfg_value(branch, DAGFOLD_CHAIN)))
    dfg_erase(session, old);
}

static void replace(DfgSession *session, DfgNode *old, DfgValue value) {
  if (value.node && dfg_replace(session, dfg_value(old, 0), value))
    dfg_erase(session, old);
}

static bool needs_argument_on_stack(const DfgNode *node) {
  const unsigned registers = aarch64_target.classes[AARCH64_CLASS_Arguments].register_count;
  if (node->kind == DFG_ARGUMENT)
    return node->payload.literal.as.number >= registers;
  return node->opcode == AARCH64_OP_call && node->operand_count - 1 > registers;
}

static DfgStep lower_node(void *session, DfgNode *node) {
  const Place place = {session, node};
  if (needs_argument_on_stack(node))
    dfg_fail(session, DFG_INVALID, "arguments on the stack are not supported");
  switch (node->opcode) {
  case AARCH64_OP_brcond:
    lower_branch(session, node);
    break;
  case AARCH64_OP_select:
    replace(session, node,
            choose(&place, test(&place, operand(node, 0)), operand(node, 1), operand(node, 2)));
    break;
  case AARCH64_OP_setcc:
    replace(session, node, lower_setcc(&place, dfg_value(node, 0)));
    break;
  case AARCH64_OP_srem:
    replace(session, node, lower_remainder(&place, node, AARCH64_OP_sdiv));
    break;
  case AARCH64_OP_urem:
    replace(session, node, lower_remainder(&place, node, AARCH64_OP_udiv));
    break;
  case AARCH64_OP_shl:
  case AARCH64_OP_srl:
  case AARCH64_OP_sra:
    widen_amount(&place, node);
    break;
  default:
    break;
  }
  return dfg_status(session) == DFG_OK ? DFG_CONTINUE : DFG_STOP;
}

// In reverse, so that a branch or a select still sees the setcc that it uses.
bool lower_operations(DfgSession *session) {
  return dfg_visit_module(session, DFG_REVERSE, &(DfgVisitor){.node = lower_node}, session);
}
