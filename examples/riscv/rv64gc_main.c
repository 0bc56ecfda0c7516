// Disassembles the RV64GC machine code on the standard input.
#include "rv64gc_hooks.h"

#include <stdio.h>

static const char *text_of(const DagfoldMc *mc, const uint8_t *bytes, size_t size, char *letters,
                           size_t room) {
  DagfoldInst inst;
  DagfoldText text = dagfold_text(letters, room);
  DagfoldMcStatus status = rv64gc_decode(mc, bytes, size, &inst);
  if (status == DAGFOLD_MC_OK)
    status = rv64gc_print(mc, &inst, &text);
  return status == DAGFOLD_MC_OK ? letters : dagfold_mc_status_text(status);
}

int main(int count, char **arguments) {
  if (count > 1) {
    fprintf(stderr, "usage: %s < FILE\n", arguments[0]);
    return 2;
  }
  bool features[RV64GC_MC_FEATURES];
  const DagfoldMc mc = rv64gc_start(features);
  uint8_t bytes[4];
  for (size_t offset = 0, size; fread(bytes, 1, 1, stdin); offset += size) {
    char letters[128];
    size = 1 + fread(bytes + 1, 1, rv64gc_length(bytes[0]) - 1, stdin);
    printf("%8zx:  ", offset);
    for (size_t i = size; i--;)
      printf("%02x", bytes[i]);
    printf("%*s%s\n", 10 - 2 * (int)size, "", text_of(&mc, bytes, size, letters, sizeof letters));
  }
  if (!ferror(stdin) && !fflush(stdout))
    return 0;
  perror(arguments[0]);
  return 1;
}
