#include "support/containers/arena.h"

#include "support/containers/memory.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 64 << 10 };

typedef struct ArenaBlock {
  struct ArenaBlock *older;
  size_t size; // after this header
} ArenaBlock;

static void start_block(Arena *arena, ArenaBlock *block) {
  *arena = (Arena){block, (char *)(block + 1), block->size};
}

void arena_grow(Arena *arena, size_t size) {
  const size_t room = size < BLOCK_SIZE / 4 ? BLOCK_SIZE : size + sizeof(ArenaBlock);
  // Most arenas never fill their first block.
  const size_t whole = sizeof(ArenaBlock) + room;
  ArenaBlock *const block = arena->block ? memory_at_once(whole) : memory_resize(NULL, whole, 1);
  *block = (ArenaBlock){arena->block, room};
  start_block(arena, block);
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *const copy = arena_alloc(arena, length + 1);
  if (length)
    memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  char start[128];
  const size_t size = (size_t)vsnprintf(start, sizeof start, format, arguments) + 1;
  char *const text = arena_alloc(arena, size);
  if (size <= sizeof start)
    memcpy(text, start, size);
  else
    vsnprintf(text, size, format, again);
  va_end(again);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *const text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void arena_reset(Arena *arena) {
  ArenaBlock *block = arena->block;
  if (!block)
    return;
  for (ArenaBlock *older; (older = block->older); block = older)
    free(block);
  start_block(arena, block);
}

void arena_absorb(Arena *arena, Arena *other) {
  assert(arena != other);
  ArenaBlock **end = &other->block;
  while (*end)
    end = &(*end)->older;
  if (arena->block) {
    *end = arena->block->older;
    arena->block->older = other->block;
  } else {
    *arena = *other;
  }
  *other = (Arena){0};
}

void arena_free(Arena *arena) {
  arena_reset(arena);
  free(arena->block);
  *arena = (Arena){0};
}
