// Reads the operators of patterns: node kinds with their type constraints, complex patterns and
// transforms.
#include "patterns/builder.h"

static const struct {
  const char *name;
  NodeProperty property;
} properties[] = {
    {"SDNPCommutative", NODE_COMMUTATIVE}, {"SDNPAssociative", NODE_ASSOCIATIVE},
    {"SDNPHasChain", NODE_HAS_CHAIN},      {"SDNPOutGlue", NODE_OUT_GLUE},
    {"SDNPInGlue", NODE_IN_GLUE},          {"SDNPOptInGlue", NODE_OPTIONAL_IN_GLUE},
    {"SDNPMayStore", NODE_MAY_STORE},      {"SDNPMayLoad", NODE_MAY_LOAD},
    {"SDNPSideEffect", NODE_SIDE_EFFECT},  {"SDNPMemOperand", NODE_MEMORY_OPERAND},
    {"SDNPVariadic", NODE_VARIADIC},       {"SDNPMayTrap", NODE_MAY_TRAP},
};

// The older way to say WantsRoot and WantsParent. Every hook is told both.
static bool is_request(const char *name) {
  return !strcmp(name, "SDNPWantRoot") || !strcmp(name, "SDNPWantParent");
}

static uint32_t find_property(const char *name) {
  for (size_t i = 0; i < COUNT_OF(properties); i++)
    if (!strcmp(name, properties[i].name))
      return properties[i].property;
  return 0;
}

static uint32_t property_named(Builder *builder, const Record *def, const char *name) {
  const uint32_t property = find_property(name);
  if (!property)
    fail_in(builder, def, "'%s' has the unknown property '%s'", name_of(builder, def), name);
  return property;
}

uint32_t read_properties(Builder *builder, const Record *def) {
  const InitList items = field_items(&builder->schema, def, FIELD_Properties);
  uint32_t found = 0;
  VEC_EACH (item, &items) {
    const char *const name = def_name(&builder->schema, *item);
    if (!is_request(name) || !is_a(&builder->schema, def, CLASS_ComplexPattern))
      found |= property_named(builder, def, name);
  }
  return found;
}

typedef struct ConstraintClass {
  const char *name;
  TypeRule rule;
  const char *first, *second; // the fields that give their positions; null for the fixed types
} ConstraintClass;

static const ConstraintClass constraint_classes[] = {
    {"SDTCisVT", RULE_NARROW, "OperandNum", NULL},
    {"SDTCisPtrTy", RULE_NARROW, "OperandNum", NULL},
    {"SDTCisInt", RULE_INTEGER, "OperandNum", NULL},
    {"SDTCisFP", RULE_FLOAT, "OperandNum", NULL},
    {"SDTCisVec", RULE_VECTOR, "OperandNum", NULL},
    {"SDTCisSameAs", RULE_SAME, "OperandNum", "OtherOperandNum"},
    {"SDTCisVTSmallerThanOp", RULE_SMALLER, "OperandNum", "OtherOperandNum"},
    {"SDTCisOpSmallerThanOp", RULE_SMALLER, "OperandNum", "BigOperandNum"},
    {"SDTCisEltOfVec", RULE_ELEMENT, "OperandNum", "OtherOpNum"},
    {"SDTCisSubVecOfVec", RULE_SUBVECTOR, "OperandNum", "OtherOpNum"},
    {"SDTCVecEltisVT", RULE_ELEMENT, NULL, "OperandNum"},
    {"SDTCisSameNumEltsAs", RULE_SAME_LANES, "OperandNum", "OtherOperandNum"},
    {"SDTCisSameSizeAs", RULE_SAME_SIZE, "OperandNum", "OtherOperandNum"},
};

static const ConstraintClass *constraint_class(const Records *records, const Record *def) {
  for (uint32_t i = 0; def && i < record_ancestor_count(def); i++) {
    const char *const name = record_name(records, record_ancestor(records, def, i));
    for (size_t j = 0; j < COUNT_OF(constraint_classes); j++)
      if (!strcmp(name, constraint_classes[j].name))
        return &constraint_classes[j];
  }
  return NULL;
}

static int32_t read_position(Builder *builder, const NodeKind *kind, const Record *def,
                             const char *name) {
  int64_t position = FIXED_TYPES;
  const int64_t end =
      (int64_t)kind->result_count + (kind->operand_count < 0 ? MAX_OPERANDS : kind->operand_count);
  if (name &&
      (!named_integer(&builder->schema, def, name, &position) || position < 0 || position >= end))
    fail_in(builder, kind->record,
            "a type constraint of '%s' is about operand %lld, which it lacks", kind->name,
            (long long)position);
  return (int32_t)position;
}

static TypeConstraint read_constraint(Builder *builder, const NodeKind *kind, Init value) {
  const Schema *const schema = &builder->schema;
  const Record *const def = init_record(schema->records, value);
  const ConstraintClass *const class = constraint_class(schema->records, def);
  if (!class)
    fail_in(builder, kind->record, "'%s' has the unknown type constraint %s", kind->name,
            init_text(schema->records, value));
  return (TypeConstraint){
      .rule = class->rule,
      .positions = {read_position(builder, kind, def, class->first),
                    read_position(builder, kind, def, class->second)},
      .types = strcmp(class->name, "SDTCisPtrTy") != 0
                   ? allowed_by_def(builder, field_record(schema, def, FIELD_VT))
                   : builder->pointer_types,
      .first_names_type = !strcmp(class->name, "SDTCisVTSmallerThanOp"),
  };
}

const NodeKind *read_node_kind(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Record *const profile = field_record(schema, def, FIELD_TypeProfile);
  const Symbol opcode = field_string(schema, def, FIELD_Opcode);
  NodeKind *const kind = ARENA_NEW(&builder->arena, NodeKind);
  *kind = (NodeKind){
      .record = def,
      .name = name_of(builder, def),
      .opcode = opcode ? opcode : record_symbol(def),
      .properties = read_properties(builder, def),
      .result_count = field_count(schema, profile, FIELD_NumResults),
      .operand_count = field_integer(schema, profile, FIELD_NumOperands, 0),
      .index = builder->target->node_kinds.count,
  };
  if (kind->result_count > MAX_RESULTS)
    fail_in(builder, def, "a node may have at most %d results", MAX_RESULTS);
  const InitList items = field_items(schema, profile, FIELD_Constraints);
  TypeConstraint *const constraints = ARENA_ARRAY(&builder->arena, TypeConstraint, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    constraints[i] = read_constraint(builder, kind, items.items[i]);
  kind->constraints.items = constraints;
  kind->constraints.count = items.count;
  VEC_PUSH(&builder->target->node_kinds, kind);
  return kind;
}

// Null if the constraint has no such field, or the value is not among those outlined.
static ValueOutline *outlined_value(const Schema *schema, NodeOutline *outline,
                                    const Record *constraint, const char *name) {
  int64_t position;
  const bool is_outlined = name && named_integer(schema, constraint, name, &position) &&
                           position >= 0 && position < OUTLINED_VALUES;
  return is_outlined ? &outline->values[position] : NULL;
}

static void join_values(NodeOutline *outline, uint8_t one, uint8_t other) {
  for (unsigned i = 0; i < OUTLINED_VALUES; i++)
    if (outline->values[i].same_as == (one > other ? one : other))
      outline->values[i].same_as = one < other ? one : other;
}

static void outline_constraint(const Schema *schema, NodeOutline *outline, const Record *def) {
  const ConstraintClass *const class = constraint_class(schema->records, def);
  ValueOutline *const first = class ? outlined_value(schema, outline, def, class->first) : NULL;
  if (!first)
    return;
  const ValueOutline *const second = outlined_value(schema, outline, def, class->second);
  if (class->rule == RULE_SAME && second)
    join_values(outline, first->same_as, second->same_as);
  if (class->rule == RULE_NARROW && !first->type)
    first->type = field_record(schema, def, FIELD_VT);
  first->is_integer |= class->rule == RULE_INTEGER;
  first->is_float |= class->rule == RULE_FLOAT;
  first->is_vector |= class->rule == RULE_VECTOR;
}

// A type that is fixed for one value is fixed for all that are the same as it.
static void share_types(NodeOutline *outline) {
  for (unsigned i = 0; i < OUTLINED_VALUES; i++)
    if (outline->values[i].type)
      outline->values[outline->values[i].same_as].type = outline->values[i].type;
  for (unsigned i = 0; i < OUTLINED_VALUES; i++)
    outline->values[i].type = outline->values[outline->values[i].same_as].type;
}

NodeOutline outline_node(const PatternSet *set, const Record *def) {
  const Schema *const schema = &set->builder->schema;
  const Record *const profile = field_record(schema, def, FIELD_TypeProfile);
  const uint32_t results = field_count(schema, profile, FIELD_NumResults);
  NodeOutline outline = {.opcode = field_text(schema, def, FIELD_Opcode, ""),
                         .result_count = results < MAX_RESULTS ? results : MAX_RESULTS,
                         .operand_count = field_integer(schema, profile, FIELD_NumOperands, 0)};
  const InitList named = field_items(schema, def, FIELD_Properties);
  VEC_EACH (item, &named)
    outline.properties |= find_property(def_name(schema, *item));
  for (unsigned i = 0; i < OUTLINED_VALUES; i++)
    outline.values[i].same_as = (uint8_t)i;
  const InitList constraints = field_items(schema, profile, FIELD_Constraints);
  VEC_EACH (item, &constraints)
    outline_constraint(schema, &outline, init_record(schema->records, *item));
  share_types(&outline);
  return outline;
}

static const NodeKind *node_kind_in(Builder *builder, const Record *def, Init value) {
  const Record *const node = init_record(builder->schema.records, value);
  const Term *const term = node && node != def ? term_of_def(builder, node) : NULL;
  if (!term || term->kind != TERM_NODE)
    fail_in(builder, def, "'%s' needs a node where it has %s", name_of(builder, def),
            value ? init_text(builder->schema.records, value) : "nothing");
  return term->node;
}

const ComplexPattern *read_complex_pattern(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const InitList items = field_items(schema, def, FIELD_RootNodes);
  const NodeKind **const roots = ARENA_ARRAY(&builder->arena, const NodeKind *, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    roots[i] = node_kind_in(builder, def, items.items[i]);
  const uint32_t operand_count = field_count(schema, def, FIELD_NumOperands);
  if (operand_count > MAX_OPERANDS)
    fail_in(builder, def, "a complex pattern may have at most %d operands", MAX_OPERANDS);
  const int32_t complexity = field_integer(schema, def, FIELD_Complexity, -1);
  ComplexPattern *const complex = ARENA_NEW(&builder->arena, ComplexPattern);
  *complex = (ComplexPattern){
      .record = def,
      .name = name_of(builder, def),
      .function = field_string(schema, def, FIELD_SelectFunc),
      .roots = {roots, items.count},
      .operand_count = operand_count,
      .properties = read_properties(builder, def),
      .complexity = complexity == -1 ? 3 * (int32_t)operand_count : complexity,
      .index = builder->target->complex_patterns.count,
  };
  VEC_PUSH(&builder->target->complex_patterns, complex);
  return complex;
}

const Transform *read_transform(Builder *builder, const Record *def) {
  const NodeKind *const input =
      node_kind_in(builder, def, field(&builder->schema, def, FIELD_Opcode));
  Transform *const transform = ARENA_NEW(&builder->arena, Transform);
  *transform = (Transform){def, name_of(builder, def), input,
                           field_string(&builder->schema, def, FIELD_XFormFunction),
                           builder->target->transforms.count};
  VEC_PUSH(&builder->target->transforms, transform);
  return transform;
}
