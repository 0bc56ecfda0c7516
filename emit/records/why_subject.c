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
  const size_t length = strcspn(name, "{[");
  if (name[length] && record_field(def, symbol_find(&session->symbols, name, length))) {
    report_error(session, NO_LOCATION, "--why takes a whole field, such as '%.*s'", (int)length,
                 name);
    return;
  }
  SpellChecker checker = spell_checker_for(name);
  for (uint32_t slot = 0; slot < record_field_count(def); slot++)
    spell_checker_consider(&checker,
                           symbol_text(&session->symbols, record_field_at(def, slot).name));
  report_error(session, NO_LOCATION, "'%s' has no field '%s'%s", record_name(records, def), name,
               spell_checker_hint(&checker, &session->arena));
}

// The def that the subject's field holds. Null after reporting an error.
static const Record *def_in_field(const Records *records, WhySubject subject) {
  Session *const session = records_session(records);
  const Record *const held = init_record(records, record_field(subject.def, subject.field));
  if (!held)
    report_error(session, NO_LOCATION, "'%s.%s' holds no def, so it has no fields",
                 record_name(records, subject.def), symbol_text(&session->symbols, subject.field));
  return held;
}

// A def's name may hold dots, so the longest name is taken. Without one, it is the first word.
static size_t name_length(const Records *records, const char *text) {
  Arena *const arena = &records_session(records)->arena;
  const size_t first = strcspn(text, ".");
  size_t length = strlen(text);
  while (length > first && !((text[length] == '.' || !text[length]) &&
                             records_def(records, arena_text(arena, text, length))))
    length--;
  return length;
}

// Each field but the last leads on to another def.
static WhySubject follow_fields(const Records *records, const Record *def, const char *path) {
  Session *const session = records_session(records);
  WhySubject subject = {def};
  while (*path) {
    if (subject.field)
      subject.def = def_in_field(records, subject);
    if (!subject.def)
      return (WhySubject){0};
    const size_t length = strcspn(++path, ".");
    const char *const name = arena_text(&session->arena, path, length);
    subject.field = symbol_of(&session->symbols, name);
    if (!record_field(subject.def, subject.field)) {
      report_no_field(records, subject.def, name);
      return (WhySubject){0};
    }
    path += length;
  }
  return subject;
}

WhySubject find_why_subject(const Records *records, const char *text) {
  Session *const session = records_session(records);
  const size_t length = name_length(records, text);
  const char *const name = arena_text(&session->arena, text, length);
  const Record *const def = records_def(records, name);
  if (strchr(def ? text + length : text, ','))
    report_error(session, NO_LOCATION, "--why takes one def or field; repeat it for more");
  else if (def)
    return follow_fields(records, def, text + length);
  else if (*name)
    report_no_def(records, name);
  else
    report_error(session, NO_LOCATION, "--why takes RECORD or RECORD.FIELD, not '%s'", text);
  return (WhySubject){0};
}
