// The dagfold-lsp command. It takes the options of LLVM's tblgen-lsp-server, so that an editor that
// is set up for that one can run it.
#include "cli/lsp/project/paths.h"
#include "cli/lsp/server.h"

static const char help[] =
    "usage: dagfold-lsp [OPTION]...\n"
    "A language server for TableGen, on standard input and output.\n\n"
    "  -I FOLDER, --tablegen-extra-dir=FOLDER\n"
    "                            look for included files here too\n"
    "  -D MACRO                  define a macro for #ifdef\n"
    "  --cover=RULE              ranked (the default) or cheapest, as for dagfold\n"
    "  --tablegen-compilation-database=FILE\n"
    "                            take roots and include folders from this\n"
    "                            tablegen_compile_commands.yml\n"
    "  --log=LEVEL               error (the default), info or verbose; on standard error\n"
    "  --pretty                  indent the JSON that is sent\n"
    "  --input-style=STYLE       standard, or delimited: messages between `// -----` lines\n"
    "  --lit-test                short for --input-style=delimited --pretty --log=verbose\n"
    "  --stdio                   as without it; many clients pass it\n"
    "  --help, --version\n";

typedef struct Settings {
  char **words; // those that are left
  Transport transport;
  Project project;
  const char *answer; // to --help or --version
  const char *problem;
} Settings;

static void add_path(Settings *settings, Words *paths, const char *path) {
  Arena *const arena = &settings->project.arena;
  const char *const folder = os_working_folder(arena);
  if (*path)
    words_add(paths, path_join(arena, folder ? folder : "/", path));
}

// The value's index among the choices, which end with a null.
static int choose(Settings *settings, const char *option, const char *value,
                  const char *const *choices) {
  for (int i = 0; choices[i]; i++)
    if (strcmp(choices[i], value) == 0)
      return i;
  settings->problem = arena_format(&settings->project.arena, "--%s cannot be '%s'", option, value);
  return 0;
}

// If the word is this option, returns its value: after `=`, or after one letter, or the next word.
static const char *value_of(Settings *settings, const char *word, const char *option) {
  const size_t length = strlen(option);
  if (strncmp(word, option, length) != 0)
    return NULL;
  if (word[length])
    return word[length] == '=' ? word + length + 1 : length == 1 ? word + 1 : NULL;
  if (*settings->words)
    return *settings->words++;
  settings->problem = arena_format(&settings->project.arena, "%s%s needs a value",
                                   length == 1 ? "-" : "--", option);
  return NULL;
}

// As in LLVM's tools, a flag may be given as --flag=true or --flag=false.
static bool read_flag(Settings *settings, const char *word, const char *option, bool *is_on) {
  static const char *const truths[] = {"false", "true", "0", "1", "False", "True", NULL};
  const size_t length = strlen(option);
  if (strncmp(word, option, length) != 0 || (word[length] && word[length] != '='))
    return false;
  *is_on = !word[length] || choose(settings, option, word + length + 1, truths) % 2;
  return true;
}

// The word comes without its dashes. Returns false if it is no option.
static bool read_option(Settings *settings, const char *word) {
  static const char *const levels[] = {"error", "info", "verbose", NULL};
  static const char *const styles[] = {"standard", "delimited", NULL};
  static const char *const covers[] = {
      [COVER_RANKED] = "ranked", [COVER_CHEAPEST] = "cheapest", NULL};
  Transport *const transport = &settings->transport;
  const char *value;
  bool is_lit_test = false;
  if ((value = value_of(settings, word, "I")) ||
      (value = value_of(settings, word, "tablegen-extra-dir")))
    add_path(settings, &settings->project.folders, value);
  else if ((value = value_of(settings, word, "D")))
    VEC_PUSH(&settings->project.macros, value);
  else if ((value = value_of(settings, word, "tablegen-compilation-database")))
    add_path(settings, &settings->project.databases, value);
  else if ((value = value_of(settings, word, "cover")))
    settings->project.cover = (CoverKind)choose(settings, "cover", value, covers);
  else if ((value = value_of(settings, word, "log")))
    transport->log_level = (LogLevel)choose(settings, "log", value, levels);
  else if ((value = value_of(settings, word, "input-style")))
    transport->is_delimited = choose(settings, "input-style", value, styles);
  else if (!strcmp(word, "help") || !strcmp(word, "h"))
    settings->answer = help;
  else if (!strcmp(word, "version"))
    settings->answer = "dagfold-lsp " DAGFOLD_VERSION "\n";
  else if (read_flag(settings, word, "lit-test", &is_lit_test))
    *transport = is_lit_test ? (Transport){true, true, LOG_VERBOSE} : *transport;
  else
    return read_flag(settings, word, "pretty", &transport->is_pretty) || !strcmp(word, "stdio");
  return true;
}

static void read_options(Settings *settings) {
  while (*settings->words && !settings->problem) {
    const char *const word = *settings->words++;
    const bool is_known = *word == '-' && read_option(settings, word + 1 + (word[1] == '-'));
    if (!is_known && !settings->problem)
      settings->problem = arena_format(&settings->project.arena, "there is no option %s", word);
  }
}

int main(int argc, char **argv) {
  os_start();
  json_object_seed(0); // before there are threads
  Settings settings = {argv + (argc > 0)};
  read_options(&settings);
  if (!settings.problem && !settings.answer)
    return serve(&settings.transport, settings.project);
  if (settings.problem)
    log_line(&settings.transport, LOG_ERROR, "%s; see --help", settings.problem);
  else
    fputs(settings.answer, stdout);
  const int status = settings.problem ? 1 : 0;
  project_free(&settings.project);
  return status;
}
