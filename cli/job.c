#include "cli/job.h"

#include "patterns/prelude/prelude.h"
#include "records/history.h"
#include "support/text/names.h"

#include <ctype.h>

enum { MAX_THREADS = 256 };

static const Given *last_given(const Job *job, const char *option) {
  for (uint32_t i = job->given.count; i-- > 0;)
    if (strcmp(job->given.items[i].option->name, option) == 0)
      return &job->given.items[i];
  return NULL;
}

bool job_has(const Job *job, const char *option) { return last_given(job, option); }

const char *job_value(const Job *job, const char *option) {
  const Given *const given = last_given(job, option);
  return given ? given->value : NULL;
}

uint32_t job_number(const Job *job, const char *option, const char *what, uint32_t least,
                    uint32_t most) {
  const char *const text = job_value(job, option);
  char *end = NULL;
  const unsigned long long number =
      text && *text >= '0' && *text <= '9' ? strtoull(text, &end, 10) : 0;
  if (!text || (end && !*end && number >= least && number <= most))
    return (uint32_t)number;
  report_error(job->session, NO_LOCATION, "%s%s takes %s from %u to %u, not '%s'",
               option[1] ? "--" : "-", option, what, least, most, text);
  return least;
}

void job_values(const Job *job, const char *option, Words *values) {
  VEC_EACH (given, &job->given) {
    if (given->value && strcmp(given->option->name, option) == 0)
      VEC_PUSH(values, given->value);
  }
}

void job_words(const Job *job, const char *option, Words *words) {
  Words values = {0};
  job_values(job, option, &values);
  VEC_EACH (value, &values) {
    for (const char *word = *value; *(word += strspn(word, ",")); word += strcspn(word, ","))
      VEC_PUSH(words, arena_text(&job->session->arena, word, strcspn(word, ",")));
  }
  VEC_FREE(&values);
}

static bool is_identifier(const char *text) {
  return *text && !text[word_length(text)] && !isdigit((unsigned char)*text);
}

void job_configure(Job *job) {
  Session *const session = job->session;
  session->sources.embedded = embedded_prelude;
  job_values(job, "I", &session->sources.include_folders);
  job_values(job, "D", &session->macros);
  VEC_EACH (macro, &session->macros) {
    if (!is_identifier(*macro))
      report_error(session, NO_LOCATION, "-D takes the name of a macro, and '%s' is none", *macro);
  }
  const size_t count =
      job_has(job, "j") ? job_number(job, "j", "a number", 1, MAX_THREADS) : os_core_count();
  session->threads = count < MAX_THREADS ? (unsigned)count : MAX_THREADS;
  if (job_has(job, "print-detailed-records"))
    records_track_fields(job->records);
  if (job_has(job, "why") || job_has(job, "check"))
    records_keep_history(job->records);
  if (job_has(job, "llvm19"))
    records_follow_llvm19(job->records);
  records_warn_of_unused_arguments(job->records, !job_has(job, "no-warn-on-unused-template-args"));
}

void job_load(Job *job) {
  timing_begin(&job->session->timing, "load records");
  const char *problem;
  Source *const source = sources_read(&job->session->sources, job->input, &problem);
  if (source)
    records_load(job->records, source);
  else
    report_error(job->session, NO_LOCATION, "cannot read %s: %s", job->input, problem);
}

void job_free(Job *job) {
  job_release_patterns(job);
  records_destroy(job->records);
  VEC_FREE(&job->given);
  VEC_FREE(&job->claims.files);
  VEC_FREE(&job->outputs);
  session_destroy(job->session);
}

Buffer *job_output(Job *job, const char *path) {
  // Outputs may share a stream, so each is written out before the next begins.
  if (job->outputs.count)
    output_flush(VEC_LAST(&job->outputs));
  VEC_PUSH(&job->outputs, output_open(job->session, path));
  return &VEC_LAST(&job->outputs)->text;
}

Buffer *job_report(Job *job, const char *path) {
  Buffer *const text = job_output(job, path);
  job->report = VEC_LAST(&job->outputs);
  return text;
}

bool stream_wants_colour(FILE *stream) {
  const char *const refusal = getenv("NO_COLOR");
  return os_shows_colour(stream) && !(refusal && *refusal);
}

bool output_wants_colour(const char *path) {
  return strcmp(path, "-") == 0 && stream_wants_colour(stdout);
}
