// Short ways to add the usual nodes to a block.
// Each goes after the others of its sort: phis and arguments first, exits last, the rest between.
// Effects are chained in the order in which they are added; reads between two effects are
// unordered. After a side exit, an effect, a read or a trap is refused. A node gets the effects and
// types of its description, and is refused if it contradicts that. Given a null block or value, a
// builder adds nothing and returns null.
#ifndef DAGFOLD_GRAPH_BUILD_H
#define DAGFOLD_GRAPH_BUILD_H

#include <dagfold/graph/module.h>

#ifdef __cplusplus
extern "C" {
#endif

// Any operation: `shape->operand_count` values are its operands. If the node is chained or an
// exit, it joins the block's order of effects. Results that the profile fixes may be left out.
DfgNode *dfg_add(DfgBlock *block, const DfgShape *shape, const DfgValue *operands);

DfgValue dfg_unary(DfgBlock *block, unsigned opcode, unsigned type, DfgValue operand);
// The result has the type that the profile gives it, or else that of `left`.
DfgValue dfg_binary(DfgBlock *block, unsigned opcode, DfgValue left, DfgValue right);
// A setcc.
DfgValue dfg_compare(DfgBlock *block, unsigned condition, unsigned type, DfgValue left,
                     DfgValue right);

// Any leaf. Those that patterns know as operands of instructions, such as timm, bb and
// tglobaladdr, are embedded. The type of a bb, a cond or a vt may be 0.
DfgValue dfg_leaf(DfgBlock *block, unsigned opcode, unsigned type, DfgLiteral literal);
// An imm. Bits above the type's width are ignored.
DfgValue dfg_constant(DfgBlock *block, unsigned type, int64_t number);
// A frameindex or a globaladdr.
DfgValue dfg_address(DfgBlock *block, unsigned type, DfgVariable *variable);
// A globaladdr.
DfgValue dfg_function_address(DfgBlock *block, unsigned type, DfgFunction *function);
// A bb.
DfgValue dfg_label(DfgBlock *block, DfgBlock *target);
// Belongs in the entry block.
DfgValue dfg_argument(DfgBlock *block, unsigned type, unsigned number);

// `access` is null for a plain one. A narrower type in memory needs an extension for a load, and
// makes a store truncate. An alignment of 0 is the natural one.
DfgValue dfg_load(DfgBlock *block, unsigned type, DfgValue address, const DfgAccess *access);
DfgNode *dfg_store(DfgBlock *block, DfgValue value, DfgValue address, const DfgAccess *access);

DfgValue dfg_phi(DfgBlock *block, unsigned type);
bool dfg_add_incoming(DfgValue phi, DfgValue value, DfgBlock *from);

// A br.
DfgNode *dfg_jump(DfgBlock *block, DfgBlock *target);
// A brcond, taken if the condition is not zero, and a br.
DfgNode *dfg_branch(DfgBlock *block, DfgValue condition, DfgBlock *if_true, DfgBlock *if_false);

// Calls, returns and switches differ from machine to machine, so their opcodes are those of
// SDNodes in your description.

// A growable node whose operands are the callee and the arguments. With type 0 it has no result,
// unless its profile fixes one.
DfgNode *dfg_call(DfgBlock *block, unsigned opcode, unsigned type, DfgValue callee,
                  const DfgValue *arguments, unsigned count);
DfgNode *dfg_return(DfgBlock *block, unsigned opcode, const DfgValue *values, unsigned count);
// A growable node whose operands are the value, the default bb, and a timm and a bb for each case.
DfgNode *dfg_switch(DfgBlock *block, unsigned opcode, DfgValue value, DfgBlock *otherwise);
bool dfg_add_case(DfgNode *node, int64_t number, DfgBlock *target);

#ifdef __cplusplus
}
#endif

#endif
