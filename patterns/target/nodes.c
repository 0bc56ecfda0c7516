// Outlines the nodes of a target, from their properties and type profiles.
#include "patterns/target/description/limits.h"
#include "patterns/target/description/schema.h"
#include "patterns/target/type_constraints.h"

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

uint32_t node_property_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(properties); i++)
    if (!strcmp(name, properties[i].name))
      return properties[i].property;
  return 0;
}

uint32_t flags_of_opcode(const char *opcode) {
  enum { DIVISION = DAGFOLD_NODE_MAY_TRAP | DAGFOLD_NODE_DIVIDES };
  static const struct {
    const char *opcode;
    uint32_t flags;
  } standard[] = {
      {"ISD::SDIV", DIVISION},
      {"ISD::UDIV", DIVISION},
      {"ISD::SREM", DIVISION},
      {"ISD::UREM", DIVISION},
      {"ISD::SDIVREM", DIVISION},
      {"ISD::UDIVREM", DIVISION},
      {"ISD::SDIVFIX", DAGFOLD_NODE_MAY_TRAP},
      {"ISD::UDIVFIX", DAGFOLD_NODE_MAY_TRAP},
      {"ISD::SDIVFIXSAT", DAGFOLD_NODE_MAY_TRAP},
      {"ISD::UDIVFIXSAT", DAGFOLD_NODE_MAY_TRAP},
      {"ISD::BR", DAGFOLD_NODE_TERMINATES},
      {"ISD::BRIND", DAGFOLD_NODE_TERMINATES},
      {"ISD::BRCOND", DAGFOLD_NODE_BRANCHES},
      {"ISD::BR_CC", DAGFOLD_NODE_BRANCHES},
  };
  static const char atomic[] = "ISD::ATOMIC_";
  for (size_t i = 0; i < COUNT_OF(standard); i++)
    if (!strcmp(opcode, standard[i].opcode))
      return standard[i].flags;
  return strncmp(opcode, atomic, sizeof atomic - 1) ? 0 : DAGFOLD_NODE_IS_ATOMIC;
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
  TypeRule rule;
  if (!type_rule_of_def(schema->records, def, &rule))
    return;
  ValueOutline *const first = outlined_value(schema, outline, def, type_rules[rule].first);
  if (!first)
    return;
  const ValueOutline *const second = outlined_value(schema, outline, def, type_rules[rule].second);
  if (rule == RULE_SAME && second)
    join_values(outline, first->same_as, second->same_as);
  if (rule == RULE_NARROW && !first->type)
    first->type = field_record(schema, def, FIELD_VT);
  first->is_integer |= rule == RULE_INTEGER;
  first->is_float |= rule == RULE_FLOAT;
  first->is_vector |= rule == RULE_VECTOR;
}

// A type that is fixed for one value is fixed for all that are the same as it.
static void share_types(NodeOutline *outline) {
  for (unsigned i = 0; i < OUTLINED_VALUES; i++)
    if (outline->values[i].type)
      outline->values[outline->values[i].same_as].type = outline->values[i].type;
  for (unsigned i = 0; i < OUTLINED_VALUES; i++)
    outline->values[i].type = outline->values[outline->values[i].same_as].type;
}

NodeOutline outline_node(const Target *target, const Record *def) {
  const Schema *const schema = target->schema;
  const Record *const profile = field_record(schema, def, FIELD_TypeProfile);
  const uint32_t results = field_count(schema, profile, FIELD_NumResults);
  NodeOutline outline = {.opcode = field_text(schema, def, FIELD_Opcode, ""),
                         .result_count = results < MAX_RESULTS ? results : MAX_RESULTS,
                         .operand_count = field_integer(schema, profile, FIELD_NumOperands, 0)};
  const InitList named = field_items(schema, def, FIELD_Properties);
  VEC_EACH (item, &named)
    outline.properties |= node_property_named(def_name(schema, *item));
  for (unsigned i = 0; i < OUTLINED_VALUES; i++)
    outline.values[i].same_as = (uint8_t)i;
  const InitList constraints = field_items(schema, profile, FIELD_Constraints);
  VEC_EACH (item, &constraints)
    outline_constraint(schema, &outline, init_record(schema->records, *item));
  share_types(&outline);
  return outline;
}
