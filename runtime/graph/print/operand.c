// The operands that an assembly string names. The library writes only those whose text is their
// value; any other, such as an offset that is held in units of eight, is the host's to write.
#include "print.h"
#include <inttypes.h>

static DagfoldInstruction instruction_of(const DfgPrinted *operand) {
  return dagfold_instruction(operand->session->options.target, operand->node->instruction);
}

static DagfoldOperandInfo info_of(const DfgPrinted *operand, unsigned index) {
  const DagfoldInstruction instruction = instruction_of(operand);
  return dagfold_operand_info(operand->session->options.target, &instruction, index);
}

// The message ends with `fault` and then `name`.
static bool refuse(const DfgPrinted *operand, const char *fault, const char *name) {
  const bool is_named_part = operand->count < operand->info.part_count && *operand->info.part_name;
  return dfg_fail_at(operand->session, DFG_INVALID, operand->node, "operand $%s of %s %s%s",
                     is_named_part ? operand->info.part_name : operand->info.name,
                     instruction_of(operand).name, fault, name);
}

static void print_register(const DfgPrinted *operand, int64_t number) {
  if (!number)
    return;
  const DagfoldRegister *const reg = &operand->session->options.target->registers[number];
  if (*reg->assembly)
    fprintf(operand->output, "%s%s", register_prefix_of(operand->session), reg->assembly);
  else
    refuse(operand, "is in a register without an AsmName, ", reg->name);
}

static void print_symbol(const DfgPrinted *operand, const char *name) {
  if (dfg_check_symbol(operand->session, name))
    dfg_print_symbol(operand->session, name);
}

// The operand's own type, or else that of the result that it becomes; null if neither is a float.
static const DagfoldType *float_type(const DfgPrinted *operand, unsigned part) {
  const DagfoldType *const types = operand->session->options.target->types;
  const unsigned index = operand->index + part;
  unsigned type = index < instruction_of(operand).operand_count ? info_of(operand, index).type : 0;
  if (!(types[type].flags & DAGFOLD_FLOAT) && operand->node->result_count)
    type = dfg_results(operand->node)[0].type;
  return types[type].flags & DAGFOLD_FLOAT ? &types[types[type].element] : NULL;
}

// An assembler chooses the payload of `nan`, so this writes the bits, in GNU as's notation for
// them.
static void print_nan(const DfgPrinted *operand, unsigned part, uint64_t bits) {
  const DagfoldType *const type = float_type(operand, part);
  const unsigned width = type ? type->bits : 64;
  const unsigned fraction = width == 64                       ? DOUBLE_FRACTION
                            : width == 32                     ? 23
                            : strcmp(type->name, "bf16") == 0 ? 7
                                                              : 10;
  const unsigned dropped = DOUBLE_FRACTION - fraction;
  if ((width != 16 && width != 32 && width != 64) || bits & ((UINT64_C(1) << dropped) - 1)) {
    refuse(operand, "is a NaN that the library cannot write as ", type ? type->name : "f64");
    return;
  }
  // The narrower exponent is the low end of a double's, since both are all ones.
  const uint64_t sign = UINT64_C(1) << (width - 1);
  fprintf(operand->output, "0x:%" PRIx64, (bits >> 63 ? sign : 0) | (bits >> dropped & (sign - 1)));
}

static void print_literal(const DfgPrinted *operand, unsigned part, const DfgLiteral *literal) {
  Text text = {.file = operand->output};
  if (literal->kind == DFG_REGISTER)
    print_register(operand, literal->as.number);
  else if (literal->kind == DFG_BLOCK)
    dfg_print_label(operand->session, literal->as.block);
  else if (literal->kind == DFG_FUNCTION)
    print_symbol(operand, literal->as.function->name);
  else if (literal->kind == DFG_VARIABLE && !literal->as.variable->function)
    print_symbol(operand, literal->as.variable->name);
  else if (literal->kind == DFG_VARIABLE)
    dfg_put(&text, "%" PRId64, literal->as.variable->offset);
  else if (literal->kind == DFG_REAL && is_nan(real_bits(literal)))
    print_nan(operand, part, real_bits(literal));
  else if (literal->kind == DFG_REAL)
    dfg_put_real(&text, literal);
  else if (literal->kind == DFG_NOTHING)
    refuse(operand, "is empty", "");
  else
    dfg_put(&text, "%" PRId64, literal->as.number);
}

static void print_value(const DfgPrinted *operand, DfgValue value) {
  Text text = {.target = operand->session->options.target, .file = operand->output};
  if (value.result < value.node->result_count && dfg_results(value.node)[value.result].reg)
    print_register(operand, dfg_results(value.node)[value.result].reg);
  else
    dfg_put_value(&text, value);
}

const DfgOperand *dfg_printed_input(const DfgPrinted *operand, unsigned part) {
  const unsigned index = operand->index + part, outputs = instruction_of(operand).output_count;
  const DfgNode *const node = operand->node;
  return index >= outputs && index - outputs < node->operand_count
             ? &node->operands[index - outputs]
             : NULL;
}

void dfg_print_part(const DfgPrinted *operand, unsigned part) {
  const DfgOperand *const input = dfg_printed_input(operand, part);
  if (input && input->node)
    print_value(operand, dfg_operand_value(input));
  else if (input)
    print_literal(operand, part, &input->as.literal);
  else if (operand->index + part < instruction_of(operand).output_count)
    print_value(operand, dfg_value((DfgNode *)operand->node, operand->index + part));
  else
    refuse(operand, "is missing from the node", "");
}

// A description that has a RegisterPrefix is of a syntax that marks what kind each operand is.
// There a bare number or register would mean something else, so the host must say what the mark is.
static bool has_prefix(const DfgPrinted *operand, const char *prefix, const char *member) {
  return prefix || !*operand->session->options.target->register_prefix ||
         refuse(operand, "needs a prefix on this target, if only \"\", in syntax->", member);
}

static bool print_prefix(const DfgPrinted *operand, const char *prefix, const char *member) {
  fputs(prefix ? prefix : "", operand->output);
  return has_prefix(operand, prefix, member);
}

static bool start_plain_part(const DfgPrinted *operand) {
  const DfgSyntax *const syntax = syntax_of(operand->session);
  const DfgOperand *const input = dfg_printed_input(operand, 0);
  const DfgLiteral *const literal = input && !input->node ? &input->as.literal : NULL;
  if (!literal || literal->kind == DFG_REGISTER)
    return has_prefix(operand, syntax->register_prefix, "register_prefix");
  if (literal->kind == DFG_CONDITION || literal->kind == DFG_TYPE)
    return refuse(operand, "is a condition or a type, which syntax->print_operand must print", "");
  if (literal->kind == DFG_FUNCTION ||
      (literal->kind == DFG_VARIABLE && !literal->as.variable->function))
    return print_prefix(operand, syntax->symbol_prefix, "symbol_prefix");
  return literal->kind == DFG_BLOCK ||
         print_prefix(operand, syntax->immediate_prefix, "immediate_prefix");
}

static const char *own_method(const char *method) {
  return strcmp(method, "printOperand") == 0 ? "" : method;
}

static DfgPrinted part_at(DfgPrinted operand, unsigned index) {
  operand.index = index;
  operand.count = 1;
  operand.info = info_of(&operand, index);
  operand.method = own_method(operand.info.part_print_method);
  return operand;
}

static DfgPrinted whole_at(DfgPrinted operand, unsigned index) {
  operand = part_at(operand, index);
  operand.count = operand.info.part_count;
  operand.method = own_method(operand.info.print_method);
  return operand;
}

static bool is_taken_by_host(const DfgPrinted *operand) {
  const DfgSyntax *const syntax = syntax_of(operand->session);
  return syntax->print_operand && syntax->print_operand(operand);
}

static bool is_plain(const DfgPrinted *operand) {
  if (*operand->method)
    return refuse(operand, "needs syntax->print_operand to serve its PrintMethod, ",
                  operand->method);
  return !*operand->modifier ||
         refuse(operand, "needs syntax->print_operand to serve its modifier, ", operand->modifier);
}

// The host is asked again about each part that has a method of its own.
static bool print_parts(const DfgPrinted *operand) {
  for (unsigned i = 0; i < operand->count; i++) {
    const DfgPrinted part = part_at(*operand, operand->index + i);
    fputs(i ? ", " : "", operand->output);
    if (*part.method && is_taken_by_host(&part))
      continue;
    if (!is_plain(&part) || !start_plain_part(&part))
      return false;
    dfg_print_part(&part, 0);
  }
  return true;
}

static bool is_named(const char *name, const char *text, size_t length) {
  return length && strncmp(name, text, length) == 0 && name[length] == '\0';
}

// An operand's name hides a part's. Two operands of one kind have parts of the same names.
static bool find_operand(DfgPrinted *operand, const char *name, size_t length) {
  const DagfoldInstruction instruction = instruction_of(operand);
  unsigned parts = 0, part = 0;
  for (unsigned i = 0; i < instruction.operand_count; i++) {
    const DagfoldOperandInfo info =
        dagfold_operand_info(operand->session->options.target, &instruction, i);
    if (is_named(info.name, name, length)) {
      *operand = whole_at(*operand, i);
      return true;
    }
    if (is_named(info.part_name, name, length)) {
      part = i;
      parts++;
    }
  }
  if (parts != 1)
    return dfg_fail_at(operand->session, DFG_INVALID, operand->node,
                       "the assembly string has $%.*s, which names %s", (int)length, name,
                       parts ? "parts of several operands" : "no operand");
  *operand = part_at(*operand, part);
  return true;
}

static bool is_present(const DfgPrinted *operand) {
  const unsigned end = instruction_of(operand).output_count + operand->node->operand_count;
  return operand->index + operand->count <= end || refuse(operand, "is missing from the node", "");
}

bool dfg_print_operand(DfgSession *session, const DfgNode *node, const char *name, size_t length,
                       const char *modifier) {
  DfgPrinted operand = {.session = session,
                        .output = output_of(session),
                        .node = node,
                        .modifier = modifier,
                        .method = ""};
  return find_operand(&operand, name, length) && is_present(&operand) &&
         (is_taken_by_host(&operand) || (is_plain(&operand) && print_parts(&operand))) &&
         session->status == DFG_OK;
}
