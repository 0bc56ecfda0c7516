// Takes sources apart into items, and sorts those by the nodes that can be them.
#include "emit/isel/compile/rivals/items.h"

#include "emit/isel/compile/programs/effect_plan.h"

// One source, while it is taken apart.
typedef struct Splitter {
  Grammar *grammar;
  const Pattern *pattern;
  IntMap derived; // the repeated names whose nonterminal has its item
  bool is_open, is_understood;
} Splitter;

typedef struct Mentions {
  uint32_t count, least_depth;
} Mentions;

static void count_mentions(const Tree *tree, Symbol name, uint32_t depth, Mentions *found) {
  if (tree->name == name && (!found->count++ || depth < found->least_depth))
    found->least_depth = depth;
  for (uint32_t i = 0; i < tree->child_count; i++)
    count_mentions(tree->children[i], name, depth + 1, found);
}

static Mentions mentions_of(const Splitter *splitter, const Tree *tree) {
  Mentions found = {0};
  if (tree->name)
    count_mentions(splitter->pattern->source, tree->name, 0, &found);
  return found;
}

// Costs differ by a bounded amount only if each value under a cover is one of its inputs, or free.
static void require_for_costs(Splitter *splitter, bool holds) {
  splitter->is_understood &= holds || splitter->grammar->matcher->set->cover != COVER_CHEAPEST;
}

static void read_parts(Splitter *splitter, const Tree *use) {
  for (uint32_t i = 0; i < use->child_count; i++) {
    const Tree *const part = use->children[i];
    const bool is_repeated = mentions_of(splitter, part).count > 1;
    splitter->is_understood &= !part->child_count && !term_nonterminal(part->term) && !is_repeated;
    splitter->is_open |= part->term->kind != TERM_ANY || part->annotations->index;
    require_for_costs(splitter,
                      part->term->role != ROLE_SOURCE_VALUE && part->term->kind != TERM_COMPLEX);
  }
}

// A repeated name has its nonterminal matched once. That is taken to be near the root, where its
// rivals are likeliest to have it too.
static void read_complex(Splitter *splitter, const Tree *tree, uint32_t depth, Item *item) {
  const Nonterminal *const used = term_nonterminal(tree->term);
  read_parts(splitter, tree);
  splitter->is_understood &= used || depth; // or else nodes of no terminal could be in a contest
  splitter->is_open |= !used;
  require_for_costs(splitter, used);
  if (!used)
    return;
  splitter->is_understood &= !used->is_recursive && !is_effect(used->complex->properties) &&
                             !(item->is_shared && tree->child_count);
  if (item->is_shared && (depth != mentions_of(splitter, tree).least_depth ||
                          int_map_get(&splitter->derived, tree->name)))
    return;
  if (item->is_shared)
    int_map_put(&splitter->derived, tree->name, 1);
  item->nonterminal = used;
}

static void read_wildcard(Splitter *splitter, const Tree *tree, uint32_t depth, Item *item) {
  const Term *const term = tree->term;
  item->is_shared = mentions_of(splitter, tree).count > 1;
  require_for_costs(splitter, term->kind == TERM_REGISTER || tree->child_count ||
                                  (tree->name && term->role != ROLE_SOURCE_VALUE));
  if (term->kind == TERM_COMPLEX)
    read_complex(splitter, tree, depth, item);
}

static Item *item_of(Splitter *splitter, const Tree *tree, uint32_t depth);

static void read_node(Splitter *splitter, const Tree *tree, uint32_t depth, Item *item) {
  Grammar *const grammar = splitter->grammar;
  const bool is_selected = !depth && !pattern_goal(splitter->pattern);
  item->opcode = opcode_number(&grammar->matcher->numbering, tree->term->node);
  item->swap = swappable_operand(grammar->matcher, tree);
  item->has_effect = !is_selected && is_effect(tree_properties(tree));
  item->operand_count = tree->child_count;
  item->operands = ARENA_ARRAY(&grammar->arena, Item *, tree->child_count);
  for (uint32_t i = 0; i < tree->child_count; i++) {
    item->operands[i] = item_of(splitter, tree->children[i], depth + 1);
    item->operands[i]->is_operand = true;
    item->has_effect |= item->operands[i]->has_effect;
  }
  splitter->is_open |= item->has_effect || tree->type_count > 1;
  const bool may_be_value = tree->child_count || item->has_effect || item->opcode == DF_UNDEF;
  splitter->is_understood &= is_selected || !tree->name || !may_be_value;
  splitter->is_understood &= tree->child_count || tree->term->node->operand_count >= 0;
}

static Item *intern_item(Grammar *grammar, Item item) {
  const uint32_t head[] = {item.opcode,
                           item.type,
                           item.nonterminal ? item.nonterminal->index + 1 : 0,
                           item.content ? item.content->index + 1 : 0,
                           item.tests->index,
                           item.swap,
                           item.is_shared,
                           item.has_effect};
  WordVec key = {0};
  words_append(&key, head, COUNT_OF(head));
  for (uint32_t i = 0; i < item.operand_count; i++)
    VEC_PUSH(&key, item.operands[i]->index);
  item.index =
      symbol_intern(&grammar->keys, (const char *)key.items, key.count * sizeof *key.items) - 1;
  VEC_FREE(&key);
  if (item.index == grammar->items.count)
    VEC_PUSH(&grammar->items, ARENA_COPY(&grammar->arena, &item, 1));
  return grammar->items.items[item.index];
}

// 0 unless the leaf is a node that holds what its term says.
static uint32_t holder_of(const Tree *leaf) {
  switch (leaf->term->kind) {
  case TERM_LITERAL:
  case TERM_INTRINSIC:
    return DF_IMM;
  case TERM_CONDITION:
    return DF_COND;
  case TERM_VALUE_TYPE:
    return leaf->name ? 0 : DF_VT;
  default:
    return 0;
  }
}

static Item *item_of(Splitter *splitter, const Tree *tree, uint32_t depth) {
  const Target *const target = splitter->grammar->matcher->set->target;
  Item item = {.opcode = holder_of(tree),
               .type = has_checked_type(target, tree) ? tree->types[0] : NO_TYPE,
               .tests = tree->annotations->bare,
               .swap = NO_SWAP};
  const TermKind kind = tree->term->kind;
  splitter->is_understood &=
      item.type != target->pointer_type && kind != TERM_ALL_ONES && kind != TERM_ALL_ZEROS;
  splitter->is_open |= mentions_of(splitter, tree).count > 1;
  if (item.opcode)
    item.content = tree->term;
  else if (kind == TERM_NODE)
    read_node(splitter, tree, depth, &item);
  else
    read_wildcard(splitter, tree, depth, &item);
  return intern_item(splitter->grammar, item);
}

static bool has_terminal(const Terminal *terminal, const Item *item) {
  return terminal->opcode == item->opcode && terminal->type == item->type &&
         terminal->positions.count == item->operand_count;
}

static Terminal *terminal_of(Grammar *grammar, const Item *item) {
  VEC_EACH (terminal, &grammar->terminals)
    if (has_terminal(terminal, item))
      return terminal;
  VEC_PUSH(
      &grammar->terminals,
      (Terminal){item->opcode, item->type,
                 .positions = {ARENA_ARRAY(&grammar->arena, OperandPosition, item->operand_count),
                               item->operand_count}});
  return &VEC_LAST(&grammar->terminals);
}

static uint32_t place_at(OperandPosition *position, Item *operand) {
  for (uint32_t i = 0; i < position->items.count; i++)
    if (position->items.items[i] == operand)
      return i;
  VEC_PUSH(&position->items, operand);
  return position->items.count - 1;
}

static void place_operands(Grammar *grammar, Item *item) {
  OperandPosition *const positions = terminal_of(grammar, item)->positions.items;
  item->places = ARENA_ARRAY(&grammar->arena, uint32_t, item->operand_count + 2);
  for (uint32_t i = 0; i < item->operand_count; i++)
    item->places[i] = place_at(&positions[i], item->operands[i]);
  for (uint32_t i = 0; item->swap != NO_SWAP && i < 2; i++)
    item->places[item->operand_count + i] =
        place_at(&positions[item->swap + i], item->operands[item->swap + 1 - i]);
}

static void sort_items(Grammar *grammar) {
  VEC_EACH (item, &grammar->items)
    place_operands(grammar, *item);
  VEC_EACH (terminal, &grammar->terminals)
    VEC_EACH (each, &grammar->items) {
      Item *const item = *each;
      if (item->is_operand && (item->opcode ? has_terminal(terminal, item)
                                            : !item->type || item->type == terminal->type))
        VEC_PUSH(&terminal->items, item);
    }
}

// A terminal stands for nodes with just its operands, which a variadic root need not have. A
// literal also matches a timm, but is taken for an imm.
static bool are_terminals_apart(Grammar *grammar) {
  VEC_EACH (pattern, &grammar->matcher->set->patterns)
    if (tree_properties(pattern->source) & NODE_VARIADIC)
      terminal_of(grammar,
                  grammar->productions[pattern - grammar->matcher->set->patterns.items].root)
          ->is_variadic = true;
  VEC_EACH (one, &grammar->terminals)
    VEC_EACH (other, &grammar->terminals)
      if (one->is_variadic && one->opcode == other->opcode &&
          one->positions.count < other->positions.count)
        return false;
  return true;
}

bool grammar_build(Grammar *grammar, Matcher *matcher) {
  const PatternSet *const set = matcher->set;
  *grammar = (Grammar){.matcher = matcher};
  grammar->productions = ARENA_ARRAY(&grammar->arena, Production, set->patterns.count);
  for (uint32_t rank = 0; rank < set->patterns.count; rank++) {
    const Pattern *const pattern = &set->patterns.items[rank];
    Splitter splitter = {grammar, pattern, {0}, pattern->source->has_scopes, true};
    const Item *const root = item_of(&splitter, pattern->source, 0);
    int_map_free(&splitter.derived);
    if (!splitter.is_understood)
      return false;
    grammar->productions[rank] = (Production){root, cover_cost(set, pattern), splitter.is_open};
  }
  sort_items(grammar);
  return are_terminals_apart(grammar);
}

void grammar_free(Grammar *grammar) {
  VEC_EACH (terminal, &grammar->terminals) {
    VEC_EACH (position, &terminal->positions) {
      VEC_FREE(&position->items);
      VEC_FREE(&position->views);
    }
    VEC_FREE(&terminal->items);
  }
  VEC_FREE(&grammar->terminals);
  VEC_FREE(&grammar->items);
  symbols_free(&grammar->keys);
  arena_free(&grammar->arena);
}
