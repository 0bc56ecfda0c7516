#include "emit/mc/parse.h"

#include "emit/target/numbering.h"
#include "support/text/names.h"

#include <ctype.h>
#include <errno.h>

// Operands that follow each other directly can be split in very many ways.
enum { MOST_STEPS = 1 << 12 };

typedef struct TextParser {
  const Target *target;
  const Encoding *encoding;
  const char *start;
  ParsedOperands *operands;
  TextMismatch *mismatch;
  uint32_t steps;
} TextParser;

static bool miss(TextParser *parser, TextMismatch mismatch) {
  if (mismatch.at >= parser->start + strcspn(parser->start, " \t") &&
      (!parser->mismatch->at || mismatch.at > parser->mismatch->at))
    *parser->mismatch = mismatch;
  return false;
}

static bool is_within_word(const TextParser *parser, const char *at) {
  return at != parser->start && is_in_name(at[-1]) && is_in_name(*at);
}

// Blanks only count between words. Returns the rest of the text, or null.
static const char *match_letters(TextParser *parser, const char *letters, const char *at) {
  for (const char *letter = letters; *letter; letter++) {
    const bool is_blank = *letter == ' ' || *letter == '\t';
    const bool continues_word = letter != letters && is_in_name(letter[-1]) && is_in_name(*letter);
    at = continues_word ? at : skip_blanks(at);
    if (is_blank && is_within_word(parser, at))
      return NULL;
    if (!is_blank && *at != (*letter == '\n' ? ';' : *letter)) {
      miss(parser, (TextMismatch){at, letter});
      return NULL;
    }
    at += !is_blank;
  }
  return at;
}

// In decimal, or in hexadecimal after 0x. Returns the rest of the text, or null.
static const char *read_number(const char *at, int64_t *number) {
  const bool is_negative = *at == '-';
  at += is_negative;
  if (!isdigit((unsigned char)*at))
    return NULL;
  const bool is_hex = at[0] == '0' && (at[1] | ' ') == 'x';
  char *end;
  errno = 0;
  const uint64_t size = strtoull(at, &end, is_hex ? 16 : 10);
  if (errno || (is_negative && size > (uint64_t)INT64_MAX + 1))
    return NULL;
  *number = (int64_t)(is_negative ? 0 - size : size);
  return end;
}

static const char *after_prefix(const char *at, const char *prefix) {
  return strncmp(at, prefix, strlen(prefix)) ? NULL : at + strlen(prefix);
}

static bool match_from(TextParser *parser, const TextPiece *piece, const char *at);

// An operand that the AsmString repeats must be the same each time.
static bool set_operand(TextParser *parser, uint32_t position, int64_t value, const char *at) {
  ParsedOperands *const operands = parser->operands;
  if (operands->given >> position & 1)
    return operands->values[position] == value;
  operands->given |= UINT64_C(1) << position;
  operands->values[position] = value;
  operands->places[position] = at;
  return true;
}

// Goes on from `end`, if that is not null, and takes the operand back if the rest does not match.
static bool try_operand(TextParser *parser, const TextPiece *piece, int64_t value, const char *at,
                        const char *end) {
  const uint64_t given = parser->operands->given, raw = parser->operands->raw;
  if (end && set_operand(parser, piece->first, value, at) && match_from(parser, piece + 1, end))
    return true;
  parser->operands->given = given;
  parser->operands->raw = raw;
  return false;
}

// <raw 0x12>, or <METHOD 1 2>.
static bool match_stand_in(TextParser *parser, const TextPiece *piece, const char *start) {
  ParsedOperands *const operands = parser->operands;
  const char *const after_raw = after_prefix(start, "<raw ");
  const char *at = after_raw ? after_raw : after_prefix(start + 1, piece->printer.name);
  if (!at || is_within_word(parser, at))
    return false;
  for (uint32_t i = piece->first; i < piece->first + piece->count; i++) {
    int64_t value;
    at = read_number(skip_blanks(at), &value);
    if (!at || !set_operand(parser, i, value, start))
      return false;
    operands->raw |= (uint64_t)(after_raw != NULL) << i;
    operands->shared |= (uint64_t)(piece->count > 1) << i;
  }
  at = skip_blanks(at);
  return *at == '>' && match_from(parser, piece + 1, at + 1);
}

// By its assembly name, or by any of its AltNames.
static bool match_register_in(TextParser *parser, const TextPiece *piece, RegisterList registers,
                              const char *at) {
  VEC_EACH (each, &registers)
    for (uint32_t i = 0; i <= (*each)->alt_names.count; i++) {
      const Symbol other = i ? (*each)->alt_names.items[i - 1] : NO_SYMBOL;
      const char *const name =
          other ? symbol_text(parser->target->symbols, other) : (*each)->assembly_name;
      const char *const end = *name && *name == *at ? after_prefix(at, name) : NULL;
      if (end && !(isdigit((unsigned char)end[-1]) && isdigit((unsigned char)*end)) &&
          try_operand(parser, piece, register_number(*each), at, end))
        return true;
    }
  return false;
}

// Registers of several classes may share a name. One outside the class is left for the encoder to
// refuse. No register at all has no text.
static bool match_register(TextParser *parser, const TextPiece *piece, const char *at) {
  const Signature *const signature = parser->encoding->instruction->signature;
  const RegisterClass *const class =
      signature->machine_operands.items[piece->first].class->register_class;
  const RegisterList all = {parser->target->registers.items, parser->target->registers.count};
  return (class && match_register_in(parser, piece, class->members, at)) ||
         match_register_in(parser, piece, all, at) ||
         (!is_in_name(*at) && try_operand(parser, piece, 0, at, at));
}

static bool match_operand(TextParser *parser, const TextPiece *piece, const char *at) {
  int64_t number = 0;
  const char *const end = read_number(at, &number);
  if (*at == '<')
    return match_stand_in(parser, piece, at);
  return piece->is_plain && (piece->is_register ? match_register(parser, piece, at)
                                                : try_operand(parser, piece, number, at, end));
}

static bool match_from(TextParser *parser, const TextPiece *piece, const char *at) {
  at = ++parser->steps > MOST_STEPS ? NULL : match_letters(parser, piece->text, at);
  if (!at)
    return false;
  if (!piece->printer.name)
    return !*skip_blanks(at) || miss(parser, (TextMismatch){skip_blanks(at)});
  at = skip_blanks(at);
  const TextMismatch before = *parser->mismatch;
  if (match_operand(parser, piece, at))
    return true;
  if (parser->mismatch->at == at) // as if the operand were no register at all
    *parser->mismatch = before;
  return miss(parser, (TextMismatch){at, .piece = piece});
}

bool parse_operands(const Target *target, const Encoding *encoding, const char *text,
                    ParsedOperands *operands, TextMismatch *mismatch) {
  TextParser parser = {target, encoding, text, operands, mismatch};
  const TextPiece empty = {""};
  operands->given = operands->raw = operands->shared = 0;
  *mismatch = (TextMismatch){0};
  return match_from(&parser, encoding->pieces.count ? encoding->pieces.items : &empty, text);
}
