// Operands as fields, and words as bytes. The inline encoders and the tables both use these.
#ifndef DAGFOLD_MC_PACK_H
#define DAGFOLD_MC_PACK_H

#include "mc.h"

DF_MC_INLINE int64_t df_as_number(uint64_t bits) {
  return bits <= INT64_MAX ? (int64_t)bits : -(int64_t)~bits - 1;
}

// `sign` is the field's top bit, or 0 if it has no sign.
DF_MC_INLINE uint64_t df_extend_field(uint64_t field, uint64_t sign) {
  return (field ^ sign) - sign;
}

DF_MC_INLINE int64_t df_field_number(uint64_t field, uint64_t sign, uint32_t scale, int64_t bias) {
  return df_as_number(df_extend_field(field, sign) * scale + (uint64_t)bias);
}

// Each of these returns whether the operand fits, which is to say that it would be decoded again.

DF_MC_INLINE bool df_number_field(int64_t number, uint64_t mask, uint64_t sign, uint32_t scale,
                                  int64_t bias, uint64_t *field) {
  const int64_t scaled = df_as_number((uint64_t)number - (uint64_t)bias);
  *field = (uint64_t)(scale == 1 ? scaled : scaled / (int64_t)scale) & mask;
  return df_field_number(*field, sign, scale, bias) == number;
}

// The table has one more than the field for each of `count` operands from `least` on, or else 0.
DF_MC_INLINE bool df_listed_field(int64_t operand, const uint32_t *table, int64_t least,
                                  uint32_t count, uint64_t *field) {
  const uint64_t index = (uint64_t)operand - (uint64_t)least;
  const uint32_t entry = index < count ? table[index] : 0;
  *field = entry - 1U;
  return entry != 0;
}

DF_MC_INLINE bool df_has_feature(const DagfoldMc *mc, unsigned feature) {
  return !mc->features || mc->features[feature];
}

// Bit k of byte i is bit 8i + k of the words, whatever the machine's byte order is.
DF_MC_INLINE bool df_is_little_endian(void) {
  const uint16_t one = 1;
  return *(const unsigned char *)&one;
}

DF_MC_INLINE void df_store_words(uint8_t *bytes, const uint64_t *words, size_t size) {
  if (df_is_little_endian())
    memcpy(bytes, words, size);
  else
    for (size_t i = 0; i < size; i++)
      bytes[i] = (uint8_t)(words[i / 8] >> i % 8 * 8);
}

// The words must be 0.
DF_MC_INLINE void df_load_words(uint64_t *words, const uint8_t *bytes, size_t size) {
  if (df_is_little_endian())
    memcpy(words, bytes, size);
  else
    for (size_t i = 0; i < size; i++)
      words[i / 8] |= (uint64_t)bytes[i] << i % 8 * 8;
}

// Returns false, without an error, if there is no room.
DF_MC_INLINE bool df_append(DagfoldCode *code, const uint64_t *words, size_t size) {
  const size_t offset = code->size;
  if (code->capacity - offset < size)
    return false;
  df_store_words(code->bytes + offset, words, size);
  code->size = offset + size;
  return true;
}

// Likewise. With a `field` for the label, the words are the rest of the instruction.
DF_MC_INLINE bool df_append_fixup(DagfoldCode *code, const uint64_t *words, uint8_t size,
                                  uint32_t field, unsigned instruction, const int64_t *operands,
                                  uint8_t count, uint8_t position, DagfoldLabel label) {
  if (code->fixup_count == code->fixup_capacity || !df_append(code, words, size))
    return false;
  DagfoldFixup *const fixup = &code->fixups[code->fixup_count++];
  fixup->offset = code->size - size;
  fixup->growth = 0;
  fixup->instruction = instruction;
  fixup->label = label.number;
  fixup->field = field;
  fixup->is_written = field != 0;
  fixup->operand_count = count;
  fixup->position = position;
  fixup->room = fixup->size = size;
  memcpy(fixup->operands, operands, count * sizeof *operands);
  return true;
}

#endif
