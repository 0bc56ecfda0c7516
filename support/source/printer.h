// Diagnostics as text: the includes that led there, file:line:column, and the line with a caret.
#ifndef DAGFOLD_SUPPORT_SOURCE_PRINTER_H
#define DAGFOLD_SUPPORT_SOURCE_PRINTER_H

#include "support/source/diagnostics.h"

#include <stdio.h>

typedef struct DiagnosticPrinter {
  FILE *stream;
  bool colour;
  unsigned error_limit; // nothing is shown once there are more errors; 0 for no limit
  unsigned error_count;
} DiagnosticPrinter;

// A handler whose context is a DiagnosticPrinter.
void print_diagnostic(void *printer, Sources *sources, const Diagnostic *diagnostic);

#endif
