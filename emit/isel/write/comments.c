// Comments that name the pattern behind a part of the selector.
#include "emit/isel/write/writer.h"

void comment_on_pattern(const SelectorWriter *writer, CWriter *c, const char *lead,
                        const Pattern *pattern, const Tree *tree) {
  const Location location = record_location(pattern->record);
  Buffer text = {0};
  if (location)
    location_print(&writer->matcher->session->sources, location, FILE_NAME_ONLY, &text);
  buffer_text(&text, ": ");
  tree_print_plain(writer->matcher->set, tree, &text);
  c_comment(c, "%s%s", lead, buffer_string(&text));
  buffer_free(&text);
}

static void add_label(IntMap *labels, LabelKind kind, uint32_t offset, uint32_t route) {
  if (!int_map_get(labels, key_pair(kind, offset)))
    int_map_put(labels, key_pair(kind, offset), route);
}

static void label_row(const Matcher *matcher, IntMap *labels, Row row, uint32_t route) {
  add_label(labels, LABEL_MATCH, row.words[DF_ROW_MATCH], route);
  add_label(labels, LABEL_EMIT, matcher_action(matcher, row)[DF_ACTION_EMIT], route);
}

static void label_decision(const Matcher *matcher, IntMap *labels, uint32_t decision, uint32_t id) {
  uint32_t route = matcher->routes.items[id];
  for (const uint32_t *clause = first_clause(matcher, decision); clause;
       clause = next_clause(clause)) {
    add_label(labels, LABEL_CLAUSE, (uint32_t)(clause - matcher->graph.items), route);
    for (uint32_t i = 0; i < df_clause_count(*clause); i++, route++)
      if (!df_is_switch(*clause))
        label_row(matcher, labels, clause_row(clause, i), route);
      else if (clause_slot(clause, i)[1])
        label_decision(matcher, labels, clause_slot(clause, i)[1], route);
  }
}

IntMap find_labels(const Matcher *matcher) {
  IntMap labels = {0};
  for (uint32_t opcode = 0; opcode < matcher->roots.count; opcode++)
    if (matcher->roots.items[opcode])
      label_decision(matcher, &labels, matcher->roots.items[opcode], opcode);
  return labels;
}

void comment_on_entry(const SelectorWriter *writer, CWriter *c, LabelKind kind, uint32_t offset) {
  const uint32_t route = int_map_get(&writer->labels, key_pair(kind, offset));
  const uint32_t count =
      kind == LABEL_CLAUSE ? df_clause_count(writer->matcher->graph.items[offset]) : 1;
  for (uint32_t i = 0; route && i < count; i++) {
    const Pattern *const pattern = route_pattern(writer->matcher, route + i);
    comment_on_pattern(writer, c, kind == LABEL_CLAUSE ? "" : SHARED_PROGRAM_LEAD, pattern,
                       kind == LABEL_EMIT ? pattern->result : pattern->source);
  }
}
