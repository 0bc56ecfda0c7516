// The report for a script: every change, on a line of its own. docs/diff.md has the keys.
#include "emit/patterns/json.h"

#include "emit/diff/comparison.h"

static const char *const kind_names[CHANGE_KIND_COUNT] = {
    "added", "removed",       "renamed",         "superclasses", "parameters",
    "field", "pattern-added", "pattern-removed", "pattern",      "order"};

// Writes the comparison's text as a string, and empties it.
static void put_text(Comparison *comparison, const char *prefix, Buffer *out) {
  buffer_text(out, prefix);
  buffer_json_string(out, buffer_string(&comparison->text), comparison->text.length);
  comparison->text.length = 0;
}

static void put_pattern(Comparison *comparison, TreeSide side, const Pattern *pattern,
                        Buffer *out) {
  const PatternSet *const set = comparison->trees[side]->patterns;
  tree_print(set, pattern->source, &comparison->text);
  put_text(comparison, ",\"source\":", out);
  tree_print(set, pattern->result, &comparison->text);
  put_text(comparison, ",\"result\":", out);
  requirements_print(set, pattern->requirements, &comparison->text);
  put_text(comparison, ",\"condition\":", out);
  json_number(out, ",\"complexity\":", pattern->complexity);
  json_number(out, ",\"cost\":", pattern->cost);
  json_number(out, ",\"code_size\":", pattern->code_size);
}

static void put_side(Comparison *comparison, const DiffChange *change, TreeSide side, Buffer *out) {
  const Records *const records = comparison->trees[side]->records;
  buffer_text(out, side == OLDER ? ",\"old\":{" : ",\"new\":{");
  json_definition(out, records, change->records[side]);
  if (change->kind == CHANGE_FIELD && change->values[side]) {
    InitPrinter printer = init_printer_start(records, &comparison->text);
    init_printer_write(&printer, change->values[side]);
    put_text(comparison, ",\"value\":", out);
  }
  if (change->kind >= CHANGE_PATTERN_ADDED && change->patterns[side])
    put_pattern(comparison, side, change->patterns[side], out);
  buffer_char(out, '}');
}

// Of the newer tree. It may be null.
static void put_rival(Comparison *comparison, const char *key, const Pattern *rival, Buffer *out) {
  if (!rival)
    return;
  buffer_format(out, ",\"%s\":{", key);
  json_definition(out, comparison->trees[NEWER]->records, rival->record);
  put_pattern(comparison, NEWER, rival, out);
  buffer_char(out, '}');
}

static void put_summary(Comparison *comparison, const DiffChange *change, Buffer *out) {
  const char *const topic = symbol_text(&comparison->words, change->topic);
  buffer_text(&comparison->text, topic);
  for (const char *at = symbol_text(&comparison->words, change->summary); *at; at++) {
    buffer_char(&comparison->text, *at);
    buffer_text(&comparison->text, *at == '\n' ? topic : "");
  }
  put_text(comparison, ",\"summary\":", out);
}

static void put_change(Comparison *comparison, const DiffChange *change, Buffer *out) {
  json_quoted(out, "{\"kind\":", kind_names[change->kind]);
  json_quoted(out, ",\"record\":", record_is_class(record_of(change)) ? "class" : "def");
  if (change->kind == CHANGE_FIELD)
    json_quoted(out, ",\"field\":", symbol_text(&comparison->words, change->topic));
  if (change->kind > CHANGE_REMOVED)
    put_summary(comparison, change, out);
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    if (change->records[side])
      put_side(comparison, change, side, out);
  if (change->kind == CHANGE_ORDER) {
    put_rival(comparison, change->patterns[NEWER] < change->rival ? "before" : "after",
              change->rival, out);
  } else if (change->kind == CHANGE_PATTERN_ADDED) {
    const uint32_t rank = rank_in(comparison->trees[NEWER], change->patterns[NEWER]);
    put_rival(comparison, "after", comparison->neighbours.better[rank], out);
    put_rival(comparison, "before", comparison->neighbours.worse[rank], out);
  }
  buffer_char(out, '}');
}

static void put_group(Comparison *comparison, const Group *group, Buffer *out) {
  const Position position =
      sources_position(comparison->trees[group->side]->sources, group->location);
  json_quoted(out, "{\"file\":", position.source->path);
  json_number(out, ",\"line\":", position.line);
  VEC_EACH (change, group) {
    buffer_text(out, change == group->items ? ",\"changes\":[\n" : ",\n");
    put_change(comparison, change, out);
  }
  buffer_text(out, "]}");
}

// Leaves the object open.
static void put_totals(const char *prefix, Totals totals, Buffer *out) {
  buffer_format(out, "%s{\"added\":%u,\"removed\":%u,\"changed\":%u", prefix, totals.added,
                totals.removed, totals.changed);
}

void write_diff_json(Comparison *comparison, Buffer *out) {
  const Tally tally = tally_changes(comparison);
  put_totals("{\"classes\":", tally.classes, out);
  put_totals("},\"defs\":", tally.defs, out);
  if (comparison->options->compares_patterns) {
    put_totals("},\"patterns\":", tally.patterns, out);
    json_number(out, ",\"reordered\":", tally.reordered);
  }
  buffer_text(out, "},\"groups\":[");
  VEC_EACH (group, &comparison->groups) {
    buffer_text(out, group == comparison->groups.items ? "\n" : ",\n");
    put_group(comparison, group, out);
  }
  buffer_text(out, "\n]}\n");
}
