#include "support/arena.h"

#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>

enum { FIRST_BLOCK = 64 << 10, LARGEST_BLOCK = 2 << 20 };

typedef struct ArenaBlock {
  struct ArenaBlock *older;
  size_t size; // with this header
} ArenaBlock;

static void start_block(Arena *arena, ArenaBlock *block) {
  *arena = (Arena){block, (char *)(block + 1), block->size - sizeof *block};
}

void arena_grow(Arena *arena, size_t size) {
  size_t block_size = arena->block ? 2 * arena->block->size : FIRST_BLOCK;
  if (block_size > LARGEST_BLOCK)
    block_size = LARGEST_BLOCK;
  if (block_size <= size + sizeof(ArenaBlock))
    block_size = size + 2 * sizeof(ArenaBlock);
  ArenaBlock *const block = pages_map(block_size);
  *block = (ArenaBlock){arena->block, block_size};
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

static void free_blocks(ArenaBlock *block) {
  while (block) {
    ArenaBlock *const older = block->older;
    pages_unmap(block, block->size);
    block = older;
  }
}

void arena_reset(Arena *arena) {
  if (!arena->block)
    return;
  free_blocks(arena->block->older);
  arena->block->older = NULL;
  start_block(arena, arena->block);
}

void arena_free(Arena *arena) {
  free_blocks(arena->block);
  *arena = (Arena){0};
}
