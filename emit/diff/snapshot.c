// Digests every record once. Values are hash-consed, so each of those is digested once too.
#include "emit/diff/snapshot.h"

#include "support/containers/hash.h"

// Instances nest as deeply as evaluation lets them, and a value within each.
enum { STACK_SIZE = 256 << 20 };
enum { BACK_REFERENCE = INIT_OPERATION + 1, CODE_BLOCK, CLASS_NAME, ANONYMOUS_NAME };

Digest digest_bytes(const char *text, size_t length) { return XXH3_64bits(text, length); }

Digest digest_mix(Digest first, Digest second) {
  const Digest both[] = {first, second};
  return XXH3_64bits(both, sizeof both);
}

uint32_t snapshot_index(const Snapshot *snapshot, const Record *record) {
  return record_id(record) + (record_is_class(record) ? 0 : snapshot->class_count);
}

const Record *snapshot_record(const Snapshot *snapshot, uint32_t index) {
  assert(index < snapshot->count);
  return index < snapshot->class_count
             ? records_classes(snapshot->records).items[index]
             : records_defs(snapshot->records).items[index - snapshot->class_count];
}

Digest digest_symbol(const Snapshot *snapshot, Symbol symbol) {
  return symbol ? digest_bytes(symbol_text(snapshot->symbols, symbol),
                               symbol_length(snapshot->symbols, symbol))
                : 0;
}

// An anonymous name in the text stands for its def, if `follows` and there is one.
static Digest digest_text(Snapshot *snapshot, Symbol symbol, bool follows) {
  if (!symbol)
    return 0;
  const char *text = symbol_text(snapshot->symbols, symbol);
  const char *const end = text + symbol_length(snapshot->symbols, symbol);
  Digest digest = 0;
  for (NumberMention mention; (mention = next_mention(snapshot, text)).begin; text = mention.end) {
    const Record *const def = follows ? mentioned_def(snapshot, mention) : NULL;
    digest = digest_mix(digest, digest_bytes(text, (size_t)(mention.begin - text)));
    // Past the horizon, the number is that of a defm with digits pasted to it.
    if (def && record_id(def) < snapshot->horizon)
      digest = digest_mix(digest, digest_reference(snapshot, def));
  }
  return digest_mix(digest, digest_bytes(text, (size_t)(end - text)));
}

static Digest digest_type(Snapshot *snapshot, InitType type) {
  if (!VEC_GET(&snapshot->types, type)) {
    const InitTypeParts parts = type_parts(snapshot->records, type);
    Digest digest = digest_mix(parts.kind, parts.width);
    if (parts.element)
      digest = digest_mix(digest, digest_type(snapshot, parts.element));
    for (uint32_t i = 0; i < parts.class_count; i++)
      digest = digest_mix(digest, snapshot->digests[parts.class_ids[i]].name);
    VEC_SET(&snapshot->types, type, digest);
  }
  return snapshot->types.items[type];
}

// Values

static Digest digest_items(Snapshot *snapshot, Digest digest, InitList items) {
  VEC_EACH (item, &items)
    digest = digest_mix(digest, digest_value(snapshot, *item));
  return digest;
}

static Digest digest_dag(Snapshot *snapshot, const Dag *dag) {
  Digest digest = digest_value(snapshot, dag->head);
  digest = digest_mix(digest, digest_text(snapshot, dag->head_name, true));
  for (uint32_t i = 0; i < dag->count; i++)
    digest = digest_mix(digest, digest_text(snapshot, dag->names[i], true));
  return digest_items(snapshot, digest, (InitList){dag->arguments, dag->count});
}

static Digest digest_instance(Snapshot *snapshot, Init value, ClassInstance instance) {
  Digest arguments = 0; // a sum, since named ones may come in any order
  for (uint32_t i = 0; i < instance.argument_count; i++) {
    const InstanceArgument argument = init_argument(snapshot->records, value, i);
    arguments += digest_mix(argument.parameter, digest_value(snapshot, argument.value));
  }
  return digest_mix(digests_of(snapshot, instance.class)->name, arguments);
}

static Digest digest_unresolved(Snapshot *snapshot, Init value) {
  const Records *const records = snapshot->records;
  BitReference bit;
  FieldAccess access;
  ClassInstance instance;
  OperatorCall call;
  if (init_bit_of(records, value, &bit))
    return digest_mix(digest_value(snapshot, bit.whole), bit.position);
  if (init_field_of(records, value, &access))
    return digest_mix(digest_value(snapshot, access.owner), digest_symbol(snapshot, access.name));
  if (init_instance(records, value, &instance))
    return digest_instance(snapshot, value, instance);
  if (!init_operation(records, value, &call))
    return digest_symbol(snapshot, init_variable(records, value));
  const Digest name = digest_bytes(call.name, strlen(call.name));
  return digest_items(snapshot, digest_mix(name, digest_type(snapshot, call.type_argument)),
                      call.operands);
}

static Digest digest_parts(Snapshot *snapshot, Init value, InitKind kind) {
  Dag dag;
  if (kind == INIT_STRING)
    return digest_mix(digest_text(snapshot, init_string(value), true),
                      init_is_code(value) ? CODE_BLOCK : 0);
  if (kind == INIT_BITS || kind == INIT_LIST)
    return digest_items(snapshot, 0, init_items(snapshot->records, value));
  if (init_dag(snapshot->records, value, &dag))
    return digest_dag(snapshot, &dag);
  return digest_unresolved(snapshot, value);
}

static void remember_value(Snapshot *snapshot, Init value, Digest digest, bool is_provisional) {
  VEC_PUSH(&snapshot->values, digest);
  int_map_put(&snapshot->value_slots, value, snapshot->values.count);
  if (is_provisional) {
    VEC_PUSH(&snapshot->provisional_values, snapshot->values.count);
    int_map_put(&snapshot->is_provisional, snapshot->values.count, true);
  }
}

Digest digest_value(Snapshot *snapshot, Init value) {
  const InitKind kind = init_kind(snapshot->records, value);
  if (kind == INIT_DEF)
    return digest_reference(snapshot, init_record(snapshot->records, value));
  if (kind == INIT_UNSET || kind == INIT_BIT || kind == INIT_INT) {
    int64_t number = 0;
    init_integer(snapshot->records, value, &number);
    return digest_mix(kind, (uint64_t)number);
  }
  const uint32_t slot = int_map_get(&snapshot->value_slots, value);
  if (slot && snapshot->values.items[slot - 1]) {
    snapshot->back_references += int_map_get(&snapshot->is_provisional, slot);
    return snapshot->values.items[slot - 1];
  }
  const uint32_t back_references = snapshot->back_references;
  const Digest digest = digest_mix(kind, digest_parts(snapshot, value, kind));
  remember_value(snapshot, value, digest, snapshot->back_references != back_references);
  return digest;
}

// Records

Digest digest_label(Snapshot *snapshot, RecordField field) {
  return digest_mix(digest_symbol(snapshot, field.name),
                    digest_mix(digest_type(snapshot, field.type), field.may_stay_unresolved));
}

Digest digest_ancestry(Snapshot *snapshot, const Record *record) {
  const uint32_t id = record_ancestry_id(record);
  if (!VEC_GET(&snapshot->ancestries, id)) {
    Digest digest = 1;
    for (uint32_t i = 0; i < record_ancestor_count(record); i++)
      digest = digest_mix(
          digest, digests_of(snapshot, record_ancestor(snapshot->records, record, i))->name);
    VEC_SET(&snapshot->ancestries, id, digest);
  }
  return snapshot->ancestries.items[id];
}

Digest digest_parameters(Snapshot *snapshot, const Record *record) {
  const ParameterList parameters = record_parameters(record);
  Digest digest = 0;
  VEC_EACH (parameter, &parameters) {
    digest = digest_mix(digest, digest_label(snapshot, parameter->field) + parameter->is_optional);
    digest = digest_mix(digest, digest_value(snapshot, parameter->default_value));
  }
  return digest;
}

static uint32_t layout_index(Snapshot *snapshot, const Record *record) {
  const uint32_t slot = int_map_get(&snapshot->layout_slots, record_layout_id(record));
  if (slot)
    return slot - 1;
  Digest *const labels = ARENA_ARRAY(&snapshot->arena, Digest, record_field_count(record));
  for (uint32_t i = 0; i < record_field_count(record); i++)
    labels[i] = digest_label(snapshot, record_field_at(record, i));
  VEC_PUSH(&snapshot->layouts, (LayoutDigests){labels});
  int_map_put(&snapshot->layout_slots, record_layout_id(record), snapshot->layouts.count);
  return snapshot->layouts.count - 1;
}

// A sum, so that the order of fields does not count, and one record's follows from another's.
static Digest digest_fields(Snapshot *snapshot, const Record *record) {
  const uint32_t index = layout_index(snapshot, record);
  const uint32_t back_references = snapshot->back_references;
  const LayoutDigests layout = snapshot->layouts.items[index];
  const InitList values = record_values(record);
  const Init *const last = layout.last ? record_values(layout.last).items : NULL;
  Digest sum = layout.sum;
  for (uint32_t i = 0; i < values.count; i++) {
    if (last && last[i] == values.items[i])
      continue;
    sum += digest_mix(layout.labels[i], digest_value(snapshot, values.items[i]));
    sum -= last ? digest_mix(layout.labels[i], digest_value(snapshot, last[i])) : 0;
  }
  if (snapshot->back_references == back_references)
    snapshot->layouts.items[index] = (LayoutDigests){layout.labels, record, sum};
  return sum;
}

// Ties each def on a cycle to the outermost one, whose digest covers them all.
static void settle_cycles(Snapshot *snapshot, Digest outermost) {
  VEC_EACH (index, &snapshot->provisional_defs)
    snapshot->digests[*index].content = digest_mix(snapshot->digests[*index].content, outermost);
  VEC_EACH (slot, &snapshot->provisional_values)
    snapshot->values.items[*slot - 1] = 0;
  snapshot->provisional_defs.count = snapshot->provisional_values.count = 0;
  int_map_free(&snapshot->is_provisional);
}

static void digest_content(Snapshot *snapshot, const Record *record) {
  RecordDigest *const digests = digests_of(snapshot, record);
  const uint32_t back_references = snapshot->back_references;
  digests->depth = ++snapshot->depth;
  const Digest heading =
      digest_mix(digest_ancestry(snapshot, record), digest_parameters(snapshot, record));
  digests->content = digest_mix(heading, digest_fields(snapshot, record));
  digests->depth = 0;
  snapshot->depth--;
  if (snapshot->back_references == back_references)
    return;
  VEC_PUSH(&snapshot->provisional_defs, snapshot_index(snapshot, record));
  if (!snapshot->depth)
    settle_cycles(snapshot, digests->content);
  else
    int_map_put(&snapshot->is_provisional, key_pair(1, record_id(record)), true);
}

Digest digest_reference(Snapshot *snapshot, const Record *record) {
  if (!record)
    return 0;
  RecordDigest *const digests = digests_of(snapshot, record);
  if (!digests->is_numbered)
    return digests->name;
  if (digests->depth) {
    snapshot->back_references++;
    return digest_mix(BACK_REFERENCE, digests->depth);
  }
  if (!digests->content)
    digest_content(snapshot, record);
  snapshot->back_references +=
      int_map_get(&snapshot->is_provisional, key_pair(1, record_id(record)));
  digests->is_referenced |= snapshot->depth > 0;
  return digest_mix(digests->name, digests->content);
}

static void digest_name(Snapshot *snapshot, const Record *record) {
  RecordDigest *const digests = digests_of(snapshot, record);
  if (record_is_class(record)) {
    digests->name = digest_mix(CLASS_NAME, digest_symbol(snapshot, record_symbol(record)));
  } else if (record_is_anonymous(record)) {
    *digests = (RecordDigest){.name = ANONYMOUS_NAME, .is_numbered = true};
  } else {
    digests->name = digest_text(snapshot, record_symbol(record), false);
    digests->is_numbered = next_mention(snapshot, record_name(snapshot->records, record)).begin;
  }
}

// Defs go in the order of making, so most that one refers to are done, and recursion is shallow.
static void *digest_all(void *context) {
  Snapshot *const snapshot = context;
  const RecordList defs = records_defs(snapshot->records);
  find_written_numbers(snapshot);
  for (uint32_t i = 0; i < snapshot->count; i++)
    digest_name(snapshot, snapshot_record(snapshot, i));
  for (uint32_t i = 0; i < defs.count; i++) {
    // The instances that follow a def may have been made for it.
    while (snapshot->horizon < defs.count &&
           (snapshot->horizon <= i || record_is_instance(defs.items[snapshot->horizon])))
      snapshot->horizon++;
    if (!digests_of(snapshot, defs.items[i])->content)
      digest_content(snapshot, defs.items[i]);
  }
  for (uint32_t i = 0; i < snapshot->class_count; i++)
    digest_content(snapshot, snapshot_record(snapshot, i));
  if (snapshot->patterns)
    digest_patterns(snapshot);
  return NULL;
}

Snapshot *snapshot_take(const Records *records, const PatternSet *patterns) {
  Snapshot *const snapshot = memory_zeroed(1, sizeof *snapshot);
  snapshot->records = records;
  snapshot->patterns = patterns;
  snapshot->symbols = &records_session(records)->symbols;
  snapshot->sources = &records_session(records)->sources;
  snapshot->class_count = records_classes(records).count;
  snapshot->count = snapshot->class_count + records_defs(records).count;
  snapshot->digests = ARENA_ARRAY(&snapshot->arena, RecordDigest, snapshot->count);
  os_thread_join(os_thread_start(STACK_SIZE, digest_all, snapshot));
  return snapshot;
}

void snapshot_destroy(Snapshot *snapshot) {
  if (!snapshot)
    return;
  int_map_free(&snapshot->value_slots);
  int_map_free(&snapshot->layout_slots);
  int_map_free(&snapshot->written_numbers);
  VEC_FREE(&snapshot->values);
  VEC_FREE(&snapshot->layouts);
  VEC_FREE(&snapshot->ancestries);
  VEC_FREE(&snapshot->types);
  VEC_FREE(&snapshot->provisional_values);
  VEC_FREE(&snapshot->provisional_defs);
  VEC_FREE(&snapshot->trees);
  VEC_FREE(&snapshot->requirements);
  arena_free(&snapshot->arena);
  free(snapshot);
}
