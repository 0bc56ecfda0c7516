// Files compiled into the program by embed.py.
#ifndef DAGFOLD_SUPPORT_SOURCE_EMBEDDED_H
#define DAGFOLD_SUPPORT_SOURCE_EMBEDDED_H

#include <stddef.h>

// A table of these ends with a null name.
typedef struct EmbeddedFile {
  const char *name;
  const char *text; // ends with a NUL, which `length` leaves out
  size_t length;
} EmbeddedFile;

#endif
