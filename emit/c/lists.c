// Blocks, and the lists that initialise objects or are the arguments of calls.
#include "emit/c/internal.h"

static void push(CWriter *c, ScopeKind kind) { VEC_PUSH(&c->scopes, (CScope){kind, false}); }

static void open_braces(CWriter *c, ScopeKind kind, const char *opener) {
  buffer_text(current_line(c), opener);
  c_end_line(c);
  push(c, kind);
  c->depth += kind != SCOPE_SWITCH;
}

void c_open(CWriter *c, const char *format, ...) {
  APPEND_FORMAT(current_line(c), format);
  open_braces(c, SCOPE_BLOCK, " {");
}

void c_open_switch(CWriter *c, const char *format, ...) {
  buffer_text(current_line(c), "switch (");
  APPEND_FORMAT(&c->line, format);
  open_braces(c, SCOPE_SWITCH, ") {");
}

void open_array(CWriter *c, size_t entries) {
  assert(innermost(c) <= SCOPE_SWITCH);
  open_braces(c, SCOPE_ARRAY, " = {");
  c->is_packed = is_large_array(entries);
}

void c_open_array(CWriter *c, size_t entries, const char *declaration, ...) {
  if (is_large_array(entries))
    c_comment(c, "This table is packed as bare numbers, so that it compiles faster.");
  APPEND_FORMAT(current_line(c), declaration);
  open_array(c, entries);
}

void c_open_struct(CWriter *c, const char *declaration, ...) {
  assert(innermost(c) <= SCOPE_SWITCH);
  APPEND_FORMAT(current_line(c), declaration);
  open_braces(c, SCOPE_STRUCT, " = {");
}

// Outside a struct, a name is only for the reader, who needs it for what `is_bare`.
static Buffer *begin_element(CWriter *c, const char *name, bool is_bare) {
  const ScopeKind kind = innermost(c);
  if (kind == SCOPE_STRUCT) {
    c_end_line(c);
  } else if (kind >= SCOPE_ROW) {
    if (VEC_LAST(&c->scopes).needs_space && c->line.length &&
        c->line.data[c->line.length - 1] != ' ') {
      if (kind != SCOPE_ARRAY)
        buffer_char(&c->line, ',');
      (c->is_packed ? allow_break : c_space)(c);
    }
    VEC_LAST(&c->scopes).needs_space = true;
  }
  Buffer *const line = current_line(c);
  const bool is_member = kind == SCOPE_ROW || kind == SCOPE_STRUCT;
  if (name && !c->is_packed && (is_member || is_bare)) {
    buffer_text(line, is_member ? "." : "/*");
    buffer_text(line, name);
    buffer_text(line, is_member ? " = " : "=*/");
  }
  return line;
}

static void end_element(CWriter *c) {
  if (innermost(c) >= SCOPE_ARRAY)
    buffer_char(&c->line, ',');
}

void c_element(CWriter *c, const char *name) {
  begin_element(c, name, false);
  push(c, SCOPE_ELEMENT);
}

void c_open_row(CWriter *c, const char *name) {
  if (innermost(c) == SCOPE_ARRAY && VEC_LAST(&c->scopes).needs_space && !c->is_packed)
    c_end_line(c);
  buffer_char(begin_element(c, name, false), '{');
  push(c, SCOPE_ROW);
}

void c_open_subarray(CWriter *c, const char *name) {
  begin_element(c, name, false);
  open_braces(c, SCOPE_ARRAY, "{");
}

void c_open_call(CWriter *c, const char *function, ...) {
  APPEND_FORMAT(begin_element(c, NULL, false), function);
  buffer_char(&c->line, '(');
  push(c, SCOPE_CALL);
}

void c_at(CWriter *c, const CEnum *names, uint32_t index) {
  assert(innermost(c) == SCOPE_ARRAY);
  if (c->is_packed)
    return;
  c_end_line(c);
  buffer_char(current_line(c), '[');
  push(c, SCOPE_ELEMENT);
  c_constant(c, NULL, names, index);
  c->scopes.count--;
  buffer_text(&c->line, "] = ");
  VEC_LAST(&c->scopes).needs_space = false;
}

// A blank line follows each definition.
static void close_braces(CWriter *c, ScopeKind kind) {
  c_end_line(c);
  c->depth -= kind != SCOPE_SWITCH;
  buffer_char(current_line(c), '}');
  if (innermost(c) > SCOPE_SWITCH) {
    end_element(c);
    return;
  }
  buffer_text(&c->line, kind >= SCOPE_ARRAY ? ";" : "");
  (c->scopes.count ? c_end_line : c_blank_line)(c);
  c->is_packed = false;
  if (c->image.member)
    write_image(c);
}

void c_close(CWriter *c) {
  assert(c->scopes.count);
  const CScope scope = VEC_POP(&c->scopes);
  if (scope.kind <= SCOPE_SWITCH || scope.kind >= SCOPE_ARRAY) {
    close_braces(c, scope.kind);
    return;
  }
  if (scope.kind == SCOPE_ROW && !scope.needs_space)
    buffer_char(&c->line, '0');
  if (scope.kind != SCOPE_ELEMENT)
    buffer_char(&c->line, scope.kind == SCOPE_ROW ? '}' : ')');
  end_element(c);
}

static bool is_left_out(const CWriter *c, const char *name, int64_t number) {
  return !c->is_packed && !number && name && innermost(c) == SCOPE_ROW;
}

void c_number(CWriter *c, const char *name, int64_t number) {
  if (is_left_out(c, name, number))
    return;
  if (c->image.member)
    add_to_image(&c->image, (uint64_t)number);
  Buffer *const line = begin_element(c, name, true);
  if (number == INT64_MIN) // whose digits alone do not fit the type
    buffer_text(line, "INT64_MIN");
  else
    buffer_int(line, number);
  end_element(c);
}

// These are most of a large selector's text, so their lines are filled without looking back.
void c_numbers(CWriter *c, const WordVec *numbers) {
  assert(innermost(c) == SCOPE_ARRAY);
  c_end_line(c);
  VEC_EACH (number, numbers) {
    if (c->image.member)
      add_to_image(&c->image, *number);
    buffer_int(c->line.length ? &c->line : current_line(c), *number);
    buffer_char(&c->line, ',');
    if (!c->is_packed)
      buffer_char(&c->line, ' ');
    if (c->line.length > LINE_WIDTH - strlen("4294967295,"))
      c_end_line(c);
  }
  c_end_line(c);
}

void c_bool(CWriter *c, const char *name, bool truth) {
  if (c->is_packed || is_left_out(c, name, truth)) {
    c_number(c, name, truth);
    return;
  }
  buffer_text(begin_element(c, name, true), truth ? "true" : "false");
  end_element(c);
}

// The symbol that has the value, or else the end of the list.
static const CSymbol *find_symbol(const CSymbol *symbols, uint32_t value) {
  while (symbols->name && symbols->value != value)
    symbols++;
  return symbols;
}

void c_constant(CWriter *c, const char *name, const CEnum *names, uint32_t value) {
  const bool has_names = names && !c->is_packed;
  const char *const own = has_names ? c_enum_word(names, value) : NULL;
  const char *const word =
      !own && has_names && names->predefined ? find_symbol(names->predefined, value)->name : own;
  if (!word) {
    c_number(c, name, value);
    return;
  }
  buffer_text(begin_element(c, name, false), own ? names->prefix : "");
  buffer_text(&c->line, word);
  end_element(c);
}

static void write_bits(CWriter *c, const char *name, const CSymbol *symbols, uint32_t bits) {
  c_element(c, name);
  for (const CSymbol *symbol = symbols; symbol->name; symbol++) {
    if (!symbol->value || symbol->value & ~bits)
      continue;
    buffer_text(&c->line, symbol->name);
    if (bits &= ~symbol->value) {
      buffer_text(&c->line, " |");
      c_space(c);
    }
  }
  if (bits)
    buffer_int(&c->line, bits);
  c_close(c);
}

void c_symbol(CWriter *c, const char *name, const CSymbol *symbols, uint32_t value) {
  const CSymbol *const exact = c->is_packed ? NULL : find_symbol(symbols, value);
  if (!exact || (!exact->name && !value))
    c_number(c, name, value);
  else if (exact->name)
    c_expression(c, name, "%s", exact->name);
  else
    write_bits(c, name, symbols, value);
}

void write_characters(CWriter *c, const char *name, const char *cast, const char *text,
                      size_t length) {
  buffer_text(begin_element(c, name, false), cast);
  open_braces(c, SCOPE_ARRAY, "{");
  for (size_t at = 0; at < length; at++)
    c_expression(c, NULL, "'\\%o'", (unsigned char)text[at]);
  c_close(c);
}

void c_string(CWriter *c, const char *name, const char *text) {
  const size_t length = strlen(text);
  if (length > C_STRING_LIMIT) {
    write_characters(c, name, "(const char[])", text, length + 1);
    return;
  }
  escape_string(begin_element(c, name, false), text, length);
  end_element(c);
}

void c_expression(CWriter *c, const char *name, const char *format, ...) {
  assert(!c->image.member);
  APPEND_FORMAT(begin_element(c, name, false), format);
  end_element(c);
}

void c_note(CWriter *c, const char *format, ...) {
  if (c->is_packed)
    return;
  c->scratch.length = 0;
  APPEND_FORMAT(&c->scratch, format);
  buffer_text(&c->line, " /* ");
  escape_comment(&c->line, buffer_string(&c->scratch), LONGEST_NOTE);
  buffer_text(&c->line, " */");
}
