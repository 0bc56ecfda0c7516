// Prints a condition in words.
#include "patterns/subtarget/subtarget.h"

// Shared parts could make the text far longer than the code that it came from.
enum { MOST_PRINTED_PARTS = 200 };

typedef struct Printer {
  const Subtarget *subtarget;
  Buffer *out;
  unsigned parts_left;
} Printer;

static void print_part(Printer *printer, const Formula *formula, FormulaOp outer);

static void print_operation(Printer *printer, const Formula *formula, FormulaOp outer) {
  const FormulaOp op = formula->op;
  const bool is_nested = outer != FORMULA_CONSTANT && (outer != op || op > FORMULA_EITHER);
  buffer_text(printer->out, is_nested ? "(" : "");
  buffer_text(printer->out, op == FORMULA_CHOICE ? "if " : "");
  print_part(printer, formula->operands[0], op);
  buffer_text(printer->out, op == FORMULA_BOTH     ? " and "
                            : op == FORMULA_EITHER ? " or "
                            : op == FORMULA_EQUAL  ? " equals "
                                                   : " then ");
  print_part(printer, formula->operands[1], op);
  if (op == FORMULA_CHOICE) {
    buffer_text(printer->out, " else ");
    print_part(printer, formula->operands[2], op);
  }
  buffer_text(printer->out, is_nested ? ")" : "");
}

static void print_part(Printer *printer, const Formula *formula, FormulaOp outer) {
  const Target *const target = printer->subtarget->target;
  if (!printer->parts_left || formula->sort != SORT_TRUTH ||
      (formula->op > FORMULA_EQUAL && formula->op < FORMULA_FEATURE)) {
    buffer_text(printer->out, "...");
    return;
  }
  printer->parts_left--;
  if (formula->op == FORMULA_CONSTANT) {
    buffer_text(printer->out, formula->value ? "true" : "false");
  } else if (formula->op == FORMULA_FEATURE) {
    const SubtargetFeature *const feature = &printer->subtarget->features.items[formula->value];
    buffer_text(printer->out,
                *feature->name ? feature->name : record_name(target->records, feature->record));
  } else if (formula->op == FORMULA_OPAQUE) {
    const char *const text = symbol_text(target->symbols, (Symbol)formula->value);
    buffer_format(printer->out, outer == FORMULA_NOT && strchr(text, '=') ? "(%s)" : "%s", text);
  } else if (formula->op == FORMULA_NOT) {
    buffer_text(printer->out, "not ");
    print_part(printer, formula->operands[0], FORMULA_NOT);
  } else {
    print_operation(printer, formula, outer);
  }
}

void print_subtarget_condition(const Subtarget *subtarget, const Formula *condition, Buffer *out) {
  print_part(&(Printer){subtarget, out, MOST_PRINTED_PARTS}, condition, FORMULA_CONSTANT);
}
