// Whatever the target, programs are mostly loads, stores, branches and arithmetic on machine words.
#include "emit/isel/profile/frequency.h"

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
                    {"fsub", .01F},   {"fmul", .01F},  {"fdiv", .005F}};

// Common operations must be selected somehow, so the features of the simplest patterns for each are
// likely to hold where a program has that type. The rest are taken to be extensions.
static void find_basic_features(Frequencies *frequencies) {
  const PatternSet *const set = frequencies->matcher->set;
  IntMap simplest = {0}; // a rank + 1, by opcode and type
  for (uint32_t rank = set->patterns.count; rank--;) {
    const Pattern *const pattern = &set->patterns.items[rank];
    const Tree *const root = pattern->source;
    const TypeId type = principal_type(root);
    // Rules and expansions rank last, however complex they are.
    if (root->term->kind != TERM_NODE || pattern_goal(pattern) || pattern->expansion)
      continue;
    const uint32_t opcode = opcode_number(&frequencies->matcher->numbering, root->term->node);
    const uint32_t known = int_map_get(&simplest, key_pair(opcode, type));
    if (frequencies->opcodes[opcode] <= 0 ||
        (known && set->patterns.items[known - 1].complexity != pattern->complexity))
      continue;
    int_map_put(&simplest, key_pair(opcode, type), rank + 1);
    VEC_EACH (feature, &pattern->requirements->features)
      int_map_put(&frequencies->basic, key_pair((*feature)->condition, type), 1);
  }
  int_map_free(&simplest);
}

static void find_seen_features(Frequencies *frequencies, const double *profile) {
  const PatternSet *const set = frequencies->matcher->set;
  for (uint32_t rank = 0; rank < set->patterns.count; rank++)
    if (profile[rank] > 0)
      VEC_EACH (feature, &set->patterns.items[rank].requirements->features)
        int_map_put(&frequencies->seen, (*feature)->condition, 1);
}

void frequencies_start(Frequencies *frequencies, Matcher *matcher, const double *profile) {
  *frequencies = (Frequencies){.matcher = matcher,
                               .opcodes = memory_zeroed(matcher->roots.count, sizeof(float)),
                               .load = number_named(&matcher->numbering, DAGFOLD_OPCODES, "ld"),
                               .word = usual_pointer_type(matcher->set->target)};
  for (size_t i = 0; i < COUNT_OF(common_nodes); i++)
    frequencies->opcodes[number_named(&matcher->numbering, DAGFOLD_OPCODES, common_nodes[i].node)] =
        common_nodes[i].share;
  for (uint32_t goal = opcode_limit_of(matcher); goal < goal_limit(matcher); goal++)
    frequencies->opcodes[goal] = .3F; // most are addresses
  find_basic_features(frequencies);
  if (profile)
    find_seen_features(frequencies, profile);
}

void frequencies_free(Frequencies *frequencies) {
  free(frequencies->opcodes);
  int_map_free(&frequencies->basic);
  int_map_free(&frequencies->seen);
  VEC_FREE(&frequencies->known);
  VEC_FREE(&frequencies->constraints);
}

void frequencies_take_sample(Frequencies *frequencies, const Pattern *sample) {
  frequencies->sample = sample;
  frequencies->known.count = 0;
  if (sample)
    list_constraints(frequencies->matcher, sample, &frequencies->known);
}

// Some leaves stand only where nothing else can. Expressions are shallow, so an operand is less
// often an operation than a root is, unless that is a load.
static double opcode_frequency(const Frequencies *frequencies, Path path, uint32_t opcode) {
  if (path && (opcode == DF_IMM || opcode == DF_TIMM || opcode == DF_COND || opcode == DF_VT))
    return .25;
  return (frequencies->opcodes[opcode] + rare) * (path && opcode != frequencies->load ? .3 : 1);
}

// Addresses make the widest word the commonest. Loops are mostly vectorised for 128 or 256 bits.
static double type_frequency(const Frequencies *frequencies, TypeId id) {
  const ValueType *const type = &frequencies->matcher->set->target->types.items[id];
  if (type->is_vector)
    return !type->is_scalable && (type->bits == 128 || type->bits == 256) ? .015 : 4 * rare;
  if (type->bits != 32 && type->bits != 64)
    return type->is_integer ? .04 : .005;
  return id == frequencies->word ? .4 : type->is_integer ? .25 : .06;
}

double key_frequency(const Frequencies *frequencies, Test test, uint32_t key) {
  VEC_EACH (known, &frequencies->known)
    if (known->test == test)
      return known->key == key;
  switch (test_kind(test)) {
  case DF_ON_OPCODE:
    return opcode_frequency(frequencies, test_path(test), key);
  case DF_ON_TYPE:
    return type_frequency(frequencies, (TypeId)key);
  case DF_ON_CONSTANT:
    return key == DF_EITHER_KEY ? rare : .02;
  case DF_ON_INTRINSIC:
    return .02;
  default: // an access that extends or truncates, or not
    return key ? .07 : .8;
  }
}

double feature_frequency(const Frequencies *frequencies, const Pattern *pattern) {
  const TypeId type = principal_type(pattern->source);
  double chance = pattern->requirements->mode && pattern != frequencies->sample ? .8 : 1;
  VEC_EACH (feature, &pattern->requirements->features)
    if (frequencies->sample)
      chance *= int_map_get(&frequencies->seen, (*feature)->condition) ? 1 : .05;
    else
      chance *= int_map_get(&frequencies->basic, key_pair((*feature)->condition, type)) ? .7 : .1;
  return chance;
}

// One type mostly decides the others.
static bool is_known(Test test, const WordVec *tested) {
  VEC_EACH (each, tested)
    if (*each == test || (test_kind(*each) == DF_ON_TYPE && test_kind(test) == DF_ON_TYPE))
      return true;
  return false;
}

double match_frequency(Frequencies *frequencies, const Pattern *pattern, const WordVec *tested) {
  frequencies->constraints.count = 0;
  list_constraints(frequencies->matcher, pattern, &frequencies->constraints);
  double chance = 1, rarest_type = 1;
  VEC_EACH (constraint, &frequencies->constraints) {
    if (is_known(constraint->test, tested))
      continue;
    const double own = key_frequency(frequencies, constraint->test, constraint->key);
    if (test_kind(constraint->test) != DF_ON_TYPE)
      chance *= own;
    else if (own < rarest_type)
      rarest_type = own;
  }
  return chance * rarest_type;
}
