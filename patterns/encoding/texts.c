// Reads an AsmString into texts and operands, with the method that prints each.
#include "patterns/encoding/reader.h"
#include "runtime/engine/assembly.h"

#define PLAIN_PRINTER "printOperand"

static void add_piece(EncodingReader *reader, TextPiece piece) {
  piece.text =
      arena_text(&reader->encodings->arena, buffer_string(&reader->text), reader->text.length);
  reader->text.length = 0;
  VEC_PUSH(&reader->piece_list, piece);
}

static bool has_own_printer(const EncodingReader *reader, const OperandClass *class) {
  return class->print_method &&
         strcmp(symbol_text(reader->target->symbols, class->print_method), PLAIN_PRINTER) != 0;
}

// A hook has its modifier in its name. A plain operand has a hook too, which a host may leave out.
static void add_operand(EncodingReader *reader, NamedOperand operand, DfPiece reference) {
  const bool is_own = operand.class && has_own_printer(reader, operand.class);
  Method printer =
      is_own ? method_of(reader, operand.class->record, operand.class->print_method, "PrintMethod")
             : (Method){operand.class ? PLAIN_PRINTER : "PrintSpecial"};
  if (reference.modifier_length)
    printer.name = arena_format(&reader->encodings->arena, "%s:%.*s", printer.name,
                                (int)reference.modifier_length, reference.modifier);
  const bool is_plain = operand.class && !is_own && !reference.modifier_length;
  if (!is_plain || !operand.class->parts.count) {
    add_piece(reader, (TextPiece){NULL, operand.first, operand.count,
                                  operand.class && takes_register(reader, operand.class), is_plain,
                                  printer});
    return;
  }
  const MachineOperand *const parts = reader->instruction->signature->machine_operands.items;
  for (uint32_t i = operand.first; i < operand.first + operand.count; i++) {
    const bool has_own = has_own_printer(reader, parts[i].class);
    buffer_text(&reader->text, i > operand.first ? ", " : "");
    add_piece(reader, (TextPiece){NULL, i, 1, takes_register(reader, parts[i].class), !has_own,
                                  has_own ? method_of(reader, parts[i].class->record,
                                                      parts[i].class->print_method, "PrintMethod")
                                          : printer});
  }
}

// Sets the operand if the piece is one. LLVM's ${:comment} and its kin name none.
static const char *fault_in_piece(const Target *target, const Instruction *instruction,
                                  DfPiece piece, NamedOperand *operand, Arena *arena) {
  if (piece.kind == DF_PIECE_FAULT)
    return arena_format(arena, "the assembly string of %s %s", instruction->name, piece.text);
  if (piece.kind != DF_PIECE_OPERAND ||
      (!piece.length && piece.modifier_length && !target->dialect->has_c_code))
    return NULL;
  const uint32_t count =
      find_named_operand(target, instruction->signature, piece.text, piece.length, operand);
  if (count == 1)
    return NULL;
  return arena_format(arena,
                      "the assembly string of %s has $%.*s, which names %s; its operands are %s",
                      instruction->name, (int)piece.length, piece.text,
                      count ? "parts of several operands" : "no operand",
                      operand_names(target, instruction->signature, arena));
}

const char *find_text_fault(const Target *target, const Instruction *instruction, Arena *arena) {
  const char *const text = symbol_text(target->symbols, instruction->assembly);
  uint32_t last_variant = 0;
  for (const char *at = strchr(text, '|'); at && last_variant < UINT8_MAX; at = strchr(at + 1, '|'))
    last_variant++;
  for (uint32_t variant = 0; variant <= last_variant; variant++) {
    DfAssemblyReader string = {text, variant};
    NamedOperand operand;
    for (DfPiece piece; (piece = df_next_piece(&string)).kind != DF_PIECE_END;) {
      if (piece.kind == DF_PIECE_NO_VARIANT)
        return NULL;
      const char *const fault = fault_in_piece(target, instruction, piece, &operand, arena);
      if (fault)
        return fault;
    }
  }
  return NULL;
}

static void read_piece(EncodingReader *reader, DfPiece piece) {
  const Instruction *const instruction = reader->instruction;
  NamedOperand operand = {0};
  const char *const fault =
      fault_in_piece(reader->target, instruction, piece, &operand, &reader->encodings->arena);
  if (fault)
    refuse_encoding(reader, FAULT_IN_TEXT, "%s", fault);
  else if (piece.kind == DF_PIECE_NO_VARIANT)
    refuse_encoding(reader, FAULT_IN_TEXT, "the assembly string of %s has no variant %u",
                    instruction->name, reader->encodings->options.variant);
  else if (piece.kind == DF_PIECE_TEXT)
    buffer_write(&reader->text, piece.text, piece.length);
  else if (operand.first + operand.count > DAGFOLD_MC_OPERANDS)
    refuse_encoding(reader, FAULT_IN_TEXT, "%s has more than %d operands", instruction->name,
                    DAGFOLD_MC_OPERANDS);
  else
    add_operand(reader, operand, piece);
}

void read_text(EncodingReader *reader, Encoding *encoding) {
  const Instruction *const instruction = reader->instruction;
  if (!instruction->assembly || reader->encodings->options.skips_texts)
    return;
  DfAssemblyReader string = {symbol_text(reader->target->symbols, instruction->assembly),
                             reader->encodings->options.variant};
  reader->piece_list.count = 0;
  reader->text.length = 0;
  for (DfPiece piece;
       !reader->has_failed && (piece = df_next_piece(&string)).kind != DF_PIECE_END;) {
    // Variant 1 differs from 0 even at a lone side, which it lacks.
    if (string.side_end && (string.variant == 1 || string.at[-1] == '|'))
      reader->encodings->uses_variant = true;
    read_piece(reader, piece);
  }
  if (reader->has_failed)
    return;
  add_piece(reader, (TextPiece){0});
  encoding->pieces.items =
      ARENA_COPY(&reader->encodings->arena, reader->piece_list.items, reader->piece_list.count);
  encoding->pieces.count = reader->piece_list.count;
}
