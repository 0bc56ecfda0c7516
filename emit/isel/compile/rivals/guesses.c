// A new question is answered yes, unless the earlier answers rule that out.
#include "emit/isel/compile/rivals/guesses.h"

#include "patterns/read/facts.h"

enum { STEPS_PER_FORMULA = 64 };

void guesses_start(Guesses *guesses, TypeId constant_type) {
  guesses->made.count = 0;
  guesses->node = (Subject){constant_type ? any_number(&guesses->conditions, constant_type) : NULL,
                            NO_SYMBOL, constant_type};
}

static const Formula *formula_of(Guesses *guesses, Question question, const void *subject) {
  Conditions *const conditions = &guesses->conditions;
  if (!guesses->node.number || question == ASK_OTHER)
    return NULL;
  if (question == ASK_PREDICATE) {
    const NodePredicate *const predicate = subject;
    return predicate->code && !predicate->facts ? test_passes(conditions, predicate, guesses->node)
                                                : NULL;
  }
  const Term *const content = subject;
  if (content->kind != TERM_LITERAL)
    return NULL;
  const Formula *const literal = number_at_type(
      conditions, formula_word(&conditions->pool, content->literal), (TypeId)guesses->node.type);
  return formula_pair(&conditions->pool, FORMULA_EQUAL, guesses->node.number, literal);
}

// Whether the formula can hold beside the answers so far.
static bool can_hold(Guesses *guesses, const Formula *formula) {
  Conditions *const conditions = &guesses->conditions;
  VEC_EACH (made, &guesses->made)
    if (made->formula) {
      formula = both(conditions, formula,
                     made->holds ? made->formula : formula_not(&conditions->pool, made->formula));
      guesses->steps += STEPS_PER_FORMULA;
    }
  return !never_holds(conditions, formula);
}

static bool conflict(Question question, const void *one, const void *other) {
  if (question != ASK_CONTENT)
    return question == ASK_PREDICATE && predicates_conflict(one, other);
  const TermKind kind = ((const Term *)one)->kind;
  return kind == ((const Term *)other)->kind && (kind == TERM_CONDITION || kind == TERM_INTRINSIC);
}

bool guess(Guesses *guesses, Question question, const void *subject) {
  guesses->steps += guesses->made.count / 8;
  VEC_EACH (made, &guesses->made)
    if (made->subject == subject)
      return made->holds;
  const Formula *const formula = formula_of(guesses, question, subject);
  Guess asked = {question, subject, !formula || can_hold(guesses, formula),
                 !formula || can_hold(guesses, formula_not(&guesses->conditions.pool, formula)),
                 formula};
  VEC_EACH (made, &guesses->made)
    asked.holds &=
        !made->holds || made->question != question || !conflict(question, made->subject, subject);
  VEC_PUSH(&guesses->made, asked);
  return asked.holds;
}

bool next_guesses(Guesses *guesses) {
  for (; guesses->made.count; guesses->made.count--)
    if (VEC_LAST(&guesses->made).holds && VEC_LAST(&guesses->made).can_fail) {
      VEC_LAST(&guesses->made).holds = false;
      return true;
    }
  return false;
}
