// Inlay hints: the parameter that each argument is for, and the types that nobody wrote.
#include "cli/lsp/features/answers.h"

#include "support/text/spelling.h"

enum { HINT_TYPE = 1, HINT_PARAMETER = 2 };
enum { MOST_TYPES = 3, LONGEST_TYPE = 40 };

static void add_hint(const LspQuery *query, json_t *list, Location at, int kind, const char *text) {
  const bool is_type = kind == HINT_TYPE;
  json_array_append_new(
      list, json_pack("{sososisb}", "position", query_position(query, at), "label",
                      json_text(arena_format(query->arena, is_type ? ": %s" : "%s:", text)), "kind",
                      kind, "paddingRight", !is_type));
}

// Whether the text ends in the word, as `info.Size` does in `size`, so that a hint would repeat it.
static bool ends_in_word(const char *text, size_t length, const char *word) {
  const size_t size = strlen(word);
  return size <= length && same_but_for_case(text + length - size, word, size) &&
         (size == length || text[length - size - 1] == '.');
}

static void add_argument_hints(const LspQuery *query, Range range, json_t *list) {
  const SymbolIndex *const index = index_of(query);
  VEC_EACH (argument, &index->arguments) {
    if (!range_holds(range, argument->range.begin))
      continue;
    int length;
    const char *const text = index_text(index, argument->range, &length);
    const char *const name = entity_name(index, argument->parameter);
    if (!ends_in_word(text, (size_t)length, name))
      add_hint(query, list, argument->range.begin, HINT_PARAMETER, name);
  }
}

// Returns false if the type is unknown, or is plain to see.
static bool write_type(const LspQuery *query, EntityId id, const FoundRecords *records,
                       Buffer *out) {
  const SymbolIndex *const index = index_of(query);
  const Entity *const entity = entity_of(index, id);
  int length;
  const char *const text = index_text(index, entity->extent, &length);
  if (entity->kind == ENTITY_LABEL)
    return write_label_types(query->analysis, records, entity->name, MOST_TYPES, out) &&
           !(strncmp(text, buffer_string(out), out->length) == 0 && text[out->length] == ':');
  if (entity->kind != ENTITY_DEFVAR && entity->kind != ENTITY_ITERATOR &&
      entity->kind != ENTITY_BOUND)
    return false;
  static_type_print(index, entity->type, out);
  return entity->type.kind && out->length <= LONGEST_TYPE && !strstr(buffer_string(out), "{}");
}

static void add_type_hints(const LspQuery *query, Range range, json_t *list) {
  const SymbolIndex *const index = index_of(query);
  Buffer type = {0};
  FoundRecords records = {0}; // of the owner
  EntityId owner = NO_ENTITY;
  for (EntityId id = 1; id < index->entities.count; id++) {
    const Entity *const entity = entity_of(index, id);
    if (!range_holds(range, entity->name_range.begin))
      continue;
    if (entity->kind == ENTITY_LABEL && entity->owner != owner && query->analysis->patterns) {
      records.count = 0;
      index_find_records(index, owner = entity->owner, &records);
    }
    type.length = 0;
    if (write_type(query, id, &records, &type))
      add_hint(query, list, entity->name_range.end, HINT_TYPE, buffer_string(&type));
  }
  VEC_FREE(&records);
  buffer_free(&type);
}

json_t *answer_inlay_hints(LspQuery *query) {
  json_t *const list = json_array();
  if (!query->source)
    return list;
  const json_t *const asked = json_object_get(query->params, "range");
  const Range range = {query_locate(query, json_object_get(asked, "start")),
                       query_locate(query, json_object_get(asked, "end"))};
  if (range.begin) {
    add_argument_hints(query, range, list);
    add_type_hints(query, range, list);
  }
  return list;
}
