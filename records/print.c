#include "records/print.h"

#include "records/inherit.h"
#include "records/instantiate.h"
#include "records/operators.h"
#include "support/diagnostics.h"
#include "support/utf8.h"

enum { ITEMS_IN_A_MESSAGE = 40, BYTES_IN_A_MESSAGE = 400, BYTES_TO_AN_ITEM = 16 };

// Values share their parts, so a small one can have a vast text. A budget bounds it.
typedef struct Printer {
  const Records *records;
  Buffer *out;
  int64_t budget; // in items
} Printer;

static void print_value(Printer *printer, Init value);

static void print_symbol(Printer *printer, Symbol symbol) {
  const uint32_t length = symbol_length(printer->records->symbols, symbol);
  buffer_write(printer->out, text_of(printer->records, symbol), length);
  printer->budget -= length / BYTES_TO_AN_ITEM;
}

static void print_bits(Printer *printer, const Node *bits) {
  buffer_text(printer->out, "{ ");
  for (uint32_t i = bits->size; i-- > 0 && printer->budget >= 0;) {
    print_value(printer, bits->words[i]);
    if (i)
      buffer_text(printer->out, ", ");
  }
  buffer_text(printer->out, " }");
}

static void print_list(Printer *printer, const Node *list) {
  buffer_char(printer->out, '[');
  for (uint32_t i = 0; i < list->size && printer->budget >= 0; i++) {
    if (i)
      buffer_text(printer->out, ", ");
    print_value(printer, list->words[i]);
  }
  buffer_char(printer->out, ']');
}

static void print_dag(Printer *printer, const Node *dag) {
  const uint32_t count = dag->size / 2;
  for (uint32_t i = 0; i < count && (!i || printer->budget >= 0); i++) {
    buffer_text(printer->out, i == 0 ? "(" : i == 1 ? " " : ", ");
    print_value(printer, dag->words[i]);
    if (dag->words[count + i]) {
      buffer_text(printer->out, ":$");
      print_symbol(printer, dag->words[count + i]);
    }
  }
  buffer_char(printer->out, ')');
}

static void print_instance(Printer *printer, const Node *instance) {
  const Signature *const signature = &instance_class(printer->records, instance)->signature;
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

static void print_call(Printer *printer, const Node *call, const Operator *operator_) {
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

static void print_infix(Printer *printer, const Node *node, const char *between,
                        const char *after) {
  print_value(printer, node->words[0]);
  buffer_text(printer->out, between);
  if (node->form == INIT_FIELD_OF)
    print_symbol(printer, init_string(node->words[1]));
  else
    print_value(printer, node->words[1]);
  buffer_text(printer->out, after);
}

static void print_operation(Printer *printer, const Node *node) {
  const Operator *const operator_ = &operators[opcode_of(node)];
  if (operator_->notation == NOTATION_INDEX)
    print_infix(printer, node, "[", "]");
  else if (operator_->notation == NOTATION_SPAN)
    print_infix(printer, node, "...", "");
  else
    print_call(printer, node, operator_);
}

static void print_node(Printer *printer, const Node *node) {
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

static void print_value(Printer *printer, Init value) {
  const Records *const records = printer->records;
  int64_t number;
  if (--printer->budget < 0) {
    buffer_text(printer->out, "...");
  } else if (tag_of(value) == TAG_CONSTANT) {
    buffer_write(printer->out, value == BIT_ZERO ? "0" : value == BIT_ONE ? "1" : "?", 1);
  } else if (is_string(value)) {
    buffer_text(printer->out, tag_of(value) == TAG_CODE ? "[{" : "\"");
    print_symbol(printer, init_string(value));
    buffer_text(printer->out, tag_of(value) == TAG_CODE ? "}]" : "\"");
  } else if (tag_of(value) == TAG_DEF) {
    print_symbol(printer, name_text(records, init_record(records, value)->name));
  } else if (init_exact_int(records, value, &number)) {
    buffer_int(printer->out, number);
  } else {
    print_node(printer, node_of(records, value));
  }
}

// Gives false if the value is past the limit.
static bool print_whole(const Records *records, Init value, Buffer *out) {
  Printer printer = {records, out, MAX_PRINTED_ITEMS};
  print_value(&printer, value);
  return printer.budget >= 0;
}

void refuse_to_print(const Records *records, Location at) {
  report_error(records->session, at, "written out, a value has more items than the limit of %d",
               MAX_PRINTED_ITEMS);
}

void init_print(const Records *records, Init value, Buffer *out) {
  if (!print_whole(records, value, out))
    refuse_to_print(records, records->location);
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

void write_short_location(const Records *records, Location at, Buffer *out) {
  const Position position = sources_position(&records->session->sources, at);
  const char *const slash = strrchr(position.source->path, '/');
  buffer_text(out, slash ? slash + 1 : position.source->path);
  buffer_char(out, ':');
  buffer_int(out, position.line);
}

static void field_type_print(const Records *records, Field field, Init value, Buffer *out) {
  if (tag_of(value) == TAG_CODE && field.type == TYPE_STRING)
    buffer_text(out, "code");
  else
    type_print(records, field.type, out);
}

void field_print(const Records *records, const Record *record, Field field, Init value,
                 Buffer *out) {
  if (field.may_stay_open)
    buffer_text(out, "field ");
  field_type_print(records, field, value, out);
  buffer_char(out, ' ');
  buffer_write(out, text_of(records, field.name), symbol_length(records->symbols, field.name));
  buffer_text(out, " = ");
  if (!print_whole(records, value, out))
    refuse_to_print(records, record->location);
}

void record_print_heading(const Records *records, const Record *record, Buffer *out) {
  buffer_text(out, text_of(records, name_text(records, record->name)));
  const uint32_t count = record->kind == RECORD_CLASS ? as_class(record)->signature.count : 0;
  for (uint32_t i = 0; i < count; i++) {
    const Parameter *const parameter = &as_class(record)->signature.parameters[i];
    buffer_text(out, i ? ", " : "<");
    field_print(records, record, parameter->field, parameter->fallback, out);
  }
  buffer_text(out, count ? "> {" : " {");
  for (uint32_t i = 0; i < record_ancestor_count(record); i++) {
    buffer_text(out, i ? " " : "\t// ");
    buffer_text(out, record_name(records, record_ancestor(records, record, i)));
  }
  buffer_char(out, '\n');
}

void field_print_line(const Records *records, const Record *record, uint32_t slot, Buffer *out) {
  buffer_text(out, "  ");
  field_print(records, record, field_at(record, slot), record->values[slot], out);
  buffer_text(out, ";\n");
}

void record_print(const Records *records, const Record *record, Buffer *out) {
  record_print_heading(records, record, out);
  for (int open = 1; open >= 0; open--)
    for (uint32_t slot = 0; slot < field_count(record); slot++)
      if (field_at(record, slot).may_stay_open == open)
        field_print_line(records, record, slot, out);
  buffer_text(out, "}\n");
}
