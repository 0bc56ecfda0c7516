#include "support/text/spelling.h"

#include <ctype.h>

#define HINT "; did you mean '"

// Costs are doubled, so that a change of case can cost half an edit.
enum { MAX_LENGTH = 96, EDIT = 2, CASE_CHANGE = 1 };

static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

static unsigned replacement_cost(char a, char b) {
  return a == b ? 0 : tolower((unsigned char)a) == tolower((unsigned char)b) ? CASE_CHANGE : EDIT;
}

static unsigned length_up_to(const char *text, unsigned most) {
  unsigned length = 0;
  while (length < most && text[length])
    length++;
  return length;
}

// Insertions, deletions, replacements and swaps of neighbours.
static unsigned distance(const char *a, unsigned a_length, const char *b, unsigned b_length) {
  unsigned rows[3][MAX_LENGTH + 1] = {{0}};
  for (unsigned j = 0; j <= b_length; j++)
    rows[0][j] = j * EDIT;
  for (unsigned i = 1; i <= a_length; i++) {
    unsigned *const row = rows[i % 3];
    const unsigned *const above = rows[(i + 2) % 3];
    row[0] = i * EDIT;
    for (unsigned j = 1; j <= b_length; j++) {
      row[j] = smaller(smaller(above[j], row[j - 1]) + EDIT,
                       above[j - 1] + replacement_cost(a[i - 1], b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + EDIT);
    }
  }
  return rows[a_length % 3][b_length];
}

// About a third of a name may be wrong.
SpellChecker spell_checker_for(const char *typed) {
  const unsigned length = length_up_to(typed, MAX_LENGTH);
  return (SpellChecker){typed, NULL, length < 3 ? EDIT : (length + 1) / 3 * EDIT + 2};
}

void spell_checker_consider(SpellChecker *checker, const char *candidate) {
  const unsigned typed_length = length_up_to(checker->typed, MAX_LENGTH + 1);
  const unsigned length = length_up_to(candidate, MAX_LENGTH + 1);
  const unsigned gap = typed_length > length ? typed_length - length : length - typed_length;
  if (typed_length > MAX_LENGTH || length > MAX_LENGTH || gap * EDIT >= checker->best_distance)
    return;
  const unsigned found = distance(checker->typed, typed_length, candidate, length);
  if (found > 0 && found < checker->best_distance)
    *checker = (SpellChecker){checker->typed, candidate, found};
}

const char *spell_checker_hint(const SpellChecker *checker, Arena *arena) {
  return checker->best ? arena_format(arena, HINT "%s'?", checker->best) : "";
}

const char *hinted_name(const char *message, Arena *arena) {
  const char *const hint = strstr(message, HINT);
  const char *const name = hint ? hint + strlen(HINT) : NULL;
  const char *const end = name ? strstr(name, "'?") : NULL;
  return end ? arena_text(arena, name, (size_t)(end - name)) : NULL;
}

bool same_but_for_case(const char *a, const char *b, size_t length) {
  for (size_t i = 0; i < length && (a[i] || b[i]); i++)
    if (replacement_cost(a[i], b[i]) == EDIT)
      return false;
  return true;
}
