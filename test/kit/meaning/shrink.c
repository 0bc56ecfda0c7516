// Simplifies a failing case, one small edit at a time.
#include "trial.h"
#include <stdlib.h>

// Each returns whether it applied.
typedef bool Edit(Case *edited, unsigned index);

static bool drop_pass(Case *edited, unsigned index) {
  if (index >= edited->pass_count)
    return false;
  memmove(edited->passes + index, edited->passes + index + 1,
          (--edited->pass_count - index) * sizeof *edited->passes);
  return true;
}

// Its users take an argument instead, if there is one of the type.
static bool delete_statement(Case *edited, unsigned index) {
  Program *const program = &edited->program;
  Statement *const statements = program->statements;
  if (index < ARGUMENT_COUNT || index >= program->count || statements[index].is_deleted ||
      has_trait(statements[index].op, IS_EXIT))
    return false;
  statements[index].is_deleted = true;
  for (Statement *user = statements; user < statements + program->count; user++)
    for (unsigned i = 0; !user->is_deleted && i < user->operand_count; i++) {
      if (user->operands[i].statement != index)
        continue;
      // Conditions must stay constants.
      if (statements[index].op == CONSTANT && has_trait(user->op, READS_FLAGS))
        return false;
      Value argument = {0, 0};
      while (type_of(program, argument) != type_of(program, user->operands[i]))
        if (++argument.statement == ARGUMENT_COUNT)
          return false;
      user->operands[i] = argument;
    }
  return true;
}

static bool leads_to(const Statement *statement, unsigned block) {
  return !statement->is_deleted && has_trait(statement->op, IS_EXIT) && statement->op != RETURN &&
         statement->number == block;
}

// A branch goes, and a jump becomes a return. The target goes too, if nothing else leads there.
static bool cut_edge(Case *edited, unsigned index) {
  Statement *const first = edited->program.statements, *const end = first + edited->program.count;
  Statement *const exit = first + index;
  const unsigned target = (unsigned)exit->number;
  if (exit >= end || !leads_to(exit, target))
    return false;
  if (exit->op == JUMP)
    exit->op = RETURN;
  else
    exit->is_deleted = true;
  bool is_reached = false, leads_on = false;
  for (const Statement *each = first; each < end; each++) {
    if (each->block == target && each->op == PHI && !each->is_deleted)
      return false;
    is_reached |= each->block < target && leads_to(each, target);
    leads_on |=
        (each->block == target || each->number == target) && leads_to(each, (unsigned)each->number);
  }
  for (Statement *each = first; each < end && !is_reached; each++)
    each->is_deleted |= each->block == target;
  return is_reached || !leads_on;
}

static bool build_as_usual(Case *edited, unsigned index) {
  Statement *const statement = &edited->program.statements[index];
  if (index >= edited->program.count || statement->style == USUAL)
    return false;
  statement->style = USUAL;
  return true;
}

void shrink_case(Case *failing, Judge *judge) {
  static Edit *const edits[] = {drop_pass, cut_edge, delete_statement, build_as_usual};
  Case *const edited = allocate(1, sizeof *edited);
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (unsigned i = 0; i < COUNT_OF(edits); i++)
      for (unsigned index = failing->program.count + MOST_PASSES; index-- > 0;) {
        *edited = *failing;
        if (index < MOST_STATEMENTS && edits[i](edited, index) && !try_case(edited, judge)) {
          *failing = *edited;
          has_shrunk = true;
        }
      }
  }
  free(edited);
}
