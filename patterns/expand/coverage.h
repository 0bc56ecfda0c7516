// Which patterns match a node that is only partly known. The order of expansions, the search for
// their loops and --check=uncovered all rest on this.
#ifndef DAGFOLD_PATTERNS_EXPAND_COVERAGE_H
#define DAGFOLD_PATTERNS_EXPAND_COVERAGE_H

#include "patterns/check/node_tests.h"
#include "patterns/read/facts.h"

// What is taken for granted where only the graph or unread code could tell.
typedef enum Trust {
  TRUST_NOTHING,
  TRUST_MATCHERS, // that a ComplexPattern accepts an operand, and that iPTR is the type at hand
  TRUST_ALL,
  TRUST_COUNT
} Trust;

typedef struct Sketch Sketch;
typedef SLICE(Sketch *) SketchList;

// A pattern that may match a sketch.
typedef struct Fit {
  uint32_t rank;
  const Formula *when[TRUST_COUNT]; // on which constants it does; its requirements come on top
  SketchList left;                  // the new nodes that it leaves to be selected
  const char *doubt;                // the first def whose test is not decided, or null
} Fit;

typedef VEC(Fit) Fits;

typedef enum SketchKind {
  SKETCH_NODE,     // with this opcode
  SKETCH_REGISTER, // a value that no pattern looks into
  SKETCH_LEAF,     // whichever node without operands a pattern wants: a label, a symbol, a timm
  SKETCH_UNKNOWN,
} SketchKind;

struct Sketch {
  SketchKind kind;
  uint32_t index;
  Symbol opcode;
  TypeList types;        // of its results; NO_TYPE, or none, fits any
  const Formula *number; // of an integer constant
  const Record *content; // of a cond, a vt or the callee of an intrinsic, if it is known
  Accesses access;       // one member in each
  TypeId memory_type;
  bool is_new; // whether it needs selecting for the sake of the node at hand
  bool may_trap;
  Sketch **operands;
  uint32_t operand_count;
  Fits fits;             // see fits_of
  uint32_t fitted_count; // of the candidates for its opcode
};

typedef VEC(uint32_t) Ranks;

// The types rule out most candidates without a look at their trees. NO_TYPE rules out nothing.
typedef struct Candidate {
  uint32_t rank;
  TypeId type, operand_type; // of the root, and of its first operand
} Candidate;

typedef VEC(Candidate) Candidates;

typedef struct CoverageIndex {
  const PatternSet *set;
  Conditions conditions;
  Symbol constant_opcode;
  const Formula *truths[2]; // false and true
  VEC(Candidates) candidates;
  IntMap candidates_of;   // by opcode or nonterminal: an index into those, from 1
  uint32_t indexed_count; // of the set's patterns
  VEC(Sketch *) sketches;
  uint32_t variable_count;
  Arena arena;
} CoverageIndex;

// coverage.c

// Patterns may be appended to the set afterwards.
CoverageIndex coverage_of(const PatternSet *set);
void coverage_free(CoverageIndex *coverage);
// The patterns that a selector may try on a node with this opcode, best first.
const Candidates *candidates_for_opcode(CoverageIndex *coverage, Symbol opcode);
// Best first. The list lasts until patterns are appended.
const Fits *fits_of(CoverageIndex *coverage, Sketch *sketch);

static inline const Pattern *pattern_of(const CoverageIndex *coverage, const Fit *fit) {
  return &coverage->set->patterns.items[fit->rank];
}

static inline const Formula *either(Conditions *conditions, const Formula *a, const Formula *b) {
  return formula_pair(&conditions->pool, FORMULA_EITHER, a, b);
}

// sketches.c

// The caller sets its operands.
Sketch *new_sketch(CoverageIndex *coverage, SketchKind kind, TypeList types,
                   uint32_t operand_count);
// An `imm`. A null number stands for any, whatever other constants are.
Sketch *constant_sketch(CoverageIndex *coverage, TypeList types, const Formula *number);
// The opcode of the nodes that the root of a source matches, if it is a node or a literal.
Symbol root_opcode(const CoverageIndex *coverage, const Tree *root);

// The two sides of an expansion, on the same operands.
typedef struct SketchedExpansion {
  Sketch *source, *nodes;
  const Formula *given; // that its constants pass the source's tests
} SketchedExpansion;

// The number, or null, is that of a root which is an `imm`.
SketchedExpansion sketch_expansion(CoverageIndex *coverage, const Pattern *expansion,
                                   const Formula *number);

#endif
