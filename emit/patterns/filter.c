// Each term of a filter has a bit, and each def and dag is worked out once to the bits that it
// hits.
#include "emit/patterns/filter.h"

#include "support/containers/int_map.h"
#include "support/source/diagnostics.h"
#include "support/text/glob.h"
#include "support/text/spelling.h"

typedef uint32_t Hits;
enum { MAX_TERMS = 30, KNOWN = 1 << MAX_TERMS, MOST_SUGGESTED = 6, DEEPEST = 512 };

static const char *const searched_fields[] = {"Pattern",    "PatternToMatch", "ResultInstrs",
                                              "Predicates", "Nodes",          "Goal"};

typedef struct FilterTerm {
  const char *text;
  const char *path;      // null for a name
  OsFile file;           // what the path leads to, if anything
  uint32_t line;         // 0 for the whole file
  uint32_t nearest_line; // of a statement that defines a pattern, or 0
} FilterTerm;

struct Filter {
  const Records *records;
  Session *session;
  FilterTerm terms[MAX_TERMS];
  uint32_t term_count;
  bool has_paths;
  Symbol fields[COUNT_OF(searched_fields)];
  Hits used;
  Hits *by_def; // 0 until the def is met
  IntMap by_value, by_location;
  Origins origins;
  Arena arena;
};

static FilterTerm read_term(Arena *arena, const char *start, size_t length) {
  FilterTerm term = {arena_text(arena, start, length)};
  const char *const colon = strrchr(term.text, ':');
  if (colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")]) {
    term.path = arena_text(arena, term.text, (size_t)(colon - term.text));
    term.line = (uint32_t)strtoul(colon + 1, NULL, 10);
  } else if (strchr(term.text, '.') || os_folder_length(term.text)) {
    term.path = term.text;
  }
  if (term.path)
    term.file = os_file_at(term.path);
  return term;
}

// A comma ends a term, unless it lies in the path of a file.
static size_t term_length(Arena *arena, const char *text) {
  const size_t shortest = strcspn(text, ",");
  size_t length = shortest;
  for (int commas = 0; commas < MAX_TERMS; commas++) {
    if (read_term(arena, text, length).file.kind == OS_REGULAR)
      return length;
    if (!text[length])
      break;
    length += 1 + strcspn(text + length + 1, ",");
  }
  return shortest;
}

Filter *filter_create(const Records *records, const char *text) {
  Filter *const filter = memory_zeroed(1, sizeof *filter);
  filter->records = records;
  filter->session = records_session(records);
  filter->by_def = memory_zeroed(records_defs(records).count + 1, sizeof *filter->by_def);
  for (size_t i = 0; i < COUNT_OF(searched_fields); i++)
    filter->fields[i] = symbol_of(&filter->session->symbols, searched_fields[i]);
  for (size_t length = 0; text && *(text += strspn(text, ", ")); text += length) {
    if (filter->term_count == MAX_TERMS) {
      report_error(filter->session, NO_LOCATION, "a filter may have at most %d terms", MAX_TERMS);
      break;
    }
    length = term_length(&filter->arena, text);
    filter->terms[filter->term_count] = read_term(&filter->arena, text, length);
    filter->has_paths |= filter->terms[filter->term_count++].path != NULL;
  }
  return filter;
}

void filter_destroy(Filter *filter) {
  free(filter->by_def);
  int_map_free(&filter->by_value);
  int_map_free(&filter->by_location);
  VEC_FREE(&filter->origins);
  arena_free(&filter->arena);
  free(filter);
}

static Hits hits_of_name(Filter *filter, const Record *def) {
  if (!def)
    return 0;
  Hits *const hits = &filter->by_def[record_id(def)];
  for (uint32_t i = 0; !(*hits & KNOWN) && i < filter->term_count; i++)
    *hits |= (Hits)glob_matches(filter->terms[i].text, record_name(filter->records, def)) << i;
  return *hits |= KNOWN;
}

static Hits hits_of_value(Filter *filter, Init value, int depth) {
  Dag dag = {0};
  InitList items = init_items(filter->records, value);
  if (init_dag(filter->records, value, &dag))
    items = (InitList){dag.arguments, dag.count};
  else if (!items.count)
    return hits_of_name(filter, init_record(filter->records, value));
  Hits hits = int_map_get(&filter->by_value, value);
  if (hits || depth == DEEPEST)
    return hits;
  hits = KNOWN | hits_of_name(filter, init_record(filter->records, dag.head));
  VEC_EACH (item, &items)
    hits |= hits_of_value(filter, *item, depth + 1);
  int_map_put(&filter->by_value, value, hits);
  return hits;
}

// The term's path leads to the file, or is the end of the file's path, from some folder on.
static bool names_file(const FilterTerm *term, const Source *source) {
  for (const char *end = source->path; end; end = strchr(end, '/') ? strchr(end, '/') + 1 : NULL)
    if (glob_matches_path(term->path, end))
      return true;
  return os_same_file(term->file, source->file);
}

static bool names_any_file(const Filter *filter, const FilterTerm *term) {
  VEC_EACH (source, &filter->session->sources.opened)
    if (names_file(term, *source))
      return true;
  return false;
}

static bool spans_line(Filter *filter, FilterTerm *term, Location start) {
  Sources *const sources = &filter->session->sources;
  const int64_t line = term->line;
  const uint32_t first = sources_position(sources, start).line;
  if (!term->nearest_line || llabs(line - first) < llabs(line - term->nearest_line))
    term->nearest_line = first;
  if (first >= line)
    return first == line;
  const Location end = records_extent(filter->records, start).end;
  return sources_at(sources, end) == sources_at(sources, start) &&
         line <= sources_position(sources, end).line;
}

static Hits hits_of_statement(Filter *filter, Location start) {
  Hits hits = start ? int_map_get(&filter->by_location, start) : KNOWN;
  if (hits)
    return hits;
  for (uint32_t i = 0; i < filter->term_count; i++) {
    FilterTerm *const term = &filter->terms[i];
    if (term->path && names_file(term, sources_at(&filter->session->sources, start)) &&
        (!term->line || spans_line(filter, term, start)))
      hits |= 1U << i;
  }
  int_map_put(&filter->by_location, start, hits | KNOWN);
  return hits;
}

static Hits hits_of_place(Filter *filter, const Record *record) {
  const Records *const records = filter->records;
  Hits hits = 0;
  filter->origins.count = 0;
  record_origins(records, record, &filter->origins);
  VEC_EACH (origin, &filter->origins)
    hits |= hits_of_statement(filter, origin->location);
  for (uint32_t i = 0; i < record_ancestor_count(record); i++)
    hits |= hits_of_statement(filter, record_location(record_ancestor(records, record, i)));
  return hits;
}

static Hits hits_of_definition(Filter *filter, const Record *record) {
  Hits hits = hits_of_name(filter, record);
  for (size_t i = 0; i < COUNT_OF(filter->fields); i++)
    hits |= hits_of_value(filter, record_field(record, filter->fields[i]), 0);
  return filter->has_paths ? hits | hits_of_place(filter, record) : hits;
}

static Hits hits_of_tree(Filter *filter, const Tree *tree) {
  Hits hits = hits_of_name(filter, tree->term->record);
  VEC_EACH (call, &tree->annotations->calls)
    hits |= hits_of_name(filter, call->predicate->record);
  for (uint32_t i = 0; i < tree->child_count; i++)
    hits |= hits_of_tree(filter, tree->children[i]);
  return hits;
}

static bool picks(Filter *filter, Hits hits) {
  filter->used |= hits;
  return hits & ~(Hits)KNOWN;
}

bool filter_picks_definition(Filter *filter, const Record *record) {
  return !filter->term_count || picks(filter, hits_of_definition(filter, record));
}

bool filter_picks_pattern(Filter *filter, const Pattern *pattern) {
  return !filter->term_count || picks(filter, hits_of_definition(filter, pattern->record) |
                                                  hits_of_tree(filter, pattern->source) |
                                                  hits_of_tree(filter, pattern->result));
}

// Offers the nearest spelling, then names that begin alike, among those that patterns mention.
static void write_near_names(Filter *filter, const char *text, Buffer *out) {
  const RecordList defs = records_defs(filter->records);
  const size_t length = strcspn(text, "*?[");
  SpellChecker checker = spell_checker_for(text);
  VEC_EACH (def, &defs)
    if (filter->by_def[record_id(*def)] && !record_is_anonymous(*def))
      spell_checker_consider(&checker, record_name(filter->records, *def));
  unsigned count = checker.best != NULL;
  if (checker.best)
    buffer_format(out, "'%s'", checker.best);
  VEC_EACH (def, &defs) {
    const char *const name = record_name(filter->records, *def);
    if (filter->by_def[record_id(*def)] && length && name != checker.best &&
        count < MOST_SUGGESTED && same_but_for_case(name, text, length))
      buffer_format(out, "%s'%s'", count++ ? ", " : "", name);
  }
}

// Offers the nearest line, or else a file that is spelt alike or has the term in its name.
static void write_near_place(const Filter *filter, const FilterTerm *term, Buffer *out) {
  if (term->nearest_line) {
    buffer_format(out, "'%s:%u'", term->path, term->nearest_line);
    return;
  }
  if (names_any_file(filter, term))
    return;
  SpellChecker checker = spell_checker_for(term->path);
  const char *longer = NULL;
  VEC_EACH (source, &filter->session->sources.opened) {
    const char *const name = (*source)->path + os_folder_length((*source)->path);
    spell_checker_consider(&checker, name);
    longer = !longer && strstr(name, term->path) ? name : longer;
  }
  if (checker.best || longer)
    buffer_format(out, "'%s'", checker.best ? checker.best : longer);
}

void filter_excuse_files(Filter *filter) {
  for (uint32_t i = 0; i < filter->term_count; i++) {
    const FilterTerm *const term = &filter->terms[i];
    filter->used |= (Hits)(term->path && !term->line && names_any_file(filter, term)) << i;
  }
}

void filter_report_idle_terms(Filter *filter) {
  for (uint32_t i = 0; i < filter->term_count; i++) {
    const FilterTerm *const term = &filter->terms[i];
    if (filter->used >> i & 1)
      continue;
    Buffer near = {0};
    if (term->path)
      write_near_place(filter, term, &near);
    else
      write_near_names(filter, term->text, &near);
    report_error(filter->session, NO_LOCATION, "no pattern %s '%s'%s%s%s",
                 term->path ? "is written at" : "is named or mentions", term->text,
                 near.length ? "; did you mean " : "", buffer_string(&near),
                 near.length ? "?" : "");
    buffer_free(&near);
  }
}
