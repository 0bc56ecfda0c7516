// Writes a shape or a recipe as a function that calls the engine's steps.
#ifndef DAGFOLD_EMIT_ISEL_WRITE_PROGRAMS_H
#define DAGFOLD_EMIT_ISEL_WRITE_PROGRAMS_H

#include "emit/isel/compile/programs/programs.h"
#include "support/text/buffer.h"

// df_shape_OFFSET, which does what df_run_shape does for that offset.
void write_shape(const Programs *programs, uint32_t offset, Buffer *out);
// df_recipe_OFFSET, likewise.
void write_recipe(const Programs *programs, uint32_t offset, Buffer *out);

#endif
