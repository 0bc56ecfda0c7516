// Finds register units. A register without parts has one, each pair of aliases shares one, and a
// register has those of its parts.
#include "patterns/target/registers/layout.h"

typedef VEC(UnitRange) RangeVec;

typedef struct UnitFinder {
  RangeVec *gathered; // by index
  IntMap pairs;       // of aliases that have their unit
  uint32_t limit;
} UnitFinder;

// Most parts follow on from one another, and then nothing is left to sort.
static void add_range(RangeVec *ranges, UnitRange range) {
  if (ranges->count && VEC_LAST(ranges).end == range.first)
    VEC_LAST(ranges).end = range.end;
  else
    VEC_PUSH(ranges, range);
}

static void share_unit(UnitFinder *finder, uint32_t one, uint32_t other) {
  const uint64_t pair = one < other ? key_pair(one, other) : key_pair(other, one);
  if (int_map_get(&finder->pairs, pair))
    return;
  int_map_put(&finder->pairs, pair, finder->limit);
  const UnitRange unit = {finder->limit, finder->limit + 1};
  add_range(&finder->gathered[one], unit);
  add_range(&finder->gathered[other], unit);
  finder->limit++;
}

static int compare_ranges(const void *left, const void *right) {
  const UnitRange *const a = left, *const b = right;
  return (a->first > b->first) - (a->first < b->first);
}

static void merge_ranges(RangeVec *ranges) {
  if (ranges->count < 2)
    return;
  qsort(ranges->items, ranges->count, sizeof *ranges->items, compare_ranges);
  UnitRange *last = ranges->items;
  VEC_EACH (range, ranges)
    if (range->first > last->end)
      *++last = *range;
    else if (range->end > last->end)
      last->end = range->end;
  ranges->count = (uint32_t)(last - ranges->items) + 1;
}

RegisterUnits find_register_units(const Target *target, Arena *arena) {
  const RegisterList order = registers_bottom_up(target, arena);
  UnitRanges *const units = ARENA_ARRAY(arena, UnitRanges, order.count);
  UnitFinder finder = {.gathered = ARENA_ARRAY(arena, RangeVec, order.count), .limit = 1};
  VEC_EACH (each, &order)
    VEC_EACH (alias, &(*each)->aliases)
      share_unit(&finder, (*each)->index, (*alias)->index);
  VEC_EACH (each, &order) {
    RangeVec *const ranges = &finder.gathered[(*each)->index];
    VEC_EACH (part, &(*each)->parts)
      VEC_EACH (range, &units[(*part)->index])
        add_range(ranges, *range);
    if (!ranges->count) {
      add_range(ranges, (UnitRange){finder.limit, finder.limit + 1});
      finder.limit++;
    }
    merge_ranges(ranges);
    units[(*each)->index] =
        (UnitRanges){ARENA_COPY(arena, ranges->items, ranges->count), ranges->count};
    VEC_FREE(ranges);
  }
  int_map_free(&finder.pairs);
  return (RegisterUnits){units, finder.limit};
}
