// The front end as a host such as an editor uses it: text from memory, ranges, and diagnostics as
// data. Each test of parsing runs with the parser thread and without.
#include "grammar/parse.h"
#include "records/records.h"
#include "support/source/printer.h"
#include "test/unit.h"

typedef struct File {
  const char *path, *text;
} File;

typedef struct Host {
  const File *files; // ends with a null path
  unsigned loads;
  DiagnosticList diagnostics;
  Session *session;
  Buffer out;
} Host;

static bool load_from_memory(void *context, const SourceRequest *request, SourceText *loaded) {
  Host *const host = context;
  if (request->kind == SOURCE_BUILT_IN)
    return load_source(request, loaded);
  for (const File *file = host->files; file->path; file++)
    if (strcmp(file->path, request->path) == 0) {
      host->loads++;
      if (file->text)
        buffer_text(&loaded->text, file->text);
      else
        loaded->problem = "it is locked";
      return true;
    }
  return false;
}

// Returns the first file, as the root.
static Source *start(Host *host, const File *files, unsigned threads) {
  static const EmbeddedFile built_in[] = {
      {"one.td", "def One;", 8}, {"two.td", "def Two;", 8}, {0}};
  *host = (Host){files, .session = session_create(collect_diagnostic, &host->diagnostics)};
  host->session->threads = threads;
  Sources *const sources = &host->session->sources;
  *sources = (Sources){.embedded = built_in, .load = load_from_memory, .load_context = host};
  VEC_PUSH(&sources->include_folders, "lib");
  const char *problem;
  return sources_read(sources, files->path, &problem);
}

static void finish(Host *host) {
  session_destroy(host->session);
  diagnostic_list_free(&host->diagnostics);
  buffer_free(&host->out);
}

static void write_text(Host *host, Range range) {
  const Source *const source = sources_at(&host->session->sources, range.begin);
  buffer_format(&host->out, "`%.*s`", (int)(range.end - range.begin),
                source->text + (range.begin - source->start));
}

static void write_place(Host *host, Range range) {
  Sources *const sources = &host->session->sources;
  for (Location at = range.begin; at; at = sources_at(sources, at)->included_at) {
    const Position position = sources_position(sources, at);
    buffer_format(&host->out, "%s:%u:%u ", position.source->path, position.line, position.column);
  }
  if (range.begin)
    write_text(host, range);
}

// A line for each diagnostic: its severity, and the places of it and of its notes.
static const char *summary(Host *host) {
  VEC_EACH (diagnostic, &host->diagnostics) {
    buffer_format(&host->out, "%c ", "EWR"[diagnostic->severity]);
    write_place(host, diagnostic->range);
    for (uint32_t i = 0; i < diagnostic->note_count; i++) {
      buffer_text(&host->out, " + ");
      write_place(host, diagnostic->notes[i].range);
    }
    buffer_char(&host->out, '\n');
  }
  return buffer_string(&host->out);
}

static void assert_diagnostics(const File *files, const char *expected) {
  for (unsigned threads = 1; threads <= 2; threads++) {
    Host host;
    Source *const root = start(&host, files, threads);
    Records *const records = records_create(host.session);
    records_load(records, root);
    assert_string_equal(summary(&host), expected);
    records_destroy(records);
    finish(&host);
  }
}

TEST(diagnostics_come_in_order_with_their_notes_and_includes) {
  assert_diagnostics((File[]){{"root.td", "def First;\ninclude \"a.td\"\ndump \"x\";\n#else\n"},
                              {"lib/a.td", "#define M\n#define M\n include \"b.td\""},
                              {"b.td", "def First;"},
                              {0}},
                     "W lib/a.td:2:1 root.td:2:9 `#define`\n"
                     "E b.td:1:5 lib/a.td:3:10 root.td:2:9 `First` + root.td:1:5 `First`\n"
                     "R root.td:3:1 `dump`\n"
                     "E root.td:4:1 `#else`\n");
  assert_diagnostics((File[]){{"root.td", "#ifdef A\n#else\n#else\n"}, {0}},
                     "E root.td:3:1 `#else` + root.td:2:1 `#else`\n");
  assert_diagnostics((File[]){{"root.td", "def A { int x = [1 [{a\nb}]; }"}, {0}},
                     "E root.td:1:20 `[{a\nb}]`\n");
  assert_diagnostics((File[]){{"root.td", "include \"a\\\"b.td\""}, {"a\"b.td", NULL}, {0}},
                     "E root.td:1:9 `\"a\\\"b.td\"`\n");
}

TEST(lines_and_columns_are_the_users_despite_crlf_and_a_byte_order_mark) {
  assert_diagnostics(
      (File[]){{"root.td",
                "\xef\xbb\xbf"
                "def A : X;\r\n\r\n/* \xc3\xa9\r\n \xf0\x9f\x98\x80 */ include \"b.td\"\r\n"},
               {"b.td", "\xef\xbb\xbf\r\rdef B { code c = [{\r\n}]; }\r\n\tdef C : Y;"},
               {0}},
      "E root.td:1:9 `X`\n"
      "E b.td:5:10 root.td:4:15 `Y`\n");
}

TEST(a_host_overrides_some_files_and_leaves_the_rest) {
  const File files[] = {{"root.td", "include \"one.td\"\ninclude \"two.td\"\ninclude \"empty.td\""},
                        {"two.td", "def Mine;"},
                        {"empty.td", ""},
                        {0}};
  for (unsigned threads = 1; threads <= 2; threads++) {
    Host host;
    Source *const root = start(&host, files, threads);
    for (int round = 0; round < 2; round++) {
      Records *const records = records_create(host.session);
      assert_true(records_load(records, root));
      assert_true(records_def(records, "One") && records_def(records, "Mine"));
      assert_null(records_def(records, "Two"));
      records_destroy(records);
      // The second parse reads what the first one kept.
      assert_int_equal(host.loads, 3);
      assert_int_equal(host.session->sources.opened.count, 4);
    }
    const char *problem;
    assert_null(sources_read(&host.session->sources, "absent.td", &problem));
    assert_string_equal(problem, "there is no such file");
    finish(&host);
  }
}

static void write_type(Host *host, const TypeExpr *type) {
  for (; type; type = type->kind == TYPE_EXPR_LIST ? type->element : NULL)
    write_text(host, type->range);
}

static void write_exprs(Host *host, const Expr *expr) {
  for (; expr; expr = expr->next) {
    assert_true(range_holds(expr->range, expr->location));
    write_text(host, expr->range);
    if (expr->kind == EXPR_LIST || expr->kind == EXPR_CALL)
      write_type(host, expr->type);
    write_exprs(host, expr->parts);
  }
}

static bool write_statements(void *host, const Stmt *stmt) {
  for (; stmt; stmt = stmt->next) {
    write_text(host, stmt->range);
    write_statements(host, stmt->parameters);
    if (stmt->kind == STMT_DECLARE || stmt->kind == STMT_DEFSET || stmt->kind == STMT_DEFTYPE)
      write_type(host, stmt->type);
    else
      write_exprs(host, stmt->parents);
    write_exprs(host, stmt->value);
    write_statements(host, stmt->body);
  }
  return true;
}

// The text is one statement, and `parts` the text of each node within it.
static void assert_ranges(const char *text, const char *parts) {
  for (unsigned threads = 1; threads <= 2; threads++) {
    char padded[200], expected[400];
    snprintf(padded, sizeof padded, " %s  // end", text);
    snprintf(expected, sizeof expected, "`%s`%s", text, parts);
    Host host;
    Source *const root = start(&host, (File[]){{"root.td", padded}, {0}}, threads);
    assert_true(parse_statements(host.session, root, write_statements, &host));
    assert_string_equal(buffer_string(&host.out), expected);
    finish(&host);
  }
}

TEST(every_value_has_the_range_of_its_text) {
  assert_ranges("dump (op:$o a , $b , (in_ ) :$c ) ;",
                "`(op:$o a , $b , (in_ ) :$c )``op:$o``op``a``$b``$b``(in_ ) :$c``(in_ )``in_`");
  assert_ranges("dump a.b [1-2] {0} # \"x\" \"y\" ;",
                "`a.b [1-2] {0} # \"x\" \"y\"``a.b [1-2] {0}`"
                "`a.b [1-2]``a.b``a``1-2``1``-2``0``\"x\" \"y\"`");
  assert_ranges("dump [ [] , [ ? ]<bit> ] ;", "`[ [] , [ ? ]<bit> ]``[]``[ ? ]<bit>``bit``?`");
  assert_ranges("dump !cast<list<A> >(!cond(true : [{ } }] , 0b1 : C<x = {} > ) ) ;",
                "`!cast<list<A> >(!cond(true : [{ } }] , 0b1 : C<x = {} > ) )``list<A>``A`"
                "`!cond(true : [{ } }] , 0b1 : C<x = {} > )``true : [{ } }]``true``[{ } }]`"
                "`0b1 : C<x = {} >``0b1``C<x = {} >``x = {}``x``{}`");
}

TEST(every_statement_has_the_range_of_its_text) {
  assert_ranges("class A<int a , bits<2> b = 1 > : B { field int c ; let c{0} = 1 ; }",
                "`int a``int``bits<2> b = 1``bits<2>``1``B``field int c ;``int`"
                "`let c{0} = 1 ;``0``1`");
  assert_ranges("let a = 1 , append b = c in foreach i = 0...1 in def ;",
                "`a = 1``1``append b = c``c``foreach i = 0...1 in def ;``0...1``0``1``def ;`");
  assert_ranges("if x then { } else defm n[0] # : M<> ;",
                "`defm n[0] # : M<> ;``M<>``n[0] #``n[0]``n``0``x`");
}

TEST(the_printer_has_the_limit_and_the_colour) {
  DiagnosticPrinter printer = {tmpfile(), .colour = true, .error_limit = 1};
  Session *const session = session_create(print_diagnostic, &printer);
  for (int i = 0; i < 3; i++) {
    report_error(session, NO_LOCATION, "error %d", i);
    report_note(session, NO_LOCATION, "kept");
    report_end(session);
    report_note(session, NO_LOCATION, "dropped");
  }
  assert_int_equal(session->error_count, 3);
  session_destroy(session);
  char text[200] = "";
  rewind(printer.stream);
  assert_in_range(fread(text, 1, sizeof text, printer.stream), 1, sizeof text - 1);
  assert_string_equal(text, "dagfold: \033[1;31merror\033[0m: error 0\n"
                            "dagfold: \033[1;36mnote\033[0m: kept\n"
                            "dagfold: note: further errors are not shown\n");
  fclose(printer.stream);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(diagnostics_come_in_order_with_their_notes_and_includes),
      cmocka_unit_test(lines_and_columns_are_the_users_despite_crlf_and_a_byte_order_mark),
      cmocka_unit_test(a_host_overrides_some_files_and_leaves_the_rest),
      cmocka_unit_test(every_value_has_the_range_of_its_text),
      cmocka_unit_test(every_statement_has_the_range_of_its_text),
      cmocka_unit_test(the_printer_has_the_limit_and_the_colour),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
