#include "cli/lsp/features/features.h"

#include "cli/lsp/features/answers.h"

const Handler feature_handlers[] = {
    {"textDocument/hover", answer_hover, NEEDS_POSITION},
    {"textDocument/definition", answer_definition, NEEDS_POSITION},
    {"textDocument/references", answer_references, NEEDS_CURRENT},
    {"textDocument/documentHighlight", answer_highlights, NEEDS_CURRENT},
    {"textDocument/documentLink", answer_links, NEEDS_CURRENT},
    {"textDocument/documentSymbol", answer_document_symbols, NEEDS_CURRENT},
    {"workspace/symbol", answer_workspace_symbols, NEEDS_CURRENT},
    {"textDocument/completion", answer_completion, NEEDS_ANY},
    {"textDocument/signatureHelp", answer_signature_help, NEEDS_ANY},
    {"textDocument/inlayHint", answer_inlay_hints, NEEDS_CURRENT},
    {"textDocument/prepareRename", answer_prepare_rename, NEEDS_CURRENT},
    {"textDocument/rename", answer_rename, NEEDS_CURRENT},
    {NULL, NULL, NEEDS_ANY},
};

void features_announce(const LspQuery *query, json_t *capabilities) {
  static const char *const plain[] = {"hoverProvider",           "definitionProvider",
                                      "referencesProvider",      "documentSymbolProvider",
                                      "workspaceSymbolProvider", "documentHighlightProvider",
                                      "inlayHintProvider"};
  for (size_t i = 0; i < COUNT_OF(plain); i++)
    json_object_set_new(capabilities, plain[i], json_true());
  json_object_set_new(capabilities, "documentLinkProvider",
                      json_pack("{sb}", "resolveProvider", false));
  json_object_set_new(capabilities, "completionProvider",
                      json_pack("{s[sss]}", "triggerCharacters", ".", "!", "$"));
  json_object_set_new(capabilities, "signatureHelpProvider",
                      json_pack("{s[sss]}", "triggerCharacters", "<", "(", ","));
  json_object_set_new(capabilities, "renameProvider",
                      query_client_has(query, "textDocument.rename.prepareSupport", NULL)
                          ? json_pack("{sb}", "prepareProvider", true)
                          : json_true());
}

static void list_patterns(FeatureData *features, const Analysis *analysis) {
  const Patterns *const patterns = &analysis->patterns->patterns;
  features->first_pattern = memory_zeroed(records_defs(analysis->records).count, sizeof(uint32_t));
  features->next_pattern = memory_zeroed(patterns->count + 1, sizeof(uint32_t));
  for (uint32_t rank = patterns->count; rank; rank--) {
    uint32_t *const first = &features->first_pattern[record_id(patterns->items[rank - 1].record)];
    features->next_pattern[rank] = *first;
    *first = rank;
  }
}

const Pattern *next_pattern_of(const Analysis *analysis, const Record *record,
                               const Pattern *last) {
  if (!analysis->patterns)
    return NULL;
  const Pattern *const all = analysis->patterns->patterns.items;
  const uint32_t rank = last ? analysis->features->next_pattern[last - all + 1]
                             : analysis->features->first_pattern[record_id(record)];
  return rank ? &all[rank - 1] : NULL;
}

FeatureData *features_prepare(Analysis *analysis) {
  FeatureData *const features = memory_zeroed(1, sizeof *features);
  features->index = index_build(analysis->records, analysis->root);
  if (analysis->patterns && !session_is_cancelled(analysis->session))
    list_patterns(features, analysis);
  return features;
}

void features_destroy(FeatureData *features) {
  if (!features)
    return;
  index_destroy(features->index);
  free(features->first_pattern);
  free(features->next_pattern);
  free(features);
}
