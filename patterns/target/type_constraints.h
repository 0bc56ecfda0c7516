// The rules by which type constraints narrow sets of types. They are memoised, so to apply one is
// mostly a look-up.
#ifndef DAGFOLD_PATTERNS_TARGET_TYPE_CONSTRAINTS_H
#define DAGFOLD_PATTERNS_TARGET_TYPE_CONSTRAINTS_H

#include "patterns/target/type_sets.h"

// A row of type_rules. Only those that code refers to have names.
typedef enum TypeRule {
  RULE_NARROW,  // the first is among the second, which stays as it is
  RULE_POINTER, // the same, with the target's pointer types as the second
  RULE_SAME,
  RULE_CHOOSE, // the lowest type
  RULE_INTEGER,
  RULE_FLOAT,
  RULE_VECTOR,
} TypeRule;

typedef bool TypeTest(const TypeSets *sets, TypeId type);
// iPTR has 0 bits, and must pass any test of sizes.
typedef bool TypeRelation(const TypeSets *sets, TypeId first, TypeId second);
typedef void TypeFilter(const TypeSets *sets, TypeBits sides[2]);

typedef struct TypeRuleInfo {
  const char *class_name; // of the SDTypeConstraint
  // The fields that give the positions of the two values. Null stands for the type in field VT.
  const char *first, *second;
  // Between two values, a verb: "has the size of". Otherwise what the value must be: "an integer",
  // or "a vector of " if the fixed types are to follow.
  const char *wording;
  // One of these three is the rule.
  TypeTest *test;         // that the first must pass; there is no second
  TypeRelation *relation; // that must hold between the two
  TypeFilter *filter;     // narrows both, where that takes more than a relation
  bool first_names_type;  // the first operand is a type, as in (sext_inreg x, i8), and means it
} TypeRuleInfo;

extern const TypeRuleInfo type_rules[];
extern const unsigned type_rule_count;

// Finds the rule of an SDTypeConstraint. Returns false for any other def, and for null.
bool type_rule_of_def(const Records *records, const Record *def, TypeRule *rule);

// Whether the rule says that the first value has one of the second's types.
static inline bool type_rule_equates(TypeRule rule) { return rule <= RULE_SAME; }

TypePair type_rule_look_up(TypeSets *sets, TypeRule rule, TypePair pair);

// What is left of two sets once the rule holds between them.
static inline TypePair type_rule_apply(TypeSets *sets, TypeRule rule, TypePair pair) {
  if (type_rule_equates(rule) && (pair.first == pair.second || pair.first == UNKNOWN_TYPES))
    return (TypePair){pair.second, pair.second};
  return type_rule_look_up(sets, rule, pair);
}

#endif
