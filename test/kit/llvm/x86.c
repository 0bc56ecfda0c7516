// x86-64: the features and hooks that X86.td needs for arithmetic, selects, loads and stores.
#include "machine.h"

// The graph library has no mark for an access that bypasses the caches, so this space is one.
enum { NON_TEMPORAL_SPACE = 1 };

typedef struct Address {
  DagfoldValue base, index; // either may be null
  int64_t shift, displacement;
} Address;

static inline Address split_address(const Numbers *numbers, DagfoldValue value) {
  Address address = {value, {NULL, 0}, 0, 0};
  split_constant(numbers, &address.base, numbers->add, INT32_MIN, INT32_MAX, &address.displacement);
  if (host_opcode(NULL, address.base.node) == numbers->add) {
    address.index = host_operand(NULL, address.base.node, 1);
    address.base = host_operand(NULL, address.base.node, 0);
    split_constant(numbers, &address.index, numbers->shl, 1, 3, &address.shift);
  } else if (split_constant(numbers, &address.base, numbers->shl, 1, 3, &address.shift)) {
    address.index = address.base;
    address.base.node = NULL;
  }
  return address;
}

// The five parts are the base, the scale, the index, the displacement and the segment.
static inline bool give_address(const DagfoldCall *call, const Address *address) {
  call->results[0] = address->base.node ? dagfold_use(address->base) : dagfold_register(0, 0);
  call->results[1] = dagfold_immediate(1 << address->shift, 0);
  call->results[2] = address->index.node ? dagfold_use(address->index) : dagfold_register(0, 0);
  call->results[3] = dagfold_immediate(address->displacement, 0);
  call->results[4] = dagfold_register(0, 0);
  return true;
}

static bool match_address(const DagfoldCall *call) {
  const Address address = split_address(numbers_of(call), call->value);
  return give_address(call, &address);
}

// An LEA pays if it has three parts.
static bool match_sum(const DagfoldCall *call) {
  const Numbers *const numbers = numbers_of(call);
  Address address = split_address(numbers, call->value);
  const DfgNode *const node = call->value.node;
  const int64_t factor = has_constant(numbers, node, numbers->mul) ? constant_in(node) : 0;
  if (factor == 3 || factor == 5 || factor == 9) {
    address.base = address.index = host_operand(call->host, call->value.node, 0);
    address.shift = factor == 9 ? 3 : factor / 2;
  }
  const int parts =
      !!address.base.node + !!address.index.node + !!address.shift + !!address.displacement;
  return parts > 2 && give_address(call, &address);
}

static bool match_symbol(const DagfoldCall *call) {
  if (host_opcode(call->host, call->value.node) != numbers_of(call)->wrapper)
    return false;
  call->results[0] = dagfold_leaf(host_operand(call->host, call->value.node, 0));
  return true;
}

// In the small code model, every symbol's address has 32 bits.
static bool is_symbol(const DagfoldCall *call) {
  return host_opcode(call->host, call->value.node) == numbers_of(call)->wrapper;
}

// Where code is optimised for size, a constant with several users goes into a register.
static bool suits_immediate(const DagfoldCall *call) {
  return !dfg_options(call->host)->selector.features[numbers_of(call)->for_size] ||
         host_use_count(call->host, call->value) < 2;
}

static const DfgAccess *access_of(const DagfoldCall *call) {
  return &dfg_node_of(call->value.node)->payload.access;
}

static bool loads_whole_value(const DagfoldCall *call) {
  return access_of(call)->extension == DAGFOLD_NO_EXTENSION;
}

static bool is_simple(const DagfoldCall *call) {
  return !access_of(call)->is_volatile && access_of(call)->ordering == DAGFOLD_NOT_ATOMIC;
}

static bool is_non_temporal(const DagfoldCall *call) {
  return access_of(call)->address_space == NON_TEMPORAL_SPACE;
}

// Condition codes come in pairs of opposites.
static bool invert_condition(const DagfoldCall *call) {
  call->results[0] = dagfold_immediate(call->immediate ^ 1, call->type);
  return true;
}

static const Hook hooks[] = {
    {"imm_su", suits_immediate},
    {"loadi16", loads_whole_value},
    {"loadi32", loads_whole_value},
    {"simple_load", is_simple},
    {"simple_store", is_simple},
    {"nontemporalload", is_non_temporal},
    {"nontemporalstore", is_non_temporal},
    {"inv_cond_XFORM", invert_condition},
    {"addr", match_address},
    {"selectLEA64_Addr", match_sum},
    {"selectLEAAddr", match_sum},
    {"relocImm", match_symbol},
    {"i64relocImmSExt32", is_symbol},
    {"or_is_add", has_disjoint_operands},
    {NULL, NULL},
};

static const char *const features[] = {"IsLP64", "HasCMOV", "OptForSpeed", "UseIncDec", NULL};

static const Role roles[] = {{NULL, 0}};

const Machine machine = {"x86-64", "+64bit-mode", features, hooks, roles};
