// Finds a shift. Where tuples with different strides would need different ones, the first wins.
#include "patterns/target/registers/shift.h"

#include "patterns/target/description/limits.h"
#include "patterns/target/description/schema.h"

bool is_covered_by_parts(const Target *target, const Register *physical) {
  return physical->parts.count > 1 &&
         (is_a(target->schema, physical->record, CLASS_RegisterTuples) ||
          field_bit(target->schema, physical->record, FIELD_CoveredBySubRegs));
}

static bool look_alike(const Target *target, const Register *a, const Register *b) {
  if (a->parts.count != b->parts.count || a->part_indices.count != b->part_indices.count)
    return false;
  if (a->record == b->record)
    return true;
  for (uint32_t i = 0; i < a->part_indices.count; i++)
    if (a->part_indices.items[i] != b->part_indices.items[i])
      return false;
  return is_covered_by_parts(target, a) == is_covered_by_parts(target, b);
}

// Extends the shift to take one register to another, if it can.
static bool extend(const Target *target, RegisterShift shift, const Register *from,
                   const Register *to, unsigned depth) {
  if (shift.next[register_id(from)] || shift.previous[register_id(to)] || !depth ||
      !look_alike(target, from, to))
    return false;
  for (uint32_t i = 0; i < from->parts.count; i++) {
    const Register *const a = from->parts.items[i], *const b = to->parts.items[i];
    if (shift.next[register_id(a)] != register_id(b) && !extend(target, shift, a, b, depth - 1))
      return false;
  }
  shift.next[register_id(from)] = register_id(to);
  shift.previous[register_id(to)] = register_id(from);
  return true;
}

RegisterShift find_register_shift(const Target *target, Arena *arena) {
  const Register *const *const registers = target->registers.items;
  const uint32_t count = target->registers.count;
  const RegisterShift shift = {ARENA_ARRAY(arena, uint32_t, count + 1),
                               ARENA_ARRAY(arena, uint32_t, count + 1)};
  for (uint32_t i = 1; i < count; i++)
    if (registers[i - 1]->record == registers[i]->record)
      extend(target, shift, registers[i - 1], registers[i], MAX_INDEX_DEPTH);
  return shift;
}
