// --print-patterns and --print-sets.
#include "emit/patterns/listing.h"

#include "records/sets.h"
#include "support/source/diagnostics.h"

void print_patterns(const PatternSet *set, Buffer *out) {
  VEC_EACH (pattern, &set->patterns) {
    buffer_text(out, "Src: ");
    tree_print(set, pattern->source, out);
    buffer_text(out, " - Complexity = ");
    buffer_int(out, pattern->complexity);
    buffer_text(out, pattern->expansion ? "\nNodes: " : "\nDst: ");
    tree_print(set, pattern->result, out);
    const Requirements *const requirements = pattern->requirements;
    if (requirements->features.count || requirements->excluded.count ||
        (requirements->mode && requirements->mode->features.count)) {
      buffer_text(out, "\nRequires: ");
      requirements_print(set, requirements, out);
    }
    buffer_char(out, '\n');
  }
}

typedef struct SetListing {
  Sets sets;
  const Record *class;
  Symbol field;
  Buffer *out;
} SetListing;

static bool expand(Sets *sets, const Record *def, Set *members) {
  const SetListing *const listing = sets->context;
  if (!record_is_a(def, listing->class))
    return false;
  *members = sets_evaluate(sets, record_field(def, listing->field), def);
  return true;
}

static void list_sets(void *context) {
  SetListing *const listing = context;
  const Records *const records = listing->sets.records;
  Arena *const arena = &listing->sets.arena;
  const RecordList defs = records_sorted(records, records_derived(records, listing->class, arena),
                                         symbol_compare_numeric, arena);
  VEC_EACH (def, &defs) {
    const Set set = sets_of_def(&listing->sets, *def);
    buffer_format(listing->out, "%s = [", record_name(records, *def));
    VEC_EACH (member, &set)
      buffer_format(listing->out, " %s",
                    record_name(records, records_defs(records).items[*member]));
    buffer_text(listing->out, " ]\n");
  }
}

void print_sets(const Records *records, Buffer *out) {
  Session *const session = records_session(records);
  SetListing listing = {{.records = records, .expand = expand, .context = &listing},
                        records_class(records, "Set"),
                        symbol_of(&session->symbols, "Elements"),
                        out};
  if (!listing.class)
    report_error(session, NO_LOCATION, "--print-sets needs a class named 'Set'");
  else
    session_protect(session, list_sets, &listing);
  sets_free(&listing.sets);
}
