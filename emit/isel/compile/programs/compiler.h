// What is shared while one pattern is compiled into a row.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_COMPILER_H
#define DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_COMPILER_H

#include "emit/isel/compile/constraints.h"
#include "emit/isel/compile/programs/effect_plan.h"

// A name in the source pattern.
typedef struct Binding {
  Symbol name;
  const Tree *tree; // where it first stands
  uint32_t slot;    // of its value, or 0
  uint32_t width;   // how many slots start there: see part_width
  uint32_t results; // the first slot of a complex pattern's operands, or 0
  uint32_t path;    // of a place where it stands, once a match program has met one; or 0
  bool is_repeated;
  bool is_kept;    // whether the result uses the value, so that its node stays in the graph
  bool is_matched; // whether a match program has already called its complex pattern
} Binding;

// The operands of a predicate that reads them.
typedef struct Scope {
  uint32_t number, first;
  const NodePredicate *predicate;
} Scope;

// The operations for the trees that can be matched before any complex pattern among them is called.
// Code from the description runs only when all else about them has matched, the cheaper sort first.
typedef struct Stage {
  Ops walk, predicates, last; // the last are mostly calls of complex patterns
} Stage;

// An instruction that the emit program has built.
typedef struct Built {
  const Tree *tree;    // null if a second mention must build it again
  uint32_t performers; // how many the tree has
} Built;

// A value that the source wants in a physical register.
typedef struct FixedInput {
  const Register *physical;
  bool is_used; // by an instruction that has been built
} FixedInput;

// Which instructions of the result stand for the source in its run of glued nodes.
typedef struct GluePlan {
  const Tree *taker; // null if the source takes no glue, and once that instruction is built
  const Tree *giver; // an inner one from which on all are glued together, or null
  bool is_running;   // whether that has been built
  bool is_in_taker;  // whether the operands that are being compiled lie under the taker,
  bool feeds_taker;  // and belong to another instruction
} GluePlan;

typedef struct Compiler {
  Matcher *matcher;
  const Target *target;
  const Instruction *implicit_def;
  WordVec requirement_offsets; // by the index of the Requirements; 0 until known
  IntMap refused;              // the records that already have their error

  // The rest is about the current pattern.
  const Pattern *pattern;
  const WordVec *settled;
  VEC(Binding) bindings;
  VEC(Scope) scopes;
  WordVec types;
  WordVec run; // a list under construction
  Stage match;
  Ops emit;
  Trees operands;
  VEC(Built) built;
  EffectPlan plan;
  uint32_t next_effect, next_performer; // of the plan
  GluePlan glue;
  VEC(FixedInput) fixed;
  const Instruction *row_instruction;
  Op early_check;         // a DF_SAME_AT for the match program to start with, or zeros
  uint32_t address_index; // see address_type_index; 0 until there is one
  uint32_t slot_count, scoped_count;
  uint32_t size;                         // a bound on what the engine must hold for the source
  uint32_t pushes;                       // and for the result
  unsigned root_effects, folded_effects; // DF_CHAINED and its kin
  uint32_t input_count;                  // the slots from 1 on that the result takes
  uint32_t absorbed_count; // the folded nodes that are sure to be or to have an effect under them
  uint32_t folding_uses;   // how many uses of nonterminals so far may fold an effect
  uint32_t plan_size;      // of a rule's instructions
  bool uses_nonterminal, has_planned_input;
  bool has_inner_effect; // whether a nested instruction of the result has one
} Compiler;

Compiler *compiler_create(Matcher *matcher);
void compiler_destroy(Compiler *compiler);

// Null if the source has no such name.
Binding *binding_of(const Compiler *compiler, Symbol name);
// How many slots a complex pattern fills.
uint32_t complex_slot_count(const Tree *tree);
// Returns the first of them.
uint32_t new_slots(Compiler *compiler, uint32_t count);
uint32_t type_index(Compiler *compiler, TypeId type);
// For an operand that is a complex pattern. An index of its own lets the patterns for values as
// wide as an address share programs with the others. A large target's lists would grow too much by
// that.
uint32_t address_type_index(Compiler *compiler, TypeId type);
uint32_t number_index(Compiler *compiler, int64_t number);
// Whether a transform leaves its operand as it is, for want of code.
bool is_identity(const Compiler *compiler, const Transform *transform);
// Reports that the pattern cannot be compiled.
void refuse_pattern(Compiler *compiler, const char *why);

// What matching does to the node.
typedef enum Coverage { COVER_ROOT, COVER_FOLDED, COVER_KEPT } Coverage;

// Whether a tree has a folded effect in it. That of a nonterminal depends on the rule.
typedef enum Folding { FOLDS_NOTHING, MAY_FOLD, FOLDS_EFFECT } Folding;

// These two leave their operations in the compiler. The emit program may
// add to the match program.
void compile_match(Compiler *compiler);
void compile_emit(Compiler *compiler);
// Leaves all the operations of a stage in its `walk`.
void close_stage(Compiler *compiler, Stage *stage);
void stage_free(Stage *stage);

// The checks of a tree whose value has just been visited. Its predicates find that in `slot`.
void put_checks(Compiler *compiler, Stage *stage, const Tree *tree, uint32_t slot);

// Has the effects of the node noted, and returns whether it is one that must not be repeated.
Folding put_effect(Compiler *compiler, Ops *ops, const Tree *tree, Coverage coverage);
// The operation for a folded node that is or has under it such a one. The folding_uses from
// `first_use` on lie under it.
Op absorb_op(Compiler *compiler, const Tree *tree, Folding folding, uint32_t first_use);
// Ends a match program.
void put_order_of_effects(const Compiler *compiler, Stage *stage);

// The call of a transform with code, on the operand that is on top.
void put_transform_call(Compiler *compiler, const Tree *tree);

// expansion.c

// In the place of compile_emit.
void compile_expansion(Compiler *compiler);
// In the place of put_contest, where other rows have one.
void put_outside_contest(Compiler *compiler);

// rules.c

// The bits of the folding_uses from this one on; see DfAttempt.
uint32_t use_bits(const Compiler *compiler, uint32_t first);
// These two are for a use of a nonterminal, whose input is in the slot.
Folding folding_of_use(Compiler *compiler, const Tree *tree, Coverage coverage);
Op derive_op(Compiler *compiler, const Tree *tree, Coverage coverage, uint32_t slot);
// Whether the plan's effects are not all that the instruction will have. Follows their listing.
bool has_open_effects(Compiler *compiler);
// Starts the emit program of a pattern that has_planned_input.
void put_planned_inputs(Compiler *compiler);
// Follows compile_emit.
void finish_rule(Compiler *compiler);
// Goes around the finished match program.
void put_contest(Compiler *compiler, Contest contest);

// glue.c

// Follows compile_match.
void plan_glue(Compiler *compiler);
// For the next instruction: gives it its values in physical registers, and returns its flags for
// those and for glue. An outermost tree need not be an instruction.
unsigned put_physical_inputs(Compiler *compiler, const Tree *tree, bool is_outermost);

#endif
