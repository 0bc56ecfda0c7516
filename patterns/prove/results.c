// Runs the result of a pattern or a rule, and checks each immediate against its operand's class.
#include "patterns/prove/goal.h"
#include "patterns/target/description/schema.h"

// Ranges

static void note_demand(Prover *prover, Demand demand) {
  VEC_EACH (known, &prover->demands)
    if (known->complex == demand.complex && known->part == demand.part &&
        known->operand->class == demand.operand->class)
      return;
  VEC_PUSH(&prover->demands, demand);
}

// Null if it has none with code.
static const Record *transform_of(const Schema *schema, const Record *fragment) {
  const Record *const transform = field_record(schema, fragment, FIELD_OperandTransform);
  return field_string(schema, transform, FIELD_XFormFunction) ? transform : NULL;
}

static const Bv *fragment_accepts(Goal *goal, const Record *fragment, Values subject);

// For the body of a fragment. Only literals and other fragments narrow it.
static const Bv *body_accepts(Goal *goal, Init body, Values subject) {
  const Schema *const schema = goal->target->schema;
  int64_t literal;
  Dag dag = {body};
  if (subject.items->is_number && init_integer(schema->records, body, &literal))
    return bv_with(&goal->pool, BV_EQUAL, subject.items->lanes->bits, (uint64_t)literal);
  const Record *const head =
      init_record(schema->records, init_dag(schema->records, body, &dag) ? dag.head : body);
  if (dag.count == 1 && is_a(schema, head, CLASS_ValueType))
    return body_accepts(goal, dag.arguments[0], subject);
  return !dag.count && is_a(schema, head, CLASS_PatFrags) && !transform_of(schema, head)
             ? fragment_accepts(goal, head, subject)
             : bv_truth(&goal->pool, true);
}

static const Bv *fragment_accepts(Goal *goal, const Record *fragment, Values subject) {
  BvPool *const pool = &goal->pool;
  const Schema *const schema = goal->target->schema;
  const InitList bodies = field_items(schema, fragment, FIELD_Fragments);
  const Bv *some = bv_truth(pool, true);
  if (bodies.count && !is_exhausted(goal) && open_subject(goal, fragment)) {
    some = bv_truth(pool, false);
    VEC_EACH (body, &bodies)
      some = bv_or(pool, some, body_accepts(goal, *body, subject));
    goal->open_subjects.count--;
  }
  NodePredicate test = {fragment, name_of(schema, fragment)};
  read_predicate_code(schema, fragment, &test);
  return test.code ? bv_and(pool, some, run_test(goal, &test, NULL, subject, true)) : some;
}

// What a complex pattern gives is its hook's business, and what a nonterminal gives is checked in
// its rules.
static void grant_range(Goal *goal, Demand demand, Value part, bool has_transform) {
  if (part.complex->nonterminal)
    note_demand(goal->prover,
                (Demand){demand.instruction, demand.operand, part.complex, part.part});
  const ValueType *const type = &goal->target->types.items[part.layout.type];
  part.is_number |= type->is_integer && !type->is_vector && is_plain(part.layout);
  if (part.is_number && !has_transform)
    take_for_granted(goal,
                     fragment_accepts(goal, demand.operand->class->record, only_value(goal, part)));
}

static bool is_immediate(const Goal *goal, const Value *value) {
  return value->is_number ||
         (value->opcode && is_float_constant(symbol_text(goal->target->symbols, value->opcode)));
}

// A class with a transform tests what goes into that, though the same may come out of a number that
// passes.
static void check_range(Goal *goal, Demand demand, const Value *value) {
  const Schema *const schema = goal->target->schema;
  const OperandClass *const class = demand.operand->class;
  if (class->register_class || !is_a(schema, class->record, CLASS_PatFrags))
    return;
  const Record *const transform = transform_of(schema, class->record);
  if (transform)
    value = value->transform && value->transform->record == transform ? value->subject : NULL;
  if (value && value->complex)
    grant_range(goal, demand, *value, transform != NULL);
  if (!value || value->complex || !is_immediate(goal, value))
    return;
  const Values subject = {value, 1};
  const char *const title = title_of(goal, class->record);
  const char *const text = goal_text(goal, "operand $%s of '%s' takes %s, but gets",
                                     symbol_text(goal->target->symbols, demand.operand->name),
                                     demand.instruction->name, title);
  const Bv *misses = bv_not(&goal->pool, fragment_accepts(goal, class->record, subject));
  if (transform)
    misses = bv_and(&goal->pool, misses,
                    bv_variable(&goal->pool, 1, BV_UNKNOWN,
                                goal_text(goal, "'%s' is given a number that '%s' rejects",
                                          title_of(goal, transform), title)));
  add_fault(goal, (Fault){FAULT_RANGE, misses, text, subject});
}

// Where values and machine operands differ in number, it is not known which meets which.
static void check_ranges(Goal *goal, const Term *instruction, Values operands) {
  const Signature *const signature = instruction->instruction->signature;
  if (instruction->inferred->result_count >= signature->operands.count)
    return;
  const uint32_t first = signature->operands.items[instruction->inferred->result_count].first;
  const uint32_t count = signature->machine_operands.count - first;
  for (uint32_t i = 0;
       i < count && (operands.count == count || (operands.count > count && signature->is_variadic));
       i++)
    check_range(goal,
                (Demand){instruction->instruction, &signature->machine_operands.items[first + i]},
                &operands.items[i]);
}

static void meet_demands(Goal *goal, const ComplexPattern *complex, Values operands) {
  for (uint32_t i = 0; i < goal->prover->demands.count; i++) {
    const Demand demand = goal->prover->demands.items[i];
    if (demand.complex == complex && demand.part < operands.count)
      check_range(goal, demand, &operands.items[demand.part]);
  }
}

// Instructions

// A register is read after the instructions among the other operands have run.
static Values build_operands(Goal *goal, const Tree *call) {
  Trees trees = {0};
  VEC(Value) values = {0};
  list_operands(goal->prover->set, call, &trees);
  Values *const built = ARENA_ARRAY(&goal->pool.arena, Values, trees.count + 1);
  for (uint32_t i = 0; i < trees.count; i++)
    if (trees.items[i]->term->kind != TERM_REGISTER)
      built[i] = build_operand(goal, trees.items[i]);
  for (uint32_t i = 0; i < trees.count; i++) {
    const Values parts = trees.items[i]->term->kind == TERM_REGISTER
                             ? build_operand(goal, trees.items[i])
                             : built[i];
    VEC_EACH (part, &parts)
      VEC_PUSH(&values, *part);
  }
  const Values all = {ARENA_COPY(&goal->pool.arena, values.items, values.count), values.count};
  VEC_FREE(&trees);
  VEC_FREE(&values);
  return all;
}

// Registers that have parts may overlap in ways that this does not follow.
static void overwrite_registers(Goal *goal, RegisterList defs) {
  goal->overwrite_count += defs.count > 0;
  VEC_EACH (input, &goal->inputs) {
    const Term *const term = input->tree ? input->tree->term : NULL;
    VEC_EACH (def, &defs)
      input->is_lost |= term && term->kind == TERM_REGISTER &&
                        (*def == term->physical || (*def)->parts.count ||
                         term->physical->parts.count || is_listed((*def)->aliases, term->physical));
  }
}

// The call is an instruction, or the head of a rule's result.
static Values run_call(Goal *goal, const Tree *call, uint32_t count) {
  const Term *const term = call->term;
  const bool is_instruction = term->kind == TERM_INSTRUCTION;
  MeaningUse use = {subject_of_result(call),
                    build_operands(goal, call),
                    {call->types, call->type_count},
                    count,
                    ARENA_ARRAY(&goal->pool.arena, Value, count + 1)};
  if (is_instruction)
    check_ranges(goal, term, use.operands);
  else
    meet_demands(goal, term->complex, use.operands);
  const bool moves = is_instruction && is_move(goal->target, term->instruction);
  const char *const lack = moves ? NULL
                           : !is_instruction && term->complex->properties & NODE_HAS_CHAIN
                               ? "the rules of its nonterminal have effects"
                               : apply_meaning(goal, &use);
  for (uint32_t i = 0; i < count && (moves || lack); i++)
    use.results[i] =
        moves && !i
            ? run_move(goal, call, use.operands)
            : variable_value(goal, layout_of(goal, i < call->type_count ? call->types[i] : NO_TYPE),
                             BV_UNKNOWN, lack ? lack : "a move has one result");
  if (lack)
    obstruct(goal, lack);
  if (is_instruction)
    overwrite_registers(goal, *term->inferred->defs);
  const Values results = {use.results, count};
  if (!goal->open_subjects.count)
    VEC_PUSH(&goal->steps, (ResultStep){record_name(goal->target->records, use.subject),
                                        use.operands, results, use.definer});
  return results;
}

// Operands

static Value register_value(Goal *goal, const Tree *tree, Layout layout) {
  const Value *const input = register_input(goal, tree->term->physical);
  if (input)
    return *input;
  Value value;
  MeaningUse use = {tree->term->record, {0}, {tree->types, 1}, 1, &value};
  if (!apply_meaning(goal, &use))
    return value;
  const char *const name = tree->term->name;
  if (!field_bit(goal->target->schema, tree->term->record, FIELD_isConstant))
    return opaque_value(goal, layout,
                        (Opaque){OPAQUE_REGISTER, tree->term->index, goal->overwrite_count,
                                 .reason = goal_text(goal, "what %s holds is not known", name)});
  suppose(goal, goal_text(goal, "the constant register %s holds 0", name));
  return number_value(goal, layout, 0);
}

static Value build_leaf(Goal *goal, const Tree *tree) {
  const Layout layout = layout_of(goal, tree->type_count ? tree->types[0] : NO_TYPE);
  switch (tree->term->kind) {
  case TERM_LITERAL:
    return number_value(goal, layout, tree->term->literal);
  case TERM_ZERO_REGISTER:
    return number_value(goal, layout_of(goal, NO_TYPE), 0);
  case TERM_REGISTER:
    return register_value(goal, tree, layout);
  case TERM_REGISTER_CLASS:
  case TERM_POINTER_CLASS:
  case TERM_SUBREGISTER_INDEX:
    return content_value(goal, tree->term->record, "ISD::TargetConstant");
  default:
    return variable_value(goal, layout, BV_UNKNOWN, "an operand of the result has no known value");
  }
}

// The defaults of a definer's operands have no names, so any name is the source's.
Values build_operand(Goal *goal, const Tree *tree) {
  const NamedValues *const known = find_name(&goal->names, tree->name);
  if (known)
    return known->values;
  if (is_exhausted(goal))
    return only_value(goal, number_value(goal, layout_of(goal, NO_TYPE), 0));
  if (tree->term->kind == TERM_INSTRUCTION)
    return run_call(goal, tree, 1);
  if (tree->term->kind == TERM_TRANSFORM)
    return only_value(goal, run_transform(goal, tree, build_operand(goal, tree->children[0])));
  return only_value(goal, build_leaf(goal, tree));
}

Values build_result(Goal *goal) {
  const Pattern *const pattern = goal->pattern;
  const TermKind kind = pattern->result->term->kind;
  if (kind != TERM_INSTRUCTION && kind != TERM_GOAL)
    return build_operand(goal, pattern->result);
  const uint32_t count = goal->source.count;
  const Values values = run_call(goal, pattern->result, count);
  Value *const ordered = ARENA_ARRAY(&goal->pool.arena, Value, count);
  for (uint32_t i = 0; i < count; i++)
    ordered[i] =
        values.items[result_position(pattern, i) < count ? result_position(pattern, i) : i];
  return (Values){ordered, count};
}
