// Names each AArch64 instruction, with generated code and with Disarm.
#include "../../../runtime/engine/mc/mc.h"
#include "race.h"

unsigned arm64_identify(const DagfoldMc *mc, const uint8_t *bytes, size_t size, unsigned *length);
unsigned da64_classify(uint32_t word);

static Tally run_ours(void *mc, uint8_t *code, size_t size) {
  Tally tally = {size / 4, 0};
  for (size_t at = 0; at + 4 <= size; at += 4)
    tally.valid += arm64_identify(mc, code + at, size - at, NULL) != 0;
  return tally;
}

static Tally run_disarm(void *unused, uint8_t *code, size_t size) {
  Tally tally = {size / 4, 0};
  (void)unused;
  for (size_t at = 0; at + 4 <= size; at += 4) {
    uint32_t word;
    memcpy(&word, code + at, sizeof word);
    tally.valid += da64_classify(word) != 0;
  }
  return tally;
}

int main(int count, char **arguments) {
  DagfoldMc mc = {0};
  return count != 2 || race(run_ours, run_disarm, &mc, strtol(arguments[1], NULL, 10));
}
