// Makes loads, stores and atomic updates.
#include "generator.h"

Value make_address(Generator *generator) {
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

Value emit_load(Generator *generator, Type type, Value address) {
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

void emit_store(Generator *generator, Value value, Value address) {
  Statement store = {STORE, type_of(generator->program, value), I64, 0, 2, {value, address}};
  if (is_word(store.type) && !becomes_atomic(generator, &store, DAGFOLD_RELEASE) &&
      chance(generator->random, 15)) {
    store.type = I8;
    store.access.is_truncating = true;
  }
  choose_access(generator, &store);
  emit(generator, store);
}

Value make_load(Generator *generator, Type type) {
  return emit_load(generator, type, make_address(generator));
}

Value make_atomic(Generator *generator, Type type) {
  Statement atomic = {chance(generator->random, 50) ? FETCH_ADD : SWAP, type, type, 0, 2};
  atomic.operands[0] = make_address(generator);
  atomic.operands[1] = make_value(generator, type);
  atomic.access = (DfgAccess){(uint16_t)generator->machine->types[type],
                              .ordering = DAGFOLD_SEQUENTIALLY_CONSISTENT,
                              .alignment = type_info[type].bits / 8};
  if (chance(generator->random, 30))
    atomic.style = ATOMIC_AS_BINARY;
  else
    choose_access(generator, &atomic);
  return emit(generator, atomic);
}
