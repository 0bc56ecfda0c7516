// x86-64 for the JIT. Every instruction has its bits in the description.
#include "jit.h"

static bool print_address(DagfoldMcCall *call) {
  enum { BASE, INDEX, SCALE, DISPLACEMENT };
  const int64_t *const parts = call->operands + call->first;
  dagfold_put_number(call->text, parts[DISPLACEMENT]);
  dagfold_put_char(call->text, '(');
  call->put_register(call, parts[BASE]);
  if (parts[INDEX]) {
    dagfold_put_char(call->text, ',');
    call->put_register(call, parts[INDEX]);
    dagfold_put_char(call->text, ',');
    dagfold_put_number(call->text, parts[SCALE]);
  }
  dagfold_put_char(call->text, ')');
  return true;
}

static DagfoldMcHook *const hooks[X86_MC_HOOKS] = {[X86_MC_HOOK_print_address] = print_address};

const Coder x86_coder = {
#if defined __x86_64__ && defined __LP64__
    .is_native = true,
#endif
    .mc = {.hooks = hooks, .register_prefix = "%"},
    .encode = x86_encode,
    .encode_label = x86_encode_label,
    .resolve = x86_resolve,
    .decode = x86_decode,
    .print = x86_print};
