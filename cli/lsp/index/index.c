// Builds the index, and finds things in it.
#include "cli/lsp/index/binder.h"
#include "grammar/parse.h"

EntityId index_add(SymbolIndex *index, Entity entity) {
  VEC_PUSH(&index->entities, entity);
  return index->entities.count - 1;
}

void index_truncate(SymbolIndex *index, EntityId first) {
  for (; index->entities.count > first; index->entities.count--)
    free(VEC_LAST(&index->entities).ancestors.items);
}

static uint64_t name_key(NameSpace space, EntityId owner, Symbol name) {
  return key_pair(owner * SPACE_COUNT + space, name);
}

void index_enter(SymbolIndex *index, NameSpace space, EntityId owner, EntityId entity) {
  int_map_put(&index->names, name_key(space, owner, entity_of(index, entity)->name), entity);
}

// The map cannot forget a key, so it may hold entities of a probe that has ended.
EntityId index_find(const SymbolIndex *index, NameSpace space, EntityId owner, Symbol name) {
  const EntityId id = int_map_get(&index->names, name_key(space, owner, name));
  if (!id || id >= index->entities.count)
    return NO_ENTITY;
  const Entity *const entity = entity_of(index, id);
  const EntityKind member = space == SPACE_FIELD ? ENTITY_FIELD : ENTITY_PARAMETER;
  const bool fits = space < SPACE_FIELD || (entity->owner == owner && entity->kind == member);
  return entity->name == name && fits ? id : NO_ENTITY;
}

static void add_ancestor(SymbolIndex *index, EntityId heir, EntityId ancestor) {
  if (VEC_GET(&index->stamps, ancestor) == index->stamp)
    return;
  VEC_SET(&index->stamps, ancestor, index->stamp);
  VEC_PUSH(&entity_of(index, heir)->ancestors, ancestor);
}

void index_inherit(SymbolIndex *index, EntityId heir, EntityId parent) {
  if (!parent || parent == heir)
    return;
  index->stamp++;
  VEC_EACH (known, &entity_of(index, heir)->ancestors)
    VEC_SET(&index->stamps, *known, index->stamp);
  const Entity *const entity = entity_of(index, parent);
  VEC_EACH (ancestor, &entity->ancestors)
    add_ancestor(index, heir, *ancestor);
  if (entity->kind == ENTITY_CLASS || entity->first_field)
    add_ancestor(index, heir, parent);
}

EntityId index_site(const SymbolIndex *index, Location at) {
  return int_map_get(&index->sites, at);
}

static const Record *def_with_name(const SymbolIndex *index, Symbol name) {
  return records_def(index->records, symbol_text(&index->session->symbols, name));
}

static EntityId add_generated(SymbolIndex *index, const Record *def) {
  const EntityId site = index_site(index, record_location(def));
  const Range range = site ? entity_of(index, site)->name_range : range_at(record_location(def));
  const EntityId id = index_add(index, (Entity){.kind = ENTITY_GENERATED,
                                                .name = record_symbol(def),
                                                .name_range = range,
                                                .extent = range,
                                                .record = def});
  entity_of(index, id)->type = record_static_type(id);
  index_inherit(index, id, site);
  // A defm may add classes of its own.
  for (uint32_t i = record_ancestor_count(def); i-- > 0;) {
    const Symbol name = record_symbol(record_ancestor(index->records, def, i));
    const EntityId class = index_find(index, SPACE_TYPE, NO_ENTITY, name);
    if (!index_is_a(index, id, class))
      index_inherit(index, id, class);
  }
  index_enter(index, SPACE_VALUE, NO_ENTITY, id);
  return id;
}

EntityId index_find_value(SymbolIndex *index, Symbol name) {
  const EntityId known = index_find(index, SPACE_VALUE, NO_ENTITY, name);
  const Record *const def = known ? NULL : def_with_name(index, name);
  return def ? add_generated(index, def) : known;
}

EntityId index_find_field(const SymbolIndex *index, EntityId record, Symbol name) {
  VEC_EACH (ancestor, &entity_of(index, record)->ancestors) {
    const EntityId field = entity_of(index, *ancestor)->first_field
                               ? index_find(index, SPACE_FIELD, *ancestor, name)
                               : NO_ENTITY;
    if (field)
      return field;
  }
  return index_find(index, SPACE_FIELD, record, name);
}

bool index_is_local(const SymbolIndex *index, EntityId id) {
  const Entity *const entity = entity_of(index, id);
  if (entity->kind == ENTITY_DEFVAR)
    return index_find(index, SPACE_VALUE, NO_ENTITY, entity->name) != id;
  return entity->kind == ENTITY_PARAMETER || entity->kind >= ENTITY_ITERATOR;
}

bool index_is_a(const SymbolIndex *index, EntityId record, EntityId class) {
  if (record == class)
    return true;
  if (entity_of(index, class)->kind == ENTITY_COMMON) {
    VEC_EACH (each, &entity_of(index, class)->ancestors)
      if (!index_is_a(index, record, *each))
        return false;
    return true;
  }
  VEC_EACH (ancestor, &entity_of(index, record)->ancestors)
    if (*ancestor == class)
      return true;
  return false;
}

const Mention *index_mention_at(const SymbolIndex *index, Location at) {
  const Mention *before = NULL;
  VEC_EACH (mention, &index->mentions) {
    if (range_holds(mention->range, at))
      return mention;
    if (mention->range.end == at)
      before = mention;
  }
  return before;
}

// Sources are opened in the order of reading, so of two that differ, the later has an includer.
static bool is_read_after(const Sources *sources, Location first, Location second) {
  for (;;) {
    const Source *const left = sources_at(sources, first), *const right =
                                                               sources_at(sources, second);
    const Location outer = (left->start > right->start ? left : right)->included_at;
    if (left == right || !outer)
      return first > second;
    *(left->start > right->start ? &first : &second) = outer;
  }
}

EntityId index_first_after(const SymbolIndex *index, Location at, EntityId end) {
  uint32_t low = 0;
  for (uint32_t high = index->statements.count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (is_read_after(&index->session->sources, index->statements.items[middle].at, at))
      high = middle;
    else
      low = middle + 1;
  }
  return low < index->statements.count ? index->statements.items[low].first_entity : end;
}

const char *index_text(const SymbolIndex *index, Range range, int *length) {
  const Source *const source = sources_at(&index->session->sources, range.begin);
  const Location last = source->start + source->length;
  *length = (int)((range.end < range.begin || range.end > last ? last : range.end) - range.begin);
  return source->text + (range.begin - source->start);
}

// Building

void binder_start(Binder *binder, SymbolIndex *index, Probe *probe) {
  *binder = (Binder){.index = index, .probe = probe};
  find_opcodes(binder);
}

void binder_finish(Binder *binder) {
  scopes_free(&binder->scopes);
  VEC_FREE(&binder->lets);
  VEC_FREE(&binder->strings);
  int_map_free(&binder->labels);
  int_map_free(&binder->opcodes);
}

static void add_product(SymbolIndex *index, const Record *def, Location site) {
  const EntityId id = index_site(index, site);
  Entity *const entity = entity_of(index, id);
  if (!id || index->products.items[entity->first_product].record == def)
    return;
  VEC_PUSH(&index->products, (ProductLink){def, entity->first_product});
  entity->first_product = index->products.count - 1;
  if (entity->kind == ENTITY_DEF && entity->name == record_symbol(def) && !entity->is_pasted &&
      entity_of(index, entity->owner)->kind != ENTITY_MULTICLASS) {
    entity->record = def;
    index_enter(index, SPACE_VALUE, NO_ENTITY, id);
  }
}

// From the last to the first, since each list grows at its head.
static void add_products(SymbolIndex *index) {
  const RecordList defs = records_defs(index->records);
  Origins origins = {0};
  for (uint32_t i = defs.count; i-- > 0;) {
    origins.count = 0;
    if (record_symbol(defs.items[i])) // a def that failed may have no name
      record_origins(index->records, defs.items[i], &origins);
    VEC_EACH (origin, &origins)
      add_product(index, defs.items[i], origin->location);
  }
  VEC_FREE(&origins);
}

static bool take_statement(void *binder, const Stmt *statement) {
  bind_statements(binder, statement);
  return !session_is_cancelled(((Binder *)binder)->index->session);
}

SymbolIndex *index_build(Records *records, Source *root) {
  SymbolIndex *const index = memory_zeroed(1, sizeof *index);
  Session *const session = records_session(records);
  index->records = records;
  index->session = session;
  index_add(index, (Entity){0});
  VEC_PUSH(&index->products, (ProductLink){0});
  if (!root)
    return index;
  Binder binder;
  binder_start(&binder, index, NULL);
  const SavedDiagnostics saved = diagnostics_redirect(session, NULL, NULL);
  parse_statements(session, root, take_statement, &binder);
  diagnostics_restore(session, &saved);
  binder_finish(&binder);
  if (!session_is_cancelled(session))
    add_products(index);
  return index;
}

void index_destroy(SymbolIndex *index) {
  if (!index)
    return;
  index_truncate(index, 0);
  VEC_FREE(&index->entities);
  VEC_FREE(&index->mentions);
  VEC_FREE(&index->arguments);
  VEC_FREE(&index->statements);
  VEC_FREE(&index->products);
  VEC_FREE(&index->set_together);
  VEC_FREE(&index->stamps);
  int_map_free(&index->names);
  int_map_free(&index->sites);
  free(index);
}
