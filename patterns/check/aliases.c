// Checks each InstAlias against its instruction, as LLVM's assembler and printer do.
#include "patterns/check/check.h"

#include "patterns/target/description/schema.h"
#include "runtime/engine/assembly.h"

typedef struct AliasCheck {
  const Target *target;
  const Schema *schema;
  Arena *arena;
  IntMap subclasses; // by two classes' indexes: 1 if the second is none of the first, else 2
  Dag result;
  uint32_t next; // of its arguments
} AliasCheck;

static const RegisterClass *class_of(const AliasCheck *check, const Record *def) {
  const Schema *const schema = check->schema;
  return target_class(check->target, is_a(schema, def, CLASS_RegisterOperand)
                                         ? field_record(schema, def, FIELD_RegClass)
                                         : def);
}

static bool is_subclass(AliasCheck *check, const RegisterClass *class, const RegisterClass *part) {
  const uint64_t key = key_pair(class->index, part->index);
  if (class != part && !int_map_get(&check->subclasses, key)) {
    bool has_all = true;
    VEC_EACH (member, &part->members)
      has_all = has_all && is_listed(class->members, *member);
    int_map_put(&check->subclasses, key, 1U + has_all);
  }
  return class == part || int_map_get(&check->subclasses, key) == 2;
}

// A class that goes by the hardware mode is taken on trust.
static bool is_modal_class(const AliasCheck *check, const Record *def) {
  const Schema *const schema = check->schema;
  return is_a(schema, def, CLASS_RegClassByHwMode) ||
         (is_a(schema, def, CLASS_RegisterOperand) && !class_of(check, def));
}

// Whether the next argument can stand for the whole of an operand, or of a part.
static bool can_stand_for(AliasCheck *check, const OperandClass *operand) {
  const Schema *const schema = check->schema;
  const Init argument = check->result.arguments[check->next];
  const Record *const def = init_record(schema->records, argument);
  const RegisterClass *const class = class_of(check, operand->record);
  const Register *const physical = target_register(check->target, def);
  const bool is_operand = is_a(schema, operand->record, CLASS_Operand);
  int64_t number;
  if (!def)
    return is_operand && operand->parts.count <= 1 &&
           init_integer(schema->records, argument, &number);
  if (def == operand->record || !strcmp(name_of(schema, def), "zero_reg") ||
      is_modal_class(check, def) || is_modal_class(check, operand->record))
    return true;
  if (class_of(check, def))
    return class && is_subclass(check, class, class_of(check, def));
  if (physical)
    return class ? is_listed(class->members, physical)
                 : operand->parts.count == 1 && can_stand_for(check, operand->parts.items[0]);
  return is_operand && is_a(schema, def, CLASS_Operand) &&
         field(schema, def, FIELD_Type) == field(schema, operand->record, FIELD_Type);
}

// Each of these returns what is wrong, or null.

static const char *take_argument(AliasCheck *check, Symbol name, const OperandClass *class) {
  const Schema *const schema = check->schema;
  if (check->next == check->result.count)
    return arena_format(check->arena, "has no argument for $%s", spelling_of(schema, name));
  if (!can_stand_for(check, class))
    return arena_format(check->arena, "gives %s for $%s, which takes %s",
                        init_text(schema->records, check->result.arguments[check->next]),
                        spelling_of(schema, name), class->name);
  const Init argument = check->result.arguments[check->next];
  const Record *const def = init_record(schema->records, argument);
  const bool is_named = check->result.names[check->next++];
  if (def == class->record && !is_named)
    return arena_format(check->arena, "gives %s for $%s without a name", class->name,
                        spelling_of(schema, name));
  if (is_named &&
      (init_kind(schema->records, argument) == INIT_INT || target_register(check->target, def)))
    return arena_format(check->arena, "gives a name to the constant %s",
                        init_text(schema->records, argument));
  return NULL;
}

// An input that is tied to an output of its own class takes no argument.
static const char *take_operand(AliasCheck *check, const Signature *signature,
                                const Operand *operand) {
  const MachineOperand *const all = signature->machine_operands.items;
  const int32_t tie = operand->count == 1 ? all[operand->first].tied_to : NOT_TIED;
  VEC_EACH (other, &signature->operands)
    if (tie != NOT_TIED && other < operand && (uint32_t)tie - other->first < other->count &&
        other->class == operand->class)
      return NULL;
  if (operand->count <= 1 ||
      (check->next < check->result.count && can_stand_for(check, operand->class)))
    return take_argument(check, operand->name, operand->class);
  const char *fault = NULL;
  for (uint32_t i = operand->first; !fault && i < operand->first + operand->count; i++)
    fault = take_argument(check, operand->name, all[i].class);
  return fault;
}

static const char *check_arguments(AliasCheck *check, const Signature *signature) {
  const char *fault = NULL;
  check->next = 0;
  VEC_EACH (operand, &signature->operands)
    fault = fault ? fault : take_operand(check, signature, operand);
  if (fault || check->next == check->result.count)
    return fault;
  return arena_format(check->arena, "has %u arguments, but the instruction takes %u",
                      check->result.count, check->next);
}

static bool is_reference_to(const AliasCheck *check, DfPiece piece, Symbol name) {
  return name && piece.kind == DF_PIECE_OPERAND &&
         symbol_length(check->schema->symbols, name) == piece.length &&
         !memcmp(spelling_of(check->schema, name), piece.text, piece.length);
}

// Reads the references of all variants at once. To LLVM's assembler, $$a has one too.
static DfPiece next_reference(const char **at) {
  for (; **at; ++*at) {
    if (**at != '$' && df_is_escape(*at)) {
      ++*at;
    } else if (**at == '$') {
      DfAssemblyReader reader = {*at};
      const DfPiece piece = df_read_reference(&reader);
      *at = reader.at;
      return piece;
    }
  }
  return df_piece(DF_PIECE_END, "", 0);
}

static const char *check_references(const AliasCheck *check, const char *text) {
  for (DfPiece piece; (piece = next_reference(&text)).kind == DF_PIECE_OPERAND;) {
    bool is_known = !piece.length;
    for (uint32_t i = 0; i < check->result.count; i++)
      is_known |= is_reference_to(check, piece, check->result.names[i]);
    if (!is_known)
      return arena_format(check->arena, "has $%.*s in its string, but not among its arguments",
                          (int)piece.length, piece.text);
  }
  return NULL;
}

static const char *check_name(const AliasCheck *check, const char *text, uint32_t position) {
  const Dag *const result = &check->result;
  const Symbol name = result->names[position];
  for (uint32_t i = 0; i < position; i++)
    if (result->names[i] == name && result->arguments[i] != result->arguments[position])
      return arena_format(check->arena, "has $%s as both %s and %s",
                          spelling_of(check->schema, name),
                          init_text(check->schema->records, result->arguments[i]),
                          init_text(check->schema->records, result->arguments[position]));
  for (DfPiece piece; (piece = next_reference(&text)).kind == DF_PIECE_OPERAND;)
    if (is_reference_to(check, piece, name))
      return NULL;
  return arena_format(check->arena, "has $%s among its arguments, but not in its string",
                      spelling_of(check->schema, name));
}

static const char *check_alias(AliasCheck *check, const Instruction *instruction,
                               const char *text) {
  const char *fault = check_arguments(check, instruction->signature);
  fault = fault ? fault : check_references(check, text);
  for (uint32_t i = 0; !fault && i < check->result.count; i++)
    if (check->result.names[i] && init_record(check->schema->records, check->result.arguments[i]))
      fault = check_name(check, text, i);
  return fault ? arena_format(check->arena, "this alias of %s %s", instruction->name, fault) : NULL;
}

void add_alias_findings(const Target *target, Findings *findings, Arena *arena) {
  const Records *const records = target->records;
  if (target->dialect->has_c_code) // where the name is the user's
    return;
  AliasCheck check = {target, target->schema, arena};
  const Symbol result = symbol_of(target->schema->symbols, "ResultInst");
  const RecordList aliases = records_derived(records, records_class(records, "InstAlias"), arena);
  VEC_EACH (alias, &aliases) {
    if (!init_dag(records, record_field(*alias, result), &check.result))
      continue;
    const Instruction *const instruction =
        target_instruction(target, init_record(records, check.result.head));
    const char *const message =
        instruction ? check_alias(&check, instruction,
                                  field_text(target->schema, *alias, FIELD_AsmString, ""))
                    : arena_format(arena, "this is an alias of %s, which is no instruction",
                                   init_text(records, check.result.head));
    if (message)
      VEC_PUSH(findings, (Finding){FINDING_BAD_ALIAS, *alias,
                                   .instruction = instruction ? instruction->record : NULL,
                                   .reason = message, .is_worded = true});
  }
  int_map_free(&check.subclasses);
}
