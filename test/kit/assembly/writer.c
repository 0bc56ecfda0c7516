// Prints a module that is made from its arguments.
// usage: writer REGISTER_PREFIX [function NAME | global NAME | double BITS | float BITS]...
// A function or a global is named in three ways, and a function jumps to its own entry.
// BITS are those of a double, in hexadecimal.
#include DIALECT_HEADER
#include <dagfold/graph.h>
#include <stdlib.h>

static void add(DfgBlock *block, unsigned instruction, DfgLiteral literal) {
  const DfgShape shape = {DFG_INSTRUCTION, instruction, 0, 1, 0, NULL};
  DfgNode *const node = dfg_create(block->function->session, &shape);
  dfg_set_literal(&node->operands[0], literal);
  dfg_insert(block, NULL, node);
}

static void add_uses(DfgBlock *block, DfgLiteral symbol) {
  add(block, DIALECT_INSN_CALL, symbol);
  add(block, DIALECT_INSN_ADDRESS, symbol);
  add(block, DIALECT_INSN_ABSOLUTE, symbol);
}

static void add_item(DfgBlock *block, const char *kind, const char *word) {
  DfgSession *const session = block->function->session;
  if (strcmp(kind, "global") == 0) {
    add_uses(block,
             (DfgLiteral){DFG_VARIABLE, {.variable = dfg_add_global(session, word, 4, 4, "abc")}});
  } else if (strcmp(kind, "function") == 0) {
    DfgBlock *const entry = dfg_add_block(dfg_add_function(session, word), "entry");
    add(entry, DIALECT_INSN_JUMP, (DfgLiteral){DFG_BLOCK, {.block = entry}});
    add_uses(block, (DfgLiteral){DFG_FUNCTION, {.function = entry->function}});
  } else {
    const uint64_t bits = strtoull(word, NULL, 16);
    DfgLiteral literal = {DFG_REAL, {0}};
    memcpy(&literal.as.real, &bits, sizeof bits);
    add(block, strcmp(kind, "float") == 0 ? DIALECT_INSN_FLOAT : DIALECT_INSN_DOUBLE, literal);
  }
}

int main(int argc, char **argv) {
  const DfgSyntax syntax = {.register_prefix = argv[1]};
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &dialect_target, .syntax = &syntax});
  DfgBlock *const block = dfg_add_block(dfg_add_function(session, "main"), "entry");
  for (int i = 2; i + 1 < argc; i += 2)
    add_item(block, argv[i], argv[i + 1]);
  const bool is_done = dfg_print(session);
  fputs(dfg_error(session), stderr);
  dfg_close(session);
  return !is_done;
}
