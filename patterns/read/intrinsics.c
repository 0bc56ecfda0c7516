// Reads an intrinsic's types and effects. Only listings need LLVM's numbers, which take a sort of
// all intrinsics, so those are worked out on the first need.
#include "patterns/read/reader.h"

enum { NARROWS_MEMORY = 1 << 16 };

// Without properties an intrinsic may read and write anything.
static const struct {
  const char *name;
  uint32_t adds, removes;
} effects[] = {
    {"IntrNoMem", 0, NODE_MAY_LOAD | NODE_MAY_STORE},
    {"IntrReadMem", 0, NODE_MAY_STORE},
    {"IntrWriteMem", 0, NODE_MAY_LOAD},
    {"IntrArgMemOnly", NARROWS_MEMORY, 0},
    {"IntrInaccessibleMemOnly", NARROWS_MEMORY, 0},
    {"IntrInaccessibleMemOrArgMemOnly", NARROWS_MEMORY, 0},
    {"IntrHasSideEffects", NODE_SIDE_EFFECT, 0},
    {"Commutative", NODE_COMMUTATIVE, 0},
};

static uint32_t apply_property(const Schema *schema, uint32_t found, Init property) {
  const Record *const def = init_record(schema->records, property);
  if (is_a(schema, def, CLASS_IntrRead) || is_a(schema, def, CLASS_IntrWrite))
    return found | NARROWS_MEMORY;
  const char *const name = def_name(schema, property);
  for (size_t i = 0; i < COUNT_OF(effects); i++)
    if (!strcmp(name, effects[i].name))
      return (found | effects[i].adds) & ~effects[i].removes;
  return found;
}

static void read_effects(const Schema *schema, Intrinsic *intrinsic) {
  const uint32_t any_access = NODE_MAY_LOAD | NODE_MAY_STORE;
  const InitList properties = field_items(schema, intrinsic->record, FIELD_IntrProperties);
  uint32_t found = any_access;
  VEC_EACH (property, &properties) {
    found = apply_property(schema, found, *property);
    const Record *const def = init_record(schema->records, *property);
    // ArgNo counts the result as 0.
    const uint32_t argument =
        is_a(schema, def, CLASS_ImmArg) ? field_count(schema, def, FIELD_ArgNo) : 0;
    if (argument >= 1 && argument <= 64)
      intrinsic->immediate_arguments |= UINT64_C(1) << (argument - 1);
  }
  if ((found & (any_access | NARROWS_MEMORY)) == any_access)
    found |= NODE_SIDE_EFFECT;
  if (found & (any_access | NODE_SIDE_EFFECT) || !intrinsic->result_count)
    found |= NODE_HAS_CHAIN;
  intrinsic->properties = found & ~(uint32_t)NARROWS_MEMORY;
}

static const NodeKind *calling_node(Reader *reader, const Intrinsic *intrinsic) {
  const char *const name = !intrinsic->result_count                 ? "intrinsic_void"
                           : intrinsic->properties & NODE_HAS_CHAIN ? "intrinsic_w_chain"
                                                                    : "intrinsic_wo_chain";
  const Record *const def = records_def(reader->schema->records, name);
  const Term *const term = def && def != intrinsic->record ? term_of_def(reader, def) : NULL;
  if (!term || term->kind != TERM_NODE)
    fail_in(reader->reporter, intrinsic->record, "intrinsic '%s' needs the node '%s'",
            intrinsic->name, name);
  return term->node;
}

// TypeInfo has the types with each LLVMMatchType replaced by the type that it matches.
static TypeList read_signature_types(Reader *reader, const Record *def) {
  const Schema *const schema = reader->schema;
  const Record *const info = field_record(schema, def, FIELD_TypeInfo);
  const InitList items = field_items(schema, info, FIELD_Types);
  TypeId *const types = ARENA_ARRAY(reader->arena, TypeId, items.count);
  for (uint32_t i = 0; i < items.count; i++) {
    const Record *const type = init_record(schema->records, items.items[i]);
    const TypeSet set = types_of_def(&reader->types, field_record(schema, type, FIELD_VT));
    types[i] = type_set_facts(&reader->type_sets, set)->first[DEFAULT_MODE];
  }
  return (TypeList){types, items.count};
}

const Intrinsic *read_intrinsic(Reader *reader, const Record *def) {
  Intrinsic *const intrinsic = ARENA_NEW(reader->arena, Intrinsic);
  *intrinsic = (Intrinsic){
      .record = def,
      .name = name_of(reader->schema, def),
      .result_count = field_items(reader->schema, def, FIELD_RetTypes).count,
      .types = read_signature_types(reader, def),
  };
  if (intrinsic->result_count > intrinsic->types.count || intrinsic->result_count > MAX_RESULTS)
    fail_in(reader->reporter, def, "intrinsic '%s' has more results than types for them",
            intrinsic->name);
  read_effects(reader->schema, intrinsic);
  intrinsic->node = calling_node(reader, intrinsic);
  intrinsic->properties |=
      read_properties(reader, def) & ~(uint32_t)(NODE_COMMUTATIVE | NODE_ASSOCIATIVE);
  return intrinsic;
}

typedef struct SortKey {
  const char *prefix, *name;
  const Record *def;
} SortKey;

static int compare_keys(const void *left, const void *right) {
  const SortKey *const a = left;
  const SortKey *const b = right;
  int order = strcmp(a->prefix, b->prefix);
  order = order ? order : strcmp(a->name, b->name);
  return order ? order : (int)record_id(a->def) - (int)record_id(b->def);
}

// int_x86_foo is llvm.x86.foo, unless it says otherwise.
static const char *llvm_name(const Reader *reader, const Record *def, Arena *arena) {
  const char *const given = field_text(reader->schema, def, FIELD_LLVMName, NULL);
  if (given)
    return given;
  const char *const name = name_of(reader->schema, def);
  char *const dotted = arena_format(arena, "llvm%s", strncmp(name, "int_", 4) ? name : name + 3);
  for (char *at = dotted; (at = strchr(at, '_'));)
    *at = '.';
  return dotted;
}

static void number_intrinsics(Reader *reader) {
  const Schema *const schema = reader->schema;
  if (reader->numbered_intrinsics.items)
    return;
  Arena arena = {0};
  const RecordList defs =
      records_derived(schema->records, schema->classes[CLASS_Intrinsic], &arena);
  SortKey *const keys = ARENA_ARRAY(&arena, SortKey, defs.count);
  for (uint32_t i = 0; i < defs.count; i++)
    keys[i] = (SortKey){field_text(schema, defs.items[i], FIELD_TargetPrefix, ""),
                        llvm_name(reader, defs.items[i], &arena), defs.items[i]};
  qsort(keys, defs.count, sizeof *keys, compare_keys);
  const Record **const sorted = ARENA_ARRAY(reader->arena, const Record *, defs.count);
  for (uint32_t i = 0; i < defs.count; i++) {
    sorted[i] = keys[i].def;
    int_map_put(&reader->intrinsic_numbers, record_id(sorted[i]), i + 1);
  }
  reader->numbered_intrinsics = (RecordList){sorted, defs.count};
  arena_free(&arena);
}

uint32_t intrinsic_number(Reader *reader, const Record *def) {
  number_intrinsics(reader);
  return int_map_get(&reader->intrinsic_numbers, record_id(def));
}

const Record *intrinsic_numbered(Reader *reader, int64_t number) {
  number_intrinsics(reader);
  const RecordList all = reader->numbered_intrinsics;
  return number >= 1 && number <= all.count ? all.items[number - 1] : NULL;
}
