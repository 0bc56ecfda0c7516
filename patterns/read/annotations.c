// Interns what inlined fragments leave on a node: predicates, scoped names and a transform.
#include "patterns/builder.h"

static Symbol key_of(Builder *builder, const Marks *marks) {
  const size_t count = 3 + 2 * (size_t)marks->calls.count + 3 * (size_t)marks->scoped_names.count;
  uint32_t *const key = arena_alloc(&builder->scratch, count * sizeof *key);
  uint32_t *next = key;
  *next++ = marks->transform ? marks->transform->index + 1 : 0;
  *next++ = marks->open_types;
  *next++ = marks->calls.count;
  VEC_EACH (call, &marks->calls) {
    *next++ = call->predicate->index;
    *next++ = call->scope;
  }
  VEC_EACH (name, &marks->scoped_names) {
    *next++ = name->scope;
    *next++ = name->name;
    *next++ = name->is_unlisted;
  }
  return symbol_intern(&builder->mark_keys, (const char *)key, count * sizeof *key);
}

const Marks *marks_intern(Builder *builder, const Marks *marks) {
  const uint32_t index = key_of(builder, marks) - 1;
  if (index < builder->marks.count)
    return builder->marks.items[index];
  Arena *const arena = &builder->arena;
  Marks *const copy = ARENA_COPY(arena, marks, 1);
  copy->calls.items = ARENA_COPY(arena, marks->calls.items, marks->calls.count);
  copy->scoped_names.items =
      ARENA_COPY(arena, marks->scoped_names.items, marks->scoped_names.count);
  copy->index = index;
  VEC_PUSH(&builder->marks, copy);
  copy->bare =
      marks_intern(builder, &(Marks){.calls = marks->calls, .transform = marks->transform});
  return copy;
}

static void *concatenate(Builder *builder, const void *first, size_t first_size, const void *second,
                         size_t second_size) {
  char *const both = arena_alloc(&builder->scratch, first_size + second_size);
  memcpy(both, first, first_size);
  memcpy(both + first_size, second, second_size);
  return both;
}

const Marks *marks_join(Builder *builder, const Marks *first, const Marks *second) {
  if (!first->index || !second->index)
    return first->index ? first : second;
  const uint64_t key = key_pair(first->index, second->index);
  const uint32_t known = int_map_get(&builder->joined_marks, key);
  if (known)
    return builder->marks.items[known];
  Marks both = {.transform = second->transform ? second->transform : first->transform};
  both.calls.count = first->calls.count + second->calls.count;
  both.calls.items =
      concatenate(builder, first->calls.items, first->calls.count * sizeof(PredicateCall),
                  second->calls.items, second->calls.count * sizeof(PredicateCall));
  both.scoped_names.count = first->scoped_names.count + second->scoped_names.count;
  both.scoped_names.items = concatenate(
      builder, first->scoped_names.items, first->scoped_names.count * sizeof(ScopedName),
      second->scoped_names.items, second->scoped_names.count * sizeof(ScopedName));
  if (both.calls.count + both.scoped_names.count > MAX_OPERANDS)
    fail_too_large(builder);
  const Marks *const joined = marks_intern(builder, &both);
  int_map_put(&builder->joined_marks, key, joined->index);
  return joined;
}

const Marks *marks_with_transform(Builder *builder, const Marks *marks,
                                  const Transform *transform) {
  if (marks->transform == transform)
    return marks;
  Marks changed = *marks;
  changed.transform = transform;
  return marks_intern(builder, &changed);
}

const Marks *marks_without_calls(Builder *builder, const Marks *marks) {
  if (!marks->calls.count)
    return marks;
  Marks changed = *marks;
  changed.calls.count = 0;
  return marks_intern(builder, &changed);
}

static const Marks *edit_scopes(Builder *builder, const Marks *marks, uint32_t shift, bool unlist) {
  Marks changed = *marks;
  PredicateCall *const calls =
      ARENA_COPY(&builder->scratch, marks->calls.items, marks->calls.count);
  ScopedName *const names =
      ARENA_COPY(&builder->scratch, marks->scoped_names.items, marks->scoped_names.count);
  for (uint32_t i = 0; i < marks->calls.count; i++)
    calls[i].scope += calls[i].scope ? shift : 0;
  for (uint32_t i = 0; i < marks->scoped_names.count; i++) {
    names[i].scope += shift;
    names[i].is_unlisted |= unlist;
  }
  changed.calls.items = calls;
  changed.scoped_names.items = names;
  return marks_intern(builder, &changed);
}

const Marks *marks_shift_scopes(Builder *builder, const Marks *marks, uint32_t shift) {
  return shift && marks->index ? edit_scopes(builder, marks, shift, false) : marks;
}

const Marks *marks_unlisted(Builder *builder, const Marks *marks) {
  return marks->scoped_names.count ? edit_scopes(builder, marks, 0, true) : marks;
}
