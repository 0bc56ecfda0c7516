// Statements and declarations. A variable is whatever value was last assigned to it, and phis
// join the values where control flow joins.
#include "parser.h"
#include <errno.h>
#include <stdlib.h>

enum { LARGEST_ARRAY = 1 << 24 };

DfgBlock *new_block(Parser *parser, const char *label) {
  return parser->block ? dfg_add_block(parser->block->function, label) : NULL;
}

void start_block(Parser *parser, DfgBlock *block) {
  parser->block = block;
  if (dfg_move_block(block, NULL))
    block->scope = dfg_add_scope(parser->session, NULL, parser->path, parser->token.line);
}

static void declare(Parser *parser, Name name) {
  if (parser->name_count == MOST_NAMES)
    complain(parser, &name.token, "at most %d names can be in scope", MOST_NAMES);
  else
    parser->names[parser->name_count++] = name;
}

// A copy of the values of all the names in scope, or null after an error.
static DfgValue *save_values(Parser *parser) {
  DfgValue *const values = calloc(parser->name_count + 1, sizeof *values);
  if (!values)
    complain(parser, &parser->token, "out of memory");
  for (unsigned i = 0; values && i < parser->name_count; i++)
    values[i] = parser->names[i].value;
  return values;
}

static void parse_statement(Parser *parser);

static void parse_body(Parser *parser) {
  const unsigned outer_names = parser->name_count;
  expect(parser, "{");
  while (parser->token.kind != END && !next_is(parser, "}"))
    parse_statement(parser);
  expect(parser, "}");
  parser->name_count = outer_names;
}

static DfgValue parse_condition(Parser *parser) {
  expect(parser, "(");
  const DfgValue condition = parse_expression(parser);
  expect(parser, ")");
  return condition;
}

// Starts `end`, where the current block meets `other`, in which the names have the values `others`.
static void join(Parser *parser, DfgBlock *end, DfgBlock *other, const DfgValue *others) {
  dfg_jump(other, end);
  dfg_jump(parser->block, end);
  for (unsigned i = 0; i < parser->name_count; i++) {
    DfgValue *const value = &parser->names[i].value;
    if (value->node == others[i].node)
      continue;
    const DfgValue phi = dfg_phi(end, parser->word);
    dfg_add_incoming(phi, others[i], other);
    dfg_add_incoming(phi, *value, parser->block);
    *value = phi;
  }
  start_block(parser, end);
}

// There is always an else block, so that the moves for the phis have a place of their own.
static void parse_if(Parser *parser) {
  const DfgValue condition = parse_condition(parser);
  DfgBlock *const then = new_block(parser, "then"), *const otherwise = new_block(parser, "else");
  DfgBlock *const end = new_block(parser, "end");
  dfg_set_structure(parser->block, end, NULL);
  branch_on(parser, condition, then, otherwise);
  DfgValue *const saved = save_values(parser);
  if (!saved)
    return;
  start_block(parser, then);
  parse_body(parser);
  DfgBlock *const end_of_then = parser->block;
  for (unsigned i = 0; i < parser->name_count; i++) {
    const DfgValue after_then = parser->names[i].value;
    parser->names[i].value = saved[i];
    saved[i] = after_then;
  }
  start_block(parser, otherwise);
  if (accept(parser, "else"))
    (next_is(parser, "if") ? parse_statement : parse_body)(parser);
  join(parser, end, end_of_then, saved);
  free(saved);
}

// Which variables the loop assigns is not known yet, so each gets a phi.
static void open_loop(Parser *parser, DfgBlock *header) {
  for (Name *name = parser->names; name < parser->names + parser->name_count; name++) {
    if (name->array)
      continue;
    const DfgValue phi = dfg_phi(header, parser->word);
    dfg_add_incoming(phi, name->value, parser->block);
    name->value = phi;
  }
  dfg_jump(parser->block, header);
  start_block(parser, header);
}

static void close_loop(Parser *parser, DfgBlock *header, const DfgValue *phis) {
  dfg_jump(parser->block, header);
  for (unsigned i = 0; i < parser->name_count; i++)
    if (phis[i].node)
      dfg_add_incoming(phis[i], parser->names[i].value, parser->block);
  for (unsigned i = 0; i < parser->name_count && dfg_status(parser->session) == DFG_OK; i++) {
    DfgNode *const phi = phis[i].node;
    parser->names[i].value = phis[i];
    if (phi && phi->operands[2].node == phi) { // the loop leaves this variable alone
      parser->names[i].value = dfg_operand_value(&phi->operands[0]);
      dfg_replace(parser->session, phis[i], parser->names[i].value);
      dfg_erase(parser->session, phi);
    }
  }
}

static void parse_while(Parser *parser) {
  DfgBlock *const header = new_block(parser, "while"), *const body = new_block(parser, "do");
  DfgBlock *const end = new_block(parser, "end");
  open_loop(parser, header);
  DfgValue *const phis = save_values(parser);
  if (!phis)
    return;
  branch_on(parser, parse_condition(parser), body, end);
  start_block(parser, body);
  parse_body(parser);
  dfg_set_structure(header, end, parser->block);
  close_loop(parser, header, phis);
  start_block(parser, end);
  free(phis);
}

static void parse_array(Parser *parser, DfgFunction *owner) {
  const Token name = expect_name(parser);
  expect(parser, "[");
  const Token length = advance(parser);
  if (length.kind != NUMBER || length.number < 1 || length.number > LARGEST_ARRAY)
    complain(parser, &length, "expected a length from 1 to %d", LARGEST_ARRAY);
  expect(parser, "]");
  expect(parser, ";");
  char symbol[LONGEST_NAME + 16];
  snprintf(symbol, sizeof symbol, "%s.%u", name.text, parser->name_count);
  const size_t size = (size_t)length.number * WORD;
  DfgVariable *const array = owner ? dfg_add_local(owner, name.text, size, WORD)
                                   : dfg_add_global(parser->session, symbol, size, WORD, NULL);
  declare(parser, (Name){.token = name, .array = array});
}

static void return_value(Parser *parser, DfgValue value) {
  dfg_return(parser->block, dfg_opcode(parser->session, "ret"), &value, 1);
}

static void parse_assignment_or_call(Parser *parser) {
  const Token token = expect_name(parser);
  if (accept(parser, "=")) {
    Name *const name = find_name(parser, &token);
    if (name && name->array)
      complain(parser, &token, "'%s' is an array", token.text);
    else if (name)
      name->value = parse_expression(parser);
    return;
  }
  bool is_element;
  const DfgValue address = parse_reference(parser, &token, &is_element);
  if (is_element) {
    expect(parser, "=");
    const DfgValue value = parse_expression(parser);
    dfg_store(parser->block, value, address, NULL);
  }
}

static void parse_simple_statement(Parser *parser) {
  if (accept(parser, "var")) {
    const Token name = expect_name(parser);
    expect(parser, "=");
    declare(parser, (Name){.token = name, .value = parse_expression(parser)});
  } else if (accept(parser, "return")) {
    return_value(parser, parse_expression(parser));
    start_block(parser, new_block(parser, "unreachable"));
  } else {
    parse_assignment_or_call(parser);
  }
  expect(parser, ";");
}

static void parse_statement(Parser *parser) {
  descend(parser);
  if (accept(parser, "if"))
    parse_if(parser);
  else if (accept(parser, "while"))
    parse_while(parser);
  else if (parser->block && accept(parser, "array"))
    parse_array(parser, parser->block->function);
  else
    parse_simple_statement(parser);
  parser->depth--;
}

// Running off the end returns 0. The block that a final return left open is not needed.
static void finish_function(Parser *parser) {
  DfgBlock *const block = parser->block;
  if (block && block->previous && !block->references && !block->first)
    dfg_destroy_block(block);
  else
    return_value(parser, dfg_constant(block, parser->word, 0));
  parser->block = NULL;
}

static void parse_function(Parser *parser) {
  const Token name = expect_name(parser);
  const unsigned first = parser->name_count;
  expect(parser, "(");
  if (!next_is(parser, ")"))
    do
      declare(parser, (Name){.token = expect_name(parser)});
    while (parser->name_count - first < MOST_ARGUMENTS && accept(parser, ","));
  expect(parser, ")");
  Callee *const callee = find_callee(parser, &name, parser->name_count - first);
  if (!callee || callee->is_defined) {
    complain(parser, &name, "'%s' is already defined", name.text);
    return;
  }
  callee->is_defined = true;
  start_block(parser, dfg_add_block(callee->function, "entry"));
  for (unsigned i = first; i < parser->name_count; i++)
    parser->names[i].value = dfg_argument(parser->block, parser->word, i - first);
  parse_body(parser);
  finish_function(parser);
  parser->name_count = first;
}

static void parse_declarations(Parser *parser) {
  // The run-time support defines print, and calls main.
  find_callee(parser, &(Token){.text = "print"}, 1)->is_defined = true;
  find_callee(parser, &(Token){.text = "main", .line = 1, .column = 1}, 0);
  advance(parser);
  while (parser->token.kind != END) {
    if (accept(parser, "array")) {
      parse_array(parser, NULL);
    } else {
      expect(parser, "fn");
      parse_function(parser);
    }
  }
  for (const Callee *callee = parser->callees; callee < parser->callees + parser->callee_count;
       callee++)
    if (!callee->is_defined)
      complain(parser, &callee->token, "'%s' is never defined", callee->token.text);
}

static void parse_program(DfgSession *session, const char *path, const char *text) {
  Parser *const parser = calloc(1, sizeof *parser);
  if (!parser) {
    dfg_fail(session, DFG_NO_MEMORY, "out of memory");
    return;
  }
  parser->session = session;
  parser->path = path;
  parser->at = parser->line_start = text;
  parser->line = 1;
  parser->word = dfg_type(session, "i64");
  parse_declarations(parser);
  free(parser);
}

// Returns null, with errno set, if it cannot.
static char *read_text(const char *path) {
  FILE *const file = fopen(path, "r");
  char *text = NULL;
  size_t size = 0;
  if (file && getdelim(&text, &size, '\0', file) < 0) {
    free(text);
    text = ferror(file) ? NULL : calloc(1, 1);
  }
  if (file)
    fclose(file);
  return text;
}

bool parse_file(DfgSession *session, const char *path) {
  char *const text = read_text(path);
  if (!text)
    return dfg_fail(session, DFG_INVALID, "cannot read %s: %s", path, strerror(errno));
  parse_program(session, path, text);
  free(text);
  return dfg_status(session) == DFG_OK;
}
