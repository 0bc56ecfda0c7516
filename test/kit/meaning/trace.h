// What a run does that can be seen from outside, and when one run is as good as another.
//
// Effects must all happen, in order. A plain load may be dropped or repeated, but must be one that
// the program makes, and see the same memory. The first division that traps is an effect. The run
// goes on after it, so that the rest of the program is still tested.
#ifndef DAGFOLD_TEST_KIT_MEANING_TRACE_H
#define DAGFOLD_TEST_KIT_MEANING_TRACE_H

#include <dagfold/graph.h>

__extension__ typedef unsigned __int128 Bits;

typedef struct Event {
  const char *name; // compared by address
  unsigned bits;    // of an access
  uint64_t address;
  Bits value;
  DfgAccess access;
  // An instruction has one DfgAccess for all that it does, so this may be stricter than the truth.
  bool shares_access;
} Event;

enum { MOST_EVENTS = 8192, MOST_TEXT = 512 };

typedef struct Events {
  unsigned count;
  Event items[MOST_EVENTS];
} Events;

typedef struct Trace {
  uint64_t seed;    // of all that the run is given: arguments, memory and the world's answers
  uint64_t memory;  // a hash of all writes: any two addresses may overlap
  bool minds_traps; // until the first
  Events effects, plain_loads;
  char fault[MOST_TEXT]; // the first thing found wrong, or ""
} Trace;

void start_trace(Trace *trace, uint64_t seed, bool minds_traps);
// Returns false.
bool note_fault(Trace *trace, const char *format, ...) DFG_PRINTF(2, 3);

// Returns what the memory held.
Bits note_access(Trace *trace, Event event, bool writes);
void note_trap(Trace *trace);
// A call or the like, which may write memory or never come back. Returns the world's answer.
uint64_t note_effect(Trace *trace, const char *name, uint64_t value);
// A branch, or the start of a block.
void note_control(Trace *trace, const char *name, uint64_t value);

// Whether `got` has no fault and does what `wanted` does. If not, its `fault` says why.
bool check_trace(Trace *got, const Trace *wanted);

#endif
