// Elaborates a Rule, and refuses what only a pattern for an instruction can do.
#include "patterns/rules/rules.h"

static const Nonterminal *read_goal(Elaborator *elaborator, const Record *def) {
  const Record *const goal = field_record(elaborator->schema, def, FIELD_Goal);
  const Term *const term = goal ? term_of_def(elaborator->reader, goal) : NULL;
  if (!term || !term_nonterminal(term))
    fail_in(elaborator->reporter, def, "a rule needs a Nonterminal as its goal");
  return term_nonterminal(term);
}

static Node *parse_operands(Elaborator *elaborator, const Record *def, const Nonterminal *goal) {
  Paths *const paths = &elaborator->reporter->paths;
  const Init value = field(elaborator->schema, def, FIELD_Operands);
  const Place list = operator_place(paths, field_place(paths, FIELD_Operands), value);
  const Dag dag = field_dag(elaborator->schema, def, FIELD_Operands);
  if (!dag.head || strcmp(def_name(elaborator->schema, dag.head), "ops") != 0)
    fail_at(elaborator->reporter, list, "a rule lists its operands as (ops ...)");
  Node *const node = node_new(elaborator->reader, goal->head, list, dag.count, 1);
  node->is_in_result = true;
  for (uint32_t i = 0; i < dag.count; i++)
    node->children[i] = parse_node(elaborator->reader, dag.arguments[i], dag.names[i],
                                   argument_place(list, i), RESULT);
  return node;
}

// Glue and physical registers tie a node to one instruction, and a rule does not know its user.
static void check_source(Reporter *reporter, const Tree *tree) {
  if (tree->term->kind == TERM_REGISTER)
    fail_at(reporter, (Place){0}, "a rule cannot ask for a value in %s; only a pattern can",
            tree->term->name);
  if (tree_properties(tree) & (NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE | NODE_OUT_GLUE))
    fail_at(reporter, (Place){0}, "a rule cannot match '%s', which has glue; only a pattern can",
            tree->term->name);
  for (uint32_t i = 0; i < tree->child_count; i++)
    check_source(reporter, tree->children[i]);
}

static void elaborate_rule(void *context, const Record *def) {
  Elaborator *const elaborator = context;
  const Nonterminal *const goal = read_goal(elaborator, def);
  const Init dag = field(elaborator->schema, def, FIELD_PatternToMatch);
  if (mentions_null_fragment(elaborator->reader, dag))
    return;
  begin_trace(elaborator->solver);
  Node *const source = parse_source(
      elaborator, dag, field_place(&elaborator->reporter->paths, FIELD_PatternToMatch));
  if (source->type_count != 1)
    fail_at(elaborator->reporter, source->place, "a rule matches one value, but %s has %u",
            node_text(elaborator->reader, source), source->type_count);
  const uint32_t first = elaborator->patterns.count;
  elaborate(elaborator, source, parse_operands(elaborator, def, goal), NULL);
  for (uint32_t i = first; i < elaborator->patterns.count; i++)
    check_source(elaborator->reporter, elaborator->patterns.items[i].pattern.source);
}

void elaborate_rules(Elaborator *elaborator) { define_all(elaborator, CLASS_Rule, elaborate_rule); }
