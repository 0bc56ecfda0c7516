// Puts the choices of the decision graph together, item by item, and stores equal ones once.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_ENCODER_H
#define DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_ENCODER_H

#include "emit/isel/compile/constraints.h"
#include "emit/isel/compile/decisions/switch_hash.h"

// A finished choice: where it is among the writer's, and where its route starts.
typedef struct Choice {
  uint32_t offset, route;
} Choice;

// A choice under construction. Those that it leads to are opened and closed meanwhile.
typedef struct OpenChoice {
  uint32_t start, route_start, first_row;
  uint32_t last_item;
} OpenChoice;

typedef struct GraphWriter {
  Matcher *matcher;
  WordPool choices;
  WordVec items, routes; // of the open choices
  VEC(Row) rows;         // those that are not yet in items
  WordVec occupants;     // of the slots of a switch
} GraphWriter;

void graph_start(GraphWriter *writer, Matcher *matcher, uint32_t opcode_limit);
OpenChoice graph_open(const GraphWriter *writer);
void graph_add_row(GraphWriter *writer, Row row, uint32_t rank);
void graph_add_switch(GraphWriter *writer, OpenChoice *open, Question question,
                      const uint32_t *keys, const Choice *choices, uint32_t count);
// The choice must have an item.
Choice graph_close(GraphWriter *writer, OpenChoice *open);
void graph_set_root(GraphWriter *writer, uint32_t opcode, Choice choice);
// Lays the choices out as the matcher's graph, and releases the writer.
void graph_finish(GraphWriter *writer);

#endif
