// Each run appended a heading with its selector's fingerprint, and then a line for each pattern
// that it chose: the pattern's number, its key and the count.
#include "emit/isel/profile/use_counts.h"

#include "emit/isel/profile/keys.h"
#include "support/source/diagnostics.h"

#include <errno.h>

static bool ends_line(const char *text) {
  text += *text == '\r';
  return *text == '\n' || !*text;
}

// Moves past the number, and the space after it.
static bool read_number(const char **text, uint64_t most, uint64_t *number) {
  if (**text < '0' || **text > '9')
    return false;
  char *end = NULL;
  errno = 0;
  *number = strtoull(*text, &end, 10);
  *text = end + (*end == ' ');
  return !errno && *number <= most;
}

static bool read_line(const char *line, uint32_t most_number, UseCounts *counts) {
  uint64_t number = 0, key = 0, count = 0;
  if (!read_number(&line, most_number, &number) || !read_number(&line, UINT32_MAX, &key) ||
      !read_number(&line, UINT64_MAX, &count) || !number || !ends_line(line))
    return false;
  if (count)
    VEC_PUSH(&counts->lines, (UseCount){(uint32_t)number - 1, (uint32_t)key, count});
  return true;
}

bool read_use_counts(const Matcher *matcher, const char *path, UseCounts *counts) {
  static const char title[] = "dagfold uses ";
  Session *const session = matcher->session;
  const char *const heading =
      arena_format(&session->arena, "%s%08x", title, matcher_fingerprint(matcher));
  const char *problem = NULL;
  const Source *const source = sources_read(&session->sources, path, &problem);
  if (!source) {
    report_error(session, NO_LOCATION, "cannot read '%s': %s", path, problem);
    return false;
  }
  uint32_t most_number = 0;
  for (uint32_t at = 0; at < source->length; at += (uint32_t)strcspn(source->text + at, "\n") + 1) {
    const char *const line = source->text + at;
    if (strncmp(line, heading, strlen(heading)) == 0) {
      most_number = matcher->set->patterns.count;
    } else if (strncmp(line, title, strlen(title)) == 0) {
      most_number = UINT32_MAX;
      counts->foreign = counts->foreign ? counts->foreign : source->start + at;
    } else if (!read_line(line, most_number, counts)) {
      report_error(session, source->start + at,
                   "this is not a line that a selector's write_uses wrote");
      return false;
    }
  }
  return true;
}

// The patterns that have one key, or one source key, share its uses.
typedef struct Heirs {
  uint32_t count;
  double uses;
} Heirs;

typedef struct Inheritance {
  IntMap numbers; // of the heirs, by whether the key is whole and by the key
  VEC(Heirs) heirs;
} Inheritance;

static uint64_t whole(uint32_t key) { return key_pair(1, key); }
static uint64_t by_source(uint32_t key) { return key_pair(2, source_key(key)); }

// Those of no pattern, at 0, if the key is unknown.
static Heirs *heirs_of(const Inheritance *inheritance, uint64_t key) {
  return &inheritance->heirs.items[int_map_get(&inheritance->numbers, key)];
}

static void add_heir(Inheritance *inheritance, uint64_t key) {
  if (!int_map_get(&inheritance->numbers, key)) {
    int_map_put(&inheritance->numbers, key, inheritance->heirs.count);
    VEC_PUSH(&inheritance->heirs, (Heirs){0});
  }
  heirs_of(inheritance, key)->count++;
}

// Returns the total.
static double bequeath(const Inheritance *inheritance, const UseCounts *counts) {
  double total = 0;
  VEC_EACH (line, &counts->lines) {
    Heirs *const own = heirs_of(inheritance, whole(line->key));
    (own->count ? own : heirs_of(inheritance, by_source(line->key)))->uses += (double)line->count;
    total += (double)line->count;
  }
  return total;
}

static void warn_if_useless(Session *session, const char *path, double total, double lost) {
  if (total <= 0)
    report_warning(session, NO_LOCATION, "the profile '%s' counts no uses", path);
  else if (2 * lost > total)
    report_warning(session, NO_LOCATION,
                   "%u%% of the uses in the profile '%s' are of patterns that the description "
                   "does not have; record it again",
                   (unsigned)(100 * lost / total), path);
}

static double *share_out(const Matcher *matcher, const UseCounts *counts, const char *path) {
  WordVec keys = pattern_keys(matcher->set);
  Inheritance inheritance = {0};
  VEC_PUSH(&inheritance.heirs, (Heirs){0});
  VEC_EACH (key, &keys) {
    add_heir(&inheritance, whole(*key));
    add_heir(&inheritance, by_source(*key));
  }
  const double total = bequeath(&inheritance, counts);
  warn_if_useless(matcher->session, path, total, inheritance.heirs.items[0].uses);
  double *const shares = memory_zeroed(keys.count + 1, sizeof *shares);
  for (uint32_t rank = 0; total > 0 && rank < keys.count; rank++) {
    const Heirs *const own = heirs_of(&inheritance, whole(keys.items[rank]));
    const Heirs *const kin = heirs_of(&inheritance, by_source(keys.items[rank]));
    shares[rank] = (own->uses / own->count + kin->uses / kin->count) / total;
  }
  int_map_free(&inheritance.numbers);
  VEC_FREE(&inheritance.heirs);
  VEC_FREE(&keys);
  return shares;
}

double *read_profile(const Matcher *matcher, const char *path) {
  UseCounts counts = {0};
  double *const shares =
      read_use_counts(matcher, path, &counts) ? share_out(matcher, &counts, path) : NULL;
  VEC_FREE(&counts.lines);
  return shares;
}
