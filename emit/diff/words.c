// Puts values, records and patterns into words that hold no anonymous number.
#include "emit/diff/comparison.h"
#include "emit/patterns/labels.h"
#include "support/text/utf8.h"

#include <ctype.h>

enum {
  MOST_ITEMS = 4096, // of a value
  MOST_BYTES = 1 << 16,
  MOST_FIELDS = 4,    // of an anonymous def
  DEEPEST_DEF = 2,    // that is spelt out
  EXCERPT_WIDTH = 96, // in bytes, as are the rest
  SHORT_TEXT = 44,    // is shown whole beside another
  CONTEXT_WIDTH = 16,
  LONGEST_WORD = 32,
};

// Null for a def without a class.
static const Record *first_parent(const Snapshot *snapshot, const Record *def) {
  uint32_t *const parents = memory_zeroed(record_ancestor_count(def) + 1, sizeof *parents);
  const Record *const first =
      record_parents(def, parents) ? snapshot_record(snapshot, parents[0]) : NULL;
  free(parents);
  return first;
}

static const char *class_name(const Snapshot *snapshot, const Record *class) {
  return class ? record_name(snapshot->records, class) : "def";
}

Init first_argument(const Snapshot *snapshot, const Record *def) {
  const Record *const class = first_parent(snapshot, def);
  const ParameterList parameters = class ? record_parameters(class) : (ParameterList){0};
  VEC_EACH (parameter, &parameters)
    for (uint32_t i = 0; i < record_field_count(class); i++) {
      const Init value = record_values(class).items[i];
      if (init_variable(snapshot->records, value) == parameter->field.name)
        return record_field(def, record_field_at(class, i).name);
    }
  return NO_INIT;
}

static void write_nested(const Snapshot *snapshot, Init value, unsigned depth, Buffer *out);

// With the fields that are not as its class has them, which come from its arguments.
static void write_anonymous(const Snapshot *snapshot, const Record *def, unsigned depth,
                            Buffer *out) {
  const Record *const class = first_parent(snapshot, def);
  const InitList values = record_values(def);
  buffer_format(out, "%s{", class_name(snapshot, class));
  for (uint32_t i = 0, shown = 0; i < values.count; i++) {
    const Symbol field = record_field_at(def, i).name;
    if (class && record_field(class, field) == values.items[i])
      continue;
    buffer_text(out, shown ? ", " : "");
    if (depth == DEEPEST_DEF || shown++ == MOST_FIELDS) {
      buffer_text(out, "...");
      break;
    }
    buffer_format(out, "%s = ", symbol_text(snapshot->symbols, field));
    write_nested(snapshot, values.items[i], depth + 1, out);
  }
  buffer_char(out, '}');
}

static void write_nested(const Snapshot *snapshot, Init value, unsigned depth, Buffer *out) {
  Buffer plain = {0};
  init_printer_write(&(InitPrinter){snapshot->records, &plain, MOST_ITEMS}, value);
  const char *text = buffer_string(&plain);
  for (NumberMention mention;
       out->length < MOST_BYTES && (mention = next_mention(snapshot, text)).begin;
       text = mention.end) {
    const Record *const def = mentioned_def(snapshot, mention);
    buffer_write(out, text, (size_t)(mention.begin - text));
    if (def)
      write_anonymous(snapshot, def, depth, out);
    else
      buffer_text(out, "anonymous_*");
  }
  buffer_text(out, out->length < MOST_BYTES ? text : "...");
  buffer_free(&plain);
}

void write_value(const Snapshot *snapshot, Init value, Buffer *out) {
  write_nested(snapshot, value, 0, out);
}

static void write_span(const Buffer *text, size_t from, size_t to, Buffer *out) {
  to = to - from > EXCERPT_WIDTH ? from + EXCERPT_WIDTH : to;
  while (to > from && to < text->length && utf8_is_continuation(text->data[to]))
    to--;
  buffer_text(out, from ? "..." : "");
  for (size_t i = from; i < to; i++) {
    const unsigned char letter = (unsigned char)text->data[i];
    if (letter == '\n' || letter == '\t')
      buffer_text(out, letter == '\n' ? "\\n" : "\\t");
    else if (letter < ' ')
      buffer_format(out, "\\x%02x", letter);
    else
      buffer_char(out, (char)letter);
  }
  buffer_text(out, to < text->length ? "..." : "");
}

void write_excerpt(Buffer *text, Buffer *out) { write_span(text, 0, text->length, out); }

static bool is_in_word(char letter) {
  return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || letter & 0x80;
}

// How much of a common start or end to leave out, so that a little context stays, in whole words.
static size_t omitted(const Buffer *text, size_t common, bool is_end) {
  size_t count = common > CONTEXT_WIDTH ? common - CONTEXT_WIDTH : 0;
  for (size_t steps = 0; count; steps++, count--) {
    const char *const cut = text->data + (is_end ? text->length - count : count);
    const bool is_between_words = is_in_word(cut[-1]) == is_end && is_in_word(*cut) != is_end;
    if (is_between_words || (steps > LONGEST_WORD && !utf8_is_continuation(*cut)))
      break;
  }
  return count > strlen("...") ? count : 0;
}

void write_contrast(Buffer texts[SIDE_COUNT], Buffer *out) {
  const Buffer *const a = &texts[OLDER];
  const Buffer *const b = &texts[NEWER];
  const size_t shorter = a->length < b->length ? a->length : b->length;
  size_t start = 0;
  size_t end = 0;
  while (start < shorter && a->data[start] == b->data[start])
    start++;
  while (start + end < shorter && a->data[a->length - 1 - end] == b->data[b->length - 1 - end])
    end++;
  if (start == a->length && start == b->length) {
    buffer_text(out, "changes within ");
    write_span(b, 0, b->length, out);
  } else {
    const bool is_long = a->length > SHORT_TEXT || b->length > SHORT_TEXT;
    start = is_long ? omitted(a, start, false) : 0;
    end = is_long ? omitted(a, end, true) : 0;
    write_span(a, start, a->length - end, out);
    buffer_text(out, " -> ");
    write_span(b, start, b->length - end, out);
  }
  buffer_free(&texts[OLDER]);
  buffer_free(&texts[NEWER]);
}

// Its first argument, if that is a short name.
static const char *subject_of(const Snapshot *snapshot, const Record *def) {
  const Init argument = first_argument(snapshot, def);
  const Record *const named = init_record(snapshot->records, argument);
  const Symbol name = named ? record_symbol(named) : init_string(argument);
  const char *const text = name ? symbol_text(snapshot->symbols, name) : "";
  size_t length = 0;
  while (is_in_word(text[length]) || text[length] == '-' || text[length] == '.')
    length++;
  const bool is_name = length && length <= SHORT_TEXT && !text[length];
  return is_name && !next_mention(snapshot, text).begin ? text : NULL;
}

void write_record_title(const Snapshot *snapshot, const Record *record, Buffer *out) {
  if (!record_is_anonymous(record)) {
    buffer_format(out, "%s%s", record_is_class(record) ? "class " : "",
                  record_name(snapshot->records, record));
    return;
  }
  const char *const subject = subject_of(snapshot, record);
  buffer_format(out, "%s %s%s%s", record_is_instance(record) ? "an instance of" : "an anonymous",
                class_name(snapshot, first_parent(snapshot, record)), subject ? " for " : "",
                subject ? subject : "");
}

void write_pattern_title(const Snapshot *snapshot, const Pattern *pattern, Buffer *out) {
  write_title(snapshot->patterns, pattern, out);
  buffer_text(out, " (");
  location_print(snapshot->sources, record_location(pattern->record), FILE_NAME_ONLY, out);
  buffer_char(out, ')');
}
