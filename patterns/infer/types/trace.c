// Tells a TypeTracer of each change that inference made to a definition, and why.
#include "patterns/builder.h"

void begin_trace(Builder *builder) {
  const TypeTracer *const tracer = builder->tracer;
  builder->work.is_traced = tracer && tracer->wants(tracer->context, builder->work.record);
}

static TypeChange describe(Builder *builder, const Change *change, int side) {
  const Constraint *const constraint = &builder->inference.constraints.items[change->constraint];
  const Node *const node = constraint->nodes[side];
  return (TypeChange){result_text(builder, node, constraint->slots[side]),
                      types_text(builder, change->after[side]), reason_text(builder, constraint),
                      node->is_in_result};
}

void end_trace(Builder *builder) {
  if (!builder->work.is_traced)
    return;
  builder->work.is_traced = false;
  const Inference *const inference = &builder->inference;
  TypeChange *const told =
      arena_alloc(&builder->scratch, sizeof *told * 2 * inference->changes.count);
  uint32_t count = 0;
  VEC_EACH (change, &inference->changes) {
    const Constraint *const constraint = &inference->constraints.items[change->constraint];
    if (constraint->reason == BECAUSE_INLINING && change->after[0] == change->before[1].types)
      continue; // a cast, which has its own line
    for (int side = 0; side < 2; side++)
      if (constraint->slots[side] && change->after[side] != change->before[side].types)
        told[count++] = describe(builder, change, side);
  }
  builder->tracer->tell(builder->tracer->context, builder->work.record, (TypeChanges){told, count});
}
