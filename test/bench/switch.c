// Times the selector generated from Toy.td against a hand-written switch for the same patterns.
// Both run under dfg_select and build through the same host functions, and must agree.
#include "toy.h"
#include <dagfold/graph_host.h>
#include <stdlib.h>
#include <time.h>

enum { I32 = TOY_TYPE_i32, FUNCTIONS = 2000, STATEMENTS = 20, ROUNDS = 15 };

static DfgNode *operand(const DfgNode *node, unsigned index) { return node->operands[index].node; }

static DagfoldOperand use(DfgNode *node) { return dagfold_use(dagfold_value(node, 0)); }

static int64_t number_of(const DfgNode *node) { return node->payload.literal.as.number; }

static bool is_word(const DfgNode *node) { return dfg_results(node)[0].type == I32; }

static bool is_imm12(const DfgNode *node) {
  return node->opcode == TOY_OP_imm && number_of(node) >= -2048 && number_of(node) < 2048;
}

static bool folds(const DfgNode *node, unsigned opcode, const DfgNode *root) {
  return node->opcode == opcode && node->block == root->block;
}

static DagfoldOutcome emit(void *host, DfgNode *root, unsigned instruction,
                           const DagfoldOperand *operands, unsigned count) {
  static const unsigned word = I32;
  DagfoldNode access = root, chain = host_chain(host, root);
  const bool is_chained = root->flags & DFG_CHAINED;
  const DagfoldBuild build = {.instruction = instruction,
                              .operands = operands,
                              .operand_count = count,
                              .types = &word,
                              .type_count = root->result_count,
                              .root = root,
                              .replaces_root = true,
                              .has_chain = is_chained,
                              .chains = &chain,
                              .chain_count = chain != NULL,
                              .accesses = &access,
                              .access_count = is_chained};
  DagfoldNode node = host_build(host, &build);
  if (node && node != root && is_chained)
    host_replace(host, dagfold_value(root, DAGFOLD_CHAIN), dagfold_value(node, DAGFOLD_CHAIN));
  if (node && node != root && root->result_count)
    host_replace(host, dagfold_value(root, 0), dagfold_value(node, 0));
  return (DagfoldOutcome){.status = node ? DAGFOLD_SELECTED : DAGFOLD_BUILD_FAILED, .node = node};
}

// Fills two operands if one side of the node is a small constant.
static bool split_immediate(const DfgNode *node, bool commutes, DagfoldOperand *parts) {
  const bool is_right = is_imm12(operand(node, 1));
  if (!is_right && !(commutes && is_imm12(operand(node, 0))))
    return false;
  parts[0] = use(operand(node, !is_right));
  parts[1] = dagfold_immediate(number_of(operand(node, is_right)), I32);
  return true;
}

static DagfoldOutcome arithmetic(void *host, DfgNode *node, bool commutes, unsigned plain,
                                 unsigned with_immediate) {
  DagfoldOperand parts[3];
  if (!is_word(node) || !is_word(operand(node, 1)))
    return (DagfoldOutcome){.status = DAGFOLD_NO_PATTERN};
  if (split_immediate(node, commutes, parts))
    return emit(host, node, with_immediate, parts, 2);
  for (unsigned side = 0; plain == TOY_INSN_ADD && side < 2; side++) {
    if (!folds(operand(node, side), TOY_OP_mul, node))
      continue;
    parts[0] = use(operand(operand(node, side), 0));
    parts[1] = use(operand(operand(node, side), 1));
    parts[2] = use(operand(node, !side));
    return emit(host, node, TOY_INSN_MADD, parts, 3);
  }
  parts[0] = use(operand(node, 0));
  parts[1] = use(operand(node, 1));
  return emit(host, node, plain, parts, 2);
}

static void split_address(DfgNode *address, const DfgNode *root, DagfoldOperand *parts) {
  if (folds(address, TOY_OP_add, root) && split_immediate(address, true, parts))
    return;
  parts[0] = use(address);
  parts[1] = dagfold_immediate(0, I32);
}

static DagfoldOutcome load(void *host, DfgNode *node) {
  DfgNode *const address = operand(node, 0);
  DagfoldOperand parts[2];
  if (!is_word(node) || !is_word(address) || node->payload.access.extension)
    return (DagfoldOutcome){.status = DAGFOLD_NO_PATTERN};
  for (unsigned side = 2; folds(address, TOY_OP_add, node) && side-- > 0;) {
    const DfgNode *const scaled = operand(address, side);
    if (!folds(scaled, TOY_OP_shl, node) || operand(scaled, 1)->opcode != TOY_OP_imm ||
        number_of(operand(scaled, 1)) != 2)
      continue;
    parts[0] = use(operand(address, !side));
    parts[1] = use(operand(scaled, 0));
    return emit(host, node, TOY_INSN_LWX, parts, 2);
  }
  split_address(address, node, parts);
  return emit(host, node, TOY_INSN_LW, parts, 2);
}

static DagfoldOutcome store(void *host, DfgNode *node) {
  DagfoldOperand parts[3] = {use(operand(node, 0))};
  if (!is_word(operand(node, 0)) || !is_word(operand(node, 1)) ||
      node->payload.access.is_truncating)
    return (DagfoldOutcome){.status = DAGFOLD_NO_PATTERN};
  split_address(operand(node, 1), node, parts + 1);
  return emit(host, node, TOY_INSN_SW, parts, 3);
}

static DagfoldOutcome select_by_hand(const DagfoldSelector *selector, DagfoldNode root) {
  DfgNode *const node = root;
  switch (node->opcode) {
  case TOY_OP_add:
    return arithmetic(selector->host, node, true, TOY_INSN_ADD, TOY_INSN_ADDI);
  case TOY_OP_sub:
    return arithmetic(selector->host, node, false, TOY_INSN_SUB, TOY_INSN_SUBI);
  case TOY_OP_mul:
    return arithmetic(selector->host, node, true, TOY_INSN_MUL, TOY_INSN_MULI);
  case TOY_OP_shl:
    return arithmetic(selector->host, node, false, TOY_INSN_SHL, TOY_INSN_SHLI);
  case TOY_OP_ld:
    return load(selector->host, node);
  case TOY_OP_st:
    return store(selector->host, node);
  default:
    if (node->opcode != TOY_OP_imm || !is_word(node))
      return (DagfoldOutcome){.status = DAGFOLD_NO_PATTERN};
    const DagfoldOperand number = dagfold_immediate(number_of(node), I32);
    return emit(selector->host, node, TOY_INSN_LI, &number, 1);
  }
}

typedef struct Maker {
  uint64_t state;
  DfgBlock *block;
  DfgValue arguments[4];
} Maker;

static unsigned below(Maker *maker, unsigned limit) {
  maker->state = maker->state * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)(maker->state >> 33) % limit;
}

static DfgValue make_tree(Maker *maker, unsigned depth);

static DfgValue make_address(Maker *maker, unsigned depth) {
  DfgBlock *const block = maker->block;
  const DfgValue base = maker->arguments[below(maker, 4)];
  if (below(maker, 3))
    return dfg_binary(block, TOY_OP_add, base, dfg_constant(block, I32, below(maker, 2048)));
  const DfgValue index = make_tree(maker, depth);
  return dfg_binary(block, TOY_OP_add, base,
                    dfg_binary(block, TOY_OP_shl, index, dfg_constant(block, I32, 2)));
}

static DfgValue make_tree(Maker *maker, unsigned depth) {
  static const unsigned opcodes[] = {TOY_OP_add, TOY_OP_add, TOY_OP_sub, TOY_OP_mul, TOY_OP_shl};
  if (!depth)
    return maker->arguments[below(maker, 4)];
  if (!below(maker, 4))
    return dfg_load(maker->block, I32, make_address(maker, depth - 1), NULL);
  const DfgValue left = make_tree(maker, depth - 1);
  const DfgValue right = below(maker, 3) ? make_tree(maker, depth - 1)
                                         : dfg_constant(maker->block, I32, below(maker, 2500));
  return dfg_binary(maker->block, opcodes[below(maker, 5)], left, right);
}

static void make_function(Maker *maker, DfgFunction *function) {
  maker->block = dfg_add_block(function, "entry");
  for (unsigned i = 0; i < 4; i++)
    maker->arguments[i] = dfg_argument(maker->block, I32, i);
  for (unsigned i = 0; i < STATEMENTS; i++) {
    const DfgValue value = make_tree(maker, 3);
    dfg_store(maker->block, value, make_address(maker, 0), NULL);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

// Returns nanoseconds per node. With a listing, also prints the code there.
static double measure(const DagfoldTarget *target, FILE *listing) {
  DfgSession *const session = dfg_open(&(DfgOptions){.target = target, .output = listing});
  DfgFunction *const function = dfg_add_function(session, "f");
  Maker maker = {0};
  double time = 0, nodes = 0;
  for (unsigned i = 0; i < FUNCTIONS; i++) {
    make_function(&maker, function);
    nodes += (double)dfg_usage(session).nodes;
    const double start = now();
    const bool is_selected = dfg_select(session);
    time += now() - start;
    if (!is_selected || (listing && !dfg_dump(session))) {
      fprintf(stderr, "%s\n", dfg_error(session));
      exit(EXIT_FAILURE);
    }
    dfg_clear_function(function);
  }
  dfg_close(session);
  return time / nodes;
}

int main(void) {
  DagfoldTarget targets[2] = {toy_target, toy_target};
  targets[1].select = select_by_hand;
  char *listings[2];
  double best[2] = {1e9, 1e9};
  for (unsigned i = 0; i < 2; i++) {
    size_t size;
    FILE *const listing = open_memstream(&listings[i], &size);
    measure(&targets[i], listing);
    fclose(listing);
  }
  const bool agree = strcmp(listings[0], listings[1]) == 0;
  free(listings[0]);
  free(listings[1]);
  for (unsigned i = 0; agree && i < 2 * ROUNDS; i++) {
    const double time = measure(&targets[i % 2], NULL);
    best[i % 2] = time < best[i % 2] ? time : best[i % 2];
  }
  if (agree)
    printf("Toy: generated %.0f ns a node, by hand %.0f ns: %.2f times as long\n", best[0], best[1],
           best[0] / best[1]);
  else
    puts("the two selectors disagree");
  return !agree;
}
