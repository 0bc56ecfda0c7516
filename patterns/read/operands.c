// How an instruction in a result meets its signature: which values it gives, and which children
// fill which operands.
#include "patterns/read/reader.h"

#define SAY(...) arena_format(&reader->reporter->scratch, __VA_ARGS__)

const Term *implicit_result(Reader *reader, const Term *instruction) {
  assert(instruction->kind == TERM_INSTRUCTION);
  const RegisterList *const defs = instruction->inferred->defs;
  if (!defs->count)
    return NULL;
  const Term *const first = term_of_def(reader, defs->items[0]->record);
  const bool has_one_type = first->types && first->types < reader->target->types.count;
  return has_one_type && first->types != reader->target->other_type ? first : NULL;
}

uint32_t instruction_value_count(Reader *reader, const Term *instruction) {
  const Signature *const signature = instruction->instruction->signature;
  uint32_t count = implicit_result(reader, instruction) != NULL;
  for (uint32_t i = 0; i < signature->out_count; i++)
    count += !signature->operands.items[i].class->has_defaults;
  return count;
}

// How many machine operands a child of an instruction gives.
static uint32_t width_of(const Term *term, bool is_leaf) {
  if (term->kind == TERM_COMPLEX)
    return term->complex->operand_count;
  return is_leaf && term->part_count ? term->part_count : 1;
}

uint32_t children_for(const Signature *signature, uint32_t position, const Term *next,
                      bool is_leaf) {
  assert(position < signature->operands.count);
  const Operand *const operand = &signature->operands.items[position];
  if (operand->class->has_defaults && (position < signature->optional_from || !next))
    return 0;
  return next && width_of(next, is_leaf) >= operand->count ? 1 : operand->count;
}

static const char *inputs_text(Reader *reader, const Term *instruction) {
  const Signature *const signature = instruction->instruction->signature;
  const char *text = "";
  for (uint32_t i = instruction->inferred->result_count;
       i < signature->operands.count && strlen(text) < 400; i++) {
    const Operand *const operand = &signature->operands.items[i];
    text = SAY("%s%s%s:$%s%s%s", text, *text ? ", " : "", operand->class->name,
               spelling_of(reader->schema, operand->name),
               operand->count > 1 ? SAY(" (%u parts)", operand->count) : "",
               !operand->class->has_defaults  ? ""
               : i < signature->optional_from ? " (always left out)"
                                              : " (optional)");
  }
  return *text ? text : "no operands";
}

void fail_operand_count(Reader *reader, const Node *node, const Operand *missing, uint32_t used) {
  if (missing && used < node->child_count)
    diagnose(
        reader->reporter, node->children[used]->place,
        "$%s of '%s' has %u parts, so it takes that many values or one that has them all, not %s",
        spelling_of(reader->schema, missing->name), node->term->name, missing->count,
        node_text(reader, node->children[used]));
  else if (missing)
    diagnose(reader->reporter, node->place, "'%s' is given %u operand%s, and lacks one for $%s",
             node->term->name, node->child_count, plural(node->child_count),
             spelling_of(reader->schema, missing->name));
  else
    diagnose(reader->reporter, node->children[used]->place, "'%s' takes %u operand%s, not %u",
             node->term->name, used, plural(used), node->child_count);
  report_note(reader->reporter->session, record_location(node->term->record), "'%s' takes %s",
              node->term->name, inputs_text(reader, node->term));
  abandon(reader->reporter);
}
