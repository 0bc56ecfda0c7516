// Writes x.h, with the shared types, the names and the inline encoders; and x.c, with the rest.
#include "emit/mc/write/writer.h"
#include "emit/target/subtarget.h"
#include "patterns/target/description/schema.h"

#define TITLE                                                                                      \
  "An encoder, a decoder and a printer, " GENERATED_MARK ". Edit the description instead."

typedef struct EntryPoint {
  const char *comment, *type, *name, *parameters, *call;
} EntryPoint;

static const EntryPoint entry_points[] = {
    {"Appends the shortest form that holds the operands: outputs, then inputs.", "bool", "encode",
     "DagfoldCode *code, unsigned instruction, const int64_t *operands, unsigned count",
     "df_encode(&df_mc_tables, code, instruction, operands, count, 0)"},
    {"Likewise, where the operand at `position` is the label plus that number.", "bool",
     "encode_label",
     "DagfoldCode *code, unsigned instruction, const int64_t *operands, unsigned count, unsigned "
     "position, DagfoldLabel label",
     "df_encode_label(&df_mc_tables, code, instruction, operands, count, position, label)"},
    {"Fills in all that refers to labels. Returns false if this or any earlier call has failed.",
     "bool", "resolve", "DagfoldCode *code", "df_resolve(&df_mc_tables, code)"},
    {"The instruction that the bytes start with, or 0. It runs no hook. `length` may be null.",
     "unsigned", "identify",
     "const DagfoldMc *mc, const uint8_t *bytes, size_t size, unsigned *length",
     "df_identify(&df_mc_tables, mc, bytes, size, length)"},
    {"The same, with its operands.", "DagfoldMcStatus", "decode",
     "const DagfoldMc *mc, const uint8_t *bytes, size_t size, DagfoldInst *inst",
     "df_decode(&df_mc_tables, mc, bytes, size, inst)"},
    {"Appends the instruction's assembly string, with its operands filled in.", "DagfoldMcStatus",
     "print", "const DagfoldMc *mc, const DagfoldInst *inst, DagfoldText *text",
     "df_print(&df_mc_tables, mc, inst, text)"},
};

static void write_heading(const McWriter *writer, const EntryPoint *entry, CWriter *c) {
  c_text(c, "%s %s_%s(", entry->type, writer->names.prefix, entry->name);
  for (const char *at = entry->parameters; *at; at += *at == ' ') {
    const size_t length = strcspn(at, ",");
    c_text(c, "%.*s%s", (int)length, at, at[length] ? "," : ")");
    at += length + (at[length] == ',');
    if (*at)
      c_space(c);
  }
}

static const char *mc_prefix(const McWriter *writer) {
  return arena_format(&writer->tables->encodings->arena, "%s_mc", writer->names.prefix);
}

static bool has_subtarget(const McWriter *writer) {
  const Subtarget *const subtarget = mc_subtarget(writer->tables);
  return subtarget->features.count || subtarget->processors.count;
}

static void write_header(const McWriter *writer, CWriter *c) {
  const char *const prefix = writer->names.prefix, *const capitals = writer->names.capital_prefix;
  c_comment(c, TITLE);
  c_line(c, "#ifndef %s_GENERATED_MC_H", capitals);
  c_line(c, "#define %s_GENERATED_MC_H", capitals);
  c_blank_line(c);
  c_copy_runtime(c, "target.h");
  c_copy_runtime(c, "mc.h");
  c_copy_runtime(c, "mc_pack.h");
  write_machine_names(c, &writer->constants, capitals);
  c_enum_write(c, &writer->features);
  c_enum_write(c, &writer->hooks);
  c_verbatim(c, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
  c_line(c, "extern const DagfoldTarget %s_target;", mc_prefix(writer));
  declare_field_tables(c, &writer->constants, mc_prefix(writer), writer->fields);
  c_line(c, "extern const uint32_t %s_mc_words[];", prefix);
  c_blank_line(c);
  for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
    c_comment(c, "%s", entry_points[i].comment);
    write_heading(writer, &entry_points[i], c);
    c_line(c, ";");
  }
  c_comment(c, "The name that a hook has in the description, such as a host may look for.");
  c_line(c, "const char *%s_mc_hook_name(unsigned hook);", prefix);
  if (has_subtarget(writer))
    declare_feature_chooser(c, mc_prefix(writer), writer->tables->target);
  c_verbatim(c, "\n#ifdef __cplusplus\n}\n#endif\n\n#ifndef DAGFOLD_NO_EMITTERS\n\n");
  write_emitters(writer, c);
  c_verbatim(c, "#endif\n#endif\n");
}

static void write_section(CWriter *c, const char *heading) {
  c_blank_line(c);
  c_comment(c, "==== %s ====", heading);
  c_blank_line(c);
}

// The enums that only a selector's host needs stay in the source.
static void write_machine(const McWriter *writer, CWriter *c) {
  for (unsigned kind = 0; kind < SUBREGISTER_NAMES; kind++)
    c_enum_write(c, &writer->constants.kinds[kind]);
  write_descriptions(c, &writer->constants,
                     &(DescriptionOptions){mc_prefix(writer), .fields = writer->fields});
}

static void write_entry_points(const McWriter *writer, CWriter *c) {
  for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
    write_heading(writer, &entry_points[i], c);
    c_open(c, "%s", "");
    c_line(c, "return %s;", entry_points[i].call);
    c_close(c);
  }
  c_open(c, "const char *%s_mc_hook_name(unsigned hook)", writer->names.prefix);
  c_line(c, "return df_hook_name(&df_mc_tables, hook < %s ? hook : 0);", writer->hooks.limit_name);
  c_close(c);
}

// What mc_format.h asks of its includer.
static void write_sizes(const McWriter *writer, CWriter *c) {
  const McTables *const tables = writer->tables;
  const uint32_t longest = tables->encodings->longest;
  const uint32_t any_count = tables->rows.count | tables->patterns.count | tables->moves.count |
                             tables->tree.count | tables->words.words.count;
  c_line(c, "enum { DF_MC_WORDS = %u, DF_MC_LONGEST = %u };", writer->word_count, longest);
  c_line(c, "typedef uint%d_t DfMcIndex;", any_count <= UINT16_MAX ? 16 : 32);
  c_line(c, "typedef uint%d_t DfMcWord;", longest <= sizeof(uint32_t) ? 32 : 64);
}

static void write_source(const McWriter *writer, CWriter *c) {
  static const char *const engine[] = {"mc_decode.h", "mc_encode.h", "mc_labels.h", "mc_print.h"};
  if (writer->names.header) {
    c_comment(c, TITLE);
    c_line(c, "#define DAGFOLD_NO_EMITTERS");
    c_line(c, "#include \"%s\"", writer->names.header);
  }
  write_section(c, "The machine");
  write_machine(writer, c);
  write_section(c, "The engine");
  write_sizes(writer, c);
  c_copy_runtime(c, "mc_format.h");
  for (size_t i = 0; i < COUNT_OF(engine); i++)
    c_copy_runtime(c, engine[i]);
  write_section(c, "The instructions, as tables");
  const bool has_own_hooks = declare_mc_methods(writer, c);
  write_mc_arrays(writer, c, has_own_hooks);
  write_entry_points(writer, c);
  if (has_subtarget(writer)) {
    write_section(c, "Processors and features by name");
    write_condition_chooser(c, mc_prefix(writer), mc_subtarget(writer->tables),
                            writer->features.limit_name);
  }
  write_mc_methods(writer, c);
}

static CEnum start_enum(const McWriter *writer, const char *word, uint32_t limit) {
  CEnum names = {.limit = limit};
  names.prefix = arena_format(&names.arena, "%s_MC_%s_", writer->names.capital_prefix, word);
  names.limit_name = arena_format(&names.arena, "%s_MC_%sS", writer->names.capital_prefix, word);
  return names;
}

static void name_numbers(McWriter *writer) {
  static const char *const roles[] = {[ENCODES_FIELD] = "encodes a field",
                                      [DECODES_FIELD] = "decodes a field",
                                      [PRINTS_OPERAND] = "prints an operand",
                                      [ENCODES_WHOLE] = "finishes an instruction",
                                      [DECODES_WHOLE] = "decodes an instruction"};
  const McTables *const tables = writer->tables;
  const Encodings *const encodings = tables->encodings;
  writer->features = start_enum(writer, "FEATURE", encodings->predicates.count + 1);
  for (uint32_t i = 0; i < encodings->predicates.count; i++)
    c_enum_add(&writer->features,
               record_name(tables->target->records, encodings->predicates.items[i]), false, i + 1,
               NULL);
  writer->hooks = start_enum(writer, "HOOK", tables->hooks.count);
  for (uint32_t i = 1; i < tables->hooks.count; i++) {
    const McHook *const hook = &tables->hooks.items[i];
    c_enum_add(&writer->hooks, hook->method.name, false, i,
               hook->method.code   ? "in the description"
               : hook->is_optional ? "optional"
                                   : roles[hook->role]);
  }
}

static void write_file(const McWriter *writer, Buffer *out,
                       void write(const McWriter *writer, CWriter *c)) {
  CWriter c = {.out = out};
  write(writer, &c);
  c_finish(&c);
}

void write_machine_code(McTables *tables, const FileOptions *files, const Words *fields,
                        Buffer *header, Buffer *source) {
  McWriter writer = {tables, .word_count = (tables->encodings->longest + 7) / 8};
  if (!name_generated_files(tables->target, files, &writer.names) ||
      !find_field_tables(tables->target, fields, &writer.fields))
    return;
  timing_begin(&records_session(tables->target->records)->timing, "C text");
  Numbering numbering;
  numbering_start(&numbering, tables->target);
  numbering_finish(&numbering);
  constants_start(&writer.constants, &numbering, writer.names.capital_prefix);
  name_numbers(&writer);
  write_file(&writer, header, write_header);
  write_file(&writer, source, write_source);
  c_enum_free(&writer.features);
  c_enum_free(&writer.hooks);
  constants_free(&writer.constants);
  numbering_free(&numbering);
}
