// All that the generator needs beyond ISO C. posix.c and windows.c each implement the whole of it.
// Paths are UTF-8. A function that fails returns null or false, and sets errno.
#ifndef DAGFOLD_SUPPORT_OS_OS_H
#define DAGFOLD_SUPPORT_OS_OS_H

#include "support/containers/arena.h"
#include "support/text/buffer.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// The process

// For a program to call first: the standard streams carry bytes unchanged, a write that fails
// returns an error, and the allocator is set up for one short run.
void os_start(void);
unsigned os_core_count(void);
// On a clock that never goes back.
double os_milliseconds(void);
// Whether the stream is a terminal that follows ANSI escapes, as for colours.
bool os_shows_colour(FILE *stream);
// Has the system map all the block's pages now, which costs half as much as a fault for each.
void os_prefault(void *block, size_t size);

// Other programs

typedef enum OsEnding { OS_NOT_STARTED, OS_EXITED, OS_CRASHED, OS_STOPPED } OsEnding;

enum { OS_MOST_OUTPUT = 16 << 20 };

// Runs a program from the PATH, with no shell, and fills the empty buffer with what it writes to
// either stream. It is stopped after so many seconds, or past OS_MOST_OUTPUT bytes. Threads may
// call this together.
OsEnding os_run(const char *const *words, const char *input, Buffer *output, unsigned seconds);

// Threads

typedef struct OsThread OsThread;
// Only the part of the stack that is used takes memory.
OsThread *os_thread_start(size_t stack_size, void *(*work)(void *context), void *context);
void os_thread_join(OsThread *thread);

// A lock with one condition.
typedef struct OsMonitor OsMonitor;
OsMonitor *os_monitor_create(void);
void os_monitor_destroy(OsMonitor *monitor);
void os_monitor_enter(OsMonitor *monitor);
void os_monitor_leave(OsMonitor *monitor);
// These three need the lock. A wait may end without cause.
void os_monitor_wait(OsMonitor *monitor);
void os_monitor_wait_for(OsMonitor *monitor, unsigned milliseconds);
void os_monitor_notify(OsMonitor *monitor);

// Paths

// The length of the part of a path that names its folder, with the last separator.
size_t os_folder_length(const char *path);
// Whether two names in one folder are those of one file, even one that does not exist yet.
bool os_same_name(const char *a, const char *b);

// Folders

const char *os_working_folder(Arena *arena);
bool os_make_folder(const char *path);
// In no order, and without "." and "..". A link to a folder does not count as one.
bool os_list_folder(const char *path,
                    void (*visit)(void *context, const char *name, bool is_folder), void *context);

// Files

typedef enum OsFileKind { OS_MISSING, OS_REGULAR, OS_FOLDER, OS_SPECIAL } OsFileKind;

typedef struct OsFile {
  OsFileKind kind;
  bool is_read_only;
  unsigned permissions;
  uint64_t device, number; // its identity, whatever path leads to it
  uint64_t size;
  uint64_t modified; // when, in the system's own units
} OsFile;

OsFile os_file_at(const char *path);
OsFile os_file_of(FILE *stream);

static inline bool os_same_file(OsFile a, OsFile b) {
  return a.kind != OS_MISSING && a.kind == b.kind && a.device == b.device && a.number == b.number;
}

typedef struct OsPlace {
  const char *path;   // past any links, also one to a file that does not exist yet
  bool is_descriptor; // it names a file that some process has open, as /dev/stdout does
} OsPlace;

OsPlace os_follow_links(Arena *arena, const char *path);
// Opens a descriptor, a pipe or a device for writing, and leaves what it holds as it is.
FILE *os_open_in_place(Arena *arena, OsPlace place);

// A new file that vanishes with the process unless it is given a name. Few systems can make one.
FILE *os_create_unnamed(const char *folder);
// These two fail with EEXIST if the name is taken.
bool os_give_name(FILE *unnamed, const char *path);
FILE *os_create(const char *path);

void os_set_permissions(FILE *stream, unsigned permissions);
// Renames a file over any that has the new name, in one step.
bool os_replace(const char *from, const char *to);

#endif
