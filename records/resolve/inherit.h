// Filling a record: from its parents, and by resolving its fields.
#ifndef DAGFOLD_RECORDS_RESOLVE_INHERIT_H
#define DAGFOLD_RECORDS_RESOLVE_INHERIT_H

#include "records/resolve/resolver.h"

// A binding for each parameter, and a last one for NAME, which starts out as itself.
VarBinding *bind_arguments(Records *records, const TemplateSignature *signature, const Init *words,
                           uint32_t size);

static inline uint32_t binding_count(const TemplateSignature *signature) {
  return signature->count + 1;
}

// Gives the record a class's fields, assertions and dumps, under those bindings.
void inherit(Records *records, Record *record, const RecordClass *class,
             const VarBinding *bindings);
// Applies a resolver to the name, the fields, the assertions and the dumps, in that order.
void substitute_record(Resolver *resolver, Record *record);

#endif
