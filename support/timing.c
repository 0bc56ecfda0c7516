#include "support/timing.h"

#include <time.h>

static double milliseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void timing_begin(Timing *timing, const char *name) {
  VEC_PUSH(timing, (Phase){name, milliseconds_now()});
}

void timing_report(const Timing *timing, FILE *stream) {
  const double now = milliseconds_now();
  for (uint32_t i = 0; i < timing->count; i++) {
    const double ended = i + 1 < timing->count ? timing->items[i + 1].started : now;
    fprintf(stream, "%9.1f ms  %s\n", ended - timing->items[i].started, timing->items[i].name);
  }
  if (timing->count)
    fprintf(stream, "%9.1f ms  total\n", now - timing->items[0].started);
}
