// Rename: decides whether a name can change, and takes the rename through every root.
#include "cli/lsp/features/rename/renaming.h"

bool refuse_rename(const Renaming *renaming, const char *format, ...) {
  LspQuery *const query = renaming->query;
  va_list arguments;
  va_start(arguments, format);
  if (!query->refusal)
    query->refusal = arena_format(query->arena, "cannot rename '%s': %s", renaming->old_name,
                                  arena_vformat(query->arena, format, arguments));
  va_end(arguments);
  return false;
}

const char *place_for_refusal(const RootRenaming *root, Location at) {
  Buffer text = {0};
  location_print(&root->analysis->session->sources, at ? at : root->analysis->root->start,
                 FILE_NAME_ONLY, &text);
  const char *const place = arena_text(root->renaming->query->arena, text.data, text.length);
  buffer_free(&text);
  return place;
}

static bool check_loaded(const RootRenaming *root) {
  VEC_EACH (diagnostic, &root->analysis->diagnostics)
    if (root->analysis->has_record_errors && diagnostic->severity == SEVERITY_ERROR)
      return refuse_rename(root->renaming, "the error at %s hides what uses it, in %s",
                           place_for_refusal(root, diagnostic->range.begin),
                           root->analysis->root->path);
  return true;
}

static bool check_kind(const RootRenaming *root, const Entity *entity) {
  const Renaming *const renaming = root->renaming;
  if (entity->kind == ENTITY_NAME)
    return refuse_rename(renaming, "it is a part of the language");
  if (entity->kind == ENTITY_GENERATED)
    return refuse_rename(renaming, "it is pasted together; rename its defm, or its def at %s",
                         place_for_refusal(root, entity->name_range.begin));
  if (entity->kind == ENTITY_COMPUTED || entity->is_pasted)
    return refuse_rename(renaming, "it is only a part of a name that is pasted together");
  return true;
}

static void find_scope(Renaming *renaming, const SymbolIndex *index, EntityId id) {
  const Entity *const entity = entity_of(index, id);
  if (!index_is_local(index, id))
    return;
  const Source *const source = sources_at(&index->session->sources, entity->name_range.begin);
  const Range owner = entity_of(index, entity->owner)->extent;
  const bool is_enclosed = source_holds(source, owner.begin) && source_holds(source, owner.end);
  renaming->scope_path = path_of_source(renaming, source);
  renaming->scope_begin = is_enclosed ? owner.begin - source->start : 0;
  renaming->scope_end = is_enclosed ? owner.end - source->start : source->length;
}

// Returns null after a refusal.
static const Mention *begin_renaming(Renaming *renaming) {
  LspQuery *const query = renaming->query;
  const RootRenaming root = {renaming, query->analysis, index_of(query)};
  CursorSubject subject = subject_begin(query);
  const Range range = subject.mention.range;
  subject_end(&subject);
  const Mention *const mention = range.begin ? index_mention_at(root.index, range.begin) : NULL;
  if (!range.begin || subject.mention.role >= MENTION_KEYWORD) {
    query->refusal = "there is no name here that can be renamed";
    return NULL;
  }
  int length;
  const char *const text = index_text(root.index, range, &length);
  renaming->old_name = arena_text(query->arena, text, (size_t)length);
  if (!check_loaded(&root))
    return NULL;
  if (!mention || !mention->entity) {
    refuse_rename(renaming, "what it stands for here is not known");
    return NULL;
  }
  const Entity *const entity = entity_of(root.index, mention->entity);
  renaming->kind = entity->kind;
  return check_kind(&root, entity) && check_declaration(&root, mention->entity) ? mention : NULL;
}

// The grammar judges the rest, when the edited text is loaded.
static bool check_new_name(const Renaming *renaming) {
  const char *const name = renaming->new_name;
  const Lexeme word = next_lexeme(name, (uint32_t)strlen(name), 0);
  return (is_word_letter(*name) && !name[word.end] && name[strspn(name, "0123456789")]) ||
         refuse_rename(renaming, "'%s' is not a name", name);
}

static void add_waiting(Renaming *renaming, Command command) {
  VEC_EACH (other, &renaming->waiting)
    if (strcmp(other->root, command.root) == 0)
      return;
  VEC_PUSH(&renaming->waiting, command);
}

// New edits concern each other root of their files, even one that has been checked without them.
static void call_other_roots(const RootRenaming *root, uint32_t first_edit) {
  Renaming *const renaming = root->renaming;
  LspQuery query = *renaming->query;
  query.analysis = root->analysis;
  IntMap asked = {0};
  for (uint32_t i = first_edit; i < renaming->edits.count; i++) {
    const Symbol path = renaming->edits.items[i].path;
    if (int_map_get(&asked, path))
      continue;
    int_map_put(&asked, path, true);
    Commands others =
        query_roots(&query, analysis_source(root->analysis, symbol_text(&renaming->paths, path)));
    VEC_EACH (other, &others)
      add_waiting(renaming, *other);
    VEC_FREE(&others);
  }
  int_map_free(&asked);
}

static bool rename_in(Renaming *renaming, Analysis *analysis, EntityId first) {
  RootRenaming root = {renaming, analysis};
  if (!analysis->root || !check_loaded(&root))
    return !analysis->root;
  root.index = analysis->features ? analysis->features->index
                                  : index_build(analysis->records, analysis->root);
  const uint32_t first_edit = renaming->edits.count;
  gather_edits(&root, first);
  note_stray_names(&root);
  const bool is_whole =
      !renaming->query->refusal && check_readers(&root) && check_by_loading(&root);
  if (is_whole)
    call_other_roots(&root, first_edit);
  free(root.is_renamed);
  free(root.has_new_name);
  if (!analysis->features)
    index_destroy(root.index);
  return is_whole;
}

static bool rename_in_other_roots(Renaming *renaming) {
  while (renaming->waiting.count && !renaming->query->refusal) {
    const Command command = VEC_POP(&renaming->waiting);
    Analysis *const analysis = query_load(renaming->query, &command);
    rename_in(renaming, analysis, NO_ENTITY);
    analysis_destroy(analysis);
  }
  return !renaming->query->refusal;
}

static bool check_stray_names(const Renaming *renaming) {
  VEC_EACH (stray, &renaming->unbound)
    if (!int_map_get(&renaming->explained, stray->key))
      return refuse_rename(renaming, "it may be used at %s, in text that is not evaluated",
                           stray->place);
  return true;
}

json_t *answer_prepare_rename(LspQuery *query) {
  Renaming renaming = {query};
  const Mention *const mention = begin_renaming(&renaming);
  return mention ? json_pack("{soso}", "range", query_range(query, mention->range), "placeholder",
                             json_text(renaming.old_name))
                 : NULL;
}

json_t *answer_rename(LspQuery *query) {
  const char *const given = json_string_value(json_object_get(query->params, "newName"));
  Renaming renaming = {query, .new_name = given ? given : ""};
  const Mention *const mention = begin_renaming(&renaming);
  renaming.new_name += renaming.kind == ENTITY_LABEL && *renaming.new_name == '$';
  if (!mention || !check_new_name(&renaming))
    return NULL;
  renaming.changes = json_object();
  find_scope(&renaming, index_of(query), mention->entity);
  const bool is_whole = strcmp(renaming.old_name, renaming.new_name) == 0 ||
                        (rename_in(&renaming, query->analysis, mention->entity) &&
                         rename_in_other_roots(&renaming) && check_stray_names(&renaming));
  json_t *const answer = is_whole ? json_pack("{sO}", "changes", renaming.changes) : NULL;
  json_decref(renaming.changes);
  symbols_free(&renaming.paths);
  VEC_FREE(&renaming.edits);
  VEC_FREE(&renaming.unbound);
  VEC_FREE(&renaming.waiting);
  int_map_free(&renaming.edit_by_place);
  int_map_free(&renaming.explained);
  return answer;
}
