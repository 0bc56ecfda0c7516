// Messages for the user: file:line:column, the line with a caret, and the includes that led there.
// Any error makes the run fail. Call these from one thread only.
#ifndef DAGFOLD_SUPPORT_SOURCE_DIAGNOSTICS_H
#define DAGFOLD_SUPPORT_SOURCE_DIAGNOSTICS_H

#include "support/session.h"

#include <stdarg.h>

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_REMARK, SEVERITY_NOTE } Severity;

// Errors past this many are counted but not shown.
enum { MAX_SHOWN_ERRORS = 100 };

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

// The location may be NO_LOCATION. A note adds to the message before it; a remark stands alone.
PRINTF_LIKE(3) void report_error(Session *session, Location at, const char *format, ...);
PRINTF_LIKE(3) void report_warning(Session *session, Location at, const char *format, ...);
PRINTF_LIKE(3) void report_remark(Session *session, Location at, const char *format, ...);
PRINTF_LIKE(3) void report_note(Session *session, Location at, const char *format, ...);
__attribute__((format(printf, 4, 0))) void report(Session *session, Severity severity, Location at,
                                                  const char *format, va_list arguments);

#endif
