// The session: owner of one module and all its memory, and the place where errors are kept.
#ifndef DAGFOLD_GRAPH_SESSION_H
#define DAGFOLD_GRAPH_SESSION_H

#include <dagfold/selector.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

// Sessions share nothing, so each thread can have its own. One session serves one thread at a time.
typedef struct DfgSession DfgSession;

// Like realloc, but a size of 0 frees.
typedef void *DfgAllocator(void *user, void *memory, size_t size);

// Only `target` is required. All but `target`, `allocate` and `user` may change between passes.
typedef struct DfgOptions {
  // Its numbers for nodes, types, conditions, instructions and registers are those of the graph.
  const DagfoldTarget *target;
  DagfoldSelector selector;       // features, hooks and tracing; the library sets its `host`
  FILE *output;                   // for assembly and dumps; null is stdout
  const struct DfgSyntax *syntax; // how assembly is written
  bool verify;                    // whether dfg_run verifies before and after each pass
  DfgAllocator *allocate;         // null is the C library's
  void *user;                     // yours
} DfgOptions;

// Returns null if there is no memory or no target.
DfgSession *dfg_open(const DfgOptions *options);
// Frees everything that was made in the session, whether or not it is in the module.
void dfg_close(DfgSession *session);
DfgOptions *dfg_options(DfgSession *session);

// The target's numbers for names such as "add", "i32" and "SETLT". These search, so keep the
// answers. A name that the target lacks is an error, and returns 0.
unsigned dfg_opcode(DfgSession *session, const char *name);
unsigned dfg_type(DfgSession *session, const char *name);
unsigned dfg_condition(DfgSession *session, const char *name);

// A function that fails returns null or false. The session keeps the first error until it is
// cleared, and builders pass a null on, so a front end need only look once, at its end.
typedef enum DfgStatus {
  DFG_OK,
  DFG_NO_MEMORY,
  DFG_REFUSED,      // the call would have damaged the graph, and changed nothing
  DFG_INVALID,      // the graph breaks an invariant
  DFG_NO_PATTERN,   // a node could not be selected
  DFG_MISSING_HOOK, // likewise, for want of a hook
  DFG_WRITE_FAILED
} DfgStatus;

DfgStatus dfg_status(const DfgSession *session);
// One line of English, or "".
const char *dfg_error(const DfgSession *session);
void dfg_clear_error(DfgSession *session);

#if defined __MINGW_PRINTF_FORMAT
#define DFG_PRINTF(text, first) __attribute__((format(__MINGW_PRINTF_FORMAT, text, first)))
#elif defined __GNUC__
#define DFG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define DFG_PRINTF(text, first)
#endif

// Reports an error, as from a pass of your own. Returns false.
bool dfg_fail(DfgSession *session, DfgStatus status, const char *format, ...) DFG_PRINTF(3, 4);

typedef struct DfgUsage {
  size_t nodes;          // made and not yet destroyed
  size_t bytes_in_use;   // by nodes, operands, blocks, names and so on
  size_t bytes_reserved; // those, and what waits to be used again
} DfgUsage;

DfgUsage dfg_usage(const DfgSession *session);

#ifdef __cplusplus
}
#endif

#endif
