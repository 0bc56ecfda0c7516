// Builds the bottom-up tree automaton of the grammar, as a BURS generator does, and watches each
// contest on the way. A state says which items a node is, and at what scores. Only differences in
// cost matter, so all graphs together have finitely many states. The automaton is then thrown away.
#include "emit/isel/compile/rivals/automaton.h"

#include "emit/isel/compile/rivals/guesses.h"
#include "emit/isel/compile/rivals/items.h"
#include "patterns/read/nodes.h"

enum { MOST_PATTERNS = 4096, MOST_STEPS = 10000000 }; // about a tenth of a second
enum { UNCOVERED_COST = 1 << 24, GREATEST_SCORE = 1 << 28, NO_MATCH = -1 };

// What an item adds to the score of a pattern, as in runtime/engine/contests/cost.h.
typedef struct Score {
  int32_t cost; // of its rules, or NO_MATCH
  int32_t inputs, complexity;
} Score;

static const Score no_match = {NO_MATCH, 0, 0};

// How a pattern meets the node.
typedef struct Context {
  bool is_root, may_fold, is_shared;
} Context;

// A row that matches.
typedef struct Entrant {
  uint32_t rank;
  Score score;
} Entrant;

typedef struct Automaton {
  Grammar grammar;
  const Pattern *patterns;
  const WordVec *ranks;
  Encounters *encounters;
  IntMap known_upsets, known_priced;
  VEC(Entrant) entrants; // a stack, of the open contests
  Symbols states, views;
  VEC(int32_t) key;
  Score *state; // by an item's index
  uint64_t steps;

  // The node at hand.
  const Terminal *terminal;
  const Score **operands; // a view for each
  Guesses guesses;
  Context context;
  int32_t label;
  Score *derivations; // by a nonterminal's index, in this context
  bool *is_derived;
} Automaton;

static bool is_stuck(const Automaton *automaton) {
  return automaton->steps + automaton->guesses.steps > MOST_STEPS;
}

static int32_t add(Automaton *automaton, int64_t one, int64_t other) {
  if (llabs(one + other) <= GREATEST_SCORE)
    return (int32_t)(one + other);
  automaton->steps = MOST_STEPS + 1;
  return 0;
}

static int32_t total_cost(Score score) { return score.cost + score.inputs; }

static bool is_better(Score one, Score other) {
  if (one.cost == NO_MATCH || other.cost == NO_MATCH)
    return one.cost != NO_MATCH;
  const int32_t saving = total_cost(other) - total_cost(one);
  return saving ? saving > 0 : one.complexity > other.complexity;
}

static Score sum_operands(Automaton *automaton, const Item *item, bool is_swapped) {
  Score sum = {0};
  for (uint32_t i = 0; i < item->operand_count; i++) {
    const uint32_t side = i - item->swap;
    const Score operand =
        automaton
            ->operands[i][item->places[is_swapped && side < 2 ? item->operand_count + side : i]];
    if (operand.cost == NO_MATCH)
      return no_match;
    sum =
        (Score){add(automaton, sum.cost, operand.cost), add(automaton, sum.inputs, operand.inputs),
                add(automaton, sum.complexity, operand.complexity)};
  }
  sum.inputs = automaton->context.is_shared ? 0 : sum.inputs;
  return sum;
}

static Score score_node(Automaton *automaton, const Item *item) {
  const Context context = automaton->context;
  const Terminal *const terminal = automaton->terminal;
  if (item->opcode != terminal->opcode || item->operand_count != terminal->positions.count ||
      item->type != terminal->type ||
      (!context.may_fold && (item->operand_count || item->has_effect)) ||
      (context.is_shared && item->has_effect))
    return no_match;
  const Score written = sum_operands(automaton, item, false);
  const Score swapped = item->swap == NO_SWAP ? no_match : sum_operands(automaton, item, true);
  return is_better(swapped, written) ? swapped : written;
}

static Score contest(Automaton *automaton, uint32_t goal);

static Score score_wildcard(Automaton *automaton, const Item *item) {
  const Context context = automaton->context;
  if ((item->type && item->type != automaton->terminal->type) ||
      (item->is_shared && !context.is_shared))
    return no_match;
  const Nonterminal *const used = item->nonterminal;
  if (!used)
    return context.is_root ? no_match : (Score){0, context.is_shared ? 0 : automaton->label, 0};
  if (!automaton->is_derived[used->index]) {
    automaton->derivations[used->index] =
        contest(automaton, goal_number(automaton->grammar.matcher, used));
    automaton->is_derived[used->index] = true;
  }
  return automaton->derivations[used->index];
}

static Score score_item(Automaton *automaton, const Item *item) {
  automaton->steps++;
  if (is_stuck(automaton))
    return no_match;
  const Score score = item->opcode ? score_node(automaton, item) : score_wildcard(automaton, item);
  if (score.cost == NO_MATCH ||
      (item->content && !guess(&automaton->guesses, ASK_CONTENT, item->content)))
    return no_match;
  VEC_EACH (call, &item->tests->calls)
    if (!guess(&automaton->guesses, ASK_PREDICATE, call->predicate))
      return no_match;
  return score;
}

static Score score_row(Automaton *automaton, uint32_t rank) {
  const Production *const production = &automaton->grammar.productions[rank];
  const Pattern *const pattern = &automaton->patterns[rank];
  const Score score = score_item(automaton, production->root);
  if (score.cost == NO_MATCH ||
      (pattern->requirements->index &&
       !guess(&automaton->guesses, ASK_OTHER, pattern->requirements)) ||
      (production->is_open && !guess(&automaton->guesses, ASK_OTHER, production)))
    return no_match;
  return (Score){add(automaton, score.cost, production->cost), score.inputs,
                 add(automaton, score.complexity, pattern->complexity)};
}

static void note_pair(RowPairs *pairs, IntMap *known, RowPair pair) {
  const uint64_t key = key_pair(pair.goal, pair.earlier * MOST_PATTERNS + pair.later);
  if (!int_map_get(known, key)) {
    int_map_put(known, key, 1);
    VEC_PUSH(pairs, pair);
  }
}

static bool is_priced(Score one, Score other) {
  return total_cost(one) != total_cost(other) &&
         !(total_cost(one) < total_cost(other) ? one.complexity > other.complexity
                                               : one.complexity < other.complexity);
}

// Returns the best score of the entrants from `start` on, and takes them off the stack.
static Score judge(Automaton *automaton, uint32_t goal, uint32_t start) {
  Encounters *const encounters = automaton->encounters;
  const Entrant *const first = automaton->entrants.items + start, *best = first;
  for (const Entrant *later = first; later <= &VEC_LAST(&automaton->entrants); later++) {
    best = is_better(later->score, best->score) ? later : best;
    for (const Entrant *earlier = first; earlier != later; earlier++)
      if (is_priced(earlier->score, later->score))
        note_pair(&encounters->priced, &automaton->known_priced,
                  (RowPair){goal, earlier->rank, later->rank});
    automaton->steps += (uint64_t)(later - first);
  }
  if (best != first)
    note_pair(&encounters->upsets, &automaton->known_upsets,
              (RowPair){goal, first->rank, best->rank});
  automaton->entrants.count = start;
  return best->score;
}

// An expansion applies only if nothing before it does.
static Score contest(Automaton *automaton, uint32_t goal) {
  const uint32_t start = automaton->entrants.count;
  VEC_EACH (rank, &automaton->ranks[goal]) {
    if (automaton->patterns[*rank].expansion && automaton->entrants.count != start)
      break;
    const Score score = score_row(automaton, *rank);
    if (score.cost != NO_MATCH)
      VEC_PUSH(&automaton->entrants, (Entrant){*rank, score});
  }
  return automaton->entrants.count == start ? no_match : judge(automaton, goal, start);
}

static void enter_context(Automaton *automaton, Context context) {
  automaton->context = context;
  memset(automaton->is_derived, false,
         automaton->grammar.matcher->set->vocabulary->nonterminals.count * sizeof(bool));
}

static void push_score(Automaton *automaton, Score score) {
  VEC_PUSH(&automaton->key, score.cost);
  VEC_PUSH(&automaton->key, score.inputs);
  VEC_PUSH(&automaton->key, score.complexity);
}

// Returns the kept copy of the key, or null if the set had it already.
static const int32_t *add_key(Automaton *automaton, Symbols *set) {
  const uint32_t count = set->texts.count;
  const Symbol key = symbol_intern(set, (const char *)automaton->key.items,
                                   automaton->key.count * sizeof(int32_t));
  return set->texts.count == count ? NULL : (const int32_t *)(const void *)symbol_text(set, key);
}

// A view is the part of a state that one position asks about, less the least cost there.
static void add_view(Automaton *automaton, OperandPosition *position, int32_t id) {
  int32_t least = INT32_MAX;
  automaton->steps += position->items.count;
  VEC_EACH (item, &position->items) {
    const Score score = automaton->state[(*item)->index];
    least = score.cost != NO_MATCH && score.inputs < least ? score.inputs : least;
  }
  if (least == INT32_MAX)
    return;
  automaton->key.count = 0;
  VEC_EACH (item, &position->items) {
    Score score = automaton->state[(*item)->index];
    score.inputs -= score.cost == NO_MATCH ? 0 : least;
    push_score(automaton, score);
  }
  VEC_PUSH(&automaton->key, id);
  const int32_t *const view = add_key(automaton, &automaton->views);
  if (view)
    VEC_PUSH(&position->views, view);
}

static void add_state(Automaton *automaton, Context context) {
  const Items *const items = &automaton->terminal->items;
  enter_context(automaton, context);
  automaton->key.count = 0;
  VEC_EACH (item, items) {
    const Score score = automaton->state[(*item)->index] = score_item(automaton, *item);
    if (score.cost != NO_MATCH) {
      VEC_PUSH(&automaton->key, (int32_t)(*item)->index);
      push_score(automaton, score);
    }
  }
  int32_t id = 0;
  if (automaton->key.count && add_key(automaton, &automaton->states))
    VEC_EACH (terminal, &automaton->grammar.terminals)
      VEC_EACH (position, &terminal->positions)
        add_view(automaton, position, id++);
  VEC_EACH (item, items)
    automaton->state[(*item)->index] = no_match;
}

// For one node, with given operands and guesses.
static void add_states(Automaton *automaton) {
  const uint32_t opcode = automaton->terminal->opcode;
  enter_context(automaton, (Context){true, true, false});
  automaton->label = 0;
  const Score best = contest(automaton, opcode);
  if (opcode && automaton->grammar.matcher->set->cover == COVER_CHEAPEST)
    automaton->label =
        best.cost == NO_MATCH ? UNCOVERED_COST : add(automaton, best.cost, best.inputs);
  for (unsigned bits = 0; bits < 4; bits++)
    add_state(automaton, (Context){false, bits & 1, bits >> 1});
}

// Tries the operands that have not been tried together. Returns whether there were any.
static bool advance(Automaton *automaton, Terminal *terminal) {
  const uint32_t count = terminal->positions.count;
  uint32_t *const choice = memory_zeroed(2 * (size_t)count + 1, sizeof *choice);
  uint32_t *const limits = choice + count;
  bool is_possible = true, is_any_new = !terminal->is_started && !count;
  for (uint32_t i = 0; i < count; i++) {
    limits[i] = terminal->positions.items[i].views.count;
    is_possible &= limits[i] != 0;
    is_any_new |= limits[i] != terminal->positions.items[i].done;
  }
  terminal->is_started = true;
  automaton->terminal = terminal;
  const bool is_constant = terminal->opcode == DF_IMM || terminal->opcode == DF_TIMM;
  guesses_start(&automaton->guesses, is_constant ? terminal->type : NO_TYPE);
  for (bool goes_on = is_possible && is_any_new; goes_on && !is_stuck(automaton);
       goes_on = next_choice(choice, limits, count)) {
    bool is_new = !count;
    for (uint32_t i = 0; i < count; i++) {
      const OperandPosition *const position = &terminal->positions.items[i];
      automaton->operands[i] = (const Score *)(const void *)position->views.items[choice[i]];
      is_new |= choice[i] >= position->done;
    }
    for (automaton->steps++; is_new && !is_stuck(automaton);
         is_new = next_guesses(&automaton->guesses))
      add_states(automaton);
  }
  for (uint32_t i = 0; is_possible && i < count; i++)
    terminal->positions.items[i].done = limits[i];
  free(choice);
  return is_possible && is_any_new;
}

static void explore(Automaton *automaton) {
  Arena *const arena = &automaton->grammar.arena;
  const uint32_t nonterminals = automaton->grammar.matcher->set->vocabulary->nonterminals.count;
  automaton->state = ARENA_ARRAY(arena, Score, automaton->grammar.items.count);
  for (uint32_t i = 0; i < automaton->grammar.items.count; i++)
    automaton->state[i] = no_match;
  automaton->guesses.conditions = conditions_of(automaton->grammar.matcher->set);
  automaton->operands = ARENA_ARRAY(arena, const Score *, MAX_OPERANDS);
  automaton->derivations = ARENA_ARRAY(arena, Score, nonterminals + 1);
  automaton->is_derived = ARENA_ARRAY(arena, bool, nonterminals + 1);
  for (bool has_advanced = true; has_advanced && !is_stuck(automaton);) {
    has_advanced = false;
    VEC_EACH (terminal, &automaton->grammar.terminals)
      has_advanced |= advance(automaton, terminal);
  }
  conditions_free(&automaton->guesses.conditions);
  VEC_FREE(&automaton->guesses.made);
}

bool find_encounters(Matcher *matcher, const WordVec *ranks, Encounters *encounters) {
  if (matcher->set->patterns.count > MOST_PATTERNS)
    return false;
  Automaton automaton = {
      .patterns = matcher->set->patterns.items, .ranks = ranks, .encounters = encounters};
  const bool is_understood = grammar_build(&automaton.grammar, matcher);
  if (is_understood)
    explore(&automaton);
  grammar_free(&automaton.grammar);
  int_map_free(&automaton.known_upsets);
  int_map_free(&automaton.known_priced);
  VEC_FREE(&automaton.entrants);
  symbols_free(&automaton.states);
  symbols_free(&automaton.views);
  VEC_FREE(&automaton.key);
  return is_understood && !is_stuck(&automaton);
}
