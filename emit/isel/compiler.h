// What is shared while one pattern is compiled into a form.
#ifndef DAGFOLD_EMIT_ISEL_COMPILER_H
#define DAGFOLD_EMIT_ISEL_COMPILER_H

#include "emit/isel/questions.h"

// A name in the source pattern.
typedef struct Binding {
  Symbol name;
  const Tree *tree; // where it first stands
  uint32_t slot;    // of its value, or 0
  uint32_t results; // the first slot of a complex pattern's operands, or 0
  bool is_repeated;
  bool is_kept;    // whether the result uses the value, so that its node stays in the graph
  bool is_matched; // whether a shape has already called its complex pattern
} Binding;

// The operands of a predicate that reads them.
typedef struct Scope {
  uint32_t number, first;
  const NodePredicate *predicate;
} Scope;

typedef struct Compiler {
  Matcher *matcher;
  const Target *target;
  const Instruction *implicit_def;
  WordVec requirement_offsets; // by the index of the Requirements; 0 until known
  WordVec bare_shapes;         // by the offset of their test; 0 until known
  IntMap refused;              // the records that already have their error

  // The rest is about the current pattern.
  const Pattern *pattern;
  const WordVec *settled;
  VEC(Binding) bindings;
  VEC(Scope) scopes;
  WordVec types;
  WordVec stack; // the runs of words under construction
  Trees operands, built;
  const Instruction *row_instruction;
  uint32_t slot_count, scoped_count;
  uint32_t size;       // a bound on what the engine must hold for the source
  uint32_t pushes;     // and for the result
  unsigned effects;    // those of all the matched nodes together: DF_CHAINED and its kin
  bool has_fixed;      // whether the source names a physical register
  bool result_touches; // whether an instruction of the result loads or stores
} Compiler;

Compiler *compiler_create(Matcher *matcher);
void compiler_destroy(Compiler *compiler);

// Null if the source has no such name.
Binding *binding_of(const Compiler *compiler, Symbol name);
// How many slots a complex pattern fills.
uint32_t complex_result_count(const Tree *tree);
uint32_t type_place(Compiler *compiler, TypeId type);
uint32_t number_place(Compiler *compiler, int64_t number);
// Reports that the pattern cannot be compiled.
void refuse_pattern(Compiler *compiler, const char *why);

static inline void put_word(Compiler *compiler, uint32_t word) { VEC_PUSH(&compiler->stack, word); }

static inline void put_step(Compiler *compiler, unsigned operation, uint32_t argument) {
  put_word(compiler, operation | argument << 4);
}

// What matching does to the node.
typedef enum Fate { FATE_ROOT, FATE_FOLDED, FATE_KEPT } Fate;

// These three give offsets in the matcher's tables.
uint32_t compile_shape(Compiler *compiler);
uint32_t compile_recipe(Compiler *compiler);
// `*has_effect` says whether a folded effect lies under the node, and then whether it or one does.
uint32_t compile_checks(Compiler *compiler, const Tree *tree, Fate fate, bool *has_effect);

#endif
