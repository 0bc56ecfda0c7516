// The report for a person: for each group, a line that names its records, and a few lines for each
// topic. Whatever is left out is counted.
#include "emit/diff/comparison.h"

enum { MOST_NAMES = 3, MOST_SUMMARIES = 4 };

typedef SLICE(DiffChange) Changes;

// The changes of one topic that read the same.
typedef struct Line {
  const DiffChange *first;
  uint32_t record_count;
} Line;

static const char *plural(uint32_t count, const char *ending) { return count == 1 ? "" : ending; }

static void write_subject(const Comparison *comparison, const DiffChange *change, Buffer *out) {
  write_record_title(comparison->trees[side_of(change)], record_of(change), out);
}

typedef struct Census {
  uint32_t classes, defs;
  const DiffChange *named[MOST_NAMES], *first_anonymous;
  uint32_t named_count;
} Census;

static Census take_census(const Comparison *comparison, const Group *group) {
  Census census = {0};
  IntMap seen = {0};
  VEC_EACH (change, group) {
    if (int_map_get(&seen, record_key(comparison, change)))
      continue;
    int_map_put(&seen, record_key(comparison, change), true);
    const bool is_class = record_is_class(record_of(change));
    // One class stands for all, so that defs are named too.
    const bool is_named = !is_class || !census.classes;
    ++*(is_class ? &census.classes : &census.defs);
    if (record_is_anonymous(record_of(change)))
      census.first_anonymous = census.first_anonymous ? census.first_anonymous : change;
    else if (is_named && census.named_count < MOST_NAMES)
      census.named[census.named_count++] = change;
  }
  if (census.first_anonymous && census.named_count < MOST_NAMES)
    census.named[census.named_count++] = census.first_anonymous;
  int_map_free(&seen);
  return census;
}

static void write_heading(const Comparison *comparison, const Group *group, Census census,
                          Buffer *out) {
  const DiffChange *const first = group->items;
  location_print(comparison->trees[group->side]->sources, group->location, WHOLE_PATH, out);
  buffer_text(out, !first->records[OLDER]   ? ": added "
                   : !first->records[NEWER] ? ": removed "
                                            : ": changed ");
  for (uint32_t i = 0; i < census.named_count; i++) {
    const bool is_class = record_is_class(record_of(census.named[i]));
    buffer_text(out, i ? ", " : "");
    write_subject(comparison, census.named[i], out);
    census.defs -= !is_class;
    if (is_class && census.classes > 1)
      buffer_format(out, "%s %u more class%s", census.defs ? "," : " and", census.classes - 1,
                    plural(census.classes - 1, "es"));
  }
  if (census.defs)
    buffer_format(out, " and %u more def%s", census.defs, plural(census.defs, "s"));
  buffer_char(out, '\n');
}

static void write_neighbours(const Comparison *comparison, const Pattern *pattern, Buffer *out) {
  const Snapshot *const tree = comparison->trees[NEWER];
  const Pattern *const better = comparison->neighbours.better[rank_in(tree, pattern)];
  const Pattern *const worse = comparison->neighbours.worse[rank_in(tree, pattern)];
  if (better) {
    buffer_text(out, "    tried after ");
    write_pattern_title(tree, better, out);
  }
  if (worse) {
    buffer_text(out, better ? " and before " : "    tried before ");
    write_pattern_title(tree, worse, out);
  }
  buffer_text(out, better || worse ? "\n" : "");
}

// A line that is not about all the group's records says which it is about.
static void write_line(Comparison *comparison, Line line, uint32_t record_count, Buffer *out) {
  const DiffChange *const change = line.first;
  const bool is_whole = change->kind == CHANGE_PATTERN_ADDED ||
                        change->kind == CHANGE_PATTERN_REMOVED || change->kind == CHANGE_NAME;
  for (const char *at = symbol_text(&comparison->words, change->summary); *at; at += *at == '\n') {
    const size_t length = strcspn(at, "\n");
    buffer_format(out, "  %s%.*s", symbol_text(&comparison->words, change->topic), (int)length, at);
    at += length;
    if (line.record_count < record_count && !is_whole) {
      buffer_text(out, "  (in ");
      write_subject(comparison, change, out);
      if (line.record_count > 1)
        buffer_format(out, " and %u more", line.record_count - 1);
      buffer_char(out, ')');
    }
    buffer_char(out, '\n');
  }
  if (change->kind == CHANGE_PATTERN_ADDED)
    write_neighbours(comparison, change->patterns[NEWER], out);
}

static void write_topic(Comparison *comparison, Changes changes, uint32_t record_count,
                        Buffer *out) {
  VEC(Line) lines = {0};
  IntMap slots = {0}; // by summary, into the lines; by that and a record, true
  VEC_EACH (change, &changes) {
    if (!int_map_get(&slots, change->summary)) {
      VEC_PUSH(&lines, (Line){change});
      int_map_put(&slots, change->summary, lines.count);
    }
    const uint64_t key = key_pair(change->summary, record_key(comparison, change));
    lines.items[int_map_get(&slots, change->summary) - 1].record_count += !int_map_get(&slots, key);
    int_map_put(&slots, key, true);
  }
  const uint32_t shown = lines.count <= MOST_SUMMARIES ? lines.count : MOST_SUMMARIES - 1;
  for (uint32_t i = 0; i < shown; i++)
    write_line(comparison, lines.items[i], record_count, out);
  if (shown < lines.count) {
    const ChangeKind kind = changes.items->kind;
    const bool is_lone = kind == CHANGE_PATTERN_ADDED || kind == CHANGE_PATTERN_REMOVED;
    buffer_format(out, is_lone ? "  %s %u more patterns\n" : "  %s: %u other changes\n",
                  symbol_text(&comparison->words, changes.items->topic), lines.count - shown);
  }
  VEC_FREE(&lines);
  int_map_free(&slots);
}

// The changes from `first` on that have its topic.
static Changes topic_at(const Group *group, uint32_t first) {
  const DiffChange *const changes = group->items + first;
  uint32_t count = 1;
  while (first + count < group->count && changes[count].kind == changes->kind &&
         changes[count].topic == changes->topic)
    count++;
  return (Changes){changes, count};
}

// Whether the topic is a field that is only in that tree.
static bool is_only_in(Changes changes, TreeSide side) {
  VEC_EACH (change, &changes)
    if (change->kind != CHANGE_FIELD || change->values[other_side(side)])
      return false;
  return true;
}

// A superclass may bring dozens of fields along, and those get one line. Returns their number.
static uint32_t name_lone_fields(const Comparison *comparison, const Group *group, TreeSide side,
                                 Buffer *out) {
  uint32_t count = 0;
  buffer_text(out, side == NEWER ? "  new fields: " : "  fields removed: ");
  for (uint32_t first = 0; first < group->count;) {
    const Changes topic = topic_at(group, first);
    if (is_only_in(topic, side) && count++ < MOST_NAMES)
      buffer_format(out, "%s%s", count > 1 ? ", " : "",
                    symbol_text(&comparison->words, topic.items->topic));
    first += topic.count;
  }
  if (count > MOST_NAMES)
    buffer_format(out, " and %u more\n", count - MOST_NAMES);
  return count;
}

static void write_group(Comparison *comparison, const Group *group, Buffer *out) {
  const Census census = take_census(comparison, group);
  write_heading(comparison, group, census, out);
  Buffer lists[SIDE_COUNT] = {{0}};
  bool is_listed[SIDE_COUNT];
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    is_listed[side] = name_lone_fields(comparison, group, side, &lists[side]) > MOST_SUMMARIES;
  for (uint32_t first = 0; first < group->count;) {
    const Changes topic = topic_at(group, first);
    if (!(is_listed[OLDER] && is_only_in(topic, OLDER)) &&
        !(is_listed[NEWER] && is_only_in(topic, NEWER)))
      write_topic(comparison, topic, census.classes + census.defs, out);
    first += topic.count;
  }
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++) {
    buffer_text(out, is_listed[side] ? buffer_string(&lists[side]) : "");
    buffer_free(&lists[side]);
  }
}

static void write_totals(const char *title, Totals totals, uint32_t reordered,
                         const char **separator, Buffer *out) {
  const uint32_t counts[] = {totals.added, totals.removed, totals.changed, reordered};
  static const char *const verbs[] = {"added", "removed", "changed", "reordered"};
  bool has_title = false;
  for (size_t i = 0; i < COUNT_OF(counts); i++) {
    if (!counts[i])
      continue;
    if (!has_title)
      buffer_format(out, "%s%s:", *separator, title);
    buffer_format(out, "%s %u %s", has_title ? "," : "", counts[i], verbs[i]);
    has_title = true;
    *separator = "; ";
  }
}

void write_diff_text(Comparison *comparison, Buffer *out) {
  VEC_EACH (group, &comparison->groups)
    write_group(comparison, group, out);
  const Tally tally = tally_changes(comparison);
  const char *separator = "";
  write_totals("classes", tally.classes, 0, &separator, out);
  write_totals("defs", tally.defs, 0, &separator, out);
  write_totals("patterns", tally.patterns, tally.reordered, &separator, out);
  buffer_text(out, comparison->changes.count ? "\n" : "no change in meaning\n");
}
