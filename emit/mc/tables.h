// The tables of runtime/engine/mc/mc_format.h, as the generator holds them.
#ifndef DAGFOLD_EMIT_MC_TABLES_H
#define DAGFOLD_EMIT_MC_TABLES_H

#include "emit/c/c.h"
#include "emit/mc/mc.h"
#include "emit/target/numbering.h"

enum { DF_MC_WORDS = ENCODING_WORDS, DF_MC_LONGEST = DAGFOLD_MC_BYTES };
typedef uint32_t DfMcIndex;
typedef uint64_t DfMcWord;
#include "runtime/engine/mc/mc_format.h"

typedef enum MethodRole {
  ENCODES_FIELD,
  DECODES_FIELD,
  PRINTS_OPERAND,
  ENCODES_WHOLE,
  DECODES_WHOLE,
} MethodRole;

typedef struct McHook {
  Method method;
  MethodRole role;
  bool is_optional; // whether all that use it can do without
} McHook;

// Entry 0 of each list stands for none.
struct McTables {
  const Target *target;
  McOptions options;
  Encodings *encodings;
  WordVec rows;
  VEC(DfCodedInstruction) coded;
  VEC(DfForm) forms;
  VEC(DfBitPattern) patterns;
  VEC(DfField) fields;
  VEC(DfBitMove) moves;
  VEC(McHook) hooks;
  WordPool words;
  VEC(DfTreeNode) tree;
  WordVec register_names, hook_names;
  uint32_t root_position, root_mask, plain_printer;
  CTextPool text;
  Meanings meanings;    // for the next
  Subtarget *subtarget; // null until mc_subtarget
};

// It lasts as long as the tables.
DfMcTables mc_view(const McTables *tables);
// For the flags of a DagfoldMc, which the caller frees. What the choice leaves open is on.
bool *mc_features(const McTables *tables, const SubtargetChoice *choice);

// tree.c: fills in `tree` and its root, for these forms. Those that come first are tried first.
void build_decoder_tree(McTables *tables, const WordVec *forms);

#endif
