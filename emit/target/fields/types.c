// Finds the fields that --fields names, and one C type for each.
#include "emit/target/fields/fields.h"
#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

typedef struct NumberedClass {
  const char *name;
  unsigned kind;
} NumberedClass;

// The classes whose defs have constants. The first few can have tables.
static const NumberedClass numbered[] = {
    {"Instruction", INSTRUCTION_NAMES}, {"Register", REGISTER_NAMES},
    {"RegisterClass", CLASS_NAMES},     {"SubRegIndex", SUBREGISTER_NAMES},
    {"ValueType", DAGFOLD_TYPES},       {"SDNode", DAGFOLD_OPCODES},
    {"CondCode", DAGFOLD_CONDITIONS},   {"Predicate", DAGFOLD_FEATURES},
};
enum { OWNER_COUNT = 3 };

const Record *def_of_row(const Target *target, unsigned rows, uint32_t number) {
  if (rows == INSTRUCTION_NAMES)
    return number > DAGFOLD_COPY ? target->instructions.items[number - DAGFOLD_COPY - 1]->record
                                 : NULL;
  if (!number)
    return NULL;
  if (rows == CLASS_NAMES)
    return target->register_classes.items[number - 1]->record;
  const Register *physical = target->registers.items[number - 1];
  while (!target_register(target, physical->record)) // a tuple
    physical = physical->parts.items[0];
  return physical->record;
}

static CellType type_of_defs(const Records *records, InitTypeParts parts) {
  for (uint32_t i = 0; i < parts.class_count; i++) {
    const Record *const class = records_classes(records).items[parts.class_ids[i]];
    for (size_t j = 0; j < COUNT_OF(numbered); j++) {
      const Record *const base = records_class(records, numbered[j].name);
      if (class == base || record_is_a(class, base))
        return (CellType){.kind = CELL_CONSTANT, .names = numbered[j].kind};
    }
  }
  return (CellType){.kind = CELL_NAME};
}

// Returns false if C has no type for it.
static bool find_cell_type(const Records *records, InitType type, CellType *cell) {
  InitTypeParts parts = type_parts(records, type);
  const bool is_list = parts.kind == TYPE_LIST;
  if (is_list)
    parts = type_parts(records, parts.element);
  if (parts.kind == TYPE_RECORD)
    *cell = type_of_defs(records, parts);
  else if (parts.kind == TYPE_INT || parts.kind == TYPE_STRING)
    *cell = (CellType){.kind = parts.kind == TYPE_INT ? CELL_INT : CELL_STRING};
  else if (parts.kind == TYPE_BIT || (parts.kind == TYPE_BITS && parts.width <= 64))
    *cell = (CellType){.kind = CELL_BITS, .width = parts.kind == TYPE_BIT ? 1 : parts.width};
  else
    return false;
  cell->is_list = is_list;
  return true;
}

// Subclasses may each declare the field. Returns false if they differ by more than a width.
static bool widen(CellType *type, CellType other) {
  if (other.width > type->width)
    type->width = other.width;
  return type->kind == other.kind && type->names == other.names && type->is_list == other.is_list;
}

// The search of one table's defs for its field.
typedef struct FieldSearch {
  const Records *records;
  const char *request;
  FieldTable *table;
  const Record *first; // that has the field
  SpellChecker checker;
} FieldSearch;

static InitType declared_type(const FieldSearch *search, const Record *def) {
  return record_field_at(def, (uint32_t)record_find_field(def, search->table->field)).type;
}

static bool add_declaration(FieldSearch *search, const Record *def) {
  const Records *const records = search->records;
  Session *const session = records_session(records);
  const InitType declared = declared_type(search, def);
  CellType type;
  if (!find_cell_type(records, declared, &type)) {
    report_error(session, record_location(def),
                 "--fields cannot make a table of %s, which is of type %s in '%s'", search->request,
                 type_text(records, declared), record_name(records, def));
    report_note(
        session, NO_LOCATION,
        "a table holds up to 64 bits, an int, a string or a def, or a list of one of those");
    return false;
  }
  if (!search->first) {
    search->first = def;
    search->table->type = type;
  }
  if (widen(&search->table->type, type))
    return true;
  report_error(session, record_location(def),
               "--fields needs one type for %s, which is of type %s in '%s'", search->request,
               type_text(records, declared), record_name(records, def));
  report_note(session, record_location(search->first), "but of type %s in '%s'",
              type_text(records, declared_type(search, search->first)),
              record_name(records, search->first));
  return false;
}

static bool search_def(FieldSearch *search, const Record *def) {
  if (record_find_field(def, search->table->field) != NOT_FOUND)
    return add_declaration(search, def);
  const Symbols *const symbols = &records_session(search->records)->symbols;
  for (uint32_t slot = 0; !search->first && slot < record_field_count(def); slot++)
    spell_checker_consider(&search->checker, symbol_text(symbols, record_field_at(def, slot).name));
  return true;
}

static bool find_type(const Target *target, const char *request, FieldTable *table) {
  Session *const session = records_session(target->records);
  const char *const name = symbol_text(target->symbols, table->field);
  FieldSearch search = {target->records, request, table, NULL, spell_checker_for(name)};
  IntMap layouts = {0};
  bool is_sound = true;
  for (uint32_t number = 1; is_sound && number < record_limit(target, table->rows); number++) {
    const Record *const def = def_of_row(target, table->rows, number);
    if (!def || int_map_get(&layouts, record_layout_id(def)))
      continue;
    int_map_put(&layouts, record_layout_id(def), number);
    is_sound = search_def(&search, def);
  }
  int_map_free(&layouts);
  if (is_sound && !search.first)
    report_error(session, NO_LOCATION, "--fields: no %s has a field '%s'%s", table->owner, name,
                 spell_checker_hint(&search.checker, &session->arena));
  return is_sound && search.first;
}

static bool read_request(Session *session, const char *request, FieldTable *table) {
  const char *const dot = strchr(request, '.');
  if (!dot) {
    report_error(session, NO_LOCATION, "--fields takes names such as Instruction.Size, not '%s'",
                 request);
    return false;
  }
  const char *const owner = arena_text(&session->arena, request, (size_t)(dot - request));
  SpellChecker checker = spell_checker_for(owner);
  for (size_t i = 0; i < OWNER_COUNT; i++) {
    if (strcmp(owner, numbered[i].name) == 0) {
      *table = (FieldTable){owner, numbered[i].kind, symbol_of(&session->symbols, dot + 1)};
      return true;
    }
    spell_checker_consider(&checker, numbered[i].name);
  }
  report_error(session, NO_LOCATION,
               "--fields takes fields of Instruction, Register and RegisterClass, not of '%s'%s",
               owner, spell_checker_hint(&checker, &session->arena));
  return false;
}

static bool is_repeat(const Words *names, uint32_t position) {
  for (uint32_t i = 0; i < position; i++)
    if (strcmp(names->items[i], names->items[position]) == 0)
      return true;
  return false;
}

bool find_field_tables(const Target *target, const Words *names, FieldTables *tables) {
  Session *const session = records_session(target->records);
  FieldTable *const found = ARENA_ARRAY(&session->arena, FieldTable, names->count);
  *tables = (FieldTables){found, 0};
  bool is_sound = true;
  for (uint32_t i = 0; i < names->count; i++) {
    if (is_repeat(names, i))
      continue;
    FieldTable *const table = &found[tables->count++];
    is_sound &=
        read_request(session, names->items[i], table) && find_type(target, names->items[i], table);
  }
  return is_sound;
}
