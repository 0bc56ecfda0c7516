// The decoder. The tree narrows the bytes to a few forms, which are then tried in turn.
#ifndef DAGFOLD_MC_DECODE_H
#define DAGFOLD_MC_DECODE_H

#include "mc_format.h"

// A leaf leads to itself, so the first steps need no branch, which could seldom be predicted.
enum { DF_BLIND_STEPS = 3 };

DF_MC_INLINE uint32_t df_descend(const DfMcTables *tables, uint32_t node, const uint64_t *words) {
  const uint64_t bits = words[df_slice_word(node)] >> df_slice_shift(node);
  return tables
      ->tree[df_node_children(node) + ((uint32_t)bits & ((1U << df_node_width(node)) - 1))];
}

DF_MC_INLINE const uint32_t *df_candidates(const DfMcTables *tables, const uint64_t *words) {
  uint32_t node = tables->root;
  for (unsigned step = 0; step < DF_BLIND_STEPS; step++)
    node = df_descend(tables, node, words);
  while (df_node_width(node))
    node = df_descend(tables, node, words);
  return tables->tree + df_node_children(node) + 1;
}

DF_MC_INLINE uint64_t df_extract_field(const DfMcTables *tables, const DfField *field,
                                       const uint64_t *words) {
  const uint32_t *const slices = tables->words + field->slices;
  uint64_t bits = field->fixed;
  for (uint32_t i = 1; i <= slices[0]; i++) {
    const uint32_t slice = slices[i];
    bits |= (words[df_slice_word(slice)] >> df_slice_shift(slice) & df_slice_mask(slice))
            << df_slice_from(slice);
  }
  return bits;
}

// By the field's kind alone.
DF_MC_INLINE bool df_read_operand(const DfMcTables *tables, const DfField *field, uint64_t bits,
                                  int64_t *operands) {
  if (field->kind == DF_LISTED_FIELD) {
    const uint32_t *const table = tables->words + field->by_field;
    const uint32_t entry = bits < table[0] ? table[1 + bits] : 0;
    operands[field->first] = field->bias + entry - 1;
    return entry != 0;
  }
  if (field->kind == DF_EQUAL_FIELD)
    return operands[field->first] == operands[field->bias];
  operands[field->first] = field->kind == DF_TIED_FIELD
                               ? operands[field->bias]
                               : df_field_number(bits, field->sign, field->scale, field->bias);
  return true;
}

DF_MC_INLINE void df_leave_raw(const DfMcTables *tables, unsigned hook, unsigned first,
                               unsigned count, DagfoldInst *inst) {
  if (!inst->missing_hook)
    inst->missing_hook = df_hook_name(tables, hook);
  inst->raw |= count ? UINT64_MAX >> (64 - count) << first : 0;
}

// The field is null for the decoder of a whole instruction.
DF_MC_NOINLINE bool df_call_decoder(const DfMcTables *tables, const DagfoldMc *mc, unsigned hook,
                                    const DfField *field, uint64_t bits, DagfoldInst *inst) {
  DagfoldMcCall call =
      df_mc_call(tables, mc, hook, inst->instruction, inst->operands, inst->operand_count);
  call.field = bits;
  if (field) {
    call.first = field->first;
    call.count = field->count;
    call.mask = field->mask;
  }
  const bool accepts = df_mc_hook(tables, mc, hook)(&call);
  inst->operand_count = call.operand_count;
  inst->is_soft_fail |= call.is_soft_fail;
  return accepts && call.operand_count <= DAGFOLD_MC_OPERANDS;
}

DF_MC_INLINE bool df_decode_field(const DfMcTables *tables, const DagfoldMc *mc,
                                  const DfField *field, uint64_t bits, DagfoldInst *inst) {
  if (field->kind == DF_TIED_FIELD)
    inst->raw |= (inst->raw >> field->bias & 1) << field->first;
  if (!field->decoder)
    return df_read_operand(tables, field, bits, inst->operands);
  if (df_mc_hook(tables, mc, field->decoder))
    return df_call_decoder(tables, mc, field->decoder, field, bits, inst);
  df_leave_raw(tables, field->decoder, field->first, field->count, inst);
  for (unsigned i = 0; i < field->count; i++)
    inst->operands[field->first + i] = i ? 0 : df_as_number(bits);
  return true;
}

DF_MC_INLINE void df_start_inst(const DfForm *form, DagfoldInst *inst) {
  inst->instruction = form->instruction;
  inst->operand_count = form->operand_count;
  inst->size = form->size;
  inst->is_soft_fail = false;
  inst->missing_hook = NULL;
  inst->raw = 0;
}

// Its hook starts from what the fields give, and is left to refuse them. Without it they are raw.
DF_MC_NOINLINE bool df_decode_whole(const DfMcTables *tables, const DagfoldMc *mc,
                                    const DfForm *form, const uint64_t *words, DagfoldInst *inst) {
  const uint32_t *const list = tables->words + form->fields;
  const bool has_hook = df_mc_hook(tables, mc, form->decoder) != NULL;
  if (!has_hook)
    df_leave_raw(tables, form->decoder, 0, form->operand_count, inst);
  memset(inst->operands, 0, form->operand_count * sizeof *inst->operands);
  for (uint32_t i = 1; i <= list[0]; i++) {
    const DfField *const field = &tables->fields[list[i]];
    const uint64_t bits = df_extract_field(tables, field, words);
    if (has_hook && !field->decoder)
      df_read_operand(tables, field, bits, inst->operands);
    else if (has_hook || field->kind != DF_TIED_FIELD)
      inst->operands[field->first] = df_as_number(bits);
  }
  return !has_hook || df_call_decoder(tables, mc, form->decoder, NULL,
                                      df_gather_bytes(tables, form, words), inst);
}

DF_MC_INLINE bool df_decode_operands(const DfMcTables *tables, const DagfoldMc *mc,
                                     const DfForm *form, const uint64_t *words, DagfoldInst *inst) {
  const uint32_t *const list = tables->words + form->fields;
  df_start_inst(form, inst);
  inst->is_soft_fail = form->soft && !df_matches(&tables->patterns[form->soft], words);
  if (form->decoder)
    return df_decode_whole(tables, mc, form, words, inst);
  for (uint32_t i = 1; i <= list[0]; i++) {
    const DfField *const field = &tables->fields[list[i]];
    if (!df_decode_field(tables, mc, field, df_extract_field(tables, field, words), inst))
      return false;
  }
  return true;
}

DF_MC_NOINLINE bool df_has_operands(const DfMcTables *tables, const DfForm *form,
                                    const uint64_t *words) {
  const DagfoldMc without_hooks = {NULL, NULL, NULL, NULL, NULL, false};
  DagfoldInst inst;
  return df_decode_operands(tables, &without_hooks, form, words, &inst);
}

// Returns null if there is none. Without an `inst`, it runs none of the host's hooks.
DF_MC_INLINE const DfForm *df_find_form(const DfMcTables *tables, const DagfoldMc *mc,
                                        const uint8_t *bytes, size_t size, DagfoldInst *inst) {
  uint64_t words[DF_MC_WORDS] = {0}, closed_spaces = 0;
  if (size >= DF_MC_LONGEST)
    df_load_words(words, bytes, DF_MC_LONGEST);
  else if (size)
    df_load_words(words, bytes, size);
  for (const uint32_t *next = df_candidates(tables, words); *next; next++) {
    const DfForm *const form = &tables->forms[*next];
    if (!df_matches(&tables->patterns[*next], words) || form->size > size ||
        closed_spaces >> form->space & 1 || !df_has_features(tables, mc, form) ||
        (form->exclusions && df_is_excluded(tables, form, words)))
      continue;
    if (inst ? df_decode_operands(tables, mc, form, words, inst)
             : !(form->flags & DF_MAY_REFUSE) || df_has_operands(tables, form, words))
      return form;
    closed_spaces |= (uint64_t)(form->flags & DF_IS_FINAL) << form->space;
  }
  return NULL;
}

DF_MC_INLINE unsigned df_identify(const DfMcTables *tables, const DagfoldMc *mc,
                                  const uint8_t *bytes, size_t size, unsigned *length) {
  const DfForm *const form = df_find_form(tables, mc, bytes, size, NULL);
  if (length)
    *length = form ? form->size : 0;
  return form ? form->instruction : 0;
}

DF_MC_INLINE DagfoldMcStatus df_decode(const DfMcTables *tables, const DagfoldMc *mc,
                                       const uint8_t *bytes, size_t size, DagfoldInst *inst) {
  if (df_find_form(tables, mc, bytes, size, inst))
    return inst->missing_hook ? DAGFOLD_MC_MISSING_HOOK : DAGFOLD_MC_OK;
  df_start_inst(tables->forms, inst);
  return DAGFOLD_MC_INVALID;
}

#endif
