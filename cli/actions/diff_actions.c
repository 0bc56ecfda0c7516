// --diff: an action, or with --check a setting that leaves out the findings of the older tree.
#include "cli/older_tree.h"
#include "patterns/patterns.h"
#include "support/text/glob.h"

// Null if it cannot serve. Its files are inputs too, which no output may replace.
static OlderTree *finished_older_tree(Job *job) {
  OlderTree *const tree = job->older;
  if (tree->is_finished)
    return tree;
  timing_begin(&job->session->timing, "load the older tree");
  older_tree_finish(tree);
  if (tree->is_newer)
    report_warning(job->session, NO_LOCATION,
                   "--diff=%s names the working folder, so the tree is compared with itself",
                   tree->folder);
  else if (tree->state == OLDER_MISSING)
    report_warning(job->session, NO_LOCATION, "the older tree %s has no %s, so all of it is new",
                   tree->folder, job->input);
  else if (!tree->has_own_file)
    report_error(job->session, NO_LOCATION,
                 "--diff=%s reads no file from there, since %s and all that it includes lie "
                 "outside the working folder; run dagfold within the newer tree",
                 tree->folder, job->input);
  VEC_EACH (source, &tree->job.session->sources.opened)
    if ((*source)->is_file)
      claim_input(&job->claims, "the older tree's file", (*source)->path);
  check_claims(&job->claims);
  return job->session->error_count ? NULL : tree;
}

static void report_older_errors(Job *job, Severity severity, const char *outcome) {
  report(job->session, severity, range_at(NO_LOCATION), "the older tree %s has errors, so %s",
         job->older->folder, outcome);
  older_tree_note_errors(job->older, job->session);
}

// --check

void keep_new_findings(Job *job, struct Findings *findings) {
  Snapshot *const newer = snapshot_take(job->records, job->patterns);
  const OlderTree *const older = finished_older_tree(job);
  if (older && older->state >= OLDER_BAD_RECORDS)
    report_older_errors(job, SEVERITY_WARNING, "every finding counts as new");
  else if (older)
    drop_known_findings(older->snapshot, &older->findings, newer, findings);
  snapshot_destroy(newer);
}

// The action

typedef bool TermTest(const Records *records, const Record *record, const char *term);

static bool is_class_named(const Records *records, const Record *record, const char *name) {
  return record_is_class(record) && !strcmp(record_name(records, record), name);
}

static bool fits_glob(const Records *records, const Record *record, const char *glob) {
  return glob_matches(glob, record_name(records, record));
}

static bool has_field(const Records *records, const Record *record, const char *name) {
  const Symbol field = symbol_find(&records_session(records)->symbols, name, strlen(name));
  return field && record_field(record, field);
}

static bool any_passes(const Records *records, TermTest *passes, const char *term) {
  const RecordList lists[] = {records_classes(records), records_defs(records)};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    VEC_EACH (record, &lists[i])
      if (passes(records, *record, term))
        return true;
  return false;
}

// A misspelt term would pass for a lack of changes.
static void read_terms(Job *job, const char *option, TermTest *passes, Words *terms) {
  job_words(job, option, terms);
  if (job_has(job, option) && !terms->count)
    report_warning(job->session, NO_LOCATION, "--%s names nothing, so it has no effect", option);
  VEC_EACH (term, terms)
    if (!any_passes(job->records, passes, *term) &&
        !any_passes(job->older->job.records, passes, *term))
      report_error(job->session, NO_LOCATION, "--%s=%s picks nothing in either tree", option,
                   *term);
}

static void compare(Job *job, Snapshot *newer, DiffOptions options, const Request *request) {
  const OlderTree *const older = job->older;
  if (older->state == OLDER_BAD_PATTERNS)
    report_older_errors(job, SEVERITY_WARNING, "only records are compared, and no patterns");
  else
    options.compares_patterns = job->patterns || older->job.patterns;
  read_terms(job, "class", is_class_named, &options.classes);
  read_terms(job, "name", fits_glob, &options.globs);
  read_terms(job, "field", has_field, &options.fields);
  report_end(job->session);
  timing_begin(&job->session->timing, "compare");
  if (!job->session->error_count &&
      write_diff(older->snapshot, newer, &options, job_output(job, request->output)) &&
      job_has(job, "werror")) {
    output_flush(VEC_LAST(&job->outputs));
    report_error(job->session, NO_LOCATION, "the meaning differs from that in %s", older->folder);
  }
  VEC_FREE(&options.classes);
  VEC_FREE(&options.globs);
  VEC_FREE(&options.fields);
}

static void diff(Job *job, const Request *request) {
  const DiffOptions options = {.is_json = job_wants_json(job, "diff")};
  if (job->session->error_count || (describes_target(job->records) && !job_patterns(job)))
    return;
  timing_begin(&job->session->timing, "digest");
  Snapshot *const newer =
      snapshot_take(job->records, describes_target(job->records) ? job->patterns : NULL);
  const OlderTree *const older = finished_older_tree(job);
  if (older && older->state == OLDER_BAD_RECORDS)
    report_older_errors(job, SEVERITY_ERROR, "there is nothing to compare with");
  else if (older)
    compare(job, newer, options, request);
  snapshot_destroy(newer);
}

const Option diff_options[] = {
    {"diff", "FOLDER", "show what changed since the older tree there, or what --check newly finds"},
    {0},
};

void settle_diff_option(Job *job) {
  static const Option action = {"diff", "FOLDER", .action = diff};
  Given *last = NULL;
  VEC_EACH (given, &job->given)
    last = given->option == diff_options ? given : last;
  if (last && !job_has(job, "check"))
    last->option = &action;
}
