// Finds the root of a file by following includes backwards: first among its neighbours, and then,
// if it makes no sense alone, through its whole tree.
#include "cli/lsp/project/paths.h"
#include "cli/lsp/project/project.h"

enum { NEAR_LEVELS = 3, MAX_FOLDERS = 20000 };

// Candidates

static bool is_tablegen(const char *path) {
  const char *const dot = strrchr(path, '.');
  return dot && strcmp(dot, ".td") == 0;
}

static void add_files(const Search *search, const char *folder, Symbols *files) {
  Words paths = {0};
  list_folder(search->arena, folder, false, &paths);
  VEC_EACH (path, &paths)
    if (is_tablegen(*path))
      symbol_of(files, *path);
  VEC_FREE(&paths);
}

// Those of its folder and of a few above it, the nearest first.
static void add_near_files(const Search *search, const char *path, Symbols *files) {
  const char *folder = path;
  for (int level = 0; level < NEAR_LEVELS && (folder = path_parent(search->arena, folder)); level++)
    add_files(search, folder, files);
  VEC_EACH (document, search->project->includes.documents)
    symbol_of(files, (*document)->path);
}

// The outermost project that holds the path: a workspace, or else the folder above include/ or
// lib/, with its siblings if it is one of LLVM's.
static const char *tree_of(const Search *search, const char *path) {
  Arena *const arena = search->arena;
  const char *tree = NULL;
  for (const char *folder = path; !tree && (folder = path_parent(arena, folder));)
    if (strcmp(path_name(folder), "include") == 0 || strcmp(path_name(folder), "lib") == 0)
      tree = path_parent(arena, folder);
  // What lies above a system's include/ is no project.
  if (tree && (!path_parent(arena, tree) || strcmp(tree, "/usr") == 0))
    tree = NULL;
  const char *const above = tree ? path_parent(arena, tree) : NULL;
  if (above && os_file_at(path_join(arena, above, "llvm/CMakeLists.txt")).kind == OS_REGULAR)
    tree = above;
  VEC_EACH (workspace, &search->project->workspaces)
    if (path_is_within(path, *workspace) && (!tree || path_is_within(tree, *workspace)))
      tree = *workspace;
  return tree ? tree : path_parent(arena, path);
}

static bool holds_no_roots(const Search *search, const char *folder, const char *path) {
  const char *const name = path_name(folder);
  return !path_is_within(path, folder) &&
         (!strcmp(name, "test") || !strcmp(name, "unittests") || !strcmp(name, "node_modules") ||
          os_file_at(path_join(search->arena, folder, "CMakeCache.txt")).kind != OS_MISSING);
}

static void add_far_files(const Search *search, const char *path, Symbols *files) {
  Words folders = {0};
  const char *const tree = tree_of(search, path);
  if (tree)
    VEC_PUSH(&folders, tree);
  for (uint32_t i = 0; i < folders.count && i < MAX_FOLDERS; i++)
    if (!holds_no_roots(search, folders.items[i], path)) {
      add_files(search, folders.items[i], files);
      list_folder(search->arena, folders.items[i], true, &folders);
    }
  VEC_FREE(&folders);
}

// Following includes backwards

// By the name alone. Whether a root's folders lead there is checked later.
static bool may_name(const Search *search, const char *includer, const char *name,
                     const char *path) {
  if (!os_same_name(path_name(name), path_name(path)))
    return false;
  const char *const folder = path_parent(search->arena, includer);
  const char *const beside = path_join(search->arena, folder ? folder : "/", name);
  if (path_is_same(beside, path))
    return true;
  const size_t length = strlen(name);
  const char *const tail = strlen(path) > length ? path + strlen(path) - length : NULL;
  return tail && tail[-1] == '/' && os_same_name(tail, name);
}

typedef struct Candidate {
  const char *path;
  SLICE(const char *) names;
} Candidate;

typedef VEC(Candidate) Candidates;

static Candidates read_candidates(const Search *search, const char *path, bool looks_far) {
  Symbols files = {0};
  Candidates candidates = {0};
  add_near_files(search, path, &files);
  VEC_EACH (command, &search->listed)
    symbol_of(&files, command->root);
  if (looks_far)
    add_far_files(search, path, &files);
  VEC_EACH (file, &files.texts) {
    const Words *const names = includes_of(&search->project->includes, (*file)->text);
    const char **const copies = ARENA_ARRAY(search->arena, const char *, names->count);
    for (uint32_t i = 0; i < names->count; i++)
      copies[i] = arena_format(search->arena, "%s", names->items[i]);
    VEC_PUSH(&candidates,
             (Candidate){arena_format(search->arena, "%s", (*file)->text), {copies, names->count}});
  }
  symbols_free(&files);
  return candidates;
}

// Returns whether it has any.
static bool add_includers(const Search *search, const Candidates *candidates, const char *path,
                          Words *includers) {
  bool has_any = false;
  VEC_EACH (candidate, candidates)
    VEC_EACH (name, &candidate->names)
      if (may_name(search, candidate->path, *name, path) && strcmp(candidate->path, path) != 0) {
        words_add(includers, candidate->path);
        has_any = true;
      }
  return has_any;
}

// As X86/X86.td is.
static bool is_named_for_folder(const Search *search, const char *path) {
  const char *const folder = path_parent(search->arena, path);
  return folder &&
         !strcmp(path_name(path), arena_format(search->arena, "%s.td", path_name(folder))) &&
         strstr(path, "/lib/Target/");
}

static bool is_known_root(const Search *search, const char *path) {
  VEC_EACH (command, &search->listed)
    if (path_is_same(command->root, path))
      return true;
  return is_named_for_folder(search, path);
}

// The files that lead to the path and are built by themselves, the best first: known roots, and
// then those that nothing includes.
static Words find_roots(const Search *search, const char *path, bool looks_far) {
  Candidates candidates = read_candidates(search, path, looks_far);
  Words ancestors = {0};
  Words roots = {0};
  Words tops = {0};
  VEC_PUSH(&ancestors, path);
  for (uint32_t i = 0; i < ancestors.count; i++) {
    const char *const file = ancestors.items[i];
    const bool is_included = add_includers(search, &candidates, file, &ancestors);
    if (is_known_root(search, file))
      VEC_PUSH(&roots, file);
    else if (!is_included)
      VEC_PUSH(&tops, file);
  }
  VEC_EACH (top, &tops)
    VEC_PUSH(&roots, *top);
  VEC_FREE(&tops);
  VEC_FREE(&ancestors);
  VEC_FREE(&candidates);
  return roots;
}

// Appends at most so many.
static void add_commands(Search *search, const char *path, bool looks_far, uint32_t most,
                         Commands *commands) {
  Words roots = find_roots(search, path, looks_far);
  for (uint32_t i = 0; i < roots.count && most; i++) {
    bool is_included;
    const Command command = search_command(search, roots.items[i], path, &is_included);
    if (is_included) {
      VEC_PUSH(commands, command);
      most--;
    }
  }
  VEC_FREE(&roots);
}

static Command best_command(Search *search, const char *path, bool looks_far) {
  Commands commands = {0};
  bool unused;
  add_commands(search, path, looks_far, 1, &commands);
  const Command best =
      commands.count ? commands.items[0] : search_command(search, path, NULL, &unused);
  VEC_FREE(&commands);
  return best;
}

Command project_command(Project *project, const char *path, LoadTest *loads, Arena *arena) {
  Search search = search_start(project, path, arena);
  Command command = best_command(&search, path, false);
  if (!is_known_root(&search, command.root)) {
    const Command far = best_command(&search, path, true);
    if (strcmp(far.root, command.root) != 0 && !loads(project, &command))
      command = far;
  }
  search_end(&search);
  return command;
}

void project_dependents(Project *project, const char *path, Arena *arena, Commands *commands) {
  Search search = search_start(project, path, arena);
  add_commands(&search, path, true, UINT32_MAX, commands);
  search_end(&search);
}
