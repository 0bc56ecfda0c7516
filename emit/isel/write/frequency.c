// Whatever the target, programs are mostly loads, stores, branches and arithmetic on machine words.
#include "emit/isel/write/frequency.h"

static const double rare = 1.0 / 4096;

static const struct {
  const char *node;
  float share;
} common_nodes[] = {{"ld", .16F},     {"st", .12F},    {"add", .12F},    {"imm", .06F},
                    {"brcond", .06F}, {"br", .04F},    {"setcc", .03F},  {"sub", .03F},
                    {"and", .03F},    {"or", .03F},    {"shl", .03F},    {"xor", .02F},
                    {"mul", .02F},    {"srl", .02F},   {"sra", .02F},    {"sext", .01F},
                    {"zext", .01F},   {"trunc", .01F}, {"select", .01F}, {"sdiv", .01F},
                    {"udiv", .01F},   {"srem", .01F},  {"urem", .01F},   {"fadd", .01F},
                    {"fsub", .01F},   {"fmul", .01F}};

static bool is_word(const ValueType *type) {
  return type->is_integer && !type->is_vector && (type->bits == 32 || type->bits == 64);
}

// Common operations on words must be selected somehow, so the features of the simplest patterns for
// each are likely to hold. The rest are taken to be extensions.
static void find_basic_features(Odds *odds) {
  const PatternSet *const set = odds->matcher->set;
  IntMap simplest = {0}; // a rank + 1, by opcode and type
  for (uint32_t rank = set->patterns.count; rank--;) {
    const Pattern *const pattern = &set->patterns.items[rank];
    const Tree *const root = pattern->source;
    const TypeId type = principal_type(root);
    if (root->term->kind != TERM_NODE || !is_word(&set->target->types.items[type]))
      continue;
    const uint32_t opcode = opcode_number(&odds->matcher->numbering, root->term->node);
    const uint32_t known = int_map_get(&simplest, key_pair(opcode, type));
    if (odds->opcodes[opcode] <= 0 ||
        (known && set->patterns.items[known - 1].complexity != pattern->complexity))
      continue;
    int_map_put(&simplest, key_pair(opcode, type), rank + 1);
    VEC_EACH (feature, &pattern->requirements->features)
      int_map_put(&odds->basic, (*feature)->condition, 1);
  }
  int_map_free(&simplest);
}

void odds_start(Odds *odds, Matcher *matcher) {
  *odds = (Odds){.matcher = matcher,
                 .opcodes = memory_zeroed(matcher->roots.count, sizeof(float)),
                 .load = number_named(&matcher->numbering, DAGFOLD_OPCODES, "ld"),
                 .word = usual_pointer_type(matcher->set->target)};
  for (size_t i = 0; i < COUNT_OF(common_nodes); i++)
    odds->opcodes[number_named(&matcher->numbering, DAGFOLD_OPCODES, common_nodes[i].node)] =
        common_nodes[i].share;
  find_basic_features(odds);
}

void odds_free(Odds *odds) {
  free(odds->opcodes);
  int_map_free(&odds->basic);
  VEC_FREE(&odds->demands);
}

// Some leaves stand only where nothing else can. Expressions are shallow, so an operand is less
// often an operation than a root is, unless that is a load.
static double opcode_odds(const Odds *odds, Path path, uint32_t opcode) {
  if (path && (opcode == DF_IMM || opcode == DF_TIMM || opcode == DF_COND || opcode == DF_VT))
    return .25;
  return (odds->opcodes[opcode] + rare) * (path && opcode != odds->load ? .3 : 1);
}

// Addresses make the widest word the commonest.
static double type_odds(const Odds *odds, TypeId id) {
  const ValueType *const type = &odds->matcher->set->target->types.items[id];
  return type->is_vector ? 4 * rare : id == odds->word ? .5 : is_word(type) ? .25 : .04;
}

double answer_odds(const Odds *odds, Question question, uint32_t key) {
  switch (question_kind(question)) {
  case DF_ON_OPCODE:
    return opcode_odds(odds, question_path(question), key);
  case DF_ON_TYPE:
    return type_odds(odds, (TypeId)key);
  case DF_ON_CONSTANT:
    return key == DF_EITHER_KEY ? rare : .02;
  case DF_ON_INTRINSIC:
    return .02;
  default: // an access that extends or truncates, or not
    return key ? .07 : .8;
  }
}

double feature_odds(const Odds *odds, const Pattern *pattern) {
  double chance = pattern->requirements->mode ? .8 : 1;
  VEC_EACH (feature, &pattern->requirements->features)
    chance *= int_map_get(&odds->basic, (*feature)->condition) ? .7 : .1;
  return chance;
}

// One type mostly decides the others.
static bool is_known(Question question, const WordVec *asked) {
  VEC_EACH (each, asked)
    if (*each == question ||
        (question_kind(*each) == DF_ON_TYPE && question_kind(question) == DF_ON_TYPE))
      return true;
  return false;
}

double demand_odds(Odds *odds, const Pattern *pattern, const WordVec *asked) {
  odds->demands.count = 0;
  list_demands(odds->matcher, pattern, &odds->demands);
  double chance = 1, rarest_type = 1;
  VEC_EACH (demand, &odds->demands) {
    if (is_known(demand->question, asked))
      continue;
    const double own = answer_odds(odds, demand->question, demand->key);
    if (question_kind(demand->question) != DF_ON_TYPE)
      chance *= own;
    else if (own < rarest_type)
      rarest_type = own;
  }
  return chance * rarest_type;
}
