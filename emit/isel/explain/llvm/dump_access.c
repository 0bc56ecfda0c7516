// Reads what a dump says of an access: `(volatile load acquire (s16) from %ir.p, align 4, addrspace
// 1), sext from i16, <post-inc>`.
#include "emit/isel/explain/llvm/dump.h"
#include "emit/isel/explain/llvm/node_names.h"

static const char *const orderings[] = {
    [DAGFOLD_UNORDERED] = "unordered",     [DAGFOLD_MONOTONIC] = "monotonic",
    [DAGFOLD_ACQUIRE] = "acquire",         [DAGFOLD_RELEASE] = "release",
    [DAGFOLD_ACQUIRE_RELEASE] = "acq_rel", [DAGFOLD_SEQUENTIALLY_CONSISTENT] = "seq_cst"};

static const char *const extensions[] = {[DAGFOLD_ANY_EXTENSION] = "anyext",
                                         [DAGFOLD_SIGN_EXTENSION] = "sext",
                                         [DAGFOLD_ZERO_EXTENSION] = "zext"};

// 0 if the word is not in the list, whose first entry is unused.
static unsigned position_in(const char *const *list, unsigned count, const char *word) {
  while (--count && strcmp(list[count], word) != 0) {
  }
  return count;
}

// A compare-and-swap has two orderings, and patterns test what they add up to.
static DagfoldOrdering merge(DagfoldOrdering a, DagfoldOrdering b) {
  if (a == DAGFOLD_RELEASE && b == DAGFOLD_ACQUIRE)
    return DAGFOLD_ACQUIRE_RELEASE;
  return a > b ? a : b;
}

// The names of IR values are no words.
static void split(const char *text, Arena *arena, Words *words) {
  static const char separators[] = " ,()<>";
  while (*(text += strspn(text, separators))) {
    size_t length = strcspn(text, " ,()<>\"");
    if (text[length] == '"')
      length += 1 + strcspn(text + length + 1, "\"");
    length += text[length] == '"';
    VEC_PUSH(words, arena_text(arena, text, length));
    text += length;
  }
}

static unsigned number_in(const char *word) {
  int64_t value = 0;
  return read_dump_integer(word, &value) && value > 0 && value <= UINT32_MAX ? (unsigned)value : 0;
}

// The bits of `s16`, `4 x s32` or `vscale x 4 x s32`, whose last word is at `index`; or 0.
static uint64_t size_at(const Words *words, uint32_t index) {
  const char *const word = words->items[index];
  const uint64_t bits = *word == 's' ? number_in(word + 1) : 0;
  const bool is_vector = index >= 2 && strcmp(words->items[index - 1], "x") == 0;
  return is_vector ? bits * number_in(words->items[index - 2]) : bits;
}

static void read_word(const Target *target, const Words *words, uint32_t index,
                      DagfoldMemory *memory) {
  const char *const word = words->items[index];
  const char *const next = index + 1 < words->count ? words->items[index + 1] : "";
  const unsigned extension = position_in(extensions, COUNT_OF(extensions), word);
  memory->ordering =
      merge(memory->ordering, (DagfoldOrdering)position_in(orderings, COUNT_OF(orderings), word));
  memory->is_indexed |= strncmp(word, "pre-", 4) == 0 || strncmp(word, "post-", 5) == 0;
  if (extension)
    memory->extension = (DagfoldExtension)extension;
  else if (strcmp(word, "trunc") == 0)
    memory->is_truncating = true;
  else if (strcmp(word, "align") == 0)
    memory->alignment = number_in(next);
  else if (strcmp(word, "addrspace") == 0)
    memory->address_space = number_in(next);
  if ((extension || strcmp(word, "trunc") == 0) && index + 2 < words->count)
    memory->type = type_named(target, words->items[index + 2]);
}

DagfoldMemory read_dump_access(const Target *target, const char *details, TypeId value,
                               Arena *arena) {
  DagfoldMemory memory = {0};
  Words words = {0};
  uint64_t bits = 0;
  split(details, arena, &words);
  for (uint32_t i = 0; i < words.count; i++) {
    read_word(target, &words, i, &memory);
    bits = bits ? bits : size_at(&words, i);
  }
  VEC_FREE(&words);
  // An atomic operation shows only by its size that it is narrower than its value.
  if (!memory.type && target->types.items[value].is_integer && bits &&
      bits < target->types.items[value].bits)
    memory.type = type_named(target, arena_format(arena, "i%u", (unsigned)bits));
  memory.type = memory.type ? memory.type : value;
  // The alignment is printed only where it differs from the size.
  memory.alignment =
      memory.alignment ? memory.alignment : (target->types.items[memory.type].bits + 7) / 8;
  return memory;
}
