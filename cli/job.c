#include "cli/job.h"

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

Buffer *job_output(Job *job, const char *path) {
  // Outputs may share a stream, so each is written out before the next begins.
  if (job->outputs.count)
    output_flush(VEC_LAST(&job->outputs));
  VEC_PUSH(&job->outputs, output_open(job->session, path));
  return &VEC_LAST(&job->outputs)->text;
}

bool stream_wants_colour(FILE *stream) {
  const char *const refusal = getenv("NO_COLOR");
  return os_shows_colour(stream) && !(refusal && *refusal);
}

bool output_wants_colour(const char *path) {
  return strcmp(path, "-") == 0 && stream_wants_colour(stdout);
}
