// os.h for Windows 10 and later. windows.manifest makes the narrow functions take UTF-8.
#include "support/os/os.h"

#include "support/containers/memory.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { MAX_FINAL_PATH = 4096 };

static HANDLE handle_of(FILE *stream) {
  return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

void os_start(void) {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
}

unsigned os_core_count(void) { return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

double os_milliseconds(void) {
  LARGE_INTEGER now;
  LARGE_INTEGER frequency;
  QueryPerformanceCounter(&now);
  QueryPerformanceFrequency(&frequency);
  return (double)now.QuadPart * 1e3 / (double)frequency.QuadPart;
}

bool os_shows_colour(FILE *stream) {
  DWORD mode;
  return GetConsoleMode(handle_of(stream), &mode) &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void os_prefault(void *block, size_t size) {
  (void)block;
  (void)size;
}

// A child can inherit it, and it vanishes once it is closed.
static HANDLE open_scratch(void) {
  char folder[MAX_PATH + 1];
  char path[MAX_PATH + 1];
  if (!GetTempPathA(sizeof folder, folder) || !GetTempFileNameA(folder, "dag", 0, path))
    return INVALID_HANDLE_VALUE;
  return CreateFileA(path, GENERIC_READ | GENERIC_WRITE, 0,
                     &(SECURITY_ATTRIBUTES){sizeof(SECURITY_ATTRIBUTES), NULL, TRUE}, CREATE_ALWAYS,
                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

// Backslashes count double before a quote.
static void write_argument(const char *word, Buffer *line) {
  buffer_text(line, line->length ? " \"" : "\"");
  for (size_t backslashes = 0;; backslashes = *word++ == '\\' ? backslashes + 1 : 0) {
    if (!*word || *word == '"')
      buffer_repeat(line, '\\', backslashes + (*word == '"'));
    buffer_char(line, (char)(*word ? *word : '"'));
    if (!*word)
      return;
  }
}

static OsEnding await_child(HANDLE child, HANDLE output, unsigned seconds) {
  const double end = os_milliseconds() + seconds * 1e3;
  while (WaitForSingleObject(child, 100) == WAIT_TIMEOUT)
    if (os_milliseconds() > end || GetFileSize(output, NULL) > OS_MOST_OUTPUT) {
      TerminateProcess(child, 1);
      return OS_STOPPED;
    }
  DWORD status; // that of an exception has its top bit set
  return GetExitCodeProcess(child, &status) && status <= INT32_MAX ? OS_EXITED : OS_CRASHED;
}

static OsEnding run_on_files(const char *const *words, HANDLE input, HANDLE output,
                             unsigned seconds) {
  Buffer line = {0};
  for (; *words; words++)
    write_argument(*words, &line);
  STARTUPINFOA start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = input,
                        .hStdOutput = output, .hStdError = output};
  PROCESS_INFORMATION child;
  const bool has_started = CreateProcessA(NULL, (char *)buffer_string(&line), NULL, NULL, TRUE, 0,
                                          NULL, NULL, &start, &child);
  buffer_free(&line);
  errno = ENOENT;
  if (!has_started)
    return OS_NOT_STARTED;
  const OsEnding ending = await_child(child.hProcess, output, seconds);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return ending;
}

// With files in the place of pipes, neither side can block the other.
OsEnding os_run(const char *const *words, const char *input, Buffer *output, unsigned seconds) {
  HANDLE files[] = {open_scratch(), open_scratch()};
  DWORD size;
  errno = EIO;
  const bool is_ready = files[1] != INVALID_HANDLE_VALUE &&
                        WriteFile(files[0], input, (DWORD)strlen(input), &size, NULL) &&
                        SetFilePointer(files[0], 0, NULL, FILE_BEGIN) == 0;
  const OsEnding ending =
      is_ready ? run_on_files(words, files[0], files[1], seconds) : OS_NOT_STARTED;
  char block[BUFSIZ];
  SetFilePointer(files[1], 0, NULL, FILE_BEGIN);
  while (output->length < OS_MOST_OUTPUT && ReadFile(files[1], block, BUFSIZ, &size, NULL) && size)
    buffer_write(output, block, size);
  CloseHandle(files[0]);
  CloseHandle(files[1]);
  return ending;
}

struct OsThread {
  HANDLE handle;
  void *(*work)(void *context);
  void *context;
};

static unsigned __stdcall run_thread(void *argument) {
  const OsThread *const thread = argument;
  thread->work(thread->context);
  return 0;
}

OsThread *os_thread_start(size_t stack_size, void *(*work)(void *context), void *context) {
  OsThread *const thread = memory_zeroed(1, sizeof *thread);
  *thread = (OsThread){.work = work, .context = context};
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)stack_size, run_thread, thread,
                                          STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  if (!thread->handle)
    memory_exhausted();
  return thread;
}

void os_thread_join(OsThread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
  free(thread);
}

struct OsMonitor {
  SRWLOCK lock;
  CONDITION_VARIABLE condition;
};

OsMonitor *os_monitor_create(void) {
  OsMonitor *const monitor = memory_zeroed(1, sizeof *monitor);
  InitializeSRWLock(&monitor->lock);
  InitializeConditionVariable(&monitor->condition);
  return monitor;
}

void os_monitor_destroy(OsMonitor *monitor) { free(monitor); }
void os_monitor_enter(OsMonitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
void os_monitor_leave(OsMonitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }

void os_monitor_wait(OsMonitor *monitor) {
  SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void os_monitor_wait_for(OsMonitor *monitor, unsigned milliseconds) {
  SleepConditionVariableSRW(&monitor->condition, &monitor->lock, milliseconds, 0);
}

void os_monitor_notify(OsMonitor *monitor) { WakeAllConditionVariable(&monitor->condition); }

size_t os_folder_length(const char *path) {
  size_t length = strlen(path);
  while (length && !strchr("/\\", path[length - 1]) && !(length == 2 && path[1] == ':'))
    length--;
  return length;
}

bool os_same_name(const char *a, const char *b) { return lstrcmpiA(a, b) == 0; }

const char *os_working_folder(Arena *arena) {
  char path[MAX_FINAL_PATH];
  return _getcwd(path, sizeof path) ? arena_format(arena, "%s", path) : NULL;
}

bool os_make_folder(const char *path) { return _mkdir(path) == 0; }

bool os_list_folder(const char *path,
                    void (*visit)(void *context, const char *name, bool is_folder), void *context) {
  char pattern[MAX_FINAL_PATH];
  WIN32_FIND_DATAA entry;
  snprintf(pattern, sizeof pattern, "%s/*", path);
  HANDLE search = FindFirstFileA(pattern, &entry);
  if (search == INVALID_HANDLE_VALUE) {
    errno = ENOENT;
    return false;
  }
  do {
    const DWORD kind =
        entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
    if (strcmp(entry.cFileName, ".") != 0 && strcmp(entry.cFileName, "..") != 0)
      visit(context, entry.cFileName, kind == FILE_ATTRIBUTE_DIRECTORY);
  } while (FindNextFileA(search, &entry));
  FindClose(search);
  return true;
}

static OsFile describe(HANDLE handle) {
  BY_HANDLE_FILE_INFORMATION facts;
  if (handle == INVALID_HANDLE_VALUE)
    return (OsFile){OS_MISSING};
  if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts))
    return (OsFile){OS_SPECIAL};
  return (OsFile){.kind =
                      facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_REGULAR,
                  .is_read_only = facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY,
                  .device = facts.dwVolumeSerialNumber,
                  .number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                  .size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                  .modified = (uint64_t)facts.ftLastWriteTime.dwHighDateTime << 32 |
                              facts.ftLastWriteTime.dwLowDateTime};
}

// Good for asking about a file or a folder, and in nobody's way.
static HANDLE open_to_inspect(const char *path) {
  return CreateFileA(path, FILE_READ_ATTRIBUTES,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// NUL, CON and pipes. To open a pipe, even to inspect it, would use up its one connection.
static bool names_device(const char *path) {
  char full[MAX_FINAL_PATH];
  const DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
  return length && length < sizeof full && strncmp(full, "\\\\.\\", 4) == 0;
}

OsFile os_file_at(const char *path) {
  if (names_device(path))
    return (OsFile){OS_SPECIAL};
  HANDLE handle = open_to_inspect(path);
  const OsFile file = describe(handle);
  if (handle != INVALID_HANDLE_VALUE)
    CloseHandle(handle);
  return file;
}

OsFile os_file_of(FILE *stream) { return describe(handle_of(stream)); }

// Windows follows a link only to a file that exists, so one that dangles is refused.
OsPlace os_follow_links(Arena *arena, const char *path) {
  const DWORD attributes = names_device(path) ? 0 : GetFileAttributesA(path);
  if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
    return (OsPlace){path};
  char target[MAX_FINAL_PATH];
  DWORD length = 0;
  HANDLE handle = open_to_inspect(path);
  if (handle != INVALID_HANDLE_VALUE) {
    length = GetFinalPathNameByHandleA(handle, target, sizeof target, 0);
    CloseHandle(handle);
  }
  errno = ENOENT;
  return (OsPlace){length && length < sizeof target ? arena_text(arena, target, length) : NULL};
}

FILE *os_open_in_place(Arena *arena, OsPlace place) {
  (void)arena;
  return fopen(place.path, "wb");
}

FILE *os_create_unnamed(const char *folder) {
  (void)folder;
  errno = ENOSYS;
  return NULL;
}

bool os_give_name(FILE *unnamed, const char *path) {
  (void)unnamed;
  (void)path;
  errno = ENOSYS;
  return false;
}

FILE *os_create(const char *path) {
  const int file = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return file < 0 ? NULL : _fdopen(file, "wb");
}

// A new file takes its permissions from its folder.
void os_set_permissions(FILE *stream, unsigned permissions) {
  (void)stream;
  (void)permissions;
}

bool os_replace(const char *from, const char *to) {
  errno = EACCES;
  return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
