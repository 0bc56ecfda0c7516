#include "patterns/meanings/meanings.h"

CodeReader *meanings_reader(Meanings *meanings) {
  const Target *const target = meanings->scope.target;
  if (meanings->reader)
    return meanings->reader;
  meanings->reader = code_reader_create(&records_session(target->records)->symbols, &meanings->pool,
                                        target->dialect->has_c_code);
  VEC_EACH (preamble, &target->preambles)
    if (preamble->code)
      code_reader_add_macros(meanings->reader, symbol_text(target->symbols, preamble->code));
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

typedef struct OperandCheck {
  uint32_t count;
  bool has_failed;
} OperandCheck;

static const Formula *check_operand(void *context, FormulaPool *pool, const Formula *input) {
  OperandCheck *const check = context;
  (void)pool;
  if (input->op == FORMULA_ARGUMENT)
    check->has_failed |= !formula_is_known(input->operands[0]) ||
                         (uint64_t)input->operands[0]->value >= check->count;
  return NULL;
}

// Operands[i] must be one of the fragment's, since nothing checks that later.
static const Meaning *with_operands(Meanings *meanings, const Meaning *meaning, uint32_t count) {
  static const Meaning beyond = {"it uses Operands other than those that it is given"};
  const Formula *const parts[] = {meaning->is_defined, meaning->value, meaning->type};
  OperandCheck check = {count};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (parts[i] && formula_reads(parts[i], FORMULA_ARGUMENT))
      formula_substitute(&meanings->pool, parts[i], check_operand, &check);
  return check.has_failed ? &beyond : meaning;
}

const Meaning *meaning_of_predicate(Meanings *meanings, const NodePredicate *predicate) {
  static const CodeRole roles[] = {[CODE_NODE] = AS_NODE_TEST,
                                   [CODE_IMMEDIATE] = AS_IMMEDIATE_TEST,
                                   [CODE_AP_INT] = AS_AP_INT_TEST,
                                   [CODE_AP_FLOAT] = AS_AP_FLOAT_TEST};
  assert(predicate->code_kind != CODE_NONE);
  return with_operands(meanings, meaning_of(meanings, roles[predicate->code_kind], predicate->code),
                       predicate->uses_operands ? predicate->operand_names.count : 0);
}

const Meaning *meaning_of_transform(Meanings *meanings, const Transform *transform) {
  static const Meaning of_node = {"it returns a DagfoldOperand"};
  const Target *const target = meanings->scope.target;
  const char *const input = symbol_text(target->symbols, transform->input->opcode);
  const bool takes_integer =
      !strcmp(input, "ISD::Constant") || !strcmp(input, "ISD::TargetConstant");
  return target->dialect->has_c_code && !takes_integer
             ? &of_node
             : with_operands(meanings, meaning_of(meanings, AS_TRANSFORM, transform->code), 0);
}

bool assumes_constant(const Meaning *meaning) {
  const uint64_t inputs =
      meaning->is_defined->inputs | (meaning->value ? meaning->value->inputs : 0);
  return inputs >> FORMULA_NUMBER & 1 && !(inputs >> FORMULA_OPCODE & 1);
}
