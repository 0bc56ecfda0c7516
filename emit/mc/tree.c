// Builds the decoder's tree. Each node takes the run of bits that best tells its forms apart. A
// form that leaves some of those bits free goes to each child that it may match.
//
// Nothing says how often an instruction occurs, but architects give the most room to the commonest.
// So a form with few fixed bits is taken to be likely, and gets a short path.
#include "emit/mc/tables.h"

enum {
  WIDEST_ROOT = 11,
  WIDEST_NODE = 8,
  LIKELY_BITS = 12, // a form that fixes no more is likely
  LEAF_ENTRIES = 2, // apart from its forms
  // The budget, in entries. Where overlapping forms would need more, leaves hold several.
  ENTRIES_EACH = 7,
  SPARE_ENTRIES = 512
};

typedef struct Grower {
  McTables *tables;
  uint32_t bit_count;
  WordVec fixed_counts;  // by form
  Symbols lists;         // of forms: the index of its node, from 1
  VEC(DfTreeNode) nodes; // without children until it is finished
} Grower;

// What is to become a node.
typedef struct Sprout {
  const WordVec *forms;
  uint64_t tested[ENCODING_WORDS]; // on the way to it
  uint32_t budget;
} Sprout;

typedef struct Run {
  uint32_t position, width;
} Run;

static uint32_t bits_in(const uint64_t *words, Run run) {
  return (uint32_t)(words[run.position / 64] >> run.position % 64) & ((1U << run.width) - 1);
}

static const DfBitPattern *pattern_of(const Grower *grower, uint32_t form) {
  return &grower->tables->patterns.items[form];
}

static void count_fixed_bits(Grower *grower) {
  VEC_EACH (pattern, &grower->tables->patterns) {
    uint32_t count = 0;
    for (uint32_t word = 0; 64 * word < grower->bit_count; word++)
      count += (uint32_t)__builtin_popcountll(pattern->mask[word]);
    VEC_PUSH(&grower->fixed_counts, count);
  }
}

static uint32_t fewest_fixed_bits(const Grower *grower, const WordVec *forms) {
  uint32_t fewest = ENCODING_BITS;
  VEC_EACH (form, forms) {
    const uint32_t count = grower->fixed_counts.items[*form];
    fewest = count < fewest ? count : fewest;
  }
  return fewest;
}

// Choosing a run

// By a bit's value and then its position: how many forms have it, and how likely they are.
typedef struct BitCensus {
  uint32_t counts[2][ENCODING_BITS], weights[2][ENCODING_BITS];
} BitCensus;

static void count_bits(const Grower *grower, const WordVec *forms, uint32_t fewest,
                       BitCensus *census) {
  enum { HEAVIEST = 10 };
  for (unsigned value = 0; value < 2; value++) {
    memset(census->counts[value], 0, grower->bit_count * sizeof(uint32_t));
    memset(census->weights[value], 0, grower->bit_count * sizeof(uint32_t));
  }
  VEC_EACH (form, forms) {
    const DfBitPattern *const pattern = pattern_of(grower, *form);
    const uint32_t more = grower->fixed_counts.items[*form] - fewest;
    const uint32_t weight = more < HEAVIEST ? 1U << (HEAVIEST - more) : 1;
    for (uint32_t word = 0; 64 * word < grower->bit_count; word++)
      for (uint64_t rest = pattern->mask[word]; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest);
        census->counts[pattern->bits[word] >> bit & 1][64 * word + bit]++;
        census->weights[pattern->bits[word] >> bit & 1][64 * word + bit] += weight;
      }
  }
}

// A bit is worth the pairs of forms that it tells apart, and more if it makes few copies.
static bool weigh_bits(const Grower *grower, const WordVec *forms, const BitCensus *census,
                       uint64_t *worth) {
  bool tells_any = false;
  for (uint32_t bit = 0; bit < grower->bit_count; bit++) {
    const uint64_t zeros = census->counts[0][bit], ones = census->counts[1][bit];
    const uint64_t share = 16 * (zeros + ones) / forms->count + 1;
    worth[bit] = (zeros * census->weights[1][bit] + ones * census->weights[0][bit]) * share * share;
    tells_any |= worth[bit] != 0;
  }
  return tells_any;
}

// Where no bit tells two forms apart, one may still rule out the special cases that come first.
static void weigh_special_bits(const Grower *grower, const Sprout *sprout, const BitCensus *census,
                               uint64_t *worth) {
  for (uint32_t bit = 0; bit < grower->bit_count; bit++) {
    const uint32_t count = census->counts[0][bit] + census->counts[1][bit];
    const bool is_tested = sprout->tested[bit / 64] >> bit % 64 & 1;
    worth[bit] = count < sprout->forms->count && !is_tested ? count : 0;
  }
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

static uint64_t copies_made(const Grower *grower, const WordVec *forms, Run run) {
  uint64_t copies = 0;
  VEC_EACH (form, forms)
    copies += 1U << (run.width -
                     (uint32_t)__builtin_popcount(bits_in(pattern_of(grower, *form)->mask, run)));
  return copies;
}

// The run is narrowed until it makes few copies. Its width is 0 if no bit is worth a node.
static Run choose_run(const Grower *grower, const Sprout *sprout, uint32_t limit) {
  enum { COPIES_EACH = 2, LIKELY_WIDTH = 5 };
  const WordVec *const forms = sprout->forms;
  if (forms->count < 2)
    return (Run){0, 0};
  const uint32_t fewest = fewest_fixed_bits(grower, forms);
  const bool is_likely = fewest <= LIKELY_BITS;
  uint64_t worth[ENCODING_BITS];
  BitCensus census;
  count_bits(grower, forms, fewest, &census);
  if (!weigh_bits(grower, forms, &census, worth) && is_likely)
    weigh_special_bits(grower, sprout, &census, worth);
  uint32_t widest = 32 - (uint32_t)__builtin_clz(forms->count) + (is_likely ? 2 : 0);
  widest = is_likely && widest < LIKELY_WIDTH ? LIKELY_WIDTH : widest;
  Run run = best_run(grower, worth, widest < limit ? widest : limit);
  const uint64_t most_copies = (uint64_t)COPIES_EACH * forms->count + (is_likely ? 64 : 4);
  while (run.width > 1 && copies_made(grower, forms, run) > most_copies)
    run = best_run(grower, worth, run.width - 1);
  return run;
}

// Growing

static uint32_t list_index(Grower *grower, const WordVec *forms) {
  const char *const key = forms->count ? (const char *)forms->items : "";
  const uint32_t index =
      symbol_intern(&grower->lists, key, forms->count * sizeof *forms->items) - 1;
  if (index == grower->nodes.count)
    VEC_PUSH(&grower->nodes, (DfTreeNode){0});
  return index;
}

static DfTreeNode add_leaf(McTables *tables, const WordVec *forms) {
  const DfTreeNode node = {.children = tables->tree.count};
  VEC_PUSH(&tables->tree, node);
  VEC_EACH (form, forms)
    VEC_PUSH(&tables->tree, (DfTreeNode){.children = *form});
  VEC_PUSH(&tables->tree, (DfTreeNode){0});
  return node;
}

typedef struct Child {
  WordVec forms;
  uint32_t list;
  uint32_t least; // the entries that it needs as a leaf, or 0 if it shares another's node
} Child;

// Returns the least entries that the children need together.
static uint64_t deal_forms(Grower *grower, const WordVec *forms, Run run, Child *children) {
  const uint32_t count = 1U << run.width;
  VEC_EACH (form, forms) {
    const DfBitPattern *const pattern = pattern_of(grower, *form);
    const uint32_t mask = bits_in(pattern->mask, run), free_bits = (count - 1) & ~mask;
    uint32_t bits = 0;
    do
      VEC_PUSH(&children[(bits_in(pattern->bits, run) & mask) | bits].forms, *form);
    while ((bits = (bits - free_bits) & free_bits));
  }
  IntMap seen = {0};
  uint64_t least = 0;
  for (Child *child = children; child != children + count; child++) {
    child->list = list_index(grower, &child->forms);
    if (!grower->nodes.items[child->list].children && !int_map_get(&seen, child->list + 1)) {
      int_map_put(&seen, child->list + 1, 1);
      child->least = child->forms.count + LEAF_ENTRIES;
      least += child->least;
    }
  }
  int_map_free(&seen);
  return least;
}

static DfTreeNode grow(Grower *grower, const Sprout *sprout);

// The children share the budget by their sizes, and what one leaves goes to those after it.
static void grow_children(Grower *grower, const Sprout *parent, Run run, const Child *children,
                          uint64_t least) {
  McTables *const tables = grower->tables;
  const uint32_t first = tables->tree.count, count = 1U << run.width;
  Sprout sprout = *parent;
  sprout.tested[run.position / 64] |= (uint64_t)(count - 1) << run.position % 64;
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(&tables->tree, (DfTreeNode){0});
  for (uint32_t i = 0; i < count; i++) {
    const Child *const child = &children[i];
    if (!grower->nodes.items[child->list].children) {
      const uint64_t left = first + parent->budget - tables->tree.count;
      assert(least && child->least && left >= least);
      sprout.forms = &child->forms;
      sprout.budget = (uint32_t)(left * child->least / least);
      const DfTreeNode node = grow(grower, &sprout);
      grower->nodes.items[child->list] = node;
    }
    least -= child->least;
    tables->tree.items[first + i] = grower->nodes.items[child->list];
  }
}

// Returns false, and adds nothing, if the budget is too small.
static bool add_children(Grower *grower, const Sprout *sprout, Run run) {
  const uint32_t count = 1U << run.width;
  Child *const children = memory_zeroed(count, sizeof *children);
  const uint64_t least = deal_forms(grower, sprout->forms, run, children);
  const bool fits = count + least <= sprout->budget;
  if (fits)
    grow_children(grower, sprout, run, children, least);
  for (uint32_t i = 0; i < count; i++)
    VEC_FREE(&children[i].forms);
  free(children);
  return fits;
}

// A leaf tries each of its forms in full, so a node serves wherever its list of forms turns up.
static DfTreeNode grow(Grower *grower, const Sprout *sprout) {
  const Run run = choose_run(grower, sprout, WIDEST_NODE);
  const DfTreeNode branch = {(uint8_t)run.position, (uint8_t)((1U << run.width) - 1),
                             grower->tables->tree.count};
  return run.width && add_children(grower, sprout, run) ? branch
                                                        : add_leaf(grower->tables, sprout->forms);
}

void build_decoder_tree(McTables *tables, const WordVec *forms) {
  Grower grower = {tables, 8 * tables->encodings->longest};
  const Sprout root = {forms, .budget = ENTRIES_EACH * forms->count + SPARE_ENTRIES};
  count_fixed_bits(&grower);
  assert(grower.fixed_counts.items);
  Run run = choose_run(&grower, &root, WIDEST_ROOT);
  for (; !add_children(&grower, &root, run); run.width--)
    assert(run.width); // the budget holds a single leaf
  tables->root_position = run.position;
  tables->root_mask = (1U << run.width) - 1;
  VEC_FREE(&grower.fixed_counts);
  symbols_free(&grower.lists);
  VEC_FREE(&grower.nodes);
}
