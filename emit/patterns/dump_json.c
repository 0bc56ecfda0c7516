// --dump for scripts: one JSON array, with an entry on each line. docs/debugging.md has the keys.
#include "emit/patterns/entries.h"

typedef struct Writer {
  const PatternSet *set;
  Buffer *out;
  Buffer text;
  Origins origins;
} Writer;

// The prefix holds the key with its punctuation.
static void put_string(Writer *writer, const char *prefix, const char *text) {
  buffer_text(writer->out, prefix);
  buffer_json_string(writer->out, text, strlen(text));
}

static void put_text(Writer *writer, const char *prefix) {
  put_string(writer, prefix, buffer_string(&writer->text));
  writer->text.length = 0;
}

static void put_number(Writer *writer, const char *prefix, int64_t number) {
  buffer_text(writer->out, prefix);
  buffer_int(writer->out, number);
}

static void put_location(Writer *writer, Location location) {
  const Position position =
      sources_position(&records_session(writer->set->target.records)->sources, location);
  put_string(writer, ",\"file\":", position.source->path);
  put_number(writer, ",\"line\":", position.line);
}

static void put_tree(Writer *writer, const char *prefix, const Tree *tree) {
  const Target *const target = &writer->set->target;
  Buffer *const out = writer->out;
  buffer_text(out, prefix);
  if (tree->term->kind == TERM_LITERAL)
    put_number(writer, "{\"value\":", tree->term->literal);
  else
    put_string(writer, tree->is_leaf ? "{\"leaf\":" : "{\"operator\":", tree->term->name);
  if (tree->name)
    put_string(writer, ",\"name\":", symbol_text(target->symbols, tree->name));
  buffer_text(out, ",\"types\":[");
  for (uint32_t i = 0; i < tree->type_count; i++)
    put_string(writer, i ? "," : "", target->types.items[tree->types[i]].name);
  VEC_EACH (call, &tree->marks->calls)
    put_string(writer, call == tree->marks->calls.items ? "],\"predicates\":[" : ",",
               call->predicate->name);
  for (uint32_t i = 0; i < tree->child_count; i++)
    put_tree(writer, i ? "," : "],\"operands\":[", tree->children[i]);
  buffer_text(out, "]}");
}

static void put_requirements(Writer *writer, const Requirements *requirements) {
  buffer_text(writer->out, ",\"requires\":[");
  VEC_EACH (feature, &requirements->features)
    put_string(writer, feature == requirements->features.items ? "" : ",", (*feature)->name);
  buffer_char(writer->out, ']');
  if (requirements->mode || requirements->excluded.count)
    put_string(
        writer, ",\"mode\":",
        (requirements->mode ? requirements->mode : writer->set->target.modes.items[0])->name);
  requirements_print(writer->set, requirements, &writer->text);
  put_text(writer, ",\"condition\":");
}

static void put_origins(Writer *writer, const Record *record) {
  const Target *const target = &writer->set->target;
  const char *separator = "";
  writer->origins.count = 0;
  record_origins(target->records, record, &writer->origins);
  buffer_text(writer->out, ",\"through\":[");
  VEC_EACH (origin, &writer->origins) {
    if (origin->kind == ORIGIN_DEF)
      continue;
    buffer_text(writer->out, separator);
    put_string(writer, origin->kind == ORIGIN_DEFM ? "{\"defm\":" : "{\"foreach\":",
               origin->name ? symbol_text(target->symbols, origin->name) : "");
    if (origin->kind == ORIGIN_FOREACH && origin->value) {
      init_print(target->records, origin->value, &writer->text);
      put_text(writer, ",\"value\":");
    }
    put_location(writer, origin->location);
    buffer_char(writer->out, '}');
    separator = ",";
  }
  buffer_char(writer->out, ']');
}

static void put_entry(Writer *writer, const Entry *entry) {
  const Pattern *const first = entry->items[0];
  put_string(writer, "{\"name\":", record_name(writer->set->target.records, first->record));
  put_location(writer, record_location(first->record));
  put_origins(writer, first->record);
  put_number(writer, ",\"alternative\":", first->alternative);
  put_number(writer, ",\"complexity\":", first->complexity);
  put_number(writer, ",\"added_complexity\":", first->added_complexity);
  put_number(writer, ",\"cost\":", first->cost);
  put_number(writer, ",\"code_size\":", first->code_size);
  VEC_EACH (item, entry) {
    put_number(writer, item == entry->items ? ",\"patterns\":[{\"rank\":" : "},{\"rank\":",
               rank_of(writer->set, *item));
    put_number(writer, ",\"variant\":", (*item)->variant);
    put_requirements(writer, (*item)->requirements);
    put_tree(writer, ",\"source\":", (*item)->source);
    put_tree(writer, ",\"result\":", (*item)->result);
  }
  buffer_text(writer->out, "}]}");
}

void write_json(const PatternSet *set, Entries entries, Buffer *out) {
  Writer writer = {.set = set, .out = out};
  buffer_char(out, '[');
  VEC_EACH (entry, &entries) {
    buffer_text(out, entry == entries.items ? "\n" : ",\n");
    put_entry(&writer, entry);
  }
  buffer_text(out, "\n]\n");
  buffer_free(&writer.text);
  VEC_FREE(&writer.origins);
}
