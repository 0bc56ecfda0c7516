// x86-64: the features and hooks that X86.td needs for arithmetic, selects, loads and stores.
#include "machine.h"

// The five parts are the base, the scale, the index, the displacement and the segment.
static bool match_address(const DagfoldCall *call) {
  DagfoldValue base = call->value, index = {NULL, 0};
  int64_t displacement = 0, shift = 0;
  split_constant(call, base, numbers_of(call)->add, INT32_MIN, INT32_MAX, &base, &displacement);
  if (host_opcode(call->host, base.node) == numbers_of(call)->add) {
    index = host_operand(call->host, base.node, 1);
    base = host_operand(call->host, base.node, 0);
    split_constant(call, index, numbers_of(call)->shl, 1, 3, &index, &shift);
  }
  call->results[0] = dagfold_use(base);
  call->results[1] = dagfold_immediate(1 << shift, 0);
  call->results[2] = index.node ? dagfold_use(index) : dagfold_register(0, 0);
  call->results[3] = dagfold_immediate(displacement, 0);
  call->results[4] = dagfold_register(0, 0);
  return true;
}

static bool always(const DagfoldCall *call) {
  (void)call;
  return true;
}

static bool loads_whole_value(const DagfoldCall *call) {
  return host_memory(call->host, call->value.node).extension == DAGFOLD_NO_EXTENSION;
}

// Condition codes come in pairs of opposites.
static bool invert_condition(const DagfoldCall *call) {
  call->results[0] = dagfold_immediate(call->immediate ^ 1, call->type);
  return true;
}

static const Hook hooks[] = {
    {"imm_su", always}, // it fails only where code is optimised for size
    {"loadi16", loads_whole_value},
    {"loadi32", loads_whole_value},
    {"inv_cond_XFORM", invert_condition},
    {"addr", match_address},
    // These lead to shorter forms, or look for symbols.
    {"i64relocImmSExt32", dagfold_never},
    {"relocImm", dagfold_never},
    {"selectLEA64_Addr", dagfold_never},
    {"selectLEAAddr", dagfold_never},
    {"or_is_add", dagfold_never},
    {NULL, NULL},
};

static const char *const features[] = {"In64BitMode", "IsLP64",      "NoNDD",     "NoEGPR",
                                       "NoBMI2",      "OptForSpeed", "UseIncDec", "HasCMOV",
                                       "UseSSE1",     "UseSSE2",     NULL};

static const Role roles[] = {{NULL, 0}};

const Machine machine = {features, hooks, roles};
