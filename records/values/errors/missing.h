// Names that are not found: what the user may have meant, and whether an earlier error is to blame.
#ifndef DAGFOLD_RECORDS_VALUES_ERRORS_MISSING_H
#define DAGFOLD_RECORDS_VALUES_ERRORS_MISSING_H

#include "records/values/init.h"
#include "support/text/spelling.h"

// What a failed statement would have defined is kept as a glob, so that its absence is no further
// error. In a glob, this alone is special, and stands for any text.
#define WILDCARD "*"

typedef enum NameKind { NAME_OF_DEF, NAME_OF_TYPE } NameKind; // the second, also of a multiclass

void poison_names(Records *records, NameKind kind, Symbol glob);
// For a def whose name may hold variables. Those that are not bound to a string can be anything.
void poison_def(Records *records, Init name, const VarBinding *bindings, uint32_t count);
// Fails quietly if the name may be poisoned.
void fail_if_poisoned(Records *records, NameKind kind, Symbol name);

// These offer a checker the name of every def, and of every field of a record.
void consider_defs(const Records *records, SpellChecker *checker);
void consider_fields(const Records *records, const Record *record, SpellChecker *checker);
const char *hint_of(const Records *records, const SpellChecker *checker);

#endif
