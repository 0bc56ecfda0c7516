#include "emit/target/formulas.h"

#include <inttypes.h>

// Compilers limit the nesting of brackets.
enum { LEVELS_TO_A_VARIABLE = 24 };

// The C for each operation, where `$` is the next operand. One that starts with `$ ` is infix.
static const char *const templates[FORMULA_OP_COUNT] = {
    [FORMULA_BOTH] = "$ && $",
    [FORMULA_EITHER] = "$ || $",
    [FORMULA_CHOICE] = "$ ? $ : $",
    [FORMULA_EQUAL] = "$ == $",
    [FORMULA_LESS] = "$ < $",
    [FORMULA_BELOW] = "df_below($, $)",
    [FORMULA_AND] = "$ & $",
    [FORMULA_OR] = "$ | $",
    [FORMULA_XOR] = "$ ^ $",
    [FORMULA_ADD] = "df_add($, $)",
    [FORMULA_MULTIPLY] = "df_multiply($, $)",
    [FORMULA_SUBTRACT] = "df_subtract($, $)",
    [FORMULA_DIVIDE] = "df_divide($, $)",
    [FORMULA_DIVIDE_UNSIGNED] = "df_divide_unsigned($, $)",
    [FORMULA_REMAINDER] = "df_remainder($, $)",
    [FORMULA_REMAINDER_UNSIGNED] = "df_remainder_unsigned($, $)",
    [FORMULA_SHIFT_LEFT] = "df_shift_left($, $)",
    [FORMULA_SHIFT_RIGHT] = "df_shift_right($, $)",
    [FORMULA_SHIFT_ARITHMETIC] = "df_shift_arithmetic($, $)",
    [FORMULA_EXTEND] = "df_extend($, $)",
    [FORMULA_POPCOUNT] = "df_popcount($)",
    [FORMULA_LEADING_ZEROS] = "df_leading_zeros($)",
    [FORMULA_TRAILING_ZEROS] = "df_trailing_zeros($)",
    [FORMULA_SUBJECT] = "call->value",
    [FORMULA_ARGUMENT] = "call->operands[$]",
    [FORMULA_OPERAND] = "df_operand_of(call, $, $)",
    [FORMULA_OPERAND_COUNT] = "df_operand_count(call, $)",
    [FORMULA_RESULT_NUMBER] = "(int64_t)$.result",
    [FORMULA_OPCODE] = "df_opcode_of(call, $)",
    [FORMULA_HAS_CHAIN] = "df_node_is(call, $, DAGFOLD_NODE_HAS_CHAIN)",
    [FORMULA_HAS_ONE_VALUE] = "df_has_one_value(call, $)",
    [FORMULA_TYPE] = "df_type_of(call, $, $)",
    [FORMULA_USES] = "df_uses_of(call, $, $)",
    [FORMULA_NUMBER] = "df_constant_of(call, $)",
    [FORMULA_CONDITION] = "df_constant_of(call, $)",
    [FORMULA_HELD_TYPE] = "df_constant_of(call, $)",
    [FORMULA_MEMORY_TYPE] = "(int64_t)df_memory_of(call, $).type",
    [FORMULA_EXTENSION] = "(int64_t)df_memory_of(call, $).extension",
    [FORMULA_IS_TRUNCATING] = "df_memory_of(call, $).is_truncating",
    [FORMULA_IS_INDEXED] = "df_memory_of(call, $).is_indexed",
    [FORMULA_ORDERING] = "(int64_t)df_memory_of(call, $).ordering",
    [FORMULA_ADDRESS_SPACE] = "(int64_t)df_memory_of(call, $).address_space",
    [FORMULA_ALIGNMENT] = "(int64_t)df_memory_of(call, $).alignment",
    [FORMULA_TYPE_BITS] = "(int64_t)df_type_facts($)->bits",
    [FORMULA_TYPE_ELEMENT] = "df_type_facts($)->element",
    [FORMULA_TYPE_FLAGS] = "df_type_facts($)->flags",
};

static bool is_immediate(const Formula *formula) {
  return formula->op == FORMULA_NUMBER && formula->operands[0]->op == FORMULA_SUBJECT;
}

static void write_word(CWriter *c, int64_t number, bool is_mask) {
  const bool is_inverted = number < 0 && (is_mask || number == INT64_MIN);
  const uint64_t digits = is_inverted  ? ~(uint64_t)number
                          : number < 0 ? -(uint64_t)number
                                       : (uint64_t)number;
  const bool is_long = digits > INT32_MAX;
  c_text(c, "%s%s", is_inverted ? "~" : number < 0 ? "-" : "", is_long ? "INT64_C(" : "");
  if (is_long || (is_mask && digits > 9))
    c_text(c, "0x%" PRIx64 "%s", digits, is_long ? ")" : "");
  else
    c_text(c, "%" PRIu64, digits);
}

static void write_constant(const FormulaWriter *writer, const Formula *constant, bool is_mask) {
  const Numbering *const numbering = writer->constants->numbering;
  const CEnum *const names = writer->constants->kinds;
  const uint32_t value = (uint32_t)constant->value;
  if (constant->sort == SORT_TRUTH)
    c_text(writer->c, value ? "true" : "false");
  else if (constant->sort == SORT_TYPE)
    c_constant(writer->c, NULL, &names[DAGFOLD_TYPES], value);
  else if (constant->sort == SORT_OPCODE)
    c_constant(writer->c, NULL, &names[DAGFOLD_OPCODES],
               int_map_get(&numbering->kinds[DAGFOLD_OPCODES].by_key, value));
  else if (constant->sort == SORT_CONDITION)
    c_constant(writer->c, NULL, &names[DAGFOLD_CONDITIONS],
               def_number(numbering, DAGFOLD_CONDITIONS,
                          records_defs(numbering->target->records).items[value]));
  else
    write_word(writer->c, constant->value, is_mask);
}

// One that is settled still mentions `call`, which may have no other use.
static void write_feature(const FormulaWriter *writer, const Formula *leaf) {
  const Numbering *const numbering = writer->constants->numbering;
  const Feature *const feature = numbering->target->features.items[leaf->value];
  const Truth truth = settled_truth(numbering->target, feature);
  if (truth != TRUTH_OPEN) {
    c_text(writer->c, "((void)call, %s)", truth == TRUTH_ON ? "true" : "false");
    return;
  }
  c_text(writer->c, "df_feature(call, ");
  c_constant(writer->c, NULL, &writer->constants->kinds[DAGFOLD_FEATURES],
             def_number(numbering, DAGFOLD_FEATURES, feature->record));
  c_text(writer->c, ")");
}

// An operation as it is to be written.
typedef struct Spelling {
  const char *template;
  const Formula *operands[3];
} Spelling;

// A comparison takes its negation in, and has a constant on the right.
static Spelling spell(const FormulaWriter *writer, const Formula *formula, bool is_negated) {
  static const char *const orders[2][2] = {{"$ < $", "$ > $"}, {"$ >= $", "$ <= $"}};
  const Formula *const a = formula->operands[0], *const b = formula->operands[1];
  const bool has_variable = int_map_get(&writer->variables, formula->index);
  if (!has_variable && formula->op == FORMULA_NOT)
    return is_negated ? (Spelling){"$", {a}} : spell(writer, a, true);
  if (!has_variable && formula->op == FORMULA_LESS)
    return formula_is_known(a) ? (Spelling){orders[is_negated][1], {b, a}}
                               : (Spelling){orders[is_negated][0], {a, b}};
  if (!has_variable && formula->op == FORMULA_EQUAL && a->sort == SORT_NODE)
    return (Spelling){is_negated ? "!df_same_node($, $)" : "df_same_node($, $)", {a, b}};
  if (!has_variable && formula->op == FORMULA_BELOW && is_negated)
    return (Spelling){"df_below_or_equal($, $)", {b, a}};
  if (is_negated)
    return !has_variable && formula->op == FORMULA_EQUAL ? (Spelling){"$ != $", {a, b}}
                                                         : (Spelling){"!$", {formula}};
  return has_variable || is_immediate(formula) || !templates[formula->op]
             ? (Spelling){NULL, {formula}}
             : (Spelling){templates[formula->op], {a, b, formula->operands[2]}};
}

static bool is_infix(const char *template) { return template && !strncmp(template, "$ ", 2); }

static bool is_logic(const char *template) {
  return template == templates[FORMULA_BOTH] || template == templates[FORMULA_EITHER];
}

// Wherever C asks for them, or a compiler's warnings do.
static bool needs_brackets(const char *outer, const char *inner, const char *place) {
  if (!is_infix(inner) || !outer || !strcmp(outer, "$"))
    return false;
  if (is_logic(outer) || outer == templates[FORMULA_CHOICE])
    return !strchr("=!<>", inner[2]) && (inner != outer || !is_logic(outer));
  return is_infix(outer) || *outer == '!' || place[1] == '.';
}

static void write_spelling(FormulaWriter *writer, Spelling spelling);

static void write_leaf(FormulaWriter *writer, const Formula *leaf) {
  const uint32_t variable = int_map_get(&writer->variables, leaf->index);
  if (variable)
    c_text(writer->c, "t%u", variable);
  else if (is_immediate(leaf))
    c_text(writer->c, "call->immediate");
  else if (leaf->op == FORMULA_FEATURE)
    write_feature(writer, leaf);
  else
    write_constant(writer, leaf, false);
}

static void write_operand(FormulaWriter *writer, const char *outer, const char *place,
                          const Formula *operand) {
  if (formula_is_known(operand)) {
    write_constant(writer, operand, is_infix(outer) && !is_logic(outer) && strchr("&|^", outer[2]));
    return;
  }
  const Spelling inner = spell(writer, operand, false);
  const bool is_negation = inner.template && *inner.template == '!';
  const bool has_brackets =
      needs_brackets(outer, inner.template, place) ||
      (is_negation && is_infix(outer) && strchr("=!<>&|^", outer[2]) && !is_logic(outer));
  c_text(writer->c, "%s", has_brackets ? "(" : "");
  write_spelling(writer, inner);
  c_text(writer->c, "%s", has_brackets ? ")" : "");
}

static void write_spelling(FormulaWriter *writer, Spelling spelling) {
  const Formula *const *operand = spelling.operands;
  if (!spelling.template)
    write_leaf(writer, *operand);
  for (const char *rest = spelling.template; rest && *rest; rest++)
    if (*rest == '$')
      write_operand(writer, spelling.template, rest, *operand++);
    else if (*rest == ' ' && rest[-1] != '$')
      c_space(writer->c);
    else
      c_text(writer->c, "%c", *rest);
}

void write_formula(FormulaWriter *writer, const Formula *formula) {
  assert(!formula_reads(formula, FORMULA_OPAQUE));
  write_spelling(writer, spell(writer, formula, false));
}

void write_negation(FormulaWriter *writer, const Formula *formula) {
  write_spelling(writer, spell(writer, formula, true));
}

static void count_uses(FormulaWriter *writer, const Formula *formula) {
  const uint32_t uses = int_map_get(&writer->uses, formula->index);
  int_map_put(&writer->uses, formula->index, uses + 1);
  for (unsigned i = 0; !uses && i < formula_ops[formula->op].operand_count; i++)
    count_uses(writer, formula->operands[i]);
}

// Returns how deep its text is.
static unsigned declare_parts(FormulaWriter *writer, const Formula *formula, IntMap *depths) {
  const uint32_t known = int_map_get(depths, formula->index);
  if (known || !formula->depth || is_immediate(formula))
    return known;
  unsigned depth = 1;
  for (unsigned i = 0; i < formula_ops[formula->op].operand_count; i++) {
    const unsigned below = declare_parts(writer, formula->operands[i], depths);
    depth = below < depth ? depth : below + 1;
  }
  const bool is_shared = int_map_get(&writer->uses, formula->index) > 1;
  if (is_shared || depth == LEVELS_TO_A_VARIABLE) {
    c_text(writer->c, "const %s t%u = ",
           formula->sort == SORT_TRUTH  ? "bool"
           : formula->sort == SORT_NODE ? "DagfoldValue"
                                        : "int64_t",
           writer->variables.count + 1);
    write_formula(writer, formula);
    c_line(writer->c, ";");
    int_map_put(&writer->variables, formula->index, writer->variables.count + 1);
    depth = 1;
  }
  int_map_put(depths, formula->index, depth);
  return depth;
}

void declare_shared_parts(FormulaWriter *writer, const Formula *const *formulas, unsigned count) {
  IntMap depths = {0};
  for (unsigned i = 0; i < count; i++)
    if (formulas[i])
      count_uses(writer, formulas[i]);
  for (unsigned i = 0; i < count; i++)
    if (formulas[i])
      declare_parts(writer, formulas[i], &depths);
  int_map_free(&depths);
}

void formula_writer_free(FormulaWriter *writer) {
  int_map_free(&writer->uses);
  int_map_free(&writer->variables);
}
