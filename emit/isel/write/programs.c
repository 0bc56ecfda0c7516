// Writes a program as a function. It is one expression: calls of its operations, joined by &&.
#include "emit/isel/write/writer.h"

static void write_ops(const SelectorWriter *writer, CWriter *c, const uint32_t *word);

static void write_and(CWriter *c) {
  c_text(c, " &&");
  c_continue(c);
}

static void write_op(const SelectorWriter *writer, CWriter *c, uint32_t word) {
  const uint32_t *const op = programs_op(&writer->matcher->programs, word);
  if (!group_program(op)) {
    c_open_call(c, "%s", op_info(*op).function);
    c_expression(c, NULL, "&at");
    write_arguments(writer, c, op);
    c_close(c);
  } else if (*op == DF_WITH_HOOK) {
    c_text(c, "(!df_hook(match, ");
    c_constant(c, NULL, names_of(writer, DAGFOLD_HOOKS), op[1]);
    c_text(c, ") || (");
    c_continue(c);
    write_ops(writer, c, group_program(op));
    c_text(c, "))");
  } else if (word & DF_LAST_OP) {
    write_ops(writer, c, group_program(op));
  } else {
    c_text(c, "df_open(&at)");
    write_and(c);
    write_ops(writer, c, group_program(op));
    write_and(c);
    c_text(c, "df_close(&at)");
  }
}

static void write_ops(const SelectorWriter *writer, CWriter *c, const uint32_t *word) {
  for (; !(*word & DF_LAST_OP); word++) {
    write_op(writer, c, *word);
    write_and(c);
  }
  write_op(writer, c, *word);
}

static void write_match_program(const SelectorWriter *writer, CWriter *c, uint32_t offset) {
  c_open(c, "DF_NOINLINE bool df_match_%u(DfMatch *match, unsigned types)", offset);
  c_line(c, "DfFrame stack[DF_CAPACITY];");
  c_line(c, "DfCursor at = df_first_permutation(match, types, stack);");
  c_open(c, "for (;;)");
  c_text(c, "if (DF_LIKELY(");
  write_ops(writer, c, writer->matcher->programs.match_programs.words.items + offset);
  c_open(c, "))");
  c_line(c, "return true;");
  c_close(c);
  c_open(c, "if (!df_next_permutation(&at, stack))");
  c_line(c, "return false;");
  c_close(c);
  c_close(c);
  c_close(c);
}

static void write_emit_program(const SelectorWriter *writer, CWriter *c, uint32_t offset) {
  c_open(c, "DF_NOINLINE void df_emit_%u(DfMatch *match, unsigned instruction)", offset);
  c_line(c, "DfOperandStack stack;");
  c_line(c, "DfEmitter at;");
  c_text(c, "(void)(df_start_emitting(&at, match, instruction, &stack)");
  write_and(c);
  write_ops(writer, c, writer->matcher->programs.emit_programs.words.items + offset);
  c_line(c, ");");
  c_close(c);
}

void write_programs(const SelectorWriter *writer, CWriter *c) {
  VEC_EACH (part, &writer->plan.chosen[PART_MATCH]) {
    comment_on_pattern(writer, c, SHARED_PROGRAM_LEAD, part->user, part->user->source);
    write_match_program(writer, c, part->id);
  }
  VEC_EACH (part, &writer->plan.chosen[PART_EMIT]) {
    comment_on_pattern(writer, c, SHARED_PROGRAM_LEAD, part->user, part->user->result);
    write_emit_program(writer, c, part->id);
  }
}

void write_program_dispatch(const SelectorWriter *writer, CWriter *c) {
  c_open(c, "DF_INLINE bool df_match(DfMatch *match, unsigned program, unsigned types)");
  c_open_switch(c, "program");
  c_line(c, "#ifndef DAGFOLD_TABLES_ONLY");
  VEC_EACH (part, &writer->plan.chosen[PART_MATCH])
    c_line(c, "case %u: return df_match_%u(match, types);", part->id, part->id);
  c_line(c, "#endif");
  c_line(c, "default: return df_run_match(match, program, types);");
  c_close(c);
  c_close(c);
  c_open(c, "DF_INLINE void df_emit(DfMatch *match, unsigned program, unsigned instruction)");
  c_open_switch(c, "program");
  c_line(c, "#ifndef DAGFOLD_TABLES_ONLY");
  VEC_EACH (part, &writer->plan.chosen[PART_EMIT])
    c_line(c, "case %u: df_emit_%u(match, instruction); break;", part->id, part->id);
  c_line(c, "#endif");
  c_line(c, "default: df_run_emit(match, program, instruction);");
  c_close(c);
  c_close(c);
}
