// Reads dags into nodes, and with them the terms, fragments and predicates that they name.
#ifndef DAGFOLD_PATTERNS_READ_READER_H
#define DAGFOLD_PATTERNS_READ_READER_H

#include "patterns/read/nodes.h"
#include "patterns/target/type_reader.h"

// Narrows a result of the node to the type, a term of kind TERM_VALUE_TYPE.
typedef void CastAction(void *context, const Node *node, uint32_t result, const Term *type);

typedef struct Reader {
  const Target *target;
  const Schema *schema;
  Reporter *reporter;
  Arena *arena;                        // for what outlives a definition
  const InferredInstruction *inferred; // by an instruction's index
  CastAction *cast;                    // the parser's one call out, to type inference
  void *cast_context;

  TypeSets type_sets; // the target's, and those that patterns add
  TypeReader types;
  const Record *null_fragment; // or null

  Vocabulary vocabulary;
  uint32_t *term_numbers; // by record id, from 1
  IntMap term_of_value, term_of_literal;
  RecordList numbered_intrinsics; // filled on the first need, as is the next
  IntMap intrinsic_numbers;

  VEC(const Annotations *) annotations;
  Symbols annotation_keys;
  IntMap joined_annotations;
  const Annotations *no_annotations;

  Names names;
  Buffer text; // empty between calls
} Reader;

// The caller then sets `cast`.
void reader_init(Reader *reader, const Target *target, const InferredInstruction *inferred,
                 Reporter *reporter, Arena *arena);
void reader_free(Reader *reader);

// parse.c

// The place is where the value stands.
Node *parse_node(Reader *reader, Init value, Symbol name, Place place, Side side);
bool mentions_null_fragment(Reader *reader, Init value);

// nodes.c

// An operator with unknown types, whose children the caller sets.
Node *node_new(Reader *reader, const Term *term, Place place, uint32_t child_count,
               uint32_t type_count);
// The copy has the same children.
Node *node_copy(Reader *reader, const Node *node);
Node *node_clone(Reader *reader, const Node *node, Arena *arena);

// node_text.c. Texts last for the current definition.

// The node as the user wrote it, cut short if it is long; and its operator alone.
const char *node_text(Reader *reader, const Node *node);
const char *node_head(Reader *reader, const Node *node);
// A trace has a few texts for every constraint of every pattern, and printf would take most of its
// time. The words end with a null.
const char *join_words(Reader *reader, const char *const *words);
const char *numbered_word(Reader *reader, const char *word, int64_t number);

// terms.c

const Term *term_of_def(Reader *reader, const Record *def);
// For a def, an integer or `?`; null for any other value.
const Term *term_of_value(Reader *reader, Init value);

// operators.c

uint32_t read_properties(Reader *reader, const Record *def);
const NodeKind *read_node_kind(Reader *reader, const Record *def);
const ComplexPattern *read_complex_pattern(Reader *reader, const Record *def);
const Transform *read_transform(Reader *reader, const Record *def);

// intrinsics.c

const Intrinsic *read_intrinsic(Reader *reader, const Record *def);
// The numbers that LLVM gives to intrinsics, from 1.
uint32_t intrinsic_number(Reader *reader, const Record *def);
const Record *intrinsic_numbered(Reader *reader, int64_t number);

// operands.c. `instruction` is a term of kind TERM_INSTRUCTION.

// How many children fill an operand, given the next child's term, or null if none is left: 0 for
// its default, 1 for a child that gives all its parts, or else one for each part.
uint32_t children_for(const Signature *signature, uint32_t position, const Term *next,
                      bool is_leaf);
// The instruction has used this many children, and lacks an operand or else has children left.
_Noreturn void fail_operand_count(Reader *reader, const Node *node, const Operand *missing,
                                  uint32_t used);
// The register whose value follows the instruction's explicit results, or null.
const Term *implicit_result(Reader *reader, const Term *instruction);
uint32_t instruction_value_count(Reader *reader, const Term *instruction);

// fragments.c

typedef enum BodyState { BODY_UNREAD, BODY_BEING_READ, BODY_READ, BODY_BROKEN } BodyState;

// A fragment's alternatives at one stage of its reading.
typedef struct Body {
  BodyState state;
  NodeList trees;
  uint32_t scope_count;
  bool is_contradictory;
} Body;

typedef struct Fragment {
  SLICE(Symbol) operands;
  const NodePredicate *predicate; // or null
  const Annotations *call;        // of the predicate, in scope 1 if it uses operands
  bool uses_operands;
  uint32_t result_count;
  Body written, inferred;
} Fragment;

// Reads the fragment as far as its written body.
const Fragment *fragment_of(Reader *reader, const Term *term);
Side fragment_side(const Reader *reader, const Record *def);
// Runs the task that fills a body of the fragment, unless it has run. Abandons the current
// definition if the task failed, now or earlier.
void read_body_once(Reader *reader, const Term *fragment, Body *body, Task *task, void *context);

// predicates.c

// Null for a fragment that tests nothing.
const NodePredicate *read_predicate(Reader *reader, const Record *def, const Fragment *fragment);
// Fails if a test of memory has come to stand on a node of a source that cannot answer it.
void check_tested_node(Reader *reader, const Node *node);

// annotations.c

const Annotations *annotations_intern(Reader *reader, const Annotations *annotations);
// The calls and names of both, and the second's transform if it has one.
const Annotations *annotations_join(Reader *reader, const Annotations *first,
                                    const Annotations *second);
const Annotations *annotations_with_transform(Reader *reader, const Annotations *annotations,
                                              const Transform *transform);
const Annotations *annotations_shift_scopes(Reader *reader, const Annotations *annotations,
                                            uint32_t shift);
const Annotations *annotations_unlisted(Reader *reader, const Annotations *annotations);
const Annotations *annotations_without_calls(Reader *reader, const Annotations *annotations);

#endif
