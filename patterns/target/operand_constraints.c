// Reads the strings that refer to an instruction's operands: Constraints and DisableEncoding.
#include "patterns/builder.h"
#include "support/text/spelling.h"

#define SPACE " \t\r\n"

typedef struct Reader {
  Builder *builder;
  const Signature *signature;
  MachineOperand *machine;
  const char *field, *form; // for messages
  const char *next;
} Reader;

// A machine operand, as the text names it.
typedef struct Reference {
  MachineOperand *operand;
  const char *text;
  bool is_output;
} Reference;

#define FAIL(reader, format, ...)                                                                  \
  fail_at((reader)->builder, (Place){0}, "%s " format, (reader)->field, __VA_ARGS__)

_Noreturn static void fail_syntax(const Reader *reader) {
  FAIL(reader, "takes %s, with commas between", reader->form);
}

// Returns whether there was any.
static bool skip(Reader *reader, const char *characters) {
  const size_t length = strspn(reader->next, characters);
  reader->next += length;
  return length;
}

static bool accept(Reader *reader, const char *text) {
  const bool is_there = !strncmp(reader->next, text, strlen(text));
  reader->next += is_there ? strlen(text) : 0;
  return is_there;
}

static Symbol read_name(Reader *reader) {
  const char *const start = reader->next;
  reader->next += strcspn(start, SPACE ",=.");
  if (reader->next == start)
    fail_syntax(reader);
  return symbol_intern(reader->builder->schema.symbols, start, (size_t)(reader->next - start));
}

// Returns `count` if the name is not there.
static uint32_t position_among(const Symbol *names, uint32_t count, Symbol name) {
  uint32_t position = names ? 0 : count;
  while (position < count && names[position] != name)
    position++;
  return position;
}

static uint32_t declared_part(const Reader *reader, const Operand *operand, Symbol name) {
  const Dag info = field_dag(&reader->builder->schema, operand->term->record, FIELD_MIOperandInfo);
  return position_among(info.count ? info.names : NULL, operand->count, name);
}

_Noreturn static void fail_unknown_operand(const Reader *reader, Symbol name) {
  Builder *const builder = reader->builder;
  Speller speller = speller_for(text_of(builder, name));
  VEC_EACH (operand, &reader->signature->operands) {
    if (declared_part(reader, operand, name) < operand->count)
      FAIL(reader, "names $%s, which is a part of an operand; write $%s.%s", speller.typed,
           text_of(builder, operand->name), speller.typed);
    speller_consider(&speller, text_of(builder, operand->name));
  }
  FAIL(reader, "names $%s, which is not an operand%s", speller.typed,
       speller_hint(&speller, &builder->scratch));
}

// Reads what may follow an operand's name, and returns which of its parts is meant.
static uint32_t read_part(Reader *reader, const Operand *operand) {
  const char *const whole = text_of(reader->builder, operand->name);
  if (!accept(reader, ".")) {
    if (operand->count > 1)
      FAIL(reader, "names $%s, which has %u parts; say which, as in $%s.name", whole,
           operand->count, whole);
    return 0;
  }
  const Symbol name = read_name(reader);
  const uint32_t part = declared_part(reader, operand, name);
  if (part == operand->count)
    FAIL(reader, "names $%s.%s, but '%s' has no part of that name", whole,
         text_of(reader->builder, name), operand->term->name);
  return part;
}

// Reads $operand, $operand.part, or a $part that `outs` or `ins` names.
static Reference read_reference(Reader *reader) {
  const char *const start = reader->next;
  if (!accept(reader, "$"))
    fail_syntax(reader);
  const Symbol name = read_name(reader);
  const Signature *const signature = reader->signature;
  for (uint32_t i = 0; i < signature->operands.count; i++) {
    const Operand *const operand = &signature->operands.items[i];
    const uint32_t part = operand->name == name
                              ? read_part(reader, operand)
                              : position_among(operand->part_names, operand->count, name);
    if (part < operand->count)
      return (Reference){
          &reader->machine[operand->first + part],
          arena_text(&reader->builder->scratch, start, (size_t)(reader->next - start)),
          i < signature->out_count};
  }
  fail_unknown_operand(reader, name);
}

// A tied output may be early-clobber too, but an input takes one constraint.
static void require_unconstrained(const Reader *reader, Reference reference) {
  const MachineOperand *const operand = reference.operand;
  if (operand->is_early_clobber || (!reference.is_output && operand->tied_to != NOT_TIED))
    FAIL(reader, "gives %s more than one constraint", reference.text);
}

static bool share_a_register(const RegisterClass *first, const RegisterClass *second) {
  VEC_EACH (member, &first->members)
    if (is_listed(second->members, *member))
      return true;
  return first == second;
}

// LLVM's targets mend such ties after selection.
static void require_common_register(const Reader *reader, Reference output, Reference input) {
  const Reference *const ends[] = {&output, &input};
  for (size_t i = 0; i < COUNT_OF(ends); i++)
    if (operand_kind(ends[i]->operand->term) == KIND_IMMEDIATE)
      FAIL(reader, "ties %s, which is no register", ends[i]->text);
  const RegisterClass *const written = output.operand->register_class;
  const RegisterClass *const read = input.operand->register_class;
  if (written && read && !share_a_register(written, read))
    FAIL(reader, "ties %s to %s, but no register is in both '%s' and '%s'", input.text, output.text,
         read->name, written->name);
}

static void tie(const Reader *reader, Reference left, Reference right) {
  if (left.operand == right.operand)
    FAIL(reader, "ties %s to itself", left.text);
  if (left.is_output == right.is_output)
    FAIL(reader, "ties %s to %s, but both are %s; a tie joins an input and an output", left.text,
         right.text, left.is_output ? "outputs" : "inputs");
  const Reference output = left.is_output ? left : right;
  const Reference input = left.is_output ? right : left;
  require_unconstrained(reader, input);
  if (output.operand->tied_to != NOT_TIED)
    FAIL(reader, "ties more than one input to %s", output.text);
  if (reader->builder->target->is_on_prelude)
    require_common_register(reader, output, input);
  output.operand->tied_to = (int32_t)(input.operand - reader->machine);
  input.operand->tied_to = (int32_t)(output.operand - reader->machine);
}

// llvm-tblgen needs the spaces in "$a = $b" and "@earlyclobber $a".
static void skip_separator(Reader *reader) {
  if (!skip(reader, SPACE) && !reader->builder->target->is_on_prelude)
    fail_syntax(reader);
}

static void read_constraint(Reader *reader) {
  if (accept(reader, "@earlyclobber")) {
    skip_separator(reader);
    const Reference clobbered = read_reference(reader);
    require_unconstrained(reader, clobbered);
    clobbered.operand->is_early_clobber = true;
    return;
  }
  const Reference left = read_reference(reader);
  skip_separator(reader);
  if (!accept(reader, "="))
    fail_syntax(reader);
  skip_separator(reader);
  tie(reader, left, read_reference(reader));
}

static bool has_more(Reader *reader) {
  skip(reader, SPACE ",");
  return *reader->next;
}

void read_constraints(Builder *builder, const Record *def, const Signature *signature,
                      MachineOperand *machine) {
  Reader reader = {builder,
                   signature,
                   machine,
                   "Constraints",
                   "\"$a = $b\" or \"@earlyclobber $a\"",
                   field_text(&builder->schema, def, FIELD_Constraints, "")};
  while (has_more(&reader)) {
    read_constraint(&reader);
    skip(&reader, SPACE);
    if (*reader.next && *reader.next != ',')
      fail_syntax(&reader);
  }
  reader.field = "DisableEncoding";
  reader.form = "operands such as $a";
  reader.next = field_text(&builder->schema, def, FIELD_DisableEncoding, "");
  while (has_more(&reader))
    read_reference(&reader);
}
