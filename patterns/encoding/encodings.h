// The one model of instructions' bits and texts, for the encoder, the decoder, the printer and the
// checks. An instruction has one or more forms, each of a fixed size. It knows no pattern.
//
//   encodings.c  each instruction's forms, features and relaxation
//   bits.c       the bits of an Inst, be it a `bits` value or a dag with alternatives
//   fields.c     those bits as fields, and how each stands for its operand
//   operands.c   what an operand's classes and methods must not say together
//   texts.c      an AsmString as texts and operands
#ifndef DAGFOLD_PATTERNS_ENCODING_ENCODINGS_H
#define DAGFOLD_PATTERNS_ENCODING_ENCODINGS_H

#include "patterns/target/target.h"
#include "runtime/engine/mc/mc.h"

enum { ENCODING_BITS = 8 * DAGFOLD_MC_BYTES, ENCODING_WORDS = ENCODING_BITS / 64 };

// Positions count in the order of memory: bit k of byte i is at 8i + k.
typedef struct BitPattern {
  uint64_t mask[ENCODING_WORDS], bits[ENCODING_WORDS];
} BitPattern;

// A run of a field's bits. It lies within one word.
typedef struct FieldSlice {
  uint8_t position, from, width;
} FieldSlice;

// An EncoderMethod or one of its kin.
typedef struct Method {
  const char *name;    // null for none
  Symbol code;         // its C; NO_SYMBOL if it is a hook
  const Record *owner; // of that
} Method;

typedef enum FieldKind {
  FIELD_OF_NUMBER,
  FIELD_OF_REGISTER,
  FIELD_OF_LIST,     // a position among `values`
  FIELD_OF_CONSTANT, // no bits: the operand is `bias`, a number or a register's number
  FIELD_OF_TIE,      // no bits: the operand is the one at position `bias`
  FIELD_OF_EQUAL,    // likewise, for an operand that has a field of its own too
  FIELD_OF_HOOKS,
} FieldKind;

typedef struct OperandField {
  FieldKind kind;
  Symbol name;
  uint32_t first, count; // its machine operands
  const OperandClass *class;
  uint64_t mask;              // the field's bits, be they in the instruction or fixed
  uint64_t fixed_mask, fixed; // those that are fixed
  SLICE(FieldSlice) slices;
  bool is_signed;
  uint32_t scale;
  int64_t bias;
  InitList values;
  Method encoder, decoder; // each takes the place of the kind, in its direction
  bool is_verified;        // whether the decoder is to confirm what has been encoded
} OperandField;

typedef struct EncodedForm {
  uint32_t size;      // in bytes
  BitPattern pattern; // a bit of `soft` is in its bits, but not in its mask
  BitPattern soft;
  SLICE(BitPattern) exclusions; // which it must not match
  SLICE(OperandField) fields;   // in the order of the operands; ties come last
} EncodedForm;

// A text, and then an operand unless `count` and the method's name are both zero.
typedef struct TextPiece {
  const char *text;
  uint32_t first, count;
  bool is_register;
  bool is_plain; // whether it can do without its method
  Method printer;
} TextPiece;

typedef struct Encoding {
  const Instruction *instruction;
  SLICE(EncodedForm) forms; // shortest first; none for a pseudo-instruction, or after a fault
  bool is_decoded;
  const char *space; // DecoderNamespace
  bool is_complete;  // whether bits that its operands refuse are no instruction at all
  Method decoder, post_encoder;
  SLICE(uint32_t) predicates;    // indexes into those of all encodings
  uint32_t from_start, from_end; // a bit for each operand that is a distance to a label
  uint32_t numbers;              // and for each that is no register
  const Instruction *relaxation; // or null
  SLICE(TextPiece) pieces;       // none without an AsmString, or after a fault
} Encoding;

typedef enum EncodingFaultKind {
  FAULT_IN_BITS,       // an operand without a field, a malformed Inst, a limit
  FAULT_IN_FIELD_NAME, // it is no operand. llvm-tblgen rejects that too.
  FAULT_IN_OPERAND,    // its def says something that cannot apply
  FAULT_IN_TEXT,
  FAULT_IN_RELAXATION,
} EncodingFaultKind;

typedef struct EncodingFault {
  EncodingFaultKind kind;
  const Record *record;
  const char *message;
  bool is_tolerated; // the instruction has its encoding even so
} EncodingFault;

typedef struct EncodingOptions {
  bool is_big_endian;
  uint32_t unit;    // in bytes, or 0. A longer instruction has its units in the other order.
  uint32_t variant; // of assembly strings
  bool skips_texts;
  bool checks_unsized; // whether there are faults in the fields of instructions without a Size
} EncodingOptions;

static inline bool reorders_bytes(const EncodingOptions *options) {
  return options->is_big_endian || options->unit;
}

typedef struct Encodings {
  const Target *target;
  EncodingOptions options;
  Encoding *all;                  // by an instruction's index
  VEC(const Record *) predicates; // the defs that an assembler or a decoder must test
  VEC(EncodingFault) faults;      // in the order of the instructions
  uint32_t form_count, longest;   // the second is in bytes
  bool uses_unit, uses_variant;   // whether those options have changed anything
  const Instruction
      *uneven; // the first with a number that is longer than a unit, but not whole units
  Arena arena;
} Encodings;

// False if no instruction has an Inst, and the description shows no sign of wanting one. That is
// quick to tell.
bool may_have_encodings(const Target *target);
// It reports nothing, and lists the faults instead.
Encodings *encodings_read(const Target *target, EncodingOptions options);
void encodings_destroy(Encodings *encodings);
// Reports an error for each option that makes no sense for these instructions.
void report_unfit_options(const Encodings *encodings);
// In bytes, or 0 unless it has forms that are all of one size.
uint32_t only_size(const Encoding *encoding);

// Where in memory a byte of a number of this size lies. Byte 0 is the lowest.
uint32_t byte_in_memory(const EncodingOptions *options, uint32_t size, uint32_t byte);

// The member of the class that a field with these bits stands for, or null. Of several, it is the
// first whose other bits are all 0.
const Register *register_in_field(const RegisterClass *class, uint64_t mask, uint64_t bits);

// The machine operands that $name stands for in a text or in an Inst: an operand, or else the only
// part of that name. Returns how many operands or parts have the name, and sets the rest if it
// is 1.
typedef struct NamedOperand {
  uint32_t first, count;
  const OperandClass *class;
} NamedOperand;

uint32_t find_named_operand(const Target *target, const Signature *signature, const char *name,
                            size_t length, NamedOperand *found);
// What is wrong with some variant of the instruction's AsmString, which it must have; or null.
const char *find_text_fault(const Target *target, const Instruction *instruction, Arena *arena);
// "$d, $a", or "none".
const char *operand_names(const Target *target, const Signature *signature, Arena *arena);

#endif
