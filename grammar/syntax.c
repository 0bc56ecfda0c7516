#include "grammar/syntax.h"

uint32_t expr_count(const Expr *first) {
  uint32_t count = 0;
  for (; first; first = first->next)
    count++;
  return count;
}
