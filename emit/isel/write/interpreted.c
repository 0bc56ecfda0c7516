// Lists the operations that the interpreter needs. Each takes the compiler about as long as a
// pattern.
#include "emit/isel/write/writer.h"

static void mark_ops(const Programs *programs, const uint32_t *word, bool *is_used) {
  do {
    const uint32_t *const op = programs_op(programs, *word);
    if (group_program(op))
      mark_ops(programs, group_program(op), is_used);
    else
      is_used[*op] = true;
  } while (!(*word++ & DF_LAST_OP));
}

static void mark_programs(const SelectorWriter *writer, bool are_specialised, bool *is_used) {
  const Programs *const programs = &writer->matcher->programs;
  for (PartKind kind = PART_MATCH; kind <= PART_EMIT; kind++) {
    const WordPool *const pool =
        kind == PART_MATCH ? &programs->match_programs : &programs->emit_programs;
    VEC_EACH (offset, &pool->starts)
      if (is_specialised(&writer->plan, kind, *offset) == are_specialised)
        mark_ops(programs, pool->words.items + *offset, is_used);
  }
}

static void define_list(CWriter *c, const bool *is_used) {
  enum { OPS_PER_LINE = 3 };
  c_text(c, "#define DF_IS_INTERPRETED(kind) (false");
  for (uint32_t kind = 0, count = 0; kind < DF_OPERATIONS; kind++) {
    if (!is_used[kind])
      continue;
    if (count++ % OPS_PER_LINE == 0) {
      c_text(c, " \\");
      c_continue(c);
    }
    c_text(c, " || (kind) == %s", op_info(kind).name);
  }
  c_line(c, ")");
}

void list_interpreted_ops(const SelectorWriter *writer, CWriter *c) {
  bool is_used[DF_OPERATIONS] = {false};
  c_line(c, "#ifndef DAGFOLD_TABLES_ONLY");
  mark_programs(writer, false, is_used);
  define_list(c, is_used);
  c_line(c, "#else");
  mark_programs(writer, true, is_used);
  define_list(c, is_used);
  c_verbatim(c, "#endif\n\n");
}
