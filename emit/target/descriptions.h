// Describes the machine in C: a constant for each number, and the DagfoldTarget that hosts read.
// It knows no pattern. numbering.h is the other header that this folder offers.
#ifndef DAGFOLD_EMIT_TARGET_DESCRIPTIONS_H
#define DAGFOLD_EMIT_TARGET_DESCRIPTIONS_H

#include "emit/c/c.h"
#include "emit/target/numbering.h"

// These follow the kinds of a Numbering.
enum { INSTRUCTION_NAMES = NUMBERED_KINDS, REGISTER_NAMES, CLASS_NAMES, CONSTANT_KINDS };

// The names that C has for the numbers.
typedef struct Constants {
  const Numbering *numbering;
  CEnum kinds[CONSTANT_KINDS];
} Constants;

// The numbering must be finished. Each name starts with the prefix and `_`.
void constants_start(Constants *constants, const Numbering *numbering, const char *prefix);
void constants_free(Constants *constants);
// The kinds from SUBREGISTER_NAMES on, under a guard: a selector's header has them, and an
// encoder's.
void write_machine_names(CWriter *c, const Constants *constants, const char *prefix);

void write_described_code(CWriter *c, const Target *target, const Record *def, Symbol code);
// The same for definitions that other code may use.
void write_preamble(CWriter *c, const Target *target, const Record *def, Symbol code);

// The limit of the numbers of instructions, registers or classes.
uint32_t record_limit(const Target *target, unsigned kind);

// What may be known of an instruction beyond its declaration.
typedef struct InstructionFacts {
  uint32_t flags;        // 1 << InstructionFlag
  uint32_t result_count; // how many of its operands are results
  RegisterList defs;
} InstructionFacts;

// See fields/fields.h.
typedef struct FieldTable FieldTable;
typedef SLICE(FieldTable) FieldTables;

typedef struct DescriptionOptions {
  const char *prefix;
  const InstructionFacts *facts; // by index; null to take each instruction as it is declared
  const char *pattern_limit;     // in C; null if there is no PREFIX_select
  // By opcode: whether an instruction with `mayTrap` may replace it. Null without patterns.
  const bool *may_become_trap;
  FieldTables fields;
} DescriptionOptions;

// Defines PREFIX_target and all that it points to, among which is df_types. It follows the
// constants and the runtime's target.h.
void write_descriptions(CWriter *c, const Constants *constants, const DescriptionOptions *options);

#endif
