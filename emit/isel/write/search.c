// Writes df_search, with the decision nodes that the plan picks as nested switches. Whatever else
// they lead to is run from the tables.
#include "emit/isel/write/variants.h"
#include "emit/isel/write/writer.h"

enum { MOST_LABELS = 10 };

typedef struct SearchWriter {
  const SelectorWriter *selector;
  Matcher *matcher;
  const Specialisation *plan;
  CWriter *c;
  WordVec tests;     // all that have been written
  WordVec loaded;    // the tests whose keys are in variables at this point,
  WordVec switches;  // and those whose cases enclose it
  bool has_variants; // whether the row at hand stands for several, by the variable `variant`
  MatchConstraints guards;
  Buffer scratch;
} SearchWriter;

static bool contains(const WordVec *tests, Test test) {
  VEC_EACH (each, tests)
    if (*each == test)
      return true;
  return false;
}

// Such as type_of_root, or opcode_of_1_0 for operand 0 of operand 1. It lasts until the next call.
static const char *key_name(SearchWriter *writer, Test test) {
  Buffer *const name = &writer->scratch;
  name->length = 0;
  buffer_format(name, "%s_of%s", test_noun(test), test_path(test) ? "" : "_root");
  for (Path path = test_path(test); path; path >>= 4)
    if ((path & 15) < DF_OTHER_SIDE)
      buffer_format(name, "_%u", (path & 15) - 1);
    else
      buffer_text(name, (path & 15) == DF_OTHER_SIDE ? "_variable" : "_constant");
  return buffer_string(name);
}

// The nodes do not change during a search, so a key holds for all of it.
static void load_key(SearchWriter *writer, Test test) {
  CWriter *const c = writer->c;
  if (contains(&writer->loaded, test))
    return;
  VEC_PUSH(&writer->loaded, test);
  if (!contains(&writer->tests, test))
    VEC_PUSH(&writer->tests, test);
  const char *const name = key_name(writer, test);
  c_line(c, "const unsigned %s = df_key_%s(match);", name, name);
}

// The compiler reduces df_key once for each test, and not at each switch.
static void write_key_function(SearchWriter *writer, Test test) {
  CWriter *const c = writer->c;
  c_open(c, "DAGFOLD_INLINE unsigned df_key_%s(const DfMatch *match)", key_name(writer, test));
  c_open_call(c, "return df_key");
  c_expression(c, NULL, "match");
  write_test_kind(c, test);
  write_test_path(c, test);
  c_close(c);
  c_line(c, ";");
  c_close(c);
}

// The opcodes that the pattern asks of the root's operands. The tables have no room for a switch on
// each, but here it takes a comparison to spare a call.
static void load_guards(SearchWriter *writer, const Pattern *pattern) {
  MatchConstraints *const guards = &writer->guards;
  guards->count = 0;
  list_constraints(writer->matcher, pattern, guards);
  uint32_t count = 0;
  VEC_EACH (each, guards)
    if (test_kind(each->test) == DF_ON_OPCODE && test_path(each->test) <= 15 &&
        !contains(&writer->switches, each->test)) {
      load_key(writer, each->test);
      guards->items[count++] = *each;
    }
  guards->count = count;
}

// Opens the call of a program, for its last argument.
static void open_program_call(const SearchWriter *writer, PartKind kind, uint32_t offset) {
  const char *const name = kind == PART_MATCH ? "match" : "emit";
  if (is_specialised(writer->plan, kind, offset)) {
    c_open_call(writer->c, "df_%s_%u", name, offset);
    c_expression(writer->c, NULL, "match");
  } else {
    c_open_call(writer->c, "df_run_%s", name);
    c_expression(writer->c, NULL, "match");
    c_number(writer->c, "program", offset);
  }
}

static void write_feature(const SearchWriter *writer, const char *function, uint32_t feature,
                          const char *after) {
  c_text(writer->c, "%s(match, ", function);
  c_constant(writer->c, NULL, names_of(writer->selector, DAGFOLD_FEATURES), feature);
  c_text(writer->c, ")%s", after);
  c_space(writer->c);
}

static void write_requirement(const SearchWriter *writer, const uint32_t *feature) {
  for (; *feature; feature++)
    write_feature(writer, "df_has", *feature, " &&");
  while (*++feature) {
    c_text(writer->c, "(");
    for (; *feature; feature++)
      write_feature(writer, "df_lacks", *feature, feature[1] ? " ||" : ") &&");
  }
}

static void write_row_instruction(const SearchWriter *writer, Row row) {
  if (writer->has_variants)
    c_expression(writer->c, NULL, "variant->instruction");
  else
    write_instruction(writer->selector, writer->c, row.words[DF_ROW_INSTRUCTION]);
}

static void write_row_number(const SearchWriter *writer, const char *name, uint32_t number) {
  if (writer->has_variants)
    c_expression(writer->c, NULL, "variant->%s", name);
  else
    c_number(writer->c, name, number);
}

static void write_attempt(SearchWriter *writer, Row row, uint32_t route) {
  CWriter *const c = writer->c;
  const uint32_t *const action = matcher_action(writer->matcher, row);
  c_open_call(c, "df_trace");
  c_expression(c, NULL, "match");
  write_row_instruction(writer, row);
  write_row_number(writer, "route", route);
  c_element(c, NULL);
  write_requirement(writer,
                    writer->matcher->requirements.words.items + action[DF_ACTION_REQUIREMENT]);
  open_program_call(writer, PART_MATCH, row.words[DF_ROW_MATCH]);
  write_row_number(writer, "types", action[DF_ACTION_TYPES]);
  c_close(c);
  c_close(c);
  c_close(c);
}

static void write_row(SearchWriter *writer, Row row, uint32_t route) {
  CWriter *const c = writer->c;
  const Pattern *const pattern = route_pattern(writer->matcher, route);
  load_guards(writer, pattern);
  comment_on_pattern(writer->selector, c, "", pattern, pattern->source);
  c_text(c, "if (");
  VEC_EACH (guard, &writer->guards) {
    c_text(c, "%s == ", key_name(writer, guard->test));
    write_key(writer->selector, c, guard->test, guard->key);
    c_text(c, " &&");
    c_continue(c);
  }
  write_attempt(writer, row, route);
  c_open(c, ")");
  open_program_call(writer, PART_EMIT, matcher_action(writer->matcher, row)[DF_ACTION_EMIT]);
  write_row_instruction(writer, row);
  c_close(c);
  c_line(c, ";");
  c_line(c, "return true;");
  c_close(c);
}

static void write_decision(SearchWriter *writer, uint32_t decision, uint32_t id);

// Leaves out the colon.
static void write_case(const SearchWriter *writer, const uint32_t *clause, uint32_t slot) {
  c_text(writer->c, "case ");
  write_key(writer->selector, writer->c, clause_test(clause), clause_slot(clause, slot)[0]);
}

// Most keys of a switch on operands are in no case, and a few labels spare those the look-up.
static void write_other_cases(SearchWriter *writer, const uint32_t *clause, uint32_t route) {
  CWriter *const c = writer->c;
  const bool has_labels = df_clause_count(*clause) <= MOST_LABELS;
  uint32_t others = 0;
  for (uint32_t i = 0; i < df_clause_count(*clause); i++) {
    if (!clause_slot(clause, i)[1] || is_specialised(writer->plan, PART_DECISION, route + i))
      continue;
    if (others++ && has_labels)
      c_line(c, ":");
    if (has_labels)
      write_case(writer, clause, i);
  }
  if (!others)
    return;
  c_open(c, has_labels ? ":" : "default:");
  c_open(c, "if (df_search_case(match, /*clause=*/%u, %s, /*route=*/%u))",
         (uint32_t)(clause - writer->matcher->graph.items), key_name(writer, clause_test(clause)),
         route);
  c_line(c, "return true;");
  c_close(c);
  c_close(c);
}

// Declares `variant`, for the slots that have this leader.
static void write_variants(SearchWriter *writer, const uint32_t *clause, uint32_t route,
                           const WordVec *leaders, uint32_t leader) {
  CWriter *const c = writer->c;
  const uint32_t least = clause_slot(clause, leader)[0];
  c_open_array(c, 0, "static const DfVariant variants[]");
  for (uint32_t slot = 0; slot < leaders->count; slot++) {
    if (leaders->items[slot] != leader)
      continue;
    const Row row = slot_row(writer->matcher, clause, slot);
    c_at(c, NULL, clause_slot(clause, slot)[0] - least);
    c_open_row(c, NULL);
    write_row_instruction(writer, row);
    c_number(c, "types", matcher_action(writer->matcher, row)[DF_ACTION_TYPES]);
    c_number(c, "route", writer->matcher->routes.items[route + slot]);
    c_close(c);
  }
  c_close(c);
  c_text(c, "const DfVariant *const variant = &variants[%s - ",
         key_name(writer, clause_test(clause)));
  write_key(writer->selector, c, clause_test(clause), least);
  c_line(c, "];");
}

static void write_group(SearchWriter *writer, const uint32_t *clause, uint32_t route,
                        const WordVec *leaders, uint32_t leader) {
  CWriter *const c = writer->c;
  uint32_t count = 0;
  for (uint32_t slot = 0; slot < leaders->count; slot++)
    if (leaders->items[slot] == leader) {
      if (count++)
        c_line(c, ":");
      write_case(writer, clause, slot);
    }
  c_open(c, ":");
  if (count > 1)
    write_variants(writer, clause, route, leaders, leader);
  writer->has_variants = count > 1;
  write_decision(writer, clause_slot(clause, leader)[1], route + leader);
  writer->has_variants = false;
  c_line(c, "break;");
  c_close(c);
}

static void write_switch(SearchWriter *writer, const uint32_t *clause, uint32_t route) {
  CWriter *const c = writer->c;
  WordVec leaders = group_variants(writer->matcher, writer->plan, clause, route);
  load_key(writer, clause_test(clause));
  c_open_switch(c, "%s", key_name(writer, clause_test(clause)));
  VEC_PUSH(&writer->switches, clause_test(clause));
  for (uint32_t i = 0; i < leaders.count; i++)
    if (leaders.items[i] == i && is_specialised(writer->plan, PART_DECISION, route + i))
      write_group(writer, clause, route, &leaders, i);
  writer->switches.count--;
  write_other_cases(writer, clause, route);
  c_close(c);
  VEC_FREE(&leaders);
}

static void write_decision(SearchWriter *writer, uint32_t decision, uint32_t id) {
  const uint32_t loaded_before = writer->loaded.count;
  uint32_t route = writer->matcher->routes.items[id];
  for (const uint32_t *clause = first_clause(writer->matcher, decision); clause;
       clause = next_clause(clause)) {
    if (df_is_switch(*clause))
      write_switch(writer, clause, route);
    for (uint32_t i = 0; !df_is_switch(*clause) && i < df_clause_count(*clause); i++)
      write_row(writer, clause_row(clause, i), route + i);
    route += df_clause_count(*clause);
  }
  writer->loaded.count = loaded_before;
}

// df_select_add, or df_select22 for an opcode without a name. It lasts as a key's name does.
static const char *function_name(SearchWriter *writer, uint32_t opcode) {
  const char *const word = c_enum_word(goal_names(writer->selector, opcode), opcode);
  const bool is_opcode = opcode < opcode_limit_of(writer->matcher);
  writer->scratch.length = 0;
  if (word)
    buffer_format(&writer->scratch, is_opcode ? "df_select_%s" : "df_derive_%s", word);
  else
    buffer_format(&writer->scratch, "df_select%u", opcode);
  return buffer_string(&writer->scratch);
}

static void write_root(SearchWriter *writer, uint32_t opcode) {
  CWriter *const c = writer->c;
  c_open(c, "static bool %s(DfMatch *match)", function_name(writer, opcode));
  write_decision(writer, writer->matcher->roots.items[opcode], opcode);
  c_line(c, "return false;");
  c_close(c);
}

// They follow the functions for the keys that they turn out to need.
static void write_roots(SearchWriter *writer, CWriter *c) {
  Buffer text = {0};
  CWriter aside = {.out = &text};
  writer->c = &aside;
  for (uint32_t opcode = 0; opcode < writer->matcher->roots.count; opcode++)
    if (is_specialised(writer->plan, PART_DECISION, opcode))
      write_root(writer, opcode);
  c_finish(&aside);
  writer->c = c;
  VEC_EACH (test, &writer->tests)
    write_key_function(writer, *test);
  c_verbatim(c, buffer_string(&text));
  buffer_free(&text);
}

static bool are_all_roots_specialised(const SearchWriter *writer) {
  for (uint32_t goal = 0; goal < writer->matcher->roots.count; goal++)
    if (writer->matcher->roots.items[goal] && !is_specialised(writer->plan, PART_DECISION, goal))
      return false;
  return true;
}

// If no code calls the interpreter, the compiler is spared it.
static void write_dispatch(SearchWriter *writer, CWriter *c) {
  c_open(c, "DF_INLINE bool df_search(DfMatch *match, unsigned opcode)");
  c_open_switch(c, "opcode");
  c_line(c, "#ifndef DAGFOLD_TABLES_ONLY");
  for (uint32_t opcode = 0; opcode < writer->matcher->roots.count; opcode++)
    if (is_specialised(writer->plan, PART_DECISION, opcode)) {
      c_text(c, "case ");
      c_constant(c, NULL, goal_names(writer->selector, opcode), opcode);
      c_line(c, ": return %s(match);", function_name(writer, opcode));
    }
  const bool is_complete = are_all_roots_specialised(writer);
  if (is_complete)
    c_line(c, "default: return (void)match, false;");
  c_line(c, is_complete ? "#else" : "#endif");
  c_line(c, "default: return df_search_opcode(match, opcode);");
  if (is_complete)
    c_line(c, "#endif");
  c_close(c);
  c_close(c);
}

void write_search(const SelectorWriter *selector, CWriter *c) {
  Matcher *const matcher = selector->matcher;
  SearchWriter writer = {.selector = selector, .matcher = matcher, .plan = &selector->plan, .c = c};
  c_line(c, "#ifndef DAGFOLD_TABLES_ONLY");
  write_programs(selector, c);
  write_roots(&writer, c);
  c_verbatim(c, "#endif\n\n");
  write_program_dispatch(selector, c);
  write_dispatch(&writer, c);
  VEC_FREE(&writer.tests);
  VEC_FREE(&writer.loaded);
  VEC_FREE(&writer.switches);
  VEC_FREE(&writer.guards);
  buffer_free(&writer.scratch);
}
