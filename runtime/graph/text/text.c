// The notation for nodes, and the error messages that show one.
#include "text.h"
#include <inttypes.h>
#include <stdarg.h>

static void put_list(Text *text, const char *format, va_list arguments) DFG_PRINTF(2, 0);

static void put_list(Text *text, const char *format, va_list arguments) {
  if (text->file) {
    vfprintf(text->file, format, arguments);
    return;
  }
  const int length = vsnprintf(text->buffer, text->room, format, arguments);
  const size_t used = length < 0                    ? 0
                      : (size_t)length < text->room ? (size_t)length
                                                    : text->room - 1;
  text->buffer += used;
  text->room -= used;
}

void dfg_put(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put_list(text, format, arguments);
  va_end(arguments);
}

void dfg_put_quoted(Text *text, const char *name) {
  dfg_put(text, "\"");
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    if (is_control(*at))
      dfg_put(text, "\\%03o", *at);
    else
      dfg_put(text, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
  dfg_put(text, "\"");
}

void dfg_put_name(Text *text, const char *name) {
  if (text->has_raw_names || !name[strspn(name, DFG_WORD_CHARACTERS ".$/-")])
    dfg_put(text, "%s", name);
  else
    dfg_put_quoted(text, name);
}

void dfg_put_block(Text *text, const DfgBlock *block) {
  dfg_put_name(text, block->label);
  dfg_put(text, ".%" PRIu32, block->index);
}

void dfg_put_scope(Text *text, const DfgScope *scope) {
  dfg_put_name(text, scope->file);
  dfg_put(text, ":%u", scope->line);
}

// The locale's decimal point is whatever lies between the digits, and may take several bytes.
static void put_magnitude(Text *text, double magnitude) {
  char digits[64];
  snprintf(digits, sizeof digits, "%.17g", magnitude);
  const size_t whole = strspn(digits, "0123456789e+-");
  const char *const fraction = digits + whole + strcspn(digits + whole, "0123456789");
  dfg_put(text, "%.*s%s%s", (int)whole, digits, *fraction ? "." : "", fraction);
}

void dfg_put_real(Text *text, const DfgLiteral *literal) {
  const uint64_t bits = real_bits(literal), quiet = UINT64_C(1) << (DOUBLE_FRACTION - 1);
  const bool is_negative = bits >> 63;
  dfg_put(text, "%s", is_negative ? "-" : "");
  if (is_nan(bits))
    dfg_put(text, "%s(0x%" PRIx64 ")", bits & quiet ? "nan" : "snan", bits & (quiet - 1));
  else if (bits << 1 == UINT64_C(0x7ff) << 53)
    dfg_put(text, "inf");
  else if (is_negative && bits << 1 == 0)
    dfg_put(text, "0.0"); // as an integer, -0 would lose its sign
  else
    put_magnitude(text, is_negative ? -literal->as.real : literal->as.real);
}

// These three also show nodes that failed verification, so they trust no number.
static const char *type_name(const Text *text, int64_t type) {
  return type > 0 && type < text->target->type_limit ? text->target->types[type].name : "?";
}

static const char *register_name(const Text *text, int64_t reg) {
  return reg > 0 && reg < text->target->register_limit ? text->target->registers[reg].name : "none";
}

static const char *node_name(const Text *text, const DfgNode *node) {
  switch (node->kind) {
  case DFG_OPERATION:
    return dagfold_name(text->target, DAGFOLD_OPCODES, node->opcode);
  case DFG_INSTRUCTION:
    return node->instruction < text->target->instruction_limit
               ? dagfold_instruction(text->target, node->instruction).name
               : "?";
  case DFG_TOKEN_FACTOR:
    return "token_factor";
  case DFG_PHI:
    return "phi";
  default:
    return "argument";
  }
}

static void put_symbol(Text *text, char sigil, const char *name) {
  dfg_put(text, "%c", sigil);
  dfg_put_name(text, name);
}

static void put_literal(Text *text, const DfgLiteral *literal) {
  if (literal->kind == DFG_INTEGER)
    dfg_put(text, "%" PRId64, literal->as.number);
  else if (literal->kind == DFG_REGISTER)
    dfg_put(text, "$%s", register_name(text, literal->as.number));
  else if (literal->kind == DFG_CONDITION)
    dfg_put(text, "%s",
            dagfold_name(text->target, DAGFOLD_CONDITIONS, (unsigned)literal->as.number));
  else if (literal->kind == DFG_TYPE)
    dfg_put(text, "%s", type_name(text, literal->as.number));
  else if (literal->kind == DFG_REAL)
    dfg_put_real(text, literal);
  else if (literal->kind == DFG_BLOCK && literal->as.block)
    dfg_put_block(text, literal->as.block);
  else if (literal->kind == DFG_VARIABLE && literal->as.variable)
    put_symbol(text, literal->as.variable->function ? '&' : '@', literal->as.variable->name);
  else if (literal->kind == DFG_FUNCTION && literal->as.function)
    put_symbol(text, '@', literal->as.function->name);
  else
    dfg_put(text, "nothing");
}

void dfg_put_value(Text *text, DfgValue value) {
  if (!value.node->block)
    dfg_put(text, "%%detached");
  else
    dfg_put(text, "%%%" PRIu32, value.node->index);
  if (value.result && value.result < DAGFOLD_CHAIN)
    dfg_put(text, ".%u", value.result);
}

static void put_operand(Text *text, const DfgOperand *operand) {
  if (operand->fixed_register)
    dfg_put(text, "$%s=", register_name(text, operand->fixed_register));
  if (operand->node)
    dfg_put_value(text, dfg_operand_value(operand));
  else
    put_literal(text, &operand->as.literal);
}

static void put_results(Text *text, const DfgNode *node) {
  dfg_put_value(text, dfg_value((DfgNode *)node, 0));
  for (unsigned i = 0; i < node->result_count; i++) {
    const DfgResult *const result = &dfg_results(node)[i];
    if (result->type)
      dfg_put(text, ":%s", type_name(text, result->type));
    if (result->reg)
      dfg_put(text, "($%s)", register_name(text, result->reg));
  }
}

static void put_access(Text *text, const DfgAccess *access) {
  static const char *const extensions[] = {"", " anyext", " sext", " zext"};
  static const char *const orderings[] = {"",         " unordered", " monotonic", " acquire",
                                          " release", " acq_rel",   " seq_cst",   " ?"};
  dfg_put(text, " [%s%s%s%s%s", type_name(text, access->type), extensions[access->extension % 4],
          access->is_truncating ? " trunc" : "", orderings[access->ordering % 8],
          access->is_volatile ? " volatile" : "");
  if (access->address_space)
    dfg_put(text, " space %" PRIu32, access->address_space);
  dfg_put(text, " align %" PRIu32 "]", access->alignment);
}

static void put_order(Text *text, const char *word, const DfgOperand *input) {
  if (!input || !input->node)
    return;
  dfg_put(text, " %s ", word);
  put_operand(text, input);
}

void dfg_put_node(Text *text, const DfgNode *node) {
  put_results(text, node);
  dfg_put(text, " = %s", node_name(text, node));
  for (uint32_t i = 0; i < node->operand_count && (text->file || text->room > 1); i++) {
    dfg_put(text, "%s", i ? ", " : " ");
    put_operand(text, &node->operands[i]);
  }
  if (node->flags & DFG_HAS_ACCESS) {
    put_access(text, &node->payload.access);
  } else if (node->payload.literal.kind != DFG_NOTHING) {
    dfg_put(text, " ");
    put_literal(text, &node->payload.literal);
  }
  put_order(text, "after", dfg_chain(node));
  put_order(text, "glued to", dfg_glue(node));
}

static void put_place(Text *text, const DfgBlock *block) {
  dfg_put(text, ", in block ");
  dfg_put_block(text, block);
  dfg_put(text, " of ");
  dfg_put_name(text, block->function->name);
  if (block->scope) {
    dfg_put(text, " at ");
    dfg_put_scope(text, block->scope);
  }
}

bool dfg_fail_at(DfgSession *session, DfgStatus status, const DfgNode *node, const char *format,
                 ...) {
  if (session->status != DFG_OK)
    return false;
  session->status = status;
  Text text = {
      .target = session->options.target, .buffer = session->error, .room = sizeof session->error};
  va_list arguments;
  va_start(arguments, format);
  put_list(&text, format, arguments);
  va_end(arguments);
  if (node->block)
    dfg_number_nodes(node->block->function);
  dfg_put(&text, ": ");
  dfg_put_node(&text, node);
  if (node->block)
    put_place(&text, node->block);
  return false;
}

bool dfg_finish_output(DfgSession *session) {
  FILE *const output = output_of(session);
  return (fflush(output) == 0 && !ferror(output)) ||
         dfg_fail(session, DFG_WRITE_FAILED, "cannot write the output");
}
