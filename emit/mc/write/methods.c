// Writes the methods that a description on the prelude gives as C, each as a hook.
#include "emit/mc/write/writer.h"
#include "patterns/target/description/schema.h"

bool declare_mc_methods(const McWriter *writer, CWriter *c) {
  const McTables *const tables = writer->tables;
  uint32_t count = 0;
  for (uint32_t i = 1; i < tables->hooks.count; i++)
    if (tables->hooks.items[i].method.code && ++count)
      c_line(c, "static DagfoldMcHook df_hook_%s;", c_enum_word(&writer->hooks, i));
  if (!count)
    return false;
  c_open_array(c, 0, "static DagfoldMcHook *const df_own_hooks[%s]", writer->hooks.limit_name);
  for (uint32_t i = 1; i < tables->hooks.count; i++)
    if (tables->hooks.items[i].method.code) {
      c_at(c, &writer->hooks, i);
      c_expression(c, NULL, "df_hook_%s", c_enum_word(&writer->hooks, i));
    }
  c_close(c);
  return true;
}

static void write_method(const McWriter *writer, const McHook *hook, const char *word, CWriter *c) {
  static const struct {
    const char *type, *result;
  } forms[] = {[ENCODES_FIELD] = {"int64_t", "call->field = (uint64_t)"},
               [DECODES_FIELD] = {"int64_t", "call->operands[call->first] = "},
               [PRINTS_OPERAND] = {"void", ""},
               [ENCODES_WHOLE] = {"int64_t", "call->field = (uint64_t)"},
               [DECODES_WHOLE] = {"void", ""}};
  const bool decodes = hook->role == DECODES_FIELD || hook->role == DECODES_WHOLE;
  c_open(c, "static %s df_method_%s(DagfoldMcCall *call)", forms[hook->role].type, word);
  c_line(c, "int64_t *const Operands = call->operands + call->first;");
  c_line(c, "const int64_t Field = df_as_number(call->field), Imm = %s;",
         decodes ? "0" : "call->count ? Operands[0] : 0");
  c_line(c, "(void)Operands, (void)Field, (void)Imm;");
  write_described_code(c, writer->tables->target, hook->method.owner, hook->method.code);
  c_close(c);
  c_open(c, "static bool df_hook_%s(DagfoldMcCall *call)", word);
  c_line(c, "%sdf_method_%s(call);", forms[hook->role].result, word);
  c_line(c, "return !call->is_refused;");
  c_close(c);
}

void write_mc_methods(const McWriter *writer, CWriter *c) {
  const McTables *const tables = writer->tables;
  const Records *const records = tables->target->records;
  const Record *const class = records_class(records, "DagfoldEncodings")
                                  ? records_class(records, "EncodingPreamble")
                                  : NULL;
  const RecordList preambles = records_derived(records, class, &tables->encodings->arena);
  VEC_EACH (def, &preambles)
    write_preamble(c, tables->target, *def, field_string(tables->target->schema, *def, FIELD_Code));
  for (uint32_t i = 1; i < tables->hooks.count; i++)
    if (tables->hooks.items[i].method.code)
      write_method(writer, &tables->hooks.items[i], c_enum_word(&writer->hooks, i), c);
}
