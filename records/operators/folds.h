// The functions behind the operator table, by the file that has them.
#ifndef DAGFOLD_RECORDS_OPERATORS_FOLDS_H
#define DAGFOLD_RECORDS_OPERATORS_FOLDS_H

#include "records/operators/operators.h"
#include "records/values/errors/failure.h"

// fold_logic.c
Fold fold_arithmetic, fold_not, fold_logtwo, fold_comparison, fold_if, fold_cond;
// Returns false if the two cannot be compared, yet or at all. Defs are only equal or not.
bool compare_values(const Records *records, Init left, Init right, int *order);

// fold_strings.c
Fold fold_strconcat, fold_interleave, fold_substr, fold_find, fold_case, fold_subst, fold_repr,
    fold_match;
Complete complete_substr, complete_find;
// Fails if the pattern is no regular expression.
void use_regex(const InitOperation *operation, Symbol pattern);
// Whether the expression last used matches anywhere in the text.
bool regex_finds(Records *records, Symbol text);

// fold_lists.c
Fold fold_listconcat, fold_listsplat, fold_listremove, fold_listflatten, fold_head, fold_tail,
    fold_size, fold_range, fold_item, fold_slice, fold_span;
Complete complete_range;

// fold_loops.c
Fold fold_foreach, fold_filter, fold_foldl, fold_sort;

// fold_dags.c
Fold fold_con, fold_dag, fold_getdagop, fold_getdagopname, fold_getdagarg, fold_getdagname,
    fold_setdagop, fold_setdagopname, fold_setdagarg, fold_setdagname;

// fold_records.c
Fold fold_cast, fold_isa, fold_exists, fold_instances, fold_initialized;
Complete complete_instances;

#endif
