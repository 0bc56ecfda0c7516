// Builds the patterns of a target. The table of stages below is the outline of patterns/.
#include "patterns/patterns.h"

#include "patterns/expand/expand.h"
#include "patterns/rules/rules.h"
#include "patterns/subtarget/subtarget.h"

// The state of each part. It outlives the stages, for patterns_parse_source.
typedef struct Stages {
  Reporter reporter;
  Reader reader;
  TreePool trees;
  Solver solver;
  Elaborator elaborator;
  RequirementPool requirements;
  TypedPatterns expansions;
  Meanings meanings;
} Stages;

static void run_elaboration(PatternSet *set) { elaborate_definitions(&set->stages->elaborator); }

static void run_rules(PatternSet *set) {
  elaborate_rules(&set->stages->elaborator);
  close_nonterminals(set, &set->stages->elaborator.patterns, &set->stages->reporter);
}

static void run_expansions(PatternSet *set) {
  elaborate_expansions(&set->stages->elaborator, &set->stages->expansions);
}

static void run_flags(PatternSet *set) {
  infer_flags(set, &set->stages->elaborator.patterns, &set->stages->reporter);
}

static void run_checks(PatternSet *set) {
  Stages *const stages = set->stages;
  check_results(set, &stages->elaborator.patterns, &stages->reporter);
  check_yields(set, &stages->elaborator.patterns, &stages->trees, &stages->reporter);
  check_costs(set, &stages->reporter);
}

static void run_variants(PatternSet *set) {
  Stages *const stages = set->stages;
  add_variants(&stages->elaborator.patterns, &stages->trees, stages->reader.no_annotations,
               set->cover);
  add_swapped_variants(set, &stages->elaborator.patterns, &stages->expansions, &stages->trees);
}

static void run_ranking(PatternSet *set) {
  Stages *const stages = set->stages;
  rank_patterns(set, &stages->elaborator.patterns, &stages->trees, &stages->requirements);
  VEC_FREE(&stages->elaborator.patterns);
  add_expansions(&stages->elaborator, &stages->expansions, &stages->requirements);
  if (set->target->pruning)
    prune_patterns(set, &stages->requirements);
}

static const struct {
  const char *name;
  void (*run)(PatternSet *set);
} pipeline[] = {
    {"infer patterns", run_elaboration},  {"infer rules", run_rules},
    {"infer expansions", run_expansions}, {"infer flags", run_flags},
    {"check results", run_checks},        {"add variants", run_variants},
    {"rank patterns", run_ranking},
};

// Until patterns say more, an instruction is as it was declared.
static InferredInstruction *declared_instructions(const Target *target, Arena *arena) {
  InferredInstruction *const table =
      ARENA_ARRAY(arena, InferredInstruction, target->instructions.count);
  VEC_EACH (each, &target->instructions) {
    const Instruction *const instruction = *each;
    table[instruction->index] =
        (InferredInstruction){.defs = &instruction->defs,
                              .flags = instruction->set_flags,
                              .result_count = (uint16_t)instruction->signature->out_count};
  }
  return table;
}

static PatternSet *set_create(const Target *target) {
  PatternSet *const set = memory_zeroed(1, sizeof *set);
  Stages *const stages = set->stages = memory_zeroed(1, sizeof *stages);
  set->target = target;
  set->inferred = declared_instructions(target, &set->arena);
  set->default_operands = ARENA_ARRAY(&set->arena, TreeList, target->operand_classes.count);
  set->reader = &stages->reader;
  set->elaborator = &stages->elaborator;
  set->vocabulary = &stages->reader.vocabulary;
  set->meanings = &stages->meanings;
  stages->meanings.scope.target = target;
  reporter_init(&stages->reporter, target->schema, target->dialect);
  reader_init(&stages->reader, target, set->inferred, &stages->reporter, &set->arena);
  tree_pool_init(&stages->trees, &stages->reporter, &stages->reader.type_sets, &set->arena);
  solver_init(&stages->solver, &stages->reader, &stages->trees);
  elaborator_init(&stages->elaborator, set, &stages->solver, &stages->trees);
  requirement_pool_init(&stages->requirements, set);
  return set;
}

static void finish(PatternSet *set) {
  set->tree_count = set->stages->trees.trees.count;
  report_repeats(&set->stages->reporter);
}

static bool goes_on(const Session *session, unsigned earlier_errors) {
  return (session->recovers || session->error_count == earlier_errors) &&
         !session_is_cancelled(session);
}

// MLIR has a class Pattern too, and a file of intrinsics has nodes but no machine.
bool describes_target(const Records *records) {
  if (records_class(records, "DagfoldPrelude"))
    return true;
  const Record *const target = records_class(records, "Target");
  const RecordList defs = records_defs(records);
  if (records_class(records, "SDNode") && records_class(records, "Instruction"))
    VEC_EACH (def, &defs)
      if (record_is_a(*def, target))
        return true;
  return false;
}

PatternSet *patterns_build(Records *records, CoverKind cover, const TypeTracer *tracer) {
  return patterns_of_target(target_load(records), cover, tracer);
}

PatternSet *patterns_of_target(const Target *target, CoverKind cover, const TypeTracer *tracer) {
  if (!target)
    return NULL;
  Session *const session = records_session(target->records);
  const unsigned error_count = session->error_count;
  PatternSet *const set = set_create(target);
  set->cover = cover;
  set->stages->solver.tracer = tracer;
  for (size_t i = 0; i < COUNT_OF(pipeline) && goes_on(session, error_count); i++) {
    timing_begin(&session->timing, pipeline[i].name);
    pipeline[i].run(set);
  }
  set->stages->solver.tracer = NULL;
  finish(set);
  if (goes_on(session, error_count))
    return set;
  patterns_destroy(set);
  return NULL;
}

bool patterns_parse_source(PatternSet *set, Init dag, Location at, Patterns *parsed) {
  Stages *const stages = set->stages;
  TypedPatterns *const typed = &stages->elaborator.patterns;
  Session *const session = stages->reporter.session;
  const unsigned error_count = session->error_count;
  const uint32_t dropped_count = set->dropped.count;
  assert(!typed->count);
  elaborate_query(&stages->elaborator, dag, at);
  VEC_EACH (alternative, typed)
    split_modes(alternative, &stages->trees, &stages->requirements, parsed);
  if (!typed->count && session->error_count == error_count)
    report_error(session, at, "no graph is like this: %s",
                 set->dropped.count > dropped_count ? VEC_LAST(&set->dropped).reason
                                                    : "a fragment of it has no alternatives");
  typed->count = 0;
  set->dropped.count = dropped_count;
  finish(set);
  return session->error_count == error_count;
}

void patterns_destroy(PatternSet *set) {
  if (!set)
    return;
  Stages *const stages = set->stages;
  subtarget_destroy(stages->meanings.subtarget);
  VEC_FREE(&stages->expansions);
  meanings_free(&stages->meanings);
  requirement_pool_free(&stages->requirements);
  elaborator_free(&stages->elaborator);
  solver_free(&stages->solver);
  tree_pool_free(&stages->trees);
  reader_free(&stages->reader);
  reporter_free(&stages->reporter);
  free(stages);
  target_destroy(set->target);
  VEC_FREE(&set->patterns);
  VEC_FREE(&set->swaps);
  VEC_FREE(&set->requirements);
  VEC_FREE(&set->dropped);
  arena_free(&set->arena);
  free(set);
}
