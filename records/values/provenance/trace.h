// Values that know where they were written.
//
// Equal values are one node, so an ordinary load cannot tell which of several places a value came
// from. When that is asked, evaluate/load.c loads the same text again into a traced store. There
// each place has its own copy of an operation or an instance, and a dag has a label, which holds a
// range, in place of each name. Whatever moves an argument moves its name, and so its range too.
//
// In a store that is not traced, a label is just the name, and these functions change nothing.
#ifndef DAGFOLD_RECORDS_VALUES_PROVENANCE_TRACE_H
#define DAGFOLD_RECORDS_VALUES_PROVENANCE_TRACE_H

#include "records/records.h"
#include "support/containers/int_map.h"

typedef struct Trace {
  Symbols labels;   // as bytes
  IntMap copies;    // by node and location
  IntMap originals; // the results of without_trace
} Trace;

typedef uint32_t DagLabel;

DagLabel make_label(Records *records, Symbol name, Range range);
Symbol label_name(const Records *records, DagLabel label);
// Zero if the store is not traced.
Range label_range(const Records *records, DagLabel label);

// The unresolved node as it is written at that place.
Init with_location(Records *records, Init value, Location at);
// What the value is in an ordinary load. The result is only for comparing.
Init without_trace(Records *records, Init value);

void trace_destroy(Trace *trace);

#endif
