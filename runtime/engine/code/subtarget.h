// Turns a processor's name and a string such as "+a,-b" into the truth of conditions. dagfold and
// the selectors that it generates both run this.
#ifndef DAGFOLD_ENGINE_SUBTARGET_H
#define DAGFOLD_ENGINE_SUBTARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef DF_SUBTARGET_WORD
#define DF_SUBTARGET_WORD uint32_t
#endif

// Conditions form an and-inverter graph. Its nodes are the features, then the two below, then the
// gates. A literal is twice the number of a node, plus 1 for its negation.
enum { DF_TRUE_NODE, DF_OPEN_NODE, DF_FIXED_NODES };
enum { DF_OPEN, DF_ON, DF_OFF };

// The entries are the features, then the processors.
typedef struct DfSubtarget {
  const char *text;
  const DF_SUBTARGET_WORD *names;   // by entry: an offset in `text`
  const DF_SUBTARGET_WORD *implied; // by entry: an offset in `lists`
  const DF_SUBTARGET_WORD *lists;   // each is a count, and so many features
  const DF_SUBTARGET_WORD *groups;  // by feature: equal for alternatives, or 0
  const DF_SUBTARGET_WORD *gates;   // two literals each, of earlier nodes
  uint32_t feature_count, entry_count, gate_count;
} DfSubtarget;

// These run once for a subtarget. Inlined in their callers and in themselves, they would take
// longer to compile than they ever run.
#ifdef __GNUC__
#define DF_SUBTARGET_CALLED static __attribute__((noinline, unused))
#else
#define DF_SUBTARGET_CALLED static inline
#endif

static inline int df_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// Returns `end` if there is none. `lowers` puts the name in lower case first.
DF_SUBTARGET_CALLED uint32_t df_find_entry(const DfSubtarget *tables, uint32_t entry, uint32_t end,
                                           const char *name, size_t length, bool lowers) {
  for (; length && entry < end; entry++) {
    const char *const known = tables->text + tables->names[entry];
    size_t i = 0;
    while (i < length && known[i] == (lowers ? df_lower(name[i]) : name[i]))
      i++;
    if (i == length && !known[i])
      return entry;
  }
  return end;
}

DF_SUBTARGET_CALLED void df_enable(const DfSubtarget *tables, uint8_t *truths, uint32_t entry) {
  const DF_SUBTARGET_WORD *const list = tables->lists + tables->implied[entry];
  if (entry < tables->feature_count)
    truths[entry] = DF_ON;
  for (uint32_t i = 1; i <= list[0]; i++)
    if (truths[list[i]] != DF_ON)
      df_enable(tables, truths, list[i]);
}

DF_SUBTARGET_CALLED void df_disable(const DfSubtarget *tables, uint8_t *truths, uint32_t feature) {
  truths[feature] = DF_OFF;
  for (uint32_t other = 0; other < tables->feature_count; other++) {
    const DF_SUBTARGET_WORD *const list = tables->lists + tables->implied[other];
    for (uint32_t i = 1; i <= list[0]; i++)
      if (list[i] == feature && truths[other] != DF_OFF)
        df_disable(tables, truths, other);
  }
}

// Returns the first unknown name, or null.
static inline const char *df_apply_attributes(const DfSubtarget *tables, uint8_t *truths,
                                              const char *at) {
  for (; *(at += strspn(at, ",")); at += strcspn(at, ",")) {
    const char *const name = at + (*at == '+' || *at == '-');
    const uint32_t end = tables->feature_count;
    uint32_t feature = df_find_entry(tables, 0, end, name, strcspn(name, ","), true);
    if (feature == end) // llc cannot name one that has capitals
      feature = df_find_entry(tables, 0, end, name, strcspn(name, ","), false);
    if (feature == end)
      return name;
    if (*at == '-')
      df_disable(tables, truths, feature);
    else
      df_enable(tables, truths, feature);
  }
  return NULL;
}

// A feature that nothing has named is off, unless its group still awaits a choice.
static inline void df_settle_features(const DfSubtarget *tables, uint8_t *truths) {
  for (uint32_t feature = 0; feature < tables->feature_count; feature++) {
    const uint32_t group = tables->groups[feature];
    bool is_settled = !group;
    for (uint32_t other = 0; !is_settled && other < tables->feature_count; other++)
      is_settled = truths[other] == DF_ON && tables->groups[other] == group;
    if (is_settled && truths[feature] == DF_OPEN)
      truths[feature] = DF_OFF;
  }
}

static inline int df_negated_truth(int truth) {
  return truth == DF_OPEN ? DF_OPEN : DF_ON + DF_OFF - truth;
}

static inline int df_literal_truth(const uint8_t *truths, uint32_t literal) {
  return literal % 2 ? df_negated_truth(truths[literal / 2]) : truths[literal / 2];
}

static inline int df_both_truths(int a, int b) {
  return a == DF_OFF || b == DF_OFF ? DF_OFF : a == DF_ON && b == DF_ON ? DF_ON : DF_OPEN;
}

// Sets a truth for each node. Returns null, or else the first unknown name, in `cpu` or in
// `attributes`. Either may be null. The processor is "generic" if none is named, and there is one.
static inline const char *df_choose_subtarget(const DfSubtarget *tables, uint8_t *truths,
                                              const char *cpu, const char *attributes) {
  const char *const name = cpu && *cpu ? cpu : "generic";
  const uint32_t processor =
      df_find_entry(tables, tables->feature_count, tables->entry_count, name, strlen(name), false);
  memset(truths, DF_OPEN, tables->feature_count + DF_FIXED_NODES);
  if (processor < tables->entry_count)
    df_enable(tables, truths, processor);
  else if (cpu && *cpu)
    return cpu;
  const char *const unknown = df_apply_attributes(tables, truths, attributes ? attributes : "");
  if (unknown)
    return unknown;
  df_settle_features(tables, truths);
  truths[tables->feature_count + DF_TRUE_NODE] = DF_ON;
  uint8_t *const outputs = truths + tables->feature_count + DF_FIXED_NODES;
  for (size_t gate = 0; gate < tables->gate_count; gate++)
    outputs[gate] = (uint8_t)df_both_truths(df_literal_truth(truths, tables->gates[2 * gate]),
                                            df_literal_truth(truths, tables->gates[2 * gate + 1]));
  return NULL;
}

// A flag that is open keeps its value.
static inline void df_set_flags(const uint8_t *truths, const DF_SUBTARGET_WORD *literals,
                                uint32_t count, bool *flags, bool *is_open) {
  for (uint32_t flag = 0; flag < count; flag++) {
    const int truth = df_literal_truth(truths, literals[flag]);
    if (truth != DF_OPEN)
      flags[flag] = truth == DF_ON;
    if (is_open)
      is_open[flag] = truth == DF_OPEN;
  }
}

#endif
