// Writes the C of a description on the prelude as functions, with #line pointing at its source.
#include "emit/isel/write/writer.h"

static const char *code_text(const Matcher *matcher, Symbol code) {
  return code ? symbol_text(matcher->set->target->symbols, code) : "";
}

typedef struct CodeWriter {
  const Matcher *matcher;
  const CEnum *hooks, *features;
  CWriter *c;
} CodeWriter;

static void write_hook_body(const CodeWriter *writer, const Hook *hook) {
  const char *const text = code_text(writer->matcher, hook->code);
  if (hook->kind == HOOK_COMPLEX && c_is_identifier(text)) {
    c_line(writer->c, "extern DagfoldHook %s;", text);
    c_line(writer->c, "return %s(call);", text);
  } else {
    c_line(writer->c, "DF_CODE_VARIABLES;");
    write_described_code(writer->c, writer->matcher->set->target, hook->record, hook->code);
  }
}

static void write_hook(const CodeWriter *writer, const Hook *hook, const char *word) {
  CWriter *const c = writer->c;
  const bool is_transform = hook->kind == HOOK_NUMBER || hook->kind == HOOK_OPERAND;
  if (is_transform) {
    c_open(c, "static %s df_transform_%s(const DagfoldCall *call)",
           hook->kind == HOOK_NUMBER ? "int64_t" : "DagfoldOperand", word);
    write_hook_body(writer, hook);
    c_close(c);
  }
  c_open(c, "static bool df_hook_%s(const DagfoldCall *call)", word);
  if (is_transform) {
    c_line(c, "call->results[0]%s = df_transform_%s(call);",
           hook->kind == HOOK_NUMBER ? ".number" : "", word);
    c_line(c, "return true;");
  } else {
    write_hook_body(writer, hook);
  }
  c_close(c);
}

// Null for a hook that the host is to supply.
static void write_hook_table(const SelectorWriter *writer, CWriter *c) {
  const Matcher *const matcher = writer->matcher;
  const CEnum *const hooks = names_of(writer, DAGFOLD_HOOKS);
  WordVec own = {0};
  for (uint32_t number = 1; number < hooks->limit; number++)
    if (writer->target->dialect->has_c_code ||
        !hook_obstacle(matcher, &matcher->hooks.items[number - 1]))
      VEC_PUSH(&own, number);
  VEC_EACH (number, &own)
    c_line(c, "static DagfoldHook df_hook_%s;", c_enum_word(hooks, *number));
  c_open_array(c, 0, "static DagfoldHook *const df_hooks[%s]", hooks->limit_name);
  c_expression(c, NULL, "NULL");
  VEC_EACH (number, &own) {
    c_at(c, hooks, *number);
    c_expression(c, NULL, "df_hook_%s", c_enum_word(hooks, *number));
  }
  c_close(c);
  VEC_FREE(&own);
}

static void write_features(const CodeWriter *writer, const char *prefix) {
  CWriter *const c = writer->c;
  const Numbers *const features = &writer->matcher->numbering.kinds[DAGFOLD_FEATURES];
  c_open(c, "void %s_compute_features(void *host, bool *df_features)", prefix);
  c_line(c, "(void)host;");
  c_line(c, "df_features[0] = false;");
  for (uint32_t number = 1; number < features->limit; number++) {
    const Code *const condition = &features->code.items[number - 1];
    c_text(c, "df_features[");
    c_constant(c, NULL, writer->features, number);
    const Truth truth = (Truth)settled_about(writer->matcher->set->target, condition->record).truth;
    if (truth != TRUTH_OPEN) {
      c_line(c, "] = %s;", truth == TRUTH_ON ? "true" : "false");
      continue;
    }
    c_line(c, "] = (");
    write_described_code(writer->c, writer->matcher->set->target, condition->record,
                         condition->text);
    c_line(c, ") ? true : false;");
  }
  c_close(c);
}

static void write_functions(const SelectorWriter *selector, CWriter *c) {
  const Matcher *const matcher = selector->matcher;
  const CodeWriter writer = {.matcher = matcher,
                             .hooks = names_of(selector, DAGFOLD_HOOKS),
                             .features = names_of(selector, DAGFOLD_FEATURES),
                             .c = c};
  if (matcher->hooks.count)
    c_verbatim(c, "#define DF_CODE_VARIABLES                    \\\n"
                  "  void *const host = call->host;             \\\n"
                  "  void *const N = call->value.node;          \\\n"
                  "  const int64_t Imm = call->immediate;       \\\n"
                  "  DagfoldOperand *const Out = call->results; \\\n"
                  "  (void)host, (void)N, (void)Imm, (void)Out\n\n");
  VEC_EACH (preamble, &selector->target->preambles)
    write_preamble(c, selector->target, preamble->record, preamble->code);
  for (uint32_t number = 1; number <= matcher->hooks.count; number++)
    write_hook(&writer, &matcher->hooks.items[number - 1], c_enum_word(writer.hooks, number));
  write_features(&writer, selector->files.prefix);
}

void write_user_code(const SelectorWriter *writer, CWriter *c) {
  const bool has_code = writer->target->dialect->has_c_code;
  write_hook_table(writer, c);
  c_open(c, "DF_INLINE DagfoldHook *df_hook(const DfMatch *match, unsigned hook)");
  if (has_code) {
    c_line(c, "(void)match;");
    c_line(c, "return df_hooks[hook];");
  } else {
    c_line(c, "DagfoldHook *const *const given = match->selector->hooks;");
    c_line(c, "return given && given[hook] ? given[hook] : df_hooks[hook];");
  }
  c_close(c);
  (has_code ? write_functions : write_understood_code)(writer, c);
}
