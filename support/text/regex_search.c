// Runs the automaton of a regular expression over a text.
#include "support/text/regex.h"

typedef struct StateList {
  int32_t *items;
  uint32_t count;
} StateList;

typedef struct Search {
  const Regex *regex;
  const char *text;
  int32_t position, length;
  int32_t *reached_at; // by state: the last position at which it was reached, plus one
  StateList pending;   // reached here, and still to be followed
  StateList readers;   // reached here, and waiting for a byte
  int64_t budget;
} Search;

static void push(StateList *list, int32_t state) { list->items[list->count++] = state; }

static void reach(Search *search, int32_t state) {
  if (search->reached_at[state] > search->position)
    return;
  search->reached_at[state] = search->position + 1;
  push(&search->pending, state);
}

static bool leads_to_next(const Search *search, StateKind kind) {
  return kind == STATE_SPLIT || (kind == STATE_TEXT_START && search->position == 0) ||
         (kind == STATE_TEXT_END && search->position == search->length);
}

// Follows the pending states as far as they go without a byte. Returns whether one accepts.
static bool follow(Search *search) {
  while (search->pending.count) {
    const int32_t at = VEC_POP(&search->pending);
    const RegexState state = search->regex->states.items[at];
    search->budget--;
    if (state.kind == STATE_ACCEPT)
      return true;
    if (state.kind <= STATE_ANY)
      push(&search->readers, at);
    if (state.kind == STATE_JUMP || state.kind == STATE_SPLIT)
      reach(search, at + state.operand);
    if (leads_to_next(search, state.kind))
      reach(search, at + 1);
  }
  return false;
}

static bool reads(const Regex *regex, RegexState state, unsigned char byte) {
  if (state.kind == STATE_SET)
    return regex->sets.items[state.operand].bits[byte / 8] >> byte % 8 & 1;
  return state.kind == STATE_ANY || state.operand == byte;
}

static void advance(Search *search) {
  const unsigned char byte = (unsigned char)search->text[search->position++];
  while (search->readers.count) {
    const int32_t at = VEC_POP(&search->readers);
    if (reads(search->regex, search->regex->states.items[at], byte))
      reach(search, at + 1);
  }
}

static RegexResult run(Search *search) {
  for (; search->budget >= 0; advance(search)) {
    reach(search, 0); // a match may begin anywhere
    if (follow(search))
      return REGEX_FOUND;
    if (search->position == search->length)
      return REGEX_ABSENT;
  }
  return REGEX_OVER_BUDGET;
}

// Follows the states that every match passes first. If they are a `^` and then plain bytes, most
// texts fail here: !instances tries its expression on the name of every def.
static bool lacks_prefix(const Regex *regex, const char *text, size_t length) {
  bool is_anchored = false;
  size_t at = 0;
  for (const RegexState *state = regex->states.items;; state++) {
    if (state->kind == STATE_TEXT_START)
      is_anchored = true;
    else if (state->kind == STATE_BYTE && is_anchored) {
      if (at == length || state->operand != (unsigned char)text[at++])
        return true;
    } else if (state->kind != STATE_JUMP || state->operand != 1)
      return false;
  }
}

RegexResult regex_search(const Regex *regex, const char *text, size_t length, int64_t *budget) {
  if (lacks_prefix(regex, text, length))
    return REGEX_ABSENT;
  const size_t size = regex->states.count;
  int32_t *const memory = memory_zeroed(3 * size, sizeof *memory);
  Search search = {regex,
                   text,
                   .length = (int32_t)length,
                   .reached_at = memory,
                   .pending = {memory + size},
                   .readers = {memory + 2 * size},
                   .budget = *budget};
  const RegexResult result = run(&search);
  *budget = search.budget;
  free(memory);
  return result;
}
