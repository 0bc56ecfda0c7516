// Operands whose PrintMethod is C++. The library prints the others, and names any that is missing.
#include "backend.h"
#include <inttypes.h>
#include <stdlib.h>

static const DfgLiteral *literal_of(const DfgPrinted *operand, unsigned part) {
  return &dfg_printed_input(operand, part)->as.literal;
}

static int64_t number_of(const DfgPrinted *operand, unsigned part) {
  return literal_of(operand, part)->as.number;
}

// The number that ends a method such as printUImm12Offset<8> or printLogicalImm<int64_t>.
static unsigned method_number(const DfgPrinted *operand) {
  const char *const arguments = strchr(operand->method, '<');
  return (unsigned)strtoul(arguments + strcspn(arguments, "123456789"), NULL, 10);
}

// The allocator gives out only X registers. An operand of 32 bits names the low half of one.
static void print_register(const DfgPrinted *operand) {
  const int64_t number =
      dfg_printed_input(operand, 0) ? number_of(operand, 0) : dfg_results(operand->node)[0].reg;
  const DagfoldRegister *reg = &aarch64_target.registers[number];
  const unsigned type = aarch64_target.classes[operand->info.register_class].types[0];
  if (type == AARCH64_TYPE_i32 && reg->sub_registers[0])
    reg = &aarch64_target.registers[reg->sub_registers[0]];
  fputs(reg->assembly, operand->output);
}

static void print_last_as_shift(const DfgPrinted *operand) {
  static const char *const names[] = {[LSL] = "lsl", [LSR] = "lsr", [ASR] = "asr", [ROR] = "ror"};
  const int64_t shift = number_of(operand, operand->count - 1);
  if (shift)
    fprintf(operand->output, ", %s #%" PRId64, names[shift >> SHIFT_AMOUNT_BITS],
            shift % (1 << SHIFT_AMOUNT_BITS));
}

static void print_shifted_register(const DfgPrinted *operand) {
  print_register(operand);
  print_last_as_shift(operand);
}

static void print_plain(const DfgPrinted *operand) { dfg_print_part(operand, 0); }

static void print_immediate(const DfgPrinted *operand) {
  fputs(literal_of(operand, 0)->kind == DFG_INTEGER ? "#" : ":lo12:", operand->output);
  dfg_print_part(operand, 0);
}

static void print_shifted_immediate(const DfgPrinted *operand) {
  print_immediate(operand);
  print_last_as_shift(operand);
}

static uint64_t ones(unsigned count) { return UINT64_MAX >> (64 - count); }

// The fields N:immr:imms stand for a rotated run of ones, in an element that repeats.
static void print_bitmask(const DfgPrinted *operand) {
  const unsigned fields = (unsigned)number_of(operand, 0);
  unsigned size = 64; // the highest bit of N and the complement of imms
  while (size > 2 && !(((fields >> 6 & 64) | (~fields & 63)) & size))
    size /= 2;
  uint64_t value = ones(fields % size + 1);
  for (unsigned filled = size; filled < 64; filled *= 2)
    value |= value << filled;
  const unsigned rotation = (fields >> 6) % size;
  value = value >> rotation | value << (64 - rotation) % 64;
  fprintf(operand->output, "#0x%" PRIx64, value & ones(method_number(operand)));
}

static void print_scaled_offset(const DfgPrinted *operand) {
  fprintf(operand->output, "#%" PRId64, number_of(operand, 0) * method_number(operand));
}

// The second part says whether the index is scaled. hooks.c never extends it.
static void print_index_scale(const DfgPrinted *operand) {
  unsigned amount = 0;
  while (number_of(operand, 1) && 8U << amount < method_number(operand))
    amount++;
  fprintf(operand->output, "lsl #%u", amount);
}

static void print_condition(const DfgPrinted *operand) {
  static const char *const names[] = {"eq", "ne", "hs", "lo", "mi", "pl", "vs",
                                      "vc", "hi", "ls", "ge", "lt", "gt", "le"};
  fputs(names[number_of(operand, 0)], operand->output);
}

static bool print_operand(const DfgPrinted *operand) {
  static const struct {
    const char *method; // without template arguments
    void (*print)(const DfgPrinted *operand);
  } printers[] = {
      {"printShiftedRegister", print_shifted_register},
      {"printShifter", print_last_as_shift},
      {"printImm", print_immediate},
      {"printAddSubImm", print_shifted_immediate},
      {"printLogicalImm", print_bitmask},
      {"printUImm12Offset", print_scaled_offset},
      {"printMemExtend", print_index_scale},
      {"printCondCode", print_condition},
      {"printAlignedLabel", print_plain},
      {"printAdrAdrpLabel", print_plain},
  };
  if (!*operand->method && operand->info.register_class) {
    print_register(operand);
    return true;
  }
  const size_t length = strcspn(operand->method, "<");
  for (size_t i = 0; i < sizeof printers / sizeof *printers; i++)
    if (strncmp(operand->method, printers[i].method, length) == 0 && !printers[i].method[length]) {
      printers[i].print(operand);
      return true;
    }
  return false;
}

const DfgSyntax aarch64_syntax = {.print_operand = print_operand, .immediate_prefix = "#"};
