// Groups the patterns as they were written, and hands those that the filter picks to a format.
#include "emit/patterns/dump.h"

#include "emit/patterns/entries.h"
#include "emit/patterns/filter.h"
#include "support/containers/int_map.h"

typedef struct Group {
  const Pattern **items;
  uint32_t count, mode_count, filled;
  bool is_picked;
} Group;

typedef struct Grouping {
  VEC(Group) groups;
  IntMap index;
  Arena arena;
} Grouping;

static Group *group_of(Grouping *grouping, const Pattern *pattern) {
  const uint64_t key = key_pair(record_id(pattern->record), pattern->alternative);
  uint32_t position = int_map_get(&grouping->index, key);
  if (!position) {
    VEC_PUSH(&grouping->groups, (Group){0});
    int_map_put(&grouping->index, key, position = grouping->groups.count);
  }
  return &grouping->groups.items[position - 1];
}

// Going from the worst to the best puts the default mode first.
static void fill(Grouping *grouping, const Patterns *patterns) {
  for (uint32_t rank = patterns->count; rank--;) {
    Group *const group = group_of(grouping, &patterns->items[rank]);
    if (!group->items)
      group->items = ARENA_ARRAY(&grouping->arena, const Pattern *, group->count);
    if (patterns->items[rank].variant)
      group->items[group->count - ++group->filled] = &patterns->items[rank];
    else
      group->items[group->mode_count++] = &patterns->items[rank];
  }
}

static Entries pick_entries(const PatternSet *set, Filter *filter, Grouping *grouping) {
  VEC_EACH (pattern, &set->patterns) {
    Group *const group = group_of(grouping, pattern);
    if (!group->count++)
      group->is_picked = filter_picks_pattern(filter, pattern);
  }
  fill(grouping, &set->patterns);
  Entry *const entries = ARENA_ARRAY(&grouping->arena, Entry, grouping->groups.count);
  uint32_t count = 0;
  VEC_EACH (group, &grouping->groups)
    if (group->is_picked)
      entries[count++] = (Entry){group->items, group->count, group->mode_count};
  return (Entries){entries, count};
}

// JSON has the forms within an instruction's own entries. It only adds entries for the others if
// there is a filter, so that the whole is still a list of patterns.
static EncodingList pick_encodings(const Encodings *encodings, Filter *filter, Entries shown,
                                   Arena *arena) {
  const Target *const target = encodings->target;
  const Encoding **const picked = ARENA_ARRAY(arena, const Encoding *, target->instructions.count);
  bool *const is_shown = ARENA_ARRAY(arena, bool, target->instructions.count);
  VEC_EACH (entry, &shown) {
    const Instruction *const own = target_instruction(target, entry->items[0]->record);
    if (own)
      is_shown[own->index] = true;
  }
  uint32_t count = 0;
  for (uint32_t i = 0; i < target->instructions.count; i++)
    if (encodings->all[i].forms.count && !is_shown[i] &&
        filter_picks_definition(filter, target->instructions.items[i]->record))
      picked[count++] = &encodings->all[i];
  return (EncodingList){picked, count};
}

static void write_page(const PatternSet *set, Entries entries, const Encodings *encodings,
                       EncodingList drawn, bool in_colour, Buffer *out) {
  write_text(set, entries, in_colour, out);
  VEC_EACH (each, &drawn) {
    buffer_text(out, each == drawn.items && !entries.count ? "" : "\n");
    draw_forms(encodings, *each, in_colour, out);
  }
}

void dump_patterns(const PatternSet *set, const char *filter_text, DumpFormat format,
                   EncodingOptions order, Buffer *out) {
  const Session *const session = records_session(set->target->records);
  const unsigned error_count = session->error_count;
  Filter *const filter = filter_create(set->target->records, filter_text);
  Grouping grouping = {0};
  const Entries entries = pick_entries(set, filter, &grouping);
  order.skips_texts = true;
  Encodings *const encodings = format != DUMP_DOT && (order.unit || may_have_encodings(set->target))
                                   ? encodings_read(set->target, order)
                                   : NULL;
  if (encodings)
    report_unfit_options(encodings);
  EncodingList drawn = {0};
  if (encodings && (format != DUMP_JSON || filter_text))
    drawn = pick_encodings(encodings, filter, format == DUMP_JSON ? entries : (Entries){0},
                           &grouping.arena);
  filter_report_idle_terms(filter);
  if (session->error_count == error_count && format == DUMP_JSON)
    write_json(set, entries, encodings, drawn, out);
  else if (session->error_count == error_count && format == DUMP_DOT)
    write_dot(set, entries, out);
  else if (session->error_count == error_count)
    write_page(set, entries, encodings, drawn, format == DUMP_COLOURED_TEXT, out);
  encodings_destroy(encodings);
  filter_destroy(filter);
  VEC_FREE(&grouping.groups);
  int_map_free(&grouping.index);
  arena_free(&grouping.arena);
}
