// The flags that were settled when this file was generated for one machine. A host must not be left
// to think that it has chosen another.
#ifndef DAGFOLD_ENGINE_SETTLED_H
#define DAGFOLD_ENGINE_SETTLED_H

#include "subtarget.h"

typedef struct DfSettledFlag {
  uint32_t name; // an offset in a text; 0 if the flag does not go by the subtarget's features
  uint8_t truth;
} DfSettledFlag;

// The name of the first flag that the truths decide the other way, or null.
static inline const char *df_contradicted_flag(const uint8_t *truths,
                                               const DF_SUBTARGET_WORD *literals,
                                               const DfSettledFlag *settled, uint32_t count,
                                               const char *text) {
  for (uint32_t flag = 0; flag < count; flag++)
    if (settled[flag].name &&
        df_literal_truth(truths, literals[flag]) == df_negated_truth(settled[flag].truth))
      return text + settled[flag].name;
  return NULL;
}

static inline void df_set_settled_flags(const DfSettledFlag *settled, uint32_t count, bool *flags,
                                        bool *is_open) {
  for (uint32_t flag = 0; flag < count; flag++) {
    if (settled[flag].truth == DF_OPEN)
      continue;
    flags[flag] = settled[flag].truth == DF_ON;
    if (is_open)
      is_open[flag] = false;
  }
}

#endif
