#include "cli/options.h"

#include "cli/response_file.h"
#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

enum { HELP_COLUMN = 28, MAX_RESPONSE_FILES = 1000 };

const Option general_options[] = {
    {"I", "FOLDER", "look for included files here", .accumulates = true},
    {"D", "MACRO", "define a macro for #ifdef", .accumulates = true},
    {"o", "FILE", "write here, not to standard output; one for each action", .accumulates = true},
    {"d", "FILE", "write a depfile for Make or Ninja"},
    {"j", "COUNT", "use at most this many threads (default: one for each core)"},
    {"write-if-changed", NULL, "leave an output alone if its text would be the same",
     .serves = "o"},
    {"no-warn-on-unused-template-args", NULL, "allow parameters that are never used"},
    {"llvm19", NULL, "number and print records as llvm-tblgen 19 does"},
    {"time-phases", NULL, "show how long each phase takes"},
    {"help", NULL, "show this text; so does -h"},
    {"h"},
    {"version", NULL, "show the version"},
    // LLVM's build passes these to llvm-tblgen, where they shape C++ that dagfold does not write.
    {"omit-comments", "[BOOL]", .serves = ""},
    {"long-string-literals", "[BOOL]", .serves = ""},
    {"instrument-coverage", "[BOOL]", .serves = ""},
    {0},
};

static const struct {
  const char *title;
  const Option *options;
} groups[] = {
    {"Records", record_options},        {"Patterns", pattern_options},
    {"The selector", selector_options}, {"Processors and features", subtarget_options},
    {"Machine code", mc_options},       {"Proofs", proof_options},
    {"Changes", diff_options},          {"General", general_options},
};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define EACH_OPTION(option)                                                                        \
  for (size_t group_ = 0; group_ < COUNT_OF(groups); group_++)                                     \
    for (const Option *option = groups[group_].options; option->name; option++)
// NOLINTEND(bugprone-macro-parentheses)

static const char *dashes_for(size_t name_length) { return name_length == 1 ? "-" : "--"; }
static const char *dashes_of(const Option *option) { return dashes_for(strlen(option->name)); }
static bool needs_value(const Option *option) { return option->value && option->value[0] != '['; }
static bool names_file(const Option *option) { return strcmp(option->value, "FILE") == 0; }

// Help

static void write_option_help(const Option *option, Buffer *out) {
  const size_t start = out->length;
  buffer_format(out, "  %s%s", dashes_of(option), option->name);
  if (needs_value(option))
    buffer_format(out, "%c%s", option->name[1] ? '=' : ' ', option->value);
  else if (option->value)
    buffer_format(out, "[=%s", option->value + 1);
  const size_t width = out->length - start;
  buffer_text(out, width < HELP_COLUMN ? "" : "\n");
  buffer_repeat(out, ' ', width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN);
  buffer_format(out, "%s\n", option->help);
}

void write_help(Buffer *out) {
  buffer_text(out,
              "usage: dagfold [OPTION]... [FILE.td]\n\n"
              "Reads a TableGen description, from standard input if no file is named, and\n"
              "lists, checks or proves it, or writes a selector, an encoder or a decoder in C.\n"
              "@FILE stands for the arguments in that file.\n");
  for (size_t i = 0; i < COUNT_OF(groups); i++) {
    buffer_format(out, "\n%s:\n", groups[i].title);
    for (const Option *option = groups[i].options; option->name; option++)
      if (option->help)
        write_option_help(option, out);
  }
}

// Reading

static const Option *option_named(const char *name, size_t length) {
  EACH_OPTION (option)
    if (strlen(option->name) == length && memcmp(option->name, name, length) == 0)
      return option;
  return NULL;
}

static void refuse_option(Session *session, const char *word) {
  const char *const start = word + strspn(word, "-");
  SpellChecker checker = spell_checker_for(arena_text(&session->arena, start, strcspn(start, "=")));
  EACH_OPTION (option)
    spell_checker_consider(&checker, option->name);
  if (strcmp(checker.typed, "gen-dag-isel") == 0)
    report_error(
        session, NO_LOCATION,
        "%s writes C++ for LLVM itself, which dagfold does not; --gen-isel writes a selector in C",
        word);
  else if (strncmp(checker.typed, "gen-", 4) == 0 && !checker.best)
    report_error(session, NO_LOCATION,
                 "dagfold does not have LLVM's back end %s; --help lists its own", word);
  else if (checker.best)
    report_error(session, NO_LOCATION, "there is no option %s; did you mean %s%s?", word,
                 dashes_for(strlen(checker.best)), checker.best);
  else
    report_error(session, NO_LOCATION, "there is no option %s; --help lists them", word);
}

// Only -I, -D and -j run together with a value: the misspelt -dump-jsno must not write ump-jsno.
static Given split_option(const char *word) {
  const char *const name = word + 1 + (word[1] == '-');
  const size_t length = strcspn(name, "=");
  const Option *const option = option_named(name, length);
  if (option)
    return (Given){option, name[length] ? name + length + 1 : NULL};
  return strchr("IDj", word[1]) ? (Given){option_named(name, 1), name + 1} : (Given){0};
}

// The words that are still to be read are a stack, with the next on top.
static void take_option(Job *job, const char *word, Words *unread) {
  Given given = split_option(word);
  if (!given.option) {
    refuse_option(job->session, word);
    return;
  }
  if (!given.value && needs_value(given.option) && unread->count)
    given.value = VEC_POP(unread);
  if (given.value && !given.option->value)
    report_error(job->session, NO_LOCATION, "%s takes no value", word);
  else if (needs_value(given.option) &&
           (!given.value || (!*given.value && names_file(given.option))))
    report_error(job->session, NO_LOCATION, "%s needs a value", word);
  else
    VEC_PUSH(&job->given, given);
}

static void take_response_file(Job *job, const char *path, Words *unread) {
  if (job->claims.files.count == MAX_RESPONSE_FILES) {
    report_error(job->session, NO_LOCATION,
                 "there are over %d response files; does %s lead to itself?", MAX_RESPONSE_FILES,
                 path);
    return;
  }
  const uint32_t first = unread->count;
  claim_input(&job->claims, "the response file", path);
  read_response_file(job->session, path, unread);
  VEC_REVERSE(unread, first);
}

static void take_input(Job *job, const char *path) {
  if (job->input)
    report_error(job->session, NO_LOCATION, "there can be one input, but there are '%s' and '%s'",
                 job->input, path);
  job->input = path;
}

bool read_options(Job *job, int argc, char **argv) {
  Words unread = {0};
  while (argc-- > 1)
    VEC_PUSH(&unread, argv[argc]);
  for (bool options_ended = false; unread.count && !job->session->error_count;) {
    const char *const word = VEC_POP(&unread);
    if (options_ended || (*word != '-' && *word != '@') || !word[1])
      take_input(job, word);
    else if (*word == '@')
      take_response_file(job, word + 1, &unread);
    else if (strcmp(word, "--") == 0)
      options_ended = true;
    else
      take_option(job, word, &unread);
  }
  VEC_FREE(&unread);
  job->input = job->input ? job->input : "-";
  return !job->session->error_count;
}

// Settings that make no difference

// Beside --check, --diff is no action, and takes none of the settings that it otherwise would.
static bool is_served(const Job *job, const Option *served) {
  return job_has(job, served->name) && !(served == diff_options && job_has(job, "check"));
}

static void warn_unless_served(const Job *job, const Option *option) {
  Session *const session = job->session;
  const char *wanted = "";
  for (const char *at = option->serves; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
    const Option *const served = option_named(at, strcspn(at, " "));
    if (is_served(job, served))
      return;
    wanted = arena_format(&session->arena, "%s%s%s%s", wanted,
                          !*wanted          ? ""
                          : strchr(at, ' ') ? ", "
                                            : " or ",
                          dashes_of(served), served->name);
  }
  if (*wanted)
    report_warning(session, NO_LOCATION, "--%s has no effect without %s", option->name, wanted);
  else
    report_remark(session, NO_LOCATION, "--%s is for llvm-tblgen's C++, and has no effect here",
                  option->name);
}

static void warn_if_overridden(const Job *job, const Given *given) {
  const Option *const option = given->option;
  const char *const last = job_value(job, option->name);
  if (strcmp(given->value, last) != 0)
    report_warning(job->session, NO_LOCATION, "%s%s is given twice; '%s' overrides '%s'",
                   dashes_of(option), option->name, last, given->value);
}

void warn_of_idle_options(const Job *job) {
  EACH_OPTION (option)
    if (option->serves && job_has(job, option->name))
      warn_unless_served(job, option);
  VEC_EACH (given, &job->given)
    if (needs_value(given->option) && !given->option->action && !given->option->accumulates)
      warn_if_overridden(job, given);
}
