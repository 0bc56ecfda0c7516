// The records library as a program would use it.
#include "records/records.h"
#include "records/values/indexed_list.h"
#include "test/records/loading.h"

TEST(equal_values_have_one_handle_however_they_were_made) {
  Records *const records =
      load("def op; class C<int n> { dag d = (op 0, [n], (op n)); } def D : C<1>;", true);
  const Init written = value_of(records, "(op 0, [1], (op 1))");
  assert_int_equal(value_of(records, "D.d"), written);
  assert_int_equal(value_of(records, "!con((op 0, [!sub(3, 2)]), (op (op 1)))"), written);
  assert_int_not_equal(value_of(records, "(op 0, [1], (op 1):$name)"), written);
  assert_int_equal(value_of(records, "!shl(1, 40)"), value_of(records, "0x10000000000"));
  unload(records);
}

TEST(integers_keep_their_value_across_the_edge_of_a_handle) {
  Records *const records = load("", true);
  for (int shift = 26; shift < 63; shift++)
    for (int64_t offset = -1; offset <= 1; offset++)
      for (int64_t sign = -1; sign <= 1; sign += 2) {
        const int64_t number = sign * ((int64_t)1 << shift) + offset;
        char text[32];
        snprintf(text, sizeof text, "%lld", (long long)number);
        int64_t read = 0;
        assert_true(init_integer(records, value_of(records, text), &read));
        assert_int_equal(read, number);
      }
  unload(records);
}

TEST(sessions_share_nothing_and_survive_each_others_errors) {
  Records *const first = load("class C; def : C; def A { int n = 1; }", true);
  Records *const second = load("class C; def : C; def B { int n = !div(1, 0); }", false);
  assert_non_null(records_def(second, "anonymous_0"));
  assert_null(records_def(second, "A"));
  unload(second);
  assert_string_equal(init_text(first, value_of(first, "A.n")), "1");
  assert_int_equal(records_session(first)->error_count, 0);
  unload(first);
}

TEST(origins_run_from_the_def_outwards) {
  Records *const records = load("multiclass M<list<int> l> { foreach i = l in def _#i; }\n"
                                "foreach j = [7] in defm X : M<[j]>;",
                                true);
  Origins origins = {0};
  record_origins(records, records_def(records, "X_7"), &origins);
  const OriginKind kinds[] = {ORIGIN_DEF, ORIGIN_FOREACH, ORIGIN_DEFM, ORIGIN_FOREACH};
  assert_int_equal(origins.count, COUNT_OF(kinds));
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    assert_int_equal(origins.items[i].kind, kinds[i]);
  assert_string_equal(init_text(records, origins.items[3].value), "7");
  VEC_FREE(&origins);
  unload(records);
}

static uint32_t next_random(uint32_t *seed) { return (*seed = *seed * 1664525 + 1013904223) >> 16; }

enum { LISTS = 400, LIST_KEYS = 40 };

typedef struct Model {
  const IndexedList *list;
  int32_t position[LIST_KEYS];
} Model;

// Lists share tables, so growing one must never change what another finds.
TEST(indexed_lists_agree_with_plain_lists_as_they_branch) {
  IndexedListPool pool = {0};
  indexed_list_pool_start(&pool);
  Model models[LISTS] = {{pool.empty, {0}}};
  memset(models[0].position, NOT_FOUND, sizeof models[0].position);
  uint32_t seed = 3;
  for (int i = 1; i < LISTS; i++) {
    const Model *shorter = &models[i - 1];
    while (shorter > models && next_random(&seed) % 3 == 0)
      shorter--;
    const IndexedEntry entry = {next_random(&seed) % LIST_KEYS, 0};
    models[i] = *shorter;
    models[i].list = indexed_list_append(&pool, shorter->list, entry);
    assert_ptr_equal(models[i].list, indexed_list_append(&pool, shorter->list, entry));
    if (shorter->position[entry.key] == NOT_FOUND)
      models[i].position[entry.key] = (int32_t)shorter->list->count;
  }
  for (int i = 0; i < LISTS; i++)
    for (uint32_t key = 0; key < LIST_KEYS; key++)
      assert_int_equal(indexed_list_find(models[i].list, key), models[i].position[key]);
  indexed_list_pool_free(&pool);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(equal_values_have_one_handle_however_they_were_made),
      cmocka_unit_test(integers_keep_their_value_across_the_edge_of_a_handle),
      cmocka_unit_test(sessions_share_nothing_and_survive_each_others_errors),
      cmocka_unit_test(origins_run_from_the_def_outwards),
      cmocka_unit_test(indexed_lists_agree_with_plain_lists_as_they_branch),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
