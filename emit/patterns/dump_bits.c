// --dump for an instruction's encoding: each form as runs of bits, from the highest down.
#include "emit/patterns/entries.h"
#include "emit/patterns/json.h"
#include "emit/patterns/labels.h"

enum { LABEL_WIDTH = 14, LINE_WIDTH = 100 };

// Constant or free bits, or a part of one field.
typedef struct BitSpan {
  uint32_t high, low;
  const OperandField *field; // or null
  uint32_t from;             // the bit of that at `low`
} BitSpan;

static bool has_bit(const uint64_t *words, uint32_t position) {
  return words[position / 64] >> position % 64 & 1;
}

static BitSpan span_of_bit(const EncodedForm *form, uint32_t position) {
  VEC_EACH (field, &form->fields)
    VEC_EACH (slice, &field->slices)
      if (position - slice->position < slice->width)
        return (BitSpan){position, position, field, slice->from + position - slice->position};
  return (BitSpan){position, position};
}

// The longest that starts at `high`, and goes no lower than `lowest`.
static BitSpan span_from(const EncodedForm *form, uint32_t high, uint32_t lowest) {
  BitSpan span = span_of_bit(form, high);
  for (; span.low > lowest; span.low--) {
    const BitSpan next = span_of_bit(form, span.low - 1);
    if (next.field != span.field || (span.field && next.from + 1 != span.from))
      break;
    span.from = next.from;
  }
  return span;
}

// A soft-fail bit is o or i, for 0 or 1.
static void write_constant(const EncodedForm *form, BitSpan span, Buffer *out) {
  for (uint32_t i = span.high + 1; i-- > span.low;) {
    const char *const digits = has_bit(form->pattern.mask, i) ? "01"
                               : has_bit(form->soft.mask, i)  ? "oi"
                                                              : "??";
    buffer_char(out, digits[has_bit(form->pattern.bits, i)]);
  }
}

static void write_range(uint32_t high, uint32_t low, Buffer *out) {
  buffer_int(out, high);
  if (high != low) {
    buffer_char(out, '-');
    buffer_int(out, low);
  }
}

// A part of an operand is `mem.base`, or `mem.1` if it has no name.
static void write_field_name(const Target *target, const Encoding *encoding,
                             const OperandField *field, Buffer *out) {
  VEC_EACH (operand, &encoding->instruction->signature->operands) {
    if (field->first - operand->first >= operand->count)
      continue;
    buffer_text(out, symbol_text(target->symbols, operand->name));
    if (field->count != operand->count && field->name && field->name != operand->name)
      buffer_format(out, ".%s", symbol_text(target->symbols, field->name));
    else if (field->count != operand->count)
      buffer_format(out, ".%u", field->first - operand->first);
  }
}

// The value of an operand that has no bits in this form.
static void write_fixed_value(const Target *target, const OperandField *field, Buffer *out) {
  if (!field->class->register_class || (uint64_t)field->bias > target->registers.count)
    buffer_int(out, field->bias);
  else
    buffer_text(out, field->bias ? target->registers.items[field->bias - 1]->name : "zero_reg");
}

// Text

typedef struct Drawing {
  const Target *target;
  const Encoding *encoding;
  const EncodedForm *form;
  Buffer positions, contents; // the two lines of the table
  Buffer cell;
  Buffer *out;
} Drawing;

static void start_row(Drawing *drawing, const char *label) {
  buffer_format(&drawing->positions, "  %-*s", LABEL_WIDTH - 2, label);
  buffer_repeat(&drawing->contents, ' ', LABEL_WIDTH);
}

static void end_row(Drawing *drawing) {
  while (drawing->positions.data[drawing->positions.length - 1] == ' ')
    drawing->positions.length--;
  buffer_format(drawing->out, "%s\n%s|\n", buffer_string(&drawing->positions),
                buffer_string(&drawing->contents));
  drawing->positions.length = drawing->contents.length = 0;
}

static void pad_to(Buffer *line, size_t length) {
  buffer_repeat(line, ' ', line->length < length ? length - line->length : 0);
}

// Positions count from `base`. A new row starts if the cell does not fit.
static void draw_span(Drawing *drawing, BitSpan span, uint32_t base, const char *heading) {
  enum { WIDEST_POSITIONS = 10 };
  Buffer *const cell = &drawing->cell;
  const uint32_t top = span.from + span.high - span.low;
  cell->length = 0;
  if (span.field)
    write_field_name(drawing->target, drawing->encoding, span.field, cell);
  else
    write_constant(drawing->form, span, cell);
  if (span.field && (span.from || span.field->mask >> top > 1)) {
    buffer_char(cell, '{');
    write_range(top, span.from, cell);
    buffer_char(cell, '}');
  }
  if (drawing->contents.length > LABEL_WIDTH &&
      drawing->contents.length + cell->length + WIDEST_POSITIONS > LINE_WIDTH) {
    end_row(drawing);
    start_row(drawing, "");
  }
  buffer_format(&drawing->positions, "  %s", heading);
  write_range(span.high - base, span.low - base, &drawing->positions);
  buffer_char(&drawing->positions, ' ');
  buffer_format(&drawing->contents, "| %s ", buffer_string(cell));
  pad_to(&drawing->positions, drawing->contents.length);
  pad_to(&drawing->contents, drawing->positions.length);
}

static void draw_number(Drawing *drawing, uint32_t first_byte, uint32_t size, bool names_byte) {
  char heading[16] = "";
  if (names_byte)
    snprintf(heading, sizeof heading, "%u:", first_byte);
  for (uint32_t end = 8 * (first_byte + size); end > 8 * first_byte; *heading = '\0') {
    const BitSpan span = span_from(drawing->form, end - 1, 8 * first_byte);
    draw_span(drawing, span, 8 * first_byte, heading);
    end = span.low;
  }
}

static bool runs_into_next_byte(const EncodedForm *form, uint32_t byte) {
  return span_of_bit(form, 8 * byte + 8).field &&
         span_from(form, 8 * byte + 8, 8 * byte).low < 8 * byte + 8;
}

// In the order of memory, where the bytes that share a field are one number.
static void draw_bytes(Drawing *drawing) {
  for (uint32_t first = 0, last; first < drawing->form->size; first = last + 1) {
    for (last = first; last + 1 < drawing->form->size && runs_into_next_byte(drawing->form, last);)
      last++;
    draw_number(drawing, first, last + 1 - first, true);
  }
}

// A field's bits, each as 0, 1 or ?.
static void write_exclusion(const Drawing *drawing, const BitPattern *exclusion, Buffer *out) {
  VEC_EACH (field, &drawing->form->fields) {
    uint64_t mask = 0, bits = 0;
    VEC_EACH (slice, &field->slices)
      for (uint32_t i = 0; i < slice->width; i++) {
        mask |= (uint64_t)has_bit(exclusion->mask, slice->position + i) << (slice->from + i);
        bits |= (uint64_t)has_bit(exclusion->bits, slice->position + i) << (slice->from + i);
      }
    if (!mask)
      continue;
    write_field_name(drawing->target, drawing->encoding, field, out);
    buffer_text(out, " is not 0b");
    for (int i = 63 - __builtin_clzll(field->mask); i >= 0; i--)
      buffer_char(out, (mask >> i & 1 ? "01" : "??")[bits >> i & 1]);
  }
}

// Into the cell.
static void write_conditions(Drawing *drawing) {
  Buffer *const text = &drawing->cell;
  text->length = 0;
  VEC_EACH (field, &drawing->form->fields)
    if (field->kind == FIELD_OF_CONSTANT) {
      buffer_text(text, text->length ? ", " : "");
      write_field_name(drawing->target, drawing->encoding, field, text);
      buffer_text(text, " is ");
      write_fixed_value(drawing->target, field, text);
    }
  VEC_EACH (exclusion, &drawing->form->exclusions) {
    buffer_text(text, text->length ? ", " : "");
    write_exclusion(drawing, exclusion, text);
  }
}

static bool is_dag(const Target *target, const Record *def) {
  const Init inst = record_field(def, symbol_find(target->symbols, "Inst", strlen("Inst")));
  return init_kind(target->records, inst) == INIT_DAG;
}

void draw_forms(const Encodings *encodings, const Encoding *encoding, bool in_colour, Buffer *out) {
  const Target *const target = encodings->target;
  const Record *const def = encoding->instruction->record;
  Drawing drawing = {target, encoding, .out = out};
  buffer_format(out, "%s%s%s, encoding  ", in_colour ? "\033[1m" : "", encoding->instruction->name,
                in_colour ? "\033[0m" : "");
  write_location(target->records, record_location(def), out);
  buffer_char(out, '\n');
  VEC_EACH (form, &encoding->forms) {
    char label[LABEL_WIDTH + 4];
    snprintf(label, sizeof label, "%u byte%s", form->size, form->size == 1 ? "" : "s");
    drawing.form = form;
    start_row(&drawing, label);
    if (reorders_bytes(&encodings->options) || (target->dialect->has_c_code && is_dag(target, def)))
      draw_bytes(&drawing);
    else
      draw_number(&drawing, 0, form->size, false);
    end_row(&drawing);
    write_conditions(&drawing);
    if (drawing.cell.length)
      buffer_format(out, "%*swhere %s\n", LABEL_WIDTH, "", buffer_string(&drawing.cell));
  }
  buffer_free(&drawing.positions);
  buffer_free(&drawing.contents);
  buffer_free(&drawing.cell);
}

// JSON

static void put_cell(Drawing *drawing, const char *prefix) {
  json_quoted(drawing->out, prefix, buffer_string(&drawing->cell));
  drawing->cell.length = 0;
}

static void put_spans(Drawing *drawing) {
  const uint32_t bit_count = 8 * drawing->form->size;
  for (uint32_t end = bit_count; end;) {
    const BitSpan span = span_from(drawing->form, end - 1, 0);
    json_number(drawing->out,
                end == bit_count ? ",\"bits\":[{\"high\":" : "},{\"high\":", span.high);
    json_number(drawing->out, ",\"low\":", span.low);
    if (span.field)
      write_field_name(drawing->target, drawing->encoding, span.field, &drawing->cell);
    else
      write_constant(drawing->form, span, &drawing->cell);
    put_cell(drawing, span.field ? ",\"operand\":" : ",\"value\":");
    if (span.field)
      json_number(drawing->out, ",\"from\":", span.from);
    end = span.low;
  }
  buffer_text(drawing->out, "}]");
}

void write_json_forms(const Target *target, const Encoding *encoding, Buffer *out) {
  Drawing drawing = {target, encoding, .out = out};
  VEC_EACH (form, &encoding->forms) {
    drawing.form = form;
    json_number(
        out, form == encoding->forms.items ? ",\"forms\":[{\"size\":" : ",{\"size\":", form->size);
    put_spans(&drawing);
    write_conditions(&drawing);
    if (drawing.cell.length)
      put_cell(&drawing, ",\"where\":");
    buffer_char(out, '}');
  }
  buffer_text(out, encoding->forms.count ? "]" : "");
  buffer_free(&drawing.cell);
}
