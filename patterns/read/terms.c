// Works out what each def that a pattern or an operand list names stands for.
#include "patterns/builder.h"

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

// The class that a RegisterOperand stands for; any other def stands for itself.
static const Record *underlying(const Schema *schema, const Record *def) {
  return is_a(schema, def, CLASS_RegisterOperand) ? field_record(schema, def, FIELD_RegClass) : def;
}

// Unknown unless the def is some kind of register class.
static TypeSet types_of_class(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const Record *const class = underlying(schema, def);
  if (class_of(builder, class))
    return class_of(builder, class)->types;
  if (is_a(schema, class, CLASS_RegClassByHwMode))
    return types_of_class_by_mode(builder, class);
  if (class != def)
    fail_in(builder, def, "'%s' has no register class", name_of(builder, def));
  return is_a(schema, def, CLASS_PointerLikeRegClass) ? builder->target->pointer_type
                                                      : UNKNOWN_TYPES;
}

static void read_parts(Builder *builder, const Record *def, OperandClass *class) {
  const Dag info = field_dag(&builder->schema, def, FIELD_MIOperandInfo);
  const Term **const parts = ARENA_ARRAY(&builder->arena, const Term *, info.count);
  for (uint32_t i = 0; i < info.count; i++) {
    parts[i] = term_of_value(builder, info.arguments[i]);
    if (!parts[i] || !parts[i]->record)
      fail_in(builder, def, "%s cannot be a part of operand '%s'",
              init_text(builder->schema.records, info.arguments[i]), name_of(builder, def));
  }
  class->parts.items = parts;
  class->parts.count = info.count;
}

// LLVM's Operands may hold registers and its RegisterOperands constants, unless OperandType says.
static OperandKind read_operand_kind(const Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  const char *const declared = field_text(schema, def, FIELD_OperandType, "");
  if (!strcmp(declared, "OPERAND_REGISTER"))
    return KIND_REGISTER;
  if (!strcmp(declared, "OPERAND_IMMEDIATE") || !strcmp(declared, "OPERAND_PCREL"))
    return KIND_IMMEDIATE;
  if (is_a(schema, def, CLASS_RegisterClass) || is_a(schema, def, CLASS_RegClassByHwMode))
    return KIND_REGISTER;
  const bool is_plain = is_a(schema, def, CLASS_Operand) &&
                        !is_a(schema, def, CLASS_ComplexPattern) &&
                        !field_dag(schema, def, FIELD_DefaultOps).count;
  return is_plain && (builder->target->is_on_prelude || is_a(schema, def, CLASS_ImmLeaf))
             ? KIND_IMMEDIATE
             : KIND_EITHER;
}

static OperandClass *read_operand_class(Builder *builder, const Record *def) {
  const Schema *const schema = &builder->schema;
  OperandClass class = {.types = types_of_class(builder, def)};
  if (is_a(schema, def, CLASS_Operand)) {
    class.types = allowed_by_def(builder, field_record(schema, def, FIELD_Type));
    class.has_defaults = field_dag(schema, def, FIELD_DefaultOps).count;
  } else if (!class.types && !is_a(schema, def, CLASS_unknown_class)) {
    return NULL;
  }
  class.kind = read_operand_kind(builder, def);
  class.register_class = class_of(builder, underlying(schema, def));
  return ARENA_COPY(&builder->arena, &class, 1);
}

static Instruction *instruction_of(Builder *builder, const Record *def) {
  const uint32_t index = builder->places[record_id(def)].instruction;
  if (!index)
    fail_in(builder, def, "instruction '%s' cannot be used as an operand", name_of(builder, def));
  return builder->target->instructions.items[index - 1];
}

static void read_meaning(Builder *builder, Term *term) {
  const Record *const def = term->record;
  if (term->kind == TERM_INSTRUCTION)
    term->instruction = instruction_of(builder, def);
  else if (term->kind == TERM_NODE)
    term->node = read_node_kind(builder, def);
  else if (term->kind == TERM_FRAGMENT)
    term->fragment = ARENA_NEW(&builder->arena, Fragment);
  else if (term->kind == TERM_INTRINSIC)
    term->intrinsic = read_intrinsic(builder, def);
  else if (term->kind == TERM_TRANSFORM)
    term->transform = read_transform(builder, def);
  else if (term->kind == TERM_COMPLEX)
    term->complex = read_complex_pattern(builder, def);
  else if (term->kind == TERM_REGISTER)
    term->physical = register_of(builder, def);
  else if (term->kind == TERM_VALUE_TYPE)
    term->value_type = type_set_facts(&builder->types, types_of_def(builder, def))->first[0];
  else if (term->kind == TERM_REGISTER_CLASS && term->operand)
    term->register_class = term->operand->register_class;
  if (term->kind == TERM_REGISTER_CLASS && !term->register_class)
    term->kind = TERM_POINTER_CLASS;
}

static TypeSet types_as_leaf(Builder *builder, const Term *term) {
  const Schema *const schema = &builder->schema;
  const TypeSet of_class = term->operand ? types_of_class(builder, term->record) : UNKNOWN_TYPES;
  switch (term->kind) {
  case TERM_COMPLEX:
    return of_class ? of_class
                    : allowed_by_def(builder, field_record(schema, term->record, FIELD_Ty));
  case TERM_REGISTER:
    return types_of_register(builder, term->physical);
  case TERM_SUBREGISTER_INDEX:
    return builder->index_type;
  case TERM_VALUE_TYPE:
    return allowed_by_def(builder, term->record);
  case TERM_CONDITION:
    return builder->target->other_type;
  case TERM_OPERAND:
    return term->operand ? term->operand->types : UNKNOWN_TYPES;
  default:
    return of_class;
  }
}

static const Term *add_term(Builder *builder, Term term) {
  term.index = builder->target->terms.count;
  VEC_PUSH(&builder->target->terms, ARENA_COPY(&builder->arena, &term, 1));
  return VEC_LAST(&builder->target->terms);
}

static const Term *read_term(Builder *builder, const Record *def) {
  Term term = {.kind = TERM_OTHER, .record = def, .name = name_of(builder, def)};
  classify(&builder->schema, &term);
  term.operand = read_operand_class(builder, def);
  read_meaning(builder, &term);
  // Without a name, a type is the node that holds it, and a class is its own number.
  term.types = term.unnamed_types = types_as_leaf(builder, &term);
  if (term.kind == TERM_VALUE_TYPE)
    term.unnamed_types = builder->target->other_type;
  else if (class_of(builder, def))
    term.unnamed_types = builder->index_type;
  return add_term(builder, term);
}

const Term *term_of_def(Builder *builder, const Record *def) {
  const uint32_t known = builder->places[record_id(def)].term;
  if (known)
    return builder->target->terms.items[known - 1];
  descend(builder);
  const Term *const term = read_term(builder, def);
  builder->places[record_id(def)].term = term->index + 1;
  // Last, since an operand may be among its own parts.
  if (is_a(&builder->schema, def, CLASS_Operand))
    read_parts(builder, def, term->operand);
  ascend(builder);
  return term;
}

static const Term *term_of_literal(Builder *builder, int64_t literal) {
  const uint32_t known = int_map_get(&builder->term_of_literal, (uint64_t)literal);
  if (known)
    return builder->target->terms.items[known - 1];
  const Term *const term = add_term(builder, (Term){.kind = TERM_LITERAL, .literal = literal});
  int_map_put(&builder->term_of_literal, (uint64_t)literal, term->index + 1);
  return term;
}

const Term *term_of_value(Builder *builder, Init value) {
  const uint32_t known = int_map_get(&builder->term_of_value, value);
  if (known)
    return builder->target->terms.items[known - 1];
  const Records *const records = builder->schema.records;
  const Term *term;
  int64_t literal;
  if (init_record(records, value))
    term = term_of_def(builder, init_record(records, value));
  else if (init_integer(records, value, &literal))
    term = term_of_literal(builder, literal);
  else if (init_kind(records, value) == INIT_UNSET)
    term = add_term(builder, (Term){.kind = TERM_ANY, .name = "?"});
  else
    return NULL;
  int_map_put(&builder->term_of_value, value, term->index + 1);
  return term;
}
