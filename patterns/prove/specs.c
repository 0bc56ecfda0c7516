// Reads stated meanings. They may use types that no register has, so spec_types.c takes the place
// of inference.
#include "patterns/prove/specs.h"

#include "patterns/infer/elaborator.h"

typedef struct SpecReader {
  Elaborator *elaborator;
  Specs *specs;
  VEC(SpecParameter) parameters;
} SpecReader;

static uint64_t key_of_def(const Record *def) { return key_pair(0, record_id(def)); }
static uint64_t key_of_opcode(Symbol opcode) { return key_pair(1, opcode); }

static Spec *spec_at(const Specs *specs, uint64_t key) {
  const uint32_t number = int_map_get(&specs->numbers, key);
  return number ? &specs->all.items[number - 1] : NULL;
}

Spec *spec_of_def(const Specs *specs, const Record *subject) {
  return spec_at(specs, key_of_def(subject));
}

Spec *spec_of_node(const Specs *specs, const Tree *tree) {
  return tree_intrinsic(tree) ? spec_of_def(specs, tree_intrinsic(tree)->record)
                              : spec_at(specs, key_of_opcode(tree->term->node->opcode));
}

void specs_free(Specs *specs) {
  VEC_FREE(&specs->all);
  int_map_free(&specs->numbers);
  arena_free(&specs->arena);
}

// The value

static const SpecParameter *find_parameter(const SpecReader *reader, Symbol name) {
  VEC_EACH (parameter, &reader->parameters)
    if (parameter->name == name)
      return parameter;
  return NULL;
}

static void check_name(SpecReader *reader, const Node *node) {
  Elaborator *const elaborator = reader->elaborator;
  const char *const name = spelling_of(elaborator->schema, node->name);
  const SpecParameter *const parameter = find_parameter(reader, node->name);
  const uint32_t count = node->term->kind == TERM_COMPLEX ? node->term->complex->operand_count : 1;
  if (!parameter)
    fail_at(elaborator->reporter, node->place, "$%s is no operand of what this is the meaning of",
            name);
  if (node->child_count)
    fail_at(elaborator->reporter, node->place, "$%s is an operand, so it cannot name a node", name);
  if (parameter->count != count)
    fail_at(elaborator->reporter, node->place, "$%s has %u part%s, but stands for %u here", name,
            parameter->count, plural(parameter->count), count);
}

static bool stands_alone(const Target *target, const Node *node) {
  const TermKind kind = node->term->kind;
  if (kind == TERM_NODE)
    return node->child_count || node_properties(node) & NODE_HAS_CHAIN ||
           !strcmp(symbol_text(target->symbols, node->term->node->opcode), "ISD::UNDEF");
  if (kind == TERM_COMPLEX)
    return node->child_count == node->term->complex->operand_count;
  return kind == TERM_LITERAL || kind == TERM_CONDITION || kind == TERM_VALUE_TYPE ||
         kind == TERM_INTRINSIC || kind == TERM_ALL_ONES || kind == TERM_ALL_ZEROS ||
         kind == TERM_REGISTER;
}

static void check_value(SpecReader *reader, const Node *node) {
  Elaborator *const elaborator = reader->elaborator;
  if (node->name)
    check_name(reader, node);
  else if (!stands_alone(elaborator->target, node))
    fail_at(elaborator->reporter, node->place,
            "'%s' has no one value, so a meaning cannot hold it; did you leave out a :$name?",
            node_text(elaborator->reader, node));
  for (uint32_t i = 0; i < node->child_count; i++) {
    if (!node->children[i]->type_count)
      fail_at(elaborator->reporter, node->children[i]->place,
              "'%s' has no value, so it cannot be an operand",
              node_text(elaborator->reader, node->children[i]));
    check_value(reader, node->children[i]);
  }
}

static const Node *read_value(SpecReader *reader, const Record *def) {
  Elaborator *const elaborator = reader->elaborator;
  const Place place = field_place(&elaborator->reporter->paths, FIELD_Meaning);
  Node *value = parse_node(elaborator->reader, field(elaborator->schema, def, FIELD_Meaning),
                           NO_SYMBOL, place, SOURCE);
  const NodeList inlined = inline_fragments(elaborator, (NodeList){&value, 1});
  if (inlined.count != 1)
    fail_at(elaborator->reporter, value->place,
            "a meaning must be one tree, but its fragments make it %u", inlined.count);
  check_value(reader, inlined.items[0]);
  return node_clone(elaborator->reader, inlined.items[0], &reader->specs->arena);
}

static void add_spec(SpecReader *reader, const Record *def, const Term *subject, uint32_t count) {
  Specs *const specs = reader->specs;
  Reporter *const reporter = reader->elaborator->reporter;
  const uint64_t key = subject->kind == TERM_NODE ? key_of_opcode(subject->node->opcode)
                                                  : key_of_def(subject->record);
  if (spec_at(specs, key)) {
    diagnose(reporter, (Place){0}, "'%s' has a meaning already", subject->name);
    report_note(reporter->session, record_location(spec_at(specs, key)->record), "it is here");
    abandon(reporter);
  }
  const Node *const value = read_value(reader, def);
  const bool has_value = subject->kind == TERM_NODE          ? subject->node->result_count
                         : subject->kind == TERM_INTRINSIC   ? subject->intrinsic->result_count
                         : subject->kind == TERM_INSTRUCTION ? subject->inferred->result_count
                                                             : true;
  if (has_value && !value->type_count)
    fail_at(reporter, value->place, "'%s' has a value, but this has none", subject->name);
  const SpecParameter *const parameters =
      ARENA_COPY(&specs->arena, reader->parameters.items, reader->parameters.count);
  VEC_PUSH(&specs->all,
           (Spec){def, subject->record, {parameters, reader->parameters.count}, count, value});
  int_map_put(&specs->numbers, key, specs->all.count);
}

// The subject

// An instruction's inputs, by their own names. Returns the number of machine operands.
static uint32_t name_inputs(SpecReader *reader, const Term *instruction) {
  const Signature *const signature = instruction->instruction->signature;
  uint32_t count = 0;
  reader->parameters.count = 0;
  for (uint32_t i = instruction->inferred->result_count; i < signature->operands.count; i++) {
    const Operand *const operand = &signature->operands.items[i];
    VEC_PUSH(&reader->parameters, (SpecParameter){operand->name, count, operand->count});
    count += operand->count;
  }
  return count;
}

// The same, with a name for each part too.
static uint32_t name_parts(SpecReader *reader, const Term *instruction) {
  const uint32_t count = name_inputs(reader, instruction);
  const Signature *const signature = instruction->instruction->signature;
  const MachineOperand *const inputs =
      signature->machine_operands.items + signature->machine_operands.count - count;
  for (uint32_t i = 0; i < count; i++)
    if (!find_parameter(reader, inputs[i].name))
      VEC_PUSH(&reader->parameters, (SpecParameter){inputs[i].name, i, 1});
  return count;
}

static void read_field(void *context, const Record *def) {
  SpecReader *const reader = context;
  Elaborator *const elaborator = reader->elaborator;
  const Place place = field_place(&elaborator->reporter->paths, FIELD_Meaning);
  const bool is_instruction = target_instruction(elaborator->target, def);
  if (!field_dag(elaborator->schema, def, FIELD_Meaning).head)
    fail_at(elaborator->reporter, place,
            "a Meaning must be one dag, as in 'dag Meaning = (add $a, $b)'");
  if (!is_instruction && !is_a(elaborator->schema, def, CLASS_Register))
    fail_at(elaborator->reporter, place,
            "only an instruction or a register has a field Meaning; a node or a ComplexPattern "
            "needs a def of Means, from dagfold/Proofs.td, which names its operands");
  const Term *const term = term_of_def(elaborator->reader, def);
  reader->parameters.count = 0;
  add_spec(reader, def, term, is_instruction ? name_parts(reader, term) : 0);
}

// Whether a field Meaning is meant for proofs. In other defs, the name is the user's.
static bool has_field(const Target *target, const Record *def, bool knows_proofs) {
  static const Class classes[] = {CLASS_Instruction, CLASS_Register,       CLASS_SDNode,
                                  CLASS_Intrinsic,   CLASS_ComplexPattern, CLASS_PatFrags,
                                  CLASS_Pattern};
  const InitKind kind = init_kind(target->records, field(target->schema, def, FIELD_Meaning));
  for (size_t i = 0; kind == INIT_DAG && i < COUNT_OF(classes); i++)
    if (is_a(target->schema, def, classes[i]))
      return true;
  return kind != INIT_UNSET && knows_proofs && target_instruction(target, def);
}

// Negative if it cannot have a meaning.
static int64_t operand_count_of(SpecReader *reader, const Term *subject, uint32_t written) {
  switch (subject ? subject->kind : TERM_OTHER) {
  case TERM_INSTRUCTION:
    return name_inputs(reader, subject);
  case TERM_NODE:
    return subject->node->operand_count < 0 ? (int64_t)written : subject->node->operand_count;
  case TERM_INTRINSIC:
    return subject->intrinsic->types.count - subject->intrinsic->result_count;
  case TERM_COMPLEX:
    return subject->complex->operand_count;
  case TERM_REGISTER:
    return 0;
  default:
    return -1;
  }
}

// An instruction may have a name for each of its inputs, or one for each of their parts.
static void read_means(void *context, const Record *def) {
  SpecReader *const reader = context;
  Elaborator *const elaborator = reader->elaborator;
  Reporter *const reporter = elaborator->reporter;
  const Dag dag = field_dag(elaborator->schema, def, FIELD_Subject);
  const Place place = operator_place(&reporter->paths, field_place(&reporter->paths, FIELD_Subject),
                                     field(elaborator->schema, def, FIELD_Subject));
  const Term *const subject = dag.head ? term_of_value(elaborator->reader, dag.head) : NULL;
  reader->parameters.count = 0;
  const int64_t count = operand_count_of(reader, subject, dag.count);
  if (count < 0)
    fail_at(reporter, place,
            "only an instruction, SDNode, intrinsic, ComplexPattern, nonterminal or register has a "
            "meaning");
  if (dag.count != count && (dag.count != reader->parameters.count || !dag.count))
    fail_at(reporter, place, "'%s' takes %u operand%s, not %u", subject->name, (uint32_t)count,
            plural((uint32_t)count), dag.count);
  for (uint32_t i = 0; i < dag.count; i++) {
    const SpecParameter inner =
        dag.count == count ? (SpecParameter){0, i, 1} : reader->parameters.items[i];
    reader->parameters.count = i;
    if (!dag.names[i] || find_parameter(reader, dag.names[i]) ||
        init_kind(elaborator->schema->records, dag.arguments[i]) != INIT_UNSET)
      fail_at(reporter, argument_place(place, i),
              "each operand here is just a $name of its own; a test, as in simm12:$n, goes in the "
              "meaning");
    VEC_PUSH(&reader->parameters, (SpecParameter){dag.names[i], inner.first, inner.count});
  }
  add_spec(reader, def, subject, (uint32_t)count);
}

static void read_booleans(void *context, const Record *def) {
  const SpecReader *const reader = context;
  Specs *const specs = reader->specs;
  if (specs->booleans)
    fail_at(reader->elaborator->reporter, (Place){0}, "there is a def of Booleans already");
  specs->booleans = def;
  specs->scalar_true = field_integer(reader->elaborator->schema, def, FIELD_ScalarTrue, 0);
  specs->vector_true = field_integer(reader->elaborator->schema, def, FIELD_VectorTrue, 0);
  if (llabs(specs->scalar_true) != 1 || llabs(specs->vector_true) != 1)
    fail_at(reader->elaborator->reporter, (Place){0}, "a comparison that holds gives 1 or -1");
}

bool read_specs(PatternSet *set, Specs *specs) {
  SpecReader reader = {set->elaborator, specs};
  const Records *const records = set->target->records;
  const unsigned error_count = records_session(records)->error_count;
  const bool has_classes = records_class(records, "DagfoldProofs");
  const Record *const means = has_classes ? records_class(records, "Means") : NULL;
  const Record *const booleans = has_classes ? records_class(records, "Booleans") : NULL;
  *specs = (Specs){.scalar_true = 1, .vector_true = -1};
  const RecordList defs = records_defs(records);
  VEC_EACH (def, &defs) {
    if (record_is_a(*def, means))
      define(set->elaborator, read_means, &reader, *def);
    else if (record_is_a(*def, booleans))
      define(set->elaborator, read_booleans, &reader, *def);
    else if (has_field(set->target, *def,
                       has_classes || set->target->dialect->rejects_ignored_text))
      define(set->elaborator, read_field, &reader, *def);
  }
  report_repeats(set->elaborator->reporter);
  VEC_FREE(&reader.parameters);
  return records_session(records)->error_count == error_count;
}
