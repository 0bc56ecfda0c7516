#include "records/missing.h"

#include "records/failure.h"
#include "records/init.h"

void lose_names(Records *records, Symbol part) { VEC_PUSH(&records->lost_names, part); }

void excuse_lost_name(Records *records, Symbol name) {
  VEC_EACH (part, &records->lost_names) {
    if (!*part || strstr(text_of(records, name), text_of(records, *part)))
      fail_quietly(records);
  }
}

void consider_defs(const Records *records, Speller *speller) {
  VEC_EACH (def, &records->defs) {
    if (is_string((*def)->name) && !record_is_anonymous(*def))
      speller_consider(speller, record_name(records, *def));
  }
}

void consider_fields(const Records *records, const Record *record, Speller *speller) {
  for (uint32_t slot = 0; slot < field_count(record); slot++)
    speller_consider(speller, text_of(records, field_at(record, slot).name));
}

const char *hint_of(const Records *records, const Speller *speller) {
  return speller_hint(speller, &records->session->arena);
}

const char *records_class_hint(const Records *records, const char *name) {
  Speller speller = speller_for(name);
  VEC_EACH (class, &records->classes) {
    speller_consider(&speller, record_name(records, *class));
  }
  return hint_of(records, &speller);
}
