// A stable sort with a context, neither of which qsort offers.
#ifndef DAGFOLD_SUPPORT_CONTAINERS_SORT_H
#define DAGFOLD_SUPPORT_CONTAINERS_SORT_H

#include <stdint.h>

// Returns a number below, at or above zero, as strcmp does.
typedef int IdOrder(const void *context, uint32_t left, uint32_t right);

// Sorts ids, handles or indexes.
void sort_ids(uint32_t *ids, uint32_t count, IdOrder *order, const void *context);

#endif
