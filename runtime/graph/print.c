// Assembly: each instruction's string with its operands filled in, among GNU directives.
#include "text.h"
#include <inttypes.h>

enum { LONGEST_MODIFIER = 63, BYTES_PER_LINE = 16 };

static const DfgSyntax *syntax_of(const DfgSession *session) {
  static const DfgSyntax plain = {0, NULL, NULL};
  return session->options.syntax ? session->options.syntax : &plain;
}

static void print_register(const DfgSession *session, int64_t reg) {
  const char *const prefix = syntax_of(session)->register_prefix;
  if (reg)
    fprintf(output_of(session), "%s%s", prefix ? prefix : "",
            session->options.target->registers[reg].assembly);
}

static void print_label(FILE *output, const DfgBlock *block) {
  fprintf(output, ".L%s.%" PRIu32, block->function->name, block->index);
}

static void print_literal(const DfgSession *session, const DfgLiteral *literal) {
  FILE *const output = output_of(session);
  if (literal->kind == DFG_REGISTER)
    print_register(session, literal->as.number);
  else if (literal->kind == DFG_BLOCK)
    print_label(output, literal->as.block);
  else if (literal->kind == DFG_FUNCTION)
    fputs(literal->as.function->name, output);
  else if (literal->kind == DFG_VARIABLE && !literal->as.variable->function)
    fputs(literal->as.variable->name, output);
  else if (literal->kind == DFG_VARIABLE)
    fprintf(output, "%" PRId64, literal->as.variable->offset);
  else if (literal->kind == DFG_REAL)
    fprintf(output, "%.17g", literal->as.real);
  else if (literal->kind != DFG_NOTHING)
    fprintf(output, "%" PRId64, literal->as.number);
}

static void print_value(const DfgSession *session, DfgValue value) {
  Text text = {.target = session->options.target, .file = output_of(session)};
  if (value.result < value.node->result_count && dfg_results(value.node)[value.result].reg)
    print_register(session, dfg_results(value.node)[value.result].reg);
  else
    dfg_put_value(&text, value);
}

static unsigned output_count(const DfgPrinted *operand) {
  return dagfold_instruction(operand->session->options.target, operand->node->instruction)
      .output_count;
}

const DfgOperand *dfg_printed_input(const DfgPrinted *operand, unsigned part) {
  const unsigned index = operand->index + part, outputs = output_count(operand);
  const DfgNode *const node = operand->node;
  return index >= outputs && index - outputs < node->operand_count
             ? &node->operands[index - outputs]
             : NULL;
}

void dfg_print_part(const DfgPrinted *operand, unsigned part) {
  const DfgOperand *const input = dfg_printed_input(operand, part);
  if (input && input->node)
    print_value(operand->session, dfg_operand_value(input));
  else if (input)
    print_literal(operand->session, &input->as.literal);
  else if (operand->index + part < output_count(operand))
    print_value(operand->session, dfg_value((DfgNode *)operand->node, operand->index + part));
  else
    dfg_fail_at(operand->session, DFG_INVALID, operand->node, "the instruction lacks an operand");
}

static bool is_named(const char *name, const char *text, size_t length) {
  return length && strncmp(name, text, length) == 0 && name[length] == '\0';
}

// Finds an operand, or a part of one, by name.
static bool find_operand(DfgPrinted *operand, const char *name, size_t length) {
  const DagfoldTarget *const target = operand->session->options.target;
  const DagfoldInstruction instruction = dagfold_instruction(target, operand->node->instruction);
  for (unsigned i = 0; i < instruction.operand_count; i++) {
    operand->index = i;
    operand->info = dagfold_operand_info(target, &instruction, i);
    const bool is_whole = is_named(operand->info.name, name, length);
    operand->count = is_whole ? operand->info.part_count : 1;
    if (is_whole || is_named(operand->info.part_name, name, length))
      return true;
  }
  return false;
}

static void print_parts(const DfgPrinted *operand) {
  const DfgSyntax *const syntax = syntax_of(operand->session);
  if (syntax->print_operand && syntax->print_operand(operand))
    return;
  for (unsigned part = 0; part < operand->count; part++) {
    fputs(part ? ", " : "", operand->output);
    dfg_print_part(operand, part);
  }
}

static size_t name_length(const char *text) {
  return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

// `at` is just past the $. Gives what follows the reference, or null if it is not one.
static const char *print_reference(DfgSession *session, const DfgNode *node, const char *at) {
  char modifier[LONGEST_MODIFIER + 1] = "";
  DfgPrinted operand = {
      .session = session, .output = output_of(session), .node = node, .modifier = modifier};
  const bool is_braced = *at == '{';
  const char *const name = at + is_braced;
  const size_t length = name_length(name);
  at = name + length;
  if (is_braced && *at == ':' && name_length(at + 1) <= LONGEST_MODIFIER) {
    memcpy(modifier, at + 1, name_length(at + 1));
    at += 1 + strlen(modifier);
  }
  if ((is_braced && *at++ != '}') || !find_operand(&operand, name, length))
    return NULL;
  print_parts(&operand);
  return at;
}

// Skips to the next | or } of a {a|b}, or to the end of the string.
static const char *skip_variant(const char *at) {
  for (; *at && *at != '|' && *at != '}'; at++) {
    if (at[0] == '$' && at[1] == '{' && strchr(at, '}'))
      at = strchr(at, '}');
    else if ((at[0] == '\\' && at[1]) || (at[0] == '$' && at[1] == '$'))
      at++;
  }
  return at;
}

static const char *skip_variants(const char *at, unsigned count) {
  for (; count && *(at = skip_variant(at)) == '|'; count--)
    at++;
  return at;
}

static bool print_string(DfgSession *session, const DfgNode *node, const char *at) {
  FILE *const output = output_of(session);
  for (bool is_in_variant = false; at && *at;) {
    const char character = *at++;
    if (character == '$' && *at != '$') {
      at = print_reference(session, node, at);
    } else if (character == '$' || (character == '\\' && *at && strchr("${|}\\", *at))) {
      fputc(*at++, output);
    } else if (character == '{' && !is_in_variant) {
      at = skip_variants(at, syntax_of(session)->variant);
      is_in_variant = true;
    } else if (character == '|' && is_in_variant) {
      at = skip_variants(at, (unsigned)-1);
    } else if (character == '}' && is_in_variant) {
      is_in_variant = false;
    } else {
      fputc(character, output);
      fputs(character == '\n' && *at != '\t' ? "\t" : "", output);
    }
  }
  return at || dfg_fail_at(session, DFG_INVALID, node,
                           "the assembly string has a $ that names no operand");
}

bool dfg_print_instruction(DfgSession *session, const DfgNode *node) {
  if (node->kind == DFG_OPERATION)
    return dfg_fail_at(session, DFG_INVALID, node,
                       "cannot print a node that has not been selected");
  Text text = {.target = session->options.target, .file = output_of(session)};
  const char *const assembly = node->kind == DFG_INSTRUCTION
                                   ? dagfold_instruction(text.target, node->instruction).assembly
                                   : "";
  fputc('\t', text.file);
  if (!*assembly)
    dfg_put_node(&text, node);
  else if (!print_string(session, node, assembly))
    return false;
  fputc('\n', text.file);
  return session->status == DFG_OK;
}

static bool only_falls_through(const DfgSession *session, const DfgNode *node) {
  if (node->kind != DFG_INSTRUCTION || !(node->flags & DFG_TERMINATES) || node->result_count ||
      node->operand_count != 1 || node->operands[0].node)
    return false;
  const DfgLiteral *const target = &node->operands[0].as.literal;
  const uint32_t flags = dagfold_instruction(session->options.target, node->instruction).flags;
  return flags & DAGFOLD_IS_BRANCH && flags & DAGFOLD_IS_BARRIER && target->kind == DFG_BLOCK &&
         target->as.block == node->block->next;
}

static DfgStep print_node(void *session, DfgNode *node) {
  const bool has_arrived =
      node->kind == DFG_ARGUMENT && node->result_count && dfg_results(node)[0].reg;
  if (node->kind == DFG_TOKEN_FACTOR || has_arrived || only_falls_through(session, node))
    return DFG_CONTINUE;
  return dfg_print_instruction(session, node) ? DFG_CONTINUE : DFG_STOP;
}

static DfgStep print_block(void *session, DfgBlock *block) {
  if (block->references) {
    print_label(output_of(session), block);
    fputs(":\n", output_of(session));
  }
  return DFG_CONTINUE;
}

static DfgStep print_function(void *session, DfgFunction *function) {
  dfg_number_nodes(function);
  fprintf(output_of(session), "\t.text\n\t.globl %s\n%s:\n", function->name, function->name);
  return DFG_CONTINUE;
}

static void print_global(FILE *output, const DfgVariable *global) {
  fprintf(output, "\t%s\n\t.globl %s\n\t.balign %zu\n%s:", global->data ? ".data" : ".bss",
          global->name, global->alignment, global->name);
  if (!global->data)
    fprintf(output, "\n\t.zero %zu", global->size);
  for (size_t i = 0; global->data && i < global->size; i++)
    fprintf(output, "%s%d", i % BYTES_PER_LINE ? ", " : "\n\t.byte ", global->data[i]);
  fputc('\n', output);
}

bool dfg_print(DfgSession *session) {
  static const DfgVisitor visitor = {
      .begin_function = print_function, .begin_block = print_block, .node = print_node};
  if (session->status != DFG_OK || !dfg_visit_module(session, DFG_FORWARD, &visitor, session))
    return false;
  for (const DfgVariable *global = session->module.variables.first; global; global = global->next)
    print_global(output_of(session), global);
  return dfg_finish_output(session);
}
