#include "patterns/check/node_tests.h"

const Formula *number_at_type(Conditions *conditions, const Formula *number, TypeId type) {
  const uint32_t bits = conditions->set->target->types.items[type].bits;
  FormulaPool *const pool = &conditions->pool;
  return bits < 64 ? formula_pair(pool, FORMULA_EXTEND, number, formula_word(pool, bits)) : number;
}

const Formula *any_number(Conditions *conditions, TypeId type) {
  const Formula *const node = formula_make(&conditions->pool, FORMULA_SUBJECT, NULL, NULL, NULL);
  return number_at_type(conditions,
                        formula_make(&conditions->pool, FORMULA_NUMBER, node, NULL, NULL), type);
}

Subject subject_of(Conditions *conditions, const Tree *tree) {
  Subject subject = {.type = tree->type_count == 1 ? tree->types[0] : NO_TYPE};
  if (subject.type == conditions->set->target->pointer_type)
    subject.type = NO_TYPE;
  if (tree->term->kind != TERM_NODE)
    return subject;
  subject.opcode = tree->term->node->opcode;
  const char *const opcode = symbol_text(conditions->set->target->symbols, subject.opcode);
  if (!strcmp(opcode, "ISD::Constant") || !strcmp(opcode, "ISD::TargetConstant"))
    subject.number = any_number(conditions, (TypeId)subject.type);
  return subject;
}

typedef struct Application {
  Conditions *conditions;
  Subject subject;
} Application;

static const Formula *answer(void *context, FormulaPool *pool, const Formula *input) {
  const Application *const application = context;
  const Subject subject = application->subject;
  const Target *const target = application->conditions->set->target;
  if (input->op == FORMULA_FEATURE)
    return predicate_holds(application->conditions, target->features.items[input->value]);
  if (!input->operands[0] || input->operands[0]->op != FORMULA_SUBJECT)
    return answer_about_type((void *)target, pool, input);
  if (input->op == FORMULA_OPCODE && subject.opcode)
    return formula_leaf(pool, FORMULA_CONSTANT, SORT_OPCODE, subject.opcode);
  // A constant has one result, whatever number the code asks for.
  if (input->op == FORMULA_TYPE && subject.type && subject.number)
    return formula_leaf(pool, FORMULA_CONSTANT, SORT_TYPE, subject.type);
  return input->op == FORMULA_NUMBER ? subject.number : NULL;
}

const Formula *apply_code(Conditions *conditions, const Formula *code, Subject subject) {
  const uint32_t key[] = {code->index, subject.number ? subject.number->index + 1 : 0,
                          subject.opcode, subject.type};
  const uint32_t index = symbol_intern(&conditions->code_keys, (const char *)key, sizeof key) - 1;
  if (index == conditions->code_formulas.count)
    VEC_PUSH(&conditions->code_formulas, formula_substitute(&conditions->pool, code, answer,
                                                            &(Application){conditions, subject}));
  return conditions->code_formulas.items[index];
}

// Code that reads the operands of a fragment may be given other ones in another pattern, and code
// for a constant is not run on anything else.
const Formula *test_passes(Conditions *conditions, const NodePredicate *predicate,
                           Subject subject) {
  const Meaning *const meaning = meaning_of_predicate(conditions->set->meanings, predicate);
  if (meaning->obstacle || predicate->uses_operands ||
      (!subject.number && !subject.opcode && assumes_constant(meaning)))
    return NULL;
  const Formula *const is_defined = apply_code(conditions, meaning->is_defined, subject);
  return both(conditions, is_defined, apply_code(conditions, meaning->value, subject));
}

const Formula *tests_pass(Conditions *conditions, const Tree *tree, bool *is_exact) {
  const Formula *all = formula_truth(&conditions->pool, true);
  VEC_EACH (call, &tree->annotations->calls) {
    if (!call->predicate->code)
      continue;
    const Formula *const one =
        test_passes(conditions, call->predicate, subject_of(conditions, tree));
    all = one ? both(conditions, all, one) : all;
    *is_exact &= one != NULL;
  }
  return all;
}

bool has_false_test(Conditions *conditions, const Tree *tree) {
  VEC_EACH (call, &tree->annotations->calls) {
    const Meaning *const meaning =
        call->predicate->code ? meaning_of_predicate(conditions->set->meanings, call->predicate)
                              : NULL;
    if (meaning && !meaning->obstacle && formula_is(meaning->value, false))
      return true;
  }
  for (uint32_t i = 0; i < tree->child_count; i++)
    if (has_false_test(conditions, tree->children[i]))
      return true;
  return false;
}

static const Tree *find_impassable(Conditions *conditions, const Formula *given, const Tree *tree) {
  bool is_exact = true;
  if (tree->annotations->calls.count &&
      never_holds(conditions, both(conditions, given, tests_pass(conditions, tree, &is_exact))))
    return tree;
  const Tree *found = NULL;
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = find_impassable(conditions, given, tree->children[i]);
  return found;
}

const char *why_never_passed(Conditions *conditions, const Pattern *pattern, Arena *arena) {
  const Tree *const tree = find_impassable(
      conditions, requirements_hold(conditions, pattern->requirements), pattern->source);
  if (!tree)
    return NULL;
  Buffer names = {0};
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->code)
      buffer_format(&names, "%s'%s'", names.length ? " and " : "", call->predicate->name);
  const char *const reason = arena_format(
      arena, "no %s passes %s%s",
      tree->type_count ? conditions->set->target->types.items[tree->types[0]].name : "node",
      buffer_string(&names), pattern->requirements->index ? " where its Predicates hold" : "");
  buffer_free(&names);
  return reason;
}
