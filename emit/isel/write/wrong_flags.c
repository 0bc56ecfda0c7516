// Has a pruned selector refuse flags that contradict its machine.
#include "emit/isel/write/writer.h"

void write_wrong_flags(const SelectorWriter *writer, CWriter *c) {
  enum { NEITHER = 2 };
  WordVec wrong = {0};
  VEC_PUSH(&wrong, NEITHER);
  VEC_EACH (code, &writer->matcher->numbering.kinds[DAGFOLD_FEATURES].code) {
    const Truth truth = (Truth)settled_about(writer->target, code->record).truth;
    VEC_PUSH(&wrong, truth == TRUTH_OPEN ? NEITHER : truth == TRUTH_OFF);
  }
  c_comment(c, "By feature: the value that its flag must not have, or %d if it is open.", NEITHER);
  c_open_array(c, wrong.count, "static const uint8_t df_wrong_flags[]");
  c_numbers(c, &wrong);
  c_close(c);
  c_copy_runtime(c, "wrong_flags.h");
  VEC_FREE(&wrong);
}

void write_flags_check(CWriter *c) {
  c_line(c, "const unsigned flag = selector->features ? df_wrong_flag(selector->features) : 0;");
  c_open(c, "if (flag)");
  c_line(c, "return (DagfoldOutcome){DAGFOLD_WRONG_FEATURES, flag, 0, NULL};");
  c_close(c);
}
