// Puts the engine's verdicts into words.
#include "emit/isel/explain/mismatches.h"

static const char *type_name(const Query *query, int64_t type) {
  return type ? query->matcher->set->target->types.items[type].name : "nothing";
}

static const char *describe_opcode(const Query *query, const QueryNode *node, uint32_t wanted) {
  const char *const name = number_name(&query->matcher->numbering, DAGFOLD_OPCODES, wanted);
  if (wanted == DF_TIMM && node->opcode == DF_IMM)
    return arena_format(query->arena, "%s is an imm, but the pattern has a timm", node->text);
  if (wanted == DF_IMM && node->opcode == DF_TIMM)
    return arena_format(query->arena, "%s is a timm, but the pattern has an imm", node->text);
  return arena_format(query->arena, "it has %s in place of %s",
                      wanted == DF_IMM ? "a constant" : name, node->text);
}

static const char *describe_constant(const Query *query, const QueryNode *node, int64_t wanted) {
  const char *text = arena_format(query->arena, "%lld", (long long)wanted);
  if (node->opcode == DF_COND)
    text = number_name(&query->matcher->numbering, DAGFOLD_CONDITIONS, (uint32_t)wanted);
  else if (node->opcode == DF_VT)
    text = type_name(query, wanted);
  return arena_format(query->arena, "it has %s in place of %s", text, node->text);
}

// What the access is, among the things that the pattern forbids.
static const char *describe_access(const DagfoldMemory *memory, uint32_t forbidden) {
  static const char *const extensions[] = {"does not extend", "extends with undefined bits",
                                           "extends with the sign", "extends with zeros"};
  if (forbidden & DF_EXTENSION(memory->extension))
    return extensions[memory->extension];
  if (forbidden & DF_TRUNCATING(memory->is_truncating))
    return memory->is_truncating ? "truncates" : "does not truncate";
  return "has another atomic ordering";
}

static const char *describe_refusal(Query *query, const Pattern *pattern, DfMismatch mismatch) {
  const QueryNode *const node = mismatch.node;
  const uint32_t hook = (uint32_t)mismatch.wanted;
  const Record *const owner = code_owner(query, pattern->source, hook);
  return arena_format(
      query->arena, "%s rejects %s",
      code_name(query, owner ? owner : query->matcher->hooks.items[hook - 1].record), node->text);
}

const char *describe_root(Query *query, const Pattern *pattern, const QueryNode *node) {
  const Intrinsic *const intrinsic = tree_intrinsic(pattern->source);
  const Term *const term = pattern->source->term;
  return arena_format(query->arena, "it has %s in place of %s",
                      intrinsic    ? intrinsic->name
                      : term->name ? term->name
                                   : "a constant",
                      node->text);
}

const char *describe_mismatch(Query *query, const Pattern *pattern, DfMismatch mismatch) {
  Arena *const arena = query->arena;
  const QueryNode *const node = mismatch.node;
  if (!node)
    return "a ComplexPattern's result is not what its operand asks for";
  switch (mismatch.reason) {
  case DF_MISMATCH_OPCODE:
    return describe_opcode(query, node, (uint32_t)mismatch.wanted);
  case DF_MISMATCH_TYPE:
    return arena_format(arena, "%s is %s, not %s", node->text,
                        type_name(query, node_type(query, node, 0)),
                        type_name(query, mismatch.wanted));
  case DF_MISMATCH_CONSTANT:
    return describe_constant(query, node, mismatch.wanted);
  case DF_MISMATCH_OPERAND_COUNT:
    return arena_format(arena, "%s has %u operands, not %d", node->text, node->operand_count,
                        (int)mismatch.wanted);
  case DF_MISMATCH_INTRINSIC:
    return arena_format(
        arena, "it has %s in place of %s",
        number_name(&query->matcher->numbering, DAGFOLD_INTRINSICS, (uint32_t)mismatch.wanted),
        node->text);
  case DF_MISMATCH_SPLAT:
    return arena_format(arena, "%s is not all %s", node->text, mismatch.wanted ? "ones" : "zeros");
  case DF_MISMATCH_SAME:
    return arena_format(arena, "it repeats a name, and %s is another value", node->text);
  case DF_MISMATCH_USES:
    return arena_format(arena, "%s must have %s", node->text,
                        mismatch.wanted ? "one use" : "no use");
  case DF_MISMATCH_ACCESS:
    return arena_format(arena, "%s %s", node->text,
                        describe_access(&node->memory, (uint32_t)mismatch.wanted));
  case DF_MISMATCH_MEMORY_TYPE:
    return arena_format(arena, "%s is %s in memory, not %s", node->text,
                        type_name(query, node->memory.type), type_name(query, mismatch.wanted));
  case DF_MISMATCH_ALIGNMENT:
    return arena_format(arena, "%s is not aligned to %d bytes", node->text, (int)mismatch.wanted);
  case DF_MISMATCH_SPACE:
    return arena_format(arena, "%s is not in address space %d", node->text, (int)mismatch.wanted);
  case DF_MISMATCH_CODE:
    return describe_refusal(query, pattern, mismatch);
  case DF_MISMATCH_RULES:
    return arena_format(arena, "no rule of %s matches %s",
                        query->matcher->set->vocabulary->nonterminals
                            .items[mismatch.wanted - opcode_limit_of(query->matcher)]
                            ->complex->name,
                        node->text);
  case DF_MISMATCH_RESULT:
    return arena_format(arena, "it takes the first result of %s, not another", node->text);
  case DF_MISMATCH_SHARED:
    return arena_format(arena, "%s has another use, so its side effect would be repeated",
                        node->text);
  case DF_MISMATCH_UNLIKE:
    return arena_format(arena, "its result does not tell %s from an access of another kind",
                        node->text);
  default:
    return arena_format(arena, "%s: %s", node->text, df_reason_text(mismatch.reason));
  }
}

enum { SLIGHT = 1, GRAVE = 4 };

static uint32_t absent_distance(const Tree *tree) {
  uint32_t distance = tree->term->kind == TERM_NODE || tree->term->kind == TERM_LITERAL ? GRAVE : 0;
  for (uint32_t i = 0; i < tree->child_count; i++)
    distance += absent_distance(tree->children[i]);
  return distance;
}

uint32_t mismatch_distance(const Query *query, const Tree *source, const QueryNode *node) {
  const Term *const term = source->term;
  const bool is_constant = node->opcode == DF_IMM || node->opcode == DF_TIMM;
  uint32_t distance = !node->is_absent && query_type(query, source, 0) != node_type(query, node, 0)
                          ? (node->operand_count ? GRAVE : 2 * SLIGHT)
                          : 0;
  if (term->kind == TERM_LITERAL)
    return distance + (!is_constant ? GRAVE : term->literal != node->constant ? SLIGHT : 0);
  if (term->kind != TERM_NODE)
    return distance + (node->opcode && (!node->tree || node->tree->term != term) ? SLIGHT : 0);
  const uint32_t opcode = opcode_number(&query->matcher->numbering, term->node);
  if (opcode != node->opcode)
    return distance +
           (is_constant && (opcode == DF_IMM || opcode == DF_TIMM) ? 0 : absent_distance(source));
  for (uint32_t i = 0; i < source->child_count; i++)
    distance += i < node->operand_count
                    ? mismatch_distance(query, source->children[i], node->operands[i])
                    : GRAVE;
  return distance;
}
