// What the graph library's tests share.
#include "fixture.h"
#include <stdlib.h>

int open_fixture(void **state) {
  Fixture *const fixture = *state = calloc(1, sizeof *fixture);
  fixture->session = dfg_open(&(DfgOptions){.target = &test_target, .verify = true});
  fixture->function = dfg_add_function(fixture->session, "f");
  fixture->entry = dfg_add_block(fixture->function, "entry");
  fixture->a = dfg_argument(fixture->entry, I32, 0);
  fixture->b = dfg_argument(fixture->entry, I32, 1);
  return 0;
}

int close_fixture(void **state) {
  Fixture *const fixture = *state;
  dfg_close(fixture->session);
  free(fixture->text);
  free(fixture);
  return 0;
}

DfgNode *finish(DfgBlock *block, DfgValue result) {
  return dfg_return(block, TEST_OP_ret, &result, 1);
}

DfgValue apply(Fixture *fixture, unsigned opcode, DfgValue left, DfgValue right) {
  return dfg_binary(fixture->entry, opcode, left, right);
}

void run(Fixture *fixture, bool (*pass)(DfgSession *)) {
  const bool is_done = dfg_run(fixture->session, &(DfgPass){"the pass", pass}, 1);
  assert_string_equal(dfg_error(fixture->session), "");
  assert_true(is_done);
}

const char *written_by(Fixture *fixture, bool (*pass)(DfgSession *)) {
  size_t size;
  free(fixture->text);
  FILE *const output = dfg_options(fixture->session)->output =
      open_memstream(&fixture->text, &size);
  run(fixture, pass);
  fclose(output);
  return fixture->text;
}

const char *compiled(Fixture *fixture) {
  static const DfgPass passes[] = {DFG_PASS(dfg_merge_identical), DFG_PASS(dfg_remove_dead),
                                   DFG_PASS(dfg_select), DFG_PASS(dfg_schedule)};
  dfg_run(fixture->session, passes, sizeof passes / sizeof *passes);
  FILE *const words = fmemopen(fixture->mnemonics, sizeof fixture->mnemonics, "w");
  for (const char *line = written_by(fixture, dfg_print); (line = strstr(line, "\n\t"));) {
    line += 2;
    if (*line != '.' && *line != '%')
      fprintf(words, "%s%.*s", ftell(words) ? " " : "", (int)strcspn(line, " \n"), line);
  }
  fclose(words);
  return fixture->mnemonics;
}

void expect_within(const char *text, const char *part) {
  if (!strstr(text, part))
    fail_msg("\"%s\" is not in \"%s\"", part, text);
}

void expect_error(Fixture *fixture, DfgStatus status, const char *words) {
  expect_within(dfg_error(fixture->session), words);
  assert_int_equal(dfg_status(fixture->session), status);
  dfg_clear_error(fixture->session);
}
