// Reasons about declared facts. Nothing is assumed of code, but that it answers the same twice.
#include "patterns/facts.h"

// A node has at most one fact of each group.
static const uint32_t exclusive_groups[] = {
    FACT_NOT_EXTENDING | FACT_ANY_EXTENDING | FACT_SIGN_EXTENDING | FACT_ZERO_EXTENDING,
    FACT_TRUNCATING | FACT_NOT_TRUNCATING,
    FACT_MONOTONIC | FACT_ACQUIRE | FACT_RELEASE | FACT_ACQUIRE_RELEASE |
        FACT_SEQUENTIALLY_CONSISTENT,
    FACT_ACQUIRE_OR_STRONGER | FACT_WEAKER_THAN_ACQUIRE,
    FACT_RELEASE_OR_STRONGER | FACT_WEAKER_THAN_RELEASE,
    FACT_NO_USE | FACT_ONE_USE,
};

static uint32_t spaces_in_common(const NodePredicate *first, const NodePredicate *second) {
  uint32_t count = 0;
  VEC_EACH (space, &first->address_spaces) {
    bool is_shared = false;
    VEC_EACH (other, &second->address_spaces)
      is_shared |= *space == *other;
    count += is_shared;
  }
  return count;
}

static bool differ(TypeId first, TypeId second) { return first && second && first != second; }

bool predicates_conflict(const NodePredicate *first, const NodePredicate *second) {
  for (size_t i = 0; i < COUNT_OF(exclusive_groups); i++) {
    const uint32_t facts = (first->facts | second->facts) & exclusive_groups[i];
    if (facts & (facts - 1))
      return true;
  }
  return differ(first->memory_type, second->memory_type) ||
         differ(first->scalar_memory_type, second->scalar_memory_type) ||
         (first->address_spaces.count && second->address_spaces.count &&
          !spaces_in_common(first, second));
}

bool marks_conflict(const Marks *first, const Marks *second) {
  VEC_EACH (call, &first->calls)
    VEC_EACH (other, &second->calls)
      if (predicates_conflict(call->predicate, other->predicate))
        return true;
  return false;
}

bool marks_imply(const Marks *marks, const NodePredicate *predicate) {
  NodePredicate unmet = *predicate;
  VEC_EACH (call, &marks->calls) {
    const NodePredicate *const given = call->predicate;
    unmet.facts &= ~given->facts;
    if (given == predicate)
      return true;
    if (given->memory_type == predicate->memory_type)
      unmet.memory_type = NO_TYPE;
    if (given->scalar_memory_type == predicate->scalar_memory_type)
      unmet.scalar_memory_type = NO_TYPE;
    if (given->min_alignment >= predicate->min_alignment)
      unmet.min_alignment = 0;
    if (given->address_spaces.count &&
        spaces_in_common(given, predicate) == given->address_spaces.count)
      unmet.address_spaces.count = 0;
  }
  return !unmet.facts && !unmet.memory_type && !unmet.scalar_memory_type && !unmet.min_alignment &&
         !unmet.address_spaces.count && !unmet.code;
}
