#include "cli/lsp/index/binder.h"
#include "grammar/parse.h"

#define PLACEHOLDER "__at_the_cursor__"

static void note_visible(const Binder *binder, Wanted wanted, EntityIds *visible) {
  const SymbolIndex *const index = binder->index;
  if (wanted == WANTS_LABEL) {
    for (EntityId id = binder->first_label; id < index->entities.count; id++)
      if (entity_of(index, id)->kind == ENTITY_LABEL)
        VEC_PUSH(visible, id);
    return;
  }
  for (uint32_t i = binder->scopes.locals.count; i-- > 0;) {
    const Local *const local = &binder->scopes.locals.items[i];
    if (find_in_scope(binder, local->name) == local->value)
      VEC_PUSH(visible, local->value);
  }
}

bool meets_cursor(Binder *binder, Symbol name, Wanted wanted, EntityId owner, StaticType hint) {
  Probe *const probe = binder->probe;
  if (!probe || name != probe->placeholder)
    return false;
  probe->wanted = wanted;
  probe->owner = owner;
  probe->hint = hint;
  probe->record = binder->record;
  note_visible(binder, wanted, &probe->visible);
  return true;
}

// The parser gets no tokens past a whole statement, so any error has been counted by now.
static bool take_statement(void *context, const Stmt *statement) {
  Binder *const binder = context;
  if (!binder->index->session->error_count)
    bind_statements(binder, statement);
  return false;
}

// The text is read as the session's only source, so that it leaves nothing behind. Returns whether
// it parses.
static bool bind_text(Probe *probe, const Buffer *text) {
  Session *const session = probe->index->session;
  const SavedDiagnostics saved = diagnostics_redirect(session, NULL, NULL);
  const Session outer = *session;
  session->sources = (Sources){0};
  session->threads = 1;
  session->recovers = false;
  Binder binder;
  binder_start(&binder, probe->index, probe);
  const char *problem;
  Source *const source =
      sources_add_text(&session->sources, "", text->data, text->length, &problem);
  const bool parses =
      source && parse_statements(session, source, take_statement, &binder) && !session->error_count;
  binder_finish(&binder);
  diagnostics_restore(session, &saved);
  sources_free(&session->sources);
  session->sources = outer.sources;
  session->threads = outer.threads;
  session->recovers = outer.recovers;
  session->has_syntax_errors = outer.has_syntax_errors;
  return parses;
}

// The filler is the name that a parameter still lacks, or nothing.
static void write_closers(const Prefix *prefix, const char *filler, const char *ending,
                          Buffer *out) {
  const Nest *const block = prefix_block(prefix);
  for (const Nest *nest = &VEC_LAST(&prefix->nests); nest != prefix->nests.items; nest--) {
    buffer_text(out, nest == block + 1 ? filler : nest == block ? ending : "");
    // A multiclass cannot be empty.
    buffer_text(out, nest->kind == NEST_STATEMENTS ? " def;" : " ");
    buffer_char(out, nest->closer);
    buffer_text(out, nest->closer == '>' && nest->callee.kind == LEXEME_BANG ? "()" : "");
  }
  buffer_text(out, block == prefix->nests.items ? ending : "");
}

// Turns a location in the text that was parsed, where a space follows each lexeme, into an offset.
static uint32_t original_offset(const Prefix *prefix, const uint32_t *starts, Location location) {
  uint32_t low = 0;
  for (uint32_t high = prefix->lexemes.count; high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    *(starts[middle] < location ? &low : &high) = middle;
  }
  const Lexeme lexeme = prefix->lexemes.items[low];
  const uint32_t offset = lexeme.begin + (location - 1 - starts[low]);
  return offset < lexeme.end ? offset : lexeme.end;
}

static void relocate(Probe *probe, const Prefix *prefix, const uint32_t *starts) {
  for (EntityId id = probe->first_entity; id < probe->index->entities.count; id++) {
    Entity *const entity = entity_of(probe->index, id);
    Range *const ranges[] = {&entity->name_range, &entity->extent, &entity->value};
    for (size_t i = 0; entity->kind != ENTITY_GENERATED && i < COUNT_OF(ranges); i++)
      if (ranges[i]->begin)
        *ranges[i] = (Range){probe->start + original_offset(prefix, starts, ranges[i]->begin),
                             probe->start + original_offset(prefix, starts, ranges[i]->end)};
  }
}

// Tries each way in which a statement can end.
static bool bind_prefix(Probe *probe, const Prefix *prefix, const char *at_cursor) {
  static const char *const endings[] = {";",   " in def;", " then def;", " = ?;",   " = ? in def;",
                                        " x;", ", ?;",     " : x;",      " {def;}", " x = {}"};
  Buffer text = {0};
  uint32_t *const starts = memory_zeroed(prefix->lexemes.count + 1, sizeof *starts);
  VEC_EACH (lexeme, &prefix->lexemes) {
    starts[lexeme - prefix->lexemes.items] = (uint32_t)text.length;
    buffer_write(&text, prefix->text + lexeme->begin, lexeme->end - lexeme->begin);
    buffer_char(&text, ' ');
  }
  buffer_text(&text, at_cursor);
  const size_t length = text.length;
  bool parses = false;
  for (size_t i = 0; !parses && i < 2 * COUNT_OF(endings); i++) {
    text.length = length;
    write_closers(prefix, i % 2 ? " x" : "", endings[i / 2], &text);
    parses = bind_text(probe, &text);
  }
  if (parses && prefix->lexemes.count)
    relocate(probe, prefix, starts);
  free(starts);
  buffer_free(&text);
  return parses;
}

// If nothing parses, the last token still says much.
static Wanted guess(const Prefix *prefix) {
  const Nest *const nest = &VEC_LAST(&prefix->nests);
  const char last = prefix->text[VEC_LAST(&prefix->lexemes).begin];
  if (prefix->cursor.kind == LEXEME_LABEL)
    return WANTS_NOTHING;
  if (last == '.' || lexeme_is(prefix->text, VEC_LAST(&prefix->lexemes), "let"))
    return WANTS_FIELD;
  if (nest->kind == NEST_STATEMENTS && nest->has_colon && (last == ':' || last == ','))
    return nest->head == HEAD_CLASS || nest->head == HEAD_DEF ? WANTS_CLASS : WANTS_MULTICLASS;
  return last && strchr("([<,=", last) ? WANTS_VALUE : WANTS_NOTHING;
}

// Returns false if not even the enclosing statements parse.
static bool run_probe(Probe *probe, Prefix *prefix) {
  probe->cursor = prefix->cursor;
  if (prefix->cursor.kind == LEXEME_BANG)
    probe->wanted = WANTS_OPERATOR;
  if (prefix->cursor.kind >= LEXEME_BANG)
    return true;
  if (prefix_is_at_start(prefix)) {
    probe->wanted = prefix_block(prefix)->kind == NEST_MEMBERS ? WANTS_MEMBER : WANTS_STATEMENT;
    return true;
  }
  probe->wanted = WANTS_NOTHING;
  if (bind_prefix(probe, prefix,
                  prefix->cursor.kind == LEXEME_LABEL ? "$" PLACEHOLDER : PLACEHOLDER))
    return true;
  // The statements around a broken one still say which names are in scope.
  const Wanted wanted = guess(prefix);
  prefix_drop_statement(prefix);
  const bool has_scope = bind_prefix(probe, prefix, "dump " PLACEHOLDER);
  probe->wanted = wanted;
  return has_scope;
}

Probe probe_begin(SymbolIndex *index, const Source *source, uint32_t offset) {
  Probe probe = {.index = index,
                 .start = source->start,
                 .first_entity = index->entities.count,
                 .placeholder = symbol_of(&index->session->symbols, PLACEHOLDER)};
  // The error may be in an earlier declaration, so the second try goes without those.
  bool is_done = false;
  for (int attempt = 0; !is_done && attempt < 2; attempt++) {
    Prefix prefix = prefix_read(source->text, source->length, offset, attempt == 0);
    is_done = run_probe(&probe, &prefix);
    prefix_free(&prefix);
  }
  return probe;
}

void probe_end(Probe *probe) {
  index_truncate(probe->index, probe->first_entity);
  VEC_FREE(&probe->visible);
}

static EntityId find_value(const Probe *probe, Symbol name) {
  VEC_EACH (local, &probe->visible)
    if (entity_of(probe->index, *local)->name == name)
      return *local;
  if (probe->wanted == WANTS_LABEL)
    return NO_ENTITY;
  const EntityId field = index_find_field(probe->index, probe->record, name);
  if (field)
    return field;
  const EntityId global =
      probe->wanted == WANTS_LOCAL ? NO_ENTITY : index_find_value(probe->index, name);
  return global ? global : index_find(probe->index, SPACE_TYPE, NO_ENTITY, name);
}

EntityId probe_find(const Probe *probe, Symbol name) {
  const SymbolIndex *const index = probe->index;
  const EntityId multiclass = index_find(index, SPACE_MULTICLASS, NO_ENTITY, name);
  const EntityId type = index_find(index, SPACE_TYPE, NO_ENTITY, name);
  switch (probe->wanted) {
  case WANTS_NOTHING:
  case WANTS_STATEMENT:
  case WANTS_OPERATOR:
    return NO_ENTITY;
  case WANTS_MEMBER:
  case WANTS_TYPE:
  case WANTS_CLASS:
    return type;
  case WANTS_MULTICLASS:
    return multiclass;
  case WANTS_PARENT:
    return type ? type : multiclass;
  case WANTS_FIELD:
    return probe->owner ? index_find_field(index, probe->owner, name)
                        : index_find(index, SPACE_ANY_FIELD, NO_ENTITY, name);
  default:
    return find_value(probe, name);
  }
}
