// Holds pruned machine code, with the prefix `p`, against the whole, with the prefix `w`.
//
// usage: words CPU ATTRIBUTES COUNT
//
// The words are all those of 16 bits, and then random ones up to the count.
#include "p.h"
#include "w.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 1 << 13, LINE = 512 };

typedef struct Coder {
  const DagfoldTarget *target;
  DagfoldMcStatus (*decode)(const DagfoldMc *, const uint8_t *, size_t, DagfoldInst *);
  unsigned (*identify)(const DagfoldMc *, const uint8_t *, size_t, unsigned *);
  DagfoldMcStatus (*print)(const DagfoldMc *, const DagfoldInst *, DagfoldText *);
  bool (*encode)(DagfoldCode *, unsigned, const int64_t *, unsigned);
  bool (*encode_label)(DagfoldCode *, unsigned, const int64_t *, unsigned, unsigned, DagfoldLabel);
  bool (*resolve)(DagfoldCode *);
  DagfoldMc mc;
} Coder;

#define CODER(x)                                                                                   \
  {                                                                                                \
    &x##_mc_target, x##_decode, x##_identify, x##_print, x##_encode, x##_encode_label,             \
        x##_resolve, {                                                                             \
      .features = x##_features, .shows_raw = true                                                  \
    }                                                                                              \
  }

static void put_bytes(DagfoldText *text, const DagfoldCode *code, size_t most) {
  for (size_t i = 0; i < code->size && i < most; i++) {
    dagfold_put_text(text, " ");
    dagfold_put_number(text, code->bytes[i]);
  }
}

// Says what the word is decoded, printed and encoded as. Returns whether it is an instruction.
static bool describe_word(const Coder *coder, const uint8_t *bytes, DagfoldText *text) {
  uint8_t again[DAGFOLD_MC_BYTES];
  DagfoldCode code = {.bytes = again, .capacity = sizeof again, .mc = coder->mc};
  DagfoldInst inst;
  const DagfoldMcStatus status = coder->decode(&coder->mc, bytes, 8, &inst);
  const unsigned identified = coder->identify(&coder->mc, bytes, 8, NULL);
  dagfold_put_text(text, dagfold_mc_status_text(status));
  dagfold_put_number(text, identified);
  if (status == DAGFOLD_MC_INVALID)
    return false;
  dagfold_put_text(text, dagfold_instruction(coder->target, inst.instruction).name);
  dagfold_put_number(text, inst.instruction);
  coder->print(&coder->mc, &inst, text);
  coder->encode(&code, inst.instruction, inst.operands, inst.operand_count);
  put_bytes(text, &code, sizeof again);
  return true;
}

// Says what NEAR becomes, if the machine has it, with its label so far ahead.
static void describe_jump(const Coder *coder, unsigned distance, DagfoldText *text) {
  uint8_t bytes[ROOM];
  DagfoldLabelPlace place;
  DagfoldFixup fixup;
  DagfoldCode code = {.bytes = bytes,
                      .capacity = ROOM,
                      .labels = &place,
                      .label_capacity = 1,
                      .fixups = &fixup,
                      .fixup_capacity = 1,
                      .mc = coder->mc};
  const DagfoldLabel label = dagfold_new_label(&code);
  dagfold_bind_address(&code, label, distance);
  coder->encode_label(&code, dagfold_find_instruction(coder->target, "NEAR"), &(int64_t){0}, 1, 0,
                      label);
  if (coder->resolve(&code))
    put_bytes(text, &code, DAGFOLD_MC_BYTES);
}

static bool differ(const char *whole, const char *pruned, uint64_t input) {
  if (strcmp(whole, pruned) != 0)
    printf("for %llx\nwhole: %s\npruned: %s\n", (unsigned long long)input, whole, pruned);
  return strcmp(whole, pruned) != 0;
}

int main(int count, char **words) {
  bool w_features[W_MC_FEATURES] = {0}, p_features[P_MC_FEATURES] = {0}, is_open[W_MC_FEATURES];
  Coder whole = CODER(w), pruned = CODER(p);
  if (count != 4 || w_mc_choose_features(words[1], words[2], w_features, is_open) ||
      p_mc_choose_features(NULL, NULL, p_features, NULL))
    return 2;
  unsigned long valid = 0;
  uint64_t state = 0;
  for (unsigned long i = 0, end = strtoul(words[3], NULL, 10); i < end; i++) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    // Open flags are random. Or they are all on, and the pruned code is given none.
    pruned.mc.features = state >> 30 & 1 ? p_features : NULL;
    for (unsigned flag = 1; flag < W_MC_FEATURES; flag++)
      if (is_open[flag])
        w_features[flag] = p_features[flag] = !pruned.mc.features || state >> (32 + flag % 32) & 1;
    const uint64_t word = i >> 16 ? state >> 32 | state << 32 : i;
    uint8_t bytes[8];
    for (unsigned byte = 0; byte < sizeof bytes; byte++)
      bytes[byte] = (uint8_t)(word >> 8 * byte);
    char a[LINE], b[LINE];
    DagfoldText first = dagfold_text(a, LINE), second = dagfold_text(b, LINE);
    valid += describe_word(&whole, bytes, &first);
    describe_word(&pruned, bytes, &second);
    if (i <= ROOM && !(i & (i - 1))) {
      describe_jump(&whole, (unsigned)i, &first);
      describe_jump(&pruned, (unsigned)i, &second);
    }
    if (differ(a, b, word))
      return 1;
  }
  printf("%lu instructions\n", valid);
  return !valid;
}
