#include "cli/lsp/project/paths.h"

#include <ctype.h>

bool path_has_drive(const char *path) {
  return isalpha((unsigned char)path[0]) && path[1] == ':' && os_folder_length(path) >= 2 &&
         os_folder_length("C:") == 2;
}

static bool is_separator(char letter) { return os_folder_length((char[]){letter, 0}); }

bool path_is_absolute(const char *path) { return is_separator(*path) || path_has_drive(path); }

static size_t top_length(const char *path) {
  const bool is_share = is_separator('\\') && path[0] == '/' && path[1] == '/';
  return path_has_drive(path) ? 2 + (path[2] == '/') : is_share ? 2 : 1;
}

static void simplify(char *path) {
  char *const top = path + top_length(path);
  char *out = top;
  for (const char *in = top; *(in += strspn(in, "/"));) {
    const size_t length = strcspn(in, "/");
    if (length == 2 && in[0] == '.' && in[1] == '.') {
      while (out != top && *--out != '/')
        continue;
    } else if (length != 1 || *in != '.') {
      if (out != top)
        *out++ = '/';
      out = (char *)memmove(out, in, length) + length;
    }
    in += length;
  }
  *out = '\0';
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
  char *const written = path_is_absolute(name) ? arena_format(arena, "%s", name)
                                               : arena_format(arena, "%s/%s", folder, name);
  for (char *at = written; (at = strchr(at, '\\')); at++)
    if (is_separator(*at))
      *at = '/';
  if (path_has_drive(written))
    *written = (char)toupper((unsigned char)*written);
  char *const path = arena_format(arena, "%s", written);
  simplify(path);
  // After a link, `..` leads elsewhere than it seems to.
  const OsFile file = strstr(written, "/..") ? os_file_at(written) : (OsFile){OS_MISSING};
  return file.kind == OS_MISSING || os_same_file(file, os_file_at(path)) ? path : written;
}

const char *path_parent(Arena *arena, const char *path) {
  if (!path_is_absolute(path) || !path[top_length(path)])
    return NULL;
  const size_t length = os_folder_length(path);
  return arena_text(arena, path, length > top_length(path) ? length - 1 : length);
}

const char *path_name(const char *path) { return path + os_folder_length(path); }

bool path_is_within(const char *path, const char *folder) {
  const size_t length = strlen(folder);
  return strncmp(path, folder, length) == 0 &&
         (!path[length] || path[length] == '/' || folder[length - 1] == '/');
}

bool path_is_same(const char *a, const char *b) {
  return os_same_name(a, b) || (os_same_name(path_name(a), path_name(b)) && path_is_absolute(a) &&
                                path_is_absolute(b) && os_same_file(os_file_at(a), os_file_at(b)));
}

bool file_is_unchanged(const char *path, OsFile earlier) {
  const OsFile now = os_file_at(path);
  return now.kind == earlier.kind &&
         (now.kind != OS_REGULAR || (os_same_file(now, earlier) && now.size == earlier.size &&
                                     now.modified == earlier.modified));
}

bool read_whole_file(const char *path, Buffer *text) {
  SourceText loaded = {0};
  const bool is_read = os_file_at(path).kind == OS_REGULAR &&
                       load_source(&(SourceRequest){SOURCE_INCLUDED, path}, &loaded) &&
                       !loaded.problem;
  if (!is_read)
    loaded.text.length = 0;
  *text = loaded.text;
  buffer_string(text);
  return is_read;
}

typedef struct Listing {
  Arena *arena;
  const char *folder;
  bool wants_folders;
  Words *paths;
} Listing;

static void add_entry(void *context, const char *name, bool is_folder) {
  const Listing *const listing = context;
  if (is_folder == listing->wants_folders && *name != '.')
    VEC_PUSH(listing->paths, path_join(listing->arena, listing->folder, name));
}

static int compare_words(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void list_folder(Arena *arena, const char *folder, bool wants_folders, Words *paths) {
  const uint32_t first = paths->count;
  os_list_folder(folder, add_entry, &(Listing){arena, folder, wants_folders, paths});
  if (paths->count > first)
    qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_words);
}

bool words_hold(const Words *words, const char *word) {
  VEC_EACH (each, words)
    if (strcmp(*each, word) == 0)
      return true;
  return false;
}

void words_add(Words *words, const char *word) {
  if (!words_hold(words, word))
    VEC_PUSH(words, word);
}
