// The symbols of a document, as a tree, and those of the workspace that fit a query.
#include "cli/lsp/features/describe.h"

enum { MOST_SYMBOLS = 500 };

// The protocol's SymbolKind; 0 for what is no symbol.
static int symbol_kind(EntityKind kind) {
  enum { NAMESPACE = 3, CLASS = 5, FIELD = 8, INTERFACE = 11, VARIABLE = 13, ARRAY = 18 };
  enum { STRUCT = 23, TYPE_PARAMETER = 26 };
  static const int kinds[ENTITY_COMMON + 1] = {
      [ENTITY_CLASS] = CLASS,    [ENTITY_MULTICLASS] = INTERFACE,  [ENTITY_DEF] = STRUCT,
      [ENTITY_DEFM] = NAMESPACE, [ENTITY_FIELD] = FIELD,           [ENTITY_DEFVAR] = VARIABLE,
      [ENTITY_DEFSET] = ARRAY,   [ENTITY_DEFTYPE] = TYPE_PARAMETER};
  return kinds[kind];
}

static bool is_symbol(const SymbolIndex *index, EntityId id) {
  return symbol_kind(entity_of(index, id)->kind) && *entity_name(index, id);
}

static json_t *detail_of(const SymbolIndex *index, EntityId id) {
  const Entity *const entity = entity_of(index, id);
  Buffer text = {0};
  if (entity->kind == ENTITY_CLASS || entity->kind == ENTITY_MULTICLASS)
    write_parameters(index, id, false, &text);
  else if (entity->type.kind)
    static_type_print(index, entity->type, &text);
  json_t *const detail = json_text(strcmp(buffer_string(&text), "{}") == 0 ? "" : text.data);
  buffer_free(&text);
  return detail;
}

// An include may cut a statement in two.
static Range whole_range(const Source *source, const Entity *entity) {
  const Range extent = entity->extent, name = entity->name_range;
  return (Range){source_holds(source, extent.begin) ? extent.begin : name.begin,
                 source_holds(source, extent.end) && extent.end > name.end ? extent.end : name.end};
}

static json_t *flat_symbol(const LspQuery *query, const char *name, EntityKind kind, Range range,
                           EntityId owner) {
  return json_pack("{sosisoso}", "name", json_text(name), "kind", symbol_kind(kind), "location",
                   query_location(query, range), "containerName",
                   json_text(entity_name(index_of(query), owner)));
}

static json_t *children_of(json_t *symbol) {
  if (!json_object_get(symbol, "children"))
    json_object_set_new(symbol, "children", json_array());
  return json_object_get(symbol, "children");
}

json_t *answer_document_symbols(LspQuery *query) {
  const SymbolIndex *const index = index_of(query);
  const bool nests = query_client_has(
      query, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport", NULL);
  json_t *const list = json_array();
  json_t **const symbols = memory_zeroed(index->entities.count, sizeof *symbols);
  for (EntityId id = 1; query->source && id < index->entities.count; id++) {
    const Entity *const entity = entity_of(index, id);
    if (!source_holds(query->source, entity->name_range.begin) ||
        !source_holds(query->source, entity->name_range.end) || !is_symbol(index, id))
      continue;
    const Range whole = whole_range(query->source, entity);
    symbols[id] =
        nests ? json_pack("{sososisoso}", "name", json_text(entity_name(index, id)), "detail",
                          detail_of(index, id), "kind", symbol_kind(entity->kind), "range",
                          query_range(query, whole), "selectionRange",
                          query_range(query, entity->name_range))
              : flat_symbol(query, entity_name(index, id), entity->kind, whole, entity->owner);
    json_t *const outer = nests ? symbols[entity->owner] : NULL;
    json_array_append_new(outer ? children_of(outer) : list, symbols[id]);
  }
  free(symbols);
  return list;
}

// A symbol of the index or, with a record, a generated name.
typedef struct Hit {
  EntityId entity;
  const Record *record;
} Hit;

typedef VEC(Hit) Hits;

static void consider(Hits *by_likeness, const char *name, const char *typed, Hit hit) {
  const Likeness likeness = likeness_of(name, typed, strlen(typed));
  if (likeness && by_likeness[likeness].count < MOST_SYMBOLS)
    VEC_PUSH(&by_likeness[likeness], hit);
}

// The outermost defm is the place that tells a generated name from its siblings.
static json_t *generated_symbol(const LspQuery *query, const Record *def) {
  const SymbolIndex *const index = index_of(query);
  Origins origins = {0};
  record_origins(index->records, def, &origins);
  EntityId site = NO_ENTITY;
  VEC_EACH (origin, &origins)
    if (origin->kind != ORIGIN_FOREACH && index_site(index, origin->location))
      site = index_site(index, origin->location);
  VEC_FREE(&origins);
  return flat_symbol(query, record_name(index->records, def), ENTITY_DEF,
                     site ? entity_of(index, site)->name_range : range_at(record_location(def)),
                     site);
}

json_t *answer_workspace_symbols(LspQuery *query) {
  const SymbolIndex *const index = index_of(query);
  const char *const given = json_string_value(json_object_get(query->params, "query"));
  const char *const typed = given ? given : "";
  Hits by_likeness[EQUALS + 1] = {0};
  for (EntityId id = 1; id < index->entities.count; id++) {
    const Entity *const entity = entity_of(index, id);
    if (is_symbol(index, id) && !entity->is_pasted && !index_is_local(index, id))
      consider(by_likeness, entity_name(index, id), typed, (Hit){id, NULL});
  }
  const RecordList defs = records_defs(index->records);
  VEC_EACH (def, &defs)
    if (record_symbol(*def) && !record_is_anonymous(*def) &&
        entity_of(index, index_site(index, record_location(*def)))->record != *def)
      consider(by_likeness, record_name(index->records, *def), typed, (Hit){NO_ENTITY, *def});
  json_t *const list = json_array();
  for (Likeness likeness = EQUALS; likeness != UNLIKE; likeness--) {
    VEC_EACH (hit, &by_likeness[likeness]) {
      const Entity *const entity = entity_of(index, hit->entity);
      if (json_array_size(list) < MOST_SYMBOLS)
        json_array_append_new(
            list, hit->record ? generated_symbol(query, hit->record)
                              : flat_symbol(query, entity_name(index, hit->entity), entity->kind,
                                            entity->name_range, entity->owner));
    }
    VEC_FREE(&by_likeness[likeness]);
  }
  return list;
}
