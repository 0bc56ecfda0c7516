// A libFuzzer target for the pattern engine and all that shows or checks patterns. An input is a
// description; Library.inc, Machine.inc and the prelude are the only files that it can include.
#include "emit/patterns/check/check.h"
#include "emit/patterns/dump.h"
#include "emit/patterns/listing.h"
#include "emit/patterns/trace.h"
#include "patterns/prelude/prelude.h"
#include "support/source/printer.h"

#include <ctype.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

extern const EmbeddedFile embedded_machine[];

static void discard(Buffer *buffer, const char *text, size_t length) {
  (void)buffer, (void)text, (void)length;
}

static void use_patterns(Records *records) {
  Buffer out = {.drain = discard};
  print_sets(records, &out);
  const CoverKind cover = records_defs(records).count % 2 ? COVER_CHEAPEST : COVER_RANKED;
  PatternSet *const set = build_with_trace(records, cover, NULL, &out);
  CheckOptions options = {0};
  if (set && read_check_options(records_session(records), "all", &options)) {
    print_patterns(set, &out);
    check_patterns(set, &options, &out);
    dump_patterns(set, NULL, DUMP_COLOURED_TEXT, (EncodingOptions){0}, &out);
    dump_patterns(set, NULL, DUMP_JSON, (EncodingOptions){0}, &out);
    dump_patterns(set, "*", DUMP_DOT, (EncodingOptions){0}, &out);
    dump_patterns(set, "add,fuzz.td:9,MOV", DUMP_TEXT, (EncodingOptions){0}, &out);
  }
  patterns_destroy(set);
  buffer_free(&out);
}

static bool includes_other_files(const char *text) {
  static const char *const allowed[] = {"include \"Machine.inc\"", "include \"Library.inc\"",
                                        "include \"dagfold/Target.td\""};
  for (; (text = strstr(text, "include")); text++) {
    bool is_allowed = false;
    for (size_t i = 0; i < COUNT_OF(allowed); i++)
      is_allowed |= !strncmp(text, allowed[i], strlen(allowed[i]));
    if (!is_allowed)
      return true;
  }
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  DiagnosticPrinter printer = {fopen("/dev/null", "w")};
  Session *const session = session_create(print_diagnostic, &printer);
  session->error_limit = 100;
  Records *const records = records_create(session);
  const char *const text = arena_text(&session->arena, (const char *)data, size);
  const char *problem;
  session->sources.embedded = strstr(text, "dagfold/") ? embedded_prelude : embedded_machine;
  Source *const source =
      sources_add_text(&session->sources, "fuzz.td", text, strlen(text), &problem);
  if (source && !includes_other_files(text) && records_load(records, source))
    use_patterns(records);
  records_destroy(records);
  session_destroy(session);
  fclose(printer.stream);
  return 0;
}

typedef struct Span {
  const char *start, *end;
} Span;

static bool is_in_word(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

// Past the word or the dag that starts here.
static const char *skip_value(const char *text) {
  for (int depth = *text++ == '('; *text && (depth || is_in_word(*text)); text++)
    depth += (*text == '(') - (*text == ')');
  return text;
}

// A name, a number or a dag that starts as `like` does, or anything for a null one.
static Span pick(const char *text, const char *like, unsigned *seed) {
  Span picked = {text, text};
  int count = 0;
  while (*text) {
    const bool is_word = is_in_word(*text) || *text == '$';
    const bool is_alike = !like || (*like == '$') == (*text == '$');
    if ((is_word || *text == '(') && is_alike && rand_r(seed) % ++count == 0)
      picked = (Span){text, skip_value(text)};
    text = is_word ? skip_value(text) : text + 1;
  }
  return picked;
}

// Changed bytes seldom get past the parser, so most changes put one whole value in the place of
// another, or add one to a list.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  if (rand_r(&seed) % 8 == 0)
    return LLVMFuzzerMutate(data, size, max_size);
  Arena arena = {0};
  const char *const text = arena_text(&arena, (const char *)data, size);
  const char *const library = embedded_machine[rand_r(&seed) % 2].text;
  const Span old = pick(text, NULL, &seed);
  const Span new = pick(rand_r(&seed) % 4 ? text : library, old.start, &seed);
  const bool adds = rand_r(&seed) % 8 == 0;
  const char *const changed = arena_format(&arena, "%.*s%.*s%s%s", (int)(old.start - text), text,
                                           (int)(new.end - new.start), new.start, adds ? ", " : "",
                                           adds ? old.start : old.end);
  size = strnlen(changed, max_size);
  memcpy(data, changed, size);
  arena_free(&arena);
  return size;
}
