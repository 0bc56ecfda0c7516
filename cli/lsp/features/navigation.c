// Definitions, references, highlights and the links of includes.
#include "cli/lsp/features/answers.h"

enum { MOST_DEFINITIONS = 100 };
// Each costs a load, and hundreds include a file such as OpBase.td.
enum { MOST_OTHER_ROOTS = 8 };

typedef struct Locations {
  const LspQuery *query;
  json_t *list;
  Symbols paths;
  IntMap seen; // by path and offset
} Locations;

static void add_location(Locations *locations, Range range) {
  if (!range.begin)
    return;
  const Source *const source =
      sources_at(&locations->query->analysis->session->sources, range.begin);
  const uint64_t key =
      key_pair(symbol_of(&locations->paths, source->path), range.begin - source->start);
  if (int_map_get(&locations->seen, key))
    return;
  int_map_put(&locations->seen, key, true);
  json_array_append_new(locations->list, query_location(locations->query, range));
}

static json_t *finish_locations(Locations *locations) {
  symbols_free(&locations->paths);
  int_map_free(&locations->seen);
  return locations->list;
}

// A generated name has its parts from a def and from each defm around that.
static void add_makers(Locations *locations, const Record *def, bool with_defms) {
  const SymbolIndex *const index = index_of(locations->query);
  Origins origins = {0};
  record_origins(index->records, def, &origins);
  VEC_EACH (origin, &origins) {
    const Entity *const site = entity_of(index, index_site(index, origin->location));
    if (origin->kind == ORIGIN_DEF)
      add_location(locations, site->kind ? site->name_range : range_at(origin->location));
    else if (origin->kind == ORIGIN_DEFM && with_defms)
      add_location(locations, site->name_range);
  }
  VEC_FREE(&origins);
}

static void add_definitions(Locations *locations, EntityId id) {
  const SymbolIndex *const index = index_of(locations->query);
  const Entity *const entity = entity_of(index, id);
  if (entity->kind == ENTITY_GENERATED) {
    add_makers(locations, entity->record, true);
  } else if (entity->kind == ENTITY_COMPUTED) {
    FoundRecords found = {0};
    index_match_computed(index, id, &found);
    for (uint32_t i = 0; i < found.count && locations->seen.count < MOST_DEFINITIONS; i++)
      add_makers(locations, found.items[i], false);
    VEC_FREE(&found);
  } else {
    add_location(locations, entity->name_range);
  }
}

json_t *answer_definition(LspQuery *query) {
  Locations locations = {query, json_array()};
  CursorSubject subject = subject_begin(query);
  const Source *const included = included_at(query, query->at);
  if (included)
    add_location(&locations, range_at(included->start));
  else if (subject.mention.role != MENTION_KEYWORD)
    add_definitions(&locations, subject.mention.entity);
  subject_end(&subject);
  return finish_locations(&locations);
}

// A flag for each entity whose mentions count. The uses of a def or a defm are those of the names
// that it makes.
static bool *find_related(const SymbolIndex *index, Mention mention) {
  bool *const is_related = memory_zeroed(index->entities.count, sizeof *is_related);
  if (!mention.entity || mention.role == MENTION_KEYWORD)
    return is_related;
  index_add_namesakes(index, mention.entity, is_related);
  if (entity_of(index, mention.entity)->kind != ENTITY_ITERATOR)
    EACH_PRODUCT (link, index, mention.entity)
      is_related[index_find(index, SPACE_VALUE, NO_ENTITY, record_symbol(link->record))] = true;
  is_related[NO_ENTITY] = false;
  return is_related;
}

static bool is_reference(const SymbolIndex *index, const Mention *mention, bool with_declarations) {
  const bool declares =
      mention->role == MENTION_DECLARATION ||
      (mention->role == MENTION_TEXT && entity_of(index, mention->entity)->kind != ENTITY_COMPUTED);
  return mention->role != MENTION_KEYWORD && (with_declarations || !declares);
}

static void add_references(Locations *locations, const SymbolIndex *index, Mention subject) {
  const bool with_declarations =
      json_is_true(json_at(locations->query->params, "context.includeDeclaration"));
  bool *const is_related = find_related(index, subject);
  if (with_declarations && entity_of(index, subject.entity)->kind == ENTITY_GENERATED)
    add_location(locations, entity_of(index, subject.entity)->name_range);
  VEC_EACH (mention, &index->mentions)
    if (is_related[mention->entity] && is_reference(index, mention, with_declarations))
      add_location(locations, mention->range);
  free(is_related);
}

// The entity is known there by the place of its declaration.
static void add_references_of_root(Locations *locations, const Command *command, const Source *home,
                                   Location declared_at) {
  const LspQuery *const own = locations->query;
  LspQuery query = *own;
  Analysis *const analysis = query.analysis = query_load(own, command);
  const Source *const source = analysis_source(analysis, home->path);
  SymbolIndex *const index = index_build(analysis->records, analysis->root);
  const Mention *const mention =
      source ? index_mention_at(index, source->start + (declared_at - home->start)) : NULL;
  locations->query = &query;
  if (mention)
    add_references(locations, index, *mention);
  locations->query = own;
  index_destroy(index);
  analysis_destroy(analysis);
}

static void add_references_of_other_roots(Locations *locations, EntityId id) {
  const SymbolIndex *const index = index_of(locations->query);
  const Entity *const entity = entity_of(index, id);
  if (!id || entity->kind == ENTITY_GENERATED ||
      (index_is_local(index, id) && entity->kind != ENTITY_PARAMETER))
    return;
  const Source *const home = sources_at(&index->session->sources, entity->name_range.begin);
  Commands roots = query_roots(locations->query, home);
  for (uint32_t i = 0; roots.count <= MOST_OTHER_ROOTS && i < roots.count; i++)
    add_references_of_root(locations, &roots.items[i], home, entity->name_range.begin);
  VEC_FREE(&roots);
}

json_t *answer_references(LspQuery *query) {
  Locations locations = {query, json_array()};
  CursorSubject subject = subject_begin(query);
  add_references(&locations, index_of(query), subject.mention);
  if (subject.mention.role != MENTION_KEYWORD)
    add_references_of_other_roots(&locations, subject.mention.entity);
  subject_end(&subject);
  return finish_locations(&locations);
}

json_t *answer_highlights(LspQuery *query) {
  enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };
  const SymbolIndex *const index = index_of(query);
  json_t *const list = json_array();
  CursorSubject subject = subject_begin(query);
  bool *const is_related = find_related(index, subject.mention);
  VEC_EACH (mention, &index->mentions) {
    const bool writes = mention->role == MENTION_DECLARATION || mention->role == MENTION_WRITE;
    if (is_related[mention->entity] && is_reference(index, mention, true) &&
        source_holds(query->source, mention->range.begin))
      json_array_append_new(list, json_pack("{sosi}", "range", query_range(query, mention->range),
                                            "kind", writes ? HIGHLIGHT_WRITE : HIGHLIGHT_READ));
  }
  free(is_related);
  subject_end(&subject);
  return list;
}

json_t *answer_links(LspQuery *query) {
  const Sources *const sources = &query->analysis->session->sources;
  json_t *const list = json_array();
  VEC_EACH (source, &sources->opened) {
    if (!query->source || !source_holds(query->source, (*source)->included_at))
      continue;
    const Range quoted = sources_token_at(sources, (*source)->included_at);
    json_array_append_new(list,
                          json_pack("{soso}", "range",
                                    query_range(query, (Range){quoted.begin + 1, quoted.end - 1}),
                                    "target", json_text(query_uri(query, *source))));
  }
  return list;
}
