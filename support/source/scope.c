#include "support/source/scope.h"

// The map cannot forget a key or hold 0, so it holds positions plus two, and 1 for none.
enum { UNBOUND = 1, POSITION_BIAS = 2 };

ScopeMark scope_mark(const Scopes *scopes) {
  return (ScopeMark){scopes->locals.count, scopes->first, scopes->depth};
}

ScopeMark scope_enter(Scopes *scopes) {
  const ScopeMark mark = scope_mark(scopes);
  scopes->first = scopes->locals.count;
  scopes->depth++;
  return mark;
}

void scope_leave(Scopes *scopes, ScopeMark mark) {
  assert(mark.count <= scopes->locals.count);
  while (scopes->locals.count > mark.count) {
    const Local local = VEC_POP(&scopes->locals);
    int_map_put(&scopes->by_name, local.name, local.hidden ? local.hidden : UNBOUND);
  }
  scopes->first = mark.first;
  scopes->depth = mark.depth;
}

void scope_bind(Scopes *scopes, Symbol name, uint32_t value) {
  VEC_PUSH(&scopes->locals, (Local){name, value, int_map_get(&scopes->by_name, name), false});
  int_map_put(&scopes->by_name, name, scopes->locals.count - 1 + POSITION_BIAS);
}

Local *scope_find(const Scopes *scopes, Symbol name, uint32_t from) {
  const uint32_t found = int_map_get(&scopes->by_name, name);
  return found >= from + POSITION_BIAS ? &scopes->locals.items[found - POSITION_BIAS] : NULL;
}

void scopes_free(Scopes *scopes) {
  VEC_FREE(&scopes->locals);
  int_map_free(&scopes->by_name);
}
