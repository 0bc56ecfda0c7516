// The changes to final patterns. One that has only moved to another definition is unchanged.
#include "emit/diff/comparison.h"
#include "emit/patterns/labels.h"

static uint32_t count_of(const Snapshot *tree) {
  return tree->patterns ? tree->patterns->patterns.count : 0;
}

static const Pattern *pattern_at(const Comparison *comparison, TreeSide side, uint32_t rank) {
  return &comparison->trees[side]->patterns->patterns.items[rank];
}

static uint64_t by_digest(void *comparison, TreeSide side, uint32_t rank) {
  return ((Comparison *)comparison)->trees[side]->of_patterns[rank];
}

static Digest owner_of(const Comparison *comparison, TreeSide side, uint32_t rank) {
  return identity_of(comparison, side, pattern_at(comparison, side, rank)->record);
}

static uint64_t by_digest_and_owner(void *comparison, TreeSide side, uint32_t rank) {
  return digest_mix(by_digest(comparison, side, rank), owner_of(comparison, side, rank));
}

static uint64_t by_owner_and_mode(void *comparison, TreeSide side, uint32_t rank) {
  Snapshot *const tree = ((Comparison *)comparison)->trees[side];
  return digest_mix(owner_of(comparison, side, rank),
                    digest_mode(tree, pattern_at(comparison, side, rank)->requirements));
}

static uint64_t by_source(void *comparison, TreeSide side, uint32_t rank) {
  Snapshot *const tree = ((Comparison *)comparison)->trees[side];
  return digest_mix(by_owner_and_mode(comparison, side, rank),
                    digest_tree(tree, pattern_at(comparison, side, rank)->source));
}

static uint64_t by_variant(void *comparison, TreeSide side, uint32_t rank) {
  const Pattern *const pattern = pattern_at(comparison, side, rank);
  return digest_mix(by_owner_and_mode(comparison, side, rank),
                    key_pair(pattern->alternative, pattern->variant));
}

static void write_tree(const PatternSet *set, const Tree *tree, Buffer *out) {
  for (uint32_t i = 0; i < tree->type_count; i++)
    buffer_format(out, "%s%s", set->target->types.items[tree->types[i]].name,
                  i + 1 < tree->type_count ? ", " : " ");
  tree_print_plain(set, tree, out);
}

static void write_requirements(const Requirements *requirements, Buffer *out) {
  const char *separator = "";
  VEC_EACH (feature, &requirements->features) {
    buffer_format(out, "%s%s", separator, (*feature)->name);
    separator = ", ";
  }
  if (requirements->mode)
    buffer_format(out, "%smode %s", separator, requirements->mode->name);
  VEC_EACH (mode, &requirements->excluded) {
    buffer_format(out, "%snot mode %s", separator, (*mode)->name);
    separator = ", ";
  }
  buffer_text(out, requirements->index ? "" : "nothing");
}

static void add_lone_pattern(Comparison *comparison, TreeSide side, const Pattern *pattern) {
  const PatternSet *const set = comparison->trees[side]->patterns;
  DiffChange change = {side == NEWER ? CHANGE_PATTERN_ADDED : CHANGE_PATTERN_REMOVED};
  change.records[side] = pattern->record;
  change.records[other_side(side)] = partner_of(comparison, side, pattern->record);
  change.patterns[side] = pattern;
  Buffer *const out = &comparison->text;
  Buffer text = {0};
  buffer_char(out, ' ');
  write_tree(set, pattern->source, &text);
  write_excerpt(&text, out);
  buffer_text(out, " => ");
  text.length = 0;
  tree_print_plain(set, pattern->result, &text);
  write_excerpt(&text, out);
  buffer_free(&text);
  if (pattern->requirements->index) {
    buffer_text(out, " if ");
    write_requirements(pattern->requirements, out);
  }
  add_change(comparison, change, side == NEWER ? "+" : "-");
}

// The plain form leaves out inner types and predicates, so the full one may be needed.
static void add_trees(Comparison *comparison, DiffChange change, const Tree *older,
                      const Tree *newer, const char *topic) {
  const Tree *const trees[] = {older, newer};
  Buffer texts[SIDE_COUNT] = {{0}};
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    write_tree(comparison->trees[side]->patterns, trees[side], &texts[side]);
  if (!strcmp(buffer_string(&texts[OLDER]), buffer_string(&texts[NEWER])))
    for (TreeSide side = OLDER; side < SIDE_COUNT; side++) {
      texts[side].length = 0;
      tree_print(comparison->trees[side]->patterns, trees[side], &texts[side]);
    }
  buffer_text(&comparison->text, ": ");
  write_contrast(texts, &comparison->text);
  add_change(comparison, change, topic);
}

static void add_requirements(Comparison *comparison, DiffChange change) {
  Buffer texts[SIDE_COUNT] = {{0}};
  for (TreeSide side = OLDER; side < SIDE_COUNT; side++)
    write_requirements(change.patterns[side]->requirements, &texts[side]);
  buffer_text(&comparison->text, ": ");
  write_contrast(texts, &comparison->text);
  add_change(comparison, change, "pattern requires");
}

// As a step, which is the same for all the patterns that one edit moves.
static void compare_numbers(Comparison *comparison, DiffChange change, int64_t older, int64_t newer,
                            const char *topic) {
  if (older == newer)
    return;
  buffer_text(&comparison->text, newer > older ? ": up by " : ": down by ");
  buffer_int(&comparison->text, newer > older ? newer - older : older - newer);
  add_change(comparison, change, topic);
}

static const char *kind_text(const Pattern *pattern) {
  return pattern->expansion ? expansion_text(pattern) : "no expansion";
}

static void add_last_resort(Comparison *comparison, DiffChange change) {
  buffer_format(&comparison->text, ": %s -> %s", kind_text(change.patterns[OLDER]),
                kind_text(change.patterns[NEWER]));
  add_change(comparison, change, "pattern kind");
}

static void compare_pair(Comparison *comparison, const Pattern *older, const Pattern *newer) {
  Snapshot *const before = comparison->trees[OLDER];
  Snapshot *const after = comparison->trees[NEWER];
  const DiffChange change = {CHANGE_PATTERN, .records = {older->record, newer->record},
                             .patterns = {older, newer}};
  if (digest_tree(before, older->source) != digest_tree(after, newer->source))
    add_trees(comparison, change, older->source, newer->source, "pattern source");
  if (digest_result(before, older) != digest_result(after, newer))
    add_trees(comparison, change, older->result, newer->result, "pattern result");
  if (digest_requirements(before, older->requirements) !=
      digest_requirements(after, newer->requirements))
    add_requirements(comparison, change);
  compare_numbers(comparison, change, older->complexity, newer->complexity, "pattern complexity");
  if (is_last_resort(older) != is_last_resort(newer)) { // which has no costs to compare
    add_last_resort(comparison, change);
    return;
  }
  compare_numbers(comparison, change, older->cost, newer->cost, "pattern cost");
  compare_numbers(comparison, change, older->code_size, newer->code_size, "pattern code size");
  compare_numbers(comparison, change, cover_cost(before->patterns, older),
                  cover_cost(after->patterns, newer), "pattern cover cost");
}

void compare_patterns(Comparison *comparison) {
  Pairing *const pairing = &comparison->patterns;
  *pairing = pairing_start(count_of(comparison->trees[OLDER]), count_of(comparison->trees[NEWER]),
                           &comparison->arena);
  pair_by_key(pairing, EQUAL_COUNTS, by_digest, comparison);
  pair_by_key(pairing, ANY_COUNTS, by_digest_and_owner, comparison);
  pair_by_key(pairing, ANY_COUNTS, by_digest, comparison);
  pair_by_key(pairing, ANY_COUNTS, by_source, comparison);
  pair_by_key(pairing, ANY_COUNTS, by_variant, comparison);
  for (uint32_t rank = 0; rank < pairing->counts[OLDER]; rank++)
    if (!pairing->partners[OLDER][rank])
      add_lone_pattern(comparison, OLDER, pattern_at(comparison, OLDER, rank));
  for (uint32_t rank = 0; rank < pairing->counts[NEWER]; rank++) {
    const uint32_t partner = pairing->partners[NEWER][rank];
    const Pattern *const pattern = pattern_at(comparison, NEWER, rank);
    if (!partner)
      add_lone_pattern(comparison, NEWER, pattern);
    else if (by_digest(comparison, OLDER, partner - 1) != by_digest(comparison, NEWER, rank))
      compare_pair(comparison, pattern_at(comparison, OLDER, partner - 1), pattern);
  }
}
