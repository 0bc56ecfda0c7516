#include "patterns/encoding/narrow_fields.h"

#include "patterns/target/description/schema.h"
#include "runtime/engine/assembly.h"
#include "support/source/diagnostics.h"

// A shortage that has been written in more places than this is the description's habit.
enum { MOST_SLIPS = 8 };

typedef struct FieldSearch {
  const Target *target;
  Arena *arena;
  IntMap roomy; // by key_of: whether each register has bits of its own
} FieldSearch;

// A field also has an encoder where it is too narrow, so this asks the description.
static bool names_encoder(const Target *target, const Instruction *instruction,
                          const OperandField *field) {
  const Symbol method = symbol_of(target->schema->symbols, "EncoderMethod");
  const Record *defs[] = {field->class->record, field->class->record};
  VEC_EACH (operand, &instruction->signature->operands)
    if (operand->first == field->first && operand->count == 1)
      defs[1] = operand->class->record;
  for (size_t i = 0; i < COUNT_OF(defs); i++) {
    const Symbol name = init_string(record_field(defs[i], method));
    if (name && symbol_length(target->symbols, name))
      return true;
  }
  return false;
}

bool is_plain_field(const Target *target, const Encoding *encoding, const OperandField *field) {
  return field->count == 1 && !encoding->post_encoder.name &&
         !(target->dialect->has_c_code && field->decoder.name) &&
         !(field->encoder.name && names_encoder(target, encoding->instruction, field));
}

const char *describe_narrow_field(const Target *target, const Encoding *encoding,
                                  const OperandField *field, const char *reason, Arena *arena) {
  return arena_format(arena, "the %d-bit field for $%s of %s %s",
                      __builtin_popcountll(field->mask & ~field->fixed_mask),
                      symbol_text(target->symbols, field->name), encoding->instruction->name,
                      reason);
}

// One field

static uint64_t key_of(const OperandField *field) {
  return key_pair(field->class->index + 1, (uint32_t)field->mask);
}

// In any form of the instruction.
static bool holds_register(const Encoding *encoding, uint32_t operand, const Register *member) {
  VEC_EACH (form, &encoding->forms)
    VEC_EACH (field, &form->fields)
      if (field->first == operand &&
          (field->kind == FIELD_OF_CONSTANT
               ? field->bias == member->index + 1
               : field->kind == FIELD_OF_REGISTER &&
                     register_in_field(field->class->register_class, field->mask,
                                       member->encoding & field->mask) == member))
        return true;
  return false;
}

static bool holds_item(const Encoding *encoding, uint32_t operand, uint32_t index, int64_t value) {
  VEC_EACH (form, &encoding->forms)
    VEC_EACH (field, &form->fields)
      if (field->first == operand &&
          (field->kind == FIELD_OF_CONSTANT
               ? field->bias == value
               : field->kind == FIELD_OF_LIST && !(index & ~field->mask)))
        return true;
  return false;
}

// These two return the end of a message, or null.

// On LLVM's targets, registers with one HWEncoding are told apart by C++, if at all.
static const char *find_collision(FieldSearch *search, const Encoding *encoding,
                                  const OperandField *field) {
  const RegisterList members = field->class->register_class->members;
  const char *reason = NULL;
  bool is_roomy = true;
  IntMap seen = {0};
  for (uint32_t i = 0; i < members.count && !reason; i++) {
    const Register *const member = members.items[i];
    const uint32_t earlier = int_map_get(&seen, member->encoding & field->mask);
    const Register *const other = earlier ? members.items[earlier - 1] : NULL;
    int_map_put(&seen, member->encoding & field->mask, i + 1);
    if (!other || (other->encoding == member->encoding && !search->target->dialect->has_c_code))
      continue;
    is_roomy = false;
    if (!holds_register(encoding, field->first, member) ||
        !holds_register(encoding, field->first, other))
      reason =
          arena_format(search->arena, "cannot tell %s from %s, whose HWEncodings are %u and %u",
                       member->name, other->name, member->encoding, other->encoding);
  }
  int_map_free(&seen);
  if (is_roomy)
    int_map_put(&search->roomy, key_of(field), true);
  return reason;
}

static const char *find_lost_item(const FieldSearch *search, const Encoding *encoding,
                                  const OperandField *field) {
  int64_t value;
  for (uint32_t i = 0; i < field->values.count; i++)
    if (init_integer(search->target->records, field->values.items[i], &value) &&
        !holds_item(encoding, field->first, i, value))
      return arena_format(search->arena, "cannot hold %lld, which is at position %u in %s",
                          (long long)value, i, field->class->name);
  return NULL;
}

static bool has_hw_encodings(const RegisterClass *class) {
  VEC_EACH (member, &class->members)
    if ((*member)->encoding)
      return true;
  return class->members.count < 2;
}

// LLVM has operands that stand for one fixed register, and are in neither the bits nor the text.
static bool is_in_text(const Target *target, const Instruction *instruction, uint32_t position) {
  DfAssemblyReader string = {
      instruction->assembly ? symbol_text(target->symbols, instruction->assembly) : ""};
  for (;;) {
    const DfPiece piece = df_next_piece(&string);
    NamedOperand named;
    if (piece.kind != DF_PIECE_OPERAND && piece.kind != DF_PIECE_TEXT)
      return false;
    if (piece.kind == DF_PIECE_OPERAND &&
        find_named_operand(target, instruction->signature, piece.text, piece.length, &named) == 1 &&
        position - named.first < named.count)
      return true;
  }
}

// Its message is null if the field is wide enough. On the prelude, a register without bits is a
// fault of the encoding.
static NarrowField examine_field(FieldSearch *search, const Encoding *encoding,
                                 const OperandField *field) {
  const Target *const target = search->target;
  const RegisterClass *const class = field->class->register_class;
  NarrowField found = {encoding, field, TOO_FEW_BITS};
  const bool lacks_bits = class && field->kind == FIELD_OF_HOOKS && !field->mask &&
                          is_in_text(target, encoding->instruction, field->first);
  const bool lacks_numbers = class && field->slices.count && !has_hw_encodings(class);
  const bool may_collide =
      class && field->slices.count && !int_map_get(&search->roomy, key_of(field));
  if (!(lacks_bits || lacks_numbers || may_collide || field->kind == FIELD_OF_LIST) ||
      !is_plain_field(target, encoding, field))
    return found;
  if (lacks_bits) {
    found.shortage = NO_BITS;
    found.message =
        arena_format(search->arena, "the Inst of %s has no field for its operand $%s",
                     encoding->instruction->name, symbol_text(target->symbols, field->name));
    return found;
  }
  const char *const reason =
      lacks_numbers ? arena_format(search->arena,
                                   "cannot tell the registers of %s apart: none has an HWEncoding",
                                   class->name)
      : class       ? find_collision(search, encoding, field)
                    : find_lost_item(search, encoding, field);
  found.shortage = lacks_numbers && !target->dialect->has_c_code ? NO_HW_ENCODINGS : TOO_FEW_BITS;
  found.message =
      reason ? describe_narrow_field(target, encoding, field, reason, search->arena) : NULL;
  return found;
}

static NarrowField examine(FieldSearch *search, const Encoding *encoding) {
  VEC_EACH (form, &encoding->forms)
    VEC_EACH (field, &form->fields) {
      const NarrowField found = examine_field(search, encoding, field);
      if (found.message)
        return found;
    }
  return (NarrowField){0};
}

// The whole

// A key for the class that declares the field, where one slip may reach hundreds of instructions.
// Without such a class, it is for the def.
static uint64_t place_of(const Records *records, const NarrowField *narrow) {
  const Record *const def = narrow->encoding->instruction->record;
  const uint32_t kind = 2 * narrow->shortage;
  for (uint32_t i = 0; i < record_ancestor_count(def); i++)
    if (record_find_field(record_ancestor(records, def, i), narrow->field->name) != NOT_FOUND)
      return key_pair(kind + 1, record_id(record_ancestor(records, def, i)));
  return key_pair(kind + 2, record_location(def));
}

// LLVM's C++ may renumber registers, or keep some of a class from an operand. That is likely if it
// is needed in many places, and if the instruction is not decoded, which may never be encoded.
static void excuse_shortages(const Records *records, NarrowFields *all) {
  uint32_t place_counts[SHORTAGE_COUNT] = {0};
  IntMap places = {0};
  VEC_EACH (each, all) {
    each->is_implied = !each->encoding->is_decoded || each->shortage == NO_HW_ENCODINGS ||
                       (each->shortage == NO_BITS && each->encoding->decoder.name);
    if (each->is_implied)
      continue;
    const uint64_t key = place_of(records, each);
    place_counts[each->shortage] += !int_map_get(&places, key);
    int_map_put(&places, key, true);
  }
  VEC_EACH (each, all)
    each->is_implied = each->field->kind != FIELD_OF_LIST &&
                       (each->is_implied || place_counts[each->shortage] > MOST_SLIPS);
  int_map_free(&places);
}

NarrowFields find_narrow_fields(const Encodings *encodings, Arena *arena) {
  FieldSearch search = {encodings->target, arena};
  NarrowFields all = {0};
  for (uint32_t i = 0; i < search.target->instructions.count; i++) {
    const NarrowField found = examine(&search, &encodings->all[i]);
    if (found.message)
      VEC_PUSH(&all, found);
  }
  if (!search.target->dialect->has_c_code)
    excuse_shortages(search.target->records, &all);
  int_map_free(&search.roomy);
  return all;
}

// Without HWEncodings, C++ may well do the job for LLVM, but generated code is left without it.
void report_narrow_fields(const Encodings *encodings) {
  const Records *const records = encodings->target->records;
  Session *const session = records_session(records);
  NarrowFields all = find_narrow_fields(encodings, &session->arena);
  IntMap reported = {0};
  VEC_EACH (each, &all) {
    const Record *const def = each->encoding->instruction->record;
    if ((each->is_implied && each->shortage != NO_HW_ENCODINGS) ||
        int_map_get(&reported, key_of(each->field)))
      continue;
    int_map_put(&reported, key_of(each->field), true);
    const char *const hook = each->field->encoder.name;
    report_warning(session, record_location(def), "%s%s%s", each->message,
                   hook ? "; it is left to the hook " : "", hook ? hook : "");
    record_note_origins(records, def);
  }
  int_map_free(&reported);
  VEC_FREE(&all);
}
