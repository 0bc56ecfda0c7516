// One run of the command: its options, what it has loaded, and the files that it writes.
#ifndef DAGFOLD_CLI_JOB_H
#define DAGFOLD_CLI_JOB_H

#include "records/records.h"
#include "support/output.h"

typedef struct Job Job;

// An action that the user asked for, with the -o that belongs to it.
typedef struct Request {
  const char *value;  // of the action's own option, or null
  const char *output; // "-" when there is no -o
} Request;

typedef struct Option {
  const char *name;  // without dashes, and one letter for a short option; a table of options ends
                     // with a null name
  const char *value; // null for a flag, "NAME" for a required value, "[NAME]" for an optional one
  const char *help;
  void (*action)(Job *job, const Request *request); // null for a setting; fails by reporting errors
} Option;

extern const Option general_options[], record_options[], pattern_options[], selector_options[];

typedef struct Given {
  const Option *option;
  const char *value;
} Given;

struct Job {
  Session *session;
  Records *records;            // loaded before any action runs
  struct PatternSet *patterns; // null until job_patterns has succeeded
  VEC(Given) given;
  VEC(Output *) outputs;
};

bool job_has(const Job *job, const char *option);
// The last value given for the option, or null.
const char *job_value(const Job *job, const char *option);

// These append every value given for the option: whole, or split at commas.
void job_values(const Job *job, const char *option, Words *values);
void job_words(const Job *job, const char *option, Words *words);

// Text for the path. All outputs are put in place together, and only if the run has no error.
Buffer *job_output(Job *job, const char *path);
// Whether text for the path should have colour: on a terminal, unless NO_COLOR is set.
bool output_wants_colour(const char *path);
bool terminal_wants_colour(int file);

// The target's patterns, built on the first call. Gives null after reporting errors.
struct PatternSet *job_patterns(Job *job);
void job_release_patterns(Job *job);

#endif
