// The refusals that docs/graph-library.md allows. Each is excused only by a program that has its
// cause, so a pass cannot hide behind one.
#include "program.h"

// How long a chain of flags the library undertakes to compute again.
enum { MOST_RECOMPUTED = 6 };

static bool follows_exit(const Program *program, const Statement *statement) {
  for (const Statement *each = program->statements; each < statement; each++)
    if (!each->is_deleted && each->block == statement->block && has_trait(each->op, IS_EXIT))
      return true;
  return false;
}

static bool is_effect_after_exit(const Program *program, const Statement *statement) {
  return has_trait(statement->op, IS_CHAINED | MAY_TRAP) && !has_trait(statement->op, IS_EXIT) &&
         follows_exit(program, statement);
}

static bool is_later_exit_on_flags(const Program *program, const Statement *statement) {
  return statement->op == BRANCH_FLAGS && follows_exit(program, statement);
}

static bool needs_unrepeatable_flags(const Program *program, const Statement *statement) {
  for (unsigned depth = 1; has_trait(statement->op, READS_FLAGS) && !statement->is_glued; depth++) {
    statement = &program->statements[statement->operands[statement->operand_count - 1].statement];
    if (has_trait(statement->op, IS_CHAINED) || depth > MOST_RECOMPUTED)
      return true;
  }
  return false;
}

static const struct {
  DfgStatus status;
  const char *words;
  bool (*is_cause)(const Program *program, const Statement *statement);
} refusals[] = {
    {DFG_REFUSED, "after a side exit", is_effect_after_exit},
    {DFG_INVALID, "after a side exit", is_effect_after_exit},
    {DFG_INVALID, "cannot keep", is_later_exit_on_flags},
    {DFG_INVALID, "its definition cannot be repeated", needs_unrepeatable_flags},
};

bool is_excused(const DfgSession *session, const Program *program) {
  const Statement *const end = program->statements + program->count;
  for (unsigned i = 0; i < COUNT_OF(refusals); i++)
    if (dfg_status(session) == refusals[i].status && strstr(dfg_error(session), refusals[i].words))
      for (const Statement *each = program->statements; each < end; each++)
        if (!each->is_deleted && refusals[i].is_cause(program, each))
          return true;
  return false;
}
