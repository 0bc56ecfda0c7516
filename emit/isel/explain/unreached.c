// Lists the patterns that have no use in the counts that a traced selector wrote.
#include "emit/isel/isel.h"
#include "emit/isel/profile/use_counts.h"
#include "patterns/check/check.h"
#include "support/source/diagnostics.h"

// Variants and hardware modes of a pattern count as one.
static uint64_t family_of(const Pattern *pattern) {
  return key_pair(record_id(pattern->record), pattern->alternative);
}

// Keys are too short to prove a pattern reached, so this goes by ranks.
static void read_uses(const Matcher *matcher, const char *path, IntMap *reached) {
  UseCounts counts = {0};
  const bool is_read = read_use_counts(matcher, path, &counts);
  if (is_read && counts.foreign)
    report_error(matcher->session, counts.foreign,
                 "these counts are from another selector: one made with another --cover, --mcpu or "
                 "--mattr, or before the description changed");
  else if (is_read)
    VEC_EACH (line, &counts.lines)
      int_map_put(reached, family_of(&matcher->set->patterns.items[line->rank]), 1);
  VEC_FREE(&counts.lines);
}

typedef struct Family {
  const Pattern *original;
  Location location;
  bool can_win;
} Family;

typedef VEC(Family) Families;

static void list_families(const PatternSet *set, Families *families) {
  const Pattern **const shadows = find_shadows(set);
  IntMap places = {0};
  Arena arena = {0};
  VEC_EACH (pattern, &set->patterns) {
    if (!int_map_get(&places, family_of(pattern))) {
      VEC_PUSH(families, (Family){pattern, record_location(pattern->record), false});
      int_map_put(&places, family_of(pattern), families->count);
    }
    Family *const family = &families->items[int_map_get(&places, family_of(pattern)) - 1];
    family->original = pattern->variant < family->original->variant ? pattern : family->original;
    family->can_win |= !shadows[pattern - set->patterns.items] && !why_unmatchable(pattern, &arena);
  }
  arena_free(&arena);
  int_map_free(&places);
  free(shadows);
}

static int compare_families(const void *left, const void *right) {
  const Family *const a = left, *const b = right;
  if (a->location != b->location)
    return a->location < b->location ? -1 : 1;
  return family_of(a->original) < family_of(b->original) ? -1 : 1;
}

static void write_family(const Matcher *matcher, const Family *family, Buffer *out) {
  location_print(&matcher->session->sources, family->location, WHOLE_PATH, out);
  buffer_text(out, ": ");
  tree_print_plain(matcher->set, family->original->source, out);
  buffer_text(out, " to ");
  tree_print_plain(matcher->set, family->original->result, out);
  buffer_text(out, family->can_win ? "\n" : " (can never win; see --check)\n");
}

void report_unreached(PatternSet *set, const char *path, Buffer *out) {
  Matcher *const matcher = matcher_build(set);
  if (!matcher)
    return;
  IntMap reached = {0};
  Families families = {0};
  read_uses(matcher, path, &reached);
  if (!matcher->session->error_count) {
    list_families(matcher->set, &families);
    if (families.count)
      qsort(families.items, families.count, sizeof(Family), compare_families);
    uint32_t unreached = 0;
    VEC_EACH (family, &families)
      if (!int_map_get(&reached, family_of(family->original))) {
        write_family(matcher, family, out);
        unreached++;
      }
    buffer_format(out, "%u of %u patterns were never chosen\n", unreached, families.count);
  }
  int_map_free(&reached);
  VEC_FREE(&families);
  matcher_destroy(matcher);
}
