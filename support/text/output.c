#include "support/text/output.h"

#include "support/source/diagnostics.h"

#include <errno.h>

enum { COMPARE_SIZE = 16 << 10 };

static bool is_standard_output(const Destination *destination) {
  return strcmp(destination->path, "-") == 0;
}

Destination destination_of(Arena *arena, const char *path) {
  Destination destination = {.path = path};
  if (is_standard_output(&destination)) {
    destination.file = os_file_of(stdout);
    return destination;
  }
  const OsPlace place = destination.place = os_follow_links(arena, path);
  if (!place.path) {
    destination.failure = errno;
    return destination;
  }
  destination.folder = arena_format(arena, "%.*s.", (int)os_folder_length(place.path), place.path);
  destination.file = os_file_at(place.path);
  destination.is_replaced = !place.is_descriptor && (destination.file.kind == OS_MISSING ||
                                                     destination.file.kind == OS_REGULAR);
  return destination;
}

static const char *name_in_folder(const Destination *destination) {
  return destination->place.path + os_folder_length(destination->place.path);
}

bool destinations_collide(const Destination *a, const Destination *b) {
  if (os_same_file(a->file, b->file))
    return a->is_replaced || b->is_replaced;
  return a->is_replaced && b->is_replaced && os_same_name(name_in_folder(a), name_in_folder(b)) &&
         os_same_file(os_file_at(a->folder), os_file_at(b->folder));
}

static void drain(Buffer *buffer, const char *text, size_t length) {
  Output *const output = (Output *)buffer;
  if (!output->failure && fwrite(text, 1, length, output->stream) != length)
    output->failure = errno;
}

// Gives the text a fresh name beside the output: that of a new file, or of the one already open.
static bool name_temporary(Session *session, Output *output) {
  for (unsigned attempt = 0;; attempt++) {
    const char *const name =
        arena_format(&session->arena, "%sdagfold-%u.tmp", output->destination.folder, attempt);
    const bool is_named = output->stream ? os_give_name(output->stream, name)
                                         : (output->stream = os_create(name)) != NULL;
    if (is_named)
      output->temporary = name;
    if (is_named || errno != EEXIST)
      return is_named;
  }
}

// A file with no name vanishes if the process is killed, so that is the first choice.
static void open_temporary(Session *session, Output *output) {
  const Destination *const destination = &output->destination;
  output->stream = os_create_unnamed(destination->folder);
  if (!output->stream && !name_temporary(session, output))
    return;
  if (destination->file.kind == OS_REGULAR)
    os_set_permissions(output->stream, destination->file.permissions);
}

Output *output_open(Session *session, const char *path) {
  Output *const output = ARENA_NEW(&session->arena, Output);
  output->text.drain = drain;
  output->destination = destination_of(&session->arena, path);
  output->failure = output->destination.failure;
  if (output->failure)
    return output;
  if (is_standard_output(&output->destination))
    output->stream = stdout;
  else if (output->destination.is_replaced)
    open_temporary(session, output);
  else
    output->stream = os_open_in_place(&session->arena, output->destination.place);
  if (!output->stream)
    output->failure = errno;
  else if (output->stream != stdout)
    setvbuf(output->stream, NULL, _IONBF, 0);
  return output;
}

static bool refuse(Session *session, const Output *output, const char *cause) {
  const Destination *const destination = &output->destination;
  report_error(session, NO_LOCATION, "cannot write %s: %s",
               is_standard_output(destination) ? "to standard output" : destination->path, cause);
  return false;
}

void output_flush(Output *output) {
  buffer_flush(&output->text);
  if (output->stream && !output->failure && fflush(output->stream) != 0)
    output->failure = errno;
}

// Some file systems report a full disk only on closing.
static void close_stream(Output *output) {
  if (output->stream && output->stream != stdout && fclose(output->stream) != 0 && !output->failure)
    output->failure = errno;
  output->stream = NULL;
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

bool output_finish(Session *session, Output *output, bool only_if_changed) {
  const Destination *const destination = &output->destination;
  output_flush(output);
  if (destination->is_replaced && !output->temporary && !output->failure &&
      !name_temporary(session, output))
    output->failure = errno;
  close_stream(output);
  if (output->failure)
    return refuse(session, output, strerror(output->failure));
  if (!destination->is_replaced)
    return true;
  output->is_unchanged = only_if_changed && files_match(output->temporary, destination->place.path);
  return output->is_unchanged || !destination->file.is_read_only ||
         refuse(session, output, "it is read-only");
}

bool output_commit(Session *session, Output *output) {
  if (!output->temporary || output->is_unchanged)
    return true;
  if (!os_replace(output->temporary, output->destination.place.path))
    return refuse(session, output, strerror(errno));
  output->temporary = NULL;
  return true;
}

void output_close(Output *output) {
  close_stream(output);
  if (output->temporary)
    remove(output->temporary);
  buffer_free(&output->text);
}
