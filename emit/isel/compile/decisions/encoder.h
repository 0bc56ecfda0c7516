// Puts the decision nodes of the decision graph together, clause by clause, and stores equal ones
// once.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_ENCODER_H
#define DAGFOLD_EMIT_ISEL_COMPILE_DECISIONS_ENCODER_H

#include "emit/isel/compile/constraints.h"
#include "emit/isel/compile/decisions/switch_hash.h"

// A finished decision node: where it is among the encoder's, and where its route starts.
typedef struct Decision {
  uint32_t offset, route;
} Decision;

// A decision node under construction. Those that it leads to are opened and closed meanwhile.
typedef struct OpenDecision {
  uint32_t start, route_start, first_row;
  uint32_t last_clause;
} OpenDecision;

typedef struct GraphEncoder {
  Matcher *matcher;
  WordPool decisions;
  WordVec clauses, routes; // of the open decision nodes
  VEC(Row) rows;           // those that are not yet in clauses
  WordVec occupants;       // of the slots of a switch
} GraphEncoder;

void graph_start(GraphEncoder *encoder, Matcher *matcher, uint32_t opcode_limit);
OpenDecision graph_open(const GraphEncoder *encoder);
void graph_add_row(GraphEncoder *encoder, Row row, uint32_t rank);
void graph_add_switch(GraphEncoder *encoder, OpenDecision *open, Test test, const uint32_t *keys,
                      const Decision *decisions, uint32_t count);
// The decision node must have a clause.
Decision graph_close(GraphEncoder *encoder, OpenDecision *open);
void graph_set_root(GraphEncoder *encoder, uint32_t opcode, Decision decision);
// Lays the decision nodes out as the matcher's graph, and releases the writer.
void graph_finish(GraphEncoder *encoder);

#endif
