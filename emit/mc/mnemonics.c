#include "emit/mc/mnemonics.h"

#include "emit/mc/parse.h"
#include "support/text/names.h"

Mnemonics index_mnemonics(const Encodings *encodings) {
  Mnemonics mnemonics = {0};
  for (uint32_t i = 0; i < encodings->target->instructions.count; i++) {
    const Encoding *const encoding = &encodings->all[i];
    if (!encoding->forms.count || !encoding->pieces.count)
      continue;
    const char *const text = skip_blanks(encoding->pieces.items[0].text);
    const size_t length = word_length(text);
    const Symbol word = symbol_intern(&mnemonics.words, text, length);
    if (word > mnemonics.instructions.count)
      VEC_PUSH(&mnemonics.instructions, (WordVec){0});
    VEC_PUSH(&mnemonics.instructions.items[word - 1], i);
    mnemonics.longest = length > mnemonics.longest ? length : mnemonics.longest;
  }
  return mnemonics;
}

static int compare_indexes(const void *left, const void *right) {
  const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

const WordVec *instructions_for_text(Mnemonics *mnemonics, const char *text) {
  WordVec *const found = &mnemonics->found;
  const size_t whole = word_length(text);
  found->count = 0;
  for (size_t length = 0; length <= whole && length <= mnemonics->longest; length++) {
    const Symbol word = symbol_find(&mnemonics->words, text, length);
    if (word)
      VEC_EACH (index, &mnemonics->instructions.items[word - 1])
        VEC_PUSH(found, *index);
  }
  if (found->count)
    qsort(found->items, found->count, sizeof *found->items, compare_indexes);
  return found;
}

void mnemonics_free(Mnemonics *mnemonics) {
  VEC_EACH (list, &mnemonics->instructions)
    VEC_FREE(list);
  VEC_FREE(&mnemonics->instructions);
  VEC_FREE(&mnemonics->found);
  symbols_free(&mnemonics->words);
}
