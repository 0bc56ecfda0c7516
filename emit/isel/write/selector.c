// Builds the matcher, and writes its two files.
#include "emit/isel/write/writer.h"

static void write_file(const SelectorWriter *writer, Buffer *out,
                       void write(const SelectorWriter *writer, CWriter *c)) {
  CWriter c = {.out = out};
  write(writer, &c);
  c_finish(&c);
}

void write_selector(PatternSet *set, const SelectorOptions *options, Buffer *header,
                    Buffer *source) {
  SelectorWriter writer = {.matcher = matcher_build(set), .target = set->target};
  if (writer.matcher && name_selector_files(set->target, options, &writer.files)) {
    timing_begin(&writer.matcher->session->timing, "C text");
    constants_start(&writer.constants, &writer.matcher->numbering, writer.files.capital_prefix);
    if (!is_large_target(writer.matcher))
      writer.labels = find_labels(writer.matcher);
    write_file(&writer, header, write_header);
    write_file(&writer, source, write_source);
    int_map_free(&writer.labels);
    constants_free(&writer.constants);
  }
  matcher_destroy(writer.matcher);
}
