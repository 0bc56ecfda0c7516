// Heap allocation that never returns null. Running out of memory is the one fault that ends the
// process from library code: with a message and status 1.
#ifndef DAGFOLD_SUPPORT_MEMORY_H
#define DAGFOLD_SUPPORT_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void memory_exhausted(void);

// Release the results of these two with free().
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);

// Zeroed memory straight from the system, in huge pages where it is large enough for them.
__attribute__((returns_nonnull)) void *pages_map(size_t size);
// The size of the next block for what has this much already: a power of two that wastes little.
size_t pages_next_size(size_t total);
void pages_unmap(void *pages, size_t size);

#endif
