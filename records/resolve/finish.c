#include "records/resolve/finish.h"

#include "records/operators/operators.h"
#include "records/resolve/inherit.h"
#include "records/resolve/speculation.h"
#include "records/resolve/unresolved.h"
#include "records/values/errors/failure.h"
#include "records/values/errors/missing.h"

static Location location_in(const Records *records, Init number) {
  int64_t location = NO_LOCATION;
  init_exact_int(records, number, &location);
  return (Location)location;
}

static void check_assertion(Records *records, const Init *words) {
  const Location at = location_in(records, words[0]);
  int64_t holds;
  if (!init_integer(records, words[1], &holds))
    fail_evaluation(records, at,
                    "the condition of an assert must be a bit, bits or an int, but is %s",
                    init_text(records, words[1]));
  if (!holds)
    report_assertion(records, at,
                     is_string(words[2]) ? text_of(records, init_string(words[2]))
                                         : init_text(records, words[2]));
}

static void run_dump(Records *records, const Init *words) {
  const bool is_def = tag_of(words[1]) == TAG_DEF;
  show_dump(records, location_in(records, words[0]),
            is_def ? apply_unary(records, OP_REPR, TYPE_STRING, words[1]) : words[1]);
}

void run_checks(Records *records, Init assertions, Init dumps) {
  const InitList asserted = init_items(records, assertions);
  for (uint32_t i = 0; i < asserted.count; i += ASSERTION_WORDS)
    check_assertion(records, asserted.items + i);
  const InitList dumped = init_items(records, dumps);
  for (uint32_t i = 0; i < dumped.count; i += DUMP_WORDS)
    run_dump(records, dumped.items + i);
}

// The draft needs its id during the final pass, in which it can refer to itself.
static void give_id(Records *records, Record *draft) {
  if (records->defs.count == MAX_RECORDS)
    fail_for_good(records, "there are more records than the limit of 4000000");
  draft_type(records, draft);
  draft->id = records->defs.count;
  VEC_PUSH(&records->defs, draft);
}

static void publish(Records *records, const Record *draft) {
  const Symbol name = name_text(records, draft->name);
  Record *const def = draft_settle(records, draft, &records->arena);
  records->defs.items[def->id] = def;
  if (name && !def_named(records, name))
    set_def_named(records, name, make_def(def));
}

void abandon_unfinished(Records *records, uint32_t first_id) {
  for (uint32_t id = first_id; id < records->defs.count; id++) {
    Record *const def = records->defs.items[id];
    if (!def->is_settled) {
      def->is_broken = true;
      publish(records, def);
    }
  }
}

Init finish_instance(Records *records, Record *draft) {
  Activity activity;
  Pass pass;
  give_id(records, draft);
  pass_start_final(&pass, records, draft);
  substitute_record(&pass, draft);
  activity_begin(records, &activity, draft);
  run_checks(records, draft->assertions, draft->dumps);
  activity_end(records, &activity);
  publish(records, draft);
  return make_def(draft);
}

// Settles the def's name. Gives false if the def is to be dropped.
static bool choose_name(Pass *pass, Record *draft) {
  Records *const records = pass->records;
  if (draft->kind == RECORD_UNNAMED_DEF && def_named(records, name_text(records, draft->name))) {
    pass->old_name = draft->name;
    pass->new_name = next_anonymous_text(records);
  }
  const bool was_known = is_string(draft->name);
  draft->name = substitute(pass, draft->name);
  if (!is_string(draft->name))
    fail(records, draft->location, "the name of this def does not come to a string: %s",
         init_text(records, draft->name));
  const Record *const earlier = init_record(records, def_named(records, record_symbol(draft)));
  if (earlier && was_known)
    fail_with_note(records, earlier->location, "the first is here", draft->location,
                   "there is already a def named '%s'", record_name(records, draft));
  // This is what becomes of an unnamed defm in a loop; llvm-tblgen drops the def without a word.
  if (earlier && !int_map_get(&records->reported, key_pair(1, draft->location))) {
    int_map_put(&records->reported, key_pair(1, draft->location), true);
    report_warning(records->session, draft->location,
                   "this def is dropped, as there is already one named '%s'",
                   record_name(records, draft));
    record_note_origins(records, draft);
  }
  return !earlier;
}

typedef struct Finishing {
  Records *records;
  Record *draft;
} Finishing;

static void complete(void *context) {
  Records *const records = ((Finishing *)context)->records;
  Record *const draft = ((Finishing *)context)->draft;
  Activity activity;
  Pass pass;
  pass_start_final(&pass, records, draft);
  activity_begin(records, &activity, draft);
  const bool is_kept = choose_name(&pass, draft);
  activity_end(records, &activity);
  if (is_kept)
    give_id(records, draft);
  substitute_record(&pass, draft);
  activity_begin(records, &activity, draft);
  refuse_unresolved_fields(records, draft);
  run_checks(records, draft->assertions, draft->dumps);
  activity_end(records, &activity);
  if (is_kept)
    publish(records, draft);
}

void finish_def(Records *records, Record *draft) {
  if (!draft->is_broken && survives(records, complete, &(Finishing){records, draft}))
    return;
  const Symbol name = name_text(records, draft->name);
  if (!name) {
    lose_def(records, draft->name, NULL, 0);
  } else if (!def_named(records, name)) {
    give_id(records, draft);
    abandon_unfinished(records, draft->id);
  }
}
