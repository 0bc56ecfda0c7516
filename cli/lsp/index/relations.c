// What ties entities to one another, and to records, beyond their mentions.
#include "cli/lsp/index/index.h"

#include "support/text/glob.h"

// Returns whether the set grew.
static bool add_if_any(bool *is_included, const EntityId *fields, uint32_t count) {
  uint32_t included = 0;
  for (uint32_t i = 0; i < count; i++)
    included += is_included[fields[i]];
  for (uint32_t i = 0; included && i < count; i++)
    is_included[fields[i]] = true;
  return included && included < count;
}

// A multiclass or a defm gathers the classes of different records, so there they do not meet.
static bool add_inherited_together(const SymbolIndex *index, const EntityId *field_by_owner,
                                   bool *is_included) {
  bool has_grown = false;
  EntityIds fields = {0};
  VEC_EACH (record, &index->entities) {
    if (record->kind != ENTITY_CLASS && record->kind != ENTITY_DEF &&
        record->kind != ENTITY_GENERATED)
      continue;
    fields.count = 0;
    VEC_EACH (ancestor, &record->ancestors)
      if (field_by_owner[*ancestor])
        VEC_PUSH(&fields, field_by_owner[*ancestor]);
    has_grown |= add_if_any(is_included, fields.items, fields.count);
  }
  VEC_FREE(&fields);
  return has_grown;
}

static void add_same_fields(const SymbolIndex *index, Symbol name, bool *is_included) {
  EntityId *const field_by_owner = memory_zeroed(index->entities.count, sizeof *field_by_owner);
  uint32_t count = 0;
  VEC_EACH (field, &index->entities)
    if (field->kind == ENTITY_FIELD && field->name == name) {
      field_by_owner[field->owner] = (EntityId)(field - index->entities.items);
      count++;
    }
  for (bool has_grown = count > 1; has_grown;) {
    has_grown = add_inherited_together(index, field_by_owner, is_included);
    VEC_EACH (pair, &index->set_together)
      has_grown |= add_if_any(is_included, (EntityId[]){pair->first, pair->second}, 2);
  }
  free(field_by_owner);
}

static EntityId multiclass_of(const SymbolIndex *index, const Entity *entity) {
  return entity_of(index, entity->owner)->kind == ENTITY_MULTICLASS ? entity->owner : NO_ENTITY;
}

// A name that !cast spells before its def is read has an entity as a generated name too.
static bool is_plain_def(const Entity *entity) {
  return (entity->kind == ENTITY_DEF && entity->name && !entity->is_pasted) ||
         entity->kind == ENTITY_GENERATED;
}

void index_add_namesakes(const SymbolIndex *index, EntityId id, bool *is_included) {
  const Entity *const entity = entity_of(index, id);
  is_included[id] = true;
  if (entity->kind == ENTITY_FIELD)
    add_same_fields(index, entity->name, is_included);
  if (!is_plain_def(entity))
    return;
  VEC_EACH (other, &index->entities)
    if (other->name == entity->name && is_plain_def(other) &&
        multiclass_of(index, other) == multiclass_of(index, entity))
      is_included[other - index->entities.items] = true;
}

void index_find_records(const SymbolIndex *index, EntityId id, FoundRecords *found) {
  const EntityKind kind = entity_of(index, id)->kind;
  if (kind == ENTITY_GENERATED)
    VEC_PUSH(found, entity_of(index, id)->record);
  EACH_PRODUCT (link, index, id)
    VEC_PUSH(found, link->record);
  for (EntityId heir = id; kind == ENTITY_CLASS && heir < index->entities.count; heir++)
    if (entity_of(index, heir)->kind == ENTITY_DEF && index_is_a(index, heir, id))
      index_find_records(index, heir, found);
}

// A def of the same multiclass whose name is built the same way.
static void match_siblings(const SymbolIndex *index, const Entity *computed, FoundRecords *found) {
  VEC_EACH (def, &index->entities)
    if (def->kind == ENTITY_DEF && def->owner == computed->owner && def->glob == computed->glob)
      EACH_PRODUCT (link, index, (EntityId)(def - index->entities.items))
        VEC_PUSH(found, link->record);
}

static bool comes_through(const SymbolIndex *index, const Record *def, Symbol multiclass,
                          Origins *origins) {
  origins->count = 0;
  record_origins(index->records, def, origins);
  VEC_EACH (origin, origins)
    if (origin->kind == ORIGIN_DEFM && origin->name == multiclass)
      return true;
  return false;
}

// If the enclosing multiclass makes any of the records, keeps only those.
static void prefer_own(const SymbolIndex *index, EntityId multiclass, uint32_t first,
                       FoundRecords *found) {
  Origins origins = {0};
  uint32_t kept = first;
  for (uint32_t i = first; i < found->count; i++)
    if (comes_through(index, found->items[i], entity_of(index, multiclass)->name, &origins))
      found->items[kept++] = found->items[i];
  if (kept > first)
    found->count = kept;
  VEC_FREE(&origins);
}

static void write_longest_part(const char *glob, Buffer *out) {
  for (size_t length; *glob; glob += length + (glob[length] != 0))
    if ((length = strcspn(glob, "*?")) > out->length) {
      out->length = 0;
      buffer_write(out, glob, length);
    }
}

void index_match_computed(const SymbolIndex *index, EntityId id, FoundRecords *found) {
  const Entity *const computed = entity_of(index, id);
  const char *const glob = symbol_text(&index->session->symbols, computed->glob);
  const Record *const class = entity_of(index, computed->type.record)->record;
  const uint32_t first = found->count;
  if (strcmp(glob, "*") == 0)
    return;
  if (computed->owner)
    match_siblings(index, computed, found);
  if (found->count > first)
    return;
  const RecordList defs = records_defs(index->records);
  // A search for the longest plain part turns most names away sooner than the glob can.
  Buffer part = {0};
  write_longest_part(glob, &part);
  const char *const needed = buffer_string(&part);
  VEC_EACH (def, &defs) {
    const char *const name = record_symbol(*def) ? record_name(index->records, *def) : "";
    if (strstr(name, needed) && record_is_a(*def, class) && glob_matches(glob, name))
      VEC_PUSH(found, *def);
  }
  buffer_free(&part);
  if (computed->owner)
    prefer_own(index, computed->owner, first, found);
}
