// Creating and configuring the store.
#include "records/records.h"

#include "records/operators/operators.h"

Records *records_create(Session *session) {
  Records *const records = memory_zeroed(1, sizeof *records);
  records->session = session;
  records->symbols = &session->symbols;
  records->warns_of_unused_arguments = true;
  records->fold_cache = fold_cache_create();
  VEC_RESERVE(&records->stack, 1);
  indexed_list_pool_start(&records->layouts);
  indexed_list_pool_start(&records->superclass_lists);
  types_start(records);
  records->superclass_lists.empty->summary = type_record(records, NULL, 0);
  return records;
}

void records_destroy(Records *records) {
  arena_free(&records->arena);
  types_free(&records->types);
  folding_set_free(&records->inits);
  indexed_list_pool_free(&records->layouts);
  indexed_list_pool_free(&records->superclass_lists);
  instantiations_free(&records->instantiations);
  extents_free(&records->extents);
  literals_free(&records->literals);
  journal_destroy(records->journal);
  VEC_FREE(&records->inputs);
  trace_destroy(records->trace);
  if (records->traced)
    records_destroy(records->traced);
  VEC_FREE(&records->defs);
  VEC_FREE(&records->def_types);
  VEC_FREE(&records->classes);
  VEC_FREE(&records->def_by_name);
  int_map_free(&records->class_by_name);
  int_map_free(&records->globals);
  int_map_free(&records->expanded_bits);
  int_map_free(&records->type_aliases);
  VEC_FREE(&records->is_referenced_field);
  VEC_FREE(&records->stack);
  buffer_free(&records->text);
  VEC_FREE(&records->speculation.dumps);
  VEC_FREE(&records->speculation.instances);
  int_map_free(&records->reported);
  int_map_free(&records->poisoned_names);
  fold_cache_destroy(records->fold_cache);
  free(records);
}

Session *records_session(const Records *records) { return records->session; }

void records_warn_of_unused_arguments(Records *records, bool warn) {
  records->warns_of_unused_arguments = warn;
}

void records_follow_llvm19(Records *records) { records->follows_llvm19 = true; }

void records_keep_history(Records *records) {
  assert(!records->inputs.count);
  if (!records->journal)
    records->journal = memory_zeroed(1, sizeof(Journal));
}

void records_track_fields(Records *records) { records->tracks_fields = true; }
