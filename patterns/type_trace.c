// --trace-types: each change that inference made to a definition, and why.
#include "patterns/builder.h"

enum { NODE_COLUMN = 36, TYPES_COLUMN = 12 };

void begin_trace(Builder *builder) {
  const TypeTracer *const tracer = builder->tracer;
  builder->work.is_traced = tracer && tracer->wants(tracer->context, builder->work.record);
}

static void write_heading(Builder *builder, Buffer *out) {
  const Record *const record = builder->work.record;
  const Position position = sources_position(&builder->session->sources, record_location(record));
  buffer_format(out, "%s  %s:%u\n", name_of(builder, record), position.source->path, position.line);
}

static void write_change(Builder *builder, const Change *change, int side, Buffer *out) {
  const Step *const step = &builder->inference.steps.items[change->step];
  const Node *const node = step->nodes[side];
  const char *text = node_text(builder, node);
  if (node->type_count > 1)
    text = arena_format(&builder->scratch, "%s, result %td", text,
                        step->slots[side] - node_slots(node) + 1);
  buffer_format(out, "  %s  %-*s %-*s %s\n", node->is_in_result ? "result" : "source", NODE_COLUMN,
                text, TYPES_COLUMN, types_text(builder, change->after[side]),
                reason_text(builder, step));
}

void trace_types(Builder *builder) {
  if (!builder->work.is_traced)
    return;
  builder->work.is_traced = false;
  Buffer *const out = builder->tracer->out;
  write_heading(builder, out);
  VEC_EACH (change, &builder->inference.changes) {
    const Step *const step = &builder->inference.steps.items[change->step];

    if (step->reason == BECAUSE_INLINING && change->after[0] == change->before[1].types)
      continue; // a cast, which has its own line
    for (int side = 0; side < 2; side++)
      if (step->slots[side] && change->after[side] != change->before[side].types)
        write_change(builder, change, side, out);
  }
  buffer_char(out, '\n');
}
