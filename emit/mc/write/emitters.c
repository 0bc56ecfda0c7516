// Writes an inline function for each instruction. It tries the forms that need no hook, with the
// constants of their fields, and leaves the rest and every refusal to the tables. A label's field
// stays 0 until the code is resolved.
#include "emit/mc/write/writer.h"

#include "runtime/engine/mc/mc_labels.h"

typedef struct Emitter {
  const McWriter *writer;
  const McTables *tables;
  CWriter *c;
  const Encoding *encoding;
  const char *word; // its name in C
  const DfCodedInstruction *row;
  uint32_t count;                         // of its operands
  uint32_t label;                         // the position of the one that is a label, or `count`
  uint32_t sources[DAGFOLD_MC_OPERANDS];  // by operand: the one whose parameter it takes
  const char *names[DAGFOLD_MC_OPERANDS]; // of those parameters
  Arena arena;
} Emitter;

static const uint32_t *list_at(const Emitter *emitter, uint32_t offset) {
  return emitter->tables->words.words.items + offset;
}

static const DfField *field_at(const Emitter *emitter, const DfForm *form, uint32_t position) {
  return &emitter->tables->fields.items[list_at(emitter, form->fields)[1 + position]];
}

static uint32_t field_count(const Emitter *emitter, const DfForm *form) {
  return *list_at(emitter, form->fields);
}

static bool has_label(const Emitter *emitter) { return emitter->label < emitter->count; }

// Parameters

// The position keeps it apart from keywords, macros and the others.
static const char *parameter_name(Emitter *emitter, Symbol name, uint32_t position) {
  const char *const text = name ? symbol_text(emitter->tables->target->symbols, name) : "";
  return arena_format(&emitter->arena, "%s_%u", c_is_identifier(text) ? text : "operand", position);
}

// An input that is tied to an output has no parameter.
static void name_parameters(Emitter *emitter) {
  const Signature *const signature = emitter->encoding->instruction->signature;
  const uint32_t labels = emitter->encoding->from_start | emitter->encoding->from_end;
  emitter->count = signature->machine_operands.count;
  emitter->label = labels && emitter->count <= DAGFOLD_FIXUP_OPERANDS
                       ? (uint32_t)__builtin_ctz(labels)
                       : emitter->count;
  for (uint32_t i = 0; i < emitter->count; i++) {
    const MachineOperand *const operand = &signature->machine_operands.items[i];
    const bool is_tied = operand->tied_to != NOT_TIED && (uint32_t)operand->tied_to < i;
    emitter->sources[i] = is_tied ? (uint32_t)operand->tied_to : i;
    emitter->names[i] =
        is_tied ? emitter->names[operand->tied_to] : parameter_name(emitter, operand->name, i);
  }
}

static void open_function(Emitter *emitter) {
  CWriter *const c = emitter->c;
  const MachineOperand *const operands =
      emitter->encoding->instruction->signature->machine_operands.items;
  c_text(c, "DAGFOLD_INLINE bool %s_emit_%s(DagfoldCode *code", emitter->writer->names.prefix,
         emitter->word);
  for (uint32_t i = 0; i < emitter->count; i++)
    if (emitter->sources[i] == i) {
      c_text(c, ",");
      c_space(c);
      c_text(c, "%s %s",
             i == emitter->label                 ? "DagfoldLabel"
             : operands[i].class->register_class ? "unsigned"
                                                 : "int64_t",
             emitter->names[i]);
    }
  c_open(c, ")");
}

// One form

static bool needs_hook(const Emitter *emitter, const DfForm *form) {
  bool needs = form->post_encoder || form->flags & DF_IS_VERIFIED;
  for (uint32_t i = 0; i < field_count(emitter, form); i++)
    needs |= field_at(emitter, form, i)->encoder || field_at(emitter, form, i)->is_verified;
  return needs;
}

static uint32_t label_field(const Emitter *emitter, const DfForm *form) {
  const DfMcTables view = mc_view(emitter->tables);
  return df_lone_field(&view, form, emitter->label);
}

static bool can_inline(const Emitter *emitter, const DfForm *form) {
  return has_label(emitter) ? label_field(emitter, form) != 0 : !needs_hook(emitter, form);
}

static void write_bits(CWriter *c, uint64_t bits) {
  c_text(c, "0x%llxu", (unsigned long long)bits);
}

static void join_test(Emitter *emitter, uint32_t *count) {
  if (!(*count)++)
    return;
  c_text(emitter->c, " &&");
  c_continue(emitter->c);
}

static void write_test(Emitter *emitter, const DfField *field, uint32_t *count) {
  CWriter *const c = emitter->c;
  const char *const name = emitter->names[field->first];
  if (field->kind == DF_TIED_FIELD || field->kind == DF_EQUAL_FIELD ||
      field->first == emitter->label)
    return;
  join_test(emitter, count);
  if (field->kind == DF_LISTED_FIELD) {
    c_text(c, "df_listed_field(%s, %s_mc_words + %u, ", name, emitter->writer->names.prefix,
           field->by_operand + 1);
    c_number(c, NULL, field->bias);
    c_text(c, ", %u", *list_at(emitter, field->by_operand));
  } else {
    c_text(c, "df_number_field(%s, 0x%llxu, 0x%llxu, %u, ", name, (unsigned long long)field->mask,
           (unsigned long long)field->sign, field->scale);
    c_number(c, NULL, field->bias);
  }
  c_text(c, ", &f[%u])", field->first);
  if (field->fixed_mask)
    c_text(c, " && (f[%u] & 0x%llxu) == 0x%llxu", field->first,
           (unsigned long long)field->fixed_mask, (unsigned long long)field->fixed);
}

static void write_word(Emitter *emitter, uint32_t index, uint32_t word) {
  CWriter *const c = emitter->c;
  const DfForm *const form = &emitter->tables->forms.items[index];
  c_text(c, "w[%u] = ", word);
  write_bits(c, emitter->tables->patterns.items[index].bits[word]);
  for (uint32_t i = 0; i < field_count(emitter, form); i++) {
    const DfField *const field = field_at(emitter, form, i);
    const uint32_t *const slices = list_at(emitter, field->slices);
    for (const uint32_t *slice = slices + 1; slice <= slices + *slices; slice++)
      if (df_slice_word(*slice) == word && field->first != emitter->label) {
        c_text(c, " |");
        c_space(c);
        c_text(c, "(f[%u] >> %u & 0x%llxu) << %u", field->first, df_slice_from(*slice),
               (unsigned long long)df_slice_mask(*slice), df_slice_shift(*slice));
      }
  }
  c_line(c, ";");
}

static void write_exclusions(Emitter *emitter, const DfForm *form) {
  CWriter *const c = emitter->c;
  const uint32_t *const list = list_at(emitter, form->exclusions);
  for (uint32_t i = 1; i <= *list; i++) {
    const DfBitPattern *const pattern = &emitter->tables->patterns.items[list[i]];
    c_text(c, "%s(", i > 1 ? " && " : "if (");
    for (uint32_t word = 0; 8 * word < form->size; word++)
      c_text(c, "%s(w[%u] & 0x%llxu) != 0x%llxu", word ? " || " : "", word,
             (unsigned long long)pattern->mask[word], (unsigned long long)pattern->bits[word]);
    c_text(c, ")");
  }
  if (*list)
    c_open(c, ")");
}

// The arguments that the tables take, after the code.
static void write_arguments(Emitter *emitter) {
  c_text(emitter->c, "%s%s, all, %u", emitter->writer->constants.kinds[INSTRUCTION_NAMES].prefix,
         emitter->word, emitter->count);
  if (has_label(emitter))
    c_text(emitter->c, ", %u, %s", emitter->label, emitter->names[emitter->label]);
}

static void write_append(Emitter *emitter, const DfForm *form) {
  c_text(emitter->c, "if (df_append%s(code, w, %u", has_label(emitter) ? "_fixup" : "", form->size);
  if (has_label(emitter)) {
    c_text(emitter->c, ", %u, ", label_field(emitter, form));
    write_arguments(emitter);
  }
  c_line(emitter->c, ")) return true;");
}

// A longer form would not fit where a shorter one does not, so a lack of room ends at the tables.
static void write_form(Emitter *emitter, uint32_t index) {
  CWriter *const c = emitter->c;
  const DfForm *const form = &emitter->tables->forms.items[index];
  const uint32_t *const features = list_at(emitter, form->features);
  uint32_t count = 0;
  c_text(c, "if (");
  for (uint32_t i = 1; i <= *features; i++) {
    join_test(emitter, &count);
    c_text(c, "df_has_feature(&code->mc, %s%s)", emitter->writer->features.prefix,
           c_enum_word(&emitter->writer->features, features[i]));
  }
  for (uint32_t i = 0; i < field_count(emitter, form); i++)
    write_test(emitter, field_at(emitter, form, i), &count);
  c_open(c, "%s)", count ? "" : "true");
  for (uint32_t word = 0; 8 * word < form->size; word++)
    write_word(emitter, index, word);
  write_exclusions(emitter, form);
  write_append(emitter, form);
  if (form->exclusions)
    c_close(c);
  c_close(c);
}

// The whole

static void write_forms(Emitter *emitter) {
  const DfForm *const forms = emitter->tables->forms.items;
  const uint32_t first = emitter->row->first_form;
  uint32_t end = first;
  while (end < first + emitter->row->form_count && can_inline(emitter, &forms[end]))
    end++;
  if (end == first)
    return;
  c_line(emitter->c, "uint64_t f[%u], w[%u];", emitter->count ? emitter->count : 1,
         (forms[end - 1].size + 7U) / 8);
  c_line(emitter->c, "(void)f;");
  for (uint32_t index = first; index < end; index++)
    write_form(emitter, index);
}

static void write_operands(Emitter *emitter) {
  CWriter *const c = emitter->c;
  c_text(c, "const int64_t all[] = {%s", emitter->count ? "" : "0");
  for (uint32_t i = 0; i < emitter->count; i++)
    c_text(c, "%s%s", i ? ", " : "",
           emitter->sources[i] == emitter->label ? "0" : emitter->names[i]);
  c_line(c, "};");
}

// Without a label, only the tables need the operands in memory.
static void write_function(Emitter *emitter) {
  open_function(emitter);
  if (has_label(emitter))
    write_operands(emitter);
  write_forms(emitter);
  if (!has_label(emitter))
    write_operands(emitter);
  c_text(emitter->c, "return %s_encode%s(code, ", emitter->writer->names.prefix,
         has_label(emitter) ? "_label" : "");
  write_arguments(emitter);
  c_line(emitter->c, ");");
  c_close(emitter->c);
}

void write_emitters(const McWriter *writer, CWriter *c) {
  const McTables *const tables = writer->tables;
  Emitter emitter = {writer, tables, c};
  VEC_EACH (instruction, &tables->target->instructions) {
    const uint32_t number = instruction_number(*instruction);
    emitter.word = c_enum_word(&writer->constants.kinds[INSTRUCTION_NAMES], number);
    emitter.encoding = &tables->encodings->all[(*instruction)->index];
    emitter.row = &tables->coded.items[tables->rows.items[number]];
    if (!emitter.word || !emitter.row->form_count)
      continue;
    arena_reset(&emitter.arena);
    name_parameters(&emitter);
    write_function(&emitter);
  }
  arena_free(&emitter.arena);
}
