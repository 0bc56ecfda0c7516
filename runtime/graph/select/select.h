// What the selection pass shares with the host functions that serve its selector.
#ifndef DAGFOLD_RUNTIME_GRAPH_SELECT_H
#define DAGFOLD_RUNTIME_GRAPH_SELECT_H

#include "../effects/effects.h"
#include "../links.h"
#include <dagfold/graph_host.h>

enum { MOST_FOLDED_TRAPS = 8 };

// The state of the block that is being selected.
typedef struct Selection {
  DfgNode *root;
  DfgNode *place;     // new nodes go before this one
  bool is_disordered; // whether a fold has left a node of this block before one that it follows
  bool is_scanned;    // whether its nodes have been updated and numbered
  bool is_stale;      // whether its chains must be rebuilt before anything is selected
  bool has_flags, has_glue;          // among the instructions of this block
  DfgNode *traps[MOST_FOLDED_TRAPS]; // those that a pattern for this root has asked to fold
  unsigned trap_count;
  uint64_t *labels, no_cost; // see host_label.c
  uint32_t label_count;
  size_t label_capacity;
} Selection;

static inline Selection *selection_of(const DfgSession *session) {
  assert(session->selection && "host functions work only during dfg_select");
  return session->selection;
}

// Releases the labels, and takes them from the operations that are left.
void dfg_drop_labels(DfgSession *session, const Selection *selection, const DfgBlock *block);
// As move_uses, when a pattern replaces its root by an operation that is yet to be selected.
void dfg_forward_uses(DfgSession *session, DfgValue from, DfgValue to);
// For the nodes that an expansion has added after `last_old`.
void dfg_place_traps(DfgSession *session, const DfgNode *last_old, bool may_source_trap,
                     uint16_t turn);

#endif
