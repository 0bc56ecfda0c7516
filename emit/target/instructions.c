// Describes the instructions. Those that differ only in name and assembly share a shape row, and
// equal operands share an operand row.
#include "emit/target/describer.h"
#include "patterns/encoding/encodings.h"

#include <assert.h>

// The runtime's rows in words alone, so that a pool can intern them.

typedef struct OperandRow {
  uint32_t name, part_name, kind, print_method, part_print_method;
  uint32_t part, part_count, register_class, type;
  uint32_t tied_to; // from 1
  uint32_t is_early_clobber;
} OperandRow;

typedef struct ShapeRow {
  uint32_t operands, implicit_uses, implicit_defs, flags;
  uint32_t operand_count, output_count, first_flags_result, size;
} ShapeRow;

enum { NO_FLAGS_RESULT = UINT16_MAX };

typedef struct InstructionTables {
  Describer *describer;
  WordPool shapes, operand_lists, operands;
  VEC(const char *) owners;     // the first instruction of each shape row
  uint32_t *signature_operands; // by index: the offset of its list, or 0
  Encodings *encodings;         // on the prelude, where an Inst needs no Size; or null
  uint32_t row_count;           // so far, in a pruned target
} InstructionTables;

// clang-format off
#define PUBLIC_FLAGS(X)                                                                            \
  X(MAY_LOAD) X(MAY_STORE) X(HAS_SIDE_EFFECTS) X(IS_TERMINATOR) X(IS_BRANCH) X(IS_INDIRECT_BRANCH) \
  X(IS_BARRIER) X(IS_CALL) X(IS_RETURN) X(IS_COMPARE) X(IS_COMMUTABLE) X(IS_MOVE_IMMEDIATE)        \
  X(IS_MOVE_REGISTER) X(IS_REMATERIALIZABLE) X(IS_PSEUDO) X(HAS_DELAY_SLOT)                        \
  X(USES_CUSTOM_INSERTER) X(MAY_TRAP)
// clang-format on

#define FLAG_SYMBOL(name) C_SYMBOL(DAGFOLD_##name),
static const CSymbol instruction_flags[] = {
    PUBLIC_FLAGS(FLAG_SYMBOL) C_SYMBOL(DAGFOLD_IS_VARIADIC), C_SYMBOL(DAGFOLD_NEVER_TRAPS), {0}};

static uint32_t public_flags(const Instruction *instruction, uint32_t flags) {
  const bool may_trap = (flags | instruction->unset_flags) >> INSTRUCTION_MAY_TRAP & 1;
  uint32_t result = (may_trap ? 0U : DAGFOLD_NEVER_TRAPS) |
                    (instruction->signature->is_variadic ? DAGFOLD_IS_VARIADIC : 0U);
#define ADD_FLAG(name) result |= flags >> INSTRUCTION_##name & 1 ? DAGFOLD_##name : 0U;
  PUBLIC_FLAGS(ADD_FLAG)
#undef ADD_FLAG
  return result;
}

static uint32_t add_operand(InstructionTables *tables, const Signature *signature,
                            const Operand *operand, uint32_t part) {
  Describer *const describer = tables->describer;
  const uint32_t position = operand->first + part;
  const MachineOperand *const machine = &signature->machine_operands.items[position];
  const bool is_tied = machine->tied_to != NOT_TIED && (uint32_t)machine->tied_to < position;
  OperandRow row = {.part = part,
                    .part_count = operand->count,
                    .register_class = class_number(machine->class->register_class),
                    .type = machine->class->type,
                    .tied_to = is_tied ? (uint32_t)machine->tied_to + 1 : 0,
                    .is_early_clobber = machine->is_early_clobber};
  // One at a time, since the order decides the offsets.
  row.name = add_symbol(describer, operand->name);
  if (machine->name != operand->name)
    row.part_name = add_symbol(describer, machine->name);
  row.kind = c_text_pool_add(&describer->text, operand->class->name);
  row.print_method = add_symbol(describer, operand->class->print_method);
  if (machine->class != operand->class)
    row.part_print_method = add_symbol(describer, machine->class->print_method);
  return WORD_POOL_ADD_ROWS(&tables->operands, &row, 1);
}

static uint32_t add_operand_list(InstructionTables *tables, const Signature *signature) {
  uint32_t *const known = &tables->signature_operands[signature->index];
  WordVec *const run = &tables->describer->run;
  if (*known)
    return *known;
  VEC_EACH (operand, &signature->operands)
    for (uint32_t part = 0; part < operand->count; part++)
      VEC_PUSH(run, add_operand(tables, signature, operand, part));
  return *known = word_pool_take(&tables->operand_lists, run, 0);
}

static uint32_t first_flags_result(const Describer *describer, const Signature *signature,
                                   uint32_t output_count, RegisterList defs) {
  for (uint32_t i = 0; i < output_count; i++) {
    const RegisterClass *const class = signature->machine_operands.items[i].class->register_class;
    if (class && class->members.count == 1 && describer->is_flags[class->members.items[0]->index])
      return i;
  }
  for (uint32_t i = 0; i < defs.count && output_count + i < NO_FLAGS_RESULT; i++)
    if (describer->is_flags[defs.items[i]->index])
      return output_count + i;
  return NO_FLAGS_RESULT;
}

static InstructionFacts facts_of(const Describer *describer, const Instruction *instruction) {
  if (describer->options->facts)
    return describer->options->facts[instruction->index];
  return (InstructionFacts){instruction->set_flags, instruction->signature->out_count,
                            instruction->defs};
}

static uint32_t add_shape(InstructionTables *tables, const Instruction *instruction) {
  Describer *const describer = tables->describer;
  const Signature *const signature = instruction->signature;
  const InstructionFacts facts = facts_of(describer, instruction);
  assert(facts.result_count <= signature->operands.count);
  ShapeRow row = {.flags = public_flags(instruction, facts.flags),
                  .operand_count = signature->machine_operands.count,
                  .size = instruction->size};
  if (!row.size && tables->encodings)
    row.size = only_size(&tables->encodings->all[instruction->index]);
  row.operands = add_operand_list(tables, signature);
  row.implicit_uses = add_registers(describer, instruction->uses);
  row.implicit_defs = add_registers(describer, facts.defs);
  row.output_count = facts.result_count < signature->operands.count
                         ? signature->operands.items[facts.result_count].first
                         : row.operand_count;
  row.first_flags_result = first_flags_result(describer, signature, row.output_count, facts.defs);
  return WORD_POOL_ADD_ROWS(&tables->shapes, &row, 1);
}

static uint32_t add_copy_shape(InstructionTables *tables) {
  const OperandRow plain = {.part_count = 1};
  const uint32_t operand = WORD_POOL_ADD_ROWS(&tables->operands, &plain, 1);
  const uint32_t operands[] = {operand, operand};
  const ShapeRow row = {.operands =
                            word_pool_add(&tables->operand_lists, operands, COUNT_OF(operands)),
                        .flags = DAGFOLD_IS_PSEUDO,
                        .operand_count = COUNT_OF(operands),
                        .output_count = 1,
                        .first_flags_result = NO_FLAGS_RESULT};
  return WORD_POOL_ADD_ROWS(&tables->shapes, &row, 1);
}

static void write_row(InstructionTables *tables, uint32_t number, const char *name, Symbol assembly,
                      uint32_t shape) {
  Describer *const describer = tables->describer;
  CWriter *const c = describer->c;
  if (shape > tables->owners.count)
    VEC_PUSH(&tables->owners, name);
  if (describer->target->pruning)
    c_at(c, NULL, tables->row_count++);
  else
    c_at(c, &describer->names[INSTRUCTION_NAMES], number);
  c_open_row(c, NULL);
  c_text_offset(c, "name", &describer->text, c_text_pool_add(&describer->text, name));
  c_text_offset(c, "assembly", &describer->text, add_symbol(describer, assembly));
  c_number(c, "shape", shape);
  c_close(c);
}

static void write_instruction_rows(InstructionTables *tables) {
  Describer *const describer = tables->describer;
  c_open_table(describer->c,
               instruction_limit(describer->target) - count_left_out(describer->target),
               (CTable){"DagfoldInstructionRow", "444", "df_instruction_rows"});
  write_row(tables, 0, "", NO_SYMBOL, 0);
  write_row(tables, DAGFOLD_COPY, "DAGFOLD_COPY", NO_SYMBOL, add_copy_shape(tables));
  VEC_EACH (each, &describer->target->instructions)
    if (!is_left_out(describer->target, *each))
      write_row(tables, instruction_number(*each), (*each)->name, (*each)->assembly,
                add_shape(tables, *each));
  c_close(describer->c);
}

static void write_instruction_groups(CWriter *c, const Target *target) {
  const uint32_t count = (instruction_limit(target) - 1) / DAGFOLD_GROUP_SIZE + 1;
  uint32_t *const members = memory_zeroed(count, sizeof *members);
  members[0] = 1U << 0 | 1U << DAGFOLD_COPY;
  VEC_EACH (each, &target->instructions) {
    const uint32_t number = instruction_number(*each);
    if (!is_left_out(target, *each))
      members[number / DAGFOLD_GROUP_SIZE] |= 1U << number % DAGFOLD_GROUP_SIZE;
  }
  c_open_array(c, count, "static const DagfoldInstructionGroup df_instruction_groups[]");
  for (uint32_t i = 0, row = 0; i < count; row += (uint32_t)__builtin_popcount(members[i++])) {
    c_open_row(c, NULL);
    c_number(c, "members", members[i]);
    c_number(c, "first_row", row);
    c_close(c);
  }
  c_close(c);
  free(members);
}

static void write_shape_rows(CWriter *c, const InstructionTables *tables) {
  static const CSymbol no_result[] = {C_SYMBOL(UINT16_MAX), {0}};
  const WordPool *const pool = &tables->shapes;
  const ShapeRow *const rows = (const ShapeRow *)pool->words.items;
  const uint32_t count = pool->words.count / ROW_WORDS(*rows);
  c_open_table(c, count, (CTable){"DagfoldShapeRow", "44442224", "df_shape_rows"});
  for (const ShapeRow *row = rows; row != rows + count; row++) {
    if (row != rows)
      c_comment(c, "For instructions like %s", tables->owners.items[row - rows - 1]);
    c_at(c, NULL, (uint32_t)(row - rows));
    c_open_row(c, NULL);
    c_number(c, "operands", row->operands);
    c_number(c, "implicit_uses", row->implicit_uses);
    c_number(c, "implicit_defs", row->implicit_defs);
    c_symbol(c, "flags", instruction_flags, row->flags);
    c_number(c, "operand_count", row->operand_count);
    c_number(c, "output_count", row->output_count);
    c_symbol(c, "first_flags_result", no_result, row->first_flags_result);
    c_number(c, "size", row->size);
    c_close(c);
  }
  c_close(c);
}

static void write_operand_rows(const Describer *describer, const WordPool *pool) {
  CWriter *const c = describer->c;
  const OperandRow *const rows = (const OperandRow *)pool->words.items;
  const uint32_t count = pool->words.count / ROW_WORDS(*rows);
  c_open_table(c, count, (CTable){"DagfoldOperandRow", "44444222221", "df_operand_rows"});
  for (const OperandRow *row = rows; row != rows + count; row++) {
    c_at(c, NULL, (uint32_t)(row - rows));
    c_open_row(c, NULL);
    c_text_offset(c, "name", &describer->text, row->name);
    c_text_offset(c, "part_name", &describer->text, row->part_name);
    c_text_offset(c, "kind", &describer->text, row->kind);
    c_text_offset(c, "print_method", &describer->text, row->print_method);
    c_text_offset(c, "part_print_method", &describer->text, row->part_print_method);
    c_number(c, "part", row->part);
    c_number(c, "part_count", row->part_count);
    c_constant(c, "register_class", &describer->names[CLASS_NAMES], row->register_class);
    c_constant(c, "type", &describer->names[DAGFOLD_TYPES], row->type);
    c_number(c, "tied_to", (int64_t)row->tied_to - 1);
    c_bool(c, "is_early_clobber", row->is_early_clobber);
    c_close(c);
  }
  c_close(c);
}

void write_instructions(Describer *describer) {
  InstructionTables tables = {.describer = describer,
                              .signature_operands = memory_zeroed(
                                  describer->target->signatures.count + 1, sizeof(uint32_t))};
  if (describer->target->dialect->has_c_code && may_have_encodings(describer->target))
    tables.encodings = encodings_read(describer->target, (EncodingOptions){.skips_texts = true});
  word_pool_start(&tables.shapes, ROW_WORDS(ShapeRow));
  word_pool_start(&tables.operand_lists, 1);
  word_pool_start(&tables.operands, ROW_WORDS(OperandRow));
  write_instruction_rows(&tables);
  if (describer->target->pruning)
    write_instruction_groups(describer->c, describer->target);
  write_shape_rows(describer->c, &tables);
  c_comment(describer->c, "The operands of each shape, as indexes into df_operand_rows.");
  c_word_pool(describer->c, C_TABLE_32("df_operand_lists"), &tables.operand_lists, NULL);
  write_operand_rows(describer, &tables.operands);
  word_pool_free(&tables.shapes);
  word_pool_free(&tables.operand_lists);
  word_pool_free(&tables.operands);
  VEC_FREE(&tables.owners);
  free(tables.signature_operands);
  encodings_destroy(tables.encodings);
}
