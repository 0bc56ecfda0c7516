// The scanner, run ahead on another thread while this one parses and evaluates.
#ifndef DAGFOLD_GRAMMAR_SCANNER_THREAD_H
#define DAGFOLD_GRAMMAR_SCANNER_THREAD_H

#include "grammar/scanner.h"

typedef struct ScannerThread ScannerThread;

// As the scanner's functions of these names.
ScannerThread *scanner_thread_start(Session *session, const Source *source);
int scanner_thread_next(ScannerThread *thread, TDSTYPE *value, Range *range);
void scanner_thread_finish(ScannerThread *thread);

#endif
