// The names in a pattern. One name is one value, and a result takes its names from the source.
#include "patterns/builder.h"
#include "support/text/spelling.h"

void forget_names(Builder *builder) { builder->inference.round++; }

NameUse *name_use(Builder *builder, Symbol name) {
  Inference *const inference = &builder->inference;
  uint32_t index = int_map_get(&inference->name_index, name);
  if (!index) {
    VEC_PUSH(&inference->names, (NameUse){0});
    int_map_put(&inference->name_index, name, index = inference->names.count);
  }
  NameUse *const use = &inference->names.items[index - 1];
  if (use->round != inference->round)
    *use = (NameUse){.name = name, .round = inference->round};
  return use;
}

static void count_use(NameUse *use, Node *node, Side side) {
  if (!use->count[side]++)
    use->first[side] = node;
  use->last[side] = node;
}

static bool has_name(const Node *node, Symbol name) {
  bool found = node->name == name;
  for (uint32_t i = 0; !found && i < node->child_count; i++)
    found = has_name(node->children[i], name);
  return found;
}

// An alternative of a fragment that does not use one of the fragment's operands.
typedef struct Omission {
  const Term *fragment;
  uint32_t alternative;
  Symbol operand;
} Omission;

static Omission find_omission(Builder *builder, const Node *node, Symbol name);

static Omission omission_of_operand(Builder *builder, const Term *fragment, uint32_t position) {
  const Symbol operand = fragment->fragment->operands.items[position];
  const NodeList bodies = fragment->fragment->written.trees;
  Omission found = {0};
  for (uint32_t i = 0; !found.fragment && i < bodies.count; i++)
    found = has_name(bodies.items[i], operand) ? find_omission(builder, bodies.items[i], operand)
                                               : (Omission){fragment, i, operand};
  return found;
}

// How inlining can lose a name of a tree that is as it was written.
static Omission find_omission(Builder *builder, const Node *node, Symbol name) {
  descend(builder);
  Omission found = {0};
  for (uint32_t i = 0; !found.fragment && i < node->child_count; i++) {
    found = find_omission(builder, node->children[i], name);
    if (!found.fragment && node->term->kind == TERM_FRAGMENT && has_name(node->children[i], name))
      found = omission_of_operand(builder, node->term, i);
  }
  ascend(builder);
  return found;
}

static void diagnose_omission(Builder *builder, const Node *node) {
  const Node *const source = builder->work.source;
  const Omission found = source ? find_omission(builder, source, node->name) : (Omission){0};
  if (!found.fragment)
    return;
  diagnose(builder, node->place,
           "the result uses $%s, but alternative %u of '%s' leaves out the operand that holds it",
           text_of(builder, node->name), found.alternative + 1, found.fragment->name);
  report_note(builder->session, record_location(found.fragment->record),
              "that alternative does not use $%s", text_of(builder, found.operand));
  abandon(builder);
}

// A name of the source that the result leaves unused is the likeliest to have been meant.
_Noreturn static void fail_unknown_name(Builder *builder, const Node *node) {
  diagnose_omission(builder, node);
  const Inference *const inference = &builder->inference;
  Buffer known = {0};
  Speller speller = speller_for(text_of(builder, node->name));
  VEC_EACH (use, &inference->names)
    if (use->round == inference->round && use->count[SOURCE] && known.length < 80) {
      buffer_format(&known, "%s$%s", known.length ? ", " : "", text_of(builder, use->name));
      if (!use->count[RESULT])
        speller_consider(&speller, text_of(builder, use->name));
    }
  diagnose(builder, node->place, "the result uses $%s, but the source names %s%s", speller.typed,
           known.length ? buffer_string(&known) : "nothing",
           speller_hint(&speller, &builder->scratch));
  buffer_free(&known);
  abandon(builder);
}

// A bare register class as the whole result may give the source's register another type.
static bool may_change_type(const Builder *builder, const Forest *forest, const Node *node) {
  return node == forest->trees.items[0] && node->is_leaf &&
         (node->term->kind == TERM_REGISTER_CLASS ||
          is_a(&builder->schema, node->term->record, CLASS_RegisterOperand));
}

static void gather_names(Builder *builder, const Forest *forest, Node *node, bool stands_alone) {
  if (node->name && node->type_count) {
    NameUse *const use = name_use(builder, node->name);
    if (forest->side == RESULT && !stands_alone) {
      if (!use->count[SOURCE])
        fail_unknown_name(builder, node);
      if (!may_change_type(builder, forest, node))
        add_constraint(builder, RULE_NARROW, BECAUSE_NAME, node, use->first[SOURCE], 0);
    }
    if (use->count[forest->side] && use->last[forest->side] != node)
      add_constraint(builder, RULE_SAME, BECAUSE_NAME, use->last[forest->side], node, 0);
    count_use(use, node, forest->side);
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    gather_names(builder, forest, node->children[i], stands_alone);
}

void gather_name_constraints(Builder *builder, Forest *forest, bool stands_alone) {
  forest->name_constraints.start = builder->inference.constraints.count;
  VEC_EACH (tree, &forest->trees)
    gather_names(builder, forest, *tree, stands_alone);
  forest->name_constraints.end = builder->inference.constraints.count;
}

static void count_names(Builder *builder, Node *node, Side side) {
  if (node->name) {
    NameUse *const use = name_use(builder, node->name);
    if (side == RESULT && !use->count[SOURCE])
      fail_unknown_name(builder, node);
    count_use(use, node, side);
  }
  for (uint32_t i = 0; i < node->child_count; i++)
    count_names(builder, node->children[i], side);
}

static void check_used(Builder *builder, const Node *node) {
  const NameUse *const use = node->name ? name_use(builder, node->name) : NULL;
  if (use && use->count[SOURCE] + use->count[RESULT] == 1)
    fail_at(builder, node->place,
            "the result does not use $%s; use it, or write srcvalue here to match any value",
            text_of(builder, node->name));
  for (uint32_t i = 0; i < node->child_count; i++)
    check_used(builder, node->children[i]);
}

void check_names(Builder *builder, Node *source, Node *result) {
  forget_names(builder);
  count_names(builder, source, SOURCE);
  count_names(builder, result, RESULT);
  check_used(builder, source);
}
