// Settles a target's Predicates for one machine, and which instructions remain.
#include "patterns/prune/pruning.h"

#include "patterns/prune/definitions.h"
#include "patterns/subtarget/overrides.h"
#include "patterns/target/description/schema.h"
#include "support/text/names.h"

typedef struct Pruner {
  const Target *target;
  const Schema *schema;
  Settled *defs;
  PatternDefs definitions;
  Arena arena;
} Pruner;

Truth settled_truth_of_all(const Target *target, FeatureList predicates) {
  Truth all = TRUTH_ON;
  VEC_EACH (predicate, &predicates)
    if (all != TRUTH_OFF && settled_truth(target, *predicate) != TRUTH_ON)
      all = settled_truth(target, *predicate);
  return all;
}

// Predicates

static void settle_for_selector(Pruner *pruner, const SubtargetChoice *choice,
                                const MachineOptions *options) {
  IntMap overrides = {0};
  VEC_EACH (word, &options->overrides)
    override_by_name(pruner->target, &overrides, *word);
  VEC_EACH (predicate, &pruner->target->features)
    pruner->defs[record_id((*predicate)->record)] =
        (Settled){(uint8_t)overridden_truth(&overrides, choice, *predicate),
                  .is_overridden = int_map_get(&overrides, (*predicate)->condition)};
  int_map_free(&overrides);
}

static void settle_for_assembler(Pruner *pruner, Meanings *meanings,
                                 const MachineOptions *options) {
  const RecordList all = records_derived(pruner->target->records,
                                         pruner->schema->classes[CLASS_Predicate], &pruner->arena);
  Subtarget *const subtarget = subtarget_of_assembler(meanings, all);
  const SubtargetChoice *const choice =
      subtarget_choose(subtarget, options->cpu, options->attributes);
  for (uint32_t i = 0; i < all.count; i++) {
    Settled *const settled = &pruner->defs[record_id(all.items[i])];
    if (is_assembler_predicate(pruner->target, all.items[i]))
      settled->assembler_truth =
          settled->is_overridden ? settled->truth : (uint8_t)truth_of_condition(choice, i);
  }
  subtarget_destroy(subtarget);
}

static void settle_predicates(Pruner *pruner, const MachineOptions *options) {
  Meanings meanings = {.scope.target = pruner->target};
  const SubtargetChoice *const choice =
      subtarget_choose(subtarget_of(&meanings), options->cpu, options->attributes);
  if (choice)
    settle_for_selector(pruner, choice, options);
  if (!records_session(pruner->target->records)->error_count)
    settle_for_assembler(pruner, &meanings, options);
  subtarget_destroy(meanings.subtarget);
  meanings_free(&meanings);
}

static Settled settled_item(const Pruner *pruner, Init item) {
  const Record *const def = init_record(pruner->target->records, item);
  return def ? pruner->defs[record_id(def)] : (Settled){0};
}

static bool has_one_off(const Pruner *pruner, InitList predicates) {
  VEC_EACH (item, &predicates)
    if (settled_item(pruner, *item).truth == TRUTH_OFF)
      return true;
  return false;
}

// By the assembler. A condition that holds for the selector even so is about its syntax or driver.
static bool is_refused(const Pruner *pruner, const Instruction *instruction) {
  const InitList predicates = field_items(pruner->schema, instruction->record, FIELD_Predicates);
  VEC_EACH (item, &predicates) {
    const Settled settled = settled_item(pruner, *item);
    if (settled.assembler_truth == TRUTH_OFF && settled.truth != TRUTH_ON)
      return true;
  }
  return false;
}

// Getters that the description does not explain

static bool is_lone_getter(const Pruner *pruner, const Feature *predicate) {
  static const char lead[] = "Subtarget->";
  const char *text = spelling_of(pruner->schema, predicate->condition);
  if (pruner->target->dialect->has_c_code || strncmp(text, lead, strlen(lead)) != 0)
    return false;
  text += strlen(lead);
  return !strcmp(text + word_length(text), "()");
}

// The greater one stands.
enum { ONLY_FOR_REFUSED = 1, OF_USE };

static void note_use(IntMap *uses, const Feature *predicate, uint32_t use) {
  if (predicate && use > int_map_get(uses, predicate->condition))
    int_map_put(uses, predicate->condition, use);
}

static void note_uses(const Pruner *pruner, const PatternDef *definition, IntMap *uses) {
  uint32_t use = OF_USE;
  VEC_EACH (instruction, &definition->built)
    use = is_refused(pruner, *instruction) ? ONLY_FOR_REFUSED : use;
  VEC_EACH (item, &definition->predicates)
    note_use(uses, target_feature(pruner->target, init_record(pruner->target->records, *item)),
             use);
}

// One is off if all that it would let a selector build is refused by the assembler.
static void settle_getters(Pruner *pruner) {
  IntMap uses = {0}; // by condition
  VEC_EACH (definition, &pruner->definitions)
    if (!has_one_off(pruner, definition->predicates))
      note_uses(pruner, definition, &uses);
  VEC_EACH (mode, &pruner->target->modes)
    VEC_EACH (predicate, &(*mode)->features)
      note_use(&uses, *predicate, OF_USE);
  VEC_EACH (predicate, &pruner->target->features)
    if (settled_truth(pruner->target, *predicate) == TRUTH_OPEN &&
        int_map_get(&uses, (*predicate)->condition) == ONLY_FOR_REFUSED &&
        is_lone_getter(pruner, *predicate))
      pruner->defs[record_id((*predicate)->record)].truth = TRUTH_OFF;
  int_map_free(&uses);
}

// Instructions

// An instruction with bits is on the machine even if no selector would choose it there.
static bool is_ruled_out(const Pruner *pruner, const Instruction *instruction) {
  const bool has_bits = field(pruner->schema, instruction->record, FIELD_Inst) &&
                        !instruction_declares(instruction, INSTRUCTION_IS_PSEUDO);
  return is_refused(pruner, instruction) ||
         (!has_bits &&
          has_one_off(pruner, field_items(pruner->schema, instruction->record, FIELD_Predicates)));
}

// Returns how many.
static uint32_t leave_out_instructions(Pruner *pruner) {
  const Target *const target = pruner->target;
  bool *const is_built = ARENA_ARRAY(&pruner->arena, bool, target->instructions.count);
  VEC_EACH (definition, &pruner->definitions)
    if (!has_one_off(pruner, definition->predicates))
      VEC_EACH (instruction, &definition->built)
        is_built[(*instruction)->index] = true;
  uint32_t count = 0;
  VEC_EACH (each, &target->instructions)
    if (!is_built[(*each)->index] && is_ruled_out(pruner, *each) &&
        strcmp((*each)->name, "IMPLICIT_DEF") != 0) { // which results use without naming it
      pruner->defs[record_id((*each)->record)].is_left_out = true;
      count++;
    }
  return count;
}

// A pattern that is ruled out may still be the one that an instruction's flags are inferred from,
// so only one with an instruction that is left out need not be read. But the order of expansions
// and the effects of nonterminals depend on all patterns.
static void skip_definitions(Pruner *pruner) {
  VEC_EACH (definition, &pruner->definitions)
    if (is_a(pruner->schema, definition->record, CLASS_Rule) ||
        is_a(pruner->schema, definition->record, CLASS_Expand))
      return;
  VEC_EACH (definition, &pruner->definitions)
    VEC_EACH (instruction, &definition->built)
      pruner->defs[record_id(definition->record)].is_skipped |=
          is_left_out(pruner->target, *instruction);
  VEC_EACH (instruction, &pruner->target->instructions)
    pruner->defs[record_id((*instruction)->record)].is_skipped =
        is_left_out(pruner->target, *instruction);
}

// The whole

static const char *spell_options(const MachineOptions *options, Arena *arena) {
  Buffer text = {0};
  if (*options->cpu)
    buffer_format(&text, " --mcpu=%s", options->cpu);
  if (*options->attributes || !*options->cpu)
    buffer_format(&text, " --mattr=%s", options->attributes);
  VEC_EACH (word, &options->overrides)
    buffer_format(&text, "%s%s", word == options->overrides.items ? " --features=" : ",", *word);
  const char *const spelt = arena_text(arena, text.data + 1, text.length - 1);
  buffer_free(&text);
  return spelt;
}

static Pruning *start_pruning(Target *target, const MachineOptions *options) {
  Arena *const arena = &target->arena;
  const Pruning pruning = {arena_text(arena, options->cpu, strlen(options->cpu)),
                           arena_text(arena, options->attributes, strlen(options->attributes)),
                           spell_options(options, arena),
                           ARENA_ARRAY(arena, Settled, records_defs(target->records).count)};
  return ARENA_COPY(arena, &pruning, 1);
}

const Target *target_load_pruned(const Records *records, const MachineOptions *options) {
  Session *const session = records_session(records);
  assert(!session->error_count);
  Target *const target = (Target *)target_load(records);
  if (!target)
    return NULL;
  timing_begin(&session->timing, "prune the target");
  Pruning *const pruning = start_pruning(target, options);
  target->pruning = pruning;
  Pruner pruner = {target, target->schema, pruning->defs};
  settle_predicates(&pruner, options);
  pruner.definitions = list_definitions(target, &pruner.arena);
  pruning->definition_count = pruner.definitions.count;
  settle_getters(&pruner);
  pruning->left_out_count = leave_out_instructions(&pruner);
  skip_definitions(&pruner);
  VEC_FREE(&pruner.definitions);
  arena_free(&pruner.arena);
  if (!session->error_count)
    return target;
  target_destroy(target);
  return NULL;
}
