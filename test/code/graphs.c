#include "test/code/graphs.h"

#include "runtime/engine/format.h"

enum { DEPTH = 3 };

uint64_t random_word(GraphMaker *maker) {
  uint64_t word = maker->state += UINT64_C(0x9e3779b97f4a7c15);
  word = (word ^ word >> 31) * UINT64_C(0xd6e8feb86659fd93);
  word = (word ^ word >> 32) * UINT64_C(0xd6e8feb86659fd93);
  return word ^ word >> 32;
}

static unsigned below(GraphMaker *maker, size_t limit) {
  return (unsigned)(random_word(maker) % limit);
}

#define ANY_OF(vector) ((vector).items[below(maker, (vector).count)])

static void study(GraphMaker *maker, const Formula *formula, IntMap *seen) {
  if (!formula || int_map_get(seen, formula->index))
    return;
  int_map_put(seen, formula->index, 1);
  for (unsigned i = 0; i < COUNT_OF(formula->operands); i++)
    study(maker, formula->operands[i], seen);
  maker->reads_operands |= formula->op == FORMULA_OPERAND_COUNT || formula->op == FORMULA_ARGUMENT;
  if (!formula_is_known(formula))
    return;
  const uint32_t key = (uint32_t)formula->value;
  if (formula->sort == SORT_WORD)
    VEC_PUSH(&maker->numbers, formula->value);
  else if (formula->sort == SORT_TYPE && key)
    VEC_PUSH(&maker->types, key);
  else if (formula->sort == SORT_OPCODE)
    VEC_PUSH(&maker->opcodes,
             int_map_get(&maker->matcher->numbering.kinds[DAGFOLD_OPCODES].by_key, key));
}

void study_meaning(GraphMaker *maker, const Meaning *meaning) {
  IntMap seen = {0};
  maker->numbers.count = maker->types.count = maker->opcodes.count = 0;
  maker->reads_operands = false;
  VEC_PUSH(&maker->numbers, 0);
  VEC_PUSH(&maker->opcodes, DF_IMM);
  study(maker, meaning->is_defined, &seen);
  study(maker, meaning->value, &seen);
  study(maker, meaning->type, &seen);
  int_map_free(&seen);
}

static uint64_t repeated(uint64_t element, unsigned width) {
  element &= UINT64_MAX >> (64 - width);
  for (; width < 64; width *= 2)
    element |= element << width;
  return element;
}

static uint64_t random_shape(GraphMaker *maker) {
  const unsigned shift = below(maker, 64) >> below(maker, 2);
  const uint64_t word = random_word(maker), run = UINT64_MAX >> below(maker, 64);
  switch (below(maker, 11)) {
  case 0:
    return below(maker, 70);
  case 1:
    return UINT64_C(1) << shift;
  case 2:
    return run << shift;
  case 3:
    return word & run;
  case 4:
    return (word & 255) << shift;
  case 5:
    return repeated(word & 1 ? run >> 32 << shift / 4 : (word >> 1 & 255) << (shift & 24),
                    2U << below(maker, 5));
  case 6:
    return (word & UINT64_C(0x0101010101010101)) * 255;
  case 7:
    return (uint64_t)ANY_OF(maker->numbers) << shift % 4;
  case 8:
    return word & 1 ? (uint64_t)ANY_OF(maker->numbers) & word << shift % 4
                    : UINT64_C(1) << shift | UINT64_C(1) << word % 32;
  default:
    return (uint64_t)ANY_OF(maker->numbers);
  }
}

static uint64_t random_integer(GraphMaker *maker) {
  const uint64_t shape = random_shape(maker);
  const uint64_t forms[] = {shape, shape, shape, shape, ~shape, -shape, shape + 1, shape - 1};
  return forms[below(maker, COUNT_OF(forms))];
}

// Mostly a few bits of fraction, and an exponent near that of 1 or at either end.
static uint64_t random_real(GraphMaker *maker, const DagfoldType *type) {
  const unsigned width = type->bits < 64 ? type->bits : 64;
  const unsigned exponent_bits = width == 64 ? 11 : strcmp(type->name, "f16") ? 8 : 5;
  const unsigned fraction_bits = width - 1 - exponent_bits, most = (1U << exponent_bits) - 1;
  const uint64_t exponents[] = {0, most, most / 2, most / 2 + below(maker, 11) - 5,
                                below(maker, most)};
  const uint64_t fractions[] = {0, 0, (uint64_t)below(maker, 32) << (fraction_bits - 5),
                                UINT64_C(1) << below(maker, fraction_bits)};
  if (!below(maker, 6))
    return random_integer(maker);
  return (uint64_t)below(maker, 2) << (width - 1) | exponents[below(maker, 5)] << fraction_bits |
         fractions[below(maker, 4)];
}

static bool is_constant(unsigned opcode) { return opcode >= DF_IMM && opcode < DF_COND; }
static bool is_integer(unsigned opcode) { return opcode == DF_IMM || opcode == DF_TIMM; }

static bool suits(const GraphMaker *maker, unsigned opcode, unsigned type) {
  const unsigned flags = maker->target->types[type].flags;
  return type &&
         (!is_constant(opcode) || flags == (is_integer(opcode) ? DAGFOLD_INTEGER : DAGFOLD_FLOAT));
}

static unsigned random_type(GraphMaker *maker, unsigned opcode) {
  static const char *const usual[] = {"i1",   "i8",    "i16",   "i32",     "i32",  "i64",  "i64",
                                      "i128", "f16",   "bf16",  "f32",     "f64",  "f128", "v4i32",
                                      "v8i8", "v2f64", "v16i1", "nxv4i32", "v8i32"};
  for (;;) {
    const unsigned type =
        maker->types.count && below(maker, 2)
            ? ANY_OF(maker->types)
            : dagfold_find(maker->target, DAGFOLD_TYPES, usual[below(maker, COUNT_OF(usual))]);
    if (suits(maker, opcode, type) && maker->target->types[type].bits)
      return type;
  }
}

static int64_t random_constant(GraphMaker *maker, const TrialNode *node) {
  if (node->opcode == DF_COND)
    return below(maker, maker->target->names[DAGFOLD_CONDITIONS].limit);
  if (!is_constant(node->opcode))
    return node->opcode == DF_VT ? random_type(maker, 0) : 0;
  const DagfoldType *const type = &maker->target->types[node->types[0]];
  const uint64_t bits = is_integer(node->opcode) ? random_integer(maker) : random_real(maker, type);
  const unsigned unused = type->bits < 64 ? 64 - type->bits : 0;
  return (int64_t)(bits << unused) >> unused;
}

static DagfoldMemory random_access(GraphMaker *maker) {
  return (DagfoldMemory){random_type(maker, 0),
                         (DagfoldExtension)below(maker, 4),
                         below(maker, 2),
                         !below(maker, 4),
                         (DagfoldOrdering)below(maker, 7),
                         below(maker, 2) ? below(maker, 8) : (unsigned)ANY_OF(maker->numbers),
                         1U << below(maker, 8)};
}

static unsigned random_opcode(GraphMaker *maker) {
  return below(maker, 4) ? ANY_OF(maker->opcodes)
                         : below(maker, maker->target->names[DAGFOLD_OPCODES].limit);
}

static unsigned at_most(unsigned count, unsigned limit) { return count < limit ? count : limit; }

static void add_results(GraphMaker *maker, TrialNode *node, const Tree *tree) {
  for (unsigned i = 0; i < node->result_count; i++) {
    const unsigned type = tree && i < tree->type_count ? tree->types[i] : 0;
    const bool is_kept = suits(maker, node->opcode, type) && maker->target->types[type].bits;
    node->types[i] = is_kept && below(maker, 8) ? type : random_type(maker, node->opcode);
    node->uses[i] = below(maker, 2) ? 1 : below(maker, 4);
  }
}

static DagfoldValue make_node(GraphMaker *maker, const Tree *tree, unsigned opcode,
                              unsigned depth) {
  const bool is_node = tree && tree->term->kind == TERM_NODE;
  if (is_node)
    opcode = opcode_number(&maker->matcher->numbering, tree->term->node);
  else if (tree && tree->term->kind == TERM_CONDITION)
    opcode = DF_COND;
  else if (tree && tree->term->kind == TERM_VALUE_TYPE && !tree->name)
    opcode = DF_VT;
  const DagfoldNodeInfo info = dagfold_node_info(maker->target, opcode);
  TrialNode *const node = ARENA_NEW(&maker->arena, TrialNode);
  *node = (TrialNode){opcode, info.flags};
  VEC_PUSH(&maker->nodes, node);
  const unsigned results = is_node ? tree->type_count : info.result_count;
  node->result_count = at_most(depth < DEPTH && !results ? 1 : results, MOST_TRIAL_RESULTS);
  add_results(maker, node, tree);
  node->chain_uses = below(maker, 2);
  node->constant = random_constant(maker, node);
  if (info.flags & (DAGFOLD_NODE_HAS_ACCESS | DAGFOLD_NODE_HAS_CHAIN))
    node->memory = random_access(maker);
  // An assertion node of LLVM's has one more than its profile says.
  const unsigned operands =
      (is_node ? tree->child_count : info.operand_count) + (opcode > DF_VT && !below(maker, 4));
  node->operand_count = depth && maker->reads_operands ? at_most(operands, MOST_TRIAL_OPERANDS) : 0;
  for (unsigned i = 0; i < node->operand_count; i++)
    node->operands[i] =
        make_node(maker, is_node && i < tree->child_count ? tree->children[i] : NULL,
                  random_opcode(maker), depth - 1);
  return dagfold_value(node, depth < DEPTH ? below(maker, node->result_count) : 0);
}

void make_graph(GraphMaker *maker, const Tree *tree, unsigned opcode, Trial *trial) {
  arena_reset(&maker->arena);
  maker->nodes.count = 0;
  trial->subject = make_node(maker, tree, opcode ? opcode : random_opcode(maker), DEPTH);
  const TrialNode *const root = trial->subject.node;
  trial->is_computed = root->opcode == DF_TIMM && below(maker, 2);
  for (unsigned i = 0; maker->reads_operands && i < MOST_TRIAL_OPERANDS; i++)
    trial->arguments[i] = make_node(maker, NULL, random_opcode(maker), i < 3);
}

void graph_maker_free(GraphMaker *maker) {
  VEC_FREE(&maker->nodes);
  VEC_FREE(&maker->numbers);
  VEC_FREE(&maker->types);
  VEC_FREE(&maker->opcodes);
  arena_free(&maker->arena);
}
