#include "emit/target/subtarget.h"

#include "patterns/subtarget/tables.h"
#include "runtime/engine/code/subtarget.h"

static void write_heading(CWriter *c, const char *prefix) {
  c_text(c, "const char *%s_choose_features(const char *cpu, const char *attributes,", prefix);
  c_space(c);
  c_text(c, "bool *features, bool *is_open)");
}

void declare_feature_chooser(CWriter *c, const char *prefix, const Target *target) {
  c_comment(c,
            "Sets the flags that a processor and a string such as \"+a,-b\" decide, and marks the "
            "others in is_open.");
  c_comment(c, "All but `features` may be null. Returns null, or else the first unknown name.");
  if (target->pruning) {
    c_comment(c, "Two null strings stand for %s.", target->pruning->options);
    c_comment(c, "For strings that contradict those options, it returns the name of a Predicate.");
  }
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

// One of the flags that a chooser sets.
typedef struct Flag {
  uint32_t condition;
  const char *name;
  Truth settled;
  bool is_overridden;
} Flag;

// Flag 0 is always off, and these follow it.
typedef VEC(Flag) Flags;

static void write_settled_flags(CWriter *c, const Flags *flags) {
  static const char *const truths[] = {"DF_OPEN", "DF_ON", "DF_OFF"};
  CTextPool names = {0};
  c_copy_runtime(c, "settled.h");
  c_open_array(c, flags->count, "static const DfSettledFlag df_settled[]");
  c_expression(c, NULL, "{0, DF_OPEN}");
  VEC_EACH (flag, flags) {
    const bool is_checked = flag->settled != TRUTH_OPEN && !flag->is_overridden;
    c_expression(c, NULL, "{%u, %s}", is_checked ? c_text_pool_add(&names, flag->name) : 0,
                 truths[flag->settled]);
  }
  c_close(c);
  c_text_pool_finish(c, &names, "df_settled_names");
}

static void write_whole_choice(CWriter *c, const char *limit) {
  c_line(
      c,
      "const char *const unknown = df_choose_subtarget(&df_subtarget, truths, cpu, attributes);");
  c_open(c, "if (!unknown)");
  c_line(c, "df_set_flags(truths, df_subtarget_flags, %s, features, is_open);", limit);
  c_close(c);
  c_line(c, "return unknown;");
}

static void write_assignment(CWriter *c, const char *variable, const char *text) {
  c_text(c, "%s = ", variable);
  c_string(c, NULL, text);
  c_line(c, ";");
}

static void write_pruned_choice(CWriter *c, const Pruning *pruning, const char *limit) {
  c_open(c, "if (!cpu && !attributes)");
  write_assignment(c, "cpu", pruning->cpu);
  write_assignment(c, "attributes", pruning->attributes);
  c_close(c);
  c_line(c, "const char *refused = df_choose_subtarget(&df_subtarget, truths, cpu, attributes);");
  c_open(c, "if (!refused)");
  c_text(c, "refused = df_contradicted_flag(truths, df_subtarget_flags, df_settled, %s,", limit);
  c_space(c);
  c_line(c, "df_settled_names.whole);");
  c_close(c);
  c_open(c, "if (!refused)");
  c_line(c, "df_set_flags(truths, df_subtarget_flags, %s, features, is_open);", limit);
  c_line(c, "df_set_settled_flags(df_settled, %s, features, is_open);", limit);
  c_close(c);
  c_line(c, "return refused;");
}

static void write_chooser(CWriter *c, const char *prefix, Subtarget *subtarget, const Flags *flags,
                          const char *limit) {
  const SubtargetTables *const tables = subtarget_tables(subtarget);
  const Pruning *const pruning = subtarget->target->pruning;
  WordVec literals = {0};
  VEC_PUSH(&literals, 2 * (subtarget->features.count + DF_TRUE_NODE) + 1);
  VEC_EACH (flag, flags)
    VEC_PUSH(&literals, tables->literals.items[flag->condition]);
  write_tables(c, tables);
  write_words(c, "flags", literals.items, literals.count);
  VEC_FREE(&literals);
  if (pruning)
    write_settled_flags(c, flags);
  write_heading(c, prefix);
  c_open(c, "%s", "");
  c_line(c, "uint8_t truths[%u];", tables->groups.count + DF_FIXED_NODES + tables->gates.count / 2);
  if (pruning)
    write_pruned_choice(c, pruning, limit);
  else
    write_whole_choice(c, limit);
  c_close(c);
}

void write_feature_chooser(CWriter *c, const char *prefix, Subtarget *subtarget,
                           const Numbering *numbering) {
  Flags flags = {0};
  VEC_EACH (code, &numbering->kinds[DAGFOLD_FEATURES].code) {
    const Settled settled = settled_about(subtarget->target, code->record);
    const char *const name = number_name(numbering, DAGFOLD_FEATURES, flags.count + 1);
    VEC_PUSH(&flags, (Flag){target_feature(subtarget->target, code->record)->index, name,
                            (Truth)settled.truth, settled.is_overridden});
  }
  assert(flags.count + 1 == numbering->kinds[DAGFOLD_FEATURES].limit);
  write_chooser(c, prefix, subtarget, &flags, "DF_FEATURE_LIMIT");
  VEC_FREE(&flags);
}

void write_condition_chooser(CWriter *c, const char *prefix, Subtarget *subtarget,
                             const char *limit) {
  Flags flags = {0};
  for (uint32_t i = 0; i < subtarget->condition_count; i++) {
    const Record *const def = subtarget->assembler_predicates[i];
    const Settled settled = settled_about(subtarget->target, def);
    VEC_PUSH(&flags, (Flag){i, record_name(subtarget->target->records, def),
                            (Truth)settled.assembler_truth, settled.is_overridden});
  }
  write_chooser(c, prefix, subtarget, &flags, limit);
  VEC_FREE(&flags);
}
