// Matches one source pattern, by backtracking over a list of goals.
#include "test/isel/plain.h"

// The children of a visit from `child` on are still to be matched, and then `next`.
typedef struct Goal {
  int visit;
  unsigned child;
  unsigned swapped; // one more than the first of two children that change places, or 0
  const struct Goal *next;
} Goal;

static bool solve(Plain *plain, const Goal *goal);

static bool all_hold(Trial *trial, const FeatureList *features) {
  VEC_EACH (feature, features)
    if (!trial->features[feature_of(trial, *feature)])
      return false;
  return true;
}

bool plain_has_features(Trial *trial, const Requirements *requirements) {
  VEC_EACH (mode, &requirements->excluded)
    if ((*mode)->features.count && all_hold(trial, &(*mode)->features))
      return false;
  return all_hold(trial, &requirements->features) &&
         (!requirements->mode || all_hold(trial, &requirements->mode->features));
}

static bool is_integer(const Node *node) {
  return node->opcode == DF_IMM || node->opcode == DF_TIMM;
}

static bool fills_lane(const Trial *trial, DagfoldValue value, unsigned lane, int64_t wanted) {
  const Node *const element = value.node;
  const ValueType *const types = trial->set->target->types.items;
  const unsigned own = types[host_type(NULL, value)].bits ? host_type(NULL, value) : lane;
  if (element->opcode == DF_IMM && types[own].bits >= types[lane].bits)
    return at_width(trial, element->constant, lane) == wanted;
  const bool is_exact = types[own].bits == types[lane].bits && types[own].bits <= 64;
  return (element->opcode == DF_IMM || element->opcode == DF_FPIMM) && (is_exact || !wanted) &&
         at_width(trial, element->constant, own) == wanted;
}

static bool is_splat(const Trial *trial, DagfoldValue value, int64_t wanted) {
  const Node *const node = value.node;
  if (node->opcode == DF_BITCONVERT && node->operand_count)
    return is_splat(trial, node->operands[0], wanted);
  if (node->opcode != DF_BUILD_VECTOR && node->opcode != DF_SPLAT_VECTOR)
    return false;
  const unsigned type = trial->set->target->types.items[host_type(NULL, value)].element;
  unsigned right = 0, undefined = 0;
  for (unsigned i = 0; i < node->operand_count; i++) {
    const Node *const element = node->operands[i].node;
    undefined += element->opcode == DF_UNDEF;
    right += fills_lane(trial, node->operands[i], type, wanted);
  }
  return right && right + undefined == node->operand_count;
}

static bool is_immediate(Trial *trial, const Tree *tree) {
  const unsigned opcode = tree->term->kind == TERM_NODE ? opcode_of(trial, tree->term->node) : 0;
  return !tree->child_count && (opcode == DF_IMM || opcode == DF_TIMM);
}

static bool has_types(const Trial *trial, const Tree *tree, DagfoldValue value) {
  const unsigned count = tree->term->kind == TERM_NODE ? tree->type_count : tree->type_count > 0;
  for (unsigned i = 0; i < count && tree->term->kind != TERM_INTRINSIC; i++)
    if (tree->types[i] != NO_TYPE && tree->types[i] != trial->set->target->other_type &&
        host_type(NULL, i ? dagfold_value(value.node, i) : value) != type_of(trial, tree->types[i]))
      return false;
  return true;
}

static bool is_operation(Trial *trial, const Tree *tree, DagfoldValue value) {
  const Node *const node = value.node;
  if (node->opcode != opcode_of(trial, tree->term->node))
    return false;
  if (is_immediate(trial, tree))
    return true;
  const bool is_root = node == trial->root, is_variadic = tree_properties(tree) & NODE_VARIADIC;
  const bool takes_any = !tree->child_count && (is_variadic || tree->term->node->operand_count < 0);
  return !value.result && (is_root || !tree->child_count || !node->is_pinned) &&
         (node->operand_count == tree->child_count || takes_any ||
          (is_root && is_variadic && node->operand_count > tree->child_count));
}

static bool is_complex_root(Trial *trial, const ComplexPattern *complex) {
  VEC_EACH (root, &complex->roots)
    if (opcode_of(trial, *root) == trial->root->opcode)
      return true;
  return false;
}

// The node itself, apart from its types, children and predicates.
static bool fits(Trial *trial, const Tree *tree, DagfoldValue value, bool is_root) {
  const Term *const term = tree->term;
  const Node *const node = value.node;
  const unsigned type = host_type(NULL, value);
  switch (term->kind) {
  case TERM_NODE:
    return is_operation(trial, tree, value);
  case TERM_COMPLEX:
    return !is_root || is_complex_root(trial, term->complex);
  case TERM_LITERAL:
    return (is_root ? node->opcode == DF_IMM : is_integer(node)) &&
           at_width(trial, node->constant, type) == at_width(trial, term->literal, type);
  case TERM_INTRINSIC:
    return is_integer(node) && node->constant == number_of(trial, DAGFOLD_INTRINSICS, term->record);
  case TERM_CONDITION:
    return node->opcode == DF_COND &&
           node->constant == number_of(trial, DAGFOLD_CONDITIONS, term->record);
  case TERM_VALUE_TYPE:
    return !is_root &&
           (tree->name || (node->opcode == DF_VT && node->constant == term->value_type));
  case TERM_ALL_ONES:
  case TERM_ALL_ZEROS:
    return !(is_root && node->opcode == DF_BITCONVERT) &&
           is_splat(trial, value, term->kind == TERM_ALL_ONES ? -1 : 0);
  default:
    return !is_root;
  }
}

static DagfoldOperand operand_for(Trial *trial, const Tree *tree, DagfoldValue value,
                                  bool is_root) {
  const Node *const node = value.node;
  const TermKind kind = tree->term->kind;
  if (is_immediate(trial, tree)) {
    const unsigned type = host_type(NULL, value);
    return (DagfoldOperand){DAGFOLD_IMMEDIATE, type, at_width(trial, node->constant, type), value};
  }
  const bool is_symbol = kind == TERM_NODE && !tree->child_count &&
                         !tree->term->node->operand_count && node->opcode != DF_UNDEF &&
                         !(tree_properties(tree) & NODE_HAS_CHAIN);
  const bool is_whole = is_root && kind != TERM_COMPLEX && kind != TERM_LITERAL;
  return is_symbol || is_whole || kind == TERM_CONDITION ? dagfold_leaf(value) : dagfold_use(value);
}

static bool is_constant(Trial *trial, const Tree *tree) {
  const TermKind kind = tree->term->kind;
  return kind == TERM_LITERAL || kind == TERM_ALL_ONES || kind == TERM_ALL_ZEROS ||
         (is_immediate(trial, tree) && opcode_of(trial, tree->term->node) == DF_IMM);
}

// As Goal.swapped, if the pattern has a constant only on the right and the graph one on the left.
static unsigned possible_swap(Trial *trial, const Tree *tree, const Node *node) {
  const unsigned left = tree_intrinsic(tree) ? 1 : 0;
  if (tree->child_count < left + 2 || !(tree_properties(tree) & NODE_COMMUTATIVE) ||
      is_constant(trial, tree->children[left]) || !is_constant(trial, tree->children[left + 1]))
    return 0;
  const TermKind kind = tree->children[left + 1]->term->kind;
  const DagfoldValue first = node->operands[left];
  if (kind == TERM_ALL_ONES || kind == TERM_ALL_ZEROS)
    return is_splat(trial, first, kind == TERM_ALL_ONES ? -1 : 0) ? left + 1 : 0;
  return ((Node *)first.node)->opcode == DF_IMM ? left + 1 : 0;
}

static bool enter(Plain *plain, Visit visit, const Goal *next) {
  const int place = (int)plain->visits.count;
  VEC_PUSH(&plain->visits, visit);
  const bool descends = visit.tree->term->kind == TERM_NODE && visit.tree->child_count;
  bool solved = solve(plain, descends ? &(Goal){place, 0, 0, next} : next);
  if (!solved && descends) {
    const unsigned swap = possible_swap(plain->trial, visit.tree, visit.operand.value.node);
    solved = swap && solve(plain, &(Goal){place, 0, swap, next});
  }
  if (!solved)
    plain->visits.count--;
  return solved;
}

static bool visit_value(Plain *plain, Visit visit, const Goal *next) {
  const DagfoldValue value = visit.operand.value;
  const bool is_root = visit.parent < 0 && !pattern_goal(plain->pattern);
  if (!value.node || !has_types(plain->trial, visit.tree, value) ||
      !fits(plain->trial, visit.tree, value, is_root))
    return false;
  visit.operand = operand_for(plain->trial, visit.tree, value, is_root);
  return enter(plain, visit, next);
}

// What a complex pattern returns is taken as it is, unless the child says more than its type.
static bool visit_result(Plain *plain, Visit visit, const Goal *next) {
  const Term *const term = visit.tree->term;
  const DagfoldOperand result = visit.operand;
  if (term->kind == TERM_LITERAL && result.kind == DAGFOLD_IMMEDIATE)
    return at_width(plain->trial, result.number, result.type) ==
               at_width(plain->trial, term->literal, result.type) &&
           enter(plain, visit, next);
  const bool says_more = term->kind == TERM_NODE || term->kind == TERM_COMPLEX ||
                         term->kind == TERM_LITERAL || term->kind == TERM_CONDITION ||
                         term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS ||
                         (term->kind == TERM_VALUE_TYPE && !visit.tree->name);
  if (!says_more || (is_immediate(plain->trial, visit.tree) && result.kind != DAGFOLD_VALUE))
    return enter(plain, visit, next);
  return visit_value(plain, visit, next);
}

const Visit *first_visit_named(const Plain *plain, Symbol name) {
  VEC_EACH (visit, &plain->visits)
    if (name && visit->tree->name == name && !visit->is_of_rule)
      return visit;
  return NULL;
}

DagfoldCall plain_call(const Plain *plain, DagfoldOperand operand) {
  const Node *const node = operand.value.node;
  DagfoldCall call = {.host = plain->trial,
                      .value = operand.value,
                      .type = operand.type,
                      .root = plain->trial->root};
  if (operand.kind == DAGFOLD_IMMEDIATE) {
    call.immediate = operand.number;
  } else if (node) {
    call.type = host_type(NULL, operand.value);
    if (is_integer(node) || node->opcode == DF_FPIMM)
      call.immediate = at_width(plain->trial, node->constant, call.type);
    if (node->opcode == DF_COND || node->opcode == DF_VT)
      call.immediate = node->constant;
  }
  return call;
}

static bool has_facts(const DagfoldMemory *memory, uint32_t facts) {
  const DagfoldOrdering ordering = memory->ordering;
  const bool acquires = ordering == DAGFOLD_ACQUIRE || ordering >= DAGFOLD_ACQUIRE_RELEASE;
  const uint32_t by_extension[] = {FACT_NOT_EXTENDING, FACT_ANY_EXTENDING, FACT_SIGN_EXTENDING,
                                   FACT_ZERO_EXTENDING};
  const uint32_t by_ordering[] = {0,
                                  0,
                                  FACT_MONOTONIC,
                                  FACT_ACQUIRE,
                                  FACT_RELEASE,
                                  FACT_ACQUIRE_RELEASE,
                                  FACT_SEQUENTIALLY_CONSISTENT};
  const uint32_t true_ones =
      FACT_LOAD | FACT_STORE | FACT_ATOMIC | FACT_NO_USE | FACT_ONE_USE |
      by_extension[memory->extension] | by_ordering[ordering] |
      (memory->is_indexed ? 0U : FACT_UNINDEXED) |
      (memory->is_truncating ? FACT_TRUNCATING : FACT_NOT_TRUNCATING) |
      (acquires ? FACT_ACQUIRE_OR_STRONGER : FACT_WEAKER_THAN_ACQUIRE) |
      (ordering >= DAGFOLD_RELEASE ? FACT_RELEASE_OR_STRONGER : FACT_WEAKER_THAN_RELEASE);
  return !(facts & ~true_ones);
}

static bool is_as_declared(Trial *trial, const NodePredicate *predicate, Node *node) {
  const bool declares = predicate->facts >= FACT_UNINDEXED || predicate->memory_type ||
                        predicate->scalar_memory_type || predicate->min_alignment ||
                        predicate->address_spaces.count;
  if (!declares || !node)
    return !declares;
  const DagfoldMemory *const memory = &node->memory;
  bool is_in_space = !predicate->address_spaces.count;
  VEC_EACH (space, &predicate->address_spaces)
    is_in_space |= *space == memory->address_space;
  const unsigned uses = host_use_count(&trial->graph, dagfold_value(node, 0));
  const unsigned element = trial->set->target->types.items[memory->type].element;
  return is_in_space && has_facts(memory, predicate->facts) &&
         memory->alignment >= predicate->min_alignment &&
         (!predicate->memory_type || memory->type == type_of(trial, predicate->memory_type)) &&
         (!predicate->scalar_memory_type || element == predicate->scalar_memory_type) &&
         (!(predicate->facts & FACT_NO_USE) || uses == 0) &&
         (!(predicate->facts & FACT_ONE_USE) || uses == 1);
}

static DagfoldValue scoped_value(const Plain *plain, uint32_t scope, Symbol name) {
  DagfoldValue value = {NULL, 0};
  VEC_EACH (visit, &plain->visits)
    VEC_EACH (each, &visit->tree->annotations->scoped_names)
      if (each->scope == scope && each->name == name && !visit->is_of_rule)
        value = visit->operand.value;
  return value;
}

static bool is_present(Plain *plain, Symbol code) {
  if (code_is_missing(plain->trial, code))
    VEC_PUSH(&plain->missing, code);
  return !code_is_missing(plain->trial, code);
}

static bool predicate_holds(Plain *plain, const Visit *visit, const PredicateCall *use) {
  const NodePredicate *const predicate = use->predicate;
  if (!is_as_declared(plain->trial, predicate, visit->operand.value.node))
    return false;
  if (predicate->code_kind == CODE_NONE || !is_present(plain, predicate->code))
    return true;
  DagfoldValue *const operands =
      ARENA_ARRAY(&plain->trial->graph.arena, DagfoldValue, predicate->operand_names.count);
  for (uint32_t i = 0; use->scope && i < predicate->operand_names.count; i++)
    operands[i] = scoped_value(plain, use->scope, predicate->operand_names.items[i]);
  DagfoldCall call = plain_call(plain, visit->operand);
  call.operands = operands;
  return predicate_answer(plain->trial, predicate, &call);
}

static bool are_same(DagfoldOperand one, DagfoldOperand other) {
  return one.value.node == other.value.node && one.value.result == other.value.result &&
         (one.value.node || (one.kind == other.kind && one.number == other.number));
}

bool transform_has_code(const Plain *plain, const Transform *transform) {
  const Symbols *const symbols = plain->trial->set->target->symbols;
  return transform->code && strspn(symbol_text(symbols, transform->code), " \t\r\n") <
                                symbol_length(symbols, transform->code);
}

static void note_missing_transforms(Plain *plain, const Tree *tree) {
  if (tree->term->kind == TERM_TRANSFORM && transform_has_code(plain, tree->term->transform))
    is_present(plain, tree->term->transform->code);
  Trees inputs = {0};
  if (tree->term->kind == TERM_INSTRUCTION)
    result_operands(plain->trial->set, tree, &inputs);
  for (unsigned i = 0; i < (inputs.count ? inputs.count : tree->child_count); i++)
    note_missing_transforms(plain, inputs.count ? inputs.items[i] : tree->children[i]);
  VEC_FREE(&inputs);
}

// Returns whether the search ends here.
static bool takes_match(Plain *plain) {
  if (plain->search == TO_FIRST)
    return true;
  const Score score = plain_score(plain);
  if (plain->search == TO_BEST)
    return !is_better(plain->score, score);
  if (!plain->has_matched || is_better(score, plain->score))
    plain->score = score;
  plain->has_matched = true;
  return false;
}

static bool finish(Plain *plain) {
  plain->missing.count = 0;
  VEC_EACH (visit, &plain->visits) {
    if (visit->is_of_rule)
      continue;
    const Visit *const first = first_visit_named(plain, visit->tree->name);
    if (first && !are_same(first->operand, visit->operand))
      return false;
    if (visit->tree->term->kind == TERM_COMPLEX && !term_nonterminal(visit->tree->term))
      is_present(plain, visit->tree->term->complex->function);
    VEC_EACH (use, &visit->tree->annotations->calls)
      if (!predicate_holds(plain, visit, use))
        return false;
  }
  note_missing_transforms(plain, plain->pattern->result);
  return plain_may_fold(plain) && takes_match(plain);
}

static bool awaits_call(const Plain *plain, const Visit *visit) {
  if (visit->tree->term->kind != TERM_COMPLEX || visit->results || visit->is_of_rule ||
      code_is_missing(plain->trial, visit->tree->term->complex->function))
    return false;
  const Visit *const first = first_visit_named(plain, visit->tree->name);
  return !first || first == visit || first->tree->term != visit->tree->term ||
         visit->tree->child_count;
}

static unsigned results_before(const Tree *tree, unsigned child) {
  return child ? results_before(tree, child - 1) + 1 + further_count(tree->children[child - 1]) : 0;
}

static bool call_complex(Plain *plain, int place) {
  const Visit visit = plain->visits.items[place];
  const ComplexPattern *const complex = visit.tree->term->complex;
  const unsigned room =
      complex->operand_count + results_before(visit.tree, visit.tree->child_count);
  DagfoldCall call = plain_call(plain, visit.operand);
  call.results = ARENA_ARRAY(&plain->trial->graph.arena, DagfoldOperand, room);
  for (unsigned i = 0; i < room; i++)
    call.results[i] = dagfold_immediate(0, 0);
  if (visit.parent >= 0 && !visit.is_result)
    call.parent = plain->visits.items[visit.parent].operand.value.node;
  plain->visits.items[place].results = call.results;
  if (complex_answer(plain->trial, complex, &call) && solve(plain, &(Goal){place, 0, 0, NULL}))
    return true;
  plain->visits.items[place].results = NULL;
  return false;
}

static bool use_derivation(Plain *plain, int place, const Derivation *derivation) {
  const int count = (int)plain->visits.count;
  const Plain *const rule = &derivation->plain;
  for (uint32_t i = 0; has_effects(rule) && i < rule->visits.count; i++) {
    Visit visit = rule->visits.items[i];
    visit.replaced = replaced_properties(rule, &rule->visits.items[i]);
    visit.parent = visit.parent < 0 ? place : visit.parent + count;
    visit.derivation = NULL;
    visit.is_of_rule = true;
    VEC_PUSH(&plain->visits, visit);
  }
  plain->visits.items[place].results = derivation->operands;
  plain->visits.items[place].derivation = derivation;
  if (solve(plain, &(Goal){place, 0, 0, NULL}))
    return true;
  plain->visits.count = (uint32_t)count;
  plain->visits.items[place].results = NULL;
  plain->visits.items[place].derivation = NULL;
  return false;
}

// The best rule, and if that has effects, the best without.
static bool derive(Plain *plain, int place) {
  const Visit visit = plain->visits.items[place];
  const Nonterminal *const goal = term_nonterminal(visit.tree->term);
  const bool is_pure =
      goal->complex->properties && (plain->is_pure || stays(plain, &plain->visits.items[place]));
  const Derivation *best = plain_derive(plain->trial, goal, visit.operand.value, is_pure);
  if (best && use_derivation(plain, place, best))
    return true;
  if (!best || !has_effects(&best->plain))
    return false;
  best = plain_derive(plain->trial, goal, visit.operand.value, true);
  return best && use_derivation(plain, place, best);
}

static bool solve(Plain *plain, const Goal *goal) {
  if (!goal) {
    for (uint32_t i = 0; i < plain->visits.count; i++)
      if (awaits_call(plain, &plain->visits.items[i]))
        return (term_nonterminal(plain->visits.items[i].tree->term) ? derive
                                                                    : call_complex)(plain, (int)i);
    return finish(plain);
  }
  const Visit *const parent = &plain->visits.items[goal->visit];
  if (goal->child == parent->tree->child_count)
    return solve(plain, goal->next);
  const Goal rest = {goal->visit, goal->child + 1, goal->swapped, goal->next};
  const Tree *const child = parent->tree->children[goal->child];
  if (parent->results) {
    const DagfoldOperand *const own = parent->results + results_before(parent->tree, goal->child);
    return visit_result(plain, (Visit){child, *own, goal->visit, true, NULL, own + 1}, &rest);
  }
  unsigned index = goal->child;
  if (goal->swapped && (index + 1 == goal->swapped || index == goal->swapped))
    index = index == goal->swapped ? index - 1 : index + 1;
  const DagfoldValue value = ((Node *)parent->operand.value.node)->operands[index];
  return visit_value(plain, (Visit){child, dagfold_use(value), goal->visit, false, NULL, NULL},
                     &rest);
}

static bool search(Plain *plain) {
  const DagfoldValue top =
      pattern_goal(plain->pattern) ? plain->subject : dagfold_value(plain->trial->root, 0);
  plain->visits.count = 0;
  return visit_value(plain, (Visit){plain->pattern->source, dagfold_use(top), -1}, NULL);
}

bool plain_match(Plain *plain, const Pattern *pattern) {
  plain->pattern = pattern;
  if (!has_scores(plain->trial->set))
    return search(plain);
  plain->search = TO_ALL;
  plain->has_matched = false;
  search(plain);
  plain->search = TO_BEST;
  return plain->has_matched && search(plain);
}

void plain_free(Plain *plain) {
  VEC_FREE(&plain->visits);
  VEC_FREE(&plain->chains);
  VEC_FREE(&plain->mentions);
  VEC_FREE(&plain->missing);
}
