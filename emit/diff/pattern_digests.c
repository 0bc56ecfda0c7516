// Digests of final patterns. They name types, nodes and intrinsics, whose numbers may shift.
#include "emit/diff/snapshot.h"
#include "patterns/read/reader.h"

static Digest digest_type_id(const Snapshot *snapshot, TypeId type) {
  const char *const name = snapshot->patterns->target->types.items[type].name;
  return digest_bytes(name, strlen(name));
}

static Digest digest_open_types(const Snapshot *snapshot, TypeSet types) {
  OpenSet open;
  type_set_open(&snapshot->patterns->reader->type_sets, types, &open);
  const TypeBits bits = open_set_in_mode(&open, DEFAULT_MODE);
  Digest sum = 0;
  EACH_TYPE (type, &bits)
    sum += digest_type_id(snapshot, (TypeId)type);
  return sum;
}

static Digest digest_annotations(Snapshot *snapshot, const Annotations *annotations) {
  Digest digest =
      annotations->open_types ? digest_open_types(snapshot, annotations->open_types) : 0;
  VEC_EACH (call, &annotations->calls)
    digest = digest_mix(digest + call->scope, digest_reference(snapshot, call->predicate->record));
  VEC_EACH (name, &annotations->scoped_names)
    digest = digest_mix(digest + name->scope, digest_symbol(snapshot, name->name));
  if (annotations->transform)
    digest = digest_mix(digest, digest_reference(snapshot, annotations->transform->record));
  return digest;
}

Digest digest_tree(Snapshot *snapshot, const Tree *tree) {
  if (VEC_GET(&snapshot->trees, tree->index))
    return snapshot->trees.items[tree->index];
  const Term *const term = tree->term;
  Digest digest = digest_mix(key_pair(term->kind, tree->is_leaf),
                             term->kind == TERM_LITERAL ? (uint64_t)term->literal
                                                        : digest_reference(snapshot, term->record));
  digest = digest_mix(digest, digest_symbol(snapshot, tree->name));
  digest = digest_mix(digest, digest_annotations(snapshot, tree->annotations));
  for (uint32_t i = tree->annotations->open_types != 0; i < tree->type_count; i++)
    digest = digest_mix(digest, digest_type_id(snapshot, tree->types[i]));
  for (uint32_t i = 0; i < tree->child_count; i++)
    digest = digest_mix(digest, digest_tree(snapshot, tree->children[i]));
  VEC_SET(&snapshot->trees, tree->index, digest);
  return digest;
}

Digest digest_result(Snapshot *snapshot, const Pattern *pattern) {
  Digest digest = digest_tree(snapshot, pattern->result);
  for (uint32_t i = 0; pattern->result_order && i < pattern->result->term->inferred->result_count;
       i++)
    digest = digest_mix(digest, pattern->result_order[i]);
  return digest;
}

Digest digest_mode(Snapshot *snapshot, const Requirements *requirements) {
  return requirements->mode ? digest_reference(snapshot, requirements->mode->record) : 0;
}

Digest digest_requirements(Snapshot *snapshot, const Requirements *requirements) {
  if (!VEC_GET(&snapshot->requirements, requirements->index)) {
    Digest sum = 0;
    VEC_EACH (feature, &requirements->features)
      sum += digest_reference(snapshot, (*feature)->record);
    VEC_EACH (mode, &requirements->excluded)
      sum += digest_reference(snapshot, (*mode)->record);
    const Digest digest = digest_mix(sum, digest_mode(snapshot, requirements));
    VEC_SET(&snapshot->requirements, requirements->index, digest);
  }
  return snapshot->requirements.items[requirements->index];
}

void digest_patterns(Snapshot *snapshot) {
  const Patterns *const patterns = &snapshot->patterns->patterns;
  snapshot->of_patterns = ARENA_ARRAY(&snapshot->arena, Digest, patterns->count);
  VEC_EACH (pattern, patterns) {
    const Digest trees =
        digest_mix(digest_tree(snapshot, pattern->source), digest_result(snapshot, pattern));
    const Digest rank =
        digest_mix(key_pair((uint32_t)pattern->complexity, pattern->cost),
                   key_pair((uint32_t)pattern->code_size, cover_cost(snapshot->patterns, pattern)));
    snapshot->of_patterns[pattern - patterns->items] =
        digest_mix(digest_mix(trees, rank), digest_requirements(snapshot, pattern->requirements));
  }
}
