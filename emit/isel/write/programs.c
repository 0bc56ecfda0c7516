// Writes a program as a function. It is one expression: calls of its operations, joined by &&.
//
// The C compiler's time goes with the number of those calls, since it inlines and folds each. So
// what match programs have in common is written once, as a *step*: a function for one operand, for
// one long operation, or for the whole walk of programs that differ only in the code that they
// call.
#include "emit/isel/write/writer.h"

// Some of a program's words.
typedef struct Run {
  const uint32_t *first, *end;
} Run;

typedef enum StepKind { STEP_OPERAND, STEP_OPERATION, STEP_WALK } StepKind;

typedef struct ProgramWriter {
  const SelectorWriter *selector;
  CWriter *c;
  WordVec key;
  WordPool keys;         // of runs: their operations, and a 0
  IntMap steps, walkers; // by a key's offset: its step's number, and how many programs so walk
  uint32_t step_count;
} ProgramWriter;

// It is set aside until it is complete, so that the steps that it needs can come first.
typedef struct Function {
  ProgramWriter *writer;
  Buffer text;
  CWriter c;
  bool has_calls;  // whether the expression at hand has begun
  bool is_in_node; // whether the walk has entered a node, and so goes on to its operands
  bool may_swap;   // whether the order of those shows only at run time
  uint32_t index;  // of the next of them
} Function;

static Run program_run(const uint32_t *first) {
  const uint32_t *end = first;
  while (!(*end++ & DF_LAST_OP))
    ;
  return (Run){first, end};
}

static const uint32_t *op_at(const ProgramWriter *writer, const uint32_t *word) {
  return programs_op(&writer->selector->matcher->programs, *word);
}

static uint32_t key_of(ProgramWriter *writer, Run run) {
  for (; run.first != run.end; run.first++)
    VEC_PUSH(&writer->key, *run.first >> 1);
  VEC_PUSH(&writer->key, 0);
  return word_pool_take(&writer->keys, &writer->key, 0);
}

// These read nothing of the cursor but its DfMatch.
static bool is_long(const ProgramWriter *writer, uint32_t kind) {
  return kind == DF_SAME_AT || kind == DF_DERIVE || kind == DF_CONTEND || kind == DF_ONE_SPACE ||
         ((kind == DF_PREDICATE || kind == DF_COMPLEX) &&
          writer->selector->target->dialect->has_c_code);
}

static bool is_node_group(const ProgramWriter *writer, const uint32_t *op) {
  return *op == DF_GROUP && *op_at(writer, group_program(op)) == DF_NODE;
}

// No operation from such a one on looks at a value that has been visited before it.
static bool ends_walk(const ProgramWriter *writer, const uint32_t *op) {
  if (group_program(op))
    return !is_node_group(writer, op);
  return *op == DF_PREDICATE || *op == DF_COMPLEX || *op == DF_NEED_HOOK || *op == DF_DERIVE ||
         *op == DF_PART || *op == DF_SCORE || *op == DF_SAME_SPACE || *op == DF_ORDER_EFFECTS;
}

static Run walk_of(const ProgramWriter *writer, Run program) {
  Run walk = {program.first, program.first};
  while (walk.end != program.end && !ends_walk(writer, op_at(writer, walk.end)))
    walk.end++;
  return walk;
}

// The operations for the leaf that the first of these visits.
static Run leaf_of(const ProgramWriter *writer, Run rest) {
  Run leaf = {rest.first, rest.first + 1};
  for (; leaf.end != rest.end; leaf.end++) {
    const uint32_t *const op = op_at(writer, leaf.end);
    if (DF_VISITS(*op) || group_program(op) || ends_walk(writer, op))
      break;
  }
  return leaf;
}

static bool may_be_ambiguous(const ProgramWriter *writer, Run run) {
  for (; run.first != run.end; run.first++) {
    const uint32_t *const op = op_at(writer, run.first), *const group = group_program(op);
    if (group ? may_be_ambiguous(writer, program_run(group)) : DF_MAY_BE_AMBIGUOUS(*op))
      return true;
  }
  return false;
}

static CWriter *start_function(Function *function, ProgramWriter *writer) {
  *function = (Function){writer, .c = {.out = &function->text}};
  return &function->c;
}

static void finish_function(Function *function) {
  c_close(&function->c);
  c_finish(&function->c);
  c_verbatim(function->writer->c, buffer_string(&function->text));
  buffer_free(&function->text);
}

static CWriter *begin_call(Function *function) {
  if (function->has_calls) {
    c_text(&function->c, " &&");
    c_continue(&function->c);
  }
  function->has_calls = true;
  return &function->c;
}

static void write_op(Function *function, const uint32_t *op) {
  if (*op == DF_ROOT || *op == DF_NODE || *op == DF_PART) {
    function->is_in_node = *op == DF_ROOT || (*op == DF_NODE && op[3]);
    function->may_swap = false;
    function->index = 0;
  }
  function->may_swap |= *op == DF_SWAP;
  CWriter *const c = begin_call(function);
  c_open_call(c, "%s", op_info(*op).function);
  c_expression(c, NULL, "&at");
  write_arguments(function->writer->selector, c, op);
  c_close(c);
}

static void write_ops(Function *function, Run run);

// Such as df_constant_7, after its first operation.
static void write_step_name(const ProgramWriter *writer, CWriter *c, StepKind kind, Run run,
                            uint32_t number) {
  c_text(c, "%s_%u", kind == STEP_WALK ? "df_walk" : op_info(*op_at(writer, run.first)).function,
         number);
}

static void return_true_if_so(CWriter *c) {
  c_open(c, "))");
  c_line(c, "return true;");
  c_close(c);
}

static uint32_t define_step(ProgramWriter *writer, StepKind kind, Run run) {
  Function step;
  CWriter *const c = start_function(&step, writer);
  const uint32_t number = ++writer->step_count;
  c_text(c, "DAGFOLD_INLINE bool ");
  write_step_name(writer, c, kind, run, number);
  c_open(c, "(DfMatch *match%s)",
         kind == STEP_OPERAND ? ", DagfoldNode parent, unsigned index" : "");
  c_line(c, "DfCursor at = %s;",
         kind == STEP_OPERAND ? "df_at_operand(match, parent, index)" : "df_at_subject(match)");
  c_text(c, "if (DF_LIKELY(");
  if (kind == STEP_OPERATION)
    write_op(&step, op_at(writer, run.first));
  else
    write_ops(&step, run);
  return_true_if_so(c);
  c_line(c, "return false;");
  finish_function(&step);
  return number;
}

static void write_step_call(Function *function, StepKind kind, Run run) {
  ProgramWriter *const writer = function->writer;
  const uint64_t key = key_pair(kind, key_of(writer, run));
  if (!int_map_get(&writer->steps, key))
    int_map_put(&writer->steps, key, define_step(writer, kind, run));
  CWriter *const c = begin_call(function);
  write_step_name(writer, c, kind, run, int_map_get(&writer->steps, key));
  if (kind != STEP_OPERAND)
    c_text(c, "(at.match)");
  else if (function->may_swap)
    c_text(c, "(at.match, at.value.node, df_next_index(&at.position))");
  else
    c_text(c, "(at.match, at.value.node, /*index=*/%u)", function->index++);
}

static void write_with_hook(Function *function, uint32_t hook, Run run) {
  CWriter *const c = begin_call(function);
  c_text(c, "(!df_hook(at.match, ");
  c_constant(c, NULL, names_of(function->writer->selector, DAGFOLD_HOOKS), hook);
  c_text(c, ") || (");
  c_continue(c);
  function->has_calls = false;
  write_ops(function, run);
  c_text(c, "))");
}

static void write_ops(Function *function, Run run) {
  const ProgramWriter *const writer = function->writer;
  for (Run done; run.first != run.end; run.first = done.end) {
    const uint32_t *const op = op_at(writer, run.first), *const group = group_program(op);
    done = (Run){run.first, run.first + 1};
    if (group && *op == DF_WITH_HOOK)
      write_with_hook(function, op[1], program_run(group));
    else if (group && is_node_group(writer, op))
      write_step_call(function, STEP_OPERAND, program_run(group));
    else if (group)
      write_ops(function, program_run(group));
    else if (DF_VISITS(*op) && function->is_in_node)
      write_step_call(function, STEP_OPERAND, done = leaf_of(writer, run));
    else if (is_long(writer, *op))
      write_step_call(function, STEP_OPERATION, done);
    else
      write_op(function, op);
  }
}

static void write_permutation(Function *function, Run program) {
  ProgramWriter *const writer = function->writer;
  const Run walk = walk_of(writer, program);
  c_line(&function->c, "DfCursor at = df_at_subject(match);");
  c_text(&function->c, "if (DF_LIKELY(");
  if (walk.end - walk.first > 1 && int_map_get(&writer->walkers, key_of(writer, walk)) > 1) {
    write_step_call(function, STEP_WALK, walk);
    program.first = walk.end;
  }
  write_ops(function, program);
  return_true_if_so(&function->c);
}

static void write_match_program(ProgramWriter *writer, const Part *part) {
  Function function;
  CWriter *const c = start_function(&function, writer);
  const Run program = program_run(part->words);
  comment_on_pattern(writer->selector, c, SHARED_PROGRAM_LEAD, part->user, part->user->source);
  c_open(c, "DF_NOINLINE bool df_match_%u(DfMatch *match, unsigned types)", part->id);
  c_line(c, "df_first_permutation(match, types);");
  if (may_be_ambiguous(writer, program)) {
    c_open(c, "for (;;)");
    write_permutation(&function, program);
    c_open(c, "if (!df_next_permutation(match))");
    c_line(c, "return false;");
    c_close(c);
    c_close(c);
  } else {
    write_permutation(&function, program);
    c_line(c, "return false;");
  }
  finish_function(&function);
}

static void write_emit_program(ProgramWriter *writer, const Part *part) {
  Function function;
  CWriter *const c = start_function(&function, writer);
  comment_on_pattern(writer->selector, c, SHARED_PROGRAM_LEAD, part->user, part->user->result);
  c_open(c, "DF_NOINLINE void df_emit_%u(DfMatch *match, unsigned instruction)", part->id);
  c_line(c, "DfOperandStack stack;");
  c_line(c, "DfEmitter at;");
  c_text(c, "(void)(");
  c_text(begin_call(&function), "df_start_emitting(&at, match, instruction, &stack)");
  write_ops(&function, program_run(part->words));
  c_line(c, ");");
  finish_function(&function);
}

void write_programs(const SelectorWriter *selector, CWriter *c) {
  ProgramWriter writer = {selector, c};
  word_pool_start(&writer.keys, 1);
  VEC_EACH (part, &selector->plan.chosen[PART_MATCH]) {
    const uint32_t key = key_of(&writer, walk_of(&writer, program_run(part->words)));
    int_map_put(&writer.walkers, key, int_map_get(&writer.walkers, key) + 1);
  }
  VEC_EACH (part, &selector->plan.chosen[PART_MATCH])
    write_match_program(&writer, part);
  VEC_EACH (part, &selector->plan.chosen[PART_EMIT])
    write_emit_program(&writer, part);
  VEC_FREE(&writer.key);
  word_pool_free(&writer.keys);
  int_map_free(&writer.steps);
  int_map_free(&writer.walkers);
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
