#include "grammar/code/words.h"

#include <ctype.h>
#include <stdio.h>

Symbol qualified_name(Symbols *symbols, const char *text, size_t length) {
  static const char space[] = "llvm::";
  char name[128];
  size_t kept = 0;
  if (length >= sizeof name || !memchr(text, ':', length))
    return symbol_intern(symbols, text, length);
  for (size_t i = 0; i < length; i++)
    if (!isspace((unsigned char)text[i]))
      name[kept++] = text[i];
  name[kept] = '\0';
  return symbol_of(symbols, name + (strncmp(name, space, strlen(space)) ? 0 : strlen(space)));
}

Symbol integer_type_name(Symbols *symbols, const char *specifiers) {
  const int bits = strstr(specifiers, "char")    ? 8
                   : strstr(specifiers, "short") ? 16
                   : strstr(specifiers, "long")  ? 64
                                                 : 32;
  char name[sizeof "uint64_t"];
  snprintf(name, sizeof name, "%sint%d_t", strstr(specifiers, "unsigned") ? "u" : "", bits);
  return symbol_of(symbols, bits == 8 && !strstr(specifiers, "signed") ? "char" : name);
}

static unsigned digit_value(char letter) {
  return isdigit((unsigned char)letter)    ? (unsigned)(letter - '0')
         : isxdigit((unsigned char)letter) ? (unsigned)(tolower(letter) - 'a' + 10)
                                           : UINT32_MAX;
}

static bool is_integer_suffix(const char *text) {
  const bool starts_unsigned = tolower(*text) == 'u';
  text += starts_unsigned;
  if (tolower(*text) == 'l')
    text += text[1] == *text ? 2 : 1;
  return !text[!starts_unsigned && tolower(*text) == 'u'];
}

// The first type that holds the number. A decimal one is unsigned only if it says so.
static const char *type_for(uint64_t number, const char *suffix, bool is_decimal) {
  const bool is_unsigned = strpbrk(suffix, "uU"), may_be_unsigned = is_unsigned || !is_decimal;
  if (!strpbrk(suffix, "lL") && number <= (may_be_unsigned ? UINT32_MAX : INT32_MAX))
    return is_unsigned || number > INT32_MAX ? "uint32_t" : "int32_t";
  return !is_unsigned && number <= INT64_MAX ? "int64_t" : may_be_unsigned ? "uint64_t" : NULL;
}

Syntax integer_literal(Symbols *symbols, const char *text) {
  const int mark = *text == '0' ? tolower(text[1]) : 0;
  const unsigned base = mark == 'x' ? 16 : mark == 'b' ? 2 : *text == '0' ? 8 : 10;
  const char *const digits = text += base == 16 || base == 2 ? 2 : 0;
  uint64_t number = 0;
  for (; digit_value(*text) < base; text += text[1] == '\'' ? 2 : 1)
    if (__builtin_mul_overflow(number, base, &number) ||
        __builtin_add_overflow(number, digit_value(*text), &number))
      return (Syntax){SYNTAX_TYPE};
  const char *const type =
      text > digits && is_integer_suffix(text) ? type_for(number, text, base == 10) : NULL;
  return type ? (Syntax){SYNTAX_INTEGER, .name = symbol_of(symbols, type), .number = number}
              : (Syntax){SYNTAX_TYPE};
}

Syntax character_literal(Symbols *symbols, char letter) {
  return (Syntax){SYNTAX_INTEGER, .name = symbol_of(symbols, "__character"),
                  .number = (unsigned char)letter};
}

Syntax real_literal(const char *text) {
  const double value = strpbrk(text, "fF") ? strtof(text, NULL) : strtod(text, NULL);
  Syntax literal = {SYNTAX_REAL};
  memcpy(&literal.number, &value, sizeof value);
  return literal;
}
