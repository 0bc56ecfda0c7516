#include "records/resolve/speculation.h"

#include "records/operators/operators.h"

// Each level of a recursion that never ends would run a speculation down to the depth limit. After
// this many in one statement, speculations are not worth starting.
enum { MAX_RUNAWAYS = 64 };

Reachability arm_reachability(const Records *records, Init condition, Reachability *rest) {
  const Reachability reached = *rest;
  int64_t number;
  if (reached == ARM_DEAD)
    return ARM_DEAD;
  if (!init_integer(records, condition, &number))
    return *rest = ARM_UNDECIDED;
  if (!number)
    return ARM_DEAD;
  *rest = ARM_DEAD;
  return reached;
}

void show_dump(Records *records, Location at, Init message) {
  if (records->speculation.is_active)
    VEC_PUSH(&records->speculation.dumps, (HeldDump){at, message});
  else if (is_string(message))
    report_remark(records->session, at, "%s", store_text(records, init_string(message)));
  else
    fail_evaluation(records, at, "dump needs a string or a def, but has %s",
                    init_text(records, message));
}

static void discard_defs(Records *records, uint32_t kept) {
  VEC_EACH (instance, &records->speculation.instances) {
    unresolved_of(records, *instance)->stamp = 0;
  }
  fold_cache_forget_defs(records->fold_cache);
  while (records->defs.count > kept) {
    const Record *const def = VEC_POP(&records->defs);
    if (def_named(records, record_symbol(def)) == make_def(def))
      set_def_named(records, record_symbol(def), NO_INIT);
  }
}

bool speculate(Records *records, void (*work)(void *context), void *context) {
  assert(!records->speculation.is_active);
  Speculation *const speculation = &records->speculation;
  if (speculation->runaways >= MAX_RUNAWAYS)
    return false;
  const uint32_t def_count = records->defs.count;
  const uint32_t record_count = records->record_count;
  const uint32_t anonymous_count = records->anonymous_count;
  speculation->dumps.count = speculation->instances.count = 0;
  speculation->is_active = true;
  const bool succeeded = try_evaluating(records, work, context);
  speculation->is_active = false;
  if (succeeded) {
    VEC_EACH (dump, &speculation->dumps) {
      show_dump(records, dump->location, dump->message);
    }
    return true;
  }
  if (!speculation->has_failed)
    fail_quietly(records); // an error that counts in any arm
  speculation->has_failed = false;
  discard_defs(records, def_count);
  records->record_count = record_count;
  records->anonymous_count = anonymous_count;
  return false;
}
