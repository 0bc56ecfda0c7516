// Writes the tables.
#include "emit/mc/write/writer.h"

static void write_bits(CWriter *c, const char *name, uint64_t bits) {
  if (bits <= (c->is_packed ? INT64_MAX : 9))
    c_number(c, name, (int64_t)bits);
  else
    c_expression(c, name, "0x%llx", (unsigned long long)bits);
}

static const CEnum *instruction_names(const McWriter *writer) {
  return &writer->constants.kinds[INSTRUCTION_NAMES];
}

static void write_instructions(const McWriter *writer, CWriter *c) {
  const McTables *const tables = writer->tables;
  c_open_array(c, tables->coded.count, "static const DfCodedInstruction df_mc_coded[]");
  VEC_EACH (row, &tables->coded) {
    c_at(c, NULL, (uint32_t)(row - tables->coded.items));
    c_open_row(c, NULL);
    c_number(c, "text", row->text);
    c_number(c, "program", row->program);
    c_number(c, "first_form", row->first_form);
    c_number(c, "form_count", row->form_count);
    c_constant(c, "relaxation", instruction_names(writer), row->relaxation);
    c_open_row(c, "relative");
    c_number(c, NULL, row->relative[0]);
    c_number(c, NULL, row->relative[1]);
    c_close(c);
    c_number(c, "numbers", row->numbers);
    c_close(c);
  }
  c_close(c);
}

static void write_forms(const McWriter *writer, CWriter *c) {
  static const CSymbol flags[] = {C_SYMBOL(DF_IS_FINAL),
                                  C_SYMBOL(DF_MAY_REFUSE),
                                  C_SYMBOL(DF_IS_VARIADIC),
                                  C_SYMBOL(DF_IS_VERIFIED),
                                  {0}};
  const McTables *const tables = writer->tables;
  c_open_array(c, tables->forms.count, "static const DfForm df_mc_forms[]");
  VEC_EACH (row, &tables->forms) {
    c_at(c, NULL, (uint32_t)(row - tables->forms.items));
    c_open_row(c, NULL);
    c_constant(c, "instruction", instruction_names(writer), row->instruction);
    c_number(c, "features", row->features);
    c_number(c, "fields", row->fields);
    c_number(c, "exclusions", row->exclusions);
    c_number(c, "soft", row->soft);
    c_number(c, "order", row->order);
    c_constant(c, "decoder", &writer->hooks, row->decoder);
    c_constant(c, "post_encoder", &writer->hooks, row->post_encoder);
    c_number(c, "size", row->size);
    c_number(c, "operand_count", row->operand_count);
    c_number(c, "space", row->space);
    c_symbol(c, "flags", flags, row->flags);
    c_close(c);
  }
  c_close(c);
}

static void write_words(const McWriter *writer, CWriter *c, const char *name,
                        const uint64_t *words) {
  c_open_row(c, name);
  for (uint32_t i = 0; i < writer->word_count; i++)
    write_bits(c, NULL, words[i]);
  c_close(c);
}

static void write_patterns(const McWriter *writer, CWriter *c) {
  const McTables *const tables = writer->tables;
  c_open_array(c, tables->patterns.count, "static const DfBitPattern df_mc_patterns[]");
  VEC_EACH (row, &tables->patterns) {
    c_at(c, NULL, (uint32_t)(row - tables->patterns.items));
    c_open_row(c, NULL);
    write_words(writer, c, "mask", row->mask);
    write_words(writer, c, "bits", row->bits);
    c_close(c);
  }
  c_close(c);
}

static void write_move(CWriter *c, const char *name, const DfBitMove *move) {
  c_open_row(c, name);
  write_bits(c, "mask", move->mask);
  c_number(c, "word", move->word);
  c_number(c, "rotation", move->rotation);
  c_number(c, "next", move->next);
  c_close(c);
}

static void write_fields(const McWriter *writer, CWriter *c) {
  static const CSymbol kinds[] = {C_SYMBOL(DF_NUMBER_FIELD),
                                  C_SYMBOL(DF_LISTED_FIELD),
                                  C_SYMBOL(DF_CONSTANT_FIELD),
                                  C_SYMBOL(DF_TIED_FIELD),
                                  C_SYMBOL(DF_EQUAL_FIELD),
                                  C_SYMBOL(DF_HOOKED_FIELD),
                                  {0}};
  const McTables *const tables = writer->tables;
  c_open_array(c, tables->fields.count, "static const DfField df_mc_fields[]");
  VEC_EACH (row, &tables->fields) {
    c_at(c, NULL, (uint32_t)(row - tables->fields.items));
    c_open_row(c, NULL);
    write_bits(c, "mask", row->mask);
    write_bits(c, "fixed_mask", row->fixed_mask);
    write_bits(c, "fixed", row->fixed);
    write_bits(c, "sign", row->sign);
    c_number(c, "bias", row->bias);
    c_number(c, "scale", row->scale);
    c_number(c, "slices", row->slices);
    c_number(c, "by_operand", row->by_operand);
    c_number(c, "by_field", row->by_field);
    c_constant(c, "encoder", &writer->hooks, row->encoder);
    c_constant(c, "decoder", &writer->hooks, row->decoder);
    c_symbol(c, "kind", kinds, row->kind);
    c_number(c, "first", row->first);
    c_number(c, "count", row->count);
    c_bool(c, "is_verified", row->is_verified);
    write_move(c, "move", &row->move);
    c_close(c);
  }
  c_close(c);
}

static void write_moves(const McTables *tables, CWriter *c) {
  c_open_array(c, tables->moves.count, "static const DfBitMove df_mc_moves[]");
  VEC_EACH (row, &tables->moves) {
    c_at(c, NULL, (uint32_t)(row - tables->moves.items));
    write_move(c, NULL, row);
  }
  c_close(c);
}

static void write_tree(const McTables *tables, CWriter *c) {
  c_open_array(c, tables->tree.count, "static const DfTreeNode df_mc_tree[]");
  VEC_EACH (node, &tables->tree) {
    c_at(c, NULL, (uint32_t)(node - tables->tree.items));
    c_open_row(c, NULL);
    c_number(c, "position", node->position);
    c_number(c, "mask", node->mask);
    c_number(c, "children", node->children);
    c_close(c);
  }
  c_close(c);
}

static void write_numbers(CWriter *c, const char *type, const char *prefix, const char *name,
                          const WordVec *numbers) {
  c_open_array(c, numbers->count, "%s %s_mc_%s[]", type, prefix, name);
  c_numbers(c, numbers);
  if (numbers->count == 1) // or gcc would warn wherever an index is known not to be 0
    c_number(c, NULL, 0);
  c_close(c);
}

// To write a pool is to release it.
static void write_text(const McTables *tables, CWriter *c) {
  CTextPool copy = {0};
  buffer_write(&copy.bytes, tables->text.bytes.data, tables->text.bytes.length);
  c_text_pool_finish(c, &copy, "df_mc_text");
}

void write_mc_arrays(const McWriter *writer, CWriter *c, bool has_own_hooks) {
  static const char *const arrays[] = {"rows",   "coded", "moves",          "forms",     "patterns",
                                       "fields", "tree",  "register_names", "hook_names"};
  const McTables *const tables = writer->tables;
  const char *const prefix = writer->names.prefix;
  write_instructions(writer, c);
  write_forms(writer, c);
  write_patterns(writer, c);
  write_fields(writer, c);
  write_moves(tables, c);
  write_numbers(c, "static const DfMcIndex", "df", "rows", &tables->rows);
  write_numbers(c, "const uint32_t", prefix, "words", &tables->words.words);
  write_tree(tables, c);
  write_numbers(c, "static const uint32_t", "df", "register_names", &tables->register_names);
  write_numbers(c, "static const uint32_t", "df", "hook_names", &tables->hook_names);
  write_text(tables, c);
  c_open_struct(c, "static const DfMcTables df_mc_tables");
  c_expression(c, "target", "&%s_mc_target", prefix);
  for (size_t i = 0; i < COUNT_OF(arrays); i++)
    c_expression(c, arrays[i], "df_mc_%s", arrays[i]);
  c_expression(c, "words", "%s_mc_words", prefix);
  c_expression(c, "text", "df_mc_text.whole");
  if (has_own_hooks)
    c_expression(c, "own_hooks", "df_own_hooks");
  c_number(c, "root_position", tables->root_position);
  write_bits(c, "root_mask", tables->root_mask);
  c_number(c, "instruction_limit", tables->rows.count);
  c_number(c, "register_limit", tables->register_names.count);
  c_constant(c, "plain_printer", &writer->hooks, tables->plain_printer);
  c_close(c);
}
