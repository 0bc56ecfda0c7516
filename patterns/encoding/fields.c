// Gathers the bits of a form into fields, and reads how each stands for its operand.
#include "patterns/encoding/reader.h"

// A listed operand is looked up in a table over its whole range.
enum { WIDEST_LIST = 1 << 16 };

const Register *register_in_field(const RegisterClass *class, uint64_t mask, uint64_t bits) {
  const Register *found = NULL;
  VEC_EACH (member, &class->members) {
    if ((*member)->encoding == bits)
      return *member;
    found = !found && ((*member)->encoding & mask) == bits ? *member : found;
  }
  return found;
}

static void set_bit(BitPattern *pattern, uint32_t position, bool is_one) {
  pattern->mask[position / 64] |= UINT64_C(1) << position % 64;
  pattern->bits[position / 64] |= (uint64_t)is_one << position % 64;
}

static void read_constants(const DraftForm *draft, EncodedForm *form) {
  for (uint32_t i = 0; i < draft->bit_count; i++) {
    const BitSource bit = draft->bits[i];
    if (bit.kind == BIT_OF_ZERO || bit.kind == BIT_OF_ONE)
      set_bit(bit.is_soft ? &form->soft : &form->pattern, i, bit.kind == BIT_OF_ONE);
  }
  for (uint32_t i = 0; i < ENCODING_WORDS; i++)
    form->pattern.bits[i] |= form->soft.bits[i];
}

// The bits of one field

// The field's `spare` bits are left out, and should be 0.
static void read_slices(EncodingReader *reader, const DraftForm *draft, OperandField *field,
                        uint64_t spare) {
  reader->slice_list.count = 0;
  for (uint32_t i = 0; i < draft->bit_count; i++) {
    const BitSource bit = draft->bits[i];
    if (bit.kind != BIT_OF_FIELD || bit.first != field->first || bit.count != field->count)
      continue;
    FieldSlice *const last = reader->slice_list.count ? &VEC_LAST(&reader->slice_list) : NULL;
    if (spare >> bit.index & 1)
      set_bit(&reader->spare_bits, i, false);
    else if (last && i % 64 && last->position + last->width == i &&
             last->from + last->width == bit.index)
      last->width++;
    else
      VEC_PUSH(&reader->slice_list, (FieldSlice){(uint8_t)i, bit.index, 1});
    field->mask |= UINT64_C(1) << bit.index;
  }
  field->slices.items =
      ARENA_COPY(&reader->encodings->arena, reader->slice_list.items, reader->slice_list.count);
  field->slices.count = reader->slice_list.count;
}

// As after `let rd{0} = 0`, or for a field that is set as a whole.
static void read_fixed_bits(const EncodingReader *reader, OperandField *field) {
  const Init value = record_field(reader->instruction->record, field->name);
  const InitList bits = init_kind(reader->records, value) == INIT_BITS
                            ? init_items(reader->records, value)
                            : (InitList){0};
  int64_t bit;
  for (uint32_t i = 0; i < bits.count && i < 64; i++)
    if (init_integer(reader->records, bits.items[i], &bit)) {
      field->fixed_mask |= UINT64_C(1) << i;
      field->fixed |= (uint64_t)bit << i;
    }
  field->mask |= field->fixed_mask;
}

// What it stands for

static Method hook_named(EncodingReader *reader, const char *before, const char *name,
                         const char *after) {
  return (Method){arena_format(&reader->encodings->arena, "%s%s%s", before, name, after)};
}

static void read_list(EncodingReader *reader, OperandField *field) {
  int64_t least = INT64_MAX, most = INT64_MIN, value = 0;
  field->kind = FIELD_OF_LIST;
  field->values =
      init_items(reader->records, record_field(field->class->record, reader->fields.Values));
  bool is_sound = field->values.count > 0;
  VEC_EACH (item, &field->values) {
    is_sound &= init_integer(reader->records, *item, &value);
    least = value < least ? value : least;
    most = value > most ? value : most;
  }
  if (!is_sound || (uint64_t)most - (uint64_t)least >= WIDEST_LIST)
    refuse_encoding(reader, FAULT_IN_BITS,
                    "%s must list some numbers, which lie within %d of each other",
                    field->class->name, WIDEST_LIST - 1);
}

// Returns whether the description has said how the number is held.
static bool read_number(EncodingReader *reader, OperandField *field) {
  const Record *const def = field->class->record;
  if (record_is_a(def, reader->classes.OneOf)) {
    read_list(reader, field);
    return true;
  }
  if (!record_is_a(def, reader->classes.Unsigned))
    return false;
  const int64_t scale = number_in(reader, def, reader->fields.Scale, 0);
  if (scale < 1 || scale > INT32_MAX)
    refuse_encoding(reader, FAULT_IN_BITS, "the scale of %s must be from 1 to %d",
                    field->class->name, INT32_MAX);
  field->scale = (uint32_t)scale;
  field->bias = number_in(reader, def, reader->fields.Bias, 0);
  field->is_signed = record_is_a(def, reader->classes.Signed);
  return true;
}

bool takes_register(const EncodingReader *reader, const OperandClass *class) {
  return class->register_class || class->kind == KIND_REGISTER ||
         is_a(reader->target->schema, class->record, CLASS_PointerLikeRegClass);
}

// An operand of one part leaves to that part what it has no method for.
static Method read_method(EncodingReader *reader, const OperandClass *whole,
                          const OperandField *field, Symbol name, const char *role) {
  const Symbol placed = name == reader->fields.EncoderMethod
                            ? reader->placed_methods[field->first].encoder
                            : reader->placed_methods[field->first].decoder;
  const Record *const def =
      string_in(reader, whole->record, name) ? whole->record : field->class->record;
  return method_of(reader, def, placed ? placed : string_in(reader, def, name), role);
}

// LLVM's C++ maps fields to registers, and it need not follow HWEncoding. It cannot if two members
// have one field. Nor does it if a register has a number of its own, in a field that is as wide as
// the numbers of its parts.
static bool has_clear_fields(const RegisterClass *class, uint64_t mask) {
  IntMap seen = {0};
  uint64_t own_bits = 0, part_bits = 0;
  bool is_clear = true;
  VEC_EACH (member, &class->members) {
    const uint64_t field = (*member)->encoding & mask;
    is_clear &= !int_map_get(&seen, field + 1);
    int_map_put(&seen, field + 1, 1);
    own_bits |= field;
    part_bits |= (*member)->parts.count ? (*member)->parts.items[0]->encoding & mask : 0;
  }
  int_map_free(&seen);
  return is_clear && part_bits <= own_bits;
}

static bool is_used_in_address(const Target *target, const RegisterClass *class) {
  VEC_EACH (whole, &target->operand_classes)
    VEC_EACH (part, &(*whole)->parts)
      if ((*whole)->parts.count > 1 && (*part)->register_class == class)
        return true;
  return false;
}

// For a class that addresses use, a field of 0 that is no member may mean that there is no
// register.
static bool follows_hw_encoding(EncodingReader *reader, const OperandField *field) {
  enum { NO = 1, YES };
  const RegisterClass *const class = field->class->register_class;
  const uint64_t key = key_pair(class->index + 1, (uint32_t)field->mask);
  if (!int_map_get(&reader->classes_read, key))
    int_map_put(&reader->classes_read, key,
                has_clear_fields(class, field->mask) && (register_in_field(class, field->mask, 0) ||
                                                         !is_used_in_address(reader->target, class))
                    ? YES
                    : NO);
  return int_map_get(&reader->classes_read, key) == YES;
}

// Then LLVM's C++ adds the bits that the field lacks.
static bool has_unfit_default(const EncodingReader *reader, const OperandField *field) {
  if (!field->class->has_defaults)
    return false;
  Dag defaults = field_dag(reader->target->schema, field->class->record, FIELD_DefaultOps);
  int64_t value;
  init_dag(reader->records, defaults.arguments[0], &defaults); // as in (i32 1)
  return defaults.count && init_integer(reader->records, defaults.arguments[0], &value) &&
         (uint64_t)value & ~field->mask;
}

// Where only a hook can tell, and the description names none, the hook is named after the class.
static void read_coding(EncodingReader *reader, const OperandClass *whole, OperandField *field) {
  const OperandClass *const class = field->class;
  const bool is_register = takes_register(reader, class),
             is_prelude = reader->target->dialect->has_c_code;
  const bool is_declared = read_number(reader, field);
  const bool has_class = class->register_class && field->mask;
  const bool is_listed = has_class && (is_prelude || follows_hw_encoding(reader, field));
  field->encoder = read_method(reader, whole, field, reader->fields.EncoderMethod, "EncoderMethod");
  field->decoder = read_method(reader, whole, field, reader->fields.DecoderMethod, "DecoderMethod");
  field->is_verified = field->decoder.name;
  const bool is_open =
      field->count != 1 || (is_register && !class->register_class) || has_class != is_listed ||
      (!is_prelude && !is_declared && (!field->mask || has_unfit_default(reader, field)));
  if (is_open && !field->encoder.name && (field->count != 1 || is_register))
    field->encoder = hook_named(reader, "Encode", class->name, "");
  if (!field->decoder.name && (is_open || field->encoder.name)) {
    field->decoder =
        has_class ? hook_named(reader, "Decode", class->register_class->name, "RegisterClass")
                  : hook_named(reader, "Decode", class->name, "");
    field->is_verified = !is_prelude || !field->encoder.name;
  }
  if (is_listed)
    field->kind = FIELD_OF_REGISTER;
  else if (!is_declared && (field->is_verified || is_open))
    field->kind = FIELD_OF_HOOKS;
}

// A group of registers is named by its first, so some low bits are 0 for all the class. Whether
// LLVM's C++ looks at those differs by target, so a word that sets one is a soft failure.
static uint64_t spare_bits_of(const EncodingReader *reader, const OperandField *field) {
  if (field->kind != FIELD_OF_REGISTER || field->decoder.name ||
      reader->target->dialect->has_c_code ||
      string_in(reader, reader->instruction->record, reader->fields.DecoderMethod))
    return 0;
  uint64_t used = 0;
  VEC_EACH (member, &field->class->register_class->members)
    if ((used |= (*member)->encoding) & 1 || (*member)->parts.count < 2)
      return 0;
  return used ? (used - 1) & ~used : 0;
}

// Operands without bits

const FormRule *fixing_rule(const DraftForm *draft, uint32_t operand) {
  for (uint32_t i = 0; i < draft->rule_count; i++)
    if (!draft->rules[i].is_exception && draft->rules[i].operand == operand)
      return &draft->rules[i];
  return NULL;
}

static bool has_bits_anywhere(const EncodingReader *reader, uint32_t operand) {
  VEC_EACH (draft, &reader->drafts) {
    for (uint32_t i = 0; i < draft->bit_count; i++)
      if (draft->bits[i].kind == BIT_OF_FIELD &&
          operand - draft->bits[i].first < draft->bits[i].count)
        return true;
    if (fixing_rule(draft, operand))
      return true;
  }
  return false;
}

// Returns false if the operand has to be read as one with bits is.
static bool read_absence(EncodingReader *reader, const DraftForm *draft, OperandField *field) {
  const RegisterClass *const class = field->class->register_class;
  const FormRule *const rule = field->count == 1 ? fixing_rule(draft, field->first) : NULL;
  const char *const name = symbol_text(reader->target->symbols, field->name);
  if (rule && field->mask)
    refuse_encoding(reader, FAULT_IN_BITS, "$%s of %s is fixed in a form that has bits for it",
                    name, reader->instruction->name);
  if (field->mask)
    return false;
  if (rule || (class && class->members.count == 1)) {
    field->kind = FIELD_OF_CONSTANT;
    field->bias = rule ? rule->value : class->members.items[0]->index + 1;
    return true;
  }
  if (reader->target->dialect->has_c_code && (class || !has_bits_anywhere(reader, field->first)))
    refuse_encoding(reader, FAULT_IN_BITS, "the Inst of %s has no field for its operand $%s",
                    reader->instruction->name, name);
  return false;
}

// All the operands

static bool has_field(const DraftForm *draft, uint32_t first, uint32_t count) {
  for (uint32_t i = 0; i < draft->bit_count; i++)
    if (draft->bits[i].kind == BIT_OF_FIELD && draft->bits[i].first == first &&
        draft->bits[i].count == count)
      return true;
  return false;
}

static void add_field(EncodingReader *reader, const DraftForm *draft, const OperandClass *whole,
                      OperandField field) {
  const MachineOperand *const operand =
      &reader->instruction->signature->machine_operands.items[field.first];
  field.scale = 1;
  read_slices(reader, draft, &field, 0);
  read_fixed_bits(reader, &field);
  const bool has_partner = field.count == 1 && operand->tied_to != NOT_TIED &&
                           ((uint32_t)operand->tied_to < field.first
                                ? !reader->is_copied[operand->tied_to]
                                : !has_field(draft, field.first, 1) &&
                                      has_bits_anywhere(reader, (uint32_t)operand->tied_to));
  reader->is_copied[field.first] =
      has_partner && !field.slices.count && !fixing_rule(draft, field.first);
  if (!reader->is_copied[field.first]) {
    if (!read_absence(reader, draft, &field))
      read_coding(reader, whole, &field);
    const uint64_t spare = spare_bits_of(reader, &field);
    if (spare)
      read_slices(reader, draft, &field, spare);
    VEC_PUSH(&reader->field_list, field);
  }
}

// An operand of several parts is one field if the Inst names it whole, or names no part that is
// left to its own method.
static void add_operand(EncodingReader *reader, const DraftForm *draft, const Operand *operand) {
  const MachineOperand *const parts = reader->instruction->signature->machine_operands.items;
  bool has_parts = operand->count == 1 || !has_field(draft, operand->first, operand->count);
  if (operand->count > 1 && has_parts && !reader->target->dialect->has_c_code) {
    has_parts = false;
    for (uint32_t i = operand->first; i < operand->first + operand->count; i++)
      has_parts |= has_field(draft, i, 1) || parts[i].tied_to != NOT_TIED;
  }
  if (!has_parts)
    add_field(
        reader, draft, operand->class,
        (OperandField){.name = operand->name, operand->first, operand->count, operand->class});
  for (uint32_t i = operand->first; has_parts && i < operand->first + operand->count; i++)
    add_field(
        reader, draft, operand->count == 1 ? operand->class : parts[i].class,
        (OperandField){
            .name = operand->count == 1 ? operand->name : parts[i].name, i, 1, parts[i].class});
}

static void add_ties(EncodingReader *reader) {
  const Signature *const signature = reader->instruction->signature;
  for (uint32_t i = 0; i < signature->machine_operands.count; i++) {
    const MachineOperand *const operand = &signature->machine_operands.items[i];
    const bool is_second = operand->tied_to != NOT_TIED && (uint32_t)operand->tied_to < i;
    if (reader->is_copied[i] || (is_second && !reader->is_copied[operand->tied_to]))
      VEC_PUSH(&reader->field_list,
               (OperandField){reader->is_copied[i] ? FIELD_OF_TIE : FIELD_OF_EQUAL, operand->name,
                              i, 1, operand->class, .scale = 1, .bias = operand->tied_to});
  }
}

// A bit that the form lacks is 0. So an exception that needs a 1 there never applies.
static void read_exclusions(EncodingReader *reader, const DraftForm *draft, EncodedForm *form) {
  BitPattern *const all = ARENA_ARRAY(&reader->encodings->arena, BitPattern, draft->rule_count);
  form->exclusions.items = all;
  for (const FormRule *rule = draft->rules; rule != draft->rules + draft->rule_count; rule++) {
    BitPattern pattern = {0};
    uint64_t placed = 0;
    for (uint32_t i = 0; rule->is_exception && i < draft->bit_count; i++) {
      const BitSource bit = draft->bits[i];
      if (bit.kind == BIT_OF_FIELD && bit.first == rule->operand && rule->mask >> bit.index & 1) {
        set_bit(&pattern, i, (uint64_t)rule->value >> bit.index & 1);
        placed |= UINT64_C(1) << bit.index;
      }
    }
    if (rule->is_exception && !((uint64_t)rule->value & ~placed))
      all[form->exclusions.count++] = pattern;
  }
}

EncodedForm finish_form(EncodingReader *reader, const DraftForm *draft) {
  EncodedForm form = {draft->bit_count / 8};
  reader->field_list.count = 0;
  memset(reader->is_copied, false, sizeof reader->is_copied);
  reader->spare_bits = (BitPattern){0};
  read_constants(draft, &form);
  read_exclusions(reader, draft, &form);
  VEC_EACH (operand, &reader->instruction->signature->operands)
    add_operand(reader, draft, operand);
  add_ties(reader);
  for (uint32_t i = 0; i < ENCODING_WORDS; i++)
    form.soft.mask[i] |= reader->spare_bits.mask[i];
  form.fields.items =
      ARENA_COPY(&reader->encodings->arena, reader->field_list.items, reader->field_list.count);
  form.fields.count = reader->field_list.count;
  return form;
}
