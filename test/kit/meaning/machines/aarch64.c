// LLVM's AArch64.td: the instructions that integer code selects with the hooks of the example.
#include "../machine.h"
#include "backend.h"

static const NodeName nodes[] = {
    {"AArch64add_flag", ADD_FLAGS}, {"AArch64sub_flag", SUB_FLAGS},
    {"AArch64adc_flag", ADD_CARRY}, {"AArch64ccmp", COMPARE_IF},
    {"AArch64csel", CHOOSE},        {"AArch64call", CALL},
    {"AArch64cbnz", BRANCH},        {"AArch64brcond", BRANCH_FLAGS},
    {"AArch64retglue", RETURN},     {NULL},
};

// In a name, ? stands for W or X, and the meaning then works at i32 or i64. Programs shift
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
    {"AND?rs", "0 1 2 shl and"},
    {"ORR?rs", "0 1 2 shl or"},
    {"EOR?rs", "0 1 2 shl xor"},
    {"ORN?rs", "0 1 2 shl #-1 xor or"},
    {"BIC?rs", "0 1 2 shl #-1 xor and"},
    {"EON?rs", "0 1 2 shl #-1 xor xor"},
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
    {"CCMP?i", "* compare_if"},
    {"LDURXi", "0 1 add load"},
    {"LDURWi", "0 1 add i32 load"},
    {"LDURBBi", "0 1 add i8 load"},
    {"LDURSB?i", "i64 0 1 add i8 load_signed"},
    {"STURBBi", "0 1 2 add i8 store"},
    {"STURXi", "0 1 2 add store"},
    {"STURWi", "0 1 2 add i32 store"},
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
    {"SBFMXri", "i32 0 sext i64 #0 1 sub shl"},        // only as sxtw, and then a shift left
    {"UBFM?ri", "0 #2 2 shl #1 sub and #0 1 sub shl"}, // only as a shift left of the low bits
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

// The example's, less those whose operands are encoded in ways that a meaning cannot read.
static void set_hooks(DagfoldHook **hooks) {
  static const char *const declined[] = {"logical_imm32", "logical_imm64", "ro_Xindexed8",
                                         "ro_Xindexed32", "ro_Xindexed64"};
  set_aarch64_hooks(hooks);
  for (unsigned i = 0; i < COUNT_OF(declined); i++)
    hooks[find_name(DAGFOLD_HOOKS, declined[i])] = dagfold_never;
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
