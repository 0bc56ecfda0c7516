// Writes the matcher's tables, which runtime/engine/format.h describes.
#include "emit/isel/profile/keys.h"
#include "emit/isel/write/writer.h"

// Writes the entries of a table from `at` on that belong together, and returns where they end.
typedef uint32_t EntryWriter(const SelectorWriter *writer, CWriter *c, const uint32_t *words,
                             uint32_t at);

static CTable word_table(const SelectorWriter *writer, const char *name) {
  return (CTable){"DfWord", writer->word_size == 2 ? "2" : "4", name};
}

// The first word is a 0, so that no entry has that offset. All other zeros between entries are left
// to the compiler.
static void write_table(const SelectorWriter *writer, CWriter *c, const char *name,
                        const WordVec *words, EntryWriter *write_entry) {
  enum { WORDS_PER_LINE = 4 };
  CTable table = word_table(writer, name);
  table.count = words->count;
  c_open_table(c, words->count / WORDS_PER_LINE, table);
  if (c->is_packed)
    c_numbers(c, words);
  else
    c_number(c, NULL, 0);
  for (uint32_t at = 1; !c->is_packed && at < words->count;)
    at = write_entry(writer, c, words->items, at);
  c_close(c);
}

static uint32_t write_root(const SelectorWriter *writer, CWriter *c, const uint32_t *words,
                           uint32_t opcode) {
  if (words[opcode]) {
    c_at(c, goal_names(writer, opcode), opcode);
    c_number(c, NULL, words[opcode]);
  }
  return opcode + 1;
}

static void write_head(CWriter *c, const uint32_t *clause) {
  c_element(c, NULL);
  c_open_call(c, df_is_switch(*clause) ? "DF_SWITCH" : "DF_ROWS_OF");
  if (df_is_switch(*clause))
    write_test_kind(c, clause_test(clause));
  c_number(c, df_is_switch(*clause) ? "slots" : NULL, df_clause_count(*clause));
  if (!df_is_switch(*clause))
    c_number(c, "shared", *clause >> DF_SHARED_SHIFT & ((1 << DF_ROW_SIZE) - 1));
  c_close(c);
  if (*clause & DF_LAST_CLAUSE)
    c_text(c, " | DF_LAST_CLAUSE");
  c_close(c);
}

static void write_slots(const SelectorWriter *writer, CWriter *c, const uint32_t *clause) {
  write_test_path(c, clause_test(clause));
  c_number(c, "multiplier", clause[2]);
  for (uint32_t i = 0; i < df_clause_count(*clause); i++) {
    const uint32_t *const slot = clause_slot(clause, i);
    c_continue(c);
    if (slot[1])
      write_key(writer, c, clause_test(clause), slot[0]);
    else
      c_number(c, NULL, slot[0]);
    c_number(c, slot[1] ? "decision" : NULL, slot[1]);
  }
}

static void write_columns(const SelectorWriter *writer, CWriter *c, const uint32_t *clause) {
  const uint32_t matches = df_cell(*clause, 0, DF_ROW_MATCH);
  const uint32_t instructions = df_cell(*clause, 0, DF_ROW_INSTRUCTION);
  for (uint32_t at = 1; at < df_clause_size(*clause); at++)
    if (at < instructions)
      c_number(c, at == 1 ? "action" : at == matches ? "match" : NULL, clause[at]);
    else
      write_instruction(writer, c, clause[at]);
}

static uint32_t write_clause(const SelectorWriter *writer, CWriter *c, const uint32_t *words,
                             uint32_t at) {
  const uint32_t *const clause = words + at;
  if (!*clause) // padding
    return at + 1;
  if (!df_is_switch(*clause))
    comment_on_entry(writer, c, LABEL_CLAUSE, at);
  c_at(c, NULL, at);
  write_head(c, clause);
  (df_is_switch(*clause) ? write_slots : write_columns)(writer, c, clause);
  return at + df_clause_size(*clause);
}

static uint32_t write_action(const SelectorWriter *writer, CWriter *c, const uint32_t *words,
                             uint32_t at) {
  (void)writer;
  if (at < DF_ACTION_SIZE)
    return DF_ACTION_SIZE;
  c_at(c, NULL, at);
  c_number(c, "requirement", words[at + DF_ACTION_REQUIREMENT]);
  c_number(c, "emit", words[at + DF_ACTION_EMIT]);
  c_number(c, "types", words[at + DF_ACTION_TYPES]);
  c_note(c, "action %u", at / DF_ACTION_SIZE);
  return at + DF_ACTION_SIZE;
}

static uint32_t write_program_words(CWriter *c, const uint32_t *words, uint32_t at) {
  do
    c_expression(c, NULL, words[at] & DF_LAST_OP ? "DF_LAST(%u)" : "DF_OP(%u)", words[at] >> 1);
  while (!(words[at++] & DF_LAST_OP));
  return at;
}

static uint32_t write_program(const SelectorWriter *writer, CWriter *c, const uint32_t *words,
                              uint32_t at) {
  const bool is_match = words == writer->matcher->programs.match_programs.words.items;
  comment_on_entry(writer, c, is_match ? LABEL_MATCH : LABEL_EMIT, at);
  c_at(c, NULL, at);
  return write_program_words(c, words, at);
}

static uint32_t write_op(const SelectorWriter *writer, CWriter *c, const uint32_t *words,
                         uint32_t at) {
  const uint32_t *const op = words + at;
  c_at(c, NULL, at);
  c_expression(c, NULL, "%s", op_info(*op).name);
  if (*op == DF_WITH_HOOK)
    c_constant(c, NULL, names_of(writer, DAGFOLD_HOOKS), op[1]);
  if (group_program(op))
    return write_program_words(c, words, (uint32_t)(group_program(op) - words));
  write_arguments(writer, c, op);
  return at + 1 + op_info(*op).argument_count;
}

static TypeId used_pointer_type(const Matcher *matcher) {
  VEC_EACH (type, &matcher->type_lists.words)
    if (*type == matcher->set->target->pointer_type)
      return (TypeId)*type;
  return NO_TYPE;
}

static void write_accessor(const SelectorWriter *writer, CWriter *c) {
  const CEnum *const types = names_of(writer, DAGFOLD_TYPES);
  NamedTable tables[TABLE_COUNT];
  matcher_tables(writer->matcher, tables);
  c_open(c, "DF_INLINE const DfTables *df_tables(const DfMatch *match)");
  c_open_struct(c, "static const DfTables tables");
  for (unsigned i = 0; i < TABLE_COUNT; i++)
    c_expression(c, tables[i].name, "df_%s", tables[i].name);
  c_expression(c, "numbers", "df_numbers");
  c_expression(c, "types", "df_types");
  c_expression(c, "opcode_limit", "%s", names_of(writer, DAGFOLD_OPCODES)->limit_name);
  c_expression(c, "goal_limit", "%s", writer->nonterminals.limit_name);
  c_expression(c, "type_limit", "%s", types->limit_name);
  c_number(c, "decision_shift", writer->matcher->decision_shift);
  c_constant(c, "any_pointer", types, used_pointer_type(writer->matcher));
  c_constant(c, "usual_pointer", types, usual_pointer_type(writer->target));
  c_close(c);
  c_line(c, "(void)match;");
  c_line(c, "return &tables;");
  c_close(c);
}

void write_tables(const SelectorWriter *writer, CWriter *c) {
  const Matcher *const matcher = writer->matcher;
  const Programs *const programs = &matcher->programs;
  c_comment(c, "By opcode or nonterminal: its decision node.");
  write_table(writer, c, "df_roots", &matcher->roots, write_root);
  c_comment(c, "The clauses of the decision nodes. A node starts at its number << %u.",
            matcher->decision_shift);
  write_table(writer, c, "df_graph", &matcher->graph, write_clause);
  c_comment(c, "What a row needs and builds: offsets into df_requirements, df_emit_programs and "
               "df_type_lists.");
  write_table(writer, c, "df_actions", &matcher->actions.words, write_action);
  c_comment(c,
            "Lists of features, each ended by 0: those that must hold, then sets that must not.");
  c_word_pool(c, word_table(writer, "df_requirements"), &matcher->requirements,
              names_of(writer, DAGFOLD_FEATURES));
  c_comment(c, "Programs, as offsets into df_ops.");
  write_table(writer, c, "df_match_programs", &programs->match_programs.words, write_program);
  write_table(writer, c, "df_emit_programs", &programs->emit_programs.words, write_program);
  write_table(writer, c, "df_ops", &programs->ops.words, write_op);
  c_comment(c, "An operation's `type` is an index, from 1, into its pattern's list here.");
  c_word_pool(c, word_table(writer, "df_type_lists"), &matcher->type_lists,
              names_of(writer, DAGFOLD_TYPES));
  c_comment(c, "Lists of address spaces, as indexes into df_numbers.");
  c_word_pool(c, word_table(writer, "df_spaces"), &matcher->spaces, NULL);
  c_comment(c, "An operation's `number` is an index here.");
  c_open_array(c, matcher->numbers.count, "static const int64_t df_numbers[]");
  VEC_EACH (number, &matcher->numbers)
    c_number(c, NULL, *number);
  c_close(c);
  write_accessor(writer, c);
}

static void write_numbers(CWriter *c, const char *name, const WordVec *words) {
  c_open_array(c, words->count, "static const uint32_t %s[]", name);
  c_numbers(c, words);
  c_close(c);
}

// Returns, by the number of each pattern, the index of its place.
static WordVec write_places(const Matcher *matcher, CWriter *c) {
  IntMap indexes = {0};
  WordVec place_of = {0};
  Buffer place = {0};
  VEC_PUSH(&place_of, 0);
  c_open_array(c, 0, "static const char *const df_places[]");
  c_string(c, NULL, "");
  uint32_t count = 0;
  VEC_EACH (pattern, &matcher->set->patterns) {
    const Location location = record_location(pattern->record);
    if (location && !int_map_get(&indexes, location)) {
      int_map_put(&indexes, location, ++count);
      place.length = 0;
      location_print(&matcher->session->sources, location, WHOLE_PATH, &place);
      c_string(c, NULL, buffer_string(&place));
    }
    VEC_PUSH(&place_of, int_map_get(&indexes, location));
  }
  c_close(c);
  buffer_free(&place);
  int_map_free(&indexes);
  return place_of;
}

void write_trace_tables(const SelectorWriter *writer, CWriter *c) {
  c_line(c, "#ifdef DAGFOLD_TRACE");
  WordVec place_of = write_places(writer->matcher, c);
  c_comment(c, "By pattern: its index in df_places.");
  write_numbers(c, "df_place_of", &place_of);
  WordVec keys = pattern_keys(writer->matcher->set);
  VEC_PUSH(&keys, 0); // C has no empty arrays
  c_comment(c, "By rank: what stands for the pattern in a profile.");
  write_numbers(c, "df_pattern_keys", &keys);
  VEC_FREE(&keys);
  c_comment(c,
            "The decision graph without sharing, which leads to each row's pattern. See df_trace.");
  write_numbers(c, "df_routes", &writer->matcher->routes);
  c_open_array(c, 0, "static const char *const df_nonterminals[]");
  VEC_EACH (each, &writer->matcher->set->vocabulary->nonterminals)
    c_string(c, NULL, (*each)->complex->name);
  c_string(c, NULL, "");
  c_close(c);
  const PatternSet *const set = writer->matcher->set;
  c_line(c, "enum { DF_FIRST_EXPANSION = %u };", set->patterns.count - set->expansion_count + 1);
  c_line(c, "static const char df_fingerprint[] = \"%08x\";", matcher_fingerprint(writer->matcher));
  c_verbatim(c, "#endif\n\n");
  VEC_FREE(&place_of);
}
