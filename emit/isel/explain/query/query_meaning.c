// Evaluates understood code on what a query says about its nodes.
#include "emit/isel/explain/query/query.h"
#include "runtime/engine/code/arithmetic.h"

typedef struct Evaluation {
  Query *query;
  const DagfoldCall *call;
  VEC(DagfoldValue) values; // a constant of SORT_NODE is an index into these
  uint32_t argument_count;  // of the fragment, if its code reads them
} Evaluation;

static const Formula *answer_value(Evaluation *evaluation, FormulaPool *pool, DagfoldValue value) {
  uint32_t index = 0;
  while (index < evaluation->values.count &&
         (evaluation->values.items[index].node != value.node ||
          evaluation->values.items[index].result != value.result))
    index++;
  if (index == evaluation->values.count)
    VEC_PUSH(&evaluation->values, value);
  return value.node ? formula_leaf(pool, FORMULA_CONSTANT, SORT_NODE, index) : NULL;
}

static int64_t number_of(const Query *query, const QueryNode *node) {
  const uint32_t bits = query->matcher->set->target->types.items[node_type(query, node, 0)].bits;
  return bits && bits < 64 ? df_extend(node->constant, bits) : node->constant;
}

static uint32_t condition_of(const Query *query, const QueryNode *node) {
  const Numbering *const numbering = &query->matcher->numbering;
  VEC_EACH (def, &numbering->target->condition_codes)
    if (def_number(numbering, DAGFOLD_CONDITIONS, *def) == node->constant)
      return record_id(*def);
  return 0;
}

static int64_t memory_fact(const DagfoldMemory *memory, FormulaOp op) {
  switch (op) {
  case FORMULA_MEMORY_TYPE:
    return memory->type;
  case FORMULA_EXTENSION:
    return memory->extension;
  case FORMULA_IS_TRUNCATING:
    return memory->is_truncating;
  case FORMULA_IS_INDEXED:
    return memory->is_indexed;
  case FORMULA_ORDERING:
    return memory->ordering;
  case FORMULA_ADDRESS_SPACE:
    return memory->address_space;
  default:
    assert(op == FORMULA_ALIGNMENT);
    return memory->alignment;
  }
}

static uint32_t properties_of(Query *query, const QueryNode *node) {
  const NodeDef *const def = query_node_def(query, node->opcode);
  return def ? outline_node(query->matcher->set->target, def->record).properties : 0;
}

// What follows from a node's form: its opcode, operands and constant.
static bool fact_of_form(Query *query, FormulaOp op, const QueryNode *node, int64_t *fact) {
  const NodeDef *const def = query_node_def(query, node->opcode);
  switch (op) {
  case FORMULA_OPCODE:
    *fact = def ? def->opcode : 0;
    return true;
  case FORMULA_OPERAND_COUNT:
    *fact = node->opcode ? node->operand_count : 0;
    return true;
  case FORMULA_HAS_CHAIN:
    *fact = (properties_of(query, node) & NODE_HAS_CHAIN) != 0;
    return true;
  case FORMULA_HAS_ONE_VALUE:
    *fact =
        node->type_count == 1 && !(properties_of(query, node) & (NODE_HAS_CHAIN | NODE_OUT_GLUE));
    return true;
  case FORMULA_NUMBER:
    *fact = number_of(query, node);
    return node->is_known;
  case FORMULA_CONDITION:
    *fact = condition_of(query, node);
    return node->opcode == DF_COND && node->is_known;
  default:
    assert(op == FORMULA_HELD_TYPE);
    *fact = node->constant;
    return node->opcode == DF_VT && node->is_known;
  }
}

// The expression's fragments may have code of their own, which then says more than the defaults do.
static bool code_may_constrain(const Query *query, const QueryNode *node, FormulaOp input) {
  if (node->tree)
    VEC_EACH (call, &node->tree->annotations->calls)
      if (call->predicate->code_kind != CODE_NONE) {
        const Meaning *const meaning =
            meaning_of_predicate(query->matcher->set->meanings, call->predicate);
        if (meaning->obstacle || formula_reads(meaning->value, input))
          return true;
      }
  return false;
}

// Returns false if the query leaves it open. `result` is the input's second operand.
static bool fact_of(Query *query, FormulaOp op, DagfoldValue value, int64_t result, int64_t *fact) {
  const QueryNode *const node = value.node;
  const bool is_assumed = query_is_assumed(query, node);
  if (op == FORMULA_TYPE)
    return (*fact = node_type(query, node, (unsigned)result)) != NO_TYPE;
  if (is_assumed && !node->opcode)
    return false;
  if (op == FORMULA_RESULT_NUMBER) {
    *fact = value.result;
    return true;
  }
  if (op != FORMULA_USES && op < FORMULA_MEMORY_TYPE)
    return fact_of_form(query, op, node, fact);
  if (is_assumed || code_may_constrain(query, node, op) || (op == FORMULA_ALIGNMENT && node->tree))
    return false;
  if (op == FORMULA_USES) {
    *fact = node->uses < 2 ? node->uses : 2;
    return result == 0;
  }
  *fact = memory_fact(&node->memory, op);
  return properties_of(query, node) & NODE_MEMORY_OPERAND && node->memory.type;
}

static const Formula *answer(void *context, FormulaPool *pool, const Formula *input) {
  Evaluation *const evaluation = context;
  Query *const query = evaluation->query;
  const FormulaOp op = input->op;
  if (op >= FORMULA_TYPE_BITS)
    return answer_about_type((void *)query->matcher->set->target, pool, input);
  if (op == FORMULA_FEATURE || op == FORMULA_OPAQUE)
    return answer_about_feature(query->settings, pool, input);
  if (op == FORMULA_SUBJECT)
    return answer_value(evaluation, pool, evaluation->values.items[0]);
  const Formula *const first = input->operands[0], *const second = input->operands[1];
  if (!formula_is_known(first) || (second && !formula_is_known(second)))
    return NULL;
  if (op == FORMULA_ARGUMENT)
    return (uint64_t)first->value < evaluation->argument_count
               ? answer_value(evaluation, pool, evaluation->call->operands[first->value])
               : NULL;
  const DagfoldValue value = evaluation->values.items[first->value];
  const QueryNode *const node = value.node;
  const int64_t index = second ? second->value : 0;
  if (op == FORMULA_OPERAND)
    return (uint64_t)index < node->operand_count
               ? answer_value(evaluation, pool, node_operand(node, (unsigned)index))
               : NULL;
  int64_t fact = 0;
  return fact_of(query, op, value, index, &fact)
             ? formula_leaf(pool, FORMULA_CONSTANT, input->sort, fact)
             : NULL;
}

// `is_defined` also fails where a host cannot tell what the code asks about these.
static bool asks_more_than_hosts_say(const Formula *is_defined) {
  return formula_reads(is_defined, FORMULA_USES) ||
         formula_reads(is_defined, FORMULA_HAS_ONE_VALUE) ||
         formula_reads(is_defined, FORMULA_ORDERING) ||
         formula_reads(is_defined, FORMULA_MEMORY_TYPE);
}

static Evaluated evaluate(Evaluation *evaluation, const Meaning *meaning) {
  FormulaPool *const pool = &evaluation->query->formulas;
  const Formula *const is_defined =
      formula_substitute(pool, meaning->is_defined, answer, evaluation);
  if (formula_is(is_defined, false) && !asks_more_than_hosts_say(meaning->is_defined))
    return (Evaluated){EVALUATED_UNDEFINED};
  if (!formula_is(is_defined, true))
    return (Evaluated){EVALUATED_OPEN};
  if (!meaning->value)
    return (Evaluated){EVALUATED_LEAF};
  const Formula *const value = formula_substitute(pool, meaning->value, answer, evaluation);
  const Formula *const type =
      meaning->type ? formula_substitute(pool, meaning->type, answer, evaluation) : NULL;
  if (!formula_is_known(value))
    return (Evaluated){EVALUATED_OPEN};
  const bool has_type = type && formula_is_known(type);
  return (Evaluated){EVALUATED_NUMBER, value->value, has_type, has_type ? (TypeId)type->value : 0};
}

Evaluated query_evaluate(Query *query, const Hook *hook, const DagfoldCall *call) {
  const Meaning *const meaning = hook_meaning(query->matcher, hook);
  if (meaning->obstacle)
    return (Evaluated){EVALUATED_OPEN};
  const TypeId type = (TypeId)call->type;
  QueryNode computed = {.opcode = DF_TIMM,
                        .constant = call->immediate,
                        .is_known = true,
                        .types = &type,
                        .type_count = 1};
  Evaluation evaluation = {query, call};
  evaluation.argument_count =
      hook->predicate && hook->predicate->uses_operands ? hook->predicate->operand_names.count : 0;
  VEC_PUSH(&evaluation.values, call->value.node ? call->value : dagfold_value(&computed, 0));
  const Evaluated evaluated = evaluate(&evaluation, meaning);
  VEC_FREE(&evaluation.values);
  return evaluated;
}
