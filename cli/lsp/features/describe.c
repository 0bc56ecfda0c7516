#include "cli/lsp/features/describe.h"

#include "records/history.h"
#include "support/text/utf8.h"

enum { LONGEST_DEFAULT = 60, LONGEST_HEADING = 80, MOST_COMMENT_LINES = 40 };

// Applies to what was written from `start` on.
static void put_on_one_line(Buffer *out, size_t start, size_t most) {
  size_t kept = start;
  bool is_in_break = false;
  for (size_t at = start; at < out->length; at++) {
    const char letter = out->data[at];
    const bool was_in_break = is_in_break;
    is_in_break = letter == '\n' || (is_in_break && (letter == ' ' || letter == '\t'));
    if (!is_in_break || !was_in_break)
      out->data[kept++] = (char)(is_in_break ? ' ' : letter);
  }
  out->length = kept;
  if (kept - start <= most)
    return;
  for (out->length = start + most;
       out->length > start && utf8_is_continuation(out->data[out->length]);)
    out->length--;
  buffer_text(out, "...");
}

void write_brief_source(const SymbolIndex *index, Range range, size_t most, Buffer *out) {
  int length;
  const char *const text = index_text(index, range, &length);
  const size_t start = out->length;
  uint32_t end = 0;
  for (Lexeme lexeme = next_lexeme(text, (uint32_t)length, 0);
       lexeme.kind && out->length - start <= most;
       lexeme = next_lexeme(text, (uint32_t)length, lexeme.end)) {
    if (lexeme.kind == LEXEME_COMMENT)
      continue;
    buffer_text(out, lexeme.begin > end ? " " : "");
    buffer_write(out, text + lexeme.begin, lexeme.end - lexeme.begin);
    end = lexeme.end;
  }
  put_on_one_line(out, start, most);
}

static bool write_binary(const Records *records, InitList bits, Buffer *out) {
  VEC_EACH (bit, &bits)
    if (init_kind(records, *bit) != INIT_BIT)
      return false;
  buffer_text(out, "0b");
  int64_t bit = 0;
  for (uint32_t i = bits.count; i-- > 0;)
    buffer_char(out, init_integer(records, bits.items[i], &bit) && bit ? '1' : '0');
  return true;
}

typedef struct BriefValue {
  const Records *records;
  Buffer *out;
  size_t end; // of the room in `out`
} BriefValue;

static void write_part(const BriefValue *brief, Init value);

// The number of an anonymous record says nothing, so an instance is written as it was made.
static bool write_instance(const BriefValue *brief, const Record *def) {
  const Symbols *const symbols = &records_session(brief->records)->symbols;
  Arena arena = {0};
  const HistoryLinks links = record_history(brief->records, def, &arena);
  const bool is_instance = links.count && links.items[0].kind == LINK_INSTANCE;
  if (is_instance) {
    buffer_format(brief->out, "%s<", symbol_text(symbols, links.items[0].name));
    uint32_t count = 0;
    VEC_EACH (argument, &links.items[0].arguments) {
      if (!argument->is_given)
        continue;
      buffer_text(brief->out, count ? ", " : "");
      if (argument != links.items[0].arguments.items + count++)
        buffer_format(brief->out, "%s = ", symbol_text(symbols, argument->name));
      write_part(brief, argument->value);
    }
    buffer_char(brief->out, '>');
  }
  arena_free(&arena);
  return is_instance;
}

// Those of a dag come with their names.
static void write_parts(const BriefValue *brief, InitList parts, const Symbol *names) {
  const Symbols *const symbols = &records_session(brief->records)->symbols;
  for (uint32_t i = 0; i < parts.count && brief->out->length <= brief->end; i++) {
    buffer_text(brief->out, i ? ", " : "");
    write_part(brief, parts.items[i]);
    if (names && names[i])
      buffer_format(brief->out, ":$%s", symbol_text(symbols, names[i]));
  }
}

static void write_part(const BriefValue *brief, Init value) {
  const Records *const records = brief->records;
  Buffer *const out = brief->out;
  const InitKind kind = init_kind(records, value);
  const InitList items = init_items(records, value);
  const Record *const def = init_record(records, value);
  Dag dag;
  if (out->length > brief->end || (def && record_is_anonymous(def) && write_instance(brief, def)) ||
      (kind == INIT_BITS && items.count && write_binary(records, items, out)))
    return;
  if (kind == INIT_LIST) {
    buffer_char(out, '[');
    write_parts(brief, items, NULL);
    buffer_char(out, ']');
  } else if (init_dag(records, value, &dag)) {
    buffer_char(out, '(');
    write_parts(brief, (InitList){&dag.head, 1}, &dag.head_name);
    buffer_text(out, dag.count ? " " : "");
    write_parts(brief, (InitList){dag.arguments, dag.count}, dag.names);
    buffer_char(out, ')');
  } else {
    const size_t start = out->length;
    init_printer_write(&(InitPrinter){records, out, (int64_t)(brief->end - start) + 1}, value);
    put_on_one_line(out, start, SIZE_MAX);
  }
}

void write_brief_value(const Records *records, Init value, size_t most, Buffer *out) {
  const size_t start = out->length;
  write_part(&(BriefValue){records, out, start + most}, value);
  put_on_one_line(out, start, most);
}

void write_declaration(const SymbolIndex *index, EntityId id, Buffer *out) {
  const Entity *const entity = entity_of(index, id);
  write_brief_source(index, (Range){entity->extent.begin, entity->name_range.end}, LONGEST_HEADING,
                     out);
  if (entity->value.begin) {
    buffer_text(out, " = ");
    write_brief_source(index, entity->value, LONGEST_DEFAULT, out);
  }
}

static void write_parameter_list(const SymbolIndex *index, EntityId first, const char *opener,
                                 const char *separator, Buffer *out) {
  for (EntityId each = first; each; each = entity_of(index, each)->next) {
    buffer_text(out, each == first ? opener : separator);
    write_declaration(index, each, out);
  }
  buffer_text(out, first ? ">" : "");
}

void write_parameters(const SymbolIndex *index, EntityId id, bool may_wrap, Buffer *out) {
  const EntityId first = entity_of(index, id)->first_parameter;
  const size_t start = out->length;
  write_parameter_list(index, first, "<", ", ", out);
  if (may_wrap && out->length > LONGEST_HEADING) {
    out->length = start;
    write_parameter_list(index, first, "<\n    ", ",\n    ", out);
  }
}

void write_parents(const Records *records, const Record *record, Buffer *out) {
  uint32_t *const ids = memory_zeroed(record_ancestor_count(record) + 1, sizeof *ids);
  const uint32_t count = record_parents(record, ids);
  for (uint32_t i = 0; i < count; i++) {
    buffer_text(out, i ? ", " : "");
    buffer_text(out, record_name(records, records_classes(records).items[ids[i]]));
  }
  free(ids);
}

// Comments

static const char *start_of_line(const Source *source, const char *at) {
  while (at != source->text && at[-1] != '\n')
    at--;
  return at;
}

static const char *skip_blanks(const char *at) { return at + strspn(at, " \t"); }

static bool is_ruler(const char *text) {
  return strncmp(text, "===", 3) == 0 || strncmp(text, "----", 4) == 0;
}

static void write_comment_line(const char *text, const char *end, Buffer *out) {
  text = skip_blanks(text);
  const char *const after_marks = text + strspn(text, "/*");
  text = after_marks + (*after_marks == ' ');
  while (end > text && (end[-1] == ' ' || (end[-1] == '/' && end[-2] == '*')))
    end -= end[-1] == ' ' ? 1 : 2;
  if (end > text && !is_ruler(text))
    buffer_write(out, text, (size_t)(end - text));
  buffer_text(out, out->length ? "\n" : "");
}

// The first line of the comment that ends just above this line; without one, the line itself.
static const char *comment_above(const Source *source, const char *line) {
  const char *first = line;
  bool is_in_block = line - source->text > 3 && strncmp(line - 3, "*/\n", 3) == 0;
  for (int count = 0; first != source->text && count < MOST_COMMENT_LINES; count++) {
    const char *const above = start_of_line(source, first - 1);
    if (is_in_block && strncmp(skip_blanks(above), "/*", 2) == 0)
      return above;
    if (is_in_block ? memchr(above, ';', (size_t)(first - above)) && strstr(above, "/*") < first
                    : strncmp(skip_blanks(above), "//", 2) != 0)
      break;
    first = above;
  }
  return is_in_block ? line : first;
}

void write_comment_on(const SymbolIndex *index, EntityId id, Buffer *out) {
  const Range extent = entity_of(index, id)->extent;
  const Source *const source = sources_at(&index->session->sources, extent.begin);
  int length;
  const char *const text = index_text(index, extent, &length);
  const char *const line = start_of_line(source, text);
  if (skip_blanks(line) == text)
    for (const char *at = comment_above(source, line); at != line;) {
      const char *const end = memchr(at, '\n', (size_t)(line - at));
      write_comment_line(at, end, out);
      at = end + 1;
    }
  const char *const after = text + length + strspn(text + length, " \t,");
  if (!out->length && strncmp(after, "//", 2) == 0)
    write_comment_line(after, after + strcspn(after, "\n"), out);
}
