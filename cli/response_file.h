// @FILE: arguments read from a file.
#ifndef DAGFOLD_CLI_RESPONSE_FILE_H
#define DAGFOLD_CLI_RESPONSE_FILE_H

#include "support/session.h"

// Appends the file's words, which live as long as the session, or reports an error.
void read_response_file(Session *session, const char *path, Words *words);

#endif
