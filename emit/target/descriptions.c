// Writes the DagfoldTarget: the types, names, registers and instructions, for the host to read.
#include "emit/c/c.h"
#include "emit/c/text_pool.h"
#include "emit/isel/write/write.h"
#include "emit/target/nodes.h"

// The members of the structs in runtime/engine/target.h.
enum { NAME_MEMBERS = 2, INSTRUCTION_MEMBERS = 3, SHAPE_MEMBERS = 7, OPERAND_MEMBERS = 11 };

enum { NO_FLAGS_RESULT = 0xffff };

typedef struct Describer {
  const PatternSet *set;
  const Target *target;
  TextPool text;
  WordPool lists, shapes, operand_lists, operands, name_lists;
  WordVec instructions, names, scratch;
  uint32_t *signature_operands; // by index: the offset of its list
  bool *is_movable;             // by a register's index: whether it is anything but flags
  Buffer pointing;              // the tables that point into the others, and so must follow them
} Describer;

static uint32_t add_symbol(Describer *describer, Symbol symbol) {
  return symbol ? text_pool_add(&describer->text, symbol_text(describer->target->symbols, symbol))
                : 0;
}

static uint32_t end_list(Describer *describer) {
  if (!describer->scratch.count)
    return 0;
  VEC_PUSH(&describer->scratch, 0);
  return word_pool_take(&describer->lists, &describer->scratch, 0);
}

static uint32_t add_registers(Describer *describer, const Register *const *items, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(&describer->scratch, register_number(items[i]));
  return end_list(describer);
}

static uint32_t add_operand(Describer *describer, const Signature *signature,
                            const Operand *operand, uint32_t part) {
  const uint32_t position = operand->first + part;
  const MachineOperand *const machine = &signature->machine_operands.items[position];

  const bool is_tied = machine->tied_to != NOT_TIED && (uint32_t)machine->tied_to < position;
  const uint32_t row[OPERAND_MEMBERS] = {
      add_symbol(describer, operand->name),
      machine->name == operand->name ? 0 : add_symbol(describer, machine->name),
      text_pool_add(&describer->text, operand->class->name),
      add_symbol(describer, operand->class->print_method),
      machine->class == operand->class ? 0 : add_symbol(describer, machine->class->print_method),
      part,
      operand->count,
      class_number(machine->class->register_class),
      machine->class->type,
      is_tied ? (uint32_t)machine->tied_to : UINT32_MAX,
      machine->is_early_clobber,
  };
  return word_pool_add(&describer->operands, row, OPERAND_MEMBERS) / OPERAND_MEMBERS;
}

static uint32_t add_operand_list(Describer *describer, const Signature *signature) {
  uint32_t *const known = &describer->signature_operands[signature->index];
  if (*known)
    return *known;
  VEC_EACH (operand, &signature->operands)
    for (uint32_t part = 0; part < operand->count; part++)
      VEC_PUSH(&describer->scratch, add_operand(describer, signature, operand, part));
  return *known = word_pool_take(&describer->operand_lists, &describer->scratch, 0);
}

// Whether an allocator can copy a value from a member of the class and back. One sign alone is too
// weak: a class is allocatable by default, and may exist only to give the flags a type.
static bool moves_values(const RegisterClass *class, bool is_operand) {
  if (class->copy_cost < 0)
    return false;
  return class->is_allocatable + is_operand + (class->members.count > 1) >= 2;
}

static bool *find_movable_registers(const Target *target) {
  bool *const is_operand = memory_zeroed(target->register_classes.count + 1, sizeof(bool));
  bool *const is_movable = memory_zeroed(target->registers.count + 1, sizeof(bool));
  VEC_EACH (signature, &target->signatures)
    VEC_EACH (operand, &(*signature)->machine_operands)
      is_operand[class_number(operand->class->register_class)] = true;
  VEC_EACH (class, &target->register_classes)
    if (moves_values(*class, is_operand[class_number(*class)]))
      VEC_EACH (member, &(*class)->members)
        is_movable[(*member)->index] = true;
  free(is_operand);
  return is_movable;
}

static uint32_t first_flags_result(const Describer *describer, const Instruction *instruction,
                                   uint32_t output_count) {
  for (uint32_t i = 0; i < output_count; i++) {
    const RegisterClass *const class =
        instruction->signature->machine_operands.items[i].class->register_class;
    if (class && class->members.count == 1 &&
        !describer->is_movable[class->members.items[0]->index])
      return i;
  }
  const RegisterList *const defs = inferred_of(describer->set, instruction)->defs;
  for (uint32_t i = 0; i < defs->count && output_count + i < NO_FLAGS_RESULT; i++)
    if (!describer->is_movable[defs->items[i]->index])
      return output_count + i;
  return NO_FLAGS_RESULT;
}

static bool never_traps(const Instruction *instruction) {
  return !((instruction->set_flags | instruction->unset_flags) >> INSTRUCTION_MAY_TRAP & 1);
}

static uint32_t public_flags(const Instruction *instruction, const InferredInstruction *inferred) {
#define FLAG(name) (instruction_is(inferred, INSTRUCTION_##name) ? DAGFOLD_##name : 0U)
  return FLAG(MAY_LOAD) | FLAG(MAY_STORE) | FLAG(HAS_SIDE_EFFECTS) | FLAG(IS_TERMINATOR) |
         FLAG(IS_BRANCH) | FLAG(IS_INDIRECT_BRANCH) | FLAG(IS_BARRIER) | FLAG(IS_CALL) |
         FLAG(IS_RETURN) | FLAG(IS_COMPARE) | FLAG(IS_COMMUTABLE) | FLAG(IS_MOVE_IMMEDIATE) |
         FLAG(IS_MOVE_REGISTER) | FLAG(IS_REMATERIALIZABLE) | FLAG(IS_PSEUDO) |
         FLAG(HAS_DELAY_SLOT) | FLAG(USES_CUSTOM_INSERTER) | FLAG(MAY_TRAP) |
         (never_traps(instruction) ? DAGFOLD_NEVER_TRAPS : 0U) |
         (instruction->signature->is_variadic ? DAGFOLD_IS_VARIADIC : 0U);
#undef FLAG
}

static void add_instruction_row(Describer *describer, const char *name, Symbol assembly,
                                const uint32_t shape[SHAPE_MEMBERS]) {
  VEC_PUSH(&describer->instructions, text_pool_add(&describer->text, name));
  VEC_PUSH(&describer->instructions, add_symbol(describer, assembly));
  VEC_PUSH(&describer->instructions,
           word_pool_add(&describer->shapes, shape, SHAPE_MEMBERS) / SHAPE_MEMBERS);
}

static void add_instruction(Describer *describer, const Instruction *instruction) {
  const Signature *const signature = instruction->signature;
  const InferredInstruction *const inferred = inferred_of(describer->set, instruction);
  const uint32_t outputs = inferred->result_count;
  const uint32_t operands = add_operand_list(describer, signature);
  const uint32_t uses = add_registers(describer, instruction->uses.items, instruction->uses.count);
  const uint32_t defs = add_registers(describer, inferred->defs->items, inferred->defs->count);
  const uint32_t count = signature->machine_operands.count;
  const uint32_t output_count =
      outputs < signature->operands.count ? signature->operands.items[outputs].first : count;
  const uint32_t shape[SHAPE_MEMBERS] = {operands,
                                         uses,
                                         defs,
                                         public_flags(instruction, inferred),
                                         count,
                                         output_count,
                                         first_flags_result(describer, instruction, output_count)};
  add_instruction_row(describer, instruction->name, instruction->assembly, shape);
}

// Instruction 0 is none, and DAGFOLD_COPY comes next.
static void add_instructions(Describer *describer) {
  words_append_zeros(&describer->instructions, INSTRUCTION_MEMBERS);
  const uint32_t plain[OPERAND_MEMBERS] = {0, 0, 0, 0, 0, 0, 1, 0, 0, UINT32_MAX, 0};
  const uint32_t row =
      word_pool_add(&describer->operands, plain, OPERAND_MEMBERS) / OPERAND_MEMBERS;
  const uint32_t rows[] = {row, row};
  const uint32_t copy[SHAPE_MEMBERS] = {word_pool_add(&describer->operand_lists, rows, 2),
                                        0,
                                        0,
                                        DAGFOLD_IS_PSEUDO,
                                        2,
                                        1,
                                        NO_FLAGS_RESULT};
  add_instruction_row(describer, "DAGFOLD_COPY", NO_SYMBOL, copy);
  VEC_EACH (instruction, &describer->target->instructions)
    add_instruction(describer, *instruction);
}

static void add_types(Describer *describer) {
  Buffer *const out = &describer->pointing;
  buffer_text(out, "static const DagfoldType df_types[] = {\n");
  VEC_EACH (each, &describer->target->types) {
    const DagfoldType type = describe_type(each);
    buffer_format(out, "{DF_TEXT(%u),%u,%u,%u},\n", text_pool_add(&describer->text, type.name),
                  type.bits, type.element, type.flags);
  }
  buffer_text(out, "};\n\n");
}

static uint32_t add_alt_names(Describer *describer, const Register *physical) {

  if (!physical->alt_names.count)
    return 0;
  VEC_PUSH(&describer->scratch, physical->alt_names.count);
  VEC_EACH (name, &physical->alt_names)
    VEC_PUSH(&describer->scratch, add_symbol(describer, *name));
  return word_pool_take(&describer->name_lists, &describer->scratch, 0);
}

static void add_register_file(Describer *describer) {
  Buffer *const out = &describer->pointing;
  buffer_text(out, "static const DagfoldRegister df_registers[] = {\n"
                   "{\"\",\"\",df_lists,0,0,df_lists,0},\n");
  VEC_EACH (each, &describer->target->registers) {
    const Register *const physical = *each;
    const uint32_t name = text_pool_add(&describer->text, physical->name);
    const char *const assembly = physical->assembly_name ? physical->assembly_name : "";
    const uint32_t alt_names = add_alt_names(describer, physical);
    const uint32_t aliases =
        add_registers(describer, physical->aliases.items, physical->aliases.count);
    buffer_format(out, "{DF_TEXT(%u),DF_TEXT(%u),df_lists+%u,%u,%u,df_lists+%u,%d},\n", name,
                  text_pool_add(&describer->text, assembly),
                  add_registers(describer, physical->parts.items, physical->parts.count),
                  physical->encoding, alt_names, aliases, !describer->is_movable[physical->index]);
  }
  buffer_text(out, "};\n\nstatic const DagfoldRegisterClass df_classes[] = {\n"
                   "{\"\",df_lists,df_lists,0,0},\n");
  VEC_EACH (each, &describer->target->register_classes) {
    const RegisterClass *const class = *each;
    const uint32_t members = add_registers(describer, class->members.items, class->members.count);
    VEC_EACH (type, &class->type_list)
      VEC_PUSH(&describer->scratch, *type);
    buffer_format(out, "{DF_TEXT(%u),df_lists+%u,df_lists+%u,%u,%d},\n",
                  text_pool_add(&describer->text, class->name), members, end_list(describer),
                  class->members.count, class->is_allocatable);
  }
  buffer_text(out, "};\n\n");
}

static void add_target(Describer *describer, const Matcher *matcher, const char *prefix) {
  const Target *const target = describer->target;
  Buffer *const out = &describer->pointing;
  buffer_format(out,
                "const DagfoldTarget %s_target = {\n"
                "    DF_TEXT(%u), %s_select, %u, %u, %u, %u, %u,\n"
                "    df_types, df_registers, df_classes,\n    {\n",
                prefix, text_pool_add(&describer->text, target->name), prefix, target->types.count,
                target->registers.count + 1, target->register_classes.count + 1,
                describer->instructions.count / INSTRUCTION_MEMBERS,
                matcher->set->patterns.count + 1);
  for (unsigned kind = 0; kind < DAGFOLD_NAME_KINDS; kind++) {
    const Numbers *const numbers = &matcher->numbering.kinds[kind];
    buffer_format(out, "        {df_names + %u, %u, %u},\n", describer->names.count / NAME_MEMBERS,
                  numbers->names.count, numbers->limit);
    VEC_EACH (name, &numbers->names) {
      VEC_PUSH(&describer->names, text_pool_add(&describer->text, name->text));
      VEC_PUSH(&describer->names, name->number);
    }
  }
  buffer_format(out,
                "    },\n    DF_TEXT(%u), DF_TEXT(0), df_lists, df_instruction_rows,\n"
                "    df_shape_rows, df_operand_lists, df_operand_rows, df_name_lists,\n"
                "    df_node_rows, df_type_rules};\n\n",
                add_symbol(describer, target->register_prefix));
}

static void write_pool(Buffer *out, const char *type, const char *name, WordPool *pool,
                       unsigned members) {
  c_table(out, type, name, &pool->words, members);
  word_pool_free(pool);
}

static void write_nodes(const Matcher *matcher, Buffer *out) {
  WordVec rows = {0};
  WordPool rules = {0};
  word_pool_start(&rules, TYPE_RULE_MEMBERS);
  describe_nodes(&matcher->numbering, &rows, &rules);
  c_table(out, "DagfoldNodeRow", "node_rows", &rows, NODE_MEMBERS);
  write_pool(out, "DagfoldTypeRule", "type_rules", &rules, TYPE_RULE_MEMBERS);
  VEC_FREE(&rows);
}

void write_descriptions(const Matcher *matcher, const SelectorFiles *files, Buffer *out) {
  Describer describer = {.target = matcher->set->target, .set = matcher->set};
  describer.signature_operands =
      memory_zeroed(describer.target->signatures.count + 1, sizeof(uint32_t));
  describer.is_movable = find_movable_registers(describer.target);
  word_pool_start(&describer.lists, 1);
  word_pool_start(&describer.shapes, SHAPE_MEMBERS);
  word_pool_start(&describer.operand_lists, 1);
  word_pool_start(&describer.operands, OPERAND_MEMBERS);
  word_pool_start(&describer.name_lists, 1);
  add_instructions(&describer);
  add_types(&describer);
  add_register_file(&describer);
  add_target(&describer, matcher, files->prefix);

  text_pool_finish(&describer.text, out);
  write_pool(out, "uint16_t", "lists", &describer.lists, 1);
  write_pool(out, "DagfoldShapeRow", "shape_rows", &describer.shapes, SHAPE_MEMBERS);
  write_pool(out, "uint32_t", "operand_lists", &describer.operand_lists, 1);
  write_pool(out, "DagfoldOperandRow", "operand_rows", &describer.operands, OPERAND_MEMBERS);
  write_pool(out, "uint32_t", "name_lists", &describer.name_lists, 1);
  c_table(out, "DagfoldInstructionRow", "instruction_rows", &describer.instructions,
          INSTRUCTION_MEMBERS);
  c_table(out, "DagfoldName", "names", &describer.names, NAME_MEMBERS);
  write_nodes(matcher, out);
  buffer_write(out, describer.pointing.data, describer.pointing.length);
  buffer_free(&describer.pointing);
  VEC_FREE(&describer.instructions);
  VEC_FREE(&describer.names);
  VEC_FREE(&describer.scratch);
  free(describer.signature_operands);
  free(describer.is_movable);
}
