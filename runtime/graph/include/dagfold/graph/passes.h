// Passes over the whole module, and the pipeline that runs them.
// All but dfg_verify and the dumps expect a graph that dfg_verify accepts, and leave one.
#ifndef DAGFOLD_GRAPH_PASSES_H
#define DAGFOLD_GRAPH_PASSES_H

#include <dagfold/graph/module.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DfgPass {
  const char *name;
  bool (*run)(DfgSession *session);
} DfgPass;

#define DFG_PASS(function)                                                                         \
  { #function, function }

// Runs the passes until one fails. Runs none if the session already has an error.
bool dfg_run(DfgSession *session, const DfgPass *passes, size_t count);

// Keeps one of each set of nodes in a block that compute the same thing and have no effect.
bool dfg_merge_identical(DfgSession *session);
// Destroys the nodes that no effect needs, cycles of phis and unused reads too.
bool dfg_remove_dead(DfgSession *session);
// Turns every operation into instructions. The target's selector must have been generated with
// --host=dagfold/graph_host.h. If a node has no pattern, the graph stays valid and partly selected.
bool dfg_select(DfgSession *session);
// Orders each block so that few values are live at a time, and glued nodes are neighbours.
// Like dfg_select, it keeps values in the flags live, by repeating a compare if need be, or fails.
bool dfg_schedule(DfgSession *session);
// Writes the module for the GNU assembler, through the instructions' assembly strings. If it fails
// halfway, the output ends in an .error directive.
bool dfg_print(DfgSession *session);

// Checks every invariant, and reports the first that is broken.
bool dfg_verify(DfgSession *session);
// Write the graph as text, and for Graphviz.
bool dfg_dump(DfgSession *session);
bool dfg_dump_dot(DfgSession *session);

// An operand that an assembly string names.
typedef struct DfgPrinted {
  DfgSession *session;
  FILE *output;
  const DfgNode *node;
  unsigned index;          // among the instruction's outputs and inputs; of the first part
  unsigned count;          // of parts
  DagfoldOperandInfo info; // of the first part
  const char *modifier;    // "low" for ${name:low}, or ""
  const char *method;      // the PrintMethod of the operand or the part; "" for printOperand
} DfgPrinted;

// Any member may be zero.
typedef struct DfgSyntax {
  unsigned variant;            // which side of each {a|b} to keep, from 0
  const char *register_prefix; // such as "%"
  // Writes an operand and returns true, or leaves it to the library. That writes each part with
  // dfg_print_part, and commas between them, and fails if there is a method or a modifier.
  bool (*print_operand)(const DfgPrinted *operand);
  // What the library writes before an operand that is a number, and one that is a symbol.
  const char *immediate_prefix; // such as "$" or "#"
  const char *symbol_prefix;    // such as "$" or "offset "
} DfgSyntax;

// Writes a register, a number, a name, a local's offset, or %N for a value with no register yet.
void dfg_print_part(const DfgPrinted *operand, unsigned part);
// The input behind a part, or null if it is an output.
const DfgOperand *dfg_printed_input(const DfgPrinted *operand, unsigned part);
// Writes an instruction's line.
bool dfg_print_instruction(DfgSession *session, const DfgNode *node);

#ifdef __cplusplus
}
#endif

#endif
