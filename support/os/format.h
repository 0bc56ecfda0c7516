// Has the compiler check calls of a function that takes a format at this position.
#ifndef DAGFOLD_SUPPORT_OS_FORMAT_H
#define DAGFOLD_SUPPORT_OS_FORMAT_H

#include <stdio.h>

// To MinGW's gcc, `printf` means Microsoft's, which lacks C99's formats.
#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_KIND __MINGW_PRINTF_FORMAT
#else
#define PRINTF_KIND printf
#endif

#define PRINTF_LIKE(position) __attribute__((format(PRINTF_KIND, position, (position) + 1)))
#define VPRINTF_LIKE(position) __attribute__((format(PRINTF_KIND, position, 0)))

#endif
