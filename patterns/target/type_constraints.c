// Each type constraint, and how it narrows the sets that it relates. A rule that meets a value of
// which nothing is known starts it from the legal types, those of the register classes.
//
// To add a constraint, give it a row of type_rules, below, and a class in the
// prelude's Patterns.td.
#include "patterns/target/type_constraints.h"

enum { RULE_BITS = 6 };

static const ValueType *about(const TypeSets *sets, TypeId type) {
  return &sets->target->types.items[type];
}

static bool is_any(const TypeSets *sets, TypeId type) { return type < sets->target->types.count; }
static bool is_float(const TypeSets *sets, TypeId type) { return about(sets, type)->is_float; }
static bool is_vector(const TypeSets *sets, TypeId type) { return about(sets, type)->is_vector; }
static bool is_scalar(const TypeSets *sets, TypeId type) { return !is_vector(sets, type); }

static bool is_integer(const TypeSets *sets, TypeId type) {
  return about(sets, type)->is_integer || type == sets->target->pointer_type;
}

static bool is_scalar_integer(const TypeSets *sets, TypeId type) {
  return is_integer(sets, type) && is_scalar(sets, type);
}

static bool is_capability(const TypeSets *sets, TypeId type) {
  return about(sets, type)->is_capability || type == sets->capability_pointer;
}

static TypeBits those(const TypeSets *sets, TypeBits bits, TypeTest *test) {
  EACH_TYPE (type, &bits)
    bits_put(&bits, type, test(sets, type));
  return bits;
}

static bool some(const TypeSets *sets, const TypeBits *bits, TypeTest *test) {
  const TypeBits passed = those(sets, *bits, test);
  return bits_next(&passed, NO_TYPE);
}

// Where just one side has a wildcard such as iPTR, it meets the types of its kind that only the
// other side has. It is less exact than one of them, and more exact than several.
static void meet_wildcard(const TypeSets *sets, TypeId wildcard, TypeTest *is_of_kind,
                          const TypeBits sides[2], TypeBits *common) {
  if (!wildcard || bits_have(&sides[0], wildcard) == bits_have(&sides[1], wildcard))
    return;
  TypeBits met = those(sets, sides[bits_have(&sides[0], wildcard)], is_of_kind);
  EACH_TYPE (type, common)
    bits_put(&met, type, false);
  const unsigned count = bits_count(&met);
  if (count)
    bits_put(common, count == 1 ? bits_next(&met, NO_TYPE) : wildcard, true);
}

static TypeBits intersection(const TypeSets *sets, const TypeBits sides[2]) {
  TypeBits common;
  for (size_t i = 0; i < COUNT_OF(common.words); i++)
    common.words[i] = sides[0].words[i] & sides[1].words[i];
  meet_wildcard(sets, sets->target->pointer_type, is_scalar_integer, sides, &common);
  meet_wildcard(sets, sets->capability_pointer, is_capability, sides, &common);
  return common;
}

static TypeSet narrow(TypeSets *sets, TypeSet set, TypeSet bound) {
  if (set == UNKNOWN_TYPES)
    return bound;
  if (bound == UNKNOWN_TYPES ||
      type_set_facts(sets, set)->plain == type_set_facts(sets, bound)->plain)
    return set;
  OpenSet before;
  OpenSet other;
  OpenSet after;
  type_set_open(sets, set, &before);
  type_set_open(sets, bound, &other);
  after.modes = before.modes | (before.modes & ONLY_DEFAULT_MODE ? other.modes : 0);
  EACH_MODE (mode, after.modes) {
    const TypeBits sides[] = {open_set_in_mode(&before, mode), open_set_in_mode(&other, mode)};
    after.in[mode] = intersection(sets, sides);
  }
  return type_set_close(sets, &after);
}

// Opens the set, or if it is unknown the legal types that pass the test.
static void open_or_start(const TypeSets *sets, TypeSet set, TypeTest *test, OpenSet *open) {
  type_set_open(sets, set, open);
  if (set == UNKNOWN_TYPES) {
    open->modes = ONLY_DEFAULT_MODE;
    open->in[DEFAULT_MODE] = those(sets, sets->legal, test);
  }
}

static TypeSet keep_those(TypeSets *sets, TypeSet set, TypeTest *test) {
  OpenSet open;
  open_or_start(sets, set, test, &open);
  EACH_MODE (mode, open.modes)
    open.in[mode] = those(sets, open.in[mode], test);
  return type_set_close(sets, &open);
}

static TypeSet keep_lowest(TypeSets *sets, TypeSet set) {
  OpenSet open;
  type_set_open(sets, set, &open);
  EACH_MODE (mode, open.modes)
    EACH_TYPE (type, &open.in[mode])
      bits_put(&open.in[mode], type, type == type_set_facts(sets, set)->first[mode]);
  return type_set_close(sets, &open);
}

// Keeps the types on each side that have a partner on the other.
static void keep_partners(const TypeSets *sets, TypeBits sides[2], TypeRelation *related) {
  TypeBits kept[2] = {0};
  EACH_TYPE (first, &sides[0])
    EACH_TYPE (second, &sides[1])
      if (related(sets, first, second)) {
        bits_put(&kept[0], first, true);
        bits_put(&kept[1], second, true);
      }
  memcpy(sides, kept, sizeof kept);
}

static bool is_element_of(const TypeSets *sets, TypeId first, TypeId second) {
  return is_vector(sets, second) && about(sets, second)->element == first;
}

static bool is_subvector_of(const TypeSets *sets, TypeId first, TypeId second) {
  const ValueType *const part = about(sets, first);
  const ValueType *const whole = about(sets, second);
  return part->is_vector && whole->is_vector && part->is_scalable == whole->is_scalable &&
         part->element == whole->element && part->lanes < whole->lanes;
}

static bool have_same_lanes(const TypeSets *sets, TypeId first, TypeId second) {
  const ValueType *const a = about(sets, first);
  const ValueType *const b = about(sets, second);
  return a->is_vector == b->is_vector &&
         (!a->is_vector || (a->lanes == b->lanes && a->is_scalable == b->is_scalable));
}

static bool have_same_size(const TypeSets *sets, TypeId first, TypeId second) {
  const ValueType *const a = about(sets, first);
  const ValueType *const b = about(sets, second);
  if (first == sets->target->pointer_type || second == sets->target->pointer_type)
    return true;
  return a->bits == b->bits && (a->is_scalable || a->is_tuple) == (b->is_scalable || b->is_tuple);
}

// Orders types by whether they scale, then by the size of an element, then by their whole size.
static uint64_t size_rank(const TypeSets *sets, TypeId type) {
  const ValueType *const whole = about(sets, type);
  const uint64_t element_bits = about(sets, whole->element)->bits;
  return (uint64_t)whole->is_scalable << 63 | element_bits << 31 | whole->bits;
}

// Takes the least type of the kind from `from` (direction 1) or the greatest (-1), and removes from
// `bits` those that do not lie beyond it. Nothing is known of the size of iPTR.
static void keep_beyond(const TypeSets *sets, TypeBits *bits, const TypeBits *from, TypeTest *kind,
                        int direction) {
  const uint64_t flip = direction < 0 ? UINT64_MAX : 0;
  const TypeId pointer = sets->target->pointer_type;
  const TypeBits candidates = those(sets, *from, kind);
  TypeId limit = NO_TYPE;
  EACH_TYPE (type, &candidates)
    if (!limit || (size_rank(sets, type) ^ flip) < (size_rank(sets, limit) ^ flip))
      limit = type;
  if (!limit || bits_have(&candidates, pointer))
    return;
  EACH_TYPE (type, bits)
    if (type != pointer && kind(sets, type) &&
        about(sets, type)->is_scalable == about(sets, limit)->is_scalable)
      bits_put(bits, type, (size_rank(sets, type) ^ flip) > (size_rank(sets, limit) ^ flip));
}

static void keep_on_both_sides(const TypeSets *sets, TypeBits sides[2], TypeTest *test) {
  sides[0] = those(sets, sides[0], test);
  sides[1] = those(sets, sides[1], test);
}

static bool both_have(const TypeSets *sets, const TypeBits sides[2], TypeTest *test) {
  return some(sets, &sides[0], test) && some(sets, &sides[1], test);
}

// Both are integers, or failing that both are floating point; and vectors only go with vectors.
static void keep_smaller(const TypeSets *sets, TypeBits sides[2]) {
  if (both_have(sets, sides, is_integer))
    keep_on_both_sides(sets, sides, is_integer);
  else if (both_have(sets, sides, is_float))
    keep_on_both_sides(sets, sides, is_float);
  else
    sides[0] = sides[1] = (TypeBits){0};
  if (!both_have(sets, sides, is_vector))
    keep_on_both_sides(sets, sides, is_scalar);
  TypeTest *const kinds[] = {is_scalar, is_vector};
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    keep_beyond(sets, &sides[1], &sides[0], kinds[i], 1);
    keep_beyond(sets, &sides[0], &sides[1], kinds[i], -1);
  }
}

static TypePair relate(TypeSets *sets, TypePair pair, const TypeRuleInfo *rule) {
  OpenSet before[2];
  OpenSet after[2];
  open_or_start(sets, pair.first, is_any, &before[0]);
  open_or_start(sets, pair.second, is_any, &before[1]);
  after[0].modes = after[1].modes = before[0].modes | before[1].modes;
  EACH_MODE (mode, after[0].modes) {
    TypeBits sides[] = {open_set_in_mode(&before[0], mode), open_set_in_mode(&before[1], mode)};
    if (rule->relation)
      keep_partners(sets, sides, rule->relation);
    else
      rule->filter(sets, sides);
    after[0].in[mode] = sides[0];
    after[1].in[mode] = sides[1];
  }
  const TypeSet first = type_set_close(sets, &after[0]);
  return (TypePair){first, type_set_close(sets, &after[1])};
}

static TypePair work_out(TypeSets *sets, TypeRule rule, TypePair pair) {
  switch (rule) {
  case RULE_NARROW:
  case RULE_POINTER:
    return (TypePair){narrow(sets, pair.first, pair.second), pair.second};
  case RULE_SAME:
    pair.first = narrow(sets, pair.first, pair.second);
    return (TypePair){pair.first, narrow(sets, pair.second, pair.first)};
  case RULE_CHOOSE:
    return (TypePair){keep_lowest(sets, pair.first), pair.second};
  default:
    break;
  }
  const TypeRuleInfo *const info = &type_rules[rule];
  assert(!!info->test + !!info->relation + !!info->filter == 1);
  return info->test ? (TypePair){keep_those(sets, pair.first, info->test), pair.second}
                    : relate(sets, pair, info);
}

TypePair type_rule_look_up(TypeSets *sets, TypeRule rule, TypePair pair) {
  assert(rule < type_rule_count && pair.first <= UINT32_MAX >> RULE_BITS);
  const uint64_t key = key_pair(pair.first << RULE_BITS | rule, pair.second);
  const uint32_t known = int_map_get(&sets->outcome_index, key);
  if (known)
    return sets->outcomes.items[known - 1];
  VEC_PUSH(&sets->outcomes, work_out(sets, rule, pair));
  int_map_put(&sets->outcome_index, key, sets->outcomes.count);
  return VEC_LAST(&sets->outcomes);
}

const TypeRuleInfo type_rules[] = {
    [RULE_NARROW] = {"SDTCisVT", "OperandNum", NULL, ""},
    [RULE_POINTER] = {"SDTCisPtrTy", "OperandNum", NULL, ""},
    [RULE_SAME] = {"SDTCisSameAs", "OperandNum", "OtherOperandNum", "has the type of"},
    [RULE_CHOOSE] = {.wording = ""},
    [RULE_INTEGER] = {"SDTCisInt", "OperandNum", NULL, "an integer", .test = is_integer},
    [RULE_FLOAT] = {"SDTCisFP", "OperandNum", NULL, "a floating-point type", .test = is_float},
    [RULE_VECTOR] = {"SDTCisVec", "OperandNum", NULL, "a vector", .test = is_vector},
    {"SDTCisOpSmallerThanOp", "OperandNum", "BigOperandNum", "is narrower than",
     .filter = keep_smaller},
    {"SDTCisVTSmallerThanOp", "OperandNum", "OtherOperandNum", "a type wider than ",
     .filter = keep_smaller, .first_names_type = true},
    {"SDTCisEltOfVec", "OperandNum", "OtherOpNum", "is an element of", .relation = is_element_of},
    {"SDTCVecEltisVT", NULL, "OperandNum", "a vector of ", .relation = is_element_of},
    {"SDTCisSubVecOfVec", "OperandNum", "OtherOpNum", "is a shorter vector of the same elements as",
     .relation = is_subvector_of},
    {"SDTCisSameNumEltsAs", "OperandNum", "OtherOperandNum", "has as many elements as",
     .relation = have_same_lanes},
    {"SDTCisSameSizeAs", "OperandNum", "OtherOperandNum", "has the size of",
     .relation = have_same_size},
};

const unsigned type_rule_count = COUNT_OF(type_rules);
static_assert(COUNT_OF(type_rules) <= 1 << RULE_BITS, "a rule must fit in the key of its outcomes");

bool type_rule_of_def(const Records *records, const Record *def, TypeRule *rule) {
  for (uint32_t i = 0; def && i < record_ancestor_count(def); i++) {
    const char *const name = record_name(records, record_ancestor(records, def, i));
    for (unsigned row = 0; row < type_rule_count; row++)
      if (type_rules[row].class_name && !strcmp(name, type_rules[row].class_name)) {
        *rule = (TypeRule)row;
        return true;
      }
  }
  return false;
}
