#include "cli/lsp/analysis/report.h"

#include "cli/lsp/places.h"
#include "cli/lsp/project/paths.h"
#include "cli/lsp/protocol/uri.h"
#include "emit/patterns/check/check.h"
#include "support/text/names.h"
#include "support/text/spelling.h"

#include <ctype.h>

// Quick fixes

static json_t *edit_of(Places *places, Range range, const char *text) {
  return json_pack("{so so}", "range", places_range(places, range), "newText", json_text(text));
}

static const char *text_at(const Places *places, Location location) {
  const Source *const source = sources_at(places->sources, location);
  return source->text + (location - source->start);
}

// The word in the range that is nearest to the name, if the name is near enough to it.
static Range misspelt_word(Places *places, Range range, const char *name) {
  const char *const text = text_at(places, range.begin);
  const uint32_t length = range.end - range.begin;
  SpellChecker nearest = spell_checker_for(name);
  nearest.best_distance = UINT16_MAX;
  Range found = {0};
  for (uint32_t begin = 0, end = 0; begin < length; begin = ++end) {
    while (end < length && is_in_name(text[end]))
      end++;
    const char *const word = arena_text(&places->arena, text + begin, end - begin);
    SpellChecker checker = spell_checker_for(word);
    spell_checker_consider(&checker, name);
    if (*word && checker.best)
      spell_checker_consider(&nearest, word);
    if (nearest.best == word)
      found = (Range){range.begin + begin, range.begin + end};
  }
  return found;
}

static json_t *name_fix(Places *places, const Diagnostic *diagnostic) {
  const char *name = hinted_name(diagnostic->message, &places->arena);
  name = name ? name + (*name == '!' || *name == '$') : NULL;
  const Range word = name ? misspelt_word(places, diagnostic->range, name) : (Range){0};
  if (!word.begin)
    return NULL;
  return json_pack("{so s[o]}", "title",
                   json_text(arena_format(&places->arena, "Change to '%s'", name)), "edits",
                   edit_of(places, word, name));
}

// A message about a dag may show only its operator, but a cast goes around the parentheses.
static Range whole_node(const Places *places, Range range) {
  const Source *const source = sources_at(places->sources, range.begin);
  const char *const text = source->text;
  uint32_t begin = range.begin - source->start;
  while (begin && isspace((unsigned char)text[begin - 1]))
    begin--;
  if (!begin || text[--begin] != '(')
    return range;
  unsigned depth = 0;
  for (uint32_t end = begin; end < source->length;) {
    depth = depth + (text[end] == '(') - (text[end] == ')');
    if (!depth)
      return (Range){source->start + begin, source->start + end + 1};
    const Range token = sources_token_at(places->sources, source->start + end);
    end += text[end] == '"' ? token.end - token.begin : 1;
  }
  return (Range){0};
}

static json_t *cast_fix(Places *places, const Diagnostic *diagnostic) {
  const Range node = diagnostic->cast ? whole_node(places, diagnostic->range) : (Range){0};
  if (!node.begin)
    return NULL;
  const char *const cast = arena_format(&places->arena, "(%s %.*s)", diagnostic->cast,
                                        (int)(node.end - node.begin), text_at(places, node.begin));
  return json_pack("{so s[o]}", "title",
                   json_text(arena_format(&places->arena, "Cast to %s", diagnostic->cast)), "edits",
                   edit_of(places, node, cast));
}

static bool is_before(const json_t *first, const json_t *second) {
  const json_int_t lines[] = {json_integer_value(json_at(first, "line")),
                              json_integer_value(json_at(second, "line"))};
  return lines[0] != lines[1] ? lines[0] < lines[1]
                              : json_integer_value(json_at(first, "character")) <
                                    json_integer_value(json_at(second, "character"));
}

json_t *quick_fixes(const char *uri, const json_t *diagnostics, const json_t *range) {
  json_t *const actions = json_array();
  for (size_t i = 0; i < json_array_size(diagnostics); i++) {
    json_t *const diagnostic = json_array_get(diagnostics, i);
    if (!json_at(diagnostic, "data") ||
        is_before(json_at(diagnostic, "range.end"), json_at(range, "start")) ||
        is_before(json_at(range, "end"), json_at(diagnostic, "range.start")))
      continue;
    json_array_append_new(actions, json_pack("{sO ss s[O] sb s{s{sO}}}", "title",
                                             json_at(diagnostic, "data.title"), "kind", "quickfix",
                                             "diagnostics", diagnostic, "isPreferred", true, "edit",
                                             "changes", uri, json_at(diagnostic, "data.edits")));
  }
  return actions;
}

// Diagnostics

typedef struct Reporting {
  Places places;
  const char *root_uri;
  json_t *report;
} Reporting;

static void add(json_t *report, const char *uri, json_t *diagnostic) {
  if (!json_object_get(report, uri))
    json_object_set_new_nocheck(report, uri, json_array());
  json_array_append_new(json_object_get(report, uri), diagnostic);
}

static json_t *start_diagnostic(Severity severity, json_t *range, const char *message) {
  static const int numbers[] = {
      [SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_REMARK] = 3};
  if (!range)
    range = json_pack("{s{sisi} s{sisi}}", "start", "line", 0, "character", 0, "end", "line", 0,
                      "character", 0);
  return json_pack("{so si ss so}", "range", range, "severity", numbers[severity], "source",
                   "dagfold", "message", json_text(message));
}

static void relate(Places *places, json_t *diagnostic, Range range, const char *message) {
  if (!json_object_get(diagnostic, "relatedInformation"))
    json_object_set_new(diagnostic, "relatedInformation", json_array());
  json_array_append_new(json_object_get(diagnostic, "relatedInformation"),
                        json_pack("{so so}", "location", places_location(places, range), "message",
                                  json_text(message)));
}

// The message of a finding ends with its kind, in brackets.
static json_t *kind_of(const Diagnostic *diagnostic) {
  const char *const bracket = strrchr(diagnostic->message, '[');
  const size_t length = bracket ? strspn(bracket + 1, "abcdefghijklmnopqrstuvwxyz-") : 0;
  const bool is_finding =
      diagnostic->severity == SEVERITY_WARNING && length && strcmp(bracket + 1 + length, "]") == 0;
  return is_finding ? json_stringn(bracket + 1, length) : NULL;
}

// Notes without a place are further lines of the message.
static json_t *convert(Places *places, const Diagnostic *diagnostic) {
  Buffer message = {0};
  buffer_text(&message, diagnostic->message);
  for (uint32_t i = 0; i < diagnostic->note_count; i++)
    if (!diagnostic->notes[i].range.begin)
      buffer_format(&message, "\n%s", diagnostic->notes[i].message);
  const Range range = diagnostic->range;
  json_t *const converted =
      start_diagnostic(diagnostic->severity, range.begin ? places_range(places, range) : NULL,
                       buffer_string(&message));
  buffer_free(&message);
  for (uint32_t i = 0; i < diagnostic->note_count; i++)
    if (diagnostic->notes[i].range.begin)
      relate(places, converted, diagnostic->notes[i].range, diagnostic->notes[i].message);
  json_t *const kind = kind_of(diagnostic);
  if (kind)
    json_object_set_new(converted, "code", kind);
  json_t *fix = range.begin ? name_fix(places, diagnostic) : NULL;
  if (fix || (range.begin && (fix = cast_fix(places, diagnostic))))
    json_object_set_new(converted, "data", fix);
  return converted;
}

static bool is_open(Places *places, Location location) {
  return places_document(places, sources_at(places->sources, location));
}

// The last of the notes in an open file: the def or defm there that led to the error.
static Range open_cause(Places *places, const Diagnostic *diagnostic) {
  for (uint32_t i = diagnostic->note_count; i-- > 0;)
    if (diagnostic->notes[i].range.begin && is_open(places, diagnostic->notes[i].range.begin))
      return diagnostic->notes[i].range;
  return (Range){0};
}

// Many editors show only the diagnostics of open files. So an error in another file, such as in a
// class that was given a wrong argument, is also shown where an open file led to it.
static void echo(Reporting *reporting, const Diagnostic *diagnostic) {
  Places *const places = &reporting->places;
  const Range cause = open_cause(places, diagnostic);
  if (!cause.begin)
    return;
  const char *const file = path_name(sources_at(places->sources, diagnostic->range.begin)->path);
  json_t *const copy =
      start_diagnostic(diagnostic->severity, places_range(places, cause),
                       arena_format(&places->arena, "in %s: %s", file, diagnostic->message));
  relate(places, copy, diagnostic->range, "the error is here");
  add(reporting->report, places_uri(places, sources_at(places->sources, cause.begin)), copy);
}

static void add_diagnostic(Reporting *reporting, const Diagnostic *diagnostic) {
  Places *const places = &reporting->places;
  const Location at = diagnostic->range.begin;
  add(reporting->report,
      at ? places_uri(places, sources_at(places->sources, at)) : reporting->root_uri,
      convert(places, diagnostic));
  if (at && diagnostic->severity == SEVERITY_ERROR && !is_open(places, at))
    echo(reporting, diagnostic);
}

json_t *report_of(Analysis *analysis, const char *root, const Documents *documents) {
  Reporting reporting = {{&analysis->session->sources, documents}, NULL, json_object()};
  const Document *const open = documents_find(documents, root, os_file_at(root));
  reporting.root_uri = open ? open->uri : uri_of_path(root, &reporting.places.arena);
  unsigned errors = 0;
  VEC_EACH (diagnostic, &analysis->diagnostics)
    if ((errors += diagnostic->severity == SEVERITY_ERROR) <= ERROR_LIMIT)
      add_diagnostic(&reporting, diagnostic);
  places_free(&reporting.places);
  return reporting.report;
}

// Older findings

void report_keep_findings(json_t *report, json_t *older, bool only_about_bits) {
  for (void *at = json_object_iter(older); at; at = json_object_iter_next(older, at)) {
    const json_t *const diagnostics = json_object_iter_value(at);
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
      const char *const kind = json_string_value(json_at(json_array_get(diagnostics, i), "code"));
      if (kind && (!only_about_bits || names_bit_finding(kind)))
        add(report, json_object_iter_key(at), json_incref(json_array_get(diagnostics, i)));
    }
  }
}

typedef struct Edit {
  const Document *old, *new;
  Difference difference;
} Edit;

static void move_range(const Edit *edit, json_t *range) {
  uint32_t begin;
  uint32_t end;
  if (!document_offset(edit->old, json_at(range, "start"), &begin) ||
      !document_offset(edit->old, json_at(range, "end"), &end))
    return;
  json_object_set_new(
      range, "start",
      document_position(edit->new, difference_move(edit->difference, begin, false)));
  json_object_set_new(
      range, "end",
      document_position(edit->new, difference_move(edit->difference, end, end != begin)));
}

void report_follow_edit(json_t *report, const Document *old, const Document *new) {
  const Edit edit = {
      old, new, difference_of(old->text.data, old->text.length, new->text.data, new->text.length)};
  // The array may be shared with the record of what was published.
  json_t *const diagnostics = json_deep_copy(json_object_get(report, old->uri));
  for (size_t i = 0; i < json_array_size(diagnostics); i++) {
    const json_t *const diagnostic = json_array_get(diagnostics, i);
    const json_t *const notes = json_at(diagnostic, "relatedInformation");
    move_range(&edit, json_at(diagnostic, "range"));
    for (size_t j = 0; j < json_array_size(notes); j++)
      if (!strcmp(json_string_value(json_at(json_array_get(notes, j), "location.uri")), old->uri))
        move_range(&edit, json_at(json_array_get(notes, j), "location.range"));
  }
  if (diagnostics)
    json_object_set_new_nocheck(report, old->uri, diagnostics);
}
