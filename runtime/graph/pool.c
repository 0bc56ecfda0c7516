// The slabs behind a session's pool.
#include "pool.h"

enum { FIRST_SLAB = 16 << 10, LARGEST_SLAB = 1 << 20, TOO_LARGE = POOL_CLASSES - 1 };

static size_t class_size(unsigned size_class) {
  return size_class <= POOL_STEPS ? (size_t)size_class * POOL_STEP
                                  : (size_t)POOL_SMALL << (size_class - POOL_STEPS);
}

unsigned dfg_pool_large_class(size_t size) {
  if (size > SIZE_MAX / 4)
    return TOO_LARGE;
  unsigned size_class = POOL_STEPS;
  while (class_size(size_class) < size)
    size_class++;
  return size_class;
}

static char *add_slab(Pool *pool, size_t size) {
  Piece *const slab = pool->allocate(pool->user, NULL, POOL_STEP + size);
  if (!slab)
    return NULL;
  slab->next = pool->slabs;
  pool->slabs = slab;
  pool->reserved += size;
  char *const memory = (char *)slab + POOL_STEP;
  ASAN_POISON_MEMORY_REGION(memory, size);
  return memory;
}

void *dfg_pool_cut(Pool *pool, unsigned size_class) {
  if (size_class == TOO_LARGE)
    return NULL;
  const size_t size = class_size(size_class);
  if (size > FIRST_SLAB / 4)
    return add_slab(pool, size);
  if (size > pool->fresh_size) {
    const size_t slab_size =
        FIRST_SLAB + (pool->reserved < LARGEST_SLAB ? pool->reserved : LARGEST_SLAB);
    char *const slab = add_slab(pool, slab_size);
    if (!slab)
      return NULL;
    pool->fresh = slab;
    pool->fresh_size = slab_size;
  }
  pool->fresh += size;
  pool->fresh_size -= size;
  return pool->fresh - size;
}

void dfg_pool_release(Pool *pool) {
  for (Piece *slab = pool->slabs, *next; slab; slab = next) {
    next = slab->next;
    pool->allocate(pool->user, slab, 0);
  }
}
