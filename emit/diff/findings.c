// A finding is known if the older tree has one of its kind about the same definition, even if that
// has moved or been edited, or about the same pattern.
#include "emit/diff/comparison.h"

typedef struct Matcher {
  Comparison comparison;
  const Findings *findings[SIDE_COUNT];
} Matcher;

static Digest digest_complaint(const Matcher *matcher, TreeSide side, const Finding *finding) {
  const Comparison *const comparison = &matcher->comparison;
  if (finding->let)
    return digest_mix(finding->kind, digest_symbol(comparison->trees[side], finding->let->field));
  return digest_mix(digest_mix(finding->kind, identity_of(comparison, side, finding->instruction)),
                    identity_of(comparison, side, finding->predicate));
}

static uint64_t by_definition(void *context, TreeSide side, uint32_t index) {
  const Matcher *const matcher = context;
  const Finding *const finding = &matcher->findings[side]->items[index];
  return digest_mix(digest_complaint(matcher, side, finding),
                    identity_of(&matcher->comparison, side, finding->record));
}

static Digest digest_text(const Snapshot *tree, Range text) {
  const Source *const source =
      text.begin ? sources_at(&records_session(tree->records)->sources, text.begin) : NULL;
  if (!source || text.end < text.begin || text.end > source->start + source->length)
    return 0;
  return digest_bytes(source->text + (text.begin - source->start), text.end - text.begin);
}

static uint64_t by_pattern(void *context, TreeSide side, uint32_t index) {
  const Matcher *const matcher = context;
  const Finding *const finding = &matcher->findings[side]->items[index];
  const Snapshot *const tree = matcher->comparison.trees[side];
  if (finding->let) // which may have come to reach another def first
    return digest_mix(digest_complaint(matcher, side, finding),
                      digest_text(tree, finding->let->let.text));
  if (!finding->pattern)
    return 0;
  return digest_mix(digest_complaint(matcher, side, finding),
                    tree->of_patterns[rank_in(tree, finding->pattern)]);
}

void drop_known_findings(Snapshot *older, const Findings *known, Snapshot *newer,
                         Findings *findings) {
  Matcher matcher = {comparison_start(older, newer), {known, findings}};
  Pairing pairing = pairing_start(known->count, findings->count, &matcher.comparison.arena);
  pair_by_key(&pairing, ANY_COUNTS, by_definition, &matcher);
  pair_by_key(&pairing, ANY_COUNTS, by_pattern, &matcher);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < findings->count; i++)
    if (!pairing.partners[NEWER][i])
      findings->items[kept++] = findings->items[i];
  findings->count = kept;
  comparison_free(&matcher.comparison);
}
