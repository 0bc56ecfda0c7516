// Proposes the edits of a rename.
#include "cli/lsp/features/rename/renaming.h"

Symbol path_of_source(Renaming *renaming, const Source *source) {
  return symbol_of(&renaming->paths, source->path);
}

static uint64_t key_of(const RootRenaming *root, Location at) {
  const Source *const source = sources_at(&root->index->session->sources, at);
  return key_pair(path_of_source(root->renaming, source), at - source->start);
}

static void add_edit(const RootRenaming *root, Range range, const char *text) {
  Renaming *const renaming = root->renaming;
  const uint64_t key = key_of(root, range.begin);
  const Source *const source = sources_at(&root->index->session->sources, range.begin);
  if (int_map_get(&renaming->edit_by_place, key))
    return;
  if (!source->is_file)
    refuse_rename(renaming, "it is used in %s, which is built in", source->path);
  VEC_PUSH(&renaming->edits,
           (RenameEdit){(Symbol)(key >> 32), (uint32_t)key, range.end - range.begin, text});
  int_map_put(&renaming->edit_by_place, key, renaming->edits.count);
  LspQuery query = *renaming->query;
  query.analysis = root->analysis;
  const char *const uri = query_uri(&query, source);
  if (!json_object_get(renaming->changes, uri))
    json_object_set_new(renaming->changes, uri, json_array());
  json_array_append_new(json_object_get(renaming->changes, uri),
                        json_pack("{soss}", "range", query_range(&query, range), "newText", text));
}

static bool spells_old_name(const RootRenaming *root, const Mention *mention) {
  const char *const name = root->renaming->old_name;
  int length;
  return mention->range.end - mention->range.begin == strlen(name) &&
         mention->role != MENTION_KEYWORD &&
         strncmp(index_text(root->index, mention->range, &length), name, strlen(name)) == 0;
}

// A file that is read twice, or by another root, can bind one place to more entities. Returns
// whether there were any.
static bool follow_edits(const RootRenaming *root, Symbol name) {
  bool has_found = false;
  VEC_EACH (mention, &root->index->mentions)
    if (entity_of(root->index, mention->entity)->name == name &&
        !root->is_renamed[mention->entity] && spells_old_name(root, mention) &&
        int_map_get(&root->renaming->edit_by_place, key_of(root, mention->range.begin))) {
      index_add_namesakes(root->index, mention->entity, root->is_renamed);
      has_found = true;
    }
  return has_found;
}

// A defm's name usually comes first in the names that it makes, and a def's last. If the guess is
// wrong, the load shows it.
const char *new_name_of(const RootRenaming *root, const Record *def) {
  const Renaming *const renaming = root->renaming;
  const char *const name = record_name(root->index->records, def);
  const char *part = strstr(name, renaming->old_name);
  while (renaming->kind == ENTITY_DEF && part && strstr(part + 1, renaming->old_name))
    part = strstr(part + 1, renaming->old_name);
  return part ? arena_format(renaming->query->arena, "%.*s%s%s", (int)(part - name), name,
                             renaming->new_name, part + strlen(renaming->old_name))
              : name;
}

static bool may_name_renamed_def(const RootRenaming *root, EntityId computed) {
  FoundRecords found = {0};
  bool is_renamed = false;
  index_match_computed(root->index, computed, &found);
  VEC_EACH (def, &found)
    is_renamed |= root->has_new_name[record_id(*def)];
  VEC_FREE(&found);
  return is_renamed;
}

// The names that are built from that of a def or a defm change with it.
static void follow_products(const RootRenaming *root) {
  const SymbolIndex *const index = root->index;
  for (EntityId id = 1; id < index->entities.count; id++)
    if (root->is_renamed[id])
      EACH_PRODUCT (link, index, id)
        root->has_new_name[record_id(link->record)] = true;
  VEC_EACH (mention, &index->mentions) {
    const Entity *const entity = entity_of(index, mention->entity);
    if (entity->kind == ENTITY_GENERATED && root->has_new_name[record_id(entity->record)])
      add_edit(root, mention->range, new_name_of(root, entity->record));
    else if (entity->kind == ENTITY_COMPUTED && spells_old_name(root, mention) &&
             may_name_renamed_def(root, mention->entity))
      add_edit(root, mention->range, root->renaming->new_name);
  }
}

void gather_edits(RootRenaming *root, EntityId first) {
  const Renaming *const renaming = root->renaming;
  const SymbolIndex *const index = root->index;
  const Symbol name = symbol_of(&index->session->symbols, renaming->old_name);
  root->is_renamed = memory_zeroed(index->entities.count, sizeof(bool));
  root->has_new_name = memory_zeroed(records_defs(index->records).count + 1, sizeof(bool));
  if (first)
    index_add_namesakes(index, first, root->is_renamed);
  do {
    VEC_EACH (mention, &index->mentions)
      if (root->is_renamed[mention->entity] && spells_old_name(root, mention))
        add_edit(root, mention->range, renaming->new_name);
  } while (follow_edits(root, name));
  if (renaming->kind == ENTITY_DEF || renaming->kind == ENTITY_DEFM)
    follow_products(root);
}

static bool may_be_use(const Renaming *renaming, const Source *source, Symbol path, Lexeme word) {
  if (!renaming->scope_path)
    return true;
  if (path == renaming->scope_path && word.begin >= renaming->scope_begin &&
      word.begin < renaming->scope_end)
    return true;
  return renaming->kind == ENTITY_PARAMETER &&
         lexeme_is(source->text, next_lexeme(source->text, source->length, word.end), "=");
}

static void note_stray_names_in(const RootRenaming *root, const Source *source) {
  Renaming *const renaming = root->renaming;
  const Symbol path = path_of_source(renaming, source);
  const bool is_label = renaming->kind == ENTITY_LABEL;
  for (Lexeme word = next_lexeme(source->text, source->length, 0); word.kind;
       word = next_lexeme(source->text, source->length, word.end)) {
    word.begin += word.kind == LEXEME_LABEL;
    const uint64_t key = key_pair(path, word.begin);
    if (word.kind == (is_label ? LEXEME_LABEL : LEXEME_WORD) &&
        lexeme_is(source->text, word, renaming->old_name) &&
        !int_map_get(&renaming->explained, key) && may_be_use(renaming, source, path, word))
      VEC_PUSH(&renaming->unbound,
               (StrayName){key, place_for_refusal(root, source->start + word.begin)});
  }
}

// Such as those under an #ifdef that does not hold.
void note_stray_names(const RootRenaming *root) {
  const bool is_field = root->renaming->kind == ENTITY_FIELD;
  VEC_EACH (mention, &root->index->mentions)
    if ((mention->entity || mention->role == MENTION_TEXT || !is_field) &&
        spells_old_name(root, mention))
      int_map_put(&root->renaming->explained, key_of(root, mention->range.begin), true);
  VEC_EACH (source, &root->index->session->sources.opened)
    if ((*source)->is_file && strstr((*source)->text, root->renaming->old_name))
      note_stray_names_in(root, *source);
}
