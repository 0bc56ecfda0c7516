// Builds the matcher, and writes its two files.
#include "emit/isel/write/writer.h"

static void write_file(const SelectorWriter *writer, Buffer *out,
                       void write(const SelectorWriter *writer, CWriter *c)) {
  CWriter c = {.out = out};
  write(writer, &c);
  c_finish(&c);
}

static Subtarget *find_subtarget(PatternSet *set) {
  if (!records_class(set->target->records, "SubtargetFeature"))
    return NULL;
  Subtarget *const subtarget = subtarget_of(set->meanings);
  return subtarget->features.count || subtarget->processors.count ? subtarget : NULL;
}

static CEnum name_nonterminals(const Matcher *matcher) {
  CEnum names = {"DF_NT_", "DF_GOALS", goal_limit(matcher)};
  VEC_EACH (each, &matcher->set->vocabulary->nonterminals)
    c_enum_add(&names, (*each)->complex->name, false, goal_number(matcher, *each), NULL);
  return names;
}

void write_selector(PatternSet *set, const SelectorOptions *options, Buffer *header,
                    Buffer *source) {
  SelectorWriter writer = {.matcher = matcher_build(set), .target = set->target};
  if (writer.matcher && name_generated_files(set->target, &options->files, &writer.files) &&
      find_field_tables(set->target, &options->fields, &writer.fields) &&
      plan_specialisation(writer.matcher, &options->code, &writer.plan)) {
    timing_begin(&writer.matcher->session->timing, "C text");
    constants_start(&writer.constants, &writer.matcher->numbering, writer.files.capital_prefix);
    if (!is_large_target(writer.matcher))
      writer.labels = find_labels(writer.matcher);
    writer.word_size = matcher_word_size(writer.matcher);
    writer.nonterminals = name_nonterminals(writer.matcher);
    writer.subtarget = find_subtarget(set);
    write_file(&writer, header, write_header);
    write_file(&writer, source, write_source);
    specialisation_free(&writer.plan);
    int_map_free(&writer.labels);
    c_enum_free(&writer.nonterminals);
    constants_free(&writer.constants);
  }
  matcher_destroy(writer.matcher);
}
