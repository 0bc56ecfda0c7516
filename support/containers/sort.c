#include "support/containers/sort.h"

#include "support/containers/memory.h"

#include <stdlib.h>
#include <string.h>

// `spare` has room for half of the ids.
static void merge_sort(uint32_t *ids, uint32_t count, IdOrder *order, const void *context,
                       uint32_t *spare) {
  if (count < 2)
    return;
  const uint32_t half = count / 2;
  merge_sort(ids, half, order, context, spare);
  merge_sort(ids + half, count - half, order, context, spare);
  if (order(context, ids[half - 1], ids[half]) <= 0)
    return;
  memcpy(spare, ids, half * sizeof *ids);
  for (uint32_t left = 0, right = half, next = 0; left < half; next++)
    ids[next] =
        right < count && order(context, spare[left], ids[right]) > 0 ? ids[right++] : spare[left++];
}

void sort_ids(uint32_t *ids, uint32_t count, IdOrder *order, const void *context) {
  if (count < 2)
    return;
  uint32_t *const spare = memory_resize(NULL, count / 2, sizeof *spare);
  merge_sort(ids, count, order, context, spare);
  free(spare);
}
