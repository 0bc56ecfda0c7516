#include "cli/lsp/features/features.h"

const Handler feature_handlers[] = {{0}};

void features_announce(const Query *query, json_t *capabilities) {
  (void)query;
  (void)capabilities;
}

struct FeatureData *features_prepare(Analysis *analysis) {
  (void)analysis;
  return NULL;
}

void features_destroy(struct FeatureData *features) { (void)features; }
