// What the parts of this folder share while they read one instruction.
#ifndef DAGFOLD_PATTERNS_ENCODING_READER_H
#define DAGFOLD_PATTERNS_ENCODING_READER_H

#include "patterns/encoding/encodings.h"
#include "patterns/target/description/schema.h"

// clang-format off
#define ENCODING_FIELDS(X)                                                                         \
  X(Bias) X(DecoderMethod) X(DecoderNamespace) X(EncoderMethod)       \
  X(EncodingInfos) X(Far) X(Inst) X(Near) X(PostEncoderMethod) X(Scale) X(SoftFail) X(Values)      \
  X(hasCompleteDecoder) X(isAsmParserOnly) X(isCodeGenOnly) X(isLittleEndianEncoding)
#define ENCODING_CLASSES(X) X(FromEnd) X(FromStart) X(OneOf) X(Relaxation) X(Signed) X(Unsigned)
// clang-format on

typedef enum BitKind { BIT_FREE, BIT_OF_ZERO, BIT_OF_ONE, BIT_OF_FIELD } BitKind;

typedef struct BitSource {
  uint8_t kind, index;  // the second is within the field
  uint8_t first, count; // the field's operands
  bool is_soft;
} BitSource;

// What a dag says about an operand in one form, besides where its bits lie.
typedef struct FormRule {
  bool is_exception; // or else the operand is fixed
  uint32_t operand;
  uint64_t mask; // of an exception: the bits of the field,
  int64_t value; // and what they must not be
} FormRule;

enum { MOST_FORM_RULES = 16 };

// A form as it is written, in the order of memory.
typedef struct DraftForm {
  uint32_t bit_count, rule_count;
  BitSource bits[ENCODING_BITS];
  FormRule rules[MOST_FORM_RULES];
} DraftForm;

typedef VEC(DraftForm) DraftForms;

typedef struct EncodingReader {
  Encodings *encodings;
  const Target *target;
  const Records *records;
  struct {
#define X(name) Symbol name;
    ENCODING_FIELDS(X)
#undef X
  } fields;
  struct {
#define X(name) const Record *name;
    ENCODING_CLASSES(X)
#undef X
  } classes;               // null without dagfold/Encodings.td
  bool reverses_bits;      // isLittleEndianEncoding
  IntMap predicates;       // by the id of a def: its index, from 1
  IntMap classes_read;     // by a register class and a mask: see fields.c
  IntMap operands_checked; // by the index of a class, from 1
  IntMap named;            // by a signature's index and a name: see bits.c

  // The instruction at hand.
  const Instruction *instruction;
  bool has_failed;
  bool spares_any_field; // that names no operand
  uint32_t part_count;
  bool is_copied[DAGFOLD_MC_OPERANDS]; // by operand: whether it has no field, but a tie to one
  struct {
    Symbol encoder, decoder;
  } placed_methods[DAGFOLD_MC_OPERANDS]; // by operand: those that a dag of LLVM's gives it
  DraftForms drafts;
  BitPattern spare_bits; // of registers' fields, in the form at hand
  VEC(OperandField) field_list;
  VEC(FieldSlice) slice_list;
  VEC(TextPiece) piece_list;
  Buffer text;
} EncodingReader;

// encodings.c

// Notes a fault of the instruction, unless it has one. Returns false.
PRINTF_LIKE(3)
bool refuse_encoding(EncodingReader *reader, EncodingFaultKind kind, const char *format, ...);
// On the prelude, a text that is no identifier is C. `role` names its field.
Method method_of(EncodingReader *reader, const Record *def, Symbol text, const char *role);

static inline Symbol string_in(const EncodingReader *reader, const Record *def, Symbol field) {
  const Symbol text = init_string(record_field(def, field));
  return text && symbol_length(reader->target->symbols, text) ? text : NO_SYMBOL;
}

static inline int64_t number_in(const EncodingReader *reader, const Record *def, Symbol field,
                                int64_t neutral) {
  int64_t number;
  return init_integer(reader->records, record_field(def, field), &number) ? number : neutral;
}

// bits.c

// Fills `drafts`, which is left empty if the instruction has no encoding.
void read_drafts(EncodingReader *reader);

// fields.c

bool takes_register(const EncodingReader *reader, const OperandClass *class);

// The (fixed ...) for this operand, or null.
const FormRule *fixing_rule(const DraftForm *draft, uint32_t operand);

EncodedForm finish_form(EncodingReader *reader, const DraftForm *draft);

// operands.c

// Notes the faults of the operand's def and of its parts, once for each.
void check_operand_class(EncodingReader *reader, const OperandClass *class);

// texts.c

void read_text(EncodingReader *reader, Encoding *encoding);

#endif
