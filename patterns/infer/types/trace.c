// Tells a TypeTracer of each change that inference made to a definition, and why.
#include "patterns/infer/types/solver.h"

static void end_before_message(void *solver) { end_trace(solver); }

void set_tracing(Solver *solver, bool is_on) {
  assert(!is_on || solver->tracer);
  solver->reporter->current.before_message = is_on ? end_before_message : NULL;
  solver->reporter->current.listener = solver;
}

void begin_trace(Solver *solver) {
  const TypeTracer *const tracer = solver->tracer;
  set_tracing(solver, tracer && tracer->wants(tracer->context, solver->reporter->current.record));
}

static TypeChange describe(Solver *solver, const Change *change, int side) {
  const Constraint *const constraint = &solver->constraints.items[change->constraint];
  const Node *const node = constraint->nodes[side];
  return (TypeChange){result_text(solver, node, constraint->slots[side]),
                      types_text(solver, change->after[side]), reason_text(solver, constraint),
                      node->is_in_result};
}

void end_trace(Solver *solver) {
  if (!is_tracing(solver))
    return;
  set_tracing(solver, false);
  TypeChange *const told =
      arena_alloc(&solver->reporter->scratch, sizeof *told * 2 * solver->changes.count);
  uint32_t count = 0;
  VEC_EACH (change, &solver->changes) {
    const Constraint *const constraint = &solver->constraints.items[change->constraint];
    if (constraint->is_untraced)
      continue;
    if (constraint->reason == BECAUSE_INLINING && change->after[0] == change->before[1].types)
      continue; // a cast, which has its own line
    for (int side = 0; side < 2; side++)
      if (constraint->slots[side] && change->after[side] != change->before[side].types)
        told[count++] = describe(solver, change, side);
  }
  solver->tracer->tell(solver->tracer->context, solver->reporter->current.record,
                       (TypeChanges){told, count});
}
