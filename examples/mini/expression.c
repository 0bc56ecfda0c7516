// Expressions, by precedence climbing.
#include "parser.h"

typedef struct Operator {
  const char *text;
  unsigned precedence;
  const char *node;          // for arithmetic
  const char *holds, *fails; // for a comparison: its condition, and the opposite
} Operator;

static const Operator operators[] = {
    {"||", 1, NULL, NULL, NULL},       {"&&", 2, NULL, NULL, NULL},
    {"|", 3, "or", NULL, NULL},        {"^", 4, "xor", NULL, NULL},
    {"&", 5, "and", NULL, NULL},       {"==", 6, NULL, "SETEQ", "SETNE"},
    {"!=", 6, NULL, "SETNE", "SETEQ"}, {"<", 7, NULL, "SETLT", "SETGE"},
    {">=", 7, NULL, "SETGE", "SETLT"}, {">", 7, NULL, "SETGT", "SETLE"},
    {"<=", 7, NULL, "SETLE", "SETGT"}, {"<<", 8, "shl", NULL, NULL},
    {">>", 8, "sra", NULL, NULL},      {"+", 9, "add", NULL, NULL},
    {"-", 9, "sub", NULL, NULL},       {"*", 10, "mul", NULL, NULL},
    {"/", 10, "sdiv", NULL, NULL},     {"%", 10, "srem", NULL, NULL},
    {NULL, 0, NULL, NULL, NULL},
};

static DfgValue constant(const Parser *parser, int64_t number) {
  return dfg_constant(parser->block, parser->word, number);
}

static DfgValue arithmetic(const Parser *parser, const char *node, DfgValue left, DfgValue right) {
  return dfg_binary(parser->block, dfg_opcode(parser->session, node), left, right);
}

static DfgValue compare(const Parser *parser, const char *condition, DfgValue left,
                        DfgValue right) {
  return dfg_compare(parser->block, dfg_condition(parser->session, condition), parser->word, left,
                     right);
}

static bool is_node(const Parser *parser, DfgValue value, const char *name) {
  return value.node && value.node->opcode == dfg_opcode(parser->session, name);
}

static DfgValue logical_not(const Parser *parser, DfgValue value) {
  if (is_node(parser, value, "setcc")) {
    const DfgOperand *const operands = value.node->operands;
    for (const Operator *op = operators; op->text; op++)
      if (op->holds &&
          dfg_condition(parser->session, op->holds) == operands[2].node->payload.literal.as.number)
        return compare(parser, op->fails, dfg_operand_value(&operands[0]),
                       dfg_operand_value(&operands[1]));
  }
  return compare(parser, "SETEQ", value, constant(parser, 0));
}

// The code for true comes next, so the branch is the one that skips it.
void branch_on(Parser *parser, DfgValue condition, DfgBlock *if_true, DfgBlock *if_false) {
  DfgBlock *const taken = if_false, *const next = if_true;
  dfg_branch(parser->block, logical_not(parser, condition), taken, next);
}

Name *find_name(Parser *parser, const Token *token) {
  for (unsigned i = parser->name_count; i-- > 0;)
    if (strcmp(parser->names[i].token.text, token->text) == 0)
      return &parser->names[i];
  complain(parser, token, "'%s' is not declared", token->text);
  return NULL;
}

Callee *find_callee(Parser *parser, const Token *token, unsigned parameter_count) {
  Callee *callee = parser->callees;
  while (callee < parser->callees + parser->callee_count &&
         strcmp(callee->token.text, token->text) != 0)
    callee++;
  if (callee == parser->callees + MOST_NAMES) {
    complain(parser, token, "a program has at most %d functions", MOST_NAMES);
    return NULL;
  }
  if (callee == parser->callees + parser->callee_count) {
    char symbol[sizeof "mini_" + LONGEST_NAME];
    snprintf(symbol, sizeof symbol, "mini_%s", token->text);
    *callee = (Callee){*token, dfg_add_function(parser->session, symbol), parameter_count, false};
    parser->callee_count++;
  }
  if (callee->parameter_count != parameter_count)
    complain(parser, token, "'%s' has %u arguments here, but %u elsewhere", token->text,
             parameter_count, callee->parameter_count);
  return callee;
}

static DfgValue parse_call(Parser *parser, const Token *name) {
  DfgValue arguments[MOST_ARGUMENTS];
  unsigned count = 0;
  if (!next_is(parser, ")"))
    do
      arguments[count++] = parse_expression(parser);
    while (count < MOST_ARGUMENTS && accept(parser, ","));
  expect(parser, ")");
  const Callee *const callee = find_callee(parser, name, count);
  const DfgValue address =
      dfg_function_address(parser->block, parser->word, callee ? callee->function : NULL);
  const unsigned call = dfg_opcode(parser->session, "call");
  return dfg_value(dfg_call(parser->block, call, parser->word, address, arguments, count), 0);
}

static DfgValue element_address(const Parser *parser, DfgValue array, DfgValue index) {
  if (!is_node(parser, index, "imm"))
    return arithmetic(parser, "add", array, arithmetic(parser, "shl", index, constant(parser, 3)));
  const uint64_t offset = (uint64_t)index.node->payload.literal.as.number * WORD;
  return offset ? arithmetic(parser, "add", array, constant(parser, (int64_t)offset)) : array;
}

static DfgValue value_of(Parser *parser, const Token *token) {
  const Name *const name = find_name(parser, token);
  if (!name)
    return dfg_value(NULL, 0);
  return name->array ? dfg_address(parser->block, parser->word, name->array) : name->value;
}

DfgValue parse_reference(Parser *parser, const Token *name, bool *is_element) {
  DfgValue value = accept(parser, "(") ? parse_call(parser, name) : value_of(parser, name);
  for (*is_element = false; accept(parser, "["); *is_element = true) {
    if (*is_element)
      value = dfg_load(parser->block, parser->word, value, NULL);
    value = element_address(parser, value, parse_expression(parser));
    expect(parser, "]");
  }
  return value;
}

static DfgValue parse_primary(Parser *parser) {
  if (parser->token.kind == NUMBER)
    return constant(parser, advance(parser).number);
  if (accept(parser, "(")) {
    const DfgValue value = parse_expression(parser);
    expect(parser, ")");
    return value;
  }
  if (parser->token.kind != NAME)
    complain(parser, &parser->token, "expected an expression");
  const Token name = advance(parser);
  bool is_element;
  const DfgValue value = parse_reference(parser, &name, &is_element);
  return is_element ? dfg_load(parser->block, parser->word, value, NULL) : value;
}

static DfgValue apply_prefix(const Parser *parser, char prefix, DfgValue value) {
  if (prefix == '!')
    return logical_not(parser, value);
  if (prefix == '~')
    return arithmetic(parser, "xor", value, constant(parser, -1));
  if (is_node(parser, value, "imm"))
    return constant(parser, (int64_t) - (uint64_t)value.node->payload.literal.as.number);
  return arithmetic(parser, "sub", constant(parser, 0), value);
}

static DfgValue parse_unary(Parser *parser) {
  descend(parser);
  const char prefix = parser->token.text[0];
  const bool has_prefix = accept(parser, "-") || accept(parser, "~") || accept(parser, "!");
  const DfgValue value =
      has_prefix ? apply_prefix(parser, prefix, parse_unary(parser)) : parse_primary(parser);
  parser->depth--;
  return value;
}

static DfgValue parse_above(Parser *parser, unsigned precedence);

static DfgValue parse_short_circuit(Parser *parser, const Operator *op, DfgValue left) {
  const bool is_or = op->text[0] == '|';
  DfgBlock *const rest = new_block(parser, "rest"), *const known = new_block(parser, "known");
  DfgBlock *const end = new_block(parser, "end");
  dfg_set_structure(parser->block, end, NULL);
  branch_on(parser, is_or ? logical_not(parser, left) : left, rest, known);
  const DfgValue result = dfg_phi(end, parser->word);
  start_block(parser, rest);
  const DfgValue right = parse_above(parser, op->precedence);
  dfg_add_incoming(result, logical_not(parser, logical_not(parser, right)), parser->block);
  dfg_jump(parser->block, end);
  start_block(parser, known);
  dfg_add_incoming(result, constant(parser, is_or), known);
  dfg_jump(known, end);
  start_block(parser, end);
  return result;
}

// Parses operands and the operators between them that bind more tightly than `precedence`.
static DfgValue parse_above(Parser *parser, unsigned precedence) {
  for (DfgValue left = parse_unary(parser);;) {
    const Operator *op = operators;
    while (op->text && !next_is(parser, op->text))
      op++;
    if (!op->text || op->precedence <= precedence)
      return left;
    advance(parser);
    if (op->node)
      left = arithmetic(parser, op->node, left, parse_above(parser, op->precedence));
    else if (op->holds)
      left = compare(parser, op->holds, left, parse_above(parser, op->precedence));
    else
      left = parse_short_circuit(parser, op, left);
  }
}

DfgValue parse_expression(Parser *parser) { return parse_above(parser, 0); }
