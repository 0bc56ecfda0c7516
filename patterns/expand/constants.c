#include "patterns/expand/constants.h"

bool is_operation(const Target *target, const Tree *tree, const char *opcode) {
  return tree->term->kind == TERM_NODE && tree->term->node->opcode &&
         !strcmp(symbol_text(target->symbols, tree->term->node->opcode), opcode);
}

const Tree *tree_named(const Tree *source, Symbol name) {
  const Tree *found = source->name == name ? source : NULL;
  for (uint32_t i = 0; !found && i < source->child_count; i++)
    found = tree_named(source->children[i], name);
  return found;
}

DfArithmetic arithmetic_of(const Target *target, const Tree *tree) {
  static const char *const opcodes[DF_NO_ARITHMETIC] = {
      [DF_SUM] = "ISD::ADD",           [DF_DIFFERENCE] = "ISD::SUB",
      [DF_PRODUCT] = "ISD::MUL",       [DF_BITS_OF_BOTH] = "ISD::AND",
      [DF_BITS_OF_EITHER] = "ISD::OR", [DF_BITS_OF_ONE] = "ISD::XOR"};
  const ValueType *const type = &target->types.items[tree->type_count ? tree->types[0] : NO_TYPE];
  const bool is_word = type->is_integer && !type->is_vector && type->bits && type->bits <= 64;
  for (unsigned i = 0; is_word && tree->child_count == 2 && i < DF_NO_ARITHMETIC; i++)
    if (is_operation(target, tree, opcodes[i]))
      return (DfArithmetic)i;
  return DF_NO_ARITHMETIC;
}

bool is_constant_part(const Target *target, const Pattern *expansion, const Tree *tree) {
  if (tree->name)
    return is_operation(target, tree_named(expansion->source, tree->name), CONSTANT_OPCODE);
  if (tree->term->kind == TERM_LITERAL || tree->term->kind == TERM_TRANSFORM)
    return true;
  return arithmetic_of(target, tree) != DF_NO_ARITHMETIC &&
         is_constant_part(target, expansion, tree->children[0]) &&
         is_constant_part(target, expansion, tree->children[1]);
}
