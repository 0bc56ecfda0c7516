// Loads a description, and numbers its hooks.
#ifndef DAGFOLD_TEST_CODE_DESCRIPTION_H
#define DAGFOLD_TEST_CODE_DESCRIPTION_H

#include "emit/isel/compile/matcher.h"
#include "support/source/printer.h"

typedef struct Description {
  DiagnosticPrinter printer;
  Session *session;
  Records *records;
  PatternSet *set;
  Matcher *matcher;
} Description;

// These two end the program if the description has errors. The words are a file, and the folders to
// search for its includes. Code is read as C++, even on the prelude.
Description *description_of_file(int count, char **words);
// The prelude, with a Target.
Description *description_of_text(const char *text, bool is_c);
void description_free(Description *description);

// Of code that is no part of the description. A fragment has two operands.
const Meaning *meaning_of_text(const Description *description, CodeRole role, const char *text);

#endif
