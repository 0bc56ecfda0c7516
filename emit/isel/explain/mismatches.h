// Why a pattern does not match a query, in words, and how near it comes.
#ifndef DAGFOLD_EMIT_ISEL_EXPLAIN_MISMATCHES_H
#define DAGFOLD_EMIT_ISEL_EXPLAIN_MISMATCHES_H

#include "emit/isel/explain/query/query.h"

const char *describe_mismatch(Query *query, const Pattern *pattern, DfMismatch mismatch);
// For a pattern with another root than the node.
const char *describe_root(Query *query, const Pattern *pattern, const QueryNode *node);
// 0 for a pattern of the node's very shape and types. It only orders what is shown.
uint32_t mismatch_distance(const Query *query, const Tree *source, const QueryNode *node);

#endif
