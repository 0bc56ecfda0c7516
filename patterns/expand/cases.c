// A node may have several types that vary apart. One or two of them make the operation what it is.
// The others, such as that of a shift's amount, are the host's to choose, so any will do.
#include "patterns/expand/cases.h"

#include "patterns/expand/constants.h"
#include "patterns/read/reader.h"
#include "patterns/target/description/schema.h"

enum { NO_VALUE = OUTLINED_VALUES };

// What the standard opcodes mean, which their profiles do not say.
enum {
  IS_OPERAND = 1 << 0, // never selected itself
  ONLY_SCALARS = 1 << 1,
  ONLY_VECTORS = 1 << 2,
  KEEPS_BITS = 1 << 3,
  COMPARES = 1 << 4,
  LOADS = 1 << 5,
  STORES = 1 << 6,
  IS_ATOMIC = 1 << 7,
};

static const struct {
  const char *opcode; // with a `*` at the end, all that start so
  unsigned traits;
} standard[] = {
    {"ISD::Target*", IS_OPERAND},
    {"ISD::INTRINSIC_*", IS_OPERAND},
    {"ISD::BasicBlock", IS_OPERAND},
    {"ISD::CONDCODE", IS_OPERAND},
    {"ISD::VALUETYPE", IS_OPERAND},
    {"ISD::MCSymbol", IS_OPERAND},
    {"ISD::Constant*", ONLY_SCALARS},
    {"ISD::BRCOND", ONLY_SCALARS},
    {"ISD::SIGN_EXTEND_INREG", ONLY_SCALARS},
    {"ISD::SPLAT_VECTOR", ONLY_VECTORS},
    {"ISD::SCALAR_TO_VECTOR", ONLY_VECTORS},
    {"ISD::BITCAST", KEEPS_BITS},
    {"ISD::SETCC", COMPARES},
    {"ISD::STRICT_FSETCC*", COMPARES},
    {"ISD::BR_CC", COMPARES | ONLY_SCALARS},
    {"ISD::SELECT_CC", COMPARES},
    {"ISD::LOAD", LOADS},
    {"ISD::STORE", STORES},
    {"ISD::ATOMIC_LOAD", IS_ATOMIC | LOADS | ONLY_SCALARS},
    {"ISD::ATOMIC_STORE", IS_ATOMIC | STORES | ONLY_SCALARS},
    {"ISD::ATOMIC_*", IS_ATOMIC | ONLY_SCALARS},
};

// A constraint between two values, other than that they have one type.
typedef struct Relation {
  TypeRule rule;
  uint32_t first, second;
} Relation;

typedef struct Lister {
  CoverageIndex *coverage;
  const Target *target;
  const NodeDef *node;
  Cases *cases;
  NodeOutline outline;
  unsigned traits;
  uint32_t value_count;
  VEC(Relation) relations;
  uint32_t pointers, leaves; // a bit for each value
  uint32_t held_type;        // the operand that names a type, or NO_VALUE
  uint32_t varied[2];        // the first value with each type that is gone through, or NO_VALUE
  TypeId types[2];           // those in hand
} Lister;

static unsigned traits_of(const char *opcode) {
  for (size_t i = 0; i < COUNT_OF(standard); i++) {
    const size_t length = strcspn(standard[i].opcode, "*");
    if (!strncmp(opcode, standard[i].opcode, length + !standard[i].opcode[length]))
      return standard[i].traits;
  }
  return 0;
}

static uint32_t class_of(const Lister *lister, uint32_t value) {
  return lister->outline.values[value].same_as;
}

static uint32_t value_in(const Lister *lister, const Record *constraint, const char *name) {
  int64_t position;
  const bool has_value = name &&
                         named_integer(lister->target->schema, constraint, name, &position) &&
                         position >= 0 && position < lister->value_count;
  return has_value ? (uint32_t)position : NO_VALUE;
}

static void read_constraint(Lister *lister, const Record *def) {
  TypeRule rule;
  if (!type_rule_of_def(lister->target->records, def, &rule))
    return;
  const uint32_t first = value_in(lister, def, type_rules[rule].first);
  const uint32_t second = value_in(lister, def, type_rules[rule].second);
  if (first == NO_VALUE)
    return;
  if (rule == RULE_POINTER)
    lister->pointers |= 1U << class_of(lister, first);
  else if (type_rules[rule].first_names_type)
    lister->held_type = first;
  else if (rule > RULE_VECTOR && second != NO_VALUE)
    VEC_PUSH(&lister->relations,
             (Relation){rule, class_of(lister, first), class_of(lister, second)});
}

static bool is_free(const Lister *lister, uint32_t value) {
  return class_of(lister, value) == value && !lister->outline.values[value].type &&
         !(lister->pointers >> value & 1);
}

// The type that most values have; and for a conversion or an access to a lane, a second.
static void choose_varied(Lister *lister) {
  uint32_t sizes[OUTLINED_VALUES + 1] = {0}, first = NO_VALUE, second = NO_VALUE;
  for (uint32_t value = 0; value < lister->value_count; value++)
    sizes[class_of(lister, value)]++;
  for (uint32_t value = 0; value < lister->value_count; value++)
    if (is_free(lister, value) && sizes[value] > sizes[first])
      first = value;
  if (lister->traits & KEEPS_BITS && lister->value_count == 2 && is_free(lister, 1))
    second = first ? NO_VALUE : 1;
  VEC_EACH (relation, &lister->relations) {
    const uint32_t other = relation->first == first ? relation->second : relation->first;
    if (second == NO_VALUE && (relation->first == first) != (relation->second == first) &&
        is_free(lister, other) && (lister->value_count == 2 || sizes[first] <= 2))
      second = other;
  }
  lister->varied[0] = first;
  lister->varied[1] = second;
}

// An operand for which every pattern wants a symbol or the like is never in a register. In LLVM,
// neither is a constant that a target gives to its own node.
static void find_leaves(Lister *lister, bool is_lowered) {
  const Candidates *const candidates =
      candidates_for_opcode(lister->coverage, lister->node->opcode);
  uint32_t leaves = candidates->count ? UINT32_MAX : 0;
  VEC_EACH (candidate, candidates) {
    const Tree *const source = lister->coverage->set->patterns.items[candidate->rank].source;
    for (uint32_t value = lister->outline.result_count; value < lister->value_count; value++) {
      const uint32_t position = value - lister->outline.result_count;
      const Tree *const operand =
          position < source->child_count ? source->children[position] : NULL;
      const bool is_constant = operand && (operand->term->kind == TERM_LITERAL ||
                                           is_operation(lister->target, operand, CONSTANT_OPCODE));
      if (is_constant ? !is_lowered : !operand || operand->is_leaf || operand->child_count)
        leaves &= ~(1U << value);
    }
  }
  lister->leaves = leaves;
}

static bool may_have_type(const Lister *lister, uint32_t class, TypeId id) {
  const ValueType *const type = &lister->target->types.items[id];
  bool fits = (type->is_integer || type->is_float) && type->bits &&
              !(lister->traits & (type->is_vector ? ONLY_SCALARS : ONLY_VECTORS));
  for (uint32_t i = 0; fits && i < lister->value_count; i++) {
    const ValueOutline *const value = &lister->outline.values[i];
    fits = value->same_as != class ||
           ((type->is_integer || !value->is_integer) && (type->is_float || !value->is_float) &&
            (type->is_vector || !value->is_vector));
  }
  return fits;
}

static TypeId type_at(const Lister *lister, uint32_t value) {
  const Record *const fixed = lister->outline.values[value].type;
  for (unsigned i = 0; i < 2; i++)
    if (class_of(lister, value) == lister->varied[i])
      return lister->types[i];
  return is_a(lister->target->schema, fixed, CLASS_HwModeSelect)
             ? NO_TYPE
             : target_type(lister->target, fixed);
}

static bool types_agree(const Lister *lister) {
  TypeSets *const sets = &lister->coverage->set->reader->type_sets;
  const ValueType *const to = &lister->target->types.items[lister->types[0]];
  const ValueType *const from = &lister->target->types.items[lister->types[1]];
  if (lister->traits & KEEPS_BITS &&
      (to == from || to->bits != from->bits || to->is_scalable != from->is_scalable))
    return false;
  VEC_EACH (relation, &lister->relations) {
    const TypePair pair = {type_at(lister, relation->first), type_at(lister, relation->second)};
    const TypePair left =
        pair.first && pair.second ? type_rule_apply(sets, relation->rule, pair) : pair;
    if (left.first != pair.first || left.second != pair.second)
      return false;
  }
  return true;
}

static TypeList types_from(const Lister *lister, uint32_t first, uint32_t count) {
  TypeId *const types = ARENA_ARRAY(&lister->coverage->arena, TypeId, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = type_at(lister, first + i);
  return (TypeList){types, count};
}

static Sketch *add_case(Lister *lister, const char *detail) {
  CoverageIndex *const coverage = lister->coverage;
  const uint32_t results = lister->outline.result_count;
  const TypeList types = types_from(lister, 0, results);
  const bool is_constant =
      lister->node->opcode == coverage->constant_opcode && lister->value_count == 1;
  Sketch *const sketch =
      is_constant ? constant_sketch(coverage, types, NULL)
                  : new_sketch(coverage, SKETCH_NODE, types, lister->value_count - results);
  sketch->opcode = lister->node->opcode;
  sketch->is_new = true;
  for (uint32_t value = results; value < lister->value_count; value++) {
    const bool is_leaf =
        lister->leaves >> value & 1 || type_at(lister, value) == lister->target->other_type;
    sketch->operands[value - results] = new_sketch(
        coverage, is_leaf ? SKETCH_LEAF : SKETCH_REGISTER, types_from(lister, value, 1), 0);
  }
  const TypeId fixed = lister->value_count ? type_at(lister, 0) : NO_TYPE;
  const TypeId type =
      lister->types[0] || fixed == lister->target->other_type ? lister->types[0] : fixed;
  if (lister->outline.properties & NODE_MEMORY_OPERAND) {
    sketch->memory_type = type;
    sketch->access = (Accesses){1, 1, 1, 1};
  }
  VEC_PUSH(lister->cases, (Case){lister->node->record, type, lister->types[1], detail, sketch});
  return sketch;
}

// The operand at `value` becomes a node with this opcode that holds the def.
static void add_with_content(Lister *lister, uint32_t value, const char *opcode,
                             const Record *def) {
  const Schema *const schema = lister->target->schema;
  Sketch *const operand =
      add_case(lister, name_of(schema, def))->operands[value - lister->outline.result_count];
  operand->kind = SKETCH_NODE;
  operand->opcode = symbol_of(schema->symbols, opcode);
  operand->content = def;
}

static void add_comparisons(Lister *lister, uint32_t value) {
  static const char *const names[] = {"SETEQ",  "SETNE",  "SETLT",  "SETLE",  "SETGT",
                                      "SETGE",  "SETULT", "SETULE", "SETUGT", "SETUGE",
                                      "SETOEQ", "SETONE", "SETOLT", "SETOLE", "SETOGT",
                                      "SETOGE", "SETUEQ", "SETUNE", "SETO",   "SETUO"};
  enum { ON_INTEGERS = 10 };
  const bool is_float = lister->target->types.items[lister->types[0]].is_float;
  for (size_t i = 0; i < (is_float ? COUNT_OF(names) : ON_INTEGERS); i++) {
    const Record *const def = records_def(lister->target->records, names[i]);
    if (def)
      add_with_content(lister, value, "ISD::CONDCODE", def);
  }
}

// The next of i8, i16 and i32 after `bits` that is narrower than the type in hand, or NO_TYPE.
static TypeId next_narrower(const Lister *lister, uint32_t bits) {
  const Target *const target = lister->target;
  const ValueType *const wide = &target->types.items[lister->types[0]];
  bits = bits ? 2 * bits : 8;
  if (!wide->is_integer || wide->is_vector || bits >= wide->bits || bits > 32)
    return NO_TYPE;
  return target_type(
      target, records_def(target->records, arena_format(&lister->coverage->arena, "i%u", bits)));
}

static void add_narrow_cases(Lister *lister) {
  static const char *const extensions[] = {NULL, "extload", "sextload", "zextload"};
  const ValueType *const types = lister->target->types.items;
  Arena *const arena = &lister->coverage->arena;
  for (TypeId id = NO_TYPE; (id = next_narrower(lister, types[id].bits));) {
    if (lister->held_type != NO_VALUE)
      add_with_content(lister, lister->held_type, "ISD::VALUETYPE", types[id].record);
    for (unsigned kind = 1; lister->traits & LOADS && kind < COUNT_OF(extensions); kind++) {
      Sketch *const load =
          add_case(lister, arena_format(arena, "%s%s", extensions[kind], types[id].name));
      load->access.extensions = (uint8_t)(1U << kind);
      load->memory_type = id;
    }
    if (lister->traits & STORES) {
      Sketch *const store = add_case(lister, arena_format(arena, "truncstore%s", types[id].name));
      store->access.truncations = 2;
      store->memory_type = id;
    }
  }
}

static void add_orderings(Lister *lister) {
  static const struct {
    const char *name;
    unsigned excluded;
  } orderings[] = {{"monotonic", 0},
                   {"acquire", STORES},
                   {"release", LOADS},
                   {"acq_rel", LOADS | STORES},
                   {"seq_cst", 0}};
  enum { MONOTONIC = 4 }; // as in Accesses
  for (unsigned i = 0; i < COUNT_OF(orderings); i++)
    if (!(lister->traits & orderings[i].excluded))
      add_case(lister, orderings[i].name)->access.orderings = (uint8_t)(MONOTONIC << i);
}

// The first operand that is no value: a branch has its label after its condition.
static uint32_t condition_operand(const Lister *lister) {
  for (uint32_t value = lister->outline.result_count; value < lister->value_count; value++)
    if (type_at(lister, value) == lister->target->other_type)
      return value;
  return NO_VALUE;
}

static void add_cases_of_types(Lister *lister) {
  const bool names_type = lister->held_type != NO_VALUE;
  if (!types_agree(lister) || (names_type && lister->held_type < lister->outline.result_count))
    return;
  if (lister->traits & COMPARES && condition_operand(lister) != NO_VALUE) {
    add_comparisons(lister, condition_operand(lister));
  } else if (lister->traits & IS_ATOMIC && lister->outline.properties & NODE_MEMORY_OPERAND) {
    add_orderings(lister);
  } else {
    if (!names_type)
      add_case(lister, NULL);
    add_narrow_cases(lister);
  }
}

static void vary_types(Lister *lister, unsigned which) {
  if (which == 2 || lister->varied[which] == NO_VALUE) {
    add_cases_of_types(lister);
    return;
  }
  EACH_TYPE (type, &lister->target->type_sets->legal)
    if (may_have_type(lister, lister->varied[which], type)) {
      lister->types[which] = type;
      vary_types(lister, which + 1);
    }
}

// LLVM makes a target's own node only on the types that the target has meant it for.
static void keep_intended(CoverageIndex *coverage, Cases *cases, uint32_t first) {
  uint32_t kept = first;
  for (uint32_t i = first; i < cases->count; i++)
    if (fits_of(coverage, cases->items[i].sketch)->count)
      cases->items[kept++] = cases->items[i];
  cases->count = kept;
}

void list_cases(CoverageIndex *coverage, const NodeDef *node, Cases *cases) {
  const Target *const target = coverage->set->target;
  Lister lister = {
      coverage, target, node, cases, outline_node(target, node->record), .held_type = NO_VALUE};
  lister.traits = traits_of(lister.outline.opcode);
  lister.value_count = lister.outline.result_count + (uint32_t)lister.outline.operand_count;
  if (lister.traits & IS_OPERAND || lister.outline.operand_count < 0 ||
      lister.value_count > OUTLINED_VALUES)
    return;
  const Record *const profile = field_record(target->schema, node->record, FIELD_TypeProfile);
  const InitList constraints = field_items(target->schema, profile, FIELD_Constraints);
  VEC_EACH (item, &constraints)
    read_constraint(&lister, init_record(target->records, *item));
  const bool is_lowered =
      target->dialect->has_other_selectors && strncmp(lister.outline.opcode, "ISD::", 5) != 0;
  const uint32_t first = cases->count;
  choose_varied(&lister);
  find_leaves(&lister, is_lowered);
  vary_types(&lister, 0);
  if (is_lowered)
    keep_intended(coverage, cases, first);
  VEC_FREE(&lister.relations);
}
