// Predicts which instructions llvm-tblgen's decoder cannot separate. It splits a set by a run of
// bits, with one part for each value and one for the instructions that leave some of the run open.
// It looks at no Predicate and no operand, and fails where no run splits a set.
#include "patterns/encoding/conflicts.h"

typedef struct Part {
  DecodedForm *forms;
  uint32_t count;
  uint64_t tested[ENCODING_WORDS]; // the bits whose values have led here
} Part;

typedef struct BitRun {
  uint32_t start, end;
} BitRun;

typedef struct KeyedForm {
  BitPattern key; // its bits in the run; all zero unless it fixes the whole run
  DecodedForm form;
} KeyedForm;

typedef struct Splitter {
  ConflictVisitor *visit;
  void *context;
  uint32_t bit_count;
  KeyedForm *keyed;
} Splitter;

static bool has_bit(const uint64_t *words, uint32_t position) {
  return words[position / 64] >> position % 64 & 1;
}

// The first run of set bits from this position on. It is empty if there is none.
static BitRun next_run(const Splitter *splitter, const uint64_t *words, uint32_t from) {
  BitRun run = {from, from};
  while (run.start < splitter->bit_count && !has_bit(words, run.start))
    run.start++;
  for (run.end = run.start; run.end < splitter->bit_count && has_bit(words, run.end);)
    run.end++;
  return run;
}

static BitPattern key_in_run(const BitPattern *pattern, const uint64_t *run_mask) {
  BitPattern key;
  for (unsigned i = 0; i < ENCODING_WORDS; i++) {
    if (run_mask[i] & ~pattern->mask[i])
      return (BitPattern){0};
    key.mask[i] = run_mask[i];
    key.bits[i] = pattern->bits[i] & run_mask[i];
  }
  return key;
}

static int compare_keyed(const void *left, const void *right) {
  const KeyedForm *const a = left, *const b = right;
  return memcmp(&a->key, &b->key, sizeof a->key);
}

static bool is_open(const KeyedForm *keyed) {
  return !memcmp(&keyed->key, &(BitPattern){0}, sizeof keyed->key);
}

// Fills `keyed`. The score is the number of values, and one more if no form leaves the run open.
static uint32_t sort_by_run(Splitter *splitter, const Part *part, BitRun run) {
  KeyedForm *const keyed = splitter->keyed;
  uint64_t mask[ENCODING_WORDS] = {0};
  for (uint32_t i = run.start; i < run.end; i++)
    mask[i / 64] |= UINT64_C(1) << i % 64;
  for (uint32_t i = 0; i < part->count; i++)
    keyed[i] = (KeyedForm){key_in_run(&part->forms[i].form->pattern, mask), part->forms[i]};
  qsort(keyed, part->count, sizeof *keyed, compare_keyed);
  uint32_t keys = 1;
  for (uint32_t i = 1; i < part->count; i++)
    keys += memcmp(&keyed[i].key, &keyed[i - 1].key, sizeof keyed->key) != 0;
  return is_open(keyed) ? keys - 1 : keys + 1;
}

// Among the longest runs of these bits. It is empty if none is of any use.
static BitRun best_run(Splitter *splitter, const Part *part, const uint64_t *bits) {
  BitRun best = {0};
  uint32_t best_score = 0;
  for (BitRun run = next_run(splitter, bits, 0); run.start != run.end;
       run = next_run(splitter, bits, run.end)) {
    const uint32_t score = sort_by_run(splitter, part, run);
    if (score > best_score) {
      best = run;
      best_score = score;
    }
  }
  return best;
}

static int compare_names(const void *left, const void *right) {
  const DecodedForm *const a = left, *const b = right;
  return strcmp(a->encoding->instruction->name, b->encoding->instruction->name);
}

static int compare_definitions(const void *left, const void *right) {
  const DecodedForm *const a = left, *const b = right;
  return (a->encoding > b->encoding) - (a->encoding < b->encoding);
}

// A set of three gets one more try: the lowest bits that the first of them by name fixes.
static BitRun first_fixed_run(const Splitter *splitter, const Part *part) {
  BitRun run = {0};
  qsort(part->forms, part->count, sizeof *part->forms, compare_names);
  for (uint32_t form = 0; form < part->count && run.start == run.end; form++) {
    uint64_t bits[ENCODING_WORDS];
    for (unsigned i = 0; i < ENCODING_WORDS; i++)
      bits[i] = part->forms[form].form->pattern.mask[i] & ~part->tested[i];
    run = next_run(splitter, bits, 0);
  }
  return run;
}

// Bits that all the forms fix go before those that only some do.
static BitRun choose_run(Splitter *splitter, const Part *part) {
  uint64_t in_all[ENCODING_WORDS], in_some[ENCODING_WORDS] = {0};
  for (unsigned i = 0; i < ENCODING_WORDS; i++) {
    in_all[i] = ~part->tested[i];
    for (uint32_t form = 0; form < part->count; form++) {
      in_all[i] &= part->forms[form].form->pattern.mask[i];
      in_some[i] |= part->forms[form].form->pattern.mask[i] & ~part->tested[i];
    }
  }
  BitRun run = best_run(splitter, part, in_all);
  if (run.start == run.end)
    run = best_run(splitter, part, in_some);
  return run.start == run.end && part->count == 3 ? first_fixed_run(splitter, part) : run;
}

static void split(Splitter *splitter, const Part *part) {
  if (part->count < 2)
    return;
  const BitRun run = choose_run(splitter, part);
  if (run.start == run.end) {
    qsort(part->forms, part->count, sizeof *part->forms, compare_definitions);
    for (uint32_t i = 1; i < part->count; i++)
      splitter->visit(splitter->context, part->forms[0], part->forms[i]);
    return;
  }
  sort_by_run(splitter, part, run);
  const KeyedForm *const keyed = splitter->keyed;
  VEC(Part) parts = {0};
  for (uint32_t i = 0; i < part->count; i++) {
    if (!i || memcmp(&keyed[i].key, &keyed[i - 1].key, sizeof keyed->key) != 0) {
      VEC_PUSH(&parts, (Part){part->forms + i});
      for (unsigned word = 0; word < ENCODING_WORDS; word++)
        VEC_LAST(&parts).tested[word] = part->tested[word] | keyed[i].key.mask[word];
    }
    part->forms[i] = keyed[i].form;
    VEC_LAST(&parts).count++;
  }
  VEC_EACH (each, &parts)
    split(splitter, each);
  VEC_FREE(&parts);
}

void find_inseparable_forms(DecodedForm *forms, uint32_t count, ConflictVisitor *visit,
                            void *context) {
  Splitter splitter = {visit, context, 8 * forms->form->size,
                       memory_zeroed(count, sizeof(KeyedForm))};
  split(&splitter, &(Part){forms, count});
  free(splitter.keyed);
}
