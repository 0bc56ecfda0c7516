// The actions that need only records, and the options that narrow them.
#include "cli/job.h"
#include "emit/records/why.h"
#include "emit/records/writers.h"
#include "support/source/diagnostics.h"
#include "support/text/glob.h"

typedef struct Filter {
  Job *job;
  VEC(const Record *) classes;
  Words globs, field_names;
  IntMap fields;
} Filter;

// How an action lists records.
typedef struct Listing {
  RecordWriter *write;
  SymbolOrder *order;
  bool has_classes, has_fields;
} Listing;

static void add_class(Filter *filter, const char *name) {
  const Records *const records = filter->job->records;
  const Record *const class = records_class(records, name);
  if (class)
    VEC_PUSH(&filter->classes, class);
  else
    report_error(filter->job->session, NO_LOCATION, "there is no class named '%s'%s", name,
                 records_class_hint(records, name));
}

static bool any_has_field(const Selection *selection, Symbol field) {
  const RecordList lists[] = {selection->classes, selection->defs};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (record, &lists[i])
      if (record_field(*record, field))
        return true;
  return false;
}

static void add_field(Filter *filter, const char *name) {
  const Records *const records = filter->job->records;
  Session *const session = filter->job->session;
  const Symbol field = symbol_of(&session->symbols, name);
  int_map_put(&filter->fields, field, true);
  if (!any_has_field(&(Selection){records_classes(records), records_defs(records)}, field))
    report_error(session, NO_LOCATION, "no record has a field named '%s'", name);
}

static void read_list(const Job *job, const char *option, Words *words) {
  job_words(job, option, words);
  if (job_has(job, option) && !words->count)
    report_warning(job->session, NO_LOCATION, "--%s names nothing, so it has no effect", option);
}

static void read_filter(Filter *filter) {
  Words classes = {0};
  read_list(filter->job, "class", &classes);
  read_list(filter->job, "name", &filter->globs);
  read_list(filter->job, "field", &filter->field_names);
  VEC_EACH (name, &classes)
    add_class(filter, *name);
  VEC_EACH (name, &filter->field_names)
    add_field(filter, *name);
  VEC_FREE(&classes);
}

static bool derives(const Record *record, const Record *class) {
  return record == class || record_is_a(record, class);
}

static bool passes(const Filter *filter, const Record *record) {
  bool has_class = filter->classes.count == 0;
  bool has_name = filter->globs.count == 0;
  VEC_EACH (class, &filter->classes)
    has_class |= derives(record, *class);
  VEC_EACH (glob, &filter->globs)
    has_name |= glob_matches(*glob, record_name(filter->job->records, record));
  return has_class && has_name;
}

static RecordList select_records(const Filter *filter, RecordList all, SymbolOrder *order) {
  Arena *const arena = &filter->job->session->arena;
  const Record **const kept = ARENA_ARRAY(arena, const Record *, all.count);
  uint32_t count = 0;
  VEC_EACH (record, &all)
    if (passes(filter, *record))
      kept[count++] = *record;
  return records_sorted(filter->job->records, (RecordList){kept, count}, order, arena);
}

// Whether the selection has a record that derives from the class, or else one that the glob names.
static bool has_picked(const Records *records, const Selection *selection, const Record *class,
                       const char *glob) {
  const RecordList lists[] = {selection->classes, selection->defs};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (record, &lists[i])
      if (class ? derives(*record, class) : glob_matches(glob, record_name(records, *record)))
        return true;
  return false;
}

static const char *def_hint(const Job *job, const char *name) {
  return records_def(job->records, name) ? "" : records_def_hint(job->records, name);
}

static void warn_of_idle_terms(const Filter *filter, const Selection *selection, bool has_fields) {
  const Job *const job = filter->job;
  const unsigned warning_count = job->session->warning_count;
  VEC_EACH (glob, &filter->globs)
    if (!has_picked(job->records, selection, NULL, *glob))
      report_warning(job->session, NO_LOCATION, "--name=%s picks nothing%s%s", *glob,
                     filter->classes.count ? " of that --class" : "", def_hint(job, *glob));
  // A name that picks nothing is cause enough for what follows.
  if (job->session->warning_count != warning_count && !selection->defs.count)
    return;
  VEC_EACH (class, &filter->classes)
    if (!has_picked(job->records, selection, *class, NULL))
      report_warning(job->session, NO_LOCATION, "--class=%s picks nothing",
                     record_name(job->records, *class));
  VEC_EACH (name, &filter->field_names)
    if (has_fields && !any_has_field(selection, symbol_of(&job->session->symbols, *name)))
      report_warning(job->session, NO_LOCATION,
                     "--field=%s picks nothing: no record that is listed has it", *name);
}

static void write_selection(Job *job, const Request *request, Listing listing) {
  Filter filter = {.job = job};
  read_filter(&filter);
  timing_begin(&job->session->timing, "write records");
  const Selection selection = {
      select_records(&filter, records_classes(job->records), listing.order),
      select_records(&filter, records_defs(job->records), listing.order),
      filter.fields.count ? &filter.fields : NULL};
  if (!job->session->error_count) {
    const Selection listed = {listing.has_classes ? selection.classes : (RecordList){0},
                              selection.defs};
    warn_of_idle_terms(&filter, &listed, listing.has_fields);
    listing.write(job->records, &selection, job_output(job, request->output));
  }
  VEC_FREE(&filter.classes);
  VEC_FREE(&filter.globs);
  VEC_FREE(&filter.field_names);
  int_map_free(&filter.fields);
}

#define WRITER_ACTION(write, option, has_classes, help)                                            \
  static void run_##write(Job *job, const Request *request) {                                      \
    write_selection(job, request, (Listing){write, symbol_compare, has_classes, true});            \
  }
FIELD_WRITERS(WRITER_ACTION)

static void print_enums(Job *job, const Request *request) {
  if (job_has(job, "class"))
    write_selection(job, request, (Listing){write_enumerators, symbol_compare_numeric});
  else
    report_error(job->session, NO_LOCATION, "--print-enums needs --class=NAME");
}

static void explain_record(Job *job, const Request *request) {
  timing_begin(&job->session->timing, "why");
  const WhySubject subject = find_why_subject(job->records, request->value);
  if (subject.def)
    write_why(job->records, subject.def, subject.field, job_has(job, "full"),
              job_output(job, request->output));
}

static void write_nothing(Job *job, const Request *request) { job_output(job, request->output); }

#define WRITER_OPTION(write, option, has_classes, help) {option, NULL, help, run_##write},
#define WRITER_NAME(write, option, ...) " " option
#define LISTINGS_OF_FIELDS FIELD_WRITERS(WRITER_NAME)

// The first is the default action.
const Option record_options[] = {
    FIELD_WRITERS(WRITER_OPTION) // from writers.h
    {"print-enums", NULL, "list the names of the defs of a --class", print_enums},
    {"why", "RECORD[.FIELD]", "show how a def, or one of its fields, came to be", explain_record},
    {"full", NULL, "have --why leave nothing out", .serves = "why"},
    {"null-backend", NULL, "only load and check the records", write_nothing},
    {"class", "NAMES", "keep only records that derive from one of these classes",
     .serves = LISTINGS_OF_FIELDS " print-enums diff", .accumulates = true},
    {"name", "GLOBS", "keep only records whose names match one of these",
     .serves = LISTINGS_OF_FIELDS " print-enums diff", .accumulates = true},
    {"field", "NAMES", "keep only these fields", .serves = LISTINGS_OF_FIELDS " diff",
     .accumulates = true},
    {0},
};
