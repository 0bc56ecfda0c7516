// Encodes the clauses of the decision graph, and lays out its decision nodes.
#include "emit/isel/compile/decisions/encoder.h"

void graph_start(GraphEncoder *encoder, Matcher *matcher, uint32_t opcode_limit) {
  *encoder = (GraphEncoder){.matcher = matcher};
  word_pool_start(&encoder->decisions, 1);
  VEC_RESERVE(&encoder->rows, 1);
  words_append_zeros(&matcher->roots, opcode_limit);
  words_append_zeros(&matcher->routes, opcode_limit);
}

OpenDecision graph_open(const GraphEncoder *encoder) {
  return (OpenDecision){encoder->clauses.count, encoder->routes.count, encoder->rows.count,
                        encoder->clauses.count};
}

void graph_add_row(GraphEncoder *encoder, Row row, uint32_t rank) {
  VEC_PUSH(&encoder->rows, row);
  VEC_PUSH(&encoder->routes, rank + 1);
}

// Rows that have the same words in some columns.
typedef struct Run {
  uint32_t count;
  unsigned shared; // a bit for each of those columns
  uint32_t saving; // in words
} Run;

// The run from the first of these rows on that saves most.
static Run best_run(const Row *rows, uint32_t count) {
  Run best = {1, 0, 0};
  unsigned shared = (1 << DF_ROW_SIZE) - 1;
  for (uint32_t last = 1; shared && last < count && last < DF_MOST_ROWS; last++) {
    for (unsigned column = 0; column < DF_ROW_SIZE; column++)
      shared &= ~((unsigned)(rows[last].words[column] != rows->words[column]) << column);
    const uint32_t saving = last * (uint32_t)__builtin_popcount(shared);
    if (saving > best.saving)
      best = (Run){last + 1, shared, saving};
  }
  return best;
}

static void put_run(GraphEncoder *encoder, OpenDecision *open, const Row *rows, Run run) {
  if (!run.count)
    return;
  open->last_clause = encoder->clauses.count;
  VEC_PUSH(&encoder->clauses, DF_ROWS | run.shared << DF_SHARED_SHIFT | run.count << DF_ROWS_SHIFT);
  for (unsigned column = 0; column < DF_ROW_SIZE; column++)
    for (uint32_t i = 0; i < (run.shared >> column & 1 ? 1 : run.count); i++)
      VEC_PUSH(&encoder->clauses, rows[i].words[column]);
}

// A run gets a clause of its own if that saves more than the heads of the clauses that it makes.
static void put_rows(GraphEncoder *encoder, OpenDecision *open) {
  const Row *plain = encoder->rows.items + open->first_row, *at = plain;
  for (const Row *const end = encoder->rows.items + encoder->rows.count; at != end;) {
    const Run run = best_run(at, (uint32_t)(end - at));
    const bool pays = run.saving > (uint32_t)(at != plain) + (at + run.count != end);
    if (pays || at - plain == DF_MOST_ROWS) {
      put_run(encoder, open, plain, (Run){(uint32_t)(at - plain), 0, 0});
      put_run(encoder, open, at, run);
      plain = at += run.count;
    } else {
      at++;
    }
  }
  put_run(encoder, open, plain, (Run){(uint32_t)(at - plain), 0, 0});
  encoder->rows.count = open->first_row;
}

void graph_add_switch(GraphEncoder *encoder, OpenDecision *open, Test test, const uint32_t *keys,
                      const Decision *decisions, uint32_t count) {
  const SwitchHash hash = find_switch_hash(keys, count, &encoder->occupants);
  const uint32_t head[DF_SWITCH_HEAD] = {test_kind(test) | hash.slots << DF_SLOTS_SHIFT,
                                         test_path(test), hash.multiplier};
  put_rows(encoder, open);
  open->last_clause = encoder->clauses.count;
  words_append(&encoder->clauses, head, DF_SWITCH_HEAD);
  VEC_EACH (occupant, &encoder->occupants) {
    const Decision decision = *occupant ? decisions[*occupant - 1] : (Decision){0, 0};
    VEC_PUSH(&encoder->clauses, *occupant ? keys[*occupant - 1] : 0);
    VEC_PUSH(&encoder->clauses, decision.offset);
    VEC_PUSH(&encoder->routes, decision.route);
  }
}

Decision graph_close(GraphEncoder *encoder, OpenDecision *open) {
  WordVec *const routes = &encoder->matcher->routes;
  put_rows(encoder, open);
  encoder->clauses.items[open->last_clause] |= DF_LAST_CLAUSE;
  const Decision decision = {word_pool_take(&encoder->decisions, &encoder->clauses, open->start),
                             routes->count};
  words_append(routes, encoder->routes.items + open->route_start,
               encoder->routes.count - open->route_start);
  encoder->routes.count = open->route_start;
  return decision;
}

void graph_set_root(GraphEncoder *encoder, uint32_t opcode, Decision decision) {
  encoder->matcher->roots.items[opcode] = decision.offset;
  encoder->matcher->routes.items[opcode] = decision.route;
}

static uint32_t decision_size(const uint32_t *decision) {
  for (uint32_t size = 0;; size += df_clause_size(decision[size]))
    if (decision[size] & DF_LAST_CLAUSE)
      return size + df_clause_size(decision[size]);
}

static uint32_t units_of(uint32_t words, unsigned shift) { return ((words - 1) >> shift) + 1; }

// The least alignment of decision nodes that lets 16 bits number them. Past a few words the padding
// would cost more than wide words do.
static unsigned choose_shift(const WordVec *decisions) {
  for (unsigned shift = 0; shift <= 4; shift++) {
    uint32_t units = 1;
    for (uint32_t at = 1, size; at < decisions->count; at += size)
      units += units_of(size = decision_size(decisions->items + at), shift);
    if (units <= UINT16_MAX)
      return shift;
  }
  return 0;
}

// Decision nodes lead only to earlier ones, whose first words have by now given way to their
// numbers.
static void renumber_slots(uint32_t *decision, uint32_t size, const uint32_t *numbers) {
  for (uint32_t *clause = decision; clause != decision + size; clause += df_clause_size(*clause))
    if (df_is_switch(*clause))
      for (uint32_t at = DF_SWITCH_HEAD + 1; at < df_clause_size(*clause); at += 2)
        clause[at] = numbers[clause[at]];
}

void graph_finish(GraphEncoder *encoder) {
  Matcher *const matcher = encoder->matcher;
  WordVec *const decisions = &encoder->decisions.words;
  const unsigned shift = matcher->decision_shift = choose_shift(decisions);
  words_append_zeros(&matcher->graph, 1U << shift);
  for (uint32_t at = 1, size; at < decisions->count; at += size) {
    uint32_t *const decision = decisions->items + at;
    const uint32_t number = matcher->graph.count >> shift;
    size = decision_size(decision);
    renumber_slots(decision, size, decisions->items);
    words_append(&matcher->graph, decision, size);
    words_append_zeros(&matcher->graph, (units_of(size, shift) << shift) - size);
    *decision = number;
  }
  VEC_EACH (root, &matcher->roots)
    *root = decisions->items[*root];
  word_pool_free(&encoder->decisions);
  VEC_FREE(&encoder->clauses);
  VEC_FREE(&encoder->rows);
  VEC_FREE(&encoder->routes);
  VEC_FREE(&encoder->occupants);
}
