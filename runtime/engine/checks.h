// The operations that check one fact about the value that a match program has just visited.
#ifndef DAGFOLD_ENGINE_CHECKS_H
#define DAGFOLD_ENGINE_CHECKS_H

#include "state.h"

DF_INLINE bool df_check_type(const DfCursor *cursor, DfReason reason, unsigned type,
                             unsigned place) {
  const unsigned wanted = df_type(cursor->match, cursor->types, place);
  return type == wanted || df_mismatch(cursor->match, reason, cursor->value.node, wanted);
}

// `number` is an index into the table of numbers, here and below.
DF_INLINE bool df_literal(DfCursor *cursor, unsigned number) {
  DfMatch *const match = cursor->match;
  DagfoldNode node = cursor->value.node;
  if (!df_is_integer(match, node))
    return df_mismatch(match, DF_MISMATCH_OPCODE, node, DF_IMM);
  const unsigned type = host_type(match->host, cursor->value);
  const int64_t wanted = df_tables(match)->numbers[number];
  return df_number_of(match, node, type) == df_at_width(match, wanted, type) ||
         df_mismatch(match, DF_MISMATCH_CONSTANT, node, wanted);
}

DF_INLINE bool df_intrinsic(DfCursor *cursor, unsigned intrinsic) {
  DfMatch *const match = cursor->match;
  DagfoldNode node = cursor->value.node;
  return (df_is_integer(match, node) && host_constant(match->host, node) == intrinsic) ||
         df_mismatch(match, DF_MISMATCH_INTRINSIC, node, intrinsic);
}

// A lane takes the low bits of a wider integer. Nothing says how it extends a narrower one, or what
// it makes of a real of another format, but zero stays zero.
DAGFOLD_INLINE bool df_fills_lane(const DfMatch *match, DagfoldValue element, unsigned lane,
                                  int64_t wanted) {
  const unsigned opcode = host_opcode(match->host, element.node);
  if (opcode != DF_IMM && opcode != DF_FPIMM)
    return false;
  const unsigned own = host_type(match->host, element), type = df_width(match, own) ? own : lane;
  const unsigned bits = df_width(match, type), lane_bits = df_width(match, lane);
  if (opcode == DF_IMM ? bits >= lane_bits : bits == lane_bits && bits <= 64)
    return df_number_of(match, element.node, lane) == wanted;
  return wanted == 0 && df_number_of(match, element.node, type) == 0;
}

// Whether the value is a vector with `wanted`, 0 or -1, in each element that is defined.
DF_NOINLINE bool df_is_splat(const DfMatch *match, DagfoldValue value, int64_t wanted) {
  void *const host = match->host;
  while (host_opcode(host, value.node) == DF_BITCONVERT && host_operand_count(host, value.node))
    value = host_operand(host, value.node, 0);
  const unsigned opcode = host_opcode(host, value.node);
  if (opcode != DF_BUILD_VECTOR && opcode != DF_SPLAT_VECTOR)
    return false;
  const unsigned type = df_element_type(match, host_type(host, value));
  bool is_defined = false;
  for (unsigned i = 0, count = host_operand_count(host, value.node); i < count; i++) {
    const DagfoldValue element = host_operand(host, value.node, i);
    if (host_opcode(host, element.node) == DF_UNDEF)
      continue;
    if (!df_fills_lane(match, element, type, wanted))
      return false;
    is_defined = true;
  }
  return is_defined;
}

// `constant` is DF_ALL_ZEROS or DF_ALL_ONES.
DF_INLINE bool df_splat(DfCursor *cursor, unsigned constant) {
  const int64_t element = constant == DF_ALL_ONES ? -1 : 0;
  return df_is_splat(cursor->match, cursor->value, element) ||
         df_mismatch(cursor->match, DF_MISMATCH_SPLAT, cursor->value.node, element);
}

DF_INLINE bool df_result_type(DfCursor *cursor, unsigned result, unsigned type) {
  const DagfoldValue value = dagfold_value(cursor->value.node, result);
  return df_check_type(cursor, DF_MISMATCH_TYPE, host_type(cursor->match->host, value), type);
}

DF_INLINE bool df_use_count(DfCursor *cursor, unsigned count) {
  return DF_USES(cursor->match, cursor->value.node, 0) == count ||
         df_mismatch(cursor->match, DF_MISMATCH_USES, cursor->value.node, count);
}

// `forbidden` has the bits that operations.h gives to accesses.
DF_INLINE bool df_access_is_not(DfCursor *cursor, unsigned forbidden) {
  const DagfoldMemory memory = DF_MEMORY_OF(cursor->match, cursor->value.node);
  const unsigned bits = DF_EXTENSION(memory.extension) | DF_ORDERING(memory.ordering) |
                        DF_TRUNCATING(memory.is_truncating) | DF_INDEXED(memory.is_indexed);
  return !(bits & forbidden) ||
         df_mismatch(cursor->match, DF_MISMATCH_ACCESS, cursor->value.node, forbidden);
}

DF_INLINE bool df_memory_type(DfCursor *cursor, unsigned type) {
  const DagfoldMemory memory = DF_MEMORY_OF(cursor->match, cursor->value.node);
  return df_check_type(cursor, DF_MISMATCH_MEMORY_TYPE, memory.type, type);
}

DF_INLINE bool df_scalar_type(DfCursor *cursor, unsigned type) {
  const DagfoldMemory memory = DF_MEMORY_OF(cursor->match, cursor->value.node);
  return df_check_type(cursor, DF_MISMATCH_MEMORY_TYPE, df_element_type(cursor->match, memory.type),
                       type);
}

DF_INLINE bool df_alignment(DfCursor *cursor, unsigned number) {
  const DagfoldMemory memory = DF_MEMORY_OF(cursor->match, cursor->value.node);
  const int64_t least = df_tables(cursor->match)->numbers[number];
  return memory.alignment >= least ||
         df_mismatch(cursor->match, DF_MISMATCH_ALIGNMENT, cursor->value.node, least);
}

// The address space is among `count` numbers, which the table of spaces lists from `first` on.
DF_INLINE bool df_address_space(DfCursor *cursor, unsigned first, unsigned count) {
  const DfTables *const tables = df_tables(cursor->match);
  const DagfoldMemory memory = DF_MEMORY_OF(cursor->match, cursor->value.node);
  const DfWord *const spaces = tables->spaces + first;
  for (unsigned i = 0; i < count; i++)
    if (memory.address_space == tables->numbers[spaces[i]])
      return true;
  return df_mismatch(cursor->match, DF_MISMATCH_SPACE, cursor->value.node,
                     tables->numbers[*spaces]);
}

// Any value can be brought into the physical register.
DF_INLINE bool df_fixed(DfCursor *cursor, unsigned physical) {
  DfMatch *const match = cursor->match;
  match->fixed[match->attempt.fixed++] =
      (DagfoldOperand){DAGFOLD_VALUE, 0, physical, cursor->value};
  return true;
}

#endif
