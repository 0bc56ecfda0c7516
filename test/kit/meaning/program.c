// Runs a program, which gives the reference for its graphs, and lists it.
#include "program.h"
#include <inttypes.h>

Bits argument_value(const Trace *trace, int64_t place) {
  const uint64_t word = mix(trace->seed, (uint64_t)place);
  return word % 4 ? mix(word, 0) : word >> 63;
}

bool enter_block(Trace *trace, unsigned block, unsigned *visits) {
  note_control(trace, "block", block);
  return ++*visits <= MOST_VISITS;
}

typedef struct Run {
  const Program *program;
  Trace *trace;
  Census *census;
  unsigned latest_flags; // a statement
  Bits (*values)[MOST_OUTPUTS + 1];
} Run;

static Bits value_of(const Run *run, Value value) {
  return run->values[value.statement][value.result];
}

static void take_census(Run *run, const Statement *statement, bool leaves) {
  uint64_t *const sights = run->census->sights;
  run->census
      ->statements[statement->op == LOAD_SIGNED ? LOAD : statement->op][statement->is_glued]++;
  sights[VOLATILE_ACCESS] += statement->access.is_volatile;
  sights[ATOMIC_ACCESS] += statement->access.ordering != DAGFOLD_NOT_ATOMIC;
  sights[CHANGED_ACCESS] += statement->style == ACCESS_SET_LAST;
  sights[BINARY_ATOMIC] += statement->style == ATOMIC_AS_BINARY;
  sights[SIDE_EXIT] += leaves && has_trait(statement->op, BRANCHES) && statement[1].op != JUMP;
  if (has_trait(statement->op, READS_FLAGS)) {
    const unsigned source = statement->operands[statement->operand_count - 1].statement;
    sights[FLAGS_OVERLAP] += source != run->latest_flags;
    sights[FLAGS_CROSS_BLOCKS] += run->program->statements[source].block != statement->block;
  }
  if (has_trait(statement->op, WRITES_FLAGS))
    run->latest_flags = (unsigned)(statement - run->program->statements);
}

// Returns whether it leaves the block.
static bool run_statement(Run *run, unsigned index) {
  const Statement *const statement = &run->program->statements[index];
  Action action = {statement->op, statement->type, .access = statement->access};
  for (unsigned i = 0; i < statement->operand_count; i++)
    action.inputs[action.input_count++] = value_of(run, statement->operands[i]);
  if (has_trait(action.op, READS_FLAGS))
    action.flags = (unsigned)action.inputs[--action.input_count];
  if (action.op == ARGUMENT)
    action.outputs[0] = argument_value(run->trace, statement->number);
  else if (action.op == CONSTANT || action.op == REAL)
    action.outputs[0] = (Bits)statement->number;
  else
    perform(run->trace, &action);
  for (unsigned i = 0; i < output_count(statement); i++)
    run->values[index][i] = truncated(action.outputs[i], statement->result_type);
  run->values[index][output_count(statement)] = action.flags;
  take_census(run, statement, action.leaves);
  return action.leaves;
}

// All at once. Returns the statement after them.
static unsigned run_phis(Run *run, unsigned first, unsigned from) {
  const Statement *const statements = run->program->statements;
  const unsigned block = statements[first].block;
  unsigned end = first;
  for (; statements[end].op == PHI; end++)
    if (!statements[end].is_deleted)
      run->values[end][1] =
          value_of(run, statements[end].operands[incoming_index(run->program, block, from)]);
  for (unsigned i = first; i < end; i++)
    run->values[i][0] = run->values[i][1];
  run->census->sights[PHI_IN_LOOP] += from >= block ? end - first : 0;
  return end;
}

void run_program(const Program *program, Trace *trace, Census *census) {
  Bits values[MOST_STATEMENTS][MOST_OUTPUTS + 1];
  Run run = {program, trace, census, 0, values};
  memset(values, 0, program->count * sizeof *values);
  for (unsigned block = 0, from = 0, visits = 0; enter_block(trace, block, &visits);) {
    unsigned at = 0;
    while (program->statements[at].block != block)
      at++;
    at = run_phis(&run, at, from);
    while (program->statements[at].is_deleted || !run_statement(&run, at))
      at++;
    if (program->statements[at].op == RETURN)
      return;
    from = block;
    block = (unsigned)program->statements[at].number;
  }
}

static void show_statement(const Statement *statement, unsigned index) {
  static const char *const styles[] = {"",           ", set later",     ", set last",
                                       ", set last", ", by dfg_binary", ", as described"};
  const DfgAccess *const access = &statement->access;
  printf("  s%u = %s%s %s", index, statement->is_glued ? "glued " : "", op_info[statement->op].name,
         type_info[statement->type].name);
  for (unsigned i = 0; i < statement->operand_count; i++)
    printf(" s%u%.*s", statement->operands[i].statement, (int)statement->operands[i].result, "''");
  if (statement->op == REAL)
    printf(" %#" PRIx64, (uint64_t)statement->number);
  else if (statement->op == CONSTANT || statement->op == ARGUMENT)
    printf(" %" PRId64, statement->number);
  else if (has_trait(statement->op, IS_EXIT) && statement->op != RETURN)
    printf(" to b%" PRId64, statement->number);
  else if (has_trait(statement->op, ACCESSES))
    printf(" [%sordering %u, space %" PRIu32 ", align %" PRIu32 "]",
           access->is_volatile ? "volatile, " : "", access->ordering, access->address_space,
           access->alignment);
  printf("%s\n", styles[statement->style]);
}

void show_program(const Program *program) {
  for (unsigned i = 0, block = MOST_BLOCKS; i < program->count; i++) {
    const Statement *const statement = &program->statements[i];
    if (statement->is_deleted)
      continue;
    if (statement->block != block)
      printf("b%u:\n", statement->block);
    block = statement->block;
    show_statement(statement, i);
  }
}
