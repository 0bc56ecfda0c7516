// The machines of Folding.td.
#include "../machine.h"
#include "folding_selector.h"

static const NodeName nodes[] = {
    {"fpimm", REAL},
    {"urem", UREM},
    {"umullohi", MUL_WIDE},
    {"udivrem", DIV_REM},
    {"compare", COMPARE},
    {"glued_compare", COMPARE, true},
    {"compare_if", COMPARE_IF},
    {"add_flags", ADD_FLAGS},
    {"addc", ADD_FLAGS, true},
    {"sub_flags", SUB_FLAGS},
    {"add_carry", ADD_CARRY},
    {"adde", ADD_CARRY, true},
    {"choose", CHOOSE},
    {"glued_choose", CHOOSE, true},
    {"pop", POP},
    {"pop_two", POP_TWO},
    {"probe", PROBE},
    {"glued_probe", PROBE, true},
    {"report", REPORT},
    {"glued_report", REPORT, true},
    {"call", CALL},
    {"brcond", BRANCH},
    {"branch_flags", BRANCH_FLAGS},
    {"glued_branch", BRANCH_FLAGS, true},
    {"ret", RETURN},
    {NULL},
};

static bool meaning_of(const DagfoldInstruction *instruction, char *text, size_t size) {
  return snprintf(text, size, "%s", instruction->assembly) > 0;
}

static void choose_features(bool *features, Random *random) {
  for (unsigned i = 1; i < FOLDING_FEATURES; i++)
    features[i] = chance(random, 50);
}

const Description description = {
    .target = &folding_target,
    .nodes = nodes,
    .flags_register = "FLAGS",
    .flags_type = "i4",
    .has_all_types = true,
    .calls_have_results = true,
    .meaning_of = meaning_of,
    .choose_features = choose_features,
};
