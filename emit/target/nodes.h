// What a DagfoldTarget says about each opcode: its effects, and its results and operands.
#ifndef DAGFOLD_EMIT_TARGET_NODES_H
#define DAGFOLD_EMIT_TARGET_NODES_H

#include "emit/c/word_pool.h"
#include "emit/target/numbering.h"

// The members of DagfoldNodeRow and of DagfoldTypeRule.
enum { NODE_MEMBERS = 5, TYPE_RULE_MEMBERS = 3 };

// Appends a row for each opcode, and the type rules that the rows refer to.
void describe_nodes(const Numbering *numbering, WordVec *rows, WordPool *rules);

#endif
