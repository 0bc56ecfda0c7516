// The tables of machine code. An instruction has one or more forms, each of a fixed size. A form is
// a pattern of bits with fields for operands, and all positions count in the order of memory.
//
// The includer defines DF_MC_WORDS, how many words the longest form takes, and DF_MC_LONGEST, its
// size in bytes.
#ifndef DAGFOLD_MC_FORMAT_H
#define DAGFOLD_MC_FORMAT_H

#include "mc_pack.h"

typedef enum DfFieldKind {
  DF_NUMBER_FIELD,
  DF_LISTED_FIELD,   // a register, or one of a few numbers
  DF_CONSTANT_FIELD, // it has no bits, and its operand is `bias`
  DF_TIED_FIELD,     // it has no bits, and its operand is the one at position `bias`
  DF_EQUAL_FIELD,    // likewise, but the operand has a field of its own too
  DF_HOOKED_FIELD    // only its hooks know
} DfFieldKind;

// A hook takes the place of the kind, in its direction.
typedef struct DfField {
  uint64_t mask;              // its bits, be they in the instruction or fixed
  uint64_t fixed_mask, fixed; // those that are fixed
  uint64_t sign;
  int64_t bias; // for a listed field, the least operand
  uint32_t scale;
  // These three are offsets in `words`, where each list starts with its count.
  uint32_t slices;
  uint32_t by_operand, by_field; // the second has one more than the operand, less the least
  uint16_t encoder, decoder;
  uint8_t kind, first, count;
  bool is_verified; // whether the decoder is to confirm what has been encoded
} DfField;

// A slice is a run of a field's bits within one word of the instruction.
DF_MC_INLINE uint32_t df_slice(unsigned position, unsigned from, unsigned width) {
  return position | from << 8 | (64 - width) << 16;
}
DF_MC_INLINE unsigned df_slice_word(uint32_t slice) {
  return DF_MC_WORDS > 1 ? (slice & 255) / 64 : 0;
}
DF_MC_INLINE unsigned df_slice_shift(uint32_t slice) { return slice & 63; }
DF_MC_INLINE unsigned df_slice_from(uint32_t slice) { return slice >> 8 & 63; }
DF_MC_INLINE uint64_t df_slice_mask(uint32_t slice) { return UINT64_MAX >> (slice >> 16); }

enum {
  DF_IS_FINAL = 1,   // if its operands are refused, so is the rest of its namespace
  DF_MAY_REFUSE = 2, // some field may stand for no operand, hooks aside
  DF_IS_VARIADIC = 4,
  DF_IS_VERIFIED = 8 // its own decoder is to confirm what has been encoded
};

typedef struct DfForm {
  uint32_t instruction;
  uint32_t features; // these three are offsets of lists in `words`
  uint32_t fields;
  uint32_t exclusions; // indexes of patterns that it must not match
  uint32_t soft;       // the index of a pattern that it should match, or 0
  uint32_t order;      // a list of the bytes of the instruction as a number, if it has a hook
  uint16_t decoder, post_encoder;
  uint8_t size, operand_count, space, flags;
} DfForm;

// Form n has pattern n. An encoder starts from all of `bits`.
typedef struct DfBitPattern {
  uint64_t mask[DF_MC_WORDS], bits[DF_MC_WORDS];
} DfBitPattern;

typedef struct DfCodedInstruction {
  uint32_t first_form, form_count; // shortest first
  uint32_t relaxation;             // an instruction, or 0
  uint32_t program;                // an offset in `words`, or 0
  uint32_t relative[2];            // a bit for each operand that counts from the start, or the end
} DfCodedInstruction;

// A print program has two words for each step: a text, and then what follows it.
enum { DF_PRINT_END, DF_PRINT_MORE, DF_PRINT_REGISTER, DF_PRINT_NUMBER, DF_PRINT_HOOKED };
enum { DF_TEXT_BLOCK = 16 }; // the longest text. As many bytes can be read from any.

DF_MC_INLINE uint32_t df_text_word(uint32_t offset, uint32_t length) {
  return offset << 5 | length;
}
DF_MC_INLINE uint32_t df_print_word(unsigned kind, unsigned first, unsigned count, unsigned hook) {
  return kind | first << 3 | count << 9 | hook << 16;
}

// A node of the decision tree picks one of its children by a run of bits. A leaf takes no bits,
// and its only child is itself. The forms that may match follow that, and then 0.
DF_MC_INLINE uint32_t df_tree_node(uint32_t children, unsigned position, unsigned width) {
  return children << 12 | width << 8 | position;
}
DF_MC_INLINE unsigned df_node_width(uint32_t node) { return node >> 8 & 15; }
DF_MC_INLINE uint32_t df_node_children(uint32_t node) { return node >> 12; }

typedef struct DfMcTables {
  const DagfoldTarget *target;
  const DfCodedInstruction *instructions;
  const DfForm *forms;
  const DfBitPattern *patterns;
  const DfField *fields;
  const uint32_t *words, *tree;
  const char *text;
  const uint32_t *register_names, *hook_names; // offsets in the text
  DagfoldMcHook *const *own_hooks;             // the C of the description; null if it has none
  uint32_t root, instruction_limit, register_limit;
} DfMcTables;

// Returns null for hook 0.
DF_MC_INLINE DagfoldMcHook *df_mc_hook(const DfMcTables *tables, const DagfoldMc *mc,
                                       unsigned hook) {
  if (tables->own_hooks && tables->own_hooks[hook])
    return tables->own_hooks[hook];
  return hook && mc->hooks ? mc->hooks[hook] : NULL;
}

DF_MC_INLINE const char *df_hook_name(const DfMcTables *tables, unsigned hook) {
  return tables->text + tables->hook_names[hook];
}

// For all the operands.
DF_MC_INLINE DagfoldMcCall df_mc_call(const DfMcTables *tables, const DagfoldMc *mc, unsigned hook,
                                      unsigned instruction, int64_t *operands, unsigned count) {
  const DagfoldMcCall call = {mc,
                              tables->target,
                              df_hook_name(tables, hook),
                              instruction,
                              operands,
                              count,
                              0,
                              count,
                              0,
                              0,
                              false,
                              false,
                              NULL,
                              NULL};
  return call;
}

DF_MC_INLINE bool df_matches(const DfBitPattern *pattern, const uint64_t *words) {
  uint64_t difference = 0;
  for (unsigned i = 0; i < DF_MC_WORDS; i++)
    difference |= (words[i] ^ pattern->bits[i]) & pattern->mask[i];
  return !difference;
}

DF_MC_INLINE bool df_is_excluded(const DfMcTables *tables, const DfForm *form,
                                 const uint64_t *words) {
  const uint32_t *const list = tables->words + form->exclusions;
  for (uint32_t i = 1; i <= list[0]; i++)
    if (df_matches(&tables->patterns[list[i]], words))
      return true;
  return false;
}

DF_MC_INLINE bool df_has_features(const DfMcTables *tables, const DagfoldMc *mc,
                                  const DfForm *form) {
  const uint32_t *const list = tables->words + form->features;
  for (uint32_t i = 1; mc->features && i <= list[0]; i++)
    if (!mc->features[list[i]])
      return false;
  return true;
}

// The first 64 bits of the instruction, as its description numbers them.
DF_MC_INLINE uint64_t df_gather_bytes(const DfMcTables *tables, const DfForm *form,
                                      const uint64_t *words) {
  const uint32_t *const order = tables->words + form->order;
  uint64_t number = 0;
  for (uint32_t i = 0; i < order[0]; i++)
    number |= (words[order[1 + i] / 8] >> order[1 + i] % 8 * 8 & 255) << 8 * i;
  return number;
}

#endif
