// Writes a program that is worth trying in every run.
#include "../program.h"

static Value append(Program *program, Statement statement) {
  statement.result_type = statement.type;
  program->statements[program->count] = statement;
  return (Value){program->count++, 0};
}

static Value constant(Program *program, Type type, int64_t number) {
  return append(program, (Statement){CONSTANT, type, .number = number});
}

static Value with_one(Program *program, Op op, Value value) {
  const Value one = constant(program, I64, 1);
  return append(program, (Statement){op, I64, .operand_count = 2, .operands = {value, one}});
}

// On AArch64 the subtraction becomes SUBS, which writes the flags too.
void write_known_program(Program *program) {
  enum { LESS = 11 };
  program->block_count = 1;
  program->count = program->predecessors[0] = 0;
  const Value x = append(program, (Statement){ARGUMENT, I64, .number = 0});
  const Value y = append(program, (Statement){ARGUMENT, I64, .number = 2});
  const Value left = with_one(program, ADD, x), right = with_one(program, ADD, y);
  const Value compare =
      append(program, (Statement){SUB_FLAGS, I64, .operand_count = 2, .operands = {left, right}});
  const Value less = with_one(program, SUB, y), condition = constant(program, I32, LESS);
  const Value chosen =
      append(program, (Statement){CHOOSE, I64, .operand_count = 4,
                                  .operands = {less, x, condition, {compare.statement, 1}}});
  append(program, (Statement){RETURN, I64, .operand_count = 1, .operands = {chosen}});
}
