// Compiles a source pattern into the operations of a match program.
#include "emit/isel/compile/programs/compiler.h"

// So many calls of code are worth sharing as a group.
enum { LEAST_GROUP = 3 };

// A tree that is being compiled.
typedef struct Visit {
  const Tree *tree;
  // Where it stands in its pattern.
  Stage *stage;
  Path path;
  Coverage coverage;
  bool is_settled_callee; // whether a switch has made sure of the intrinsic that this leaf names
  uint32_t part;          // for a child of a complex pattern, the slot of the part that it meets
  // compile_tree works out the rest.
  uint32_t type, slot;
  bool is_bound; // whether a later operation reads the slot
  bool calls_complex;
} Visit;

static Folding compile_tree(Compiler *compiler, Visit *visit);

// A side of a node with two constants can be either, whatever the switch saw.
static bool is_settled(const Compiler *compiler, unsigned kind, Path path) {
  VEC_EACH (test, compiler->settled)
    if (*test == test_at(kind, path))
      return kind != DF_ON_OPCODE || last_step(path) < DF_OTHER_SIDE;
  return false;
}

static bool takes_more_operands(const Tree *tree, Coverage coverage) {
  const bool is_variadic = tree_properties(tree) & NODE_VARIADIC;
  return (is_variadic && coverage == COVER_ROOT) ||
         (!tree->child_count && (is_variadic || tree->term->node->operand_count < 0));
}

// Whether the node reaches an instruction as itself, and not in a register.
static bool stands_for_itself(const Tree *tree, uint32_t opcode, Coverage coverage) {
  return coverage == COVER_ROOT ||
         (!tree->child_count && tree->term->node->operand_count == 0 && opcode != DF_UNDEF &&
          !(tree_properties(tree) & NODE_HAS_CHAIN));
}

static void require_node(const Visit *visit, uint32_t opcode) {
  if (visit->part)
    PUT_OP(&visit->stage->walk, DF_PART_IS_NODE, opcode);
}

static void put_operand(const Visit *visit) {
  require_node(visit, 0);
  const bool calls_code = visit->calls_complex && !term_nonterminal(visit->tree->term);
  PUT_OP(&visit->stage->walk, calls_code ? DF_COMPLEX_INPUT : DF_OPERAND, visit->type, visit->slot);
}

static void put_node(const Compiler *compiler, const Visit *visit) {
  const Tree *const tree = visit->tree;
  const Coverage coverage = visit->coverage;
  const uint32_t opcode = opcode_number(&compiler->matcher->numbering, tree->term->node);
  const bool is_known = coverage == COVER_ROOT || is_settled(compiler, DF_ON_OPCODE, visit->path);
  const uint32_t checked = is_known ? 0 : opcode;
  if ((opcode == DF_IMM || opcode == DF_TIMM) && !tree->child_count) {
    PUT_OP(&visit->stage->walk, visit->part ? DF_PART_IS_CONSTANT : DF_CONSTANT, checked,
           visit->type, visit->slot);
    return;
  }
  require_node(visit, opcode);
  const bool is_open = takes_more_operands(tree, coverage);
  if (coverage == COVER_ROOT)
    PUT_OP(&visit->stage->walk, DF_ROOT, visit->type, tree->child_count, is_open);
  else
    PUT_OP(&visit->stage->walk, DF_NODE, checked, visit->type, tree->child_count, is_open);
  if (visit->is_bound)
    PUT_OP(&visit->stage->walk, DF_BIND, visit->slot,
           stands_for_itself(tree, opcode, coverage) ? DAGFOLD_LEAF : DAGFOLD_VALUE);
}

static void put_literal(Compiler *compiler, const Visit *visit) {
  const uint32_t number = number_index(compiler, visit->tree->term->literal);
  if (visit->part) {
    PUT_OP(&visit->stage->walk, DF_PART_IS_LITERAL, number, visit->type, visit->slot);
    return;
  }
  put_operand(visit);
  PUT_OP(&visit->stage->walk, DF_LITERAL, number);
}

static void put_leaf_value(const Visit *visit, uint32_t opcode, uint32_t content) {
  require_node(visit, opcode);
  PUT_OP(&visit->stage->walk, DF_LEAF_VALUE, opcode, visit->type, visit->slot, content);
}

static uint32_t constant_kind(const Tree *tree) {
  const TermKind kind = tree->term->kind;
  return kind == TERM_ALL_ONES    ? DF_ALL_ONES
         : kind == TERM_ALL_ZEROS ? DF_ALL_ZEROS
                                  : DF_AN_INTEGER;
}

static void put_splat(const Visit *visit) {
  put_operand(visit);
  PUT_OP(&visit->stage->walk, DF_SPLAT, constant_kind(visit->tree));
  if (visit->is_bound && visit->coverage == COVER_ROOT)
    PUT_OP(&visit->stage->walk, DF_BIND, visit->slot, DAGFOLD_LEAF);
}

// Puts the operations that reach the tree's value, test what sort it is, and bring it into its
// slot.
static void put_visit(Compiler *compiler, const Visit *visit) {
  Numbering *const numbering = &compiler->matcher->numbering;
  const Term *const term = visit->tree->term;
  if (term->kind == TERM_NODE) {
    put_node(compiler, visit);
  } else if (term->kind == TERM_LITERAL) {
    put_literal(compiler, visit);
  } else if (term->kind == TERM_CONDITION) {
    put_leaf_value(visit, DF_COND, def_number(numbering, DAGFOLD_CONDITIONS, term->record));
  } else if (term->kind == TERM_VALUE_TYPE && !visit->tree->name) {
    put_leaf_value(visit, DF_VT, term->value_type);
  } else if (term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS) {
    put_splat(visit);
  } else if (term->kind == TERM_INTRINSIC && !visit->is_settled_callee) {
    put_operand(visit);
    PUT_OP(&visit->stage->walk, DF_INTRINSIC, callee_number(numbering, term->intrinsic));
  } else if (!visit->part || visit->calls_complex) { // a hook answers for the type of a part
    put_operand(visit);
  }
}

static Folding stronger(Folding one, Folding other) { return one > other ? one : other; }

static Folding compile_operands(Compiler *compiler, const Visit *visit) {
  const Tree *const tree = visit->tree;
  const unsigned left = swappable_operand(compiler->matcher, tree);
  if (left != NO_SWAP)
    PUT_OP(&visit->stage->walk, DF_SWAP, left, constant_kind(tree->children[left + 1]));
  Folding folding = FOLDS_NOTHING;
  for (uint32_t i = 0; i < tree->child_count; i++) {
    Visit below = {tree->children[i], visit->stage, child_path(tree, left, visit->path, i),
                   visit->coverage == COVER_KEPT ? COVER_KEPT : COVER_FOLDED,
                   i == 0 && is_settled(compiler, DF_ON_INTRINSIC, visit->path)};
    folding = stronger(folding, compile_tree(compiler, &below));
  }
  return folding;
}

void close_stage(Compiler *compiler, Stage *stage) {
  const uint32_t first = stage->walk.count;
  ops_append(&stage->walk, &stage->predicates);
  ops_append(&stage->walk, &stage->last);
  if (stage->walk.count - first >= LEAST_GROUP)
    programs_group(&compiler->matcher->programs, &stage->walk, first, 0);
  stage->predicates.count = stage->last.count = 0;
}

void stage_free(Stage *stage) {
  VEC_FREE(&stage->walk);
  VEC_FREE(&stage->predicates);
  VEC_FREE(&stage->last);
}

// The children of a complex pattern are a stage of their own, which follows its call.
static void compile_complex(Compiler *compiler, const Visit *visit) {
  const Tree *const tree = visit->tree;
  const uint32_t hook =
      term_nonterminal(tree->term) ? 0 : complex_hook(compiler->matcher, tree->term->complex);
  Ops *const ops = &visit->stage->last;
  if (hook)
    PUT_OP(ops, DF_COMPLEX, hook, visit->slot, complex_slot_count(tree));
  else
    VEC_PUSH(ops, derive_op(compiler, tree, visit->coverage, visit->slot));
  Stage parts = {0};
  for (uint32_t i = 0, part = visit->slot; i < tree->child_count; i++) {
    compile_tree(compiler, &(Visit){tree->children[i], &parts, NO_PATH, COVER_KEPT, false, part});
    part += part_width(tree->children[i]);
  }
  close_stage(compiler, &parts);
  if (parts.walk.count)
    programs_group(&compiler->matcher->programs, &parts.walk, 0, hook);
  ops_append(ops, &parts.walk);
  stage_free(&parts);
}

// A name that stands twice for one complex pattern has it called once.
static void choose_slot(Compiler *compiler, Visit *visit, Binding *binding) {
  const Tree *const tree = visit->tree;
  const bool is_own = binding && binding->tree->term == tree->term;
  visit->calls_complex =
      tree->term->kind == TERM_COMPLEX && !(is_own && binding->is_matched && !tree->child_count);
  if (visit->calls_complex) {
    visit->slot = is_own && !binding->is_matched ? binding->results : 0;
    visit->slot = visit->slot ? visit->slot : new_slots(compiler, complex_slot_count(tree));
    if (is_own)
      binding->is_matched = true;
  } else if (binding && binding->slot && !binding->is_repeated) {
    visit->slot = binding->slot;
  } else if (has_predicate_code(tree)) {
    visit->slot = new_slots(compiler, 1);
  }
  visit->is_bound = visit->slot || (binding && binding->is_repeated);
}

// It pays where the walk is long. A side of a node with two constants can be either.
static void plan_early_check(Compiler *compiler, Binding *binding, Path path) {
  enum { THREE_STEPS = 1 << 8 };
  if (!path || path == NO_PATH || last_step(path) >= DF_OTHER_SIDE)
    return;
  if (binding->path && (binding->path >= THREE_STEPS || path >= THREE_STEPS))
    compiler->early_check = (Op){DF_SAME_AT, {binding->path, path}};
  binding->path = path;
}

// All that concerns the tree's own value.
static void compile_value(Compiler *compiler, Visit *visit) {
  const Tree *const tree = visit->tree;
  Binding *const binding = binding_of(compiler, tree->name);
  if (binding && binding->is_repeated && !binding->slot)
    binding->slot = new_slots(compiler, binding->width);
  if (binding && binding->is_kept && visit->coverage == COVER_FOLDED)
    visit->coverage = COVER_KEPT;
  if (has_checked_type(compiler->target, tree))
    visit->type = tree->term->kind == TERM_COMPLEX && visit->path
                      ? address_type_index(compiler, tree->types[0])
                      : type_index(compiler, tree->types[0]);
  choose_slot(compiler, visit, binding);

  Ops *const ops = &visit->stage->walk;
  // Only the first sub-operand is matched. The others are just passed on.
  for (uint32_t i = 1;
       visit->part && binding && binding->slot && i < part_width(tree) && i < binding->width; i++)
    PUT_OP(ops, DF_PART, visit->part + i, binding->slot + i);
  if (visit->part)
    PUT_OP(ops, DF_PART, visit->part, visit->calls_complex ? 0 : visit->slot);
  put_visit(compiler, visit);
  if (binding && binding->is_repeated) {
    PUT_OP(ops, DF_REPEAT, visit->slot, binding->slot);
    plan_early_check(compiler, binding, visit->path);
  }
  const uint32_t first_check = ops->count;
  put_checks(compiler, visit->stage, tree, visit->slot);
  if (visit->part && ops->count != first_check)
    ops_insert(ops, first_check, (Op){DF_PART_IS_NODE, {0}});
}

static Folding compile_tree(Compiler *compiler, Visit *visit) {
  const Tree *const tree = visit->tree;
  Ops *const ops = &visit->stage->walk;
  const uint32_t first = ops->count, first_use = compiler->folding_uses;
  compile_value(compiler, visit);
  const uint32_t after_checks = ops->count;
  const bool has_operands = tree->term->kind == TERM_NODE && tree->child_count;
  Folding folding = put_effect(compiler, ops, tree, visit->coverage);
  if (visit->calls_complex)
    compile_complex(compiler, visit);
  else if (has_operands)
    folding = stronger(folding, compile_operands(compiler, visit));
  if (folding && visit->coverage == COVER_FOLDED && !term_nonterminal(tree->term))
    ops_insert(ops, after_checks, absorb_op(compiler, tree, folding, first_use));
  if (has_operands && visit->path)
    programs_group(&compiler->matcher->programs, ops, first, 0);
  return folding;
}

// The root of a rule is folded into the instruction that uses it, like any other node.
void compile_match(Compiler *compiler) {
  const Coverage coverage = pattern_goal(compiler->pattern) ? COVER_FOLDED : COVER_ROOT;
  compile_tree(compiler, &(Visit){compiler->pattern->source, &compiler->match, 0, coverage});
  put_order_of_effects(compiler, &compiler->match);
  if (compiler->matcher->is_for_selector && compiler->early_check.kind == DF_SAME_AT)
    ops_insert(&compiler->match.walk, 0, compiler->early_check);
}
