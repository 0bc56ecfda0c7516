// The nodes that an expansion adds to a query. They are explained in their turn, like any input.
#include "emit/isel/explain/query/query.h"

// A longer node goes by a label: its users may mention it many times.
enum { LONGEST_TEXT = 48 };

static const char *leaf_text(const Query *query, const DagfoldNewNode *wanted) {
  const Numbering *const numbering = &query->matcher->numbering;
  if (wanted->opcode == DF_IMM)
    return arena_format(query->arena, "%lld", (long long)wanted->constant);
  const unsigned kind = wanted->opcode == DF_COND ? DAGFOLD_CONDITIONS
                        : wanted->opcode == DF_VT ? DAGFOLD_TYPES
                                                  : DAGFOLD_INTRINSICS;
  return number_name(numbering, kind, (uint32_t)wanted->constant);
}

static void name_operation(Query *query, QueryNode *node) {
  const Records *const records = query->matcher->set->target->records;
  const QueryNode *const first = node->operand_count ? node->operands[0] : NULL;
  const bool is_call = first && first->expansion && first->opcode == DF_TIMM;
  node->intrinsic = is_call ? records_def(records, first->text) : NULL;
  Buffer text = {0};
  buffer_format(&text, "(%s",
                is_call ? first->text
                        : record_name(records, query_node_def(query, node->opcode)->record));
  for (uint32_t i = is_call; i < node->operand_count; i++)
    buffer_format(&text, "%s %s", i > is_call ? "," : "", node->operands[i]->text);
  node->text = arena_format(query->arena, "%s)", buffer_string(&text));
  if (text.length > LONGEST_TEXT) {
    node->definition = node->text;
    node->text = arena_format(query->arena, "n%u", ++query->label_count);
  }
  buffer_free(&text);
}

QueryNode *query_add_new_node(Query *query, const DagfoldNewNode *wanted) {
  QueryNode *const node = query_add_node(query, NULL, wanted->operand_count);
  TypeId *const types = ARENA_ARRAY(query->arena, TypeId, wanted->type_count);
  unsigned *const results = ARENA_ARRAY(query->arena, unsigned, wanted->operand_count);
  for (unsigned i = 0; i < wanted->type_count; i++)
    types[i] = (TypeId)wanted->types[i];
  for (unsigned i = 0; i < wanted->operand_count; i++) {
    node->operands[i] = wanted->operands[i].node;
    node->operands[i]->uses += !node->operands[i]->place;
    results[i] = wanted->operands[i].result;
  }
  node->opcode = wanted->opcode;
  node->types = types;
  node->type_count = wanted->type_count;
  node->results = results;
  node->constant = wanted->constant;
  node->is_known = wanted->opcode == DF_IMM || wanted->opcode == DF_TIMM ||
                   wanted->opcode == DF_COND || wanted->opcode == DF_VT;
  node->expansion = query->pattern;
  node->origin = query->root;
  if (node->is_known)
    node->text = leaf_text(query, wanted);
  else
    name_operation(query, node);
  VEC_PUSH(&query->made, node);
  return node;
}

const char *query_adopt_new_nodes(Query *query) {
  const char *lines = "";
  VEC_EACH (node, &query->made) {
    VEC_PUSH(&query->nodes, *node);
    (*node)->place = query->nodes.count;
    (*node)->uses += !(*node)->uses;
    if ((*node)->definition)
      lines = arena_format(query->arena, "      %s = %s\n%s", (*node)->text, (*node)->definition,
                           lines);
  }
  query->made.count = 0;
  return lines;
}

// The node that has a first result at the position, or null. Only those have their uses counted.
static QueryNode *counted_operand(const QueryNode *node, uint32_t index) {
  return node_operand(node, index).result ? NULL : node->operands[index];
}

static void release_operands(const QueryNode *node) {
  for (uint32_t i = 0; i < node->operand_count; i++) {
    QueryNode *const operand = counted_operand(node, i);
    if (operand && operand->uses && !--operand->uses)
      release_operands(operand);
  }
}

// New nodes have counted their uses of each other.
static void use_old_operands(const QueryNode *node) {
  for (uint32_t i = 0; i < node->operand_count; i++) {
    QueryNode *const operand = counted_operand(node, i);
    if (operand && operand->origin != node->origin)
      operand->uses++;
  }
}

void query_move_uses(Query *query, const QueryNode *expanded) {
  bool has_new_nodes = false;
  VEC_EACH (node, &query->nodes)
    if ((*node)->origin == expanded) {
      use_old_operands(*node);
      has_new_nodes = true;
    }
  if (has_new_nodes)
    release_operands(expanded);
}

// The nodes of such an expansion are only ever expanded by those of better rank.
static bool has_ordered_maker(const QueryNode *node) {
  return node->expansion && node->expansion->expansion != EXPANSION_OF_LAST_RESORT;
}

void stand_in_for(QueryNode *kept, const QueryNode *dropped) {
  if (has_ordered_maker(kept) && has_ordered_maker(dropped) && dropped->expansion > kept->expansion)
    kept->expansion = dropped->expansion;
}

// With features left open, the explanation would otherwise follow loops that no one machine has.
bool is_spent(const QueryNode *node, const Pattern *expansion) {
  if (has_ordered_maker(node))
    return expansion >= node->expansion;
  for (; node->expansion; node = node->origin)
    if (node->expansion == expansion)
      return true;
  return false;
}
