// Reads the operators of patterns: node kinds with their type constraints, complex patterns and
// transforms.
#include "patterns/read/reader.h"

// The older way to say WantsRoot and WantsParent. Every hook is told both.
static bool is_request(const char *name) {
  return !strcmp(name, "SDNPWantRoot") || !strcmp(name, "SDNPWantParent");
}

static uint32_t property_named(Reader *reader, const Record *def, const char *name) {
  const uint32_t property = node_property_named(name);
  if (!property)
    fail_in(reader->reporter, def, "'%s' has the unknown property '%s'",
            name_of(reader->schema, def), name);
  return property;
}

uint32_t read_properties(Reader *reader, const Record *def) {
  const InitList items = field_items(reader->schema, def, FIELD_Properties);
  uint32_t found = 0;
  VEC_EACH (item, &items) {
    const char *const name = def_name(reader->schema, *item);
    if (!is_request(name) || !is_a(reader->schema, def, CLASS_ComplexPattern))
      found |= property_named(reader, def, name);
  }
  return found;
}

static int32_t read_position(Reader *reader, const NodeKind *kind, const Record *def,
                             const char *name) {
  int64_t position = FIXED_TYPES;
  const int64_t end =
      (int64_t)kind->result_count + (kind->operand_count < 0 ? MAX_OPERANDS : kind->operand_count);
  if (name &&
      (!named_integer(reader->schema, def, name, &position) || position < 0 || position >= end))
    fail_in(reader->reporter, kind->record,
            "a type constraint of '%s' is about operand %lld, which it lacks", kind->name,
            (long long)position);
  return (int32_t)position;
}

static TypeConstraint read_constraint(Reader *reader, const NodeKind *kind, Init value) {
  const Schema *const schema = reader->schema;
  const Record *const def = init_record(schema->records, value);
  TypeRule rule;
  if (!type_rule_of_def(schema->records, def, &rule)) {
    const uint32_t classes = def ? record_ancestor_count(def) : 0;
    fail_in(reader->reporter, kind->record, "'%s' has the unknown type constraint %s", kind->name,
            classes ? name_of(schema, record_ancestor(schema->records, def, classes - 1))
                    : init_text(schema->records, value));
  }
  return (TypeConstraint){
      .rule = rule,
      .positions = {read_position(reader, kind, def, type_rules[rule].first),
                    read_position(reader, kind, def, type_rules[rule].second)},
      .types = rule == RULE_POINTER
                   ? reader->target->pointer_types
                   : allowed_by_def(&reader->types, field_record(schema, def, FIELD_VT)),
  };
}

const NodeKind *read_node_kind(Reader *reader, const Record *def) {
  const Schema *const schema = reader->schema;
  const Record *const profile = field_record(schema, def, FIELD_TypeProfile);
  const Symbol opcode = field_string(schema, def, FIELD_Opcode);
  NodeKind *const kind = ARENA_NEW(reader->arena, NodeKind);
  *kind = (NodeKind){
      .record = def,
      .name = name_of(reader->schema, def),
      .opcode = opcode ? opcode : record_symbol(def),
      .properties = read_properties(reader, def),
      .result_count = field_count(schema, profile, FIELD_NumResults),
      .operand_count = field_integer(schema, profile, FIELD_NumOperands, 0),
  };
  if (kind->result_count > MAX_RESULTS)
    fail_in(reader->reporter, def, "a node may have at most %d results", MAX_RESULTS);
  const InitList items = field_items(schema, profile, FIELD_Constraints);
  TypeConstraint *const constraints = ARENA_ARRAY(reader->arena, TypeConstraint, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    constraints[i] = read_constraint(reader, kind, items.items[i]);
  kind->constraints.items = constraints;
  kind->constraints.count = items.count;
  return kind;
}

static const NodeKind *node_kind_in(Reader *reader, const Record *def, Init value) {
  const Record *const node = init_record(reader->schema->records, value);
  const Term *const term = node && node != def ? term_of_def(reader, node) : NULL;
  if (!term || term->kind != TERM_NODE)
    fail_in(reader->reporter, def, "'%s' needs a node where it has %s",
            name_of(reader->schema, def),
            value ? init_text(reader->schema->records, value) : "nothing");
  return term->node;
}

static Nonterminal *read_nonterminal(Reader *reader, ComplexPattern *complex) {
  if (complex->function || complex->properties)
    fail_in(reader->reporter, complex->record,
            "nonterminal '%s' cannot have %s: its rules say that", complex->name,
            complex->function ? "a SelectFunc" : "Properties");
  if (reader->vocabulary.nonterminals.count == MAX_NONTERMINALS)
    fail_in(reader->reporter, complex->record, "a description may have at most %d nonterminals",
            MAX_NONTERMINALS);
  Nonterminal *const nonterminal = ARENA_NEW(reader->arena, Nonterminal);
  *nonterminal = (Nonterminal){complex, .index = reader->vocabulary.nonterminals.count};
  VEC_PUSH(&reader->vocabulary.nonterminals, nonterminal);
  return nonterminal;
}

const ComplexPattern *read_complex_pattern(Reader *reader, const Record *def) {
  const Schema *const schema = reader->schema;
  const InitList items = field_items(schema, def, FIELD_RootNodes);
  const NodeKind **const roots = ARENA_ARRAY(reader->arena, const NodeKind *, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    roots[i] = node_kind_in(reader, def, items.items[i]);
  const uint32_t operand_count = field_count(schema, def, FIELD_NumOperands);
  if (operand_count > MAX_OPERANDS)
    fail_in(reader->reporter, def, "a complex pattern may have at most %d operands", MAX_OPERANDS);
  const int32_t complexity = field_integer(schema, def, FIELD_Complexity, -1);
  ComplexPattern *const complex = ARENA_NEW(reader->arena, ComplexPattern);
  *complex = (ComplexPattern){
      .record = def,
      .name = name_of(reader->schema, def),
      .function = field_string(schema, def, FIELD_SelectFunc),
      .roots = {roots, items.count},
      .operand_count = operand_count,
      .properties = read_properties(reader, def),
      .complexity = complexity == -1 ? 3 * (int32_t)operand_count : complexity,
  };
  if (is_a(schema, def, CLASS_Nonterminal))
    complex->nonterminal = read_nonterminal(reader, complex);
  else
    VEC_PUSH(&reader->vocabulary.complex_patterns, complex);
  return complex;
}

const Transform *read_transform(Reader *reader, const Record *def) {
  const NodeKind *const input = node_kind_in(reader, def, field(reader->schema, def, FIELD_Opcode));
  Transform *const transform = ARENA_NEW(reader->arena, Transform);
  *transform = (Transform){def, name_of(reader->schema, def), input,
                           field_string(reader->schema, def, FIELD_XFormFunction),
                           reader->vocabulary.transform_count++};
  return transform;
}
