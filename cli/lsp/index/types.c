// Types, as far as they are known without evaluation.
#include "cli/lsp/index/binder.h"

StaticType list_static_type(StaticType element) {
  if (element.depth < UINT16_MAX)
    element.depth++;
  return element;
}

StaticType element_static_type(StaticType list) {
  if (!list.depth)
    return (StaticType){0};
  list.depth--;
  return list;
}

static EntityId common_record(SymbolIndex *index, EntityId left, EntityId right) {
  if (!left || !right)
    return NO_ENTITY;
  if (index_is_a(index, right, left))
    return left;
  if (index_is_a(index, left, right))
    return right;
  const EntityId common = index_add(index, (Entity){.kind = ENTITY_COMMON});
  VEC_EACH (class, &entity_of(index, left)->ancestors)
    if (index_is_a(index, right, *class))
      VEC_PUSH(&entity_of(index, common)->ancestors, *class);
  return common;
}

StaticType common_static_type(SymbolIndex *index, StaticType left, StaticType right) {
  if (!left.kind)
    return right.kind || right.depth > left.depth ? right : left;
  if (left.depth != right.depth || !right.kind)
    return left;
  if (left.kind == TYPE_RECORD && right.kind == TYPE_RECORD)
    left.record = common_record(index, left.record, right.record);
  else if (right.kind == TYPE_INT && (left.kind == TYPE_BIT || left.kind == TYPE_BITS))
    return right;
  return left;
}

// An ancestor comes before those that derive from it.
static bool is_direct_class(const SymbolIndex *index, const Entity *record, EntityId class) {
  for (uint32_t i = record->ancestors.count; record->ancestors.items[--i] != class;) {
    const EntityId later = record->ancestors.items[i];
    if (entity_of(index, later)->kind == ENTITY_CLASS && index_is_a(index, later, class))
      return false;
  }
  return entity_of(index, class)->kind == ENTITY_CLASS;
}

static void print_classes(const SymbolIndex *index, EntityId id, Buffer *out) {
  const Entity *const record = entity_of(index, id);
  if (record->kind == ENTITY_CLASS) {
    buffer_text(out, entity_name(index, id));
    return;
  }
  uint32_t count = 0, written = 0;
  VEC_EACH (class, &record->ancestors)
    count += is_direct_class(index, record, *class);
  buffer_text(out, count == 1 ? "" : "{");
  VEC_EACH (class, &record->ancestors)
    if (is_direct_class(index, record, *class))
      buffer_format(out, "%s%s", written++ ? ", " : "", entity_name(index, *class));
  buffer_text(out, count == 1 ? "" : "}");
}

void static_type_print(const SymbolIndex *index, StaticType type, Buffer *out) {
  static const char *const words[] = {[NO_INIT_TYPE] = "?",
                                      [TYPE_BIT] = "bit",
                                      [TYPE_INT] = "int",
                                      [TYPE_STRING] = "string",
                                      [TYPE_DAG] = "dag"};
  for (uint32_t i = 0; i < type.depth; i++)
    buffer_text(out, "list<");
  if (type.kind == TYPE_RECORD)
    print_classes(index, type.record, out);
  else if (type.kind == TYPE_BITS && type.width)
    buffer_format(out, "bits<%u>", type.width);
  else
    buffer_text(out, type.kind == TYPE_BITS ? "bits" : words[type.kind]);
  buffer_repeat(out, '>', type.depth);
}
