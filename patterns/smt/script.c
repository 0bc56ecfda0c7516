// Writes a term in SMT-LIB 2.6. A term of one bit has the sort Bool there, which solvers reason
// about best. No text of the user's goes into a script.
#include "patterns/smt/bv.h"

// In a form, P, Q and R are the operands as bit vectors, and after `?` in their own sorts. See
// write_letter for the other capitals.
typedef struct Form {
  const char *of_vectors;
  const char *of_truths; // for a result of one bit; null if that must be converted
} Form;

static const Form forms[BV_OP_COUNT] = {
    [BV_NOT] = {"(bvnot P)", "(not ?P)"},
    [BV_EXTRACT] = {"((_ extract H B) P)"},
    [BV_SIGN_EXTEND] = {"((_ sign_extend X) P)"},
    [BV_CONCAT] = {"(concat P Q)"},
    [BV_ITE] = {"(ite ?P Q R)", "(ite ?P ?Q ?R)"},
    [BV_AND] = {"(bvand P Q)", "(and ?P ?Q)"},
    [BV_OR] = {"(bvor P Q)", "(or ?P ?Q)"},
    [BV_XOR] = {"(bvxor P Q)", "(xor ?P ?Q)"},
    [BV_ADD] = {"(bvadd P Q)"},
    [BV_MUL] = {"(bvmul P Q)"},
    [BV_MULHU] = {"((_ extract T W) (bvmul ((_ zero_extend W) P) ((_ zero_extend W) Q)))"},
    [BV_MULHS] = {"((_ extract T W) (bvmul ((_ sign_extend W) P) ((_ sign_extend W) Q)))"},
    [BV_EQUAL] = {NULL, "(= ?P ?Q)"},
    [BV_FADD] = {"(fp.add E (F P) (F Q))"},
    [BV_FMUL] = {"(fp.mul E (F P) (F Q))"},
    [BV_FDIV] = {"(fp.div E (F P) (F Q))"},
    [BV_SUB] = {"(bvsub P Q)"},
    [BV_UDIV] = {"(bvudiv P Q)"},
    [BV_SDIV] = {"(bvsdiv P Q)"},
    [BV_SHL] = {"(bvshl P Q)"},
    [BV_LSHR] = {"(bvlshr P Q)"},
    [BV_ASHR] = {"(bvashr P Q)"},
    [BV_ULT] = {NULL, "(bvult P Q)"},
    [BV_SLT] = {NULL, "(bvslt P Q)"},
};

typedef struct Script {
  BvList terms;      // those that the truth is made of, operands first
  uint32_t *numbers; // by a term's index: its place among those, from 1
  Buffer *out;
} Script;

static bool is_float(const Bv *term) { return term->op >= BV_FADD && term->op <= BV_FDIV; }
static bool is_picked_by(const Bv *term, BvPicker picker) {
  return term->op == BV_VARIABLE && term->value == picker;
}

static void list_terms(Script *script, const BvPool *pool, const Bv *truth) {
  script->numbers[truth->index] = 1;
  for (uint32_t index = truth->index + 1; index--;)
    for (unsigned i = 0; script->numbers[index] && i < 3; i++)
      if (pool->terms.items[index]->operands[i])
        script->numbers[pool->terms.items[index]->operands[i]->index] = 1;
  for (uint32_t index = 0; index <= truth->index; index++)
    if (script->numbers[index] && pool->terms.items[index]->op != BV_CONSTANT) {
      VEC_PUSH(&script->terms, pool->terms.items[index]);
      script->numbers[index] = script->terms.count;
    }
}

static void write_constant(Buffer *out, uint64_t value, uint32_t width) {
  buffer_format(out, "(_ bv%llu %u)", (unsigned long long)value, width);
}

static void write_name(const Script *script, const Bv *term) {
  if (term->op != BV_CONSTANT)
    buffer_format(script->out, "%c%u", term->op == BV_VARIABLE ? 'v' : 't',
                  script->numbers[term->index]);
  else if (term->width == 1)
    buffer_text(script->out, term->value ? "true" : "false");
  else
    write_constant(script->out, term->value, term->width);
}

static void write_as_vector(const Script *script, const Bv *term) {
  buffer_text(script->out, term->width == 1 ? "(ite " : "");
  write_name(script, term);
  buffer_text(script->out, term->width == 1 ? " #b1 #b0)" : "");
}

static void write_letter(const Script *script, const Bv *term, char letter) {
  Buffer *const out = script->out;
  switch (letter) {
  case 'P':
  case 'Q':
  case 'R':
    write_as_vector(script, term->operands[letter - 'P']);
    break;
  case 'W': // the width, and the top bit of twice that
  case 'T':
    buffer_int(out, letter == 'W' ? term->width : 2 * term->width - 1);
    break;
  case 'H': // the highest and the bottom bit to extract
  case 'B':
    buffer_int(out, (int64_t)term->value + (letter == 'H' ? term->width - 1 : 0));
    break;
  case 'X': // how many bits to add
    buffer_int(out, term->width - term->operands[0]->width);
    break;
  case 'F':
    buffer_text(out, term->width == 32 ? "(_ to_fp 8 24)" : "(_ to_fp 11 53)");
    break;
  case 'V': // the variable that holds a float's bits
    buffer_format(out, "f%u", script->numbers[term->index]);
    break;
  case 'U':
    write_constant(out, bv_quiet_nan(term->width), term->width);
    break;
  case 'E':
  case 'I':
    buffer_text(out, letter == 'E' ? "RNE" : "fp.isNaN");
    break;
  default:
    buffer_char(out, letter);
  }
}

static void write_form(const Script *script, const Bv *term, const char *form) {
  for (; *form; form++)
    if (*form == '?')
      write_name(script, term->operands[*++form - 'P']);
    else
      write_letter(script, term, *form);
}

static void write_definition(const Script *script, const Bv *term) {
  const Form *const form = &forms[term->op];
  if (is_float(term)) {
    write_form(script, term, "(ite (I (F V)) U V)");
  } else if (term->width > 1 || form->of_truths) {
    write_form(script, term, term->width > 1 ? form->of_vectors : form->of_truths);
  } else {
    buffer_text(script->out, "(= #b1 ");
    write_form(script, term, form->of_vectors);
    buffer_char(script->out, ')');
  }
}

static void write_sort(const Script *script, const Bv *term) {
  if (term->width == 1)
    buffer_text(script->out, " Bool)");
  else
    buffer_format(script->out, " (_ BitVec %u))", term->width);
}

static void write_declarations(const Script *script, const Bv *truth) {
  bool has_float = false;
  VEC_EACH (term, &script->terms)
    has_float |= is_float(*term);
  buffer_format(script->out, "(set-logic %s)\n",
                truth->reads_any ? (has_float ? "ALL" : "BV") : (has_float ? "QF_BVFP" : "QF_BV"));
  VEC_EACH (term, &script->terms)
    if (is_float(*term) || is_picked_by(*term, BV_INPUT) || is_picked_by(*term, BV_UNKNOWN)) {
      buffer_format(script->out, "(declare-const %c%u", is_float(*term) ? 'f' : 'v',
                    script->numbers[(*term)->index]);
      write_sort(script, *term);
      buffer_char(script->out, '\n');
    }
}

static void write_quantifier(const Script *script) {
  buffer_text(script->out, " (forall (");
  VEC_EACH (term, &script->terms)
    if (is_picked_by(*term, BV_ANY)) {
      buffer_char(script->out, '(');
      write_name(script, *term);
      write_sort(script, *term);
    }
  buffer_char(script->out, ')');
}

// SMT-LIB has no function from a float to its bits, so a variable is equated with it.
static void write_body(const Script *script, const Bv *truth) {
  buffer_text(script->out, "\n  (and true");
  VEC_EACH (term, &script->terms)
    if (is_float(*term)) {
      assert(!(*term)->reads_any);
      write_form(script, *term, " (= (F V) ");
      write_form(script, *term, forms[(*term)->op].of_vectors);
      buffer_char(script->out, ')');
    }
  buffer_char(script->out, ' ');
  write_name(script, truth);
  buffer_char(script->out, ')');
}

static void write_assertion(const Script *script, const Bv *truth) {
  uint32_t depth = 1 + truth->reads_any;
  buffer_text(script->out, "(assert");
  if (truth->reads_any)
    write_quantifier(script);
  VEC_EACH (term, &script->terms)
    if ((*term)->op != BV_VARIABLE) {
      buffer_format(script->out, "\n  (let ((t%u ", script->numbers[(*term)->index]);
      write_definition(script, *term);
      buffer_text(script->out, "))");
      depth++;
    }
  write_body(script, truth);
  buffer_repeat(script->out, ')', depth);
}

void bv_write_script(const BvPool *pool, const Bv *truth, BvList *inputs, Buffer *out) {
  Script script = {.numbers = memory_zeroed(truth->index + 1, sizeof(uint32_t)), .out = out};
  list_terms(&script, pool, truth);
  write_declarations(&script, truth);
  write_assertion(&script, truth);
  buffer_text(out, "\n(check-sat)\n");
  VEC_EACH (term, &script.terms)
    if (is_picked_by(*term, BV_INPUT)) {
      buffer_text(out, inputs->count ? " " : "(get-value (");
      write_name(&script, *term);
      VEC_PUSH(inputs, *term);
    }
  buffer_text(out, inputs->count ? "))\n" : "");
  VEC_FREE(&script.terms);
  free(script.numbers);
}
