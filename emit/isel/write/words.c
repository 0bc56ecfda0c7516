// Writes the words of the tables by their names, both there and as arguments in specialised code.
#include "emit/isel/write/writer.h"

#include <assert.h>

static const CSymbol effects[] = {C_SYMBOL(DF_CHAINED),       C_SYMBOL(DF_TAKES_GLUE),
                                  C_SYMBOL(DF_GIVES_GLUE),    C_SYMBOL(DF_ACCESSES),
                                  C_SYMBOL(DF_MOVES_RESULTS), C_SYMBOL(DF_VARIADIC),
                                  C_SYMBOL(DF_ALL_FIXED),     {0}};
static const CSymbol constants[] = {
    C_SYMBOL(DF_AN_INTEGER), C_SYMBOL(DF_ALL_ZEROS), C_SYMBOL(DF_ALL_ONES), {0}};
static const CSymbol uses[] = {
    C_SYMBOL(DF_MAY_FOLD), C_SYMBOL(DF_KEPT), C_SYMBOL(DF_RECURSIVE), {0}};
static const CSymbol arithmetic[] = {C_SYMBOL(DF_SUM),
                                     C_SYMBOL(DF_DIFFERENCE),
                                     C_SYMBOL(DF_PRODUCT),
                                     C_SYMBOL(DF_BITS_OF_BOTH),
                                     C_SYMBOL(DF_BITS_OF_EITHER),
                                     C_SYMBOL(DF_BITS_OF_ONE),
                                     {0}};
static const CSymbol operand_kinds[] = {C_SYMBOL(DAGFOLD_VALUE), C_SYMBOL(DAGFOLD_LEAF), {0}};
static const CSymbol truths[] = {{"false", 0}, {"true", 1}, {0}};
static const CSymbol extensions[] = {C_SYMBOL(DAGFOLD_NO_EXTENSION),
                                     C_SYMBOL(DAGFOLD_ANY_EXTENSION),
                                     C_SYMBOL(DAGFOLD_SIGN_EXTENSION),
                                     C_SYMBOL(DAGFOLD_ZERO_EXTENSION),
                                     {0}};
static const CSymbol accesses[] = {C_SYMBOL(DF_EXTENSION(DAGFOLD_NO_EXTENSION)),
                                   C_SYMBOL(DF_EXTENSION(DAGFOLD_ANY_EXTENSION)),
                                   C_SYMBOL(DF_EXTENSION(DAGFOLD_SIGN_EXTENSION)),
                                   C_SYMBOL(DF_EXTENSION(DAGFOLD_ZERO_EXTENSION)),
                                   C_SYMBOL(DF_ORDERING(DAGFOLD_NOT_ATOMIC)),
                                   C_SYMBOL(DF_ORDERING(DAGFOLD_UNORDERED)),
                                   C_SYMBOL(DF_ORDERING(DAGFOLD_MONOTONIC)),
                                   C_SYMBOL(DF_ORDERING(DAGFOLD_ACQUIRE)),
                                   C_SYMBOL(DF_ORDERING(DAGFOLD_RELEASE)),
                                   C_SYMBOL(DF_ORDERING(DAGFOLD_ACQUIRE_RELEASE)),
                                   C_SYMBOL(DF_ORDERING(DAGFOLD_SEQUENTIALLY_CONSISTENT)),
                                   C_SYMBOL(DF_TRUNCATING(false)),
                                   C_SYMBOL(DF_TRUNCATING(true)),
                                   C_SYMBOL(DF_INDEXED(false)),
                                   C_SYMBOL(DF_INDEXED(true)),
                                   {0}};

// What the parameters of runtime/engine/operations.h hold, by their names. Any other is a number.
static const struct {
  const char *name;
  unsigned kind;
} constant_parameters[] = {{"opcode", DAGFOLD_OPCODES},       {"intrinsic", DAGFOLD_INTRINSICS},
                           {"hook", DAGFOLD_HOOKS},           {"condition", DAGFOLD_CONDITIONS},
                           {"physical", REGISTER_NAMES},      {"class", CLASS_NAMES},
                           {"subregister", SUBREGISTER_NAMES}};

static const struct {
  const char *name;
  const CSymbol *symbols;
} symbol_parameters[] = {{"effects", effects},      {"flags", effects}, {"constant", constants},
                         {"kind", operand_kinds},   {"use", uses},      {"forbidden", accesses},
                         {"arithmetic", arithmetic}};

static const char *const truth_parameters[] = {"may_have_more", "asks_host", "is_settled"};

void write_instruction(const SelectorWriter *writer, CWriter *c, uint32_t instruction) {
  c_constant(c, "instruction", names_of(writer, INSTRUCTION_NAMES), instruction);
}

static bool write_named_argument(const SelectorWriter *writer, CWriter *c, const char *name,
                                 uint32_t value) {
  for (size_t i = 0; i < COUNT_OF(constant_parameters); i++)
    if (!strcmp(name, constant_parameters[i].name)) {
      c_constant(c, name, names_of(writer, constant_parameters[i].kind), value);
      return true;
    }
  for (size_t i = 0; i < COUNT_OF(symbol_parameters); i++)
    if (!strcmp(name, symbol_parameters[i].name)) {
      c_symbol(c, name, symbol_parameters[i].symbols, value);
      return true;
    }
  for (size_t i = 0; i < COUNT_OF(truth_parameters); i++)
    if (!strcmp(name, truth_parameters[i])) {
      c_bool(c, name, value);
      return true;
    }
  return false;
}

static void write_path(CWriter *c, Path path) {
  if (path > 15) {
    c_open_call(c, "DF_THEN");
    write_path(c, path & 15);
    write_path(c, path >> 4);
    c_close(c);
  } else if (path && path < DF_OTHER_SIDE) {
    c_expression(c, NULL, "DF_CHILD(%u)", path - 1);
  } else {
    static const CSymbol steps[] = {
        C_SYMBOL(DF_AT_ROOT), C_SYMBOL(DF_OTHER_SIDE), C_SYMBOL(DF_CONSTANT_SIDE), {0}};
    c_symbol(c, NULL, steps, path);
  }
}

static void write_argument(const SelectorWriter *writer, CWriter *c, const uint32_t *op,
                           const char *name, uint32_t value) {
  if (!strcmp(name, "content")) // which follows its opcode
    c_constant(c, name,
               names_of(writer, op[1] == DF_VT     ? DAGFOLD_TYPES
                                : op[1] == DF_TIMM ? DAGFOLD_INTRINSICS
                                                   : DAGFOLD_CONDITIONS),
               value);
  else if (*op == DF_SAME_AT)
    write_path(c, value);
  else if (!strcmp(name, "nonterminal"))
    c_constant(c, name, &writer->nonterminals, value);
  else if (!strcmp(name, "instruction") && !value)
    c_expression(c, NULL, "DF_OF_ROW");
  else if (!strcmp(name, "instruction"))
    write_instruction(writer, c, value);
  else if (!write_named_argument(writer, c, name, value))
    c_number(c, name, value);
  if (!strcmp(name, "number"))
    c_note(c, "is %lld", (long long)writer->matcher->numbers.items[value]);
}

void write_arguments(const SelectorWriter *writer, CWriter *c, const uint32_t *op) {
  const OpInfo info = op_info(*op);
  const char *rest = info.parameters;
  for (unsigned i = 1; i <= info.argument_count; i++) {
    char name[32] = "";
    const size_t length = strcspn(rest, " ");
    assert(length && length < sizeof name);
    memcpy(name, rest, length);
    rest += length + (rest[length] == ' ');
    write_argument(writer, c, op, name, op[i]);
  }
  assert(!*rest);
}

void write_test_kind(CWriter *c, Test test) {
  static const CSymbol kinds[] = {C_SYMBOL(DF_ON_OPCODE),
                                  C_SYMBOL(DF_ON_TYPE),
                                  C_SYMBOL(DF_ON_CONSTANT),
                                  C_SYMBOL(DF_ON_INTRINSIC),
                                  C_SYMBOL(DF_ON_EXTENSION),
                                  C_SYMBOL(DF_ON_TRUNCATION),
                                  {0}};
  c_symbol(c, NULL, kinds, test_kind(test));
}

void write_test_path(CWriter *c, Test test) { write_path(c, test_path(test)); }

void write_key(const SelectorWriter *writer, CWriter *c, Test test, uint32_t key) {
  switch (test_kind(test)) {
  case DF_ON_OPCODE:
    c_constant(c, NULL, names_of(writer, DAGFOLD_OPCODES), key);
    break;
  case DF_ON_TYPE:
    c_constant(c, NULL, names_of(writer, DAGFOLD_TYPES), key);
    break;
  case DF_ON_INTRINSIC:
    c_constant(c, NULL, names_of(writer, DAGFOLD_INTRINSICS), key);
    break;
  case DF_ON_CONSTANT:
    if (key == DF_EITHER_KEY && last_step(test_path(test)) == DF_CONSTANT_SIDE)
      c_expression(c, NULL, "DF_EITHER_KEY");
    else
      c_expression(c, NULL, key > INT16_MAX ? "(uint16_t)%d" : "%d", (int16_t)key);
    break;
  default:
    c_symbol(c, NULL, test_kind(test) == DF_ON_EXTENSION ? extensions : truths, key);
  }
}
