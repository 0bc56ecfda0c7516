// A program is one expression: its operations joined by &&.
#include "emit/isel/write/programs.h"

static void write_ops(const Programs *programs, const uint32_t *word, Buffer *out);

static void write_call(const uint32_t *op, Buffer *out) {
  const OpInfo operation = op_info(*op);
  buffer_text(out, operation.function);
  buffer_text(out, "(&at");
  for (unsigned i = 1; i <= operation.argument_count; i++) {
    buffer_text(out, ", ");
    buffer_int(out, op[i]);
  }
  buffer_char(out, ')');
}

static void write_op(const Programs *programs, uint32_t word, Buffer *out) {
  const uint32_t *const op = programs_op(programs, word);
  if (!group_program(op)) {
    write_call(op, out);
  } else if (*op == DF_WITH_HOOK) {
    buffer_format(out, "(!df_hook(match, %u) || (", op[1]);
    write_ops(programs, group_program(op), out);
    buffer_text(out, "))");
  } else {
    buffer_text(out, word & DF_LAST_OP ? "" : "df_open(&at) && ");
    write_ops(programs, group_program(op), out);
    buffer_text(out, word & DF_LAST_OP ? "" : " && df_close(&at)");
  }
}

static void write_ops(const Programs *programs, const uint32_t *word, Buffer *out) {
  for (; !(*word & DF_LAST_OP); word++) {
    write_op(programs, *word, out);
    buffer_text(out, " &&\n           ");
  }
  write_op(programs, *word, out);
}

void write_match_program(const Programs *programs, uint32_t offset, Buffer *out) {
  buffer_format(out,
                "DF_NOINLINE bool df_match_%u(DfMatch *match, unsigned types) {\n"
                "  DfFrame stack[DF_CAPACITY];\n"
                "  DfCursor at = df_first_permutation(match, types, stack);\n  while (!(",
                offset);
  write_ops(programs, programs->match_programs.words.items + offset, out);
  buffer_text(out, "))\n    if (!df_next_permutation(&at, stack))\n      return false;\n"
                   "  return true;\n}\n\n");
}

void write_emit_program(const Programs *programs, uint32_t offset, Buffer *out) {
  buffer_format(out,
                "DF_NOINLINE void df_emit_%u(DfMatch *match, unsigned instruction) {\n"
                "  DfOperandStack stack;\n  DfEmitter at;\n"
                "  if (df_start_emitting(&at, match, instruction, &stack))\n    (void)(",
                offset);
  write_ops(programs, programs->emit_programs.words.items + offset, out);
  buffer_text(out, ");\n}\n\n");
}
