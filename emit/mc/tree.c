// Builds the decoder's tree. Each node takes the run of bits that tells most of its forms apart. A
// form that leaves some of those bits free goes to each child that it may match.
#include "emit/mc/tables.h"
#include "support/source/diagnostics.h"

// Past the budget, nodes stay leaves. A node's children must lie below the limit.
enum { WIDEST_NODE = 11, TREE_BUDGET = 1 << 19, TREE_LIMIT = 1 << 20 };

typedef struct Grower {
  McTables *tables;
  uint32_t bit_count;
  Symbols lists; // of forms: the index of its node, from 1
  WordVec nodes;
} Grower;

typedef struct Run {
  uint32_t position, width;
} Run;

static uint32_t bits_in(const uint64_t *words, Run run) {
  return (uint32_t)(words[run.position / 64] >> run.position % 64) & ((1U << run.width) - 1);
}

// For each bit, how many pairs of forms it tells apart, weighed by how many forms fix it.
static void weigh_bits(const Grower *grower, const WordVec *forms, uint64_t *worth) {
  uint32_t counts[2][ENCODING_BITS];
  for (unsigned value = 0; value < 2; value++)
    memset(counts[value], 0, grower->bit_count * sizeof **counts);
  VEC_EACH (form, forms) {
    const DfBitPattern *const pattern = &grower->tables->patterns.items[*form];
    for (uint32_t word = 0; 64 * word < grower->bit_count; word++)
      for (uint64_t rest = pattern->mask[word]; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest);
        counts[pattern->bits[word] >> bit & 1][64 * word + bit]++;
      }
  }
  for (uint32_t bit = 0; bit < grower->bit_count; bit++) {
    const uint64_t share = 16 * (counts[0][bit] + counts[1][bit]) / forms->count + 1;
    worth[bit] = (uint64_t)counts[0][bit] * counts[1][bit] * share * share;
  }
}

static uint64_t copies_made(const Grower *grower, const WordVec *forms, Run run) {
  uint64_t copies = 0;
  VEC_EACH (form, forms)
    copies += 1U << (run.width - (uint32_t)__builtin_popcount(
                                     bits_in(grower->tables->patterns.items[*form].mask, run)));
  return copies;
}

static Run best_run(const Grower *grower, const uint64_t *worth, uint32_t widest) {
  Run best = {0, 0};
  uint64_t most = 0;
  for (uint32_t position = 0; position < grower->bit_count; position++) {
    uint64_t sum = 0;
    for (uint32_t width = 1; worth[position] && width <= widest && position % 64 + width <= 64 &&
                             position + width <= grower->bit_count;
         width++)
      if ((sum += worth[position + width - 1]) > most) {
        most = sum;
        best = (Run){position, width};
      }
  }
  return best;
}

// Its width is 0 if no bit tells two of the forms apart. It is narrowed until it makes few copies.
static Run choose_run(const Grower *grower, const WordVec *forms) {
  enum { COPIES_EACH = 3, SPARE_COPIES = 16, SPARE_WIDTH = 3 };
  uint64_t worth[ENCODING_BITS];
  weigh_bits(grower, forms, worth);
  const uint32_t fitting = 32 - (uint32_t)__builtin_clz(forms->count) + SPARE_WIDTH;
  Run run = best_run(grower, worth, fitting < WIDEST_NODE ? fitting : WIDEST_NODE);
  while (run.width > 1 &&
         copies_made(grower, forms, run) > (uint64_t)COPIES_EACH * forms->count + SPARE_COPIES)
    run = best_run(grower, worth, run.width - 1);
  return run;
}

static uint32_t add_leaf(Grower *grower, const WordVec *forms) {
  WordVec *const tree = &grower->tables->tree;
  const uint32_t node = df_tree_node(tree->count, 0, 0);
  VEC_PUSH(tree, node);
  words_append(tree, forms->items, forms->count);
  VEC_PUSH(tree, 0);
  return node;
}

static uint32_t grow(Grower *grower, const WordVec *forms);

static uint32_t add_branch(Grower *grower, const WordVec *forms, Run run) {
  const uint32_t first = grower->tables->tree.count, count = 1U << run.width;
  WordVec *const children = memory_zeroed(count, sizeof *children);
  VEC_EACH (form, forms) {
    const DfBitPattern *const pattern = &grower->tables->patterns.items[*form];
    const uint32_t mask = bits_in(pattern->mask, run), free_bits = (count - 1) & ~mask;
    uint32_t bits = 0;
    do
      VEC_PUSH(&children[(bits_in(pattern->bits, run) & mask) | bits], *form);
    while ((bits = (bits - free_bits) & free_bits));
  }
  words_append_zeros(&grower->tables->tree, count);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t child = grow(grower, &children[i]);
    grower->tables->tree.items[first + i] = child;
    VEC_FREE(&children[i]);
  }
  free(children);
  return df_tree_node(first, run.position, run.width);
}

// The bits that have led here no longer tell these forms apart, so the list alone decides the node.
static uint32_t grow(Grower *grower, const WordVec *forms) {
  const char *const key = forms->count ? (const char *)forms->items : "";
  const uint32_t index =
      symbol_intern(&grower->lists, key, forms->count * sizeof *forms->items) - 1;
  if (index < grower->nodes.count)
    return grower->nodes.items[index];
  VEC_PUSH(&grower->nodes, 0);
  const uint32_t size = grower->tables->tree.count;
  const Run run = forms->count > 1 && size < TREE_BUDGET ? choose_run(grower, forms) : (Run){0};
  const uint32_t node = run.width           ? add_branch(grower, forms, run)
                        : size < TREE_LIMIT ? add_leaf(grower, forms)
                                            : 0;
  return grower->nodes.items[index] = node;
}

void build_decoder_tree(McTables *tables, const WordVec *forms) {
  Grower grower = {tables, 8 * tables->encodings->longest};
  tables->root = grow(&grower, forms);
  if (tables->tree.count >= TREE_LIMIT)
    report_error(records_session(tables->target->records), NO_LOCATION,
                 "the encodings overlap too much for a decoder of %d words", TREE_LIMIT);
  symbols_free(&grower.lists);
  VEC_FREE(&grower.nodes);
}
