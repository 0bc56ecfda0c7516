#include "cli/lsp/project/built_in.h"

#include "cli/lsp/project/paths.h"
#include "patterns/prelude/prelude.h"

static const char *cache_folder(Arena *arena) {
  static const char *const choices[][2] = {
      {"XDG_CACHE_HOME", "."}, {"LOCALAPPDATA", "."}, {"HOME", ".cache"}, {"TMPDIR", "."}};
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    const char *const folder = getenv(choices[i][0]);
    if (folder && path_is_absolute(folder))
      return path_join(arena, folder, choices[i][1]);
  }
  return "/tmp";
}

static void make_folders(const char *folder, Arena *arena) {
  if (!folder || os_file_at(folder).kind != OS_MISSING)
    return;
  make_folders(path_parent(arena, folder), arena);
  os_make_folder(folder);
}

static bool is_up_to_date(const char *path, const EmbeddedFile *file) {
  Buffer text;
  const bool is_same = read_whole_file(path, &text) && text.length == file->length &&
                       memcmp(text.data, file->text, file->length) == 0;
  buffer_free(&text);
  return is_same;
}

// Read-only, since a change to it would have no effect. On failure, the editor finds no file.
static void write_copy(const char *path, const EmbeddedFile *file, Arena *arena) {
  make_folders(path_parent(arena, path), arena);
  remove(path);
  FILE *const stream = os_create(path);
  if (!stream)
    return;
  fwrite(file->text, 1, file->length, stream);
  os_set_permissions(stream, 0444);
  fclose(stream);
}

const char *write_built_in(const char *name, Arena *arena) {
  const char *const folder =
      path_join(arena, cache_folder(arena), "dagfold/" DAGFOLD_VERSION "/include");
  for (const EmbeddedFile *file = embedded_prelude; file->name; file++) {
    const char *const path = path_join(arena, folder, file->name);
    if (!is_up_to_date(path, file))
      write_copy(path, file, arena);
  }
  return path_join(arena, folder, name);
}
