// A better pattern hides a worse one if each of its checks is among the worse one's, or follows
// from them.
#include "patterns/check/check.h"

#include "patterns/check/node_tests.h"
#include "patterns/check/source_index.h"
#include "patterns/read/facts.h"
#include "patterns/rules/costs.h"

enum { FOLDING_HAZARDS = NODE_HAS_CHAIN | NODE_OUT_GLUE | NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE };

// Deduction compares a pattern with no more than so many of its shape, the nearest in rank;
// and with few, once it has asked far more questions than a real target needs.
enum { MOST_CANDIDATES = 256, FEW_CANDIDATES = 2, MANY_QUESTIONS = 50000 };

// A name of the general source, and the node of the special one that it fell on.
typedef struct Binding {
  Symbol name;
  const Tree *tree;
} Binding;

typedef struct Cover {
  const PatternSet *set;
  Conditions *conditions;           // null where nothing is to be deduced
  const Requirements *requirements; // of the special pattern
  Hiding hiding;
  VEC(Binding) bindings;
  bool folds;           // the general source takes in a node with a chain or glue
  bool leaves_nodes;    // and leaves outside some that the special one takes in
  bool leaves_more;     // it may leave in a register a value that the special one does not
  bool has_other_rules; // their nonterminals may add different scores
} Cover;

static const Tree *bound_to(const Cover *cover, Symbol name) {
  VEC_EACH (binding, &cover->bindings)
    if (binding->name == name)
      return binding->tree;
  return NULL;
}

static bool bind(Cover *cover, const Tree *general, const Tree *special) {
  const Tree *const earlier = general->name ? bound_to(cover, general->name) : NULL;
  if (general->name && !earlier)
    VEC_PUSH(&cover->bindings, (Binding){general->name, special});
  return !earlier || (special->name && special->name == earlier->name);
}

static bool has_call(const Annotations *annotations, const PredicateCall *wanted) {
  VEC_EACH (call, &annotations->calls)
    if (call->predicate == wanted->predicate && call->scope == wanted->scope)
      return true;
  return false;
}

static bool has_scoped_name(const Annotations *annotations, const ScopedName *wanted) {
  VEC_EACH (name, &annotations->scoped_names)
    if (name->scope == wanted->scope && name->name == wanted->name)
      return true;
  return false;
}

static bool has_same_code(const Annotations *annotations, const NodePredicate *predicate) {
  VEC_EACH (call, &annotations->calls)
    if (call->predicate->code == predicate->code && !call->scope &&
        call->predicate->code_kind == predicate->code_kind)
      return true;
  return false;
}

static bool code_follows(const Cover *cover, const NodePredicate *predicate, const Tree *special) {
  Conditions *const conditions = cover->conditions;
  const Formula *const wanted = test_passes(conditions, predicate, subject_of(conditions, special));
  if (!wanted)
    return has_same_code(special->annotations, predicate);
  bool is_exact = true;
  const Formula *const tests = tests_pass(conditions, special, &is_exact);
  const Formula *const given =
      both(conditions, requirements_hold(conditions, cover->requirements), tests);
  return never_holds(conditions, but_not(conditions, given, wanted));
}

static bool deduce_test(Cover *cover, const NodePredicate *predicate, const Tree *special) {
  if (!cover->conditions || !predicate->code)
    return false;
  NodePredicate facts = *predicate;
  facts.code = NO_SYMBOL;
  cover->hiding.deduced_test = predicate->name;
  return annotations_imply(special->annotations, &facts) && code_follows(cover, predicate, special);
}

// Code that reads operands must be given the same ones.
static bool tests_are_implied(Cover *cover, const Annotations *general, const Tree *tree) {
  const Annotations *const special = tree->annotations;
  VEC_EACH (call, &general->calls)
    if (call->scope ? !has_call(special, call)
                    : !annotations_imply(special, call->predicate) &&
                          !deduce_test(cover, call->predicate, tree))
      return false;
  VEC_EACH (name, &general->scoped_names)
    if (!has_scoped_name(special, name))
      return false;
  return true;
}

static bool have_same_operator(const Target *target, const Tree *general, const Tree *special) {
  const Term *const a = general->term;
  const Term *const b = special->term;
  if (general->child_count != special->child_count || is_wildcard(general) != is_wildcard(special))
    return false;
  if (a->kind == TERM_LITERAL && b->kind == TERM_LITERAL)
    return literal_bits(target, general) == literal_bits(target, special);
  if (a->kind == TERM_NODE && b->kind == TERM_NODE)
    return a->node->opcode == b->node->opcode && a->node->properties == b->node->properties &&
           a->node->operand_count == b->node->operand_count;
  return a == b;
}

static bool is_plain_value(const Tree *tree) {
  return is_wildcard(tree) && tree->term->kind != TERM_COMPLEX && tree->term->kind != TERM_REGISTER;
}

// A nonterminal counts once for each of its names.
static bool is_repeated(const Cover *cover, const Tree *special) {
  VEC_EACH (binding, &cover->bindings)
    if (special->name && binding->tree->name == special->name)
      return true;
  return false;
}

// Notes what could give the special tree the better score, though it ranks lower.
static void compare_scores(Cover *cover, const Tree *general, const Tree *special) {
  if (is_plain_value(general))
    cover->has_other_rules |= has_nonterminal(special);
  else if (term_nonterminal(general->term) && !bound_to(cover, general->name))
    cover->has_other_rules |= is_repeated(cover, special);
  cover->leaves_more |= general->name && general->term->role != ROLE_IMMEDIATE &&
                        (!special->name || is_plain_value(general) != is_plain_value(special));
}

// As a root, a plain value matches no node.
static bool covers_tree(Cover *cover, const Tree *general, const Tree *special, bool is_root) {
  if (cover->set->cover == COVER_CHEAPEST || cover->set->vocabulary->nonterminals.count)
    compare_scores(cover, general, special);
  if (general->types != special->types ||
      !tests_are_implied(cover, general->annotations, special) || !bind(cover, general, special))
    return false;
  if (is_plain_value(general) && (!is_root || is_plain_value(special))) {
    cover->hiding.differs_in_class |= general->term != special->term &&
                                      general->term->kind == TERM_REGISTER_CLASS &&
                                      special->term->kind == TERM_REGISTER_CLASS;
    cover->leaves_nodes |= special->child_count || tree_properties(special) & FOLDING_HAZARDS;
    return true;
  }
  if (!have_same_operator(cover->set->target, general, special))
    return false;
  cover->folds |= !is_root && tree_properties(general) & FOLDING_HAZARDS;
  for (uint32_t i = 0; i < general->child_count; i++)
    if (!covers_tree(cover, general->children[i], special->children[i], false))
      return false;
  return true;
}

static bool lists(FeatureList features, const Feature *feature) {
  VEC_EACH (listed, &features)
    if (*listed == feature)
      return true;
  return false;
}

// The first that the requirements do not list, or null.
static const Feature *first_unlisted(const Requirements *requirements, FeatureList features) {
  VEC_EACH (feature, &features)
    if (!lists(requirements->features, *feature) &&
        !(requirements->mode && lists(requirements->mode->features, *feature)))
      return *feature;
  return NULL;
}

static bool requires_all(const Requirements *requirements, FeatureList features) {
  return !first_unlisted(requirements, features);
}

static bool excludes(const Requirements *requirements, const Mode *mode) {
  VEC_EACH (excluded, &requirements->excluded)
    if (*excluded == mode)
      return true;
  return false;
}

static bool requirements_are_listed(const Requirements *general, const Requirements *special) {
  VEC_EACH (mode, &general->excluded)
    if (!excludes(special, *mode))
      return false;
  return requires_all(special, general->features) &&
         (!general->mode || requires_all(special, general->mode->features));
}

static bool requirements_follow(const Cover *cover, const Requirements *general) {
  Conditions *const conditions = cover->conditions;
  if (requirements_are_listed(general, cover->requirements))
    return true;
  if (!conditions)
    return false;
  const Formula *const given = requirements_hold(conditions, cover->requirements);
  return never_holds(conditions,
                     but_not(conditions, given, requirements_hold(conditions, general)));
}

// Folding a load can fail because of a node outside the pattern, which the other may take in.
static bool covers(Cover *cover, const Pattern *general, const Pattern *special) {
  cover->bindings.count = 0;
  cover->folds = cover->leaves_nodes = cover->leaves_more = cover->has_other_rules = false;
  cover->requirements = special->requirements;
  return requirements_follow(cover, general->requirements) &&
         covers_tree(cover, general->source, special->source, true) &&
         !(cover->folds && cover->leaves_nodes);
}

static bool builds_the_same(const Cover *cover, const Tree *first, const Tree *second) {
  if (first->name || second->name) {
    const Tree *const bound = first->name ? bound_to(cover, first->name) : NULL;
    return bound && bound->name == second->name;
  }
  if (first->term != second->term || first->child_count != second->child_count)
    return false;
  for (uint32_t i = 0; i < first->child_count; i++)
    if (!builds_the_same(cover, first->children[i], second->children[i]))
      return false;
  return true;
}

// Its nodes with chains, and two for one that takes glue.
static uint32_t ordering_weight(const Tree *tree) {
  const uint32_t properties = tree_properties(tree);
  uint32_t weight = properties & (NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE) ? 2
                    : properties & NODE_HAS_CHAIN                       ? 1
                                                                        : 0;
  for (uint32_t i = 0; i < tree->child_count; i++)
    weight += ordering_weight(tree->children[i]);
  return weight;
}

static bool has_inner_instruction(const Tree *result) {
  for (uint32_t i = 0; i < result->child_count; i++)
    if (result->children[i]->term->kind == TERM_INSTRUCTION ||
        has_inner_instruction(result->children[i]))
      return true;
  return false;
}

// For a pattern that covers the other, and comes first by its own cost and rank. A rule that gives
// the very value that it matches does not apply at a root.
static bool always_wins(const Cover *cover, const Pattern *general, const Pattern *special) {
  const bool inputs_count =
      cover->set->cover == COVER_CHEAPEST || (pattern_goal(general) && general->source->name);
  return special->expansion || !(cover->has_other_rules || (inputs_count && cover->leaves_more));
}

// Where effects must keep an order, a nested result may suit a graph that another does not.
static bool hides(Cover *cover, const Pattern *general, const Pattern *special) {
  return covers(cover, general, special) && always_wins(cover, general, special) &&
         (ordering_weight(general->source) < 2 ||
          !(has_inner_instruction(general->result) || has_inner_instruction(special->result)) ||
          builds_the_same(cover, general->result, special->result));
}

typedef struct ShadowSearch {
  Cover cover;
  const Pattern *hidden, *best;
  uint32_t candidate_count;
} ShadowSearch;

static bool consider(void *context, const Pattern *candidate) {
  ShadowSearch *const search = context;
  if ((!search->best || candidate < search->best) &&
      hides(&search->cover, candidate, search->hidden))
    search->best = candidate;
  const Conditions *const conditions = search->cover.conditions;
  return conditions &&
         ++search->candidate_count >=
             (conditions->verdicts.count < MANY_QUESTIONS ? MOST_CANDIDATES : FEW_CANDIDATES);
}

// A pattern that nothing hides joins the index.
static const Pattern *find_shadow(ShadowSearch *search, SourceIndex *index,
                                  const Pattern *pattern) {
  search->hidden = pattern;
  search->best = NULL;
  search->candidate_count = 0;
  source_index_find(index, pattern, consider, search);
  if (!search->best)
    source_index_add(index, pattern);
  return search->best;
}

// Only a pattern with the same key can hide another.
static uint64_t root_key(const Pattern *pattern) {
  const Tree *const root = pattern->source;
  const uint32_t goal = pattern_goal(pattern) ? pattern_goal(pattern)->index + 1 : 0;
  return key_pair(root->term->kind == TERM_NODE ? root->term->node->opcode : 0,
                  goal << 16 | root->types[0]);
}

static int compare_words(const void *left, const void *right) {
  return *(const uint64_t *)left < *(const uint64_t *)right ? -1 : 1;
}

// The ranks, in the low halves, in the order in which patterns with the same inputs win.
static uint64_t *order_of_winning(const PatternSet *set) {
  uint64_t *const order = memory_zeroed(set->patterns.count + 1, sizeof *order);
  for (uint32_t rank = 0; rank < set->patterns.count; rank++) {
    const Pattern *const pattern = &set->patterns.items[rank];
    order[rank] =
        (uint64_t)(pattern->expansion ? UINT32_MAX : cover_cost(set, pattern)) << 32 | rank;
  }
  if (set->cover == COVER_CHEAPEST)
    qsort(order, set->patterns.count, sizeof *order, compare_words);
  return order;
}

// For each pattern, the place of the next with its key. Places count from 1.
static uint32_t *chain_by_root(const PatternSet *set, IntMap *first) {
  uint32_t *const next = memory_zeroed(set->patterns.count, sizeof *next);
  uint64_t *const order = order_of_winning(set);
  for (uint32_t turn = set->patterns.count; turn--;) {
    const uint32_t rank = (uint32_t)order[turn];
    const uint64_t key = root_key(&set->patterns.items[rank]);
    next[rank] = int_map_get(first, key);
    int_map_put(first, key, rank + 1);
  }
  free(order);
  return next;
}

// A chain at a time, which keeps the index small.
static void add_shadows(const PatternSet *set, Conditions *conditions, const Pattern **shadows) {
  IntMap first = {0};
  uint32_t *const next = chain_by_root(set, &first);
  SourceIndex index = {.target = set->target,
                       .relation = conditions ? COVERING_BUT_FOR_TESTS : COVERING};
  ShadowSearch search = {.cover = {set, conditions}};
  for (uint32_t start = 1; start <= set->patterns.count; start++) {
    if (int_map_get(&first, root_key(&set->patterns.items[start - 1])) != start)
      continue;
    for (uint32_t place = start; place; place = next[place - 1])
      if (!shadows[place - 1])
        shadows[place - 1] = find_shadow(&search, &index, &set->patterns.items[place - 1]);
    source_index_free(&index);
  }
  VEC_FREE(&search.cover.bindings);
  int_map_free(&first);
  free(next);
}

const Pattern **find_shadows(const PatternSet *set) {
  const Pattern **const shadows = memory_zeroed(set->patterns.count, sizeof *shadows);
  add_shadows(set, NULL, shadows);
  return shadows;
}

void add_deduced_shadows(Conditions *conditions, const Pattern **shadows) {
  add_shadows(conditions->set, conditions, shadows);
}

Hiding how_hidden(Conditions *conditions, const Pattern *shadow, const Pattern *hidden) {
  Cover cover = {conditions->set, conditions};
  covers(&cover, shadow, hidden);
  cover.hiding.builds_the_same = builds_the_same(&cover, shadow->result, hidden->result);
  const Feature *const deduced =
      first_unlisted(hidden->requirements, shadow->requirements->features);
  cover.hiding.deduced_predicate = deduced ? deduced->name : NULL;
  VEC_FREE(&cover.bindings);
  return cover.hiding;
}

static bool are_alike(const PatternSet *set, const Pattern *first, const Pattern *second,
                      bool in_results) {
  Cover cover = {.set = set};
  const bool alike = covers(&cover, second, first) && covers(&cover, first, second) &&
                     (!in_results || builds_the_same(&cover, first->result, second->result));
  VEC_FREE(&cover.bindings);
  return alike;
}

bool have_same_source(const PatternSet *set, const Pattern *first, const Pattern *second) {
  return are_alike(set, first, second, false);
}

bool are_duplicates(const PatternSet *set, const Pattern *first, const Pattern *second) {
  return are_alike(set, first, second, true);
}

static const char *conflict_within(const Tree *tree, Arena *arena) {
  const PredicateCall *const calls = tree->annotations->calls.items;
  for (uint32_t i = 0; i < tree->annotations->calls.count; i++)
    for (uint32_t j = 0; j < i; j++)
      if (predicates_conflict(calls[j].predicate, calls[i].predicate))
        return arena_format(arena, "no '%s' is both '%s' and '%s'", tree->term->name,
                            calls[j].predicate->name, calls[i].predicate->name);
  const char *conflict = NULL;
  for (uint32_t i = 0; !conflict && i < tree->child_count; i++)
    conflict = conflict_within(tree->children[i], arena);
  return conflict;
}

const char *why_unmatchable(const Pattern *pattern, Arena *arena) {
  if (is_wildcard(pattern->source) && pattern->source->term->kind != TERM_COMPLEX &&
      !pattern_goal(pattern))
    return "its source is only a value, with no node to select";
  VEC_EACH (mode, &pattern->requirements->excluded)
    if (requires_all(pattern->requirements, (*mode)->features))
      return arena_format(arena, "its Predicates put it in mode %s, where its types do not hold",
                          (*mode)->name);
  return conflict_within(pattern->source, arena);
}
