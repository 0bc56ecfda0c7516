// A named value of a result is of the kind that the source matched, however the result spells it.
#include "patterns/infer/operand_kinds.h"

typedef struct Search {
  const PatternSet *set;
  const Target *target;
  const Tree *source;
  PlacementTest *test;
  void *context;
  Trees operands; // a stack
} Search;

SourceBinding find_binding(const Tree *tree, const Tree *parent, Symbol name) {
  SourceBinding found = {tree->name == name ? tree : NULL, parent};
  for (uint32_t i = 0; i < tree->child_count && (!found.tree || found.tree->is_leaf); i++) {
    const SourceBinding below = find_binding(tree->children[i], tree, name);
    if (below.tree && (!found.tree || !below.tree->is_leaf))
      found = below;
  }
  return found;
}

bool has_opcode(const Target *target, const Tree *tree, const char *start) {
  return tree->term->kind == TERM_NODE &&
         !strncmp(symbol_text(target->symbols, tree->term->node->opcode), start, strlen(start));
}

bool is_made_by_target(const Target *target, const Tree *tree) {
  return tree && tree->term->kind == TERM_NODE &&
         (tree_intrinsic(tree) || !has_opcode(target, tree, "ISD::"));
}

// A frame index becomes a register and an offset once the frame is laid out.
static OperandKind kind_of_node(const Target *target, const Tree *tree) {
  const Term *const term = tree->term;
  if (has_opcode(target, tree, "ISD::FrameIndex") ||
      has_opcode(target, tree, "ISD::TargetFrameIndex"))
    return KIND_EITHER;
  if (term->role == ROLE_IMMEDIATE || term->role == ROLE_RESULT_LEAF)
    return KIND_IMMEDIATE;
  if (term->node->operand_count)
    return KIND_REGISTER;
  const bool is_computed =
      has_opcode(target, tree, "ISD::UNDEF") || (term->node->properties & NODE_HAS_CHAIN);
  return is_computed                            ? KIND_REGISTER
         : target->dialect->knows_operand_kinds ? KIND_IMMEDIATE
                                                : KIND_EITHER;
}

// A leaf that is no register class matches any value, which comes in a register unless something
// makes sure of a constant: a predicate's code, or the way in which LLVM makes the parent.
static OperandKind kind_of_wildcard(const Target *target, SourceBinding binding) {
  VEC_EACH (call, &binding.tree->annotations->calls)
    if (call->predicate->code)
      return KIND_EITHER;
  if (binding.tree->types[0] == target->other_type)
    return KIND_EITHER;
  const bool is_generic = binding.parent && has_opcode(target, binding.parent, "ISD::") &&
                          !has_opcode(target, binding.parent, "ISD::STEP_VECTOR") &&
                          binding.parent->term->role != ROLE_INTRINSIC_CALL;
  return target->dialect->knows_operand_kinds || is_generic ? KIND_REGISTER : KIND_EITHER;
}

static OperandKind kind_of_binding(const Target *target, SourceBinding binding) {
  const Term *const term = binding.tree->term;
  if (term->kind == TERM_COMPLEX || (binding.parent && binding.parent->term->kind == TERM_COMPLEX))
    return KIND_EITHER;
  if (term->kind == TERM_NODE)
    return binding.parent || !binding.tree->child_count ? kind_of_node(target, binding.tree)
                                                        : KIND_EITHER;
  if (term->kind == TERM_REGISTER_CLASS || term->kind == TERM_POINTER_CLASS)
    return (OperandKind)term->operand_kind;
  return kind_of_wildcard(target, binding);
}

static OperandKind kind_of_value(const Search *search, const Tree *value);

// On the prelude, the code for an integer returns a number. Other code may return anything.
static OperandKind kind_of_transform(const Search *search, const Tree *value) {
  const Transform *const transform = value->term->transform;
  if (!transform->code)
    return kind_of_value(search, value->children[0]);
  const char *const input = symbol_text(search->target->symbols, transform->input->opcode);
  const bool takes_integer =
      !strcmp(input, "ISD::Constant") || !strcmp(input, "ISD::TargetConstant");
  return search->target->dialect->knows_operand_kinds && takes_integer ? KIND_IMMEDIATE
                                                                       : KIND_EITHER;
}

static OperandKind kind_of_value(const Search *search, const Tree *value) {
  const SourceBinding binding =
      value->name ? find_binding(search->source, NULL, value->name) : (SourceBinding){0};
  if (binding.tree)
    return kind_of_binding(search->target, binding);
  switch (value->term->kind) {
  case TERM_INSTRUCTION:
  case TERM_REGISTER:
  case TERM_ZERO_REGISTER:
  case TERM_UNDEFINED_TIED:
    return KIND_REGISTER;
  case TERM_LITERAL:
  case TERM_REGISTER_CLASS:
  case TERM_SUBREGISTER_INDEX:
    return KIND_IMMEDIATE;
  case TERM_TRANSFORM:
    return kind_of_transform(search, value);
  default:
    return KIND_EITHER;
  }
}

// How many machine operands a value of a result fills.
static uint32_t width_of_value(const Search *search, const Tree *value) {
  const SourceBinding binding =
      value->name ? find_binding(search->source, NULL, value->name) : (SourceBinding){0};
  const Term *const term = (binding.tree ? binding.tree : value)->term;
  if (term->kind == TERM_COMPLEX)
    return term->complex->operand_count;
  const bool is_part = binding.parent && binding.parent->term->kind == TERM_COMPLEX;
  return is_part && term->part_count ? term->part_count : 1;
}

OperandKind value_kind(const PatternSet *set, const Pattern *pattern, const Tree *value) {
  return kind_of_value(&(Search){set, set->target, pattern->source}, value);
}

uint32_t value_width(const Pattern *pattern, const Tree *value) {
  return width_of_value(&(Search){.source = pattern->source}, value);
}

// In LLVM a predicate operand may declare an immediate part, and default it to a register.
static OperandKind kind_at(const Target *target, const Signature *signature, uint32_t position) {
  const Operand *whole = signature->operands.items;
  while (position >= whole->first + whole->count)
    whole++;
  return whole->class->has_defaults && !target->dialect->knows_operand_kinds
             ? KIND_EITHER
             : signature->machine_operands.items[position].class->kind;
}

static uint32_t total_width(const Search *search) {
  uint32_t width = 0;
  VEC_EACH (value, &search->operands)
    width += width_of_value(search, *value);
  return width;
}

// Where values and machine operands differ in number, it is not known which meets which.
static Placement check_inputs(Search *search, const Tree *tree) {
  const Instruction *const instruction = tree->term->instruction;
  const Signature *const signature = instruction->signature;
  if (tree->term->inferred->result_count >= signature->operands.count)
    return (Placement){0};
  uint32_t position = signature->operands.items[tree->term->inferred->result_count].first;
  search->operands.count = 0;
  result_operands(search->set, tree, &search->operands);
  if (!signature->is_variadic &&
      position + total_width(search) != signature->machine_operands.count)
    return (Placement){0};
  VEC_EACH (value, &search->operands) {
    if (position >= signature->machine_operands.count)
      break;
    const Placement placement = {instruction, &signature->machine_operands.items[position], *value};
    if (search->test(search->context, placement))
      return placement;
    position += width_of_value(search, *value);
  }
  return (Placement){0};
}

static Placement search_result(Search *search, const Tree *tree) {
  Placement found =
      tree->term->kind == TERM_INSTRUCTION ? check_inputs(search, tree) : (Placement){0};
  for (uint32_t i = 0; !found.instruction && i < tree->child_count; i++)
    found = search_result(search, tree->children[i]);
  return found;
}

Placement find_placement(const PatternSet *set, const Pattern *pattern, PlacementTest *test,
                         void *context) {
  Search search = {set, set->target, pattern->source, test, context};
  const Placement found = search_result(&search, pattern->result);
  VEC_FREE(&search.operands);
  return found;
}

static bool has_wrong_kind(void *context, Placement placement) {
  const Search *const search = context;
  const Signature *const signature = placement.instruction->signature;
  const OperandKind wanted = kind_at(
      search->target, signature, (uint32_t)(placement.operand - signature->machine_operands.items));
  const OperandKind given = wanted ? kind_of_value(search, placement.value) : KIND_EITHER;
  return given && given != wanted;
}

Placement find_kind_mismatch(const PatternSet *set, const Pattern *pattern) {
  return find_placement(set, pattern, has_wrong_kind, &(Search){set, set->target, pattern->source});
}

const char *kind_mismatch_text(const PatternSet *set, Placement mismatch, Arena *arena) {
  const Symbols *const symbols = set->target->symbols;
  const bool takes_register = mismatch.operand->class->kind == KIND_REGISTER;
  Buffer value = {0};
  if (mismatch.value->name)
    buffer_format(&value, "$%s", symbol_text(symbols, mismatch.value->name));
  else
    tree_print_plain(set, mismatch.value, &value);
  const char *const text =
      arena_format(arena, "operand $%s of '%s' takes %s, but %s is %s",
                   symbol_text(symbols, mismatch.operand->name), mismatch.instruction->name,
                   takes_register ? "a register" : "an immediate", buffer_string(&value),
                   takes_register ? "an immediate" : "in a register");
  buffer_free(&value);
  return text;
}
