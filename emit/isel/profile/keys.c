// A key hashes names, since indexes and places move with every edit. It leaves out the names of
// operands, and those that anonymous defs are given.
#include "emit/isel/profile/keys.h"

#include "support/containers/hash.h"

typedef struct Hasher {
  const PatternSet *set;
  uint32_t *trees, *types; // the hash of each by its index, or 0 until it is needed
} Hasher;

static uint32_t combine(uint32_t hash, uint32_t more) {
  return hash_words((const uint32_t[]){hash, more}, 2);
}

static uint32_t hash_name(const char *name) {
  static const char anonymous[] = "anonymous_";
  return !name || !strncmp(name, anonymous, strlen(anonymous)) ? 0 : hash_bytes(name, strlen(name));
}

static uint32_t hash_type(const Hasher *hasher, TypeId type) {
  if (!hasher->types[type])
    hasher->types[type] = hash_name(hasher->set->target->types.items[type].name);
  return hasher->types[type];
}

static uint32_t hash_term(const Term *term) {
  const uint64_t bits = (uint64_t)term->literal;
  return term->kind == TERM_LITERAL ? combine((uint32_t)bits, (uint32_t)(bits >> 32))
                                    : hash_name(term->name);
}

static uint32_t hash_tree(const Hasher *hasher, const Tree *tree) {
  if (hasher->trees[tree->index])
    return hasher->trees[tree->index];
  uint32_t hash = hash_term(tree->term);
  for (uint32_t i = 0; i < tree->type_count; i++)
    hash = combine(hash, hash_type(hasher, tree->types[i]));
  VEC_EACH (call, &tree->annotations->calls)
    hash = combine(hash, hash_name(call->predicate->name));
  for (uint32_t i = 0; i < tree->child_count; i++)
    hash = combine(hash, hash_tree(hasher, tree->children[i]));
  return hasher->trees[tree->index] = hash;
}

static uint32_t pattern_key(const Hasher *hasher, const Pattern *pattern) {
  const uint32_t head = hash_term(pattern->result->term);
  const uint32_t source =
      combine(hash_tree(hasher, pattern->source), pattern_goal(pattern) ? head : 0);
  uint32_t rest = combine(head, pattern->requirements->mode != NULL);
  VEC_EACH (feature, &pattern->requirements->features)
    rest = combine(rest, hash_name((*feature)->name));
  return source << 8 | rest >> 24;
}

WordVec pattern_keys(const PatternSet *set) {
  const Hasher hasher = {set, memory_zeroed(set->tree_count + 1, sizeof(uint32_t)),
                         memory_zeroed(set->target->types.count + 1, sizeof(uint32_t))};
  WordVec keys = {0};
  VEC_EACH (pattern, &set->patterns)
    VEC_PUSH(&keys, pattern_key(&hasher, pattern));
  free(hasher.trees);
  free(hasher.types);
  return keys;
}
