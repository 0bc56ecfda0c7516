// Scanning ahead on another thread, while this one parses and evaluates.
//
// The scanner works in a session of its own, so the two share only the batches of tokens that pass
// between them. A batch brings the sources, symbols and messages that are new; so nothing depends
// on how far ahead the scanner is.
#ifndef DAGFOLD_GRAMMAR_RELAY_H
#define DAGFOLD_GRAMMAR_RELAY_H

#include "grammar/scanner.h"

typedef struct Relay Relay;

// As the scanner's functions of these names.
Relay *relay_start(Session *session, const Source *source);
int relay_next(Relay *relay, TDSTYPE *value, Location *location);
void relay_finish(Relay *relay);

#endif
