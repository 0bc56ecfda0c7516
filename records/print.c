// Values as text, spelt as llvm-tblgen spells them.
#include "records/operators/operators.h"
#include "support/source/diagnostics.h"
#include "support/text/utf8.h"

enum { ITEMS_IN_A_MESSAGE = 40, BYTES_IN_A_MESSAGE = 400 };

static void print_symbol(InitPrinter *printer, Symbol symbol) {
  const uint32_t length = symbol_length(printer->records->symbols, symbol);

  buffer_write(printer->out, store_text(printer->records, symbol), length);
  printer->budget -= length / BYTES_TO_AN_ITEM;
}

static void print_string(InitPrinter *printer, Init string) {
  buffer_text(printer->out, init_is_code(string) ? "[{" : "\"");
  print_symbol(printer, init_string(string));
  buffer_text(printer->out, init_is_code(string) ? "}]" : "\"");
}

static void print_other(InitPrinter *printer, Init value);

// Most values are single bits, which this writes without a call.
static inline void print_value(InitPrinter *printer, Init value) {
  if (--printer->budget < 0)
    buffer_text(printer->out, "...");
  else if (tag_of(value) == TAG_CONSTANT)
    buffer_char(printer->out, "??01"[payload_of(value)]);
  else
    print_other(printer, value);
}

static void print_bits(InitPrinter *printer, const InitNode *bits) {
  buffer_text(printer->out, "{ ");
  for (uint32_t i = bits->size; i-- > 0 && printer->budget >= 0;) {
    print_value(printer, bits->words[i]);
    if (i)
      buffer_text(printer->out, ", ");
  }
  buffer_text(printer->out, " }");
}

static void print_list(InitPrinter *printer, const InitNode *list) {
  buffer_char(printer->out, '[');
  for (uint32_t i = 0; i < list->size && printer->budget >= 0; i++) {
    if (i)
      buffer_text(printer->out, ", ");
    print_value(printer, list->words[i]);
  }
  buffer_char(printer->out, ']');
}

static void print_dag(InitPrinter *printer, const InitNode *dag) {
  const uint32_t count = dag->size / 2;
  for (uint32_t i = 0; i < count && (!i || printer->budget >= 0); i++) {
    if (i > 1)
      buffer_char(printer->out, ',');
    buffer_char(printer->out, i ? ' ' : '(');
    print_value(printer, dag->words[i]);
    const Symbol name = label_name(printer->records, dag->words[count + i]);
    if (name) {
      buffer_text(printer->out, i || !printer->records->follows_llvm19 ? ":$" : ":");
      print_symbol(printer, name);
    }
  }
  buffer_char(printer->out, ')');
}

static void print_instance(InitPrinter *printer, Init value) {
  ClassInstance instance = {0};
  init_instance(printer->records, value, &instance);
  print_symbol(printer, record_symbol(instance.class));
  buffer_char(printer->out, '<');
  for (uint32_t i = 0; i < instance.argument_count; i++) {
    const InstanceArgument argument = init_argument(printer->records, value, i);
    buffer_text(printer->out, i ? ", " : "");
    if (argument.is_named)
      print_value(
          printer,
          make_string(record_parameters(instance.class).items[argument.parameter].field.name));
    else
      buffer_int(printer->out, argument.parameter);
    buffer_text(printer->out, ": ");
    print_value(printer, argument.value);
  }
  buffer_char(printer->out, '>');
}

static void print_call(InitPrinter *printer, Init value, const Operator *operator_) {
  const bool has_arms = operator_->notation == NOTATION_ARMS;
  OperatorCall call = {""};
  init_operation(printer->records, value, &call);
  buffer_char(printer->out, '!');
  buffer_text(printer->out, call.name);
  if (call.type_argument) {
    buffer_char(printer->out, '<');
    type_print(printer->records, call.type_argument, printer->out);
    buffer_char(printer->out, '>');
  }
  for (uint32_t i = 0; i < call.operands.count; i++) {
    buffer_text(printer->out, i == 0 ? "(" : has_arms && i % 2 ? ": " : ", ");
    if (!has_arms && is_name_operand(operator_->takes[i]))
      print_symbol(printer, init_string(call.operands.items[i]));
    else
      print_value(printer, call.operands.items[i]);
  }
  buffer_char(printer->out, ')');
}

static void print_infix(InitPrinter *printer, const InitNode *node, const char *between,
                        const char *after) {
  print_value(printer, node->words[0]);
  buffer_text(printer->out, between);
  if (node->form == INIT_FIELD_OF)
    print_symbol(printer, init_string(node->words[1]));
  else
    print_value(printer, node->words[1]);
  buffer_text(printer->out, after);
}

static void print_operation(InitPrinter *printer, Init value) {
  const InitNode *const node = node_of(printer->records, value);
  const Operator *const operator_ = &operators[opcode_of(node)];
  if (operator_->notation == NOTATION_INDEX)
    print_infix(printer, node, "[", "]");
  else if (operator_->notation == NOTATION_SPAN)
    print_infix(printer, node, "...", "");
  else
    print_call(printer, value, operator_);
}

static void print_node(InitPrinter *printer, Init value) {
  const InitNode *const node = node_of(printer->records, value);
  switch (node->form) {
  case INIT_BITS:
    print_bits(printer, node);
    break;
  case INIT_LIST:
    print_list(printer, node);
    break;
  case INIT_DAG:
    print_dag(printer, node);
    break;
  case INIT_VARIABLE:
  case INIT_ANONYMOUS_NAME:
    print_symbol(printer, init_string(node->words[0]));
    break;
  case INIT_BIT_OF:
    print_infix(printer, node, "{", "}");
    break;
  case INIT_FIELD_OF:
    print_infix(printer, node, ".", "");
    break;
  case INIT_INSTANCE:
    print_instance(printer, value);
    break;
  default:
    print_operation(printer, value);
  }
}

__attribute__((noinline)) static void print_other(InitPrinter *printer, Init value) {
  const Records *const records = printer->records;
  int64_t number;
  if (is_string(value))
    print_string(printer, value);
  else if (tag_of(value) == TAG_DEF)
    print_symbol(printer, name_text(records, init_record(records, value)->name));
  else if (init_exact_int(records, value, &number))
    buffer_int(printer->out, number);
  else
    print_node(printer, value);
}

InitPrinter init_printer_start(const Records *records, Buffer *out) {
  return (InitPrinter){records, out, MAX_PRINTED_ITEMS};
}

void init_printer_write(InitPrinter *printer, Init value) { print_value(printer, value); }

void init_printer_finish(const InitPrinter *printer, Location at) {
  if (printer->budget < 0)
    report_error(printer->records->session, at,
                 "written out, a value has more items than the limit of %d", MAX_PRINTED_ITEMS);
}

void init_print(const Records *records, Init value, Buffer *out) {
  InitPrinter printer = init_printer_start(records, out);
  print_value(&printer, value);
  init_printer_finish(&printer, records->location);
}

const char *init_text(const Records *records, Init value) {
  Buffer out = {0};
  print_value(&(InitPrinter){records, &out, ITEMS_IN_A_MESSAGE}, value);
  if (out.length > BYTES_IN_A_MESSAGE) {
    for (out.length = BYTES_IN_A_MESSAGE; out.length && utf8_is_continuation(out.data[out.length]);)
      out.length--;
    buffer_text(&out, "...");
  }
  const char *const text = arena_text(&records->session->arena, out.data, out.length);
  buffer_free(&out);
  return text;
}
