// The decoder. The tree narrows the bytes to a few forms, which are then tried in turn.
#ifndef DAGFOLD_MC_DECODE_H
#define DAGFOLD_MC_DECODE_H

#include "mc_format.h"

// Each word is stored whole, since a processor is slow to load one that was stored in parts.
DF_MC_INLINE void df_load_instruction(uint64_t *words, const uint8_t *bytes, size_t size) {
  uint64_t loaded[DF_MC_WORDS] = {0};
  if (DF_MOSTLY(size >= DF_MC_LONGEST))
    df_load_words(loaded, bytes, DF_MC_LONGEST);
  else
    for (size_t i = 0; i < size; i++)
      loaded[df_slice_word(8 * (uint32_t)i)] |= (uint64_t)bytes[i] << i % 8 * 8;
  memcpy(words, loaded, sizeof loaded);
}

DF_MC_INLINE size_t df_bits_at(const uint64_t *words, uint32_t position, size_t mask) {
  return (size_t)(words[df_slice_word(position)] >> df_slice_shift(position)) & mask;
}

DF_MC_INLINE size_t df_descend(const DfTreeNode *node, const uint64_t *words) {
  return node->children + df_bits_at(words, node->position, node->mask);
}

// A leaf leads to itself, so the step after the root needs no branch, which could seldom be
// predicted.
DF_MC_INLINE const DfTreeNode *df_candidates(const DfMcTables *tables, const uint64_t *words) {
  const DfTreeNode *const tree = tables->tree;
  size_t at = df_bits_at(words, tables->root_position, tables->root_mask);
  at = df_descend(&tree[at], words);
  while (DF_SELDOM(tree[at].mask))
    at = df_descend(&tree[at], words);
  return tree + tree[at].children + 1;
}

// The first candidate from `next` on that the bytes and the features allow, if only form 0.
DF_MC_INLINE const DfTreeNode *df_next_match(const DfMcTables *tables, const DagfoldMc *mc,
                                             const DfTreeNode *next, const uint64_t *words,
                                             size_t size) {
  for (;; next++) {
    const DfForm *const form = &tables->forms[next->children];
    if (DF_MOSTLY(df_matches(&tables->patterns[next->children], words) && form->size <= size &&
                  df_form_is_on(tables, mc, form)))
      return next;
  }
}

DF_MC_INLINE uint64_t df_extract_field(const DfMcTables *tables, const DfField *field,
                                       const uint64_t *words) {
  uint64_t bits = field->fixed;
  for (const DfBitMove *move = &field->move;; move = &tables->moves[move->next]) {
    const uint64_t part = words[DF_MC_WORDS > 1 ? move->word : 0] & move->mask;
    bits |= part << (move->rotation & 63) | part >> (-move->rotation & 63);
    if (!move->next)
      return bits;
  }
}

DF_MC_NOINLINE bool df_copies_differ(const DfMcTables *tables, const DfForm *form,
                                     const uint64_t *words) {
  const uint32_t *const list = tables->words + form->fields;
  uint64_t difference = 0;
  for (uint32_t i = 1; i <= list[0]; i++) {
    const uint64_t bits = df_extract_field(tables, &tables->fields[list[i]], words);
    const uint32_t *const slices = tables->words + tables->fields[list[i]].slices;
    for (const uint32_t *at = slices + 1; at <= slices + *slices; at++)
      difference |=
          (words[df_slice_word(*at)] >> df_slice_shift(*at) ^ bits >> df_slice_from(*at)) &
          df_slice_mask(*at);
  }
  return difference != 0;
}

// By the field's kind alone.
DF_MC_INLINE bool df_read_operand(const DfMcTables *tables, const DfField *field, uint64_t bits,
                                  int64_t *operands) {
  if (DF_MOSTLY(field->kind == DF_LISTED_FIELD)) {
    const uint32_t *const table = tables->words + field->by_field;
    const uint32_t entry = DF_MOSTLY(bits < table[0]) ? table[1 + bits] : 0;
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
DF_MC_INLINE bool df_call_decoder(const DfMcTables *tables, const DagfoldMc *mc, unsigned hook,
                                  const DfField *field, uint64_t bits, DagfoldInst *inst) {
  DagfoldMcCall call =
      df_mc_call(tables, mc, hook, inst->instruction, inst->operands, inst->operand_count);
  call.field = field ? df_extend_field(bits, field->sign) : bits;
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
  if (DF_SELDOM(inst->raw) && field->kind == DF_TIED_FIELD)
    inst->raw |= (inst->raw >> field->bias & 1) << field->first;
  if (!field->decoder)
    return df_read_operand(tables, field, bits, inst->operands);
  if (DF_MOSTLY(df_mc_hook(tables, mc, field->decoder)))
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
    if (has_hook ? field->decoder != 0 : field->kind != DF_TIED_FIELD)
      inst->operands[field->first] = df_as_number(bits);
    else if (has_hook && !df_read_operand(tables, field, bits, inst->operands) &&
             field->kind == DF_LISTED_FIELD)
      inst->operands[field->first] = 0;
  }
  return !has_hook || df_call_decoder(tables, mc, form->decoder, NULL,
                                      df_gather_bytes(tables, form, words), inst);
}

DF_MC_INLINE bool df_decode_operands(const DfMcTables *tables, const DagfoldMc *mc,
                                     const DfForm *form, const uint64_t *words, DagfoldInst *inst) {
  const uint32_t *const list = tables->words + form->fields;
  df_start_inst(form, inst);
  inst->is_soft_fail = DF_SELDOM(form->soft) && !df_matches(&tables->patterns[form->soft], words);
  if (DF_SELDOM(form->decoder))
    return df_decode_whole(tables, mc, form, words, inst);
  for (const uint32_t *next = list, *const last = list + list[0]; next != last;) {
    const DfField *const field = &tables->fields[*++next];
    if (!df_decode_field(tables, mc, field, df_extract_field(tables, field, words), inst))
      return false;
  }
  return true;
}

DAGFOLD_INLINE DagfoldMcStatus df_decode(const DfMcTables *tables, const DagfoldMc *mc,
                                         const uint8_t *bytes, size_t size, DagfoldInst *inst) {
  uint64_t words[DF_MC_WORDS], closed_spaces = 0;
  df_load_instruction(words, bytes, size);
  for (const DfTreeNode *next = df_candidates(tables, words);; next++) {
    next = df_next_match(tables, mc, next, words, size);
    const DfForm *const form = &tables->forms[next->children];
    if (DF_SELDOM(closed_spaces || form->exclusions || form->flags & DF_HAS_COPIES) &&
        (closed_spaces >> form->space & 1 || df_is_excluded(tables, form, words) ||
         (form->flags & DF_HAS_COPIES && df_copies_differ(tables, form, words))))
      continue;
    if (DF_MOSTLY(df_decode_operands(tables, mc, form, words, inst)))
      return !inst->instruction   ? DAGFOLD_MC_INVALID
             : inst->missing_hook ? DAGFOLD_MC_MISSING_HOOK
                                  : DAGFOLD_MC_OK;
    closed_spaces |= (uint64_t)(form->flags & DF_IS_FINAL) << form->space;
  }
}

DF_MC_NOINLINE unsigned df_identify_by_decoding(const DfMcTables *tables, const DagfoldMc *mc,
                                                const uint8_t *bytes, size_t size,
                                                unsigned *length) {
  const DagfoldMc without_hooks = {mc->features, NULL, NULL, NULL, NULL, false};
  DagfoldInst inst;
  df_decode(tables, &without_hooks, bytes, size, &inst);
  if (length)
    *length = inst.size;
  return inst.instruction;
}

// It runs none of the host's hooks, and reads operands only where they or the size may matter.
DF_MC_INLINE unsigned df_identify(const DfMcTables *tables, const DagfoldMc *mc,
                                  const uint8_t *bytes, size_t size, unsigned *length) {
  uint64_t words[DF_MC_WORDS];
  if (DF_SELDOM(size < DF_MC_LONGEST))
    return df_identify_by_decoding(tables, mc, bytes, size, length);
  df_load_instruction(words, bytes, size);
  const DfTreeNode *const match =
      df_next_match(tables, mc, df_candidates(tables, words), words, SIZE_MAX);
  const DfForm *const form = &tables->forms[match->children];
  if (DF_SELDOM(form->flags & DF_MAY_REFUSE))
    return df_identify_by_decoding(tables, mc, bytes, size, length);
  if (length)
    *length = form->size;
  return form->instruction;
}

#endif
