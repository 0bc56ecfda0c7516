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

// A class with a transform tests what goes into that, though the same may come out of a number that
// passes. What a complex pattern gives is its hook's business, and what a nonterminal gives is
// checked in its rules.
static void check_range(Goal *goal, Demand demand, const Value *value) {
  const Schema *const schema = goal->target->schema;
  const OperandClass *const class = demand.operand->class;
  if (class->register_class || !is_a(schema, class->record, CLASS_PatFrags))
    return;
  NodePredicate test = {class->record, class->name};
  read_predicate_code(schema, class->record, &test);
  const Record *const transform = field_record(schema, class->record, FIELD_OperandTransform);
  const bool has_transform = field_string(schema, transform, FIELD_XFormFunction);
  if (has_transform)
    value = value->transform && value->transform->record == transform ? value->subject : NULL;
  if (!test.code || !value)
    return;
  if (value->complex && value->complex->nonterminal)
    note_demand(goal->prover,
                (Demand){demand.instruction, demand.operand, value->complex, value->part});
  if (value->complex || !value->is_number)
    return;
  const Values subject = {value, 1};
  const char *const text = goal_text(goal, "operand $%s of '%s' takes %s, but gets",
                                     symbol_text(goal->target->symbols, demand.operand->name),
                                     demand.instruction->name, class->name);
  const Bv *misses = bv_not(&goal->pool, run_test(goal, &test, NULL, subject, true));
  if (has_transform)
    misses = bv_and(&goal->pool, misses,
                    bv_variable(&goal->pool, 1, BV_UNKNOWN,
                                goal_text(goal, "'%s' is given a number that '%s' rejects",
                                          name_of(schema, transform), class->name)));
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

static Values build_operands(Goal *goal, const Tree *call) {
  Trees trees = {0};
  VEC(Value) values = {0};
  list_operands(goal->prover->set, call, &trees);
  VEC_EACH (tree, &trees) {
    const Values parts = build_operand(goal, *tree);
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
                        (Opaque){OPAQUE_REGISTER, tree->term->index,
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
