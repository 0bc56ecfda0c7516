// Gives each row its part in the contest for its goal.
#include "emit/isel/compile/rivals/rivals.h"

#include "emit/isel/compile/rivals/automaton.h"

// The lowest bit is for the rows that are nobody's rival.
enum { FIRST_RIVAL_BIT = 2, RIVAL_BITS = 15 };

static void set_contest(Matcher *matcher, uint32_t goal, uint32_t rank, Contest contest) {
  int_map_put(&matcher->contests, key_pair(goal, rank),
              (uint32_t)contest.rivals << 16 | contest.bit);
}

static bool uses_nonterminal(const Tree *tree) {
  bool found = term_nonterminal(tree->term);
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = uses_nonterminal(tree->children[i]);
  return found;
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
    const bool may_win = may_any_win || uses_nonterminal(matcher->set->patterns.items[rank].source);
    set_contest(matcher, goal, rank, (Contest){may_win ? FIRST_RIVAL_BIT : 1, rivals});
    rivals |= may_win ? FIRST_RIVAL_BIT : 0;
  }
}

static bool is_contested(const Matcher *matcher, uint32_t goal, const WordVec *ranks) {
  bool found = matcher->set->cover == COVER_CHEAPEST || goal >= opcode_limit_of(matcher);
  for (uint32_t i = 0; !found && i < ranks->count; i++)
    found = uses_nonterminal(matcher->set->patterns.items[ranks->items[i]].source);
  return found;
}

// Past the last bit, rivals share the bits, and so are tried more often than they need be.
static void add_upset(Matcher *matcher, Upset upset, uint32_t *bits_taken) {
  Contest winner = contest_of(matcher, upset.goal, upset.winner);
  if (winner.bit == 1)
    winner.bit = (uint16_t)(FIRST_RIVAL_BIT << bits_taken[upset.goal]++ % RIVAL_BITS);
  set_contest(matcher, upset.goal, upset.winner, winner);
  Contest first = contest_of(matcher, upset.goal, upset.first);
  first.rivals |= winner.bit;
  set_contest(matcher, upset.goal, upset.first, first);
}

void plan_contests(Matcher *matcher, const WordVec *ranks) {
  Upsets upsets = {0};
  const bool is_known = find_upsets(matcher, ranks, &upsets);
  const bool may_any_win = may_any_row_win(matcher->set);
  for (uint32_t goal = 0; goal < goal_limit(matcher); goal++) {
    if (!is_contested(matcher, goal, &ranks[goal]))
      continue;
    if (is_known)
      VEC_EACH (rank, &ranks[goal])
        set_contest(matcher, goal, *rank, (Contest){1, 0});
    else
      assume_rivals(matcher, goal, &ranks[goal], may_any_win);
  }
  uint32_t *const bits_taken = memory_zeroed(goal_limit(matcher), sizeof *bits_taken);
  for (uint32_t i = 0; is_known && i < upsets.count; i++)
    add_upset(matcher, upsets.items[i], bits_taken);
  free(bits_taken);
  VEC_FREE(&upsets);
}
