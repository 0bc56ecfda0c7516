// Matches patterns against sketches, by the rules of runtime/engine/match.h.
#include "patterns/expand/coverage.h"

#include "patterns/expand/constants.h"
#include "patterns/target/description/schema.h"

// For one pattern. Past that, a nonterminal counts as code that is not understood.
enum { MOST_RULES_TRIED = 4096 };

typedef struct Bound {
  Symbol name;
  const Sketch *sketch;
} Bound;

typedef struct Trial {
  CoverageIndex *coverage;
  Conditions *conditions;
  Trust trust;
  VEC(Sketch *) left;
  VEC(Bound) bound;
  uint32_t first_bound; // of the pattern or rule in hand
  uint32_t rules_tried;
  bool has_doubt;
  const char *doubt;
} Trial;

// The index

static uint64_t key_of_rules(const Nonterminal *goal) { return key_pair(1, goal->index); }

static Candidates *candidates_at(CoverageIndex *coverage, uint64_t key) {
  if (!int_map_get(&coverage->candidates_of, key)) {
    VEC_PUSH(&coverage->candidates, (Candidates){0});
    int_map_put(&coverage->candidates_of, key, coverage->candidates.count);
  }
  return &coverage->candidates.items[int_map_get(&coverage->candidates_of, key) - 1];
}

static TypeId exact_type(const Target *target, TypeList types) {
  const TypeId type = types.count ? types.items[0] : NO_TYPE;
  return type == target->pointer_type || type == target->other_type ? NO_TYPE : type;
}

static void add_candidate(CoverageIndex *coverage, uint64_t key, uint32_t rank) {
  const Target *const target = coverage->set->target;
  const Tree *const root = coverage->set->patterns.items[rank].source;
  Candidate candidate = {rank, exact_type(target, (TypeList){root->types, root->type_count})};
  if (root->term->kind == TERM_NODE && root->child_count)
    candidate.operand_type =
        exact_type(target, (TypeList){root->children[0]->types, root->children[0]->type_count});
  Candidates *const list = candidates_at(coverage, key);
  if (!list->count || VEC_LAST(list).rank != rank)
    VEC_PUSH(list, candidate);
}

static void index_pattern(CoverageIndex *coverage, uint32_t rank) {
  const Pattern *const pattern = &coverage->set->patterns.items[rank];
  const Term *const root = pattern->source->term;
  if (pattern_goal(pattern))
    add_candidate(coverage, key_of_rules(pattern_goal(pattern)), rank);
  else if (root->kind == TERM_NODE || root->kind == TERM_LITERAL)
    add_candidate(coverage, root_opcode(coverage, pattern->source), rank);
  else if (root->kind == TERM_COMPLEX)
    VEC_EACH (node, &root->complex->roots)
      add_candidate(coverage, (*node)->opcode, rank);
}

const Candidates *candidates_for_opcode(CoverageIndex *coverage, Symbol opcode) {
  while (coverage->indexed_count < coverage->set->patterns.count)
    index_pattern(coverage, coverage->indexed_count++);
  return candidates_at(coverage, opcode);
}

CoverageIndex coverage_of(const PatternSet *set) {
  CoverageIndex coverage = {set, conditions_of(set),
                            symbol_of(set->target->schema->symbols, CONSTANT_OPCODE)};
  coverage.truths[false] = formula_truth(&coverage.conditions.pool, false);
  coverage.truths[true] = formula_truth(&coverage.conditions.pool, true);
  return coverage;
}

void coverage_free(CoverageIndex *coverage) {
  conditions_free(&coverage->conditions);
  VEC_EACH (list, &coverage->candidates)
    VEC_FREE(list);
  VEC_FREE(&coverage->candidates);
  int_map_free(&coverage->candidates_of);
  VEC_EACH (sketch, &coverage->sketches)
    VEC_FREE(&(*sketch)->fits);
  VEC_FREE(&coverage->sketches);
  arena_free(&coverage->arena);
}

// Matching

static const Formula *truth(Trial *trial, bool holds) { return trial->coverage->truths[holds]; }

// What cannot be told holds from this much trust on. The name may be null.
static const Formula *doubtful(Trial *trial, Trust needed, const char *name) {
  trial->has_doubt = true;
  trial->doubt = trial->doubt ? trial->doubt : name;
  return truth(trial, trial->trust >= needed);
}

static const Formula *types_fit(Trial *trial, const Tree *tree, const Sketch *sketch) {
  const Target *const target = trial->coverage->set->target;
  const Formula *fits = truth(trial, true);
  for (uint32_t i = 0; i < tree->type_count && i < sketch->types.count; i++) {
    const TypeId wanted = tree->types[i], given = sketch->types.items[i];
    if (wanted == given || !given || wanted == target->other_type)
      continue;
    const ValueType *const other =
        &target->types.items[wanted == target->pointer_type ? given : wanted];
    if ((wanted != target->pointer_type && given != target->pointer_type) || !other->is_integer ||
        other->is_vector)
      return truth(trial, false);
    fits = doubtful(trial, TRUST_MATCHERS, "iPTR");
  }
  return fits;
}

typedef struct Accessed {
  const Target *target;
  const Sketch *sketch;
} Accessed;

// An Oracle for what code asks about the sketch's access.
static const Formula *answer_about_access(void *context, FormulaPool *pool, const Formula *input) {
  const Accessed *const accessed = context;
  const Sketch *const sketch = accessed->sketch;
  if (!input->operands[0] || input->operands[0]->op != FORMULA_SUBJECT)
    return answer_about_type((void *)accessed->target, pool, input);
  switch (input->op) {
  case FORMULA_MEMORY_TYPE:
    return formula_leaf(pool, FORMULA_CONSTANT, SORT_TYPE, sketch->memory_type);
  case FORMULA_EXTENSION:
    return formula_word(pool, __builtin_ctz(sketch->access.extensions));
  case FORMULA_ORDERING:
    return formula_word(pool, __builtin_ctz(sketch->access.orderings));
  case FORMULA_IS_TRUNCATING:
    return formula_truth(pool, sketch->access.truncations > 1);
  case FORMULA_IS_INDEXED:
    return formula_truth(pool, false);
  case FORMULA_ADDRESS_SPACE:
    return formula_word(pool, 0);
  default:
    return NULL;
  }
}

static const Formula *code_passes(Trial *trial, const NodePredicate *predicate,
                                  const Sketch *sketch) {
  const Target *const target = trial->coverage->set->target;
  const TypeId type = sketch->types.count == 1 ? sketch->types.items[0] : NO_TYPE;
  const Subject subject = {sketch->number, sketch->opcode,
                           type == target->pointer_type ? NO_TYPE : type};
  const Formula *passes = test_passes(trial->conditions, predicate, subject);
  if (passes && sketch->memory_type)
    passes = formula_substitute(&trial->conditions->pool, passes, answer_about_access,
                                &(Accessed){target, sketch});
  return passes && !formula_reads(passes, FORMULA_SUBJECT)
             ? passes
             : doubtful(trial, TRUST_ALL, predicate->name);
}

// The access lies in address space 0.
static bool access_fits(const Target *target, const NodePredicate *predicate,
                        const Sketch *sketch) {
  const Accesses allowed = allowed_accesses(predicate->facts), given = sketch->access;
  bool has_space = !predicate->address_spaces.count;
  VEC_EACH (space, &predicate->address_spaces)
    has_space |= !*space;
  return has_space && allowed.extensions & given.extensions &&
         allowed.orderings & given.orderings && allowed.truncations & given.truncations &&
         allowed.indexings & given.indexings &&
         (!predicate->memory_type || predicate->memory_type == sketch->memory_type) &&
         (!predicate->scalar_memory_type ||
          predicate->scalar_memory_type == target->types.items[sketch->memory_type].element);
}

static const Formula *predicate_passes(Trial *trial, const NodePredicate *predicate,
                                       const Sketch *sketch) {
  if (sketch->memory_type && !access_fits(trial->coverage->set->target, predicate, sketch))
    return truth(trial, false);
  const bool is_told = !(predicate->facts & (FACT_NO_USE | FACT_ONE_USE)) &&
                       predicate->min_alignment <= 1 && (sketch->memory_type || !predicate->facts);
  const Formula *const facts =
      is_told ? truth(trial, true) : doubtful(trial, TRUST_ALL, predicate->name);
  return predicate->code ? both(trial->conditions, facts, code_passes(trial, predicate, sketch))
                         : facts;
}

// Each mention of a new constant is a node of its own.
static const Formula *name_fits(Trial *trial, Symbol name, const Sketch *sketch) {
  for (uint32_t i = trial->first_bound; i < trial->bound.count; i++) {
    const Sketch *const earlier = trial->bound.items[i].sketch;
    if (trial->bound.items[i].name != name)
      continue;
    if (earlier->is_new || sketch->is_new || sketch->kind == SKETCH_REGISTER)
      return truth(trial, earlier == sketch && !sketch->number);
    return earlier == sketch ? truth(trial, true) : doubtful(trial, TRUST_ALL, NULL);
  }
  VEC_PUSH(&trial->bound, (Bound){name, sketch});
  return truth(trial, true);
}

static const Formula *tree_fits(Trial *trial, const Tree *tree, Sketch *sketch, bool is_root);

// A host may refuse to fold a trap.
static const Formula *node_fits(Trial *trial, const Tree *tree, Sketch *sketch, bool is_root) {
  if (sketch->opcode != tree->term->node->opcode || sketch->operand_count != tree->child_count)
    return truth(trial, false);
  const Formula *fits =
      sketch->may_trap && !is_root ? doubtful(trial, TRUST_ALL, NULL) : truth(trial, true);
  for (uint32_t i = 0; i < tree->child_count && !formula_is(fits, false); i++)
    fits = both(trial->conditions, fits,
                tree_fits(trial, tree->children[i], sketch->operands[i], false));
  return fits;
}

static const Formula *literal_equals(Trial *trial, const Tree *tree, const Sketch *sketch) {
  Conditions *const conditions = trial->conditions;
  if (!sketch->number)
    return truth(trial, false);
  const Formula *literal = formula_word(&conditions->pool, tree->term->literal);
  if (conditions->set->target->types.items[tree->types[0]].bits)
    literal = number_at_type(conditions, literal, tree->types[0]);
  return formula_pair(&conditions->pool, FORMULA_EQUAL, sketch->number, literal);
}

static const Formula *content_fits(Trial *trial, const Tree *tree, const Sketch *sketch) {
  const Term *const term = tree->term;
  if (!sketch->content)
    return sketch->operand_count || sketch->number ? truth(trial, false)
                                                   : doubtful(trial, TRUST_ALL, NULL);
  return truth(trial, sketch->content ==
                          (term->kind == TERM_VALUE_TYPE
                               ? trial->coverage->set->target->types.items[term->value_type].record
                               : term->record));
}

static void leave(Trial *trial, Sketch *sketch) {
  VEC_EACH (known, &trial->left)
    if (*known == sketch)
      return;
  if (sketch->is_new)
    VEC_PUSH(&trial->left, sketch);
}

static const Formula *rule_fits(Trial *trial, const Pattern *rule, Sketch *sketch, bool is_root) {
  const uint32_t first_bound = trial->first_bound, bound_count = trial->bound.count;
  const uint32_t left_count = trial->left.count;
  trial->first_bound = bound_count;
  const Formula *const fits = tree_fits(trial, rule->source, sketch, is_root);
  trial->first_bound = first_bound;
  trial->bound.count = bound_count;
  trial->left.count = formula_is(fits, false) ? left_count : trial->left.count;
  return both(trial->conditions, fits, requirements_hold(trial->conditions, rule->requirements));
}

static bool is_any_value(const Tree *tree) {
  const TermKind kind = tree->term->kind;
  return tree->is_leaf && kind != TERM_LITERAL && kind != TERM_CONDITION &&
         kind != TERM_INTRINSIC && kind != TERM_COMPLEX && kind != TERM_ALL_ONES &&
         kind != TERM_ALL_ZEROS && (kind != TERM_VALUE_TYPE || tree->name);
}

// What is left is all that any rule up to the first certain one may leave.
static const Formula *nonterminal_fits(Trial *trial, const Tree *tree, Sketch *sketch,
                                       bool is_root) {
  CoverageIndex *const coverage = trial->coverage;
  const Candidates rules = *candidates_at(coverage, key_of_rules(term_nonterminal(tree->term)));
  const bool is_in_order = coverage->set->cover == COVER_RANKED;
  const Formula *fits = truth(trial, false);
  for (uint32_t i = 0;
       i < rules.count && !(is_in_order && formula_is(fits, true) && !trial->has_doubt); i++) {
    if (++trial->rules_tried > MOST_RULES_TRIED)
      return either(trial->conditions, fits, doubtful(trial, TRUST_ALL, tree->term->name));
    const Pattern *const rule = &coverage->set->patterns.items[rules.items[i].rank];
    fits = either(trial->conditions, fits, rule_fits(trial, rule, sketch, is_root));
  }
  return fits;
}

static const Formula *complex_fits(Trial *trial, const Tree *tree, Sketch *sketch, bool is_root) {
  const Formula *fits = truth(trial, true);
  for (uint32_t i = 0; i < tree->child_count; i++) // these test what it gives
    if (!is_any_value(tree->children[i]) || tree->children[i]->annotations->calls.count)
      fits = doubtful(trial, TRUST_MATCHERS, tree->term->name);
  if (term_nonterminal(tree->term))
    return both(trial->conditions, fits, nonterminal_fits(trial, tree, sketch, is_root));
  if (!is_root)
    leave(trial, sketch);
  return doubtful(trial, is_root ? TRUST_ALL : TRUST_MATCHERS, tree->term->name);
}

static const Formula *form_fits(Trial *trial, const Tree *tree, Sketch *sketch, bool is_root) {
  const TermKind kind = tree->term->kind;
  if (kind == TERM_COMPLEX)
    return complex_fits(trial, tree, sketch, is_root);
  if (is_any_value(tree)) {
    if (!is_root)
      leave(trial, sketch);
    return truth(trial, !is_root);
  }
  if (sketch->kind == SKETCH_REGISTER || (sketch->kind == SKETCH_LEAF && tree->child_count))
    return truth(trial, false);
  if (sketch->kind != SKETCH_NODE)
    return sketch->kind == SKETCH_LEAF && kind == TERM_NODE ? truth(trial, true)
                                                            : doubtful(trial, TRUST_ALL, NULL);
  if (kind == TERM_NODE)
    return node_fits(trial, tree, sketch, is_root);
  if (kind == TERM_ALL_ONES || kind == TERM_ALL_ZEROS)
    return sketch->operand_count ? doubtful(trial, TRUST_ALL, NULL) : truth(trial, false);
  return kind == TERM_LITERAL ? literal_equals(trial, tree, sketch)
                              : content_fits(trial, tree, sketch);
}

static const Formula *tree_fits(Trial *trial, const Tree *tree, Sketch *sketch, bool is_root) {
  Conditions *const conditions = trial->conditions;
  const Formula *fits = types_fit(trial, tree, sketch);
  if (!formula_is(fits, false))
    fits = both(conditions, fits, form_fits(trial, tree, sketch, is_root));
  VEC_EACH (call, &tree->annotations->calls)
    if (!formula_is(fits, false))
      fits = both(conditions, fits, predicate_passes(trial, call->predicate, sketch));
  if (!tree->name || formula_is(fits, false))
    return fits;
  if (!is_root && tree->term->kind == TERM_NODE && tree->child_count)
    leave(trial, sketch); // the result may use it
  return both(conditions, fits, name_fits(trial, tree->name, sketch));
}

static const Formula *run_trial(Trial *trial, const Pattern *pattern, Sketch *sketch, Trust trust) {
  trial->trust = trust;
  trial->left.count = trial->bound.count = trial->rules_tried = 0;
  trial->has_doubt = false;
  trial->doubt = NULL;
  return tree_fits(trial, pattern->source, sketch, true);
}

// A constant that an expansion names stays a node, unlike one that an instruction takes in.
static void leave_constants(Trial *trial, const Tree *tree, Sketch *sketch) {
  for (uint32_t i = 0; tree->child_count == sketch->operand_count && i < tree->child_count; i++) {
    if (tree->children[i]->name)
      leave(trial, sketch->operands[i]);
    leave_constants(trial, tree->children[i], sketch->operands[i]);
  }
}

static void try_candidate(Trial *trial, uint32_t rank, Sketch *sketch) {
  const Pattern *const pattern = &trial->coverage->set->patterns.items[rank];
  const Formula *const possible = run_trial(trial, pattern, sketch, TRUST_ALL);
  if (formula_is(possible, false))
    return;
  if (pattern->expansion)
    leave_constants(trial, pattern->source, sketch);
  const SketchList left = {
      ARENA_COPY(&trial->coverage->arena, trial->left.items, trial->left.count), trial->left.count};
  Fit fit = {rank, {possible, possible, possible}, left, trial->doubt};
  const bool has_doubt = trial->has_doubt;
  for (unsigned trust = 0; has_doubt && trust < TRUST_ALL; trust++)
    fit.when[trust] = run_trial(trial, pattern, sketch, (Trust)trust);
  VEC_PUSH(&sketch->fits, fit);
}

static bool may_agree(TypeId one, TypeId other) { return one == other || !one || !other; }

const Fits *fits_of(CoverageIndex *coverage, Sketch *sketch) {
  assert(sketch->kind == SKETCH_NODE);
  const Target *const target = coverage->set->target;
  const Candidates all = *candidates_for_opcode(coverage, sketch->opcode);
  const TypeId type = exact_type(target, sketch->types);
  const TypeId operand_type =
      sketch->operand_count ? exact_type(target, sketch->operands[0]->types) : NO_TYPE;
  Trial trial = {coverage, &coverage->conditions};
  while (sketch->fitted_count < all.count) {
    const Candidate candidate = all.items[sketch->fitted_count++];
    if (may_agree(candidate.type, type) && may_agree(candidate.operand_type, operand_type))
      try_candidate(&trial, candidate.rank, sketch);
  }
  VEC_FREE(&trial.left);
  VEC_FREE(&trial.bound);
  return &sketch->fits;
}
