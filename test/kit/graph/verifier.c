// Each invariant is broken in turn, and the verifier must name it.
#include "fixture.h"

// entry branches to left and right, which meet in end.
typedef struct Diamond {
  Fixture *f;
  DfgBlock *left, *right, *end;
  DfgNode *sum, *load, *store, *phi; // the first three are in left
} Diamond;

static Diamond make_diamond(Fixture *f) {
  Diamond d = {.f = f, .left = dfg_add_block(f->function, "left")};
  d.right = dfg_add_block(f->function, "right");
  d.end = dfg_add_block(f->function, "end");
  dfg_branch(f->entry, f->a, d.left, d.right);
  d.sum = dfg_binary(d.left, TEST_OP_add, f->a, f->b).node;
  d.load = dfg_load(d.left, I32, dfg_value(d.sum, 0), NULL).node;
  d.store = dfg_store(d.left, f->a, f->b, NULL);
  dfg_jump(d.left, d.end);
  dfg_jump(d.right, d.end);
  d.phi = dfg_phi(d.end, I32).node;
  dfg_add_incoming(dfg_value(d.phi, 0), dfg_value(d.load, 0), d.left);
  dfg_add_incoming(dfg_value(d.phi, 0), f->b, d.right);
  finish(d.end, dfg_value(d.phi, 0));
  run(f, dfg_verify);
  return d;
}

static void point(const Diamond *d, DfgOperand *input, DfgNode *node, unsigned result) {
  assert_true(dfg_connect(d->f->session, input, dfg_value(node, result)));
}

static DfgLiteral block_literal(DfgBlock *block) {
  return (DfgLiteral){DFG_BLOCK, {.block = block}};
}

static DfgBlock *foreign_block(const Diamond *d) {
  return dfg_add_block(dfg_add_function(d->f->session, "g"), "foreign");
}

static void use_glue_twice(const Diamond *d) {
  DfgShape shape = {DFG_INSTRUCTION,        TEST_INSN_IMPLICIT_DEF, DFG_GIVES_GLUE, 0, 1,
                    (const unsigned[]){I32}};
  DfgNode *const giver = dfg_add(d->right, &shape, NULL);
  shape.flags = DFG_TAKES_GLUE;
  point(d, dfg_glue(dfg_add(d->right, &shape, NULL)), giver, DAGFOLD_GLUE);
  point(d, dfg_glue(dfg_add(d->right, &shape, NULL)), giver, DAGFOLD_GLUE);
}

#define BREAK(name, message, ...)                                                                  \
  static void name(void **state) {                                                                 \
    const Diamond diamond = make_diamond(*state), *const d = &diamond;                             \
    __VA_ARGS__;                                                                                   \
    assert_false(dfg_verify(d->f->session));                                                       \
    expect_error(d->f, DFG_INVALID, message);                                                      \
  }

BREAK(empty_block, "the block is empty", dfg_add_block(d->f->function, "empty"))
BREAK(no_terminator, "without a terminator", dfg_erase(d->f->session, d->end->last))
BREAK(after_terminator, "follows the terminator",
      dfg_insert(d->end, NULL, dfg_constant(d->end, I32, 1).node))
BREAK(between_exits, "follows a branch",
      dfg_insert(d->f->entry, d->f->entry->last, dfg_constant(d->end, I32, 1).node))
BREAK(late_phi, "follows another kind",
      dfg_insert(d->end, d->phi, dfg_constant(d->end, I32, 1).node))
BREAK(stray_argument, "not a leaf of the entry", dfg_argument(d->end, I32, 2))
BREAK(user_first, "does not come before", dfg_insert(d->left, d->sum, d->load))
BREAK(own_operand, "does not come before", point(d, d->sum->operands, d->sum, 0))
BREAK(detached_operand, "not in the function", dfg_remove(d->sum))
BREAK(empty_operand, "an operand is empty", point(d, d->sum->operands, NULL, 0))
BREAK(literal_operand, "is a literal",
      dfg_set_literal(d->sum->operands, dfg_literal(DFG_INTEGER, 1)))
BREAK(chain_as_operand, "is a chain or glue", point(d, d->store->operands, d->load, DAGFOLD_CHAIN))
BREAK(value_as_chain, "must be a chain", point(d, dfg_chain(d->store), d->load, 0))
BREAK(foreign_chain, "from another block",
      point(d, dfg_chain(d->end->last), d->store, DAGFOLD_CHAIN))
BREAK(shared_glue, "several users", use_glue_twice(d))
BREAK(no_dominance, "does not dominate", point(d, d->end->last->operands, d->sum, 0))
BREAK(no_dominance_in_phi, "does not dominate", point(d, &d->phi->operands[2], d->sum, 0))
BREAK(missing_incoming, "each predecessor once", dfg_shrink(d->f->session, d->phi, 2, 2))
BREAK(repeated_incoming, "each predecessor once",
      dfg_set_literal(&d->phi->operands[3], block_literal(d->left)))
BREAK(odd_phi, "in pairs", dfg_shrink(d->f->session, d->phi, 3, 1))
BREAK(phi_of_two_types, "another type", dfg_results(d->load)[0].type = TEST_TYPE_i64)
BREAK(phi_at_entry, "in the entry block", dfg_phi(d->f->entry, I32))
BREAK(foreign_label, "not in the function", dfg_label(d->end, foreign_block(d)))
BREAK(foreign_local, "neither global nor",
      dfg_address(d->end, I32, dfg_add_local(foreign_block(d)->function, "x", 4, 4)))
BREAK(foreign_merge, "merge or continue target", dfg_set_structure(d->left, foreign_block(d), NULL))
BREAK(loop_without_merge, "no merge target", dfg_set_structure(d->left, NULL, d->left))
BREAK(unknown_register, "the target lacks", dfg_results(d->sum)[0].reg = 999)
BREAK(short_instruction, "fewer operands",
      dfg_add(d->end, &(DfgShape){DFG_INSTRUCTION, TEST_INSN_ST, 0, 0, 0, NULL}, NULL))
BREAK(left_mark, "left its mark", d->sum->mark = 1)
BREAK(lost_use, "not in its list of uses", dfg_results(d->sum)[0].uses = NULL)
BREAK(damaged_node_list, "list of nodes", d->load->previous = NULL)
BREAK(damaged_block_list, "list of blocks", d->right->previous = d->end)
BREAK(wrong_count, "not stored as", d->sum->operand_capacity = 1)

// Two blocks that enter each other, each reached from the entry: neither dominates the other.
static void irreducible_flow(void **state) {
  const Diamond d = make_diamond(*state);
  dfg_erase(d.f->session, d.left->last);
  dfg_erase(d.f->session, d.right->last);
  dfg_branch(d.left, d.f->a, d.right, d.end);
  dfg_branch(d.right, d.f->a, d.left, d.end);
  run(d.f, dfg_verify);
  dfg_unary(d.right, TEST_OP_abs, I32, dfg_value(d.sum, 0));
  assert_false(dfg_verify(d.f->session));
  expect_error(d.f, DFG_INVALID, "does not dominate");
}

enum { BLOCKS = 12, WAYS_OUT = 2 };

// The blocks that the entry reaches without passing through `avoided`, as bits.
static unsigned reached_without(unsigned edges[BLOCKS][WAYS_OUT], unsigned avoided) {
  unsigned reached = avoided ? 1 : 0;
  for (unsigned round = 0; round < BLOCKS; round++)
    for (unsigned from = 0; from < BLOCKS; from++)
      for (unsigned way = 0; way < WAYS_OUT && reached >> from & 1; way++)
        reached |= edges[from][way] == avoided ? 0 : 1U << edges[from][way];
  return reached;
}

static void check_dominance(Fixture *f, unsigned edges[BLOCKS][WAYS_OUT]) {
  DfgBlock *blocks[BLOCKS];
  DfgValue values[BLOCKS];
  for (unsigned i = 0; i < BLOCKS; i++)
    blocks[i] = dfg_add_block(f->function, "block");
  for (unsigned i = 0; i < BLOCKS; i++) {
    values[i] = dfg_constant(blocks[i], I32, i);
    dfg_branch(blocks[i], values[i], blocks[edges[i][0]], blocks[edges[i][1]]);
  }
  const unsigned reachable = reached_without(edges, BLOCKS);
  for (unsigned above = 0; above < BLOCKS; above++)
    for (unsigned below = 0; below < BLOCKS; below++) {
      if (!(reachable >> below & 1))
        continue;
      DfgNode *const user = dfg_unary(blocks[below], TEST_OP_abs, I32, values[above]).node;
      assert_int_equal(dfg_verify(f->session), !(reached_without(edges, above) >> below & 1));
      dfg_clear_error(f->session);
      dfg_erase(f->session, user);
    }
}

static void dominance_follows_its_definition_in_random_flow(void **state) {
  Fixture *const f = *state;
  uint32_t random = 1;
  for (unsigned round = 0; round < 200; round++) {
    unsigned edges[BLOCKS][WAYS_OUT];
    for (unsigned from = 0; from < BLOCKS; from++)
      for (unsigned way = 0; way < WAYS_OUT; way++) {
        random = random * 1664525U + 1013904223U;
        edges[from][way] = (random >> 28 < 6 ? from + 1 : random >> 16) % BLOCKS;
      }
    assert_true(dfg_clear_function(f->function));
    check_dominance(f, edges);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FIXTURE(empty_block),
      WITH_FIXTURE(no_terminator),
      WITH_FIXTURE(after_terminator),
      WITH_FIXTURE(between_exits),
      WITH_FIXTURE(late_phi),
      WITH_FIXTURE(stray_argument),
      WITH_FIXTURE(user_first),
      WITH_FIXTURE(own_operand),
      WITH_FIXTURE(detached_operand),
      WITH_FIXTURE(empty_operand),
      WITH_FIXTURE(literal_operand),
      WITH_FIXTURE(chain_as_operand),
      WITH_FIXTURE(value_as_chain),
      WITH_FIXTURE(foreign_chain),
      WITH_FIXTURE(shared_glue),
      WITH_FIXTURE(no_dominance),
      WITH_FIXTURE(no_dominance_in_phi),
      WITH_FIXTURE(missing_incoming),
      WITH_FIXTURE(repeated_incoming),
      WITH_FIXTURE(odd_phi),
      WITH_FIXTURE(phi_of_two_types),
      WITH_FIXTURE(phi_at_entry),
      WITH_FIXTURE(foreign_label),
      WITH_FIXTURE(foreign_local),
      WITH_FIXTURE(foreign_merge),
      WITH_FIXTURE(loop_without_merge),
      WITH_FIXTURE(unknown_register),
      WITH_FIXTURE(short_instruction),
      WITH_FIXTURE(left_mark),
      WITH_FIXTURE(lost_use),
      WITH_FIXTURE(damaged_node_list),
      WITH_FIXTURE(damaged_block_list),
      WITH_FIXTURE(wrong_count),
      WITH_FIXTURE(irreducible_flow),
      WITH_FIXTURE(dominance_follows_its_definition_in_random_flow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
