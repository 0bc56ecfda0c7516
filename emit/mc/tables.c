// Compiles the model of encodings to tables. Equal fields and lists are stored once.
#include "emit/mc/tables.h"

#include "emit/target/numbering.h"
#include "patterns/encoding/narrow_fields.h"
#include "patterns/prune/encodings.h"
#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

enum { MOST_SPACES = DF_MC_SPACES, MOST_HOOKS = UINT16_MAX, MOST_TEXT = 1 << 27 };

typedef struct Builder {
  McTables *tables;
  Session *session;
  Symbols fields, hooks, spaces; // each is numbered by its key
  Symbols classes;               // by a class and a mask: an index into the next, from 1
  VEC(DfField) class_tables;
  VEC(DfBitPattern) more_patterns; // they follow those of the forms
  WordVec run;
  uint32_t usual_space; // the one with the most forms
} Builder;

// The run starts with its count. An empty one is at 0.
static uint32_t take_list(Builder *builder) {
  WordVec *const run = &builder->run;
  if (!run->count)
    return 0;
  VEC_PUSH(run, 0);
  memmove(run->items + 1, run->items, (run->count - 1) * sizeof *run->items);
  run->items[0] = run->count - 1;
  return word_pool_take(&builder->tables->words, run, 0);
}

static uint16_t hook_number(Builder *builder, Method method, MethodRole role, bool is_optional) {
  McTables *const tables = builder->tables;
  if (!method.name)
    return 0;
  const Symbol number = symbol_of(&builder->hooks, method.name);
  if (number == tables->hooks.count) {
    VEC_PUSH(&tables->hooks, (McHook){method, role, true});
    VEC_PUSH(&tables->hook_names, c_text_pool_add(&tables->text, method.name));
  }
  tables->hooks.items[number].is_optional &= is_optional;
  return (uint16_t)number;
}

// Fields

typedef struct Listed {
  int64_t operand;
  uint64_t field;
} Listed;

typedef VEC(Listed) ListedOperands;

// Of two entries for one operand or one field, the first holds.
static void list_operands(Builder *builder, ListedOperands *all, DfField *row) {
  row->bias = all->count ? all->items->operand : 0;
  VEC_EACH (each, all)
    row->bias = each->operand < row->bias ? each->operand : row->bias;
  VEC_REVERSE(all, 0);
  VEC_EACH (each, all)
    VEC_SET(&builder->run, (uint32_t)(each->operand - row->bias), (uint32_t)each->field + 1);
  row->by_operand = take_list(builder);
  VEC_EACH (each, all)
    VEC_SET(&builder->run, (uint32_t)each->field, (uint32_t)(each->operand - row->bias) + 1);
  row->by_field = take_list(builder);
  VEC_FREE(all);
}

static void list_registers(Builder *builder, const OperandField *field, DfField *row) {
  enum { ENCODING_MASK = 0xffff };
  const RegisterClass *const class = field->class->register_class;
  const uint64_t key[] = {class->index, field->mask & ENCODING_MASK};
  const Symbol number = symbol_intern(&builder->classes, (const char *)key, sizeof key);
  if (number > builder->class_tables.count) {
    ListedOperands all = {0};
    VEC_EACH (member, &class->members)
      if (register_in_field(class, key[1], (*member)->encoding & key[1]) == *member)
        VEC_PUSH(&all, (Listed){register_number(*member), (*member)->encoding & key[1]});
    VEC_PUSH(&builder->class_tables, (DfField){0});
    list_operands(builder, &all, &VEC_LAST(&builder->class_tables));
  }
  const DfField *const known = &builder->class_tables.items[number - 1];
  row->bias = known->bias;
  row->by_operand = known->by_operand;
  row->by_field = known->by_field;
}

static void list_values(Builder *builder, const OperandField *field, DfField *row) {
  ListedOperands all = {0};
  int64_t value;
  for (uint32_t i = 0; i < field->values.count; i++)
    if (!(i & ~field->mask) &&
        init_integer(builder->tables->target->records, field->values.items[i], &value))
      VEC_PUSH(&all, (Listed){value, i});
  list_operands(builder, &all, row);
}

// Returns the first, which the field holds itself.
static DfBitMove add_moves(McTables *tables, const OperandField *field) {
  DfBitMove moves[ENCODING_BITS];
  uint32_t count = 0;
  VEC_EACH (slice, &field->slices) {
    const uint8_t word = slice->position / 64, rotation = (slice->from - slice->position) & 63;
    uint32_t at = 0;
    while (at < count && (moves[at].word != word || moves[at].rotation != rotation))
      at++;
    if (at == count)
      moves[count++] = (DfBitMove){0, word, rotation};
    moves[at].mask |= UINT64_MAX >> (64 - slice->width) << slice->position % 64;
  }
  for (uint32_t i = count; i > 1; i--) {
    moves[i - 2].next = tables->moves.count;
    VEC_PUSH(&tables->moves, moves[i - 1]);
  }
  return count ? moves[0] : (DfBitMove){0};
}

static uint32_t add_field(Builder *builder, const OperandField *field) {
  static const uint8_t kinds[] = {
      [FIELD_OF_NUMBER] = DF_NUMBER_FIELD, [FIELD_OF_REGISTER] = DF_LISTED_FIELD,
      [FIELD_OF_LIST] = DF_LISTED_FIELD,   [FIELD_OF_CONSTANT] = DF_CONSTANT_FIELD,
      [FIELD_OF_TIE] = DF_TIED_FIELD,      [FIELD_OF_EQUAL] = DF_EQUAL_FIELD,
      [FIELD_OF_HOOKS] = DF_HOOKED_FIELD};
  enum { KEY_SIZE = offsetof(DfField, move) }; // the move follows from the slices
  static_assert(KEY_SIZE == 64, "it has no padding, so its bytes can be its key");
  DfField row = {field->mask,           field->fixed_mask,     field->fixed,
                 .bias = field->bias,   .scale = field->scale, .kind = kinds[field->kind],
                 (uint8_t)field->first, (uint8_t)field->count, field->is_verified};
  row.sign =
      field->is_signed && field->mask ? UINT64_C(1) << (63 - __builtin_clzll(field->mask)) : 0;
  row.encoder = hook_number(builder, field->encoder, ENCODES_FIELD, false);
  row.decoder = hook_number(builder, field->decoder, DECODES_FIELD, false);
  VEC_EACH (slice, &field->slices)
    VEC_PUSH(&builder->run, df_slice(slice->position, slice->from, slice->width));
  row.slices = take_list(builder);
  if (field->kind == FIELD_OF_REGISTER)
    list_registers(builder, field, &row);
  else if (field->kind == FIELD_OF_LIST)
    list_values(builder, field, &row);
  const Symbol number = symbol_intern(&builder->fields, (const char *)&row, KEY_SIZE);
  if (number == builder->tables->fields.count) {
    row.move = add_moves(builder->tables, field);
    VEC_PUSH(&builder->tables->fields, row);
  }
  return number;
}

static bool may_refuse(const McTables *tables, const DfField *field) {
  if (field->decoder || field->kind != DF_LISTED_FIELD)
    return tables->hooks.items[field->decoder].method.code || field->kind == DF_EQUAL_FIELD;
  const uint32_t *const table = tables->words.words.items + field->by_field;
  const uint64_t free_bits = field->mask & ~field->fixed_mask;
  for (uint64_t bits = free_bits;; bits = (bits - 1) & free_bits) {
    if ((bits | field->fixed) >= table[0] || !table[1 + (bits | field->fixed)])
      return true;
    if (!bits)
      return false;
  }
}

static bool has_copies(const OperandField *field) {
  int count = 0;
  VEC_EACH (slice, &field->slices)
    count += slice->width;
  return count > __builtin_popcountll(field->mask & ~field->fixed_mask);
}

// Forms

static uint32_t add_pattern(Builder *builder, const BitPattern *pattern) {
  DfBitPattern row;
  static_assert(sizeof row == sizeof *pattern, "the two have one layout");
  memcpy(&row, pattern, sizeof row);
  VEC_PUSH(&builder->more_patterns, row);
  return builder->tables->encodings->form_count + builder->more_patterns.count;
}

static uint32_t add_byte_order(Builder *builder, uint32_t size) {
  for (uint32_t byte = 0; byte < size && byte < sizeof(uint64_t); byte++)
    VEC_PUSH(&builder->run, byte_in_memory(&builder->tables->options.encoding, size, byte));
  return take_list(builder);
}

// A decoder of the whole instruction may read its numbers in any way, so it alone can confirm them.
static void add_fields(Builder *builder, const EncodedForm *form, DfForm *row) {
  McTables *const tables = builder->tables;
  uint32_t numbers[2 * DAGFOLD_MC_OPERANDS], count = 0;
  VEC_EACH (each, &form->fields) {
    OperandField field = *each;
    if (row->decoder &&
        (field.kind == FIELD_OF_NUMBER || field.kind == FIELD_OF_HOOKS || field.is_verified)) {
      row->flags |= DF_IS_VERIFIED;
      field.kind =
          field.kind == FIELD_OF_NUMBER && field.scale == 1 && !field.bias && !field.is_signed
              ? FIELD_OF_HOOKS
              : field.kind;
      field.is_verified = false;
    }
    numbers[count++] = add_field(builder, &field);
    if (row->decoder ? tables->hooks.items[row->decoder].method.code
                     : may_refuse(tables, &tables->fields.items[numbers[count - 1]]))
      row->flags |= DF_MAY_REFUSE;
    if (tables->target->dialect->has_c_code && has_copies(&field)) // LLVM's decoder merges them
      row->flags |= DF_MAY_REFUSE | DF_HAS_COPIES;
  }
  words_append(&builder->run, numbers, count);
  row->fields = take_list(builder);
}

static void add_form(Builder *builder, const Encoding *encoding, const EncodedForm *form) {
  McTables *const tables = builder->tables;
  const Signature *const signature = encoding->instruction->signature;
  const BitPattern none = {0};
  DfForm row = {instruction_number(encoding->instruction), .size = (uint8_t)form->size,
                (uint8_t)signature->machine_operands.count,
                .flags = (uint8_t)((encoding->is_complete ? DF_IS_FINAL : 0) |
                                   (signature->is_variadic ? DF_IS_VARIADIC : 0))};
  row.space =
      encoding->is_decoded ? (uint8_t)(symbol_of(&builder->spaces, encoding->space) - 1) : 0;
  row.decoder = hook_number(builder, encoding->decoder, DECODES_WHOLE, false);
  row.post_encoder = hook_number(builder, encoding->post_encoder, ENCODES_WHOLE, false);
  row.order = row.decoder || row.post_encoder ? add_byte_order(builder, form->size) : 0;
  row.soft = memcmp(&form->soft, &none, sizeof none) ? add_pattern(builder, &form->soft) : 0;
  VEC_EACH (index, &encoding->predicates)
    VEC_PUSH(&builder->run, *index + 1);
  row.features = take_list(builder);
  VEC_EACH (exclusion, &form->exclusions)
    VEC_PUSH(&builder->run, add_pattern(builder, exclusion));
  row.exclusions = take_list(builder);
  row.flags |= row.exclusions ? DF_MAY_REFUSE : 0;
  add_fields(builder, form, &row);
  VEC_PUSH(&tables->forms, row);
  add_pattern(builder, &form->pattern);
  VEC_PUSH(&tables->patterns, VEC_POP(&builder->more_patterns));
}

// Texts

static uint32_t add_block(McTables *tables, const char *text, size_t length) {
  char block[DF_TEXT_BLOCK + 1] = "";
  memcpy(block, text, length);
  return df_text_word(c_text_pool_add(&tables->text, block), (uint32_t)length);
}

static uint32_t step_of(Builder *builder, const TextPiece *piece) {
  if (!piece->printer.name)
    return DF_PRINT_END;
  const unsigned kind = !piece->is_plain     ? DF_PRINT_HOOKED
                        : piece->is_register ? DF_PRINT_REGISTER
                                             : DF_PRINT_NUMBER;
  const uint16_t hook = hook_number(builder, piece->printer, PRINTS_OPERAND, piece->is_plain);
  if (piece->is_plain) {
    assert(!builder->tables->plain_printer || builder->tables->plain_printer == hook);
    builder->tables->plain_printer = hook;
  }
  return df_print_word(kind, piece->first, piece->count, hook);
}

// The first text has the mnemonic. Without that, many instructions share a program.
static void add_program(Builder *builder, const Encoding *encoding, DfCodedInstruction *row) {
  WordVec *const run = &builder->run;
  if (!encoding->pieces.count)
    return;
  VEC_EACH (piece, &encoding->pieces) {
    const char *text = piece->text;
    size_t length = strlen(text);
    for (; length > DF_TEXT_BLOCK; text += DF_TEXT_BLOCK, length -= DF_TEXT_BLOCK) {
      VEC_PUSH(run, add_block(builder->tables, text, DF_TEXT_BLOCK));
      VEC_PUSH(run, DF_PRINT_MORE);
    }
    VEC_PUSH(run, add_block(builder->tables, text, length));
    VEC_PUSH(run, step_of(builder, piece));
  }
  assert(run->items);
  row->text = run->items[0];
  run->items[0] = encoding->instruction->signature->machine_operands.count;
  row->program = word_pool_take(&builder->tables->words, run, 0);
}

static void name_registers(McTables *tables) {
  const Target *const target = tables->target;
  const uint32_t choice = tables->options.alt_name;
  bool has_any = !choice;
  VEC_PUSH(&tables->register_names, 0);
  VEC_EACH (each, &target->registers) {
    const Symbol other = choice && choice <= (*each)->alt_names.count
                             ? (*each)->alt_names.items[choice - 1]
                             : NO_SYMBOL;
    const char *const name = other ? symbol_text(target->symbols, other) : (*each)->assembly_name;
    const size_t length = strlen(name);
    has_any |= other != NO_SYMBOL;
    VEC_PUSH(&tables->register_names, df_text_word(c_text_pool_add(&tables->text, name),
                                                   length <= DF_TEXT_BLOCK ? (uint32_t)length : 0));
  }
  if (!has_any)
    report_error(records_session(target->records), NO_LOCATION, "no register has %u AltNames",
                 choice);
}

// The whole

static void add_instruction(Builder *builder, const Encoding *encoding) {
  McTables *const tables = builder->tables;
  static_assert(DAGFOLD_FIXUP_OPERANDS <= 8, "a byte has a bit for each");
  DfCodedInstruction row = {.first_form = encoding->forms.count ? tables->forms.count : 0,
                            encoding->forms.count,
                            encoding->relaxation ? instruction_number(encoding->relaxation) : 0,
                            {(uint8_t)encoding->from_start, (uint8_t)encoding->from_end},
                            (uint8_t)encoding->numbers};
  add_program(builder, encoding, &row);
  VEC_PUSH(&tables->rows, row.form_count || row.program ? tables->coded.count : 0);
  if (VEC_LAST(&tables->rows))
    VEC_PUSH(&tables->coded, row);
  VEC_EACH (form, &encoding->forms)
    add_form(builder, encoding, form);
}

// The place of each namespace among those that are asked for, from 1; or 0 to leave it out.
static void order_spaces(Builder *builder, uint32_t *places) {
  const McOptions *const options = &builder->tables->options;
  for (uint32_t space = 0; space < MOST_SPACES; space++)
    places[space] = !options->spaces.count;
  for (uint32_t i = options->spaces.count; i--;) {
    const char *const name = options->spaces.items[i];
    const bool is_unnamed = !strcmp(name, "default");
    const Symbol space = symbol_find(&builder->spaces, name, is_unnamed ? 0 : strlen(name));
    SpellChecker checker = spell_checker_for(name);
    VEC_EACH (known, &builder->spaces.texts)
      spell_checker_consider(&checker, (*known)->length ? (*known)->text : "default");
    if (space)
      places[space - 1] = i + 1;
    else
      report_error(builder->session, NO_LOCATION, "no instruction has the DecoderNamespace '%s'%s",
                   name, spell_checker_hint(&checker, &builder->session->arena));
  }
}

static int compare_keys(const void *left, const void *right) {
  return *(const uint64_t *)left < *(const uint64_t *)right ? -1 : 1;
}

static const Encoding *encoding_of(const McTables *tables, const DfForm *form) {
  return &tables->encodings->all[form->instruction - DAGFOLD_COPY - 1];
}

// It comes before pruning, which is not to change the order of decoding.
static void number_spaces(Builder *builder) {
  const Encodings *const encodings = builder->tables->encodings;
  uint32_t counts[MOST_SPACES] = {0};
  for (uint32_t i = 0; i < encodings->target->instructions.count; i++) {
    const Encoding *const encoding = &encodings->all[i];
    if (!encoding->is_decoded || !encoding->forms.count)
      continue;
    const uint32_t space = symbol_of(&builder->spaces, encoding->space) - 1;
    if (space >= MOST_SPACES) // an error follows
      continue;
    counts[space] += encoding->forms.count;
    if (counts[space] > counts[builder->usual_space])
      builder->usual_space = space;
  }
}

// The special case goes first: the form with more fixed bits, then the one that needs more
// features. But on LLVM's targets, what lies aside from the usual namespaces and needs no feature
// is only for C++ to turn to, and goes last.
static uint32_t decoding_rank(const McTables *tables, const Encoding *encoding, uint32_t form,
                              uint32_t usual_space) {
  enum { MOST_FEATURES = 63 };
  const bool is_llvm = !tables->target->dialect->has_c_code;
  const bool is_aside =
      is_llvm && *encoding->space && tables->forms.items[form].space != usual_space;
  const uint32_t features = is_llvm ? encoding->predicates.count : 0;
  uint32_t free_bits = ENCODING_BITS;
  for (unsigned i = 0; i < ENCODING_WORDS; i++)
    free_bits -= (uint32_t)__builtin_popcountll(tables->patterns.items[form].mask[i]);
  return (uint32_t)(is_aside && !features) << 16 | free_bits << 7 |
         (features < MOST_FEATURES ? MOST_FEATURES - features : 0) << 1 | is_aside;
}

static void build_decoder(Builder *builder) {
  McTables *const tables = builder->tables;
  uint32_t places[MOST_SPACES];
  order_spaces(builder, places);
  VEC(uint64_t) keys = {0};
  for (uint32_t index = 1; index < tables->forms.count; index++) {
    const DfForm *const form = &tables->forms.items[index];
    const Encoding *const encoding = encoding_of(tables, form);
    if (encoding->is_decoded && places[form->space])
      VEC_PUSH(&keys, key_pair(places[form->space] << 17 |
                                   decoding_rank(tables, encoding, index, builder->usual_space),
                               index));
  }
  if (keys.count)
    qsort(keys.items, keys.count, sizeof *keys.items, compare_keys);
  WordVec forms = {0};
  VEC_EACH (key, &keys)
    VEC_PUSH(&forms, (uint32_t)*key);
  build_decoder_tree(tables, &forms);
  VEC_FREE(&forms);
  VEC_FREE(&keys);
}

static void start_tables(McTables *tables) {
  word_pool_start(&tables->words, 1);
  VEC_PUSH(&tables->forms, (DfForm){.space = DF_MC_SPACES});
  VEC_PUSH(&tables->patterns, (DfBitPattern){0});
  VEC_PUSH(&tables->fields, (DfField){0});
  VEC_PUSH(&tables->hooks, (McHook){0});
  VEC_PUSH(&tables->hook_names, 0);
  VEC_PUSH(&tables->moves, (DfBitMove){0});
  VEC_PUSH(&tables->coded, (DfCodedInstruction){0});
  words_append_zeros(&tables->rows, DAGFOLD_COPY + 1);
}

static void fill_tables(McTables *tables) {
  Builder builder = {tables, records_session(tables->target->records)};
  start_tables(tables);
  number_spaces(&builder);
  if (tables->target->pruning)
    prune_encodings(tables->encodings);
  for (uint32_t i = 0; i < tables->target->instructions.count; i++)
    add_instruction(&builder, &tables->encodings->all[i]);
  VEC_EACH (pattern, &builder.more_patterns)
    VEC_PUSH(&tables->patterns, *pattern);
  name_registers(tables);
  c_text_pool_add(&tables->text, "(a whole block can be read from any text)");
  if (builder.spaces.texts.count > MOST_SPACES || tables->hooks.count > MOST_HOOKS ||
      tables->text.bytes.length > MOST_TEXT)
    report_error(
        builder.session, NO_LOCATION,
        "machine code may have at most %d decoder namespaces, %d methods and %d MiB of text",
        MOST_SPACES, MOST_HOOKS, MOST_TEXT >> 20);
  else
    build_decoder(&builder);
  symbols_free(&builder.fields);
  symbols_free(&builder.hooks);
  symbols_free(&builder.spaces);
  symbols_free(&builder.classes);
  VEC_FREE(&builder.class_tables);
  VEC_FREE(&builder.more_patterns);
  VEC_FREE(&builder.run);
}

// Where nothing has bits, faults in texts are beside the point.
static void report_faults(const Encodings *encodings) {
  const Records *const records = encodings->target->records;
  Session *const session = records_session(records);
  bool has_bits = encodings->form_count;
  VEC_EACH (fault, &encodings->faults)
    has_bits |= fault->kind != FAULT_IN_TEXT;
  VEC_EACH (fault, &encodings->faults)
    if (has_bits) {
      (fault->is_tolerated ? report_warning : report_error)(session, record_location(fault->record),
                                                            "%s", fault->message);
      record_note_origins(records, fault->record);
    }
  if (has_bits)
    return;
  report_error(session, NO_LOCATION, "no instruction of %s has an encoding: an Inst of bits%s",
               encodings->target->name,
               encodings->target->dialect->has_c_code ? ", or a dag" : ", and a Size");
  if (!encodings->target->dialect->has_c_code)
    report_note(session, NO_LOCATION,
                "some of LLVM's targets, such as X86, encode in C++, so their bits are not in "
                "their .td files");
}

McTables *mc_tables_build(const Target *target, const McOptions *options) {
  Session *const session = records_session(target->records);
  const unsigned error_count = session->error_count;
  McTables *const tables = memory_zeroed(1, sizeof *tables);
  timing_begin(&session->timing, "encodings");
  *tables = (McTables){target, *options, encodings_read(target, options->encoding),
                       .meanings.scope.target = target};
  report_faults(tables->encodings);
  if (session->error_count == error_count)
    report_unfit_options(tables->encodings);
  report_conflicts(tables->encodings);
  report_narrow_fields(tables->encodings);
  timing_begin(&session->timing, "decoder");
  if (session->error_count == error_count)
    fill_tables(tables);
  if (session->error_count == error_count)
    return tables;
  mc_tables_destroy(tables);
  return NULL;
}

Subtarget *mc_subtarget(McTables *tables) {
  const RecordList predicates = {tables->encodings->predicates.items,
                                 tables->encodings->predicates.count};
  if (!tables->subtarget)
    tables->subtarget = subtarget_of_assembler(&tables->meanings, predicates);
  return tables->subtarget;
}

bool *mc_features(const McTables *tables, const SubtargetChoice *choice) {
  bool *const flags = memory_zeroed(tables->encodings->predicates.count + 1, sizeof *flags);
  for (uint32_t i = 0; i < tables->encodings->predicates.count; i++)
    flags[i + 1] = truth_of_condition(choice, i) != TRUTH_OFF;
  return flags;
}

DfMcTables mc_view(const McTables *tables) {
  return (DfMcTables){NULL,
                      tables->rows.items,
                      tables->coded.items,
                      tables->forms.items,
                      tables->patterns.items,
                      tables->fields.items,
                      tables->moves.items,
                      tables->words.words.items,
                      tables->tree.items,
                      tables->text.bytes.data,
                      tables->register_names.items,
                      tables->hook_names.items,
                      NULL,
                      tables->root_position,
                      tables->root_mask,
                      tables->rows.count,
                      tables->register_names.count,
                      tables->plain_printer};
}

void mc_tables_destroy(McTables *tables) {
  if (!tables)
    return;
  encodings_destroy(tables->encodings);
  VEC_FREE(&tables->rows);
  VEC_FREE(&tables->coded);
  VEC_FREE(&tables->moves);
  VEC_FREE(&tables->forms);
  VEC_FREE(&tables->patterns);
  VEC_FREE(&tables->fields);
  VEC_FREE(&tables->hooks);
  word_pool_free(&tables->words);
  VEC_FREE(&tables->tree);
  VEC_FREE(&tables->register_names);
  VEC_FREE(&tables->hook_names);
  buffer_free(&tables->text.bytes);
  hash_index_free(&tables->text.index);
  subtarget_destroy(tables->subtarget);
  meanings_free(&tables->meanings);
  free(tables);
}
