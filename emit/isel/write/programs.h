// Writes a match program or an emit program as a function that calls the engine's operations.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_PROGRAMS_H
#define DAGFOLD_EMIT_ISEL_WRITE_PROGRAMS_H

#include "emit/isel/compile/programs/programs.h"
#include "support/text/buffer.h"

// df_match_OFFSET, which does what df_run_match does for that offset.
void write_match_program(const Programs *programs, uint32_t offset, Buffer *out);
// df_emit_OFFSET, likewise.
void write_emit_program(const Programs *programs, uint32_t offset, Buffer *out);

#endif
