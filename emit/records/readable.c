#include "emit/records/readable.h"

#include "records/history.h"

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
    const int64_t room = (int64_t)(brief->end - out->length) + 1;
    init_printer_write(&(InitPrinter){records, out, room}, value);
  }
}

void write_readable_value(const Records *records, Init value, size_t room, Buffer *out) {
  write_part(&(BriefValue){records, out, out->length + room}, value);
}
