#include "support/containers/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGEST_FROM_HEAP = 16 << 20, HEAP_STEP = 4 << 20 };

void memory_exhausted(void) {
  fputs("dagfold: error: out of memory\n", stderr);
  exit(1);
}

void *memory_zeroed(size_t count, size_t size) {
  void *block = calloc(count ? count : 1, size);
  if (!block)
    memory_exhausted();
  return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
  void *resized = reallocarray(block, count ? count : 1, size);
  if (!resized)
    memory_exhausted();
  return resized;
}

// A fault for each page costs about twice as much as one call for them all.
void *memory_at_once(size_t size) {
  char *const block = memory_resize(NULL, size, 1);
  const size_t lead = (uintptr_t)block % (size_t)getpagesize();
  madvise(block - lead, lead + size, MADV_POPULATE_WRITE);
  return block;
}

void memory_keep_freed_pages(void) {
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_THRESHOLD, LARGEST_FROM_HEAP);
  mallopt(M_TOP_PAD, HEAP_STEP);
}
