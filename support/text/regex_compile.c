// From the text of a regular expression to its automaton.
#include "support/text/regex.h"

#include <string.h>

enum { MAX_WEIGHT = 20000, MAX_COUNT = 255, UNBOUNDED = MAX_COUNT + 1, END_OF_PATTERN = -1 };

typedef struct Compiler {
  Regex *regex;
  const char *next, *end;
  size_t weight; // the pattern's length, with the counted repetitions so far written out
  const char *problem;
} Compiler;

// Keeps the first problem, and skips the rest of the pattern, which ends every loop.
static void refuse(Compiler *compiler, const char *problem) {
  if (!compiler->problem)
    compiler->problem = problem;
  compiler->next = compiler->end;
}

static void add_weight(Compiler *compiler, size_t weight) {
  if ((compiler->weight += weight) > MAX_WEIGHT)
    refuse(compiler, "written out, it passes the limit of 20000 characters");
}

static int peek(const Compiler *compiler, ptrdiff_t ahead) {
  return ahead < compiler->end - compiler->next ? (unsigned char)compiler->next[ahead]
                                                : END_OF_PATTERN;
}

static int take(Compiler *compiler) {
  return compiler->next < compiler->end ? (unsigned char)*compiler->next++ : END_OF_PATTERN;
}

static bool sees(const Compiler *compiler, const char *text) {
  return (size_t)(compiler->end - compiler->next) >= strlen(text) &&
         memcmp(compiler->next, text, strlen(text)) == 0;
}

static bool accept(Compiler *compiler, const char *text) {
  const bool is_next = sees(compiler, text);
  compiler->next += is_next ? strlen(text) : 0;
  return is_next;
}

static bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }

static int32_t here(const Compiler *compiler) { return (int32_t)compiler->regex->states.count; }

static int32_t emit(Compiler *compiler, StateKind kind, int32_t operand) {
  VEC_PUSH(&compiler->regex->states, (RegexState){kind, operand});
  return here(compiler) - 1;
}

// A state that does nothing, until `make_skippable` changes it.
static int32_t emit_placeholder(Compiler *compiler) { return emit(compiler, STATE_JUMP, 1); }

static void make_skippable(Compiler *compiler, int32_t placeholder) {
  compiler->regex->states.items[placeholder] =
      (RegexState){STATE_SPLIT, here(compiler) - placeholder};
}

// Bracket expressions

static void add_range(ByteSet *set, int first, int last) {
  for (int byte = first; byte >= 0 && byte <= last; byte++)
    set->bits[byte / 8] |= (uint8_t)(1U << byte % 8);
}

static void read_class(Compiler *compiler, ByteSet *set) {
  static const struct {
    const char *name, *ranges;
  } classes[] = {
      {"alnum:]", "09AZaz"}, {"alpha:]", "AZaz"}, {"blank:]", "\t\t  "},
      {"digit:]", "09"},     {"graph:]", "!~"},   {"cntrl:]", "\1\37\177\177"},
      {"lower:]", "az"},     {"print:]", " ~"},   {"punct:]", "!/:@[`{~"},
      {"space:]", "\t\r  "}, {"upper:]", "AZ"},   {"xdigit:]", "09AFaf"},
  };
  for (size_t i = 0; i < COUNT_OF(classes); i++) {
    if (!accept(compiler, classes[i].name))
      continue;
    for (const char *range = classes[i].ranges; *range; range += 2)
      add_range(set, range[0], range[1]);
    return;
  }
  refuse(compiler, "it names an unknown [:class:]");
}

// The inside of [.x.] or [=x=].
static int read_element(Compiler *compiler, const char *closing) {
  const int byte = take(compiler);
  if (!accept(compiler, closing))
    refuse(compiler, "[.x.] and [=x=] take a single character");
  return byte;
}

static int read_bound(Compiler *compiler) {
  return accept(compiler, "[.") ? read_element(compiler, ".]") : take(compiler);
}

static void read_range(Compiler *compiler, ByteSet *set) {
  const int first = read_bound(compiler);
  const int last = !sees(compiler, "-]") && accept(compiler, "-") ? read_bound(compiler) : first;
  if (last == END_OF_PATTERN)
    return;
  // What llvm-tblgen makes of this depends on whether its `char` is signed.
  if ((first < 0x80) != (last < 0x80))
    refuse(compiler, "a range has only one end in ASCII");
  if (first > last)
    refuse(compiler, "a range runs backwards");
  add_range(set, first, last);
}

static void read_member(Compiler *compiler, ByteSet *set) {
  if (sees(compiler, "-") || sees(compiler, "[=-") || sees(compiler, "[=]")) {
    refuse(compiler, "in brackets, a plain ']' must come first, and a plain '-' first or last");
  } else if (accept(compiler, "[:")) {
    read_class(compiler, set);
  } else if (accept(compiler, "[=")) {
    const int byte = read_element(compiler, "=]");
    add_range(set, byte, byte);
  } else {
    read_range(compiler, set);
  }
}

static void compile_brackets(Compiler *compiler) {
  ByteSet set = {0};
  const bool is_negated = accept(compiler, "^");
  if (sees(compiler, "]") || sees(compiler, "-")) {
    const int byte = take(compiler);
    add_range(&set, byte, byte);
  }
  while (compiler->next < compiler->end && !sees(compiler, "]") && !sees(compiler, "-]"))
    read_member(compiler, &set);
  if (accept(compiler, "-"))
    add_range(&set, '-', '-');
  if (!accept(compiler, "]"))
    refuse(compiler, "a '[' is never closed");
  for (size_t i = 0; is_negated && i < sizeof set.bits; i++)
    set.bits[i] ^= 0xff;
  emit(compiler, STATE_SET, (int32_t)compiler->regex->sets.count);
  VEC_PUSH(&compiler->regex->sets, set);
}

// Atoms and repetitions

static void compile_alternatives(Compiler *compiler);

static bool sees_repetition(const Compiler *compiler) {
  const int byte = peek(compiler, 0);
  return byte == '*' || byte == '+' || byte == '?' || (byte == '{' && is_digit(peek(compiler, 1)));
}

static void compile_group(Compiler *compiler) {
  if (!sees(compiler, ")") && compiler->next < compiler->end)
    compile_alternatives(compiler);
  if (!accept(compiler, ")"))
    refuse(compiler, "a '(' is never closed");
}

static void compile_escape(Compiler *compiler) {
  const int byte = take(compiler);
  if (byte == END_OF_PATTERN)
    refuse(compiler, "it ends with a backslash");
  if (is_digit(byte) && byte != '0')
    refuse(compiler, "it has a back-reference");
  emit(compiler, STATE_BYTE, byte);
}

static void compile_atom(Compiler *compiler) {
  if (sees_repetition(compiler))
    refuse(compiler, "a repetition follows nothing that can be repeated");
  else if (accept(compiler, "("))
    compile_group(compiler);
  else if (accept(compiler, "["))
    compile_brackets(compiler);
  else if (accept(compiler, "\\"))
    compile_escape(compiler);
  else if (accept(compiler, "$"))
    emit(compiler, STATE_TEXT_END, 0);
  else if (accept(compiler, "."))
    emit(compiler, STATE_ANY, 0);
  else
    emit(compiler, STATE_BYTE, take(compiler));
}

typedef struct Counts {
  int least, most;
} Counts;

static int read_count(Compiler *compiler) {
  int count = 0;
  while (is_digit(peek(compiler, 0)))
    if ((count = count * 10 + take(compiler) - '0') > MAX_COUNT)
      refuse(compiler, "a count passes the limit of 255");
  return count;
}

static Counts read_repetition(Compiler *compiler) {
  const int sign = take(compiler);
  if (sign != '{')
    return (Counts){sign == '+', sign == '?' ? 1 : UNBOUNDED};
  const int least = read_count(compiler);
  const int most = !accept(compiler, ",")        ? least
                   : is_digit(peek(compiler, 0)) ? read_count(compiler)
                                                 : UNBOUNDED;
  if (!accept(compiler, "}") || least > most)
    refuse(compiler, "a count is {n}, {n,} or {n,m}, with n at most m");
  return (Counts){least, most};
}

static bool has_anchor(const Regex *regex, int32_t from) {
  for (uint32_t at = (uint32_t)from; at < regex->states.count; at++)
    if (regex->states.items[at].kind == STATE_TEXT_START ||
        regex->states.items[at].kind == STATE_TEXT_END)
      return true;
  return false;
}

// Repeats the states from the placeholder on, which stand for so many characters.
static void repeat(Compiler *compiler, int32_t placeholder, size_t weight, Counts counts) {
  Regex *const regex = compiler->regex;
  const int32_t size = here(compiler) - placeholder;
  const int copies = counts.most != UNBOUNDED ? counts.most : counts.least ? counts.least : 1;
  add_weight(compiler, copies ? weight * (size_t)(copies - 1) : 0);
  // What llvm-tblgen makes of this depends on the size of the whole expression.
  if (counts.least > 1 && has_anchor(regex, placeholder))
    refuse(compiler, "a count of two or more repeats a ^ or a $");
  if (copies == 0 || compiler->problem) {
    regex->states.count = (uint32_t)placeholder;
    return;
  }
  for (int32_t i = 0; i < size * (copies - 1); i++)
    VEC_PUSH(&regex->states, regex->states.items[placeholder + i]);
  if (counts.most == UNBOUNDED)
    emit(compiler, STATE_SPLIT, -size);
  for (int copy = counts.least; copy < copies; copy++)
    make_skippable(compiler, placeholder + copy * size);
}

static void compile_piece(Compiler *compiler) {
  if (accept(compiler, "^")) {
    emit(compiler, STATE_TEXT_START, 0);
    return;
  }
  const char *const start = compiler->next;
  const size_t weight_before = compiler->weight;
  const int32_t placeholder = emit_placeholder(compiler);
  compile_atom(compiler);
  const size_t weight = (size_t)(compiler->next - start) + compiler->weight - weight_before;
  if (sees_repetition(compiler))
    repeat(compiler, placeholder, weight, read_repetition(compiler));
}

static void compile_branch(Compiler *compiler) {
  const int32_t start = here(compiler);
  while (compiler->next < compiler->end && !sees(compiler, "|") && !sees(compiler, ")"))
    compile_piece(compiler);
  if (here(compiler) == start)
    refuse(compiler, "it is empty, or has an empty alternative");
}

// Until the end is known, the jump that ends each branch holds the position of the one before.
static void compile_alternatives(Compiler *compiler) {
  int32_t last_jump = 0;
  int32_t placeholder = emit_placeholder(compiler);
  for (compile_branch(compiler); accept(compiler, "|"); compile_branch(compiler)) {
    last_jump = emit(compiler, STATE_JUMP, last_jump);
    make_skippable(compiler, placeholder);
    placeholder = emit_placeholder(compiler);
  }
  while (last_jump) {
    RegexState *const jump = &compiler->regex->states.items[last_jump];
    const int32_t earlier = jump->operand;
    jump->operand = here(compiler) - last_jump;
    last_jump = earlier;
  }
}

const char *regex_compile(Regex *regex, const char *pattern, size_t length) {
  Compiler compiler = {regex, pattern, pattern + length};
  regex->states.count = regex->sets.count = 0;
  add_weight(&compiler, length);
  compile_alternatives(&compiler);
  if (compiler.next < compiler.end)
    refuse(&compiler, "a ')' closes nothing");
  emit(&compiler, STATE_ACCEPT, 0);
  return compiler.problem;
}

void regex_free(Regex *regex) {
  VEC_FREE(&regex->states);
  VEC_FREE(&regex->sets);
}
