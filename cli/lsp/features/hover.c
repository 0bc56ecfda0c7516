// Hover: a declaration and its comment, then what only evaluation knows.
#include "cli/lsp/features/describe.h"

#include "emit/records/why.h"
#include "patterns/target/description/reporter.h"

enum { MOST_NAMES = 120, MOST_FIELDS = 400, MOST_VALUES = 12 };
enum { LONGEST_LINE = 96, LONGEST_VALUE = 160, LONGEST_LONE_VALUE = 600 };

typedef struct Hover {
  const Analysis *analysis;
  const Records *records;
  SymbolIndex *index;
  Mention mention;
  Markup markup;
  Buffer *out;        // the markup's part
  FoundRecords found; // the records in question
} Hover;

static const Entity *subject_of(const Hover *hover) {
  return entity_of(hover->index, hover->mention.entity);
}

static void find_records(Hover *hover, EntityId id) {
  hover->found.count = 0;
  index_find_records(hover->index, id, &hover->found);
}

static void add_comment(Hover *hover, EntityId id) {
  write_comment_on(hover->index, id, hover->out);
  markup_comment(&hover->markup);
}

static void add_owner(Hover *hover, const char *role) {
  const EntityId owner = subject_of(hover)->owner;
  if (entity_of(hover->index, owner)->name)
    buffer_format(hover->out, "%s of `%s`.", role, entity_name(hover->index, owner));
  markup_sentence(&hover->markup);
}

static void add_names(Hover *hover, const char *verb) {
  uint32_t anonymous = 0, written = 0;
  VEC_EACH (record, &hover->found)
    anonymous += record_is_anonymous(*record);
  const uint32_t count = hover->found.count;
  buffer_format(hover->out, "%s %u record%s", verb, count, plural(count));
  if (anonymous)
    buffer_format(hover->out, anonymous < count ? ", %u of them anonymous" : " without a name",
                  anonymous);
  buffer_text(hover->out, anonymous < count ? ":" : ".");
  markup_sentence(&hover->markup);
  size_t line = 0;
  VEC_EACH (record, &hover->found) {
    if (record_is_anonymous(*record) || written++ >= MOST_NAMES)
      continue;
    const char *const name = record_name(hover->records, *record);
    const bool wraps = hover->out->length - line + strlen(name) > LONGEST_LINE;
    buffer_text(hover->out, written == 1 ? "" : wraps ? ",\n" : ", ");
    line = wraps ? hover->out->length : line;
    buffer_text(hover->out, name);
  }
  if (written > MOST_NAMES)
    buffer_format(hover->out, "\nand %u more", written - MOST_NAMES);
  markup_report(&hover->markup);
}

// Records

static bool has_first_default(const Hover *hover, const Record *def, Symbol field, Init value) {
  for (uint32_t i = 0; i < record_ancestor_count(def); i++) {
    const Init declared = record_field(record_ancestor(hover->records, def, i), field);
    if (declared)
      return declared == value;
  }
  return false;
}

// An instruction has hundreds of fields, so those that were changed come first.
static void write_fields(Hover *hover, const Record *def) {
  const InitList values = record_values(def);
  uint32_t written = 0;
  for (int wants_defaults = 0; wants_defaults < 2; wants_defaults++) {
    const uint32_t before = written;
    for (uint32_t slot = 0; slot < values.count && written < MOST_FIELDS; slot++) {
      const RecordField field = record_field_at(def, slot);
      if (has_first_default(hover, def, field.name, values.items[slot]) != wants_defaults)
        continue;
      buffer_text(hover->out, before && written == before ? "  // As declared:\n  " : "  ");
      written++;
      record_print_label(hover->records, field, values.items[slot], hover->out);
      write_brief_value(hover->records, values.items[slot], LONGEST_VALUE, hover->out);
      buffer_text(hover->out, ";\n");
    }
  }
  if (written < values.count)
    buffer_format(hover->out, "  // and %u more\n", values.count - written);
}

static void add_record(Hover *hover, const Record *def) {
  buffer_format(hover->out, "def %s%s", record_name(hover->records, def),
                record_ancestor_count(def) ? " : " : "");
  write_parents(hover->records, def, hover->out);
  buffer_text(hover->out, record_field_count(def) ? " {\n" : ";");
  write_fields(hover, def);
  buffer_text(hover->out, record_field_count(def) ? "}" : "");
  markup_code(&hover->markup);
}

static void add_dropped(Hover *hover, const Record *def) {
  VEC_EACH (dropped, &hover->analysis->patterns->dropped)
    if (dropped->record == def && !hover->out->length)
      buffer_format(hover->out, "It gives no pattern: %s.", dropped->reason);
  markup_sentence(&hover->markup);
}

// Of the first of the found records that has any.
static void add_pattern(Hover *hover) {
  uint32_t count = 0;
  const Record *first = NULL;
  VEC_EACH (record, &hover->found)
    if (next_pattern_of(hover->analysis, *record, NULL) && !count++)
      first = *record;
  if (count > 1)
    buffer_format(hover->out, "The first of %u patterns:", count);
  markup_sentence(&hover->markup);
  if (first)
    write_pattern_of(hover->analysis, first, hover->out);
  markup_report(&hover->markup);
  if (!first && hover->found.count && hover->analysis->patterns)
    add_dropped(hover, hover->found.items[0]);
}

static void add_origins(Hover *hover, const Record *def) {
  Origins origins = {0};
  record_origins(hover->records, def, &origins);
  VEC_EACH (origin, &origins) {
    const EntityId site = index_site(hover->index, origin->location);
    static const char *const words[] = {
        [ORIGIN_DEF] = "Made by `def", [ORIGIN_FOREACH] = " with `", [ORIGIN_DEFM] = " in `defm"};
    if (!site)
      continue;
    const char *const name = entity_name(hover->index, site);
    buffer_format(hover->out, "%s%s%s", words[origin->kind],
                  *name && origin->kind != ORIGIN_FOREACH ? " " : "", name);
    if (origin->kind == ORIGIN_DEFM)
      buffer_format(hover->out, " : %s",
                    symbol_text(&hover->index->session->symbols, origin->name));
    if (origin->kind == ORIGIN_FOREACH && origin->value) {
      buffer_text(hover->out, " = ");
      write_brief_value(hover->records, origin->value, LONGEST_LINE, hover->out);
    }
    buffer_char(hover->out, '`');
  }
  buffer_text(hover->out, hover->out->length ? "." : "");
  markup_sentence(&hover->markup);
  VEC_FREE(&origins);
}

static void describe_def(Hover *hover) {
  const Entity *const def = subject_of(hover);
  find_records(hover, hover->mention.entity);
  const bool is_plain = def->record && def->kind == ENTITY_DEF;
  if (def->kind == ENTITY_GENERATED)
    add_origins(hover, def->record);
  else
    add_comment(hover, hover->mention.entity);
  if (def->kind != ENTITY_GENERATED && !is_plain && (def->name || hover->found.count != 1))
    add_names(hover, "Makes");
  if (hover->mention.role != MENTION_IN_DAG)
    add_pattern(hover);
  if (def->kind == ENTITY_DEFM || !hover->found.count)
    return;
  if (hover->found.count > 1)
    buffer_text(hover->out, "The first:");
  markup_sentence(&hover->markup);
  add_record(hover, hover->found.items[0]);
}

static void describe_computed(Hover *hover) {
  index_match_computed(hover->index, hover->mention.entity, &hover->found);
  if (hover->found.count)
    add_names(hover, "This name fits");
}

// Classes and multiclasses

static void describe_template(Hover *hover) {
  const EntityId id = hover->mention.entity;
  const Entity *const template = subject_of(hover);
  buffer_format(hover->out, "%s %s", template->kind == ENTITY_CLASS ? "class" : "multiclass",
                entity_name(hover->index, id));
  write_parameters(hover->index, id, true, hover->out);
  if (template->record && record_ancestor_count(template->record)) {
    buffer_text(hover->out, " : ");
    write_parents(hover->records, template->record, hover->out);
  }
  markup_code(&hover->markup);
  add_comment(hover, id);
  const EntityId heir = hover->mention.role == MENTION_PARENT ? hover->mention.context : NO_ENTITY;
  find_records(hover, heir);
  if (entity_of(hover->index, heir)->kind == ENTITY_DEFM)
    add_names(hover, "This `defm` makes");
  else if (entity_of(hover->index, heir)->kind == ENTITY_DEF)
    add_pattern(hover);
}

// Fields

static void add_values_of_field(Hover *hover, Symbol field, bool has_history) {
  IntMap counts = {0};
  FoundRecords examples = {0};
  VEC_EACH (record, &hover->found) {
    const Init value = record_field(*record, field);
    const uint32_t count = int_map_get(&counts, value);
    int_map_put(&counts, value, count + 1);
    if (!count)
      VEC_PUSH(&examples, *record);
  }
  const bool is_wanted = examples.count > 1 || !has_history;
  for (uint32_t i = 0; is_wanted && i < examples.count && i < MOST_VALUES; i++) {
    const Init value = record_field(examples.items[i], field);
    const uint32_t others = int_map_get(&counts, value) - 1;
    buffer_text(hover->out, record_name(hover->records, examples.items[i]));
    if (others)
      buffer_format(hover->out, " and %u more", others);
    buffer_text(hover->out, ": ");
    write_brief_value(hover->records, value, LONGEST_LINE, hover->out);
    buffer_char(hover->out, '\n');
  }
  if (examples.count > MOST_VALUES)
    buffer_format(hover->out, "and %u more values", examples.count - MOST_VALUES);
  markup_report(&hover->markup);
  int_map_free(&counts);
  VEC_FREE(&examples);
}

static void describe_field(Hover *hover) {
  const Symbol name = subject_of(hover)->name;
  write_declaration(hover->index, hover->mention.entity, hover->out);
  markup_code(&hover->markup);
  add_owner(hover, "A field");
  add_comment(hover, hover->mention.entity);
  find_records(hover, hover->mention.context);
  uint32_t kept = 0;
  VEC_EACH (record, &hover->found)
    if (record_field(*record, name))
      hover->found.items[kept++] = *record;
  hover->found.count = kept;
  // A class has defs all over the description, and the history of one would say little.
  const bool has_history =
      kept && entity_of(hover->index, hover->mention.context)->kind != ENTITY_CLASS;
  add_values_of_field(hover, name, has_history);
  if (has_history)
    write_why(hover->records, hover->found.items[0], name, false, hover->out);
  markup_report(&hover->markup);
}

// Variables

static void write_typed_name(Hover *hover, const char *keyword) {
  const Entity *const variable = subject_of(hover);
  buffer_format(hover->out, "%s%s", keyword, entity_name(hover->index, hover->mention.entity));
  if (variable->value.begin) {
    buffer_text(hover->out, " = ");
    write_brief_source(hover->index, variable->value, LONGEST_VALUE, hover->out);
  }
  markup_code(&hover->markup);
  if (variable->type.kind) {
    buffer_text(hover->out, "Its type is `");
    static_type_print(hover->index, variable->type, hover->out);
    buffer_text(hover->out, "`.");
  }
  markup_sentence(&hover->markup);
}

static Init global_value(const Hover *hover) {
  const Symbol name = subject_of(hover)->name;
  Init value = NO_INIT;
  if (index_is_local(hover->index, hover->mention.entity))
    return value;
  Arena arena = {0};
  const GlobalList globals = records_globals(hover->records, &arena);
  VEC_EACH (global, &globals)
    if (global->name == name && init_kind(hover->records, global->value) != INIT_UNSET)
      value = global->value;
  arena_free(&arena);
  return value;
}

static void describe_variable(Hover *hover) {
  write_typed_name(hover, subject_of(hover)->kind == ENTITY_DEFVAR ? "defvar " : "defset ");
  add_comment(hover, hover->mention.entity);
  const Init value = global_value(hover);
  if (value) {
    buffer_text(hover->out, "= ");
    write_brief_value(hover->records, value, LONGEST_LONE_VALUE, hover->out);
  }
  markup_code(&hover->markup);
}

static void describe_iterator(Hover *hover) {
  write_typed_name(hover, "foreach ");
  Origins origins = {0};
  IntMap seen = {0};
  EACH_PRODUCT (link, hover->index, hover->mention.entity) {
    origins.count = 0;
    record_origins(hover->records, link->record, &origins);
    VEC_EACH (origin, &origins) {
      if (origin->location != subject_of(hover)->name_range.begin || !origin->value ||
          int_map_get(&seen, origin->value))
        continue;
      int_map_put(&seen, origin->value, true);
      if (seen.count > MOST_NAMES)
        continue;
      buffer_text(hover->out, seen.count == 1 ? "= " : seen.count % 8 == 1 ? ",\n  " : ", ");
      write_brief_value(hover->records, origin->value, LONGEST_LINE, hover->out);
    }
  }
  if (seen.count > MOST_NAMES)
    buffer_format(hover->out, " // and %u more", seen.count - MOST_NAMES);
  markup_code(&hover->markup);
  VEC_FREE(&origins);
  int_map_free(&seen);
}

static void describe_bound(Hover *hover) { write_typed_name(hover, ""); }

static void describe_deftype(Hover *hover) {
  write_brief_source(hover->index, subject_of(hover)->extent, LONGEST_VALUE, hover->out);
  markup_code(&hover->markup);
  add_comment(hover, hover->mention.entity);
}

static void describe_parameter(Hover *hover) {
  write_declaration(hover->index, hover->mention.entity, hover->out);
  markup_code(&hover->markup);
  add_owner(hover, "A parameter");
  add_comment(hover, hover->mention.entity);
}

static void describe_name(Hover *hover) {
  const EntityId owner = subject_of(hover)->owner;
  buffer_text(hover->out, "string NAME");
  markup_code(&hover->markup);
  buffer_format(hover->out, "The name of the `%s` that derives from `%s`.",
                entity_of(hover->index, owner)->kind == ENTITY_CLASS ? "def" : "defm",
                entity_name(hover->index, owner));
  markup_sentence(&hover->markup);
}

static void describe_label(Hover *hover) {
  write_brief_source(hover->index, subject_of(hover)->extent, LONGEST_VALUE, hover->out);
  markup_code(&hover->markup);
  find_records(hover, subject_of(hover)->owner);
  buffer_text(hover->out, "Its inferred type is `");
  if (write_label_types(hover->analysis, &hover->found, subject_of(hover)->name, MOST_VALUES,
                        hover->out))
    buffer_text(hover->out, "`.");
  else
    hover->out->length = 0;
  markup_sentence(&hover->markup);
  add_pattern(hover);
}

static void describe_operator(Hover *hover) {
  int length;
  const char *const text = index_text(hover->index, hover->mention.range, &length);
  const OperatorHelp *const help = operator_help(text + 1, (size_t)length - 1);
  if (!help)
    return;
  buffer_format(hover->out, "!%s%s", help->name, help->operands);
  markup_code(&hover->markup);
  buffer_text(hover->out, help->summary);
  markup_sentence(&hover->markup);
}

static void describe(Hover *hover) {
  static void (*const describers[ENTITY_COMMON + 1])(Hover *) = {
      [ENTITY_CLASS] = describe_template,
      [ENTITY_MULTICLASS] = describe_template,
      [ENTITY_DEF] = describe_def,
      [ENTITY_DEFM] = describe_def,
      [ENTITY_GENERATED] = describe_def,
      [ENTITY_FIELD] = describe_field,
      [ENTITY_PARAMETER] = describe_parameter,
      [ENTITY_DEFVAR] = describe_variable,
      [ENTITY_DEFSET] = describe_variable,
      [ENTITY_DEFTYPE] = describe_deftype,
      [ENTITY_ITERATOR] = describe_iterator,
      [ENTITY_BOUND] = describe_bound,
      [ENTITY_LABEL] = describe_label,
      [ENTITY_NAME] = describe_name,
      [ENTITY_COMPUTED] = describe_computed,
  };
  // Within a pattern, that comes first: the fields of an operator can fill the screen.
  if (hover->mention.role == MENTION_IN_DAG) {
    find_records(hover, hover->mention.context);
    add_pattern(hover);
    hover->found.count = 0;
  }
  if (hover->mention.role == MENTION_OPERATOR)
    describe_operator(hover);
  else if (describers[subject_of(hover)->kind])
    describers[subject_of(hover)->kind](hover);
}

json_t *answer_hover(LspQuery *query) {
  CursorSubject subject = subject_begin(query);
  Hover hover = {query->analysis, query->analysis->records, index_of(query), subject.mention,
                 markup_begin(query, "textDocument.hover.contentFormat")};
  hover.out = &hover.markup.part;
  const Source *const included = included_at(query, query->at);
  if (included) {
    hover.mention.range = sources_token_at(hover.markup.sources, included->included_at);
    buffer_format(hover.out, "`%s`", included->path);
    markup_sentence(&hover.markup);
  } else if (hover.mention.range.begin) {
    describe(&hover);
  }
  json_t *const contents = markup_finish(&hover.markup);
  VEC_FREE(&hover.found);
  subject_end(&subject);
  return contents ? json_pack("{soso}", "contents", contents, "range",
                              query_range(query, hover.mention.range))
                  : NULL;
}
