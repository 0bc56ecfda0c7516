// What type inference and ranking have found, for hovers and hints.
#include "cli/lsp/features/answers.h"

#include "emit/patterns/entries.h"

bool write_pattern_of(const Analysis *analysis, const Record *record, Buffer *out) {
  const Pattern *const best = next_pattern_of(analysis, record, NULL);
  if (!best)
    return false;
  VEC(const Pattern *) items = {0};
  uint32_t mode_count = 0, alternatives = 1;
  for (int wants_variants = 0; wants_variants < 2; wants_variants++) {
    for (const Pattern *each = best; each; each = next_pattern_of(analysis, record, each)) {
      alternatives = each->alternative < alternatives ? alternatives : each->alternative + 1U;
      if (each->alternative == best->alternative && (each->variant != 0) == wants_variants)
        VEC_PUSH(&items, each);
    }
    if (!wants_variants) {
      VEC_REVERSE(&items, 0); // the default mode ranks last
      mode_count = items.count;
    }
  }
  write_text(analysis->patterns, (Entries){&(Entry){items.items, items.count, mode_count}, 1},
             false, out);
  if (alternatives > 1)
    buffer_format(out, "  Its fragments give %u alternatives; this one ranks highest.\n",
                  alternatives);
  VEC_FREE(&items);
  return true;
}

typedef VEC(TypeId) FoundTypes;

static void find_types(const Tree *tree, Symbol name, FoundTypes *found) {
  bool is_new = tree->name == name && tree->type_count;
  VEC_EACH (type, found)
    is_new = is_new && *type != tree->types[0];
  if (is_new)
    VEC_PUSH(found, tree->types[0]);
  for (uint32_t i = 0; i < tree->child_count; i++)
    find_types(tree->children[i], name, found);
}

bool write_label_types(const Analysis *analysis, const FoundRecords *records, Symbol label,
                       uint32_t most, Buffer *out) {
  FoundTypes found = {0};
  VEC_EACH (record, records)
    for (const Pattern *each = NULL;
         found.count <= most && (each = next_pattern_of(analysis, *record, each));)
      find_types(each->source, label, &found);
  const uint32_t count = found.count;
  for (uint32_t i = 0; i < count && i <= most; i++) {
    buffer_text(out, i ? " | " : "");
    buffer_text(out,
                i < most ? analysis->patterns->target->types.items[found.items[i]].name : "...");
  }
  VEC_FREE(&found);
  return count != 0;
}
