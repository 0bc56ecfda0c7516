// Puts patterns in the order in which a selector tries them, with one for each hardware mode.
//
// Higher complexity comes first, then fewer instructions, then less code. The last tie-break is
// llvm-tblgen's: patterns as written, by definition; then variants; then all whose types depend on
// the mode. Those two groups keep the order of elaboration: instructions as defined, then Pats
// by name.
#include "patterns/infer/stages.h"

enum { NODE_WEIGHT = 3, CONSTANT_WEIGHT = 2, CUSTOM_INSERTER_COST = 10 };

static bool has_ranked_predicate(const Tree *tree) {
  VEC_EACH (call, &tree->annotations->calls)
    if (!call->predicate->is_unlisted)
      return true;
  return false;
}

Weight tree_weight(const Target *target, const Tree *tree, bool is_root) {
  const TermKind kind = tree->term->kind;
  const bool is_constant = kind == TERM_LITERAL || kind == TERM_INTRINSIC;
  const int32_t has_predicate = has_ranked_predicate(tree);
  if (!is_root && !tree->is_leaf && (!tree->type_count || tree->types[0] == target->other_type))
    return (Weight){0};
  if (term_nonterminal(tree->term)) // the rule that matches adds its own
    return (Weight){.complex = tree->term->complex->complexity, .predicate = has_predicate};
  if (kind == TERM_COMPLEX)
    return (Weight){.node = NODE_WEIGHT, .complex = tree->term->complex->complexity};
  // At the root, llvm-tblgen ranks these no higher than a splat of anything.
  if ((kind == TERM_ALL_ONES || kind == TERM_ALL_ZEROS) &&
      (!is_root || target->dialect->ranks_root_splats))
    return (Weight){.node = NODE_WEIGHT, .predicate = 1};
  if (is_root || !tree->is_leaf)
    return (Weight){NODE_WEIGHT, is_constant ? CONSTANT_WEIGHT : 0, 0, has_predicate, true};
  if (is_constant)
    return (Weight){.node = NODE_WEIGHT, .constant = CONSTANT_WEIGHT};
  return (Weight){.predicate = has_predicate};
}

static int64_t weigh(const Target *target, const Tree *tree, bool is_root) {
  const Weight weight = tree_weight(target, tree, is_root);
  int64_t total = (int64_t)weight.node + weight.constant + weight.complex + weight.predicate;
  for (uint32_t i = 0; weight.counts_children && i < tree->child_count; i++)
    total += weigh(target, tree->children[i], false);
  return total;
}

static int32_t clamp(int64_t number) {
  return number < INT32_MIN ? INT32_MIN : number > INT32_MAX ? INT32_MAX : (int32_t)number;
}

int32_t pattern_complexity(const Target *target, const Pattern *pattern) {
  return clamp(weigh(target, pattern->source, !pattern_goal(pattern)) + pattern->added_complexity);
}

static void add_costs(const Tree *tree, Pattern *pattern) {
  if (tree->term->kind == TERM_INSTRUCTION) {
    const Instruction *const instruction = tree->term->instruction;
    const bool is_custom = instruction_declares(instruction, INSTRUCTION_USES_CUSTOM_INSERTER);
    pattern->cost += is_custom ? 1 + CUSTOM_INSERTER_COST : 1;
    pattern->code_size = clamp((int64_t)pattern->code_size + instruction->code_size);
  }
  for (uint32_t i = 0; i < tree->child_count; i++)
    add_costs(tree->children[i], pattern);
}

static void measure(const Target *target, TypedPatterns *patterns, uint32_t index) {
  TypedPattern *const typed = &patterns->items[index];
  Pattern *const pattern = &typed->pattern;
  const uint32_t def_count = records_defs(target->records).count;
  pattern->complexity = pattern_complexity(target, pattern);
  add_costs(pattern->result, pattern);
  if (typed->modes.mentioned > ONLY_DEFAULT_MODE)
    pattern->order = def_count + patterns->count + index;
  else
    pattern->order = pattern->variant ? def_count + index : record_id(pattern->record);
}

static void add_in_mode(const TypedPattern *typed, unsigned mode, TreePool *trees,
                        RequirementPool *requirements, Patterns *patterns) {
  Pattern pattern = typed->pattern;
  pattern.source = tree_in_mode(trees, pattern.source, mode);
  pattern.result = pattern.result ? tree_in_mode(trees, pattern.result, mode) : NULL;
  pattern.requirements =
      requirements_of(requirements, typed->predicates, typed->modes.mentioned, mode);
  assert(!pattern.source->varies_by_mode);
  VEC_PUSH(patterns, pattern);
}

void split_modes(const TypedPattern *typed, TreePool *trees, RequirementPool *requirements,
                 Patterns *patterns) {
  EACH_MODE (mode, live_modes(typed) & ~(ModeMask)ONLY_DEFAULT_MODE)
    add_in_mode(typed, mode, trees, requirements, patterns);
  if (live_modes(typed) & ONLY_DEFAULT_MODE)
    add_in_mode(typed, DEFAULT_MODE, trees, requirements, patterns);
}

typedef struct Rank {
  int32_t complexity, code_size;
  uint32_t cost, order, index;
  uint32_t group; // the rules of each nonterminal follow the patterns
} Rank;

static int compare_ranks(const void *left, const void *right) {
  const Rank *const a = left;
  const Rank *const b = right;
  if (a->group != b->group)
    return a->group < b->group ? -1 : 1;
  if (a->complexity != b->complexity)
    return a->complexity > b->complexity ? -1 : 1;
  if (a->cost != b->cost)
    return a->cost < b->cost ? -1 : 1;
  if (a->code_size != b->code_size)
    return a->code_size < b->code_size ? -1 : 1;
  if (a->order != b->order)
    return a->order < b->order ? -1 : 1;
  return a->index < b->index ? -1 : 1;
}

void rank_patterns(PatternSet *set, TypedPatterns *patterns, TreePool *trees,
                   RequirementPool *requirements) {
  Rank *const ranks = memory_zeroed(patterns->count + 1, sizeof *ranks);
  size_t pattern_count = 0;
  for (uint32_t i = 0; i < patterns->count; i++) {
    measure(set->target, patterns, i);
    const Pattern *const pattern = &patterns->items[i].pattern;
    ranks[i] = (Rank){pattern->complexity,
                      pattern->code_size,
                      pattern->cost,
                      pattern->order,
                      i,
                      pattern_goal(pattern) ? pattern_goal(pattern)->index + 1 : 0};
    pattern_count += (size_t)__builtin_popcountll(live_modes(&patterns->items[i]));
  }
  qsort(ranks, patterns->count, sizeof *ranks, compare_ranks);
  VEC_RESERVE(&set->patterns, pattern_count);
  for (uint32_t i = 0; i < patterns->count; i++)
    split_modes(&patterns->items[ranks[i].index], trees, requirements, &set->patterns);
  free(ranks);
}
