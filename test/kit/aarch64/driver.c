// A front end for the AArch64 example that reaches what Mini cannot: i32, narrow accesses, select.
// usage: driver CPU ATTRIBUTES < NODES
// A line is `OPERATION TYPE DETAIL A B C`. A, B and C count the function's lines, from 0.
#include "backend.h"
#include <stdlib.h>

enum { MOST_LINES = 1 << 15 };

typedef struct Line {
  char operation[32], type[32], detail[32], operands[3][32];
} Line;

typedef struct Builder {
  DfgSession *session;
  DfgBlock *block;
  DfgValue values[MOST_LINES];
  unsigned count;
} Builder;

static bool is(const Line *line, const char *name) { return strcmp(line->operation, name) == 0; }

// Chooses as select does, but by control flow.
static DfgValue branch(Builder *builder, unsigned type, const DfgValue *in) {
  DfgFunction *const function = builder->block->function;
  DfgBlock *const then = dfg_add_block(function, "then"), *const other =
                                                              dfg_add_block(function, "else");
  dfg_branch(builder->block, in[0], then, other);
  builder->block = dfg_add_block(function, "end");
  const DfgValue phi = dfg_phi(builder->block, type);
  dfg_jump(then, builder->block);
  dfg_jump(other, builder->block);
  dfg_add_incoming(phi, in[1], then);
  dfg_add_incoming(phi, in[2], other);
  return phi;
}

static DfgValue load_or_store(const Builder *builder, const Line *line, unsigned type,
                              const DfgValue *in) {
  DfgAccess access = {.type = (uint16_t)dfg_type(builder->session, line->detail)};
  if (is(line, "store"))
    return dfg_value(dfg_store(builder->block, in[1], in[0], &access), 0);
  if (access.type != type)
    access.extension = is(line, "sextload") ? DAGFOLD_SIGN_EXTENSION : DAGFOLD_ZERO_EXTENSION;
  return dfg_load(builder->block, type, in[0], &access);
}

static DfgValue build(Builder *builder, const Line *line) {
  DfgSession *const session = builder->session;
  DfgBlock *const block = builder->block;
  const unsigned type = dfg_type(session, line->type);
  DfgValue in[3] = {{0}};
  unsigned count = 0;
  for (; count < 3 && line->operands[count][0] != '-'; count++)
    in[count] = builder->values[strtoul(line->operands[count], NULL, 10) % MOST_LINES];
  if (is(line, "argument"))
    return dfg_argument(block, type, (unsigned)strtoul(line->detail, NULL, 10));
  if (is(line, "imm"))
    return dfg_constant(block, type, (int64_t)strtoull(line->detail, NULL, 10));
  if (is(line, "setcc"))
    return dfg_compare(block, dfg_condition(session, line->detail), type, in[0], in[1]);
  if (is(line, "branch"))
    return branch(builder, type, in);
  if (is(line, "sextload") || is(line, "zextload") || is(line, "store"))
    return load_or_store(builder, line, type, in);
  if (is(line, "ret"))
    return dfg_value(dfg_return(block, AARCH64_OP_ret, in, 1), 0);
  if (is(line, "sext_inreg"))
    in[count++] =
        dfg_leaf(block, AARCH64_OP_vt, 0, dfg_literal(DFG_TYPE, dfg_type(session, line->detail)));
  const DfgShape shape = {DFG_OPERATION, dfg_opcode(session, line->operation), 0, count, 1, &type};
  return dfg_value(dfg_add(block, &shape, in), 0);
}

int main(int argc, char **argv) {
  static Builder builder;
  builder.session = dfg_open(&(DfgOptions){.target = &aarch64_target, .verify = true});
  if (argc != 3 || !builder.session)
    return EXIT_FAILURE;
  for (Line line; scanf("%31s %31s %31s %31s %31s %31s", line.operation, line.type, line.detail,
                        line.operands[0], line.operands[1], line.operands[2]) == 6;)
    if (is(&line, "function")) {
      builder.block = dfg_add_block(dfg_add_function(builder.session, line.detail), "entry");
      builder.count = 0;
    } else if (builder.block && builder.count < MOST_LINES) {
      const DfgValue value = build(&builder, &line);
      builder.values[builder.count++] = value;
    }
  const bool is_done = compile_for_aarch64(builder.session, argv[1], argv[2]);
  if (!is_done)
    fprintf(stderr, "%s\n", dfg_error(builder.session));
  dfg_close(builder.session);
  return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
