// Finds where a part of a pattern was written: the dag that looks most like it in the text of the
// definition, of the defms that expanded it, and of its classes.
#include "patterns/builder.h"
#include "patterns/statements.h"

enum { UNLIKE = -1000000, DEEPEST_COMPARED = 4 };

typedef struct Search {
  Builder *builder;
  Place place;
  Dag dag;
  int best_score;
  Location best, by_name;
} Search;

// One argument in the text of a dag.
typedef struct Piece {
  const char *value, *value_end; // equal for a bare $name
  const char *name;              // at its `$`, or null
  const char *next;
} Piece;

static bool spells(const char *start, const char *end, const char *text) {
  return strlen(text) == (size_t)(end - start) && !memcmp(start, text, (size_t)(end - start));
}

// An operator ends where the next value starts, with no comma.
static Piece read_piece(const char *text, bool is_operator) {
  text = skip_blanks(text);
  Piece piece = {text, text, NULL, NULL};
  for (bool continues = true; *text && !strchr(",):$", *text);) {
    if (is_operator && !continues && !strchr(".#<", *text))
      break;
    const bool is_call = *text == '!' || (continues && text > piece.value && *text == '<');
    continues = is_call || *text == '.' || *text == '#';
    piece.value_end = skip_group(text);
    text = skip_blanks(piece.value_end);
  }
  const char *const name = *text == ':' ? skip_blanks(text + 1) : text;
  if (*name == '$' && (!is_operator || name != text))
    text = skip_blanks(skip_token(piece.name = name));
  piece.next = text + (*text == ',' || *text == ':');
  return piece;
}

static int dag_likeness(const Builder *builder, const char *text, const Dag *dag, int depth);

// A word that names no def is taken for a variable, which could be anything.
static int value_likeness(const Builder *builder, Piece piece, Init value, int depth) {
  const Records *const records = builder->schema.records;
  Dag inner;
  if (piece.value == piece.value_end)
    return init_kind(records, value) == INIT_UNSET ? 2 : UNLIKE;
  if (*piece.value == '(' && !init_dag(records, value, &inner))
    return UNLIKE;
  if (*piece.value == '(')
    return depth < DEEPEST_COMPARED ? dag_likeness(builder, piece.value, &inner, depth + 1) : 0;
  if (spells(piece.value, piece.value_end, def_name(&builder->schema, value)))
    return 2;
  const Symbol word =
      symbol_find(builder->schema.symbols, piece.value, (size_t)(piece.value_end - piece.value));
  return word && records_def(records, text_of(builder, word)) ? -1 : 0;
}

static int dag_likeness(const Builder *builder, const char *text, const Dag *dag, int depth) {
  Piece piece = read_piece(text + 1, true);
  int score = 2 + value_likeness(builder, piece, dag->head, depth);
  for (uint32_t i = 0; i < dag->count && score > UNLIKE / 2; i++) {
    if (*skip_blanks(piece.next) == ')')
      return UNLIKE;
    piece = read_piece(piece.next, false);
    const Symbol name = dag->names[i];
    if (piece.name
            ? !name || !spells(piece.name + 1, skip_token(piece.name), text_of(builder, name))
            : name)
      return UNLIKE;
    score += (name ? 2 : 0) + value_likeness(builder, piece, dag->arguments[i], depth);
  }
  return *skip_blanks(piece.next) == ')' && score > UNLIKE / 2 ? score : UNLIKE;
}

static const char *text_of_position(const char *dag, int32_t position) {
  Piece piece = read_piece(dag + 1, true);
  for (int32_t i = 0; i <= position; i++)
    piece = read_piece(piece.next, false);
  return piece.value;
}

static void search_statement(Search *search, Location start) {
  const Builder *const builder = search->builder;
  const Sources *const sources = &builder->session->sources;
  const char *const first = text_at(sources, start);
  const char *const end = first + (statement_end(sources, start) - start);
  const Symbol name = search->place.position < 0 ? 0 : search->dag.names[search->place.position];
  bool follows_operation = false;
  for (const char *text = first; (text = skip_blanks(text)) < end; text = skip_token(text)) {
    const int score =
        *text == '(' && !follows_operation ? dag_likeness(builder, text, &search->dag, 0) : 0;
    if (score > search->best_score) {
      search->best_score = score;
      search->best = start + (Location)(text_of_position(text, search->place.position) - first);
    }
    if (*text == '$' && name && !search->by_name &&
        spells(text + 1, skip_token(text), text_of(builder, name)))
      search->by_name = start + (Location)(text - first);
    follows_operation = *text == '!' || *text == '>';
  }
}

static void search_record(Search *search, const Record *record) {
  const Records *const records = search->builder->schema.records;
  Origins origins = {0};
  record_origins(records, record, &origins);
  VEC_EACH (origin, &origins)
    if (origin->kind != ORIGIN_FOREACH && origin->location)
      search_statement(search, origin->location);
  VEC_FREE(&origins);
  for (uint32_t i = record_ancestor_count(record); i--;)
    search_statement(search, record_location(record_ancestor(records, record, i)));
}

Location locate(Builder *builder, Place place) {
  const Record *const record = builder->work.record;
  const Location start = record ? record_location(record) : builder->work.location;
  Search search = {.builder = builder, .place = place};
  if (!start || !init_dag(builder->schema.records, place.dag, &search.dag))
    return start;
  if (record)
    search_record(&search, record);
  else
    search_statement(&search, start);
  return search.best ? search.best : search.by_name ? search.by_name : start;
}

bool is_within_definition(Builder *builder, const Record *def, Location at) {
  const Location start = record_location(def);
  return at >= start && at <= statement_end(&builder->session->sources, start);
}
