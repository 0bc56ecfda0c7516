// Which instructions of a pattern's result perform each side effect of its source, and when.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_EFFECT_PLAN_H
#define DAGFOLD_EMIT_ISEL_COMPILE_PROGRAMS_EFFECT_PLAN_H

#include "patterns/patterns.h"
#include "runtime/engine/operations.h"

#include <assert.h>

struct Compiler;

// A bit for each effect of a plan that has performers, by its index.
typedef uint64_t EffectSet;
enum { MOST_PLANNED = 64 };

static inline EffectSet effect_bit(uint32_t effect) {
  assert(effect < MOST_PLANNED);
  return (EffectSet)1 << effect;
}

static inline uint32_t first_effect(EffectSet set) {
  assert(set);
  return (uint32_t)__builtin_ctzll(set);
}

// A node of the source that a DF_EFFECT notes.
typedef struct Effect {
  const Tree *tree;
  uint32_t properties;         // NodeProperty bits
  unsigned kinds;              // DF_CHAINED and its kin
  uint32_t access;             // with DF_ACCESSES, its index among those that have it
  uint32_t first, last, below; // as in DfEffectOrder
  uint32_t performer_count;
  EffectSet companions; // of an access: all those that its performers make
} Effect;

// One mention of an instruction with an effect, or the whole result, which takes what is left.
typedef struct Performer {
  const Tree *tree;
  EffectSet effects;
  bool is_leaf;       // whether no other lies under it
  const Effect *load; // its one access, if that is a load and it does nothing else
  bool is_shared;     // whether all mentions of the tree stand for that one load
  uint32_t place;     // if it is deferred, among the built instructions
} Performer;

typedef struct AccessPair {
  uint32_t one, other;
} AccessPair;

// A result with no effect in a nested instruction needs no performers.
typedef struct EffectPlan {
  VEC(Effect) effects;       // each before those under it
  VEC(Performer) performers; // operands first, from left to right
  VEC(AccessPair) alike;     // accesses that the result does not tell apart
  uint32_t access_count;
  EffectSet accesses;      // if there are performers
  uint32_t deferred_count; // the first performers: loads to be built in the graph's order
  bool is_open;            // see has_open_effects
  bool needs_order;        // whether the match program needs DF_EFFECT_ORDER
} EffectPlan;

// Fills the compiler's plan for its pattern, whose names have their bindings.
void plan_effects(struct Compiler *compiler);
void effect_plan_free(EffectPlan *plan);
// A part of that: gives the performers their effects, and fills `companions` and `alike`.
void assign_effects(struct Compiler *compiler);

// The NodeProperty bits of a node or a complex pattern; 0 for any other tree.
uint32_t operation_properties(const Tree *tree);
// DF_CHAINED and its kin, for those bits.
unsigned effect_kinds(uint32_t properties);

// Whether a node with these NodeProperty bits must not be repeated.
static inline bool is_effect(uint32_t properties) {
  return properties &
         ~(uint32_t)(NODE_COMMUTATIVE | NODE_ASSOCIATIVE | NODE_VARIADIC | NODE_MAY_TRAP);
}

static inline EffectSet accesses_of(const EffectPlan *plan, uint32_t performer) {
  return plan->performers.items[performer].effects & plan->accesses;
}

// Whether both effects are accesses, and some instruction makes them both.
static inline bool share_instruction(const EffectPlan *plan, uint32_t one, uint32_t other) {
  const Effect *const effects = plan->effects.items;
  return plan->performers.count ? (effects[one].companions & effect_bit(other)) != 0
                                : (effects[one].kinds & effects[other].kinds & DF_ACCESSES) != 0;
}

// Whether the instruction is the kind that could do what a node with these NodeProperty bits does.
bool could_perform(const Performer *performer, uint32_t properties);

#endif
