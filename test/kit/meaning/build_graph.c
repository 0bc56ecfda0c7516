// Turns a program into a graph as a front end would: statement by statement, through the builders.
#include "program.h"

typedef struct Builder {
  const Machine *machine;
  const Program *program;
  DfgSession *session;
  Graph graph;
  DfgNode *nodes[MOST_STATEMENTS];
} Builder;

static DfgValue value_of(const Builder *builder, Value value) {
  return dfg_value(builder->nodes[value.statement], value.result);
}

static unsigned flags_for(const Statement *statement) {
  const Op op = statement->op;
  return (has_trait(op, IS_CHAINED) ? DFG_CHAINED : 0U) |
         (has_trait(op, ACCESSES) ? DFG_HAS_ACCESS : 0U) |
         (has_trait(op, BRANCHES) ? DFG_BRANCHES : 0U) |
         (statement->is_glued && has_trait(op, READS_FLAGS) ? DFG_TAKES_GLUE : 0U) |
         (statement->is_glued && has_trait(op, WRITES_FLAGS) ? DFG_GIVES_GLUE : 0U);
}

// For a node that has no builder of its own.
static DfgNode *add_any(const Builder *builder, const Statement *statement, DfgValue *operands) {
  const Machine *const machine = builder->machine;
  DfgBlock *const block = builder->graph.blocks[statement->block];
  const unsigned flags = flags_for(statement);
  unsigned types[MOST_OUTPUTS + 1];
  DfgShape shape = {DFG_OPERATION,
                    machine->opcodes[statement->op][statement->is_glued],
                    flags,
                    statement->operand_count,
                    0,
                    types};
  while (shape.result_count < output_count(statement))
    types[shape.result_count++] = machine->types[statement->result_type];
  if (has_trait(statement->op, WRITES_FLAGS) && !statement->is_glued)
    types[shape.result_count++] = machine->types[FLAGS];
  DfgNode *const glue = flags & DFG_TAKES_GLUE ? operands[--shape.operand_count].node : NULL;
  if (flags & DFG_BRANCHES) {
    const unsigned place = statement->op == BRANCH;
    memmove(operands + place + 1, operands + place,
            (shape.operand_count++ - place) * sizeof *operands);
    operands[place] = dfg_label(block, builder->graph.blocks[statement->number]);
  }
  if (statement->style == AS_DESCRIBED)
    shape.flags = 0;
  DfgNode *const node = dfg_add(block, &shape, operands);
  if (node && glue)
    dfg_connect(builder->session, dfg_glue(node), dfg_value(glue, DAGFOLD_GLUE));
  return node;
}

// Plain for one that is ordered, and otherwise volatile or atomic.
static DfgAccess another_access(const Statement *statement) {
  if (statement->access.is_volatile || statement->access.ordering)
    return (DfgAccess){0};
  if (statement->type == I64)
    return (DfgAccess){.ordering = DAGFOLD_MONOTONIC};
  return (DfgAccess){.is_volatile = true};
}

static DfgNode *add_access(const Builder *builder, const Statement *statement, DfgValue *operands) {
  DfgBlock *const block = builder->graph.blocks[statement->block];
  if (statement->style == ATOMIC_AS_BINARY)
    return dfg_binary(block, builder->machine->opcodes[statement->op][0], operands[0], operands[1])
        .node;
  const DfgAccess access =
      statement->style == USUAL ? statement->access : another_access(statement);
  DfgNode *node;
  if (statement->op == STORE) {
    node = dfg_store(block, operands[0], operands[1], &access);
  } else if (statement->op == LOAD || statement->op == LOAD_SIGNED) {
    node =
        dfg_load(block, builder->machine->types[statement->result_type], operands[0], &access).node;
  } else if ((node = add_any(builder, statement, operands))) {
    node->payload.access = statement->access;
  }
  if (node && statement->style == ACCESS_SET_LATER)
    node->payload.access = statement->access;
  return node;
}

static DfgNode *add_statement(const Builder *builder, const Statement *statement) {
  DfgBlock *const block = builder->graph.blocks[statement->block];
  const unsigned opcode = builder->machine->opcodes[statement->op][0];
  const unsigned type = builder->machine->types[statement->result_type];
  const unsigned count = statement->op == PHI ? 0 : statement->operand_count;
  DfgValue operands[MOST_INPUTS + 1] = {{NULL}};
  for (unsigned i = 0; i < count; i++)
    operands[i] = value_of(builder, statement->operands[i]);
  if (statement->style == DIVISOR_SET_LAST)
    operands[1] = dfg_constant(block, type, 3);
  switch (statement->op) {
  case ARGUMENT:
    return dfg_argument(block, type, (unsigned)statement->number).node;
  case PHI:
    return dfg_phi(block, type).node;
  case CONSTANT:
    return dfg_constant(block, type, statement->number).node;
  case REAL:
    return dfg_leaf(block, opcode, type, dfg_literal(DFG_REAL, statement->number)).node;
  case CALL:
    return dfg_call(block, opcode, output_count(statement) ? type : 0, operands[0], operands + 1,
                    count - 1);
  case JUMP:
    return dfg_jump(block, builder->graph.blocks[statement->number]);
  case RETURN:
    return dfg_return(block, opcode, operands, count);
  default:
    if (has_trait(statement->op, ACCESSES))
      return add_access(builder, statement, operands);
    if (has_trait(statement->op, IS_CHAINED | READS_FLAGS | WRITES_FLAGS) ||
        output_count(statement) != 1)
      return add_any(builder, statement, operands);
    return count == 1 ? dfg_unary(block, opcode, type, operands[0]).node
                      : dfg_binary(block, opcode, operands[0], operands[1]).node;
  }
}

// Does what must wait until all nodes are there.
static void finish_statement(const Builder *builder, const Statement *statement, DfgNode *node) {
  if (statement->style == ACCESS_SET_LAST)
    node->payload.access = statement->access;
  if (statement->style == DIVISOR_SET_LAST)
    dfg_connect(builder->session, &node->operands[1], value_of(builder, statement->operands[1]));
  const Value *incoming = statement->operands;
  for (unsigned from = 0; statement->op == PHI && from < MOST_BLOCKS; from++)
    if (builder->program->predecessors[statement->block] >> from & 1)
      dfg_add_incoming(dfg_value(node, 0), value_of(builder, *incoming++),
                       builder->graph.blocks[from]);
}

Graph build_graph(DfgSession *session, const Machine *machine, const Program *program) {
  Builder builder = {machine, program, session, {dfg_add_function(session, "f")}};
  for (const Statement *each = program->statements; each < program->statements + program->count;
       each++)
    if (!each->is_deleted && !builder.graph.blocks[each->block])
      builder.graph.blocks[each->block] = dfg_add_block(builder.graph.function, "b");
  for (unsigned i = 0; i < program->count && dfg_status(session) == DFG_OK; i++)
    if (!program->statements[i].is_deleted)
      builder.nodes[i] = add_statement(&builder, &program->statements[i]);
  for (unsigned i = 0; i < program->count && dfg_status(session) == DFG_OK; i++)
    if (builder.nodes[i])
      finish_statement(&builder, &program->statements[i], builder.nodes[i]);
  return builder.graph;
}
