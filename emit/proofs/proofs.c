#include "emit/proofs/proofs.h"

#include "emit/patterns/json.h"
#include "emit/patterns/labels.h"
#include "support/text/output.h"

#include <errno.h>

static const char *const outcome_names[] = {
    [PROOF_PROVED] = "proved", [PROOF_UNDECIDED] = "undecided", [PROOF_REFUTED] = "refuted"};

static uint32_t count_of(const Proofs *proofs, ProofOutcome outcome) {
  uint32_t count = 0;
  VEC_EACH (proof, &proofs->all)
    count += proof->outcome == outcome;
  return count;
}

// Null unless the pattern is for one hardware mode.
static const char *mode_name(const Pattern *pattern) {
  const Requirements *const requirements = pattern->requirements;
  return requirements->mode             ? requirements->mode->name
         : requirements->excluded.count ? "DefaultMode"
                                        : NULL;
}

// Errors

static void write_circumstances(const Proof *proof, Buffer *out) {
  VEC_EACH (input, &proof->counterexample.inputs)
    buffer_format(out, "%s%s = %s", input == proof->counterexample.inputs.items ? " for " : ", ",
                  input->what, input->value);
  if (mode_name(proof->pattern))
    buffer_format(out, " in mode %s", mode_name(proof->pattern));
}

static void report_refutation(const PatternSet *set, const Proof *proof) {
  const Records *const records = set->target->records;
  Session *const session = records_session(records);
  Buffer text = {0};
  write_title(set, proof->pattern, &text);
  buffer_text(&text, " is wrong");
  write_circumstances(proof, &text);
  report_error(session, record_location(proof->pattern->record), "%s: %s", buffer_string(&text),
               proof->reason);
  record_note_origins(records, proof->pattern->record);
  text.length = 0;
  tree_print_plain(set, proof->pattern->source, &text);
  report_note(session, NO_LOCATION, "the source, %s, %s", buffer_string(&text),
              proof->counterexample.source);
  if (proof->pattern->variant)
    report_note(
        session, NO_LOCATION,
        "the selector matches this form too, since a node is marked as commutative or associative");
  VEC_EACH (step, &proof->counterexample.steps) {
    text.length = 0;
    buffer_format(&text, "%s%s%s", step->what, step->value ? " gives " : " is run",
                  step->value ? step->value : "");
    if (step->definer) {
      buffer_text(&text, ", by ");
      write_location(records, record_location(step->definer), &text);
    }
    report_note(session, NO_LOCATION, "%s", buffer_string(&text));
  }
  buffer_free(&text);
}

static void report_undecided(const PatternSet *set, const Proof *proof) {
  const Records *const records = set->target->records;
  Buffer title = {0};
  write_title(set, proof->pattern, &title);
  report_error(records_session(records), record_location(proof->pattern->record),
               "%s is undecided: %s", buffer_string(&title), proof->reason);
  record_note_origins(records, proof->pattern->record);
  buffer_free(&title);
}

void report_failures(const PatternSet *set, const Proofs *proofs, bool is_strict) {
  VEC_EACH (proof, &proofs->all)
    if (proof->outcome == PROOF_REFUTED)
      report_refutation(set, proof);
  VEC_EACH (proof, &proofs->all)
    if (is_strict && proof->outcome == PROOF_UNDECIDED)
      report_undecided(set, proof);
  report_end(records_session(set->target->records));
}

// Text

static void write_reason(const Proof *proof, Buffer *out) {
  buffer_format(out, "    %s\n", proof->reason);
  if (proof->counterexample.fault) {
    buffer_text(out, "    then it fails");
    write_circumstances(proof, out);
    buffer_format(out, ": %s\n", proof->counterexample.fault);
  }
}

static void write_grounds(const Records *records, const Proof *proof, Buffer *out) {
  VEC_EACH (basis, &proof->bases) {
    buffer_format(out, "    rests on %s, at ", record_name(records, basis->subject));
    write_location(records, record_location(basis->definer), out);
    buffer_char(out, '\n');
  }
  VEC_EACH (assumption, &proof->assumptions)
    if (proof->outcome == PROOF_PROVED)
      buffer_format(out, "    assumes that %s\n", *assumption);
}

void write_proofs(const PatternSet *set, const Proofs *proofs, bool numbers_queries, Buffer *out) {
  const Records *const records = set->target->records;
  VEC_EACH (proof, &proofs->all) {
    write_location(records, record_location(proof->pattern->record), out);
    buffer_format(out, ": %s: ", outcome_names[proof->outcome]);
    tree_print_plain(set, proof->pattern->source, out);
    buffer_text(out, " to ");
    write_label(set, proof->pattern->result, out);
    buffer_char(out, '\n');
    if (proof->outcome == PROOF_UNDECIDED)
      write_reason(proof, out);
    if (proof->outcome != PROOF_REFUTED)
      write_grounds(records, proof, out);
    VEC_EACH (query, &proof->queries)
      if (numbers_queries)
        buffer_format(out, "    query %u\n", *query + 1);
  }
  buffer_format(out, "%u proved, %u refuted, %u undecided\n", count_of(proofs, PROOF_PROVED),
                count_of(proofs, PROOF_REFUTED), count_of(proofs, PROOF_UNDECIDED));
}

// JSON

static void put_tree(const PatternSet *set, const char *prefix, const Tree *tree, Buffer *out) {
  Buffer text = {0};
  tree_print_plain(set, tree, &text);
  json_quoted(out, prefix, buffer_string(&text));
  buffer_free(&text);
}

static void put_counterexample(const Records *records, const Counterexample *example, Buffer *out) {
  buffer_text(out, ",\"counterexample\":{\"inputs\":[");
  VEC_EACH (input, &example->inputs) {
    json_quoted(out, input == example->inputs.items ? "{\"name\":" : ",{\"name\":", input->what);
    json_quoted(out, ",\"value\":", input->value);
    buffer_char(out, '}');
  }
  json_quoted(out, "],\"source\":", example->source);
  json_quoted(out, ",\"fault\":", example->fault);
  buffer_text(out, ",\"steps\":[");
  VEC_EACH (step, &example->steps) {
    json_quoted(out, step == example->steps.items ? "{\"step\":" : ",{\"step\":", step->what);
    if (step->value)
      json_quoted(out, ",\"value\":", step->value);
    if (step->definer)
      json_location(out, records, record_location(step->definer));
    buffer_char(out, '}');
  }
  buffer_text(out, "]}");
}

static void put_grounds(const Records *records, const Proof *proof, Buffer *out) {
  buffer_text(out, ",\"meanings\":[");
  VEC_EACH (basis, &proof->bases) {
    json_quoted(out, basis == proof->bases.items ? "{\"of\":" : ",{\"of\":",
                record_name(records, basis->subject));
    json_location(out, records, record_location(basis->definer));
    buffer_char(out, '}');
  }
  buffer_text(out, "],\"assumptions\":[");
  VEC_EACH (assumption, &proof->assumptions)
    json_quoted(out, assumption == proof->assumptions.items ? "" : ",", *assumption);
  buffer_text(out, "],\"queries\":[");
  VEC_EACH (query, &proof->queries)
    json_number(out, query == proof->queries.items ? "" : ",", *query + 1);
  buffer_char(out, ']');
}

void write_proofs_as_json(const PatternSet *set, const Proofs *proofs, Buffer *out) {
  const Records *const records = set->target->records;
  json_number(out, "{\"proved\":", count_of(proofs, PROOF_PROVED));
  json_number(out, ",\"refuted\":", count_of(proofs, PROOF_REFUTED));
  json_number(out, ",\"undecided\":", count_of(proofs, PROOF_UNDECIDED));
  buffer_text(out, ",\"definitions\":[");
  VEC_EACH (proof, &proofs->all) {
    buffer_text(out, proof == proofs->all.items ? "\n{" : ",\n{");
    json_definition(out, records, proof->pattern->record);
    json_quoted(out, ",\"outcome\":", outcome_names[proof->outcome]);
    put_tree(set, ",\"source\":", proof->pattern->source, out);
    put_tree(set, ",\"result\":", proof->pattern->result, out);
    if (proof->reason)
      json_quoted(out, ",\"reason\":", proof->reason);
    if (proof->reason && mode_name(proof->pattern))
      json_quoted(out, ",\"mode\":", mode_name(proof->pattern));
    if (proof->counterexample.fault)
      put_counterexample(records, &proof->counterexample, out);
    put_grounds(records, proof, out);
    buffer_char(out, '}');
  }
  buffer_text(out, "\n]}\n");
}

// Queries

#define QUERY_START "; Is the pattern at "

// The place is quoted, so that no file's name can end the comment.
static bool save_query(Session *session, const SmtQuery *query, const char *path) {
  Output *const output = output_open(session, path);
  Buffer place = {0};
  location_print(&session->sources, query->location, WHOLE_PATH, &place);
  json_quoted(&output->text, QUERY_START, buffer_string(&place));
  buffer_format(&output->text, " %s some input?\n%s", query->seeks_fault ? "wrong on" : "met by",
                query->script);
  buffer_free(&place);
  const bool is_saved = output_finish(session, output, false) && output_commit(session, output);
  output_close(output);
  return is_saved;
}

static const char *query_path(Session *session, const char *folder, uint32_t index) {
  return arena_format(&session->arena, "%s/%u.smt2", folder, index + 1);
}

static bool is_saved_query(const char *path) {
  char start[sizeof QUERY_START] = {0};
  FILE *const file = os_file_at(path).kind == OS_REGULAR ? fopen(path, "rb") : NULL;
  if (!file)
    return false;
  const bool is_ours = fgets(start, sizeof start, file) && !strcmp(start, QUERY_START);
  fclose(file);
  return is_ours;
}

// An earlier run may have saved more.
static void remove_stale_queries(Session *session, const char *folder, uint32_t first) {
  for (const char *path; is_saved_query(path = query_path(session, folder, first)); first++)
    if (remove(path) != 0) {
      report_error(session, NO_LOCATION, "cannot remove '%s': %s", path, strerror(errno));
      return;
    }
}

void save_queries(const SmtSolver *solver, const char *folder) {
  Session *const session = solver->session;
  if (os_file_at(folder).kind != OS_FOLDER && !os_make_folder(folder)) {
    report_error(session, NO_LOCATION, "cannot make the folder '%s': %s", folder, strerror(errno));
    return;
  }
  for (uint32_t i = 0; i < solver->queries.count; i++)
    if (!save_query(session, &solver->queries.items[i], query_path(session, folder, i)))
      return;
  remove_stale_queries(session, folder, solver->queries.count);
}
