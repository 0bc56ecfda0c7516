#include "emit/patterns/check/gaps.h"

#include "emit/patterns/json.h"

enum {
  LINE_WIDTH = 100,
  INDENT = 2,
  HANGING_INDENT = 6,
  MOST_NAMED_TYPES = 4,
  MOST_SHOWN_TYPES = 8
};

// An operation, with all the types on which it fails in one way.
typedef struct Row {
  Symbol when, operation;
  Buffer types;
  uint32_t type_count;
  bool has_any_type;
  Symbol all_types;
  uint32_t heading, line,
      order; // the first row with its condition, and with its types too; its own
} Row;

typedef struct Table {
  const Target *target;
  bool shows_all;
  Symbols texts;
  VEC(Row) rows;
  IntMap row_of; // by condition and operation, from 1
  Buffer cell;
} Table;

static const char *type_name(const Target *target, TypeId type) {
  return record_name(target->records, target->types.items[type].record);
}

static Symbol operation_of(Table *table, const Gap *gap) {
  table->cell.length = 0;
  buffer_text(&table->cell, record_name(table->target->records, gap->node));
  if (!gap->has_any_detail)
    buffer_format(&table->cell, "(%s)", gap->detail ? gap->detail : "plain");
  return symbol_of(&table->texts, buffer_string(&table->cell));
}

static void add_gap(Table *table, const Gap *gap) {
  const Symbol when = symbol_of(&table->texts, gap->when), operation = operation_of(table, gap);
  if (!int_map_get(&table->row_of, key_pair(when, operation))) {
    VEC_PUSH(&table->rows, (Row){when, operation, .has_any_type = gap->has_any_type});
    int_map_put(&table->row_of, key_pair(when, operation), table->rows.count);
  }
  Row *const row = &table->rows.items[int_map_get(&table->row_of, key_pair(when, operation)) - 1];
  buffer_text(&row->types, row->type_count++ ? " " : "");
  if (gap->other_type)
    buffer_format(&row->types, "%s->", type_name(table->target, gap->other_type));
  buffer_text(&row->types, gap->type ? type_name(table->target, gap->type) : "no type");
}

static uint32_t first_with(IntMap *firsts, uint64_t key, uint32_t order) {
  if (!int_map_get(firsts, key))
    int_map_put(firsts, key, order + 1);
  return int_map_get(firsts, key);
}

// What always fails is the least surprising, and comes last.
static void number_rows(Table *table) {
  IntMap firsts = {0};
  VEC_EACH (row, &table->rows) {
    const bool is_summed_up =
        row->has_any_type && !table->shows_all && row->type_count > MOST_NAMED_TYPES;
    row->all_types =
        symbol_of(&table->texts, is_summed_up ? "any type" : buffer_string(&row->types));
    buffer_free(&row->types);
    row->order = (uint32_t)(row - table->rows.items);
    row->heading = *symbol_text(&table->texts, row->when)
                       ? first_with(&firsts, row->when, row->order)
                       : UINT32_MAX;
    row->line = first_with(&firsts, key_pair(row->all_types, row->when), row->order);
  }
  int_map_free(&firsts);
}

static int compare_rows(const void *left, const void *right) {
  const Row *const a = left, *const b = right;
  if (a->heading != b->heading)
    return a->heading < b->heading ? -1 : 1;
  if (a->line != b->line)
    return a->line < b->line ? -1 : 1;
  return a->order < b->order ? -1 : 1;
}

static void write_wrapped(const char *text, size_t indent, Buffer *out) {
  buffer_repeat(out, ' ', indent);
  for (size_t column = indent, length; *text; text += length, column += length) {
    length = 1 + strcspn(text + 1, " ");
    if (*text == ' ' && column + length > LINE_WIDTH) {
      buffer_char(out, '\n');
      buffer_repeat(out, ' ', column = HANGING_INDENT - 1);
    }
    buffer_write(out, text, length);
  }
  buffer_char(out, '\n');
}

static void write_types(const Table *table, const Row *row, Buffer *out) {
  const char *const types = symbol_text(&table->texts, row->all_types), *end = types;
  uint32_t shown = 0;
  for (; *end && (table->shows_all || shown < MOST_SHOWN_TYPES); shown++)
    end += 1 + strcspn(end + 1, " ");
  buffer_write(out, types, (size_t)(end - types));
  if (*end)
    buffer_format(out, " and %u more", row->type_count - shown);
  buffer_char(out, ':');
}

static void write_rows(Table *table, Buffer *out) {
  const Row *const rows = table->rows.items;
  Buffer *const line = &table->cell;
  for (uint32_t first = 0, end = 0; first < table->rows.count; first = end) {
    const char *const when = symbol_text(&table->texts, rows[first].when);
    line->length = 0;
    buffer_format(line, "uncovered%s%s:", *when ? " " : "", when);
    if (!first || rows[first - 1].heading != rows[first].heading)
      write_wrapped(buffer_string(line), 0, out);
    line->length = 0;
    write_types(table, &rows[first], line);
    for (; end < table->rows.count && rows[end].line == rows[first].line; end++)
      buffer_format(line, " %s", symbol_text(&table->texts, rows[end].operation));
    write_wrapped(buffer_string(line), INDENT, out);
  }
}

void write_gaps(const Target *target, const Gaps *gaps, bool shows_all, Buffer *out) {
  Table table = {target, shows_all};
  VEC_RESERVE(&table.rows, 0);
  VEC_EACH (gap, gaps)
    add_gap(&table, gap);
  number_rows(&table);
  qsort(table.rows.items, table.rows.count, sizeof(Row), compare_rows);
  write_rows(&table, out);
  symbols_free(&table.texts);
  VEC_FREE(&table.rows);
  int_map_free(&table.row_of);
  buffer_free(&table.cell);
}

void write_json_gaps(const Target *target, const Gaps *gaps, Buffer *out) {
  VEC_EACH (gap, gaps) {
    json_quoted(out, gap == gaps->items ? "\n{\"node\":" : ",\n{\"node\":",
                record_name(target->records, gap->node));
    if (!gap->has_any_detail)
      json_quoted(out, ",\"detail\":", gap->detail ? gap->detail : "plain");
    if (gap->type)
      json_quoted(out, ",\"type\":", type_name(target, gap->type));
    if (gap->other_type)
      json_quoted(out, ",\"from\":", type_name(target, gap->other_type));
    json_quoted(out, ",\"when\":", gap->when);
    buffer_char(out, '}');
  }
}
