// Bump allocation for things that die together. A zeroed Arena is empty.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_ARENA_H
#define DAGFOLD_SUPPORT_CONTAINERS_ARENA_H

#include "support/os/format.h"

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

typedef struct Arena {
  struct ArenaBlock *block; // the newest, which links to the older ones
  char *next;
  size_t left;
} Arena;

void arena_grow(Arena *arena, size_t size);

// Uninitialised memory, aligned to 8 bytes.
__attribute__((returns_nonnull)) static inline void *arena_alloc(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size >= arena->left)
    arena_grow(arena, size);
  void *const memory = arena->next;
  arena->next += size;
  arena->left -= size;
  return memory;
}

static inline void *arena_zeroed(Arena *arena, size_t size) {
  return memset(arena_alloc(arena, size), 0, size);
}

static inline void *arena_copy(Arena *arena, const void *source, size_t size) {
  void *const copy = arena_alloc(arena, size);
  return size ? memcpy(copy, source, size) : copy;
}

// These two return zeroed memory.
#define ARENA_NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))
#define ARENA_COPY(arena, items, count) arena_copy(arena, items, sizeof *(items) * (count))

// A copy that ends with a NUL.
char *arena_text(Arena *arena, const char *text, size_t length);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);
VPRINTF_LIKE(2) char *arena_vformat(Arena *arena, const char *format, va_list arguments);

// Forgets every allocation, and keeps one block for reuse.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
// Takes over all the memory of another arena, which is left empty.
void arena_absorb(Arena *arena, Arena *other);

#endif
