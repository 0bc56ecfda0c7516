// The values in a proof: terms on bit vectors, lane by lane.
#ifndef DAGFOLD_PATTERNS_PROVE_VALUES_H
#define DAGFOLD_PATTERNS_PROVE_VALUES_H

#include "patterns/read/terms.h"
#include "patterns/smt/bv.h"

typedef struct Goal Goal;

typedef struct Layout {
  TypeId type; // NO_TYPE for plain bits
  uint32_t width, count;
  bool is_scalable; // one lane stands for all, so only operations lane by lane are understood
  bool is_abstract; // one word stands for the value, and can only be passed on and compared
} Layout;

typedef struct Lane {
  const Bv *bits;
  const Bv *defined; // where this is false the lane is poison, and any value will do for it
} Lane;

typedef struct Value {
  Layout layout;
  Lane *lanes;
  bool is_number; // an immediate, which takes any width with its sign
  // Where it comes from. Each is zero unless it says so.
  Symbol opcode;                 // it is a node without operands
  const Record *content;         // it names a condition, a type, a class or a sub-register index
  const Transform *transform;    // this has made it,
  const struct Value *subject;   // out of this
  const ComplexPattern *complex; // it is an operand that this gives,
  uint32_t part;                 // the one at this position
} Value;

typedef SLICE(Value) Values;

static inline uint32_t layout_bits(Layout layout) { return layout.width * layout.count; }
static inline bool is_plain(Layout layout) { return !layout.is_abstract && !layout.is_scalable; }
static inline Layout layout_of_bits(uint32_t width) { return (Layout){NO_TYPE, width, 1}; }

// NO_TYPE and iPTR are words.
Layout layout_of(const Goal *goal, TypeId id);
// The width of the exponent, or 0 unless the lanes are floats in a format of IEEE 754.
uint32_t exponent_width(const Goal *goal, Layout layout);
const Bv *is_nan(BvPool *pool, const Bv *bits, uint32_t exponent);

// These are defined in all lanes. The caller sets the bits of the first.
Value new_value(Goal *goal, Layout layout);
Value scalar_value(Goal *goal, const Bv *bits);
Value number_value(Goal *goal, Layout layout, int64_t number); // in each lane
Value variable_value(Goal *goal, Layout layout, BvPicker picker, const char *label);
Value content_value(Goal *goal, const Record *content, const char *opcode);
Values only_value(Goal *goal, Value value);

// What a value is a function of, where nothing more is known of it.
typedef enum OpaqueKind {
  OPAQUE_NODE,
  OPAQUE_TEST,
  OPAQUE_TRANSFORM,
  OPAQUE_COMPLEX,
  OPAQUE_USES,      // from here on, a meaning that has one may still be of use
  OPAQUE_UNDEFINED, // what a test says where its code is undefined
  OPAQUE_GAP,       // what an instruction gives where its meaning does not say
  OPAQUE_REGISTER,
  OPAQUE_CAST,
} OpaqueKind;

typedef struct Opaque {
  OpaqueKind kind;
  uint32_t id, part;
  Values operands;
  const char *reason; // why a proof that needs to know more is undecided
} Opaque;

// It is the same for operands that are the same terms. That is all that is known of it.
Value opaque_value(Goal *goal, Layout layout, Opaque opaque);
const Bv *opaque_truth(Goal *goal, Opaque opaque);

// The guesses that it takes to see one type as another.
#define LANE_ORDER "registers and memory hold lane 0 of a vector in their lowest bits"
#define NARROW_VALUES "a register holds a narrower value in its lowest bits"

// The bits from `low` up of a plain value, with lane 0 lowest. Those past its end are unknown.
Lane slice_of(Goal *goal, Value value, uint32_t low, uint32_t width);
// As a register that holds the value holds one of that layout.
Value reshaped(Goal *goal, Value value, Layout layout);
// That some lane which is defined in `wanted` is not that in `given`.
const Bv *falls_short(Goal *goal, Value wanted, Value given);

#endif
