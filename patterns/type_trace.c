// --trace-types: each change that inference made to a definition, and why.
#include "patterns/builder.h"

enum { NODE_COLUMN = 34, TYPES_COLUMN = 16 };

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

// What a fragment brought with it shows when a step first looks at it.
static void write_inherited(Builder *builder, const Step *step, Slot before, int side,
                            Buffer *out) {
  const Node *const node = step->nodes[side];
  if (node && node->fragment && before.types != UNKNOWN_TYPES && !before.change)
    buffer_format(out, "  %s  %-*s %-*s fragment '%s' makes it so\n",
                  node->is_in_result ? "result" : "source", NODE_COLUMN, node_text(builder, node),
                  TYPES_COLUMN, types_text(builder, before.types), node->fragment->name);
}

void trace_types(Builder *builder) {
  if (!builder->work.is_traced)
    return;
  builder->work.is_traced = false;
  Buffer *const out = builder->tracer->out;
  write_heading(builder, out);
  VEC_EACH (change, &builder->inference.changes) {
    const Step *const step = &builder->inference.steps.items[change->step];
    for (int side = 0; side < 2; side++)
      write_inherited(builder, step, change->before[side], side, out);
    for (int side = 0; side < 2; side++)
      if (step->slots[side] && change->after[side] != change->before[side].types)
        write_change(builder, change, side, out);
  }
  buffer_char(out, '\n');
}
