// Selects and prints the instructions for `f(x) = x + 42`.
#include "calc.h"
#include <dagfold/graph.h>

int main(void) {
  static const DfgPass passes[] = {DFG_PASS(dfg_select), DFG_PASS(dfg_print)};
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &calc_target, .verify = true});
  if (!session)
    return 1;
  DfgBlock *const block = dfg_add_block(dfg_add_function(session, "f"), "entry");
  const DfgValue x = dfg_argument(block, CALC_TYPE_i32, 0);
  const DfgValue sum = dfg_binary(block, CALC_OP_add, x, dfg_constant(block, CALC_TYPE_i32, 42));
  dfg_return(block, CALC_OP_ret, &sum, 1);

  const bool is_done = dfg_run(session, passes, sizeof passes / sizeof *passes);
  if (!is_done)
    fprintf(stderr, "%s\n", dfg_error(session));
  dfg_close(session);
  return is_done ? 0 : 1;
}
