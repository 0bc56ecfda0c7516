// A program is one expression: its steps joined by &&.
#include "emit/isel/write/programs.h"

static void write_steps(const Programs *programs, const uint32_t *word, Buffer *out);

static void write_call(const uint32_t *step, Buffer *out) {
  const Operation operation = operation_of(*step);
  buffer_text(out, operation.function);
  buffer_text(out, "(&at");
  for (unsigned i = 1; i <= operation.argument_count; i++) {
    buffer_text(out, ", ");
    buffer_int(out, step[i]);
  }
  buffer_char(out, ')');
}

static void write_step(const Programs *programs, uint32_t word, Buffer *out) {
  const uint32_t *const step = programs_step(programs, word);
  if (!group_program(step)) {
    write_call(step, out);
  } else if (*step == DF_WITH_HOOK) {
    buffer_format(out, "(!df_hook(match, %u) || (", step[1]);
    write_steps(programs, group_program(step), out);
    buffer_text(out, "))");
  } else {
    buffer_text(out, word & DF_LAST_STEP ? "" : "df_open(&at) && ");
    write_steps(programs, group_program(step), out);
    buffer_text(out, word & DF_LAST_STEP ? "" : " && df_close(&at)");
  }
}

static void write_steps(const Programs *programs, const uint32_t *word, Buffer *out) {
  for (; !(*word & DF_LAST_STEP); word++) {
    write_step(programs, *word, out);
    buffer_text(out, " &&\n           ");
  }
  write_step(programs, *word, out);
}

void write_shape(const Programs *programs, uint32_t offset, Buffer *out) {
  buffer_format(out,
                "DF_APART bool df_shape_%u(DfMatch *match, unsigned types) {\n"
                "  DfFrame stack[DF_CAPACITY];\n"
                "  DfWalk at = df_first_reading(match, types, stack);\n  while (!(",
                offset);
  write_steps(programs, programs->shapes.words.items + offset, out);
  buffer_text(out, "))\n    if (!df_next_reading(&at, stack))\n      return false;\n"
                   "  return true;\n}\n\n");
}

void write_recipe(const Programs *programs, uint32_t offset, Buffer *out) {
  buffer_format(out,
                "DF_APART void df_recipe_%u(DfMatch *match, unsigned instruction) {\n"
                "  DfBench bench;\n  DfWork at;\n"
                "  if (df_start_work(&at, match, instruction, &bench))\n    (void)(",
                offset);
  write_steps(programs, programs->recipes.words.items + offset, out);
  buffer_text(out, ");\n}\n\n");
}
