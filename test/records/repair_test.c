// In a session that recovers, half-typed text must give the records of the text that it is repaired
// to. Text that arrives in two parts must give those of the whole.
#include "emit/records/writers.h"
#include "test/unit.h"

typedef struct Setting {
  const char *text;
  bool recovers;
  size_t cut; // the length of the first part, or 0 for none
  unsigned threads;
} Setting;

static bool load_in_parts(void *context, const SourceRequest *request, SourceText *loaded) {
  const Setting *const setting = context;
  if (request->kind == SOURCE_REST) {
    buffer_text(&loaded->text, setting->text + setting->cut);
  } else if (request->kind == SOURCE_ROOT) {
    buffer_write(&loaded->text, setting->text, setting->cut ? setting->cut : strlen(setting->text));
    loaded->room = setting->cut ? (uint32_t)strlen(setting->text) : 0;
  } else if (strcmp(request->path, "part.td") == 0) {
    buffer_text(&loaded->text, "def Included;");
  } else {
    return false;
  }
  return true;
}

static void describe(Records *records, RecordList list, Buffer *out) {
  VEC_EACH (record, &list) {
    location_print(&records_session(records)->sources, record_location(*record), WHOLE_PATH, out);
    record_print(records, *record, out);
  }
}

// Returns the number of errors.
static unsigned list_records(Setting setting, Buffer *out) {
  Session *const session = session_create(NULL, NULL);
  session->recovers = setting.recovers;
  session->threads = setting.threads;
  session->sources.load = load_in_parts;
  session->sources.load_context = &setting;
  Records *const records = records_create(session);
  const char *problem;
  records_load(records, sources_read(&session->sources, "root.td", &problem));
  describe(records, records_classes(records), out);
  describe(records, records_defs(records), out);
  const unsigned error_count = session->error_count;
  records_destroy(records);
  session_destroy(session);
  return error_count;
}

static void assert_same_records(Setting setting, const char *sound_text) {
  Buffer actual = {0};
  Buffer expected = {0};
  assert_int_equal(list_records((Setting){sound_text}, &expected), 0);
  assert_int_equal(list_records(setting, &actual) > 0, setting.recovers);
  assert_string_equal(buffer_string(&actual), buffer_string(&expected));
  buffer_free(&actual);
  buffer_free(&expected);
}

#define AROUND(text) "class C<int a = 0, int b = 0> { int x = a; int y = b; }\n" text "\ndef Z;"

TEST(half_typed_statements_are_repaired) {
  static const char *const cases[][2] = {
      {AROUND("def A : C<1>"), AROUND("def A : C<1>;")},
      {AROUND("def A : C<1, "), AROUND("def A : C<1>;")},
      {AROUND("def A : "), AROUND("def A;")},
      {AROUND("def A : C<1, , 2>;"), AROUND("def A : C<1>;")},
      {AROUND("def A : C<1 { let y = 2; }"), AROUND("def A : C<1> { let y = 2; }")},
      {AROUND("def A : C { let x = ; let y = 2; }"), AROUND("def A : C { let y = 2; }")},
      {AROUND("def A : C {\n  let x = 1\n  let y = 2;\n}"),
       AROUND("def A : C {\n  let x = 1;\n  let y = 2;\n}")},
      {AROUND("def A : C {\n  let\n  int z = 2;\n}"), AROUND("def A : C {\n\n  int z = 2;\n}")},
      {AROUND("def A : C { let x = !add(1, 2 }"), AROUND("def A : C { let x = !add(1, 2); }")},
      {AROUND("def A : C { let x = 1;"), AROUND("def A : C { let x = 1; }")},
      {AROUND("class D<int a, { int x = a; }"), AROUND("class D<int a> { int x = a; }")},
      {AROUND("class { int x; }"), AROUND("")},
      {AROUND("let x = 1, in { def A : C; }"), AROUND("let x = 1 in { def A : C; }")},
      {AROUND("let x = in { def A : C; }"), AROUND("def A : C;")},
      {AROUND("foreach i = [1, 2 in { def A#i; }"), AROUND("foreach i = [1, 2] in { def A#i; }")},
      {AROUND("multiclass M {\n  def a : C<\n  def b;\n}\ndefm X : M;"),
       AROUND("multiclass M {\n  def a : C;\n  def b;\n}\ndefm X : M;")},
      {AROUND("multiclass M {\n  def a;\ndefm X : M;"),
       AROUND("multiclass M {\n  def a; }\ndefm X : M;")},
      {AROUND("multiclass M { let }"), AROUND("")},
      {AROUND("} ) ] stray words"), AROUND("")},
      {AROUND("def A { string s = \"open;\n}"), AROUND("def A { string s;\n}")},
      {AROUND("def A { string s = \"a\\qb\"; }"), AROUND("def A { string s = \"aqb\"; }")},
      {AROUND("def A : C<1> @ ;"), AROUND("def A : C<1>;")},
      {AROUND("include \"gone.td\""), AROUND("")},
      {AROUND("#ifndef X"), AROUND("")},
      {AROUND("#endif"), AROUND("")},
      {"def A;\n/* open", "def A;"},
      {"def A;\ndef B { int x = [{", "def A;\ndef B { int x; }"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_same_records((Setting){cases[i][0], true}, cases[i][1]);
}

TEST(text_may_be_cut_at_any_line) {
  static const char text[] = "/* a\n /* b\n */\n */ def A {\n code c = [{\n}\n}];\n"
                             "string s = \"a\"\n\"b\";\n}\n\n"
                             "#ifdef X\ndef B;\n\n  #else\ndef C;\n#endif\n"
                             "include\n\"part.td\"\nif 0 then def D;\nelse def E;\n// end\n";
  for (const char *line = text; (line = strchr(line, '\n')); line++)
    for (unsigned threads = 1; threads <= 2; threads++)
      assert_same_records((Setting){text, false, (size_t)(line + 1 - text), threads}, text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(half_typed_statements_are_repaired),
      cmocka_unit_test(text_may_be_cut_at_any_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
