// Assembly. module.c writes the directives and labels, instruction.c fills in assembly strings,
// operand.c writes what they name, and symbol.c keeps each name a name.
// A function that returns false has reported an error.
#ifndef DAGFOLD_RUNTIME_GRAPH_PRINT_PRINT_H
#define DAGFOLD_RUNTIME_GRAPH_PRINT_PRINT_H

#include "../text/text.h"

static inline const DfgSyntax *syntax_of(const DfgSession *session) {
  static const DfgSyntax plain = {0};
  return session->options.syntax ? session->options.syntax : &plain;
}

static inline const char *register_prefix_of(const DfgSession *session) {
  const char *const prefix = syntax_of(session)->register_prefix;
  return prefix ? prefix : "";
}

// Checks the names that the module defines, and that none is defined twice.
bool dfg_check_definitions(DfgSession *session);
// Reports a name that an assembler cannot be trusted to read as a symbol.
bool dfg_check_symbol(DfgSession *session, const char *name);
// These two take names that have been checked.
void dfg_print_symbol(const DfgSession *session, const char *name);
void dfg_print_label(const DfgSession *session, const DfgBlock *block);

// Writes the operand of this name, or the part of one, through the host or else as the library
// does.
bool dfg_print_operand(DfgSession *session, const DfgNode *node, const char *name, size_t length,
                       const char *modifier);
// As dfg_print_instruction, but leaves the output as it is if it fails.
bool dfg_print_line(DfgSession *session, const DfgNode *node);
// Ends the output so that no assembler takes it for a whole program. Returns false.
bool dfg_abandon_output(const DfgSession *session);

#endif
