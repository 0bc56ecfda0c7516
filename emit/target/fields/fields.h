// The tables of --fields: a user's choice of fields of instructions, registers and classes.
#ifndef DAGFOLD_EMIT_TARGET_FIELDS_FIELDS_H
#define DAGFOLD_EMIT_TARGET_FIELDS_FIELDS_H

#include "emit/target/descriptions.h"

// Finds the field and the C type for each name, such as "Instruction.TSFlags". Returns false after
// reporting errors. The tables live as long as the session.
bool find_field_tables(const Target *target, const Words *names, FieldTables *tables);

// For the header, after the constants.
void declare_field_tables(CWriter *c, const Constants *constants, const char *prefix,
                          FieldTables tables);
// write_descriptions calls this.
void define_field_tables(CWriter *c, const Constants *constants, const char *prefix,
                         FieldTables tables);

// Between the two files that implement this

typedef enum CellKind { CELL_BITS, CELL_INT, CELL_STRING, CELL_CONSTANT, CELL_NAME } CellKind;

// How C holds a field.
typedef struct CellType {
  CellKind kind;
  uint32_t width; // of bits
  unsigned names; // the kind of a constant
  bool is_list;   // of these
} CellType;

struct FieldTable {
  const char *owner; // the class
  unsigned rows;     // the kind of constant that indexes the table
  Symbol field;
  CellType type;
};

// The def whose fields this row of a table has, or null.
const Record *def_of_row(const Target *target, unsigned rows, uint32_t number);

#endif
