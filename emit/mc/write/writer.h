// What the writers of x.c and x.h share.
#ifndef DAGFOLD_EMIT_MC_WRITE_WRITER_H
#define DAGFOLD_EMIT_MC_WRITE_WRITER_H

#include "emit/mc/tables.h"
#include "emit/target/fields/fields.h"

typedef struct McWriter {
  McTables *tables;
  GeneratedNames names;
  Constants constants;
  FieldTables fields;
  CEnum features, hooks;
  uint32_t word_count; // of the longest form
} McWriter;

// arrays.c: the tables, up to df_mc_tables. It follows df_own_hooks, if there are any.
void write_mc_arrays(const McWriter *writer, CWriter *c, bool has_own_hooks);

// methods.c: the C of the description. The first writes df_own_hooks, and returns whether there is
// any. The second comes last in the file, since it changes the numbers of lines.
bool declare_mc_methods(const McWriter *writer, CWriter *c);
void write_mc_methods(const McWriter *writer, CWriter *c);

// emitters.c: an inline function for each instruction.
void write_emitters(const McWriter *writer, CWriter *c);

#endif
