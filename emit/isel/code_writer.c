// Writes the C of a description on the prelude as functions, with #line pointing at its source.
#include "emit/isel/c_text.h"
#include "emit/isel/selector_writer.h"

static const char *code_text(const Matcher *matcher, Symbol code) {
  return code ? symbol_text(matcher->set->target.symbols, code) : "";
}

static Location find_text(const Source *source, uint32_t offset, const char *text) {
  const char *const found = strstr(source->text + offset, text);
  return found ? source->start + (Location)(found - source->text) : NO_LOCATION;
}

// A value has no location, so look for its text: after the def, or else in a class or a `let`.
static Location locate_code(const Sources *sources, const Record *def, const char *text) {
  const Location start = record_location(def);
  const Source *const own = sources_at(sources, start);
  Location found = find_text(own, start - own->start, text);
  found = found ? found : find_text(own, 0, text);
  for (uint32_t i = sources->opened.count; !found && i--;)
    found = find_text(sources->opened.items[i], 0, text);
  return found ? found : start;
}

// The blank line ends a comment or a splice that the code leaves open.
static void write_code(const Matcher *matcher, const Record *def, Symbol code, Buffer *out) {
  enum { WIDEST_INDENT = 200 };
  Sources *const sources = &matcher->session->sources;
  const char *const text = code_text(matcher, code);
  const Position position = sources_position(sources, locate_code(sources, def, text));
  buffer_format(out, "\n#line %u ", position.line);
  c_string(out, position.source->path, strlen(position.source->path));
  buffer_char(out, '\n');
  buffer_repeat(out, ' ', position.column < WIDEST_INDENT ? position.column - 1 : 0);
  buffer_text(out, text);
  buffer_text(out, "\n\n");
}

static void write_preambles(const Matcher *matcher, Buffer *out) {
  const Target *const target = &matcher->set->target;
  const Record *const class = records_class(target->records, "SelectorPreamble");
  const RecordList defs = records_derived(target->records, class, &matcher->session->arena);
  VEC_EACH (def, &defs)
    write_code(matcher, *def, string_field(target, *def, "Code"), out);
}

static void write_hook_body(const Matcher *matcher, const Hook *hook, Buffer *out) {
  const char *const text = code_text(matcher, hook->code);
  if (hook->kind == HOOK_COMPLEX && c_is_identifier(text)) {
    buffer_format(out, "  extern DagfoldHook %s;\n  return %s(call);\n", text, text);
    return;
  }
  buffer_text(out, "  DF_CODE_VARIABLES;");
  write_code(matcher, hook->record, hook->code, out);
}

static void write_hook(const Matcher *matcher, const Hook *hook, uint32_t number, Buffer *out) {
  const bool is_transform = hook->kind == HOOK_NUMBER || hook->kind == HOOK_OPERAND;
  if (is_transform)
    buffer_format(out, "static %s df_transform_%u(const DagfoldCall *call) {\n",
                  hook->kind == HOOK_NUMBER ? "int64_t" : "DagfoldOperand", number);
  else
    buffer_format(out, "static bool df_code_%u(const DagfoldCall *call) {\n", number);
  write_hook_body(matcher, hook, out);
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

static void write_features(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  buffer_format(out,
                "void %s_compute_features(void *host, bool *df_features) {\n"
                "  (void)host;\n  df_features[0] = false;\n",
                files->prefix);
  for (uint32_t i = 0; i < matcher->numbering.conditions.count; i++) {
    const Condition *const condition = &matcher->numbering.conditions.items[i];
    buffer_format(out, "  df_features[%u] = (", i + 1);
    write_code(matcher, condition->record, condition->code, out);
    buffer_text(out, "  ) ? true : false;\n");
  }
  buffer_text(out, "}\n");
}

void write_description_code(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  if (!matcher->set->target.is_on_prelude) {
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
  write_preambles(matcher, out);
  for (uint32_t i = 0; i < matcher->numbering.hooks.count; i++)
    write_hook(matcher, &matcher->numbering.hooks.items[i], i + 1, out);
  write_features(matcher, files, out);
}
