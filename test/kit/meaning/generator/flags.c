// Makes the writers and readers of flags, and runs of glue.
#include "generator.h"

static Value append_flags(Generator *generator, Statement reader, Value writer) {
  reader.operands[reader.operand_count++] =
      (Value){writer.statement, output_count(statement_of(generator, writer))};
  return emit(generator, reader);
}

static Value make_flag_writer(Generator *generator) {
  static const Op ops[] = {COMPARE,   COMPARE,   SUB_FLAGS,  SUB_FLAGS,
                           ADD_FLAGS, ADD_CARRY, COMPARE_IF, PROBE};
  const bool is_simple = generator->is_pure || chance(generator->random, 50) ||
                         generator->program->count > generator->enough;
  const Op op = any_op(generator, ops, is_simple ? 5 : COUNT_OF(ops));
  if (op == PROBE)
    return emit(generator, (Statement){PROBE, I64});
  Statement writer = with_operands(generator, op, any_word(generator));
  while (writer.operand_count < op_info[op].inputs)
    writer.operands[writer.operand_count++] = make_condition(generator);
  return has_trait(op, READS_FLAGS) ? emit_with_flags(generator, writer, false)
                                    : emit(generator, writer);
}

static void maybe_use_member(Generator *generator, Statement *user, Value member) {
  if (type_of(generator->program, member) == user->type && chance(generator->random, 30))
    user->operands[0] = member;
}

// Other statements may stand between two that are glued, if they need not run between them: so
// they do not use the run's results, and do not follow a member that has a chain.
static Value emit_glued_run(Generator *generator, Statement last) {
  static const Op firsts[] = {COMPARE, ADD_FLAGS, ADD_FLAGS, PROBE};
  const Op first = firsts[below(generator->random, COUNT_OF(firsts) - generator->is_pure)];
  Statement members[4];
  const unsigned count = chance(generator->random, 70) ? 1 : 1 + below(generator->random, 4);
  const bool has_gaps = first != PROBE && chance(generator->random, 50);
  for (unsigned i = 0; i < count && !has_gaps; i++)
    members[i] = i || first != PROBE
                     ? with_operands(generator, i ? ADD_CARRY : first, any_word(generator))
                     : (Statement){PROBE, I64};
  Value made[COUNT_OF(members)] = {{0}};
  for (unsigned i = 0; i < count; i++) {
    if (has_gaps)
      members[i] = with_operands(generator, i ? ADD_CARRY : first, any_word(generator));
    members[i].is_glued = true;
    if (i)
      maybe_use_member(generator, &members[i], made[below(generator->random, i)]);
    made[i] = i ? append_flags(generator, members[i], made[i - 1]) : emit(generator, members[i]);
    generator->is_hidden[made[i].statement] = true;
  }
  if (has_gaps && last.op == ADD_CARRY)
    last.operands[1] = make_operand(generator, last.type);
  // A run that ends with an exit leaves no room in the block for a user.
  for (unsigned i = 0; i < count; i++)
    generator->is_hidden[made[i].statement] = has_trait(last.op, IS_EXIT);
  last.is_glued = true;
  if (last.op != BRANCH_FLAGS)
    maybe_use_member(generator, &last, made[below(generator->random, count)]);
  return append_flags(generator, last, made[count - 1]);
}

Value emit_with_flags(Generator *generator, Statement reader, bool may_glue) {
  if (may_glue && has_node(generator, reader.op, true) && chance(generator->random, 35))
    return emit_glued_run(generator, reader);
  const bool looks_far = generator->reuses_flags || chance(generator->random, 10);
  const unsigned blocks = looks_far ? generator->dominators : 1U << generator->block;
  Value writer;
  if (!chance(generator->random, generator->reuses_flags ? 90 : generator->sharing + 10) ||
      !find_value(generator, FLAGS, blocks, &writer)) {
    writer = make_flag_writer(generator);
    // The reader's operand is then computed while the flags are live.
    if ((reader.op == CHOOSE || reader.op == ADD_CARRY) && chance(generator->random, 50)) {
      const unsigned which = below(generator->random, 2);
      reader.operands[which] = make_operand(generator, reader.type);
    }
  }
  return append_flags(generator, reader, writer);
}

Value make_choice(Generator *generator, Type type) {
  Statement choice = with_operands(generator, CHOOSE, type);
  choice.operands[choice.operand_count++] = make_condition(generator);
  return emit_with_flags(generator, choice, true);
}

Value make_carry(Generator *generator, Type type) {
  return emit_with_flags(generator, with_operands(generator, ADD_CARRY, type), true);
}

Value make_flagged_arithmetic(Generator *generator, Type type) {
  const Op op = chance(generator->random, 50) ? ADD_FLAGS : SUB_FLAGS;
  return emit(generator, with_operands(generator, op, type));
}
