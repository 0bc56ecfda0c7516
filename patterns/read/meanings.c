#include "patterns/read/meanings.h"

CodeReader *meanings_reader(Meanings *meanings) {
  const Target *const target = meanings->scope.target;
  if (!meanings->reader)
    meanings->reader = code_reader_create(&records_session(target->records)->symbols,
                                          &meanings->pool, target->dialect->has_c_code);
  return meanings->reader;
}

void meanings_free(Meanings *meanings) {
  code_reader_destroy(meanings->reader);
  target_scope_free(&meanings->scope);
  formula_pool_free(&meanings->pool);
  VEC_FREE(&meanings->all);
  int_map_free(&meanings->numbers);
}

static void settle_types(Meanings *meanings, const Formula **formula) {
  if (*formula && (*formula)->inputs >> FORMULA_TYPE_BITS)
    *formula = formula_substitute(&meanings->pool, *formula, answer_about_type,
                                  (void *)meanings->scope.target);
}

static const Meaning *meaning_of(Meanings *meanings, CodeRole role, Symbol code) {
  const uint32_t known = int_map_get(&meanings->numbers, key_pair(role, code));
  if (known)
    return meanings->all.items[known - 1];
  const CodeScope scope = code_scope_of(&meanings->scope);
  Meaning meaning = code_meaning(meanings_reader(meanings), &scope, role, code);
  settle_types(meanings, &meaning.is_defined);
  settle_types(meanings, &meaning.value);
  settle_types(meanings, &meaning.type);
  VEC_PUSH(&meanings->all, ARENA_COPY(&meanings->pool.arena, &meaning, 1));
  int_map_put(&meanings->numbers, key_pair(role, code), meanings->all.count);
  return VEC_LAST(&meanings->all);
}

const Meaning *meaning_of_predicate(Meanings *meanings, const NodePredicate *predicate) {
  static const CodeRole roles[] = {[CODE_NODE] = AS_NODE_TEST,
                                   [CODE_IMMEDIATE] = AS_IMMEDIATE_TEST,
                                   [CODE_AP_INT] = AS_AP_INT_TEST,
                                   [CODE_AP_FLOAT] = AS_AP_FLOAT_TEST};
  assert(predicate->code_kind != CODE_NONE);
  return meaning_of(meanings, roles[predicate->code_kind], predicate->code);
}

const Meaning *meaning_of_transform(Meanings *meanings, const Transform *transform) {
  static const Meaning of_node = {"it returns a DagfoldOperand"};
  const Target *const target = meanings->scope.target;
  const char *const input = symbol_text(target->symbols, transform->input->opcode);
  const bool takes_integer =
      !strcmp(input, "ISD::Constant") || !strcmp(input, "ISD::TargetConstant");
  return target->dialect->has_c_code && !takes_integer
             ? &of_node
             : meaning_of(meanings, AS_TRANSFORM, transform->code);
}

bool assumes_constant(const Meaning *meaning) {
  const uint64_t inputs =
      meaning->is_defined->inputs | (meaning->value ? meaning->value->inputs : 0);
  return inputs >> FORMULA_NUMBER & 1 && !(inputs >> FORMULA_OPCODE & 1);
}
