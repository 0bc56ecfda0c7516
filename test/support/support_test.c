// The containers and the text helpers, partly against plain models under seeded random use.
#include "support/containers/hash.h"
#include "support/containers/int_map.h"
#include "support/session.h"
#include "support/text/buffer.h"
#include "support/text/spelling.h"
#include "test/unit.h"

TEST(int_map_agrees_with_an_array) {
  enum { KEYS = 3000 };
  uint32_t model[KEYS] = {0};
  IntMap map = {0};
  unsigned seed = 1;
  for (uint32_t step = 1; step < 20000; step++) {
    const uint32_t key = (uint32_t)rand_r(&seed) % KEYS;
    assert_int_equal(int_map_get(&map, key_pair(key % 7, key / 7)), model[key]);
    int_map_put(&map, key_pair(key % 7, key / 7), model[key] = step);
  }
  int_map_free(&map);
}

TEST(equal_texts_are_one_symbol_however_the_table_grows) {
  Symbols symbols = {0};
  for (int round = 0; round < 2; round++)
    for (uint32_t i = 0; i < 50000; i++) {
      char text[16];
      snprintf(text, sizeof text, "s%u", i);
      assert_int_equal(symbol_of(&symbols, text), i + 1);
      assert_string_equal(symbol_text(&symbols, i + 1), text);
    }
  assert_int_equal(symbol_find(&symbols, "absent", 6), NO_SYMBOL);
  assert_int_not_equal(symbol_intern(&symbols, "a\0b", 3), symbol_intern(&symbols, "a\0c", 3));
  symbols_free(&symbols);
}

// Few letters, NUL among them, so that many names are equal.
TEST(ranking_agrees_with_comparing_and_is_stable) {
  enum { COUNT = 4001 };
  Symbols symbols = {0};
  Symbol names[COUNT];
  uint32_t indexes[COUNT];
  for (uint32_t i = 0; i < COUNT; i++) {
    char text[8];
    const uint32_t bits = hash_word(i) >> 16;
    for (uint32_t at = 0; at < sizeof text; at++)
      text[at] = "\0ap\xff"[bits >> 2 * at & 3];
    names[i] = symbol_intern(&symbols, text, i % sizeof text);
  }
  symbols_rank(&symbols, symbol_compare, names, COUNT, indexes);
  for (uint32_t i = 1; i < COUNT; i++) {
    const int order = symbol_compare(&symbols, names[indexes[i - 1]], names[indexes[i]]);
    assert_true(order < 0 || (order == 0 && indexes[i - 1] < indexes[i]));
  }
  symbols_free(&symbols);
}

TEST(numeric_order_compares_runs_of_digits_by_length) {
  static const char *const ordered[] = {"",    "R",   "R2",  "R2_3", "R2_10",
                                        "R2a", "R10", "R11", "R100", "Ra"};
  Symbols symbols = {0};
  for (size_t i = 0; i < COUNT_OF(ordered); i++)
    for (size_t j = 0; j < COUNT_OF(ordered); j++) {
      const Symbol left = symbol_of(&symbols, ordered[i]);
      const int order = symbol_compare_numeric(&symbols, left, symbol_of(&symbols, ordered[j]));
      assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
    }
  symbols_free(&symbols);
}

TEST(arena_blocks_do_not_overlap) {
  enum { BLOCKS = 200 };
  Arena arena = {0};
  unsigned char *blocks[BLOCKS];
  size_t sizes[BLOCKS];
  unsigned seed = 2;
  for (int i = 0; i < BLOCKS; i++) {
    sizes[i] = 1 + (size_t)rand_r(&seed) % (i % 50 ? 5000 : 3000000);
    blocks[i] = memset(arena_alloc(&arena, sizes[i]), i, sizes[i]);
  }
  for (int i = 0; i < BLOCKS; i++)
    assert_true(blocks[i][0] == i && blocks[i][sizes[i] - 1] == i);
  arena_free(&arena);
}

static void assert_json(const char *text, const char *expected) {
  Buffer out = {0};
  buffer_json_string(&out, text, strlen(text));
  assert_string_equal(buffer_string(&out), expected);
  buffer_free(&out);
}

TEST(json_strings_are_escaped_and_always_utf8) {
  assert_json("a\"\\\n\x01", "\"a\\\"\\\\\\n\\u0001\"");
  assert_json("é€😀", "\"é€😀\"");
  assert_json("caf\xe9!", "\"caf\uFFFD!\"");
  assert_json("\xe2\x82", "\"\uFFFD\"");
  assert_json("\xed\xa0\x80", "\"\uFFFD\uFFFD\uFFFD\""); // a surrogate
}

TEST(numbers_print_at_both_extremes) {
  Buffer out = {0};
  buffer_int(&out, INT64_MIN);
  buffer_int(&out, 0);
  buffer_int(&out, INT64_MAX);
  assert_string_equal(buffer_string(&out), "-922337203685477580809223372036854775807");
  buffer_free(&out);
}

TEST(positions_count_lines_and_characters_of_the_clean_text) {
  static const char text[] = "\xef\xbb\xbf"
                             "one\r\n\xc3\xa9 two";
  Sources sources = {0};
  const char *problem;
  sources_add_text(&sources, "first", "x", 1, &problem);
  const Source *const source =
      sources_add_text(&sources, "second", text, sizeof text - 1, &problem);
  assert_string_equal(source->text, "one\n\xc3\xa9 two");
  const Position position = sources_position(&sources, source->start + 7);
  assert_ptr_equal(position.source, source);
  assert_int_equal(position.line, 2);
  assert_int_equal(position.column, 3);
  sources_free(&sources);
}

TEST(columns_are_right_all_along_a_long_line) {
  enum { REPEATS = 300, BYTES = 8, CHARACTERS = 3 };
  Buffer text = {0};
  buffer_text(&text, "\xc3\xa9\n");
  for (int i = 0; i < REPEATS; i++)
    buffer_text(&text, "a\xe2\x82\xac\xf0\x9f\x98\x80");
  Sources sources = {0};
  const char *problem;
  const Location start =
      sources_add_text(&sources, "", text.data, text.length, &problem)->start + 3;
  for (uint32_t i = 0; i <= REPEATS; i++)
    assert_int_equal(sources_position(&sources, start + i * BYTES).column, 1 + i * CHARACTERS);
  buffer_free(&text);
  sources_free(&sources);
}

static const char *nearest(const char *typed) {
  static const char *const names[] = {"Register", "RegisterClass", "add", "x"};
  SpellChecker checker = spell_checker_for(typed);
  for (size_t i = 0; i < COUNT_OF(names); i++)
    spell_checker_consider(&checker, names[i]);
  return checker.best ? checker.best : "";
}

TEST(spelling_suggests_only_what_is_near) {
  assert_string_equal(nearest("Regsiter"), "Register");
  assert_string_equal(nearest("registerclas"), "RegisterClass");
  assert_string_equal(nearest("ad"), "");
  assert_string_equal(nearest("X"), "x");
  assert_string_equal(nearest("Instruction"), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(int_map_agrees_with_an_array),
      cmocka_unit_test(equal_texts_are_one_symbol_however_the_table_grows),
      cmocka_unit_test(ranking_agrees_with_comparing_and_is_stable),
      cmocka_unit_test(numeric_order_compares_runs_of_digits_by_length),
      cmocka_unit_test(arena_blocks_do_not_overlap),
      cmocka_unit_test(json_strings_are_escaped_and_always_utf8),
      cmocka_unit_test(numbers_print_at_both_extremes),
      cmocka_unit_test(positions_count_lines_and_characters_of_the_clean_text),
      cmocka_unit_test(columns_are_right_all_along_a_long_line),
      cmocka_unit_test(spelling_suggests_only_what_is_near),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
