// Writes a description's understood code, as it was written, as a C++ file for a stand-in header.
#ifndef DAGFOLD_TEST_CODE_ORIGINALS_H
#define DAGFOLD_TEST_CODE_ORIGINALS_H

#include "emit/isel/compile/matcher.h"

void write_originals(const Matcher *matcher, Buffer *out);

#endif
