// Describes how registers lie in one another: their sub-registers by index, and their units.
//
// Thousands of tuples may have hundreds of sub-registers each. But they come in families, in which
// the number of each sub-register is a linear function of the tuple's, and a family is stored once.
#include "emit/target/describer.h"
#include "support/source/diagnostics.h"

typedef VEC(DagfoldSubRegisterRow) SubRegisterRows;

typedef struct Families {
  SubRegisterRows rows;
  WordVec starts;   // by family: its first row
  uint32_t founder; // the number of the last family's register while it has only one; else 0
} Families;

static bool rows_give(const DagfoldSubRegisterRow *rows, uint32_t reg, SubRegisterList subs) {
  for (uint32_t i = 0; i < subs.count; i++)
    if (rows[i].index != subs.items[i].index ||
        dagfold_row_register(&rows[i], reg) != subs.items[i].reg)
      return false;
  return true;
}

// Draws each row's line through the founder's sub-register, and as near as it can to the new one.
static void settle_steps(DagfoldSubRegisterRow *rows, uint32_t founder, uint32_t reg,
                         SubRegisterList subs) {
  for (uint32_t i = 0; i < subs.count; i++) {
    const int32_t first = (int32_t)dagfold_row_register(&rows[i], founder);
    rows[i].step = (uint16_t)(((int32_t)subs.items[i].reg - first) / (int32_t)(reg - founder));
    rows[i].base = (uint16_t)((uint32_t)first - rows[i].step * founder);
  }
}

static bool join_last_family(Families *families, uint32_t reg, SubRegisterList subs) {
  const uint32_t start = VEC_LAST(&families->starts);
  if (families->rows.count - start != subs.count)
    return false;
  if (families->founder)
    settle_steps(families->rows.items + start, families->founder, reg, subs);
  families->founder = 0;
  return rows_give(families->rows.items + start, reg, subs);
}

// Family 0 has no rows.
static uint32_t family_of(Families *families, uint32_t reg, SubRegisterList subs) {
  if (!subs.count)
    return 0;
  if (!join_last_family(families, reg, subs)) {
    VEC_PUSH(&families->starts, families->rows.count);
    VEC_EACH (sub, &subs)
      VEC_PUSH(&families->rows,
               (DagfoldSubRegisterRow){(uint16_t)sub->index, (uint16_t)sub->reg, 0});
    families->founder = reg;
  }
  return families->starts.count - 1;
}

static int compare_rows(const void *left, const void *right) {
  const DagfoldSubRegisterRow *const a = left, *const b = right;
  return a->index - b->index;
}

static void write_families(const Describer *describer, Families *families) {
  CWriter *const c = describer->c;
  const WordVec *const starts = &families->starts;
  for (const uint32_t *start = starts->items; start != &VEC_LAST(starts); start++)
    qsort(families->rows.items + start[0], start[1] - start[0], sizeof *families->rows.items,
          compare_rows);
  c_comment(c, "For dagfold_sub_register.");
  c_open_table(c, families->rows.count,
               (CTable){"DagfoldSubRegisterRow", "222", "df_sub_register_rows"});
  VEC_EACH (row, &families->rows) {
    c_open_row(c, NULL);
    c_constant(c, "index", &describer->names[SUBREGISTER_NAMES], row->index);
    c_number(c, "base", row->base);
    c_number(c, "step", row->step);
    c_close(c);
  }
  c_close(c);
  c_open_table(c, starts->count, C_TABLE_32("df_families"));
  c_numbers(c, starts);
  c_close(c);
}

static void write_sub_registers(Describer *describer, RegisterPlace *places) {
  const Target *const target = describer->target;
  const SubRegisterList *const subs = find_sub_registers(target, &describer->arena);
  Families families = {0};
  VEC_PUSH(&families.rows, (DagfoldSubRegisterRow){0}); // C has no empty arrays
  VEC_PUSH(&families.starts, families.rows.count);
  for (uint32_t i = 0; subs && i < target->registers.count; i++)
    places[i + 1].family = family_of(&families, i + 1, subs[i]);
  VEC_PUSH(&families.starts, families.rows.count);
  write_families(describer, &families);
  VEC_FREE(&families.rows);
  VEC_FREE(&families.starts);
}

static void write_units(Describer *describer, RegisterPlace *places) {
  const RegisterUnits units = find_register_units(describer->target, &describer->arena);
  WordVec bounds = {0};
  VEC_PUSH(&bounds, 0);
  for (uint32_t i = 0; i < describer->target->registers.count; i++) {
    places[i + 1].units = bounds.count;
    VEC_EACH (range, &units.of_register[i])
      words_append(&bounds, (const uint32_t[]){range->first, range->end}, 2);
    VEC_PUSH(&bounds, 0);
  }
  describer->unit_limit = units.limit;
  c_comment(describer->c, "For dagfold_units.");
  c_open_table(describer->c, bounds.count, C_TABLE_16("df_unit_lists"));
  c_numbers(describer->c, &bounds);
  c_close(describer->c);
  VEC_FREE(&bounds);
}

static void check_count(const Describer *describer, uint32_t count, const char *what) {
  if (count >= UINT16_MAX)
    report_error(records_session(describer->target->records), NO_LOCATION,
                 "the target has %u %s, but the tables can hold only %d", count, what,
                 UINT16_MAX - 1);
}

const RegisterPlace *write_register_places(Describer *describer) {
  const Target *const target = describer->target;
  RegisterPlace *const places =
      ARENA_ARRAY(&describer->arena, RegisterPlace, target->registers.count + 1);
  write_sub_registers(describer, places);
  write_units(describer, places);
  check_count(describer, target->subregister_indices.count, "sub-register indices");
  check_count(describer, describer->unit_limit - 1, "register units");
  return places;
}
