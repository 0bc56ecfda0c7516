// Finding the def and the field that --why names.
#include "emit/records/why.h"
#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

enum { NAMED_OFFSPRING = 3 };

static bool is_made_by_defm(const Records *records, const Record *def, const char *name) {
  Arena arena = {0};
  const HistoryLinks links = record_history(records, def, &arena);
  bool found = false;
  VEC_EACH (link, &links)
    found |=
        link->kind == LINK_DEFM && init_string(link->value) &&
        !strcmp(symbol_text(&records_session(records)->symbols, init_string(link->value)), name);
  arena_free(&arena);
  return found;
}

// The name of a defm is what its source shows, so it is a likely mistake.
static bool report_defm(const Records *records, const char *name) {
  enum { MOST_TRIED = 500 };
  const RecordList defs = records_defs(records);
  Buffer names = {0};
  uint32_t count = 0;
  for (uint32_t i = 0, tried = 0; i < defs.count && count <= NAMED_OFFSPRING && tried < MOST_TRIED;
       i++) {
    const char *const own = record_name(records, defs.items[i]);
    if (!strstr(own, name))
      continue;
    tried++;
    if (is_made_by_defm(records, defs.items[i], name) && count++ < NAMED_OFFSPRING)
      buffer_format(&names, "%s'%s'", count > 1 ? ", " : "", own);
  }
  if (count)
    report_error(records_session(records), NO_LOCATION,
                 "'%s' is a defm, and --why needs one of its defs: %s%s", name,
                 buffer_string(&names), count > NAMED_OFFSPRING ? " and others" : "");
  buffer_free(&names);
  return count;
}

static void report_no_def(const Records *records, const char *name) {
  Session *const session = records_session(records);
  const Record *const class = records_class(records, name);
  if (class) {
    const RecordList derived = records_derived(records, class, &session->arena);
    report_error(session, NO_LOCATION, "'%s' is a class, and --why needs a def%s", name,
                 derived.count ? arena_format(&session->arena, ", such as '%s'",
                                              record_name(records, derived.items[0]))
                               : "");
  } else if (!report_defm(records, name)) {
    report_error(session, NO_LOCATION, "there is no def named '%s'%s", name,
                 records_def_hint(records, name));
  }
}

static void report_no_field(const Records *records, const Record *def, const char *name) {
  Session *const session = records_session(records);
  SpellChecker checker = spell_checker_for(name);
  for (uint32_t slot = 0; slot < record_field_count(def); slot++)
    spell_checker_consider(&checker,
                           symbol_text(&session->symbols, record_field_at(def, slot).name));
  report_error(session, NO_LOCATION, "'%s' has no field '%s'%s", record_name(records, def), name,
               spell_checker_hint(&checker, &session->arena));
}

// A def's name may hold dots, and a field's may not.
WhySubject find_why_subject(const Records *records, const char *text) {
  Session *const session = records_session(records);
  const char *const dot = records_def(records, text) ? NULL : strrchr(text, '.');
  const char *const name = dot ? arena_text(&session->arena, text, (size_t)(dot - text)) : text;
  const WhySubject subject = {records_def(records, name),
                              dot ? symbol_of(&session->symbols, dot + 1) : NO_SYMBOL};
  if (!subject.def && !*name)
    report_error(session, NO_LOCATION, "--why takes RECORD or RECORD.FIELD, not '%s'", text);
  else if (!subject.def)
    report_no_def(records, name);
  else if (dot && !record_field(subject.def, subject.field))
    report_no_field(records, subject.def, dot + 1);
  else
    return subject;
  return (WhySubject){0};
}
