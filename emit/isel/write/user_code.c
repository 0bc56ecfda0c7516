// Writes the C of a description on the prelude as functions, with #line pointing at its source.
#include "emit/isel/write/writer.h"

static const char *code_text(const Matcher *matcher, Symbol code) {
  return code ? symbol_text(matcher->set->target->symbols, code) : "";
}

// Values have no locations, so code is found among the sources' literals, by its text.
typedef struct CodeWriter {
  const Matcher *matcher;
  VEC(uint64_t) literals; // each a Symbol paired with a Location; sorted
  const CEnum *hooks, *features;
  CWriter *c;
} CodeWriter;

// Any opener will do, even in a comment: text that is no literal is unlikely to be a symbol.
static void index_literals(CodeWriter *writer, const Source *source, const char *opener,
                           const char *closer) {
  const char *end = source->text;
  for (const char *start = end; (start = strstr(start, opener));) {
    start += strlen(opener);
    if (end < start && !(end = strstr(start, closer)))
      return;
    const Symbol text =
        symbol_find(writer->matcher->set->target->symbols, start, (size_t)(end - start));
    if (text)
      VEC_PUSH(&writer->literals, key_pair(text, source->start + (Location)(start - source->text)));
  }
}

static int compare_literals(const void *left, const void *right) {
  const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

static void index_sources(CodeWriter *writer) {
  VEC_EACH (source, &writer->matcher->session->sources.opened) {
    index_literals(writer, *source, "[{", "}]");
    index_literals(writer, *source, "\"", "\"");
  }
  if (writer->literals.count)
    qsort(writer->literals.items, writer->literals.count, sizeof(uint64_t), compare_literals);
}

// The first literal of this text from `start` up to `last`, or NO_LOCATION.
static Location find_literal(const CodeWriter *writer, Symbol text, Location start, Location last) {
  uint32_t low = 0;
  for (uint32_t high = writer->literals.count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (writer->literals.items[middle] < key_pair(text, start))
      low = middle + 1;
    else
      high = middle;
  }
  return low < writer->literals.count && writer->literals.items[low] <= key_pair(text, last)
             ? (Location)writer->literals.items[low]
             : NO_LOCATION;
}

// After the def, or else in a class or a `let`. Code that was pasted together is put at the def.
static Location locate_code(const CodeWriter *writer, const Record *def, Symbol code) {
  const Location start = record_location(def);
  const Source *const own = sources_at(&writer->matcher->session->sources, start);
  Location found = find_literal(writer, code, start, own->start + own->length);
  found = found ? found : find_literal(writer, code, own->start, UINT32_MAX);
  found = found ? found : find_literal(writer, code, 0, own->start);
  return found ? found : start;
}

static void write_code(const CodeWriter *writer, const Record *def, Symbol code) {
  const Position position =
      sources_position(&writer->matcher->session->sources, locate_code(writer, def, code));
  c_user_code(writer->c, position.source->path, position.line, position.column,
              code_text(writer->matcher, code));
}

static void write_hook_body(const CodeWriter *writer, const Hook *hook) {
  const char *const text = code_text(writer->matcher, hook->code);
  if (hook->kind == HOOK_COMPLEX && c_is_identifier(text)) {
    c_line(writer->c, "extern DagfoldHook %s;", text);
    c_line(writer->c, "return %s(call);", text);
  } else {
    c_line(writer->c, "DF_CODE_VARIABLES;");
    write_code(writer, hook->record, hook->code);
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

static void write_hook_table(const CEnum *hooks, CWriter *c) {
  for (uint32_t number = 1; number < hooks->limit; number++)
    c_line(c, "static DagfoldHook df_hook_%s;", c_enum_word(hooks, number));
  c_open_array(c, 0, "static DagfoldHook *const df_hooks[]");
  c_expression(c, NULL, "NULL");
  for (uint32_t number = 1; number < hooks->limit; number++) {
    c_at(c, hooks, number);
    c_expression(c, NULL, "df_hook_%s", c_enum_word(hooks, number));
  }
  c_close(c);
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
    c_line(c, "] = (");
    write_code(writer, condition->record, condition->text);
    c_line(c, ") ? true : false;");
  }
  c_close(c);
}

static void write_functions(const SelectorWriter *selector, CWriter *c) {
  const Matcher *const matcher = selector->matcher;
  CodeWriter writer = {.matcher = matcher,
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
  index_sources(&writer);
  VEC_EACH (preamble, &selector->target->preambles)
    write_code(&writer, preamble->record, preamble->code);
  for (uint32_t number = 1; number <= matcher->hooks.count; number++)
    write_hook(&writer, &matcher->hooks.items[number - 1], c_enum_word(writer.hooks, number));
  write_features(&writer, selector->files.prefix);
  VEC_FREE(&writer.literals);
}

void write_user_code(const SelectorWriter *writer, CWriter *c) {
  const bool has_code = writer->target->dialect->has_c_code;
  if (has_code)
    write_hook_table(names_of(writer, DAGFOLD_HOOKS), c);
  c_open(c, "static DagfoldHook *df_hook(const DfMatch *match, unsigned hook)");
  if (has_code) {
    c_line(c, "(void)match;");
    c_line(c, "return df_hooks[hook];");
  } else {
    c_line(c, "return match->selector->hooks ? match->selector->hooks[hook] : NULL;");
  }
  c_close(c);
  if (has_code)
    write_functions(writer, c);
}
