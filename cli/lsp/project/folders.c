// The include folders of a root: those that are given, those that the layout of its tree implies,
// and then any that one of its includes would not be found without.
#include "cli/lsp/project/paths.h"
#include "cli/lsp/project/project.h"

#define DATABASE_NAME "tablegen_compile_commands.yml"

enum { MAX_FILES = 10000 };

void project_free(Project *project) {
  VEC_FREE(&project->folders);
  VEC_FREE(&project->macros);
  VEC_FREE(&project->databases);
  VEC_FREE(&project->workspaces);
  VEC_FREE(&project->problems);
  include_cache_free(&project->includes);
  arena_free(&project->arena);
}

// Databases

static void read_database(Search *search, const char *path) {
  Project *const project = search->project;
  const char *const problem = read_compile_commands(path, search->arena, &search->listed);
  if (problem && !words_hold(&project->problems, problem))
    VEC_PUSH(&project->problems, arena_format(&project->arena, "%s", problem));
}

static void find_database(Search *search, const char *path) {
  static const char *const names[] = {DATABASE_NAME, "build/" DATABASE_NAME};
  for (const char *folder = path; (folder = path_parent(search->arena, folder));)
    for (size_t i = 0; i < COUNT_OF(names); i++) {
      const char *const database = path_join(search->arena, folder, names[i]);
      if (os_file_at(database).kind == OS_REGULAR) {
        read_database(search, database);
        return;
      }
    }
}

Search search_start(Project *project, const char *path, Arena *arena) {
  Search search = {project, arena};
  VEC_EACH (database, &project->databases)
    read_database(&search, *database);
  if (!project->databases.count)
    find_database(&search, path);
  return search;
}

void search_end(Search *search) { VEC_FREE(&search->listed); }

// Folders

typedef struct Walk {
  Search *search;
  Words folders;
  Symbols files; // those that the root includes
} Walk;

static void add_if_there(Walk *walk, const char *folder, const char *name) {
  const char *const path = path_join(walk->search->arena, folder, name);
  if (os_file_at(path).kind == OS_FOLDER)
    words_add(&walk->folders, path);
}

// LLVM, Clang and MLIR each have an include/, and lie side by side.
static void add_implied_folders(Walk *walk, const char *root) {
  static const char *const names[] = {"include", "llvm/include", "mlir/include", "clang/include"};
  Arena *const arena = walk->search->arena;
  for (const char *folder = root; (folder = path_parent(arena, folder));) {
    if (strcmp(path_name(folder), "Target") == 0)
      words_add(&walk->folders, folder);
    for (size_t i = 0; i < COUNT_OF(names); i++)
      add_if_there(walk, folder, names[i]);
  }
}

static void add_given_folders(Walk *walk, const char *root) {
  const Search *const search = walk->search;
  const char *const own = path_parent(search->arena, root);
  if (own)
    VEC_PUSH(&walk->folders, own);
  VEC_EACH (folder, &search->project->folders)
    words_add(&walk->folders, *folder);
  VEC_EACH (command, &search->listed)
    if (path_is_same(command->root, root))
      VEC_EACH (folder, &command->folders)
        words_add(&walk->folders, *folder);
}

// Returns the path, or null.
static const char *look_in(const Walk *walk, const char *folder, const char *name) {
  const char *const path = path_join(walk->search->arena, folder, name);
  const OsFile file = os_file_at(path);
  const Documents *const open = walk->search->project->includes.documents;
  return file.kind == OS_REGULAR || documents_find(open, path, file) ? path : NULL;
}

// An LLVM that the system's packages have installed, the newest first.
static void add_installed_folders(Arena *arena, Words *folders) {
  enum { OLDEST = 14, NEWEST = 40 };
  for (int version = NEWEST; version >= OLDEST; version--)
    VEC_PUSH(folders, arena_format(arena, "/usr/lib/llvm-%d/include", version));
}

// A name with a folder in it is unlikely to be found by chance, so it is sought farther.
static const char *guess_folder(Walk *walk, const char *includer, const char *name) {
  const Search *const search = walk->search;
  Words guesses = {0};
  for (const char *folder = includer; (folder = path_parent(search->arena, folder));)
    if (!guesses.count || strchr(name, '/'))
      VEC_PUSH(&guesses, folder);
  VEC_EACH (folder, &search->project->workspaces) {
    VEC_PUSH(&guesses, *folder);
    VEC_PUSH(&guesses, path_join(search->arena, *folder, "include"));
  }
  if (strchr(name, '/')) {
    VEC_EACH (command, &search->listed)
      VEC_EACH (folder, &command->folders)
        words_add(&guesses, *folder);
    add_installed_folders(search->arena, &guesses);
  }
  const char *path = NULL;
  for (uint32_t i = 0; !path && i < guesses.count; i++)
    if ((path = look_in(walk, guesses.items[i], name)))
      words_add(&walk->folders, guesses.items[i]);
  VEC_FREE(&guesses);
  return path;
}

static const char *resolve(Walk *walk, const char *includer, const char *name) {
  VEC_EACH (folder, &walk->folders) {
    const char *const path = look_in(walk, *folder, name);
    if (path)
      return path;
  }
  const bool is_built_in = strncmp(name, "dagfold/", strlen("dagfold/")) == 0;
  return is_built_in ? NULL : guess_folder(walk, includer, name);
}

Command search_command(Search *search, const char *root, const char *file, bool *is_included) {
  Walk walk = {search};
  add_given_folders(&walk, root);
  add_implied_folders(&walk, root);
  symbol_of(&walk.files, root);
  *is_included = false;
  for (Symbol next = 1; next <= walk.files.texts.count && next < MAX_FILES; next++) {
    const char *const includer = symbol_text(&walk.files, next);
    *is_included |= file && path_is_same(includer, file);
    const Words *const names = includes_of(&search->project->includes, includer);
    VEC_EACH (name, names) {
      const char *const path = resolve(&walk, includer, *name);
      if (path)
        symbol_of(&walk.files, path);
    }
  }
  const Command command = {
      root,
      {ARENA_COPY(search->arena, walk.folders.items, walk.folders.count), walk.folders.count}};
  VEC_FREE(&walk.folders);
  symbols_free(&walk.files);
  return command;
}

Command project_root_command(Project *project, const char *root, Arena *arena) {
  Search search = search_start(project, root, arena);
  bool unused;
  const Command command = search_command(&search, root, NULL, &unused);
  search_end(&search);
  return command;
}
