// Repairs the tokens of a statement that does not parse, and has it parsed again. The grammar has
// no rules for errors: the parser itself judges each candidate.
//
// A repair skips to an anchor, such as `;` or a keyword that begins a line. It keeps as much of the
// text before the error as it can, closes its brackets, and adds a word to join it to the anchor.
// So `def A : B<1, ` becomes `def A : B<1>;`, and a broken `let` keeps its block.
#include "grammar/repair.h"

enum {
  MAX_FAULTS = 1000,
  MAX_CLOSERS = 12,
  LOOKAHEAD = 2,             // tokens after the anchor that a repair should suit too
  MAX_TRIAL_WORK = 20000000, // tokens parsed on trial, in all
};

typedef VEC(Token) Tokens;

struct Repairer {
  Session *session;
  Scanner *scanner; // null in a trial, which has only the tokens at hand
  Tokens tokens;    // from the start of the top-level statement
  uint32_t next;
  unsigned fault_count;
  size_t trial_work;
  Tokens candidate;
};

// Tokens

// Text that is no token is left out.
static Token scan_token(Repairer *repairer) {
  Token token = {0};
  while ((token.kind = scanner_next(repairer->scanner, &token.value, &token.range)) ==
             TOKEN_TDerror &&
         repairer->fault_count++ < MAX_FAULTS)
    scanner_resume(repairer->scanner);
  token.kind = token.kind == TOKEN_TDerror ? TOKEN_END : token.kind;
  return token;
}

static Token token_at(Repairer *repairer, uint32_t index) {
  Tokens *const tokens = &repairer->tokens;
  while (index >= tokens->count) {
    if (!repairer->scanner)
      return (Token){TOKEN_TDerror};
    if (tokens->count && VEC_LAST(tokens).kind == TOKEN_END)
      return VEC_LAST(tokens);
    VEC_PUSH(tokens, scan_token(repairer));
  }
  return tokens->items[index];
}

int repairer_next(Repairer *repairer, TDSTYPE *value, Range *range) {
  const Token token = token_at(repairer, repairer->next++);
  *value = token.value;
  *range = token.range;
  return token.kind;
}

// Puts the candidate in place of the tokens before `end`.
static void replace_tokens(Repairer *repairer, uint32_t end) {
  Tokens *const tokens = &repairer->tokens;
  const Tokens *const candidate = &repairer->candidate;
  assert(end <= tokens->count);
  const uint32_t rest = tokens->count - end;
  VEC_RESERVE(tokens, candidate->count);
  memmove(tokens->items + candidate->count, tokens->items + end, rest * sizeof(Token));
  if (candidate->count)
    memcpy(tokens->items, candidate->items, candidate->count * sizeof(Token));
  tokens->count = candidate->count + rest;
}

void repairer_accept(Repairer *repairer, bool has_lookahead) {
  if (!repairer->scanner)
    return;
  // Only after a repair are there many tokens to move.
  repairer->trial_work += repairer->tokens.count / 64;
  repairer->candidate.count = 0;
  replace_tokens(repairer, repairer->next - has_lookahead);
  repairer->next = has_lookahead;
}

static bool is_statement_word(int kind) { return kind >= TOKEN_ASSERT && kind <= TOKEN_MULTICLASS; }

static bool is_declaration_word(int kind) {
  return (kind >= TOKEN_BIT && kind <= TOKEN_STRING) || kind == TOKEN_FIELD;
}

// The blanks before the token, or -1 if it is not the first on its line.
static int indentation_of(const Repairer *repairer, Token token) {
  if (token.range.begin == token.range.end)
    return -1;
  const Source *const source = sources_at(&repairer->session->sources, token.range.begin);
  const char *const text = source->text + (token.range.begin - source->start);
  const char *at = text;
  while (at != source->text && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  return at == source->text || at[-1] == '\n' ? (int)(text - at) : -1;
}

static bool begins_statement(const Repairer *repairer, Token token) {
  return is_statement_word(token.kind) && indentation_of(repairer, token) >= 0;
}

static bool is_anchor(const Repairer *repairer, Token token) {
  return token.kind == TOKEN_END || token.kind == ';' || token.kind == '{' || token.kind == '}' ||
         begins_statement(repairer, token) ||
         (is_declaration_word(token.kind) && indentation_of(repairer, token) >= 0);
}

// Trials

static bool ignore_statement(void *context, const Stmt *statement) {
  (void)context;
  (void)statement;
  return true;
}

static bool is_exhausted(const Repairer *repairer) {
  return repairer->trial_work > MAX_TRIAL_WORK || session_is_cancelled(repairer->session);
}

// Whether some text that parses begins with the candidate.
static bool is_viable(Repairer *repairer) {
  enum { WORK_OF_A_TRIAL = 100 };
  if (is_exhausted(repairer))
    return false;
  repairer->trial_work += repairer->candidate.count + WORK_OF_A_TRIAL;
  Repairer trial = {repairer->session, .tokens = repairer->candidate};
  SyntaxReader reader = {repairer->session, ignore_statement, .repairer = &trial};
  const SavedDiagnostics saved = diagnostics_redirect(repairer->session, NULL, NULL);
  const bool parses = tdparse(&reader) == 0;
  const bool is_sound = !repairer->session->error_count;
  reader_release(&reader);
  diagnostics_restore(repairer->session, &saved);
  return is_sound && (parses || trial.next > trial.tokens.count);
}

static void start_candidate(Repairer *repairer, uint32_t kept) {
  repairer->candidate.count = 0;
  VEC_RESERVE(&repairer->candidate, kept);
  memcpy(repairer->candidate.items, repairer->tokens.items, kept * sizeof(Token));
  repairer->candidate.count = kept;
}

// An invented token is empty, and lies at the end of the one before it.
static void invent(Repairer *repairer, int kind) {
  const Tokens *const candidate = &repairer->candidate;
  const Location at =
      candidate->count ? VEC_LAST(candidate).range.end : repairer->tokens.items[0].range.begin;
  VEC_PUSH(&repairer->candidate, (Token){kind, range_at(at)});
}

static int closer_of(int kind) {
  return kind == '(' ? ')' : kind == '[' ? ']' : kind == '{' ? '}' : kind == '<' ? '>' : 0;
}

static bool is_closer(int kind) { return kind == ')' || kind == ']' || kind == '}' || kind == '>'; }

// What would close the candidate's innermost open bracket, or 0.
static int missing_closer(const Repairer *repairer) {
  uint32_t closed = 0;
  for (uint32_t i = repairer->candidate.count; i-- > 0;) {
    const int kind = repairer->candidate.items[i].kind;
    if (closer_of(kind) && closed-- == 0)
      return closer_of(kind);
    closed += is_closer(kind);
  }
  return 0;
}

// A brace alone proves little, since it may open a value or a block.
static bool suits_anchor(Repairer *repairer, uint32_t anchor) {
  const uint32_t count = repairer->candidate.count;
  const uint32_t lookahead = token_at(repairer, anchor).kind == '{' ? LOOKAHEAD : 0;
  for (uint32_t i = 0; i <= lookahead; i++)
    VEC_PUSH(&repairer->candidate, token_at(repairer, anchor + i));
  const bool suits = is_viable(repairer);
  repairer->candidate.count = count;
  return suits;
}

// After a `;`, blocks may have to be closed too.
static bool suits_anchor_outside(Repairer *repairer, uint32_t anchor) {
  while (!suits_anchor(repairer, anchor)) {
    if (token_at(repairer, anchor).kind != TOKEN_END &&
        !is_statement_word(token_at(repairer, anchor).kind))
      return false;
    if (missing_closer(repairer) != '}')
      return false;
    invent(repairer, '}');
    if (!is_viable(repairer))
      return false;
  }
  return true;
}

static bool join(Repairer *repairer, uint32_t anchor) {
  static const int joints[][3] = {
      {0}, {';'}, {TOKEN_IN}, {TOKEN_THEN}, {TOKEN_IF, TOKEN_TRUE, TOKEN_THEN}};
  const uint32_t count = repairer->candidate.count;
  for (size_t i = 0; i < COUNT_OF(joints); i++) {
    repairer->candidate.count = count;
    for (size_t j = 0; j < COUNT_OF(joints[i]) && joints[i][j]; j++)
      invent(repairer, joints[i][j]);
    if (suits_anchor_outside(repairer, anchor))
      return true;
  }
  repairer->candidate.count = count;
  return false;
}

static bool is_between_statements(Repairer *repairer) {
  const int last = repairer->candidate.count ? VEC_LAST(&repairer->candidate).kind : ';';
  if (last != '{' && last != '}')
    return last == ';';
  invent(repairer, TOKEN_DEFVAR);
  const bool is_between = is_viable(repairer);
  repairer->candidate.count--;
  return is_between;
}

// Leaves the repair in the candidate.
static bool bridge(Repairer *repairer, uint32_t kept, uint32_t anchor) {
  start_candidate(repairer, kept);
  for (int i = 0; i < MAX_CLOSERS && is_viable(repairer); i++) {
    if (join(repairer, anchor))
      return true;
    // A block stays open for the text after the anchor.
    if (!missing_closer(repairer) || is_between_statements(repairer))
      break;
    invent(repairer, missing_closer(repairer));
  }
  return false;
}

// Gives up one token after another, back to the start of the innermost statement.
static bool bridge_to(Repairer *repairer, uint32_t fault, uint32_t anchor) {
  for (uint32_t kept = fault; !bridge(repairer, kept, anchor); kept--) {
    start_candidate(repairer, kept);
    if (is_exhausted(repairer) || is_between_statements(repairer))
      return false;
  }
  return true;
}

// Repairs

static uint32_t past_braces(Repairer *repairer, uint32_t index) {
  for (int32_t depth = 0;; index++) {
    const Token token = token_at(repairer, index);
    if (token.kind == TOKEN_END ||
        (is_statement_word(token.kind) && indentation_of(repairer, token) == 0))
      return index;
    depth += (token.kind == '{') - (token.kind == '}');
    if (!depth)
      return index + 1;
  }
}

static bool skip_to_anchor(Repairer *repairer, uint32_t fault) {
  for (uint32_t index = fault; !is_exhausted(repairer);) {
    const Token token = token_at(repairer, index);
    const bool follows_end = index > fault && token_at(repairer, index - 1).kind == ';';
    if ((follows_end || is_anchor(repairer, token)) && bridge_to(repairer, fault, index)) {
      replace_tokens(repairer, index);
      return true;
    }
    if (token.kind == TOKEN_END)
      break;
    index = token.kind == '{' ? past_braces(repairer, index) : index + 1;
  }
  return false;
}

// A block that is still open at the end has swallowed the statements after it. It is taken to end
// before the first that is not indented.
static bool close_outer_block(Repairer *repairer, uint32_t end) {
  uint32_t depth = 0;
  uint32_t found = 0;
  for (uint32_t i = 0; i < end; i++) {
    const Token token = repairer->tokens.items[i];
    depth += (uint32_t)((token.kind == '{') - (token.kind == '}'));
    if (!depth)
      found = 0;
    else if (!found && is_statement_word(token.kind) && indentation_of(repairer, token) == 0)
      found = i;
  }
  if (!found)
    return false;
  start_candidate(repairer, found);
  invent(repairer, '}');
  if (!suits_anchor(repairer, found))
    return false;
  replace_tokens(repairer, found);
  return true;
}

// After an open bracket, the brace of a body passes for that of a value, and the error comes late.
static bool close_before_brace(Repairer *repairer, uint32_t fault) {
  if (!fault || repairer->tokens.items[fault - 1].kind != '{')
    return false;
  start_candidate(repairer, fault - 1);
  const int closer = missing_closer(repairer);
  if (!closer || closer == '}' || !bridge(repairer, fault - 1, fault - 1))
    return false;
  replace_tokens(repairer, fault - 1);
  return true;
}

static bool repair(Repairer *repairer) {
  const uint32_t fault = repairer->next - 1;
  assert(fault < repairer->tokens.count);
  if (repairer->fault_count++ >= MAX_FAULTS)
    return false;
  return (token_at(repairer, fault).kind == TOKEN_END && close_outer_block(repairer, fault)) ||
         close_before_brace(repairer, fault) || skip_to_anchor(repairer, fault);
}

bool parse_and_repair(SyntaxReader *reader, const Source *source) {
  Scanner scanner = {reader->session};
  Repairer repairer = {reader->session, &scanner};
  scanner_start(&scanner, source);
  reader->repairer = &repairer;
  while (tdparse(reader) != 0 && !reader->is_too_deep && repair(&repairer)) {
    repairer.next = 0;
    reader->depth = 0;
  }
  reader->repairer = NULL;
  reader_release(reader);
  scanner_finish(&scanner);
  VEC_FREE(&repairer.tokens);
  VEC_FREE(&repairer.candidate);
  return !repairer.fault_count;
}
