// Where llc cannot select an intrinsic it prints no operands, so only features can be judged.
#include "emit/isel/explain/explainer.h"

// The definitions that need the same features.
typedef struct Group {
  const Pattern *first;
  uint32_t count;
} Group;

typedef VEC(Group) Groups;

static bool calls(const Tree *tree, const Record *intrinsic) {
  bool found = tree->term->record == intrinsic;
  for (uint32_t i = 0; !found && i < tree->child_count; i++)
    found = calls(tree->children[i], intrinsic);
  return found;
}

static void add_to_group(Groups *groups, const Pattern *pattern) {
  VEC_EACH (group, groups)
    if (group->first->requirements == pattern->requirements) {
      group->count++;
      return;
    }
  VEC_PUSH(groups, (Group){pattern, 1});
}

// A definition's variants and modes count as one. Those that the features allow come first, and
// then those of the chosen hardware mode.
static void find_groups(const Explainer *explainer, const Record *intrinsic, Groups *groups) {
  IntMap seen = {0};
  for (unsigned pass = 0; pass < 3; pass++)
    VEC_EACH (pattern, &explainer->query.matcher->set->patterns) {
      Requirements asked = *pattern->requirements;
      asked.features.count = pass ? 0 : asked.features.count;
      if (calls(pattern->source, intrinsic) && !int_map_get(&seen, record_id(pattern->record)) &&
          (pass == 2 || requirements_may_hold(&explainer->settings, &asked)) &&
          (!explainer->options->only || is_picked(explainer, pattern))) {
        int_map_put(&seen, record_id(pattern->record), true);
        add_to_group(groups, pattern);
      }
    }
  int_map_free(&seen);
}

static void write_group(Explainer *explainer, const Group *group) {
  const Requirements *const requirements = group->first->requirements;
  explainer->preconditions.count = 0;
  add_open_features(&explainer->settings, requirements, &explainer->preconditions);
  const bool may_hold = requirements_may_hold(&explainer->settings, requirements);
  const char *const reason =
      may_hold && !explainer->preconditions.count
          ? "it has the features that it needs, so the operands or types must differ"
          : NULL;
  write_candidate(explainer, (Judgement){group->first, reason}, true);
  if (may_hold)
    write_open_features(&explainer->settings, requirements, explainer->out);
  if (group->count > 1)
    buffer_format(explainer->out, "    and %u more with the same features\n", group->count - 1);
}

void write_intrinsic_patterns(Explainer *explainer, const Record *intrinsic, const char *name) {
  Groups groups = {0};
  find_groups(explainer, intrinsic, &groups);
  buffer_format(explainer->out, "%s\n  %s\n", name,
                groups.count ? "the message gives no operands; the patterns for it are:"
                : explainer->options->only ? "none of the patterns asked about has it"
                                           : "no pattern has it, so only C++ can select it");
  VEC_EACH (group, &groups)
    write_group(explainer, group);
  VEC_FREE(&groups);
}
