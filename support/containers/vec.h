// Growable arrays on the heap. A zeroed vector is empty. The macros take a pointer to the vector
// and evaluate it more than once.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_VEC_H
#define DAGFOLD_SUPPORT_CONTAINERS_VEC_H

#include "support/containers/memory.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses
#define VEC(Type)                                                                                  \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

// A view of elements that something else owns.
#define SLICE(Type)                                                                                \
  struct {                                                                                         \
    Type const *items;                                                                             \
    uint32_t count;                                                                                \
  }

// Visits a pointer to each element of anything with `items` and `count`.
#define VEC_EACH(item, vec)                                                                        \
  for (__typeof__(&*(vec)->items) item = (vec)->items;                                             \
       item && item != (vec)->items + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void *vec_grow(void *items, uint32_t *capacity, size_t needed, size_t size) {
  if (needed > UINT32_MAX / 2)
    memory_exhausted();
  const uint32_t doubled = *capacity ? 2 * *capacity : 8;
  *capacity = needed > doubled ? (uint32_t)needed : doubled;
  return memory_resize(items, *capacity, size);
}

// Makes room for `extra` more elements.
#define VEC_RESERVE(vec, extra)                                                                    \
  ((!(vec)->items || (size_t)(vec)->count + (extra) > (vec)->capacity)                             \
       ? (void)((vec)->items = vec_grow((vec)->items, &(vec)->capacity,                            \
                                        (size_t)(vec)->count + (extra), sizeof *(vec)->items))     \
       : (void)0)

// The element is evaluated first, so computing it may itself use the vector.
#define VEC_PUSH(vec, ...)                                                                         \
  do {                                                                                             \
    __typeof__(*(vec)->items) const pushed_ = __VA_ARGS__;                                         \
    VEC_RESERVE(vec, 1);                                                                           \
    (vec)->items[(vec)->count++] = pushed_;                                                        \
  } while (0)

// These two take a vector of numbers as endless, with zeros past its last element.
#define VEC_GET(vec, index) ((index) < (vec)->count ? (vec)->items[index] : 0)
#define VEC_SET(vec, index, value)                                                                 \
  do {                                                                                             \
    while ((vec)->count <= (index))                                                                \
      VEC_PUSH(vec, 0);                                                                            \
    (vec)->items[index] = (value);                                                                 \
  } while (0)

// Reverses the elements from an index on.
#define VEC_REVERSE(vec, from)                                                                     \
  for (uint32_t low_ = (from), high_ = (vec)->count; low_ + 1 < high_--; low_++) {                 \
    __typeof__(*(vec)->items) const kept_ = (vec)->items[low_];                                    \
    (vec)->items[low_] = (vec)->items[high_];                                                      \
    (vec)->items[high_] = kept_;                                                                   \
  }

// The later elements move down.
#define VEC_REMOVE(vec, index)                                                                     \
  do {                                                                                             \
    for (uint32_t at_ = (index); at_ + 1 < (vec)->count; at_++)                                    \
      (vec)->items[at_] = (vec)->items[at_ + 1];                                                   \
    (vec)->count--;                                                                                \
  } while (0)

#define VEC_POP(vec) ((vec)->items[assert((vec)->count > 0), --(vec)->count])
#define VEC_LAST(vec) ((vec)->items[assert((vec)->count > 0), (vec)->count - 1])
#define VEC_FREE(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

#endif
