// Operators on strings. A result is code, and prints as [{ }], where llvm-tblgen's is.
#include "records/operators/folds.h"

#include <ctype.h>
#include <inttypes.h>

static const char *chars_of(const Records *records, Init string) {
  return store_text(records, payload_of(string));
}

static uint32_t length_of(const Records *records, Init string) {
  return symbol_length(records->symbols, payload_of(string));
}

// Past the limit there is no need for more: make_built_string will refuse it.
static void append(Records *records, const char *text, size_t length) {
  if (records->text.length <= MAX_STRING)
    buffer_write(&records->text, text, length);
}

static void append_string(Records *records, Init string) {
  append(records, chars_of(records, string), length_of(records, string));
}

Init fold_strconcat(const InitOperation *operation) {
  bool has_code = false;
  for (uint32_t i = 0; i < operation->count; i++) {
    if (!is_string(operation->operands[i]))
      return NO_INIT;
    has_code |= init_is_code(operation->operands[i]);
  }
  for (uint32_t i = 0; i < operation->count; i++)
    append_string(operation->records, operation->operands[i]);
  return make_built_string(operation->records, has_code);
}

Init fold_interleave(const InitOperation *operation) {
  Records *const records = operation->records;
  const InitNode *const list = node_as(records, operation->operands[0], INIT_LIST);
  if (!list || is_unresolved(operation->operands[0]) || !is_string(operation->operands[1]))
    return NO_INIT;
  bool has_code = false;
  for (uint32_t i = 0; i < list->size; i++) {
    int64_t number;
    if (i)
      append_string(records, operation->operands[1]);
    if (is_string(list->words[i])) {
      append_string(records, list->words[i]);
    } else if (init_integer(records, list->words[i], &number)) {
      buffer_int(&records->text, number);
    } else {
      records->text.length = 0;
      return NO_INIT;
    }
    has_code |= i && init_is_code(list->words[i]);
  }
  return make_built_string(records, has_code);
}

static uint32_t checked_start(const InitOperation *operation, int64_t start) {
  const uint32_t length = length_of(operation->records, operation->operands[0]);
  if (start < 0 || start > length)
    fail_evaluation(operation->records, operation->at,
                    "!%s starts at %" PRId64 ", which is not between 0 and the string's length, %u",
                    operators[operation->code].name, start, length);
  return (uint32_t)start;
}

void complete_substr(Records *records, Init *operands, uint32_t count) {
  operands[count] = make_int(records, INT64_MAX);
}

Init fold_substr(const InitOperation *operation) {
  Records *const records = operation->records;
  const Init string = operation->operands[0];
  int64_t start;
  int64_t length;
  if (!is_string(string) || !init_exact_int(records, operation->operands[1], &start) ||
      !init_exact_int(records, operation->operands[2], &length))
    return NO_INIT;
  const int64_t available = length_of(records, string) - checked_start(operation, start);
  if (length < 0)
    fail_evaluation(records, operation->at, "!substr has the negative length %" PRId64, length);
  append(records, chars_of(records, string) + start,
         (size_t)(length < available ? length : available));
  return make_built_string(records, init_is_code(string));
}

// One step of Knuth, Morris and Pratt: how much of the part matches after one more letter.
static uint32_t extend_match(const char *part, const uint32_t *borders, uint32_t matched,
                             char letter) {
  while (matched && part[matched] != letter)
    matched = borders[matched - 1];
  return matched + (part[matched] == letter);
}

// The position of the first `part` at or after `from`, or -1. Unlike strstr, it reads past a NUL,
// and takes linear time with every libc.
static int64_t search(Records *records, Init string, Init part, uint32_t from) {
  assert(from <= length_of(records, string));
  const char *const text = chars_of(records, string);
  const char *const wanted = chars_of(records, part);
  const uint32_t end = length_of(records, string);
  const uint32_t length = length_of(records, part);
  if (length == 0 || length > end - from)
    return length ? -1 : (int64_t)from;
  uint32_t *const borders = memory_resize(NULL, length, sizeof *borders);
  borders[0] = 0;
  for (uint32_t i = 1; i < length; i++)
    borders[i] = extend_match(wanted, borders, borders[i - 1], wanted[i]);
  uint32_t at = from;
  uint32_t matched = 0;
  while (at < end && matched < length)
    matched = extend_match(wanted, borders, matched, text[at++]);
  free(borders);
  spend(records, (at - from) / BYTES_TO_A_STEP);
  return matched == length ? (int64_t)(at - length) : -1;
}

void complete_find(Records *records, Init *operands, uint32_t count) {
  operands[count] = make_int(records, 0);
}

Init fold_find(const InitOperation *operation) {
  Records *const records = operation->records;
  const Init *const operands = operation->operands;
  int64_t start;
  if (!is_string(operands[0]) || !is_string(operands[1]) ||
      !init_exact_int(records, operands[2], &start))
    return NO_INIT;
  return make_int(records,
                  search(records, operands[0], operands[1], checked_start(operation, start)));
}

Init fold_case(const InitOperation *operation) {
  Records *const records = operation->records;
  if (!is_string(operation->operands[0]))
    return NO_INIT;
  append_string(records, operation->operands[0]);
  for (size_t i = 0; i < records->text.length; i++) {
    const unsigned char letter = (unsigned char)records->text.data[i];
    if (letter < 0x80)
      records->text.data[i] =
          (char)(operation->code == OP_TOLOWER ? tolower(letter) : toupper(letter));
  }
  return make_built_string(records, false);
}

static Init replace_all(Records *records, Init old, Init new, Init string) {
  const char *const text = chars_of(records, string);
  uint32_t done = 0;
  for (int64_t at; length_of(records, old) && (at = search(records, string, old, done)) >= 0;) {
    append(records, text + done, (size_t)at - done);
    append_string(records, new);
    done = (uint32_t)at + length_of(records, old);
  }
  if (done == 0)
    return make_string(payload_of(string));
  append(records, text + done, length_of(records, string) - done);
  return make_built_string(records, false);
}

Init fold_subst(const InitOperation *operation) {
  Records *const records = operation->records;
  const Init *const operands = operation->operands;
  const InitKind kind = init_kind(records, operands[2]);
  if (init_kind(records, operands[0]) != kind || init_kind(records, operands[1]) != kind)
    return NO_INIT;
  if (kind == INIT_STRING)
    return replace_all(records, operands[0], operands[1], operands[2]);
  // llvm-tblgen takes three bare variables for what they are called, not for what they will hold.
  if (kind == INIT_DEF || kind == INIT_VARIABLE)
    return operands[0] == operands[2] ? operands[1] : operands[2];
  return NO_INIT;
}

Init fold_repr(const InitOperation *operation) {
  Records *const records = operation->records;
  const Init value = operation->operands[0];
  if (is_unresolved(value))
    return NO_INIT;
  if (tag_of(value) == TAG_DEF)
    record_print(records, init_record(records, value), &records->text);
  else
    init_print(records, value, &records->text);
  return make_built_string(records, false);
}

void use_regex(const InitOperation *operation, Symbol pattern) {
  Records *const records = operation->records;
  if (records->fold_cache->regex_pattern == pattern)
    return;
  const char *const problem =
      regex_compile(&records->fold_cache->regex, store_text(records, pattern),
                    symbol_length(records->symbols, pattern));
  records->fold_cache->regex_pattern = problem ? NO_SYMBOL : pattern;
  spend(records, records->fold_cache->regex.states.count);
  if (problem)
    fail_evaluation(records, operation->at, "!%s cannot use the regular expression %s: %s",
                    operators[operation->code].name, init_text(records, make_string(pattern)),
                    problem);
}

bool regex_finds(Records *records, Symbol text) {
  assert(records->fold_cache->regex_pattern);
  const int64_t granted = (MAX_WORK + 1 - (int64_t)records->work) * WORDS_TO_A_STEP;
  int64_t left = granted;
  const RegexResult result = regex_search(&records->fold_cache->regex, store_text(records, text),
                                          symbol_length(records->symbols, text), &left);
  // A search that ran over its budget does not return from this.
  spend(records, (size_t)(granted - left) / WORDS_TO_A_STEP +
                     records->fold_cache->regex.states.count / BYTES_TO_A_STEP);
  return result == REGEX_FOUND;
}

Init fold_match(const InitOperation *operation) {
  if (!is_string(operation->operands[0]) || !is_string(operation->operands[1]))
    return NO_INIT;
  use_regex(operation, init_string(operation->operands[1]));
  return make_bit(regex_finds(operation->records, init_string(operation->operands[0])));
}
