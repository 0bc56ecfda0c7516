// What the parts of a DagfoldTarget share while they are written.
#ifndef DAGFOLD_EMIT_TARGET_DESCRIBER_H
#define DAGFOLD_EMIT_TARGET_DESCRIBER_H

#include "emit/target/descriptions.h"
#include "patterns/target/registers/layout.h"

typedef struct Describer {
  CWriter *c;
  const Target *target;
  const Numbering *numbering;
  const CEnum *names; // by kind
  const DescriptionOptions *options;
  CTextPool text;
  WordPool lists; // of registers
  WordVec run;    // a list under construction
  bool *is_flags; // by a register's index
  uint32_t size_mode_count, unit_limit;
  Arena arena;
} Describer;

extern const CSymbol type_flags[];

// These two return an offset, which is 0 for what is empty.
uint32_t add_symbol(Describer *describer, Symbol symbol);
uint32_t add_registers(Describer *describer, RegisterList registers);

// Moves the list to the pool, with a 0 to end it, and likewise returns its offset.
uint32_t end_list(WordVec *list, WordPool *pool);

void write_pointer(CWriter *c, const char *member, const char *array, uint32_t offset);

// Returns what `is_flags` is to be.
bool *find_flags_registers(const Target *target);

void write_nodes(Describer *describer);
void write_instructions(Describer *describer);
void write_sizes(Describer *describer);

// The members of a DagfoldRegister that lead to its sub-registers and units.
typedef struct RegisterPlace {
  uint32_t family, units;
} RegisterPlace;

// Writes the tables that they lead into, and returns them by number.
const RegisterPlace *write_register_places(Describer *describer);
// Writes df_lists too, so it comes last.
void write_registers(Describer *describer);

#endif
