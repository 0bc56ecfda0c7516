// What resolution offers: substitution into values, and with it the inheriting, instantiating and
// finishing of records. It sees no syntax.
#ifndef DAGFOLD_RECORDS_RESOLVE_RESOLVE_H
#define DAGFOLD_RECORDS_RESOLVE_RESOLVE_H

#include "records/resolve/finish.h"
#include "records/resolve/inherit.h"
#include "records/resolve/instantiate.h"
#include "records/resolve/resolver.h"
#include "records/resolve/speculation.h"

#endif
