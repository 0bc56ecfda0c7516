#include "records/values/folding_set.h"

#include "records/values/errors/failure.h"
#include "records/values/operation.h"
#include "support/containers/hash.h"

enum {
  NODE_WORDS = sizeof(InitNode) / sizeof(Init),
  UNRESOLVED_WORDS = sizeof(Unresolved) / sizeof(Init)
};
enum { CHUNK_SIZE = CHUNK_WORDS * sizeof(Init) };
enum { WORDS_TO_A_GENERATION = 8192, IDS_TO_A_GENERATION = 512 };

// Adds a block of chunks that lie together, so that a node can span them.
static void add_block(Records *records, uint32_t words) {
  FoldingSet *const set = &records->inits;
  const uint32_t count = words / CHUNK_WORDS + 1;
  if (set->end + count * CHUNK_WORDS > MAX_VALUE_WORDS)
    fail_fatally(records, "the values take more than the limit of 1 GiB in all");
  VEC_PUSH(&set->blocks, memory_at_once((size_t)count * CHUNK_SIZE));
  set->next = set->end;
  for (size_t i = 0; i < count; i++, set->end += CHUNK_WORDS)
    set->chunks[set->end / CHUNK_WORDS] = VEC_LAST(&set->blocks) + i * CHUNK_WORDS;
}

static Init allocate(Records *records, bool unresolved, uint32_t size) {
  FoldingSet *const set = &records->inits;
  const uint32_t before = unresolved ? UNRESOLVED_WORDS : 0;
  const uint32_t words = before + NODE_WORDS + size;
  if (words > set->end - set->next)
    add_block(records, words);
  const uint32_t offset = set->next + before;
  set->next += words;
  return tagged(unresolved ? TAG_UNRESOLVED : TAG_RESOLVED, offset);
}

uint32_t height_of(const Records *records, Init value) {
  const uint32_t height = is_node(value) ? node_of(records, value)->height : 0;
  return height == TALL ? int_map_get(&records->inits.tall_heights, value) : height;
}

uint32_t unresolved_tree_size(Records *records, Init value) {
  uint64_t size = is_unresolved(value) ? int_map_get(&records->inits.tree_sizes, value) : 0;
  if (size || !is_unresolved(value))
    return (uint32_t)size;
  const InitNode *const node = node_of(records, value);
  for (uint32_t i = 0; i < operand_count(node->form, node->size); i++)
    size += is_unresolved(node->words[i]) ? unresolved_tree_size(records, node->words[i])
                                          : node->form >= INIT_OPERATION;
  size = size < INT32_MAX ? size + 1 : INT32_MAX;
  int_map_put(&records->inits.tree_sizes, value, (uint32_t)size);
  return (uint32_t)size;
}

// The few heights that do not fit in a node are kept beside it.
static void keep_tall_height(Records *records, Init value) {
  const InitNode *const node = node_of(records, value);
  uint32_t height = 0;
  for (uint32_t i = 0; i < operand_count(node->form, node->size); i++)
    if (height_of(records, node->words[i]) > height)
      height = height_of(records, node->words[i]);
  if (height >= MAX_HEIGHT)
    fail_evaluation(records, NO_LOCATION, "a value nests deeper than the limit of %d", MAX_HEIGHT);
  int_map_put(&records->inits.tall_heights, value, height + 1);
}

// The words that may refer to something. Most bits values are long, and have none.
static inline InitList references_of(const NodeKey *key) {
  Init all = key->form == INIT_BITS ? NO_INIT : TAG_MASK;
  for (uint32_t i = 0; key->form == INIT_BITS && i < key->size; i++)
    all |= key->words[i];
  return (InitList){key->words,
                    tag_of(all) == TAG_CONSTANT ? 0 : operand_count(key->form, key->size)};
}

Init node_create(Records *records, const NodeKey *key) {
  const bool is_bits = key->form == INIT_BITS;
  FreeVars free_vars = key->free_vars | (key->form >= INIT_VARIABLE ? IS_UNRESOLVED : 0) |
                       (key->delay == DEFERRED ? NEEDS_VISIT : 0) |
                       (key->delay == BLOCKED ? NEEDS_FINAL_VISIT : 0);
  uint32_t height = 0;
  for (uint32_t i = 0, count = references_of(key).count; i < count; i++) {
    if (!is_node(key->words[i]))
      continue;
    const InitNode *const operand = node_of(records, key->words[i]);
    height = operand->height > height ? operand->height : height;
    free_vars |= free_vars_of(records, key->words[i]);
    if (is_bits && is_selected_from(operand))
      free_vars |= NEEDS_VISIT;
  }
  height += height < TALL;
  const Init value = allocate(records, free_vars, key->size);
  InitNode *const node = (InitNode *)node_of(records, value);
  *node = (InitNode){key->form & 0x7f,    key->delay & 3, key->size & 0x7fffff,
                     key->type & 0xfffff, height & TALL,  NO_INIT};
  if (key->size)
    memcpy(node->words, key->words, key->size * sizeof(Init));
  if (free_vars)
    *unresolved_of(records, value) = (Unresolved){.free_vars = free_vars};
  if (height == TALL)
    keep_tall_height(records, value);
  return value;
}

static inline bool has_key(const InitNode *node, const NodeKey *key) {
  if (node->form != key->form || node->size != key->size || node->type != key->type ||
      node->delay != key->delay)
    return false;
  Init differences = 0;
  for (uint32_t i = 0; i < key->size; i++)
    differences |= node->words[i] ^ key->words[i];
  return !differences;
}

// The last node among the operands or, if there is none, the last def or string. Or else NO_INIT.
static inline Init youngest_operand(const NodeKey *key) {
  const InitList operands = references_of(key);
  Init node = NO_INIT;
  Init leaf = NO_INIT;
  for (uint32_t i = 0; i < operands.count; i++) {
    const Init operand = operands.items[i];
    const Init as_node = is_node(operand) ? operand : NO_INIT;
    const Init as_leaf = tag_of(operand) >= TAG_STRING ? operand : NO_INIT;
    node = as_node > node ? as_node : node;
    leaf = as_leaf > leaf ? as_leaf : leaf;
  }
  return node ? node : leaf;
}

// One table would far outgrow the processor's cache. But the nodes that are made at one time have
// youngest operands of about one age, so each such generation has a small table of its own.
// That saves up to a tenth of a load.
static HashIndex *index_of_generation(FoldingSet *set, Init youngest) {
  const uint32_t generation =
      is_node(youngest) ? tagged(TAG_RESOLVED, payload_of(youngest) / WORDS_TO_A_GENERATION)
                        : tagged(tag_of(youngest), payload_of(youngest) / IDS_TO_A_GENERATION);
  while (set->indexes.count <= generation)
    VEC_PUSH(&set->indexes, (HashIndex){0});
  return &set->indexes.items[generation];
}

static Init intern_by_hash(Records *records, const NodeKey *key, Init youngest) {
  HashIndex *const index = index_of_generation(&records->inits, youngest);
  const uint32_t hash =
      hash_bytes(key->words, key->size * sizeof(Init)) + hash_word(key->type << 7 | key->form);
  HashProbe probe = hash_index_probe(index, hash);
  for (Init known; (known = hash_index_next(index, &probe));)
    if (has_key(node_of(records, known), key))
      return known;
  const Init value = node_create(records, key);
  hash_index_insert(index, &probe, value);
  return value;
}

// Half of the new nodes are the first to be built on their youngest operand. That operand then
// leads to them, and they stay out of the tables.
Init node_intern(Records *records, const NodeKey *key) {
  const Init youngest = youngest_operand(key);
  if (!is_node(youngest))
    return intern_by_hash(records, key, youngest);
  InitNode *const operand = (InitNode *)node_of(records, youngest);
  if (!operand->first_parent)
    operand->first_parent = node_create(records, key);
  else if (!has_key(node_of(records, operand->first_parent), key))
    return intern_by_hash(records, key, youngest);
  return operand->first_parent;
}

void folding_set_free(FoldingSet *set) {
  VEC_EACH (block, &set->blocks) {
    free(*block);
  }
  VEC_FREE(&set->blocks);
  VEC_EACH (index, &set->indexes)
    hash_index_free(index);
  VEC_FREE(&set->indexes);
  int_map_free(&set->tall_heights);
  int_map_free(&set->tree_sizes);
}
