// The host of the benchmark's folder, with the word for each node that the cheapest cover needs.
// The trees are selected many times, so the labels of each statement are dropped after it.
#include "host.h"

static Node *labelled[1 << 12], **labelled_end = labelled;

static inline uint64_t *host_label(void *host, DagfoldNode labelled_node) {
  Node *const node = labelled_node;
  (void)host;
  if (!node->op) {
    node->op = 1;
    node->x.state = NULL;
    *labelled_end++ = node;
  }
  return (uint64_t *)&node->x.state;
}

void ENTRY(Node *statement) {
  if (m_select(&the_selector, statement).status != DAGFOLD_SELECTED)
    abort();
  while (labelled_end != labelled)
    (*--labelled_end)->op = 0;
}
