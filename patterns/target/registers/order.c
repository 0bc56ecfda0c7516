// Sorts registers topologically.
#include "patterns/target/registers/layout.h"

typedef struct RegisterVisit {
  const Register *physical;
  uint32_t next_part;
} RegisterVisit;

RegisterList registers_bottom_up(const Target *target, Arena *arena) {
  const uint32_t count = target->registers.count;
  const Register **const order = ARENA_ARRAY(arena, const Register *, count);
  bool *const is_seen = ARENA_ARRAY(arena, bool, count);
  RegisterVisit *const stack = ARENA_ARRAY(arena, RegisterVisit, count + 1);
  // The bottom of the stack stands for a register that has all others as its parts.
  const Register all = {.parts = {target->registers.items, count}};
  stack[0].physical = &all;
  for (uint32_t depth = 0, done = 0; done < count;) {
    RegisterVisit *const top = &stack[depth];
    if (top->next_part == top->physical->parts.count) {
      order[done++] = stack[depth--].physical;
      continue;
    }
    const Register *const part = top->physical->parts.items[top->next_part++];
    if (!is_seen[part->index])
      stack[++depth] = (RegisterVisit){part, 0};
    is_seen[part->index] = true;
  }
  return (RegisterList){order, count};
}
