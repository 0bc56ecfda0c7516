// The module: its variables, its functions, and their blocks. Names are copied.
// Read the members freely, but change them only through functions, unless a comment allows it.
#ifndef DAGFOLD_GRAPH_MODULE_H
#define DAGFOLD_GRAPH_MODULE_H

#include <dagfold/graph/node.h>

#ifdef __cplusplus
extern "C" {
#endif

// A place in the source program.
typedef struct DfgScope {
  const struct DfgScope *parent;
  const char *file;
  unsigned line;
} DfgScope;

struct DfgVariable {
  DfgVariable *previous, *next;
  DfgFunction *function; // in whose frame it lives; null for a global
  const char *name;
  size_t size, alignment;    // in bytes
  const unsigned char *data; // a global's first content, or null for zeros
  int64_t offset;            // a local's place in the frame; you set it
};

typedef struct DfgVariables {
  DfgVariable *first, *last;
} DfgVariables;

// Phis and arguments come first, each operand comes before its users, and the exits come last:
// any number of nodes that branch, and one that terminates.
struct DfgBlock {
  DfgBlock *previous, *next;
  DfgFunction *function;
  DfgNode *first, *last;
  const char *label;
  const DfgScope *scope;     // or null; you may set it
  DfgBlock *merge_target;    // where the selection or loop that starts here ends, or null
  DfgBlock *continue_target; // where the loop that starts here turns back, or null
  size_t references;         // by literals, and as a merge or continue target
  uint32_t index;            // see dfg_number_nodes
  // The rest are the library's notes to itself.
  uint16_t turn; // the last that it gave out
  bool has_traps, has_distant_glue;
  DfgNode *last_header, *first_exit; // or null; near where they were last found
};

// With no blocks, a declaration. The first block is the entry.
struct DfgFunction {
  DfgFunction *next;
  DfgSession *session;
  const char *name;
  DfgBlock *first, *last;
  DfgVariables variables;
  const bool *features; // for this function instead of the session's, or null; you may set it
};

typedef struct DfgModule {
  DfgFunction *first, *last;
  DfgVariables variables;
} DfgModule;

DfgModule *dfg_module(DfgSession *session);

DfgFunction *dfg_add_function(DfgSession *session, const char *name);
// Destroys the function's nodes and blocks, as after printing it, and leaves a declaration.
// Refused if anything outside it uses them.
bool dfg_clear_function(DfgFunction *function);

// The alignment is a power of two. `data` is null, or `size` bytes to copy.
DfgVariable *dfg_add_global(DfgSession *session, const char *name, size_t size, size_t alignment,
                            const void *data);
DfgVariable *dfg_add_local(DfgFunction *function, const char *name, size_t size, size_t alignment);
const DfgScope *dfg_add_scope(DfgSession *session, const DfgScope *parent, const char *file,
                              unsigned line);

// Adds a block at the function's end. Labels need not differ.
DfgBlock *dfg_add_block(DfgFunction *function, const char *label);
// Moves the block before another of its function, or with null to the end.
bool dfg_move_block(DfgBlock *block, DfgBlock *before);
// Refused if the block holds nodes or is referred to.
bool dfg_destroy_block(DfgBlock *block);
// Either may be null.
void dfg_set_structure(DfgBlock *block, DfgBlock *merge_target, DfgBlock *continue_target);

// Puts the node before another in the block, or with null at the end. If it was in a block, it
// leaves that place. If it has a chain and is new to the block, the next pass chains the whole
// block by its order.
bool dfg_insert(DfgBlock *block, DfgNode *before, DfgNode *node);
// Takes the node out of its block, if it is in one. Its uses and its users stay.
void dfg_remove(DfgNode *node);

bool dfg_is_terminated(const DfgBlock *block);
// The first of the exits that end the block, or null.
DfgNode *dfg_first_exit(const DfgBlock *block);

// The blocks that a block's exits name, in order and with any repeats:
//   DfgSuccessors all = dfg_successors(block);
//   for (DfgBlock *next; (next = dfg_next_successor(&all));)
typedef struct DfgSuccessors {
  const DfgNode *exit;
  uint32_t operand;
} DfgSuccessors;

DfgSuccessors dfg_successors(const DfgBlock *block);
DfgBlock *dfg_next_successor(DfgSuccessors *successors);

// Sets the `index` of the function's blocks and of its nodes, each from 0 and in order, for use
// with tables of your own. Returns the number of nodes. Edits and passes leave the numbers stale.
uint32_t dfg_number_nodes(DfgFunction *function);

#ifdef __cplusplus
}
#endif

#endif
