#include "records/resolve/finish.h"

#include "records/operators/operators.h"
#include "records/resolve/inherit.h"
#include "records/resolve/speculation.h"
#include "records/resolve/unresolved.h"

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
                     is_string(words[2]) ? store_text(records, init_string(words[2]))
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

// The record needs its id during the final resolution, in which it can refer to itself.
static void give_id(Records *records, Record *record) {
  if (records->defs.count == MAX_RECORDS)
    fail_fatally(records, "there are more records than the limit of 4000000");
  const InitType type = record_compute_type(records, record);
  record->id = records->defs.count;
  VEC_SET(&records->def_types, record->id, type);
  VEC_PUSH(&records->defs, record);
}

Init finish_instance(Records *records, Record *record) {
  EvalFrame frame;
  Resolver resolver;
  give_id(records, record);
  resolver_start_final(&resolver, records, record);
  substitute_record(&resolver, record);
  frame_push(records, &frame, record);
  run_checks(records, record->assertions, record->dumps);
  frame_pop(records, &frame);
  publish_def(records, record);
  return make_def(record);
}

// Chooses the def's name. Returns false if the def is to be dropped.
static bool choose_name(Resolver *resolver, Record *record) {
  Records *const records = resolver->records;
  if (record->kind == RECORD_UNNAMED_DEF && def_named(records, name_text(records, record->name))) {
    resolver->old_name = record->name;
    resolver->new_name = next_anonymous_text(records);
  }
  const bool was_known = is_string(record->name);
  record->name = substitute(resolver, record->name);
  if (!is_string(record->name))
    fail(records, record->location, "the name of this def does not come to a string: %s",
         init_text(records, record->name));
  const Record *const earlier = init_record(records, def_named(records, record_symbol(record)));
  if (earlier && was_known)
    fail_with_note(records, earlier->location, "the first is here", range_at(record->location),
                   "there is already a def named '%s'", record_name(records, record));
  // This is what becomes of an unnamed defm in a loop; llvm-tblgen drops the def without a word.
  if (earlier && !int_map_get(&records->reported, key_pair(1, record->location))) {
    int_map_put(&records->reported, key_pair(1, record->location), true);
    report_warning(records->session, record->location,
                   "this def is dropped, as there is already one named '%s'",
                   record_name(records, record));
    record_note_origins(records, record);
  }
  return !earlier;
}

typedef struct Finishing {
  Records *records;
  Record *record;
} Finishing;

static void complete(void *context) {
  Records *const records = ((Finishing *)context)->records;
  Record *const record = ((Finishing *)context)->record;
  EvalFrame frame;
  Resolver resolver;
  resolver_start_final(&resolver, records, record);
  frame_push(records, &frame, record);
  const bool is_kept = choose_name(&resolver, record);
  frame_pop(records, &frame);
  if (is_kept)
    give_id(records, record);
  substitute_record(&resolver, record);
  frame_push(records, &frame, record);
  refuse_unresolved_fields(records, record);
  run_checks(records, record->assertions, record->dumps);
  frame_pop(records, &frame);
  if (is_kept)
    publish_def(records, record);
}

void finish_def(Records *records, Record *record) {
  if (!record->is_broken && try_evaluating(records, complete, &(Finishing){records, record}))
    return;
  const Symbol name = name_text(records, record->name);
  if (!name) {
    poison_def(records, record->name, NULL, 0);
  } else if (!def_named(records, name)) {
    give_id(records, record);
    abandon_unfinished(records, record->id);
  }
}
