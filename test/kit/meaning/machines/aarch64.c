// LLVM's AArch64.td: the hooks that integer code needs, and the instructions that it then selects.
#include "../machine.h"
#include <dagfold/graph_host.h>

// Generated with --prefix=aarch64.
extern const DagfoldTarget aarch64_target;

static const NodeName nodes[] = {
    {"AArch64add_flag", ADD_FLAGS}, {"AArch64sub_flag", SUB_FLAGS},
    {"AArch64adc_flag", ADD_CARRY}, {"AArch64ccmp", COMPARE_IF},
    {"AArch64csel", CHOOSE},        {"AArch64call", CALL},
    {"AArch64cbnz", BRANCH},        {"AArch64brcond", BRANCH_FLAGS},
    {"AArch64retglue", RETURN},     {NULL},
};

// In a name, ? stands for W or X, and the meaning then works at i32 or i64. The hooks below shift
// only to the left, for which the operand is the plain amount.
static const struct {
  const char *name, *meaning;
} instructions[] = {
    {"MOVi32imm", "0"},
    {"MOVi64imm", "0"},
    {"ADD?rr", "0 1 add"},
    {"ADD?ri", "0 1 2 shl add"},
    {"ADD?rs", "0 1 2 shl add"},
    {"SUBS?rr", "0 1 sub_flags"},
    {"SUBS?ri", "0 1 2 shl sub_flags"},
    {"SUBS?rs", "0 1 2 shl sub_flags"},
    {"ADDS?rr", "0 1 add_flags"},
    {"ADDS?ri", "0 1 2 shl add_flags"},
    {"ADDS?rs", "0 1 2 shl add_flags"},
    {"ADCS?r", "0 1 add_carry"},
    {"AND?rr", "0 1 and"},
    {"ORR?rr", "0 1 or"},
    {"ORRWrs", "i32 0 1 2 shl or"},
    {"EOR?rr", "0 1 xor"},
    {"ORN?rr", "0 1 #-1 xor or"},
    {"BIC?rr", "0 1 #-1 xor and"},
    {"EON?rr", "0 1 #-1 xor xor"},
    {"LSLV?r", "0 1 shl"},
    {"MADD?rrr", "0 1 mul 2 add"},
    {"MSUB?rrr", "2 0 1 mul sub"},
    {"SMADDLrrr", "i32 0 sext 1 sext i64 mul 2 add"},
    {"SMSUBLrrr", "2 i32 0 sext 1 sext i64 mul sub"},
    {"UMADDLrrr", "0 1 mul 2 add"},
    {"UMSUBLrrr", "2 0 1 mul sub"},
    {"SDIV?r", "0 1 sdiv"},
    {"UDIV?r", "0 1 udiv"},
    {"CSEL?r", "* choose"},
    {"CSINC?r", "0 1 #1 add 2 choose"},
    {"CSINV?r", "0 1 #-1 xor 2 choose"},
    {"CSNEG?r", "0 #0 1 sub 2 choose"},
    {"CCMP?r", "* compare_if"},
    {"LDRXui", "0 1 #8 mul add load"},
    {"LDRWui", "0 1 #4 mul add i32 load"},
    {"LDRBBui", "0 1 add i8 load"},
    {"LDRSB?ui", "i64 0 1 add i8 load_signed"},
    {"STRXui", "0 1 2 #8 mul add store"},
    {"STRWui", "0 1 2 #4 mul add i32 store"},
    {"STRBBui", "0 1 2 add i8 store"},
    {"LDAR?", "0 load"},
    {"STLR?", "0 1 store"},
    {"LDADDAL?", "1 0 fetch_add"},
    {"SWPAL?", "1 0 swap"},
    {"IMPLICIT_DEF", "#-1"},
    {"EXTRACT_SUBREG", "0"},
    {"SUBREG_TO_REG", "1"},
    {"INSERT_SUBREG", "0 #-1 #32 shl and 1 or"},
    {"SBFMXri", "i32 0 sext"}, // only as sxtw
    {"CBNZ?", "0 branch"},
    {"Bcc", "0 branch_flags"},
    {"B", "jump"},
    {"BLR", "* call"},
    {"RET_ReallyLR", "* return"},
};

static bool is_named(const char *name, const char *pattern, bool *is_wide) {
  for (; *name && (*pattern == '?' ? *name == 'W' || *name == 'X' : *name == *pattern); name++)
    if (*pattern++ == '?')
      *is_wide = *name == 'X';
  return !*name && !*pattern;
}

static bool meaning_of(const DagfoldInstruction *instruction, char *text, size_t size) {
  for (unsigned i = 0; i < COUNT_OF(instructions); i++) {
    bool is_wide = true;
    if (is_named(instruction->name, instructions[i].name, &is_wide))
      return snprintf(text, size, "%s %s", is_wide ? "i64" : "i32", instructions[i].meaning) > 0;
  }
  return false;
}

static bool is_operation(const DagfoldCall *call, DagfoldValue value, Op op) {
  const Machine *const machine = dfg_options(call->host)->user;
  return host_opcode(call->host, value.node) == machine->opcodes[op][false];
}

static bool is_below(const DagfoldCall *call, DagfoldValue value, uint64_t limit) {
  return is_operation(call, value, CONSTANT) &&
         (uint64_t)host_constant(call->host, value.node) < limit;
}

static bool give(const DagfoldCall *call, DagfoldOperand first, int64_t second) {
  call->results[0] = first;
  call->results[1] = dagfold_immediate(second, 0);
  return true;
}

static bool match_immediate(const DagfoldCall *call) {
  return is_below(call, call->value, 4096) && give(call, dagfold_immediate(call->immediate, 0), 0);
}

// Matches `base OP constant`, where the constant is a small multiple of the scale.
static bool match_scaled(const DagfoldCall *call, Op op, int64_t scale) {
  if (!is_operation(call, call->value, op))
    return false;
  const DagfoldValue amount = host_operand(call->host, call->value.node, 1);
  return is_below(call, amount, 32) && host_constant(call->host, amount.node) % scale == 0 &&
         give(call, dagfold_use(host_operand(call->host, call->value.node, 0)),
              host_constant(call->host, amount.node) / scale);
}

static bool match_shifted(const DagfoldCall *call) { return match_scaled(call, SHL, 1); }

// Accesses that acquire or release take no offset, and so are left to their own instructions.
static bool match_address(const DagfoldCall *call) {
  const DagfoldMemory memory = host_memory(call->host, call->root);
  return memory.ordering <= DAGFOLD_MONOTONIC &&
         (match_scaled(call, ADD, aarch64_target.types[memory.type].bits / 8) ||
          give(call, dagfold_use(call->value), 0));
}

// Stands for the nameless tests of an atomic's ordering, which match_address has already made.
static bool is_atomic(const DagfoldCall *call) {
  return call->value.node && host_memory(call->host, call->value.node).ordering;
}

static bool is_condition(const DagfoldCall *call) { return (uint64_t)call->immediate < 16; }

static bool invert_condition(const DagfoldCall *call) {
  call->results[0].number = call->immediate ^ 1;
  return true;
}

static void set_hooks(DagfoldHook **hooks) {
  static const struct {
    const char *name;
    DagfoldHook *function;
  } given[] = {
      {"addsub_shifted_imm64", match_immediate},
      {"arith_shifted_reg64", match_shifted},
      {"am_indexed8", match_address},
      {"am_indexed32", match_address},
      {"am_indexed64", match_address},
      {"imm32_0_15", is_condition},
      {"inv_cond_XFORM", invert_condition},
  };
  for (unsigned i = 1; i < aarch64_target.names[DAGFOLD_HOOKS].limit; i++) {
    const bool is_nameless = !strncmp(dagfold_name(&aarch64_target, DAGFOLD_HOOKS, i), "code_", 5);
    hooks[i] = is_nameless ? is_atomic : dagfold_never;
  }
  for (unsigned i = 0; i < COUNT_OF(given); i++)
    hooks[find_name(DAGFOLD_HOOKS, given[i].name)] = given[i].function;
}

static void choose_features(bool *features, Random *random) {
  (void)random;
  features[find_name(DAGFOLD_FEATURES, "HasLSE")] = true;
  features[find_name(DAGFOLD_FEATURES, "NoSLSBLRMitigation")] = true;
}

const Description description = {
    .target = &aarch64_target,
    .nodes = nodes,
    .flags_register = "NZCV",
    .flags_type = "i32",
    .rare_instructions = 10,
    .meaning_of = meaning_of,
    .set_hooks = set_hooks,
    .choose_features = choose_features,
};
