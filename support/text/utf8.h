// Finding the characters in UTF-8 text.
#ifndef DAGFOLD_SUPPORT_TEXT_UTF8_H
#define DAGFOLD_SUPPORT_TEXT_UTF8_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>

static inline bool utf8_is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

// The length of the sequence at `text`, or of its longest start that could have been valid.
static inline size_t utf8_sequence(const char *text, size_t available, bool *valid) {
  assert(available > 0);
  const unsigned char lead = (unsigned char)text[0];
  const size_t length = lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  const unsigned lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const unsigned highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  size_t seen = 1;
  if (available > 1 && (unsigned char)text[1] >= lowest && (unsigned char)text[1] <= highest)
    while (seen < length && seen < available && utf8_is_continuation(text[seen]))
      seen++;
  *valid = lead < 0x80 || (length > 1 && seen == length);
  return seen;
}

#endif
