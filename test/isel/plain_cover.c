// The plain selector's choice among the patterns and rules that match: it scores them all.
#include "test/isel/plain.h"

#define UNCOVERED ((int64_t)1 << 40)
#define LAST_RESORT ((int64_t)1 << 28)

typedef VEC(DagfoldValue) Values;

bool is_better(Score score, Score other) {
  return score.cost != other.cost ? score.cost < other.cost : score.complexity > other.complexity;
}

static int64_t cost_field(const Plain *plain, const Record *def) {
  const Records *const records = plain->trial->set->target->records;
  int64_t cost = 0;
  init_integer(records, record_field(def, symbol_of(&records_session(records)->symbols, "Cost")),
               &cost);
  return cost;
}

// A pattern builds an instruction without effects once, however often it stands in the result.
static int64_t cost_of_result(const Plain *plain) {
  const bool is_rule = pattern_goal(plain->pattern);
  int64_t cost = is_rule ? cost_field(plain, plain->pattern->record) : 0;
  VEC_EACH (mention, &plain->mentions) {
    bool is_repeated = false;
    for (const Mention *earlier = plain->mentions.items; earlier < mention; earlier++)
      is_repeated |= earlier->tree == mention->tree && !is_rule && !is_ordered(mention);
    if (mentioned(mention) && !is_repeated)
      cost += cost_field(plain, mentioned(mention)->record);
  }
  return cost;
}

// The estimate for its nodes is taken on trust.
static int64_t cost_of_expansion(const Pattern *expansion) {
  return expansion->expansion == EXPANSION_OF_LAST_RESORT ? LAST_RESORT : expansion->cost;
}

static void add_inputs(const DagfoldOperand *operands, unsigned count, Values *inputs) {
  for (unsigned i = 0; i < count; i++) {
    const Planned *const planned = planned_of(operands[i]);
    if (planned)
      add_inputs(planned->build.operands, planned->build.operand_count, inputs);
    else if (operands[i].kind == DAGFOLD_VALUE)
      VEC_PUSH(inputs, operands[i].value);
  }
}

static void list_inputs(const Plain *plain, const Tree *result, Values *inputs) {
  const Visit *const named = first_visit_named(plain, result->name);
  if (named && named->results)
    add_inputs(named->results, named->tree->term->complex->operand_count, inputs);
  else if (named)
    add_inputs(&named->operand, 1, inputs);
  if (named && named->is_result)
    add_inputs(named->further, further_count(named->tree), inputs);
  for (unsigned i = 0; !named && i < result->child_count; i++)
    list_inputs(plain, result->children[i], inputs);
}

bool gives_root(const Plain *plain) {
  Values inputs = {0};
  list_inputs(plain, plain->pattern->result, &inputs);
  bool found = false;
  VEC_EACH (input, &inputs)
    found |= input->node == plain->trial->root;
  VEC_FREE(&inputs);
  return found;
}

static int64_t cheapest_cover(Trial *trial, Node *node) {
  if (node->plain_label)
    return node->plain_label - 1;
  Node *const root = trial->root;
  Plain plain = {.trial = trial};
  trial->root = node;
  const int64_t cost = plain_choose(&plain, NULL) ? plain.score.cost : UNCOVERED;
  trial->root = root;
  plain_free(&plain);
  node->plain_label = cost + 1;
  return cost;
}

static int64_t cost_under(Trial *trial, const Values *inputs, DagfoldValue value) {
  Node *const node = value.node;
  if (node != trial->root && (!node->opcode || host_use_count(&trial->graph, value) > 1))
    return 0;
  VEC_EACH (input, inputs)
    if (node != trial->root && input->node == node && input->result == value.result)
      return cheapest_cover(trial, node);
  int64_t cost = 0;
  for (unsigned i = 0; i < node->operand_count; i++)
    cost += cost_under(trial, inputs, node->operands[i]);
  return cost;
}

Score plain_score(const Plain *plain) {
  Score score = {.complexity = plain->pattern->complexity};
  Values inputs = {0};
  VEC_EACH (visit, &plain->visits) {
    if (visit->derivation) {
      score.own_cost += visit->derivation->plain.score.own_cost;
      score.complexity += visit->derivation->plain.score.complexity;
    }
    if (visit->tree->term->kind == TERM_REGISTER)
      VEC_PUSH(&inputs, visit->operand.value);
  }
  if (plain->trial->set->cover == COVER_CHEAPEST) {
    list_inputs(plain, plain->pattern->result, &inputs);
    score.own_cost +=
        plain->pattern->expansion ? cost_of_expansion(plain->pattern) : cost_of_result(plain);
    score.cost =
        score.own_cost + cost_under(plain->trial, &inputs, plain->visits.items->operand.value);
  }
  VEC_FREE(&inputs);
  return score;
}

bool plain_choose(Plain *plain, const Nonterminal *goal) {
  const Pattern *best = NULL;
  Score score = {0};
  VEC_EACH (pattern, &plain->trial->set->patterns)
    if (pattern_goal(pattern) == goal && !(best && pattern->expansion) &&
        plain_has_features(plain->trial, pattern->requirements) && plain_match(plain, pattern) &&
        (!best || is_better(plain->score, score))) {
      best = pattern;
      score = plain->score;
    }
  return best && plain_match(plain, best);
}

const Derivation *plain_derive(Trial *trial, const Nonterminal *goal, DagfoldValue value,
                               bool is_pure) {
  VEC_EACH (each, &trial->derivations) {
    const Derivation *const known = *each;
    if (known->goal == goal && known->root == trial->root && known->plain.is_pure == is_pure &&
        known->plain.subject.node == value.node && known->plain.subject.result == value.result)
      return known->operands ? known : NULL;
  }
  Derivation *const derivation = ARENA_NEW(&trial->graph.arena, Derivation);
  *derivation =
      (Derivation){goal, trial->root, {.trial = trial, .subject = value, .is_pure = is_pure}};
  VEC_PUSH(&trial->derivations, derivation);
  if (!plain_choose(&derivation->plain, goal))
    return NULL;
  derivation->operands = plain_yield(&derivation->plain);
  return derivation;
}

void forget_derivations(Trial *trial) {
  VEC_EACH (node, &trial->graph.nodes)
    (*node)->plain_label = 0;
  while (trial->derivations.count)
    plain_free(&VEC_POP(&trial->derivations)->plain);
}
