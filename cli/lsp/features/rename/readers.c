// Names that are read from outside the records, so that no load would show what a rename breaks.
//
// What dagfold itself reads is known. What the back ends of LLVM, Clang and MLIR read is not, so in
// their trees a name is left alone if there is reason to think that they do.
#include "cli/lsp/features/rename/renaming.h"

#include "cli/lsp/project/paths.h"
#include "patterns/target/description/schema.h"
#include "support/text/regex.h"

enum { REGEX_BUDGET = 1000000, MOST_FOLDERS = 100 };

// Where a public header's path leaves the folder of its project; null for any other file.
static const char *public_part(const Source *source) {
  static const char *const folders[] = {"/include/llvm/", "/include/mlir/", "/include/clang/"};
  const char *part = NULL;
  for (size_t i = 0; !part && i < COUNT_OF(folders); i++)
    part = strstr(source->path, folders[i]);
  return part;
}

static bool has_other_back_ends(const RootRenaming *root) {
  VEC_EACH (source, &root->index->session->sources.opened)
    if (public_part(*source))
      return true;
  return false;
}

// Such as Target.td for a target, or OpBase.td for a dialect: outside the folder where the user
// works.
static bool is_in_library(const RootRenaming *root, Location at) {
  const Source *const source = sources_at(&root->index->session->sources, at);
  const char *const own = root->renaming->query->analysis->root->path;
  return public_part(source) && strncmp(source->path, own, os_folder_length(own)) != 0;
}

static bool is_in_schema(const RootRenaming *root, const Entity *entity) {
  Schema schema;
  schema_init(&schema, root->index->records);
  const Record *const record =
      entity->kind == ENTITY_FIELD ? entity_of(root->index, entity->owner)->record : entity->record;
  bool is_named = false, is_derived = false;
  for (Field each = 0; each < FIELD_COUNT; each++)
    is_named |= schema.fields[each] == entity->name;
  for (Class each = 0; record && each < CLASS_COUNT; each++) {
    if (entity->kind == ENTITY_CLASS && schema.classes[each] == record)
      return schema.classes[CLASS_Target] != NULL;
    is_derived |= schema.classes[each] == record || is_a(&schema, record, each);
  }
  return schema.classes[CLASS_Target] && entity->kind == ENTITY_FIELD && is_named && is_derived;
}

bool check_declaration(const RootRenaming *root, EntityId id) {
  const Entity *const entity = entity_of(root->index, id);
  const Source *const source = sources_at(&root->index->session->sources, entity->name_range.begin);
  if (!source->is_file)
    return refuse_rename(root->renaming, "it is defined in %s, which is built in", source->path);
  if (is_in_library(root, entity->name_range.begin))
    return refuse_rename(root->renaming,
                         "it is defined at %s, in a library that back ends and other projects read",
                         place_for_refusal(root, entity->name_range.begin));
  if (is_in_schema(root, entity))
    return refuse_rename(root->renaming, "the back ends read it by that name");
  return true;
}

// Searching values

typedef struct Spelling {
  const Records *records;
  const char *name;
  bool as_label, as_string; // as $name in a dag or a string; as a whole string
  IntMap *known;            // the values that lack it
} Spelling;

static bool text_spells(const Spelling *spelling, Symbol symbol, bool is_label) {
  const Symbols *const symbols = &records_session(spelling->records)->symbols;
  const char *const text = symbol ? symbol_text(symbols, symbol) : "";
  if (strcmp(text, spelling->name) == 0)
    return is_label ? spelling->as_label : spelling->as_string;
  size_t length;
  const char *const end = text + strlen(text);
  for (const char *at = text; spelling->as_label && (at = next_spelt_label(at, end, &length));)
    if (length == strlen(spelling->name) && strncmp(at, spelling->name, length) == 0)
      return true;
  return false;
}

// A worklist, since anonymous records can nest without limit.
static bool record_spells(const Spelling *spelling, const Record *def) {
  VEC(Init) work = {0};
  bool is_found = false;
  for (InitList parts = record_values(def);;) {
    VEC_EACH (part, &parts)
      if (!int_map_get(spelling->known, *part)) {
        int_map_put(spelling->known, *part, true);
        VEC_PUSH(&work, *part);
      }
    if (is_found || !work.count)
      break;
    const Init value = VEC_POP(&work);
    const Record *const inner = init_record(spelling->records, value);
    parts = inner && record_is_anonymous(inner) ? record_values(inner)
                                                : init_items(spelling->records, value);
    is_found = init_string(value) && text_spells(spelling, init_string(value), false);
    Dag dag;
    if (init_dag(spelling->records, value, &dag)) {
      parts = (InitList){dag.arguments, dag.count};
      for (uint32_t i = 0; i <= dag.count; i++)
        is_found |= text_spells(spelling, i < dag.count ? dag.names[i] : dag.head_name, true);
    }
  }
  VEC_FREE(&work);
  return is_found;
}

// The first def that spells the name, among those with the field if one is given.
static const Record *find_spelling(const RootRenaming *root, Spelling spelling,
                                   const Record *with_fields_of) {
  IntMap known = {0};
  spelling.records = root->index->records;
  spelling.known = &known;
  const Record *found = NULL;
  const RecordList defs = records_defs(spelling.records);
  VEC_EACH (def, &defs)
    if (!found &&
        (!with_fields_of || *def == with_fields_of || record_is_a(*def, with_fields_of)) &&
        record_spells(&spelling, *def))
      found = *def;
  int_map_free(&known);
  return found;
}

bool check_label_is_absent(const Renaming *renaming, const Records *records, const Record *def,
                           const char *label, IntMap *known) {
  const Symbol name = symbol_find(&records_session(records)->symbols, label, strlen(label));
  if (name && record_field(def, name))
    return refuse_rename(renaming, "%s has a field '%s', which an encoding ties to $%s",
                         record_name(records, def), label, label);
  if (record_spells(&(Spelling){records, label, true, true, known}, def))
    return refuse_rename(renaming, "%s also has $%s from another place", record_name(records, def),
                         label);
  return true;
}

// Fields and classes

static bool is_ever_read(const RootRenaming *root) {
  VEC_EACH (mention, &root->index->mentions)
    if (root->is_renamed[mention->entity] && mention->role != MENTION_DECLARATION &&
        mention->role != MENTION_WRITE)
      return true;
  return false;
}

// A class of a library that some record has together with the owner's fields, or none.
static EntityId library_class_beside(const RootRenaming *root, EntityId owner) {
  const SymbolIndex *const index = root->index;
  for (EntityId id = 1; id < index->entities.count; id++) {
    const Entity *const record = entity_of(index, id);
    if ((record->kind != ENTITY_CLASS && record->kind != ENTITY_DEF) ||
        !index_is_a(index, id, owner))
      continue;
    VEC_EACH (class, &record->ancestors)
      if (is_in_library(root, entity_of(index, *class)->name_range.begin))
        return *class;
  }
  return NO_ENTITY;
}

static bool check_field(const RootRenaming *root, const Entity *field) {
  const Renaming *const renaming = root->renaming;
  const Record *const owner = entity_of(root->index, field->owner)->record;
  const char *const names[] = {renaming->old_name, renaming->new_name};
  for (size_t i = 0; owner && i < COUNT_OF(names); i++) {
    const Record *const def =
        find_spelling(root, (Spelling){.name = names[i], .as_label = true}, owner);
    if (def)
      return refuse_rename(renaming,
                           "%s has an operand $%s, which goes with the field of that name",
                           record_name(root->index->records, def), names[i]);
  }
  if (!has_other_back_ends(root))
    return true;
  if (!is_ever_read(root))
    return refuse_rename(renaming, "no TableGen reads this field, so it is there for a back end");
  const EntityId class = library_class_beside(root, field->owner);
  return !class ||
         refuse_rename(renaming, "it is a field of records of the class %s, which back ends read",
                       entity_name(root->index, class));
}

// Tables and mappings name fields and classes in strings.
static bool check_strings(const RootRenaming *root) {
  const Spelling spelling = {.name = root->renaming->old_name, .as_string = true};
  const Record *const def = has_other_back_ends(root) ? find_spelling(root, spelling, NULL) : NULL;
  return !def ||
         refuse_rename(root->renaming, "a string in %s spells it, for a back end to look up",
                       record_name(root->index->records, def));
}

// In a source tree, the back ends' own code can be searched.
static bool check_generators(const RootRenaming *root) {
  static const char *const places[] = {"utils/TableGen", "lib/TableGen", "tools/mlir-tblgen"};
  Arena *const arena = root->renaming->query->arena;
  const char *const quoted = arena_format(arena, "\"%s\"", root->renaming->old_name);
  Words folders = {0}, files = {0};
  VEC_EACH (source, &root->index->session->sources.opened) {
    const char *const path = (*source)->path, *const part = public_part(*source);
    for (size_t i = 0; part && i < COUNT_OF(places); i++)
      words_add(&folders, arena_format(arena, "%.*s/%s", (int)(part - path), path, places[i]));
  }
  for (uint32_t i = 0; i < folders.count && i < MOST_FOLDERS; i++) {
    list_folder(arena, folders.items[i], false, &files);
    list_folder(arena, folders.items[i], true, &folders);
  }
  VEC_EACH (file, &files) {
    Buffer text = {0};
    if (read_whole_file(*file, &text) && strstr(text.data, quoted))
      refuse_rename(root->renaming, "the back end in %s reads it by that name", *file);
    buffer_free(&text);
  }
  VEC_FREE(&folders);
  VEC_FREE(&files);
  return !root->renaming->query->refusal;
}

// Defs

static bool regex_picks(const Regex *regex, const char *name) {
  int64_t budget = REGEX_BUDGET;
  return regex_search(regex, name, strlen(name), &budget) == REGEX_FOUND;
}

static bool check_regex(const RootRenaming *root, const char *text, const FoundRecords *renamed) {
  Arena *const arena = root->renaming->query->arena;
  const char *const anchored = arena_format(arena, "^(%s)", text);
  Regex regex = {0};
  const bool is_valid = !regex_compile(&regex, anchored, strlen(anchored));
  for (uint32_t i = 0; is_valid && i < renamed->count; i++) {
    const char *const name = record_name(root->index->records, renamed->items[i]);
    const char *const new_name = new_name_of(root, renamed->items[i]);
    const bool was_picked = regex_picks(&regex, name);
    if (was_picked != regex_picks(&regex, new_name))
      refuse_rename(root->renaming, "(instregex \"%s\") picks %s but not %s", text,
                    was_picked ? name : new_name, was_picked ? new_name : name);
  }
  regex_free(&regex);
  return !root->renaming->query->refusal;
}

// Scheduling models pick instructions by the start of their names.
static bool check_regexes(const RootRenaming *root) {
  const Records *const records = root->index->records;
  const Record *const operator_ = records_def(records, "instregex");
  const RecordList defs = records_defs(records);
  const Record *const instruction = records_class(records, "Instruction");
  const Symbol field = symbol_of(&root->index->session->symbols, "Instrs");
  FoundRecords renamed = {0};
  VEC_EACH (def, &defs)
    if (operator_ && root->has_new_name[record_id(*def)] && record_is_a(*def, instruction))
      VEC_PUSH(&renamed, *def);
  IntMap seen = {0};
  bool is_fine = true;
  VEC_EACH (def, &defs) {
    Dag dag;
    if (!renamed.count || !init_dag(records, record_field(*def, field), &dag) ||
        init_record(records, dag.head) != operator_)
      continue;
    for (uint32_t i = 0; is_fine && i < dag.count; i++) {
      const Symbol text = init_string(dag.arguments[i]);
      if (text && !int_map_get(&seen, text))
        is_fine = check_regex(root, symbol_text(&root->index->session->symbols, text), &renamed);
      int_map_put(&seen, text, true);
    }
  }
  int_map_free(&seen);
  VEC_FREE(&renamed);
  return is_fine;
}

bool check_readers(const RootRenaming *root) {
  const EntityKind kind = root->renaming->kind;
  for (EntityId id = 1; id < root->index->entities.count; id++) {
    const Entity *const entity = entity_of(root->index, id);
    if (root->is_renamed[id] && (!check_declaration(root, id) ||
                                 (entity->kind == ENTITY_FIELD && !check_field(root, entity))))
      return false;
  }
  if ((kind == ENTITY_CLASS || kind == ENTITY_FIELD || kind == ENTITY_DEF) &&
      !check_generators(root))
    return false;
  return kind == ENTITY_CLASS || kind == ENTITY_FIELD ? check_strings(root) : check_regexes(root);
}
