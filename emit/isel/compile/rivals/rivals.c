// Gives each row its part in the contest for its goal.
#include "emit/isel/compile/rivals/rivals.h"

#include "emit/isel/compile/rivals/automaton.h"

enum { NO_RIVAL_BIT = 1, FIRST_RIVAL_BIT = 2, RIVAL_BITS = 15 };

static Contest *contest_at(const Matcher *matcher, uint32_t goal, uint32_t rank) {
  const uint32_t number = int_map_get(&matcher->contest_numbers, key_pair(goal, rank));
  assert(number);
  return &matcher->contests.items[number - 1];
}

static void enter_rows(Matcher *matcher, uint32_t goal, const WordVec *ranks) {
  VEC_EACH (rank, ranks) {
    VEC_PUSH(&matcher->contests, (Contest){NO_RIVAL_BIT});
    int_map_put(&matcher->contest_numbers, key_pair(goal, *rank), matcher->contests.count);
  }
}

// Otherwise rules only add to a complexity, and a row without them cannot beat an earlier one.
static bool may_any_row_win(const PatternSet *set) {
  VEC_EACH (pattern, &set->patterns)
    if (pattern_goal(pattern) && pattern->complexity < 0)
      return true;
  return set->cover == COVER_CHEAPEST;
}

// Takes each row that may beat any other for a rival of all those before it.
static void assume_rivals(Matcher *matcher, uint32_t goal, const WordVec *ranks, bool may_any_win) {
  uint16_t rivals = 0;
  for (uint32_t i = ranks->count; i--;) {
    const uint32_t rank = ranks->items[i];
    const bool may_win = may_any_win || has_nonterminal(matcher->set->patterns.items[rank].source);
    *contest_at(matcher, goal, rank) =
        (Contest){may_win ? FIRST_RIVAL_BIT : NO_RIVAL_BIT, rivals, FIRST_RIVAL_BIT};
    rivals |= may_win ? FIRST_RIVAL_BIT : 0;
  }
}

static bool is_contested(const Matcher *matcher, uint32_t goal, const WordVec *ranks) {
  bool found = matcher->set->cover == COVER_CHEAPEST || goal >= opcode_limit_of(matcher);
  for (uint32_t i = 0; !found && i < ranks->count; i++)
    found = has_nonterminal(matcher->set->patterns.items[ranks->items[i]].source);
  return found;
}

// Past the last bit, rivals share the bits, and so are tried more often than they need be.
static void add_upsets(Matcher *matcher, const RowPairs *upsets) {
  uint32_t *const bits_taken = memory_zeroed(goal_limit(matcher), sizeof *bits_taken);
  VEC_EACH (upset, upsets) {
    Contest *const winner = contest_at(matcher, upset->goal, upset->later);
    if (winner->bit == NO_RIVAL_BIT)
      winner->bit = (uint16_t)(FIRST_RIVAL_BIT << bits_taken[upset->goal]++ % RIVAL_BITS);
    contest_at(matcher, upset->goal, upset->earlier)->rivals |= winner->bit;
  }
  free(bits_taken);
}

// Only a row that is challenged needs to know, and only of the rows that can challenge it.
static void add_priced(Contest *incumbent, const Contest *challenger) {
  if (incumbent->rivals || incumbent->bit != NO_RIVAL_BIT)
    incumbent->priced |= challenger->bit & (uint16_t)~NO_RIVAL_BIT;
}

void plan_contests(Matcher *matcher, const WordVec *ranks) {
  Encounters encounters = {0};
  const bool is_known = find_encounters(matcher, ranks, &encounters);
  const bool may_any_win = may_any_row_win(matcher->set);
  for (uint32_t goal = 0; goal < goal_limit(matcher); goal++)
    if (is_contested(matcher, goal, &ranks[goal])) {
      enter_rows(matcher, goal, &ranks[goal]);
      if (!is_known)
        assume_rivals(matcher, goal, &ranks[goal], may_any_win);
    }
  if (is_known) {
    add_upsets(matcher, &encounters.upsets);
    VEC_EACH (pair, &encounters.priced) {
      Contest *const earlier = contest_at(matcher, pair->goal, pair->earlier);
      Contest *const later = contest_at(matcher, pair->goal, pair->later);
      add_priced(earlier, later);
      add_priced(later, earlier);
    }
  }
  VEC_FREE(&encounters.upsets);
  VEC_FREE(&encounters.priced);
}
