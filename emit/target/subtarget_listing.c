#include "emit/target/subtarget_listing.h"

#include "patterns/prune/pruning.h"
#include "patterns/target/description/schema.h"
#include "runtime/engine/code/subtarget.h"
#include "support/containers/sort.h"

static const char *const truth_names[] = {
    [TRUTH_OPEN] = "open", [TRUTH_ON] = "on", [TRUTH_OFF] = "off"};

static int compare_features(const void *subtarget, uint32_t left, uint32_t right) {
  const SubtargetFeature *const features = ((const Subtarget *)subtarget)->features.items;
  return strcmp(features[left].name, features[right].name);
}

static int compare_processors(const void *subtarget, uint32_t left, uint32_t right) {
  const Processor *const processors = ((const Subtarget *)subtarget)->processors.items;
  return strcmp(processors[left].name, processors[right].name);
}

static uint32_t *sorted_indices(const Subtarget *subtarget, uint32_t count, IdOrder *order) {
  uint32_t *const indices = memory_zeroed(count + 1, sizeof *indices);
  for (uint32_t i = 0; i < count; i++)
    indices[i] = i;
  sort_ids(indices, count, order, subtarget);
  return indices;
}

void print_subtarget_names(const Subtarget *subtarget, Buffer *out) {
  uint32_t *order = sorted_indices(subtarget, subtarget->processors.count, compare_processors);
  buffer_text(out, "Processors, for --mcpu=NAME:\n");
  for (uint32_t i = 0; i < subtarget->processors.count; i++)
    buffer_format(out, "  %s\n", subtarget->processors.items[order[i]].name);
  free(order);
  order = sorted_indices(subtarget, subtarget->features.count, compare_features);
  buffer_text(out, "\nFeatures, for --mattr=+NAME,-NAME:\n");
  for (uint32_t i = 0; i < subtarget->features.count; i++) {
    const SubtargetFeature *const feature = &subtarget->features.items[order[i]];
    const char *const text = field_text(subtarget->target->schema, feature->record, FIELD_Desc, "");
    if (*feature->name)
      buffer_format(out, *text ? "  %-30s %s\n" : "  %s%s\n", feature->name, text);
  }
  free(order);
}

static void print_features(const Subtarget *subtarget, const SubtargetChoice *choice, Buffer *out) {
  uint32_t *const order = sorted_indices(subtarget, subtarget->features.count, compare_features);
  for (uint32_t i = 0; i < subtarget->features.count; i++) {
    const SubtargetFeature *const feature = &subtarget->features.items[order[i]];
    if (!*feature->name)
      continue;
    buffer_format(out, "feature   %-4s %s",
                  truth_names[truth_of_subtarget_feature(choice, order[i])], feature->name);
    const char *separator = ", which implies ";
    VEC_EACH (index, &feature->implies) {
      const char *const name = subtarget->features.items[*index].name;
      if (*name) {
        buffer_format(out, "%s%s", separator, name);
        separator = " ";
      }
    }
    buffer_char(out, '\n');
  }
  free(order);
}

static Settled settled_in(const Target *pruned, const Feature *predicate) {
  return pruned ? settled_about(pruned, predicate->record) : (Settled){0};
}

static void print_predicate(const Subtarget *subtarget, const Feature *predicate, Truth by_features,
                            Settled settled, Buffer *out) {
  buffer_format(out, "predicate %-4s %s: ", truth_names[settled.truth], predicate->name);
  print_subtarget_condition(subtarget, subtarget->conditions[predicate->index], out);
  if (settled.is_overridden)
    buffer_text(out, "; set by --features");
  else if (settled.truth != by_features)
    buffer_text(out, "; the assembler refuses all that needs it");
  buffer_char(out, '\n');
}

// The default mode is on when all others are off.
static Truth settled_mode(const Target *pruned, const Mode *mode) {
  int truth = (int)settled_truth_of_all(pruned, mode->features);
  VEC_EACH (other, &pruned->modes)
    if (!mode->index && (*other)->features.count)
      truth = df_both_truths(
          truth, df_negated_truth((int)settled_truth_of_all(pruned, (*other)->features)));
  return (Truth)truth;
}

void print_subtarget(const Subtarget *subtarget, const SubtargetChoice *choice,
                     const Target *pruned, Buffer *out) {
  const Target *const target = subtarget->target;
  if (!subtarget->features.count && !target->features.count)
    buffer_text(out, "the description has no features and no Predicates\n");
  print_features(subtarget, choice, out);
  VEC_EACH (predicate, &target->features)
    print_predicate(subtarget, *predicate, truth_of_predicate(choice, *predicate),
                    settled_in(pruned, *predicate), out);
  for (uint32_t i = 0; target->modes.count > 1 && i < target->modes.count; i++)
    buffer_format(out, "mode      %-4s %s\n",
                  truth_names[pruned ? settled_mode(pruned, pruned->modes.items[i]) : TRUTH_OPEN],
                  target->modes.items[i]->name);
}
