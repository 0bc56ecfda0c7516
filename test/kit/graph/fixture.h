// A session on the test target, with a function of two arguments whose entry block is still open.
#ifndef DAGFOLD_TEST_KIT_GRAPH_FIXTURE_H
#define DAGFOLD_TEST_KIT_GRAPH_FIXTURE_H

#include "test.h"
#include <dagfold/graph.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { I32 = TEST_TYPE_i32 };

typedef struct Fixture {
  DfgSession *session;
  DfgFunction *function;
  DfgBlock *entry;
  DfgValue a, b;
  char *text;
  char mnemonics[256];
} Fixture;

int open_fixture(void **state);
int close_fixture(void **state);
#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, open_fixture, close_fixture)

DfgNode *finish(DfgBlock *block, DfgValue result);
// A dfg_binary in the entry block.
DfgValue apply(Fixture *fixture, unsigned opcode, DfgValue left, DfgValue right);
// Runs a pass with the verifier before and after it, and expects success.
void run(Fixture *fixture, bool (*pass)(DfgSession *));
// The same, and returns what it wrote. The text lasts until the next call.
const char *written_by(Fixture *fixture, bool (*pass)(DfgSession *));
// Runs the usual passes, and returns the mnemonics of the assembly, which is left in `text`.
const char *compiled(Fixture *fixture);
// Expects the session to have this error, and clears it.
void expect_error(Fixture *fixture, DfgStatus status, const char *words);
void expect_within(const char *text, const char *part);

#endif
