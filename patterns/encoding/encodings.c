#include "patterns/encoding/reader.h"
#include "support/source/diagnostics.h"
#include "support/text/names.h"

bool refuse_encoding(EncodingReader *reader, EncodingFaultKind kind, const char *format, ...) {
  if (reader->has_failed)
    return false;
  va_list arguments;
  va_start(arguments, format);
  const char *const message = arena_vformat(&reader->encodings->arena, format, arguments);
  va_end(arguments);
  VEC_PUSH(&reader->encodings->faults, (EncodingFault){kind, reader->instruction->record, message});
  reader->has_failed = true;
  return false;
}

Method method_of(EncodingReader *reader, const Record *def, Symbol text, const char *role) {
  const char *const name = text ? symbol_text(reader->target->symbols, text) : NULL;
  if (!name || !reader->target->dialect->has_c_code || !name[word_length(name)])
    return (Method){name};
  return (Method){
      arena_format(&reader->encodings->arena, "%s.%s", record_name(reader->records, def), role),
      text, def};
}

uint32_t byte_in_memory(const EncodingOptions *options, uint32_t size, uint32_t byte) {
  const uint32_t unit = options->unit;
  const uint32_t place =
      unit && size % unit == 0 ? size - unit - byte / unit * unit + byte % unit : byte;
  return options->is_big_endian ? size - 1 - place : place;
}

// Operands by name

static bool is_named(const Target *target, Symbol symbol, const char *name, size_t length) {
  return symbol && symbol_length(target->symbols, symbol) == length &&
         !memcmp(symbol_text(target->symbols, symbol), name, length);
}

// A part may also be written $operand.part.
uint32_t find_named_operand(const Target *target, const Signature *signature, const char *name,
                            size_t length, NamedOperand *found) {
  const char *const dot = memchr(name, '.', length), *const last = dot ? dot + 1 : name;
  uint32_t count = 0;
  VEC_EACH (operand, &signature->operands) {
    if (is_named(target, operand->name, name, length)) {
      *found = (NamedOperand){operand->first, operand->count, operand->class};
      return 1;
    }
    if (dot && !is_named(target, operand->name, name, (size_t)(dot - name)))
      continue;
    for (uint32_t i = operand->first; i < operand->first + operand->count; i++) {
      const MachineOperand *const part = &signature->machine_operands.items[i];
      if (is_named(target, part->name, last, length - (size_t)(last - name)) && !count++)
        *found = (NamedOperand){i, 1, part->class};
    }
  }
  return count;
}

const char *operand_names(const Target *target, const Signature *signature, Arena *arena) {
  const char *names = NULL;
  VEC_EACH (operand, &signature->operands)
    names = arena_format(arena, "%s%s$%s", names ? names : "", names ? ", " : "",
                         symbol_text(target->symbols, operand->name));
  return names ? names : "none";
}

// One instruction

static void read_predicates(EncodingReader *reader, Encoding *encoding) {
  Encodings *const encodings = reader->encodings;
  const InitList listed =
      field_items(reader->target->schema, reader->instruction->record, FIELD_Predicates);
  uint32_t *const indexes = ARENA_ARRAY(&encodings->arena, uint32_t, listed.count);
  encoding->predicates.items = indexes;
  VEC_EACH (item, &listed) {
    const Record *const def = init_record(reader->records, *item);
    if (!def || !is_assembler_predicate(reader->target, def))
      continue;
    if (!int_map_get(&reader->predicates, record_id(def))) {
      VEC_PUSH(&encodings->predicates, def);
      int_map_put(&reader->predicates, record_id(def), encodings->predicates.count);
    }
    indexes[encoding->predicates.count++] = int_map_get(&reader->predicates, record_id(def)) - 1;
  }
}

static void note_labels(const EncodingReader *reader, Encoding *encoding) {
  const Signature *const signature = reader->instruction->signature;
  for (uint32_t i = 0; i < signature->machine_operands.count && i < DAGFOLD_FIXUP_OPERANDS; i++) {
    const OperandClass *const operand = signature->machine_operands.items[i].class;
    const Record *const class = operand->record;
    encoding->numbers |= (uint32_t)!takes_register(reader, operand) << i;
    if (record_is_a(class, reader->classes.FromEnd))
      encoding->from_end |= 1U << i;
    else if (record_is_a(class, reader->classes.FromStart) ||
             !strcmp(field_text(reader->target->schema, class, FIELD_OperandType, ""),
                     "OPERAND_PCREL"))
      encoding->from_start |= 1U << i;
  }
}

// By size, and else as they were written.
static void read_forms(EncodingReader *reader, Encoding *encoding) {
  Encodings *const encodings = reader->encodings;
  EncodedForm *const forms = arena_alloc(&encodings->arena, reader->drafts.count * sizeof *forms);
  uint32_t count = 0;
  VEC_EACH (draft, &reader->drafts) {
    const EncodedForm form = finish_form(reader, draft);
    uint32_t at = count++;
    for (; at && forms[at - 1].size > form.size; at--)
      forms[at] = forms[at - 1];
    forms[at] = form;
  }
  if (reader->has_failed)
    return;
  encoding->forms.items = forms;
  encoding->forms.count = count;
  encodings->form_count += count;
  encodings->longest =
      forms[count - 1].size > encodings->longest ? forms[count - 1].size : encodings->longest;
}

static void read_encoding(EncodingReader *reader, Encoding *encoding) {
  const Record *const def = reader->instruction->record;
  const Symbol space = string_in(reader, def, reader->fields.DecoderNamespace);
  encoding->space = space ? symbol_text(reader->target->symbols, space) : "";
  encoding->is_decoded = !number_in(reader, def, reader->fields.isCodeGenOnly, false) &&
                         !number_in(reader, def, reader->fields.isAsmParserOnly, false);
  encoding->is_complete = number_in(reader, def, reader->fields.hasCompleteDecoder, false);
  encoding->decoder =
      method_of(reader, def, string_in(reader, def, reader->fields.DecoderMethod), "DecoderMethod");
  encoding->post_encoder = method_of(
      reader, def, string_in(reader, def, reader->fields.PostEncoderMethod), "PostEncoderMethod");
  read_predicates(reader, encoding);
  note_labels(reader, encoding);
  VEC_EACH (operand, &reader->instruction->signature->operands)
    check_operand_class(reader, operand->class);
  read_forms(reader, encoding);
}

// llvm-tblgen's decoder passes over a field that names no operand, so a target of LLVM's that has
// no encoder may have some. Their bits are free.
static void tolerate_stray_fields(EncodingReader *reader) {
  const uint32_t fault_count = reader->encodings->faults.count;
  reader->has_failed = false;
  reader->spares_any_field = true;
  read_drafts(reader);
  reader->spares_any_field = false;
  reader->encodings->faults.count = fault_count;
  VEC_LAST(&reader->encodings->faults).is_tolerated = !reader->has_failed;
}

static void read_instruction(EncodingReader *reader, const Instruction *instruction) {
  Encoding *const encoding = &reader->encodings->all[instruction->index];
  encoding->instruction = reader->instruction = instruction;
  reader->has_failed = false;
  read_drafts(reader);
  if (reader->has_failed && !reader->target->dialect->has_c_code)
    tolerate_stray_fields(reader);
  if (reader->drafts.count && !reader->has_failed)
    read_encoding(reader, encoding);
  reader->has_failed = false;
  read_text(reader, encoding);
}

// Relaxations

static const char *why_no_relaxation(const Encodings *encodings, const Encoding *near,
                                     const Encoding *far) {
  const Signature *const first = near->instruction->signature, *const second =
                                                                   far->instruction->signature;
  if (!near->forms.count || !far->forms.count)
    return "both must have an encoding";
  if (near->relaxation)
    return "the first has one already";
  if (first->machine_operands.count != second->machine_operands.count ||
      (near->from_start | near->from_end) != (far->from_start | far->from_end))
    return "they must have the same operands";
  if (VEC_LAST(&far->forms).size < VEC_LAST(&near->forms).size)
    return "the second must not be the shorter";
  for (; far != near && far->relaxation; far = &encodings->all[far->relaxation->index])
    continue;
  return far == near ? "that would lead back to the first" : NULL;
}

static void read_relaxation(EncodingReader *reader, const Record *def) {
  Encodings *const encodings = reader->encodings;
  const Instruction *const near = target_instruction(
      reader->target, init_record(reader->records, record_field(def, reader->fields.Near)));
  const Instruction *const far = target_instruction(
      reader->target, init_record(reader->records, record_field(def, reader->fields.Far)));
  const char *const obstacle =
      near && far
          ? why_no_relaxation(encodings, &encodings->all[near->index], &encodings->all[far->index])
          : "it needs two instructions";
  if (obstacle)
    VEC_PUSH(&encodings->faults,
             (EncodingFault){
                 FAULT_IN_RELAXATION, def,
                 arena_format(&encodings->arena, "this cannot be a relaxation: %s", obstacle)});
  else
    encodings->all[near->index].relaxation = far;
}

// The whole

static void look_up_names(EncodingReader *reader) {
  const Schema *const schema = reader->target->schema;
  const bool has_classes = records_class(reader->records, "DagfoldEncodings");
#define X(name) reader->fields.name = symbol_of(schema->symbols, #name);
  ENCODING_FIELDS(X)
#undef X
#define X(name) reader->classes.name = has_classes ? records_class(reader->records, #name) : NULL;
  ENCODING_CLASSES(X)
#undef X
  const Record *const set = field_record(schema, records_def(reader->records, reader->target->name),
                                         FIELD_InstructionSet);
  reader->reverses_bits =
      set && number_in(reader, set, reader->fields.isLittleEndianEncoding, false);
}

bool may_have_encodings(const Target *target) {
  const Symbol inst = symbol_find(target->symbols, "Inst", strlen("Inst"));
  VEC_EACH (each, &target->instructions)
    if (inst && init_kind(target->records, record_field((*each)->record, inst)) != INIT_UNSET)
      return true;
  return records_class(target->records, "DagfoldEncodings");
}

Encodings *encodings_read(const Target *target, EncodingOptions options) {
  Encodings *const encodings = memory_zeroed(1, sizeof *encodings);
  *encodings = (Encodings){target, options};
  encodings->all = ARENA_ARRAY(&encodings->arena, Encoding, target->instructions.count);
  EncodingReader reader = {encodings, target, target->records};
  look_up_names(&reader);
  VEC_EACH (instruction, &target->instructions)
    read_instruction(&reader, *instruction);
  const RecordList relaxations =
      records_derived(target->records, reader.classes.Relaxation, &encodings->arena);
  VEC_EACH (def, &relaxations)
    read_relaxation(&reader, *def);
  int_map_free(&reader.predicates);
  int_map_free(&reader.classes_read);
  int_map_free(&reader.operands_checked);
  int_map_free(&reader.named);
  VEC_FREE(&reader.drafts);
  VEC_FREE(&reader.field_list);
  VEC_FREE(&reader.slice_list);
  VEC_FREE(&reader.piece_list);
  buffer_free(&reader.text);
  return encodings;
}

void encodings_destroy(Encodings *encodings) {
  if (!encodings)
    return;
  VEC_FREE(&encodings->predicates);
  VEC_FREE(&encodings->faults);
  arena_free(&encodings->arena);
  free(encodings);
}

void report_unfit_options(const Encodings *encodings) {
  Session *const session = records_session(encodings->target->records);
  const EncodingOptions *const options = &encodings->options;
  if (encodings->uneven)
    report_error(session, record_location(encodings->uneven->record),
                 "the Inst of %s cannot be stored as whole units of %u bytes, as --unit asks",
                 encodings->uneven->name, options->unit);
  else if (options->unit && !encodings->uses_unit)
    report_error(session, NO_LOCATION, "no Inst has a number that is longer than --unit=%u",
                 options->unit);
  if (options->variant && !encodings->uses_variant)
    report_error(session, NO_LOCATION, "no assembly string has a variant %u, as a side of {a|b}",
                 options->variant);
}

uint32_t only_size(const Encoding *encoding) {
  const uint32_t size = encoding->forms.count ? encoding->forms.items[0].size : 0;
  return size && size == VEC_LAST(&encoding->forms).size ? size : 0;
}
