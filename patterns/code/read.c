// Reads one piece of code, within limits that no real one comes near.
#include "patterns/code/executor.h"
#include "support/text/names.h"

#include <ctype.h>

enum { MOST_NESTING = 400, MOST_STEPS = 20000, DEEPEST_FORMULA = 1000, LONGEST_CODE = 1 << 16 };

CodeReader *code_reader_create(Symbols *symbols, FormulaPool *pool, bool is_c) {
  CodeReader *const reader = memory_zeroed(1, sizeof *reader);
  *reader = (CodeReader){symbols, pool, {symbols}};
  load_library(reader, is_c);
  if (is_c) // there it means `int`, or not, by the version of the language
    int_map_put(&reader->parser.classes, symbol_of(symbols, "auto"), NAME_IS_FOREIGN);
  return reader;
}

// To take too many words for macros does no harm, so this need not know a directive from a comment.
void code_reader_add_macros(CodeReader *reader, const char *text) {
  static const char directive[] = "define";
  while ((text = strstr(text, directive))) {
    text += strlen(directive);
    const size_t gap = strspn(text, " \t\\\r\n");
    const size_t length = gap ? word_length(text + gap) : 0;
    if (length)
      int_map_put(&reader->parser.classes, symbol_intern(reader->symbols, text + gap, length),
                  NAME_IS_FOREIGN);
  }
}

void code_reader_destroy(CodeReader *reader) {
  if (!reader)
    return;
  VEC_EACH (entry, &reader->entries)
    VEC_FREE(&entry->functions);
  VEC_FREE(&reader->entries);
  VEC_FREE(&reader->variables);
  VEC_FREE(&reader->returns);
  int_map_free(&reader->entry_numbers);
  int_map_free(&reader->parser.classes);
  arena_free(&reader->arena);
  arena_free(&reader->trees);
  free(reader);
}

void refuse_code(CodeReader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  reader->obstacle = arena_vformat(&reader->arena, format, arguments);
  va_end(arguments);
  longjmp(*reader->escape, 1);
}

void enter_code(CodeReader *reader) {
  if (++reader->depth > MOST_NESTING || ++reader->steps > MOST_STEPS)
    refuse_code(reader, "it is too long or too deeply nested");
}

static void check_formula(CodeReader *reader, const Formula *formula) {
  if (formula->depth > DEEPEST_FORMULA)
    refuse_code(reader, "it is too long or too deeply nested");
}

void leave_code(CodeReader *reader) {
  check_formula(reader, reader->call.is_defined);
  reader->depth--;
}

void check_depth(CodeReader *reader, const CodeValue *value) {
  for (unsigned i = 0; i < value->type->part_count; i++)
    check_formula(reader, value->parts[i]);
}

static const Syntax *parse(CodeReader *reader, const CodeScope *scope, CodeForm form, Symbol code) {
  arena_reset(&reader->trees);
  reader->scope = scope;
  reader->steps = 0;
  const size_t length = code ? symbol_length(reader->symbols, code) : 0;
  const char *stop = "more than 65,536 characters";
  const Syntax *const tree =
      length > LONGEST_CODE
          ? NULL
          : parse_code(&reader->parser, form, code ? symbol_text(reader->symbols, code) : "",
                       length, &stop);
  reader->obstacle = tree ? NULL : arena_format(&reader->arena, "it uses %s", stop);
  return tree;
}

typedef CodeValue Work(CodeReader *reader, const Syntax *tree, CodeRole role);

// Returns a value without a type if the code is refused.
static CodeValue attempt(CodeReader *reader, Work *work, const Syntax *tree, CodeRole role) {
  jmp_buf escape;
  reader->escape = &escape;
  reader->depth = reader->variables.count = reader->returns.count = 0;
  begin_call(reader, NULL, false);
  CodeValue value;
  if (setjmp(escape))
    value = (CodeValue){0};
  else
    value = work(reader, tree, role);
  reader->escape = NULL;
  return value;
}

// A function of the library has the role's name. It declares what the code sees, and the code is
// the rest of its body.
static CodeValue execute_in_role(CodeReader *reader, const Syntax *body, CodeRole role) {
  static const char *const names[] = {[AS_NODE_TEST] = "__node_test",
                                      [AS_IMMEDIATE_TEST] = "__immediate_test",
                                      [AS_AP_INT_TEST] = "__ap_int_test",
                                      [AS_AP_FLOAT_TEST] = "__ap_float_test",
                                      [AS_TRANSFORM] = "__transform"};
  const LibraryEntry *const entry = library_entry_named(reader, names[role]);
  if (!entry->functions.count)
    refuse_code(reader, "it is C, which has no APInt or APFloat");
  const Syntax *const function = entry->functions.items[0];
  reader->call.result_type = resolve_type(reader, function->parts[0]);
  reader->call.is_library = true;
  execute_statements(reader, function->parts[2]->parts[0]);
  reader->call.is_library = false;
  const CodeValue result = execute_body(reader, body);
  if (result.type->part_count > 1 && !formula_is_known(result.parts[2]))
    refuse_code(reader, "it makes a constant in one case, and a leaf in another");
  return result;
}

// In C++ a transform returns a MachineOperand.
Meaning code_meaning(CodeReader *reader, const CodeScope *scope, CodeRole role, Symbol code) {
  const Syntax *const body = parse(reader, scope, AS_STATEMENTS, code);
  const CodeValue result = body ? attempt(reader, execute_in_role, body, role) : (CodeValue){0};
  if (!result.type)
    return (Meaning){reader->obstacle};
  if (formula_is(reader->call.is_defined, false))
    return (Meaning){"its behaviour is never defined"};
  if (result.type->part_count > 1 && result.parts[2]->value)
    return (Meaning){NULL, reader->call.is_defined};
  return (Meaning){NULL, reader->call.is_defined, result.parts[0], result.parts[1]};
}

// Conditions

static const Formula *opaque(CodeReader *reader, const char *text, size_t length) {
  char *const packed = arena_alloc(&reader->trees, length);
  size_t kept = 0;
  for (size_t i = 0, quotes = 0; i < length; i++)
    if ((quotes += text[i] == '"') || !isspace((unsigned char)text[i]))
      packed[kept++] = text[i];
  return formula_leaf(reader->pool, FORMULA_OPAQUE, SORT_TRUTH,
                      symbol_intern(reader->symbols, packed, kept));
}

static CodeValue execute_atom(CodeReader *reader, const Syntax *atom, CodeRole role) {
  (void)role;
  return (CodeValue){reader->sort_types[SORT_TRUTH], {execute_test(reader, atom)}};
}

static const Formula *read_logic(CodeReader *reader, const char *text, const Syntax *tree,
                                 unsigned depth) {
  const bool is_logic = (tree->kind == SYNTAX_UNARY || tree->kind == SYNTAX_BINARY) &&
                        tree->operator_ >= CODE_BOTH && tree->operator_ <= CODE_NOT;
  if (is_logic && depth < MOST_NESTING) {
    const Formula *const first = read_logic(reader, text, tree->parts[0], depth + 1);
    return tree->operator_ == CODE_NOT
               ? formula_not(reader->pool, first)
               : formula_pair(reader->pool,
                              tree->operator_ == CODE_BOTH ? FORMULA_BOTH : FORMULA_EITHER, first,
                              read_logic(reader, text, tree->parts[1], depth + 1));
  }
  const CodeValue truth = attempt(reader, execute_atom, tree, AS_NODE_TEST);
  return truth.type && formula_is(reader->call.is_defined, true) &&
                 !formula_reads(truth.parts[0], FORMULA_ARGUMENT)
             ? truth.parts[0]
             : opaque(reader, text + tree->begin, tree->end - tree->begin);
}

const Formula *code_condition(CodeReader *reader, const CodeScope *scope, Symbol condition) {
  const char *const text = symbol_text(reader->symbols, condition);
  const Syntax *const tree = parse(reader, scope, AS_EXPRESSION, condition);
  return tree ? read_logic(reader, text, tree, 0)
              : opaque(reader, text, symbol_length(reader->symbols, condition));
}
