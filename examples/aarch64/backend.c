// The passes, from a graph of generic operations to assembly.
#include "backend.h"
#include "../mini/mini.h"

bool compile_for_aarch64(DfgSession *session, const char *cpu, const char *attributes) {
  static const DfgPass passes[] = {
      DFG_PASS(lower_operations), DFG_PASS(dfg_merge_identical), DFG_PASS(dfg_remove_dead),
      DFG_PASS(dfg_select),       DFG_PASS(dfg_schedule),        DFG_PASS(allocate_registers),
      DFG_PASS(expand_pseudos),   DFG_PASS(dfg_print),
  };
  // Those that the processor and the attributes do not decide, such as ForCodeSize, stay off.
  bool features[AARCH64_FEATURES] = {0};
  const char *const unknown = aarch64_choose_features(cpu, attributes, features, NULL);
  if (unknown)
    return dfg_fail(session, DFG_INVALID, "no processor or feature is called '%.*s'",
                    (int)strcspn(unknown, ","), unknown);
  DagfoldHook *hooks[AARCH64_HOOKS];
  set_aarch64_hooks(hooks);
  DfgOptions *const options = dfg_options(session);
  options->selector.features = features;
  options->selector.hooks = hooks;
  options->syntax = &aarch64_syntax;
  const bool is_done = dfg_run(session, passes, sizeof passes / sizeof *passes);
  options->selector.features = NULL;
  options->selector.hooks = NULL;
  return is_done;
}
