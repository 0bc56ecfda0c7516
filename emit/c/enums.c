// Enums whose names come from a description, and may collide once they are made fit for C.
#include "emit/c/internal.h"

static bool is_taken(const CEnum *names, Buffer *word) {
  const char *const text = buffer_string(word);
  return (names->is_reserved && names->is_reserved(names->context, text)) ||
         symbol_find(&names->made, text, word->length);
}

static const char *make_word(CEnum *names, const char *text) {
  Buffer word = {0};
  c_word(&word, text);
  const size_t length = word.length;
  const Symbol stem = symbol_intern(&names->stems, buffer_string(&word), length);
  uint32_t suffix = VEC_GET(&names->suffixes, stem);
  for (suffix += !suffix; is_taken(names, &word);) {
    word.length = length;
    buffer_format(&word, "_%u", ++suffix);
  }
  VEC_SET(&names->suffixes, stem, suffix);
  symbol_intern(&names->made, word.data, word.length);
  const char *const made = arena_text(&names->arena, word.data, word.length);
  buffer_free(&word);
  return made;
}

void c_enum_add(CEnum *names, const char *text, bool is_unique, uint32_t value,
                const char *comment) {
  assert(value < names->limit);
  const char *const word = is_unique && c_is_word(text) ? text : make_word(names, text);
  VEC_PUSH(&names->enumerators, (CEnumerator){word, comment, value});
  if (!VEC_GET(&names->first, value))
    VEC_SET(&names->first, value, names->enumerators.count);
}

const char *c_enum_word(const CEnum *names, uint32_t value) {
  const uint32_t first = VEC_GET(&names->first, value);
  return first ? names->enumerators.items[first - 1].word : NULL;
}

void c_enum_write(CWriter *c, const CEnum *names) {
  c_line(c, "enum {");
  c->depth++;
  VEC_EACH (each, &names->enumerators) {
    buffer_text(current_line(c), names->prefix);
    buffer_text(&c->line, each->word);
    buffer_text(&c->line, " = ");
    buffer_int(&c->line, each->value);
    buffer_char(&c->line, ',');
    if (each->comment) {
      buffer_text(&c->line, " // ");
      escape_comment(&c->line, each->comment, LONGEST_COMMENT);
    }
    c_end_line(c);
  }
  c_line(c, "%s = %u", names->limit_name, names->limit);
  c->depth--;
  c_line(c, "};");
  c_blank_line(c);
}

void c_enum_free(CEnum *names) {
  VEC_FREE(&names->enumerators);
  VEC_FREE(&names->first);
  VEC_FREE(&names->suffixes);
  symbols_free(&names->made);
  symbols_free(&names->stems);
  arena_free(&names->arena);
}
