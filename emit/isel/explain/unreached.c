// Reads the use counts that a traced selector wrote, and lists the patterns that have none.
#include "emit/isel/compile/matcher.h"
#include "emit/isel/isel.h"
#include "patterns/check/check.h"
#include "support/source/diagnostics.h"

// Variants and hardware modes of a pattern count as one.
static uint64_t family_of(const Pattern *pattern) {
  return key_pair(record_id(pattern->record), pattern->alternative);
}

// A line is a pattern's number and its count.
static bool read_count(const Matcher *matcher, const char *line, IntMap *reached) {
  char *end = NULL;
  const unsigned long long number = strtoull(line, &end, 10);
  if (number < 1 || number > matcher->set->patterns.count || *end != ' ')
    return false;
  const size_t digits = strspn(++end, "0123456789");
  if (strspn(end, "0") < digits)
    int_map_put(reached, family_of(&matcher->set->patterns.items[number - 1]), 1);
  return digits && (end[digits] == '\n' || !end[digits]);
}

// Each run appended a heading and then its counts.
static void read_uses(const Matcher *matcher, const char *path, IntMap *reached) {
  static const char title[] = "dagfold uses ";
  Session *const session = matcher->session;
  const char *const heading =
      arena_format(&session->arena, "%s%08x", title, matcher_fingerprint(matcher));
  const char *problem = NULL;
  const Source *const source = sources_read(&session->sources, path, &problem);
  if (!source) {
    report_error(session, NO_LOCATION, "cannot read '%s': %s", path, problem);
    return;
  }
  for (uint32_t at = 0; !problem && at < source->length;
       at += (uint32_t)strcspn(source->text + at, "\n") + 1) {
    const char *const line = source->text + at;
    if (strncmp(line, title, strlen(title)) == 0) {
      if (strncmp(line, heading, strlen(heading)) != 0)
        problem = "these counts are from another selector, or from before the description changed";
    } else if (!at || !read_count(matcher, line, reached)) {
      problem = "this is not a line that a selector's write_uses wrote";
    }
    if (problem)
      report_error(session, source->start + at, "%s", problem);
  }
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
