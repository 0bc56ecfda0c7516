// Gives out the numbers, and remembers the names that go with them.
#include "emit/target/numbering.h"

#include "runtime/engine/format.h"
#include "support/containers/hash.h"

#include <ctype.h>

static uint32_t number_of_key(Numbers *numbers, uint64_t key) {
  uint32_t number = int_map_get(&numbers->by_key, key);
  if (!number)
    int_map_put(&numbers->by_key, key, number = numbers->limit++);
  return number;
}

static void add_name(Numbers *numbers, NumberName name) {
  VEC_PUSH(&numbers->names, name);
  if (!int_map_get(&numbers->usual, name.number))
    int_map_put(&numbers->usual, name.number, numbers->names.count);
}

// Makes the def's name, if it has a lasting one, a name for the number.
static uint32_t add_def(Numbering *numbering, unsigned kind, const Record *def, uint32_t number) {
  Numbers *const numbers = &numbering->kinds[kind];
  int_map_put(&numbers->by_record, record_id(def), number);
  if (!record_is_anonymous(def))
    add_name(numbers,
             (NumberName){record_name(numbering->target->records, def), number, true, false});
  return number;
}

uint32_t def_number(const Numbering *numbering, unsigned kind, const Record *def) {
  return int_map_get(&numbering->kinds[kind].by_record, record_id(def));
}

static void number_condition_code(Numbering *numbering, const Record *def) {
  add_def(numbering, DAGFOLD_CONDITIONS, def, numbering->kinds[DAGFOLD_CONDITIONS].limit++);
}

static void number_subregister(Numbering *numbering, const Record *def) {
  add_def(numbering, SUBREGISTER_NAMES, def, numbering->kinds[SUBREGISTER_NAMES].limit++);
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
static void number_node(Numbering *numbering, const Record *def, Symbol opcode) {
  Numbers *const opcodes = &numbering->kinds[DAGFOLD_OPCODES];

  const uint32_t next = opcodes->limit;

  if (add_def(numbering, DAGFOLD_OPCODES, def, number_of_key(opcodes, opcode)) == next && opcode)
    add_name(opcodes,
             (NumberName){symbol_text(numbering->target->symbols, opcode), next, false, true});
}

uint32_t opcode_number(const Numbering *numbering, const NodeKind *node) {
  return def_number(numbering, DAGFOLD_OPCODES, node->record);
}

static void number_types(Numbering *numbering) {
  const Target *const target = numbering->target;
  Numbers *const types = &numbering->kinds[DAGFOLD_TYPES];
  for (; types->limit < target->types.count; types->limit++) {
    const ValueType *const type = &target->types.items[types->limit];
    if (type->record)
      add_def(numbering, DAGFOLD_TYPES, type->record, types->limit);
    if (!type->record || strcmp(type->name, record_name(target->records, type->record)) != 0)
      add_name(types, (NumberName){type->name, types->limit, false, true});
  }
}

static uint32_t number_condition(Numbering *numbering, const Record *def, Symbol code) {
  const uint32_t number = number_of_key(&numbering->kinds[DAGFOLD_FEATURES], code);
  if (number > numbering->conditions.count)
    VEC_PUSH(&numbering->conditions, (Condition){code, def});
  return number;
}

uint32_t feature_number(Numbering *numbering, const Feature *feature) {
  return number_condition(numbering, feature->record, feature->condition);
}

uint32_t callee_number(Numbering *numbering, const Intrinsic *intrinsic) {
  const uint32_t known = def_number(numbering, DAGFOLD_INTRINSICS, intrinsic->record);
  return known ? known
               : add_def(numbering, DAGFOLD_INTRINSICS, intrinsic->record,
                         numbering->kinds[DAGFOLD_INTRINSICS].limit++);
}

// `variety` tells apart equal texts that mean different things.
static uint32_t number_hook(Numbering *numbering, Hook hook, uint32_t variety) {
  const uint32_t known = def_number(numbering, DAGFOLD_HOOKS, hook.record);
  if (known)
    return known;
  Numbers *const hooks = &numbering->kinds[DAGFOLD_HOOKS];
  const uint32_t number = number_of_key(hooks, key_pair(variety << 2 | hook.kind, hook.code));
  const bool is_new = number > numbering->hooks.count;
  if (is_new)
    VEC_PUSH(&numbering->hooks, hook);
  if (is_new && hook.kind == HOOK_COMPLEX && hook.code && !numbering->target->dialect->has_c_code) {
    const char *const function = symbol_text(numbering->target->symbols, hook.code);
    if (strcmp(function, record_name(numbering->target->records, hook.record)) != 0)
      add_name(hooks, (NumberName){function, number, false, false});
  }
  return add_def(numbering, DAGFOLD_HOOKS, hook.record, number);
}

uint32_t predicate_hook(Numbering *numbering, const NodePredicate *predicate) {
  return number_hook(numbering, (Hook){HOOK_PREDICATE, predicate->code, predicate->record, 0},
                     predicate->code_kind);
}

uint32_t complex_hook(Numbering *numbering, const ComplexPattern *complex) {
  return number_hook(
      numbering, (Hook){HOOK_COMPLEX, complex->function, complex->record, complex->operand_count},
      complex->operand_count);
}

uint32_t transform_hook(Numbering *numbering, const Transform *transform) {
  const uint32_t input = transform->input ? opcode_number(numbering, transform->input) : 0;
  const HookKind kind = input == DF_IMM || input == DF_TIMM ? HOOK_NUMBER : HOOK_OPERAND;
  return number_hook(numbering, (Hook){kind, transform->code, transform->record, 1}, 0);
}

static void number_defs(Numbering *numbering) {
  const Target *const target = numbering->target;
  VEC_EACH (node, &target->nodes)
    number_node(numbering, node->record, node->opcode);
  VEC_EACH (feature, &target->features)
    add_def(numbering, DAGFOLD_FEATURES, (*feature)->record, feature_number(numbering, *feature));
  VEC_EACH (def, &target->condition_codes)
    number_condition_code(numbering, *def);
  VEC_EACH (index, &target->subregister_indices)
    number_subregister(numbering, (*index)->record);
}

void numbering_start(Numbering *numbering, const Target *target) {
  *numbering = (Numbering){.target = target};
  for (unsigned kind = 0; kind < NUMBERED_KINDS; kind++)
    numbering->kinds[kind].limit = 1;
  number_types(numbering);
  number_known_opcodes(numbering);
  number_defs(numbering);
  for (uint32_t opcode = 1; opcode < DF_FIRST_FREE_OPCODE; opcode++)
    add_name(&numbering->kinds[DAGFOLD_OPCODES],
             (NumberName){known_opcodes[opcode], opcode, false, true});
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
  Numbers *const numbers = &numbering->kinds[kind];
  for (uint32_t number = 1; number < numbers->limit; number++) {
    const Symbol code = kind == DAGFOLD_HOOKS ? numbering->hooks.items[number - 1].code
                                              : numbering->conditions.items[number - 1].code;
    if (!int_map_get(&numbers->usual, number))
      add_name(numbers, (NumberName){name_from_code(numbering, code), number, false, false});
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
    int_map_free(&numbering->kinds[kind].by_key);
    int_map_free(&numbering->kinds[kind].by_record);
    int_map_free(&numbering->kinds[kind].usual);
  }
  VEC_FREE(&numbering->hooks);

  VEC_FREE(&numbering->conditions);
  arena_free(&numbering->arena);
}
