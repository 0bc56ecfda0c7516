// Interns what inlined fragments leave on a node: predicates, scoped names and a transform.
#include "patterns/read/reader.h"

static Symbol key_of(Reader *reader, const Annotations *annotations) {
  const size_t count =
      3 + 2 * (size_t)annotations->calls.count + 3 * (size_t)annotations->scoped_names.count;
  uint32_t *const key = arena_alloc(&reader->reporter->scratch, count * sizeof *key);
  uint32_t *next = key;
  *next++ = annotations->transform ? annotations->transform->index + 1 : 0;
  *next++ = annotations->open_types;
  *next++ = annotations->calls.count;
  VEC_EACH (call, &annotations->calls) {
    *next++ = call->predicate->index;
    *next++ = call->scope;
  }
  VEC_EACH (name, &annotations->scoped_names) {
    *next++ = name->scope;
    *next++ = name->name;
    *next++ = name->is_unlisted;
  }
  return symbol_intern(&reader->annotation_keys, (const char *)key, count * sizeof *key);
}

const Annotations *annotations_intern(Reader *reader, const Annotations *annotations) {
  const uint32_t index = key_of(reader, annotations) - 1;
  if (index < reader->annotations.count)
    return reader->annotations.items[index];
  Arena *const arena = reader->arena;
  Annotations *const copy = ARENA_COPY(arena, annotations, 1);
  copy->calls.items = ARENA_COPY(arena, annotations->calls.items, annotations->calls.count);
  copy->scoped_names.items =
      ARENA_COPY(arena, annotations->scoped_names.items, annotations->scoped_names.count);
  copy->index = index;
  VEC_PUSH(&reader->annotations, copy);
  copy->bare = annotations_intern(
      reader, &(Annotations){.calls = annotations->calls, .transform = annotations->transform});
  return copy;
}

static void *concatenate(Reader *reader, const void *first, size_t first_size, const void *second,
                         size_t second_size) {
  char *const both = arena_alloc(&reader->reporter->scratch, first_size + second_size);
  memcpy(both, first, first_size);
  memcpy(both + first_size, second, second_size);
  return both;
}

const Annotations *annotations_join(Reader *reader, const Annotations *first,
                                    const Annotations *second) {
  assert(first->bare && second->bare); // both are interned
  if (!first->index || !second->index)
    return first->index ? first : second;
  const uint64_t key = key_pair(first->index, second->index);
  const uint32_t known = int_map_get(&reader->joined_annotations, key);
  if (known)
    return reader->annotations.items[known];
  Annotations both = {.transform = second->transform ? second->transform : first->transform};
  both.calls.count = first->calls.count + second->calls.count;
  both.calls.items =
      concatenate(reader, first->calls.items, first->calls.count * sizeof(PredicateCall),
                  second->calls.items, second->calls.count * sizeof(PredicateCall));
  both.scoped_names.count = first->scoped_names.count + second->scoped_names.count;
  both.scoped_names.items =
      concatenate(reader, first->scoped_names.items, first->scoped_names.count * sizeof(ScopedName),
                  second->scoped_names.items, second->scoped_names.count * sizeof(ScopedName));
  if (both.calls.count + both.scoped_names.count > MAX_OPERANDS)
    fail_too_large(reader->reporter);
  const Annotations *const joined = annotations_intern(reader, &both);
  int_map_put(&reader->joined_annotations, key, joined->index);
  return joined;
}

const Annotations *annotations_with_transform(Reader *reader, const Annotations *annotations,
                                              const Transform *transform) {
  if (annotations->transform == transform)
    return annotations;
  Annotations changed = *annotations;
  changed.transform = transform;
  return annotations_intern(reader, &changed);
}

const Annotations *annotations_without_calls(Reader *reader, const Annotations *annotations) {
  if (!annotations->calls.count)
    return annotations;
  Annotations changed = *annotations;
  changed.calls.count = 0;
  return annotations_intern(reader, &changed);
}

static const Annotations *edit_scopes(Reader *reader, const Annotations *annotations,
                                      uint32_t shift, bool unlist) {
  Annotations changed = *annotations;
  PredicateCall *const calls =
      ARENA_COPY(&reader->reporter->scratch, annotations->calls.items, annotations->calls.count);
  ScopedName *const names = ARENA_COPY(&reader->reporter->scratch, annotations->scoped_names.items,
                                       annotations->scoped_names.count);
  for (uint32_t i = 0; i < annotations->calls.count; i++)
    calls[i].scope += calls[i].scope ? shift : 0;
  for (uint32_t i = 0; i < annotations->scoped_names.count; i++) {
    names[i].scope += shift;
    names[i].is_unlisted |= unlist;
  }
  changed.calls.items = calls;
  changed.scoped_names.items = names;
  return annotations_intern(reader, &changed);
}

const Annotations *annotations_shift_scopes(Reader *reader, const Annotations *annotations,
                                            uint32_t shift) {
  return shift && annotations->index ? edit_scopes(reader, annotations, shift, false) : annotations;
}

const Annotations *annotations_unlisted(Reader *reader, const Annotations *annotations) {
  return annotations->scoped_names.count ? edit_scopes(reader, annotations, 0, true) : annotations;
}
