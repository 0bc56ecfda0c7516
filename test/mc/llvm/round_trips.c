// round_trips ROUNDS: encodes each instruction with random operands, and decodes it again. It knows
// the target only by its generated header, and learns what fits from the encoder's refusals.
//
// With EMITTERS defined, emitters.inc has a case for each inline function.
#ifndef EMITTERS
#define DAGFOLD_NO_EMITTERS
#endif
#include "t.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TRIES = 20000 };

typedef enum Outcome {
  SAME,
  TWIN, // another instruction has those bits
  NOT_DECODED,
  NEEDS_HOOK,
  NO_ENCODING,
  FAULT,
  OUTCOMES
} Outcome;

typedef struct Trip {
  uint64_t random;
  unsigned number;
  DagfoldInstruction instruction;
  int64_t operands[DAGFOLD_MC_OPERANDS];
  uint8_t bytes[DAGFOLD_MC_BYTES];
  size_t size;
  bool features[T_MC_FEATURES];
} Trip;

static uint64_t next_random(Trip *trip) {
  trip->random ^= trip->random << 13;
  trip->random ^= trip->random >> 7;
  return trip->random ^= trip->random << 17;
}

// Of any width, sign and alignment. Small ones are also the numbers of registers.
static int64_t random_number(Trip *trip) {
  const unsigned width = (unsigned)(next_random(trip) % (next_random(trip) % 4 ? 13 : 58));
  const uint64_t bits = next_random(trip) & ((UINT64_C(1) << width) - 1);
  const int64_t number = (int64_t)(bits << (next_random(trip) % 2 ? 0 : next_random(trip) % 5));
  return next_random(trip) % 4 ? number : -number;
}

static void draw_operand(Trip *trip, unsigned position) {
  const DagfoldOperandInfo info = dagfold_operand_info(&t_mc_target, &trip->instruction, position);
  const DagfoldRegisterClass *const class = &t_mc_target.classes[info.register_class];
  if (info.tied_to >= 0) {
    draw_operand(trip, (unsigned)info.tied_to);
    trip->operands[position] = trip->operands[info.tied_to];
  } else if (info.register_class && class->register_count) {
    trip->operands[position] = class->registers[next_random(trip) % class->register_count];
  } else {
    trip->operands[position] = random_number(trip);
  }
}

static DagfoldMcError encode(Trip *trip) {
  DagfoldCode code = {
      .bytes = trip->bytes, .capacity = sizeof trip->bytes, .mc.features = trip->features};
  t_encode(&code, trip->number, trip->operands, trip->instruction.operand_count);
  trip->size = code.size;
  return code.error;
}

// With the others on, a special case from another extension might take its bits, and refuse them.
static void keep_needed_features(Trip *trip) {
  memset(trip->features, true, sizeof trip->features);
  for (unsigned i = 1; i < T_MC_FEATURES; i++) {
    trip->features[i] = false;
    trip->features[i] = encode(trip).status == DAGFOLD_MC_LACKS_FEATURE;
  }
}

static Outcome fault(const Trip *trip, const char *what, unsigned other) {
  printf("%s", trip->instruction.name);
  for (unsigned i = 0; i < trip->instruction.operand_count; i++)
    printf(" %lld", (long long)trip->operands[i]);
  printf(" [");
  for (size_t i = 0; i < trip->size; i++)
    printf(" 0x%02x", trip->bytes[i]);
  printf(" ] %s %s\n", what, other ? dagfold_instruction(&t_mc_target, other).name : "");
  return FAULT;
}

static bool has_bytes(const Trip *trip, const DagfoldCode *code) {
  return code->size == trip->size && !memcmp(code->bytes, trip->bytes, trip->size);
}

// It must refuse what the tables refuse. A tied input has no parameter, so it cannot be unfit.
static bool emitter_agrees(const Trip *trip) {
#ifdef EMITTERS
  uint8_t bytes[DAGFOLD_MC_BYTES];
  DagfoldCode code = {.bytes = bytes, .capacity = sizeof bytes};
  const int64_t *const operands = trip->operands;
  for (unsigned i = 0; i < trip->instruction.operand_count; i++) {
    const int tie = dagfold_operand_info(&t_mc_target, &trip->instruction, i).tied_to;
    if (tie >= 0 && operands[tie] != operands[i])
      return true;
  }
  switch (trip->number) {
#include "emitters.inc"
  default:
    return true;
  }
  return has_bytes(trip, &code);
#else
  (void)trip;
  return true;
#endif
}

static Outcome decode(const Trip *trip, bool is_decoded) {
  uint8_t bytes[DAGFOLD_MC_BYTES];
  DagfoldCode code = {.bytes = bytes, .capacity = sizeof bytes, .mc.features = trip->features};
  DagfoldInst inst;
  const DagfoldMcStatus status = t_decode(&code.mc, trip->bytes, trip->size, &inst);
  if (status == DAGFOLD_MC_INVALID)
    return is_decoded ? fault(trip, "is decoded as invalid", 0) : NOT_DECODED;
  if (status == DAGFOLD_MC_MISSING_HOOK)
    return inst.instruction == trip->number ? NEEDS_HOOK : TWIN;
  if (inst.instruction == trip->number)
    return inst.size == trip->size && !inst.is_soft_fail &&
                   !memcmp(inst.operands, trip->operands, inst.operand_count * sizeof(int64_t))
               ? SAME
               : fault(trip, "comes back with other operands", 0);
  if (!t_encode(&code, inst.instruction, inst.operands, inst.operand_count))
    return code.error.status == DAGFOLD_MC_MISSING_HOOK
               ? TWIN
               : fault(trip, "cannot be encoded again as", inst.instruction);
  DagfoldInst again;
  if (has_bytes(trip, &code))
    return TWIN;
  // The other may be shorter, or leave bits free that this one fixes. Then no bit may be new.
  for (size_t i = 0; i < code.size; i++)
    if (i >= trip->size || (bytes[i] & ~trip->bytes[i] && !inst.is_soft_fail))
      return fault(trip, "gets other bytes as", inst.instruction);
  return t_decode(&code.mc, bytes, code.size, &again) == DAGFOLD_MC_INVALID
             ? fault(trip, "gets invalid bytes as", inst.instruction)
             : TWIN;
}

static Outcome run_trip(Trip *trip, bool is_decoded) {
  if (trip->instruction.operand_count > DAGFOLD_MC_OPERANDS)
    return NO_ENCODING;
  for (unsigned i = 0; i < trip->instruction.operand_count; i++)
    draw_operand(trip, i);
  for (unsigned tries = 0; tries < MOST_TRIES; tries++) {
    const DagfoldMcError error = encode(trip);
    if (!emitter_agrees(trip))
      return fault(trip, "differs from its inline function", 0);
    if (error.status == DAGFOLD_MC_OK)
      return decode(trip, is_decoded);
    if (error.status != DAGFOLD_MC_BAD_OPERAND)
      return error.status == DAGFOLD_MC_MISSING_HOOK ? NEEDS_HOOK : NO_ENCODING;
    draw_operand(trip, error.operand);
  }
  return fault(trip, "takes no operands that were tried", 0);
}

int main(int argc, char **argv) {
  const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
  unsigned counts[OUTCOMES] = {0};
  Trip trip = {.random = UINT64_C(0x9e3779b97f4a7c15)};
  for (trip.number = DAGFOLD_COPY + 1; trip.number < t_mc_target.instruction_limit; trip.number++) {
    Outcome best = NO_ENCODING;
    trip.instruction = dagfold_instruction(&t_mc_target, trip.number);
    keep_needed_features(&trip);
    for (long round = 0; round < rounds && best != FAULT; round++) {
      const Outcome outcome =
          run_trip(&trip, t_mc_Instruction_isCodeGenOnly[trip.number] == 0 &&
                              t_mc_Instruction_isAsmParserOnly[trip.number] == 0);
      best = outcome < best || outcome == FAULT ? outcome : best;
    }
    counts[best]++;
  }
  printf("%u come back, %u as a twin, %u are never decoded, %u need a hook, %u fail\n",
         counts[SAME], counts[TWIN], counts[NOT_DECODED], counts[NEEDS_HOOK], counts[FAULT]);
  return counts[FAULT] || !(counts[SAME] + counts[NEEDS_HOOK]);
}
