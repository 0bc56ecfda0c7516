// Encodes the items of the decision graph, and lays out its choices.
#include "emit/isel/compile/decisions/encoder.h"

void graph_start(GraphWriter *writer, Matcher *matcher, uint32_t opcode_limit) {
  *writer = (GraphWriter){.matcher = matcher};
  word_pool_start(&writer->choices, 1);
  VEC_RESERVE(&writer->rows, 1);
  words_append_zeros(&matcher->roots, opcode_limit);
  words_append_zeros(&matcher->routes, opcode_limit);
}

OpenChoice graph_open(const GraphWriter *writer) {
  return (OpenChoice){writer->items.count, writer->routes.count, writer->rows.count,
                      writer->items.count};
}

void graph_add_row(GraphWriter *writer, Row row, uint32_t rank) {
  VEC_PUSH(&writer->rows, row);
  VEC_PUSH(&writer->routes, rank + 1);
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

static void put_run(GraphWriter *writer, OpenChoice *open, const Row *rows, Run run) {
  if (!run.count)
    return;
  open->last_item = writer->items.count;
  VEC_PUSH(&writer->items, DF_ROWS | run.shared << DF_SHARED_SHIFT | run.count << DF_ROWS_SHIFT);
  for (unsigned column = 0; column < DF_ROW_SIZE; column++)
    for (uint32_t i = 0; i < (run.shared >> column & 1 ? 1 : run.count); i++)
      VEC_PUSH(&writer->items, rows[i].words[column]);
}

// A run gets an item of its own if that saves more than the heads of the items that it makes.
static void put_rows(GraphWriter *writer, OpenChoice *open) {
  const Row *plain = writer->rows.items + open->first_row, *at = plain;
  for (const Row *const end = writer->rows.items + writer->rows.count; at != end;) {
    const Run run = best_run(at, (uint32_t)(end - at));
    const bool pays = run.saving > (uint32_t)(at != plain) + (at + run.count != end);
    if (pays || at - plain == DF_MOST_ROWS) {
      put_run(writer, open, plain, (Run){(uint32_t)(at - plain), 0, 0});
      put_run(writer, open, at, run);
      plain = at += run.count;
    } else {
      at++;
    }
  }
  put_run(writer, open, plain, (Run){(uint32_t)(at - plain), 0, 0});
  writer->rows.count = open->first_row;
}

void graph_add_switch(GraphWriter *writer, OpenChoice *open, Question question,
                      const uint32_t *keys, const Choice *choices, uint32_t count) {
  const SwitchHash hash = find_switch_hash(keys, count, &writer->occupants);
  const uint32_t head[DF_SWITCH_HEAD] = {question_kind(question) | hash.slots << DF_SLOTS_SHIFT,
                                         question_path(question), hash.multiplier};
  put_rows(writer, open);
  open->last_item = writer->items.count;
  words_append(&writer->items, head, DF_SWITCH_HEAD);
  VEC_EACH (occupant, &writer->occupants) {
    const Choice choice = *occupant ? choices[*occupant - 1] : (Choice){0, 0};
    VEC_PUSH(&writer->items, *occupant ? keys[*occupant - 1] : 0);
    VEC_PUSH(&writer->items, choice.offset);
    VEC_PUSH(&writer->routes, choice.route);
  }
}

Choice graph_close(GraphWriter *writer, OpenChoice *open) {
  WordVec *const routes = &writer->matcher->routes;
  put_rows(writer, open);
  writer->items.items[open->last_item] |= DF_LAST_ITEM;
  const Choice choice = {word_pool_take(&writer->choices, &writer->items, open->start),
                         routes->count};
  words_append(routes, writer->routes.items + open->route_start,
               writer->routes.count - open->route_start);
  writer->routes.count = open->route_start;
  return choice;
}

void graph_set_root(GraphWriter *writer, uint32_t opcode, Choice choice) {
  writer->matcher->roots.items[opcode] = choice.offset;
  writer->matcher->routes.items[opcode] = choice.route;
}

static uint32_t choice_size(const uint32_t *choice) {
  for (uint32_t size = 0;; size += df_item_size(choice[size]))
    if (choice[size] & DF_LAST_ITEM)
      return size + df_item_size(choice[size]);
}

static uint32_t units_of(uint32_t words, unsigned shift) { return ((words - 1) >> shift) + 1; }

// The least alignment of choices that lets 16 bits number them. Past a few words the padding would
// cost more than wide words do.
static unsigned choose_shift(const WordVec *choices) {
  for (unsigned shift = 0; shift <= 4; shift++) {
    uint32_t units = 1;
    for (uint32_t at = 1, size; at < choices->count; at += size)
      units += units_of(size = choice_size(choices->items + at), shift);
    if (units <= UINT16_MAX)
      return shift;
  }
  return 0;
}

// Choices lead only to earlier ones, whose first words have by now given way to their numbers.
static void renumber_slots(uint32_t *choice, uint32_t size, const uint32_t *numbers) {
  for (uint32_t *item = choice; item != choice + size; item += df_item_size(*item))
    if (df_is_switch(*item))
      for (uint32_t at = DF_SWITCH_HEAD + 1; at < df_item_size(*item); at += 2)
        item[at] = numbers[item[at]];
}

void graph_finish(GraphWriter *writer) {
  Matcher *const matcher = writer->matcher;
  WordVec *const choices = &writer->choices.words;
  const unsigned shift = matcher->choice_shift = choose_shift(choices);
  words_append_zeros(&matcher->graph, 1U << shift);
  for (uint32_t at = 1, size; at < choices->count; at += size) {
    uint32_t *const choice = choices->items + at;
    const uint32_t number = matcher->graph.count >> shift;
    size = choice_size(choice);
    renumber_slots(choice, size, choices->items);
    words_append(&matcher->graph, choice, size);
    words_append_zeros(&matcher->graph, (units_of(size, shift) << shift) - size);
    *choice = number;
  }
  VEC_EACH (root, &matcher->roots)
    *root = choices->items[*root];
  word_pool_free(&writer->choices);
  VEC_FREE(&writer->items);
  VEC_FREE(&writer->rows);
  VEC_FREE(&writer->routes);
  VEC_FREE(&writer->occupants);
}
