// Pairs the records of two trees. Names and digests decide what is unchanged. The later rounds only
// guess which of the rest are one record, edited; a wrong guess words a change badly, but hides
// none.
#include "emit/diff/comparison.h"

typedef struct Matcher {
  Comparison *comparison;
  uint32_t *anchors[SIDE_COUNT]; // by index: the last pair before it
} Matcher;

static const RecordDigest *digests_at(const Matcher *matcher, TreeSide side, uint32_t index) {
  return &matcher->comparison->trees[side]->digests[index];
}

static Digest own_identity(const RecordDigest *digests) {
  return digests->is_numbered ? digest_mix(digests->name, digests->content) : digests->name;
}

Digest digest_statement(Comparison *comparison, TreeSide side, Location at) {
  const Snapshot *const tree = comparison->trees[side];
  const uint64_t key = key_pair(side, at);
  if (!int_map_get(&comparison->statement_slots, key)) {
    const Range range = records_extent(tree->records, at);
    const Source *const source = range.begin ? sources_at(tree->sources, range.begin) : NULL;
    const bool is_whole =
        source && range.begin <= range.end && range.end <= source->start + source->length;
    const char *const text = is_whole ? source->text + (range.begin - source->start) : "";
    VEC_PUSH(&comparison->statements, digest_bytes(text, is_whole ? range.end - range.begin : 0));
    int_map_put(&comparison->statement_slots, key, comparison->statements.count);
  }
  return comparison->statements.items[int_map_get(&comparison->statement_slots, key) - 1];
}

static uint64_t by_identity(void *matcher, TreeSide side, uint32_t index) {
  return own_identity(digests_at(matcher, side, index));
}

// The same statements made it, on the same turns of their loops.
static uint64_t by_text(void *context, TreeSide side, uint32_t index) {
  Matcher *const matcher = context;
  Snapshot *const tree = matcher->comparison->trees[side];
  if (!tree->digests[index].is_numbered)
    return 0;
  Digest digest = tree->digests[index].name;
  const Origins *const origins =
      origins_of(matcher->comparison, side, snapshot_record(tree, index));
  VEC_EACH (origin, origins)
    digest =
        digest_mix(digest, origin->kind == ORIGIN_FOREACH
                               ? digest_value(tree, origin->value)
                               : digest_statement(matcher->comparison, side, origin->location));
  return digest;
}

static uint64_t by_identity_and_text(void *matcher, TreeSide side, uint32_t index) {
  const Digest text = by_text(matcher, side, index);
  return text ? digest_mix(text, by_identity(matcher, side, index)) : 0;
}

// It has another name, and is otherwise the same.
static uint64_t by_content(void *context, TreeSide side, uint32_t index) {
  const Snapshot *const tree = ((Matcher *)context)->comparison->trees[side];
  const RecordDigest *const digests = &tree->digests[index];
  return digests->is_numbered || index < tree->class_count ? 0 : digests->content;
}

// For a numbered def, its classes and the rest of its name; otherwise 0.
static Digest digest_kind(Snapshot *tree, uint32_t index) {
  return tree->digests[index].is_numbered
             ? digest_mix(tree->digests[index].name,
                          digest_ancestry(tree, snapshot_record(tree, index)))
             : 0;
}

// It has the same dags, as a pattern does whose conditions have changed.
static uint64_t by_dags(void *context, TreeSide side, uint32_t index) {
  Snapshot *const tree = ((Matcher *)context)->comparison->trees[side];
  const Digest kind = digest_kind(tree, index);
  const Record *const def = snapshot_record(tree, index);
  Digest dags = 0;
  for (uint32_t i = 0; kind && i < record_field_count(def); i++)
    if (holds_dags(tree->records, record_field_at(def, i)))
      dags = digest_mix(dags, digest_value(tree, record_values(def).items[i]));
  return dags ? digest_mix(kind, dags) : 0;
}

// It has the same first argument, which tends to say what it is about.
static uint64_t by_subject(void *context, TreeSide side, uint32_t index) {
  Snapshot *const tree = ((Matcher *)context)->comparison->trees[side];
  const Digest kind = digest_kind(tree, index);
  const Init subject = kind ? first_argument(tree, snapshot_record(tree, index)) : NO_INIT;
  return subject ? digest_mix(kind, digest_value(tree, subject)) : 0;
}

// It has the same classes, and follows the same record.
static uint64_t by_place(void *context, TreeSide side, uint32_t index) {
  const Matcher *const matcher = context;
  const Digest kind = digest_kind(matcher->comparison->trees[side], index);
  return kind ? digest_mix(kind, matcher->anchors[side][index]) : 0;
}

// Instances make poor anchors, since each stands wherever it is first used.
static void find_anchors(Matcher *matcher, TreeSide side) {
  Comparison *const comparison = matcher->comparison;
  const Snapshot *const tree = comparison->trees[side];
  matcher->anchors[side] = ARENA_ARRAY(&comparison->arena, uint32_t, tree->count);
  for (uint32_t i = tree->class_count, anchor = 0; i < tree->count; i++) {
    const uint32_t partner = comparison->records.partners[side][i];
    if (partner && !record_is_instance(snapshot_record(tree, i)))
      anchor = side == OLDER ? i + 1 : partner;
    matcher->anchors[side][i] = anchor;
  }
}

void pair_records(Comparison *comparison) {
  Pairing *const pairing = &comparison->records;
  *pairing = pairing_start(comparison->trees[OLDER]->count, comparison->trees[NEWER]->count,
                           &comparison->arena);
  Matcher matcher = {comparison};
  pair_by_key(pairing, EQUAL_COUNTS, by_identity, &matcher);
  pair_by_key(pairing, ANY_COUNTS, by_identity_and_text, &matcher);
  pair_by_key(pairing, ANY_COUNTS, by_identity, &matcher);
  pair_by_key(pairing, EQUAL_COUNTS, by_content, &matcher);
  pair_by_key(pairing, EQUAL_COUNTS, by_text, &matcher);
  pair_by_key(pairing, EQUAL_COUNTS, by_dags, &matcher);
  pair_by_key(pairing, EQUAL_COUNTS, by_subject, &matcher);
  find_anchors(&matcher, OLDER);
  find_anchors(&matcher, NEWER);
  pair_by_key(pairing, EQUAL_COUNTS, by_place, &matcher);
}

const Record *partner_of(const Comparison *comparison, TreeSide side, const Record *record) {
  const uint32_t partner =
      comparison->records.partners[side][snapshot_index(comparison->trees[side], record)];
  return partner ? snapshot_record(comparison->trees[other_side(side)], partner - 1) : NULL;
}

Digest identity_of(const Comparison *comparison, TreeSide side, const Record *record) {
  if (!record)
    return 0;
  const Record *const older = side == NEWER ? partner_of(comparison, side, record) : NULL;
  return own_identity(older ? digests_of(comparison->trees[OLDER], older)
                            : digests_of(comparison->trees[side], record));
}
