// Writes x.h: the shared types, a name for every number, and the functions.
#include "emit/isel/write/writer.h"

// Declares them as host.h does, but with the prefix.
static void write_host_functions(const char *prefix, CWriter *c) {
  const char *text = c_runtime_text("host.h");
  for (const char *name = text; (name = strstr(name, "host_")); text = name++)
    c_text(c, "%.*s%s_", (int)(name - text), text, prefix);
  c_line(c, "%s", text);
}

static void write_functions(const SelectorWriter *writer, CWriter *c) {
  const char *const prefix = writer->files.prefix, *const capitals = writer->files.capital_prefix;
  c_line(c, "extern const DagfoldTarget %s_target;", prefix);
  declare_field_tables(c, &writer->constants, prefix, writer->fields);
  c_blank_line(c);
  c_comment(c, "Replaces the node by the instructions of the best pattern that matches it.");
  c_line(c, "DagfoldOutcome %s_select(const DagfoldSelector *selector, DagfoldNode node);", prefix);
  if (writer->target->dialect->has_c_code) {
    c_comment(c, "Sets all %s_FEATURES flags from the conditions of the Predicates.", capitals);
    c_line(c, "void %s_compute_features(void *host, bool *features);", prefix);
  }
  if (writer->subtarget)
    declare_feature_chooser(c, prefix, writer->target);
  c_comment(
      c, "With DAGFOLD_TRACE: appends %s_PATTERNS counts to a file for --unreached and --profile.",
      capitals);
  c_line(c, "bool %s_write_uses(const uint64_t *uses, const char *path);", prefix);
  c_blank_line(c);
  if (!writer->files.host_header)
    write_host_functions(prefix, c);
  const unsigned needs = writer->matcher->needs;
  c_comment(c, "Of the optional host functions, this selector calls%s%s%s%s%s%s%s.",
            needs ? ":" : " none", needs & NEEDS_USE_COUNT ? " use_count" : "",
            needs & NEEDS_CHAIN ? " chain depends" : "", needs & NEEDS_GLUE ? " glue" : "",
            needs & NEEDS_MEMORY ? " memory" : "", needs & NEEDS_LABEL ? " label" : "",
            needs & NEEDS_ADD_NODE ? " add_node" : "");
  c_blank_line(c);
}

void write_header(const SelectorWriter *writer, CWriter *c) {
  const char *const capitals = writer->files.capital_prefix;
  c_comment(c, SELECTOR_TITLE);
  c_line(c, "#ifndef %s_GENERATED_SELECTOR_H", capitals);
  c_line(c, "#define %s_GENERATED_SELECTOR_H", capitals);
  c_blank_line(c);
  c_copy_runtime(c, "target.h");
  c_copy_runtime(c, "selector.h");
  for (unsigned kind = 0; kind < SUBREGISTER_NAMES; kind++)
    if (kind != DAGFOLD_HOOKS || !writer->target->dialect->has_c_code)
      c_enum_write(c, names_of(writer, kind));
  write_machine_names(c, &writer->constants, capitals);
  if (!writer->target->dialect->has_c_code)
    list_hooks_to_supply(writer, c);
  c_line(c, "enum { %s_PATTERNS = %u };", capitals, writer->matcher->set->patterns.count + 1);
  c_verbatim(c, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
  write_functions(writer, c);
  c_verbatim(c, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
