// Where the parts of a dag were written. In each description, `@` stands before the text that the
// query must find, which is never the only one of its spelling.
#include "records/records.h"
#include "test/unit.h"

static const char header[] = "class Op; def op : Op; def other : Op; def a; def b;\n"
                             "class Holder<dag d> { dag D = d; }\n";

typedef struct Loaded {
  Records *records;
  DiagnosticList diagnostics;
  Location marks[4];
} Loaded;

static Source *add_marked(Loaded *loaded, const char *before, const char *marked) {
  Sources *const sources = &records_session(loaded->records)->sources;
  Buffer text = {0};
  buffer_text(&text, before);
  uint32_t count = 0;
  for (; *marked; marked++)
    if (*marked == '@')
      loaded->marks[count++] = (Location)text.length;
    else
      buffer_char(&text, *marked);
  const char *problem;
  Source *const source = sources_add_text(sources, "test.td", text.data, text.length, &problem);
  buffer_free(&text);
  while (count--)
    loaded->marks[count] += source->start;
  return source;
}

static bool load(Loaded *loaded, const char *marked, unsigned threads) {
  *loaded = (Loaded){records_create(session_create(collect_diagnostic, &loaded->diagnostics))};
  records_session(loaded->records)->threads = threads;
  return records_load(loaded->records, add_marked(loaded, header, marked));
}

static void unload(Loaded *loaded) {
  Session *const session = records_session(loaded->records);
  records_destroy(loaded->records);
  session_destroy(session);
  diagnostic_list_free(&loaded->diagnostics);
}

static void assert_range(const Loaded *loaded, Range range, Location begin, const char *text) {
  assert_int_equal(range.begin, begin);
  assert_int_equal(range.end - range.begin, strlen(text));
  const Source *const source = sources_at(&records_session(loaded->records)->sources, begin);
  assert_memory_equal(source->text + (begin - source->start), text, strlen(text));
}

// Each digit is a step.
static Range locate(const Loaded *loaded, ValuePath path, const char *digits) {
  uint32_t steps[8];
  for (path.steps = steps; digits[path.step_count]; path.step_count++)
    steps[path.step_count] = (uint32_t)(digits[path.step_count] - '0');
  return records_locate(loaded->records, &path);
}

static ValuePath field_d_of_x(const Loaded *loaded) {
  return (ValuePath){records_def(loaded->records, "X"),
                     symbol_of(&records_session(loaded->records)->symbols, "D")};
}

static void assert_written(const char *digits, const char *text, const char *marked) {
  for (unsigned threads = 1; threads <= 2; threads++) {
    Loaded loaded;
    assert_true(load(&loaded, marked, threads));
    const uint32_t diagnostic_count = loaded.diagnostics.count;
    assert_range(&loaded, locate(&loaded, field_d_of_x(&loaded), digits), loaded.marks[0], text);
    assert_int_equal(loaded.diagnostics.count, diagnostic_count);
    unload(&loaded);
  }
}

TEST(equal_dags_are_told_apart) {
  assert_written("11", "a:$x", "def X : Holder<(op (op @a:$x), (op a:$x))>;");
  assert_written("21", "a:$x", "def X : Holder<(op (op a:$x), (op @a:$x))>;");
  assert_written("2", "(op a):$n", "def X : Holder<(op (op a):$n, @(op a):$n)>;");
  assert_written("10", "op", "def X { list<dag> D = [(op a), (@op a), (op a)]; }");
  assert_written("1", "a",
                 "def Y : Holder<(op a)>; dump Y; def X { dag C = (op a); dag D = (op @a); }");
  assert_written("1", "a", "let D = (op a) in def X : Holder<(op a)> { let D = (op @a); }");
  assert_written("1", "a", "let D = (op @a) in def X : Holder<(op a)>;");
}

TEST(through_classes_multiclasses_loops_and_variables) {
  assert_written("11", "a", "class C<dag d> : Holder<(op (op @a), d)>; def X : C<(op a)>;");
  assert_written("21", "a", "class C<dag d> : Holder<(op (op a), d)>; def X : C<(op @a)>;");
  assert_written("0", "o", "class C<Op o> : Holder<(@o a)>; def X : C<op> { dag E = (op a); }");
  assert_written("1", "a", "class C<dag d = (op @a)> : Holder<d>; def Y : C<(op a)>; def X : C;");
  assert_written("1", "a",
                 "multiclass M<dag d, dag e> { def Y : Holder<d>; def NAME : Holder<e>; }\n"
                 "multiclass N<dag d> : M<(op a), d>; defm W : N<(op a)>; defm X : N<(op @a)>;");
  assert_written("1", "a",
                 "defvar l = [(op a), (op @a), (op a)];\n"
                 "foreach i = 0...2 in def [\"W\", \"X\", \"Y\"][i] : Holder<l[i]>;");
  assert_written("1", "a", "def Y : Holder<(op @a)>; def X : Holder<Y.D> { dag E = (op a); }");
  assert_written("1", "a", "if 0 then def X : Holder<(op a)>; else def X : Holder<(op @a)>;");
  // Equal instances are one def, which the first of them made.
  assert_written("1", "a", "def Y : Holder<Holder<(op @a)>.D>; def X : Holder<Holder<(op a)>.D>;");
}

TEST(through_operators) {
  assert_written("2", "a", "class C<dag d> : Holder<!con((op a), d, (op a))>; def X : C<(op @a)>;");
  assert_written("0", "op", "def X : Holder<!con((?:$n a), (@op a), (op a))>;");
  assert_written("1", "a", "class C<bit c> : Holder<!if(c, (op a), (op @a))>; def X : C<0>;");
  assert_written("1", "a",
                 "class C<int c> : Holder<!cond(c : (op a), 1 : (op @a))>; def X : C<0>;");
  assert_written("21", "a:$x",
                 "class C<dag d> : Holder<!foreach(x, d, !subst(a, b, x))>;\n"
                 "def X : C<(op (op b:$x), (op @a:$x))>;");
  assert_written("2", "x:$y",
                 "def X : Holder<!foldl((op a:$y), [a, a], t, x, !con(t, (op @x:$y)))>;");
  assert_written("1", "a", "def X : Holder<!getdagarg<dag>((op (op a):$p, (op @a):$q), \"q\")>;");
  assert_written("1", "!dag(op, l, [\"n\"])",
                 "class C<list<Op> l> : Holder<!con(@!dag(op, l, [\"n\"]), !dag(op, l, [\"n\"]))>;"
                 "def X : C<[op]>;");
  assert_written("0", "!setdagop((op a), other)", "def X : Holder<@!setdagop((op a), other)>;");
  assert_written("1", "a", "def X : Holder<!setdagname(!setdagop((op @a), other), 0, \"n\")>;");
}

TEST(a_trace_changes_no_value) {
  assert_written("1", "a",
                 "defvar d = !con((op:$o a:$x), (op b)); def Y : Holder<Holder<d>.D>;\n"
                 "assert !eq(Holder<d>, Holder<(op:$o a:$x, b)>), \"one instance\";\n"
                 "def X : Holder<!if(!and(!eq(Holder<d>, Holder<(op:$o a:$x, b)>),\n"
                 "  !eq(!repr(d), \"(op:$o a:$x, b)\"), !eq(!getdagopname(d), \"o\"),\n"
                 "  !eq(!getdagname(d, 0), \"x\"), !not(!initialized(!getdagname(d, 1)))),\n"
                 "  (op @a), (op a))>;");
}

TEST(a_value_that_is_evaluated_later_has_its_places) {
  Loaded loaded;
  assert_true(load(&loaded, "def X : Holder<(op @a)>;", 1));
  assert_range(&loaded, locate(&loaded, field_d_of_x(&loaded), "1"), loaded.marks[0], "a");
  assert_int_equal(locate(&loaded, field_d_of_x(&loaded), "").begin, NO_LOCATION);
  assert_int_equal(locate(&loaded, field_d_of_x(&loaded), "2").begin, NO_LOCATION);
  Source *const source = add_marked(&loaded, "", "(op (op a), (op @a), X.D)");
  assert_true(records_evaluate(loaded.records, source));
  const ValuePath path = {.source_start = source->start};
  assert_range(&loaded, locate(&loaded, path, "21"), loaded.marks[0], "a");
  assert_true(locate(&loaded, path, "31").begin < source->start);
  unload(&loaded);
}

static void assert_literal(const char *marked) {
  Loaded loaded;
  assert_true(load(&loaded, marked, 1));
  const ValuePath path = field_d_of_x(&loaded);
  const Symbol text = init_string(record_field(path.def, path.field));
  assert_int_equal(records_locate_text(loaded.records, path.def, text), loaded.marks[0]);
  unload(&loaded);
}

#define TEXT_HOLDER "class T<string s> { string D = s; } def Y : T<\"t\">;\n"

TEST(a_text_is_at_the_literal_that_it_came_from) {
  assert_literal(TEXT_HOLDER "def X : T</* [{t}] */ [{@t}]>;");
  assert_literal(TEXT_HOLDER "def X : T<\n#ifdef Z\n\"t\"\n#else\n\"@t\"\n#endif\n>;");
  assert_literal(TEXT_HOLDER "def X : T<\"@\\\"t\" \"\\\"\">;");
  assert_literal(TEXT_HOLDER "def X : T<\"t\"> { let D = \"@t\"; }");
  assert_literal(TEXT_HOLDER "let D = \"@t\" in def X : T<\"u\">; def Z : T<\"t\">;");
  assert_literal(TEXT_HOLDER "class C : T<\"@t\">; def X : C; def Z : T<\"t\">;");
  assert_literal(TEXT_HOLDER "multiclass M<string s> { def NAME : T<s>; }\n"
                             "defm W : M<\"t\">; defm X : M<\"@t\">;");
  assert_literal(TEXT_HOLDER "defvar v = \"@u\"; def X : T<v>; def Z : T<\"u\">;");
  assert_literal(TEXT_HOLDER "def X : T<\"t\" # \"u\">; // \"tu\"");
}

TEST(a_definition_has_its_whole_range) {
  Loaded loaded;
  assert_true(load(&loaded,
                   "@class C { int i; } multiclass M { @def NAME : C { let i = 1; } }\n"
                   "#ifndef Z\n@defm X :\n#endif\n M ;",
                   1));
  const Records *const records = loaded.records;
  assert_range(&loaded, records_extent(records, record_location(records_class(records, "C"))),
               loaded.marks[0], "class C { int i; }");
  Origins origins = {0};
  record_origins(records, records_def(records, "X"), &origins);
  assert_int_equal(origins.count, 2);
  assert_range(&loaded, records_extent(records, origins.items[0].location), loaded.marks[1],
               "def NAME : C { let i = 1; }");
  assert_range(&loaded, records_extent(records, origins.items[1].location), loaded.marks[2],
               "defm X :\n#endif\n M ;");
  VEC_FREE(&origins);
  unload(&loaded);
}

static void assert_error(const char *text, const char *marked) {
  Loaded loaded;
  assert_false(load(&loaded, marked, 2));
  assert_int_equal(loaded.diagnostics.count, 1);
  assert_int_equal(records_session(loaded.records)->error_count, 1);
  assert_range(&loaded, loaded.diagnostics.items->range, loaded.marks[0], text);
  unload(&loaded);
}

TEST(an_error_is_at_the_one_of_equal_expressions_that_failed) {
  assert_error("!div(1, n)",
               "class C<int n> { int x = !if(n, !div(1, n), @!div(1, n)); } def : C<0>;");
  assert_error("!div(1, n)",
               "class C<int n> { int x = !if(!not(n), @!div(1, n), !div(1, n)); } def : C<0>;");
  assert_error("!div(1, i)", "foreach i = [0] in def { int x = @!div(1, i); }\n"
                             "foreach i = [1] in def { int x = !div(1, i); }");
  assert_error("(op a)", "def { int x = !add(1, @(op a)); }");
}

TEST(a_second_load_repeats_no_diagnostic) {
  Loaded loaded;
  assert_false(
      load(&loaded, "@dump \"1\"; def : @Absent; def { int x = @!div(1, 0); } @dump \"2\";", 2));
  assert_int_equal(loaded.diagnostics.count, 4);
  for (uint32_t i = 0; i < 4; i++)
    assert_int_equal(loaded.diagnostics.items[i].range.begin, loaded.marks[i]);
  assert_int_equal(records_session(loaded.records)->error_count, 2);
  unload(&loaded);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(equal_dags_are_told_apart),
      cmocka_unit_test(through_classes_multiclasses_loops_and_variables),
      cmocka_unit_test(through_operators),
      cmocka_unit_test(a_trace_changes_no_value),
      cmocka_unit_test(a_value_that_is_evaluated_later_has_its_places),
      cmocka_unit_test(a_text_is_at_the_literal_that_it_came_from),
      cmocka_unit_test(a_definition_has_its_whole_range),
      cmocka_unit_test(an_error_is_at_the_one_of_equal_expressions_that_failed),
      cmocka_unit_test(a_second_load_repeats_no_diagnostic),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
