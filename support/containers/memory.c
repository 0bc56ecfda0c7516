#include "support/containers/memory.h"

#include "support/os/os.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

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
  size_t bytes;
  void *resized =
      __builtin_mul_overflow(count ? count : 1, size, &bytes) ? NULL : realloc(block, bytes);
  if (!resized)
    memory_exhausted();
  return resized;
}

void *memory_at_once(size_t size) {
  enum { WORTH_A_CALL = 32 << 10 };
  void *const block = memory_resize(NULL, size, 1);
  if (size >= WORTH_A_CALL)
    os_prefault(block, size);
  return block;
}
