// Reads the strings that refer to an instruction's operands: Constraints and DisableEncoding.
#include "patterns/target/loader.h"
#include "support/text/spelling.h"

#define SPACE " \t\r\n"

typedef struct Cursor {
  Loader *loader;
  const Signature *signature;
  MachineOperand *machine;
  const char *field, *form; // for messages
  const char *next;
} Cursor;

// A machine operand, as the text names it.
typedef struct Reference {
  MachineOperand *operand;
  const char *text;
  bool is_output;
} Reference;

#define FAIL(cursor, format, ...)                                                                  \
  fail_at((cursor)->loader->reporter, (Place){0}, "%s " format, (cursor)->field, __VA_ARGS__)

_Noreturn static void fail_syntax(const Cursor *cursor) {
  FAIL(cursor, "takes %s, with commas between", cursor->form);
}

// Returns whether there was any.
static bool skip(Cursor *cursor, const char *characters) {
  const size_t length = strspn(cursor->next, characters);
  cursor->next += length;
  return length;
}

static bool accept(Cursor *cursor, const char *text) {
  const bool is_there = !strncmp(cursor->next, text, strlen(text));
  cursor->next += is_there ? strlen(text) : 0;
  return is_there;
}

static Symbol read_name(Cursor *cursor) {
  const char *const start = cursor->next;
  cursor->next += strcspn(start, SPACE ",=.");
  if (cursor->next == start)
    fail_syntax(cursor);
  return symbol_intern(cursor->loader->schema->symbols, start, (size_t)(cursor->next - start));
}

// Returns `count` if the name is not there.
static uint32_t position_among(const Symbol *names, uint32_t count, Symbol name) {
  uint32_t position = names ? 0 : count;
  while (position < count && names[position] != name)
    position++;
  return position;
}

static uint32_t declared_part(const Operand *operand, Symbol name) {
  return position_among(operand->class->part_names, operand->count, name);
}

_Noreturn static void fail_unknown_operand(const Cursor *cursor, Symbol name) {
  Loader *const loader = cursor->loader;
  SpellChecker checker = spell_checker_for(spelling_of(loader->schema, name));
  VEC_EACH (operand, &cursor->signature->operands) {
    if (declared_part(operand, name) < operand->count)
      FAIL(cursor, "names $%s, which is a part of an operand; write $%s.%s", checker.typed,
           spelling_of(loader->schema, operand->name), checker.typed);
    spell_checker_consider(&checker, spelling_of(loader->schema, operand->name));
  }
  FAIL(cursor, "names $%s, which is not an operand%s", checker.typed,
       spell_checker_hint(&checker, &loader->reporter->scratch));
}

// Reads what may follow an operand's name, and returns which of its parts is meant.
static uint32_t read_part(Cursor *cursor, const Operand *operand) {
  const char *const whole = spelling_of(cursor->loader->schema, operand->name);
  if (!accept(cursor, ".")) {
    if (operand->count > 1)
      FAIL(cursor, "names $%s, which has %u parts; say which, as in $%s.name", whole,
           operand->count, whole);
    return 0;
  }
  const Symbol name = read_name(cursor);
  const uint32_t part = declared_part(operand, name);
  if (part == operand->count)
    FAIL(cursor, "names $%s.%s, but '%s' has no part of that name", whole,
         spelling_of(cursor->loader->schema, name), operand->class->name);
  return part;
}

// Reads $operand, $operand.part, or a $part that `outs` or `ins` names.
static Reference read_reference(Cursor *cursor) {
  const char *const start = cursor->next;
  if (!accept(cursor, "$"))
    fail_syntax(cursor);
  const Symbol name = read_name(cursor);
  const Signature *const signature = cursor->signature;
  for (uint32_t i = 0; i < signature->operands.count; i++) {
    const Operand *const operand = &signature->operands.items[i];
    const uint32_t part = operand->name == name
                              ? read_part(cursor, operand)
                              : position_among(operand->part_names, operand->count, name);
    if (part < operand->count)
      return (Reference){
          &cursor->machine[operand->first + part],
          arena_text(&cursor->loader->reporter->scratch, start, (size_t)(cursor->next - start)),
          i < signature->out_count};
  }
  fail_unknown_operand(cursor, name);
}

// A tied output may be early-clobber too, but an input takes one constraint.
static void require_unconstrained(const Cursor *cursor, Reference reference) {
  const MachineOperand *const operand = reference.operand;
  if (operand->is_early_clobber || (!reference.is_output && operand->tied_to != NOT_TIED))
    FAIL(cursor, "gives %s more than one constraint", reference.text);
}

static bool share_a_register(const RegisterClass *first, const RegisterClass *second) {
  VEC_EACH (member, &first->members)
    if (is_listed(second->members, *member))
      return true;
  return first == second;
}

// LLVM's targets mend such ties after selection.
static void require_common_register(const Cursor *cursor, Reference output, Reference input) {
  const Reference *const ends[] = {&output, &input};
  for (size_t i = 0; i < COUNT_OF(ends); i++)
    if (ends[i]->operand->class->kind == KIND_IMMEDIATE)
      FAIL(cursor, "ties %s, which is no register", ends[i]->text);
  const RegisterClass *const written = output.operand->class->register_class;
  const RegisterClass *const read = input.operand->class->register_class;
  if (written && read && !share_a_register(written, read))
    FAIL(cursor, "ties %s to %s, but no register is in both '%s' and '%s'", input.text, output.text,
         read->name, written->name);
}

static void tie(const Cursor *cursor, Reference left, Reference right) {
  if (left.operand == right.operand)
    FAIL(cursor, "ties %s to itself", left.text);
  if (left.is_output == right.is_output)
    FAIL(cursor, "ties %s to %s, but both are %s; a tie joins an input and an output", left.text,
         right.text, left.is_output ? "outputs" : "inputs");
  const Reference output = left.is_output ? left : right;
  const Reference input = left.is_output ? right : left;
  require_unconstrained(cursor, input);
  if (output.operand->tied_to != NOT_TIED)
    FAIL(cursor, "ties more than one input to %s", output.text);
  if (cursor->loader->target->dialect->checks_operand_lists)
    require_common_register(cursor, output, input);
  output.operand->tied_to = (int32_t)(input.operand - cursor->machine);
  input.operand->tied_to = (int32_t)(output.operand - cursor->machine);
}

static void skip_separator(Cursor *cursor) {
  if (!skip(cursor, SPACE) && cursor->loader->target->dialect->constraints_need_spaces)
    fail_syntax(cursor);
}

static void read_constraint(Cursor *cursor) {
  if (accept(cursor, "@earlyclobber")) {
    skip_separator(cursor);
    const Reference clobbered = read_reference(cursor);
    require_unconstrained(cursor, clobbered);
    clobbered.operand->is_early_clobber = true;
    return;
  }
  const Reference left = read_reference(cursor);
  skip_separator(cursor);
  if (!accept(cursor, "="))
    fail_syntax(cursor);
  skip_separator(cursor);
  tie(cursor, left, read_reference(cursor));
}

static bool has_more(Cursor *cursor) {
  skip(cursor, SPACE ",");
  return *cursor->next;
}

// Returns whether a constraint follows the commas.
static bool has_constraint(Cursor *cursor) {
  if (!cursor->loader->target->dialect->constraints_need_spaces)
    return has_more(cursor);
  skip(cursor, ",");
  if (skip(cursor, SPACE) && *cursor->next != '$')
    FAIL(cursor, "%s",
         *cursor->next == '@' ? "takes no space before @earlyclobber"
                              : "has spaces where a constraint should be");
  return *cursor->next;
}

void read_constraints(Loader *loader, const Record *def, const Signature *signature,
                      MachineOperand *machine) {
  Cursor cursor = {loader,
                   signature,
                   machine,
                   "Constraints",
                   "\"$a = $b\" or \"@earlyclobber $a\"",
                   field_text(loader->schema, def, FIELD_Constraints, "")};
  while (has_constraint(&cursor)) {
    read_constraint(&cursor);
    skip(&cursor, SPACE);
    if (*cursor.next && *cursor.next != ',')
      fail_syntax(&cursor);
  }
  cursor.field = "DisableEncoding";
  cursor.form = "operands such as $a";
  cursor.next = field_text(loader->schema, def, FIELD_DisableEncoding, "");
  while (has_more(&cursor))
    read_reference(&cursor);
}
