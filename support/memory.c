#include "support/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, HUGE_HEAP = 256 << 20, USUAL_MMAP_MAX = 65536 };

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

// malloc has no setting for this that a program can make. So it is made to grow its heap by one
// large block, which it then keeps, and hands out piece by piece to every thread.
void memory_prefer_huge_pages(void) {
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_MAX, 0);
  char *const heap = malloc(HUGE_HEAP);
  if (heap)
    madvise(heap + -(uintptr_t)heap % HUGE_PAGE, HUGE_HEAP - HUGE_PAGE, MADV_HUGEPAGE);
  free(heap);
  mallopt(M_MMAP_MAX, USUAL_MMAP_MAX);
}
