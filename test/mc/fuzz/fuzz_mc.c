// Decodes any bytes, prints what they hold, and encodes that again. Each buffer is on the heap and
// has its exact size, so that a sanitizer sees any step outside it. It suits any description that
// is generated as fuzzed.c with --prefix=t.
#define DAGFOLD_NO_EMITTERS
#include "fuzzed.h"

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>

enum { LONGEST_TEXT = 4096 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A text either fits, and is the whole one, or is left out.
static void print(const DagfoldMc *mc, const DagfoldInst *inst, size_t room) {
  char whole[LONGEST_TEXT], *const letters = malloc(room);
  assert(letters);
  DagfoldText ample = dagfold_text(whole, sizeof whole), tight = dagfold_text(letters, room);
  const DagfoldMcStatus wanted = t_print(mc, inst, &ample), status = t_print(mc, inst, &tight);
  assert(tight.at == letters + strlen(letters));
  if (*whole && strlen(whole) >= room)
    assert(status == DAGFOLD_MC_NO_ROOM && !*letters);
  else if (*whole)
    assert(status == wanted && !strcmp(letters, whole));
  free(letters);
}

// The encoder takes the shortest form, so it needs no more room than the decoded bytes had.
static void encode(const DagfoldMc *mc, const DagfoldInst *inst) {
  DagfoldCode code = {.bytes = malloc(inst->size), .capacity = inst->size, .mc = *mc};
  DagfoldInst again;
  assert(code.bytes);
  if (!t_encode(&code, inst->instruction, inst->operands, inst->operand_count)) {
    assert(code.error.status == DAGFOLD_MC_MISSING_HOOK && !code.size);
  } else {
    assert(t_decode(mc, code.bytes, code.size, &again) != DAGFOLD_MC_INVALID);
    assert(again.instruction != inst->instruction ||
           !memcmp(again.operands, inst->operands, inst->operand_count * sizeof *inst->operands));
  }
  free(code.bytes);
}

// Returns the instruction's size, or 0.
static unsigned decode(const DagfoldMc *mc, const uint8_t *bytes, size_t size, size_t room) {
  DagfoldInst inst;
  unsigned length;
  const DagfoldMcStatus status = t_decode(mc, bytes, size, &inst);
  assert(t_identify(mc, bytes, size, &length) == inst.instruction);
  assert(length == inst.size && length <= size && !length == (status == DAGFOLD_MC_INVALID));
  if (length)
    print(mc, &inst, room);
  if (status == DAGFOLD_MC_OK)
    encode(mc, &inst);
  return length;
}

// The first byte is the room for a text, and the second has options. The code ends the input,
// which libFuzzer keeps on the heap.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 2)
    return 0;
  bool features[T_MC_FEATURES];
  for (unsigned i = 0; i < T_MC_FEATURES; i++)
    features[i] = data[1] >> (4 + i % 4) & 1;
  const DagfoldMc mc = {.features = data[1] & 1 ? features : NULL,
                        .register_prefix = data[1] & 2 ? "%" : NULL,
                        .immediate_prefix = data[1] & 4 ? "$" : NULL,
                        .shows_raw = data[1] & 8};
  for (size_t at = 2; at <= size;) {
    const unsigned length = decode(&mc, data + at, size - at, data[0] + 1U);
    at += length ? length : 1;
  }
  return 0;
}
