// Finds what an operand's def says about its field that could not take effect.
#include "patterns/encoding/reader.h"

// The one of dagfold/Encodings.td that the def is written with, or null.
static const Record *number_class(const EncodingReader *reader, const Record *def) {
  const Record *const classes[] = {reader->classes.FromEnd, reader->classes.FromStart,
                                   reader->classes.Signed, reader->classes.Unsigned,
                                   reader->classes.OneOf};
  for (size_t i = 0; i < COUNT_OF(classes); i++)
    if (record_is_a(def, classes[i]))
      return classes[i];
  return NULL;
}

static const char *why_not_number(const EncodingReader *reader, const OperandClass *class,
                                  const Record *number) {
  const Record *const def = class->record;
  const bool is_list = record_is_a(def, reader->classes.OneOf);
  const bool has_encoder = string_in(reader, def, reader->fields.EncoderMethod);
  if (class->parts.count)
    return "it has parts; put that class on a part";
  if (takes_register(reader, class))
    return "it takes a register, whose field is its HWEncoding";
  if (is_list && number != reader->classes.OneOf)
    return "it is OneOf, whose field is a position in the list";
  if (is_list && has_encoder)
    return "its EncoderMethod gives the field";
  if (has_encoder && (number_in(reader, def, reader->fields.Scale, 1) != 1 ||
                      number_in(reader, def, reader->fields.Bias, 0)))
    return "its EncoderMethod gives the field, and no scale or bias applies to that";
  return NULL;
}

// Most of LLVM's operands leave one direction to C++, but on the prelude that is an oversight.
static bool lacks_decoder(const EncodingReader *reader, const OperandClass *class) {
  const Symbol name = reader->fields.DecoderMethod;
  return reader->target->dialect->has_c_code &&
         string_in(reader, class->record, reader->fields.EncoderMethod) &&
         !string_in(reader, class->record, name) &&
         !(class->parts.count == 1 && string_in(reader, class->parts.items[0]->record, name));
}

void check_operand_class(EncodingReader *reader, const OperandClass *class) {
  Encodings *const encodings = reader->encodings;
  if (int_map_get(&reader->operands_checked, class->index + 1))
    return;
  int_map_put(&reader->operands_checked, class->index + 1, true);
  const Record *const number = number_class(reader, class->record);
  const char *const obstacle = number ? why_not_number(reader, class, number) : NULL;
  EncodingFault fault = {FAULT_IN_OPERAND, class->record, .is_tolerated = !obstacle};
  if (obstacle)
    fault.message = arena_format(&encodings->arena, "%s cannot be %s: %s", class->name,
                                 record_name(reader->records, number), obstacle);
  else if (lacks_decoder(reader, class))
    fault.message = arena_format(&encodings->arena,
                                 "%s has an EncoderMethod but no DecoderMethod, so nothing "
                                 "confirms its field, and only a hook can decode it",
                                 class->name);
  if (fault.message)
    VEC_PUSH(&encodings->faults, fault);
  VEC_EACH (part, &class->parts)
    check_operand_class(reader, *part);
}
