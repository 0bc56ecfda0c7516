// Works out what each def that a pattern names stands for.
#include "patterns/read/reader.h"

static const struct {
  const char *name;
  TermKind kind; // if its classes say nothing
  TermRole role;
} well_known[] = {
    {"node", TERM_ANY, ROLE_NONE},
    {"srcvalue", TERM_ANY, ROLE_SOURCE_VALUE},
    {"set", TERM_SET, ROLE_NONE},
    {"implicit", TERM_SET, ROLE_IMPLICIT},
    {"immAllOnesV", TERM_ALL_ONES, ROLE_NONE},
    {"immAllZerosV", TERM_ALL_ZEROS, ROLE_NONE},
    {"zero_reg", TERM_ZERO_REGISTER, ROLE_NONE},
    {"undef_tied_input", TERM_UNDEFINED_TIED, ROLE_NONE},
    {"imm", TERM_OTHER, ROLE_IMMEDIATE},
    {"timm", TERM_OTHER, ROLE_RESULT_LEAF},
    {"fpimm", TERM_OTHER, ROLE_RESULT_LEAF},
    {"tglobaladdr", TERM_OTHER, ROLE_RESULT_LEAF},
    {"tglobaltlsaddr", TERM_OTHER, ROLE_RESULT_LEAF},
    {"tconstpool", TERM_OTHER, ROLE_RESULT_LEAF},
    {"tjumptable", TERM_OTHER, ROLE_RESULT_LEAF},
    {"tframeindex", TERM_OTHER, ROLE_RESULT_LEAF},
    {"texternalsym", TERM_OTHER, ROLE_RESULT_LEAF},
    {"tblockaddress", TERM_OTHER, ROLE_RESULT_LEAF},
    {"mcsym", TERM_OTHER, ROLE_RESULT_LEAF},
    {"bb", TERM_OTHER, ROLE_RESULT_LEAF},
    {"vt", TERM_OTHER, ROLE_RESULT_LEAF},
    {"bitconvert", TERM_OTHER, ROLE_BITCONVERT},
    {"intrinsic_void", TERM_OTHER, ROLE_INTRINSIC_CALL},
    {"intrinsic_w_chain", TERM_OTHER, ROLE_INTRINSIC_CALL},
    {"intrinsic_wo_chain", TERM_OTHER, ROLE_INTRINSIC_CALL},
    {"INSERT_SUBREG", TERM_OTHER, ROLE_INSERT_SUBREG},
    {"REG_SEQUENCE", TERM_OTHER, ROLE_REG_SEQUENCE},
};

// A def may be of several of these classes, and then the first counts.
static const struct {
  Class class;
  TermKind kind;
} kinds_by_class[] = {
    {CLASS_Instruction, TERM_INSTRUCTION},
    {CLASS_SDNode, TERM_NODE},
    {CLASS_PatFrags, TERM_FRAGMENT},
    {CLASS_Intrinsic, TERM_INTRINSIC},
    {CLASS_SDNodeXForm, TERM_TRANSFORM},
    {CLASS_ComplexPattern, TERM_COMPLEX},
    {CLASS_RegisterOperand, TERM_REGISTER_CLASS},
    {CLASS_RegisterClass, TERM_REGISTER_CLASS},
    {CLASS_RegClassByHwMode, TERM_POINTER_CLASS},
    {CLASS_Register, TERM_REGISTER},
    {CLASS_SubRegIndex, TERM_SUBREGISTER_INDEX},
    {CLASS_ValueType, TERM_VALUE_TYPE},
    {CLASS_CondCode, TERM_CONDITION},
    {CLASS_PointerLikeRegClass, TERM_POINTER_CLASS},
    {CLASS_Operand, TERM_OPERAND},
    {CLASS_unknown_class, TERM_UNKNOWN_OPERAND},
};

static void classify(const Schema *schema, Term *term) {
  for (size_t i = 0; i < COUNT_OF(well_known); i++)
    if (term->name[0] == well_known[i].name[0] && !strcmp(term->name, well_known[i].name)) {
      term->kind = well_known[i].kind;
      term->role = well_known[i].role;
    }
  for (size_t i = 0; i < COUNT_OF(kinds_by_class); i++)
    if (is_a(schema, term->record, kinds_by_class[i].class)) {
      term->kind = kinds_by_class[i].kind;
      return;
    }
}

static void read_instruction(const Reader *reader, Term *term) {
  term->instruction = target_instruction(reader->target, term->record);
  assert(term->instruction);
  term->inferred = &reader->inferred[term->instruction->index];
}

static void read_meaning(Reader *reader, Term *term, const OperandClass *operand) {
  const Record *const def = term->record;
  if (term->kind == TERM_INSTRUCTION)
    read_instruction(reader, term);
  else if (term->kind == TERM_NODE)
    term->node = read_node_kind(reader, def);
  else if (term->kind == TERM_FRAGMENT)
    term->fragment = ARENA_NEW(reader->arena, Fragment);
  else if (term->kind == TERM_INTRINSIC)
    term->intrinsic = read_intrinsic(reader, def);
  else if (term->kind == TERM_TRANSFORM)
    term->transform = read_transform(reader, def);
  else if (term->kind == TERM_COMPLEX)
    term->complex = read_complex_pattern(reader, def);
  else if (term->kind == TERM_REGISTER)
    term->physical = target_register(reader->target, def);
  else if (term->kind == TERM_VALUE_TYPE)
    term->value_type =
        type_set_facts(&reader->type_sets, types_of_def(&reader->types, def))->first[0];
  else if (term->kind == TERM_REGISTER_CLASS)
    term->register_class = operand->register_class;
  if (term->kind == TERM_REGISTER_CLASS && !term->register_class)
    term->kind = TERM_POINTER_CLASS;
}

static TypeSet types_as_leaf(Reader *reader, const Term *term, const OperandClass *operand) {
  const Schema *const schema = reader->schema;
  const TypeSet of_class =
      operand->can_be_operand ? types_of_class(&reader->types, term->record) : UNKNOWN_TYPES;
  switch (term->kind) {
  case TERM_COMPLEX:
    return of_class ? of_class
                    : allowed_by_def(&reader->types, field_record(schema, term->record, FIELD_Ty));
  case TERM_REGISTER:
    return types_of_register(&reader->types, term->physical);
  case TERM_SUBREGISTER_INDEX:
    return reader->target->index_type;
  case TERM_VALUE_TYPE:
    return allowed_by_def(&reader->types, term->record);
  case TERM_CONDITION:
    return reader->target->other_type;
  case TERM_OPERAND:
    return operand->types;
  default:
    return of_class;
  }
}

static const Term *add_term(Reader *reader, Term term) {
  term.index = reader->vocabulary.terms.count;
  VEC_PUSH(&reader->vocabulary.terms, ARENA_COPY(reader->arena, &term, 1));
  return VEC_LAST(&reader->vocabulary.terms);
}

static void report_ignored_features(void *context, const Record *def) {
  Reader *const reader = context;
  error_or_warn_at(reader->reporter, (Place){0},
                   "the Predicates of '%s' have no effect; put them on the patterns that use it",
                   name_of(reader->schema, def));
}

// Requires<...> can be mixed into any def, but only instructions and Pats heed it.
static void check_features(Reader *reader, const Term *term) {
  const Record *const def = term->record;
  if (term->kind != TERM_INSTRUCTION && !is_a(reader->schema, def, CLASS_Pattern) &&
      field_items(reader->schema, def, FIELD_Predicates).count &&
      !try_task(reader->reporter, report_ignored_features, reader, def))
    session_unwind(reader->reporter->session);
}

static const Term *read_term(Reader *reader, const Record *def) {
  Term term = {.kind = TERM_OTHER, .record = def, .name = name_of(reader->schema, def)};
  classify(reader->schema, &term);
  check_features(reader, &term);
  const OperandClass operand = describe_operand(&reader->types, def);
  term.part_count =
      (uint16_t)(operand.parts.count < MAX_OPERANDS ? operand.parts.count : MAX_OPERANDS);
  term.operand_kind = (uint8_t)operand.kind;
  read_meaning(reader, &term, &operand);
  // Without a name, a type is the node that holds it, and a class is its own number.
  term.types = term.unnamed_types = types_as_leaf(reader, &term, &operand);
  if (term.kind == TERM_VALUE_TYPE)
    term.unnamed_types = reader->target->other_type;
  else if (target_class(reader->target, def))
    term.unnamed_types = reader->target->index_type;
  if (term_nonterminal(&term)) {
    Term head = term;
    head.kind = TERM_GOAL;
    term.complex->nonterminal->head = add_term(reader, head);
  }
  return add_term(reader, term);
}

const Term *term_of_def(Reader *reader, const Record *def) {
  const uint32_t known = reader->term_numbers[record_id(def)];
  if (known)
    return reader->vocabulary.terms.items[known - 1];
  enter_level(reader->reporter);
  const Term *const term = read_term(reader, def);
  reader->term_numbers[record_id(def)] = term->index + 1;
  leave_level(reader->reporter);
  return term;
}

static const Term *term_of_literal(Reader *reader, int64_t literal) {
  const uint32_t known = int_map_get(&reader->term_of_literal, (uint64_t)literal);
  if (known)
    return reader->vocabulary.terms.items[known - 1];
  const Term *const term = add_term(reader, (Term){.kind = TERM_LITERAL, .literal = literal});
  int_map_put(&reader->term_of_literal, (uint64_t)literal, term->index + 1);
  return term;
}

const Term *term_of_value(Reader *reader, Init value) {
  const uint32_t known = int_map_get(&reader->term_of_value, value);
  if (known)
    return reader->vocabulary.terms.items[known - 1];
  const Records *const records = reader->schema->records;
  const Term *term;
  int64_t literal;
  if (init_record(records, value))
    term = term_of_def(reader, init_record(records, value));
  else if (init_integer(records, value, &literal))
    term = term_of_literal(reader, literal);
  else if (init_kind(records, value) == INIT_UNSET)
    term = add_term(reader, (Term){.kind = TERM_ANY, .name = "?"});
  else
    return NULL;
  int_map_put(&reader->term_of_value, value, term->index + 1);
  return term;
}

uint32_t term_properties(const Term *term, const Term *first_child) {
  if (term->kind == TERM_COMPLEX)
    return term->complex->properties;
  if (term->kind != TERM_NODE)
    return 0;
  return first_child && first_child->kind == TERM_INTRINSIC ? first_child->intrinsic->properties
                                                            : term->node->properties;
}
