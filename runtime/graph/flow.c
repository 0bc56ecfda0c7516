// The flow graph. Dominators come from the algorithm of Lengauer and Tarjan, in its simple form.
#include "flow.h"

static FlowBlock *facts(const Flow *flow, const DfgBlock *block) {
  return &flow->blocks[block->index];
}

static DfgBlock *enter(Flow *flow, DfgBlock *block, DfgBlock *parent) {
  *facts(flow, block) = (FlowBlock){.unvisited = dfg_successors(block),
                                    .parent = parent,
                                    .preorder = ++flow->entered_count,
                                    .is_reachable = true};
  return block;
}

// Fills `order` from its end, as the search leaves each block.
static void search(Flow *flow) {
  for (DfgBlock *block = enter(flow, flow->function->first, NULL); block;) {
    DfgBlock *const next = dfg_next_successor(&facts(flow, block)->unvisited);
    if (!next) {
      flow->order[flow->count - ++flow->reachable_count] = block;
      block = facts(flow, block)->parent;
    } else if (!facts(flow, next)->is_reachable) {
      block = enter(flow, next, block);
    }
  }
}

bool dfg_flow_order(Flow *flow, DfgFunction *function) {
  *flow = (Flow){.function = function};
  for (DfgBlock *block = function->first; block; block = block->next)
    block->index = flow->count++;
  flow->blocks = dfg_scratch(function->session, flow->count, sizeof *flow->blocks);
  flow->order = dfg_scratch(function->session, flow->count, sizeof *flow->order);
  if (!flow->blocks || !flow->order || !function->first)
    return false;
  search(flow);
  uint32_t at = flow->reachable_count;
  memmove(flow->order, flow->order + flow->count - at, at * sizeof *flow->order);
  for (DfgBlock *block = function->first; block; block = block->next)
    if (!facts(flow, block)->is_reachable)
      flow->order[at++] = block;
  for (uint32_t i = 0; i < flow->count; i++)
    facts(flow, flow->order[i])->rank = i;
  return true;
}

// Counts each block's predecessors, and stores them if there is room for them by now.
static void list_predecessors(const Flow *flow) {
  for (uint32_t i = 0; i < flow->count; i++) {
    DfgSuccessors all = dfg_successors(flow->order[i]);
    for (const DfgBlock *next; (next = dfg_next_successor(&all));) {
      FlowBlock *const to = facts(flow, next);
      if (to->stamp == i + 1)
        continue;
      to->stamp = i + 1;
      if (flow->predecessors)
        flow->predecessors[to->first_predecessor + to->predecessor_count] = flow->order[i];
      to->predecessor_count++;
    }
  }
}

bool dfg_flow_predecessors(Flow *flow) {
  assert(flow->order && !flow->predecessors);
  list_predecessors(flow);
  size_t total = 0;
  for (FlowBlock *block = flow->blocks; block < flow->blocks + flow->count; block++) {
    block->first_predecessor = total;
    total += block->predecessor_count;
    block->predecessor_count = block->stamp = 0;
  }
  flow->predecessors = dfg_scratch(flow->function->session, total, sizeof *flow->predecessors);
  if (!flow->predecessors)
    return false;
  list_predecessors(flow);
  for (uint32_t i = 0; i < flow->count; i++)
    flow->blocks[i].stamp = 0;
  return true;
}

// A reachable block, by its `preorder`, which is also how the members name others. 0 is none.
typedef struct Vertex {
  DfgBlock *block;
  uint32_t semidominator, dominator;
  uint32_t ancestor, label;        // in the forest of the vertices done so far
  uint32_t bucket, next_in_bucket; // those whose semidominator it is
} Vertex;

// The vertex with the least semidominator on the path up the forest, which is compressed. The path
// is reversed on the way up, in place of a stack.
static uint32_t evaluate(Vertex *vertices, uint32_t start) {
  if (!vertices[start].ancestor)
    return start;
  uint32_t top = start, below = 0;
  while (vertices[vertices[top].ancestor].ancestor) {
    const uint32_t above = vertices[top].ancestor;
    vertices[top].ancestor = below;
    below = top;
    top = above;
  }
  while (below) {
    Vertex *const vertex = &vertices[below];
    const uint32_t next = vertex->ancestor, label = vertices[top].label;
    if (vertices[label].semidominator < vertices[vertex->label].semidominator)
      vertex->label = label;
    vertex->ancestor = vertices[top].ancestor;
    top = below;
    below = next;
  }
  return vertices[start].label;
}

static void find_semidominator(const Flow *flow, Vertex *vertices, uint32_t number) {
  Vertex *const vertex = &vertices[number];
  const FlowBlock *const block = facts(flow, vertex->block);
  for (size_t i = 0; i < block->predecessor_count; i++) {
    const uint32_t from = facts(flow, flow->predecessors[block->first_predecessor + i])->preorder;
    const uint32_t least = from ? vertices[evaluate(vertices, from)].semidominator : number;
    if (least < vertex->semidominator)
      vertex->semidominator = least;
  }
  vertex->next_in_bucket = vertices[vertex->semidominator].bucket;
  vertices[vertex->semidominator].bucket = number;
  vertex->ancestor = facts(flow, block->parent)->preorder;
}

static void empty_bucket(Vertex *vertices, uint32_t owner) {
  for (uint32_t each = vertices[owner].bucket; each; each = vertices[each].next_in_bucket) {
    const uint32_t least = evaluate(vertices, each);
    vertices[each].dominator = vertices[least].semidominator < owner ? least : owner;
  }
  vertices[owner].bucket = 0;
}

// Makes each block's `parent` its immediate dominator.
static void find_dominators(const Flow *flow, Vertex *vertices) {
  for (uint32_t i = 0; i < flow->reachable_count; i++) {
    const uint32_t number = facts(flow, flow->order[i])->preorder;
    vertices[number] = (Vertex){.block = flow->order[i], .semidominator = number, .label = number};
  }
  for (uint32_t number = flow->reachable_count; number > 1; number--) {
    find_semidominator(flow, vertices, number);
    empty_bucket(vertices, vertices[number].ancestor);
  }
  for (uint32_t number = 2; number <= flow->reachable_count; number++) {
    Vertex *const vertex = &vertices[number];
    if (vertex->dominator != vertex->semidominator)
      vertex->dominator = vertices[vertex->dominator].dominator;
    facts(flow, vertex->block)->parent = vertices[vertex->dominator].block;
  }
}

// Gives each block a range that holds the ranges of those that it dominates.
static void number_tree(const Flow *flow) {
  for (uint32_t i = flow->reachable_count; i-- > 1;) {
    FlowBlock *const block = facts(flow, flow->order[i]), *const parent =
                                                              facts(flow, block->parent);
    block->enter = parent->size + 1;
    parent->size += block->size + 1;
  }
  for (uint32_t i = 1; i < flow->reachable_count; i++) {
    FlowBlock *const block = facts(flow, flow->order[i]);
    block->enter += facts(flow, block->parent)->enter;
  }
}

bool dfg_flow_dominators(Flow *flow) {
  assert(flow->predecessors);
  DfgSession *const session = flow->function->session;
  Vertex *const vertices =
      dfg_scratch(session, (size_t)flow->reachable_count + 1, sizeof *vertices);
  if (!vertices)
    return false;
  find_dominators(flow, vertices);
  dfg_free_scratch(session, vertices);
  number_tree(flow);
  return true;
}

void dfg_flow_release(Flow *flow) {
  dfg_free_scratch(flow->function->session, flow->blocks);
  dfg_free_scratch(flow->function->session, flow->order);
  dfg_free_scratch(flow->function->session, flow->predecessors);
}

bool dfg_flow_dominates(const Flow *flow, const DfgBlock *a, const DfgBlock *b) {
  const FlowBlock *const above = facts(flow, a), *const below = facts(flow, b);
  if (!below->is_reachable)
    return above->rank <= below->rank;
  return above->is_reachable && above->enter <= below->enter &&
         below->enter <= above->enter + above->size;
}
