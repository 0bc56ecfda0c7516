// Builds the bottom-up tree automaton of the grammar, as a BURS generator does, and watches each
// contest on the way. A state says which items a node is, and at what scores. Only differences in
// cost matter, so all graphs together have finitely many states. The automaton is then thrown away.
//
// What the selector learns only when it runs, from features, code and the host, is tried both ways.
#include "emit/isel/compile/rivals/automaton.h"

#include "emit/isel/compile/rivals/items.h"
#include "patterns/read/nodes.h"

enum { MOST_PATTERNS = 4096, MOST_STEPS = 10000000 }; // about a tenth of a second
enum { UNCOVERED_COST = 1 << 24, GREATEST_SCORE = 1 << 29, NO_MATCH = -1 };

// What an item adds to the score of a pattern, as in runtime/engine/cost.h.
typedef struct Score {
  int32_t cost; // of its rules, or NO_MATCH
  int32_t inputs, complexity;
} Score;

static const Score no_match = {NO_MATCH, 0, 0};

// How a pattern meets the node.
typedef struct Context {
  bool is_root, may_fold, is_shared;
} Context;

// An answer that the selector would get about the node at hand.
typedef struct Guess {
  enum { GUESS_CONTENT, GUESS_PREDICATE, GUESS_REQUIREMENTS, GUESS_PRODUCTION } kind;
  const void *subject;
  bool holds;
} Guess;

typedef struct Automaton {
  Grammar grammar;
  const Pattern *patterns;
  const WordVec *ranks;
  Upsets *upsets;
  IntMap known_upsets;
  Symbols states, views;
  VEC(int32_t) key;
  Score *state; // by an item's index
  uint64_t steps;

  // The node at hand.
  const Terminal *terminal;
  const Score **operands; // a view for each
  VEC(Guess) guesses;
  Context context;
  int32_t label;
  Score *derivations; // by a nonterminal's index, in this context
  bool *is_derived;
} Automaton;

static bool is_stuck(const Automaton *automaton) { return automaton->steps > MOST_STEPS; }

static int32_t add(Automaton *automaton, int64_t one, int64_t other) {
  if (llabs(one + other) <= GREATEST_SCORE)
    return (int32_t)(one + other);
  automaton->steps = MOST_STEPS + 1;
  return 0;
}

static bool is_better(Score one, Score other) {
  if (one.cost == NO_MATCH || other.cost == NO_MATCH)
    return one.cost != NO_MATCH;
  const int32_t saving = other.cost + other.inputs - one.cost - one.inputs;
  return saving ? saving > 0 : one.complexity > other.complexity;
}

// Literals that agree in their low bit may be one number at some width.
static bool contents_conflict(const Automaton *automaton, const Term *one, const Term *other) {
  if (one->kind != TERM_LITERAL || other->kind != TERM_LITERAL)
    return one->kind == other->kind && one->kind != TERM_VALUE_TYPE;
  const uint32_t bits =
      automaton->grammar.matcher->set->target->types.items[automaton->terminal->type].bits;
  const uint64_t difference = (uint64_t)one->literal ^ (uint64_t)other->literal;
  return bits && difference << (bits < 64 ? 64 - bits : 0);
}

static bool is_ruled_out(const Automaton *automaton, Guess asked) {
  VEC_EACH (made, &automaton->guesses)
    if (made->holds && made->kind == asked.kind &&
        (asked.kind == GUESS_PREDICATE ? predicates_conflict(made->subject, asked.subject)
         : asked.kind == GUESS_CONTENT ? contents_conflict(automaton, made->subject, asked.subject)
                                       : false))
      return true;
  return false;
}

// A new question is answered yes, until next_guesses comes back to it.
static bool guess(Automaton *automaton, Guess asked) {
  VEC_EACH (made, &automaton->guesses)
    if (made->subject == asked.subject)
      return made->holds;
  asked.holds = !is_ruled_out(automaton, asked);
  VEC_PUSH(&automaton->guesses, asked);
  return asked.holds;
}

static bool next_guesses(Automaton *automaton) {
  while (automaton->guesses.count && !VEC_LAST(&automaton->guesses).holds)
    automaton->guesses.count--;
  if (automaton->guesses.count)
    VEC_LAST(&automaton->guesses).holds = false;
  return automaton->guesses.count;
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
  const Score score = item->opcode ? score_node(automaton, item) : score_wildcard(automaton, item);
  if (score.cost == NO_MATCH ||
      (item->content && !guess(automaton, (Guess){GUESS_CONTENT, item->content})))
    return no_match;
  VEC_EACH (call, &item->tests->calls)
    if (!guess(automaton, (Guess){GUESS_PREDICATE, call->predicate}))
      return no_match;
  return score;
}

static Score score_row(Automaton *automaton, uint32_t rank) {
  const Production *const production = &automaton->grammar.productions[rank];
  const Pattern *const pattern = &automaton->patterns[rank];
  const Score score = score_item(automaton, production->root);
  if (score.cost == NO_MATCH ||
      (pattern->requirements->index &&
       !guess(automaton, (Guess){GUESS_REQUIREMENTS, pattern->requirements})) ||
      (production->is_open && !guess(automaton, (Guess){GUESS_PRODUCTION, production})))
    return no_match;
  return (Score){add(automaton, score.cost, production->cost), score.inputs,
                 add(automaton, score.complexity, pattern->complexity)};
}

static void note_upset(Automaton *automaton, Upset upset) {
  const uint64_t key = key_pair(upset.goal, upset.first * MOST_PATTERNS + upset.winner);
  if (!int_map_get(&automaton->known_upsets, key)) {
    int_map_put(&automaton->known_upsets, key, 1);
    VEC_PUSH(automaton->upsets, upset);
  }
}

static Score contest(Automaton *automaton, uint32_t goal) {
  Score best = no_match;
  Upset upset = {goal, 0, 0};
  VEC_EACH (rank, &automaton->ranks[goal]) {
    const Score score = score_row(automaton, *rank);
    if (!is_better(score, best))
      continue;
    upset.first = best.cost == NO_MATCH ? *rank : upset.first;
    upset.winner = *rank;
    best = score;
  }
  if (upset.first != upset.winner)
    note_upset(automaton, upset);
  return best;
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
  for (bool goes_on = is_possible && is_any_new; goes_on && !is_stuck(automaton);
       goes_on = next_choice(choice, limits, count)) {
    bool is_new = !count;
    for (uint32_t i = 0; i < count; i++) {
      const OperandPosition *const position = &terminal->positions.items[i];
      automaton->operands[i] = (const Score *)(const void *)position->views.items[choice[i]];
      is_new |= choice[i] >= position->done;
    }
    for (automaton->steps++; is_new && !is_stuck(automaton); is_new = next_guesses(automaton))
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
  automaton->operands = ARENA_ARRAY(arena, const Score *, MAX_OPERANDS);
  automaton->derivations = ARENA_ARRAY(arena, Score, nonterminals + 1);
  automaton->is_derived = ARENA_ARRAY(arena, bool, nonterminals + 1);
  for (bool has_advanced = true; has_advanced && !is_stuck(automaton);) {
    has_advanced = false;
    VEC_EACH (terminal, &automaton->grammar.terminals)
      has_advanced |= advance(automaton, terminal);
  }
}

bool find_upsets(Matcher *matcher, const WordVec *ranks, Upsets *upsets) {
  if (matcher->set->patterns.count > MOST_PATTERNS)
    return false;
  Automaton automaton = {
      .patterns = matcher->set->patterns.items, .ranks = ranks, .upsets = upsets};
  const bool is_understood = grammar_build(&automaton.grammar, matcher);
  if (is_understood)
    explore(&automaton);
  grammar_free(&automaton.grammar);
  int_map_free(&automaton.known_upsets);
  symbols_free(&automaton.states);
  symbols_free(&automaton.views);
  VEC_FREE(&automaton.key);
  VEC_FREE(&automaton.guesses);
  return is_understood && !is_stuck(&automaton);
}
