// Instructions that refer to labels. Each gets the room of its shortest form. To resolve them is to
// let those grow that do not reach, until all do, and then to move the code apart once.
#ifndef DAGFOLD_MC_LABELS_H
#define DAGFOLD_MC_LABELS_H

#include "mc_encode.h"

DAGFOLD_INLINE bool df_encode_label(const DfMcTables *tables, DagfoldCode *code,
                                    unsigned instruction, const int64_t *operands, unsigned count,
                                    unsigned position, DagfoldLabel label) {
  const DfCodedInstruction *const row = df_coded(tables, instruction);
  const uint64_t zeros[DF_MC_WORDS] = {0};
  if (!row->form_count)
    return df_refuse_here(code, DAGFOLD_MC_NO_ENCODING, instruction);
  if (count > DAGFOLD_FIXUP_OPERANDS || position >= count)
    return df_refuse_here(code, DAGFOLD_MC_OPERAND_COUNT, instruction);
  if (!(row->numbers >> position & 1)) {
    const DagfoldMcError error = {DAGFOLD_MC_BAD_OPERAND, instruction, position, code->size, NULL};
    return df_refuse(code, error);
  }
  return df_append_fixup(code, zeros, tables->forms[row->first_form].size, 0, instruction, operands,
                         (uint8_t)count, (uint8_t)position, label) ||
         df_refuse_here(code, DAGFOLD_MC_NO_ROOM, instruction);
}

// The operand's field, if it is a plain number on which nothing else in the form depends; or 0.
// Such a field can be tried and filled in alone.
DAGFOLD_INLINE uint32_t df_lone_field(const DfMcTables *tables, const DfForm *form,
                                      unsigned position) {
  const uint32_t *const fields = tables->words + form->fields;
  const uint32_t *const patterns = tables->words + form->exclusions;
  uint32_t found = 0;
  for (uint32_t i = 1; i <= fields[0]; i++) {
    const DfField *const field = &tables->fields[fields[i]];
    const bool is_tie = field->kind == DF_TIED_FIELD || field->kind == DF_EQUAL_FIELD;
    if (field->encoder || field->is_verified ||
        (is_tie && (field->first == position || field->bias == position)))
      return 0;
    if (field->first == position && field->kind == DF_NUMBER_FIELD && !field->fixed_mask)
      found = fields[i];
  }
  for (uint32_t i = 1; i <= patterns[0]; i++)
    if (df_overlaps(tables, &tables->fields[found], patterns[i]))
      return 0;
  return form->post_encoder || form->flags & DF_IS_VERIFIED ? 0 : found;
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
  memcpy(operands, fixup->operands, fixup->operand_count * sizeof *operands);
  fixup->field = 0;
  fixup->is_written = false;
  while (fixup->instruction) {
    const DfCodedInstruction *const row = df_coded(tables, fixup->instruction);
    for (uint32_t index = row->first_form; index < row->first_form + row->form_count; index++) {
      const unsigned size = tables->forms[index].size;
      if (size < fixup->size)
        continue;
      operands[fixup->position] = df_label_operand(tables, code, fixup, size);
      if (df_encode_form(&encoder, index)) {
        memcpy(words, encoder.words, sizeof encoder.words);
        fixup->field = df_lone_field(tables, &tables->forms[index], fixup->position);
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

// Whether it is known to reach its label in its present form.
DF_MC_INLINE bool df_reaches(const DfMcTables *tables, const DagfoldCode *code,
                             const DagfoldFixup *fixup, uint64_t *bits) {
  const DfField *const field = &tables->fields[fixup->field];
  return fixup->field && df_number_field(df_label_operand(tables, code, fixup, fixup->size),
                                         field->mask, field->sign, field->scale, field->bias, bits);
}

// A pass changes no size until all are known, so each sees one layout. Returns whether any has
// grown.
DAGFOLD_INLINE bool df_relax(const DfMcTables *tables, DagfoldCode *code) {
  uint64_t words[DF_MC_WORDS];
  bool has_grown = false;
  for (DagfoldFixup *fixup = code->fixups; fixup != code->fixups + code->fixup_count; fixup++)
    if (df_reaches(tables, code, fixup, words) ||
        !(fixup->next_size = (uint8_t)df_fit(tables, code, fixup, words)))
      fixup->next_size = fixup->size;
  for (unsigned i = 0; i < code->fixup_count; i++) {
    has_grown |= code->fixups[i].next_size != code->fixups[i].size;
    code->fixups[i].size = code->fixups[i].next_size;
    code->fixups[i].growth = df_growth(code, i);
  }
  return has_grown;
}

DF_MC_INLINE void df_write_fixup(const DfMcTables *tables, DagfoldCode *code, DagfoldFixup *fixup) {
  const uint32_t *const slices = tables->words + tables->fields[fixup->field].slices;
  uint8_t *const bytes = code->bytes + fixup->offset + fixup->growth;
  uint64_t words[DF_MC_WORDS], bits;
  if (!fixup->is_written || !df_reaches(tables, code, fixup, &bits)) {
    df_store_words(bytes, words, df_fit(tables, code, fixup, words));
    return;
  }
  for (uint32_t i = 1; i <= slices[0]; i++) {
    const unsigned shift = df_slice_shift(slices[i]);
    uint8_t *at = bytes + (size_t)8 * df_slice_word(slices[i]) + shift / 8;
    uint64_t rest = (bits >> df_slice_from(slices[i]) & df_slice_mask(slices[i])) << shift % 8;
    for (; rest; rest >>= 8)
      *at++ |= (uint8_t)rest;
  }
}

// A distance within the code is the same wherever that lies, and so is an address outside it.
DF_MC_INLINE bool df_pins_code(const DfMcTables *tables, const DagfoldCode *code,
                               const DagfoldFixup *fixup) {
  const uint8_t *const relative = df_coded(tables, fixup->instruction)->relative;
  const bool is_distance = (relative[0] | relative[1]) >> fixup->position & 1;
  return is_distance == code->labels[fixup->label - 1].is_address;
}

// From the end, so that nothing is overwritten before it has moved.
DAGFOLD_INLINE void df_place_fixups(const DfMcTables *tables, DagfoldCode *code) {
  size_t end = code->size;
  code->size += df_growth(code, code->fixup_count);
  for (unsigned i = code->fixup_count; i--;) {
    DagfoldFixup *const fixup = &code->fixups[i];
    // One that has grown is written anew. Any other moves with the code that follows it.
    const size_t start = fixup->offset + (fixup->size == fixup->room ? 0 : fixup->room);
    if (df_growth(code, i + 1))
      memmove(code->bytes + start + df_growth(code, i + 1), code->bytes + start, end - start);
    df_write_fixup(tables, code, fixup);
    code->is_pinned |= df_pins_code(tables, code, fixup);
    end = fixup->offset;
  }
  for (unsigned i = 0; i < code->label_count; i++) {
    DagfoldLabelPlace *const label = &code->labels[i];
    if (label->is_bound && !label->is_address)
      label->place += df_growth(code, label->fixup_count);
    label->fixup_count = 0;
  }
  code->fixup_count = 0;
  code->resolved_address = code->address;
}

// The fixups are used up, so what an earlier call has filled in cannot be redone.
DAGFOLD_INLINE bool df_resolve(const DfMcTables *tables, DagfoldCode *code) {
  if (code->is_pinned && code->address != code->resolved_address)
    df_refuse_here(code, DAGFOLD_MC_MOVED, 0);
  for (unsigned i = 0; i < code->fixup_count; i++) {
    const DagfoldFixup *const fixup = &code->fixups[i];
    const DagfoldMcError unbound = {DAGFOLD_MC_UNBOUND_LABEL, fixup->instruction, fixup->position,
                                    fixup->offset, NULL};
    if (fixup->label - 1 >= code->label_count || !code->labels[fixup->label - 1].is_bound)
      df_refuse(code, unbound);
  }
  while (!code->error.status && df_relax(tables, code))
    continue;
  if (code->capacity - code->size < df_growth(code, code->fixup_count))
    df_refuse_here(code, DAGFOLD_MC_NO_ROOM, 0);
  if (code->error.status)
    return false;
  df_place_fixups(tables, code);
  return true;
}

#endif
