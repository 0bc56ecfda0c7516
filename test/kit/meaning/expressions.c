// Makes random expressions and effects, with a bias to the shapes that machines fold.
#include "generator.h"
#include <assert.h>

// From here on only leaves are made, so that the program stays within MOST_STATEMENTS.
enum { ENOUGH_STATEMENTS = 120 };

Value emit(Generator *generator, Statement statement) {
  Program *const program = generator->program;
  assert(program->count < MOST_STATEMENTS);
  statement.block = generator->block;
  program->statements[program->count] = statement;
  return (Value){program->count++, 0};
}

static Value emit_binary(Generator *generator, Op op, Type type, Value left, Value right) {
  return emit(generator, (Statement){op, type, type, 0, 2, {left, right}});
}

static bool is_word(Type type) { return type == I32 || type == I64; }

Type any_word(Generator *generator) { return chance(generator->random, 50) ? I32 : I64; }

Type any_type(Generator *generator) {
  return description.has_all_types && chance(generator->random, 30)
             ? (Type)below(generator->random, FLAGS)
             : any_word(generator);
}

static Op any_op(Generator *generator, const Op *ops, unsigned count) {
  for (;;) {
    const Op op = ops[below(generator->random, count)];
    if (has_node(generator, op, false))
      return op;
  }
}

//--- Leaves

static Value emit_constant(Generator *generator, Type type, int64_t number) {
  return emit(generator, (Statement){CONSTANT, type, type, .number = number});
}

Value make_condition(Generator *generator) {
  return emit_constant(generator, I32, below(generator->random, 14));
}

// Half are at the edges of some width, with or without the bits that the type ignores.
static int64_t any_integer(Random *random) {
  static const unsigned widths[] = {1, 8, 16, 32, 64};
  if (chance(random, 40))
    return (int64_t)below(random, 5) - 1;
  const uint64_t sign = UINT64_C(1) << (PICK(random, widths) - 1);
  const uint64_t numbers[] = {sign, -sign, sign - 1, 2 * sign - 1, 8, random_word(random)};
  return (int64_t)PICK(random, numbers);
}

// Zeros, ones, subnormals, infinities, NaNs with payloads, and anything else.
static uint64_t any_real(Random *random, Type type) {
  const uint64_t sign = UINT64_C(1) << (type_info[type].bits - 1);
  const uint64_t unit = UINT64_C(1) << type_info[type].fraction_bits;
  const uint64_t infinity = sign - unit, one = infinity & ~(sign / 2);
  const uint64_t fraction = random_word(random) % unit, any = random_word(random) % infinity;
  const uint64_t sizes[] = {0, one, fraction, infinity, infinity | unit / 2 | fraction, any, any};
  const uint64_t size = PICK(random, sizes);
  return widen_real(size | (chance(random, 30) ? sign : 0), type);
}

static Value make_constant(Generator *generator, Type type) {
  if (!type_info[type].fraction_bits)
    return emit_constant(generator, type, any_integer(generator->random));
  const int64_t bits = (int64_t)any_real(generator->random, type);
  return emit(generator, (Statement){REAL, type, type, .number = bits});
}

// Finds an earlier result of the type that may be used here, and likes recent ones.
static bool find_value(Generator *generator, Type type, unsigned blocks, Value *found) {
  const Program *const program = generator->program;
  const unsigned readiness = chance(generator->random, 50) ? 50 : 10;
  bool has_found = false;
  for (unsigned i = program->count; i-- > 0;) {
    const Statement *const statement = &program->statements[i];
    const unsigned count = output_count(statement);
    if (generator->is_hidden[i] || !(blocks >> statement->block & 1) ||
        (type == FLAGS ? !has_trait(statement->op, WRITES_FLAGS) || statement->is_glued
                       : !count || statement->result_type != type))
      continue;
    *found = (Value){i, type == FLAGS ? count : below(generator->random, count)};
    has_found = true;
    if (chance(generator->random, readiness))
      break;
  }
  return has_found;
}

static Value make_leaf(Generator *generator, Type type) {
  Value found;
  return chance(generator->random, 70) && find_value(generator, type, generator->dominators, &found)
             ? found
             : make_constant(generator, type);
}

//--- Memory

static Value make_address(Generator *generator) {
  if (chance(generator->random, 25))
    return make_value(generator, I64);
  const Value base = {2 * below(generator->random, 3), 0};
  if (chance(generator->random, 80))
    return base;
  return emit_binary(generator, ADD, I64, base, emit_constant(generator, I64, 8));
}

// Accesses differ in ways that no pattern tests, so that one shows if it is taken for another.
static void choose_access(Generator *generator, Statement *statement) {
  static const Style styles[] = {USUAL, USUAL, USUAL, ACCESS_SET_LATER, ACCESS_SET_LAST};
  Random *const random = generator->random;
  DfgAccess *const access = &statement->access;
  access->type = (uint16_t)generator->machine->types[statement->type];
  access->alignment = (type_info[statement->type].bits + 7) / 8;
  if (chance(random, generator->odd_accesses))
    access->alignment <<= below(random, 3);
  if (chance(random, generator->odd_accesses / 2))
    access->address_space = 1;
  access->is_volatile = chance(random, generator->odd_accesses * 3 / 2);
  if (chance(random, generator->odd_accesses))
    statement->style = PICK(random, styles);
}

static bool becomes_atomic(Generator *generator, Statement *statement, DagfoldOrdering usual) {
  if (!is_word(statement->type) || !chance(generator->random, generator->odd_accesses / 3))
    return false;
  const DagfoldOrdering orderings[] = {DAGFOLD_MONOTONIC, usual, DAGFOLD_SEQUENTIALLY_CONSISTENT};
  statement->access.ordering = (uint8_t)PICK(generator->random, orderings);
  return true;
}

static Value emit_load(Generator *generator, Type type, Value address) {
  Statement load = {LOAD, type, type, 0, 1, {address}};
  if (is_word(type) && !becomes_atomic(generator, &load, DAGFOLD_ACQUIRE) &&
      chance(generator->random, 15)) {
    load.type = I8;
    load.op = chance(generator->random, 50) ? LOAD : LOAD_SIGNED;
    load.access.extension = load.op == LOAD ? DAGFOLD_ZERO_EXTENSION : DAGFOLD_SIGN_EXTENSION;
  }
  choose_access(generator, &load);
  return emit(generator, load);
}

static void emit_store(Generator *generator, Value value, Value address) {
  Statement store = {STORE, type_of(generator->program, value), I64, 0, 2, {value, address}};
  if (is_word(store.type) && !becomes_atomic(generator, &store, DAGFOLD_RELEASE) &&
      chance(generator->random, 15)) {
    store.type = I8;
    store.access.is_truncating = true;
  }
  choose_access(generator, &store);
  emit(generator, store);
}

static Value make_load(Generator *generator, Type type) {
  return emit_load(generator, type, make_address(generator));
}

static Value make_atomic(Generator *generator, Type type) {
  Statement atomic = {chance(generator->random, 50) ? FETCH_ADD : SWAP, type, type, 0, 2};
  atomic.operands[0] = make_address(generator);
  atomic.operands[1] = make_value(generator, type);
  atomic.access = (DfgAccess){(uint16_t)generator->machine->types[type],
                              .ordering = DAGFOLD_SEQUENTIALLY_CONSISTENT,
                              .alignment = type_info[type].bits / 8};
  // dfg_binary takes the result's type from the address.
  if (type == I64 && chance(generator->random, 50))
    atomic.style = ATOMIC_AS_BINARY;
  else
    choose_access(generator, &atomic);
  return emit(generator, atomic);
}

//--- Arithmetic

static void maybe_interleave(Generator *generator) {
  if (!generator->is_pure && generator->depth && chance(generator->random, generator->interleaving))
    make_effect(generator);
}

// Loads are more common here than elsewhere, since that is where they fold.
static Value make_operand(Generator *generator, Type type) {
  const bool is_load =
      !generator->is_pure && generator->rules >> 63 && chance(generator->random, 35);
  const Value value = is_load ? make_load(generator, type) : make_value(generator, type);
  maybe_interleave(generator);
  return value;
}

// Either operand may be computed first.
static Statement with_operands(Generator *generator, Op op, Type type) {
  Statement statement = {op, type, type, 0, 2};
  const unsigned first = below(generator->random, 2);
  statement.operands[first] = make_operand(generator, type);
  statement.operands[!first] = make_operand(generator, type);
  return statement;
}

static Op any_arithmetic(Generator *generator, Type type) {
  static const Op ops[] = {ADD, AND, XOR, ADD, SUB, SUB, MUL, OR};
  return any_op(generator, ops, is_word(type) ? COUNT_OF(ops) : 3);
}

static Value make_arithmetic(Generator *generator, Type type) {
  return emit(generator, with_operands(generator, any_arithmetic(generator, type), type));
}

static Value make_with_constant(Generator *generator, Type type) {
  const Value left = make_operand(generator, type);
  if (is_word(type) && chance(generator->random, 25))
    return emit_binary(generator, SHL, type, left,
                       emit_constant(generator, I64, 1 + below(generator->random, 3)));
  const Value right = make_constant(generator, type);
  return emit_binary(generator, any_arithmetic(generator, type), type, left, right);
}

static Value either_result(Generator *generator, Value value) {
  value.result = below(generator->random, output_count(statement_of(generator, value)));
  return value;
}

static Value make_wide_product(Generator *generator, Type type) {
  return either_result(generator, emit(generator, with_operands(generator, MUL_WIDE, type)));
}

static Value make_division(Generator *generator, Type type) {
  static const Op ops[] = {SDIV, SDIV, UDIV, UREM, DIV_REM};
  Statement division = with_operands(generator, any_op(generator, ops, COUNT_OF(ops)), type);
  if (chance(generator->random, 30))
    division.operands[1] =
        emit_binary(generator, AND, type, division.operands[1], emit_constant(generator, type, 1));
  if (chance(generator->random, 10))
    division.style = DIVISOR_SET_LAST;
  return either_result(generator, emit(generator, division));
}

// All conversions are to or from i64.
static Value make_conversion(Generator *generator, Type type) {
  static const Type others[] = {I32, I32, I1, I8, I16, I128};
  const Type other = description.has_all_types ? PICK(generator->random, others) : I32;
  const Type from = type == I64 ? other : I64;
  const Op op = from > type ? TRUNC : chance(generator->random, 50) ? SEXT : ZEXT;
  return emit(generator, (Statement){op, from, type, 0, 1, {make_operand(generator, from)}});
}

static Value make_load_pair(Generator *generator, Type type) {
  const Value address = make_address(generator);
  Value loads[2];
  for (unsigned i = 0; i < 2; i++) {
    const bool is_same = !i || chance(generator->random, 35);
    loads[i] = emit_load(generator, type, is_same ? address : make_address(generator));
    maybe_interleave(generator);
  }
  const unsigned first = below(generator->random, 2);
  return emit_binary(generator, any_arithmetic(generator, type), type, loads[first], loads[!first]);
}

// Says an earlier statement again, for the pass that merges.
static Value make_repeat(Generator *generator, Type type) {
  Value found;
  if (!find_value(generator, type, 1U << generator->block, &found))
    return make_leaf(generator, type);
  const Statement *const earlier = statement_of(generator, found);
  if (earlier->op == ARGUMENT || earlier->op == PHI || earlier->is_glued)
    return found;
  return (Value){emit(generator, *earlier).statement, found.result};
}

//--- Flags

static Value append_flags(Generator *generator, Statement reader, Value writer) {
  reader.operands[reader.operand_count++] =
      (Value){writer.statement, output_count(statement_of(generator, writer))};
  return emit(generator, reader);
}

static Value make_flag_writer(Generator *generator) {
  static const Op ops[] = {COMPARE,   COMPARE,   SUB_FLAGS,  SUB_FLAGS,
                           ADD_FLAGS, ADD_CARRY, COMPARE_IF, PROBE};
  const bool is_simple = generator->is_pure || chance(generator->random, 50) ||
                         generator->program->count > ENOUGH_STATEMENTS;
  const Op op = any_op(generator, ops, is_simple ? 5 : COUNT_OF(ops));
  if (op == PROBE)
    return emit(generator, (Statement){PROBE, I64});
  Statement writer = with_operands(generator, op, any_word(generator));
  while (writer.operand_count < op_info[op].inputs)
    writer.operands[writer.operand_count++] = make_condition(generator);
  return has_trait(op, READS_FLAGS) ? emit_with_flags(generator, writer, false)
                                    : emit(generator, writer);
}

// Other statements may stand between two that are glued, if they need not run between them: so
// they do not use the run's results, and do not follow a member that has a chain.
static Value emit_glued_run(Generator *generator, Statement last) {
  static const Op firsts[] = {COMPARE, ADD_FLAGS, ADD_FLAGS, PROBE};
  const Op first = firsts[below(generator->random, COUNT_OF(firsts) - generator->is_pure)];
  Statement members[4];
  const unsigned count = chance(generator->random, 70) ? 1 : 1 + below(generator->random, 4);
  const bool has_gaps = first != PROBE && chance(generator->random, 50);
  for (unsigned i = 0; i < count && !has_gaps; i++)
    members[i] = i || first != PROBE
                     ? with_operands(generator, i ? ADD_CARRY : first, any_word(generator))
                     : (Statement){PROBE, I64};
  Value made[COUNT_OF(members)] = {{0}};
  for (unsigned i = 0; i < count; i++) {
    if (has_gaps)
      members[i] = with_operands(generator, i ? ADD_CARRY : first, any_word(generator));
    members[i].is_glued = true;
    made[i] = i ? append_flags(generator, members[i], made[i - 1]) : emit(generator, members[i]);
    generator->is_hidden[made[i].statement] = true;
  }
  if (has_gaps && last.op == ADD_CARRY)
    last.operands[1] = make_operand(generator, last.type);
  // A run that ends with an exit leaves no room in the block for a user.
  for (unsigned i = 0; i < count; i++)
    generator->is_hidden[made[i].statement] = has_trait(last.op, IS_EXIT);
  last.is_glued = true;
  return append_flags(generator, last, made[count - 1]);
}

Value emit_with_flags(Generator *generator, Statement reader, bool may_glue) {
  if (may_glue && has_node(generator, reader.op, true) && chance(generator->random, 35))
    return emit_glued_run(generator, reader);
  const unsigned blocks =
      chance(generator->random, 10) ? generator->dominators : 1U << generator->block;
  Value writer;
  if (!chance(generator->random, generator->sharing + 10) ||
      !find_value(generator, FLAGS, blocks, &writer)) {
    writer = make_flag_writer(generator);
    // The reader's operand is then computed while the flags are live.
    if ((reader.op == CHOOSE || reader.op == ADD_CARRY) && chance(generator->random, 50))
      reader.operands[below(generator->random, 2)] = make_operand(generator, reader.type);
  }
  return append_flags(generator, reader, writer);
}

static Value make_choice(Generator *generator, Type type) {
  Statement choice = with_operands(generator, CHOOSE, type);
  choice.operands[choice.operand_count++] = make_condition(generator);
  return emit_with_flags(generator, choice, true);
}

static Value make_carry(Generator *generator, Type type) {
  return emit_with_flags(generator, with_operands(generator, ADD_CARRY, type), true);
}

static Value make_flagged_arithmetic(Generator *generator, Type type) {
  const Op op = chance(generator->random, 50) ? ADD_FLAGS : SUB_FLAGS;
  return emit(generator, with_operands(generator, op, type));
}

//--- Effects

static Value make_pop(Generator *generator, Type type) {
  const Value first =
      emit(generator, (Statement){chance(generator->random, 70) ? POP : POP_TWO, type, type});
  if (chance(generator->random, 70))
    return first;
  const Value both[] = {first, emit(generator, (Statement){POP, type, type})};
  const unsigned left = below(generator->random, 2);
  return emit_binary(generator, SUB, type, both[left], both[!left]);
}

static Value make_call(Generator *generator, Type type) {
  Statement call = {CALL, I64, I64, 0, 1 + below(generator->random, 3)};
  for (unsigned i = call.operand_count; i-- > 0;)
    call.operands[i] =
        i ? make_value(generator, any_type(generator)) : make_operand(generator, I64);
  const Value result = emit(generator, call);
  return description.calls_have_results && type == I64 ? result : make_leaf(generator, type);
}

static void make_update(Generator *generator) {
  const Type type = any_word(generator);
  const Value address = make_address(generator), early = make_value(generator, type);
  const Value old = emit_load(generator, type, address);
  maybe_interleave(generator);
  const Value other = chance(generator->random, 50) ? early : make_operand(generator, type);
  const Value updated = emit_binary(generator, any_arithmetic(generator, type), type, old, other);
  maybe_interleave(generator);
  emit_store(generator, updated, address);
}

void make_effect(Generator *generator) {
  const unsigned depth = generator->depth, kind = below(generator->random, 10);
  generator->depth -= depth > 2;
  if (generator->program->count > ENOUGH_STATEMENTS) {
    // There is no room for more.
  } else if (kind == 0) {
    make_call(generator, I64);
  } else if (kind == 1 && has_node(generator, REPORT, false)) {
    const Statement report = {REPORT, I64, I64, 0, 1, {make_value(generator, I64)}};
    emit_with_flags(generator, report, true);
  } else if (kind < 4) {
    make_update(generator);
  } else {
    const Value value = make_operand(generator, any_type(generator));
    emit_store(generator, value, make_address(generator));
  }
  generator->depth = depth;
}

//--- The choice among all these

typedef struct Rule {
  Value (*make)(Generator *generator, Type type);
  Op needs;
  bool is_for_words, is_pure;
} Rule;

static const Rule rules[] = {
    {make_arithmetic, ADD, false, true},    {make_arithmetic, ADD, false, true},
    {make_with_constant, ADD, false, true}, {make_with_constant, ADD, false, true},
    {make_conversion, SEXT, false, true},   {make_wide_product, MUL_WIDE, true, true},
    {make_choice, CHOOSE, true, true},      {make_choice, CHOOSE, true, true},
    {make_carry, ADD_CARRY, true, true},    {make_flagged_arithmetic, ADD_FLAGS, true, true},
    {make_repeat, ADD, false, false},       {make_repeat, ADD, false, false},
    {make_division, SDIV, true, false},     {make_load, LOAD, false, false},
    {make_load_pair, LOAD, true, false},    {make_load_pair, LOAD, true, false},
    {make_atomic, SWAP, true, false},       {make_pop, POP, true, false},
    {make_call, CALL, true, false},
};

Value make_value(Generator *generator, Type type) {
  if (!generator->depth || type_info[type].fraction_bits ||
      generator->program->count > ENOUGH_STATEMENTS ||
      chance(generator->random, generator->sharing))
    return make_leaf(generator, type);
  for (unsigned tries = 0; tries < 8; tries++) {
    const unsigned index = below(generator->random, COUNT_OF(rules));
    const Rule *const rule = &rules[index];
    if (generator->rules >> index & 1 && has_node(generator, rule->needs, false) &&
        (is_word(type) || !rule->is_for_words) && (rule->is_pure || !generator->is_pure)) {
      generator->depth--;
      const Value value = rule->make(generator, type);
      generator->depth++;
      return value;
    }
  }
  return make_leaf(generator, type);
}
