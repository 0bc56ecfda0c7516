// Explains why inference failed.
#include "patterns/builder.h"

const char *node_head(Builder *builder, const Node *node) {
  const Term *const term = node->fragment ? node->fragment : node->term;
  return term->name ? term->name
                    : arena_format(&builder->scratch, "%lld", (long long)term->literal);
}

const char *node_text(Builder *builder, const Node *node) { return node_head(builder, node); }

void fail_contradiction(Builder *builder, const Change *change) {
  const Step *const step = &builder->inference.steps.items[change->step];
  const Node *const node = step->nodes[0] ? step->nodes[0] : step->nodes[1];
  fail_at(builder, node->place, "no type fits '%s'", node_text(builder, node));
}

void fail_ambiguity(Builder *builder, const Node *root, const Node *node, Side side) {
  (void)root;
  fail_at(builder, node->place, "the type of '%s' in the %s is not settled",
          node_text(builder, node), side == SOURCE ? "source" : "result");
}

void fail_literal_range(Builder *builder, const Node *node, const ValueType *type) {
  fail_at(builder, node->place, "%lld does not fit in %s", (long long)node->term->literal,
          type->name);
}

void fail_operand_count(Builder *builder, const Node *node, const Operand *missing, uint32_t used) {
  fail_at(builder, node->place, "'%s' is given too %s operands; it used %u", node->term->name,
          missing ? "few" : "many", used);
}

void trace_types(Builder *builder) { builder->work.is_traced = false; }
