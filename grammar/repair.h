// Parsing that goes on after a syntax error, for a session that recovers.
#ifndef DAGFOLD_GRAMMAR_REPAIR_H
#define DAGFOLD_GRAMMAR_REPAIR_H

#include "grammar/scanner.h"

typedef struct Repairer Repairer;

// Returns false if anything had to be repaired.
bool parse_and_repair(SyntaxReader *reader, const Source *source);

// For the reader: the next token, and the news that those so far made a whole statement.
int repairer_next(Repairer *repairer, TDSTYPE *value, Range *range);
void repairer_accept(Repairer *repairer, bool has_lookahead);

#endif
