// Groups the changes that seem to come from one edit. Each change gets a cause:
//
//   a record that comes or goes   the outermost statement that made nothing in the other tree
//   a field, or superclasses      the first class of the record in which that changed too
//   a pattern                     the narrowest cause of its def, or of a def that its dags use
//   any other                     what it says; or its def, if that has many different ones
//
// Causes that touch the very same records then merge.
#include "emit/diff/comparison.h"

#include "support/containers/sort.h"

enum { MOST_SUMMARIES_APART = 3, DEEPEST_USE = 64, NO_CAUSE = INT32_MAX };
enum { BY_STATEMENT, BY_CLASS, BY_TOPIC, BY_DEF, BY_SUMMARY, BY_INSTANCES };

typedef struct Cause {
  Digest records; // a sum over those that it touches
  uint32_t record_count;
  bool is_class;
  TreeSide side;
  Location location; // if it is known to be the edit's
  uint32_t group;    // from 1
} Cause;

typedef struct Grouper {
  Comparison *comparison;
  IntMap old_origins[SIDE_COUNT]; // how many paired records each has made; filled on first need
  IntMap edited_classes;          // by topic and record key
  IntMap by_record, by_value;     // the narrowest cause, plus one; a value with none has NO_CAUSE
  IntMap def_summaries;           // by def and topic, how many; by those and a summary, true
  IntMap cause_slots, members;
  VEC(Cause) causes;
  uint32_t *group_of; // by change: first its cause, and then its group
} Grouper;

static uint64_t origin_key(const Origin *origin) {
  return key_pair(origin->location, origin->kind == ORIGIN_FOREACH ? origin->value : 0);
}

static const IntMap *old_origins(Grouper *grouper, TreeSide side) {
  Comparison *const comparison = grouper->comparison;
  const Snapshot *const tree = comparison->trees[side];
  IntMap *const set = &grouper->old_origins[side];
  if (set->count)
    return set;
  int_map_put(set, 0, true);
  for (uint32_t i = tree->class_count; i < tree->count; i++)
    if (comparison->records.partners[side][i]) {
      const Origins *const origins = origins_of(comparison, side, snapshot_record(tree, i));
      VEC_EACH (origin, origins)
        int_map_put(set, origin_key(origin), int_map_get(set, origin_key(origin)) + 1);
    }
  return set;
}

static Location new_statement(Grouper *grouper, TreeSide side, const Record *record) {
  if (origins_of(grouper->comparison, side, record)->count == 1)
    return record_location(record);
  const IntMap *const old = old_origins(grouper, side);
  const Origins *const origins = origins_of(grouper->comparison, side, record);
  for (uint32_t i = origins->count; i-- > 0;)
    if (!int_map_get(old, origin_key(&origins->items[i])))
      return origins->items[i].location;
  return record_location(record);
}

static Digest def_key(const DiffChange *change) {
  return digest_mix(key_pair(BY_DEF, change->topic),
                    key_pair(side_of(change), record_location(record_of(change))));
}

static void survey(Grouper *grouper, const DiffChange *change) {
  const uint32_t record = record_key(grouper->comparison, change);
  if (record_is_class(record_of(change)))
    int_map_put(&grouper->edited_classes, key_pair(change->topic, record), true);
  const Digest def = def_key(change);
  const Digest summary = digest_mix(def, change->summary);
  if (int_map_get(&grouper->def_summaries, summary))
    return;
  int_map_put(&grouper->def_summaries, summary, true);
  int_map_put(&grouper->def_summaries, def, int_map_get(&grouper->def_summaries, def) + 1);
}

static const Record *edited_class(const Grouper *grouper, const DiffChange *change) {
  const Record *const record = change->records[NEWER];
  const Records *const records = grouper->comparison->trees[NEWER]->records;
  for (uint32_t i = 0; i < record_ancestor_count(record); i++) {
    const DiffChange inherited = {.records[NEWER] = record_ancestor(records, record, i)};
    if (int_map_get(&grouper->edited_classes,
                    key_pair(change->topic, record_key(grouper->comparison, &inherited))))
      return inherited.records[NEWER];
  }
  return record_is_class(record) ? record : NULL;
}

// Returns the cause's key, and fills in its place if it has one.
static Digest find_cause(Grouper *grouper, const DiffChange *change, Cause *cause) {
  const Record *const record = record_of(change);
  cause->side = side_of(change);
  // Those that nothing refers to are mostly left over from computing a value.
  if (record_is_instance(record) && change->kind < CHANGE_PATTERN_ADDED)
    return digest_mix(BY_INSTANCES, change->kind <= CHANGE_REMOVED ? change->kind : CHANGE_FIELD);
  if (!change->records[OLDER] || !change->records[NEWER]) {
    cause->location = new_statement(grouper, cause->side, record);
    return digest_mix(BY_STATEMENT, key_pair(cause->side, cause->location));
  }
  const bool is_pattern = change->kind >= CHANGE_PATTERN_ADDED;
  const Record *const class = is_pattern ? NULL : edited_class(grouper, change);
  if (class) {
    cause->is_class = true;
    cause->location = record_location(class);
    return digest_mix(BY_CLASS, record_id(class));
  }
  if (is_pattern && change->kind != CHANGE_ORDER)
    return digest_mix(BY_TOPIC, change->topic);
  if (int_map_get(&grouper->def_summaries, def_key(change)) > MOST_SUMMARIES_APART)
    return def_key(change);
  return digest_mix(BY_SUMMARY, key_pair(change->topic, change->summary));
}

static uint32_t own_cause(Grouper *grouper, const DiffChange *change) {
  Cause cause = {0};
  const Digest key = find_cause(grouper, change, &cause);
  if (!int_map_get(&grouper->cause_slots, key)) {
    VEC_PUSH(&grouper->causes, cause);
    int_map_put(&grouper->cause_slots, key, grouper->causes.count);
  }
  const uint32_t index = int_map_get(&grouper->cause_slots, key) - 1;
  const uint32_t record = record_key(grouper->comparison, change);
  if (!int_map_get(&grouper->members, key_pair(index, record))) {
    int_map_put(&grouper->members, key_pair(index, record), true);
    grouper->causes.items[index].records += digest_mix(record, 0);
    grouper->causes.items[index].record_count++;
  }
  return index;
}

// Here causes count from 1, and 0 is none.
static uint32_t narrower(const Grouper *grouper, uint32_t first, uint32_t second) {
  if (!first || !second)
    return first ? first : second;
  const Cause *const causes = grouper->causes.items;
  return causes[second - 1].record_count < causes[first - 1].record_count ? second : first;
}

static uint32_t cause_in_dags(Grouper *grouper, const Record *def, unsigned depth);

static uint32_t cause_in_value(Grouper *grouper, Init value, unsigned depth) {
  const Records *const records = grouper->comparison->trees[NEWER]->records;
  const uint32_t known = int_map_get(&grouper->by_value, value);
  if (known || depth > DEEPEST_USE)
    return known == NO_CAUSE ? 0 : known;
  int_map_put(&grouper->by_value, value, NO_CAUSE);
  const Record *const def = init_record(records, value);
  InitList parts = init_items(records, value);
  uint32_t cause = 0;
  Dag dag;
  if (def && partner_of(grouper->comparison, NEWER, def)) {
    const uint32_t key = record_key(grouper->comparison, &(DiffChange){.records[NEWER] = def});
    cause = narrower(grouper, int_map_get(&grouper->by_record, key),
                     cause_in_dags(grouper, def, depth + 1));
  } else if (init_dag(records, value, &dag)) {
    cause = cause_in_value(grouper, dag.head, depth + 1);
    parts = (InitList){dag.arguments, dag.count};
  }
  VEC_EACH (part, &parts)
    cause = narrower(grouper, cause, cause_in_value(grouper, *part, depth + 1));
  int_map_put(&grouper->by_value, value, cause ? cause : NO_CAUSE);
  return cause;
}

static uint32_t cause_in_dags(Grouper *grouper, const Record *def, unsigned depth) {
  const Records *const records = grouper->comparison->trees[NEWER]->records;
  const InitList values = record_values(def);
  uint32_t cause = 0;
  for (uint32_t i = 0; i < values.count; i++)
    if (holds_dags(records, record_field_at(def, i)))
      cause = narrower(grouper, cause, cause_in_value(grouper, values.items[i], depth));
  return cause;
}

static uint32_t cause_of_pattern(Grouper *grouper, const DiffChange *change) {
  uint32_t cause = int_map_get(&grouper->by_record, record_key(grouper->comparison, change));
  // A change to a class may reach every def, and so says little about this one.
  if (change->records[OLDER] && change->records[NEWER] &&
      (cause ? grouper->causes.items[cause - 1].is_class : change->kind != CHANGE_ORDER))
    cause = narrower(grouper, cause, cause_in_dags(grouper, change->records[NEWER], 0));
  return cause ? cause - 1 : own_cause(grouper, change);
}

// The changes to records come before those to patterns.
static void assign_causes(Grouper *grouper) {
  const DiffChange *const changes = grouper->comparison->changes.items;
  const uint32_t count = grouper->comparison->changes.count;
  uint32_t end = 0;
  for (; end < count && changes[end].kind < CHANGE_PATTERN_ADDED; end++)
    grouper->group_of[end] = own_cause(grouper, &changes[end]);
  for (uint32_t i = 0; i < end; i++) {
    const uint32_t key = record_key(grouper->comparison, &changes[i]);
    int_map_put(&grouper->by_record, key,
                narrower(grouper, int_map_get(&grouper->by_record, key), grouper->group_of[i] + 1));
  }
  for (uint32_t i = end; i < count; i++)
    grouper->group_of[i] = cause_of_pattern(grouper, &changes[i]);
}

static void merge_causes(Grouper *grouper) {
  Comparison *const comparison = grouper->comparison;
  IntMap by_records = {0};
  VEC_EACH (cause, &grouper->causes) {
    cause->group = int_map_get(&by_records, cause->records);
    if (cause->group)
      continue;
    VEC_PUSH(&comparison->groups, (Group){.side = cause->side, .location = cause->location});
    int_map_put(&by_records, cause->records, cause->group = comparison->groups.count);
  }
  int_map_free(&by_records);
}

// The innermost def or defm of the record whose text has changed, or NO_LOCATION.
static Location edited_statement(Comparison *comparison, const DiffChange *change) {
  if (!change->records[OLDER] || !change->records[NEWER])
    return NO_LOCATION;
  IntMap old_texts = {0};
  const Origins *origins = origins_of(comparison, OLDER, change->records[OLDER]);
  VEC_EACH (origin, origins)
    int_map_put(&old_texts, digest_statement(comparison, OLDER, origin->location), true);
  Location location = NO_LOCATION;
  origins = origins_of(comparison, NEWER, change->records[NEWER]);
  VEC_EACH (origin, origins)
    if (!location && origin->kind != ORIGIN_FOREACH &&
        !int_map_get(&old_texts, digest_statement(comparison, NEWER, origin->location)))
      location = origin->location;
  int_map_free(&old_texts);
  return location;
}

static bool made_all(Comparison *comparison, const Group *group, Location statement) {
  VEC_EACH (change, group) {
    // Patterns may only be among the effects.
    if (change->kind >= CHANGE_PATTERN_ADDED && group->items->kind < CHANGE_PATTERN_ADDED)
      break;
    const Origins *const origins = origins_of(comparison, side_of(change), record_of(change));
    bool is_among = false;
    VEC_EACH (origin, origins)
      is_among |= origin->location == statement;
    if (!is_among)
      return false;
  }
  return true;
}

// Of the statements that made all the group's records, the one that made the fewest others.
static Location tightest_statement(Grouper *grouper, const Group *group) {
  Comparison *const comparison = grouper->comparison;
  Origins origins = {0};
  record_origins(comparison->trees[group->side]->records, record_of(group->items), &origins);
  Location location = record_location(record_of(group->items));
  uint32_t fewest = UINT32_MAX;
  VEC_EACH (origin, &origins) {
    if (origins.count == 1 || origin->kind == ORIGIN_FOREACH ||
        !made_all(comparison, group, origin->location))
      continue;
    const uint32_t made = int_map_get(old_origins(grouper, group->side), origin_key(origin));
    location = made <= fewest ? origin->location : location;
    fewest = made <= fewest ? made : fewest;
  }
  VEC_FREE(&origins);
  return location;
}

static void locate(Grouper *grouper, Group *group) {
  if (!group->location)
    group->location = edited_statement(grouper->comparison, group->items);
  if (!group->location)
    group->location = tightest_statement(grouper, group);
}

static int compare_changes(const void *context, uint32_t left, uint32_t right) {
  const Grouper *const grouper = context;
  const DiffChange *const a = &grouper->comparison->changes.items[left];
  const DiffChange *const b = &grouper->comparison->changes.items[right];
  if (grouper->group_of[left] != grouper->group_of[right])
    return grouper->group_of[left] < grouper->group_of[right] ? -1 : 1;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  return (a->topic > b->topic) - (a->topic < b->topic);
}

// Sorts the changes, so that those of each group are a run.
static void fill_groups(Grouper *grouper) {
  Comparison *const comparison = grouper->comparison;
  const uint32_t count = comparison->changes.count;
  uint32_t *const order = memory_zeroed(count, sizeof *order);
  for (uint32_t i = 0; i < count; i++) {
    order[i] = i;
    grouper->group_of[i] = grouper->causes.items[grouper->group_of[i]].group - 1;
  }
  sort_ids(order, count, compare_changes, grouper);
  DiffChange *const sorted = memory_resize(NULL, count, sizeof *sorted);
  for (uint32_t i = 0; i < count; i++) {
    Group *const group = &comparison->groups.items[grouper->group_of[order[i]]];
    sorted[i] = comparison->changes.items[order[i]];
    group->items = group->count++ ? group->items : &sorted[i];
  }
  free(comparison->changes.items);
  comparison->changes.items = sorted;
  comparison->changes.capacity = count;
  free(order);
}

// In the order of the text, and what is gone last.
static int compare_groups(const void *left, const void *right) {
  const Group *const a = left;
  const Group *const b = right;
  if (a->side != b->side)
    return a->side == NEWER ? -1 : 1;
  if (a->location != b->location)
    return a->location < b->location ? -1 : 1;
  return (a->items > b->items) - (a->items < b->items);
}

void group_changes(Comparison *comparison) {
  if (!comparison->changes.count)
    return;
  Grouper grouper = {comparison,
                     .group_of = memory_zeroed(comparison->changes.count, sizeof(uint32_t))};
  VEC_EACH (change, &comparison->changes)
    survey(&grouper, change);
  assign_causes(&grouper);
  merge_causes(&grouper);
  fill_groups(&grouper);
  VEC_EACH (group, &comparison->groups)
    locate(&grouper, group);
  qsort(comparison->groups.items, comparison->groups.count, sizeof(Group), compare_groups);
  IntMap *const maps[] = {&grouper.old_origins[OLDER], &grouper.old_origins[NEWER],
                          &grouper.edited_classes,     &grouper.by_record,
                          &grouper.by_value,           &grouper.def_summaries,
                          &grouper.cause_slots,        &grouper.members};
  for (size_t i = 0; i < COUNT_OF(maps); i++)
    int_map_free(maps[i]);
  VEC_FREE(&grouper.causes);
  free(grouper.group_of);
}
