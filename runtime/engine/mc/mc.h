// The types of generated encoders, decoders and printers. Every generated header holds a copy of
// this one, so the copies must come from one version.
#ifndef DAGFOLD_MC_H
#define DAGFOLD_MC_H

#include "../target.h"

#ifdef __GNUC__
#define DF_MC_INLINE DAGFOLD_INLINE __attribute__((always_inline))
#define DF_MC_NOINLINE static __attribute__((noinline, unused))
#define DF_MOSTLY(truth) __builtin_expect(!!(truth), 1)
#else
#define DF_MC_INLINE DAGFOLD_INLINE
#define DF_MC_NOINLINE DAGFOLD_INLINE
#define DF_MOSTLY(truth) (truth)
#endif
#define DF_SELDOM(truth) (!DF_MOSTLY(!(truth)))

enum {
  DAGFOLD_MC_OPERANDS = 64,   // of one instruction
  DAGFOLD_FIXUP_OPERANDS = 8, // of one that refers to a label
  DAGFOLD_MC_BYTES = 32
};

typedef enum DagfoldMcStatus {
  DAGFOLD_MC_OK,
  DAGFOLD_MC_INVALID,     // the bytes start with no instruction
  DAGFOLD_MC_NO_ENCODING, // or, for the printer, no text
  DAGFOLD_MC_LACKS_FEATURE,
  DAGFOLD_MC_OPERAND_COUNT,
  DAGFOLD_MC_BAD_OPERAND, // it is outside its class or its range, misaligned, or unlike its tie
  DAGFOLD_MC_MISSING_HOOK,
  DAGFOLD_MC_NO_ROOM,
  DAGFOLD_MC_UNBOUND_LABEL, // or one that the code does not have
  DAGFOLD_MC_OUT_OF_RANGE,  // no form of the instruction reaches its label
  DAGFOLD_MC_BOUND_TWICE,
  DAGFOLD_MC_MOVED // resolved bytes depend on an address that has changed since
} DagfoldMcStatus;

DAGFOLD_INLINE const char *dagfold_mc_status_text(DagfoldMcStatus status) {
  static const char *const texts[] = {"no error",
                                      "invalid instruction",
                                      "no encoding",
                                      "a feature is off",
                                      "wrong operand count",
                                      "unfit operand",
                                      "missing hook",
                                      "no room",
                                      "unbound label",
                                      "label out of range",
                                      "label bound twice",
                                      "address changed after resolving"};
  return texts[status];
}

// An instruction with its operands: outputs, then inputs, and each part of one that has several. A
// register is its number.
typedef struct DagfoldInst {
  unsigned instruction, operand_count;
  unsigned size;     // in bytes
  bool is_soft_fail; // some bit is not as it should be, but the instruction is this one
  // After DAGFOLD_MC_MISSING_HOOK: the first such hook, and a bit for each operand that is only a
  // raw field.
  const char *missing_hook;
  uint64_t raw;
  int64_t operands[DAGFOLD_MC_OPERANDS];
} DagfoldInst;

// Text

// The caller's buffer. After printing, it ends with a NUL, which `at` points to.
typedef struct DagfoldText {
  char *at, *last;
  bool is_cut;
  bool is_void;             // it has no room even for that
  const char *missing_hook; // the first
} DagfoldText;

DAGFOLD_INLINE DagfoldText dagfold_text(char *buffer, size_t size) {
  DagfoldText text = {NULL, size ? buffer + size - 1 : buffer, false, !size, NULL};
  text.at = buffer;
  return text;
}

DAGFOLD_INLINE void dagfold_put_char(DagfoldText *text, char letter) {
  if (text->at < text->last)
    *text->at++ = letter;
  else
    text->is_cut = true;
}

DAGFOLD_INLINE void dagfold_put_text(DagfoldText *text, const char *letters) {
  while (*letters)
    dagfold_put_char(text, *letters++);
}

// The base is from 2 to 16.
DAGFOLD_INLINE void dagfold_put_digits(DagfoldText *text, uint64_t number, unsigned base) {
  char digits[64];
  unsigned count = 0;
  do
    digits[count++] = "0123456789abcdef"[number % base];
  while (number /= base);
  while (count)
    dagfold_put_char(text, digits[--count]);
}

// A copy of the whole block needs no branch on the length of its text.
DF_MC_INLINE void df_put_letters(DagfoldText *text, const char *block, size_t size, size_t length) {
  if (DF_MOSTLY((size_t)(text->last - text->at) >= size)) {
    memcpy(text->at, block, size);
    text->at += length;
  } else {
    for (size_t i = 0; i < length; i++)
      dagfold_put_char(text, block[i]);
  }
}

// Of a number below 10^8, with one digit in each byte of a word. Each step halves the lanes of that
// word, and divides in all of them with one multiplication.
DF_MC_INLINE void df_put_decimals(DagfoldText *text, uint32_t number) {
  const uint64_t ones = UINT64_MAX / 255, fours = number / 10000 | (uint64_t)(number % 10000) << 32;
  const uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x7f0000007f);
  const uint64_t twos = (fours << 16) - hundreds * (100 * 65536 - 1);
  const uint64_t tens = twos * 103 >> 10 & UINT64_C(0xf000f000f000f);
  const uint64_t digits = (twos << 8) - tens * (10 * 256 - 1);
  const uint64_t zeros = (((digits - 1) & ~digits) >> 7 & ones >> 8) * ones >> 56; // that lead
  const uint64_t all = (digits | '0' * ones) >> 8 * zeros;
  const char block[] = {(char)all,         (char)(all >> 8),  (char)(all >> 16), (char)(all >> 24),
                        (char)(all >> 32), (char)(all >> 40), (char)(all >> 48), (char)(all >> 56)};
  df_put_letters(text, block, sizeof block, (size_t)(8 - zeros));
}

// Its sign and its length take no branch, since neither could be predicted.
DF_MC_INLINE void dagfold_put_number(DagfoldText *text, int64_t number) {
  const uint64_t sign = (uint64_t)number >> 63, size = ((uint64_t)number ^ (0 - sign)) + sign;
  df_put_letters(text, "-", 1, (size_t)sign);
  if (DF_MOSTLY(size < 100000000)) {
    df_put_decimals(text, (uint32_t)size);
  } else {
    DagfoldText copy = *text; // so that the caller's can stay in registers
    dagfold_put_digits(&copy, size, 10);
    *text = copy;
  }
}

// Hooks

struct DagfoldMc;

typedef struct DagfoldMcCall {
  const struct DagfoldMc *mc;
  const DagfoldTarget *target;
  const char *method; // the hook's name, as the description has it
  unsigned instruction;
  int64_t *operands;      // all of them. A decoder sets its own, and those before are set already.
  unsigned operand_count; // a decoder of a variadic instruction may add some
  unsigned first, count;  // the operands that it is for
  // The bits of their field, or of the instruction. An encoder sets them; a decoder reads them.
  uint64_t field;
  uint64_t mask;     // which bits the field has
  bool is_soft_fail; // for a decoder to set
  bool is_refused;   // for the C in a description to set, since that returns a number
  DagfoldText *text; // for a printer, as is the next
  bool (*put_register)(const struct DagfoldMcCall *call, int64_t reg);
} DagfoldMcCall;

// Returns false to refuse the operand or the field.
typedef bool DagfoldMcHook(DagfoldMcCall *call);

// The caller's choices. Any member may be zero.
typedef struct DagfoldMc {
  const bool *features;        // by PREFIX_MC_FEATURE_; null turns all on
  DagfoldMcHook *const *hooks; // by PREFIX_MC_HOOK_
  void *host;                  // for hooks
  const char *register_prefix, *immediate_prefix;
  bool shows_raw; // whether a missing hook prints as <NAME NUMBER>
} DagfoldMc;

// Code

typedef struct DagfoldLabel {
  unsigned number; // from 1
} DagfoldLabel;

typedef struct DagfoldLabelPlace {
  uint64_t place;       // an offset in the code, or an address
  unsigned fixup_count; // of those before it
  bool is_bound, is_address;
} DagfoldLabelPlace;

// An instruction that waits for its label.
typedef struct DagfoldFixup {
  size_t offset;
  size_t growth; // of all those before it
  unsigned instruction, label;
  uint32_t field;  // the label's, in the present form, if nothing else depends on it; or 0
  bool is_written; // whether the code has all but that field
  uint8_t operand_count, position; // the operand there is added to the label
  uint8_t room, size, next_size;   // the bytes that it was given, that it has, and that it needs
  int64_t operands[DAGFOLD_FIXUP_OPERANDS];
} DagfoldFixup;

typedef struct DagfoldMcError {
  DagfoldMcStatus status;
  unsigned instruction, operand; // the second counts from 0, for DAGFOLD_MC_BAD_OPERAND
  size_t offset;
  const char *hook; // for DAGFOLD_MC_MISSING_HOOK
} DagfoldMcError;

// Machine code under construction, in the caller's memory. Start it zeroed but for the arrays with
// their capacities. Between calls, the caller may move any of them to a larger one.
typedef struct DagfoldCode {
  uint8_t *bytes;
  size_t capacity, size;
  DagfoldLabelPlace *labels;
  unsigned label_capacity, label_count;
  DagfoldFixup *fixups;
  unsigned fixup_capacity, fixup_count;
  uint64_t address; // where the first byte will run
  DagfoldMc mc;
  DagfoldMcError error; // the first. A call that fails adds nothing to the code.
  bool is_pinned;       // whether references that have been filled in hold only at the next
  uint64_t resolved_address;
} DagfoldCode;

DAGFOLD_INLINE bool df_refuse(DagfoldCode *code, DagfoldMcError error) {
  if (code->error.status == DAGFOLD_MC_OK)
    code->error = error;
  return false;
}

DAGFOLD_INLINE bool df_refuse_here(DagfoldCode *code, DagfoldMcStatus status,
                                   unsigned instruction) {
  const DagfoldMcError error = {status, instruction, 0, code->size, NULL};
  return df_refuse(code, error);
}

DAGFOLD_INLINE bool dagfold_emit_data(DagfoldCode *code, const void *data, size_t size) {
  if (code->capacity - code->size < size)
    return df_refuse_here(code, DAGFOLD_MC_NO_ROOM, 0);
  if (size)
    memcpy(code->bytes + code->size, data, size);
  code->size += size;
  return true;
}

// Its number is 0 if there is no room for it.
DAGFOLD_INLINE DagfoldLabel dagfold_new_label(DagfoldCode *code) {
  DagfoldLabel label = {0};
  if (code->label_count < code->label_capacity) {
    code->labels[code->label_count].is_bound = false;
    label.number = ++code->label_count;
  } else {
    df_refuse_here(code, DAGFOLD_MC_NO_ROOM, 0);
  }
  return label;
}

DAGFOLD_INLINE bool df_bind_label(DagfoldCode *code, DagfoldLabel label, uint64_t place,
                                  bool is_address) {
  const DagfoldLabelPlace bound = {place, code->fixup_count, true, is_address};
  if (label.number - 1 >= code->label_count)
    return df_refuse_here(code, DAGFOLD_MC_UNBOUND_LABEL, 0);
  if (code->labels[label.number - 1].is_bound)
    return df_refuse_here(code, DAGFOLD_MC_BOUND_TWICE, 0);
  code->labels[label.number - 1] = bound;
  return true;
}

// To the end of the code so far.
DAGFOLD_INLINE bool dagfold_bind(DagfoldCode *code, DagfoldLabel label) {
  return df_bind_label(code, label, code->size, false);
}

// To a symbol outside the code.
DAGFOLD_INLINE bool dagfold_bind_address(DagfoldCode *code, DagfoldLabel label, uint64_t address) {
  return df_bind_label(code, label, address, true);
}

// Of a bound label. It is final once the code has been resolved.
DAGFOLD_INLINE uint64_t dagfold_label_address(const DagfoldCode *code, DagfoldLabel label) {
  const DagfoldLabelPlace *const bound = &code->labels[label.number - 1];
  return bound->place + (bound->is_address ? 0 : code->address);
}

#endif
