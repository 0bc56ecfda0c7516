// Makes calls, stores and the other effects.
#include "generator.h"

Value make_pop(Generator *generator, Type type) {
  const Value first =
      emit(generator, (Statement){chance(generator->random, 70) ? POP : POP_TWO, type, type});
  if (chance(generator->random, 70))
    return first;
  const Value both[] = {first, emit(generator, (Statement){POP, type, type})};
  const unsigned left = below(generator->random, 2);
  return emit_binary(generator, SUB, type, both[left], both[!left]);
}

Value make_call(Generator *generator, Type type) {
  Statement call = {CALL, I64, I64, 0, 1 + below(generator->random, 3)};
  for (unsigned i = call.operand_count; i-- > 0;)
    call.operands[i] =
        i ? make_value(generator, any_type(generator)) : make_operand(generator, I64);
  const Value result = emit(generator, call);
  return description.calls_have_results && type == I64 ? result : make_leaf(generator, type);
}

static void make_update(Generator *generator) {
  const Type type = any_word(generator);
  const Value address = make_address(generator), early = make_value(generator, type);
  const Value old = emit_load(generator, type, address);
  maybe_interleave(generator);
  const Value other = chance(generator->random, 50) ? early : make_operand(generator, type);
  const Op op = chance(generator->random, 10) ? UDIV : any_arithmetic(generator, type);
  const Value updated = emit_binary(generator, op, type, old, other);
  maybe_interleave(generator);
  emit_store(generator, updated, address);
}

void make_effect(Generator *generator) {
  const int depth = generator->depth;
  const unsigned kind = below(generator->random, 10);
  generator->depth -= depth > 2;
  if (generator->program->count > generator->enough) {
    // There is no room for more.
  } else if (kind == 0) {
    make_call(generator, I64);
  } else if (kind == 1 && has_node(generator, REPORT, false)) {
    const Statement report = {REPORT, I64, I64, 0, 1, {make_operand(generator, I64)}};
    emit_with_flags(generator, report, true);
  } else if (kind < 4) {
    make_update(generator);
  } else {
    const Value value = make_operand(generator, any_type(generator));
    emit_store(generator, value, make_address(generator));
  }
  generator->depth = depth;
}
