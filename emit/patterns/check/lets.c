#include "emit/patterns/check/lets.h"

#include "emit/patterns/json.h"
#include "support/source/diagnostics.h"

static const char *field_name(const Records *records, const FutileLet *let) {
  return symbol_text(&records_session(records)->symbols, let->field);
}

void write_futile_let(const Records *records, const FutileLet *let, Buffer *out) {
  buffer_format(out, "this let of %s ", field_name(records, let));
  if (let->fault == LET_REACHES_NOTHING) {
    buffer_text(out, "reaches no def or class");
    return;
  }
  buffer_text(out, let->fault == LET_RESTATES ? "changes nothing in " : "is overridden in ");
  if (let->def_count == 1)
    buffer_format(out, "%s, the one def that it reaches", record_name(records, let->def));
  else
    buffer_format(out, "%s of the %u defs that it reaches",
                  let->fault == LET_RESTATES ? "any" : "each", let->def_count);
}

static void note_overrider(const Records *records, const FutileLet *let) {
  Session *const session = records_session(records);
  const SetterPlace *const other = &let->other;
  const char *const def = record_name(records, let->def);
  const char *const lost = init_text(records, let->let.value);
  const char *const won = init_text(records, other->value);
  // Two bits values may be those of different ranges.
  if (init_kind(records, other->value) == INIT_BITS || strchr(lost, '\n') || strchr(won, '\n'))
    report_note(session, other->at, "for %s, it is set again here", def);
  else
    report_note(session, other->at, "for %s, %s is replaced by %s here", def, lost, won);
  if (other->parent && !other->is_shared)
    report_note(session, other->parent_at, "that comes with the parent '%s'",
                record_name(records, other->parent));
}

void note_futile_let(const Records *records, const FutileLet *let) {
  if (let->fault == LET_IS_OVERRIDDEN)
    note_overrider(records, let);
  else if (let->fault == LET_RESTATES)
    report_note(records_session(records), let->other.at, "%s has that value already, from here",
                record_name(records, let->def));
}

static bool is_by_parent(const Override *override) {
  return override->winner.kind == STEP_DECLARATION && override->winner.parent;
}

void write_drop(const Records *records, const Override *override, Buffer *out) {
  if (is_by_parent(override))
    buffer_format(out, "the parent '%s'", record_name(records, override->winner.parent));
  else
    buffer_text(out, override->winner.kind == STEP_DECLARATION ? "this declaration" : "this let");
  buffer_format(out, " replaces the Predicates %s, so ", init_text(records, override->loser.value));
}

void note_drop(const Records *records, const Override *override) {
  Session *const session = records_session(records);
  const SetterPlace *const loser = &override->loser;
  report_note(session,
              loser->kind == STEP_DECLARATION && loser->parent ? loser->parent_at : loser->at,
              "they were set here");
  report_note(session, record_location(override->def), "the pattern is defined here");
}

void write_json_let(const Records *records, const Finding *finding, Buffer *out) {
  if (!finding->let && !finding->override)
    return;
  json_quoted(
      out, ",\"let\":{\"field\":", finding->let ? field_name(records, finding->let) : "Predicates");
  json_location(out, records, finding->text);
  buffer_char(out, '}');
}
