#include "support/output.h"

#include "support/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COMPARE_SIZE = 64 << 10 };

static void drain(Buffer *buffer, const char *text, size_t length) {
  Output *const output = (Output *)buffer;
  for (size_t done = 0; done < length && !output->failure;) {
    const ssize_t written = write(output->file, text + done, length - done);
    if (written < 0)
      output->failure = errno;
    else
      done += (size_t)written;
  }
}

// Gives the text a fresh name beside the output: that of a new file, or of the one already open.
static int name_temporary(Session *session, Output *output) {
  const char *const unnamed = arena_format(&session->arena, "/proc/self/fd/%d", output->file);
  for (unsigned attempt = 0;; attempt++) {
    const char *const name = arena_format(&session->arena, "%s.%u.tmp", output->final, attempt);
    const int result = output->file < 0
                           ? open(name, O_WRONLY | O_CREAT | O_EXCL, 0666)
                           : linkat(AT_FDCWD, unnamed, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    if (result >= 0)
      output->temporary = name;
    if (result >= 0 || errno != EEXIST)
      return result;
  }
}

// A file with no name vanishes if the process is killed. Some file systems cannot make one.
static int open_temporary(Session *session, Output *output, const struct stat *existing) {
  char resolved[PATH_MAX];
  output->final = existing && realpath(output->path, resolved)
                      ? arena_text(&session->arena, resolved, strlen(resolved))
                      : output->path;
  char *const path = arena_text(&session->arena, output->final, strlen(output->final));
  int file =
      access("/proc/self/fd", X_OK) == 0 ? open(dirname(path), O_WRONLY | O_TMPFILE, 0666) : -1;
  if (file < 0)
    file = name_temporary(session, output);
  if (file >= 0 && existing)
    fchmod(file, existing->st_mode & 0777);
  return file;
}

static int open_file(Session *session, Output *output) {
  struct stat status;
  if (strcmp(output->path, "-") == 0)
    return dup(STDOUT_FILENO);
  if (stat(output->path, &status) != 0)
    return open_temporary(session, output, NULL);
  return S_ISREG(status.st_mode) ? open_temporary(session, output, &status)
                                 : open(output->path, O_WRONLY);
}

Output *output_open(Session *session, const char *path) {
  Output *const output = ARENA_NEW(&session->arena, Output);
  output->text.drain = drain;
  output->path = path;
  output->file = -1;
  output->file = open_file(session, output);
  output->failure = output->file < 0 ? errno : 0;
  return output;
}

static bool check(Session *session, const Output *output) {
  if (output->failure)
    report_error(session, NO_LOCATION, "cannot write %s: %s",
                 strcmp(output->path, "-") == 0 ? "to standard output" : output->path,
                 strerror(output->failure));
  return !output->failure;
}

void output_flush(Output *output) { buffer_flush(&output->text); }

bool output_finish(Session *session, Output *output) {
  output_flush(output);
  if (output->final && !output->temporary && !output->failure &&
      name_temporary(session, output) < 0)
    output->failure = errno;
  // Some file systems report a full disk only on closing.
  if (output->file >= 0 && close(output->file) != 0 && !output->failure)
    output->failure = errno;
  output->file = -1;
  return check(session, output);
}

static bool streams_match(FILE *a, FILE *b) {
  char a_text[COMPARE_SIZE];
  char b_text[COMPARE_SIZE];
  for (size_t length = 1; length;) {
    length = fread(a_text, 1, sizeof a_text, a);
    if (fread(b_text, 1, sizeof b_text, b) != length || memcmp(a_text, b_text, length) != 0)
      return false;
  }
  return !ferror(a) && !ferror(b);
}

static bool files_match(const char *a_path, const char *b_path) {
  FILE *const a = fopen(a_path, "rb");
  FILE *const b = fopen(b_path, "rb");
  const bool match = a && b && streams_match(a, b);
  if (a)
    fclose(a);
  if (b)
    fclose(b);
  return match;
}

bool output_commit(Session *session, Output *output, bool only_if_changed) {
  if (!output->temporary || (only_if_changed && files_match(output->temporary, output->final)))
    return true;
  if (rename(output->temporary, output->final) == 0)
    output->temporary = NULL;
  else
    output->failure = errno;
  return check(session, output);
}

void output_close(Output *output) {
  if (output->file >= 0)
    close(output->file);
  if (output->temporary)
    unlink(output->temporary);
  buffer_free(&output->text);
}
