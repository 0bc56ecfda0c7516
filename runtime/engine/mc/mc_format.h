// The tables of machine code. An instruction has one or more forms, each of a fixed size. A form is
// a pattern of bits with fields for operands, and all positions count in the order of memory.
//
// The includer defines DF_MC_WORDS, how many words the longest form takes, and DF_MC_LONGEST, its
// size in bytes; and two unsigned types, which keep small tables small: DfMcIndex for any index or
// offset but those of texts, and DfMcWord for a word of the longest form.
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

// A field's slices again, for the decoder. Those that go equally far are one move: it masks a word
// of the instruction, and rotates that to the left.
typedef struct DfBitMove {
  DfMcWord mask;
  uint8_t word, rotation;
  DfMcIndex next; // in `moves`, or 0
} DfBitMove;

// A hook takes the place of the kind, in its direction.
typedef struct DfField {
  uint64_t mask;              // its bits, be they in the instruction or fixed
  uint64_t fixed_mask, fixed; // those that are fixed
  uint64_t sign;
  int64_t bias; // for a listed field, the least operand
  uint32_t scale;
  // These three are offsets in `words`, where each list starts with its count.
  DfMcIndex slices;
  DfMcIndex by_operand, by_field; // the second has one more than the operand, less the least
  uint16_t encoder, decoder;
  uint8_t kind, first, count;
  bool is_verified; // whether the decoder is to confirm what has been encoded
  DfBitMove move;   // the first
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

enum { DF_MC_SPACES = 63 }; // also the namespace of form 0, which is none and matches any bytes

enum {
  DF_IS_FINAL = 1,   // if its operands are refused, so is the rest of its namespace
  DF_MAY_REFUSE = 2, // it has exclusions, or a field may stand for no operand, hooks aside
  DF_IS_VARIADIC = 4,
  DF_IS_VERIFIED = 8, // its own decoder is to confirm what has been encoded
  DF_HAS_COPIES = 16  // some bits of a field are in two places, which must agree
};

typedef struct DfForm {
  DfMcIndex instruction;
  DfMcIndex features; // these three are offsets of lists in `words`
  DfMcIndex fields;
  DfMcIndex exclusions; // indexes of patterns that it must not match
  DfMcIndex soft;       // the index of a pattern that it should match, or 0
  DfMcIndex order;      // a list of the bytes of the instruction as a number, if it has a hook
  uint16_t decoder, post_encoder;
  uint8_t size, operand_count, space, flags;
} DfForm;

// Form n has pattern n. An encoder starts from all of `bits`.
typedef struct DfBitPattern {
  DfMcWord mask[DF_MC_WORDS], bits[DF_MC_WORDS];
} DfBitPattern;

typedef struct DfCodedInstruction {
  uint32_t text;                    // what is printed first
  DfMcIndex program;                // for the rest: an offset in `words`, or 0 if it has no text
  DfMcIndex first_form, form_count; // shortest first
  DfMcIndex relaxation;             // an instruction, or 0
  uint8_t relative[2];              // a bit for each operand that counts from the start, or the end
  uint8_t numbers;                  // and for each that is no register, and so may refer to a label
} DfCodedInstruction;

// A print program has the number of operands that it needs, and then two words for each step: an
// operand, and the text that follows it.
enum { DF_PRINT_END, DF_PRINT_MORE, DF_PRINT_REGISTER, DF_PRINT_NUMBER, DF_PRINT_HOOKED };
enum { DF_TEXT_BLOCK = 16 }; // the longest text. As many bytes can be read from any.

DF_MC_INLINE uint32_t df_text_word(uint32_t offset, uint32_t length) {
  return offset << 5 | length;
}
DF_MC_INLINE uint32_t df_print_word(unsigned kind, unsigned first, unsigned count, unsigned hook) {
  return kind | first << 3 | count << 9 | hook << 16;
}

// A node of the decision tree picks one of its children by a run of bits. A leaf takes no bits, and
// its only child is itself. The forms that may match follow that, each as `children`, and then 0.
typedef struct DfTreeNode {
  uint8_t position, mask;
  DfMcIndex children;
} DfTreeNode;

typedef struct DfMcTables {
  const DagfoldTarget *target;
  const DfMcIndex *rows; // for each instruction, an index into the next
  const DfCodedInstruction *coded;
  const DfForm *forms;
  const DfBitPattern *patterns;
  const DfField *fields;
  const DfBitMove *moves;
  const uint32_t *words;
  const DfTreeNode *tree; // starts with the children of the root, which may have a wider mask
  const char *text;
  const uint32_t *register_names, *hook_names; // offsets in the text
  DagfoldMcHook *const *own_hooks;             // the C of the description; null if it has none
  uint32_t root_position, root_mask;
  uint32_t instruction_limit, register_limit;
  uint32_t plain_printer; // the optional hook of operands that have no PrintMethod
} DfMcTables;

// Row 0 has no forms and no text.
DF_MC_INLINE const DfCodedInstruction *df_coded(const DfMcTables *tables, unsigned instruction) {
  return &tables->coded[instruction < tables->instruction_limit ? tables->rows[instruction] : 0];
}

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
  DagfoldMcCall call = {mc,
                        tables->target,
                        df_hook_name(tables, hook),
                        instruction,
                        NULL,
                        count,
                        0,
                        count,
                        0,
                        0,
                        false,
                        false,
                        NULL,
                        NULL};
  call.operands = operands;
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

DF_MC_INLINE bool df_form_is_on(const DfMcTables *tables, const DagfoldMc *mc, const DfForm *form) {
  if (!mc->features || !form->features)
    return true;
  const uint32_t *const list = tables->words + form->features;
  size_t left = list[0];
  while (mc->features[list[left]])
    if (DF_MOSTLY(!--left))
      return true;
  return false;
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
