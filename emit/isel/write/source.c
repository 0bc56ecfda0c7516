// Writes x.c: the tables, the engine, its search, and the functions that x.h declares.
#include "emit/c/c.h"
#include "emit/isel/write/write.h"
#include "support/containers/hash.h"

#include <inttypes.h>

static void write_opening(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  static const char *const host_functions[] = {
      "opcode",  "type",      "operand_count", "operand", "constant", "may_fold", "build",
      "replace", "use_count", "chain",         "depends", "glue",     "memory"};
  if (files->header)
    buffer_format(out,
                  "// An instruction selector, " GENERATED_MARK ". Edit the description instead.\n"
                  "#include \"%s\"\n",
                  files->header);
  buffer_format(out, "\n#define DAGFOLD_TARGET %s_target\n", files->prefix);
  if (files->host_header)
    buffer_format(out, "#include \"%s\"\n", files->host_header);
  for (size_t i = 0; !files->host_header && i < COUNT_OF(host_functions); i++)
    buffer_format(out, "#define host_%s %s_host_%s\n", host_functions[i], files->prefix,
                  host_functions[i]);
  buffer_format(out, "\n#define DF_FIXED_HOOKS %d\n", matcher->set->target->dialect->has_c_code);
  const unsigned needs = matcher->needs;
  buffer_format(out,
                "#define DF_NEEDS_USE_COUNT %d\n#define DF_NEEDS_CHAIN %d\n"
                "#define DF_NEEDS_GLUE %d\n#define DF_NEEDS_MEMORY %d\n"
                "enum { DF_CAPACITY = %u, DF_FEATURE_LIMIT = %u };\ntypedef uint%u_t DfWord;\n\n",
                !!(needs & NEEDS_USE_COUNT), !!(needs & NEEDS_CHAIN), !!(needs & NEEDS_GLUE),
                !!(needs & NEEDS_MEMORY), matcher->capacity,
                matcher->numbering.kinds[DAGFOLD_FEATURES].limit, 8 * matcher_word_size(matcher));
}

static void write_tables(const Matcher *matcher, Buffer *out) {
  NamedTable tables[TABLE_COUNT];
  matcher_tables(matcher, tables);
  for (unsigned i = 0; i < TABLE_COUNT; i++)
    c_table(out, "DfWord", tables[i].name, tables[i].words, 1);
  buffer_text(out, "static const int64_t df_numbers[] = {\n");
  VEC_EACH (number, &matcher->numbers)
    if (*number == INT64_MIN) // whose digits alone do not fit the type
      buffer_text(out, "INT64_MIN,\n");
    else
      buffer_format(out, "%" PRId64 ",\n", *number);
  buffer_text(out, "};\n\n");
}

uint32_t matcher_fingerprint(const Matcher *matcher) {
  NamedTable tables[TABLE_COUNT + 1];
  matcher_tables(matcher, tables);
  tables[TABLE_COUNT].words = &matcher->routes;
  uint32_t hashes[COUNT_OF(tables)];
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    hashes[i] = hash_bytes(tables[i].words->items, tables[i].words->count * sizeof(uint32_t));
  return hash_bytes(hashes, sizeof hashes);
}

static void write_place(Session *session, Location location, Buffer *out) {
  const Position position = sources_position(&session->sources, location);
  const char *const text =
      arena_format(&session->arena, "%.1000s:%u", position.source->path, position.line);
  c_string(out, text, strlen(text));
  buffer_text(out, ",\n");
}

static void write_trace_tables(const Matcher *matcher, Buffer *out) {
  IntMap places = {0};
  WordVec place_of = {0};
  VEC_PUSH(&place_of, 0);
  buffer_text(out, "#ifdef DAGFOLD_TRACE\nstatic const char *const df_places[] = {\n\"\",\n");
  uint32_t count = 0;
  VEC_EACH (pattern, &matcher->set->patterns) {
    const Location location = record_location(pattern->record);
    if (location && !int_map_get(&places, location)) {
      int_map_put(&places, location, ++count);
      write_place(matcher->session, location, out);
    }
    VEC_PUSH(&place_of, int_map_get(&places, location));
  }
  buffer_text(out, "};\n\n");
  c_table(out, "uint32_t", "place_of", &place_of, 1);
  c_table(out, "uint32_t", "routes", &matcher->routes, 1);
  buffer_format(out, "static const char df_fingerprint[] = \"%08x\";\n#endif\n\n",
                matcher_fingerprint(matcher));
  int_map_free(&places);
  VEC_FREE(&place_of);
}

static void write_entry_points(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  const Target *const target = matcher->set->target;
  buffer_format(
      out,
      "static const DfTables *df_tables(const DfMatch *match) {\n"
      "  static const DfTables tables = {\n"
      "      df_roots, df_graph, df_actions, df_requirements, df_match_programs, "
      "df_emit_programs,\n"
      "      df_ops, df_type_lists, df_spaces, df_numbers, df_types, %u, %u, %u, %u, %u};\n"
      "  (void)match;\n  return &tables;\n}\n\n",
      matcher->roots.count, target->types.count, matcher->decision_shift, target->pointer_type,
      usual_pointer_type(target));
  buffer_format(out,
                "DagfoldOutcome %s_select(const DagfoldSelector *selector, DagfoldNode node) {\n"
                "  return df_select(selector, node);\n}\n\n"
                "#ifdef DAGFOLD_TRACE\n"
                "bool %s_write_uses(const uint64_t *uses, const char *path) {\n"
                "  return df_write_uses(uses, path);\n}\n#endif\n\n",
                files->prefix, files->prefix);
}

void write_selector_source(Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  static const char *const engine[] = {"operations.h", "format.h",      "mismatch.h", "state.h",
                                       "checks.h",     "match.h",       "hooks.h",    "effects.h",
                                       "emit.h",       "attempt.h",     "keys.h",     "trace.h",
                                       "select.h",     "interpreter.h", "search.h"};
  write_opening(matcher, files, out);
  write_tables(matcher, out);
  write_descriptions(matcher, files, out);
  write_trace_tables(matcher, out);
  for (size_t i = 0; i < COUNT_OF(engine); i++)
    c_engine_file(out, engine[i]);
  write_search(matcher, out);
  write_entry_points(matcher, files, out);
  write_description_code(matcher, files, out);
}
