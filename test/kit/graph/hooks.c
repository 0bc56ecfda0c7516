// The graph library with a description whose code is C++, and so has to be supplied as hooks.
#include "hooked.h"
#include <dagfold/graph.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static bool split_address(const DagfoldCall *call) {
  call->results[0] = dagfold_use(call->value);
  call->results[1] = dagfold_immediate(0, call->type);
  return true;
}

static void a_missing_hook_is_named_and_can_be_supplied(void **state) {
  (void)state;
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &hooked_target});
  DfgBlock *const block = dfg_add_block(dfg_add_function(session, "f"), "entry");
  const DfgValue address = dfg_argument(block, HOOKED_TYPE_i32, 0);
  const DfgValue loaded = dfg_load(block, HOOKED_TYPE_i32, address, NULL);
  dfg_store(block, loaded, address, NULL);

  assert_false(dfg_select(session));
  assert_int_equal(dfg_status(session), DFG_MISSING_HOOK);
  assert_non_null(strstr(dfg_error(session), "the best pattern needs the hook 'selectAddress<4>'"));
  assert_ptr_equal(block->last->operands[0].node, loaded.node);
  assert_int_equal(loaded.node->kind, DFG_OPERATION);

  DagfoldHook *const hooks[HOOKED_HOOKS] = {[HOOKED_HOOK_address] = split_address};
  dfg_options(session)->selector.hooks = hooks;
  dfg_clear_error(session);
  assert_true(dfg_select(session));
  assert_int_equal(block->last->operands[0].node->instruction, HOOKED_INSN_LOAD);
  dfg_close(session);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_missing_hook_is_named_and_can_be_supplied)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
