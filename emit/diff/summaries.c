// Says how two values differ. It goes down through lists, dags and anonymous defs to the parts that
// do, and writes a line for each: `[2].Latency: 3 -> 4`.
#include "emit/diff/comparison.h"

enum { MOST_LINES = 4, MOST_ITEMS_APART = 3, DEEPEST_PATH = 16, MOST_LISTED = 32 };

typedef struct Descent {
  Comparison *comparison;
  Buffer path;
  unsigned depth, line_count;
  IntMap entered;   // pairs of defs, each of which is described once
  unsigned repeats; // of such a pair
} Descent;

static void descend(Descent *descent, const Init values[SIDE_COUNT]);

static bool differ(const Descent *descent, Init older, Init newer) {
  Snapshot *const *const trees = descent->comparison->trees;
  return digest_value(trees[OLDER], older) != digest_value(trees[NEWER], newer);
}

static Buffer *start_line(Descent *descent) {
  Buffer *const out = &descent->comparison->text;
  buffer_format(out, "%s%s: ", descent->line_count++ ? "\n" : "", buffer_string(&descent->path));
  return out;
}

PRINTF_LIKE(4)
static void enter(Descent *descent, Init older, Init newer, const char *format, ...) {
  if (descent->line_count > MOST_LINES || !differ(descent, older, newer))
    return;
  if (descent->line_count == MOST_LINES) {
    buffer_text(start_line(descent), "and more");
    return;
  }
  const size_t length = descent->path.length;
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&descent->path, format, arguments);
  va_end(arguments);
  descent->depth++;
  descend(descent, (Init[]){older, newer});
  descent->depth--;
  descent->path.length = length;
}

static void enter_defs(Descent *descent, const Record *older, const Record *newer) {
  Snapshot *const *const trees = descent->comparison->trees;
  if (!older || !newer || !digests_of(trees[OLDER], older)->is_numbered ||
      digests_of(trees[OLDER], older)->name != digests_of(trees[NEWER], newer)->name ||
      digest_ancestry(trees[OLDER], older) != digest_ancestry(trees[NEWER], newer))
    return;
  const uint64_t pair = key_pair(record_id(older), record_id(newer));
  if (int_map_get(&descent->entered, pair)) {
    descent->repeats++;
    return;
  }
  int_map_put(&descent->entered, pair, true);
  for (uint32_t i = 0; i < record_field_count(newer); i++) {
    const char *const name = symbol_text(trees[NEWER]->symbols, record_field_at(newer, i).name);
    const Symbol field = symbol_find(trees[OLDER]->symbols, name, strlen(name));
    const Init before = field ? record_field(older, field) : NO_INIT;
    if (before)
      enter(descent, before, record_values(newer).items[i], ".%s", name);
  }
}

static void write_bit_range(const Snapshot *tree, const Init *bits, uint32_t count, Buffer *out) {
  bool is_number = true;
  for (uint32_t i = 0; i < count; i++)
    is_number &= init_kind(tree->records, bits[i]) == INIT_BIT;
  buffer_text(out, count == 1 ? "" : is_number ? "0b" : "{ ");
  for (uint32_t i = count; i-- > 0;) {
    write_value(tree, bits[i], out);
    buffer_text(out, is_number || count == 1 ? "" : i ? ", " : " }");
  }
}

static void contrast_bits(Descent *descent, const InitList bits[SIDE_COUNT]) {
  uint32_t low = 0;
  uint32_t high = bits[NEWER].count - 1;
  while (low < high && !differ(descent, bits[OLDER].items[low], bits[NEWER].items[low]))
    low++;
  while (low < high && !differ(descent, bits[OLDER].items[high], bits[NEWER].items[high]))
    high--;
  Buffer texts[SIDE_COUNT] = {{0}};
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    write_bit_range(descent->comparison->trees[side], bits[side].items + low, high - low + 1,
                    &texts[side]);
  const size_t length = descent->path.length;
  if (low == high)
    buffer_format(&descent->path, "{%u}", low);
  else if (high - low + 1 < bits[NEWER].count)
    buffer_format(&descent->path, "{%u-%u}", high, low);
  write_contrast(texts, start_line(descent));
  descent->path.length = length;
}

typedef struct Lists {
  Snapshot *const *trees;
  const InitList *lists;
} Lists;

static uint64_t by_value(void *context, TreeSide side, uint32_t index) {
  const Lists *const lists = context;
  return digest_value(lists->trees[side], lists->lists[side].items[index]);
}

static bool keeps_order(const Pairing *pairing) {
  for (uint32_t i = 0, last = 0; i < pairing->counts[NEWER]; i++) {
    const uint32_t partner = pairing->partners[NEWER][i];
    if (partner && partner < last)
      return false;
    last = partner ? partner : last;
  }
  return true;
}

static void write_unpaired(const Snapshot *tree, InitList list, const uint32_t *partners,
                           Buffer *out) {
  Buffer text = {0};
  for (uint32_t i = 0, listed = 0; i < list.count && listed < MOST_LISTED; i++)
    if (!partners[i]) {
      buffer_text(&text, listed++ ? ", " : "");
      write_value(tree, list.items[i], &text);
    }
  write_excerpt(&text, out);
  buffer_free(&text);
}

static void trim_common_ends(const Descent *descent, InitList *older, InitList *newer) {
  for (; older->count && newer->count && !differ(descent, *older->items, *newer->items);
       older->count--, newer->count--) {
    older->items++;
    newer->items++;
  }
  while (older->count && newer->count &&
         !differ(descent, older->items[older->count - 1], newer->items[newer->count - 1])) {
    older->count--;
    newer->count--;
  }
}

// Says which items come and go, if the others keep their order.
static void contrast_members(Descent *descent, InitList older, InitList newer) {
  Snapshot *const *const trees = descent->comparison->trees;
  trim_common_ends(descent, &older, &newer);
  const InitList lists[] = {older, newer};
  Arena arena = {0};
  Pairing pairing = pairing_start(lists[OLDER].count, lists[NEWER].count, &arena);
  pair_by_key(&pairing, ANY_COUNTS, by_value, &(Lists){trees, lists});
  if (keeps_order(&pairing)) {
    Buffer *const out = start_line(descent);
    const bool loses = pairing.pair_count < lists[OLDER].count;
    for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
      if (pairing.pair_count < lists[side].count) {
        buffer_text(out, side == OLDER ? "loses " : loses ? "; gains " : "gains ");
        write_unpaired(trees[side], lists[side], pairing.partners[side], out);
      }
  }
  arena_free(&arena);
}

static void enter_lists(Descent *descent, const InitList lists[SIDE_COUNT]) {
  const bool is_aligned = lists[OLDER].count == lists[NEWER].count;
  uint32_t apart = 0;
  for (uint32_t i = 0; is_aligned && i < lists[NEWER].count; i++)
    apart += differ(descent, lists[OLDER].items[i], lists[NEWER].items[i]);
  if (!is_aligned || apart > MOST_ITEMS_APART)
    contrast_members(descent, lists[OLDER], lists[NEWER]);
  else
    for (uint32_t i = 0; i < lists[NEWER].count; i++)
      enter(descent, lists[OLDER].items[i], lists[NEWER].items[i], "[%u]", i);
}

static void enter_dags(Descent *descent, const Init values[SIDE_COUNT]) {
  Snapshot *const *const trees = descent->comparison->trees;
  Dag older;
  Dag newer;
  if (!init_dag(trees[OLDER]->records, values[OLDER], &older) ||
      !init_dag(trees[NEWER]->records, values[NEWER], &newer) || older.count != newer.count)
    return;
  enter(descent, older.head, newer.head, ".operator");
  for (uint32_t i = 0; i < newer.count; i++)
    if (newer.names[i])
      enter(descent, older.arguments[i], newer.arguments[i], ".$%s",
            symbol_text(trees[NEWER]->symbols, newer.names[i]));
    else
      enter(descent, older.arguments[i], newer.arguments[i], "[%u]", i);
}

static void enter_parts(Descent *descent, const Init values[SIDE_COUNT]) {
  const Records *const older = descent->comparison->trees[OLDER]->records;
  const Records *const newer = descent->comparison->trees[NEWER]->records;
  const InitKind kind = init_kind(newer, values[NEWER]);
  const InitList items[] = {init_items(older, values[OLDER]), init_items(newer, values[NEWER])};
  if (kind != init_kind(older, values[OLDER]))
    return;
  if (kind == INIT_BITS && items[OLDER].count == items[NEWER].count)
    contrast_bits(descent, items);
  else if (kind == INIT_LIST)
    enter_lists(descent, items);
  else
    enter_defs(descent, init_record(older, values[OLDER]), init_record(newer, values[NEWER]));
}

// Writes at least one line, unless the difference is told already. A dag reads best whole, so it is
// entered only if its text is the same.
static void descend(Descent *descent, const Init values[SIDE_COUNT]) {
  const unsigned line_count = descent->line_count;
  const unsigned repeats = descent->repeats;
  const bool may_enter = descent->depth < DEEPEST_PATH;
  if (may_enter)
    enter_parts(descent, values);
  if (descent->line_count != line_count || (descent->depth && descent->repeats != repeats))
    return;
  Buffer texts[SIDE_COUNT] = {{0}};
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    write_value(descent->comparison->trees[side], values[side], &texts[side]);
  if (may_enter && !strcmp(buffer_string(&texts[OLDER]), buffer_string(&texts[NEWER])))
    enter_dags(descent, values);
  if (descent->line_count == line_count)
    write_contrast(texts, start_line(descent));
  buffer_free(&texts[OLDER]);
  buffer_free(&texts[NEWER]);
}

Symbol summarise_values(Comparison *comparison, const Init values[SIDE_COUNT]) {
  const uint64_t key = key_pair(values[OLDER], values[NEWER]);
  if (!int_map_get(&comparison->summaries, key)) {
    Descent descent = {comparison};
    descend(&descent, values);
    buffer_free(&descent.path);
    int_map_free(&descent.entered);
    int_map_put(&comparison->summaries, key, take_summary(comparison));
  }
  return int_map_get(&comparison->summaries, key);
}
