#include "cli/options.h"

#include "support/diagnostics.h"
#include "support/spelling.h"

#include <getopt.h>

enum { FIRST_LONG_CODE = 256, HELP_COLUMN = 28 };

const Option general_options[] = {
    {"I", "FOLDER", "look for included files here", NULL},
    {"D", "MACRO", "define a macro for #ifdef", NULL},
    {"o", "FILE", "write here, not to standard output; one for each action", NULL},
    {"d", "FILE", "write a depfile for Make or Ninja", NULL},
    {"j", "COUNT", "use at most this many threads (default: one for each core)", NULL},
    {"write-if-changed", NULL, "leave an output alone if its text would be the same", NULL},
    {"no-warn-on-unused-template-args", NULL, "allow parameters that are never used", NULL},
    {"llvm19", NULL, "number and print records as llvm-tblgen 19 does", NULL},
    {"time-phases", NULL, "show how long each phase takes", NULL},
    {"help", NULL, "show this text", NULL},
    {"version", NULL, "show the version", NULL},
    {0},
};

static const struct {
  const char *title;
  const Option *options;
} groups[] = {
    {"Records", record_options},
    {"Patterns", pattern_options},
    {"The selector", selector_options},
    {"General", general_options},
};

static bool is_short(const Option *option) { return option->name[1] == '\0'; }

static int value_rule(const Option *option) {
  return !option->value            ? no_argument
         : option->value[0] == '[' ? optional_argument
                                   : required_argument;
}

static void write_option_help(const Option *option, Buffer *out) {
  const size_t start = out->length;
  buffer_format(out, "  %s%s", is_short(option) ? "-" : "--", option->name);
  if (value_rule(option) == optional_argument)
    buffer_format(out, "[=%s", option->value + 1);
  else if (option->value)
    buffer_format(out, "%c%s", is_short(option) ? ' ' : '=', option->value);
  const size_t width = out->length - start;
  buffer_text(out, width < HELP_COLUMN ? "" : "\n");
  buffer_repeat(out, ' ', width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN);
  buffer_format(out, "%s\n", option->help);
}

void write_help(Buffer *out) {
  buffer_text(out, "usage: dagfold [OPTION]... [FILE.td]\n\n"
                   "Reads a TableGen description, from standard input if no file is named, and\n"
                   "writes its records, its patterns, or an instruction selector in C.\n");
  for (size_t i = 0; i < COUNT_OF(groups); i++) {
    buffer_format(out, "\n%s:\n", groups[i].title);
    for (const Option *option = groups[i].options; option->name; option++)
      write_option_help(option, out);
  }
}

// The options as getopt wants them. A long one's code is FIRST_LONG_CODE plus its place in `all`.
typedef struct Tables {
  VEC(const Option *) all;
  VEC(struct option) longs;
  Buffer shorts;
} Tables;

static Tables make_tables(void) {
  Tables tables = {0};
  buffer_char(&tables.shorts, ':');
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    for (const Option *option = groups[i].options; option->name; option++) {
      if (is_short(option))
        buffer_format(&tables.shorts, "%s%s", option->name, option->value ? ":" : "");
      else
        VEC_PUSH(&tables.longs, (struct option){option->name, value_rule(option), NULL,
                                                FIRST_LONG_CODE + (int)tables.all.count});
      VEC_PUSH(&tables.all, option);
    }
  VEC_PUSH(&tables.longs, (struct option){0});
  return tables;
}

static const Option *option_with_code(const Tables *tables, int code) {
  for (uint32_t i = 0; i < tables->all.count; i++) {
    const Option *const option = tables->all.items[i];
    if (code == (is_short(option) ? option->name[0] : FIRST_LONG_CODE + (int)i))
      return option;
  }
  return NULL;
}

static void refuse_option(Session *session, const Tables *tables, const char *word) {
  const char *const start = word + strspn(word, "-");
  Speller speller = speller_for(arena_text(&session->arena, start, strcspn(start, "=")));
  VEC_EACH (option, &tables->all) {
    speller_consider(&speller, (*option)->name);
  }
  if (strcmp(speller.typed, "gen-dag-isel") == 0)
    report_error(
        session, NO_LOCATION,
        "%s writes C++ for LLVM itself, which dagfold does not; --gen-isel writes a selector in C",
        word);
  else if (strncmp(speller.typed, "gen-", 4) == 0 && !speller.best)
    report_error(session, NO_LOCATION,
                 "dagfold does not have LLVM's back end %s; --help lists its own", word);
  else if (speller.best)
    report_error(session, NO_LOCATION, "there is no option %s; did you mean --%s?", word,
                 speller.best);
  else
    report_error(session, NO_LOCATION, "there is no option %s; --help lists them", word);
}

// getopt would read the misspelt -dump-jsno as -d ump-jsno, and write a file of that name.
static bool is_run_together(const Option *option, const char *word) {
  return (option->name[0] == 'd' || option->name[0] == 'o') && is_short(option) &&
         optarg == word + 2 && *optarg != '=';
}

static void take_option(Job *job, const Tables *tables, int code, const char *word) {
  const Option *const option = option_with_code(tables, code == '?' || code == ':' ? optopt : code);
  if (!option || is_run_together(option, word))
    refuse_option(job->session, tables, word);
  else if (code == '?' || code == ':')
    report_error(job->session, NO_LOCATION, "%s %s", word,
                 code == ':' ? "needs a value" : "takes no value");
  else
    VEC_PUSH(&job->given,
             (Given){option, is_short(option) && *optarg == '=' ? optarg + 1 : optarg});
}

const char *read_options(Job *job, int argc, char **argv) {
  Tables tables = make_tables();
  const char *const shorts = buffer_string(&tables.shorts);
  for (int code; !job->session->error_count &&
                 (code = getopt_long_only(argc, argv, shorts, tables.longs.items, NULL)) != -1;)
    take_option(job, &tables, code, argv[optind - 1]);
  VEC_FREE(&tables.all);
  VEC_FREE(&tables.longs);
  buffer_free(&tables.shorts);
  if (!job->session->error_count && argc - optind > 1)
    report_error(job->session, NO_LOCATION, "there can be one input, but there are '%s' and '%s'",
                 argv[optind], argv[optind + 1]);
  return job->session->error_count ? NULL : optind < argc ? argv[optind] : "-";
}
