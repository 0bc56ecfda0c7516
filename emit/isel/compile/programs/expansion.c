// Compiles the nodes of an expansion into an emit program.
#include "emit/isel/compile/programs/compiler.h"
#include "patterns/expand/constants.h"

static void put_value(Compiler *compiler, const Tree *tree);

static void put_children(Compiler *compiler, const Tree *tree) {
  for (uint32_t i = 0; i < tree->child_count; i++)
    put_value(compiler, tree->children[i]);
}

static void put_leaf(Compiler *compiler, const Tree *tree, uint32_t opcode, uint32_t content) {
  PUT_OP(&compiler->emit, DF_ADD_LEAF, opcode, type_index(compiler, tree->types[0]), content);
}

// A node that the expansion mentions twice is added once.
static void put_node(Compiler *compiler, const Tree *tree) {
  for (uint32_t i = 0; i < compiler->built.count; i++)
    if (compiler->built.items[i].tree == tree) {
      PUT_OP(&compiler->emit, DF_PUSH_BUILT, i);
      return;
    }
  put_children(compiler, tree);
  for (uint32_t i = 1; i < tree->type_count; i++)
    PUT_OP(&compiler->emit, DF_MORE_RESULTS, type_index(compiler, tree->types[i]));
  PUT_OP(&compiler->emit, DF_ADD_NODE,
         opcode_number(&compiler->matcher->numbering, tree->term->node), tree->child_count,
         type_index(compiler, tree->types[0]));
  compiler->pushes += tree->type_count - 1U;
  VEC_PUSH(&compiler->built, (Built){tree});
}

static void put_constant(Compiler *compiler, const Tree *tree) {
  const uint32_t type = type_index(compiler, tree->types[0]);
  put_children(compiler, tree);
  if (tree->term->kind == TERM_LITERAL)
    PUT_OP(&compiler->emit, DF_PUSH_NUMBER, type, number_index(compiler, tree->term->literal));
  else if (tree->term->kind == TERM_NODE)
    PUT_OP(&compiler->emit, DF_COMPUTE, arithmetic_of(compiler->target, tree), type);
  else if (!is_identity(compiler, tree->term->transform))
    put_transform_call(compiler, tree);
}

static void put_value(Compiler *compiler, const Tree *tree) {
  Numbering *const numbering = &compiler->matcher->numbering;
  const Term *const term = tree->term;
  if (++compiler->pushes > MAX_PATTERN_SIZE)
    return;
  if (tree->name)
    PUT_OP(&compiler->emit, DF_PUSH_SLOTS, binding_of(compiler, tree->name)->slot, 1);
  else if (is_constant_part(compiler->target, compiler->pattern, tree))
    put_constant(compiler, tree);
  else if (term->kind == TERM_CONDITION)
    put_leaf(compiler, tree, DF_COND, def_number(numbering, DAGFOLD_CONDITIONS, term->record));
  else if (term->kind == TERM_VALUE_TYPE)
    put_leaf(compiler, tree, DF_VT, term->value_type);
  else if (term->kind == TERM_INTRINSIC)
    put_leaf(compiler, tree, DF_TIMM, callee_number(numbering, term->intrinsic));
  else
    put_node(compiler, tree);
}

void compile_expansion(Compiler *compiler) {
  compiler->pushes = 1;
  compiler->matcher->needs |= NEEDS_ADD_NODE;
  put_value(compiler, compiler->pattern->result);
  PUT_OP(&compiler->emit, DF_FINISH_EXPANSION, 0);
}

// It has a score all the same, so that a cover which leaves its node in a register has a cost.
void put_outside_contest(Compiler *compiler) {
  const Pattern *const pattern = compiler->pattern;
  Ops *const ops = &compiler->match.walk;
  ops_insert(ops, 0, (Op){DF_UNOPPOSED, {0}});
  PUT_OP(ops, DF_SCORE, cover_cost(compiler->matcher->set, pattern),
         number_index(compiler, pattern->complexity), compiler->input_count);
}
