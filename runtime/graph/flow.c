// The flow graph. Dominators come from the algorithm of Lengauer and Tarjan, in its simple form.
#include "flow.h"

// What one walk along the function finds. Each block is followed by its successors, and a null.
typedef struct Listing {
  DfgBlock **items;
  size_t count, capacity;
} Listing;

DFG_RARE static bool grow(DfgSession *session, Listing *listing) {
  enum { FIRST_CAPACITY = 32 };
  const size_t capacity = listing->capacity ? 2 * listing->capacity : FIRST_CAPACITY;
  if (listing->capacity > UINT32_MAX / 2)
    return dfg_out_of_memory(session);
  DfgBlock **const items = dfg_resize_scratch(session, listing->items, capacity, sizeof *items);
  if (items)
    *listing = (Listing){items, listing->count, capacity};
  return items != NULL;
}

static inline bool append(DfgSession *session, Listing *listing, DfgBlock *block) {
  if (listing->count == listing->capacity && !grow(session, listing))
    return false;
  listing->items[listing->count++] = block;
  return true;
}

static bool list_blocks(Flow *flow, Listing *listing) {
  DfgSession *const session = flow->function->session;
  for (DfgBlock *block = flow->function->first; block; block = block_after(block)) {
    block->index = flow->count++;
    DfgSuccessors all = dfg_successors(block);
    for (DfgBlock *next = block; next; next = dfg_next_successor(&all))
      if (!append(session, listing, next))
        return false;
    if (!append(session, listing, NULL))
      return false;
  }
  return true;
}

// One more FlowBlock than there are blocks ends the successors of the last.
static bool index_blocks(Flow *flow, const Listing *listing) {
  DfgSession *const session = flow->function->session;
  flow->blocks = dfg_scratch(session, (size_t)flow->count + 1, sizeof *flow->blocks);
  flow->order = dfg_scratch(session, listing->count - flow->count, sizeof *flow->order);
  if (!flow->blocks || !flow->order)
    return false;
  flow->successors = flow->order + flow->count;
  DfgBlock *const *item = listing->items;
  assert(item);
  for (uint32_t i = 0, edges = 0; i < flow->count; i++, item++) {
    flow->blocks[i].block = *item++;
    for (; *item; item++)
      flow->successors[edges++] = (*item)->index;
    flow->blocks[i + 1].first_successor = edges;
  }
  return true;
}

// Fills `order` from its end, as the search leaves each block.
static void search(Flow *flow) {
  uint32_t entered = flow->blocks[0].preorder = 1;
  for (uint32_t at = 0; flow->reachable_count < entered;) {
    FlowBlock *const block = &flow->blocks[at];
    if (block->first_successor + block->visited == block[1].first_successor) {
      flow->order[flow->count - ++flow->reachable_count] = at;
      at = block->parent;
      continue;
    }
    const uint32_t next = flow->successors[block->first_successor + block->visited++];
    if (!flow->blocks[next].preorder) {
      flow->blocks[next].preorder = ++entered;
      flow->blocks[next].parent = at;
      at = next;
    }
  }
}

bool dfg_flow_order(Flow *flow, DfgFunction *function) {
  *flow = (Flow){.function = function};
  Listing listing = {0};
  const bool is_listed =
      function->first && list_blocks(flow, &listing) && index_blocks(flow, &listing);
  dfg_free_scratch(function->session, listing.items);
  if (!is_listed)
    return false;
  search(flow);
  uint32_t at = flow->reachable_count;
  memmove(flow->order, flow->order + flow->count - at, at * sizeof *flow->order);
  for (uint32_t i = 0; at < flow->count; i++)
    if (!flow->blocks[i].preorder)
      flow->order[at++] = i;
  for (uint32_t i = 0; i < flow->count; i++)
    flow->blocks[flow->order[i]].rank = i;
  return true;
}

// Counts each block's predecessors, and stores them if there is room for them by now.
static void list_predecessors(const Flow *flow) {
  for (uint32_t i = 0; i < flow->count; i++) {
    const FlowBlock *const from = &flow->blocks[flow->order[i]];
    for (uint32_t edge = from->first_successor; edge < from[1].first_successor; edge++) {
      FlowBlock *const to = &flow->blocks[flow->successors[edge]];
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
  uint32_t total = 0;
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
  uint32_t block;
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
  const FlowBlock *const block = &flow->blocks[vertex->block];
  for (uint32_t i = 0; i < block->predecessor_count; i++) {
    const uint32_t from = flow->blocks[flow->predecessors[block->first_predecessor + i]].preorder;
    const uint32_t least = from ? vertices[evaluate(vertices, from)].semidominator : number;
    if (least < vertex->semidominator)
      vertex->semidominator = least;
  }
  vertex->next_in_bucket = vertices[vertex->semidominator].bucket;
  vertices[vertex->semidominator].bucket = number;
  vertex->ancestor = flow->blocks[block->parent].preorder;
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
    const uint32_t number = flow->blocks[flow->order[i]].preorder;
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
    flow->blocks[vertex->block].parent = vertices[vertex->dominator].block;
  }
}

// Gives each block a range that holds the ranges of those that it dominates.
static void number_tree(const Flow *flow) {
  for (uint32_t i = flow->reachable_count; i-- > 1;) {
    FlowBlock *const block = &flow->blocks[flow->order[i]];
    FlowBlock *const parent = &flow->blocks[block->parent];
    block->enter = parent->size + 1;
    parent->size += block->size + 1;
  }
  for (uint32_t i = 1; i < flow->reachable_count; i++) {
    FlowBlock *const block = &flow->blocks[flow->order[i]];
    block->enter += flow->blocks[block->parent].enter;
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
  const FlowBlock *const above = &flow->blocks[a->index], *const below = &flow->blocks[b->index];
  if (!below->preorder)
    return above->rank <= below->rank;
  return above->preorder && above->enter <= below->enter &&
         below->enter <= above->enter + above->size;
}
