// The final patterns of a target: fragments inlined, every type known, variants made, hardware
// modes told apart, and all in the order in which a selector must try them.
#ifndef DAGFOLD_PATTERNS_INFER_PATTERN_SET_H
#define DAGFOLD_PATTERNS_INFER_PATTERN_SET_H

#include "patterns/meanings/meanings.h"
#include "patterns/read/trees.h"

// When a pattern applies: all the features hold, and the mode, and none of the excluded modes.
// Interned, and never null.
typedef struct Requirements {
  FeatureList features;
  const Mode *mode;  // null if any will do, and for the default mode
  ModeList excluded; // how the default mode is told from the others
  uint32_t index;    // 0 for no requirements
} Requirements;

// What is known of the nodes that an expansion makes.
typedef enum Expansion {
  NO_EXPANSION,
  EXPANSION_CERTAIN,  // its requirements are enough for all of them to be selected
  EXPANSION_PRESUMED, // likewise, if the host's code accepts them
  EXPANSION_OF_LAST_RESORT,
} Expansion;

typedef struct Pattern {
  const Record *record; // the Pat or the instruction; see record_origins
  const Tree *source;
  const Tree *result; // as written, without default operands; see result_operands
  const Requirements *requirements;
  // Null, or for each result of the source the instruction's result that takes its place.
  const uint8_t *result_order;

  // The rank, in order of weight.
  int32_t complexity; // higher wins; it includes added_complexity
  uint32_t cost;      // the result's instructions, and 10 more for each custom inserter
  int32_t code_size;
  uint32_t order; // see rank.c; the modes of one pattern have the same

  int32_t added_complexity;
  uint16_t alternative; // which choice among its fragments' alternatives, from 0
  uint16_t variant;     // 0 as written; else commuted, reassociated or swapped
  uint8_t expansion;    // an Expansion. The result of one is a tree of nodes.
  bool is_optional;     // of an expansion: its IsOptional
} Pattern;

// The nonterminal of a rule, or null for any other pattern.
static inline const Nonterminal *pattern_goal(const Pattern *pattern) {
  const Tree *const result = pattern->result;
  return result && result->term->kind == TERM_GOAL ? result->term->complex->nonterminal : NULL;
}

static inline bool is_last_resort(const Pattern *pattern) {
  return pattern->expansion == EXPANSION_OF_LAST_RESORT;
}

// A definition that gives no pattern, though it is no error.
typedef struct Dropped {
  const Record *record;
  const char *reason;
} Dropped;

typedef VEC(Pattern) Patterns;

// Which of the patterns that match is best.
typedef enum CoverKind { COVER_RANKED, COVER_CHEAPEST } CoverKind;

typedef struct PatternSet {
  const Target *target;
  CoverKind cover;
  Patterns patterns;        // best first; then the rules of each nonterminal, likewise
  uint32_t expansion_count; // they come last of all
  Patterns swaps;           // the expansions that give variants to patterns, ranked or not
  VEC(const Requirements *) requirements;
  VEC(Dropped) dropped;
  InferredInstruction *inferred; // by an instruction's index
  TreeList *default_operands;    // by an operand class's index
  const Vocabulary *vocabulary;
  Meanings *meanings; // of the code of predicates and transforms
  uint32_t tree_count;
  struct Reader *reader;         // printing asks it for sets of types and the numbers of intrinsics
  struct Elaborator *elaborator; // for dags that are read later, such as stated meanings
  struct Stages *stages;         // see patterns.c
  Arena arena;
} PatternSet;

static inline const InferredInstruction *inferred_of(const PatternSet *set,
                                                     const Instruction *instruction) {
  assert(instruction->index < set->target->instructions.count);
  return &set->inferred[instruction->index];
}

// What a node of a source adds to the pattern's complexity, and whether its children add theirs.
typedef struct Weight {
  int32_t node, constant, complex, predicate;
  bool counts_children;
} Weight;

Weight tree_weight(const Target *target, const Tree *tree, bool is_root);

// Appends the inputs of an instruction in a result: its children, with default operands put in
// where it leaves them out. A complex pattern's name stands for all of that pattern's operands.
void result_operands(const PatternSet *set, const Tree *instruction, Trees *operands);

// In the notation of llvm-tblgen's comments.
void tree_print(const PatternSet *set, const Tree *tree, Buffer *out);
// As a person would write it, on one line: (add GPR:$a, (shl GPR:$b, 2)).
void tree_print_plain(const PatternSet *set, const Tree *tree, Buffer *out);
// As a C condition, `(a) && (b)`; nothing for no requirements.
void requirements_print(const PatternSet *set, const Requirements *requirements, Buffer *out);

#endif
