// A nonterminal has the effects, the instructions and the roots of all that its rules lead to.
#include "patterns/rules/rules.h"

// Its rules may do these for the instruction that uses it.
enum {
  INHERITED = NODE_HAS_CHAIN | NODE_MAY_LOAD | NODE_MAY_STORE | NODE_SIDE_EFFECT |
              NODE_MEMORY_OPERAND | NODE_MAY_TRAP
};

typedef VEC(const Pattern *) Rules;
typedef VEC(uint32_t) Indexes;

typedef struct Grammar {
  PatternSet *set;
  Reporter *reporter;
  uint32_t count;
  Rules *rules;           // by a nonterminal's index
  bool *reaches;          // [from * count + to]: whether some rules lead from the one to the other
  const Pattern *pattern; // which a report is about
  VEC(const NodeKind *) roots;
} Grammar;

static Nonterminal *nonterminal_at(const Grammar *grammar, uint32_t index) {
  return grammar->set->vocabulary->nonterminals.items[index];
}

static bool *reach_of(const Grammar *grammar, uint32_t index) {
  return grammar->reaches + (size_t)index * grammar->count;
}

static void mark_uses(const Grammar *grammar, const Tree *tree, bool *reached, Indexes *work) {
  const Nonterminal *const used = term_nonterminal(tree->term);
  if (used && !reached[used->index]) {
    reached[used->index] = true;
    VEC_PUSH(work, used->index);
  }
  for (uint32_t i = 0; i < tree->child_count; i++)
    mark_uses(grammar, tree->children[i], reached, work);
}

// With `only_chains`, it follows just the rules whose whole source is a nonterminal.
static void find_reach(const Grammar *grammar, uint32_t from, bool only_chains) {
  bool *const reached = reach_of(grammar, from);
  memset(reached, false, grammar->count * sizeof *reached);
  Indexes work = {0};
  VEC_PUSH(&work, from);
  while (work.count) {
    const Rules *const rules = &grammar->rules[VEC_POP(&work)];
    VEC_EACH (rule, rules) {
      const Tree *const source = (*rule)->source;
      if (!only_chains)
        mark_uses(grammar, source, reached, &work);
      else if (term_nonterminal(source->term))
        mark_uses(grammar, &(Tree){.term = source->term}, reached, &work);
    }
  }
  VEC_FREE(&work);
}

static void report_cycle(void *context, const Record *record) {
  const Grammar *const grammar = context;
  const char *const goal = pattern_goal(grammar->pattern)->head->name;
  const char *const used = grammar->pattern->source->term->name;
  if (goal == used)
    fail_in(grammar->reporter, record,
            "this rule makes '%s' of itself, a cycle that consumes no node", goal);
  fail_in(grammar->reporter, record,
          "this rule makes '%s' of '%s', which other rules make of '%s': a cycle that consumes no "
          "node",
          goal, used, goal);
}

// Reports the first chain rule that closes a cycle.
static bool has_empty_cycle(Grammar *grammar) {
  for (uint32_t goal = 0; goal < grammar->count; goal++)
    VEC_EACH (rule, &grammar->rules[goal]) {
      const Nonterminal *const used = term_nonterminal((*rule)->source->term);
      grammar->pattern = *rule;
      if (used && reach_of(grammar, used->index)[goal])
        return !try_task(grammar->reporter, report_cycle, grammar, (*rule)->record);
    }
  return false;
}

static void add_root(Grammar *grammar, const NodeKind *node) {
  VEC_EACH (known, &grammar->roots)
    if (*known == node)
      return;
  VEC_PUSH(&grammar->roots, node);
}

static void add_named_root(Grammar *grammar, const char *name) {
  const Record *const def = records_def(grammar->set->target->records, name);
  const Term *const term = def ? term_of_def(grammar->set->reader, def) : NULL;
  if (term && term->kind == TERM_NODE)
    add_root(grammar, term->node);
}

static void add_roots_of(Grammar *grammar, const Term *term) {
  if (term->kind == TERM_NODE) {
    add_root(grammar, term->node);
  } else if (term->kind == TERM_LITERAL) {
    add_named_root(grammar, "imm");
  } else if (term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS) {
    add_named_root(grammar, "build_vector");
    add_named_root(grammar, "splat_vector");
  } else if (term->kind == TERM_COMPLEX && !term_nonterminal(term)) {
    VEC_EACH (root, &term->complex->roots)
      add_root(grammar, *root);
  }
}

// A Task. RootNodes, if the description gives them, stand.
static void find_roots(void *context, const Record *def) {
  Grammar *const grammar = context;
  const Nonterminal *const goal = term_nonterminal(term_of_def(grammar->set->reader, def));
  if (goal->complex->roots.count)
    return;
  grammar->roots.count = 0;
  for (uint32_t index = 0; index < grammar->count; index++)
    if (index == goal->index || reach_of(grammar, goal->index)[index])
      VEC_EACH (rule, &grammar->rules[index])
        add_roots_of(grammar, (*rule)->source->term);
  goal->complex->roots.items =
      ARENA_COPY(&grammar->set->arena, grammar->roots.items, grammar->roots.count);
  goal->complex->roots.count = grammar->roots.count;
}

static bool has_instruction(const Tree *tree) {
  bool found = tree->term->kind == TERM_INSTRUCTION || tree->term->kind == TERM_UNDEFINED_TIED;
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = has_instruction(tree->children[i]);
  return found;
}

static void take_from_own_rules(const Grammar *grammar, Nonterminal *goal) {
  VEC_EACH (rule, &grammar->rules[goal->index]) {
    goal->complex->properties |= folded_properties(*rule) & INHERITED;
    goal->builds |= has_instruction((*rule)->result);
  }
}

static void take_from_others(const Grammar *grammar, Nonterminal *goal) {
  goal->component = goal->index;
  for (uint32_t index = 0; index < grammar->count; index++) {
    if (!reach_of(grammar, goal->index)[index])
      continue;
    const Nonterminal *const other = nonterminal_at(grammar, index);
    goal->complex->properties |= other->complex->properties;
    goal->builds |= other->builds;
    if (index < goal->component && reach_of(grammar, index)[goal->index])
      goal->component = index;
  }
  goal->is_recursive = reach_of(grammar, goal->index)[goal->index];
}

static void check_uses(Grammar *grammar, const Tree *tree) {
  const Nonterminal *const used = term_nonterminal(tree->term);
  if (used && !grammar->rules[used->index].count)
    fail_at(grammar->reporter, (Place){0}, "nonterminal '%s' has no rule, so this never matches",
            tree->term->name);
  for (uint32_t i = 0; i < tree->child_count; i++)
    check_uses(grammar, tree->children[i]);
}

static void check_pattern(void *context, const Record *record) {
  Grammar *const grammar = context;
  const Term *const root = grammar->pattern->source->term;
  check_uses(grammar, grammar->pattern->source);
  if (term_nonterminal(root) && !pattern_goal(grammar->pattern) && !root->complex->roots.count)
    fail_in(grammar->reporter, record,
            "no rule of '%s' matches a node, so this pattern makes a value of itself: a cycle that "
            "consumes nothing",
            root->name);
}

static void close_grammar(Grammar *grammar, const TypedPatterns *patterns) {
  for (uint32_t index = 0; index < grammar->count; index++)
    find_reach(grammar, index, true);
  if (has_empty_cycle(grammar))
    return;
  for (uint32_t index = 0; index < grammar->count; index++) {
    Nonterminal *const goal = nonterminal_at(grammar, index);
    try_task(grammar->reporter, find_roots, grammar, goal->complex->record);
    take_from_own_rules(grammar, goal);
  }
  for (uint32_t index = 0; index < grammar->count; index++)
    find_reach(grammar, index, false);
  for (uint32_t index = 0; index < grammar->count; index++)
    take_from_others(grammar, nonterminal_at(grammar, index));
  if (grammar->reporter->session->error_count) // a rule that is refused would seem to be lacking
    return;
  VEC_EACH (typed, patterns) {
    grammar->pattern = &typed->pattern;
    try_task(grammar->reporter, check_pattern, grammar, typed->pattern.record);
  }
}

void close_nonterminals(PatternSet *set, const TypedPatterns *patterns, Reporter *reporter) {
  const uint32_t count = set->vocabulary->nonterminals.count;
  if (!count)
    return;
  Grammar grammar = {set, reporter, count, memory_zeroed(count, sizeof(Rules)),
                     memory_zeroed((size_t)count * count, sizeof(bool))};
  VEC_EACH (typed, patterns)
    if (pattern_goal(&typed->pattern))
      VEC_PUSH(&grammar.rules[pattern_goal(&typed->pattern)->index], &typed->pattern);
  close_grammar(&grammar, patterns);
  for (uint32_t index = 0; index < count; index++)
    VEC_FREE(&grammar.rules[index]);
  free(grammar.rules);
  free(grammar.reaches);
  VEC_FREE(&grammar.roots);
}
