// A libFuzzer target for the reader of code, the evaluator and the writer of formulas. An input is
// read in every role, as C and as C++.
#include "emit/target/formulas.h"
#include "support/source/embedded.h"
#include "test/code/description.h"

#include <ctype.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

extern const EmbeddedFile embedded_builtins[];

// A description keeps each text and formula, so it serves only so many inputs.
enum { INPUTS_TO_A_DESCRIPTION = 300 };

static const char machine[] = "def Fast : Predicate<\"Subtarget->isFast()\">;\n"
                              "def Slow : Predicate<\"!Subtarget->isSlow()\">;\n"
                              "def lo : SubRegIndex<16>; def hi : SubRegIndex<16, 16>;\n";

typedef struct World {
  const Target *target;
  int64_t number;
  uint64_t open; // a bit for each kind of input that is not answered
} World;

static const Formula *answer(void *context, FormulaPool *pool, const Formula *input) {
  const World *const world = context;
  if (world->open >> input->op & 1)
    return NULL;
  if (input->op >= FORMULA_TYPE_BITS)
    return answer_about_type((void *)world->target, pool, input);
  const uint64_t number = (uint64_t)world->number;
  const int64_t value = input->op == FORMULA_NUMBER ? world->number
                        : input->sort == SORT_TRUTH ? (int64_t)(number >> input->op & 1)
                        : input->sort == SORT_TYPE  ? (int64_t)(number % world->target->types.count)
                                                    : (int64_t)(number >> input->op & 3);
  return formula_leaf(pool, FORMULA_CONSTANT, input->sort, value);
}

// To answer some inputs first must not change the result.
static void evaluate(const Target *target, const Formula *formula, uint64_t seed) {
  const int64_t numbers[] = {0, -1, INT64_MIN, (int64_t)seed, (int64_t)seed >> 57};
  for (size_t i = 0; formula && i < COUNT_OF(numbers); i++) {
    FormulaPool pool = {0};
    World all = {target, numbers[i]}, some = {target, numbers[i], seed << i};
    const Formula *const result = formula_substitute(&pool, formula, answer, &all);
    const Formula *const part = formula_substitute(&pool, formula, answer, &some);
    const bool fits = formula->width == 64 || !((uint64_t)result->value >> formula->width);
    if (!formula_is_known(result) || !fits ||
        !formula_is(formula_substitute(&pool, part, answer, &all), result->value))
      abort();
    formula_pool_free(&pool);
  }
}

static void write_meaning(const Constants *constants, const Formula *const parts[3]) {
  Buffer out = {0};
  CWriter c = {&out};
  FormulaWriter writer = {&c, constants};
  declare_shared_parts(&writer, parts, 3);
  write_negation(&writer, parts[0]);
  for (unsigned i = 1; i < 3 && parts[i]; i++)
    write_formula(&writer, parts[i]);
  c_line(&c, ";");
  formula_writer_free(&writer);
  c_finish(&c);
  buffer_free(&out);
}

static void read_text(const Description *description, const Constants *constants,
                      const char *text) {
  const Target *const target = description->set->target;
  uint64_t seed = 0;
  for (const char *letter = text; *letter; letter++)
    seed = (seed + (unsigned char)*letter) * UINT64_C(0x9e3779b97f4a7c15);
  for (CodeRole role = AS_NODE_TEST; role <= AS_TRANSFORM; role++) {
    const Meaning *const meaning = meaning_of_text(description, role, text);
    const Formula *const parts[] = {meaning->is_defined, meaning->value, meaning->type};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
      evaluate(target, parts[i], seed);
    if (!meaning->obstacle)
      write_meaning(constants, parts);
  }
  Meanings *const meanings = description->set->meanings;
  const CodeScope scope = code_scope_of(&meanings->scope);
  evaluate(target,
           code_condition(meanings_reader(meanings), &scope,
                          symbol_of(&description->session->symbols, text)),
           seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static Description *descriptions[2];
  static Constants constants[2];
  static unsigned inputs;
  Arena arena = {0};
  for (unsigned is_c = 0; is_c < 2; is_c++) {
    if (inputs % INPUTS_TO_A_DESCRIPTION == 0) {
      if (inputs) {
        constants_free(&constants[is_c]);
        description_free(descriptions[is_c]);
      }
      descriptions[is_c] = description_of_text(machine, is_c);
      constants_start(&constants[is_c], &descriptions[is_c]->matcher->numbering, "T");
    }
    read_text(descriptions[is_c], &constants[is_c], arena_text(&arena, (const char *)data, size));
  }
  inputs++;
  arena_free(&arena);
  return 0;
}

typedef struct Span {
  const char *start, *end;
} Span;

static bool is_in_name(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

// A name or a number, perhaps with the arguments that follow it.
static Span pick(const char *text, bool takes_call, unsigned *seed) {
  const char *start = text + (size_t)rand_r(seed) % (strlen(text) + 1);
  while (*start && !is_in_name(*start))
    start++;
  while (start > text && is_in_name(start[-1]))
    start--;
  const char *end = start;
  while (is_in_name(*end))
    end++;
  for (int depth = 0; takes_call && *end && (depth || *end == '('); end++)
    depth += (*end == '(') - (*end == ')');
  return (Span){start, end};
}

// Changed bytes seldom get past the parser, so most changes put one name or call in the place of
// another, from the input or from the built-ins.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  if (rand_r(&seed) % 3 == 0)
    return LLVMFuzzerMutate(data, size, max_size);
  Arena arena = {0};
  int files = 1;
  while (embedded_builtins[files].name)
    files++;
  const char *const text = arena_text(&arena, (const char *)data, size);
  const char *const library = embedded_builtins[rand_r(&seed) % files].text;
  const bool takes_call = rand_r(&seed) % 2;
  const Span old = pick(text, takes_call, &seed);
  const Span new = pick(rand_r(&seed) % 2 ? text : library, takes_call, &seed);
  const char *const changed = arena_format(&arena, "%.*s%.*s%s", (int)(old.start - text), text,
                                           (int)(new.end - new.start), new.start, old.end);
  size = strnlen(changed, max_size);
  memcpy(data, changed, size);
  arena_free(&arena);
  return size;
}
