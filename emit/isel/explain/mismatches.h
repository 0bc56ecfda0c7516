// Why a pattern does not match a query, in words, and how near it comes.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_MISMATCHES_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_MISMATCHES_H

#include "emit/isel/explain/query.h"

const char *describe_mismatch(const Query *query, DfMismatch mismatch);
// 0 for a pattern of the node's very match program and types. It only orders what is shown.
uint32_t mismatch_distance(const Query *query, const Tree *source, const QueryNode *node);

#endif
