// Heap allocation that never returns null. Running out of memory is the one fault that ends the
// process from library code: with a message and status 1.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_MEMORY_H
#define DAGFOLD_SUPPORT_CONTAINERS_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void memory_exhausted(void);

// Release the results of these two with free().
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);

// Uninitialised memory that will soon be used, all of it.
__attribute__((returns_nonnull)) void *memory_at_once(size_t size);

#endif
