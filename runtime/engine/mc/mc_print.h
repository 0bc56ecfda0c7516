// The printer. It runs an instruction's assembly string as a program of texts and operands.
#ifndef DAGFOLD_MC_PRINT_H
#define DAGFOLD_MC_PRINT_H

#include "mc_format.h"

// A copy of a fixed size needs no branch on the text's length.
DF_MC_INLINE void df_put_block(const DfMcTables *tables, DagfoldText *text, uint32_t word) {
  const size_t room = (size_t)(text->last - text->at), length = word & 31;
  if (room >= DF_TEXT_BLOCK)
    memcpy(text->at, tables->text + (word >> 5), DF_TEXT_BLOCK);
  else
    memcpy(text->at, tables->text + (word >> 5), length < room ? length : room);
  text->at += length < room ? length : room;
  text->is_cut |= length > room;
}

// Register 0 has no text. A name that is too long for a block has the length 0.
DF_MC_INLINE bool df_put_register(const DfMcTables *tables, const DagfoldMc *mc, DagfoldText *text,
                                  int64_t reg) {
  if ((uint64_t)reg >= tables->register_limit)
    return false;
  const uint32_t word = tables->register_names[reg];
  if (reg && mc->register_prefix)
    dagfold_put_text(text, mc->register_prefix);
  if (word & 31)
    df_put_block(tables, text, word);
  else
    dagfold_put_text(text, tables->text + (word >> 5));
  return true;
}

// A printer's call leads to the tables.
typedef struct DfPrintCall {
  DagfoldMcCall call;
  const DfMcTables *tables;
} DfPrintCall;

DF_MC_NOINLINE bool df_put_called_register(const DagfoldMcCall *call, int64_t reg) {
  return df_put_register(((const DfPrintCall *)call)->tables, call->mc, call->text, reg);
}

DF_MC_NOINLINE bool df_call_printer(const DfMcTables *tables, const DagfoldMc *mc,
                                    const DagfoldInst *inst, uint32_t step, DagfoldText *text) {
  DfPrintCall print = {df_mc_call(tables, mc, step >> 16, inst->instruction,
                                  (int64_t *)inst->operands, inst->operand_count),
                       tables};
  print.call.first = step >> 3 & 63;
  print.call.count = step >> 9 & 127;
  print.call.text = text;
  print.call.put_register = df_put_called_register;
  return df_mc_hook(tables, mc, step >> 16)(&print.call);
}

// Writes <raw 0x12> for a field, and <NAME 1 2> for operands whose PrintMethod is missing.
DF_MC_NOINLINE void df_put_stand_in(const DfMcTables *tables, const DagfoldInst *inst,
                                    uint32_t step, bool is_raw, DagfoldText *text) {
  const unsigned first = step >> 3 & 63, count = step >> 9 & 127;
  dagfold_put_char(text, '<');
  dagfold_put_text(text, is_raw ? "raw" : df_hook_name(tables, step >> 16));
  for (unsigned i = first; i < first + count; i++) {
    dagfold_put_text(text, is_raw ? " 0x" : " ");
    if (is_raw)
      dagfold_put_digits(text, (uint64_t)inst->operands[i], 16);
    else
      dagfold_put_number(text, inst->operands[i]);
  }
  dagfold_put_char(text, '>');
}

DF_MC_INLINE bool df_print_operand(const DfMcTables *tables, const DagfoldMc *mc,
                                   const DagfoldInst *inst, uint32_t step, DagfoldText *text) {
  const unsigned kind = step & 7, first = step >> 3 & 63, count = step >> 9 & 127;
  const bool is_raw = inst->raw && count && inst->raw >> first & UINT64_MAX >> (64 - count);
  if (!is_raw && df_mc_hook(tables, mc, step >> 16))
    return df_call_printer(tables, mc, inst, step, text);
  if (is_raw || kind == DF_PRINT_HOOKED) {
    if (!text->missing_hook)
      text->missing_hook = is_raw ? inst->missing_hook : df_hook_name(tables, step >> 16);
    df_put_stand_in(tables, inst, step, is_raw, text);
  } else if (kind == DF_PRINT_REGISTER) {
    return df_put_register(tables, mc, text, inst->operands[first]);
  } else {
    if (mc->immediate_prefix)
      dagfold_put_text(text, mc->immediate_prefix);
    dagfold_put_number(text, inst->operands[first]);
  }
  return true;
}

// The program starts with the number of operands that it needs.
DF_MC_INLINE DagfoldMcStatus df_run_print(const DfMcTables *tables, const DagfoldMc *mc,
                                          const DagfoldInst *inst, DagfoldText *text) {
  const uint32_t program = inst->instruction < tables->instruction_limit
                               ? tables->instructions[inst->instruction].program
                               : 0;
  if (!program)
    return DAGFOLD_MC_NO_ENCODING;
  if (inst->operand_count < tables->words[program] || inst->operand_count > DAGFOLD_MC_OPERANDS)
    return DAGFOLD_MC_OPERAND_COUNT;
  for (const uint32_t *step = tables->words + program + 1;; step += 2) {
    df_put_block(tables, text, step[0]);
    if (step[1] == DF_PRINT_END)
      return text->is_cut         ? DAGFOLD_MC_NO_ROOM
             : text->missing_hook ? DAGFOLD_MC_MISSING_HOOK
                                  : DAGFOLD_MC_OK;
    if (step[1] != DF_PRINT_MORE && !df_print_operand(tables, mc, inst, step[1], text))
      return DAGFOLD_MC_BAD_OPERAND;
  }
}

// What it cannot print whole, it does not print at all.
DF_MC_INLINE DagfoldMcStatus df_print(const DfMcTables *tables, const DagfoldMc *mc,
                                      const DagfoldInst *inst, DagfoldText *text) {
  char *const start = text->at;
  text->is_cut = false;
  text->missing_hook = NULL;
  const DagfoldMcStatus status = df_run_print(tables, mc, inst, text);
  if (status && !(status == DAGFOLD_MC_MISSING_HOOK && mc->shows_raw))
    text->at = start;
  *text->at = '\0';
  return status;
}

#endif
