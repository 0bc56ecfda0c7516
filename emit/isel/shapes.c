// Compiles a source pattern into shapes.
#include "emit/isel/compiler.h"

// Where a tree stands in its pattern.
typedef struct Site {
  Path path;
  Fate fate;
  bool is_settled_callee; // whether a switch has made sure of the intrinsic that this leaf names
} Site;

typedef struct Shape {
  uint32_t head, opcode;
  bool has_effect;
} Shape;

static uint32_t compile_tree(Compiler *compiler, const Tree *tree, Site site, bool *has_effect);

// A side of a node with two constants can be either, whatever the switch saw.
static bool is_settled(const Compiler *compiler, unsigned kind, Path path) {
  VEC_EACH (question, compiler->settled)
    if (*question == question_at(kind, path))
      return kind != DF_ON_OPCODE || last_step(path) < DF_OTHER_SIDE;
  return false;
}

static bool takes_more_operands(const Tree *tree, Fate fate) {
  const bool is_variadic = tree_properties(tree) & NODE_VARIADIC;
  return (is_variadic && fate == FATE_ROOT) ||
         (!tree->child_count && (is_variadic || tree->term->node->operand_count < 0));
}

// Whether the node reaches an instruction as itself, and not in a register.
static bool stands_for_itself(const Tree *tree, uint32_t opcode, Fate fate) {
  return fate == FATE_ROOT || (!tree->child_count && tree->term->node->operand_count == 0 &&
                               opcode != DF_UNDEF && !(tree_properties(tree) & NODE_HAS_CHAIN));
}

static Shape put_node(Compiler *compiler, const Tree *tree, Site site) {
  const uint32_t opcode = opcode_number(&compiler->matcher->numbering, tree->term->node);
  const bool is_known = site.fate == FATE_ROOT || is_settled(compiler, DF_ON_OPCODE, site.path);
  Shape shape = {DF_CONSTANT, is_known ? 0 : opcode, false};
  if ((opcode == DF_IMM || opcode == DF_TIMM) && !tree->child_count)
    return shape;
  const unsigned kind = node_shape_kind(compiler->matcher, tree);
  shape.head = kind | (uint32_t)tree->child_count << 8;
  shape.head |= takes_more_operands(tree, site.fate) ? DF_OPEN_ENDED : 0;
  shape.head |= stands_for_itself(tree, opcode, site.fate) ? DF_AS_LEAF : 0;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    const Site below = {child_path(tree, kind, site.path, i),
                        site.fate == FATE_KEPT ? FATE_KEPT : FATE_FOLDED,
                        i == 0 && is_settled(compiler, DF_ON_INTRINSIC, site.path)};
    put_word(compiler, compile_tree(compiler, tree->children[i], below, &shape.has_effect));
  }
  return shape;
}

// A name that stands twice for one complex pattern has it called once.
static Shape put_complex(Compiler *compiler, const Tree *tree, Binding *binding) {
  const bool is_binding = binding && binding->tree->term == tree->term;
  if (is_binding && binding->is_matched && !tree->child_count)
    return (Shape){DF_ANY, 0, false};
  const uint32_t count = complex_result_count(tree);
  uint32_t results = is_binding && !binding->is_matched ? binding->results : 0;
  if (!results) {
    results = compiler->slot_count;
    compiler->slot_count += count;
  }
  if (is_binding)
    binding->is_matched = true;
  put_word(compiler, complex_hook(&compiler->matcher->numbering, tree->term->complex));
  put_word(compiler, results);
  put_word(compiler, count);
  Shape shape = {DF_COMPLEX | (uint32_t)tree->child_count << 8, 0, false};
  for (uint32_t i = 0; i < tree->child_count; i++)
    put_word(compiler, compile_tree(compiler, tree->children[i], (Site){NO_PATH, FATE_KEPT, false},
                                    &shape.has_effect));
  return shape;
}

static Shape put_leaf_with(Compiler *compiler, unsigned kind, uint32_t opcode, uint32_t word) {
  put_word(compiler, word);
  return (Shape){kind, opcode, false};
}

// Puts the words that follow a shape's head.
static Shape put_rest(Compiler *compiler, const Tree *tree, Site site, Binding *binding) {
  Numbering *const numbering = &compiler->matcher->numbering;
  const Term *const term = tree->term;
  switch (term->kind) {
  case TERM_NODE:
    return put_node(compiler, tree, site);
  case TERM_COMPLEX:
    return put_complex(compiler, tree, binding);
  case TERM_LITERAL:
    return put_leaf_with(compiler, DF_LITERAL, 0, number_place(compiler, term->literal));
  case TERM_CONDITION:
    return put_leaf_with(compiler, DF_HOLDER | DF_AS_LEAF, DF_COND,
                         def_number(numbering, DAGFOLD_CONDITIONS, term->record));
  case TERM_VALUE_TYPE:
    if (tree->name)
      break;
    return put_leaf_with(compiler, DF_HOLDER, DF_VT, term->value_type);
  case TERM_INTRINSIC:
    if (site.is_settled_callee)
      break;
    return put_leaf_with(compiler, DF_INTRINSIC, 0, callee_number(numbering, term->intrinsic));
  case TERM_ALL_ONES:
  case TERM_ALL_ZEROS:
    return (Shape){(term->kind == TERM_ALL_ONES ? DF_ALL_ONES : DF_ALL_ZEROS) |
                       (site.fate == FATE_ROOT ? DF_AS_LEAF : 0),
                   0, false};
  default:
    break;
  }
  return (Shape){DF_ANY, 0, false};
}

// Most shapes are a test and no more, and are found from that without a search.
static uint32_t finish_shape(Compiler *compiler, uint32_t start, uint32_t test) {
  WordVec *const stack = &compiler->stack, *const bare = &compiler->bare_shapes;
  stack->items[start] = test;
  if (stack->count > start + 1)
    return word_pool_take(&compiler->matcher->shapes, stack, start);
  if (test >= bare->count)
    words_append_zeros(bare, test + 1 - bare->count);
  if (!bare->items[test])
    bare->items[test] = word_pool_add(&compiler->matcher->shapes, &test, 1);
  stack->count = start;
  return bare->items[test];
}

static uint32_t compile_tree(Compiler *compiler, const Tree *tree, Site site, bool *has_effect) {
  Binding *const binding = binding_of(compiler, tree->name);
  if (binding && binding->is_repeated && !binding->slot)
    binding->slot = compiler->slot_count++;
  if (binding && binding->is_kept && site.fate == FATE_FOLDED)
    site.fate = FATE_KEPT;
  const bool is_typed = has_checked_type(compiler->target, tree);
  const uint32_t type = is_typed ? type_place(compiler, tree->types[0]) : 0;

  const uint32_t start = compiler->stack.count;
  put_word(compiler, 0);
  Shape shape = put_rest(compiler, tree, site, binding);
  const uint32_t checks = compile_checks(compiler, tree, site.fate, &shape.has_effect);
  *has_effect |= shape.has_effect;

  const uint32_t test[DF_TEST_SIZE] = {
      shape.head | (is_typed ? DF_TYPED : 0) | (binding && binding->is_repeated ? DF_REPEATED : 0),
      type | (binding ? binding->slot << 8 : 0), shape.opcode, checks};
  return finish_shape(compiler, start,
                      word_pool_add(&compiler->matcher->tests, test, DF_TEST_SIZE));
}

uint32_t compile_shape(Compiler *compiler) {
  bool has_effect = false;
  return compile_tree(compiler, compiler->pattern->source, (Site){0, FATE_ROOT, false},
                      &has_effect);
}
