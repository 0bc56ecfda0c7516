// Instructions that refer to labels. Each gets the room of its shortest form. To resolve them is to
// let those grow that do not reach, until all do, and then to move the code apart once.
#ifndef DAGFOLD_MC_LABELS_H
#define DAGFOLD_MC_LABELS_H

#include "mc_encode.h"

DAGFOLD_INLINE bool df_encode_label(const DfMcTables *tables, DagfoldCode *code,
                                    unsigned instruction, const int64_t *operands, unsigned count,
                                    unsigned position, DagfoldLabel label) {
  const DfCodedInstruction *const row = df_coded(tables, instruction);
  const uint8_t size = tables->forms[row->first_form].size;
  const uint64_t zeros[DF_MC_WORDS] = {0};
  const DagfoldFixup fixup = {code->size,        0,    instruction, label.number, (uint8_t)count,
                              (uint8_t)position, size, size,        size,         {0}};
  if (!row->form_count)
    return df_refuse_here(code, DAGFOLD_MC_NO_ENCODING, instruction);
  if (count > DAGFOLD_FIXUP_OPERANDS || position >= count)
    return df_refuse_here(code, DAGFOLD_MC_OPERAND_COUNT, instruction);
  if (code->fixup_count == code->fixup_capacity || !df_append(code, zeros, size))
    return df_refuse_here(code, DAGFOLD_MC_NO_ROOM, instruction);
  code->fixups[code->fixup_count] = fixup;
  memcpy(code->fixups[code->fixup_count++].operands, operands, count * sizeof *operands);
  return true;
}

// How far the code has moved after so many fixups.
DF_MC_INLINE size_t df_growth(const DagfoldCode *code, unsigned count) {
  const DagfoldFixup *const last = count ? &code->fixups[count - 1] : NULL;
  return last ? last->growth + last->size - last->room : 0;
}

// What the operand would be if the instruction had this size. A label after it moves with it.
DF_MC_INLINE int64_t df_label_operand(const DfMcTables *tables, const DagfoldCode *code,
                                      const DagfoldFixup *fixup, unsigned size) {
  const DagfoldLabelPlace *const label = &code->labels[fixup->label - 1];
  const uint8_t *const relative = df_coded(tables, fixup->instruction)->relative;
  const uint64_t start = code->address + fixup->offset + fixup->growth;
  uint64_t value = label->place + (uint64_t)fixup->operands[fixup->position];
  if (!label->is_address)
    value += code->address + df_growth(code, label->fixup_count);
  if (!label->is_address && code->fixups + label->fixup_count > fixup)
    value += size - fixup->size;
  if (relative[0] >> fixup->position & 1)
    return df_as_number(value - start);
  return df_as_number(relative[1] >> fixup->position & 1 ? value - start - size : value);
}

// Takes the first form that reaches and is no shorter than before, of the instruction or of those
// that it relaxes to. Returns its size, or 0 after an error.
DAGFOLD_INLINE unsigned df_fit(const DfMcTables *tables, DagfoldCode *code, DagfoldFixup *fixup,
                               uint64_t *words) {
  int64_t operands[DAGFOLD_FIXUP_OPERANDS];
  DagfoldMcError refusal = {DAGFOLD_MC_NO_ENCODING, fixup->instruction, 0, fixup->offset, NULL};
  DfEncoder encoder = {tables, &code->mc, operands, fixup->operand_count, 0, {0}, refusal};
  memcpy(operands, fixup->operands, sizeof operands);
  while (fixup->instruction) {
    const DfCodedInstruction *const row = df_coded(tables, fixup->instruction);
    for (uint32_t index = row->first_form; index < row->first_form + row->form_count; index++) {
      const unsigned size = tables->forms[index].size;
      if (size < fixup->size)
        continue;
      operands[fixup->position] = df_label_operand(tables, code, fixup, size);
      if (df_encode_form(&encoder, index)) {
        memcpy(words, encoder.words, sizeof encoder.words);
        return size;
      }
      df_keep_refusal(&refusal, encoder.error);
    }
    if (!row->relaxation)
      break;
    fixup->instruction = row->relaxation;
  }
  if (refusal.status == DAGFOLD_MC_BAD_OPERAND && refusal.operand == fixup->position)
    refusal.status = DAGFOLD_MC_OUT_OF_RANGE;
  return df_refuse(code, refusal);
}

// A pass changes no size until all are known, so each sees one layout.
DAGFOLD_INLINE bool df_relax(const DfMcTables *tables, DagfoldCode *code, bool *has_grown) {
  uint64_t words[DF_MC_WORDS];
  *has_grown = false;
  for (DagfoldFixup *fixup = code->fixups; fixup != code->fixups + code->fixup_count; fixup++)
    if (!(fixup->next_size = (uint8_t)df_fit(tables, code, fixup, words)))
      return false;
  for (unsigned i = 0; i < code->fixup_count; i++) {
    *has_grown |= code->fixups[i].next_size != code->fixups[i].size;
    code->fixups[i].size = code->fixups[i].next_size;
    code->fixups[i].growth = df_growth(code, i);
  }
  return true;
}

// From the end, so that nothing is overwritten before it has moved.
DAGFOLD_INLINE void df_place_fixups(const DfMcTables *tables, DagfoldCode *code) {
  uint64_t words[DF_MC_WORDS];
  size_t end = code->size;
  code->size += df_growth(code, code->fixup_count);
  for (unsigned i = code->fixup_count; i--;) {
    DagfoldFixup *const fixup = &code->fixups[i];
    uint8_t *const rest = code->bytes + fixup->offset + fixup->room;
    if (df_growth(code, i + 1))
      memmove(rest + df_growth(code, i + 1), rest, end - fixup->offset - fixup->room);
    df_store_words(code->bytes + fixup->offset + fixup->growth, words,
                   df_fit(tables, code, fixup, words));
    end = fixup->offset;
  }
  for (unsigned i = 0; i < code->label_count; i++) {
    DagfoldLabelPlace *const label = &code->labels[i];
    if (label->is_bound && !label->is_address)
      label->place += df_growth(code, label->fixup_count);
    label->fixup_count = 0;
  }
  code->fixup_count = 0;
}

DAGFOLD_INLINE bool df_resolve(const DfMcTables *tables, DagfoldCode *code) {
  for (unsigned i = 0; i < code->fixup_count; i++) {
    const DagfoldFixup *const fixup = &code->fixups[i];
    const DagfoldMcError unbound = {DAGFOLD_MC_UNBOUND_LABEL, fixup->instruction, fixup->position,
                                    fixup->offset, NULL};
    if (fixup->label - 1 >= code->label_count || !code->labels[fixup->label - 1].is_bound)
      df_refuse(code, unbound);
  }
  for (bool has_grown = code->fixup_count > 0; has_grown && !code->error.status;)
    df_relax(tables, code, &has_grown);
  if (code->capacity - code->size < df_growth(code, code->fixup_count))
    df_refuse_here(code, DAGFOLD_MC_NO_ROOM, 0);
  if (code->error.status)
    return false;
  df_place_fixups(tables, code);
  return true;
}

#endif
