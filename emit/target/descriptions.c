// Writes the DagfoldTarget, with its types and its names.
#include "emit/target/describer.h"
#include "emit/target/fields/fields.h"

const CSymbol type_flags[] = {C_SYMBOL(DAGFOLD_INTEGER),
                              C_SYMBOL(DAGFOLD_FLOAT),
                              C_SYMBOL(DAGFOLD_VECTOR),
                              C_SYMBOL(DAGFOLD_SCALABLE),
                              {0}};

uint32_t add_symbol(Describer *describer, Symbol symbol) {
  return symbol ? c_text_pool_add(&describer->text, symbol_text(describer->target->symbols, symbol))
                : 0;
}

void write_pointer(CWriter *c, const char *member, const char *array, uint32_t offset) {
  c_element(c, member);
  c_text(c, "%s", array);
  if (offset)
    c_text(c, " + %u", offset);
  c_close(c);
}

static void write_types(const Describer *describer) {
  CWriter *const c = describer->c;
  const CEnum *const names = &describer->names[DAGFOLD_TYPES];
  const uint32_t limit = describer->target->types.count;
  c_open_array(c, limit, "static const DagfoldType df_types[]");
  for (uint32_t number = 0; number < limit; number++) {
    const DagfoldType type = describe_type(&describer->target->types.items[number]);
    c_at(c, names, number);
    c_open_row(c, NULL);
    c_string(c, "name", type.name);
    c_number(c, "bits", type.bits);
    c_constant(c, "element", names, type.element);
    c_symbol(c, "flags", type_flags, type.flags);
    c_close(c);
  }
  c_close(c);
}

static void write_names(Describer *describer) {
  CWriter *const c = describer->c;
  const Numbers *const kinds = describer->numbering->kinds;
  size_t count = 0;
  for (unsigned kind = 0; kind < DAGFOLD_NAME_KINDS; kind++)
    count += kinds[kind].names.count;
  c_comment(c, "For dagfold_find and dagfold_name.");
  c_open_table(c, count, (CTable){"DagfoldName", "44", "df_names"});
  for (unsigned kind = 0; kind < DAGFOLD_NAME_KINDS; kind++)
    VEC_EACH (name, &kinds[kind].names) {
      c_open_row(c, NULL);
      c_text_offset(c, "text", &describer->text, c_text_pool_add(&describer->text, name->text));
      c_constant(c, "number", &describer->names[kind], name->number);
      c_close(c);
    }
  c_close(c);
}

static void write_limit(const Describer *describer, const char *member, unsigned kind) {
  c_expression(describer->c, member, "%s", describer->names[kind].limit_name);
}

static void write_name_ranges(const Describer *describer) {
  static const CSymbol kinds[] = {C_SYMBOL(DAGFOLD_OPCODES),
                                  C_SYMBOL(DAGFOLD_TYPES),
                                  C_SYMBOL(DAGFOLD_CONDITIONS),
                                  C_SYMBOL(DAGFOLD_INTRINSICS),
                                  C_SYMBOL(DAGFOLD_FEATURES),
                                  C_SYMBOL(DAGFOLD_HOOKS),
                                  {0}};
  CWriter *const c = describer->c;
  c_open_subarray(c, "names");
  for (uint32_t kind = 0, first = 0; kind < DAGFOLD_NAME_KINDS; kind++) {
    const uint32_t count = describer->numbering->kinds[kind].names.count;
    c_at(c, &(CEnum){.predefined = kinds}, kind);
    c_open_row(c, NULL);
    write_pointer(c, "items", "df_names", first);
    c_number(c, "count", count);
    write_limit(describer, "limit", kind);
    c_close(c);
    first += count;
  }
  c_close(c);
}

static void write_target(const Describer *describer) {
  static const char *const tables[] = {"types",         "registers",         "classes",
                                       "lists",         "instruction_rows",  "shape_rows",
                                       "operand_lists", "operand_rows",      "name_lists",
                                       "node_rows",     "type_rules",        "class_sizes",
                                       "index_ranges",  "sub_register_rows", "families",
                                       "unit_lists",    "size_modes"};
  CWriter *const c = describer->c;
  const Target *const target = describer->target;
  const DescriptionOptions *const options = describer->options;
  c_open_struct(c, "const DagfoldTarget %s_target", options->prefix);
  c_string(c, "name", target->name);
  if (options->pattern_limit) {
    c_expression(c, "select", "%s_select", options->prefix);
    c_expression(c, "pattern_limit", "%s", options->pattern_limit);
  }
  write_limit(describer, "type_limit", DAGFOLD_TYPES);
  write_limit(describer, "register_limit", REGISTER_NAMES);
  write_limit(describer, "class_limit", CLASS_NAMES);
  write_limit(describer, "instruction_limit", INSTRUCTION_NAMES);
  write_limit(describer, "sub_register_index_limit", SUBREGISTER_NAMES);
  c_number(c, "unit_limit", describer->unit_limit);
  c_number(c, "size_mode_limit", describer->size_mode_count);
  write_name_ranges(describer);
  c_string(c, "register_prefix",
           target->register_prefix ? symbol_text(target->symbols, target->register_prefix) : "");
  c_expression(c, "text", "df_text.whole");
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    c_expression(c, tables[i], "df_%s", tables[i]);
  if (target->pruning)
    c_expression(c, "instruction_groups", "df_instruction_groups");
  c_close(c);
}

void write_descriptions(CWriter *c, const Constants *constants, const DescriptionOptions *options) {
  const Target *const target = constants->numbering->target;
  Describer describer = {.c = c,
                         .target = target,
                         .numbering = constants->numbering,
                         .names = constants->kinds,
                         .options = options,
                         .is_flags = find_flags_registers(target)};
  word_pool_start(&describer.lists, 1);
  write_types(&describer);
  write_nodes(&describer);
  write_instructions(&describer);
  write_sizes(&describer);
  write_registers(&describer);
  write_names(&describer);
  c_text_pool_finish(c, &describer.text, "df_text");
  write_target(&describer);
  define_field_tables(c, constants, options->prefix, options->fields);
  arena_free(&describer.arena);
  word_pool_free(&describer.lists);
  VEC_FREE(&describer.run);
  free(describer.is_flags);
}
