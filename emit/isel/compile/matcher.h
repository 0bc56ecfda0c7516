// A target's patterns as the tables that runtime/engine/format.h describes.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_MATCHER_H
#define DAGFOLD_EMIT_ISEL_COMPILE_MATCHER_H

#include "emit/isel/compile/hooks.h"
#include "emit/isel/compile/programs/programs.h"

// The most nodes and operands that one pattern may have, and the most types.
enum { MAX_PATTERN_SIZE = 2048, MAX_PATTERN_TYPES = 256 };

// Of one rule: its operands, and the nodes at or above its effects. See
// runtime/engine/contests/rules.h.
enum { MAX_YIELD_SIZE = 128, MOST_FOLDED = 8, PLAN_SIZE = 256 };

// The optional host functions.
enum {
  NEEDS_USE_COUNT = 1,
  NEEDS_CHAIN = 2,
  NEEDS_GLUE = 4,
  NEEDS_MEMORY = 8,
  NEEDS_LABEL = 16,
  NEEDS_ADD_NODE = 32
};

// A row's part in the contest for its goal; zeros if there is none. See
// runtime/engine/contests/contest.h.
typedef struct Contest {
  uint16_t bit, rivals, priced;
} Contest;

typedef struct Matcher {
  Session *session;
  PatternSet *set;
  Numbering numbering;
  VEC(Hook) hooks;              // by number - 1
  WordVec roots, graph, routes; // for the routes, see runtime/engine/trace.h
  WordPool actions, requirements, type_lists, spaces;
  Programs programs;
  VEC(int64_t) numbers;
  IntMap number_indexes;
  unsigned decision_shift;
  unsigned needs;
  bool is_for_selector; // or else its rows are run one by one, to tell why they fail
  uint32_t capacity, yield_size;
  VEC(Contest) contests;
  IntMap contest_numbers; // by goal and rank: an index into those, from 1
  struct Compiler *compiler;
} Matcher;

// Starts with empty tables, for matcher_add_row.
Matcher *matcher_create(PatternSet *set);
// Makes the tables of all the patterns. Returns null after reporting errors.
Matcher *matcher_build(PatternSet *set);
// Takes null too.
void matcher_destroy(Matcher *matcher);

// Whether rows compete by their costs, or by the rules that they use.
static inline bool has_contests(const Matcher *matcher) {
  return matcher->set->cover == COVER_CHEAPEST || matcher->set->vocabulary->nonterminals.count;
}

// The decision graph has a root for each goal: the opcodes, and then the nonterminals.
static inline uint32_t opcode_limit_of(const Matcher *matcher) {
  return matcher->numbering.kinds[DAGFOLD_OPCODES].limit;
}

static inline uint32_t goal_number(const Matcher *matcher, const Nonterminal *nonterminal) {
  return opcode_limit_of(matcher) + nonterminal->index;
}

static inline uint32_t goal_limit(const Matcher *matcher) {
  return opcode_limit_of(matcher) + matcher->set->vocabulary->nonterminals.count;
}

static inline Contest contest_of(const Matcher *matcher, uint32_t goal, uint32_t rank) {
  const uint32_t number = int_map_get(&matcher->contest_numbers, key_pair(goal, rank));
  return number ? matcher->contests.items[number - 1] : (Contest){0};
}

// Appends the goals that lead to the pattern: a rule's nonterminal, or else the opcodes of the
// nodes that can be the pattern's root.
void pattern_roots(const Matcher *matcher, const Pattern *pattern, WordVec *opcodes);

typedef struct Row {
  uint32_t words[DF_ROW_SIZE];
} Row;

// Adds the pattern's programs. It leaves out the checks that the `settled` tests have made.
Row matcher_add_row(Matcher *matcher, const Pattern *pattern, const WordVec *settled,
                    Contest contest);

static inline const uint32_t *matcher_action(const Matcher *matcher, Row row) {
  return matcher->actions.words.items + (size_t)row.words[DF_ROW_ACTION] * DF_ACTION_SIZE;
}

typedef struct NamedTable {
  const char *name;
  const WordVec *words;
} NamedTable;

enum { TABLE_COUNT = 9 };

// The tables of words, in the order of DfTables.
void matcher_tables(const Matcher *matcher, NamedTable tables[TABLE_COUNT]);
// In bytes: 2 or 4.
unsigned matcher_word_size(const Matcher *matcher);
// Of all the tables, in bytes.
size_t matcher_size(const Matcher *matcher);
// Whether its tables are so large that room matters beside speed.
bool is_large_target(const Matcher *matcher);
// Whether it is pruned from such a one.
bool is_part_of_large_target(const Matcher *matcher);
// What iPTR stands for unless the host says otherwise.
TypeId usual_pointer_type(const Target *target);
// Tells these tables from others, so that counts of uses are not read against the wrong ones.
uint32_t matcher_fingerprint(const Matcher *matcher);

#endif
