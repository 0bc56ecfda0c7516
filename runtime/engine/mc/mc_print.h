// The printer. It runs an instruction's assembly string as a program of texts and operands.
#ifndef DAGFOLD_MC_PRINT_H
#define DAGFOLD_MC_PRINT_H

#include "mc_format.h"

DF_MC_INLINE void df_put_block(const DfMcTables *tables, DagfoldText *text, uint32_t word) {
  df_put_letters(text, tables->text + (word >> 5), DF_TEXT_BLOCK, word & 31);
}

// Register 0 has no text. A name that is too long for a block has the length 0.
DF_MC_INLINE bool df_put_register(const DfMcTables *tables, DagfoldText *text, int64_t reg) {
  if (DF_SELDOM((uint64_t)reg >= tables->register_limit))
    return false;
  const uint32_t word = tables->register_names[reg];
  if (DF_MOSTLY(word & 31))
    df_put_block(tables, text, word);
  else
    dagfold_put_text(text, tables->text + (word >> 5));
  return true;
}

DF_MC_INLINE void df_put_prefix(const DagfoldMc *mc, DagfoldText *text, unsigned kind,
                                int64_t operand) {
  const char *const prefix = kind == DF_PRINT_NUMBER ? mc->immediate_prefix
                             : operand               ? mc->register_prefix
                                                     : NULL;
  if (prefix)
    dagfold_put_text(text, prefix);
}

// A printer's call leads to the tables.
typedef struct DfPrintCall {
  DagfoldMcCall call;
  const DfMcTables *tables;
} DfPrintCall;

DF_MC_NOINLINE bool df_put_called_register(const DagfoldMcCall *call, int64_t reg) {
  df_put_prefix(call->mc, call->text, DF_PRINT_REGISTER, reg);
  return df_put_register(((const DfPrintCall *)call)->tables, call->text, reg);
}

DF_MC_INLINE bool df_call_printer(const DfMcTables *tables, const DagfoldMc *mc,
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

// What a hook, a stand-in or a prefix adds to a step. Returns the kind of step that is left to do,
// or DF_PRINT_END if the hook refuses.
DF_MC_NOINLINE unsigned df_ask_host(const DfMcTables *tables, const DagfoldMc *mc,
                                    const DagfoldInst *inst, uint32_t step, DagfoldText *text) {
  const unsigned kind = step & 7, first = step >> 3 & 63, count = step >> 9 & 127;
  const bool is_raw = inst->raw && count && inst->raw >> first & UINT64_MAX >> (64 - count);
  if (kind == DF_PRINT_MORE)
    return kind;
  if (!is_raw && df_mc_hook(tables, mc, step >> 16))
    return df_call_printer(tables, mc, inst, step, text) ? DF_PRINT_MORE : DF_PRINT_END;
  if (!is_raw && kind != DF_PRINT_HOOKED) {
    df_put_prefix(mc, text, kind, inst->operands[first]);
    return kind;
  }
  if (!text->missing_hook)
    text->missing_hook = is_raw ? inst->missing_hook : df_hook_name(tables, step >> 16);
  df_put_stand_in(tables, inst, step, is_raw, text);
  return DF_PRINT_MORE;
}

// It writes through a copy of the text, which can stay in registers: a letter may alias the other.
DF_MC_INLINE bool df_print_steps(const DfMcTables *tables, const DagfoldMc *mc,
                                 const DagfoldInst *inst, const DfCodedInstruction *row,
                                 DagfoldText *text) {
  const bool asks_always = inst->raw || mc->register_prefix || mc->immediate_prefix ||
                           df_mc_hook(tables, mc, tables->plain_printer);
  const unsigned least_asked = asks_always ? DF_PRINT_MORE : DF_PRINT_HOOKED;
  DagfoldText copy = {text->at, text->last, false, false, NULL};
  df_put_block(tables, &copy, row->text);
  for (const uint32_t *step = tables->words + row->program + 1; *step; step += 2) {
    const int64_t *const operand = &inst->operands[*step >> 3 & 63];
    unsigned kind = *step & 7;
    if (DF_SELDOM(kind >= least_asked)) {
      text->at = copy.at;
      kind = df_ask_host(tables, mc, inst, *step, text);
      copy.at = text->at;
    }
    if (kind == DF_PRINT_REGISTER ? !df_put_register(tables, &copy, *operand)
                                  : kind == DF_PRINT_END)
      return false;
    if (kind == DF_PRINT_NUMBER)
      dagfold_put_number(&copy, *operand);
    df_put_block(tables, &copy, step[1]);
  }
  text->at = copy.at;
  text->is_cut |= copy.is_cut;
  return true;
}

DF_MC_INLINE DagfoldMcStatus df_run_print(const DfMcTables *tables, const DagfoldMc *mc,
                                          const DagfoldInst *inst, DagfoldText *text) {
  const DfCodedInstruction *const row = df_coded(tables, inst->instruction);
  if (DF_SELDOM(!row->program))
    return DAGFOLD_MC_NO_ENCODING;
  if (DF_SELDOM(inst->operand_count < tables->words[row->program] ||
                inst->operand_count > DAGFOLD_MC_OPERANDS))
    return DAGFOLD_MC_OPERAND_COUNT;
  if (!df_print_steps(tables, mc, inst, row, text))
    return DAGFOLD_MC_BAD_OPERAND;
  return text->is_cut         ? DAGFOLD_MC_NO_ROOM
         : text->missing_hook ? DAGFOLD_MC_MISSING_HOOK
                              : DAGFOLD_MC_OK;
}

// What it cannot print whole, it does not print at all.
DF_MC_INLINE DagfoldMcStatus df_print(const DfMcTables *tables, const DagfoldMc *mc,
                                      const DagfoldInst *inst, DagfoldText *text) {
  char *const start = text->at;
  text->is_cut = false;
  text->missing_hook = NULL;
  if (DF_SELDOM(text->is_void))
    return DAGFOLD_MC_NO_ROOM;
  const DagfoldMcStatus status = df_run_print(tables, mc, inst, text);
  if (DF_SELDOM(status) && !(status == DAGFOLD_MC_MISSING_HOOK && mc->shows_raw))
    text->at = start;
  *text->at = '\0';
  return status;
}

#endif
