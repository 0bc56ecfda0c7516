// What the parts of this folder share while a Subtarget is made.
#ifndef DAGFOLD_PATTERNS_SUBTARGET_LOADER_H
#define DAGFOLD_PATTERNS_SUBTARGET_LOADER_H

#include "patterns/subtarget/subtarget.h"
#include "patterns/target/description/schema.h"
#include "support/text/names.h"

#include <ctype.h>

enum { MOST_DAG_PARTS = 1000 };

// A member of LLVM's subtarget class, which features set.
typedef struct SubtargetField {
  const char *name;
  VEC(uint32_t) features;
  bool is_flag;  // all its features set it to true, or all to false
  bool is_level; // it is no flag, and of any two of its features, one implies the other
} SubtargetField;

typedef struct SubtargetLoader {
  Subtarget *subtarget;
  const Schema *schema;
  CodeReader *reader;
  IntMap feature_numbers; // by record id: the index, from 1
  VEC(SubtargetField) fields;
  IntMap field_numbers; // by the Symbol of the name: the index, from 1
  bool has_own_getters; // written by hand, where LLVM generates them for most targets
  const char *pointer;  // such as "HST->", if code has another name for Subtarget
} SubtargetLoader;

static inline const Formula *feature_formula(const Subtarget *subtarget, uint32_t index) {
  return formula_leaf(subtarget->pool, FORMULA_FEATURE, SORT_TRUTH, index);
}

static inline const char *feature_value(const SubtargetLoader *loader, uint32_t index) {
  return field_text(loader->schema, loader->subtarget->features.items[index].record, FIELD_Value,
                    "");
}

// What follows the prefix, or null. The text may be null.
static inline const char *after_prefix(const char *text, const char *prefix) {
  return text && !strncmp(text, prefix, strlen(prefix)) ? text + strlen(prefix) : NULL;
}

// Such as A::B, or a number.
static inline bool is_qualified_name(const char *text) {
  while (text[word_length(text)] == ':')
    text += word_length(text) + 1;
  return *text && !text[word_length(text)];
}

static inline const char *unqualified(const char *name) {
  const char *const colon = strrchr(name, ':');
  return colon ? colon + 1 : name;
}

// features.c: the features, their fields and groups, and the processors.
void read_subtarget_features(SubtargetLoader *loader);

// getters.c: each condition, as far as the fields tell.
void read_conditions(SubtargetLoader *loader);
// "isFoo()" for an opaque term such as Subtarget->isFoo(); null for any other formula.
const char *subtarget_member(const SubtargetLoader *loader, const Formula *term);
// Null if there is none.
const SubtargetField *field_named(const SubtargetLoader *loader, const char *name, size_t length);

// comparisons.c: what an opaque term such as Subtarget->getX()==3 means, given its text from the X
// on. Null if that is no comparison with a constant, or nothing is known of it.
const Formula *read_field_comparison(const SubtargetLoader *loader, const char *text,
                                     const Formula *term);

// assembler.c: fills in getters from assembler conditions.
void apply_assembler_conditions(SubtargetLoader *loader);
// A dag of all_of, any_of, not and features. Null if it is anything else.
const Formula *read_feature_dag(const SubtargetLoader *loader, Init value);

#endif
