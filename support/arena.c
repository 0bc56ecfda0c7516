#include "support/arena.h"

#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>

enum { KEPT_BLOCK = 128 << 10 };

typedef struct ArenaBlock {
  struct ArenaBlock *older;
  size_t size;  // with this header
  size_t total; // with the older blocks

} ArenaBlock;

static void start_block(Arena *arena, ArenaBlock *block) {
  *arena = (Arena){block, (char *)(block + 1), block->size - sizeof *block};
}

void arena_grow(Arena *arena, size_t size) {
  const size_t total = arena->block ? arena->block->total : 0;
  size_t block_size = pages_next_size(total);
  if (block_size <= size + sizeof(ArenaBlock))
    block_size = size + 2 * sizeof(ArenaBlock);
  ArenaBlock *const block = pages_map(block_size);
  *block = (ArenaBlock){arena->block, block_size, total + block_size};
  start_block(arena, block);
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *const copy = arena_alloc(arena, length + 1);
  if (length)
    memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *const text = arena_alloc(arena, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

// Frees blocks up to the first of at most that size, and gives it, or null.
static ArenaBlock *free_blocks(ArenaBlock *block, size_t kept_size) {
  while (block && block->size > kept_size) {
    ArenaBlock *const older = block->older;
    pages_unmap(block, block->size);
    block = older;
  }
  return block;
}

void arena_reset(Arena *arena) {
  ArenaBlock *const kept = free_blocks(arena->block, KEPT_BLOCK);
  *arena = (Arena){0};
  if (!kept)
    return;
  *kept = (ArenaBlock){free_blocks(kept->older, 0), kept->size, kept->size};
  start_block(arena, kept);
}

void arena_absorb(Arena *arena, Arena *other) {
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
  free_blocks(arena->block, 0);
  *arena = (Arena){0};
}
