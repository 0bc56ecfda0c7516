// Why a pattern does not apply, for traces and for --explain.
#ifndef DAGFOLD_ENGINE_MISMATCH_H
#define DAGFOLD_ENGINE_MISMATCH_H

#include "selector.h"

typedef enum DfReason {
  DF_MISMATCH_FEATURE,
  DF_MISMATCH_OPCODE,
  DF_MISMATCH_TYPE,
  DF_MISMATCH_RESULT,
  DF_MISMATCH_OPERAND_COUNT,
  DF_MISMATCH_CONSTANT,
  DF_MISMATCH_INTRINSIC,
  DF_MISMATCH_SPLAT,
  DF_MISMATCH_SAME,
  DF_MISMATCH_USES,
  DF_MISMATCH_ACCESS,
  DF_MISMATCH_MEMORY_TYPE,
  DF_MISMATCH_ALIGNMENT,
  DF_MISMATCH_SPACE,
  DF_MISMATCH_CODE,
  DF_MISMATCH_HOST,
  DF_MISMATCH_SHARED,
  DF_MISMATCH_UNLIKE,
  DF_MISMATCH_GLUE,
  DF_MISMATCH_RULES,
  DF_MISMATCH_ROOT,
  DF_MISMATCH_ROOM,
  DF_MISMATCH_NO_RIVAL,
  DF_MISMATCH_SCORE,
  DF_MISMATCH_ORDER
} DfReason;

typedef struct DfMismatch {
  DfReason reason;
  DagfoldNode node;
  int64_t wanted;
} DfMismatch;

DAGFOLD_INLINE const char *df_reason_text(DfReason reason) {
  static const char *const texts[] = {
      [DF_MISMATCH_FEATURE] = "feature",
      [DF_MISMATCH_OPCODE] = "opcode",
      [DF_MISMATCH_TYPE] = "type",
      [DF_MISMATCH_RESULT] = "result number",
      [DF_MISMATCH_OPERAND_COUNT] = "number of operands",
      [DF_MISMATCH_CONSTANT] = "constant",
      [DF_MISMATCH_INTRINSIC] = "intrinsic",
      [DF_MISMATCH_SPLAT] = "splat",
      [DF_MISMATCH_SAME] = "repeated name",
      [DF_MISMATCH_USES] = "number of uses",
      [DF_MISMATCH_ACCESS] = "kind of memory access",
      [DF_MISMATCH_MEMORY_TYPE] = "type in memory",
      [DF_MISMATCH_ALIGNMENT] = "alignment",
      [DF_MISMATCH_SPACE] = "address space",
      [DF_MISMATCH_CODE] = "code",
      [DF_MISMATCH_HOST] = "host_may_fold",
      [DF_MISMATCH_SHARED] = "shared side effect",
      [DF_MISMATCH_UNLIKE] = "accesses that the result does not tell apart",
      [DF_MISMATCH_GLUE] = "glue",
      [DF_MISMATCH_RULES] = "nonterminal",
      [DF_MISMATCH_ROOT] = "the root as an operand",
      [DF_MISMATCH_ROOM] = "size of the derivation",
      [DF_MISMATCH_NO_RIVAL] = "no rival",
      [DF_MISMATCH_SCORE] = "no better",
      [DF_MISMATCH_ORDER] = "order of side effects",
  };
  return texts[reason];
}

#endif
