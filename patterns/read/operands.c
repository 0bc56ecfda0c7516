// How an instruction in a result meets its signature: which values it gives, and which children
// fill which operands.
#include "patterns/builder.h"

#define SAY(...) arena_format(&builder->scratch, __VA_ARGS__)

const Term *implicit_result(Builder *builder, const Instruction *instruction) {
  if (!instruction->defs.count)
    return NULL;
  const Term *const first = term_of_def(builder, instruction->defs.items[0]->record);
  const bool has_one_type = first->types && first->types < builder->target->types.count;
  return has_one_type && first->types != builder->target->other_type ? first : NULL;
}

uint32_t instruction_value_count(Builder *builder, const Instruction *instruction) {
  uint32_t count = implicit_result(builder, instruction) != NULL;
  for (uint32_t i = 0; i < instruction->signature->out_count; i++)
    count += !instruction->signature->operands.items[i].term->operand->has_defaults;
  return count;
}

// How many machine operands a child of an instruction gives.
static uint32_t width_of(const Term *term, bool is_leaf) {
  if (term->kind == TERM_COMPLEX)
    return term->complex->operand_count;
  return is_leaf && term->operand ? part_count(term) : 1;
}

uint32_t children_for(const Signature *signature, uint32_t position, const Term *next,
                      bool is_leaf) {
  const Operand *const operand = &signature->operands.items[position];
  if (operand->term->operand->has_defaults && (position < signature->optional_from || !next))
    return 0;
  return next && width_of(next, is_leaf) >= operand->count ? 1 : operand->count;
}

void result_operands(const Tree *instruction, Trees *operands) {
  const Signature *const signature = instruction->term->instruction->signature;
  const Tree *const *next = instruction->children;
  const Tree *const *const end = next + instruction->child_count;
  for (uint32_t i = instruction->term->instruction->result_count; i < signature->operands.count;
       i++) {
    uint32_t count = children_for(signature, i, next < end ? (*next)->term : NULL,
                                  next < end && (*next)->is_leaf);
    if (!count)
      VEC_EACH (value, &signature->operands.items[i].term->operand->defaults)
        VEC_PUSH(operands, *value);
    for (; count && next < end; count--)
      VEC_PUSH(operands, *next++);
  }
  while (next < end)
    VEC_PUSH(operands, *next++);
}

static const char *inputs_text(Builder *builder, const Instruction *instruction) {
  const Signature *const signature = instruction->signature;
  const char *text = "";
  for (uint32_t i = instruction->result_count; i < signature->operands.count && strlen(text) < 400;
       i++) {
    const Operand *const operand = &signature->operands.items[i];
    text = SAY("%s%s%s:$%s%s%s", text, *text ? ", " : "", operand->term->name,
               text_of(builder, operand->name),
               operand->count > 1 ? SAY(" (%u parts)", operand->count) : "",
               !operand->term->operand->has_defaults ? ""
               : i < signature->optional_from        ? " (always left out)"
                                                     : " (optional)");
  }
  return *text ? text : "no operands";
}

void fail_operand_count(Builder *builder, const Node *node, const Operand *missing, uint32_t used) {
  if (missing && used < node->child_count)
    diagnose(
        builder, node->children[used]->place,
        "$%s of '%s' has %u parts, so it takes that many values or one that has them all, not %s",
        text_of(builder, missing->name), node->term->name, missing->count,
        node_text(builder, node->children[used]));
  else if (missing)
    diagnose(builder, node->place, "'%s' is given %u operand%s, and lacks one for $%s",
             node->term->name, node->child_count, plural(node->child_count),
             text_of(builder, missing->name));
  else
    diagnose(builder, node->children[used]->place, "'%s' takes %u operand%s, not %u",
             node->term->name, used, plural(used), node->child_count);
  report_note(builder->session, record_location(node->term->record), "'%s' takes %s",
              node->term->name, inputs_text(builder, node->term->instruction));
  abandon(builder);
}
