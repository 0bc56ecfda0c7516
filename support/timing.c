#include "support/timing.h"

#include "support/os/os.h"

void timing_begin(Timing *timing, const char *name) {
  VEC_PUSH(timing, (Phase){name, os_milliseconds()});
}

void timing_report(const Timing *timing, FILE *stream) {
  const double now = os_milliseconds();
  for (uint32_t i = 0; i < timing->count; i++) {
    const double ended = i + 1 < timing->count ? timing->items[i + 1].started : now;
    fprintf(stream, "%9.1f ms  %s\n", ended - timing->items[i].started, timing->items[i].name);
  }
  if (timing->count)
    fprintf(stream, "%9.1f ms  total\n", now - timing->items[0].started);
}
