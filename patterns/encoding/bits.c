// Reads an Inst bit by bit. The alternatives of a dag are multiplied out, each into a form.
#include "patterns/encoding/reader.h"
#include "support/text/spelling.h"

enum { MOST_FORMS = 256, DEEPEST_PART = 32, FIELD_BITS = 64 };

static const char *name_of_instruction(const EncodingReader *reader) {
  return reader->instruction->name;
}

// Returns false after a fault. Few names recur in few signatures, so each is looked up once.
static bool refer_to(EncodingReader *reader, Symbol name, uint32_t index, BitSource *bit) {
  const Signature *const signature = reader->instruction->signature;
  const uint64_t key = key_pair(signature->index, name);
  const char *const text = symbol_text(reader->target->symbols, name);
  NamedOperand found;
  if (!int_map_get(&reader->named, key)) {
    const char *const bare = text + (*text == '$');
    const uint32_t count =
        find_named_operand(reader->target, signature, bare, strlen(bare), &found);
    if (count != 1)
      return refuse_encoding(reader, FAULT_IN_FIELD_NAME,
                             "the field '%s' in the Inst of %s names %s; its operands are %s", bare,
                             name_of_instruction(reader),
                             count ? "parts of several operands" : "no operand",
                             operand_names(reader->target, signature, &reader->encodings->arena));
    int_map_put(&reader->named, key, 1U << 16 | found.first << 8 | found.count);
  }
  const uint32_t known = int_map_get(&reader->named, key);
  *bit = (BitSource){BIT_OF_FIELD, (uint8_t)index, (uint8_t)(known >> 8), (uint8_t)known};
  return index < FIELD_BITS ||
         refuse_encoding(reader, FAULT_IN_BITS,
                         "the field '%s' in the Inst of %s is wider than %d bits", text,
                         name_of_instruction(reader), FIELD_BITS);
}

// One that is declared with `field` and names no operand leaves its bits free, as in LLVM.
static bool is_spare_field(const EncodingReader *reader, Symbol name) {
  const Instruction *const instruction = reader->instruction;
  const char *const text = symbol_text(reader->target->symbols, name);
  NamedOperand found;
  if (int_map_get(&reader->named, key_pair(instruction->signature->index, name)) ||
      find_named_operand(reader->target, instruction->signature, text, strlen(text), &found))
    return false;
  const int32_t slot = record_find_field(instruction->record, name);
  return reader->spares_any_field ||
         (slot != NOT_FOUND &&
          record_field_at(instruction->record, (uint32_t)slot).may_stay_unresolved);
}

static bool read_bit(EncodingReader *reader, Init value, BitSource *bit) {
  BitReference reference = {value, 0};
  int64_t number;
  if (init_integer(reader->records, value, &number)) {
    *bit = (BitSource){number ? BIT_OF_ONE : BIT_OF_ZERO};
    return true;
  }
  init_bit_of(reader->records, value, &reference);
  const Symbol name = init_variable(reader->records, reference.whole);
  *bit = (BitSource){BIT_FREE};
  if (name)
    return is_spare_field(reader, name) || refer_to(reader, name, reference.position, bit);
  return init_kind(reader->records, value) == INIT_UNSET || !reader->target->dialect->has_c_code ||
         refuse_encoding(reader, FAULT_IN_BITS,
                         "%s in the Inst of %s is neither a constant nor a bit of a field",
                         init_text(reader->records, value), name_of_instruction(reader));
}

static void note_units(EncodingReader *reader, uint32_t size) {
  Encodings *const encodings = reader->encodings;
  const uint32_t unit = encodings->options.unit;
  if (!unit || size <= unit)
    return;
  encodings->uses_unit = true;
  if (size % unit && !encodings->uneven)
    encodings->uneven = reader->instruction;
}

// The number's bits start with the lowest.
static bool append_number(EncodingReader *reader, DraftForm *form, const BitSource *bits,
                          uint32_t count) {
  if (count % 8 || form->bit_count + count > ENCODING_BITS)
    return refuse_encoding(reader, FAULT_IN_BITS,
                           "the Inst of %s must be whole bytes, and at most %d",
                           name_of_instruction(reader), DAGFOLD_MC_BYTES);
  note_units(reader, count / 8);
  for (uint32_t byte = 0; byte < count / 8; byte++) {
    const uint32_t place = byte_in_memory(&reader->encodings->options, count / 8, byte);
    memcpy(&form->bits[form->bit_count + 8 * place], &bits[(size_t)8 * byte], 8 * sizeof *bits);
  }
  form->bit_count += count;
  return true;
}

// An Inst of bits

// LLVM's instructions of several sizes share one Inst, and a Size of 0 marks those without any.
static uint32_t bit_count_of(EncodingReader *reader, uint32_t width) {
  const int32_t size =
      field_integer(reader->target->schema, reader->instruction->record, FIELD_Size, 0);
  const bool is_prelude = reader->target->dialect->has_c_code;
  if (size <= 0)
    return is_prelude ? width : 0;
  if ((size > DAGFOLD_MC_BYTES || 8 * (uint32_t)size > width) && is_prelude)
    refuse_encoding(reader, FAULT_IN_BITS, "%s has a Size of %d, but its Inst only %u bits",
                    name_of_instruction(reader), size, width);
  return size > DAGFOLD_MC_BYTES || 8 * (uint32_t)size > width ? 0 : 8 * (uint32_t)size;
}

static void read_bits(EncodingReader *reader, InitList items) {
  const InitList soft = init_items(
      reader->records, record_field(reader->instruction->record, reader->fields.SoftFail));
  const uint32_t count = bit_count_of(reader, items.count);
  BitSource bits[ENCODING_BITS];
  bool has_any = false;
  for (uint32_t i = 0; i < count && i < ENCODING_BITS; i++) {
    const uint32_t at = reader->reverses_bits ? items.count - 1 - i : i;
    int64_t is_soft = 0;
    if (!read_bit(reader, items.items[at], &bits[i]))
      return;
    bits[i].is_soft =
        i < soft.count && init_integer(reader->records, soft.items[i], &is_soft) && is_soft;
    has_any |= bits[i].kind != BIT_FREE;
  }
  if (!has_any)
    return;
  VEC_RESERVE(&reader->drafts, 1);
  reader->drafts.count = 1;
  reader->drafts.items->bit_count = reader->drafts.items->rule_count = 0;
  append_number(reader, reader->drafts.items, bits, count);
}

// An Inst that is a dag

typedef struct Part {
  Init value;
  Dag dag;
  const char *head; // "" unless it is a dag
} Part;

static Part part_of(const EncodingReader *reader, Init value) {
  Part part = {value, .head = ""};
  if (init_dag(reader->records, value, &part.dag))
    part.head = def_name(reader->target->schema, part.dag.head);
  return part;
}

static bool is_a_part(Part part, const char *head) { return !strcmp(part.head, head); }

static bool refuse_part(EncodingReader *reader, Part part, const char *rule) {
  return refuse_encoding(reader, FAULT_IN_BITS, "%s in the Inst of %s %s",
                         init_text(reader->records, part.value), name_of_instruction(reader), rule);
}

static bool number_at(const EncodingReader *reader, Part part, uint32_t position, int64_t *number) {
  return position < part.dag.count &&
         init_integer(reader->records, part.dag.arguments[position], number);
}

// Written "$name", or $name. Returns NO_SYMBOL if it is neither.
static Symbol operand_at_start(Part part) {
  const Symbol text = part.dag.count ? init_string(part.dag.arguments[0]) : NO_SYMBOL;
  return text || !part.dag.count ? text : part.dag.names[0];
}

// These are numbers under construction, from the lowest bit up.
typedef struct Number {
  BitSource bits[ENCODING_BITS];
  uint32_t count;
} Number;

// LLVM's operands and slices may end with (encoder "name") and (decoder "name"). Returns the part
// without them.
static Part take_methods(EncodingReader *reader, Part part) {
  BitSource bit = {0};
  for (; part.dag.count && !reader->target->dialect->has_c_code; part.dag.count--) {
    const Part last = part_of(reader, part.dag.arguments[part.dag.count - 1]);
    const bool is_encoder = is_a_part(last, "encoder");
    if (!(is_encoder || is_a_part(last, "decoder")) || last.dag.count != 1 ||
        !operand_at_start(part) || !refer_to(reader, operand_at_start(part), 0, &bit))
      break;
    const Symbol name = init_string(last.dag.arguments[0]);
    if (name && symbol_length(reader->target->symbols, name))
      *(is_encoder ? &reader->placed_methods[bit.first].encoder
                   : &reader->placed_methods[bit.first].decoder) = name;
  }
  return part;
}

static bool read_slice(EncodingReader *reader, Part part, Number *number) {
  const bool is_whole = is_a_part(part, "operand");
  int64_t high = 0, low = 0;
  if (!operand_at_start(part) || part.dag.count != 3U - is_whole ||
      !number_at(reader, part, 1, &high) ||
      !(is_whole ? high > 0 : number_at(reader, part, 2, &low) && low >= 0 && high >= low) ||
      high > FIELD_BITS)
    return refuse_part(
        reader, part,
        "must be (operand \"$name\", width) or (slice \"$name\", high, low), within 64 bits");
  for (int64_t index = low; index <= high - is_whole; index++)
    if (number->count == ENCODING_BITS ? !refuse_part(reader, part, "makes it too long")
                                       : !refer_to(reader, operand_at_start(part), (uint32_t)index,
                                                   &number->bits[number->count++]))
      return false;
  return true;
}

static bool read_piece(EncodingReader *reader, Part part, Number *number, unsigned depth) {
  if (is_a_part(part, "operand") || is_a_part(part, "slice"))
    return read_slice(reader, take_methods(reader, part), number);
  const bool ascends = is_a_part(part, "ascend");
  if ((ascends || is_a_part(part, "descend")) && depth < DEEPEST_PART) {
    for (uint32_t i = 0; i < part.dag.count; i++) {
      const Init piece = part.dag.arguments[ascends ? i : part.dag.count - 1 - i];
      if (!read_piece(reader, part_of(reader, piece), number, depth + 1))
        return false;
    }
    return true;
  }
  const InitKind kind = init_kind(reader->records, part.value);
  const InitList bits =
      kind == INIT_BIT ? (InitList){&part.value, 1} : init_items(reader->records, part.value);
  if ((kind != INIT_BIT && kind != INIT_BITS) || number->count + bits.count > ENCODING_BITS)
    return refuse_part(reader, part, "is no part of an encoding; write bits as 0b0101");
  VEC_EACH (bit, &bits)
    if (!read_bit(reader, *bit, &number->bits[number->count++]))
      return false;
  return true;
}

// Why an operand of this class cannot be the def, or a number if that is null; or else null.
static const char *why_not_fixed(EncodingReader *reader, const OperandClass *class,
                                 const Record *def) {
  const Register *const physical = target_register(reader->target, def);
  if (!takes_register(reader, class))
    return def ? "gives a register to an operand that takes a number" : NULL;
  if (!def)
    return "gives a number to an operand that takes a register";
  if (!physical || !class->register_class)
    return NULL;
  VEC_EACH (member, &class->register_class->members)
    if (*member == physical)
      return NULL;
  return arena_format(&reader->encodings->arena, "gives a register that is not in %s",
                      class->register_class->name);
}

static bool read_fixed(EncodingReader *reader, Part part, FormRule *rule) {
  BitSource bit;
  const Record *const def =
      part.dag.count == 2 ? init_record(reader->records, part.dag.arguments[1]) : NULL;
  const Register *const physical = target_register(reader->target, def);
  if (!operand_at_start(part) || part.dag.count != 2 ||
      !(physical || number_at(reader, part, 1, &rule->value) ||
        (def && !strcmp(record_name(reader->records, def), "zero_reg"))))
    return refuse_part(reader, part,
                       "must be (fixed \"$name\", value), with a number, a register or zero_reg");
  if (!refer_to(reader, operand_at_start(part), 0, &bit))
    return false;
  rule->value = physical ? physical->index + 1 : rule->value;
  rule->operand = bit.first;
  const MachineOperand *const operands = reader->instruction->signature->machine_operands.items;
  const char *const obstacle = bit.count == 1
                                   ? why_not_fixed(reader, operands[bit.first].class, def)
                                   : "must name one part of the operand";
  return !obstacle || refuse_part(reader, part, obstacle);
}

static bool read_exception(EncodingReader *reader, Part part, FormRule *rule) {
  const Part inner = part_of(reader, part.dag.count ? part.dag.arguments[0] : NO_INIT);
  Number number = {.count = 0};
  if (part.dag.count != 2 || !(is_a_part(inner, "operand") || is_a_part(inner, "slice")) ||
      !number_at(reader, part, 1, &rule->value))
    return refuse_part(reader, part, "must be (except (slice ...), value)");
  if (!read_slice(reader, inner, &number))
    return false;
  const uint64_t ones = UINT64_MAX >> (FIELD_BITS - number.count), value = (uint64_t)rule->value;
  *rule = (FormRule){true, number.bits->first, ones << number.bits->index,
                     (int64_t)(value << number.bits->index)};
  return !(value & ~ones) || refuse_part(reader, part, "has a value that does not fit those bits");
}

// For a part without alternatives. It is added to the drafts from `first` on.
static bool add_plain_part(EncodingReader *reader, Part part, uint32_t first) {
  const bool is_rule = is_a_part(part, "fixed") || is_a_part(part, "except");
  FormRule rule = {0};
  Number number = {.count = 0};
  int64_t byte;
  if (init_kind(reader->records, part.value) == INIT_INT &&
      init_integer(reader->records, part.value, &byte)) {
    for (; number.count < 8; number.count++)
      number.bits[number.count] =
          (BitSource){(uint64_t)byte >> number.count & 1 ? BIT_OF_ONE : BIT_OF_ZERO};
    if (byte < 0 || byte > UINT8_MAX)
      return refuse_part(reader, part, "is no byte");
  } else if (!(is_rule
                   ? (is_a_part(part, "fixed") ? read_fixed : read_exception)(reader, part, &rule)
                   : read_piece(reader, part, &number, 0))) {
    return false;
  }
  for (DraftForm *form = reader->drafts.items + first;
       form != reader->drafts.items + reader->drafts.count; form++) {
    if (is_rule && form->rule_count == MOST_FORM_RULES)
      return refuse_part(reader, part, "is one condition too many");
    const FormRule *const earlier =
        is_a_part(part, "fixed") ? fixing_rule(form, rule.operand) : NULL;
    if (earlier && earlier->value != rule.value)
      return refuse_part(reader, part, "fixes an operand that has another value in the same form");
    if (is_rule)
      form->rules[form->rule_count++] = rule;
    else if (!append_number(reader, form, number.bits, number.count))
      return false;
  }
  return true;
}

static bool add_part(EncodingReader *reader, Part part, uint32_t first, unsigned depth);

static bool add_sequence(EncodingReader *reader, Part part, uint32_t first, unsigned depth) {
  for (uint32_t i = 0; i < part.dag.count; i++)
    if (!add_part(reader, part_of(reader, part.dag.arguments[i]), first, depth + 1))
      return false;
  return true;
}

// Each alternative goes on from its own copy of the drafts. For `optional`, the first adds nothing.
static bool add_choice(EncodingReader *reader, Part part, uint32_t first, unsigned depth) {
  DraftForms *const drafts = &reader->drafts;
  const bool is_optional = is_a_part(part, "optional");
  const uint32_t count = drafts->count - first;
  for (uint32_t i = 0; i < (is_optional ? 1 : part.dag.count); i++) {
    const uint32_t start = drafts->count;
    if (start + count > 2 * MOST_FORMS)
      return refuse_part(reader, part, "gives it too many forms");
    VEC_RESERVE(drafts, count);
    memcpy(drafts->items + start, drafts->items + first, count * sizeof(DraftForm));
    drafts->count += count;
    if (!(is_optional ? add_sequence(reader, part, start, depth)
                      : add_part(reader, part_of(reader, part.dag.arguments[i]), start, depth + 1)))
      return false;
  }
  if (!is_optional) {
    drafts->count -= count;
    memmove(drafts->items + first, drafts->items + first + count,
            (drafts->count - first) * sizeof(DraftForm));
  }
  return part.dag.count || refuse_part(reader, part, "needs a part");
}

static bool add_part(EncodingReader *reader, Part part, uint32_t first, unsigned depth) {
  if (depth > DEEPEST_PART || ++reader->part_count > MOST_FORMS * ENCODING_BITS)
    return refuse_encoding(reader, FAULT_IN_BITS, "the Inst of %s has too many parts",
                           name_of_instruction(reader));
  if (is_a_part(part, "bytes"))
    return add_sequence(reader, part, first, depth);
  if (is_a_part(part, "oneof") || is_a_part(part, "optional"))
    return add_choice(reader, part, first, depth);
  return add_plain_part(reader, part, first);
}

static void read_dag(EncodingReader *reader, Init value) {
  reader->part_count = 0;
  VEC_PUSH(&reader->drafts, (DraftForm){0});
  add_part(reader, part_of(reader, value), 0, 0);
  VEC_EACH (form, &reader->drafts)
    if (!form->bit_count)
      refuse_encoding(reader, FAULT_IN_BITS, "the Inst of %s may have no bytes",
                      name_of_instruction(reader));
}

// A dag of LLVM's is one number, whose width is the instruction's size. An empty one is none.
static void read_llvm_dag(EncodingReader *reader, Init value) {
  Number number = {.count = 0};
  if (!read_piece(reader, part_of(reader, value), &number, 0) || !number.count)
    return;
  VEC_PUSH(&reader->drafts, (DraftForm){0});
  append_number(reader, reader->drafts.items, number.bits, number.count);
}

// A dag has its own size, with which a Size can only agree.
static void check_size(EncodingReader *reader) {
  const uint32_t size = reader->instruction->size;
  VEC_EACH (form, &reader->drafts)
    if (size && form->bit_count / 8 != size)
      refuse_encoding(
          reader, FAULT_IN_BITS, "%s has a Size of %u, but its Inst a form of %u byte%s",
          name_of_instruction(reader), size, form->bit_count / 8, form->bit_count == 8 ? "" : "s");
}

// On the prelude, each bit that is set in SoftFail must have softened a constant.
static void check_soft_fail(EncodingReader *reader, bool is_dag) {
  const Init value = record_field(reader->instruction->record, reader->fields.SoftFail);
  const InitKind kind = init_kind(reader->records, value);
  if (!reader->drafts.count || kind == INIT_UNSET)
    return;
  int64_t bit;
  int unused = 0;
  const InitList bits = init_items(reader->records, value);
  VEC_EACH (item, &bits)
    unused += init_integer(reader->records, *item, &bit) && bit;
  const DraftForm *const form = reader->drafts.items;
  for (const BitSource *at = form->bits; at != form->bits + form->bit_count; at++)
    unused -= at->is_soft && at->kind != BIT_OF_FIELD;
  if (kind != INIT_BITS || unused)
    refuse_encoding(reader, FAULT_IN_BITS, "the SoftFail of %s %s", name_of_instruction(reader),
                    kind != INIT_BITS ? "must be bits"
                    : is_dag          ? "needs an Inst of bits, not a dag"
                                      : "has a bit that is an operand's, or beyond its size");
}

static bool looks_like_inst(const EncodingReader *reader, Init value) {
  const Part part = part_of(reader, value);
  if (init_kind(reader->records, value) == INIT_BITS)
    return init_items(reader->records, value).count % 8 == 0;
  return is_a_part(part, "bytes") || is_a_part(part, "oneof") || is_a_part(part, "descend") ||
         is_a_part(part, "operand");
}

// No class declares Inst, so TableGen takes any spelling of it for a new field.
static void check_spelling(EncodingReader *reader) {
  const Record *const def = reader->instruction->record;
  SpellChecker checker = spell_checker_for("Inst");
  for (uint32_t slot = 0; slot < record_field_count(def); slot++) {
    const Symbol name = record_field_at(def, slot).name;
    if (looks_like_inst(reader, record_field(def, name)))
      spell_checker_consider(&checker, symbol_text(reader->target->symbols, name));
  }
  if (checker.best)
    refuse_encoding(reader, FAULT_IN_FIELD_NAME,
                    "%s has no encoding, but a field '%s'; did you mean 'Inst'?",
                    name_of_instruction(reader), checker.best);
}

// Such an instruction has no encoding here, but llvm-tblgen's encoder reads its fields all the
// same.
static void check_unsized(EncodingReader *reader, Init value) {
  const InitList items = init_items(reader->records, value);
  BitSource bit;
  if (reader->encodings->options.checks_unsized &&
      reader->instruction->signature->machine_operands.count <= DAGFOLD_MC_OPERANDS)
    for (uint32_t i = 0; i < items.count && read_bit(reader, items.items[i], &bit); i++)
      continue;
}

void read_drafts(EncodingReader *reader) {
  const Instruction *const instruction = reader->instruction;
  const Init value = record_field(instruction->record, reader->fields.Inst);
  const InitKind kind = init_kind(reader->records, value);
  reader->drafts.count = 0;
  memset(reader->placed_methods, 0, sizeof reader->placed_methods);
  if (instruction_declares(instruction, INSTRUCTION_IS_PSEUDO))
    return;
  if (init_record(reader->records, record_field(instruction->record, reader->fields.EncodingInfos)))
    refuse_encoding(reader, FAULT_IN_BITS,
                    "the encoding of %s goes by the hardware mode, which dagfold cannot follow",
                    instruction->name);
  else if (!reader->target->dialect->has_c_code && kind != INIT_DAG &&
           field_integer(reader->target->schema, instruction->record, FIELD_Size, 0) <= 0)
    check_unsized(reader, value);
  else if (kind != INIT_UNSET &&
           instruction->signature->machine_operands.count > DAGFOLD_MC_OPERANDS)
    refuse_encoding(reader, FAULT_IN_BITS, "%s has more than %d operands", instruction->name,
                    DAGFOLD_MC_OPERANDS);
  else if (kind == INIT_BITS)
    read_bits(reader, init_items(reader->records, value));
  else if (kind == INIT_DAG)
    (reader->target->dialect->has_c_code ? read_dag : read_llvm_dag)(reader, value);
  else if (kind != INIT_UNSET)
    refuse_encoding(reader, FAULT_IN_BITS, "the Inst of %s must be bits or a dag",
                    instruction->name);
  else if (record_find_field(instruction->record, reader->fields.Inst) == NOT_FOUND)
    check_spelling(reader);
  if (kind == INIT_DAG)
    check_size(reader);
  if (reader->target->dialect->has_c_code)
    check_soft_fail(reader, kind == INIT_DAG);
}
