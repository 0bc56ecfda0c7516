// Writes the tables of --fields.
#include "emit/target/fields/fields.h"

#include <inttypes.h>

typedef struct FieldWriter {
  CWriter *c;
  const Constants *constants;
  const Target *target;
  const FieldTable *table;
  const char *name; // in C, of the table, and of the struct that holds a list
} FieldWriter;

static FieldWriter field_writer(CWriter *c, const Constants *constants, const char *prefix,
                                const FieldTable *table) {
  const Target *const target = constants->numbering->target;
  const char *const name =
      arena_format(&records_session(target->records)->arena, "%s_%s_%s", prefix, table->owner,
                   symbol_text(target->symbols, table->field));
  return (FieldWriter){c, constants, target, table, name};
}

static const char *cell_text(CellType type) {
  if (type.kind == CELL_BITS)
    return type.width <= 1    ? "const bool"
           : type.width <= 8  ? "const uint8_t"
           : type.width <= 16 ? "const uint16_t"
           : type.width <= 32 ? "const uint32_t"
                              : "const uint64_t";
  return type.kind == CELL_INT        ? "const int64_t"
         : type.kind == CELL_CONSTANT ? "const uint32_t"
                                      : "const char *const";
}

void declare_field_tables(CWriter *c, const Constants *constants, const char *prefix,
                          FieldTables tables) {
  VEC_EACH (table, &tables) {
    const char *const name = field_writer(c, constants, prefix, table).name;
    const char *const limit = constants->kinds[table->rows].limit_name;
    if (table->type.kind == CELL_CONSTANT)
      c_comment(c, "Holds constants that start with %s.",
                constants->kinds[table->type.names].prefix);
    if (table->type.is_list) {
      c_line(c, "struct %s_list { %s *items; uint32_t count; };", name, cell_text(table->type));
      c_line(c, "extern const struct %s_list %s[%s];", name, name, limit);
    } else {
      c_line(c, "extern %s %s[%s];", cell_text(table->type), name, limit);
    }
  }
}

// Bits that are not known, such as those of an operand in `Inst`, count as 0.
static void write_bits(const FieldWriter *writer, Init value) {
  const Records *const records = writer->target->records;
  const InitList listed = init_items(records, value);
  const InitList bits = listed.count ? listed : (InitList){&value, 1};
  uint64_t word = 0;
  int64_t bit;
  for (uint32_t i = 0; i < bits.count; i++)
    if (init_integer(records, bits.items[i], &bit) && bit)
      word |= UINT64_C(1) << i;
  c_expression(writer->c, NULL, word < 10 ? "%" PRIu64 : "0x%" PRIx64, word);
}

// 0 for a def that has no constant, such as a Predicate without a condition.
static uint32_t number_of(const FieldWriter *writer, unsigned kind, const Record *def) {
  const Target *const target = writer->target;
  const Instruction *const instruction = target_instruction(target, def);
  const Register *const physical = target_register(target, def);
  switch (kind) {
  case INSTRUCTION_NAMES:
    return instruction ? instruction_number(instruction) : 0;
  case REGISTER_NAMES:
    return physical ? register_number(physical) : 0;
  case CLASS_NAMES:
    return class_number(target_class(target, def));
  case DAGFOLD_TYPES:
    return target_type(target, def);
  default:
    return def ? def_number(writer->constants->numbering, kind, def) : 0;
  }
}

static void write_cell(const FieldWriter *writer, Init value) {
  const Target *const target = writer->target;
  const CellType type = writer->table->type;
  const Record *const def = init_record(target->records, value);
  int64_t integer;
  if (type.kind == CELL_BITS)
    write_bits(writer, value);
  else if (type.kind == CELL_INT)
    c_number(writer->c, NULL, init_integer(target->records, value, &integer) ? integer : 0);
  else if (type.kind == CELL_CONSTANT)
    c_constant(writer->c, NULL, &writer->constants->kinds[type.names],
               number_of(writer, type.names, def));
  else if (def || init_string(value))
    c_string(writer->c, NULL,
             symbol_text(target->symbols, def ? record_symbol(def) : init_string(value)));
  else
    c_expression(writer->c, NULL, "NULL");
}

static Init value_of_row(const FieldWriter *writer, uint32_t number) {
  const Record *const def = def_of_row(writer->target, writer->table->rows, number);
  return def ? record_field(def, writer->table->field) : NO_INIT;
}

// Writes each distinct list once, and returns their offsets by value.
static IntMap write_items(const FieldWriter *writer, uint32_t limit) {
  IntMap offsets = {0};
  VEC(Init) items = {0};
  VEC_PUSH(&items, NO_INIT); // C has no empty arrays
  for (uint32_t number = 0; number < limit; number++) {
    const Init value = value_of_row(writer, number);
    const InitList list = init_items(writer->target->records, value);
    if (!list.count || int_map_get(&offsets, value))
      continue;
    int_map_put(&offsets, value, items.count);
    VEC_EACH (item, &list)
      VEC_PUSH(&items, *item);
  }
  c_open_array(writer->c, items.count, "static %s df_items_of_%s[]", cell_text(writer->table->type),
               writer->name);
  VEC_EACH (item, &items)
    write_cell(writer, *item);
  c_close(writer->c);
  VEC_FREE(&items);
  return offsets;
}

static void write_list(const FieldWriter *writer, const IntMap *offsets, Init value) {
  c_open_row(writer->c, NULL);
  c_expression(writer->c, "items", "df_items_of_%s + %u", writer->name,
               int_map_get(offsets, value));
  c_number(writer->c, "count", init_items(writer->target->records, value).count);
  c_close(writer->c);
}

static void write_table(const FieldWriter *writer) {
  CWriter *const c = writer->c;
  const CellType type = writer->table->type;
  const CEnum *const rows = &writer->constants->kinds[writer->table->rows];
  IntMap offsets = type.is_list ? write_items(writer, rows->limit) : (IntMap){0};
  if (type.is_list)
    c_open_array(c, rows->limit, "const struct %s_list %s[]", writer->name, writer->name);
  else
    c_open_array(c, rows->limit, "%s %s[]", cell_text(type), writer->name);
  for (uint32_t number = 0; number < rows->limit; number++) {
    c_at(c, rows, number);
    if (type.is_list)
      write_list(writer, &offsets, value_of_row(writer, number));
    else
      write_cell(writer, value_of_row(writer, number));
  }
  c_close(c);
  int_map_free(&offsets);
}

void define_field_tables(CWriter *c, const Constants *constants, const char *prefix,
                         FieldTables tables) {
  VEC_EACH (table, &tables) {
    const FieldWriter writer = field_writer(c, constants, prefix, table);
    write_table(&writer);
  }
}
