// What --explain has found out about a node.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_EXPLAINER_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_EXPLAINER_H

#include "emit/isel/explain/features.h"
#include "emit/isel/explain/mismatches.h"
#include "emit/isel/isel.h"

typedef struct Rejection {
  const Pattern *pattern;
  DfMismatch mismatch;
  const char *doubt; // for one that lacks a feature: null, or the first thing that it also rests on
  uint32_t distance;
  uint32_t lacking; // how many features
} Rejection;

static inline bool is_nearer(const Rejection *a, const Rejection *b) {
  return a->distance != b->distance ? a->distance < b->distance : a->lacking < b->lacking;
}

typedef struct Outcome {
  const Pattern *pattern;
  const char *instructions;
  uint32_t first_precondition, end_precondition;
  const char *derivation; // lines about its cost and its rules
  Score score;            // if there are contests
  AssumptionList assumptions;
} Outcome;

// One way in which a candidate may match.
typedef struct Trial {
  const Pattern *pattern;
  const Refusal *refusals;
  bool matches;
  Score score;
  uint32_t order;
} Trial;

// How far a pattern or a rule is from winning.
enum {
  DISTANCE_OF_WINNER,
  DISTANCE_OF_UNUSED,
  DISTANCE_OF_LOSER,
  DISTANCE_OF_LACKING,
  DISTANCE_OF_MISMATCH,
  WRONG_ROOT = 1000
};

typedef struct Judgement {
  const Pattern *pattern;
  const char *text; // null if only features stand in its way
  uint32_t distance;
  const Subgoal *subgoal; // for a rule that was tried
} Judgement;

typedef VEC(Judgement) Judgements;

#define NO_RANK UINT32_MAX

typedef struct Explainer {
  Query query;
  FeatureSettings settings;
  const ExplainOptions *options;
  Buffer *out;
  QueryNodes wanted;
  VEC(const Pattern *) asked; // what --only picks
  VEC(Dropped) asked_dropped;
  // The ranks of the patterns for each opcode and intrinsic that has come up, each list ending with
  // NO_RANK.
  WordVec candidates;
  IntMap candidates_of; // where a list starts, from 1
  // About the current node.
  VEC(Rejection) rejections;
  IntMap rejection_of; // by record: its variants and modes count as one
  VEC(Outcome) outcomes;
  VEC(Trial) trials; // if there are contests
  Subgoals subgoals; // of its candidates, each once
  Preconditions preconditions;
  bool is_decided;
} Explainer;

// explain.c

// Appends what the pattern that has just matched rests on. Its features must not be off.
void gather_preconditions(Explainer *explainer, const Pattern *pattern);
// Whether it rests on nothing.
bool is_unconditional(Explainer *explainer, const Pattern *pattern);
// The first outcome that holds whenever the preconditions from `first` on do, or null.
const Outcome *find_subsuming(const Explainer *explainer, uint32_t first);

// contests.c

// Negative if the first is the better.
int compare_scores(Score one, Score other);
// Fills `trials` from the candidates, in the order in which a selector prefers them.
void order_trials(Explainer *explainer, const uint32_t *ranks, QueryNode *node);
// For the pattern that has just matched.
const char *describe_derivation(Query *query);
// Why the best wins, as in "costs 2 against 3".
const char *score_reason(const Query *query, Score best, Score own);
// The trials that match, and are no outcome.
void write_rivals(Explainer *explainer, QueryNode *node);

// explanation.c

void write_explanation(Explainer *explainer, QueryNode *node, bool is_root);
// Names the nodes that a dump has left out, since a pattern might have matched what they really
// are.
void write_absent_nodes(Explainer *explainer);
// A pattern, and under it the judgement's text. The features that it lacks come next, if they are
// asked for.
void write_candidate(Explainer *explainer, Judgement judgement, bool with_features);
// How many of a list to write out, given room for some and a line that counts the rest.
uint32_t count_shown(const Explainer *explainer, uint32_t count, uint32_t room);

// intrinsic_patterns.c

// For a failure that names only the intrinsic: its patterns, and the features that each needs.
void write_intrinsic_patterns(Explainer *explainer, const Record *intrinsic, const char *name);

// rules.c

// Fills `subgoals`, once the node's candidates have been tried.
void gather_subgoals(Explainer *explainer);
bool was_tried(const Explainer *explainer, const Pattern *rule);
// Adds a judgement for each subgoal and each of its rules, or each that --only picks.
void judge_rules(Explainer *explainer, Judgements *judgements);
void write_passed_rules(Explainer *explainer, bool is_root);

// verdicts.c

// Whether the outcome is the only one, and certain.
bool is_selected(const Explainer *explainer, const Outcome *outcome);
bool is_picked(const Explainer *explainer, const Pattern *pattern);
// For a pattern with another root than the node, and for one that has just failed to match it.
Judgement judge_root(Explainer *explainer, const Pattern *pattern, const QueryNode *node);
Judgement judge_mismatch(Explainer *explainer, const Pattern *pattern, const QueryNode *node);
const char *defeat_text(const Query *query, bool is_certain, const char *winner_text,
                        const Pattern *winner, const char *reason);
// A definition's variants and modes count as one, and the nearest speaks for them. `places` has
// those that were added.
void add_verdict(Judgements *judgements, IntMap *places, Judgement judgement);
// Sorts them.
void write_nearest(Explainer *explainer, Judgements *judgements, uint32_t room);
// Reports an error for a term of the filter that picks nothing.
void pick_asked(Explainer *explainer, const PatternSet *set, const char *text);
void write_verdicts(Explainer *explainer, QueryNode *node);

#endif
