// The state behind a PatternSet, and the parts of the engine as they see each other.
#ifndef DAGFOLD_PATTERNS_BUILDER_H
#define DAGFOLD_PATTERNS_BUILDER_H

#include "patterns/infer/operand_kinds.h"
#include "patterns/infer/types/explain.h"
#include "patterns/infer/types/solver.h"
#include "patterns/target/description/limits.h"
#include "patterns/target/description/schema.h"
#include "patterns/target/description/written.h"
#include "support/source/diagnostics.h"

typedef struct Modes {
  ModeMask mentioned, typed; // by some type of a pattern; by all
} Modes;

// A pattern before its hardware modes are told apart.
typedef struct TypedPattern {
  Pattern pattern;
  Modes modes;
  Init predicates;
} TypedPattern;

// The definition being worked on, which takes the diagnose for errors.
typedef struct Work {
  const Record *record; // null for a dag from the command line
  Location location;
  uint32_t depth, node_count, scope_count;
  uint64_t operation_count;
  const Record *fragment;       // whose body is being inferred; that may fail, if it is never used
  const Register *set_register; // the first that an instruction's pattern sets
  const Node *source;           // as written, once it is being typed
  bool is_traced;
} Work;

typedef VEC(const Record *) RecordVec;

// The defs that are read whether or not a pattern names them.
typedef struct Census {
  RecordVec value_types, modes, registers, tuples, classes, instructions, patterns, targets;
  const Record *target; // or null
} Census;

// Places in the Target's lists, from 1. Most defs are instructions, so a table beats a map here.
typedef struct DefPlaces {
  uint32_t term, instruction;
} DefPlaces;

struct Builder {
  PatternSet *set;
  Target *target;
  Session *session;
  Schema schema;
  Census census;
  Arena arena;   // lives as long as the set
  Arena scratch; // lives for one definition
  Work work;
  const Record *null_fragment, *implicit; // either may be null

  // What has been read.
  DefPlaces *places; // by record id
  IntMap indexes;    // see index_get
  IntMap term_of_value, term_of_literal;
  TypeSets types;
  TypeSet legal_types, pointer_types;
  TypeSet expansions[MAX_TYPES]; // of overloaded types, as they are asked for
  TypeId index_type;             // i32, the type of a class or sub-register index as an operand
  Symbols signature_keys;
  VEC(RegisterList) register_lists;
  RecordList numbered_intrinsics; // filled on the first need

  Inference inference;
  VEC(Node *) node_stack, inputs;

  // What has been interned.
  VEC(const Tree *) trees;
  HashIndex tree_index;
  Trees tree_stack;
  TypeId *identity;        // identity[t] is t, so that a list of one type needs no room
  IntMap children_in_mode; // by a tree's index and a mode: the id of what it is there
  VEC(TypeSet) varying;    // what the ids from MAX_TYPES on stand for
  Symbols type_lists, annotation_keys, requirement_keys, requirement_requests;
  VEC(const Annotations *) annotations;
  IntMap joined_annotations;
  const Annotations *no_annotations;
  VEC(const Requirements *) requested;

  VEC(TypedPattern) typed_patterns;
  uint32_t original_count; // of typed_patterns, the rest being variants
  uint32_t next_pattern;   // which a task is about
  HashIndex pattern_index; // by shape and Predicates, while variants are added

  Init query; // for patterns_parse_source
  Location query_location;
  Texts texts;
  struct History *history;
  Location last_location;   // by the last message
  const TypeTracer *tracer; // or null
  Buffer text;              // empty between the calls of wording.h
};

typedef enum IndexKind {
  INDEX_OF_TYPE_NUMBER,
  INDEX_OF_TYPE_NAME,
  INDEX_OF_TYPES,
  INDEX_OF_MODE,
  INDEX_OF_FEATURE,
  INDEX_OF_REGISTER,
  INDEX_OF_CLASS,
  INDEX_OF_REGISTER_LIST,
  INDEX_OF_VARYING_TYPE,
  INDEX_OF_INTRINSIC,
  INDEX_OF_NEXT_ALTERNATIVE, // of a def that is both an instruction and a Pat
} IndexKind;

// These two keep small numbers above 0 under a kind and a key.
static inline uint32_t index_get(const Builder *builder, IndexKind kind, uint32_t key) {
  return int_map_get(&builder->indexes, key_pair(kind, key));
}

static inline void index_put(Builder *builder, IndexKind kind, uint32_t key, uint32_t index) {
  int_map_put(&builder->indexes, key_pair(kind, key), index);
}

static inline const char *name_of(const Builder *builder, const Record *record) {
  return record_name(builder->schema.records, record);
}

static inline const char *text_of(const Builder *builder, Symbol symbol) {
  return symbol_text(builder->schema.symbols, symbol);
}

static inline const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

// diagnose.c: errors. Each abandons the current work, and the engine goes on with the next.

typedef void Task(Builder *builder, const Record *record);
// Returns false if the task failed.
bool try_task(Builder *builder, Task *task, const Record *record);
// Starts an error, unless the same text has had it already. Notes may follow; abandon ends it.
PRINTF_LIKE(3) void diagnose(Builder *builder, Place place, const char *format, ...);
_Noreturn void abandon(Builder *builder);
PRINTF_LIKE(3) _Noreturn void fail_at(Builder *builder, Place place, const char *format, ...);
// For a fault in a def that the current work only uses.
PRINTF_LIKE(3) _Noreturn void fail_in(Builder *builder, const Record *def, const char *format, ...);
PRINTF_LIKE(3) void warn_at(Builder *builder, Place place, const char *format, ...);
// For a fault that llvm-tblgen lets pass and real targets have: an error on the prelude, and a
// warning on LLVM's Target.td.
PRINTF_LIKE(3) void error_or_warn_at(Builder *builder, Place place, const char *format, ...);
// Says how many repeats were held back.
void report_repeats(Builder *builder);
_Noreturn void fail_too_large(Builder *builder);

// Every walk over a tree that a description can make deep or large goes through these two.
static inline void descend(Builder *builder) {
  if (++builder->work.depth > MAX_PATTERN_DEPTH || ++builder->work.node_count > MAX_PATTERN_NODES)
    fail_too_large(builder);
}

static inline void ascend(Builder *builder) { builder->work.depth--; }

// locate.c

// Where the text of the current work has the place; failing that, where the work starts.
Location locate(Builder *builder, Place place);
// Whether the location is in the text of the def's own statement.
bool is_within_definition(Builder *builder, const Record *def, Location at);

// read_types.c

void read_types(Builder *builder);
// The types that a def of class ValueType stands for, one in each mode; unknown for null.
TypeSet types_of_def(Builder *builder, const Record *def);
// The same with iAny and its kin replaced by the legal types that they cover.
TypeSet allowed_by_def(Builder *builder, const Record *def);
TypeSet allowed_by_type(Builder *builder, TypeSet type);
// The mode of each entry of a HwModeSelect is found by this.
unsigned mode_of(Builder *builder, const Record *select, uint32_t position);
void read_pointer_types(Builder *builder);

// requirements.c

void read_modes(Builder *builder);
// The requirements of a list of Predicates in one of the modes that a pattern's types mention.
const Requirements *requirements_of(Builder *builder, Init predicates, ModeMask modes,
                                    unsigned mode);

// read_registers.c

void read_registers(Builder *builder);
const Register *register_of(Builder *builder, const Record *def);
const RegisterClass *class_of(Builder *builder, const Record *def);
RegisterList registers_in(Builder *builder, Init list);
bool is_listed(RegisterList list, const Register *physical);
TypeSet types_of_register(Builder *builder, const Register *physical);
TypeSet types_of_class_by_mode(Builder *builder, const Record *def);

// read_signatures.c and read_constraints.c

const Signature *signature_of(Builder *builder, const Record *def);
// Marks the machine operands of the signature as tied or early-clobber.
void read_constraints(Builder *builder, const Record *def, const Signature *signature,
                      MachineOperand *machine);

// read_instructions.c

void read_instruction(Builder *builder, const Record *def);
// Whether an element of an instruction's Pattern is (implicit REGISTER, ...).
bool is_implicit_form(const Builder *builder, Init form);

// The machine operands of a def that can be an operand.
static inline uint32_t part_count(const Term *term) {
  return term->operand->parts.count ? term->operand->parts.count : 1;
}

// operands.c

// How many children fill an operand, given the next child's term, or null if none is left: 0 for
// its default, 1 for a child that gives all its parts, or else one for each part.
uint32_t children_for(const Signature *signature, uint32_t position, const Term *next,
                      bool is_leaf);
// The instruction has used this many children, and lacks an operand or else has children left.
_Noreturn void fail_operand_count(Builder *builder, const Node *node, const Operand *missing,
                                  uint32_t used);
// The register whose value follows the instruction's explicit results, or null.
const Term *implicit_result(Builder *builder, const Instruction *instruction);
uint32_t instruction_value_count(Builder *builder, const Instruction *instruction);

// read_terms.c

const Term *term_of_def(Builder *builder, const Record *def);
// For a def, an integer or `?`; null for any other value.
const Term *term_of_value(Builder *builder, Init value);

// read_nodes.c

uint32_t read_properties(Builder *builder, const Record *def);
const NodeKind *read_node_kind(Builder *builder, const Record *def);
const ComplexPattern *read_complex_pattern(Builder *builder, const Record *def);
const Transform *read_transform(Builder *builder, const Record *def);

// read_predicates.c

// Null for a fragment that tests nothing.
const NodePredicate *read_predicate(Builder *builder, const Record *def, const Fragment *fragment);
// Fails if a test of memory has come to stand on a node of a source that cannot answer it.
void check_tested_node(Builder *builder, const Node *node);

// read_intrinsics.c

const Intrinsic *read_intrinsic(Builder *builder, const Record *def);
// The numbers that LLVM gives to intrinsics, from 1.
uint32_t intrinsic_number(Builder *builder, const Record *def);
const Record *intrinsic_numbered(Builder *builder, int64_t number);

// annotations.c

const Annotations *annotations_intern(Builder *builder, const Annotations *annotations);
// The calls and names of both, and the second's transform if it has one.
const Annotations *annotations_join(Builder *builder, const Annotations *first,
                                    const Annotations *second);
const Annotations *annotations_with_transform(Builder *builder, const Annotations *annotations,
                                              const Transform *transform);
const Annotations *annotations_shift_scopes(Builder *builder, const Annotations *annotations,
                                            uint32_t shift);
const Annotations *annotations_unlisted(Builder *builder, const Annotations *annotations);
const Annotations *annotations_without_calls(Builder *builder, const Annotations *annotations);

// trees.c

void trees_init(Builder *builder);
// The first child, which may be null, names the intrinsic of a call.
uint32_t term_properties(const Term *term, const Term *first_child);
// What a type of a tree stands for, in each mode.
TypeSet types_of_id(const Builder *builder, TypeId id);
// Takes the nodes' types into account in `modes`.
const Tree *tree_of_node(Builder *builder, const Node *node, Modes *modes);
// The model with other children, which are popped from the tree stack.
const Tree *tree_like(Builder *builder, const Tree *model);
const Tree *tree_in_mode(Builder *builder, const Tree *tree, unsigned mode);

// instruction_patterns.c and typed_patterns.c

void elaborate_instruction(Builder *builder, const Record *def);
void elaborate_pattern(Builder *builder, const Record *def);
void elaborate_source(Builder *builder, Init dag);
void read_default_operands(Builder *builder, const Record *def);
// Drafts each alternative of the source. For the order, see Pattern.
void elaborate(Builder *builder, Node *source, Node *result, const uint8_t *result_order);

// inputs.c

// Appends the named nodes of a source as written to `inputs`, with named fragments inlined if
// asked.
void collect_inputs(Builder *builder, Node *node, bool inlines);
// Makes each input the `first` of its name, and fails if one name has two meanings.
void index_inputs(Builder *builder);

// variants.c

// Whether a commutative node has a constant before an operand that is none.
bool has_misplaced_constant(const Tree *tree);
void add_variants(Builder *builder);

// flags.c

void infer_flags(Builder *builder);

// check_results.c

void check_results(Builder *builder);

// rank.c

void split_modes(Builder *builder, const TypedPattern *draft, Patterns *patterns);
void rank_patterns(Builder *builder);

#endif
