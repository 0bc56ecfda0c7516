// Loads a root with the edits of a rename, and compares the outcome with what it was.
#include "cli/lsp/features/rename/renaming.h"

#include "cli/lsp/features/describe.h"

enum { LONGEST_VALUE = 80 };

typedef enum Change { UNCHANGED = 1, RENAMED, CHANGED } Change;

typedef struct RenameCheck {
  const RootRenaming *root;
  const Renaming *renaming;
  const Records *before, *after;
  IntMap changes;        // by a pair of values
  IntMap lack_old_label; // after the edits
  IntMap lack_new_label; // before them
} RenameCheck;

static Change worse(Change left, Change right) { return left > right ? left : right; }

static const char *text_in(const Records *records, Symbol symbol) {
  return symbol ? symbol_text(&records_session(records)->symbols, symbol) : "";
}

static bool starts_with_word(const char *text, const char *word) {
  return strncmp(text, word, strlen(word)) == 0 && !is_word_letter(text[strlen(word)]);
}

// Where `may_rename` is set, the old name may give way to the new as a whole word.
static Change compare_texts(const Renaming *renaming, const char *before, const char *after,
                            bool may_rename) {
  Change change = UNCHANGED;
  for (bool is_at_word = true; *before || *after;) {
    if (may_rename && is_at_word && starts_with_word(before, renaming->old_name) &&
        starts_with_word(after, renaming->new_name)) {
      before += strlen(renaming->old_name);
      after += strlen(renaming->new_name);
      change = RENAMED;
    } else if (*before == *after++) {
      is_at_word = !is_word_letter(*before++);
    } else {
      return CHANGED;
    }
  }
  return change;
}

static Change compare_symbols(const RenameCheck *check, Symbol before, Symbol after,
                              EntityKind renamed_kind) {
  return compare_texts(check->renaming, text_in(check->before, before),
                       text_in(check->after, after), check->renaming->kind == renamed_kind);
}

// What is left unresolved can name fields, classes, parameters and variables.
static Change compare_printed(const RenameCheck *check, Init before, Init after) {
  Buffer first = {0}, second = {0};
  InitPrinter printer = init_printer_start(check->before, &first);
  init_printer_write(&printer, before);
  printer = init_printer_start(check->after, &second);
  init_printer_write(&printer, after);
  const Change change =
      compare_texts(check->renaming, buffer_string(&first), buffer_string(&second), true);
  buffer_free(&first);
  buffer_free(&second);
  return change;
}

static Change compare_inits(RenameCheck *check, Init before, Init after);

static Change compare_lists(RenameCheck *check, InitList before, InitList after) {
  Change change = before.count == after.count ? UNCHANGED : CHANGED;
  for (uint32_t i = 0; change != CHANGED && i < before.count; i++)
    change = worse(change, compare_inits(check, before.items[i], after.items[i]));
  return change;
}

static Change compare_dags(RenameCheck *check, Dag before, Dag after) {
  Change change = worse(compare_inits(check, before.head, after.head),
                        compare_lists(check, (InitList){before.arguments, before.count},
                                      (InitList){after.arguments, after.count}));
  change = worse(change, compare_symbols(check, before.head_name, after.head_name, ENTITY_LABEL));
  for (uint32_t i = 0; change != CHANGED && i < before.count; i++)
    change = worse(change, compare_symbols(check, before.names[i], after.names[i], ENTITY_LABEL));
  return change;
}

static Change compare_parts(RenameCheck *check, Init before, Init after) {
  const InitKind kind = init_kind(check->before, before);
  Dag first, second;
  if (kind != init_kind(check->after, after))
    return CHANGED;
  if (kind == INIT_STRING)
    return compare_symbols(check, init_string(before), init_string(after), ENTITY_LABEL);
  if (kind == INIT_DEF)
    return record_id(init_record(check->before, before)) ==
                   record_id(init_record(check->after, after))
               ? UNCHANGED
               : CHANGED;
  if (kind == INIT_BITS || kind == INIT_LIST)
    return compare_lists(check, init_items(check->before, before), init_items(check->after, after));
  if (init_dag(check->before, before, &first) && init_dag(check->after, after, &second))
    return compare_dags(check, first, second);
  return compare_printed(check, before, after);
}

static Change compare_inits(RenameCheck *check, Init before, Init after) {
  Change change = int_map_get(&check->changes, key_pair(before, after));
  if (!change) {
    change = compare_parts(check, before, after);
    int_map_put(&check->changes, key_pair(before, after), change);
  }
  return change;
}

// Whether one occurrence of the old name has become the new one.
static bool has_one_replacement(const Renaming *renaming, const char *before, const char *after) {
  const size_t length = strlen(renaming->new_name);
  for (const char *at = before; (at = strstr(at, renaming->old_name)); at++) {
    const size_t offset = (size_t)(at - before);
    if (strncmp(before, after, offset) == 0 &&
        strncmp(after + offset, renaming->new_name, length) == 0 &&
        strcmp(after + offset + length, at + strlen(renaming->old_name)) == 0)
      return true;
  }
  return false;
}

static bool refuse_value(const RenameCheck *check, const Record *before, const Record *after,
                         uint32_t slot) {
  Buffer text = {0};
  write_brief_value(check->before, record_values(before).items[slot], LONGEST_VALUE, &text);
  buffer_text(&text, " to ");
  write_brief_value(check->after, record_values(after).items[slot], LONGEST_VALUE, &text);
  refuse_rename(check->renaming, "%s.%s would change from %s", record_name(check->before, before),
                text_in(check->before, record_field_at(before, slot).name), buffer_string(&text));
  buffer_free(&text);
  return false;
}

// The names of fields and ancestors follow from the bindings, which are compared first.
static bool compare_defs(RenameCheck *check, const Record *before, const Record *after) {
  const Renaming *const renaming = check->renaming;
  const char *const name = record_name(check->before, before);
  const char *const new_name = record_name(check->after, after);
  if (strcmp(name, new_name) != 0 && !(check->root->has_new_name[record_id(before)] &&
                                       has_one_replacement(renaming, name, new_name)))
    return refuse_rename(renaming, "%s would become %s", name, new_name);
  const InitList first = record_values(before), second = record_values(after);
  if (first.count != second.count || record_ancestor_count(before) != record_ancestor_count(after))
    return refuse_rename(renaming, "%s already has a field '%s'", name, renaming->new_name);
  Change change = UNCHANGED;
  for (uint32_t slot = 0; slot < first.count; slot++)
    if ((change = worse(change, compare_inits(check, first.items[slot], second.items[slot]))) ==
        CHANGED)
      return refuse_value(check, before, after, slot);
  return change == UNCHANGED || renaming->kind != ENTITY_LABEL ||
         (check_label_is_absent(renaming, check->after, after, renaming->old_name,
                                &check->lack_old_label) &&
          check_label_is_absent(renaming, check->before, before, renaming->new_name,
                                &check->lack_new_label));
}

static bool compare_records(const RootRenaming *root, const Records *after) {
  RenameCheck check = {root, root->renaming, root->analysis->records, after};
  const RecordList first = records_defs(check.before), second = records_defs(after);
  bool is_same = first.count == second.count ||
                 refuse_rename(root->renaming, "there would be %u records in place of %u",
                               second.count, first.count);
  for (uint32_t i = 0; is_same && i < first.count; i++)
    is_same = compare_defs(&check, first.items[i], second.items[i]);
  int_map_free(&check.changes);
  int_map_free(&check.lack_old_label);
  int_map_free(&check.lack_new_label);
  return is_same;
}

// This also covers classes and multiclasses that nothing uses. Entities are numbered in the order
// of reading, so the same bindings give the same numbers.
static bool compare_bindings(const RootRenaming *root, const Analysis *after) {
  const SymbolIndex *const first = root->index;
  SymbolIndex *const second = index_build(after->records, after->root);
  uint32_t same = 0;
  while (same < first->mentions.count && same < second->mentions.count &&
         first->mentions.items[same].entity == second->mentions.items[same].entity)
    same++;
  index_destroy(second);
  return same == first->mentions.count ||
         refuse_rename(root->renaming, "the name at %s would then stand for something else",
                       place_for_refusal(root, first->mentions.items[same].range.begin));
}

static bool check_no_errors(const RootRenaming *root, Analysis *after) {
  report_end(after->session);
  VEC_EACH (diagnostic, &after->diagnostics) {
    if (diagnostic->severity != SEVERITY_ERROR)
      continue;
    const RootRenaming edited = {root->renaming, after};
    return refuse_rename(root->renaming, "that would be an error at %s: %s",
                         place_for_refusal(&edited, diagnostic->range.begin), diagnostic->message);
  }
  return true;
}

// UINT32_MAX after errors.
static uint32_t count_patterns(const Analysis *analysis) {
  PatternSet *const built =
      analysis->features ? NULL : patterns_build(analysis->records, analysis->cover, NULL);
  const PatternSet *const set = analysis->features ? analysis->patterns : built;
  const uint32_t count = set && !analysis->session->error_count ? set->patterns.count : UINT32_MAX;
  patterns_destroy(built);
  return count;
}

// Patterns know some defs by name, such as `set`, and a register class may spell its members.
static bool compare_patterns(const RootRenaming *root, Analysis *after) {
  if (root->renaming->scope_path && root->renaming->kind != ENTITY_LABEL)
    return true;
  after->session->diagnostics.handle = collect_diagnostic;
  const bool has_target = records_class(after->records, "Target") != NULL;
  const uint32_t count = has_target ? count_patterns(root->analysis) : UINT32_MAX;
  return count == UINT32_MAX || count == count_patterns(after) ||
         (check_no_errors(root, after) &&
          refuse_rename(root->renaming, "that would change the patterns"));
}

bool check_by_loading(const RootRenaming *root) {
  Renaming *const renaming = root->renaming;
  VEC(Replacement) replacements = {0};
  VEC_EACH (edit, &renaming->edits) {
    const Source *const source =
        analysis_source(root->analysis, symbol_text(&renaming->paths, edit->path));
    const Location begin = source ? source->start + edit->offset : NO_LOCATION;
    if (begin)
      VEC_PUSH(&replacements, (Replacement){{begin, begin + edit->length}, edit->text});
  }
  Analysis *const after = analysis_replace(root->analysis, replacements.items, replacements.count);
  const bool is_same = check_no_errors(root, after) && compare_bindings(root, after) &&
                       compare_records(root, after->records) && compare_patterns(root, after);
  analysis_destroy(after);
  VEC_FREE(&replacements);
  return is_same;
}
