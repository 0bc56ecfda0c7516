#include "cli/lsp/index/prefix.h"

const char *head_keyword(Head head) {
  static const char *const words[] = {
      [HEAD_LET] = "let",         [HEAD_DEFVAR] = "defvar", [HEAD_ASSERT] = "assert",
      [HEAD_DUMP] = "dump",       [HEAD_CLASS] = "class",   [HEAD_DEF] = "def",
      [HEAD_DEFM] = "defm",       [HEAD_DEFSET] = "defset", [HEAD_DEFTYPE] = "deftype",
      [HEAD_FOREACH] = "foreach", [HEAD_IF] = "if",         [HEAD_MULTICLASS] = "multiclass",
      [HEAD_INCLUDE] = "include",
  };
  return words[head];
}

static Head head_of(const Prefix *prefix, Lexeme lexeme) {
  for (Head head = HEAD_LET; lexeme.kind == LEXEME_WORD && head < HEAD_COUNT; head++)
    if (lexeme_is(prefix->text, lexeme, head_keyword(head)))
      return head;
  return HEAD_NONE;
}

static Nest *innermost(const Prefix *prefix) { return &VEC_LAST(&prefix->nests); }

const Nest *prefix_block(const Prefix *prefix) {
  const Nest *nest = innermost(prefix);
  while (nest->kind == NEST_BRACKET)
    nest--;
  return nest;
}

bool prefix_is_at_start(const Prefix *prefix) {
  const Nest *const nest = innermost(prefix);
  return nest->kind != NEST_BRACKET && (prefix->lexemes.count == nest->start || nest->awaits);
}

// Returns whether there were none.
static bool abandon_brackets(Prefix *prefix) {
  const uint32_t count = prefix->nests.count;
  prefix->nests.count = (uint32_t)(prefix_block(prefix) - prefix->nests.items) + 1;
  return prefix->nests.count == count;
}

static void restart(Prefix *prefix, bool keeps_statement) {
  Nest *const block = innermost(prefix);
  if (!keeps_statement)
    prefix->lexemes.count = block->start;
  *block = (Nest){.kind = block->kind, .closer = block->closer, .start = prefix->lexemes.count};
}

// No keyword of a statement can stand in a value, so whatever is unfinished before it is dropped.
static void begin_statement(Prefix *prefix, Head head) {
  abandon_brackets(prefix);
  if (innermost(prefix)->kind == NEST_MEMBERS && head >= HEAD_CLASS)
    prefix->nests.count--;
  if (!innermost(prefix)->awaits)
    restart(prefix, false);
  Nest *const block = innermost(prefix);
  block->head = head;
  block->head_at = prefix->lexemes.count;
  block->awaits = block->has_colon = false;
}

static void end_statement(Prefix *prefix) {
  const bool is_whole = abandon_brackets(prefix);
  Nest *const block = innermost(prefix);
  const Lexeme first = prefix->lexemes.items[block->start];
  const bool declares = block->kind == NEST_MEMBERS ||
                        (head_of(prefix, first) == HEAD_DEFVAR && prefix->nests.count > 1);
  if (declares)
    restart(prefix, is_whole && prefix->keeps_declarations);
  else
    block->has_ended = true;
}

static void open_bracket(Prefix *prefix, char opener, Lexeme before) {
  Nest *const outer = innermost(prefix);
  const bool is_body = outer->head == HEAD_CLASS || outer->head == HEAD_DEF;
  if (opener == '{' && outer->kind == NEST_STATEMENTS &&
      (is_body || outer->awaits || outer->head == HEAD_MULTICLASS || outer->head == HEAD_DEFSET)) {
    const NestKind kind = is_body && !outer->awaits ? NEST_MEMBERS : NEST_STATEMENTS;
    outer->awaits = false;
    VEC_PUSH(&prefix->nests, (Nest){.kind = kind, .closer = '}', .start = prefix->lexemes.count});
    return;
  }
  Nest nest = {.kind = NEST_BRACKET, .closer = strchr("()[]{}<>", opener)[1]};
  if (before.kind == LEXEME_BANG || (opener == '<' && before.kind == LEXEME_WORD))
    nest.callee = before;
  else if (opener == '(' && prefix->last_bang.kind)
    nest.callee = prefix->last_bang;
  VEC_PUSH(&prefix->nests, nest);
}

// Brackets that are left open inside this one close with it.
static void close_bracket(Prefix *prefix, char closer) {
  const Nest *const block = prefix_block(prefix);
  const Nest *nest = innermost(prefix);
  while (nest != block && nest->closer != closer)
    nest--;
  if (nest->closer != closer) {
    prefix->lexemes.count--;
    return;
  }
  prefix->nests.count = (uint32_t)(nest - prefix->nests.items);
  if (closer == '>' && nest->callee.kind == LEXEME_BANG)
    prefix->last_bang = nest->callee;
  if (nest == block) {
    prefix->lexemes.items[nest->start] = VEC_LAST(&prefix->lexemes);
    prefix->lexemes.count = nest->start + 1;
    innermost(prefix)->has_ended = true;
  }
}

static void take_sign(Prefix *prefix, char sign, Lexeme before) {
  Nest *const nest = innermost(prefix);
  if (sign == ';')
    end_statement(prefix);
  else if (sign == '(' || sign == '[' || sign == '{' || sign == '<')
    open_bracket(prefix, sign, before);
  else if (sign == ')' || sign == ']' || sign == '}' || sign == '>')
    close_bracket(prefix, sign);
  else if (sign == ':')
    nest->has_colon = true;
  else if (sign == '=')
    nest->argument_name = before;
  else if (sign == ',')
    nest->comma_count++, nest->argument_name = (Lexeme){0};
}

static void settle(Prefix *prefix, bool meets_else) {
  if (innermost(prefix)->has_ended && !meets_else)
    restart(prefix, false);
  innermost(prefix)->has_ended = false;
}

static void take(Prefix *prefix, Lexeme lexeme) {
  const char *const text = prefix->text;
  const bool is_else = lexeme_is(text, lexeme, "else");
  settle(prefix, is_else);
  const Head head = head_of(prefix, lexeme);
  if (head)
    begin_statement(prefix, head);
  const Lexeme before = prefix->lexemes.count ? VEC_LAST(&prefix->lexemes) : (Lexeme){0};
  VEC_PUSH(&prefix->lexemes, lexeme);
  Nest *const nest = innermost(prefix);
  if (nest->kind != NEST_BRACKET && nest->head == HEAD_NONE)
    nest->head = HEAD_DECLARATION;
  if (nest->closer == ')' && !nest->callee.kind && lexeme_is(text, before, "("))
    nest->callee = lexeme;
  if (is_else || lexeme_is(text, lexeme, "in") || lexeme_is(text, lexeme, "then")) {
    abandon_brackets(prefix);
    innermost(prefix)->awaits = true;
  } else if (lexeme.kind == LEXEME_STRING && nest->head == HEAD_INCLUDE) {
    nest->has_ended = true;
  } else if (lexeme.kind == LEXEME_SIGN) {
    take_sign(prefix, text[lexeme.begin], before);
  }
  if (text[lexeme.begin] != '>')
    prefix->last_bang = (Lexeme){0};
}

static bool holds_cursor(Lexeme lexeme, uint32_t offset) {
  const bool is_typed = lexeme.kind <= LEXEME_BANG;
  if (lexeme.kind == LEXEME_SIGN || (lexeme.begin == offset && lexeme.kind != LEXEME_WORD))
    return false;
  return offset < lexeme.end || (offset == lexeme.end && (is_typed || lexeme.is_open));
}

Prefix prefix_read(const char *text, uint32_t length, uint32_t offset, bool keeps_declarations) {
  Prefix prefix = {.text = text,
                   .cursor = {LEXEME_WORD, offset, offset},
                   .keeps_declarations = keeps_declarations};
  VEC_RESERVE(&prefix.lexemes, 1);
  VEC_PUSH(&prefix.nests, (Nest){.kind = NEST_STATEMENTS});
  for (Lexeme lexeme = next_lexeme(text, length, 0); lexeme.kind && lexeme.begin <= offset;
       lexeme = next_lexeme(text, length, lexeme.end)) {
    if (holds_cursor(lexeme, offset)) {
      prefix.cursor = lexeme;
      break;
    }
    if (lexeme.begin < offset && lexeme.kind != LEXEME_COMMENT && lexeme.kind != LEXEME_DIRECTIVE)
      take(&prefix, lexeme);
  }
  settle(&prefix, false);
  return prefix;
}

void prefix_drop_statement(Prefix *prefix) {
  abandon_brackets(prefix);
  const Nest *const block = innermost(prefix);
  prefix->lexemes.count = block->head > HEAD_DECLARATION ? block->head_at : block->start;
}

void prefix_free(Prefix *prefix) {
  VEC_FREE(&prefix->lexemes);
  VEC_FREE(&prefix->nests);
}
