// One run of the command: its options, what it has loaded, and the files that it writes.
#ifndef DAGFOLD_CLI_JOB_H
#define DAGFOLD_CLI_JOB_H

#include "cli/claims.h"
#include "records/records.h"

typedef struct Job Job;

// An action that the user asked for, with the -o that belongs to it.
typedef struct Request {
  const char *value;  // of the action's own option, or null
  const char *output; // "-" when there is no -o
} Request;

// Fails by reporting errors.
typedef void Action(Job *job, const Request *request);

// An action or a setting. A table of options ends with a null name.
typedef struct Option {
  const char *name;  // without dashes, and one letter for a short option
  const char *value; // null for a flag, "NAME" for a required value, "[NAME]" for an optional one
  const char *help;  // null if --help leaves it out
  Action *action;    // null for a setting
  Action *claim;     // names the files that the action reads or writes besides its -o
  // The options, with spaces between, without one of which a setting has no effect.
  const char *serves;
  bool accumulates;     // whether each value of a setting counts, and not only the last
  bool takes_subtarget; // whether an action honours --mcpu and --mattr
  bool prunes;          // whether it does so by leaving out what they rule out
} Option;

extern const Option general_options[], record_options[], pattern_options[], selector_options[],
    subtarget_options[], mc_options[], proof_options[], diff_options[];

typedef struct Given {
  const Option *option;
  const char *value;
} Given;

struct Job {
  Session *session;
  Records *records;                   // loaded before any action runs
  const struct Target *target;        // null unless job_target has loaded it alone
  struct PatternSet *patterns;        // null until job_patterns has succeeded
  const struct Target *pruned_target; // these two likewise, for --mcpu and --mattr
  struct PatternSet *pruned_patterns;
  struct OlderTree *older; // null without --diff
  const char *input;       // "-" for standard input
  VEC(Given) given;
  Claims claims;
  VEC(Output *) outputs;
  const Output *report; // the one of those that errors do not hold back, or null
};

bool job_has(const Job *job, const char *option);
// The last value given for the option, or null.
const char *job_value(const Job *job, const char *option);

// That value, or 0 if there is none. Reports an error if it is no number in the range. `what` is as
// in "takes a number".
uint32_t job_number(const Job *job, const char *option, const char *what, uint32_t least,
                    uint32_t most);

// These append every value given for the option: whole, or split at commas.
void job_values(const Job *job, const char *option, Words *values);
void job_words(const Job *job, const char *option, Words *words);

// Applies the settings to the session and the records, and then reads the input.
void job_configure(Job *job);
void job_load(Job *job);
// Destroys its session too.
void job_free(Job *job);

// Text for the path. All outputs are put in place together, and only if the run has no error.
Buffer *job_output(Job *job, const char *path);
// The same for a report of errors, which is wanted all the more if there are some.
Buffer *job_report(Job *job, const char *path);
// Whether text should have colour: on a terminal, unless NO_COLOR is set.
bool stream_wants_colour(FILE *stream);
bool output_wants_colour(const char *path);

// What --format asks of an action that writes text or JSON.
bool job_wants_json(Job *job, const char *action);

// The machine alone, and its patterns. Each is built on the first call, and is null after errors.
const struct Target *job_target(Job *job);
struct PatternSet *job_patterns(Job *job);
// The same for generated code: pruned to what --mcpu and --mattr name, if either is given.
const struct Target *job_wanted_target(Job *job);
struct PatternSet *job_wanted_patterns(Job *job);
// Whether --check has no patterns to look at.
bool job_checks_only_lets(const Job *job);
void job_release_patterns(Job *job);

// Likewise. It lasts as long as the patterns.
struct Subtarget *job_subtarget(Job *job);
bool job_names_machine(const Job *job);
// A new target for that machine, or null after errors.
const struct Target *job_load_pruned(Job *job);
// What --mcpu and --mattr decide. Null without them, and after errors.
const struct SubtargetChoice *job_choice(Job *job);
const struct SubtargetChoice *job_choice_in(Job *job, struct Subtarget *subtarget);
// Refuses the two options for an action that would ignore them.
void check_subtarget_options(Job *job);
// For --mcpu=help and --mattr=help, which take the place of all actions.
bool asks_for_subtarget_names(const Job *job);
void list_subtarget_names(Job *job);

// Makes --diff an action, unless it serves --check.
void settle_diff_option(Job *job);
// Removes the findings that the older tree has too.
struct Findings;
void keep_new_findings(Job *job, struct Findings *findings);

#endif
