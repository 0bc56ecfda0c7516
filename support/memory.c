#include "support/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { SMALLEST_BLOCK = 64 << 10, HUGE_PAGE = 2 << 20 };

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

static char *map_or_exit(size_t size, int flags) {
  void *pages =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (pages == MAP_FAILED)
    memory_exhausted();
  return pages;
}

// Page faults are a large part of a cold run. A huge page takes one in place of 512, and small
// pages are cheaper all at once.
void *pages_map(size_t size) {
  if (size % HUGE_PAGE != 0)
    return map_or_exit(size, MAP_POPULATE);
  char *const start = map_or_exit(size + HUGE_PAGE, 0);
  const size_t lead = -(uintptr_t)start % HUGE_PAGE;
  pages_unmap(start, lead);
  pages_unmap(start + lead + size, HUGE_PAGE - lead);
  madvise(start + lead, size, MADV_HUGEPAGE);
  return start + lead;
}

size_t pages_next_size(size_t total) {
  size_t size = SMALLEST_BLOCK;
  while (size < HUGE_PAGE && 6 * size <= total)
    size *= 2;
  return size;
}

void pages_unmap(void *pages, size_t size) {
  if (size)
    munmap(pages, size);
}
