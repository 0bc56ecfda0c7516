// Reasons about declared facts. Nothing is assumed of code, but that it answers the same twice.
#include "patterns/read/facts.h"

enum {
  NO_EXTENSION = 1,
  ANY_EXTENSION = 2,
  SIGN_EXTENSION = 4,
  ZERO_EXTENSION = 8,
  EXTENSIONS = 15
};
enum { MONOTONIC = 4, ACQUIRE = 8, RELEASE = 16, ACQUIRE_RELEASE = 32, SEQUENTIAL = 64 };
enum { ORDERINGS = 127, NO = 1, YES = 2, EITHER = NO | YES };
enum { ACQUIRING = ACQUIRE | ACQUIRE_RELEASE | SEQUENTIAL };
enum { RELEASING = RELEASE | ACQUIRE_RELEASE | SEQUENTIAL };
enum { USE_COUNTS = FACT_NO_USE | FACT_ONE_USE };

uint32_t annotations_facts(const Annotations *annotations) {
  uint32_t facts = 0;
  VEC_EACH (call, &annotations->calls)
    facts |= call->predicate->facts;
  return facts;
}

// A member that is 0 says nothing. Acquire and release are neither weaker nor stronger than each
// other, so "weaker than acquire" is all that does not acquire, as in LLVM.
static const struct {
  Fact fact;
  Accesses allowed;
} rules[] = {
    {FACT_UNINDEXED, {.indexings = NO}},
    {FACT_NOT_EXTENDING, {.extensions = NO_EXTENSION}},
    {FACT_ANY_EXTENDING, {.extensions = ANY_EXTENSION}},
    {FACT_SIGN_EXTENDING, {.extensions = SIGN_EXTENSION}},
    {FACT_ZERO_EXTENDING, {.extensions = ZERO_EXTENSION}},
    {FACT_TRUNCATING, {.truncations = YES}},
    {FACT_NOT_TRUNCATING, {.truncations = NO}},
    {FACT_MONOTONIC, {.orderings = MONOTONIC}},
    {FACT_ACQUIRE, {.orderings = ACQUIRE}},
    {FACT_RELEASE, {.orderings = RELEASE}},
    {FACT_ACQUIRE_RELEASE, {.orderings = ACQUIRE_RELEASE}},
    {FACT_SEQUENTIALLY_CONSISTENT, {.orderings = SEQUENTIAL}},
    {FACT_ACQUIRE_OR_STRONGER, {.orderings = ACQUIRING}},
    {FACT_WEAKER_THAN_ACQUIRE, {.orderings = ORDERINGS & ~ACQUIRING}},
    {FACT_RELEASE_OR_STRONGER, {.orderings = RELEASING}},
    {FACT_WEAKER_THAN_RELEASE, {.orderings = ORDERINGS & ~RELEASING}},
};

static uint8_t narrowed(uint8_t set, uint8_t rule) { return rule ? set & rule : set; }

Accesses allowed_accesses(uint32_t facts) {
  Accesses all = {EXTENSIONS, ORDERINGS, EITHER, EITHER};
  for (size_t i = 0; facts && i < COUNT_OF(rules); i++)
    if (facts & rules[i].fact) {
      const Accesses *const rule = &rules[i].allowed;
      all = (Accesses){
          narrowed(all.extensions, rule->extensions), narrowed(all.orderings, rule->orderings),
          narrowed(all.truncations, rule->truncations), narrowed(all.indexings, rule->indexings)};
    }
  return all;
}

static bool facts_conflict(uint32_t facts) {
  const Accesses left = allowed_accesses(facts);
  return !left.extensions || !left.orderings || !left.truncations ||
         (facts & USE_COUNTS) == USE_COUNTS;
}

static bool facts_imply(uint32_t given, uint32_t wanted) {
  if (!(wanted & ~given))
    return true;
  const Accesses before = allowed_accesses(given), after = allowed_accesses(given | wanted);
  return memcmp(&before, &after, sizeof before) == 0 && !(wanted & ~given & USE_COUNTS);
}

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
  return facts_conflict(first->facts | second->facts) ||
         differ(first->memory_type, second->memory_type) ||
         differ(first->scalar_memory_type, second->scalar_memory_type) ||
         (first->address_spaces.count && second->address_spaces.count &&
          !spaces_in_common(first, second));
}

bool annotations_conflict(const Annotations *first, const Annotations *second) {
  VEC_EACH (call, &first->calls)
    VEC_EACH (other, &second->calls)
      if (predicates_conflict(call->predicate, other->predicate))
        return true;
  return facts_conflict(annotations_facts(first) | annotations_facts(second));
}

bool annotations_imply(const Annotations *annotations, const NodePredicate *predicate) {
  NodePredicate unmet = *predicate;
  VEC_EACH (call, &annotations->calls) {
    const NodePredicate *const given = call->predicate;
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
  return facts_imply(annotations_facts(annotations), predicate->facts) && !unmet.memory_type &&
         !unmet.scalar_memory_type && !unmet.min_alignment && !unmet.address_spaces.count &&
         !unmet.code;
}
