// An account of type inference, for those who ask for one.
#ifndef DAGFOLD_PATTERNS_INFER_TYPES_TRACE_H
#define DAGFOLD_PATTERNS_INFER_TYPES_TRACE_H

#include "records/records.h"

// One change to the types of a value, in words.
typedef struct TypeChange {
  const char *value, *types, *reason;
  bool is_in_result;
} TypeChange;

typedef SLICE(TypeChange) TypeChanges;

// Asks for an account of type inference on some definitions. A text lasts until `tell` returns.
typedef struct TypeTracer {
  bool (*wants)(void *context, const Record *record);
  void (*tell)(void *context, const Record *record, TypeChanges changes);
  void *context;
} TypeTracer;

#endif
