// Writes the C of a description on the prelude as functions, with #line pointing at its source.
#include "emit/c/c.h"
#include "emit/isel/write/write.h"

static const char *code_text(const Matcher *matcher, Symbol code) {
  return code ? symbol_text(matcher->set->target->symbols, code) : "";
}

// Values have no locations, so code is found among the sources' literals, by its text.
typedef struct CodeWriter {
  const Matcher *matcher;
  VEC(uint64_t) literals; // each a Symbol paired with a Location; sorted
  Buffer *out;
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

// The blank line ends a comment or a splice that the code leaves open.
static void write_code(const CodeWriter *writer, const Record *def, Symbol code) {
  enum { WIDEST_INDENT = 200 };
  const Matcher *const matcher = writer->matcher;
  Buffer *const out = writer->out;
  Sources *const sources = &matcher->session->sources;
  const char *const text = code_text(matcher, code);
  const Position position = sources_position(sources, locate_code(writer, def, code));
  buffer_format(out, "\n#line %u ", position.line);
  c_string(out, position.source->path, strlen(position.source->path));
  buffer_char(out, '\n');
  buffer_repeat(out, ' ', position.column < WIDEST_INDENT ? position.column - 1 : 0);
  buffer_text(out, text);
  buffer_text(out, "\n\n");
}

static void write_preambles(const CodeWriter *writer) {
  VEC_EACH (preamble, &writer->matcher->set->target->preambles)
    write_code(writer, preamble->record, preamble->code);
}

static void write_hook_body(const CodeWriter *writer, const Hook *hook) {
  Buffer *const out = writer->out;
  const char *const text = code_text(writer->matcher, hook->code);
  if (hook->kind == HOOK_COMPLEX && c_is_identifier(text)) {
    buffer_format(out, "  extern DagfoldHook %s;\n  return %s(call);\n", text, text);
    return;
  }
  buffer_text(out, "  DF_CODE_VARIABLES;");
  write_code(writer, hook->record, hook->code);
}

static void write_hook(const CodeWriter *writer, const Hook *hook, uint32_t number) {
  Buffer *const out = writer->out;
  const bool is_transform = hook->kind == HOOK_NUMBER || hook->kind == HOOK_OPERAND;
  if (is_transform)
    buffer_format(out, "static %s df_transform_%u(const DagfoldCall *call) {\n",
                  hook->kind == HOOK_NUMBER ? "int64_t" : "DagfoldOperand", number);
  else
    buffer_format(out, "static bool df_code_%u(const DagfoldCall *call) {\n", number);
  write_hook_body(writer, hook);
  buffer_text(out, "}\n\n");
  if (is_transform)
    buffer_format(out,
                  "static bool df_code_%u(const DagfoldCall *call) {\n"
                  "  call->results[0]%s = df_transform_%u(call);\n  return true;\n}\n\n",
                  number, hook->kind == HOOK_NUMBER ? ".number" : "", number);
}

static void write_hook_table(const Matcher *matcher, Buffer *out) {
  const uint32_t count = matcher->numbering.hooks.count;
  for (uint32_t number = 1; number <= count; number++)
    buffer_format(out, "static DagfoldHook df_code_%u;\n", number);
  buffer_text(out, "\nstatic DagfoldHook *df_hook(const DfMatch *match, unsigned hook) {\n"
                   "  static DagfoldHook *const hooks[] = {\n      NULL,\n");
  for (uint32_t number = 1; number <= count; number++)
    buffer_format(out, "      df_code_%u,\n", number);
  buffer_text(out, "  };\n  (void)match;\n  return hooks[hook];\n}\n\n");
}

static void write_features(const CodeWriter *writer, const SelectorFiles *files) {
  const Matcher *const matcher = writer->matcher;
  Buffer *const out = writer->out;
  buffer_format(out,
                "void %s_compute_features(void *host, bool *df_features) {\n"
                "  (void)host;\n  df_features[0] = false;\n",
                files->prefix);
  for (uint32_t i = 0; i < matcher->numbering.conditions.count; i++) {
    const Condition *const condition = &matcher->numbering.conditions.items[i];
    buffer_format(out, "  df_features[%u] = (", i + 1);
    write_code(writer, condition->record, condition->code);
    buffer_text(out, "  ) ? true : false;\n");
  }
  buffer_text(out, "}\n");
}

void write_description_code(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  if (!matcher->set->target->dialect->has_c_code) {
    buffer_text(out, "static DagfoldHook *df_hook(const DfMatch *match, unsigned hook) {\n"
                     "  return match->selector->hooks ? match->selector->hooks[hook] : NULL;\n}\n");
    return;
  }
  write_hook_table(matcher, out);
  if (matcher->numbering.hooks.count)
    buffer_text(out, "#define DF_CODE_VARIABLES                    \\\n"
                     "  void *const host = call->host;             \\\n"
                     "  void *const N = call->value.node;          \\\n"
                     "  const int64_t Imm = call->immediate;       \\\n"
                     "  DagfoldOperand *const Out = call->results; \\\n"
                     "  (void)host, (void)N, (void)Imm, (void)Out\n\n");
  CodeWriter writer = {.matcher = matcher, .out = out};
  index_sources(&writer);
  write_preambles(&writer);
  for (uint32_t i = 0; i < matcher->numbering.hooks.count; i++)
    write_hook(&writer, &matcher->numbering.hooks.items[i], i + 1);
  write_features(&writer, files);
  VEC_FREE(&writer.literals);
}
