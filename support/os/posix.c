// os.h for Linux, macOS and the BSDs.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE and the affinity mask

#include "support/os/os.h"

#include "support/containers/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MAX_LINKS = 40 };

// Page faults are a large part of a cold run, so malloc hands out again what any thread has freed,
// and does not return it to the system. With os_prefault, that saves 7% of the time and of the
// memory that X86's selector takes.
static void keep_freed_pages(void) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
#endif
}

void os_start(void) {
  signal(SIGXFSZ, SIG_IGN);
  keep_freed_pages();
}

unsigned os_core_count(void) {
#ifdef __linux__
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
#else
  const long cores = sysconf(_SC_NPROCESSORS_ONLN);
  return cores > 0 ? (unsigned)cores : 1;
#endif
}

double os_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

bool os_shows_colour(FILE *stream) { return isatty(fileno(stream)); }

void os_prefault(void *block, size_t size) {
#ifdef MADV_POPULATE_WRITE
  const size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
  madvise((char *)block - lead, lead + size, MADV_POPULATE_WRITE);
#endif
  (void)block;
  (void)size;
}

static OsEnding await_child(pid_t child, FILE *output, unsigned seconds) {
  const double end = os_milliseconds() + seconds * 1e3;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (os_milliseconds() > end || os_file_of(output).size > OS_MOST_OUTPUT) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return OS_STOPPED;
    }
    nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
  }
  return WIFEXITED(status) ? OS_EXITED : OS_CRASHED;
}

static OsEnding run_on_files(const char *const *words, FILE *input, FILE *output,
                             unsigned seconds) {
  extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
  pid_t child;
  const int failure = posix_spawnp(&child, words[0], &actions, NULL, (char **)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  return failure ? OS_NOT_STARTED : await_child(child, output, seconds);
}

// With files in the place of pipes, neither side can block the other.
OsEnding os_run(const char *const *words, const char *input, Buffer *output, unsigned seconds) {
  FILE *const files[] = {tmpfile(), tmpfile()};
  const bool is_ready =
      files[0] && files[1] && fputs(input, files[0]) >= 0 && fseek(files[0], 0, SEEK_SET) == 0;
  const OsEnding ending =
      is_ready ? run_on_files(words, files[0], files[1], seconds) : OS_NOT_STARTED;
  const int failure = errno;
  char block[BUFSIZ];
  for (ssize_t size; ending != OS_NOT_STARTED && output->length < OS_MOST_OUTPUT &&
                     (size = pread(fileno(files[1]), block, BUFSIZ, (off_t)output->length)) > 0;)
    buffer_write(output, block, (size_t)size);
  for (unsigned i = 0; i < 2; i++)
    if (files[i])
      fclose(files[i]);
  errno = failure;
  return ending;
}

struct OsThread {
  pthread_t id;
};

OsThread *os_thread_start(size_t stack_size, void *(*work)(void *context), void *context) {
  OsThread *const thread = memory_zeroed(1, sizeof *thread);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  if (pthread_create(&thread->id, &attributes, work, context) != 0)
    memory_exhausted();
  pthread_attr_destroy(&attributes);
  return thread;
}

void os_thread_join(OsThread *thread) {
  pthread_join(thread->id, NULL);
  free(thread);
}

struct OsMonitor {
  pthread_mutex_t lock;
  pthread_cond_t condition;
};

OsMonitor *os_monitor_create(void) {
  OsMonitor *const monitor = memory_zeroed(1, sizeof *monitor);
  pthread_mutex_init(&monitor->lock, NULL);
  pthread_cond_init(&monitor->condition, NULL);
  return monitor;
}

void os_monitor_destroy(OsMonitor *monitor) {
  pthread_cond_destroy(&monitor->condition);
  pthread_mutex_destroy(&monitor->lock);
  free(monitor);
}

void os_monitor_enter(OsMonitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void os_monitor_leave(OsMonitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
void os_monitor_wait(OsMonitor *monitor) { pthread_cond_wait(&monitor->condition, &monitor->lock); }
void os_monitor_notify(OsMonitor *monitor) { pthread_cond_broadcast(&monitor->condition); }

void os_monitor_wait_for(OsMonitor *monitor, unsigned milliseconds) {
  struct timespec end;
  clock_gettime(CLOCK_REALTIME, &end);
  const int64_t nanoseconds = end.tv_nsec + (int64_t)milliseconds * 1000000;
  end.tv_sec += (time_t)(nanoseconds / 1000000000);
  end.tv_nsec = (long)(nanoseconds % 1000000000);
  pthread_cond_timedwait(&monitor->condition, &monitor->lock, &end);
}

size_t os_folder_length(const char *path) {
  const char *const slash = strrchr(path, '/');
  return slash ? (size_t)(slash - path) + 1 : 0;
}

bool os_same_name(const char *a, const char *b) { return strcmp(a, b) == 0; }

const char *os_working_folder(Arena *arena) {
  char path[PATH_MAX];
  return getcwd(path, sizeof path) ? arena_format(arena, "%s", path) : NULL;
}

bool os_make_folder(const char *path) { return mkdir(path, 0777) == 0; }

static bool names_folder(DIR *folder, const struct dirent *entry) {
  struct stat status;
  if (entry->d_type != DT_UNKNOWN)
    return entry->d_type == DT_DIR;
  return fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
         S_ISDIR(status.st_mode);
}

bool os_list_folder(const char *path,
                    void (*visit)(void *context, const char *name, bool is_folder), void *context) {
  DIR *const folder = opendir(path);
  if (!folder)
    return false;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      visit(context, entry->d_name, names_folder(folder, entry));
  closedir(folder);
  return true;
}

static OsFile describe(const struct stat *status) {
#ifdef __APPLE__
  const struct timespec modified = status->st_mtimespec;
#else
  const struct timespec modified = status->st_mtim;
#endif
  return (OsFile){.kind = S_ISREG(status->st_mode)   ? OS_REGULAR
                          : S_ISDIR(status->st_mode) ? OS_FOLDER
                                                     : OS_SPECIAL,
                  .is_read_only = !(status->st_mode & 0222),
                  .permissions = status->st_mode & 0777,
                  .device = (uint64_t)status->st_dev,
                  .number = status->st_ino,
                  .size = (uint64_t)status->st_size,
                  .modified = (uint64_t)modified.tv_sec * 1000000000 + (uint64_t)modified.tv_nsec};
}

OsFile os_file_at(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return (OsFile){OS_MISSING};
  OsFile file = describe(&status);
  file.is_read_only |= access(path, W_OK) != 0;
  return file;
}

OsFile os_file_of(FILE *stream) {
  struct stat status;
  return fstat(fileno(stream), &status) == 0 ? describe(&status) : (OsFile){OS_MISSING};
}

static OsFile folder_of(Arena *arena, const char *path) {
  return os_file_at(arena_format(arena, "%.*s.", (int)os_folder_length(path), path));
}

// A number in the file system that holds /dev/fd, where Linux lists those of other processes too.
static bool names_descriptor(Arena *arena, const char *path) {
  const char *const name = path + os_folder_length(path);
  if (!*name || name[strspn(name, "0123456789")])
    return false;
  const OsFile own = os_file_at("/dev/fd");
  const OsFile folder = folder_of(arena, path);
  return os_same_file(folder, own) || (own.kind == OS_FOLDER && folder.device == own.device &&
                                       own.device != os_file_at("/dev").device);
}

OsPlace os_follow_links(Arena *arena, const char *path) {
  for (int links = 0; links < MAX_LINKS; links++) {
    if (names_descriptor(arena, path))
      return (OsPlace){path, true};
    char target[PATH_MAX];
    const ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0)
      return (OsPlace){path, false};
    path = arena_format(arena, "%.*s%.*s", *target == '/' ? 0 : (int)os_folder_length(path), path,
                        (int)length, target);
  }
  errno = ELOOP;
  return (OsPlace){0};
}

static FILE *stream_of(int descriptor) {
  FILE *const stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
  if (!stream && descriptor >= 0) {
    close(descriptor);
    errno = EBADF;
  }
  return stream;
}

// To open one of our own descriptors anew would lose its position, which the shell shares.
FILE *os_open_in_place(Arena *arena, OsPlace place) {
  if (place.is_descriptor && os_same_file(folder_of(arena, place.path), os_file_at("/dev/fd"))) {
    const long number = strtol(place.path + os_folder_length(place.path), NULL, 10);
    return stream_of(dup(number <= INT_MAX ? (int)number : -1));
  }
  return stream_of(open(place.path, O_WRONLY | O_APPEND));
}

FILE *os_create_unnamed(const char *folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0)
    return stream_of(open(folder, O_WRONLY | O_TMPFILE, 0666));
#endif
  (void)folder;
  errno = ENOTSUP;
  return NULL;
}

bool os_give_name(FILE *unnamed, const char *path) {
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(unnamed));
  return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

FILE *os_create(const char *path) { return fopen(path, "wbx"); }

void os_set_permissions(FILE *stream, unsigned permissions) {
  fchmod(fileno(stream), (mode_t)permissions);
}

bool os_replace(const char *from, const char *to) { return rename(from, to) == 0; }
