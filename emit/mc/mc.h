// Machine code: an encoder, a decoder and a printer in C, and the same from the command line.
//
//   tables.c   the model of patterns/encoding/ as the tables of runtime/engine/mc/
//   tree.c     the decision tree of the decoder
//   write/     the tables, the engine and the inline encoders as C
//   decode.c   --decode, which runs that engine on the tables
//   encode.c   --encode, likewise; parse.c reads its operands
//
// Each function reports its errors.
#ifndef DAGFOLD_EMIT_MC_MC_H
#define DAGFOLD_EMIT_MC_MC_H

#include "emit/target/file_names.h"
#include "patterns/encoding/conflicts.h"
#include "patterns/subtarget/subtarget.h"

typedef struct McOptions {
  EncodingOptions encoding;
  uint32_t alt_name;          // which of a register's AltNames it is printed by, from 1; or 0
  SLICE(const char *) spaces; // the DecoderNamespaces to try, in turn; none for all at once
} McOptions;

typedef struct McTables McTables;

// Returns null after reporting errors.
McTables *mc_tables_build(const Target *target, const McOptions *options);
// Takes null too.
void mc_tables_destroy(McTables *tables);
// Its conditions are the Predicates that the tables test.
Subtarget *mc_subtarget(McTables *tables);

// The fields are those of --fields.
void write_machine_code(McTables *tables, const FileOptions *files, const Words *fields,
                        Buffer *header, Buffer *source);

// The choice is one of mc_subtarget; null turns all features on.
typedef void LineTranslator(McTables *tables, const SubtargetChoice *choice, const Source *input,
                            Buffer *out);
LineTranslator decode_lines, encode_lines;

#endif
