// The encoder that runs from the tables. It accepts only what would be decoded as it was given.
#ifndef DAGFOLD_MC_ENCODE_H
#define DAGFOLD_MC_ENCODE_H

#include "mc_decode.h"

typedef struct DfEncoder {
  const DfMcTables *tables;
  const DagfoldMc *mc;
  const int64_t *operands;
  unsigned operand_count;
  uint64_t raw; // a bit for each operand that is given as its field
  uint64_t words[DF_MC_WORDS];
  DagfoldMcError error;
} DfEncoder;

DF_MC_INLINE bool df_fail(DfEncoder *encoder, DagfoldMcStatus status, unsigned operand) {
  encoder->error.status = status;
  encoder->error.operand = operand;
  return false;
}

DF_MC_INLINE bool df_has_hook(DfEncoder *encoder, unsigned hook, unsigned operand) {
  if (df_mc_hook(encoder->tables, encoder->mc, hook))
    return true;
  encoder->error.hook = df_hook_name(encoder->tables, hook);
  return df_fail(encoder, DAGFOLD_MC_MISSING_HOOK, operand);
}

// Hooks get a copy, so that none can change the caller's operands.
DF_MC_INLINE void df_copy_inst(const DfEncoder *encoder, const DfForm *form, DagfoldInst *inst) {
  df_start_inst(form, inst);
  inst->operand_count = encoder->operand_count;
  memcpy(inst->operands, encoder->operands, encoder->operand_count * sizeof *inst->operands);
}

// The field is null for a PostEncoderMethod.
DF_MC_NOINLINE bool df_call_encoder(DfEncoder *encoder, const DfForm *form, unsigned hook,
                                    const DfField *field, uint64_t *bits) {
  DagfoldInst inst;
  df_copy_inst(encoder, form, &inst);
  DagfoldMcCall call = df_mc_call(encoder->tables, encoder->mc, hook, inst.instruction,
                                  inst.operands, inst.operand_count);
  call.field = *bits;
  if (field) {
    call.first = field->first;
    call.count = field->count;
    call.mask = field->mask;
  }
  const bool accepts = df_mc_hook(encoder->tables, encoder->mc, hook)(&call);
  *bits = call.field;
  return accepts;
}

DF_MC_INLINE bool df_agree(DfEncoder *encoder, const DagfoldInst *inst, unsigned first,
                           unsigned end) {
  for (unsigned i = first; i < end; i++)
    if (i >= inst->operand_count || inst->operands[i] != encoder->operands[i])
      return df_fail(encoder, DAGFOLD_MC_BAD_OPERAND, i);
  return true;
}

DF_MC_NOINLINE bool df_verify_field(DfEncoder *encoder, const DfForm *form, const DfField *field,
                                    uint64_t bits) {
  DagfoldInst inst;
  df_copy_inst(encoder, form, &inst);
  inst.operand_count = form->operand_count;
  if (!df_has_hook(encoder, field->decoder, field->first))
    return false;
  if (!df_call_decoder(encoder->tables, encoder->mc, field->decoder, field, bits, &inst))
    return df_fail(encoder, DAGFOLD_MC_BAD_OPERAND, field->first);
  const unsigned end = (unsigned)field->first + field->count;
  return df_agree(encoder, &inst, field->first,
                  end == form->operand_count ? encoder->operand_count : end);
}

// By the field's kind alone.
DF_MC_INLINE bool df_write_operand(const DfMcTables *tables, const DfField *field,
                                   const int64_t *operands, uint64_t *bits) {
  const int64_t operand = operands[field->first];
  const uint32_t *const table = tables->words + field->by_operand;
  switch (field->kind) {
  case DF_LISTED_FIELD:
    return df_listed_field(operand, table + 1, field->bias, table[0], bits);
  case DF_TIED_FIELD:
  case DF_EQUAL_FIELD:
    return operand == operands[field->bias];
  case DF_HOOKED_FIELD:
    *bits = (uint64_t)operand;
    return true;
  default:
    return df_number_field(operand, field->mask, field->sign, field->scale, field->bias, bits);
  }
}

DF_MC_INLINE bool df_encode_field(DfEncoder *encoder, const DfForm *form, const DfField *field) {
  const bool is_raw = encoder->raw >> field->first & 1 && field->kind != DF_TIED_FIELD;
  uint64_t bits = is_raw ? (uint64_t)encoder->operands[field->first] : 0;
  if (!is_raw && field->encoder && !df_has_hook(encoder, field->encoder, field->first))
    return false;
  if (!is_raw &&
      !(field->encoder ? df_call_encoder(encoder, form, field->encoder, field, &bits)
                       : df_write_operand(encoder->tables, field, encoder->operands, &bits)))
    return df_fail(encoder, DAGFOLD_MC_BAD_OPERAND, field->first);
  if (!is_raw && (field->is_verified || form->flags & DF_IS_VERIFIED ||
                  df_extend_field(bits & field->mask, field->sign) == bits))
    bits &= field->mask;
  if (!is_raw && field->is_verified && !df_verify_field(encoder, form, field, bits))
    return false;
  if (bits & ~field->mask || (bits & field->fixed_mask) != field->fixed)
    return df_fail(encoder, DAGFOLD_MC_BAD_OPERAND, field->first);
  const uint32_t *const slices = encoder->tables->words + field->slices;
  for (uint32_t i = 1; i <= slices[0]; i++)
    encoder->words[df_slice_word(slices[i])] |=
        (bits >> df_slice_from(slices[i]) & df_slice_mask(slices[i])) << df_slice_shift(slices[i]);
  return true;
}

DF_MC_NOINLINE bool df_post_encode(DfEncoder *encoder, const DfForm *form) {
  const uint32_t *const order = encoder->tables->words + form->order;
  const uint64_t before = df_gather_bytes(encoder->tables, form, encoder->words);
  uint64_t after = before;
  if (!df_has_hook(encoder, form->post_encoder, 0))
    return false;
  if (!df_call_encoder(encoder, form, form->post_encoder, NULL, &after))
    return df_fail(encoder, DAGFOLD_MC_BAD_OPERAND, 0);
  for (uint32_t i = 0; i < order[0]; i++)
    encoder->words[order[1 + i] / 8] ^= ((before ^ after) >> 8 * i & 255) << order[1 + i] % 8 * 8;
  return true;
}

DF_MC_NOINLINE bool df_verify_whole(DfEncoder *encoder, const DfForm *form) {
  DagfoldInst inst;
  if (!df_has_hook(encoder, form->decoder, 0))
    return false;
  return df_decode_operands(encoder->tables, encoder->mc, form, encoder->words, &inst)
             ? df_agree(encoder, &inst, 0, encoder->operand_count)
             : df_fail(encoder, DAGFOLD_MC_BAD_OPERAND, 0);
}

DF_MC_INLINE bool df_overlaps(const DfMcTables *tables, const DfField *field, uint32_t pattern) {
  const uint32_t *const slices = tables->words + field->slices;
  uint64_t common = 0;
  for (uint32_t i = 1; i <= slices[0]; i++)
    common |= tables->patterns[pattern].mask[df_slice_word(slices[i])] &
              df_slice_mask(slices[i]) << df_slice_shift(slices[i]);
  return common != 0;
}

// The operand whose bits are not allowed.
DF_MC_NOINLINE unsigned df_excluded_operand(const DfEncoder *encoder, const DfForm *form) {
  const DfMcTables *const tables = encoder->tables;
  const uint32_t *const patterns = tables->words + form->exclusions;
  const uint32_t *const fields = tables->words + form->fields;
  for (uint32_t i = 1; i <= patterns[0]; i++)
    for (uint32_t k = 1; k <= fields[0]; k++)
      if (df_matches(&tables->patterns[patterns[i]], encoder->words) &&
          df_overlaps(tables, &tables->fields[fields[k]], patterns[i]))
        return tables->fields[fields[k]].first;
  return 0;
}

// Fills `words`, or else `error`.
DAGFOLD_INLINE bool df_encode_form(DfEncoder *encoder, uint32_t index) {
  const DfMcTables *const tables = encoder->tables;
  const DfForm *const form = &tables->forms[index];
  const uint32_t *const list = tables->words + form->fields;
  const unsigned most = form->flags & DF_IS_VARIADIC ? DAGFOLD_MC_OPERANDS : form->operand_count;
  if (encoder->operand_count < form->operand_count || encoder->operand_count > most)
    return df_fail(encoder, DAGFOLD_MC_OPERAND_COUNT, 0);
  if (!df_form_is_on(tables, encoder->mc, form))
    return df_fail(encoder, DAGFOLD_MC_LACKS_FEATURE, 0);
  for (unsigned i = 0; i < DF_MC_WORDS; i++)
    encoder->words[i] = tables->patterns[index].bits[i];
  for (uint32_t i = 1; i <= list[0]; i++)
    if (!df_encode_field(encoder, form, &tables->fields[list[i]]))
      return false;
  if (df_is_excluded(tables, form, encoder->words))
    return df_fail(encoder, DAGFOLD_MC_BAD_OPERAND, df_excluded_operand(encoder, form));
  return (!(form->flags & DF_IS_VERIFIED) || encoder->raw || df_verify_whole(encoder, form)) &&
         (!form->post_encoder || df_post_encode(encoder, form));
}

// Of the forms' refusals, that of the one which got furthest is reported.
DF_MC_INLINE void df_keep_refusal(DagfoldMcError *kept, DagfoldMcError error) {
  if (kept->status != DAGFOLD_MC_MISSING_HOOK &&
      (error.status != kept->status || error.operand >= kept->operand)) {
    kept->status = error.status;
    kept->operand = error.operand;
    kept->hook = error.hook;
  }
}

DAGFOLD_INLINE bool df_encode(const DfMcTables *tables, DagfoldCode *code, unsigned instruction,
                              const int64_t *operands, unsigned count, uint64_t raw) {
  const DfCodedInstruction *const row = df_coded(tables, instruction);
  DagfoldMcError refusal = {DAGFOLD_MC_NO_ENCODING, instruction, 0, code->size, NULL};
  DfEncoder encoder = {tables, &code->mc, operands, count, raw, {0}, refusal};
  for (uint32_t index = row->first_form; index - row->first_form < row->form_count; index++) {
    if (df_encode_form(&encoder, index))
      return df_append(code, encoder.words, tables->forms[index].size) ||
             df_refuse_here(code, DAGFOLD_MC_NO_ROOM, instruction);
    df_keep_refusal(&refusal, encoder.error);
  }
  return df_refuse(code, refusal);
}

#endif
