// Writes x.h: the shared types, a name for every number, and the functions.
#include "emit/c/c.h"
#include "emit/isel/write/write.h"

// One enum under construction.
typedef struct Enum {
  Buffer *out;
  const Target *target;
  const char *start; // of each name
  Symbols made;      // the names that are not simply a def's
  Symbols stems;     // those names before their suffixes
  WordVec suffixes;  // by stem - 1: the last that was tried, so that none is tried again
} Enum;

static Enum open_enum(const Matcher *matcher, const SelectorFiles *files, const char *kind,
                      Buffer *out) {
  buffer_text(out, "enum {\n");
  const char *const start =
      arena_format(&matcher->session->arena, "  %s_%s_", files->capital_prefix, kind);
  return (Enum){.out = out, .target = matcher->set->target, .start = start};
}

static void write_made_name(Enum *list, const char *text) {
  Buffer word = {0};
  c_word(&word, text);
  const size_t length = word.length;
  const Symbol stem = symbol_intern(&list->stems, buffer_string(&word), length);
  if (stem > list->suffixes.count)
    VEC_PUSH(&list->suffixes, 1);
  while (records_def(list->target->records, buffer_string(&word)) ||
         symbol_find(&list->made, word.data, word.length)) {
    word.length = length;
    buffer_format(&word, "_%u", ++list->suffixes.items[stem - 1]);
  }
  symbol_intern(&list->made, word.data, word.length);
  buffer_write(list->out, word.data, word.length);
  buffer_free(&word);
}

static void write_member(Enum *list, NumberName name, Symbol comment) {
  buffer_text(list->out, list->start);
  if (name.is_def && c_is_word(name.text))
    buffer_text(list->out, name.text);
  else
    write_made_name(list, name.text);
  buffer_text(list->out, " = ");
  buffer_int(list->out, name.number);
  buffer_text(list->out, comment ? ", " : ",");
  if (comment)
    c_comment(list->out, symbol_text(list->target->symbols, comment));
  buffer_char(list->out, '\n');
}

static void close_enum(Enum *list, const char *plural, uint32_t limit) {
  buffer_write(list->out, list->start, strlen(list->start) - 1);
  buffer_format(list->out, "%s = %u\n};\n\n", plural, limit);
  symbols_free(&list->made);
  symbols_free(&list->stems);
  VEC_FREE(&list->suffixes);
}

static void write_numbers(const Matcher *matcher, const SelectorFiles *files, unsigned kind,
                          Buffer *out) {
  static const char *const words[NUMBERED_KINDS] = {
      [DAGFOLD_OPCODES] = "OP",       [DAGFOLD_TYPES] = "TYPE",
      [DAGFOLD_CONDITIONS] = "COND",  [DAGFOLD_INTRINSICS] = "INTRINSIC",
      [DAGFOLD_FEATURES] = "FEATURE", [DAGFOLD_HOOKS] = "HOOK",
      [SUBREGISTER_NAMES] = "SUBREG",
  };
  const Numbering *const numbering = &matcher->numbering;
  Enum list = open_enum(matcher, files, words[kind], out);
  VEC_EACH (name, &numbering->kinds[kind].names) {
    Symbol code = NO_SYMBOL;
    if (kind == DAGFOLD_FEATURES)
      code = numbering->conditions.items[name->number - 1].code;
    else if (kind == DAGFOLD_HOOKS)
      code = numbering->hooks.items[name->number - 1].code;
    if (!name->is_hidden)
      write_member(&list, *name, code);
  }
  close_enum(&list, "S", numbering->kinds[kind].limit);
}

static void write_def(Enum *list, const Record *record, const char *name, uint32_t number) {
  const bool is_own = strcmp(name, record_name(list->target->records, record)) == 0;
  if (!is_own || !record_is_anonymous(record))
    write_member(list, (NumberName){name, number, is_own, false}, NO_SYMBOL);
}

static void write_machine_numbers(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  const Target *const target = matcher->set->target;
  Enum list = open_enum(matcher, files, "INSN", out);
  VEC_EACH (each, &target->instructions)
    write_def(&list, (*each)->record, (*each)->name, instruction_number(*each));
  close_enum(&list, "S", target->instructions.count + DAGFOLD_COPY + 1);
  list = open_enum(matcher, files, "REG", out);
  VEC_EACH (each, &target->registers)
    write_def(&list, (*each)->record, (*each)->name, register_number(*each));
  close_enum(&list, "S", target->registers.count + 1);
  list = open_enum(matcher, files, "CLASS", out);
  VEC_EACH (each, &target->register_classes)
    write_def(&list, (*each)->record, (*each)->name, class_number(*each));
  close_enum(&list, "ES", target->register_classes.count + 1);
  buffer_format(out, "enum { %s_PATTERNS = %u };\n\n", files->capital_prefix,
                matcher->set->patterns.count + 1);
}

static void write_host_functions(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  const char *text = engine_file_text("host.h");
  for (const char *name; !files->host_header && (name = strstr(text, " host_")); text = name + 1) {
    buffer_write(out, text, (size_t)(name + 1 - text));
    buffer_format(out, "%s_", files->prefix);
  }
  buffer_text(out, files->host_header ? "" : text);
  const unsigned needs = matcher->needs;
  buffer_format(out, "\n// Of the optional host functions, this selector calls%s%s%s%s%s.\n\n",
                needs ? ":" : " none", needs & NEEDS_USE_COUNT ? " use_count" : "",
                needs & NEEDS_CHAIN ? " chain depends" : "", needs & NEEDS_GLUE ? " glue" : "",
                needs & NEEDS_MEMORY ? " memory" : "");
}

static void write_functions(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  const char *const prefix = files->prefix;
  buffer_format(out,
                "extern const DagfoldTarget %s_target;\n\n"
                "// Replaces the node by the instructions of the best pattern that matches it.\n"
                "DagfoldOutcome %s_select(const DagfoldSelector *selector, DagfoldNode node);\n",
                prefix, prefix);
  if (matcher->set->target->dialect->has_c_code)
    buffer_format(out,
                  "// Sets all %s_FEATURES flags from the conditions of the Predicates.\n"
                  "void %s_compute_features(void *host, bool *features);\n",
                  files->capital_prefix, prefix);
  buffer_format(out,
                "// With DAGFOLD_TRACE: appends %s_PATTERNS counts to a file for --unreached.\n"
                "bool %s_write_uses(const uint64_t *uses, const char *path);\n\n",
                files->capital_prefix, prefix);
  write_host_functions(matcher, files, out);
}

void write_selector_header(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  buffer_format(out,
                "// An instruction selector, " GENERATED_MARK ". Edit the description instead.\n"
                "#ifndef %s_GENERATED_SELECTOR_H\n#define %s_GENERATED_SELECTOR_H\n\n",
                files->capital_prefix, files->capital_prefix);
  c_engine_file(out, "target.h");
  c_engine_file(out, "selector.h");
  for (unsigned kind = 0; kind < NUMBERED_KINDS; kind++)
    if (kind != DAGFOLD_HOOKS || !matcher->set->target->dialect->has_c_code)
      write_numbers(matcher, files, kind, out);
  write_machine_numbers(matcher, files, out);
  buffer_text(out, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
  write_functions(matcher, files, out);
  buffer_text(out, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
