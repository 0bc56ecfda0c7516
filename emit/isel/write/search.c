// Writes df_search, with the decision nodes that the plan picks as nested switches. Whatever else
// they lead to is run from the tables.
#include "emit/c/c.h"
#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/write/programs.h"
#include "emit/isel/write/specialise.h"
#include "emit/isel/write/write.h"

enum { MOST_LABELS = 10 };

typedef struct Writer {
  Matcher *matcher;
  Specialisation plan;
  Buffer *out;    // takes each program when a row first names it,
  Buffer search;  // and then the function for the opcode
  IntMap written; // those programs
  WordVec tested; // the tests whose keys are in variables at this point
  Constraints guards;
  unsigned depth;
} Writer;

static Buffer *start_line(Writer *writer) {
  buffer_repeat(&writer->search, ' ', (size_t)2 * writer->depth);
  return &writer->search;
}

// `argument` is the offset of a match program's types, or an emit program's instruction.
static void write_program_call(Writer *writer, PartKind kind, uint32_t offset, uint32_t argument) {
  const char *const name = kind == PART_MATCH ? "match" : "emit";
  if (!is_specialised(&writer->plan, kind, offset)) {
    buffer_format(&writer->search, "df_run_%s(match, %u, %u)", name, argument, offset);
    return;
  }
  if (!int_map_get(&writer->written, key_pair(kind, offset)))
    (kind == PART_MATCH ? write_match_program : write_emit_program)(&writer->matcher->programs,
                                                                    offset, writer->out);
  int_map_put(&writer->written, key_pair(kind, offset), 1);
  buffer_format(&writer->search, "df_%s_%u(match, %u)", name, offset, argument);
}

static void write_requirement(const uint32_t *feature, Buffer *out) {
  for (; *feature; feature++)
    buffer_format(out, "df_has(match, %u) && ", *feature);
  while (*++feature) {
    buffer_char(out, '(');
    for (; *feature; feature++)
      buffer_format(out, "df_lacks(match, %u)%s", *feature, feature[1] ? " || " : ") && ");
  }
}

// The nodes do not change during a search, so a key holds for all of it.
static void write_key(Writer *writer, Test test) {
  VEC_EACH (known, &writer->tested)
    if (*known == test)
      return;
  VEC_PUSH(&writer->tested, test);
  buffer_format(start_line(writer), "const unsigned key_%u = df_key(match, %u, %u);\n", test,
                test_kind(test), test_path(test));
}

// Starts a condition with the opcodes that the pattern asks of the root's operands. The tables have
// no room for a switch on each, but here it takes a comparison to spare a call.
static void write_guards(Writer *writer, const Pattern *pattern) {
  Constraints *const guards = &writer->guards;
  guards->count = 0;
  list_constraints(writer->matcher, pattern, guards);
  uint32_t count = 0;
  VEC_EACH (constraint, guards)
    if (test_kind(constraint->test) == DF_ON_OPCODE && test_path(constraint->test) <= 15) {
      write_key(writer, constraint->test);
      guards->items[count++] = *constraint;
    }
  guards->count = count;
  buffer_text(start_line(writer), "if (");
  VEC_EACH (guard, guards)
    buffer_format(&writer->search, "key_%u == %u && ", guard->test, guard->key);
}

static void write_row(Writer *writer, Row row, uint32_t route) {
  const uint32_t *const action = matcher_action(writer->matcher, row);
  const uint32_t instruction = row.words[DF_ROW_INSTRUCTION];
  Buffer *const out = &writer->search;
  write_guards(writer, route_pattern(writer->matcher, route));
  buffer_format(out, "df_trace(match, %u, %u, ", instruction, route);
  write_requirement(writer->matcher->requirements.words.items + action[DF_ACTION_REQUIREMENT], out);
  write_program_call(writer, PART_MATCH, row.words[DF_ROW_MATCH], action[DF_ACTION_TYPES]);
  buffer_text(out, ")) {\n");
  buffer_text(start_line(writer), "  ");
  write_program_call(writer, PART_EMIT, action[DF_ACTION_EMIT], instruction);
  buffer_text(out, ";\n");
  buffer_text(start_line(writer), "  return true;\n");
  buffer_text(start_line(writer), "}\n");
}

static void write_decision(Writer *writer, uint32_t decision, uint32_t id);

// Most keys of a switch on operands are in no case, and a few labels spare those the look-up.
static void write_other_cases(Writer *writer, const uint32_t *clause, uint32_t route) {
  const bool has_labels = df_clause_count(*clause) <= MOST_LABELS;
  bool has_others = false;
  for (uint32_t i = 0; i < df_clause_count(*clause); i++)
    if (clause_slot(clause, i)[1] && !is_specialised(&writer->plan, PART_DECISION, route + i)) {
      has_others = true;
      if (has_labels)
        buffer_format(start_line(writer), "case %u:\n", clause_slot(clause, i)[0]);
    }
  if (!has_others)
    return;
  if (!has_labels)
    buffer_text(start_line(writer), "default:\n");
  buffer_format(start_line(writer), "  if (df_search_case(match, %td, key_%u, %u))\n",
                clause - writer->matcher->graph.items, clause_test(clause), route);
  buffer_text(start_line(writer), "    return true;\n");
}

static void write_switch(Writer *writer, const uint32_t *clause, uint32_t route) {
  write_key(writer, clause_test(clause));
  buffer_format(start_line(writer), "switch (key_%u) {\n", clause_test(clause));
  for (uint32_t i = 0; i < df_clause_count(*clause); i++)
    if (is_specialised(&writer->plan, PART_DECISION, route + i)) {
      buffer_format(start_line(writer), "case %u: {\n", clause_slot(clause, i)[0]);
      write_decision(writer, clause_slot(clause, i)[1], route + i);
      buffer_text(start_line(writer), "} break;\n");
    }
  write_other_cases(writer, clause, route);
  buffer_text(start_line(writer), "}\n");
}

static void write_decision(Writer *writer, uint32_t decision, uint32_t id) {
  const uint32_t asked_before = writer->tested.count;
  writer->depth++;
  uint32_t route = writer->matcher->routes.items[id];
  for (const uint32_t *clause = first_clause(writer->matcher, decision); clause;
       clause = next_clause(clause)) {
    if (df_is_switch(*clause))
      write_switch(writer, clause, route);
    for (uint32_t i = 0; !df_is_switch(*clause) && i < df_clause_count(*clause); i++)
      write_row(writer, clause_row(clause, i), route + i);
    route += df_clause_count(*clause);
  }
  writer->depth--;
  writer->tested.count = asked_before;
}

static void write_root(Writer *writer, uint32_t opcode) {
  Buffer *const search = &writer->search;
  c_comment(search, number_name(&writer->matcher->numbering, DAGFOLD_OPCODES, opcode));
  buffer_format(search, "\nstatic bool df_search_%u(DfMatch *match) {\n", opcode);
  write_decision(writer, writer->matcher->roots.items[opcode], opcode);
  buffer_text(search, "  return false;\n}\n\n");
  buffer_write(writer->out, search->data, search->length);
  search->length = 0;
}

void write_search(Matcher *matcher, Buffer *out) {
  Writer writer = {.matcher = matcher, .plan = plan_specialisation(matcher), .out = out};
  buffer_text(out, "#ifndef DAGFOLD_TABLES_ONLY\n");
  for (uint32_t opcode = 0; opcode < matcher->roots.count; opcode++)
    if (is_specialised(&writer.plan, PART_DECISION, opcode))
      write_root(&writer, opcode);
  buffer_text(out, "#endif\n\nDF_INLINE bool df_search(DfMatch *match, unsigned opcode) {\n"
                   "  switch (opcode) {\n#ifndef DAGFOLD_TABLES_ONLY\n");
  for (uint32_t opcode = 0; opcode < matcher->roots.count; opcode++)
    if (is_specialised(&writer.plan, PART_DECISION, opcode))
      buffer_format(out, "  case %u:\n    return df_search_%u(match);\n", opcode, opcode);
  buffer_text(out, "#endif\n  default:\n    return df_search_opcode(match, opcode);\n  }\n}\n\n");
  specialisation_free(&writer.plan);
  buffer_free(&writer.search);
  int_map_free(&writer.written);
  VEC_FREE(&writer.tested);
  VEC_FREE(&writer.guards);
}
