// Writes df_search, with the choices that the plan picks as nested switches. Whatever else they
// lead to is run from the tables.
#include "emit/c/c.h"
#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/write/programs.h"
#include "emit/isel/write/specialise.h"
#include "emit/isel/write/write.h"

enum { MOST_LABELS = 10 };

typedef struct Writer {
  Matcher *matcher;
  CodePlan plan;
  Buffer *out;    // takes each program when a row first names it,
  Buffer search;  // and then the function for the opcode
  IntMap written; // those programs
  WordVec asked;  // the questions whose keys are in variables at this point
  Demands guards;
  unsigned depth;
} Writer;

static Buffer *start_line(Writer *writer) {
  buffer_repeat(&writer->search, ' ', (size_t)2 * writer->depth);
  return &writer->search;
}

// `argument` is the offset of a shape's types, or a recipe's instruction.
static void write_program_call(Writer *writer, PartKind kind, uint32_t offset, uint32_t argument) {
  const char *const name = kind == PART_SHAPE ? "shape" : "recipe";
  if (!is_spelt_out(&writer->plan, kind, offset)) {
    buffer_format(&writer->search, "df_run_%s(match, %u, %u)", name, argument, offset);
    return;
  }
  if (!int_map_get(&writer->written, key_pair(kind, offset)))
    (kind == PART_SHAPE ? write_shape : write_recipe)(&writer->matcher->programs, offset,
                                                      writer->out);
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
static void write_key(Writer *writer, Question question) {
  VEC_EACH (known, &writer->asked)
    if (*known == question)
      return;
  VEC_PUSH(&writer->asked, question);
  buffer_format(start_line(writer), "const unsigned key_%u = df_key(match, %u, %u);\n", question,
                question_kind(question), question_path(question));
}

// Starts a condition with the opcodes that the pattern asks of the root's operands. The tables have
// no room for a switch on each, but here it takes a comparison to spare a call.
static void write_guards(Writer *writer, const Pattern *pattern) {
  Demands *const guards = &writer->guards;
  guards->count = 0;
  list_demands(writer->matcher, pattern, guards);
  uint32_t count = 0;
  VEC_EACH (demand, guards)
    if (question_kind(demand->question) == DF_ON_OPCODE && question_path(demand->question) <= 15) {
      write_key(writer, demand->question);
      guards->items[count++] = *demand;
    }
  guards->count = count;
  buffer_text(start_line(writer), "if (");
  VEC_EACH (guard, guards)
    buffer_format(&writer->search, "key_%u == %u && ", guard->question, guard->key);
}

static void write_row(Writer *writer, Row row, uint32_t route) {
  const uint32_t *const form = matcher_form(writer->matcher, row);
  const uint32_t instruction = row.words[DF_ROW_INSTRUCTION];
  Buffer *const out = &writer->search;
  write_guards(writer, route_pattern(writer->matcher, route));
  buffer_format(out, "df_trace(match, %u, %u, ", instruction, route);
  write_requirement(writer->matcher->requirements.words.items + form[DF_FORM_REQUIREMENT], out);
  write_program_call(writer, PART_SHAPE, row.words[DF_ROW_SHAPE], form[DF_FORM_TYPES]);
  buffer_text(out, ")) {\n");
  buffer_text(start_line(writer), "  ");
  write_program_call(writer, PART_RECIPE, form[DF_FORM_RECIPE], instruction);
  buffer_text(out, ";\n");
  buffer_text(start_line(writer), "  return true;\n");
  buffer_text(start_line(writer), "}\n");
}

static void write_choice(Writer *writer, uint32_t choice, uint32_t id);

// Most keys of a switch on operands are in no case, and a few labels spare those the look-up.
static void write_other_cases(Writer *writer, const uint32_t *item, uint32_t route) {
  const bool has_labels = df_item_count(*item) <= MOST_LABELS;
  bool has_others = false;
  for (uint32_t i = 0; i < df_item_count(*item); i++)
    if (item_slot(item, i)[1] && !is_spelt_out(&writer->plan, PART_CHOICE, route + i)) {
      has_others = true;
      if (has_labels)
        buffer_format(start_line(writer), "case %u:\n", item_slot(item, i)[0]);
    }
  if (!has_others)
    return;
  if (!has_labels)
    buffer_text(start_line(writer), "default:\n");
  buffer_format(start_line(writer), "  if (df_search_case(match, %td, key_%u, %u))\n",
                item - writer->matcher->graph.items, item_question(item), route);
  buffer_text(start_line(writer), "    return true;\n");
}

static void write_switch(Writer *writer, const uint32_t *item, uint32_t route) {
  write_key(writer, item_question(item));
  buffer_format(start_line(writer), "switch (key_%u) {\n", item_question(item));
  for (uint32_t i = 0; i < df_item_count(*item); i++)
    if (is_spelt_out(&writer->plan, PART_CHOICE, route + i)) {
      buffer_format(start_line(writer), "case %u: {\n", item_slot(item, i)[0]);
      write_choice(writer, item_slot(item, i)[1], route + i);
      buffer_text(start_line(writer), "} break;\n");
    }
  write_other_cases(writer, item, route);
  buffer_text(start_line(writer), "}\n");
}

static void write_choice(Writer *writer, uint32_t choice, uint32_t id) {
  const uint32_t asked_before = writer->asked.count;
  writer->depth++;
  uint32_t route = writer->matcher->routes.items[id];
  for (const uint32_t *item = choice_item(writer->matcher, choice); item; item = next_item(item)) {
    if (df_is_switch(*item))
      write_switch(writer, item, route);
    for (uint32_t i = 0; !df_is_switch(*item) && i < df_item_count(*item); i++)
      write_row(writer, item_row(item, i), route + i);
    route += df_item_count(*item);
  }
  writer->depth--;
  writer->asked.count = asked_before;
}

static void write_root(Writer *writer, uint32_t opcode) {
  Buffer *const search = &writer->search;
  c_comment(search, number_name(&writer->matcher->numbering, DAGFOLD_OPCODES, opcode));
  buffer_format(search, "\nstatic bool df_search_%u(DfMatch *match) {\n", opcode);
  write_choice(writer, writer->matcher->roots.items[opcode], opcode);
  buffer_text(search, "  return false;\n}\n\n");
  buffer_write(writer->out, search->data, search->length);
  search->length = 0;
}

void write_search(Matcher *matcher, Buffer *out) {
  Writer writer = {.matcher = matcher, .plan = plan_code(matcher), .out = out};
  buffer_text(out, "#ifndef DAGFOLD_TABLES_ONLY\n");
  for (uint32_t opcode = 0; opcode < matcher->roots.count; opcode++)
    if (is_spelt_out(&writer.plan, PART_CHOICE, opcode))
      write_root(&writer, opcode);
  buffer_text(out, "#endif\n\nDF_INLINE bool df_search(DfMatch *match, unsigned opcode) {\n"
                   "  switch (opcode) {\n#ifndef DAGFOLD_TABLES_ONLY\n");
  for (uint32_t opcode = 0; opcode < matcher->roots.count; opcode++)
    if (is_spelt_out(&writer.plan, PART_CHOICE, opcode))
      buffer_format(out, "  case %u:\n    return df_search_%u(match);\n", opcode, opcode);
  buffer_text(out, "#endif\n  default:\n    return df_search_opcode(match, opcode);\n  }\n}\n\n");
  code_plan_free(&writer.plan);
  buffer_free(&writer.search);
  int_map_free(&writer.written);
  VEC_FREE(&writer.asked);
  VEC_FREE(&writer.guards);
}
