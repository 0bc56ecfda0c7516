// Output that can repeat what it said lately. To copy a text is far cheaper than to spell it again,
// and the output itself is the cache: nothing is stored, and what falls out of use slides away.
#ifndef DAGFOLD_SUPPORT_TEXT_WINDOW_H
#define DAGFOLD_SUPPORT_TEXT_WINDOW_H

#include "support/containers/hash.h"
#include "support/text/buffer.h"

#include <stdbool.h>

// A position counts all the bytes ever written. Start with `out` set and the rest zero.
typedef struct Window {
  Buffer *out;
  Buffer text;    // write here
  Buffer earlier; // what `text` held before the last slide
  size_t start;   // the position of `text`
} Window;

static inline size_t window_position(const Window *window) {
  return window->start + window->text.length;
}

static inline bool window_holds(const Window *window, size_t position) {
  return position >= window->start - window->earlier.length;
}

// Writes a text again. The window must hold it, and it must not span a pause.
static inline void window_repeat(Window *window, size_t position, size_t length) {
  char *const copy = buffer_extend(&window->text, length);
  memcpy(copy,
         position >= window->start
             ? window->text.data + (position - window->start)
             : window->earlier.data + window->earlier.length - (window->start - position),
         length);
}

// Lets the window slide, if it is full.
void window_pause(Window *window);
void window_close(Window *window);

typedef struct Phrase {
  uint32_t key;
  uint32_t cost; // the owner's
  size_t position, length;
} Phrase;

enum { PHRASE_BITS = 12 };

// Where some texts were last written, by a key other than 0. Start with the rest zero.
typedef struct Phrasebook {
  Window *window;
  Phrase phrases[1 << PHRASE_BITS];
} Phrasebook;

static inline Phrase *phrase_for(Phrasebook *book, uint32_t key) {
  return &book->phrases[hash_word(key) >> (32 - PHRASE_BITS)];
}

// Writes the key's text again, or gives null if it is not at hand.
static inline const Phrase *phrase_repeat(Phrasebook *book, uint32_t key) {
  Phrase *const phrase = phrase_for(book, key);
  if (phrase->key != key || !window_holds(book->window, phrase->position))
    return NULL;
  const size_t earlier = phrase->position;
  phrase->position = window_position(book->window);
  window_repeat(book->window, earlier, phrase->length);
  return phrase;
}

// Says that the key's text is what was written from that position on.
static inline void phrase_note(Phrasebook *book, uint32_t key, size_t position, uint32_t cost) {
  *phrase_for(book, key) = (Phrase){key, cost, position, window_position(book->window) - position};
}

#endif
