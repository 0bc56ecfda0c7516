// Writes PREFIX_choose_features, which does at run time what --mcpu and --mattr do.
#ifndef DAGFOLD_EMIT_TARGET_SUBTARGET_H
#define DAGFOLD_EMIT_TARGET_SUBTARGET_H

#include "emit/c/c.h"
#include "emit/target/numbering.h"
#include "patterns/subtarget/subtarget.h"

void declare_feature_chooser(CWriter *c, const char *prefix, const Target *target);
void write_feature_chooser(CWriter *c, const char *prefix, Subtarget *subtarget,
                           const Numbering *numbering);
// The same with a flag for each of the subtarget's conditions, from 1. `limit` is in C.
void write_condition_chooser(CWriter *c, const char *prefix, Subtarget *subtarget,
                             const char *limit);

#endif
