// A session's memory: large slabs, cut into pieces that are reused by size.
#ifndef DAGFOLD_RUNTIME_GRAPH_POOL_H
#define DAGFOLD_RUNTIME_GRAPH_POOL_H

#include <assert.h>
#include <dagfold/graph/session.h>

// Under AddressSanitizer, a use of a destroyed node is reported as it would be after free.
#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define DFG_SANITIZED
#endif
#endif
#if defined(DFG_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#endif

// Small pieces grow by steps and large ones by doubling.
enum { POOL_STEP = 16, POOL_STEPS = 32, POOL_SMALL = POOL_STEP * POOL_STEPS, POOL_CLASSES = 96 };

typedef struct Piece {
  struct Piece *next;
} Piece;

typedef struct Pool {
  DfgAllocator *allocate;
  void *user;
  Piece *slabs;
  char *fresh; // the part of the newest slab that has not been used
  size_t fresh_size;
  size_t in_use, reserved;
  Piece *free[POOL_CLASSES];
} Pool;

// The class for a size above POOL_SMALL.
unsigned dfg_pool_large_class(size_t size);
// Cuts a new piece, or returns null.
void *dfg_pool_cut(Pool *pool, unsigned size_class);
void dfg_pool_release(Pool *pool);

static inline unsigned pool_class(size_t size) {
  return size <= POOL_SMALL ? (unsigned)(size + POOL_STEP - 1) / POOL_STEP
                            : dfg_pool_large_class(size);
}

// Returns null if there is no memory.
static inline void *pool_allocate(Pool *pool, size_t size) {
  assert(size >= sizeof(Piece));
  const unsigned size_class = pool_class(size);
  Piece *const reused = pool->free[size_class];
  void *const memory = reused ? reused : dfg_pool_cut(pool, size_class);
  if (!memory)
    return NULL;
  ASAN_UNPOISON_MEMORY_REGION(memory, size);
  if (reused)
    pool->free[size_class] = reused->next;
  pool->in_use += size;
  return memory;
}

static inline void pool_free(Pool *pool, void *memory, size_t size) {
  assert(size <= pool->in_use);
  Piece **const list = &pool->free[pool_class(size)];
  Piece *const piece = memory;
  piece->next = *list;
  *list = piece;
  pool->in_use -= size;
  ASAN_POISON_MEMORY_REGION(memory, size);
}

#endif
