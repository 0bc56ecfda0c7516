// Splits conditions into terms. Whatever it does not understand stays one opaque term.
#include "patterns/check/conditions.h"

#include <ctype.h>

enum { DEEPEST_SPLIT = 32 };

typedef struct Span {
  const char *start, *end;
} Span;

// The first of the signs outside all parentheses, or the span's end.
static const char *find_outside(Span span, const char *signs) {
  int depth = 0;
  for (const char *at = span.start; at < span.end; at++) {
    depth += (*at == '(') - (*at == ')');
    if (!depth && strchr(signs, *at))
      return at;
  }
  return span.end;
}

static bool is_parenthesised(Span span) {
  return span.start < span.end && *span.start == '(' && find_outside(span, ")") == span.end - 1;
}

// Whether a `!` before it applies to all of it.
static bool is_primary(Span span) {
  const char *sign = find_outside(span, "|&^?=<>+-*/%,!~\"'");
  if (sign + 1 < span.end && sign[0] == '-' && sign[1] == '>')
    return is_primary((Span){sign + 2, span.end});
  return sign == span.end;
}

static void push_literals(Conditions *conditions, Span span, bool is_negated, int depth) {
  const char *const and = find_outside(span, "&");
  const bool is_conjunction =
      and+1 < span.end && and[1] == '&' && find_outside(span, "|?,\"'") == span.end;
  if (depth < DEEPEST_SPLIT && is_parenthesised(span)) {
    push_literals(conditions, (Span){span.start + 1, span.end - 1}, is_negated, depth + 1);
  } else if (depth < DEEPEST_SPLIT && is_conjunction && !is_negated) {
    push_literals(conditions, (Span){span.start, and}, false, depth + 1);
    push_literals(conditions, (Span){and+2, span.end}, false, depth + 1);
  } else if (depth < DEEPEST_SPLIT && span.start < span.end && *span.start == '!' &&
             is_primary((Span){span.start + 1, span.end})) {
    push_literals(conditions, (Span){span.start + 1, span.end}, !is_negated, depth + 1);
  } else {
    const size_t length = (size_t)(span.end - span.start);
    VEC_PUSH(&conditions->stack,
             2 * symbol_intern(&conditions->terms, span.start, length) + is_negated);
  }
}

// Spaces do not count, unless there is a quotation that may hold some.
static void push_condition(Conditions *conditions, Symbol condition, bool is_negated) {
  const char *const text = symbol_text(conditions->set->target->symbols, condition);
  const bool keeps_spaces = strpbrk(text, "\"'");
  char *const packed = arena_text(&conditions->arena, text, strlen(text));
  char *end = packed;
  for (const char *at = text; *at; at++)
    if (keeps_spaces || !isspace((unsigned char)*at))
      *end++ = *at;
  push_literals(conditions, (Span){packed, end}, is_negated, 0);
}

static Conjunction pop_conjunction(Conditions *conditions) {
  const uint32_t count = conditions->stack.count;
  conditions->stack.count = 0;
  return (Conjunction){ARENA_COPY(&conditions->arena, conditions->stack.items, count), count};
}

Conjunction conjunction_of_text(Conditions *conditions, Symbol condition) {
  push_condition(conditions, condition, false);
  return pop_conjunction(conditions);
}

static void push_features(Conditions *conditions, FeatureList features) {
  VEC_EACH (feature, &features)
    push_condition(conditions, (*feature)->condition, false);
}

Conjunction conjunction_of_requirements(Conditions *conditions, const Requirements *requirements) {
  assert(requirements->index < conditions->set->requirements.count);
  if (!conditions->of_requirements)
    conditions->of_requirements =
        ARENA_ARRAY(&conditions->arena, Conjunction, conditions->set->requirements.count);
  Conjunction *const conjunction = &conditions->of_requirements[requirements->index];
  if (conjunction->items)
    return *conjunction;
  push_features(conditions, requirements->features);
  if (requirements->mode)
    push_features(conditions, requirements->mode->features);
  VEC_EACH (mode, &requirements->excluded)
    if ((*mode)->features.count == 1)
      push_condition(conditions, (*mode)->features.items[0]->condition, true);
  return *conjunction = pop_conjunction(conditions);
}

static bool has_literal(Conjunction conjunction, Literal wanted) {
  VEC_EACH (literal, &conjunction)
    if (*literal == wanted)
      return true;
  return false;
}

const char *conjunctions_conflict(const Conditions *conditions, Conjunction first,
                                  Conjunction second) {
  VEC_EACH (literal, &first)
    if (has_literal(second, *literal ^ 1))
      return symbol_text(&conditions->terms, *literal / 2);
  return NULL;
}

bool conjunction_includes(Conjunction all, Conjunction some) {
  VEC_EACH (literal, &some)
    if (!has_literal(all, *literal))
      return false;
  return true;
}

void conditions_free(Conditions *conditions) {
  symbols_free(&conditions->terms);
  VEC_FREE(&conditions->stack);
  arena_free(&conditions->arena);
}
