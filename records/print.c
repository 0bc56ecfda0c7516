#include "records/print.h"

#include "records/operators/operators.h"
#include "support/source/diagnostics.h"
#include "support/text/utf8.h"

enum { ITEMS_IN_A_MESSAGE = 40, BYTES_IN_A_MESSAGE = 400 };

static void print_symbol(Printer *printer, Symbol symbol) {
  const uint32_t length = symbol_length(printer->records->symbols, symbol);
  if (printer->is_in_json)
    buffer_json_text(printer->out, text_of(printer->records, symbol), length);
  else
    buffer_write(printer->out, text_of(printer->records, symbol), length);
  printer->budget -= length / BYTES_TO_AN_ITEM;
}

static void print_string(Printer *printer, Init string) {
  const bool is_code = tag_of(string) == TAG_CODE;
  const char *const quote = printer->is_in_json ? "\\\"" : "\"";
  buffer_text(printer->out, is_code ? "[{" : quote);
  print_symbol(printer, init_string(string));
  buffer_text(printer->out, is_code ? "}]" : quote);
}

static void spell_value(Printer *printer, Init value);

// Inline for the sake of bits, which are most of all items.
__attribute__((always_inline)) static inline void print_item(Printer *printer, Init value) {
  if (--printer->budget < 0)
    buffer_text(printer->out, "...");
  else if (tag_of(value) == TAG_CONSTANT)
    buffer_char(printer->out, "??01"[payload_of(value)]);
  else
    print_phrase(printer, printer->phrases, value, spell_value);
}

static void print_bits(Printer *printer, const InitNode *bits) {
  buffer_text(printer->out, "{ ");
  for (uint32_t i = bits->size; i-- > 0 && printer->budget >= 0;) {
    print_item(printer, bits->words[i]);
    if (i)
      buffer_text(printer->out, ", ");
  }
  buffer_text(printer->out, " }");
}

static void print_list(Printer *printer, const InitNode *list) {
  buffer_char(printer->out, '[');
  for (uint32_t i = 0; i < list->size && printer->budget >= 0; i++) {
    if (i)
      buffer_text(printer->out, ", ");
    print_value(printer, list->words[i]);
  }
  buffer_char(printer->out, ']');
}

static void print_dag(Printer *printer, const InitNode *dag) {
  const uint32_t count = dag->size / 2;
  for (uint32_t i = 0; i < count && (!i || printer->budget >= 0); i++) {
    if (i > 1)
      buffer_char(printer->out, ',');
    buffer_char(printer->out, i ? ' ' : '(');
    print_item(printer, dag->words[i]);
    if (dag->words[count + i]) {
      buffer_text(printer->out, i || !printer->records->follows_llvm19 ? ":$" : ":");
      print_symbol(printer, dag->words[count + i]);
    }
  }
  buffer_char(printer->out, ')');
}

static void print_instance(Printer *printer, const InitNode *instance) {
  const TemplateSignature *const signature = &instance_class(printer->records, instance)->signature;
  print_symbol(printer, signature->name);
  buffer_char(printer->out, '<');
  for (uint32_t i = 1; i < instance->size; i += 2) {
    const Init key = instance->words[i];
    buffer_text(printer->out, i > 1 ? ", " : "");
    if (argument_is_named(key))
      print_value(printer, make_string(signature->parameters[argument_position(key)].field.name));
    else
      buffer_int(printer->out, argument_position(key));
    buffer_text(printer->out, ": ");
    print_value(printer, instance->words[i + 1]);
  }
  buffer_char(printer->out, '>');
}

static void print_call(Printer *printer, const InitNode *call, const Operator *operator_) {
  const Notation notation = operator_->notation;
  const uint32_t count = call->size - (notation == NOTATION_TEST ? 1U : 0U);
  buffer_char(printer->out, '!');
  buffer_text(printer->out, operator_->name);
  if (notation == NOTATION_CAST || notation == NOTATION_TEST) {
    buffer_char(printer->out, '<');
    type_print(printer->records,
               notation == NOTATION_CAST ? call->type : payload_of(call->words[count]),
               printer->out);
    buffer_char(printer->out, '>');
  }
  for (uint32_t i = 0; i < count; i++) {
    buffer_text(printer->out, i == 0 ? "(" : notation == NOTATION_ARMS && i % 2 ? ": " : ", ");
    if (notation != NOTATION_ARMS && is_name_operand(operator_->takes[i]))
      print_symbol(printer, init_string(call->words[i]));
    else
      print_value(printer, call->words[i]);
  }
  buffer_char(printer->out, ')');
}

static void print_infix(Printer *printer, const InitNode *node, const char *between,
                        const char *after) {
  print_value(printer, node->words[0]);
  buffer_text(printer->out, between);
  if (node->form == INIT_FIELD_OF)
    print_symbol(printer, init_string(node->words[1]));
  else
    print_value(printer, node->words[1]);
  buffer_text(printer->out, after);
}

static void print_operation(Printer *printer, const InitNode *node) {
  const Operator *const operator_ = &operators[opcode_of(node)];
  if (operator_->notation == NOTATION_INDEX)
    print_infix(printer, node, "[", "]");
  else if (operator_->notation == NOTATION_SPAN)
    print_infix(printer, node, "...", "");
  else
    print_call(printer, node, operator_);
}

static void print_node(Printer *printer, const InitNode *node) {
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
    print_instance(printer, node);
    break;
  default:
    print_operation(printer, node);
  }
}

static void spell_value(Printer *printer, Init value) {
  const Records *const records = printer->records;
  int64_t number;
  if (is_string(value))
    print_string(printer, value);
  else if (tag_of(value) == TAG_DEF)
    print_symbol(printer, name_text(records, init_record(records, value)->name));
  else if (init_exact_int(records, value, &number))
    buffer_int(printer->out, number);
  else
    print_node(printer, node_of(records, value));
}

void print_value(Printer *printer, Init value) { print_item(printer, value); }

void refuse_to_print(const Records *records, Location at) {
  report_error(records->session, at, "written out, a value has more items than the limit of %d",
               MAX_PRINTED_ITEMS);
}

void print_whole(const Records *records, Init value, Location at, Buffer *out) {
  Printer printer = {records, out, MAX_PRINTED_ITEMS};
  print_value(&printer, value);
  if (printer.budget < 0)
    refuse_to_print(records, at);
}

void init_print(const Records *records, Init value, Buffer *out) {
  print_whole(records, value, records->location, out);
}

const char *init_text(const Records *records, Init value) {
  Buffer out = {0};
  print_value(&(Printer){records, &out, ITEMS_IN_A_MESSAGE}, value);
  if (out.length > BYTES_IN_A_MESSAGE) {
    for (out.length = BYTES_IN_A_MESSAGE; out.length && utf8_is_continuation(out.data[out.length]);)
      out.length--;
    buffer_text(&out, "...");
  }
  const char *const text = arena_text(&records->session->arena, out.data, out.length);
  buffer_free(&out);
  return text;
}
