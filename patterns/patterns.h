// The final patterns of a target: fragments inlined, every type known, variants made, hardware
// modes told apart, and all in the order in which a selector must try them.
#ifndef DAGFOLD_PATTERNS_PATTERNS_H
#define DAGFOLD_PATTERNS_PATTERNS_H

#include "patterns/target/target.h"

// A scope ties a predicate that uses operands to the nodes that were its fragment's arguments.
typedef struct PredicateCall {
  const NodePredicate *predicate;
  uint32_t scope; // from 1 within the pattern; 0 unless the predicate uses operands
} PredicateCall;

// Marks a node as the operand of this name for the call with this scope.
typedef struct ScopedName {
  uint32_t scope;
  Symbol name;
  uint32_t is_unlisted; // llvm-tblgen loses it when fragments nest, so listings leave it out
} ScopedName;

// What inlined fragments left on a node. Interned, and never null.
typedef struct Annotations {
  SLICE(PredicateCall) calls; // the innermost fragment's first
  SLICE(ScopedName) scoped_names;
  const Transform *transform; // means nothing in a source; in a result it has become a node
  TypeSet open_types; // of a transform whose type nothing settles; it has its operand's if it can
  uint32_t index;     // 0 for no annotations
  const struct Annotations *bare; // the same without scoped names
} Annotations;

// Immutable and hash-consed: equal trees are one pointer.
typedef struct Tree {
  uint32_t index;              // below PatternSet.tree_count
  uint32_t shape : 29;         // a hash of all but the names
  uint32_t can_commute : 1;    // here or below, as are the next two
  uint32_t varies_by_mode : 1; // never in a final pattern
  uint32_t has_scopes : 1;
  Symbol name; // a name that a source repeats means the same value
  uint16_t child_count;
  uint8_t type_count;
  bool is_leaf; // (imm) has no children, but is no leaf
  const Term *term;
  const Annotations *annotations;
  const TypeId *types; // one for each result, without chain and glue
  const struct Tree *children[];
} Tree;

// When a pattern applies: all the features hold, and the mode, and none of the excluded modes.
// Interned, and never null.
typedef struct Requirements {
  FeatureList features;
  const Mode *mode;  // null if any will do, and for the default mode
  ModeList excluded; // how the default mode is told from the others
  uint32_t index;    // 0 for no requirements
} Requirements;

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
  uint16_t variant;     // 0 as written; else commuted or reassociated
} Pattern;

// A definition that gives no pattern, though it is no error.
typedef struct Dropped {
  const Record *record;
  const char *reason;
} Dropped;

typedef VEC(Pattern) Patterns;

typedef struct PatternSet {
  Target *target;
  Patterns patterns; // best first
  VEC(const Requirements *) requirements;
  VEC(Dropped) dropped;
  uint32_t tree_count;
  struct Builder *builder;
} PatternSet;

// One constraint of inference, in words.
typedef struct TypeChange {
  const char *value, *types, *reason;
  bool is_in_result;
} TypeChange;

typedef SLICE(TypeChange) TypeChanges;

// Asks for an account of type inference on some definitions. A text lasts until `tell` returns.
typedef struct TypeTracer {
  bool (*wants)(void *context, const Record *record);
  void (*tell)(void *context, const Record *record, TypeChanges changes);
  void *context;
} TypeTracer;

// Returns null after reporting errors. The tracer may be null.
PatternSet *patterns_build(Records *records, const TypeTracer *tracer);
void patterns_destroy(PatternSet *set);

// Parses a dag as a source pattern and infers its types, as for a Pat without a result. Appends a
// Pattern for each alternative and mode, without variants. Returns false after reporting errors.
bool patterns_parse_source(PatternSet *set, Init dag, Location at, Patterns *parsed);

// What a profile says about one result or operand, as far as that needs no inference.
typedef struct ValueOutline {
  const Record *type; // or null
  uint8_t same_as;    // the first value that has the same type, which may be itself
  bool is_integer, is_float, is_vector;
} ValueOutline;

enum { OUTLINED_VALUES = 16 };

typedef struct NodeOutline {
  const char *opcode;
  uint32_t properties, result_count;
  int32_t operand_count;                // negative for any number
  ValueOutline values[OUTLINED_VALUES]; // results, then operands
} NodeOutline;

// Reads any SDNode, whether or not a pattern uses it, and passes over what is malformed in it.
NodeOutline outline_node(const PatternSet *set, const Record *def);

// Trees

// The intrinsic that an intrinsic_* node calls, or null.
static inline const Intrinsic *tree_intrinsic(const Tree *tree) {
  const bool calls = tree->term->kind == TERM_NODE && tree->child_count &&
                     tree->children[0]->term->kind == TERM_INTRINSIC;
  return calls ? tree->children[0]->term->intrinsic : NULL;
}

// The NodeProperty bits of the tree's root, be it a node, an intrinsic or a complex pattern.
uint32_t tree_properties(const Tree *tree);

// What a node of a source adds to the pattern's complexity, and whether its children add theirs.
typedef struct Weight {
  int32_t node, constant, complex, predicate;
  bool counts_children;
} Weight;

Weight tree_weight(const Target *target, const Tree *tree, bool is_root);

typedef VEC(const Tree *) Trees;

// Appends the inputs of an instruction in a result: its children, with default operands put in
// where it leaves them out. A complex pattern's name stands for all of that pattern's operands.
void result_operands(const Tree *instruction, Trees *operands);

// In the notation of llvm-tblgen's comments.
void tree_print(const PatternSet *set, const Tree *tree, Buffer *out);
// As a person would write it, on one line: (add GPR:$a, (shl GPR:$b, 2)).
void tree_print_plain(const PatternSet *set, const Tree *tree, Buffer *out);
// As a C condition, `(a) && (b)`; nothing for no requirements.
void requirements_print(const PatternSet *set, const Requirements *requirements, Buffer *out);

#endif
