// Random edits, each followed by the verifier and by a count of uses that trusts no use list.
// The environment variable SEEDS says how many functions to edit.
//
// Each block falls into the next, and other edges only go back. So a value is available exactly
// where it lies earlier in the function, and `index` tells what edits are legal.
#include "fixture.h"
#include <stdlib.h>

enum { BLOCKS = 4, EDITS = 400, MOST_NODES = 4096 };

typedef struct Editor {
  Fixture *f;
  uint64_t state;
  DfgBlock *blocks[BLOCKS];
  DfgNode *nodes[MOST_NODES]; // by index
  uint32_t count;
} Editor;

static uint32_t below(Editor *editor, uint32_t limit) {
  editor->state = editor->state * 6364136223846793005U + 1442695040888963407U;
  return limit ? (uint32_t)(editor->state >> 33) % limit : 0;
}

static bool is_header(const DfgNode *node) {
  return node->kind == DFG_PHI || node->kind == DFG_ARGUMENT;
}

static bool is_value(const DfgNode *node) {
  return node->result_count && !(node->flags & DFG_EMBEDDED);
}

static DfgNode *any_node(Editor *editor) { return editor->nodes[below(editor, editor->count)]; }

// Node 0 is an argument that a detached node keeps alive.
static DfgValue value_before(Editor *editor, const DfgNode *place) {
  uint32_t at = below(editor, place->index);
  while (!is_value(editor->nodes[at]))
    at--;
  return dfg_value(editor->nodes[at], 0);
}

static DfgValue chain_before(Editor *editor, const DfgNode *place) {
  DfgNode *node = place->previous;
  while (node && (!dfg_has_result(node, DAGFOLD_CHAIN) || !below(editor, 3)))
    node = node->previous;
  return dfg_value(node, DAGFOLD_CHAIN);
}

static unsigned count_inputs(const Editor *editor, const DfgNode *source, bool with_its_own) {
  unsigned count = 0;
  for (uint32_t i = 0; i < editor->count; i++)
    for (const DfgOperand *input = dfg_inputs(editor->nodes[i]);
         input < dfg_inputs_end(editor->nodes[i]); input++)
      count += input->node == source && (with_its_own || editor->nodes[i] != source);
  return count;
}

static void create(Editor *editor) {
  static const unsigned type = I32;
  static const DfgShape shapes[] = {
      {DFG_OPERATION, TEST_OP_add, 0, 2, 1, &type},
      {DFG_OPERATION, TEST_OP_sub, 0, 2, 1, &type},
      {DFG_OPERATION, TEST_OP_undef, 0, 0, 1, &type},
      {DFG_OPERATION, TEST_OP_ld, DFG_CHAINED | DFG_ONLY_READS | DFG_HAS_ACCESS, 1, 1, &type},
      {DFG_OPERATION, TEST_OP_st, DFG_CHAINED | DFG_HAS_ACCESS, 2, 0, NULL},
      {DFG_OPERATION, TEST_OP_call, DFG_CHAINED | DFG_GROWABLE, 1, 1, &type},
      {DFG_TOKEN_FACTOR, 0, 0, 0, 0, NULL}};
  DfgNode *const place = any_node(editor);
  if (is_header(place))
    return;
  DfgNode *const node = dfg_create(editor->f->session, &shapes[below(editor, 7)]);
  for (uint32_t i = 0; i < node->operand_count; i++)
    dfg_connect(editor->f->session, &node->operands[i], value_before(editor, place));
  if (dfg_chain(node))
    dfg_connect(editor->f->session, dfg_chain(node), chain_before(editor, place));
  dfg_insert(place->block, place, node);
}

static bool leads_to(const DfgBlock *from, const DfgBlock *to) {
  DfgSuccessors all = dfg_successors(from);
  for (const DfgBlock *next; (next = dfg_next_successor(&all));)
    if (next == to)
      return true;
  return false;
}

static void create_phi(Editor *editor) {
  DfgBlock *const block = editor->blocks[1 + below(editor, BLOCKS - 1)];
  const DfgValue phi = dfg_phi(block, I32);
  for (DfgBlock *from = editor->f->entry; from; from = from->next)
    if (leads_to(from, block))
      dfg_add_incoming(phi, from == block ? phi : value_before(editor, from->last), from);
}

static void add_edge(Editor *editor) {
  const uint32_t number = 1 + below(editor, BLOCKS - 1);
  DfgBlock *const from = editor->blocks[number], *const to =
                                                     editor->blocks[1 + below(editor, number)];
  for (DfgNode *phi = to->first; phi->kind == DFG_PHI && !leads_to(from, to); phi = phi->next)
    dfg_add_incoming(dfg_value(phi, 0), value_before(editor, from->last), from);
  dfg_add_case(from->last, below(editor, 100), to);
}

static bool is_resizable(const DfgNode *node) {
  return node->opcode == TEST_OP_call || node->kind == DFG_TOKEN_FACTOR;
}

static void grow(Editor *editor) {
  DfgNode *const node = any_node(editor);
  for (uint32_t count = below(editor, 20); is_resizable(node) && count > 0; count--) {
    const DfgValue value =
        node->kind == DFG_TOKEN_FACTOR ? chain_before(editor, node) : value_before(editor, node);
    if (value.node)
      dfg_connect(editor->f->session, dfg_grow(editor->f->session, node, 1), value);
  }
}

static void shrink(Editor *editor) {
  DfgNode *const node = any_node(editor);
  const uint32_t callee = node->opcode == TEST_OP_call;
  const uint32_t first = callee + below(editor, node->operand_count - callee);
  if (is_resizable(node))
    dfg_shrink(editor->f->session, node, first, below(editor, node->operand_count - first + 1));
}

static void replace(Editor *editor) {
  DfgNode *const node = any_node(editor);
  const bool is_chain = below(editor, 2) && dfg_has_result(node, DAGFOLD_CHAIN);
  if (!node->index || (!is_chain && !is_value(node)))
    return;
  const DfgValue to = is_chain ? chain_before(editor, node) : value_before(editor, node);
  if (!to.node)
    return;
  const unsigned total = count_inputs(editor, node, true) + count_inputs(editor, to.node, true);
  assert_true(dfg_replace(editor->f->session, dfg_value(node, to.result), to));
  assert_null(*dfg_uses(dfg_value(node, to.result)));
  assert_int_equal(count_inputs(editor, node, true) + count_inputs(editor, to.node, true), total);
}

// Whether the node would still lie after its inputs and before its users.
static bool fits_before(const Editor *editor, const DfgNode *node, const DfgNode *place) {
  for (uint32_t i = 0; i < editor->count; i++) {
    const DfgNode *const user = editor->nodes[i];
    for (const DfgOperand *input = dfg_inputs(user); input < dfg_inputs_end(user); input++) {
      const DfgNode *const needer =
          user->kind == DFG_PHI && input->node ? input[1].as.literal.as.block->last : user;
      if ((user == node && input->node && input->node->index >= place->index) ||
          (input->node == node && needer->index < place->index))
        return false;
    }
  }
  return node->block == place->block || !dfg_has_result(node, DAGFOLD_CHAIN);
}

static void move(Editor *editor) {
  DfgNode *const node = any_node(editor), *const place = any_node(editor);
  if (!is_header(node) && !dfg_is_exit(node) && !is_header(place) &&
      fits_before(editor, node, place))
    assert_true(dfg_insert(place->block, place, node));
}

static void destroy(Editor *editor) {
  DfgNode *const node = any_node(editor);
  if (!node->index || dfg_is_exit(node))
    return;
  assert_false(dfg_destroy(editor->f->session, node));
  expect_error(editor->f, DFG_REFUSED, "still in a block");
  const bool is_used = count_inputs(editor, node, false);
  DfgBlock *const block = node->block;
  DfgNode *const next = node->next;
  dfg_remove(node);
  assert_int_equal(dfg_destroy(editor->f->session, node), !is_used);
  if (is_used) {
    expect_error(editor->f, DFG_REFUSED, "still used");
    dfg_insert(block, next, node);
  }
}

static void run_a_pass(Editor *editor) {
  bool (*const passes[])(DfgSession *) = {dfg_merge_identical, dfg_remove_dead, dfg_schedule};
  const uint32_t choice = below(editor, 12);
  if (choice < 3)
    run(editor->f, passes[choice]);
}

static unsigned length_of(const DfgOperand *use) {
  unsigned length = 0;
  for (; use; use = dfg_next_use(use))
    length++;
  return length;
}

static void check(Editor *editor) {
  run(editor->f, dfg_verify);
  editor->count = dfg_number_nodes(editor->f->function);
  assert_in_range(editor->count, 1, MOST_NODES);
  assert_int_equal(dfg_usage(editor->f->session).nodes, editor->count + 1);
  for (const DfgBlock *block = editor->f->entry; block; block = block->next)
    for (DfgNode *node = block->first; node; node = node->next)
      editor->nodes[node->index] = node;
  const DfgNode *const node = any_node(editor);
  assert_int_equal(length_of(node->order_uses[0]) +
                       (node->result_count ? length_of(dfg_results(node)[0].uses) : 0),
                   count_inputs(editor, node, true) + (node->index == 0));
}

static void edit_one_function(Editor *editor) {
  static void (*const edits[])(Editor *) = {
      create, create,  create, create, create, create_phi, add_edge, grow,      grow,
      shrink, replace, move,   move,   move,   destroy,    destroy,  run_a_pass};
  Fixture *const f = editor->f;
  for (unsigned i = 0; i < BLOCKS; i++)
    editor->blocks[i] = dfg_add_block(f->function, "block");
  f->entry = editor->blocks[0];
  f->a = dfg_argument(f->entry, I32, 0);
  for (unsigned i = 0; i < BLOCKS; i++)
    dfg_switch(editor->blocks[i], TEST_OP_switch, f->a, editor->blocks[i + 1 < BLOCKS ? i + 1 : i]);
  DfgNode *const keeper = dfg_unary(f->entry, TEST_OP_abs, I32, f->a).node;
  dfg_remove(keeper);
  for (unsigned i = 0; i < EDITS; i++) {
    check(editor);
    edits[below(editor, sizeof edits / sizeof *edits)](editor);
  }
  check(editor);
  assert_true(dfg_destroy(f->session, keeper));
}

static void random_edits_keep_every_invariant(void **state) {
  Editor editor = {.f = *state};
  const char *const wanted = getenv("SEEDS");
  assert_true(dfg_clear_function(editor.f->function));
  const size_t in_use = dfg_usage(editor.f->session).bytes_in_use;
  for (unsigned long seed = 0; seed < (wanted ? strtoul(wanted, NULL, 10) : 60); seed++) {
    editor.state = seed;
    edit_one_function(&editor);
    assert_true(dfg_clear_function(editor.f->function));
    assert_int_equal(dfg_usage(editor.f->session).bytes_in_use, in_use);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FIXTURE(random_edits_keep_every_invariant),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
