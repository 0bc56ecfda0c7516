// Quotes nodes as their author wrote them, for errors and for --trace-types.
#include "patterns/read/reader.h"

enum { LONGEST_TEXT = 36 };

#define JOIN(...) join_words(reader, (const char *const[]){__VA_ARGS__, NULL})

static const char *take_text(Reader *reader) {
  const size_t length = reader->text.length;
  reader->text.length = 0;
  return arena_text(&reader->reporter->scratch, reader->text.data, length);
}

const char *join_words(Reader *reader, const char *const *words) {
  for (; *words; words++)
    buffer_text(&reader->text, *words);
  return take_text(reader);
}

const char *numbered_word(Reader *reader, const char *word, int64_t number) {
  buffer_text(&reader->text, word);
  buffer_int(&reader->text, number);
  return take_text(reader);
}

static void write_value(const Records *records, Init value, Symbol name, Buffer *out) {
  const bool is_bare_name = name && init_kind(records, value) == INIT_UNSET;
  Dag dag;
  if (init_dag(records, value, &dag)) {
    buffer_char(out, '(');
    init_print(records, dag.head, out);
    for (uint32_t i = 0; i < dag.count && out->length <= LONGEST_TEXT; i++) {
      buffer_text(out, i ? ", " : " ");
      write_value(records, dag.arguments[i], dag.names[i], out);
    }
    buffer_char(out, ')');
  } else if (!is_bare_name) {
    init_print(records, value, out);
  }
  if (name) {
    buffer_text(out, is_bare_name ? "$" : ":$");
    buffer_text(out, symbol_text(&records_session(records)->symbols, name));
  }
}

const char *node_head(Reader *reader, const Node *node) {
  const bool is_call = node->child_count && node->children[0]->term->kind == TERM_INTRINSIC;
  const Term *const term = node->fragment ? node->fragment
                           : is_call      ? node->children[0]->term
                                          : node->term;
  return term->name ? term->name : numbered_word(reader, "", term->literal);
}

const char *node_text(Reader *reader, const Node *node) {
  const Records *const records = reader->schema->records;
  const Place place = node->place;
  Dag dag;
  if (!init_dag(records, place.dag, &dag) || node->term->record == reader->reporter->current.record)
    return node_head(reader, node);
  if (place.position == AT_OPERATOR)
    write_value(records, place.dag, NO_SYMBOL, &reader->text);
  else
    write_value(records, dag.arguments[place.position], dag.names[place.position], &reader->text);
  const char *written = take_text(reader);
  if (place.position == AT_OPERATOR && strlen(written) > LONGEST_TEXT)
    written = JOIN("(", node_head(reader, node), " ...)");
  if (!node->is_inside_fragment)
    return written;
  return JOIN(node->term->name ? node->term->name : "a constant", " in ", written);
}
