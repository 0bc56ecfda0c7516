#include "emit/target/subtarget.h"

#include "patterns/subtarget/tables.h"
#include "runtime/engine/code/subtarget.h"

static void write_heading(CWriter *c, const char *prefix) {
  c_text(c, "const char *%s_choose_features(const char *cpu, const char *attributes,", prefix);
  c_space(c);
  c_text(c, "bool *features, bool *is_open)");
}

void declare_feature_chooser(CWriter *c, const char *prefix) {
  c_comment(c,
            "Sets the flags that a processor and a string such as \"+a,-b\" decide, and marks the "
            "others in is_open.");
  c_comment(c, "All but `features` may be null. Returns null, or else the first unknown name.");
  write_heading(c, prefix);
  c_line(c, ";");
}

// An array may not be empty.
static void write_words(CWriter *c, const char *name, uint32_t *words, uint32_t count) {
  c_open_array(c, count, "static const DF_SUBTARGET_WORD df_subtarget_%s[]", name);
  if (count)
    c_numbers(c, &(WordVec){words, count});
  else
    c_number(c, NULL, 0);
  c_close(c);
}

static void write_tables(CWriter *c, const SubtargetTables *tables) {
  CTextPool text = {0};
  WordVec names = {0};
  VEC_EACH (offset, &tables->names)
    VEC_PUSH(&names, c_text_pool_add(&text, tables->text.data + *offset));
  const size_t literal_limit =
      2 * ((size_t)tables->groups.count + DF_FIXED_NODES) + tables->gates.count;
  const bool is_narrow = (text.bytes.length | tables->lists.count | literal_limit) <= UINT16_MAX;
  c_line(c, "#define DF_SUBTARGET_WORD uint%d_t", is_narrow ? 16 : 32);
  c_copy_runtime(c, "subtarget.h");
  c_text_pool_finish(c, &text, "df_subtarget_text");
  write_words(c, "names", names.items, names.count);
  write_words(c, "implied", tables->implied.items, tables->implied.count);
  write_words(c, "lists", tables->lists.items, tables->lists.count);
  write_words(c, "groups", tables->groups.items, tables->groups.count);
  write_words(c, "gates", tables->gates.items, tables->gates.count);
  VEC_FREE(&names);
  c_open_struct(c, "static const DfSubtarget df_subtarget");
  c_expression(c, "text", "df_subtarget_text.whole");
  static const char *const arrays[] = {"names", "implied", "lists", "groups", "gates"};
  for (size_t i = 0; i < COUNT_OF(arrays); i++)
    c_expression(c, arrays[i], "df_subtarget_%s", arrays[i]);
  c_number(c, "feature_count", tables->groups.count);
  c_number(c, "entry_count", tables->names.count);
  c_number(c, "gate_count", tables->gates.count / 2);
  c_close(c);
}

// Flag 0 is always off, and the others stand for these conditions.
static void write_chooser(CWriter *c, const char *prefix, Subtarget *subtarget,
                          const WordVec *conditions, const char *limit) {
  const SubtargetTables *const tables = subtarget_tables(subtarget);
  WordVec literals = {0};
  VEC_PUSH(&literals, 2 * (subtarget->features.count + DF_TRUE_NODE) + 1);
  VEC_EACH (index, conditions)
    VEC_PUSH(&literals, tables->literals.items[*index]);
  write_tables(c, tables);
  write_words(c, "flags", literals.items, literals.count);
  VEC_FREE(&literals);
  write_heading(c, prefix);
  c_open(c, "%s", "");
  c_line(c, "uint8_t truths[%u];", tables->groups.count + DF_FIXED_NODES + tables->gates.count / 2);
  c_line(
      c,
      "const char *const unknown = df_choose_subtarget(&df_subtarget, truths, cpu, attributes);");
  c_open(c, "if (!unknown)");
  c_line(c, "df_set_flags(truths, df_subtarget_flags, %s, features, is_open);", limit);
  c_close(c);
  c_line(c, "return unknown;");
  c_close(c);
}

void write_feature_chooser(CWriter *c, const char *prefix, Subtarget *subtarget,
                           const Numbering *numbering) {
  WordVec conditions = {0};
  VEC_EACH (code, &numbering->kinds[DAGFOLD_FEATURES].code)
    VEC_PUSH(&conditions, target_feature(subtarget->target, code->record)->index);
  assert(conditions.count + 1 == numbering->kinds[DAGFOLD_FEATURES].limit);
  write_chooser(c, prefix, subtarget, &conditions, "DF_FEATURE_LIMIT");
  VEC_FREE(&conditions);
}

void write_condition_chooser(CWriter *c, const char *prefix, Subtarget *subtarget,
                             const char *limit) {
  WordVec conditions = {0};
  while (conditions.count < subtarget->condition_count) {
    const uint32_t index = conditions.count;
    VEC_PUSH(&conditions, index);
  }
  write_chooser(c, prefix, subtarget, &conditions, limit);
  VEC_FREE(&conditions);
}
