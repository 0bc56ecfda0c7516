// Looks up a description's names in its target.
#include "microcode.h"
#include <stdlib.h>

static const NodeName common_nodes[] = {
    {"imm", CONSTANT},
    {"add", ADD},
    {"sub", SUB},
    {"mul", MUL},
    {"and", AND},
    {"or", OR},
    {"xor", XOR},
    {"shl", SHL},
    {"sdiv", SDIV},
    {"udiv", UDIV},
    {"sext", SEXT},
    {"zext", ZEXT},
    {"trunc", TRUNC},
    {"ld", LOAD},
    {"atomic_load", LOAD},
    {"st", STORE},
    {"atomic_store", STORE},
    {"atomic_load_add", FETCH_ADD},
    {"atomic_swap", SWAP},
    {"br", JUMP},
    {NULL},
};

void *allocate(size_t count, size_t size) {
  void *const memory = calloc(count, size);
  if (!memory)
    abort();
  return memory;
}

unsigned find_name(DagfoldNameKind kind, const char *name) {
  const unsigned number = dagfold_find(description.target, kind, name);
  if (!number) {
    fprintf(stderr, "the target lacks '%s'\n", name);
    exit(2);
  }
  return number;
}

static void add_nodes(Machine *machine, const NodeName *node) {
  for (; node->name; node++) {
    const unsigned opcode = find_name(DAGFOLD_OPCODES, node->name);
    machine->opcodes[node->op][node->is_glued] = opcode;
    machine->nodes[opcode] = node;
  }
}

Machine open_machine(void) {
  const DagfoldTarget *const target = description.target;
  Machine machine = {
      .target = target,
      .flags_register = dagfold_find_register(target, description.flags_register),
      .nodes = allocate(target->names[DAGFOLD_OPCODES].limit, sizeof *machine.nodes),
      .microcode = allocate(target->instruction_limit, sizeof *machine.microcode),
      .hooks = allocate(target->names[DAGFOLD_HOOKS].limit + 1, sizeof *machine.hooks),
      .features = allocate(target->names[DAGFOLD_FEATURES].limit, sizeof *machine.features),
  };
  for (Type type = 0; type < TYPE_COUNT; type++)
    machine.types[type] =
        find_name(DAGFOLD_TYPES, type == FLAGS ? description.flags_type : type_info[type].name);
  add_nodes(&machine, common_nodes);
  add_nodes(&machine, description.nodes);
  for (unsigned i = 1; i < target->instruction_limit; i++) {
    const DagfoldInstruction instruction = dagfold_instruction(target, i);
    char meaning[MOST_TEXT];
    if (description.meaning_of(&instruction, meaning, sizeof meaning))
      machine.microcode[i] = parse_microcode(meaning);
  }
  if (description.set_hooks)
    description.set_hooks(machine.hooks);
  return machine;
}

void close_machine(Machine *machine) {
  for (unsigned i = 0; i < machine->target->instruction_limit; i++)
    free(machine->microcode[i].words);
  free(machine->nodes);
  free(machine->microcode);
  free(machine->hooks);
  free(machine->features);
}

Type type_from_number(const Machine *machine, unsigned number) {
  Type type = 0;
  while (type < FLAGS && machine->types[type] != number)
    type++;
  return type;
}
