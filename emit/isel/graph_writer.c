// Encodes the items of the decision graph, and lays out its choices.
#include "emit/isel/graph_writer.h"

void graph_start(GraphWriter *writer, Matcher *matcher, uint32_t opcode_limit) {
  *writer = (GraphWriter){.matcher = matcher};
  word_pool_start(&writer->choices, 1);
  words_append_zeros(&matcher->roots, opcode_limit);
  words_append_zeros(&matcher->routes, opcode_limit);
}

OpenChoice graph_open(const GraphWriter *writer) {
  return (OpenChoice){writer->items.count, writer->routes.count, writer->items.count};
}

void graph_add_row(GraphWriter *writer, OpenChoice *open, Row row, uint32_t rank) {
  WordVec *const items = &writer->items;
  if (items->count == open->start || (items->items[open->last_item] & DF_ITEM_KIND) != DF_ROWS) {
    open->last_item = items->count;
    VEC_PUSH(items, DF_ROWS);
  }
  items->items[open->last_item] += 1 << 4;
  words_append(items, row.words, DF_ROW_SIZE);
  VEC_PUSH(&writer->routes, rank + 1);
}

void graph_add_switch(GraphWriter *writer, OpenChoice *open, Question question,
                      const uint32_t *keys, const Choice *choices, uint32_t count) {
  const SwitchHash hash = find_switch_hash(keys, count, &writer->occupants);
  const uint32_t head[DF_SWITCH_HEAD] = {question_kind(question) | hash.slots << 4,
                                         question_path(question), hash.multiplier};
  open->last_item = writer->items.count;
  words_append(&writer->items, head, DF_SWITCH_HEAD);
  VEC_EACH (occupant, &writer->occupants) {
    const Choice choice = *occupant ? choices[*occupant - 1] : (Choice){0, 0};
    VEC_PUSH(&writer->items, *occupant ? keys[*occupant - 1] : 0);
    VEC_PUSH(&writer->items, choice.offset);
    VEC_PUSH(&writer->routes, choice.route);
  }
}

Choice graph_close(GraphWriter *writer, const OpenChoice *open) {
  WordVec *const routes = &writer->matcher->routes;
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
    if ((*item & DF_ITEM_KIND) != DF_ROWS)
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
  VEC_FREE(&writer->routes);
  VEC_FREE(&writer->occupants);
}
