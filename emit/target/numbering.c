// Gives out the numbers, and remembers the names that go with them.
#include "emit/target/numbering.h"

#include "runtime/engine/format.h"
#include "support/containers/hash.h"

#include <assert.h>
#include <ctype.h>

static uint32_t number_of_key(Numbers *numbers, uint64_t key) {
  uint32_t number = int_map_get(&numbers->by_key, key);
  if (!number)
    int_map_put(&numbers->by_key, key, number = numbers->limit++);
  return number;
}

void add_name(Numbering *numbering, unsigned kind, NumberName name) {
  Numbers *const numbers = &numbering->kinds[kind];
  assert(name.number && name.number < numbers->limit);
  VEC_PUSH(&numbers->names, name);
  if (!int_map_get(&numbers->usual, name.number))
    int_map_put(&numbers->usual, name.number, numbers->names.count);
}

uint32_t add_def_name(Numbering *numbering, unsigned kind, const Record *def, uint32_t number) {
  int_map_put(&numbering->kinds[kind].by_record, record_id(def), number);
  if (!record_is_anonymous(def))
    add_name(numbering, kind,
             (NumberName){record_name(numbering->target->records, def), number, true, false});
  return number;
}

uint32_t def_number(const Numbering *numbering, unsigned kind, const Record *def) {
  return int_map_get(&numbering->kinds[kind].by_record, record_id(def));
}

uint32_t number_def(Numbering *numbering, unsigned kind, const Record *def) {
  const uint32_t known = def_number(numbering, kind, def);
  return known ? known : add_def_name(numbering, kind, def, numbering->kinds[kind].limit++);
}

uint32_t number_code(Numbering *numbering, unsigned kind, Code code, uint32_t variety) {
  assert(kind == DAGFOLD_FEATURES || kind == DAGFOLD_HOOKS);
  Numbers *const numbers = &numbering->kinds[kind];
  const uint32_t number = number_of_key(numbers, key_pair(variety, code.text));
  if (number > numbers->code.count)
    VEC_PUSH(&numbers->code, code);
  return number;
}

uint32_t feature_number(Numbering *numbering, const Feature *feature) {
  return number_code(numbering, DAGFOLD_FEATURES, (Code){feature->condition, feature->record}, 0);
}

static const char *const known_opcodes[DF_FIRST_FREE_OPCODE] = {
    [DAGFOLD_TOKEN_FACTOR] = "ISD::TokenFactor",
    [DF_IMM] = "ISD::Constant",
    [DF_TIMM] = "ISD::TargetConstant",
    [DF_FPIMM] = "ISD::ConstantFP",
    [DF_COND] = "ISD::CONDCODE",
    [DF_VT] = "ISD::VALUETYPE",
    [DF_UNDEF] = "ISD::UNDEF",
    [DF_BITCONVERT] = "ISD::BITCAST",
    [DF_BUILD_VECTOR] = "ISD::BUILD_VECTOR",
    [DF_SPLAT_VECTOR] = "ISD::SPLAT_VECTOR",
};

static void number_known_opcodes(Numbering *numbering) {
  Numbers *const opcodes = &numbering->kinds[DAGFOLD_OPCODES];
  for (; opcodes->limit < DF_FIRST_FREE_OPCODE; opcodes->limit++) {
    const char *const text = known_opcodes[opcodes->limit];
    const Symbol symbol = symbol_find(numbering->target->symbols, text, strlen(text));
    if (symbol)
      int_map_put(&opcodes->by_key, symbol, opcodes->limit);
  }
}

// An Opcode string is a name too, though never the usual one where a def has the number.
static void number_node(Numbering *numbering, const NodeDef *node) {
  Numbers *const opcodes = &numbering->kinds[DAGFOLD_OPCODES];
  const uint32_t next = opcodes->limit, number = number_of_key(opcodes, node->opcode);
  add_def_name(numbering, DAGFOLD_OPCODES, node->record, number);
  if (number == next && node->opcode)
    add_name(
        numbering, DAGFOLD_OPCODES,
        (NumberName){symbol_text(numbering->target->symbols, node->opcode), next, false, true});
}

static void number_types(Numbering *numbering) {
  const Target *const target = numbering->target;
  numbering->kinds[DAGFOLD_TYPES].limit = target->types.count;
  for (uint32_t number = 1; number < target->types.count; number++) {
    const ValueType *const type = &target->types.items[number];
    if (type->record)
      add_def_name(numbering, DAGFOLD_TYPES, type->record, number);
    if (!type->record || strcmp(type->name, record_name(target->records, type->record)) != 0)
      add_name(numbering, DAGFOLD_TYPES, (NumberName){type->name, number, false, true});
  }
}

void numbering_start(Numbering *numbering, const Target *target) {
  *numbering = (Numbering){.target = target};
  for (unsigned kind = 0; kind < NUMBERED_KINDS; kind++)
    numbering->kinds[kind].limit = 1;
  number_types(numbering);
  number_known_opcodes(numbering);
  VEC_EACH (node, &target->nodes)
    number_node(numbering, node);
  for (uint32_t opcode = 1; opcode < DF_FIRST_FREE_OPCODE; opcode++)
    add_name(numbering, DAGFOLD_OPCODES, (NumberName){known_opcodes[opcode], opcode, false, true});
  VEC_EACH (each, &target->features)
    add_def_name(numbering, DAGFOLD_FEATURES, (*each)->record, feature_number(numbering, *each));
  VEC_EACH (def, &target->condition_codes)
    number_def(numbering, DAGFOLD_CONDITIONS, *def);
  VEC_EACH (each, &target->subregister_indices)
    number_def(numbering, SUBREGISTER_NAMES, (*each)->record);
}

// White space is left out of the hash, so that the name survives reformatting.
static const char *name_from_code(Numbering *numbering, Symbol code) {
  Buffer text = {0};
  for (const char *at = code ? symbol_text(numbering->target->symbols, code) : ""; *at; at++)
    if (!isspace((unsigned char)*at))
      buffer_char(&text, *at);
  const uint32_t hash = hash_bytes(buffer_string(&text), text.length);
  buffer_free(&text);
  return arena_format(&numbering->arena, "code_%08x", hash);
}

static void name_the_nameless(Numbering *numbering, unsigned kind) {
  const Numbers *const numbers = &numbering->kinds[kind];
  for (uint32_t number = 1; number < numbers->limit; number++)
    if (!int_map_get(&numbers->usual, number)) {
      const char *const name = name_from_code(numbering, numbers->code.items[number - 1].text);
      add_name(numbering, kind, (NumberName){name, number, false, false});
    }
}

void numbering_finish(Numbering *numbering) {
  name_the_nameless(numbering, DAGFOLD_FEATURES);
  name_the_nameless(numbering, DAGFOLD_HOOKS);
}

const char *number_name(const Numbering *numbering, unsigned kind, uint32_t number) {
  const Numbers *const numbers = &numbering->kinds[kind];
  const uint32_t usual = int_map_get(&numbers->usual, number);
  return usual ? numbers->names.items[usual - 1].text : "";
}

uint32_t number_named(const Numbering *numbering, unsigned kind, const char *name) {
  VEC_EACH (known, &numbering->kinds[kind].names)
    if (strcmp(known->text, name) == 0)
      return known->number;
  return 0;
}

void numbering_free(Numbering *numbering) {
  for (unsigned kind = 0; kind < NUMBERED_KINDS; kind++) {
    VEC_FREE(&numbering->kinds[kind].names);
    VEC_FREE(&numbering->kinds[kind].code);
    int_map_free(&numbering->kinds[kind].by_key);
    int_map_free(&numbering->kinds[kind].by_record);
    int_map_free(&numbering->kinds[kind].usual);
  }
  arena_free(&numbering->arena);
}
