// Why a pattern does not apply, for traces and for --explain.
#ifndef DAGFOLD_ENGINE_MISMATCH_H
#define DAGFOLD_ENGINE_MISMATCH_H

#include "selector.h"

typedef enum DfReason {
  DF_MISS_FEATURE,
  DF_MISS_OPCODE,
  DF_MISS_TYPE,
  DF_MISS_RESULT,
  DF_MISS_OPERAND_COUNT,
  DF_MISS_CONSTANT,
  DF_MISS_INTRINSIC,
  DF_MISS_SPLAT,
  DF_MISS_SAME,
  DF_MISS_USES,
  DF_MISS_ACCESS,
  DF_MISS_MEMORY_TYPE,
  DF_MISS_ALIGNMENT,
  DF_MISS_SPACE,
  DF_MISS_CODE,
  DF_MISS_HOST,
  DF_MISS_SHARED,
  DF_MISS_UNLIKE,
  DF_MISS_GLUE,
  DF_MISS_ORDER
} DfReason;

typedef struct DfMiss {
  DfReason reason;
  DagfoldNode node;
  int64_t wanted;
} DfMiss;

DAGFOLD_INLINE const char *df_reason_text(DfReason reason) {
  static const char *const texts[] = {
      [DF_MISS_FEATURE] = "feature",
      [DF_MISS_OPCODE] = "opcode",
      [DF_MISS_TYPE] = "type",
      [DF_MISS_RESULT] = "result number",
      [DF_MISS_OPERAND_COUNT] = "number of operands",
      [DF_MISS_CONSTANT] = "constant",
      [DF_MISS_INTRINSIC] = "intrinsic",
      [DF_MISS_SPLAT] = "splat",
      [DF_MISS_SAME] = "repeated name",
      [DF_MISS_USES] = "number of uses",
      [DF_MISS_ACCESS] = "kind of memory access",
      [DF_MISS_MEMORY_TYPE] = "type in memory",
      [DF_MISS_ALIGNMENT] = "alignment",
      [DF_MISS_SPACE] = "address space",
      [DF_MISS_CODE] = "code",
      [DF_MISS_HOST] = "host_may_fold",
      [DF_MISS_SHARED] = "shared side effect",
      [DF_MISS_UNLIKE] = "accesses that the result does not tell apart",
      [DF_MISS_GLUE] = "glue",
      [DF_MISS_ORDER] = "order of side effects",
  };
  return texts[reason];
}

#endif
