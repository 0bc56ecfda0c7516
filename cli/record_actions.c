// The actions that need only records, and the options that narrow them.
#include "cli/job.h"
#include "emit/records/writers.h"
#include "support/diagnostics.h"

#include <fnmatch.h>

typedef struct Filter {
  Job *job;
  VEC(const Record *) classes;
  Words globs;
  IntMap fields;
} Filter;

static void add_class(Filter *filter, const char *name) {
  const Records *const records = filter->job->records;
  const Record *const class = records_class(records, name);
  if (class)
    VEC_PUSH(&filter->classes, class);
  else
    report_error(filter->job->session, NO_LOCATION, "there is no class named '%s'%s", name,
                 records_class_hint(records, name));
}

static void add_field(Filter *filter, const char *name) {
  Session *const session = filter->job->session;
  const Symbol field = symbol_of(&session->symbols, name);
  const RecordList lists[] = {records_classes(filter->job->records),
                              records_defs(filter->job->records)};
  int_map_put(&filter->fields, field, true);
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (record, &lists[i]) {
      if (record_field(*record, field))
        return;
    }
  report_error(session, NO_LOCATION, "no record has a field named '%s'", name);
}

static void add_each(Filter *filter, const char *option, void (*add)(Filter *, const char *)) {
  Words words = {0};
  job_words(filter->job, option, &words);
  VEC_EACH (word, &words) {
    add(filter, *word);
  }
  VEC_FREE(&words);
}

static bool passes(const Filter *filter, const Record *record) {
  bool has_class = filter->classes.count == 0;
  bool has_name = filter->globs.count == 0;
  VEC_EACH (class, &filter->classes) {
    has_class |= record == *class || record_is_a(record, *class);
  }
  VEC_EACH (glob, &filter->globs) {
    has_name |= fnmatch(*glob, record_name(filter->job->records, record), 0) == 0;
  }
  return has_class && has_name;
}

static RecordList select_records(const Filter *filter, RecordList all, SymbolOrder *order) {
  Arena *const arena = &filter->job->session->arena;
  const Record **const kept = ARENA_ARRAY(arena, const Record *, all.count);
  uint32_t count = 0;
  VEC_EACH (record, &all) {
    if (passes(filter, *record))
      kept[count++] = *record;
  }
  return records_sorted(filter->job->records, (RecordList){kept, count}, order, arena);
}

typedef void Writer(const Records *records, const Selection *selection, Buffer *out);

static void write_selection(Job *job, const Request *request, Writer *write, SymbolOrder *order) {
  Filter filter = {.job = job};
  add_each(&filter, "class", add_class);
  add_each(&filter, "field", add_field);
  job_words(job, "name", &filter.globs);
  timing_begin(&job->session->timing, "write records");
  const Selection selection = {select_records(&filter, records_classes(job->records), order),
                               select_records(&filter, records_defs(job->records), order),
                               filter.fields.count ? &filter.fields : NULL};
  if (!job->session->error_count)
    write(job->records, &selection, job_output(job, request->output));
  VEC_FREE(&filter.classes);
  VEC_FREE(&filter.globs);
  int_map_free(&filter.fields);
}

static void print_records(Job *job, const Request *request) {
  write_selection(job, request, write_records, symbol_compare);
}

static void print_details(Job *job, const Request *request) {
  write_selection(job, request, write_details, symbol_compare);
}

static void dump_json(Job *job, const Request *request) {
  write_selection(job, request, write_records_json, symbol_compare);
}

static void print_enums(Job *job, const Request *request) {
  if (job_has(job, "class"))
    write_selection(job, request, write_enumerators, symbol_compare_numeric);
  else
    report_error(job->session, NO_LOCATION, "--print-enums needs --class=NAME");
}

static void write_nothing(Job *job, const Request *request) { job_output(job, request->output); }

// The first is the default action.
const Option record_options[] = {
    {"print-records", NULL, "list every class and def (the default)", print_records},
    {"print-detailed-records", NULL, "the same, with where each part was written", print_details},
    {"dump-json", NULL, "write every def as JSON", dump_json},
    {"print-enums", NULL, "list the names of the defs of a --class", print_enums},
    {"null-backend", NULL, "only load and check the records", write_nothing},
    {"class", "NAMES", "keep only records that derive from one of these classes", NULL},
    {"name", "GLOBS", "keep only records whose names match one of these", NULL},
    {"field", "NAMES", "keep only these fields", NULL},
    {0},
};
